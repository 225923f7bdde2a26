package interp

import (
	"time"

	"gilscope/gil"
	"gilscope/trace"
)

// interpret runs bytecode. It does not visit each check point: it computes as
// far as the GIL allows in one go and, if interrupted, as far as the next one.
func (t *thread) interpret(w work) {
	for w.checks > 0 {
		turn := w
		allowed := t.allowance()
		if allowed < w.checks {
			turn = w.first(allowed)
		}
		used := t.cpu.Compute(turn.time)
		if used < turn.time {
			turn = w.first(min(turn.checks, scale(int64(used), w.checks, int64(w.time))+1))
			turn.time = max(used, turn.time)
			t.cpu.Spend(turn.time - used)
		}
		t.finish(&w, turn)
		t.pass(turn.checks)
		if t.tickLoop != nil && t.allowance() < w.checks {
			w = t.tickLoop.run(w)
		}
	}
}

// finish takes a part off the work.
func (t *thread) finish(w *work, part work) {
	w.time -= part.time
	w.checks -= part.checks
	t.done += part.time
}

func (t *thread) allowance() int64 {
	in := t.interpreter
	if in.gil != nil && in.threaded.Load() {
		return in.gil.Allowance()
	}
	return endless
}

// pass stands at a check point, n after the last visit. This is the only place
// where Python code is ever interrupted, and the order is CPython's.
func (t *thread) pass(n int64) {
	in := t.interpreter
	mustYield := in.gil != nil && in.gil.Pass(n) && in.threaded.Load()
	if in.world.stopping.Load() {
		t.detach(trace.Paused)
		t.attach()
	}
	if t.signalled() {
		t.handleSignals()
	}
	if t.collectionDue {
		t.collect()
	}
	if mustYield {
		t.yieldGIL()
	}
}

func (t *thread) yieldGIL() {
	if t.host != nil {
		t.host.showYield()
	}
	t.reason = trace.ForCheck
	if t.interpreter.tick == nil {
		t.reason = trace.ForRequest
		// Now and then this outlasts the requester's way to sleep, and an older waiter gets a turn.
		t.cpu.Spend(exponential(time.Duration(t.machine.DropReaction), &t.random))
	}
	t.interpreter.gil.Drop(t, gil.Yielding)
	t.takeGIL()
}
