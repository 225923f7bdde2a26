package analysis

import (
	"gilscope/internal/words"
	"gilscope/trace"
)

// A Moment is how things stand at one time. Lengths of time are in nanoseconds,
// a thread is given by its name, and no list is nil. Long lists are cut to their
// busiest entries, and a count says how many there are in all.
type Moment struct {
	At     trace.Time   `json:"t_ns"`
	Origin trace.Origin `json:"origin"`
	// Why tells of the event at exactly this time or, between events, of what holds things up.
	Why words.Message `json:"why"`

	GILs         []GILMoment `json:"gils"`
	Interpreters int         `json:"interpreters"`
	// Cores is empty if the trace does not say where threads run.
	Cores       []CoreMoment   `json:"cores"`
	Threads     []ThreadMoment `json:"threads"`
	ThreadCount int            `json:"thread_count"`

	Counters []CellMoment  `json:"counters"`
	Objects  []CellMoment  `json:"objects"`
	Locks    []LockMoment  `json:"locks"`
	Queues   []QueueMoment `json:"queues"`
	Heaps    []HeapMoment  `json:"heaps"`
	// LockWaited is when a thread last began to wait for a lock that another held.
	LockWaited trace.Time `json:"lock_waited_ns,omitempty"`
	// Signalled is true from the first signal on.
	Signalled bool `json:"signalled"`
	// Signals gives the time for which each pending signal has waited.
	Signals []trace.Time `json:"signals_ns"`
}

// A GILMoment is the state of one interpreter's lock.
type GILMoment struct {
	Interpreter string         `json:"interpreter"`
	Protocol    trace.Protocol `json:"protocol"`
	Holder      string         `json:"holder,omitempty"`
	Held        trace.Time     `json:"held_ns"`
	// Waiters has the longest wait first, which need not be the order in which they are served.
	Waiters     []Waiter `json:"waiters"`
	WaiterCount int      `json:"waiter_count"`
	// Interval is in ticks for a tick GIL, and otherwise in nanoseconds.
	Interval int64 `json:"interval"`
	// Ticker is left out unless the trace has it. Between events it is Estimated.
	Ticker    *int64 `json:"ticker,omitempty"`
	Estimated bool   `json:"estimated,omitempty"`
	// Timer is the first of the waiters' to run out.
	Timer *trace.Time `json:"timer_ns,omitempty"`
	// DropRequest names the waiter that has asked the holder to let go.
	DropRequest string `json:"drop_request,omitempty"`
}

// A Waiter is a thread that has asked for a GIL.
type Waiter struct {
	Name          string     `json:"name"`
	Waited        trace.Time `json:"waited_ns"`
	FailedWakeups *int64     `json:"failed_wakeups,omitempty"`
	// Timer is what is left of its interval, under a timed GIL.
	Timer *trace.Time `json:"timer_ns,omitempty"`
}

// A CoreMoment is what one core runs. Use names a trace.Use. A real
// run leaves it out where it saw none of its threads, since others may use the core.
type CoreMoment struct {
	Thread string `json:"thread,omitempty"`
	Use    string `json:"use,omitempty"`
}

// A ThreadMoment is where one thread is in its work.
type ThreadMoment struct {
	Name string `json:"name"`
	// State names a trace.State.
	State string `json:"state"`
	// Path locates its step in the experiment.
	Path string `json:"path,omitempty"`
	// Code is its line of Python, which the caller can find from Path. In a
	// recording it is where the thread last gave up the GIL.
	Code string `json:"code,omitempty"`
	// Instructions lists its nearest bytecode step, and Current indexes the one just executed, or is -1.
	Instructions []trace.InstructionInfo `json:"instructions"`
	Current      int                     `json:"current"`
	// Stack is the value stack, with its top last.
	Stack []int64 `json:"stack"`
	// Stacks has the value stack after each of the Instructions that it has executed, in its latest pass through them.
	Stacks [][]int64 `json:"stacks,omitempty"`
}

// A CellMoment is a counter or a reference count, beside the value that it should have.
// A real program tells only the value, and only at its end.
type CellMoment struct {
	Name     string `json:"name"`
	Value    *int64 `json:"value,omitempty"`
	Expected *int64 `json:"expected,omitempty"`
	Freed    bool   `json:"freed,omitempty"`
	// Copies are values that threads have loaded, and have yet to store.
	Copies []Copy `json:"copies"`
	// Holders are the threads that hold references to an object, each with their number.
	Holders []Copy `json:"holders,omitempty"`
}

// A Copy is a thread's private idea of a counter.
type Copy struct {
	Thread string `json:"thread"`
	Value  int64  `json:"value"`
}

// A LockMoment is a lock's owner, and those who wait for it.
type LockMoment struct {
	Name        string   `json:"name"`
	Native      bool     `json:"native,omitempty"`
	Owner       string   `json:"owner,omitempty"`
	Waiters     []string `json:"waiters"`
	WaiterCount int      `json:"waiter_count"`
}

// A QueueMoment is a queue's depth. A Capacity of zero is no limit.
type QueueMoment struct {
	Name     string `json:"name"`
	Depth    int64  `json:"depth"`
	Capacity int    `json:"capacity"`
}

// A HeapMoment is what has become of an interpreter's objects so far.
type HeapMoment struct {
	Interpreter string `json:"interpreter"`
	Objects     Fates  `json:"objects"`
	// Collector is the thread that is collecting.
	Collector string `json:"collector,omitempty"`
}
