package kernel

import "time"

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

	threads  list // with the current one, and those that linger
	size     int
	ready    int // without those that linger
	current  *Thread
	tree     *Thread // all but the current one; see node
	arrivals uint64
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
	node
	virtualTime     time.Duration
	virtualDeadline time.Duration
	weight          int64
	inQueue         link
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

func (q *runQueue) eligible(t *Thread) bool { return q.reached(t.virtualTime) }

// reached reports whether a virtual time is not past the average.
func (q *runQueue) reached(virtualTime time.Duration) bool {
	return int64(virtualTime-q.origin)*q.totalWeight <= q.weightedSum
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
	q.setCurrent(nil)
}

func (q *runQueue) setCurrent(t *Thread) {
	if t == q.current {
		return
	}
	if t != nil {
		q.tree = without(q.tree, t)
	}
	if q.current != nil {
		insert(&q.tree, q.current)
	}
	q.current = t
}

func (q *runQueue) run(until time.Duration) {
	t := q.current
	ran := t.virtual(until - q.chargedTo)
	t.ran += until - q.chargedTo
	q.chargedTo = until
	t.virtualTime += ran
	if q.size == 1 {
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
	q.ready++
	if q.size == 0 { // as usual, there is nothing to weigh
		t.virtualTime, t.virtualDeadline, t.arrival = q.origin, q.origin+t.virtual(q.slice), q.arrivals
		q.size, q.totalWeight, q.tree = 1, t.weight, t.withChildren(nil, nil)
		q.threads.push(&t.inQueue)
		return
	}
	q.charge(now)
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
	q.size++
	q.arrivals++
	t.arrival = q.arrivals
	q.threads.push(&t.inQueue)
	insert(&q.tree, t)
	q.weightedSum += int64(t.virtualTime-q.origin) * t.weight
	q.totalWeight += t.weight
}

func (q *runQueue) remove(t *Thread, now time.Duration, sleeping bool) {
	q.ready--
	if q.size == 1 {
		if q.current == t {
			t.ran += now - q.chargedTo
		}
		q.threads, q.size, q.tree, q.current = list{}, 0, nil, nil
		q.weightedSum, q.totalWeight, t.lag = 0, 0, 0
		return
	}
	q.charge(now)
	if sleeping && !q.eligible(t) {
		if q.current == t {
			q.setCurrent(nil)
		}
		t.lingering = true
		return
	}
	limit := t.virtual(max(2*q.slice, q.tick))
	t.lag = min(max(q.average()-t.virtualTime, -limit), limit)
	q.unlink(t)
}

func (q *runQueue) unlink(t *Thread) {
	if q.current == t {
		q.current = nil
	} else {
		q.tree = without(q.tree, t)
	}
	q.threads.remove(&t.inQueue)
	q.size--
	q.weightedSum -= int64(t.virtualTime-q.origin) * t.weight
	q.totalWeight -= t.weight
}

// best returns the thread that deserves the core, which may be one that lingers.
func (q *runQueue) best() *Thread {
	if q.current == nil || !q.eligible(q.current) {
		return q.firstEligible()
	}
	if !q.protected {
		other := q.firstEligible()
		if other != nil && other.before(q.current) {
			return other
		}
	}
	return q.current
}

// firstEligible searches the tree.
func (q *runQueue) firstEligible() *Thread {
	t := q.tree
	for t != nil {
		switch {
		case t.left != nil && q.reached(t.left.leastTime):
			t = t.left
		case q.eligible(t):
			return t
		default:
			t = t.right
		}
	}
	return nil
}

// outranks reports whether t's priority puts it before other. Mach lowers the
// priority of a thread that keeps running, so that the others do not starve;
// here it lapses once the thread is a slice ahead of its share.
func (q *runQueue) outranks(t, other *Thread) bool {
	return t.weight > other.weight && q.reached(t.virtualTime-t.virtual(q.slice))
}

// rank is the weight of the heaviest ready thread.
func (q *runQueue) rank() (weight int64) {
	for t := range q.threads.all() {
		if !t.lingering {
			weight = max(weight, t.weight)
		}
	}
	return weight
}

// pick makes the best ready thread current, and returns nil if there is none.
func (q *runQueue) pick(now time.Duration) *Thread {
	if q.current == nil && q.size <= 1 && q.ready == q.size { // as usual, there is no choice
		q.current, q.tree, q.protected, q.chargedTo = q.tree, nil, true, now
		return q.current
	}
	q.charge(now)
	next := q.best()
	for next != nil && next.lingering {
		next.lingering, next.lag = false, 0
		q.unlink(next)
		next = q.best()
	}
	if q.byPriority {
		for t := range q.threads.all() {
			if !t.lingering && q.outranks(t, next) {
				next = t
			}
		}
	}
	q.setCurrent(next)
	q.protected, q.chargedTo = true, now
	return next
}
