// Package flight keeps a part of a recording: the last, as a flight recorder does, or that between two marks.
//
// Events are kept as compressed blocks. As an old block is dropped, its events are
// applied to a small account of each thread. A Snapshot begins with the events that
// put the threads back in those states, so it is a valid trace of its own.
package flight

import (
	"cmp"
	"slices"

	"gilscope/trace"
)

// A Ring is a trace.Sink for a recording. It is for one goroutine at a time.
type Ring struct {
	keep     trace.Time
	maxBytes int
	bytes    int
	last     Snapshot
	decoded  []trace.Event
}

// A Snapshot is what a Ring held at one time. The Ring may go on while it is replayed.
type Snapshot struct {
	meta *trace.Meta
	// threads is how they were at start, just before the first block.
	threads    []thread
	start, end trace.Time
	blocks     []block
	ending     trace.Ending
	// cutBySize is true if the Ring dropped something that was not yet old enough.
	cutBySize bool
}

type block struct {
	data []byte
	end  trace.Time
}

type thread struct {
	trace.Status
	gil int32
	// Each of these has no Kind unless it still holds.
	site, await, collect trace.Event
}

// NewRing returns a Ring that keeps the given length of time, in at most so many bytes.
func NewRing(keep trace.Time, maxBytes int) *Ring {
	return &Ring{keep: keep, maxBytes: maxBytes, last: Snapshot{ending: trace.TimeUp}}
}

// Describe implements trace.Sink.
func (r *Ring) Describe(meta *trace.Meta) { r.last.meta = meta }

// Write implements trace.Sink.
func (r *Ring) Write(events []trace.Event) error {
	const blockEvents = 4096
	s := &r.last
	if len(events) == 0 {
		return nil
	}
	final := events[len(events)-1]
	s.end = final.At
	if final.Kind == trace.End {
		s.ending, events = trace.Ending(final.Detail), events[:len(events)-1]
	}
	for part := range slices.Chunk(events, blockEvents) {
		data := slices.Clone(trace.AppendBlock(nil, part))
		s.blocks, r.bytes = append(s.blocks, block{data, part[len(part)-1].At}), r.bytes+len(data)
	}
	for len(s.blocks) > 0 && (s.blocks[0].end <= s.end-r.keep || r.bytes > r.maxBytes) {
		s.cutBySize = s.blocks[0].end > s.end-r.keep
		if err := r.drop(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Ring) drop() (err error) {
	s := &r.last
	oldest := s.blocks[0]
	s.blocks[0] = block{}
	s.blocks, s.start, r.bytes = s.blocks[1:], oldest.end, r.bytes-len(oldest.data)
	s.threads = trace.Extend(s.threads, len(s.meta.Threads), thread{})
	r.decoded, err = trace.DecodeBlock(r.decoded[:0], oldest.data)
	for _, e := range r.decoded {
		if e.Thread != trace.NoThread {
			s.threads[e.Thread].apply(e)
		}
	}
	return err
}

func (t *thread) apply(e trace.Event) {
	t.Apply(&e)
	switch e.Kind {
	case trace.Exit:
		*t = thread{}
	case trace.Request:
		t.gil, t.await = e.Object, trace.Event{}
	case trace.Step:
		t.await = trace.Event{}
	case trace.AtSite:
		t.site = e
	case trace.Await:
		t.await = e
	case trace.Collect:
		t.collect = e
	case trace.Collected:
		t.collect = trace.Event{}
	}
}

// Snapshot returns what the Ring holds now.
func (r *Ring) Snapshot() *Snapshot {
	s := r.last
	s.threads, s.blocks = slices.Clone(s.threads), slices.Clone(s.blocks)
	return &s
}

// Length is how much time the snapshot covers.
func (s *Snapshot) Length() trace.Time { return s.end - s.start }

// Replay writes the snapshot as a trace whose time begins at zero.
func (s *Snapshot) Replay(sink trace.Sink) error {
	meta := *s.meta
	if s.start > 0 {
		meta.Offset, meta.Notes = s.start, slices.Clone(meta.Notes)
		meta.Notes.Add(trace.Remark, "note.last_part", s.start)
	}
	if s.cutBySize {
		meta.Notes.Add(trace.NotRecorded, "note.ring_full", s.Length())
	}
	sink.Describe(&meta)
	err := sink.Write(s.opening())
	var events []trace.Event
	for i := 0; i < len(s.blocks) && err == nil; i++ {
		events, err = trace.DecodeBlock(events[:0], s.blocks[i].data)
		for j := range events {
			events[j].At -= s.start
		}
		err = cmp.Or(err, sink.Write(events))
	}
	if err != nil {
		return err
	}
	return sink.Write([]trace.Event{{At: s.Length(), Thread: trace.NoThread, Kind: trace.End, Detail: uint8(s.ending)}})
}

// opening puts each thread back as it was at the start. A collection begins under the GIL, which its thread may since have let go.
func (s *Snapshot) opening() []trace.Event {
	var first, then []trace.Event
	for id, t := range s.threads {
		add := func(events *[]trace.Event, happened bool, e trace.Event) {
			if t.Alive && happened {
				e.At, e.Thread = 0, trace.ThreadID(id)
				*events = append(*events, e)
			}
		}
		collects := t.collect.Kind == trace.Collect
		underGIL := collects && s.meta.Interpreters[t.collect.Object].Protocol != trace.NoGIL
		add(&first, true, trace.Event{Kind: trace.Start})
		add(&first, t.Seen, trace.Event{Kind: trace.Seen, Object: t.Core})
		add(&first, t.site.Kind == trace.AtSite, t.site)
		add(&first, underGIL, trace.Event{Kind: trace.Request, Object: t.collect.Object})
		add(&first, underGIL, trace.Event{Kind: trace.Acquire, Object: t.collect.Object})
		add(&first, collects, t.collect)
		add(&first, underGIL, trace.Event{Kind: trace.Release, Object: t.collect.Object})
		add(&then, t.Waiting || t.Holding, trace.Event{Kind: trace.Request, Object: t.gil})
		add(&then, t.Holding, trace.Event{Kind: trace.Acquire, Object: t.gil})
		add(&then, true, trace.Event{Kind: trace.Step, Object: t.Step, Detail: uint8(t.Activity)})
		add(&then, t.await.Kind == trace.Await, t.await)
	}
	return append(first, then...)
}
