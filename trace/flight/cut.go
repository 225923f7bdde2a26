package flight

import (
	"cmp"
	"errors"
	"math"

	"gilscope/trace"
)

// ErrFull is what a Cut returns once it has ended its trace for being as long as it may be.
var ErrFull = errors.New("the recording is long enough")

const never = trace.Time(math.MaxInt64)

// A Cut is a trace.Sink that passes on a recording from one mark to the next, as a trace of its own.
type Cut struct {
	sink    trace.Sink
	longest trace.Time
	// before is how things stood at the first mark, and its start and end are the marks.
	before Snapshot
	open   bool
	events []trace.Event
}

// NewCut returns a Cut that lasts no longer than given.
func NewCut(sink trace.Sink, longest trace.Time) *Cut {
	return &Cut{sink: sink, longest: longest, before: Snapshot{start: never, end: never}}
}

// Mark must come before any event of its time or later.
func (c *Cut) Mark(begins bool, at trace.Time) {
	if begins {
		c.before.start = at
	} else {
		c.before.end = at
	}
}

// Describe implements trace.Sink.
func (c *Cut) Describe(meta *trace.Meta) {
	c.before.meta = meta
	c.sink.Describe(meta)
}

// Write implements trace.Sink. A recording that ends before its first mark leaves only its End.
func (c *Cut) Write(events []trace.Event) error {
	s := &c.before
	s.threads, c.events = trace.Extend(s.threads, len(s.meta.Threads), thread{}), c.events[:0]
	for _, e := range events {
		if e.At >= s.start && !c.open {
			c.open, c.events = true, append(c.events, s.opening()...)
		}
		at := max(min(e.At, s.end)-s.start, 0)
		switch {
		case at > c.longest:
			end := trace.Event{At: c.longest, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(trace.TimeUp)}
			return cmp.Or(c.sink.Write(append(c.events, end)), ErrFull)
		case e.Kind == trace.End || c.open && e.At <= s.end:
			e.At = at
			c.events = append(c.events, e)
		case !c.open && e.Thread != trace.NoThread:
			s.threads[e.Thread].apply(e)
		}
	}
	if len(c.events) == 0 {
		return nil
	}
	return c.sink.Write(c.events)
}
