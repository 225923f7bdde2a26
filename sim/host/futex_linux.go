package host

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"gilscope/gil"
	"gilscope/sim/pthread"
)

// The operations of futex(2), within one process.
const (
	futexWait = 0 | futexPrivate
	futexWake = 1 | futexPrivate

	futexPrivate = 128
)

// A futex calls the kernel directly. Go's own primitives would put its
// scheduler in between, which hides thrashing and makes short timers late.
type futex struct {
	word       atomic.Int32
	persisting atomic.Int32
	engine     *engine
}

// NewFutex implements interp.Engine.
func (e *engine) NewFutex() pthread.Futex { return &futex{engine: e} }

func (f *futex) Word() *atomic.Int32 { return &f.word }

func (f *futex) Wait(expected int32, deadline pthread.Deadline) pthread.Outcome {
	if deadline.Exact {
		setTimerSlack(1)
		defer setTimerSlack(0) // the default
	}
	var timeout *unix.Timespec
	if deadline.At != 0 {
		timeout = new(unix.NsecToTimespec(max(0, int64(deadline.At-f.engine.Now()))))
	}
	_, _, errno := unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&f.word)),
		futexWait, uintptr(uint32(expected)), uintptr(unsafe.Pointer(timeout)), 0, 0)
	switch errno {
	case 0:
		return pthread.Woken
	case unix.ETIMEDOUT:
		return pthread.TimedOut
	default:
		return pthread.Changed
	}
}

func (f *futex) WaitWhile(expected int32, waiter gil.Waiter) {
	f.persisting.Add(1)
	defer f.persisting.Add(-1)
	for {
		outcome := f.Wait(expected, pthread.Deadline{})
		if f.word.Load() != expected {
			return
		}
		if outcome == pthread.Woken {
			waiter.WokeInVain()
		}
	}
}

func (f *futex) Persisting() int { return int(f.persisting.Load()) }

// Wake cannot fail on a word of our own.
func (f *futex) Wake() {
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&f.word)), futexWake, 1)
}

// WakeAndYield is Wake, since a futex takes no such hint.
func (f *futex) WakeAndYield() { f.Wake() }

func setTimerSlack(nanoseconds uintptr) {
	_, _, _ = unix.RawSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, nanoseconds, 0)
}
