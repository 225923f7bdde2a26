package interp

import (
	"cmp"
	"sync/atomic"
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A lock is a threading.Lock or a C mutex. Its waiters sleep on it, not on the
// GIL. A release wakes one of them and, unless it hands the lock over,
// reserves nothing, so a running thread may take the lock first.
type lock struct {
	id      int32
	locking spec.Locking
	process int     // of its first user
	waiters waiters // their holder is the lock's owner
	// handedTo is the waiter that the lock has been handed to.
	handedTo *thread
	// contenders counts the threads that have begun to wait for it, asleep or not.
	contenders atomic.Int32
	// word is its memory, which a program without a GIL must fetch.
	word cell
}

// unshown is the id of a lock or a queue that has no events.
const unshown = -1

// The constants of CPython's PyMutex.
const (
	lockSpins     = 40
	handOverAfter = time.Millisecond
)

// A lockKey has a process only for a C mutex, of which each process has its own.
type lockKey struct {
	name    string
	process int
}

func (p *Program) lock(key lockKey, info trace.Lock, locking spec.Locking, user *thread) *lock {
	if p.locks[key] == nil {
		p.locks[key] = &lock{id: int32(len(p.meta.Locks)), locking: locking, process: user.space.process}
		p.meta.Locks = append(p.meta.Locks, info)
	}
	return p.locks[key]
}

// oneInEachProcess returns a thread of the group from each process that the group is in.
func (p *Program) oneInEachProcess(group *spec.Thread) []*thread {
	if group.Process.Own {
		return p.groups[group.Name]
	}
	return p.groups[group.Name][:1]
}

func (c *compiler) lockStep(s site) action {
	users, call := c.oneInEachProcess(s.group), c.operation(spec.LockOperation)
	l := c.lock(lockKey{name: s.Lock}, trace.Lock{Name: s.Lock}, c.behaviour.Locking, users[0])
	if len(users) > 1 || users[0].space.process != l.process {
		l.locking = spec.SemaphoreLocks // as a multiprocessing.Lock is in every version
	}
	return func(t *thread) {
		t.interpret(call)
		if l.locking == spec.Python2Locks || !t.tryLock(l) {
			t.acquireDetached(l, t.syncWait(&l.waiters))
		}
		s.body(t)
		t.setActivity(trace.Python)
		t.cpu.Spend(call.time)
		t.release(l)
	}
}

func (c *compiler) mutexStep(s site) action {
	users, call := c.oneInEachProcess(s.group), c.work(foreignCallEffort)
	mutexes := make([]*lock, len(users))
	for i, t := range users {
		info := trace.Lock{Name: s.Mutex, Native: true}
		if t.space.process != 0 {
			info.Name += " (" + cmp.Or(s.group.Process.Name, c.meta.Threads[t.id].Name) + ")"
		}
		mutexes[i] = c.lock(lockKey{s.Mutex, t.space.process}, info, spec.SemaphoreLocks, t)
	}
	return func(t *thread) {
		l := mutexes[0]
		if s.group.Process.Own {
			l = mutexes[t.id-users[0].id]
		}
		t.interpret(call)
		if s.GIL == spec.Releases {
			t.acquireDetached(l, wait{on: &l.waiters})
		} else if !t.tryLock(l) {
			t.setActivity(trace.Sync)
			t.interpreter.frozenBy.Store(t)
			t.acquire(l, wait{on: &l.waiters})
			t.interpreter.frozenBy.Store(nil)
		}
		s.body(t)
		t.setActivity(trace.Python)
		t.interpret(call)
		t.release(l)
	}
}

func (t *thread) tryLock(l *lock) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.claim(l)
}

// claim needs mu.
func (t *thread) claim(l *lock) bool {
	if l.waiters.holder.Load() != nil || l.handedTo != nil && l.handedTo != t {
		return false
	}
	l.handedTo = nil
	l.waiters.holder.Store(t)
	t.emitLock(trace.LockTake, l.id, 0)
	return true
}

func (t *thread) emitLock(kind trace.Kind, id int32, value int64) {
	if id != unshown {
		t.emit(kind, id, value)
	}
}

// timedValue is the Value of a LockWait or a JoinWait.
func timedValue(hasTimeout bool) int64 {
	if hasTimeout {
		return 1
	}
	return 0
}

func (t *thread) acquireDetached(l *lock, w wait) bool {
	t.detach(trace.Sync)
	taken := t.acquire(l, w)
	t.attach()
	return taken
}

// acquire reports false if the wait reached its deadline, or was aborted.
func (t *thread) acquire(l *lock, w wait) bool {
	t.mu.Lock()
	claimed := t.claim(l)
	if !claimed {
		t.emitLock(trace.LockWait, l.id, timedValue(w.deadline.At != 0))
		t.waitingSince = t.engine.Now()
	}
	t.mu.Unlock()
	if claimed || l.locking == spec.SpinningLocks && t.spinUntil(func() bool { return t.tryLock(l) }) {
		return true
	}
	claim := func() bool { return t.claim(l) }
	l.contenders.Add(1)
	// One that gives up looks a last time, in case a release has just chosen it.
	claimed = t.parkUntil(w, claim) || t.ready(w.on, claim)
	l.contenders.Add(-1)
	if !claimed {
		t.ready(w.on, func() bool { return true })
		t.emitLock(trace.LockGiveUp, l.id, 0)
	}
	return claimed
}

// spinUntil is what a PyMutex does before it parks. It reports whether try succeeded.
func (t *thread) spinUntil(try func() bool) bool {
	for range lockSpins {
		t.cpu.Yield()
		if try() {
			return true
		}
	}
	return false
}

func (t *thread) release(l *lock) {
	t.mu.Lock()
	t.emitLock(trace.LockFree, l.id, 0)
	l.waiters.holder.Store(nil)
	next := l.waiters.pop()
	handsOver := l.locking == spec.HandOverLocks || l.locking == spec.SpinningLocks
	if handsOver && next != nil && t.engine.Now()-next.waitingSince > handOverAfter {
		l.handedTo = next
	}
	t.mu.Unlock()
	if next == nil && !handsOver && l.contenders.Load() > 0 {
		t.systemCall() // a semaphore cannot tell that its waiter is already on the way
	}
	next.notify()
}
