package importer

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"

	"gilscope/trace"
)

const (
	spansPerBlock = 256
	spanBytes     = 24 // of one that is not packed
)

// A span is one slice of a track, which says what its ref and class mean.
type span struct {
	start, end trace.Time
	ref        int32
	class      uint8
}

func compareSpans(a, b span) int {
	return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
}

// A track holds spans in about five bytes each, by packing them as a trace
// file does its events. Only one that is out of order is ever unpacked whole.
type track struct {
	blocks   [][]byte
	tail     []trace.Event
	last     span
	count    int
	shuffled bool
	// gapless makes each span last until the next begins.
	gapless bool
}

// add returns about how many more bytes the track needs.
func (t *track) add(s span) (grown int) {
	if !t.shuffled && t.count > 0 && s.start <= t.last.start && compareSpans(s, t.last) < 0 {
		t.shuffled, grown = true, t.count*spanBytes
	}
	if t.shuffled || t.count < spansPerBlock {
		grown += spanBytes
	}
	t.last, t.count = s, t.count+1
	t.tail = append(t.tail, trace.Event{At: s.start, Value: int64(s.end - s.start), Object: s.ref, Detail: s.class})
	if len(t.tail) == spansPerBlock {
		var scratch [spansPerBlock * 32]byte
		block := bytes.Clone(trace.AppendBlock(scratch[:0], t.tail))
		t.blocks, t.tail, grown = append(t.blocks, block), t.tail[:0], grown+cap(block)+spanBytes
	}
	return grown
}

// A trackReader gives a track's spans as they were added.
type trackReader struct {
	track  *track
	block  int
	events []trace.Event
	read   int // of events
}

func (r *trackReader) next() (s span, ok bool) {
	for ; r.read == len(r.events); r.block++ {
		r.read = 0
		switch {
		case r.block < len(r.track.blocks):
			r.events, _ = trace.DecodeBlock(r.events[:0], r.track.blocks[r.block]) // add wrote it
		case r.block == len(r.track.blocks):
			r.events = r.track.tail
		default:
			r.events = nil
			return s, false
		}
	}
	e := &r.events[r.read]
	r.read++
	return span{e.At, e.At + trace.Time(e.Value), e.Object, e.Detail}, true
}

func (t *track) all() iter.Seq[span] {
	return func(yield func(span) bool) {
		reader := trackReader{track: t}
		for s, ok := reader.next(); ok && yield(s); {
			s, ok = reader.next()
		}
	}
}

// sort puts the spans in the order of their starts, and then of their ends.
func (t *track) sort() {
	if !t.shuffled {
		return
	}
	spans := slices.AppendSeq(make([]span, 0, t.count), t.all())
	slices.SortStableFunc(spans, compareSpans)
	*t = track{gapless: t.gapless}
	for _, s := range spans {
		t.add(s)
	}
}

// overlaps counts the spans that reach past the start of the next.
func (t *track) overlaps() (n int) {
	t.sort()
	end := trace.Time(math.MinInt64)
	for s := range t.all() {
		if end > s.start {
			n++
		}
		end = s.end
	}
	return n
}
