package kernel

import (
	"sync/atomic"
	"time"
)

// A Futex is a word with a queue of sleepers. They wake in the order in which
// they fell asleep, whatever their weight.
type Futex struct {
	// Word is atomic only so that code written for real threads can use it.
	Word       atomic.Int32
	sleepers   list
	persisting int
}

// Persisting counts the threads that are within WaitWhile.
func (f *Futex) Persisting() int { return f.persisting }

// Never is the deadline of a wait that has none.
const Never time.Duration = 0

// Outcome is how a Wait ended.
type Outcome uint8

// The outcomes.
const (
	Changed Outcome = iota // the thread never slept
	Woken
	TimedOut
)

// wait is the state of a thread's Wait.
type wait struct {
	futex      *Futex
	entering   bool // on the way into the kernel, before the word is compared
	expected   int32
	deadline   time.Duration
	timeout    timer
	outcome    Outcome
	persisting Waiter // set during WaitWhile
	asleep     link   // among the futex's sleepers
}

// Wait puts the current thread to sleep on f until a Wake or the deadline, which
// unless exact is late by the timer slack. Entering the kernel takes time, and if
// the word no longer holds expected by then, the thread does not sleep.
func (k *Kernel) Wait(f *Futex, expected int32, deadline time.Duration, exact bool) Outcome {
	t := k.current
	entry := k.config.WaitCall
	if deadline != Never {
		entry += k.config.TimerCall
		if !exact {
			deadline += k.config.TimerSlack
		}
	}
	t.futex, t.entering, t.expected, t.deadline, t.outcome = f, true, expected, deadline, Changed
	k.systemCall(t, entry)
	return t.outcome
}

// systemCall spends about cost in the kernel, and returns when t has come out again.
func (k *Kernel) systemCall(t *Thread, cost time.Duration) {
	cost = t.jittered(cost)
	if !t.spendAtOnce(cost) {
		t.beginBurst(cost)
	} else if !k.finishBurst(t) {
		return
	}
	t.suspend()
}

// A Waiter hears of wake-ups that it sleeps through. It may not wait or spend.
type Waiter interface{ WokeInVain() }

// WaitWhile repeats Wait for as long as the word holds expected when the thread
// gets to look. The kernel does the looking for it, which saves two switches
// each time, and that is most of what thrashing costs to simulate.
func (k *Kernel) WaitWhile(f *Futex, expected int32, waiter Waiter) {
	t := k.current
	t.persisting = waiter
	f.persisting++
	k.Wait(f, expected, Never, false)
}

// finishBurst reports whether the thread is still within the kernel, so that its code does not go on.
func (k *Kernel) finishBurst(t *Thread) (waiting bool) {
	t.work = 0
	if !t.entering && t.persisting == nil {
		return k.givesWay(t)
	}
	f := t.futex
	changed := f.Word.Load() != t.expected
	switch {
	case !t.entering && changed:
		t.persisting = nil
		f.persisting--
		return false
	case !t.entering:
		if t.outcome == Woken {
			t.persisting.WokeInVain()
		}
		t.entering, t.outcome = true, Changed
		t.beginBurst(t.jittered(k.config.WaitCall))
		return true
	case changed:
		// The word may change back while the thread is on its way out.
		t.entering = false
		t.beginBurst(t.jittered(k.config.SystemCall))
		return true
	}
	t.entering = false
	if t.deadline != Never {
		if t.deadline <= k.now {
			t.outcome = TimedOut
			return false
		}
		t.timeout.kind = alarmRings
		k.timers.add(&t.timeout, t.deadline)
	}
	f.sleepers.push(&t.asleep)
	k.block(t)
	return true
}

// Wake makes f's longest sleeper ready. A thread that calls it pays for the
// system call, and may lose its core to the sleeper on the way out. Yielding is
// the hint that the caller will soon sleep.
func (k *Kernel) Wake(f *Futex, yielding bool) {
	waker := k.current
	cost := k.config.SystemCall
	if f.sleepers.first != nil {
		sleeper := f.sleepers.first.thread
		f.sleepers.remove(&sleeper.asleep)
		k.timers.remove(&sleeper.timeout)
		sleeper.outcome = Woken
		cost += k.config.WakeCall
		if k.makeReady(sleeper, waker, yielding) {
			cost += k.config.CoreInterrupt
		}
		if waker != nil && sleeper.core != waker.core {
			cost += k.config.RemoteWake
		}
	}
	if waker != nil {
		k.systemCall(waker, cost)
	}
}

// givesWay reports whether t, as it leaves the kernel, loses its core to a thread that it has woken.
func (k *Kernel) givesWay(t *Thread) bool {
	c := t.core
	if c.mustSchedule {
		k.schedule(c)
	}
	return c.running != t
}

// fireTimeout serves t's timer on the core where t set it, at the expense of whoever runs there.
func (k *Kernel) fireTimeout(t *Thread) {
	c := t.core
	if c.queue.ready > 0 || c.wakeTimer.pending {
		work := t.jittered(k.config.TimerInterrupt)
		k.stall(c, work)
		t.timeout.kind = alarmServed
		k.timers.add(&t.timeout, k.now+work)
		return
	}
	// No word need come from another core, so only the time to leave idle passes first.
	c.interruptWork = k.config.TimerInterrupt
	k.timers.add(&c.wakeTimer, k.now+t.jittered(max(0, k.latency(c)-k.config.InterruptLatency)))
	k.timeOut(t)
}

func (k *Kernel) timeOut(t *Thread) {
	t.futex.sleepers.remove(&t.asleep)
	t.outcome = TimedOut
	home := t.core
	interrupted := k.makeReady(t, nil, false)
	if t.core == home {
		return
	}
	cost := k.config.RemoteWake
	if interrupted {
		cost += k.config.CoreInterrupt
	}
	k.stall(home, t.jittered(cost))
}
