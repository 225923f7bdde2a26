// Package tile indexes a trace for zooming, and cuts it into tiles.
//
// Each lane of the timeline is a track of spans and a track of marks. A track
// stores running totals every 128 records, so the time that a lane spends in
// each state between any two instants is the difference of two look-ups,
// whatever lies between. A tile therefore costs the same at every zoom, and
// its bins are exact sums. Picking one span to stand for a pixel, as trace
// viewers usually do, would hide thrashing, which consists of short spans.
//
// Tiles are cut on demand rather than stored, since the deep levels of a
// pyramid would be far larger than the trace.
package tile

import (
	"fmt"
	"sync"

	"gilscope/internal/words"
	"gilscope/trace"
)

// An Index is a trace.Sink that can be read while it is written.
type Index struct {
	mu      sync.RWMutex
	meta    *trace.Meta
	latest  *trace.Meta // as it was described, of which meta is what a view needs
	now     trace.Time
	done    bool
	ending  trace.Ending
	sampled bool // there has been a CoreLoad

	threads    []*threadRow
	gils       []*gilRow
	cores      []*row
	locks      []*row
	queues     []*row
	undrawn    track
	owners     []int32 // by stack: the function that its samples count for
	calls      []bool  // by stack: whether callOf names it
	main       int     // the thread that shows events from outside
	tones      toneAssigner
	aggregates map[aggregateKey]*aggregate
}

// A row is the data of one lane that is not a fold.
type row struct{ spans, marks track }

func newRow(m measure) row { return row{track{measure: m}, track{measure: byCount}} }

type threadRow struct {
	row
	status trace.Status
	asked  trace.Time // of its last Request
	hasGIL bool
	tone   uint8
	sites  siteTracker
}

type gilRow struct {
	row
	last     int32 // who released it last, or -1
	released trace.Time
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{meta: &trace.Meta{}, latest: &trace.Meta{}, undrawn: track{measure: byCount}, aggregates: map[aggregateKey]*aggregate{}}
}

// Describe implements trace.Sink.
func (ix *Index) Describe(meta *trace.Meta) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.latest, ix.meta = meta, meta.WithOutputOf(ix.meta).WithoutStacks(ix.meta)
	ix.describeOwners(meta)
	known, knownCores := len(ix.threads), len(ix.cores)
	for _, tone := range ix.tones.assign(meta.Threads, known) {
		sites := siteTracker{simulated: meta.Origin == trace.Simulated}
		ix.threads = append(ix.threads, &threadRow{row: newRow(byTime), tone: tone, sites: sites})
	}
	ix.main = 0
	for i := len(meta.Threads) - 1; i >= 0; i-- {
		t := &meta.Threads[i]
		ix.threads[i].hasGIL = within(int32(t.Interpreter), meta.Interpreters) && meta.Interpreters[t.Interpreter].Protocol != trace.NoGIL
		if t.Main {
			ix.main = i
		}
	}
	for len(ix.gils) < len(meta.Interpreters) {
		ix.gils = append(ix.gils, &gilRow{row: newRow(byTime), last: -1})
	}
	load := byLevel
	if meta.Scheduled {
		load = byTime
	}
	ix.cores = grow(ix.cores, meta.Cores, load)
	ix.locks = grow(ix.locks, len(meta.Locks), byTime)
	ix.queues = grow(ix.queues, len(meta.Queues), byLevel)
	ix.gather(known, knownCores)
}

func grow(rows []*row, n int, m measure) []*row {
	for len(rows) < n {
		rows = append(rows, new(newRow(m)))
	}
	return rows
}

func within[T any](i int32, list []T) bool { return uint(i) < uint(len(list)) }

var errUnnamed = words.Error("file.undescribed")

// Write implements trace.Sink.
func (ix *Index) Write(events []trace.Event) error {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	for i := range events {
		e := &events[i]
		if e.At < ix.now {
			return words.Error("file.out_of_order", e.Kind, fmt.Sprint(e.At), fmt.Sprint(ix.now))
		}
		ix.now = e.At
		var err error
		if int(e.Thread) < len(ix.threads) {
			err = ix.fromThread(ix.threads[e.Thread], e)
		} else {
			err = ix.fromOutside(e)
		}
		if err != nil {
			return words.Error("file.at_event", e.Kind, fmt.Sprint(e.At), err)
		}
	}
	return nil
}

