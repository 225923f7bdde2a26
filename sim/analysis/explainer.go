package analysis

import (
	"iter"
	"sort"
	"sync"
	"sync/atomic"

	"gilscope/sim/trace"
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
// It cuts the events into chapters, and keeps the scene at the start of each, so
// a question replays one chapter at most. Chapters are made when first needed.
type Explainer struct {
	store Store
	// least is the fewest events in a chapter.
	least int64

	mutex sync.Mutex
	// All but the last chapter are complete.
	chapters []chapter
	bytes    atomic.Int64 // of their openings
}

type chapter struct {
	first, limit int64 // its events
	opening      *scene
	end          trace.Time
	stops        stops // the kinds that it has
}

// NewExplainer returns an Explainer that has read nothing yet.
func NewExplainer(store Store) *Explainer {
	return &Explainer{store: store, least: 1 << 14, chapters: []chapter{{opening: &scene{}}}}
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
			if first += int64(n); n == 0 {
				return
			}
		}
	}
}

// open returns a scene that may be moved through a chapter.
func (x *Explainer) open(c chapter) *scene {
	s := c.opening.clone()
	s.describe(x.store.Meta())
	return s
}

// chapter returns the nth chapter, which must not lie beyond the last, and whether it is the last.
func (x *Explainer) chapter(n int) (c chapter, last bool) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if n < len(x.chapters)-1 {
		return x.chapters[n], false
	}
	c, length := x.chapters[n], x.store.Len()
	s := x.open(c)
	// A scene is large if there are many threads, so then there are fewer of them.
	c.limit = c.first + max(x.least, x.least/256*int64(len(s.actors)))
	if c.limit >= length {
		c.limit, c.stops = length, everyStop
		return c, true
	}
	for _, e := range x.events(c.first, c.limit) {
		c.stops |= s.stops(e)
		c.end = e.At
		s.apply(e)
	}
	x.chapters = append(x.chapters[:n], c, chapter{first: c.limit, opening: s})
	x.bytes.Add(s.bytes())
	return c, false
}

// Bytes is about the memory that its chapters take so far.
func (x *Explainer) Bytes() int64 { return x.bytes.Load() }

// ReadUpTo does ahead of a question what may take long: it makes the chapters up
// to a time. It calls between after each, with no lock held, and stops if that fails.
func (x *Explainer) ReadUpTo(at trace.Time, between func() error) error {
	for range x.chaptersTo(at) {
		if err := between(); err != nil {
			return err
		}
	}
	return nil
}

// locate returns the chapter that holds the first event at or after a time, or else the last.
func (x *Explainer) locate(at trace.Time) (n int, c chapter) {
	for n, c = range x.chaptersTo(at) {
	}
	return n, c
}

// chaptersTo yields the chapter that locate wants, after any before it that were not yet made.
func (x *Explainer) chaptersTo(at trace.Time) iter.Seq2[int, chapter] {
	return func(yield func(int, chapter) bool) {
		x.mutex.Lock()
		n := sort.Search(len(x.chapters)-1, func(i int) bool { return x.chapters[i].end >= at })
		x.mutex.Unlock()
		for ; ; n++ {
			if c, last := x.chapter(n); !yield(n, c) || last || c.end >= at {
				return
			}
		}
	}
}

// A standpoint is the scene at a time, and the way into it.
type standpoint struct {
	*scene
	at trace.Time
	// next is the first event that is still to come, and length counts them all.
	next, length int64
	// news tells of the most important event at exactly this time, if there is one.
	news Text
}

// reach replays the run up to a time, with the events at that time.
func (x *Explainer) reach(at trace.Time) standpoint {
	_, c := x.locate(at)
	p := standpoint{at: at, next: c.first, length: x.store.Len()}
	p.scene = x.open(c)
	var latest []newsItem
	for _, e := range x.events(c.first, p.length) {
		if e.At > at {
			break
		}
		if e.At == at && p.weight(e) > 0 {
			latest = append(latest, newsItem{*e, p.weight(e), p.tellEvent(e), p.rivals(e)})
		}
		p.apply(e)
		p.next++
	}
	p.news = p.headline(latest)
	return p
}
