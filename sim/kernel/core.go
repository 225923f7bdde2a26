package kernel

import "time"

// A core runs one thread at a time from its own run queue.
type core struct {
	id        int
	queue     runQueue
	running   *Thread
	asleep    bool // has run nothing since idleSince
	idleSince time.Duration
	lastIdle  time.Duration
	// interruptWork is what the next thread pays for the interrupt that brings it in.
	interruptWork time.Duration
	// mustSchedule is set when the running thread has woken a better one, and
	// must give way as it leaves the kernel.
	mustSchedule bool
	wakeTimer    timer
	tickTimer    timer
	allowance
}

func (c *core) sleep(now time.Duration) {
	if !c.asleep {
		c.asleep, c.idleSince = true, now
	}
}

// makeReady puts a woken thread on a core's queue. It reports whether the waker
// had to interrupt another core.
func (k *Kernel) makeReady(t, waker *Thread, yielding bool) (interrupted bool) {
	wakerID := -1
	if waker != nil {
		wakerID = waker.id
	}
	k.observer.Woke(t.id, wakerID)
	if !t.lingering {
		t.core = k.coreFor(t, waker, yielding)
	}
	c := t.core
	k.enqueue(c, t)
	switch {
	case c.running == nil:
		return k.requestSchedule(c, t) && k.deepInIdle(c) // until then it polls for work
	case !k.preempts(t, c):
		return false
	case c.running == waker:
		c.mustSchedule = true
		return false
	case waker == nil:
		k.schedule(c) // the timer's interrupt comes on this very core
		return false
	default:
		return k.requestSchedule(c, t)
	}
}

// requestSchedule makes a core schedule, once word has reached it. It reports false if word is already on its way.
func (k *Kernel) requestSchedule(c *core, t *Thread) bool {
	if c.wakeTimer.pending {
		return false
	}
	latency := k.latency(c)
	if !c.asleep {
		// Its thread goes on while the interrupt is being sent. Serving that is the rest.
		c.interruptWork = max(0, latency-k.config.CoreInterrupt)
		latency -= c.interruptWork
	}
	k.timers.add(&c.wakeTimer, k.now+t.jittered(latency))
	return true
}

// latency is how long the core takes to respond to another.
func (k *Kernel) latency(c *core) time.Duration {
	switch {
	case !c.asleep:
		return k.config.InterruptLatency
	case k.deepInIdle(c):
		return max(k.config.WakeLatency, k.config.DeepWakeLatency)
	default:
		return k.config.WakeLatency
	}
}

// stall holds up the core's thread, if it has one, while the core serves an interrupt.
func (k *Kernel) stall(c *core, d time.Duration) {
	t := c.running
	if t != nil && t.burst.pending {
		k.timers.remove(&t.burst)
		k.timers.add(&t.burst, t.burst.at+d)
	}
}

func (k *Kernel) preempts(t *Thread, c *core) bool {
	if k.config.ByPriority {
		return c.queue.outranks(t, c.running)
	}
	return !c.queue.protected || c.queue.best() == t
}

// deepInIdle is true of a core that has halted: it has been idle for long, or
// expects to be because it was last time, and has had the moment that halting takes.
func (k *Kernel) deepInIdle(c *core) bool {
	idle := k.now - c.idleSince
	return c.asleep && idle >= k.config.IdleEntry && max(idle, c.lastIdle) >= k.config.DeepIdle
}

func (k *Kernel) block(t *Thread) {
	c := t.core
	k.observer.Blocked(t.id, c.id)
	k.dequeue(t, true)
	t.lastRan, c.running = k.now, nil
	k.schedule(c)
}

// schedule gives the core to the best thread in its queue. The kernel does not
// know what locks the loser holds, and it keeps them.
func (k *Kernel) schedule(c *core) {
	interruptWork := c.interruptWork
	c.mustSchedule, c.interruptWork = false, 0
	if c.queue.ready == 0 && k.crowded > 0 {
		k.pull(c)
	}
	if k.config.Quota.Runtime > 0 && k.overQuota(c) {
		return
	}
	next := c.queue.pick(k.now)
	if next == nil {
		c.sleep(k.now)
		return
	}
	if next == c.running {
		return
	}
	k.preempt(c)
	cost := k.config.ContextSwitch
	if c.asleep {
		c.lastIdle = k.now - c.idleSince
		cost = k.config.IdleSwitch + k.config.ColdWake*min(c.lastIdle, coldAfter)/coldAfter
	}
	c.running, c.asleep = next, false
	k.observer.Dispatched(next.id, c.id)
	k.timers.add(&next.burst, k.now+next.jittered(cost+interruptWork)+next.work)
}

// preempt stops the thread that runs on c, if any does.
func (k *Kernel) preempt(c *core) {
	t := c.running
	if t == nil {
		return
	}
	if t.burst.pending {
		t.work = t.workLeft()
		k.timers.remove(&t.burst)
	}
	t.lastRan = k.now
	k.observer.Preempted(t.id, c.id)
}

// tick ends a slice that has run out. A core needs ticks only with company in its queue, or under a Quota.
func (k *Kernel) tick(c *core) {
	if k.config.Quota.Runtime > 0 && k.overQuota(c) {
		return
	}
	if c.queue.ready > 1 {
		k.push(c)
	}
	if c.queue.size > 1 {
		k.armTick(c)
		c.queue.charge(k.now)
		if c.running != nil && !c.queue.protected {
			k.schedule(c)
		}
	}
}

func (k *Kernel) armTick(c *core) {
	if !c.tickTimer.pending {
		k.timers.add(&c.tickTimer, k.now-k.now%k.config.Tick+k.config.Tick)
	}
}

func (k *Kernel) enqueue(c *core, t *Thread) {
	c.queue.add(t, k.now)
	switch c.queue.ready {
	case 1:
		k.idle--
	case 2:
		k.crowded++
	}
	if c.queue.size > 1 {
		k.armTick(c)
	}
	if c.throttled {
		k.observer.Throttled(t.id, k.bandwidth.periodEnd)
	}
}

func (k *Kernel) dequeue(t *Thread, sleeping bool) {
	t.core.queue.remove(t, k.now, sleeping)
	switch t.core.queue.ready {
	case 0:
		k.idle++
	case 1:
		k.crowded--
	}
}
