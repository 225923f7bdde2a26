// Package trace defines what every engine produces and every view reads: a
// stream of events in time order, and the Meta that names what they refer to.
package trace

// Time is nanoseconds since the start of a run, or a length in nanoseconds.
type Time int64

// Common lengths of time.
const (
	Microsecond Time = 1_000
	Millisecond      = 1_000 * Microsecond
	Second           = 1_000 * Millisecond
)

// Seconds converts t for display.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// ThreadID is an index into Meta.Threads.
type ThreadID uint16

// NoThread marks an event that comes from outside, such as a signal.
const NoThread ThreadID = 1<<16 - 1

// An Event is one thing that happened. Its Kind gives Object, Value and Detail
// their meaning. It holds no pointers, so the collector never scans a trace.
type Event struct {
	At     Time
	Value  int64
	Object int32
	Thread ThreadID
	Kind   Kind
	Detail uint8
}

// Kind says what happened. The numbers are stored in files: only append.
type Kind uint8

// The kinds of event.
const (
	// Start: the thread exists, and is ready to run. In a recording it may
	// follow an Exit: a thread comes back from another interpreter, or, once there
	// are very many, takes the place of a like one that has ended.
	Start Kind = iota
	// Exit: the thread has ended. It holds no GIL, and leaves its core with this event.
	Exit
	// Step: the thread turns to the Activity in Detail. Object indexes Meta.Steps, or is -1.
	Step
	// Turn: the thread finished a turn of its outermost repeat.
	Turn

	// Request: the thread asks for the GIL in Object. Every Acquire follows one.
	Request
	// Acquire: the thread takes the GIL in Object. Value is the tick GIL's ticker.
	Acquire
	// Release: the thread gives up the GIL in Object for the Reason in Detail. Value is the ticker.
	Release
	// FailedWake: a release woke the waiter, but it found the GIL in Object retaken.
	FailedWake
	// Timeout: the waiter's interval ran out while it waited for the GIL in Object.
	Timeout
	// DropRequest: the waiter asks the holder of the GIL in Object to let go.
	DropRequest

	// Wake: a blocked thread becomes ready. Object is the thread that woke it, or -1 for a timer.
	Wake
	// OnCore: a ready thread gets the core in Object.
	OnCore
	// Preempt: the thread loses the core in Object, and stays ready.
	Preempt
	// Block: the thread leaves the core in Object, and needs a Wake.
	Block

	// LockWait: the thread finds the lock in Object taken, and waits. Value is 1 if the wait has a timeout.
	LockWait
	// LockTake: the thread now owns the lock in Object.
	LockTake
	// LockFree: the thread gives up the lock in Object.
	LockFree
	// JoinWait: until its next Step, the thread waits for the thread in Object to end. Value is 1 if a timeout would end the wait.
	JoinWait
	// Put: an item enters the queue in Object, which then holds Value items. Arrivals have NoThread.
	Put
	// Get: an item leaves the queue in Object, which then holds Value items.
	Get

	// JobArrive: a job of the series in Object fell due, Value nanoseconds ago.
	JobArrive
	// JobStart: the thread starts on a job of the series in Object that fell due Value nanoseconds ago.
	JobStart
	// JobFinish: the thread finishes a job of the series in Object. Value is its latency.
	JobFinish

	// Load: the thread reads Value from the counter in Object.
	Load
	// Store: the thread writes Value to the counter in Object.
	Store
	// RefUp: the thread takes a reference to the shared object in Object, and stores the count Value.
	RefUp
	// RefDown: the thread drops a reference to the shared object in Object, and stores the count Value.
	RefDown
	// Free: the count of the shared object in Object reached zero, and the thread frees it.
	Free
	// Allocate: the thread made Value objects with the Fate in Detail, in the interpreter in Object.
	Allocate
	// Collect: the collector of the interpreter in Object starts on the generation in Detail, with Value objects to examine.
	Collect
	// Collected: the collector of the interpreter in Object is done, and freed Value objects.
	Collected

	// Signal: the signal numbered Object reaches the process. It has NoThread.
	Signal
	// SignalHandled: the main thread starts the handler of the signal numbered Object.
	SignalHandled

	// Instruction: the thread executes Meta.Instructions[Object]. Value is the ticker after it.
	Instruction
	// Push: Value goes onto the thread's value stack.
	Push
	// Pop: Value comes off the thread's value stack.
	Pop

	// End: the run is over for the Ending in Detail. It is the last event, and has NoThread.
	End

	// The kinds from here to Notify come only from real runs.

	// Seen: the thread was seen on the core in Object. A trace that is not
	// Scheduled says this in place of OnCore, and only when the core has changed.
	Seen
	// CoreLoad: the core in Object was busy for Value millionths of the time since
	// its last CoreLoad, with any program's work. It is sampled, and has NoThread.
	CoreLoad
	// Lost: Value events from just before this one could not be recorded. It has
	// NoThread. The events around it are mended, so the trace is still valid.
	Lost
	// CPUTime: the thread has computed for Value nanoseconds since its last CPUTime or its Start.
	CPUTime
	// CoreWait: the thread has been ready without a core for Value nanoseconds
	// since its last CoreWait or its Start.
	CoreWait
	// AtSite: until its next AtSite, the thread is at Meta.Stacks[Object] whenever it releases
	// the GIL, starts a collection or, without a GIL, waits. NoStack is an unknown place. A
	// simulated program has it too, and about once a millisecond while it computes. After a
	// thread's first 100,000 forced releases, only those samples say where the next ones fall.
	AtSite
	// Interval: from now on the GIL in Object has the switch interval Value, in
	// nanoseconds, or for a tick GIL the check interval Value.
	Interval
	// Notify: the thread frees a lock that the thread in Object waits for. Queues,
	// events and joins wait on locks too. Of several waiters it names the first.
	Notify

	// Throttle: the CPU quota is used up, so the thread, which is ready, gets no
	// core for Value nanoseconds. Only a simulation has it.
	Throttle
	// Timer: the thread sets a timer of the series in Object, for Value turns, or
	// without end if that is zero. They fall due one Series.Period apart, from now.
	Timer
	// Print: the thread writes Meta.Console.Output[Object]. Value is a checksum of the text.
	Print
	// LockGiveUp: the thread stops waiting for the lock in Object, at a timeout or for a signal, or because it is a Condition.
	LockGiveUp

	// Sample: the thread is seen at Meta.Stacks[Object], in the Mode in Detail. It holds
	// the GIL, or has none. Value is the time since the recorder last looked.
	Sample
	// Await: the thread, away from Python, begins to wait for the Awaited in Detail.
	// Value is its timeout, or -1 if it has none.
	Await
	// Throttled: in Object periods since the last such event, the CPU quota ran out. It kept
	// threads from the cores for Value nanoseconds, summed over cores. It has NoThread.
	Throttled
	// NextTask: the thread is found to be at work on another task than before. Value is 1 if the function
	// that the thread was started for takes its tasks from a queue. Only a recording has it.
	NextTask
)

