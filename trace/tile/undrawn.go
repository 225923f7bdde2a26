package tile

import (
	"iter"

	"gilscope/trace"
)

// Two things that a summary counts are in no lane: a hold that took no time, and
// whether a thread that left its core was preempted. The index keeps them for exports.
const (
	instantHold = iota
	preemption
)

// noteUndrawn must see an event before the lanes do.
func (ix *Index) noteUndrawn(e *trace.Event) {
	switch {
	case e.Kind == trace.Preempt:
		ix.undrawn.add(e.At, preemption, int32(e.Thread), 0)
	case e.Kind == trace.Release && ix.gils[e.Object].spans.at == e.At:
		ix.undrawn.add(e.At, instantHold, int32(e.Thread), int64(e.Detail))
	}
}

// InstantHolds yields the holds of any GIL that took no time, from from to to, both
// included. As on a GIL's lane, each one's Ref is its thread and its Value the Reason.
func (ix *Index) InstantHolds(from, to trace.Time) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		ix.mu.RLock()
		defer ix.mu.RUnlock()
		for c := ix.undrawn.cursor(from, ix.now); c.valid && c.at <= to; c.next() {
			if c.class == instantHold && !yield(Span{Start: c.at, End: c.at, Ref: c.ref, Value: c.value}) {
				return
			}
		}
		for _, g := range ix.gils {
			justTaken := g.spans.openClass != 0 && g.spans.at == ix.now && ix.now <= to
			if justTaken && !yield(Span{Start: ix.now, End: ix.now, Ref: g.spans.openRef}) {
				return
			}
		}
	}
}

// Preemptions yields the time and the thread of each, from from to to, both included.
func (ix *Index) Preemptions(from, to trace.Time) iter.Seq2[trace.Time, int32] {
	return func(yield func(trace.Time, int32) bool) {
		ix.mu.RLock()
		defer ix.mu.RUnlock()
		for c := ix.undrawn.cursor(from, ix.now); c.valid && c.at <= to; c.next() {
			if c.class == preemption && !yield(c.at, c.ref) {
				return
			}
		}
	}
}
