package kernel

import (
	"iter"
	"slices"
)

// coreFor chooses where a woken thread will run. An idle core always wins, so a
// waiter wakes beside its waker, and races it, whenever the machine has room.
func (k *Kernel) coreFor(t, waker *Thread, yielding bool) *core {
	previous := t.core
	if previous.queue.ready == 0 {
		return previous
	}
	if k.idle > 0 {
		c := k.leastBusy(t)
		if c.queue.ready == 0 {
			return c
		}
	}
	if k.config.ByPriority {
		c := k.lowestRanked(t)
		if c.queue.rank() < t.weight {
			return c
		}
	}
	if waker == nil || !t.mayUse(waker.core) {
		return previous
	}
	load := waker.core.queue.ready
	if yielding {
		load--
	}
	if load < previous.queue.ready {
		return waker.core
	}
	return previous
}

func (k *Kernel) leastBusy(t *Thread) *core {
	var best *core
	for c := range k.coresOf(t) {
		if best == nil || c.queue.ready < best.queue.ready {
			best = c
		}
		if best.queue.ready == 0 {
			break
		}
	}
	return best
}

// lowestRanked is the core with the least urgent work, and t's last core if that is one.
func (k *Kernel) lowestRanked(t *Thread) *core {
	lowest := t.core
	rank := lowest.queue.rank()
	for c := range k.coresOf(t) {
		if c.queue.rank() < rank {
			lowest, rank = c, c.queue.rank()
		}
	}
	return lowest
}

func (k *Kernel) coresOf(t *Thread) iter.Seq[*core] {
	return func(yield func(*core) bool) {
		for _, c := range t.allowed {
			if !yield(c) {
				return
			}
		}
		for i := 0; t.allowed == nil && i < len(k.cores); i++ {
			if !yield(&k.cores[i]) {
				return
			}
		}
	}
}

func (t *Thread) mayUse(c *core) bool { return t.allowed == nil || slices.Contains(t.allowed, c) }

// pull lets a core that is about to go idle take a thread that waits elsewhere.
func (k *Kernel) pull(to *core) {
	for i := range k.cores {
		from := &k.cores[i]
		if from.queue.ready < 2 || from.throttled {
			continue
		}
		for t := range from.queue.threads.all() {
			if t.queued() && t.mayUse(to) && k.now-t.lastRan >= k.config.CacheHot {
				k.migrate(t, to)
				return
			}
		}
	}
}

// push evens out the queues on a tick, however warm the caches are.
func (k *Kernel) push(from *core) {
	for t := range from.queue.threads.all() {
		if !t.queued() {
			continue
		}
		to := k.leastBusy(t)
		if to.queue.ready+1 < from.queue.ready {
			k.migrate(t, to)
			if to.running == nil {
				k.requestSchedule(to, t)
			}
			return
		}
		if t.allowed == nil {
			return // no other thread has a wider choice
		}
	}
}

func (t *Thread) queued() bool { return !t.lingering && t.core.running != t }

func (k *Kernel) migrate(t *Thread, to *core) {
	k.dequeue(t, false)
	t.core = to
	k.enqueue(to, t)
}
