package interp

import (
	"math/bits"
	"time"

	"gilscope/sim/spec"
)

// Work is a stretch of bytecode: how long it takes, and how many check points
// are spread evenly through it, the last at its end.
type work struct {
	time   time.Duration
	checks int64
}

// first is the work up to the nth check point.
func (w work) first(n int64) work { return work{time.Duration(scale(int64(w.time), n, w.checks)), n} }

// What the interpreter's lesser operations cost, in iterations of the countdown
// loop. They were timed against that loop on CPython 2.7, 3.9, 3.13 and 3.14t,
// where they agree within a factor of two. The others are each a spec.Operation.
const (
	callEffort        = 3  // calling a C function such as time.sleep
	foreignCallEffort = 10 // a ctypes call with one argument, or a callback
	nativeCallEffort  = 32 // one with several, which must be converted
	keepEffort        = 1  // storing a new container, besides the loop that makes it
	loopEffort        = 45 // one pass of an event loop
	giveWayEffort     = 25 // suspending a task for asyncio.sleep(0), or resuming it
)

// Without a GIL, how often a thread waits for memory that another core has
// written. They were timed on 3.14t, against a counter that two threads share.
const (
	queueCacheMisses     = 90  // in a put or a get
	conditionCacheMisses = 300 // in a wait on a threading.Condition, with its notification
)

// endless is far beyond any run, and still leaves room to add.
const endless = 1 << 60

// checksPerIteration counts the check points in one turn of `while n > 0: n -= 1`.
func (p *Program) checksPerIteration() int64 {
	if p.behaviour.Checks == spec.AtInstructions {
		return 3 // after the comparison, the subtraction and the jump back
	}
	return 1
}

// work is that many iterations of the countdown loop.
func (p *Program) work(iterations int64) work {
	return work{
		time:   time.Duration(scale(iterations, int64(p.speed.Countdown), 1000)),
		checks: scale(iterations, p.checksPerIteration(), 1),
	}
}

// workLasting has check points as dense as the countdown loop's.
func (p *Program) workLasting(d time.Duration) work {
	return work{d, max(1, scale(int64(d), 1000*p.checksPerIteration(), int64(p.speed.Countdown)))}
}

// operation is the work of one of the interpreter's own operations.
func (p *Program) operation(op spec.Operation) work {
	return p.workLasting(time.Duration(p.speed.Operations[op]))
}

func times(count spec.Count) int64 {
	if count == spec.Forever {
		return endless
	}
	return int64(count)
}

// scale returns a×b/c for numbers that are not negative, and at most endless.
func scale(a, b, c int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high >= uint64(c) {
		return endless
	}
	quotient, _ := bits.Div64(high, low, uint64(c))
	return int64(min(quotient, endless))
}
