package trace

// Activity is what a thread is trying to do, whether or not it has the GIL or
// a core. It is the Detail of a Step.
type Activity uint8

// The activities.
const (
	Python     Activity = iota // bytecode
	Native                     // C code
	IO                         // a system call on a file or socket
	Sleep                      // a sleep, or the wait for a timer
	Sync                       // a wait for a lock, a queue or another thread
	Collecting                 // the cycle collector
	Paused                     // stopped for another thread's collection
	Launching                  // making or ending a thread, an interpreter or a process
)

var activityNames = [...]string{"python", "native", "io", "sleep", "sync", "collecting", "paused", "launching"}

// Activities is the number of activities.
const Activities = len(activityNames)

func (a Activity) String() string { return nameOf(activityNames[:], a) }

// Reason is why a thread gave up the GIL. It is the Detail of a Release.
type Reason uint8

// The reasons.
const (
	ForUnknown Reason = iota // a recording cannot always tell
	ForCheck                 // the ticker ran out
	ForRequest               // a waiter asked
	ForIO
	ForSleep
	ForNative
	ForSync
	ForExit
)

var reasonNames = [...]string{"unknown", "check", "drop-request", "io", "sleep", "native", "sync", "exit"}

func (r Reason) String() string { return nameOf(reasonNames[:], r) }

// Mode is what a thread was doing when it was seen. It is the Detail of a Sample.
type Mode uint8

// The modes. The middle two need a build without a GIL.
const (
	Attached      Mode = iota // in Python, or in C code that may use Python's objects
	Detached                  // in C code that has let go of Python
	AtObjectLock              // spinning or parked at the lock of an object, such as a dict
	SignalPending             // attached, and a signal waits for the next check. 3.9 to 3.11 show it, and 3.13 and later.
)

var modeNames = [...]string{"attached", "detached", "at-object-lock", "signal-pending"}

// Awaited is what a thread waits for. It is the Detail of an Await.
type Awaited uint8

// What a thread may wait for. A recording has AwaitsFile and AwaitsObject only where there is no GIL.
const (
	AwaitsEvents     Awaited = iota // epoll, as an event loop does
	AwaitsConnection                // accept, or select or poll on several files, as a simple server does
	AwaitsFile                      // read, recv, or poll on one file
	AwaitsObject                    // the lock of an object, such as a dict
	AwaitsItem                      // a queue that is written in C
)

var awaitedNames = [...]string{"events", "connection", "file", "object", "item"}

// Fate is what becomes of new objects. It is the Detail of an Allocate.
type Fate uint8

// The fates.
const (
	Freed Fate = iota // dropped, and freed at once by their reference counts
	Cycle             // dropped, but they refer to each other: only the collector frees them
	Kept              // still in use
)

var fateNames = [...]string{"freed", "cycle", "kept"}

func (f Fate) String() string { return nameOf(fateNames[:], f) }

// Ending is why a run stopped. It is the Detail of the End.
type Ending uint8

// The endings.
const (
	Finished    Ending = iota // every thread that is no daemon has ended
	TimeUp                    // the experiment's duration is over
	Stalled                   // no thread can ever run again
	Interrupted               // the handler of a signal ended the program
	OverBudget                // the run was cut short, and the trace is partial
	CutOff                    // the file ends early, and the trace is its intact part
)

var endingNames = [...]string{"finished", "time-up", "stalled", "interrupted", "over-budget", "cut-off"}

func (e Ending) String() string { return nameOf(endingNames[:], e) }

// detailNames lists the values of Detail, for the kinds that name them.
func detailNames(kind Kind) []string {
	switch kind {
	case Step:
		return activityNames[:]
	case Release:
		return reasonNames[:]
	case Sample:
		return modeNames[:]
	case Await:
		return awaitedNames[:]
	case Allocate:
		return fateNames[:]
	case End:
		return endingNames[:]
	}
	return nil
}

// DetailName is the name of the event's Detail, such as its Activity or Reason, or empty if it has none.
func (e Event) DetailName() string {
	names := detailNames(e.Kind)
	if int(e.Detail) < len(names) {
		return names[e.Detail]
	}
	return ""
}
