package kernel

import (
	"math/bits"
	"math/rand/v2"
	"time"
)

// NormalWeight is the weight of a thread at nice 0.
const NormalWeight = 1024

// Attributes describe a new thread.
type Attributes struct {
	// ID names the thread to the Observer, and picks its stream of random numbers.
	ID int
	// Weight sets its share of a contested core.
	Weight int64
	// Affinity lists the cores that it may use; if empty, all.
	Affinity []int
}

// A Thread is a kernel thread. Only it may call its Spend and Compute.
type Thread struct {
	kernel *Kernel
	id     int
	body   func()
	random rand.PCG

	share
	allowed []*core
	core    *core // where it runs, waits or last ran
	lastRan time.Duration

	// A burst is the stretch of work that the thread must finish before its code goes on.
	burst         timer
	work          time.Duration
	owed          time.Duration // see Owe
	interruptible bool
	interrupted   bool
	skipped       time.Duration

	wait

	stage     func() bool // see Repeat
	suspended bool        // the stage has begun to take time

	own     *coroutine // which Run resumes
	running *coroutine // own, or one from Pull
}

// NewThread returns a thread that will run body once it is started.
func (k *Kernel) NewThread(attributes Attributes, body func()) *Thread {
	t := &Thread{kernel: k, id: attributes.ID, body: body, share: share{weight: attributes.Weight}}
	t.random.Seed(k.config.Seed, uint64(attributes.ID))
	t.asleep.thread, t.inQueue.thread = t, t
	t.burst = timer{kind: burstEnds, thread: t}
	t.timeout = timer{kind: alarmRings, thread: t}
	for _, id := range attributes.Affinity {
		t.allowed = append(t.allowed, &k.cores[id])
	}
	return t
}

// Start makes the thread ready, on the least busy core.
func (t *Thread) Start() {
	k := t.kernel
	t.own = newCoroutine(t.runToEnd)
	t.running = t.own
	k.threads = append(k.threads, t)
	t.core = k.leastBusy(t)
	k.enqueue(t.core, t)
	if t.core.running == nil {
		k.requestSchedule(t.core, t)
	}
}

func (t *Thread) runToEnd() {
	t.body()
	k := t.kernel
	k.dequeue(t, false)
	t.core.running = nil
	k.schedule(t.core)
	k.advance()
}

// Core is where the thread runs, or last ran.
func (t *Thread) Core() int { return t.core.id }

// CPUTime is how long the thread has had a core.
func (t *Thread) CPUTime() time.Duration {
	if t.core == nil || t.core.queue.current != t {
		return t.ran
	}
	return t.ran + t.kernel.now - t.core.queue.chargedTo
}

// Spend uses d of a core's time, which takes longer if the thread is preempted.
func (t *Thread) Spend(d time.Duration) {
	if !t.spendAtOnce(d) {
		t.beginBurst(d)
		t.suspend()
	}
}

// Yield is a system call that lets any other thread on the core run first.
func (t *Thread) Yield() {
	k, c := t.kernel, t.core
	if c.queue.ready > 1 {
		c.queue.giveUpSlice(k.now)
		c.mustSchedule = true
	}
	k.systemCall(t, k.config.SystemCall+k.config.WakeCall) // it queues itself again
}

// Owe is Spend for a cost whose exact moment does not matter. It is paid at
// the start of the thread's next burst, which saves a switch.
func (t *Thread) Owe(d time.Duration) { t.owed += d }

// spendAtOnce moves the clock if nothing else would happen meanwhile.
func (t *Thread) spendAtOnce(d time.Duration) bool {
	k := t.kernel
	k.countStep()
	end := k.now + t.owed + d
	if k.stopped || !k.timers.clearUntil(end) {
		return false
	}
	k.now, t.owed = end, 0
	return true
}

func (t *Thread) beginBurst(d time.Duration) {
	t.kernel.timers.add(&t.burst, t.kernel.now+t.owed+d)
	t.work, t.owed = d, 0
}

// Compute is Spend, except that Interrupt cuts it short. It returns the time used.
func (t *Thread) Compute(d time.Duration) time.Duration {
	if t.interrupted {
		t.interrupted = false
		return 0
	}
	if t.spendAtOnce(d) {
		return d
	}
	t.interruptible, t.skipped = true, 0
	t.beginBurst(d)
	t.suspend()
	t.interruptible = false
	return d - t.skipped
}

// Interrupt ends the thread's current Compute or, failing that, its next one.
func (t *Thread) Interrupt() {
	if !t.interruptible {
		t.interrupted = true
		return
	}
	k := t.kernel
	t.interruptible = false
	if t.burst.pending {
		t.skipped = t.workLeft()
		k.timers.remove(&t.burst)
		k.timers.add(&t.burst, t.burst.at-t.skipped)
	} else {
		t.skipped = t.work
	}
	t.work = 0
}

// workLeft leaves out the context switch or the debt with which a burst may begin.
func (t *Thread) workLeft() time.Duration { return min(t.work, t.burst.at-t.kernel.now) }

// Now and then something gets in the kernel's way, such as an interrupt. That
// is what ends the wait of a thread that loses every other race.
const (
	outlierOdds   = 1024
	outlierFactor = 4
)

// jittered draws one instance of a cost from the thread's stream.
func (t *Thread) jittered(cost time.Duration) time.Duration {
	spread, draw := int64(cost)*t.kernel.config.Jitter/1000, t.random.Uint64()
	if draw%outlierOdds == 0 && spread > 0 {
		return outlierFactor * cost
	}
	offset, _ := bits.Mul64(draw, uint64(2*spread+1))
	return cost + time.Duration(int64(offset)-spread)
}
