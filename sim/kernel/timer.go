package kernel

import "time"

// A timer is one future happening. Threads and cores own theirs and reuse them.
type timer struct {
	at      time.Duration
	pending bool
	kind    timerKind
	inHeap  int32  // its index plus 1, or 0
	next    *timer // in the list
	thread  *Thread
	core    *core
	call    func()
}

type timerKind uint8

const (
	burstEnds timerKind = iota
	alarmRings
	alarmServed
	coreWakes
	coreTicks
	callFires
)

// A timerQueue keeps timers by time, and then by order of arrival.
//
// Nearly all are due within microseconds, and a short sorted list serves those
// twice as fast as a heap. So the first few are in one, and the rest are in a heap.
type timerQueue struct {
	first  *timer // nil only if there are no timers
	listed int
	far    timerHeap
	// A timer comes to the heap after all the others of its time, or from the list, before them all.
	latest, earliest int64
}

const fewestListed, mostListed = 4, 12

// clearUntil reports whether nothing is due at or before the given time.
func (q *timerQueue) clearUntil(when time.Duration) bool { return q.first == nil || when < q.first.at }

func (q *timerQueue) add(t *timer, when time.Duration) {
	t.at, t.pending = when, true
	if len(q.far) > 0 && when >= q.far[0].at {
		q.latest++
		q.far.push(heapEntry{when, q.latest, t})
		return
	}
	place := &q.first
	for *place != nil && (*place).at <= when {
		place = &(*place).next
	}
	t.next, *place = *place, t
	q.listed++
	if q.listed > mostListed {
		q.moveLast(place)
	}
}

// moveLast moves the last of the list to the heap, and looks for it from a given place.
func (q *timerQueue) moveLast(place **timer) {
	for (*place).next != nil {
		place = &(*place).next
	}
	q.listed--
	q.earliest--
	q.far.push(heapEntry{(*place).at, q.earliest, *place})
	*place = nil
}

func (q *timerQueue) pop() *timer {
	t := q.first
	q.unlist(&q.first)
	return t
}

func (q *timerQueue) unlist(place **timer) {
	t := *place
	*place, t.pending = t.next, false
	q.listed--
	if q.listed < fewestListed && len(q.far) > 0 {
		q.refill(place)
	}
}

// refill moves the heap's first few to the end of the list, and looks for that from a given place.
// With fewer listed, timers that are due soon would pass through the heap.
func (q *timerQueue) refill(place **timer) {
	for *place != nil {
		place = &(*place).next
	}
	for ; q.listed < 2*fewestListed && len(q.far) > 0; q.listed++ {
		*place = q.far.remove(0)
		place = &(*place).next
	}
	*place = nil
}

// remove does nothing if t is not pending.
func (q *timerQueue) remove(t *timer) {
	if !t.pending {
		return
	}
	if t.inHeap > 0 {
		q.far.remove(int(t.inHeap - 1)).pending = false
		return
	}
	place := &q.first
	for *place != t {
		place = &(*place).next
	}
	q.unlist(place)
}

// A timerHeap is written out, since container/heap would allocate for each timer.
type timerHeap []heapEntry

type heapEntry struct {
	at    time.Duration
	order int64
	timer *timer
}

func (e *heapEntry) before(other *heapEntry) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

func (h timerHeap) set(i int, e heapEntry) {
	h[i], e.timer.inHeap = e, int32(i+1)
}

func (h *timerHeap) push(e heapEntry) {
	*h = append(*h, e)
	h.rise(len(*h)-1, e)
}

// rise puts e in the empty place i, or above it.
func (h timerHeap) rise(i int, e heapEntry) {
	for ; i > 0 && e.before(&h[(i-1)/2]); i = (i - 1) / 2 {
		h.set(i, h[(i-1)/2])
	}
	h.set(i, e)
}

// remove moves the empty place down to a leaf, and fills it with the last entry, which seldom has far to rise.
func (h *timerHeap) remove(i int) *timer {
	entries, last := *h, len(*h)-1
	t := entries[i].timer
	for child := 2*i + 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && entries[child+1].before(&entries[child]) {
			child++
		}
		entries.set(i, entries[child])
	}
	if i < last {
		entries.rise(i, entries[last])
	}
	*h, t.inHeap = entries[:last], 0
	return t
}
