package recorder

// A record is one slot of the ring, laid out as in probe/c/ring.c.
type record struct {
	stamp           uint32
	process, thread int32
	kind            kind
	gil             uint8
	core            uint16 // or the length of its text
	at, value       int64
}

// kind says what a record means. probe/c/probe.h has the same list, and explains it.
type kind uint8

const (
	loaded kind = iota + 1
	forked
	unprobed
	signalled
	processEnd
	gilMade
	gilEnd
	interval
	threadStart
	threadEnd
	renamed
	mark
	site
	missing
	lost
	request
	acquire
	release
	check
	failedWake
	timeout
	cpuTime
	awaitLock
	freeLock
	sleep
	resume
	collect
	collected
)

func (k kind) hasText() bool {
	return k < lost && (k == loaded || k == forked || k == unprobed || k == threadStart || k == renamed || k == site)
}

// missingTexts explains the value of a missing record.
func missingTexts() []string {
	return []string{
		"Function names were not recorded: they need an ordinary build of Python 3.9 to 3.15.",
		"Failed wake-ups were not recorded: they need glibc 2.21 or later.",
		"Collector pauses were not recorded: the probe could not add itself to gc.callbacks.",
		"Some subinterpreters were not recorded: the limit is 255 GILs at once in a process.",
	}
}

// A sample is what the kernel says of a thread. Times are totals, in nanoseconds.
type sample struct {
	gone, runnable, stopped bool
	core                    uint16
	cpu, coreWait           int64
}