var kindNames = [...]string{
	Start: "start", Exit: "exit", Step: "step", Turn: "turn",
	Request: "request", Acquire: "acquire", Release: "release",
	FailedWake: "failed-wakeup", Timeout: "timeout", DropRequest: "drop-request",
	Wake: "wakeup", OnCore: "on-core", Preempt: "preempt", Block: "block",
	LockWait: "lock-wait", LockTake: "lock-take", LockFree: "lock-free", JoinWait: "join-wait",
	Put: "put", Get: "get",
	JobArrive: "job-arrive", JobStart: "job-start", JobFinish: "job-finish",
	Load: "load", Store: "store", RefUp: "ref-up", RefDown: "ref-down", Free: "free",
	Allocate: "allocate", Collect: "collect", Collected: "collected",
	Signal: "signal", SignalHandled: "signal-handled",
	Instruction: "instruction", Push: "push", Pop: "pop",
	End:  "end",
	Seen: "seen", CoreLoad: "core-load", Lost: "lost", CPUTime: "cpu-time", CoreWait: "core-wait",
	AtSite: "at-site", Interval: "interval", Notify: "notify", Throttle: "throttle", Timer: "timer",
	Print: "print", LockGiveUp: "lock-give-up", Sample: "sample", Await: "await", Throttled: "throttled",
	NextTask: "next-task",
}

// Kinds is the number of kinds.
const Kinds = len(kindNames)

func (k Kind) String() string { return nameOf(kindNames[:], k) }

// nameOf tolerates any number, because events also come from files.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return "invalid"
	}
	return names[value]
}
