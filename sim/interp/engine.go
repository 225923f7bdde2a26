// Package interp runs an experiment's threads as a Python interpreter would:
// it decides where they take and release the GIL, and what they wait for.
//
// It is written once for two engines. The model gives it virtual threads and
// time, and the host engine real ones, so the code is safe under true
// parallelism even though the model never needs that.
//
// Each step of an experiment is compiled to an action, and a thread calls its
// actions in order, on its own stack. One file holds each family of steps.
package interp

import (
	"iter"
	"time"

	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// An Engine supplies threads and time, and takes the events.
type Engine interface {
	pthread.Kernel
	// NewCPU returns the OS thread for Meta.Threads[id], with its group's
	// priority and affinity. Once started, it runs body.
	NewCPU(id trace.ThreadID, group *spec.Thread, body func()) CPU
	// At calls f at the given time, outside any thread. Calls never overlap.
	At(when time.Duration, f func())
	// Emit records an event, and fills in its time.
	Emit(e trace.Event)
	// Stop ends the run.
	Stop(ending trace.Ending)
}

// A Simulator is an Engine whose time is virtual. Only such a one can run a Python program.
type Simulator interface {
	// Quiet is how long it is until anything else happens.
	Quiet() time.Duration
	// CPUTime is how long a thread has had a core.
	CPUTime(id trace.ThreadID) time.Duration
	// Pulse is called after each millisecond or so of a program's work, which may make
	// no events and take no steps. It reports whether the run goes on.
	Pulse() bool
	// Skip moves the clock on, in a run that has no OS threads.
	Skip(d time.Duration)
}

// A CPU is an OS thread. Only that thread may call Spend, Owe, Yield, Compute and Pull.
type CPU interface {
	Start()
	// Core is where it runs.
	Core() int
	// Spend works for d of the thread's own time on a core.
	Spend(d time.Duration)
	// Owe is Spend for a cost that may as well be paid with the next one.
	Owe(d time.Duration)
	// Yield lets any other thread on the core run first.
	Yield()
	// Compute is Spend, except that Interrupt cuts it short. It returns the time used.
	Compute(d time.Duration) time.Duration
	// Interrupt ends the current Compute or, failing that, the next.
	Interrupt()
	// Pull is iter.Pull for a sequence that runs as part of the thread, and so may spend time and wait.
	Pull(seq iter.Seq[struct{}]) (next func() (struct{}, bool), stop func())
}
