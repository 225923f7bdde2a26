package interp

import (
	"sync/atomic"

	"gilscope/trace"
)

// A world is the threads of an interpreter without a GIL. They run freely until
// the collector needs them still. Each then stops at its next check point, so
// the pause begins only when the slowest has got there.
type world struct {
	stopping atomic.Bool
	attached int // under mu
	paused   waiters
	stopper  waiters
}

func (t *thread) enterWorld() {
	w := &t.interpreter.world
	enter := func() bool {
		if w.stopping.Load() {
			return false
		}
		w.attached++
		return true
	}
	if !t.ready(&w.paused, enter) {
		t.setActivity(trace.Paused)
		t.parkUntil(wait{on: &w.paused}, enter)
	}
}

func (t *thread) leaveWorld() {
	w := &t.interpreter.world
	var stopper *thread
	t.mu.Lock()
	w.attached--
	if w.attached == 1 {
		stopper = w.stopper.pop()
	}
	t.mu.Unlock()
	stopper.notify()
}

func (t *thread) stopWorld() {
	w := &t.interpreter.world
	w.stopping.Store(true)
	for _, other := range t.interpreter.threads {
		other.Interrupt()
	}
	t.parkUntil(wait{on: &w.stopper}, func() bool { return w.attached == 1 })
}

func (t *thread) restartWorld() {
	w := &t.interpreter.world
	t.mu.Lock()
	w.stopping.Store(false)
	paused := w.paused.popAll()
	t.mu.Unlock()
	for _, other := range paused {
		other.notify()
	}
}
