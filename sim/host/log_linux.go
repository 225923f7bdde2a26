package host

import (
	"iter"
	"sync/atomic"

	"gilscope/trace"
)

// A log is a ring that any thread can add to without a lock, so one that is
// preempted holds up nobody but the reader. Its order is that in which places
// were taken, which is the true order of whatever a lock protects.
type log struct {
	slots      []slot
	taken      atomic.Int64
	_          [64]byte // the reader's count has a cache line of its own
	read       atomic.Int64
	overflowed atomic.Bool
}

type slot struct {
	event trace.Event
	place atomic.Int64 // from 1; set once the event is there
}

const (
	logSize    = 1 << 21
	drainLimit = 1 << 15
)

func newLog() *log {
	l := &log{slots: make([]slot, logSize)}
	// Fault the pages in now, rather than under the GIL.
	for i := 0; i < logSize; i += 64 {
		l.slots[i].place.Store(0)
	}
	return l
}

// add keeps the events together.
func (l *log) add(events ...trace.Event) {
	place := l.taken.Add(int64(len(events))) - int64(len(events))
	for _, event := range events {
		if place-l.read.Load() >= logSize {
			l.overflowed.Store(true)
			return
		}
		s := &l.slots[place%logSize]
		s.event = event
		place++
		s.place.Store(place)
	}
}

// drain yields the events that are ready, up to drainLimit. A trace with a hole
// would be untrue, so where the log overflowed it ends as over budget.
func (l *log) drain() iter.Seq[trace.Event] {
	return func(yield func(trace.Event) bool) {
		next := l.read.Load()
		defer func() { l.read.Store(next) }()
		for limit := next + drainLimit; next < limit; next++ {
			s := &l.slots[next%logSize]
			if s.place.Load() != next+1 {
				if l.overflowed.Load() {
					yield(ending(0, trace.OverBudget))
				}
				return
			}
			if !yield(s.event) {
				return
			}
		}
	}
}

func ending(at trace.Time, why trace.Ending) trace.Event {
	return trace.Event{At: at, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(why)}
}
