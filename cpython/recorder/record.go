package recorder

import "gilscope/internal/words"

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
	gilOn
	layout
	codeName
	codeFile
	codeLines
	code
	stack
	missing
	lost
	request
	acquire
	release
	check
	failedWake
	timeout
	cpuTime
	atStack
	nextTask
	awaitLock
	awaitObject
	pause
	awaitEvents
	awaitConnection
	awaitFile
	freeLock
	sleep
	resume
	collect
	collected
)

func (k kind) hasText() bool {
	return k < lost && (k == loaded || k == forked || k == unprobed || k == threadStart || k == renamed || k >= gilOn && k <= stack)
}

// missingNotes explains the value of a missing record.
var missingNotes = []words.ID{
	"note.no_stacks",
	"note.no_failed_wakeups",
	"note.no_collections",
	"note.many_gils",
}

// A sample is what the kernel says of a thread. Times are totals, in nanoseconds.
type sample struct {
	gone, runnable, stopped bool
	core                    uint16
	cpu, coreWait           int64
}
