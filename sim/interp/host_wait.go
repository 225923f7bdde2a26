package interp

import (
	"time"

	"gilscope/python/lib/system"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// deadline has no time for system.Forever.
func (h *host) deadline(timeout time.Duration) pthread.Deadline {
	if timeout == system.Forever {
		return pthread.Deadline{}
	}
	return h.t.after(timeout)
}

// goesOn is asked after a wait has ended early. It runs the handlers of the
// signal that ended it, if one did, and reports whether to wait again.
func (h *host) goesOn(deadline pthread.Deadline) bool {
	if h.t.signalled() {
		h.t.handleSignals()
	}
	return h.raised == nil && !h.t.killed && (deadline.At == 0 || h.t.engine.Now() < deadline.At)
}

// await is every wait for another thread. try looks, with the GIL held, and block
// releases the GIL to wait. Each reports whether the wait is over.
func (h *host) await(on *waiters, timeout time.Duration, try func() bool, block func(wait) bool) (over bool) {
	t := h.t
	w := t.syncWait(on)
	w.deadline, w.abortable, w.interruptible = h.deadline(timeout), w.interruptible, false
	w.killable = true
	polls := timeout != system.Forever && t.behaviour.Locking == spec.Python2Locks
	for delay := firstPoll; timeout != 0; delay = min(2*delay, longestPoll) {
		if polls {
			h.sleep(min(delay, w.deadline.At-t.engine.Now()))
			t.takeFreeLock()
			over = try()
		} else {
			over = block(w)
		}
		if over || !h.goesOn(w.deadline) {
			break
		}
	}
	t.leaveList()
	return over
}

// Sleep implements system.Host.
func (h *host) Sleep(d time.Duration) {
	h.settle()
	h.sleep(d)
	h.resume()
}

func (h *host) sleep(d time.Duration) {
	t := h.t
	if d == system.Forever {
		t.detach(trace.Sleep)
		t.sleep(wait{on: &h.own, abortable: true})
		t.attach()
		t.handleSignals()
		return
	}
	for end := t.pause(d, trace.Sleep); h.goesOn(end); {
		t.pause(end.At-t.engine.Now(), trace.Sleep)
	}
}

// lockOf finds the counterpart of a program's lock.
func (h *host) lockOf(l *system.Lock) *lock {
	if l.Host == nil {
		made := &lock{id: h.addLock(l), locking: h.t.behaviour.Locking}
		if l.Shared() {
			made.locking = spec.SemaphoreLocks // as a multiprocessing.Lock is in every version
		}
		if l.Held {
			h.t.tryLock(made)
		}
		l.Host = made
	}
	return l.Host.(*lock)
}

// Acquire implements system.Host.
func (h *host) Acquire(own *system.Lock, timeout time.Duration) bool {
	h.settle()
	t, l := h.t, h.lockOf(own)
	if t.interpreter.gil == nil || own.Shared() {
		t.touch(&l.word)
	}
	try := func() bool { return t.tryLock(l) }
	taken := false
	switch {
	case l.locking != spec.Python2Locks || h.python.IsFree(): // An import takes no time, and so must let nobody in.
		taken = try()
	case timeout != system.Forever: // Python 2 releases the GIL even to try. With no timeout, the wait does that.
		t.takeFreeLock()
		taken = try()
	}
	if !taken {
		taken = h.await(&l.waiters, timeout, try, func(w wait) bool { return t.acquireDetached(l, w) })
	}
	own.Held = own.Held || taken
	h.resume()
	return taken
}

// Release implements system.Host.
func (h *host) Release(own *system.Lock) bool {
	h.settle()
	l := h.lockOf(own)
	if h.t.interpreter.gil == nil {
		h.t.touch(&l.word)
	}
	held := l.waiters.holder.Load() != nil
	if held {
		own.Held = false
		h.t.release(l)
	}
	h.resume()
	return held
}

// Locked implements system.Host.
func (h *host) Locked(own *system.Lock) bool {
	h.Now()
	l, used := own.Host.(*lock)
	return own.Held || used && l.waiters.holder.Load() != nil
}

// Wait implements system.Host.
func (h *host) Wait(waiter *system.Waiter, timeout time.Duration) {
	h.settle()
	t, list := h.t, waiter.List
	notified := func() bool { return waiter.Notified }
	if list.Host == nil {
		list.Host = h.addCondition(list)
	}
	id := list.Host.(int32)
	t.emitLock(trace.LockWait, id, timedValue(timeout != system.Forever))
	h.await(&h.own, timeout, notified, func(w wait) bool {
		if !t.ready(w.on, notified) {
			t.awaitNotification(w)
		}
		return notified()
	})
	t.emitLock(trace.LockGiveUp, id, 0)
	h.resume()
}

// Notify implements system.Host.
func (h *host) Notify(waiter *system.Waiter) {
	h.settle()
	waiter.Thread.Host.(*host).own.pop().notify()
	h.resume()
}

// Measure implements system.Host.
func (h *host) Measure(g *system.Gauge, size int64) {
	h.settle()
	h.showSize(g, size)
	h.resume()
}

func (h *host) showSize(g *system.Gauge, size int64) {
	if g.Host == nil {
		g.Host = &gauge{id: h.addQueue(g)}
	}
	shown := g.Host.(*gauge)
	if shown.id != unshown && size != shown.size {
		kind := trace.Get
		if size > shown.size {
			kind = trace.Put
		}
		h.t.emit(kind, shown.id, size)
	}
	shown.size = size
}

// A gauge is the lane of a program's queue.
type gauge struct {
	id   int32
	size int64
}

// A selector is the socket by which other threads wake a program's event loop.
type selector struct {
	woken   bool
	pollers waiters
}

func selectorOf(s *system.Selector) *selector {
	if s.Host == nil {
		s.Host = &selector{}
	}
	return s.Host.(*selector)
}

// Poll implements system.Host.
func (h *host) Poll(own *system.Selector, timeout time.Duration) {
	h.settle()
	t, s := h.t, selectorOf(own)
	t.pollEvents(wait{on: &s.pollers, deadline: h.deadline(timeout), abortable: true}, trace.IO, timeout == 0, func() bool { return s.woken })
	t.leaveList()
	if s.woken {
		s.woken = false
		t.drainLoopSocket()
	}
	h.goesOn(pthread.Deadline{})
	h.resume()
}

// Wake implements system.Host.
func (h *host) Wake(own *system.Selector) {
	h.settle()
	s := selectorOf(own)
	h.t.wakeLoop(func() *thread {
		s.woken = true
		return s.pollers.pop()
	})
	h.resume()
}
