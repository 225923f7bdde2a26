package kernel

import (
	"slices"
	"time"
)

// A runQueue shares one core by weight, with the rules of Linux's EEVDF.
//
// Each thread has a virtual time, which runs while the thread does, and faster
// the lighter it is. A thread is eligible while its virtual time is not past the
// queue's average, and the eligible thread with the earliest virtual deadline
// runs. How far a thread is behind the average, its lag, survives a sleep. That
// is why one that mostly sleeps gets the core as soon as it wakes, and one that
// has had its share does not.
type runQueue struct {
	slice, tick time.Duration
	byPriority  bool // see Policy

	threads []*Thread // with the current one, and those that linger
	ready   int       // without those that linger
	current *Thread
	// protected is true until the current thread has used up its slice.
	protected bool
	chargedTo time.Duration

	// The average virtual time is origin + weightedSum/totalWeight.
	origin      time.Duration
	weightedSum int64
	totalWeight int64
}

// share is a thread's standing in its run queue.
type share struct {
	weight          int64
	virtualTime     time.Duration
	virtualDeadline time.Duration
	lag             time.Duration
	ran             time.Duration // in all, by the clock
	// A thread that falls asleep ahead of its share lingers in the queue until
	// the others have caught up, so that a short sleep cannot wipe out its debt.
	lingering bool
}

func (s *share) virtual(d time.Duration) time.Duration {
	if s.weight == NormalWeight {
		return d
	}
	return d * NormalWeight / time.Duration(s.weight)
}

func (q *runQueue) eligible(t *Thread) bool {
	return int64(t.virtualTime-q.origin)*q.totalWeight <= q.weightedSum
}

// average also moves the origin up to it, which keeps the sum small.
func (q *runQueue) average() time.Duration {
	shift := q.weightedSum / q.totalWeight
	q.origin += time.Duration(shift)
	q.weightedSum -= shift * q.totalWeight
	return q.origin
}

// charge brings the current thread's virtual time up to now.
func (q *runQueue) charge(now time.Duration) {
	if q.current == nil {
		return
	}
	// A core with one thread is spared its ticks, but the last would have begun a new slice.
	lastTick := now - now%q.tick
	if q.chargedTo < lastTick && lastTick < now {
		q.run(lastTick)
		q.protected = true
	}
	q.run(now)
}

// pause stops the current thread's virtual time, and leaves it in the queue.
func (q *runQueue) pause(now time.Duration) {
	q.charge(now)
	q.current = nil
}

func (q *runQueue) run(until time.Duration) {
	t := q.current
	ran := t.virtual(until - q.chargedTo)
	t.ran += until - q.chargedTo
	q.chargedTo = until
	t.virtualTime += ran
	if len(q.threads) == 1 {
		q.origin, q.weightedSum = t.virtualTime, 0
	} else {
		q.weightedSum += int64(ran) * t.weight
		q.average()
	}
	if t.virtualTime >= t.virtualDeadline {
		t.virtualDeadline = t.virtualTime + t.virtual(q.slice)
		q.protected = false
	}
}

// giveUpSlice puts the current thread's deadline a slice further off.
func (q *runQueue) giveUpSlice(now time.Duration) {
	q.charge(now)
	q.current.virtualDeadline += q.current.virtual(q.slice)
	q.protected = false
}

func (q *runQueue) add(t *Thread, now time.Duration) {
	q.charge(now)
	q.ready++
	if t.lingering {
		t.lingering = false
		if !q.eligible(t) {
			return
		}
		q.unlink(t)
		t.lag = 0
	}
	t.virtualTime = q.origin
	if q.totalWeight > 0 {
		// Joining moves the average towards the newcomer, so its lag is scaled up to survive that.
		t.virtualTime = q.average() - t.lag*time.Duration(q.totalWeight+t.weight)/time.Duration(q.totalWeight)
	}
	t.virtualDeadline = t.virtualTime + t.virtual(q.slice)
	q.threads = append(q.threads, t)
	q.weightedSum += int64(t.virtualTime-q.origin) * t.weight
	q.totalWeight += t.weight
}

func (q *runQueue) remove(t *Thread, now time.Duration, sleeping bool) {
	q.ready--
	if len(q.threads) == 1 {
		if q.current == t {
			t.ran += now - q.chargedTo
		}
		q.threads, q.current, q.weightedSum, q.totalWeight, t.lag = q.threads[:0], nil, 0, 0, 0
		return
	}
	q.charge(now)
	if q.current == t {
		q.current = nil
	}
	if sleeping && !q.eligible(t) {
		t.lingering = true
		return
	}
	limit := t.virtual(max(2*q.slice, q.tick))
	t.lag = min(max(q.average()-t.virtualTime, -limit), limit)
	q.unlink(t)
}

func (q *runQueue) unlink(t *Thread) {
	i := slices.Index(q.threads, t)
	q.threads = slices.Delete(q.threads, i, i+1)
	q.weightedSum -= int64(t.virtualTime-q.origin) * t.weight
	q.totalWeight -= t.weight
}

// best returns the thread that deserves the core, which may be one that lingers.
func (q *runQueue) best() *Thread {
	if q.current != nil && q.protected && q.eligible(q.current) {
		return q.current
	}
	var best *Thread
	for _, t := range q.threads {
		if (best == nil || t.virtualDeadline < best.virtualDeadline) && q.eligible(t) {
			best = t
		}
	}
	return best
}

// outranks reports whether t's priority puts it before other. Mach lowers the
// priority of a thread that keeps running, so that the others do not starve;
// here it lapses once the thread is a slice ahead of its share.
func (q *runQueue) outranks(t, other *Thread) bool {
	ahead := t.virtualTime - t.virtual(q.slice) - q.origin
	return t.weight > other.weight && int64(ahead)*q.totalWeight <= q.weightedSum
}

// rank is the weight of the heaviest ready thread.
func (q *runQueue) rank() (weight int64) {
	for _, t := range q.threads {
		if !t.lingering {
			weight = max(weight, t.weight)
		}
	}
	return weight
}

// pick makes the best ready thread current, and returns nil if there is none.
func (q *runQueue) pick(now time.Duration) *Thread {
	q.charge(now)
	next := q.best()
	for next != nil && next.lingering {
		next.lingering, next.lag = false, 0
		q.unlink(next)
		next = q.best()
	}
	if q.byPriority {
		for _, t := range q.threads {
			if !t.lingering && q.outranks(t, next) {
				next = t
			}
		}
	}
	q.current, q.protected, q.chargedTo = next, true, now
	return next
}
