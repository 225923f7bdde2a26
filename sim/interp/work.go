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

// What the interpreter's own operations cost, in iterations of the countdown
// loop. They were timed against that loop on CPython 2.7, 3.9, 3.13 and 3.14t,
// where they agree within a factor of two; see docs/model.md.
const (
	callEffort        = 3   // calling a C function such as time.sleep
	foreignCallEffort = 8   // a ctypes call, or a callback from one
	lockEffort        = 3   // an acquire or a release by `with`
	queueEffort       = 30  // a put or a get on queue.Queue
	messageEffort     = 170 // pickling an item and passing it through a pipe, at each end
	allocateEffort    = 1
	collectEffort     = 3   // examining two objects, or freeing two
	loopEffort        = 45  // one pass of an event loop
	taskEffort        = 160 // making a task
	awaitEffort       = 100 // suspending a task, or resuming it
	giveWayEffort     = 25  // the same for asyncio.sleep(0)
	interpreterEffort = 375_000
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
