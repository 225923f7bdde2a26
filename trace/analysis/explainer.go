package analysis

import (
	"iter"
	"sort"
	"sync"
	"sync/atomic"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A Store holds a valid trace, which may still be growing.
type Store interface {
	// Meta describes at least the events that the last call of Len counted.
	Meta() *trace.Meta
	Len() int64
	// Read copies events from an index on, and returns how many.
	Read(from int64, into []trace.Event) int
}

// An Explainer says how things stand at any time of a stored run. It is safe for
// concurrent use.
//
// It cuts the events into segments, and keeps the state at the start of each, so
// a question replays one segment at most. Segments are made when first needed.
type Explainer struct {
	store Store
	// least is the fewest events in a segment.
	least int64

	mutex sync.Mutex
	// All but the last segment are complete.
	segments []segment
	bytes    atomic.Int64 // of their initial states
}

type segment struct {
	first, limit int64 // its events
	initial      *runState
	end          trace.Time
	stops        stops // the kinds that it has
}

// NewExplainer returns an Explainer that has read nothing yet.
func NewExplainer(store Store) *Explainer {
	return &Explainer{store: store, least: 1 << 14, segments: []segment{{initial: &runState{}}}}
}

// events yields the events from first up to limit. Each is valid until the next.
func (x *Explainer) events(first, limit int64) iter.Seq2[int64, *trace.Event] {
	return func(yield func(int64, *trace.Event) bool) {
		batch := make([]trace.Event, min(4096, max(limit-first, 0)))
		for first < limit {
			n := x.store.Read(first, batch[:min(int64(len(batch)), limit-first)])
			for i := range n {
				if !yield(first+int64(i), &batch[i]) {
					return
				}
			}
			first += int64(n)
			if n == 0 {
				return
			}
		}
	}
}

// open returns a state that may be moved through a segment.
func (x *Explainer) open(c segment) *runState {
	s := c.initial.clone()
	s.describe(x.store.Meta())
	return s
}

// segment returns the nth segment, which must not lie beyond the last, and whether it is the last.
func (x *Explainer) segment(n int) (c segment, last bool) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if n < len(x.segments)-1 {
		return x.segments[n], false
	}
	c, length := x.segments[n], x.store.Len()
	s := x.open(c)
	// A state is large if there are many threads, so then there are fewer of them.
	c.limit = c.first + max(x.least, x.least/256*int64(len(s.threads)))
	if c.limit >= length {
		c.limit, c.stops = length, everyStop
		return c, true
	}
	for _, e := range x.events(c.first, c.limit) {
		c.stops |= s.stops(e)
		c.end = e.At
		s.apply(e)
	}
	x.segments = append(x.segments[:n], c, segment{first: c.limit, initial: s})
	x.bytes.Add(s.bytes())
	return c, false
}

// Bytes is about the memory that its segments take so far.
func (x *Explainer) Bytes() int64 { return x.bytes.Load() }

// ReadUpTo does ahead of a question what may take long: it makes the segments up
// to a time. It calls between after each, with no lock held, and stops if that fails.
func (x *Explainer) ReadUpTo(at trace.Time, between func() error) error {
	for range x.segmentsTo(at) {
		if err := between(); err != nil {
			return err
		}
	}
	return nil
}

// locate returns the segment that holds the first event at or after a time, or else the last.
func (x *Explainer) locate(at trace.Time) (n int, c segment) {
	for n, c = range x.segmentsTo(at) {
	}
	return n, c
}

// segmentsTo yields the segment that locate wants, after any before it that were not yet made.
func (x *Explainer) segmentsTo(at trace.Time) iter.Seq2[int, segment] {
	return func(yield func(int, segment) bool) {
		x.mutex.Lock()
		n := sort.Search(len(x.segments)-1, func(i int) bool { return x.segments[i].end >= at })
		x.mutex.Unlock()
		for ; ; n++ {
			c, last := x.segment(n)
			if !yield(n, c) || last || c.end >= at {
				return
			}
		}
	}
}

// A cursor is the state at a time, and its position among the events.
type cursor struct {
	*runState
	at trace.Time
	// next is the first event that is still to come, and length counts them all.
	next, length int64
	// event tells of the most important event at exactly this time, if there is one.
	event words.Message
}

// reach replays the run up to a time, with the events at that time.
func (x *Explainer) reach(at trace.Time) cursor {
	_, c := x.locate(at)
	p := cursor{at: at, next: c.first, length: x.store.Len()}
	p.runState = x.open(c)
	var latest []explainedEvent
	for _, e := range x.events(c.first, p.length) {
		if e.At > at {
			break
		}
		if e.At == at && p.weight(e) > 0 {
			latest = append(latest, explainedEvent{*e, p.weight(e), p.explainEvent(e), p.otherWaiters(e)})
		}
		p.apply(e)
		p.next++
	}
	p.event = p.explainTopEvent(latest)
	return p
}
