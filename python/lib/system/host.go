// Package system is what a program sees of its operating system: threads, locks,
// the clock, signals and a terminal. It holds the native modules _thread, _time, _system
// and _multiprocessing, on which threading, queue, time, sys, os, signal and multiprocessing are written.
//
// Nothing here blocks or counts time by itself. It checks arguments, keeps
// Python's own rules, and leaves the rest to a [Host].
package system

import (
	"time"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// Forever is the timeout of a wait that has none.
const Forever time.Duration = -1

// A Host does for one thread all that involves another, or time. It is the Host
// field of that object.Thread. Other threads may run during any of its methods.
//
// A wait in the main thread may call [HandleSignal], and so may raise.
type Host interface {
	Synchroniser
	Threads
	Clock
	Process
}

// A Synchroniser has the operations from which every other way to wait is built.
type Synchroniser interface {
	// Acquire reports whether it took the lock in time. A timeout of zero only tries.
	Acquire(l *Lock, timeout time.Duration) bool
	// Release frees a lock, whoever took it. It reports false if it was free.
	Release(l *Lock) bool
	Locked(l *Lock) bool
	// Wait returns once w is Notified, or at the timeout.
	Wait(w *Waiter, timeout time.Duration)
	// Notify wakes the thread of a waiter that has just become Notified.
	Notify(w *Waiter)
	// Poll is an event loop's wait: until s is woken, unless it has been since the last Poll.
	Poll(s *Selector, timeout time.Duration)
	Wake(s *Selector)
	// Measure is told how many items a queue now holds.
	Measure(g *Gauge, size int64)
}

// Threads starts threads, and waits for them.
type Threads interface {
	// Current is the handle of the calling thread, and Main that of its process's first.
	Current() *Handle
	Main() *Handle
	// NewHandle numbers a thread that is about to start.
	NewHandle() *Handle
	// Start makes a thread that calls [RunThread].
	Start(h *Handle, options StartOptions)
	Rename(h *Handle, name string)
	// Join returns once the thread is Done, or at the timeout.
	Join(h *Handle, timeout time.Duration)
	Done(h *Handle) bool
	// Finish makes the calling thread Done, although it goes on.
	Finish()
}

// StartOptions describe a new thread.
type StartOptions struct {
	// Group is shared by like threads.
	Name, Group string
	Daemon      bool
	// Awaited makes Start wait until the thread runs.
	Awaited bool
}

// A Clock gives the time since the run began.
type Clock interface {
	Now() time.Duration
	// Steady is what the library measures its timeouts by. It need agree with Now only in how long this thread has slept.
	Steady() time.Duration
	// CPUTime is how long the thread, or all those of its process, has computed.
	CPUTime(ofProcess bool) time.Duration
	// Sleep with Forever lasts until a signal has been handled.
	Sleep(d time.Duration)
	// Compute is native work that releases the GIL.
	Compute(d time.Duration)
}

// A Process is what the threads of one program share.
type Process interface {
	Platform() Platform
	// Write puts text on the terminal. With flush it is a system call, which releases the GIL.
	Write(text Output, flush bool)
	// SetInterval changes the GIL's switch interval, or else its check interval, if it has that kind.
	SetInterval(switchInterval time.Duration, checkInterval int)
	// Signal sends a signal to the main thread.
	Signal(number int)
	// SetAlarm replaces the timer that sends Alarm, and returns what was left of the last. Zero sets none.
	SetAlarm(after, interval time.Duration) (left time.Duration)
	// Exit ends the process at once. It does not return.
	Exit(code int)
}

// A Platform describes the interpreter and its machine.
type Platform struct {
	Major, Minor, Micro int
	FreeThreaded        bool
	// System is sys.platform.
	System         string
	Cores          int
	PID, ParentPID int
	SwitchInterval time.Duration
	CheckInterval  int
	// StartMethod is the default of multiprocessing, and Program the code of __main__.
	StartMethod string
	Program     *compile.Code
}

// An Output is text for the terminal.
type Output struct {
	Text    string
	IsError bool
	// RaisedAt is set for the report of an exception: the program's line, or -1 if it has none.
	RaisedAt int

	softspace bool // the stream's, after this text
}

func hostOf(t *object.Thread) Host { return t.Host.(Host) }

// Modules returns the makers of the native modules, by name.
func Modules() map[string]func() *object.Module {
	return map[string]func() *object.Module{
		"_thread": threadModule, "thread": threadModule, "_time": timeModule, "_system": systemModule, "_multiprocessing": familyModule,
	}
}
