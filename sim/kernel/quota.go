package kernel

import "time"

// A Quota limits the processor time of all threads together, as a container's
// does. It follows Linux's bandwidth control: each period fills a pool, from
// which the cores draw slices. A core that finds the pool empty is throttled: it
// runs nothing until the next period. That is noticed only on a tick or a
// switch, so a core can overrun, and then repays the debt.
type Quota struct {
	// Runtime is what each Period adds. Zero is no limit.
	Runtime, Period time.Duration
}

// Linux's settings.
const (
	quotaSlice   = 5 * time.Millisecond
	keptWhenIdle = time.Millisecond
)

// bandwidth is the state of the Quota.
type bandwidth struct {
	pool      time.Duration
	periodEnd time.Duration
	throttled []*core // the longest throttled first
}

// allowance is a core's part of the Quota.
type allowance struct {
	runtime   time.Duration // negative for a debt
	chargedTo time.Duration
	throttled bool
}

// overQuota charges the core for its time, and throttles it if it has work but no runtime.
func (k *Kernel) overQuota(c *core) bool {
	if c.throttled {
		return true
	}
	if !c.asleep {
		c.runtime -= k.now - c.chargedTo
	}
	c.chargedTo = k.now
	if c.queue.ready == 0 {
		spare := max(c.runtime-keptWhenIdle, 0)
		c.runtime -= spare
		k.bandwidth.pool += spare
		return false
	}
	if c.runtime <= 0 {
		k.drawSlice(c)
	}
	if c.runtime <= 0 {
		k.throttle(c)
		return true
	}
	k.armTick(c)
	return false
}

func (k *Kernel) drawSlice(c *core) {
	b, quota := &k.bandwidth, k.config.Quota
	if k.now >= b.periodEnd {
		b.pool = quota.Runtime
		b.periodEnd = k.now - k.now%quota.Period + quota.Period
	}
	drawn := min(quotaSlice-c.runtime, b.pool)
	b.pool -= drawn
	c.runtime += drawn
}

func (k *Kernel) throttle(c *core) {
	k.preempt(c)
	c.queue.pause(k.now)
	c.running = nil
	c.sleep(k.now)
	c.throttled = true
	for t := range c.queue.threads.all() {
		if !t.lingering {
			k.observer.Throttled(t.id, k.bandwidth.periodEnd)
		}
	}
	if len(k.bandwidth.throttled) == 0 {
		k.At(k.bandwidth.periodEnd, k.unthrottle)
	}
	k.bandwidth.throttled = append(k.bandwidth.throttled, c)
}

func (k *Kernel) unthrottle() {
	cores := k.bandwidth.throttled
	k.bandwidth.throttled = nil
	for _, c := range cores {
		c.throttled = false
		k.schedule(c)
	}
}
