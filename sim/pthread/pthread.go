// Package pthread builds mutexes, condition variables and semaphores on
// futexes, with the behaviour that a C library's have. The same code runs over
// the model's kernel and over Linux.
//
// It exists because the GIL's fairness is decided here: a protocol only says
// "signal", and these primitives settle who wakes and what that costs.
package pthread

import (
	"sync/atomic"
	"time"

	"gilscope/gil"
)

// A Kernel supplies what user space cannot do alone.
type Kernel interface {
	// Now is the time since the run began.
	Now() time.Duration
	NewFutex() Futex
}

// A Futex is a word that threads can sleep on.
type Futex interface {
	Word() *atomic.Int32
	// Wait sleeps until a Wake or the deadline, unless the word no longer holds
	// expected by the time the kernel looks at it.
	Wait(expected int32, deadline Deadline) Outcome
	// WaitWhile repeats Wait for as long as the word holds expected, and tells the
	// waiter of each Wake after which it still did.
	WaitWhile(expected int32, waiter gil.Waiter)
	// Persisting counts the threads that are within WaitWhile, asleep or not.
	Persisting() int
	// Wake makes the longest sleeper ready, if there is one. It is a system call either way.
	Wake()
	// WakeAndYield is Wake with the hint, which sockets give, that the caller
	// will soon sleep, so that its core would suit the sleeper.
	WakeAndYield()
}

// A Deadline ends a wait. The zero Deadline never does.
type Deadline struct {
	At time.Duration
	// Exact waives the timer slack, as when a device and not a timer ends the wait.
	Exact bool
}

// Outcome is how a Wait ended.
type Outcome uint8

// The outcomes.
const (
	Changed Outcome = iota // the thread never slept
	Woken
	TimedOut
)

// A Library makes primitives for the protocols of package gil.
type Library struct {
	Kernel Kernel
	// GroupedSignals selects glibc's kind of condition variable; see cond.
	GroupedSignals bool
}

// NewMutex implements gil.System.
func (l Library) NewMutex() gil.Mutex {
	futex := l.Kernel.NewFutex()
	return &mutex{futex: futex, state: futex.Word()}
}

// NewCond implements gil.System.
func (l Library) NewCond(m gil.Mutex) gil.Cond { return &cond{library: l, mutex: m} }

// NewSemaphore implements gil.System.
func (l Library) NewSemaphore() gil.Semaphore {
	futex := l.Kernel.NewFutex()
	futex.Word().Store(1)
	return &semaphore{futex: futex, free: futex.Word()}
}

// A mutex enters the kernel only when it is contended, and never spins.
type mutex struct {
	futex Futex
	state *atomic.Int32
}

const (
	unlocked = iota
	locked
	contended
)

func (m *mutex) Lock() {
	if m.state.CompareAndSwap(unlocked, locked) {
		return
	}
	for m.state.Swap(contended) != unlocked {
		m.futex.Wait(contended, Deadline{})
	}
}

func (m *mutex) Unlock() {
	if m.state.Swap(unlocked) == contended {
		m.futex.Wake()
	}
}

// A semaphore counts as a sleeper any thread that has not yet come back from
// the kernel, so a Post may pay for a system call that wakes nobody.
type semaphore struct {
	futex Futex
	free  *atomic.Int32
}

func (s *semaphore) TryTake() bool { return s.free.Load() == 1 && s.free.CompareAndSwap(1, 0) }

func (s *semaphore) SleepUntilFree(waiter gil.Waiter) { s.futex.WaitWhile(0, waiter) }

func (s *semaphore) Post() {
	s.free.Store(1)
	if s.futex.Persisting() > 0 {
		s.futex.Wake()
	}
}
