package importer

import (
	"cmp"
	"slices"

	"gilscope/trace"
)

// A history is what an importer found: slices on tracks, in any order, which may contradict one another.
type history struct {
	meta       trace.Meta
	start, end trace.Time
	ending     trace.Ending

	// A thread's spans have a trace.State as their class, and a step as their ref.
	// A GIL's have a trace.Reason and a thread, and a core's have a thread.
	threads, gils, cores []*track
	// Among the marks, an Acquire is a hold that took no time, with its Reason as the Detail.
	marks []trace.Event
	// marksPreemptions is false if they must be guessed from the threads' states.
	marksPreemptions bool
}

// A cursor walks the edges of one track, and ends each span by the start of the next.
type cursor struct {
	reader          trackReader
	span, following span
	more            bool // there is a following span
	inside          bool
	at              trace.Time
	round           int // when it last moved
	index           int32
	cross           func(index int32, s *span, entering bool)
}

// advance turns to the following span, and reports whether there is one.
func (c *cursor) advance() bool {
	if !c.more {
		return false
	}
	c.span = c.following
	c.following, c.more = c.reader.next()
	if c.more && (c.reader.track.gapless || c.span.end > c.following.start) {
		c.span.end = c.following.start
	}
	return true
}

// move crosses the next edge, and the start of a span that touches it. It reports whether any is left.
func (c *cursor) move() bool {
	if c.inside {
		c.cross(c.index, &c.span, false)
		c.inside = false
		if !c.advance() {
			return false
		}
		if c.span.start > c.at {
			c.at = c.span.start
			return true
		}
	}
	c.cross(c.index, &c.span, true)
	c.at, c.inside = c.span.end, true
	return true
}

func (c *cursor) before(other *cursor) bool {
	return c.at < other.at || c.at == other.at && c.round < other.round
}

// cursors is a heap. It is written out, since container/heap's calls through an interface slow a large import.
type cursors []*cursor

func (c cursors) siftDown(parent int) {
	for child := 2*parent + 1; child < len(c); parent, child = child, 2*child+1 {
		if child+1 < len(c) && c[child+1].before(c[child]) {
			child++
		}
		if !c[child].before(c[parent]) {
			return
		}
		c[parent], c[child] = c[child], c[parent]
	}
}

// replay writes the history as a trace. It works in rounds: the tracks say how
// things should stand at the next time, and the emitter makes the events that
// get there. A track moves once a round, so a span of no length has its turn.
func (h *history) replay(sink trace.Sink) error {
	const batch = 8192
	if h.end-h.start >= maxLength {
		return limitError{"file.limit_days", 104}
	}
	t := newEmitter(&h.meta)
	t.marksPreemptions = h.marksPreemptions
	var queue cursors
	for _, group := range []struct {
		tracks []*track
		cross  func(int32, *span, bool)
	}{{h.threads, t.crossState}, {h.gils, t.crossHold}, {h.cores, t.crossCore}} {
		for index, spans := range group.tracks {
			spans.sort()
			c := &cursor{reader: trackReader{track: spans}, index: int32(index), cross: group.cross}
			c.following, c.more = c.reader.next()
			if c.advance() {
				c.at, queue = c.span.start, append(queue, c)
			}
		}
	}
	for i := len(queue)/2 - 1; i >= 0; i-- {
		queue.siftDown(i)
	}
	marks := h.marks
	slices.SortStableFunc(marks, compareMarks)

	sink.Describe(&h.meta)
	for round := 1; len(queue)+len(marks) > 0; round++ {
		at := h.end + 1
		if len(queue) > 0 {
			at = queue[0].at
		}
		if len(marks) > 0 {
			at = min(at, marks[0].At)
		}
		if at > h.end {
			break
		}
		t.now, t.last = max(at, h.start)-h.start, at == h.end
		for len(queue) > 0 && queue[0].at == at && queue[0].round < round {
			queue[0].round = round
			last := len(queue) - 1
			if !queue[0].move() {
				queue[0], queue = queue[last], queue[:last]
			}
			queue.siftDown(0)
		}
		for ; len(marks) > 0 && marks[0].At == at; marks = marks[1:] {
			t.addMark(marks[0])
		}
		t.runRound()
		if len(t.events) >= batch {
			if err := sink.Write(t.events); err != nil {
				return err
			}
			t.events = t.events[:0]
		}
	}
	return sink.Write(append(t.events, trace.Event{At: h.end - h.start, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(h.ending)}))
}

// compareMarks leaves the holds of one instant in the file's order, which decides the hand-offs.
func compareMarks(a, b trace.Event) int {
	if a.At != b.At {
		return cmp.Compare(a.At, b.At)
	}
	if a.Kind == trace.Acquire || b.Kind == trace.Acquire {
		return cmp.Compare(a.Kind, b.Kind)
	}
	return cmp.Or(cmp.Compare(a.Thread, b.Thread), cmp.Compare(a.Kind, b.Kind))
}
