package tile_test

import (
	"fmt"
	"maps"
	"slices"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// A naiveIndex answers for an Index slowly and plainly: after each event it works out
// afresh what every lane shows, and a tile visits every span.
type naiveIndex struct {
	spans map[string][]tile.Span
	marks map[string][]tile.Instant // failed wake-ups alone
}

func newNaiveIndex(run *trace.Trace, layout tile.Layout) *naiveIndex {
	w := &naiveIndex{spans: map[string][]tile.Span{}, marks: map[string][]tile.Instant{}}
	meta, lanes := run.Meta, layout.Unfolded()
	statuses := make([]trace.Status, len(meta.Threads))
	owners, levels := map[int]int{}, map[int]int64{}
	show := func(lane tile.Lane) (class int, ref int32) {
		for i := range statuses {
			s, interpreter := &statuses[i], meta.Threads[i].Interpreter
			state := s.State(meta.Interpreters[interpreter].Protocol != trace.NoGIL, true)
			switch {
			case lane.Kind == tile.ThreadLane && lane.Index == i:
				return int(state), s.Step
			case lane.Kind == tile.GILLane && lane.Index == interpreter && s.Holding,
				lane.Kind == tile.LockLane && owners[lane.Index] == i+1:
				return layout.Tones[i], int32(i)
			case lane.Kind == tile.CoreLane && s.Running && int(s.Core) == lane.Index:
				return int(state.Use()), int32(i)
			}
		}
		if level, ok := levels[lane.Index]; ok && lane.Kind == tile.QueueLane {
			return 1, int32(level)
		}
		return 0, 0
	}
	for i, e := range run.Events[:len(run.Events)-1] {
		if e.Thread != trace.NoThread {
			statuses[e.Thread].Apply(&e)
		}
		switch e.Kind {
		case trace.LockTake:
			owners[int(e.Object)] = int(e.Thread) + 1
		case trace.LockFree:
			owners[int(e.Object)] = 0
		case trace.Put, trace.Get:
			levels[int(e.Object)] = e.Value
		case trace.FailedWake:
			id := fmt.Sprint("thread:", e.Thread)
			w.marks[id] = append(w.marks[id], tile.Instant{At: e.At})
		default:
		}
		for _, lane := range lanes {
			if class, ref := show(lane); class != 0 && run.Events[i+1].At > e.At {
				w.spans[lane.ID] = join(w.spans[lane.ID], tile.Span{Start: e.At, End: run.Events[i+1].At, Class: class, Ref: ref})
			}
		}
	}
	return w
}

// join appends a span, or lengthens the last if the new one only continues it.
func join(spans []tile.Span, span tile.Span) []tile.Span {
	if n := len(spans) - 1; n >= 0 && spans[n].End == span.Start && spans[n].Class == span.Class && spans[n].Ref == span.Ref {
		spans[n].End = span.End
		return spans
	}
	return append(spans, span)
}

type twinStrip struct {
	spans  []tile.Span // clipped to the tile
	bins   map[int][tile.Bins]int64
	failed [tile.Bins]int64
}

func (w *naiveIndex) strip(key tile.Key, lane tile.Lane) twinStrip {
	s := twinStrip{bins: map[int][tile.Bins]int64{}}
	for _, member := range (tile.Layout{Lanes: []tile.Lane{lane}}).Unfolded() {
		for _, span := range w.spans[member.ID] {
			span.Start, span.End = max(span.Start, key.Start()), min(span.End, key.End())
			if span.Start >= span.End {
				continue
			}
			s.spans = append(s.spans, span)
			bins := s.bins[span.Class]
			for bin := int((span.Start - key.Start()) >> key.Level); key.Edge(bin) < span.End; bin++ {
				amount := int64(min(span.End, key.Edge(bin+1)) - max(span.Start, key.Edge(bin)))
				if lane.Kind == tile.QueueLane {
					amount *= int64(span.Ref)
				}
				bins[bin] += amount
			}
			if bins != [tile.Bins]int64{} {
				s.bins[span.Class] = bins
			}
		}
		for _, mark := range w.marks[member.ID] {
			if mark.At >= key.Start() && mark.At < key.End() {
				s.failed[(mark.At-key.Start())>>key.Level]++
			}
		}
	}
	return s
}

func (want twinStrip) differsFrom(got tile.Strip, key tile.Key, lane tile.Lane) string {
	var listed []tile.Span
	for i, class := range got.Spans.Class {
		if class != 0 {
			listed = join(listed, tile.Span{
				Start: max(got.Spans.Start[i], key.Start()), End: min(got.Spans.End[i], key.End()), Class: class, Ref: got.Spans.Ref[i],
			})
		}
	}
	bins := map[int][tile.Bins]int64{}
	for _, sum := range got.Bins {
		bins[sum.Class] = [tile.Bins]int64(sum.Bins)
	}
	var failed [tile.Bins]int64
	for _, sum := range got.Counts {
		if sum.Class == int(tile.FailedWake) {
			failed = [tile.Bins]int64(sum.Bins)
		}
	}
	for i, at := range got.Marks.At {
		if got.Marks.Class[i] == int(tile.FailedWake) {
			failed[(at-key.Start())>>key.Level]++
		}
	}
	untrue := slices.ContainsFunc(listed, func(span tile.Span) bool {
		return !slices.ContainsFunc(want.spans, func(s tile.Span) bool {
			return s.Class == span.Class && s.Start <= span.Start && span.End <= s.End
		})
	})
	switch {
	case failed != want.failed:
		return fmt.Sprintf("failed wake-ups %v, want %v", failed, want.failed)
	case !got.Dense && !slices.Equal(listed, want.spans):
		return fmt.Sprintf("spans %v, want %v", listed, want.spans)
	case got.Dense && !maps.Equal(bins, want.bins):
		return fmt.Sprintf("bins %v, want %v", bins, want.bins)
	case untrue:
		return fmt.Sprintf("the wide spans %v are not among %v", listed, want.spans)
	case len(got.Spans.Start) > tile.Bins+1 || lane.Members != nil && !got.Dense:
		return "it should be dense"
	}
	return ""
}
