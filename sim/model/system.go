package model

import (
	"sync/atomic"
	"time"

	"gilscope/gil"
	"gilscope/sim/interp"
	"gilscope/sim/kernel"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Linux's weights at nice 5 and nice -5.
const (
	lowWeight  = 335
	highWeight = 3121
)

// Now implements interp.Engine.
func (r *run) Now() time.Duration { return r.kernel.Now() }

// At implements interp.Engine.
func (r *run) At(when time.Duration, f func()) { r.kernel.At(when, f) }

// Quiet implements interp.Simulator.
func (r *run) Quiet() time.Duration { return r.kernel.Quiet() }

// Skip implements interp.Simulator.
func (r *run) Skip(d time.Duration) { r.kernel.Skip(d) }

// CPUTime implements interp.Simulator.
func (r *run) CPUTime(id trace.ThreadID) time.Duration { return r.threads[id].CPUTime() }

// NewCPU implements interp.Engine.
func (r *run) NewCPU(id trace.ThreadID, group *spec.Thread, body func()) interp.CPU {
	attributes := kernel.Attributes{ID: int(id), Weight: kernel.NormalWeight, Affinity: group.Affinity}
	switch group.Priority {
	case spec.Low:
		attributes.Weight = lowWeight
	case spec.High:
		attributes.Weight = highWeight
	}
	thread := r.kernel.NewThread(attributes, body)
	r.threads = append(r.threads, thread)
	if r.options.literal {
		return struct{ interp.CPU }{thread} // which is no interp.Repeater
	}
	return thread
}

// NewFutex implements interp.Engine.
func (r *run) NewFutex() pthread.Futex { return &futex{kernel: r.kernel} }

type futex struct {
	kernel *kernel.Kernel
	queue  kernel.Futex
}

var outcomes = [...]pthread.Outcome{
	kernel.Changed: pthread.Changed, kernel.Woken: pthread.Woken, kernel.TimedOut: pthread.TimedOut,
}

func (f *futex) Word() *atomic.Int32 { return &f.queue.Word }
func (f *futex) Persisting() int     { return f.queue.Persisting() }
func (f *futex) Wake()               { f.kernel.Wake(&f.queue, false) }
func (f *futex) WakeAndYield()       { f.kernel.Wake(&f.queue, true) }

func (f *futex) Wait(expected int32, deadline pthread.Deadline) pthread.Outcome {
	return outcomes[f.kernel.Wait(&f.queue, expected, deadline.At, deadline.Exact)]
}

func (f *futex) WaitWhile(expected int32, waiter gil.Waiter) {
	f.kernel.WaitWhile(&f.queue, expected, waiter)
}

// Woke implements kernel.Observer.
func (r *run) Woke(thread, waker int) { r.scheduled(trace.Wake, thread, waker) }

// Dispatched implements kernel.Observer.
func (r *run) Dispatched(thread, core int) { r.scheduled(trace.OnCore, thread, core) }

// Preempted implements kernel.Observer.
func (r *run) Preempted(thread, core int) { r.scheduled(trace.Preempt, thread, core) }

// Blocked implements kernel.Observer.
func (r *run) Blocked(thread, core int) { r.scheduled(trace.Block, thread, core) }

// Throttled implements kernel.Observer.
func (r *run) Throttled(thread int, until time.Duration) {
	r.Emit(trace.Event{Kind: trace.Throttle, Thread: trace.ThreadID(thread), Value: int64(until - r.Now())})
}

func (r *run) scheduled(kind trace.Kind, thread, object int) {
	r.Emit(trace.Event{Kind: kind, Thread: trace.ThreadID(thread), Object: int32(object)})
}
