package trace

// Status is all that the events so far say about one thread. The zero value is
// a thread that has not started. Summaries and timelines both derive their
// states from it, so they cannot disagree.
type Status struct {
	Alive    bool
	Holding  bool // has a GIL
	Waiting  bool // has asked for a GIL
	Ready    bool // could run, but has no core
	Running  bool // is on Core
	Seen     bool // was last seen on Core, in a trace that is not Scheduled
	Activity Activity
	Core     int32
	Step     int32 // index into Meta.Steps, or -1
}

// Apply advances the status by one of the thread's own events.
func (s *Status) Apply(e *Event) {
	switch e.Kind {
	case Start:
		*s = Status{Alive: true, Ready: true, Step: -1}
	case Exit:
		*s = Status{Core: s.Core}
	case Step:
		s.Activity, s.Step = Activity(e.Detail), e.Object
	case Request:
		s.Waiting = true
	case Acquire:
		s.Waiting, s.Holding = false, true
	case Release:
		s.Holding = false
	case Wake, Preempt:
		s.Ready, s.Running = true, false
	case OnCore:
		s.Ready, s.Running, s.Core = false, true, e.Object
	case Block:
		s.Running = false
	case Seen:
		s.Seen, s.Core = true, e.Object
	}
}

// State is the one word that a thread's lane shows.
type State uint8

// The states.
const (
	Absent         State = iota // not started, or ended
	Holding                     // runs Python with the GIL
	HoldingNative               // runs C code or a system call with the GIL
	HoldingStalled              // has the GIL but no core: preempted, or blocked
	RunningFree                 // runs Python in an interpreter that has no GIL
	RunningNative               // runs C code without the GIL
	InCollector                 // runs the cycle collector
	Switching                   // has let go of the GIL, and not yet asked again or moved on
	WaitingForGIL
	WaitingForCore
	InIO
	Sleeping
	Blocked // waits for a lock, a queue, a thread or the end of a pause
)

var stateNames = [...]string{
	"absent", "holding", "holding-native", "holding-stalled", "running", "native", "collecting",
	"switching", "waiting-gil", "waiting-core", "io", "sleeping", "blocked",
}

// States is the number of states.
const States = len(stateNames)

func (s State) String() string { return nameOf(stateNames[:], s) }

// State sums up the status. hasGIL says whether the thread's interpreter has a
// GIL at all, and scheduled is Meta.Scheduled.
func (s *Status) State(hasGIL, scheduled bool) State {
	switch {
	case !s.Alive:
		return Absent
	case s.Waiting:
		return WaitingForGIL
	case scheduled && s.Holding && !s.Running:
		return HoldingStalled
	case scheduled && s.Ready:
		return WaitingForCore
	case s.Activity == Collecting:
		return InCollector
	case s.Holding && s.Activity == Python:
		return Holding
	case s.Holding:
		return HoldingNative
	case s.Activity == Python && hasGIL:
		return Switching
	}
	return stateWithoutGIL[s.Activity]
}

var stateWithoutGIL = [Activities]State{
	Python: RunningFree, Native: RunningNative, Launching: RunningNative,
	IO: InIO, Sleep: Sleeping, Sync: Blocked, Paused: Blocked,
}

// Use is what a core spends its time on.
type Use uint8

// The uses.
const (
	Idle Use = iota
	OnPython
	OnNative   // C code and system calls
	OnOverhead // taking, releasing and waiting for locks
)

var useNames = [...]string{"idle", "python", "native", "overhead"}

// Uses is the number of uses.
const Uses = len(useNames)

func (u Use) String() string { return nameOf(useNames[:], u) }

// Use is what a core does while it runs a thread in this state.
func (s State) Use() Use {
	switch s {
	case Holding, RunningFree, InCollector:
		return OnPython
	case Switching, WaitingForGIL, Blocked:
		return OnOverhead
	default:
		return OnNative
	}
}
