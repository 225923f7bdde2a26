package trace

// Import says what kind of file a trace was made from, if it was no trace file.
type Import string

// The kinds of import.
const (
	FromExport    Import = "export"     // gilscope's Chrome export, which keeps the GIL, the threads and the cores
	FromOtherTool Import = "other-tool" // which gives only the threads' states
)

// ProbeWithStacks is the first Meta.Probe that has whole stacks, Await, Throttled and NextTask.
const ProbeWithStacks = 2

// Covers says whether the trace has events of a kind whenever such a thing
// happens. If it does not, a count of zero means nothing.
func (m *Meta) Covers(kind Kind) bool {
	switch kind {
	case Wake, OnCore, Preempt, Block:
		return m.Scheduled
	case FailedWake, Timeout, DropRequest:
		return m.Imported != FromOtherTool
	case Sample:
		return m.StackInterval > 0
	case Await, Throttled, NextTask:
		return m.Probe >= ProbeWithStacks
	case Throttle:
		return m.Imported == "" && m.Origin == Simulated
	case Turn, Timer, JobArrive, JobStart, JobFinish, Load, Store, RefUp, RefDown, Free, Allocate:
		// These are of steps, and a simulated program has none.
		return m.Console == nil && m.Covers(LockWait)
	case LockWait, LockTake, LockFree, JoinWait, Put, Get, Signal, SignalHandled:
		// Only an engine that runs the steps itself sees inside the program.
		return m.Imported == "" && (m.Origin == Simulated || len(m.Steps) > 0)
	}
	return true
}
