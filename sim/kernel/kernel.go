// Package kernel is a small operating system in virtual time: cores, run
// queues, timers and futexes. It knows nothing of Python.
//
// A thread is an ordinary function that calls Spend to use its core and Wait to
// give it up. Between such calls no time passes and nothing else runs, so
// threads share memory freely. All arithmetic is on integers, and ties are
// broken by order of arrival, so a run is the same on every platform.
//
// Threads are coroutines, which Run resumes in turn, and a switch between two
// costs more than everything else here. Two things keep switches rare: a thread
// that owns the earliest moment just moves the clock; and whoever is running also
// does the kernel's own work, such as ticks and wake-ups, and the stages of any
// thread that is within Repeat.
package kernel

import (
	"math"
	"time"
)

// Config describes the machine.
type Config struct {
	Cores int
	Seed  uint64
	Quota Quota
	Costs
	Policy
}

// Costs are the physical costs of kernel work.
type Costs struct {
	SystemCall       time.Duration // entering the kernel and leaving it
	WaitCall         time.Duration // the way into a Wait, until the kernel compares the word
	TimerCall        time.Duration // and on top of that, for a Wait with a deadline
	WakeCall         time.Duration // what a waker pays to queue a sleeper
	RemoteWake       time.Duration // more, if the queue is another core's
	CoreInterrupt    time.Duration // more again, if that core is busy and must switch, or deep in idle
	InterruptLatency time.Duration // until a busy core has served an interrupt from another
	WakeLatency      time.Duration // until a core that has just gone idle responds
	DeepWakeLatency  time.Duration // the same, once it has been idle for DeepIdle
	DeepIdle         time.Duration
	IdleEntry        time.Duration // the least time in which an idle core gets that deep
	ColdWake         time.Duration // more work after an idle of coldAfter, and in proportion after a shorter one
	IdleSwitch       time.Duration // from an idle core into a thread, and later back
	ContextSwitch    time.Duration // from one thread to another
	TimerInterrupt   time.Duration // the work of a timer that fires, on the core where it was set
	TimerSlack       time.Duration // how late a timer fires
	// Jitter spreads each cost evenly over this many thousandths either way.
	Jitter int64
}

// coldAfter is how long a core must idle before its caches hold nothing of use.
const coldAfter = 10 * time.Millisecond

// Policy is the scheduler's settings.
type Policy struct {
	Tick  time.Duration // the end of a slice is noticed only on a tick
	Slice time.Duration
	// CacheHot is how long after running a thread is not worth moving to an idle core.
	CacheHot time.Duration
	// ByPriority makes weights act as Mach's priorities: a woken thread takes a
	// core from a lighter thread at once, and never from any other.
	ByPriority bool
}

// An Observer hears of every scheduling decision, as it is made.
type Observer interface {
	// Woke has a waker of -1 for a timer.
	Woke(thread, waker int)
	Dispatched(thread, core int)
	Preempted(thread, core int)
	Blocked(thread, core int)
	// Throttled tells of a ready thread that the Quota keeps from running until the given time.
	Throttled(thread int, until time.Duration)
	// Poll is called every few thousand steps, with their number so far, and may call Stop.
	Poll(steps int64)
}

const pollEvery = 1 << 12

// A Kernel runs once.
type Kernel struct {
	config   Config
	observer Observer
	now      time.Duration
	timers   timerQueue
	steps    int64
	stopped  bool

	cores     []core
	idle      int // cores with nothing to run
	crowded   int // cores with more than one thread to run
	threads   []*Thread
	bandwidth bandwidth
	// current is the thread whose code is executing, or nil during the kernel's own work.
	current *Thread
}

// New returns a kernel with idle cores, at time zero.
func New(config Config, observer Observer) *Kernel {
	k := &Kernel{config: config, observer: observer, cores: make([]core, config.Cores), idle: config.Cores}
	for i := range k.cores {
		c := &k.cores[i]
		c.id, c.asleep = i, true
		c.queue = runQueue{slice: config.Slice, tick: config.Tick, byPriority: config.ByPriority}
		c.wakeTimer = timer{kind: coreWakes, core: c}
		c.tickTimer = timer{kind: coreTicks, core: c}
	}
	return k
}

// Now is the virtual time.
func (k *Kernel) Now() time.Duration { return k.now }

// Skip moves the time on, for a user that never calls Run.
func (k *Kernel) Skip(d time.Duration) { k.now += d }

// Steps counts the kernel's work so far.
func (k *Kernel) Steps() int64 { return k.steps }

// Quiet is how long the current thread can spend before anything else happens.
func (k *Kernel) Quiet() time.Duration {
	if k.timers.first == nil {
		return math.MaxInt64
	}
	return max(k.timers.first.at-k.now-k.current.owed, 0)
}

// At calls f at the given time, as an interrupt would: f may wake, interrupt
// and spawn threads, but cannot wait or spend.
func (k *Kernel) At(when time.Duration, f func()) {
	k.timers.add(&timer{kind: callFires, call: f}, max(when, k.now))
}

// Stop ends the run at the current time.
func (k *Kernel) Stop() { k.stopped = true }

// Run returns after Stop, or when nothing is left to happen. No coroutine outlives it.
func (k *Kernel) Run() {
	defer func() {
		for _, t := range k.threads {
			t.own.stop()
		}
	}()
	k.advance()
	for k.current != nil {
		k.current.own.resume()
	}
}

// advance does the kernel's work until a thread's code is due, and makes that
// thread current. At the end of the run there is none.
func (k *Kernel) advance() {
	k.current = nil
	for !k.stopped && k.timers.first != nil {
		next := k.timers.pop()
		k.now = next.at
		switch next.kind {
		case burstEnds:
			t := next.thread
			if !k.finishBurst(t) {
				k.current = t
				if t.stage == nil || !t.runStages() {
					return
				}
				k.current = nil
			}
		case alarmRings:
			k.fireTimeout(next.thread)
		case alarmServed:
			k.timeOut(next.thread)
		case coreWakes:
			k.schedule(next.core)
		case coreTicks:
			k.tick(next.core)
		case callFires:
			next.call()
		}
		k.countStep()
	}
}

func (k *Kernel) countStep() {
	k.steps++
	if k.steps%pollEvery == 0 {
		k.observer.Poll(k.steps)
	}
}
