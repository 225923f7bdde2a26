package tile

import (
	"iter"

	"gilscope/trace"
)

// A Span is a stretch of one class. The lane's Kind says what its fields mean.
type Span struct {
	Start, End trace.Time
	Class      int
	Ref        int32
	Value      int64
}

// An Instant is one mark.
type Instant struct {
	At    trace.Time
	Mark  Mark
	Ref   int32
	Value int64
}

// Spans yields what a lane of the Layout, not a fold, shows from from to to, clipped to that time.
// It leaps over spans shorter than shortest. The index cannot be written until the loop ends.
func (ix *Index) Spans(lane Lane, from, to, shortest trace.Time) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		ix.mu.RLock()
		defer ix.mu.RUnlock()
		for c := ix.row(lane.Kind, lane.Index).spans.cursor(from+1, ix.now); c.valid && c.start < to; {
			span := (Span{max(c.start, from), min(c.at, to), int(c.class), c.ref, c.value})
			switch {
			case span.End-span.Start < shortest:
				c.seek(c.at + shortest)
			case yield(span):
				c.next()
			default:
				return
			}
		}
	}
}

// SpanAt returns the whole of the span that covers t, which must lie within the run.
func (ix *Index) SpanAt(lane Lane, t trace.Time) Span {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	c := ix.row(lane.Kind, lane.Index).spans.cursor(t+1, ix.now)
	return Span{c.start, c.at, int(c.class), c.ref, c.value}
}

// Instants yields a lane's marks from from to to, both included, as Spans does its spans.
func (ix *Index) Instants(lane Lane, from, to trace.Time) iter.Seq[Instant] {
	return func(yield func(Instant) bool) {
		ix.mu.RLock()
		defer ix.mu.RUnlock()
		for c := ix.row(lane.Kind, lane.Index).marks.cursor(from, ix.now); c.valid && c.at <= to; c.next() {
			if !yield(Instant{c.at, Mark(c.class), c.ref, c.value}) {
				return
			}
		}
	}
}

// Totals adds up, by class, the Spans and the Instants of a lane. A span counts as it would in a bin.
func (ix *Index) Totals(lane Lane, from, to trace.Time) (spans, instants []int64) {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	between := func(k *track, from, to trace.Time) []int64 {
		first, last := k.cursor(from, ix.now), k.cursor(to, ix.now)
		totals := last.totals(to)
		for class, before := range first.totals(from) {
			totals[class] -= before
		}
		return totals[:]
	}
	r := ix.row(lane.Kind, lane.Index)
	return between(&r.spans, from, to), between(&r.marks, from, to+1)
}

// Records counts the spans and marks of all lanes that end from from to to.
func (ix *Index) Records(from, to trace.Time) (n int64) {
	ix.eachTrack(func(k *track) {
		n += int64(k.cursor(to+1, ix.now).ordinal - k.cursor(from, ix.now).ordinal)
	})
	return n
}

// Bytes estimates the memory that the index holds.
func (ix *Index) Bytes() (n int64) {
	ix.eachTrack(func(k *track) { n += k.bytes() })
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	for _, c := range ix.aggregates {
		n += c.spans.bytes() + c.marks.bytes()
	}
	return n
}

func (ix *Index) eachTrack(visit func(*track)) {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	visit(&ix.undrawn)
	for _, kind := range []Kind{GILLane, ThreadLane, CoreLane, LockLane, QueueLane} {
		for i := range ix.count(kind) {
			r := ix.row(kind, i)
			visit(&r.spans)
			visit(&r.marks)
		}
	}
}

// Unfolded lists the lanes, with each fold replaced by its members.
func (l Layout) Unfolded() []Lane {
	var lanes []Lane
	for _, lane := range l.Lanes {
		if lane.Members == nil {
			lanes = append(lanes, lane)
		}
		lanes = append(lanes, lane.Members...)
	}
	return lanes
}

// Keys lists the tiles of a level that cover the time from from to to.
func Keys(level int, from, to trace.Time) []Key {
	var keys []Key
	for key := (Key{level, int64(from>>level) / Bins}); key.Start() < to; key.Index++ {
		keys = append(keys, key)
	}
	return keys
}
