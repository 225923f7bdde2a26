package interp

import (
	"slices"
	"sync/atomic"
	"time"

	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// parking is how a thread sleeps on anything but the GIL. It puts itself on a
// list of waiters, under mu, and parks until it is notified. A
// notification may be stale, so the thread then looks again at what it wanted.
type parking struct {
	futex    pthread.Futex
	notified atomic.Bool
	list     *waiters // under mu
	// waitingSince is when the thread first found a lock taken.
	waitingSince time.Duration
	// stuckOn is set while only another thread can end the wait.
	stuckOn atomic.Pointer[waiters]
}

// waiters is a first-come, first-served list of threads, under mu.
type waiters struct {
	threads []*thread
	// holder is the one thread that can satisfy them, where there is one.
	holder atomic.Pointer[thread]
	// external is true if something outside the program can.
	external bool
}

func (w *waiters) add(t *thread) {
	if t.list != w {
		t.leaveList()
		t.list, w.threads = w, append(w.threads, t)
	}
}

// pop returns nil if nobody waits.
func (w *waiters) pop() *thread {
	if len(w.threads) == 0 {
		return nil
	}
	t := w.threads[0]
	t.leaveList()
	return t
}

func (w *waiters) popAll() []*thread {
	all := w.threads
	for _, t := range all {
		t.list = nil
	}
	w.threads = nil
	return all
}

func (t *thread) leaveList() {
	w := t.list
	if w != nil {
		i := slices.Index(w.threads, t)
		t.list, w.threads = nil, slices.Delete(w.threads, i, i+1)
	}
}

// markNotified marks t as notified, and returns the futex to wake.
func (t *thread) markNotified() pthread.Futex {
	t.notified.Store(true)
	t.futex.Word().Add(1)
	return t.futex
}

// notify wakes t, if there is such a thread. mu must not be held.
func (t *thread) notify() {
	if t != nil {
		t.markNotified().Wake()
	}
}

// A wait says how to park.
type wait struct {
	on       *waiters
	deadline pthread.Deadline
	// interruptible lets the main thread handle signals meanwhile. It must be detached.
	interruptible bool
	// abortable ends the main thread's wait at a signal instead, for a handler that may raise.
	abortable bool
	// killable is for one that only the end of its process aborts.
	killable bool
}

// park returns true when there is a reason to look again, and false at the deadline or if the wait is aborted.
func (t *thread) park(w wait) bool {
	if w.on != nil && !w.on.external && w.deadline.At == 0 {
		t.stuckOn.Store(w.on)
		defer t.stuckOn.Store(nil)
	}
	for {
		rung := t.futex.Word().Load()
		switch {
		case w.interruptible && t.signalled():
			t.handleSignalsWhileDetached()
			return true // attaching may have taken the thread off its list
		case w.abortable && t.signalled(), (w.abortable || w.killable) && t.killed:
			return false
		case t.notified.Swap(false):
			return true
		case t.futex.Wait(rung, w.deadline) == pthread.TimedOut:
			return false
		}
	}
}

// sleep parks until the deadline, whatever notifications come.
func (t *thread) sleep(w wait) {
	for t.park(w) {
	}
}

// ready calls try under mu. If that fails, the thread joins the list.
func (t *thread) ready(list *waiters, try func() bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if try() {
		t.leaveList()
		return true
	}
	list.add(t)
	return false
}

// parkUntil waits, without attaching or detaching, until try succeeds. It reports false if the wait ended first.
func (t *thread) parkUntil(w wait, try func() bool) bool {
	for !t.ready(w.on, try) {
		if !t.park(w) {
			return false
		}
	}
	return true
}

// syncWait is how Python's locks, and so its queues and joins, wait.
func (t *thread) syncWait(on *waiters) wait {
	return wait{on: on, interruptible: t.behaviour.Locking != spec.Python2Locks}
}

// awaitCondition is a wait on a threading.Condition: the thread retakes the GIL
// before it looks again, so one that already has it may get there first.
func (t *thread) awaitCondition(on *waiters, try func() bool) {
	t.takeFreeLock()
	for !t.ready(on, try) {
		t.awaitNotification(t.syncWait(on))
		t.takeFreeLock()
	}
}

// awaitNotification is the part of that which is spent without the GIL. The thread must be on the list.
func (t *thread) awaitNotification(w wait) {
	t.detach(trace.Sync)
	if t.behaviour.Locking == spec.SpinningLocks {
		t.spinUntil(t.notified.Load)
	}
	t.park(w)
	t.attach()
	if t.interpreter.gil == nil && t.experiment.Cores > 1 {
		t.cpu.Spend(t.drawCost(conditionCacheMisses * t.machine.CacheMiss))
	}
}

// takeFreeLock acquires an uncontended lock inside the standard library.
func (t *thread) takeFreeLock() {
	if t.behaviour.Locking == spec.Python2Locks {
		t.detach(trace.Sync)
		t.attach()
	}
}