func (ix *Index) fromThread(t *threadRow, e *trace.Event) error {
	switch e.Kind {
	case trace.Request:
		t.asked = e.At
	case trace.Acquire, trace.Release:
		if !within(e.Object, ix.gils) {
			return errUnnamed
		}
		ix.noteUndrawn(e)
		ix.gils[e.Object].pass(t, e)
	case trace.Preempt:
		ix.noteUndrawn(e)
	case trace.OnCore:
		if !within(e.Object, ix.cores) {
			return errUnnamed
		}
	case trace.Step:
		if int(e.Detail) >= trace.Activities {
			return errUnnamed
		}
	case trace.AtSite, trace.Sample:
		ix.noteSite(t, e)
		return nil
	case trace.Start, trace.Exit, trace.Wake, trace.Block:
	default:
		return ix.note(t, e)
	}

	wasRunning, core := t.status.Running, t.status.Core
	t.status.Apply(e)
	state := t.status.State(t.hasGIL, ix.meta.Scheduled)
	t.enter(e, state)
	if !ix.meta.Scheduled {
		return nil
	}
	if wasRunning && (!t.status.Running || t.status.Core != core) {
		ix.cores[core].spans.set(e.At, uint8(trace.Idle), int32(e.Thread))
	}
	if t.status.Running {
		ix.cores[t.status.Core].spans.set(e.At, uint8(state.Use()), int32(e.Thread))
	}
	return nil
}

// pass records an Acquire or a Release.
func (g *gilRow) pass(t *threadRow, e *trace.Event) {
	thread := int32(e.Thread)
	if e.Kind == trace.Release {
		g.spans.end(e.At, int64(e.Detail))
		g.spans.openClass = 0
		g.last, g.released = thread, e.At
		return
	}
	g.spans.set(e.At, t.tone, thread)
	if g.last >= 0 && g.last != thread {
		gap := int64(-1)
		if t.asked <= g.released {
			gap = int64(e.At - g.released)
		}
		t.marks.mark(e.At, Handoff, g.last, gap)
	}
}

// note records one of a thread's events that leaves its state as it was.
func (ix *Index) note(t *threadRow, e *trace.Event) error {
	mark := markOf(e.Kind)
	switch e.Kind {
	case trace.LockTake, trace.LockFree:
		if !within(e.Object, ix.locks) {
			return errUnnamed
		}
		tone := t.tone
		if e.Kind == trace.LockFree {
			tone = 0
		}
		ix.locks[e.Object].spans.set(e.At, tone, int32(e.Thread))
	case trace.Put, trace.Get:
		if !within(e.Object, ix.queues) {
			return errUnnamed
		}
		ix.queues[e.Object].setLevel(e.At, e.Value)
	case trace.JobFinish:
		if !within(e.Object, ix.meta.Series) {
			return errUnnamed
		}
		deadline := ix.meta.Series[e.Object].Deadline
		if deadline > 0 && trace.Time(e.Value) > deadline {
			mark = DeadlineMissed
		}
	default:
	}
	if mark != noMark {
		t.marks.mark(e.At, mark, e.Object, e.Value)
	}
	return nil
}

func (ix *Index) fromOutside(e *trace.Event) error {
	if e.Thread != trace.NoThread {
		return errUnnamed
	}
	switch e.Kind {
	case trace.End:
		ix.done, ix.ending = true, trace.Ending(e.Detail)
		ix.meta = ix.latest.WithoutStacks(ix.meta)
	case trace.Put:
		if !within(e.Object, ix.queues) {
			return errUnnamed
		}
		ix.queues[e.Object].setLevel(e.At, e.Value)
		ix.queues[e.Object].marks.mark(e.At, Put, e.Object, e.Value)
	case trace.CoreLoad:
		if !within(e.Object, ix.cores) {
			return errUnnamed
		}
		load := &ix.cores[e.Object].spans
		if load.measure == byLevel && e.At > load.at {
			load.add(e.At, levelClass, int32(e.Value/1000), 0)
			ix.sampled = true
		}
	default:
		if len(ix.threads) > 0 {
			return ix.note(ix.threads[ix.main], e)
		}
	}
	return nil
}

func (r *row) setLevel(t trace.Time, level int64) {
	r.spans.set(t, levelClass, int32(min(max(level, 0), 1<<31-1)))
}

// End is the time of the last event so far.
func (ix *Index) End() trace.Time {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	return ix.now
}
