package host

import (
	"iter"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"gilscope/sim/interp"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A thread is an OS thread. All are made before the run, and wait at their gates.
type thread struct {
	engine     *engine
	id         trace.ThreadID
	affinity   []int
	supervises bool
	body       func()
	gate       pthread.Futex

	tid         int
	interrupted atomic.Bool
	cpuReported atomic.Int64

	core     int
	lookedAt trace.Time
}

// NewCPU implements interp.Engine.
func (e *engine) NewCPU(id trace.ThreadID, group *spec.Thread, body func()) interp.CPU {
	t := &thread{engine: e, id: id, affinity: group.Affinity, supervises: group.Supervises(), body: body, core: -1}
	t.gate = e.NewFutex()
	e.threads = append(e.threads, t)
	return t
}

// nicenessPerRank gives the ratio of weights that the model has.
const nicenessPerRank = 5

// prepareThreads needs no privilege: it leaves the highest priority as it is, and lowers the others.
func (e *engine) prepareThreads(meta *trace.Meta) {
	highest := slices.MaxFunc(meta.Threads, func(a, b trace.Thread) int { return a.Priority - b.Priority }).Priority
	e.spread()
	for _, t := range e.threads {
		made := make(chan int)
		go t.runToEnd(made)
		t.tid = <-made
		t.confine()
		t.lower(nicenessPerRank * (highest - meta.Threads[t.id].Priority))
	}
}

// spread gives each thread cores of its own, if there are enough and the
// experiment does not say. Some kernels would keep them on one while another idles.
func (e *engine) spread() {
	working := slices.DeleteFunc(slices.Clone(e.threads), func(t *thread) bool { return t.supervises })
	placed := slices.ContainsFunc(e.threads, func(t *thread) bool { return len(t.affinity) > 0 })
	if placed || len(working) == 0 || len(working) > len(e.cores) {
		return
	}
	for core := range e.cores {
		t := working[core%len(working)]
		t.affinity = append(t.affinity, core)
	}
}

func (t *thread) runToEnd(made chan<- int) {
	runtime.LockOSThread()
	made <- unix.Gettid()
	for t.gate.Word().Load() == 0 {
		t.gate.Wait(0, pthread.Deadline{})
	}
	t.body()
	select {} // the collector may still ask for its processor time
}

func (t *thread) confine() {
	e := t.engine
	var set unix.CPUSet
	for i, core := range e.cores {
		if len(t.affinity) == 0 || slices.ContainsFunc(t.affinity, func(wanted int) bool { return wanted%len(e.cores) == i }) {
			set.Set(core)
		}
	}
	if len(t.affinity) > 0 && slices.Max(t.affinity) >= len(e.cores) {
		e.notes.Add(trace.NotHonoured, "note.affinity_wrapped")
	}
	if err := unix.SchedSetaffinity(t.tid, &set); err != nil {
		e.notes.Add(trace.NotHonoured, "note.affinity_failed", err)
	}
}

func (t *thread) lower(by int) {
	if by == 0 {
		return
	}
	const leastPriority = 19
	// The system call gives 20 minus the niceness.
	raw, err := unix.Getpriority(unix.PRIO_PROCESS, t.tid)
	niceness := 20 - raw + by
	if err == nil {
		err = unix.Setpriority(unix.PRIO_PROCESS, t.tid, niceness)
	}
	if err != nil {
		t.engine.notes.Add(trace.NotHonoured, "note.priority_failed", err)
	} else if niceness > leastPriority {
		t.engine.notes.Add(trace.NotHonoured, "note.low_priority")
	}
}

// Start implements interp.CPU.
func (t *thread) Start() {
	t.gate.Word().Store(1)
	t.gate.Wake()
}

// Core implements interp.CPU.
func (t *thread) Core() int { return t.core }

// Interrupt implements interp.CPU.
func (t *thread) Interrupt() { t.interrupted.Store(true) }

// Spend implements interp.CPU.
func (t *thread) Spend(d time.Duration) { t.spin(d, false) }

// Owe implements interp.CPU.
func (t *thread) Owe(d time.Duration) { t.Spend(d) }

// Yield implements interp.CPU.
func (t *thread) Yield() { _, _, _ = unix.Syscall(unix.SYS_SCHED_YIELD, 0, 0, 0) }

// Pull implements interp.CPU.
func (t *thread) Pull(seq iter.Seq[struct{}]) (func() (struct{}, bool), func()) {
	return iter.Pull(seq)
}

// Compute implements interp.CPU.
func (t *thread) Compute(d time.Duration) time.Duration { return t.spin(d, true) }

// A longer gap between two readings of the clock was time off the core, and is not work done.
const longestReading = 2 * time.Microsecond

func (t *thread) spin(d time.Duration, interruptible bool) time.Duration {
	if d <= 0 {
		return d
	}
	var used time.Duration
	for last := t.engine.Now(); used < d; {
		if interruptible && t.interrupted.Load() {
			t.interrupted.Store(false)
			return used
		}
		now := t.engine.Now()
		used += min(now-last, longestReading)
		last = now
	}
	return d
}

// noteCore asks the kernel at most this often, since that takes a system call.
const corePeriod = 20 * trace.Microsecond

func (t *thread) noteCore(now trace.Time) {
	if t.core >= 0 && now-t.lookedAt < corePeriod {
		return
	}
	t.lookedAt = now
	var number uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&number)), 0, 0)
	core := slices.Index(t.engine.cores, int(number))
	if core >= 0 && core != t.core {
		t.core = core
		t.engine.log.add(trace.Event{At: now, Thread: t.id, Kind: trace.Seen, Object: int32(core)})
	}
}

// cpuTime is the event for the processor time used since the last one.
func (t *thread) cpuTime(at trace.Time) trace.Event {
	// The clock that pthread_getcpuclockid(3) would give.
	const perThreadSchedulerClock = 6
	event := trace.Event{At: at, Thread: t.id, Kind: trace.CPUTime}
	var used unix.Timespec
	if unix.ClockGettime(int32(^t.tid<<3|perThreadSchedulerClock), &used) == nil {
		event.Value = max(0, used.Nano()-t.cpuReported.Swap(used.Nano()))
	}
	return event
}
