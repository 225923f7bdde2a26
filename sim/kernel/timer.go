package kernel

import (
	"slices"
	"time"
)

// A timer is one future happening. Threads and cores own theirs and reuse them.
type timer struct {
	at      time.Duration
	pending bool
	kind    timerKind
	place   int32 // in the heap, counted from 1, or 0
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
// Nearly all are due within microseconds, and a short sorted slice serves those
// twice as fast as a heap. So the first few are in one, and the rest are in a heap.
type timerQueue struct {
	near []*timer // the earliest last; empty only if there are no timers
	far  timerHeap
	// A timer comes to the heap after all the others of its time, or from near, before them all.
	latest, earliest int64
}

const mostNear = 12

// clearUntil reports whether nothing is due at or before the given time.
func (q *timerQueue) clearUntil(when time.Duration) bool {
	return len(q.near) == 0 || when < q.near[len(q.near)-1].at
}

func (q *timerQueue) add(t *timer, when time.Duration) {
	t.at, t.pending = when, true
	if len(q.far) > 0 && when >= q.far[0].at {
		q.latest++
		q.far.push(heapEntry{when, q.latest, t})
		return
	}
	i := len(q.near)
	q.near = append(q.near, t)
	near := q.near
	for ; i > 0 && near[i-1].at <= when; i-- {
		near[i] = near[i-1]
	}
	near[i] = t
	if len(near) > mostNear {
		q.earliest--
		q.far.push(heapEntry{near[0].at, q.earliest, near[0]})
		q.near = slices.Delete(near, 0, 1)
	}
}

func (q *timerQueue) pop() *timer {
	last := len(q.near) - 1
	t := q.near[last]
	q.near, t.pending = q.near[:last], false
	if last == 0 && len(q.far) > 0 {
		q.near = append(q.near, q.far.remove(0))
	}
	return t
}

// remove does nothing if t is not pending.
func (q *timerQueue) remove(t *timer) {
	if !t.pending {
		return
	}
	if t.place > 0 {
		q.far.remove(int(t.place - 1)).pending = false
		return
	}
	near := q.near
	carried := t
	for i := len(near) - 1; ; i-- {
		near[i], carried = carried, near[i]
		if carried == t {
			break
		}
	}
	q.pop()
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
	h[i], e.timer.place = e, int32(i+1)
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
	*h, t.place = entries[:last], 0
	return t
}
