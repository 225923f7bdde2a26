package kernel

import (
	"slices"
	"sort"
	"time"
)

// A timer is one future happening. Threads and cores own theirs and reuse them.
type timer struct {
	at      time.Duration
	pending bool
	kind    timerKind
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

// A timerQueue keeps timers by time, and then by order of arrival, with the
// earliest last. Nearly all are due within microseconds, and so come and go at
// that end, where a sorted slice is twice as fast as a heap. Moving the timers
// of even the most threads allowed takes less than a microsecond.
type timerQueue struct{ timers []*timer }

// clearUntil reports whether nothing is due at or before the given time.
func (a *timerQueue) clearUntil(when time.Duration) bool {
	return len(a.timers) == 0 || when < a.timers[len(a.timers)-1].at
}

func (a *timerQueue) add(t *timer, when time.Duration) {
	t.at, t.pending = when, true
	const near = 16
	i := len(a.timers)
	if i > near && a.timers[i-near].at <= when {
		a.timers = slices.Insert(a.timers, a.after(when), t)
		return
	}
	a.timers = append(a.timers, t)
	timers := a.timers
	for ; i > 0 && timers[i-1].at <= when; i-- {
		timers[i] = timers[i-1]
	}
	timers[i] = t
}

// after counts the timers that are due after the given time.
func (a *timerQueue) after(when time.Duration) int {
	return sort.Search(len(a.timers), func(i int) bool { return a.timers[i].at <= when })
}

func (a *timerQueue) pop() *timer {
	last := len(a.timers) - 1
	t := a.timers[last]
	a.timers, t.pending = a.timers[:last], false
	return t
}

// remove does nothing if t is not pending.
func (a *timerQueue) remove(t *timer) {
	if t.pending {
		i := a.after(t.at)
		i += slices.Index(a.timers[i:], t)
		a.timers, t.pending = slices.Delete(a.timers, i, i+1), false
	}
}
