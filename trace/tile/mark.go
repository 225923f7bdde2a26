package tile

import "gilscope/trace"

// A Mark is a kind of instant that a lane shows. Unless its comment says
// otherwise, its ref and value are the Object and Value of the event of the same name.
type Mark uint8

// The marks, in the order of Look.Marks.
const (
	noMark Mark = iota
	// Handoff is on the lane of the thread that takes the GIL from another, which
	// is ref. Value is the time since that release, or -1 if the taker had not yet asked.
	Handoff
	FailedWake
	Timeout
	DropRequest
	Signal // on the main thread's lane
	SignalHandled
	LockWait
	Put // on the queue's lane, if the item came from outside
	Get
	JobFinish
	DeadlineMissed // a JobFinish that came too late
	Load
	Store
	RefUp
	RefDown
	Free
	Allocate
	Collected
	Instruction
	Lost // on the main thread's lane
	marks
)

func markOf(kind trace.Kind) Mark {
	switch kind {
	case trace.FailedWake:
		return FailedWake
	case trace.Timeout:
		return Timeout
	case trace.DropRequest:
		return DropRequest
	case trace.Signal:
		return Signal
	case trace.SignalHandled:
		return SignalHandled
	case trace.LockWait:
		return LockWait
	case trace.Put:
		return Put
	case trace.Get:
		return Get
	case trace.JobFinish:
		return JobFinish
	case trace.Load:
		return Load
	case trace.Store:
		return Store
	case trace.RefUp:
		return RefUp
	case trace.RefDown:
		return RefDown
	case trace.Free:
		return Free
	case trace.Allocate:
		return Allocate
	case trace.Collected:
		return Collected
	case trace.Instruction:
		return Instruction
	case trace.Lost:
		return Lost
	default:
		return noMark
	}
}
