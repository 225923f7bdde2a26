package analysis

import (
	"cmp"
	"slices"
	"unsafe"

	"gilscope/trace"
)

// A runState is how things stand after some events: who holds, owns and awaits what.
// The Analyzer moves one through a run, and the Explainer keeps copies along the way.
type runState struct {
	meta      *trace.Meta
	threads   []threadState // by thread
	gils      []gil         // by interpreter
	heaps     []heap        // by interpreter
	owners    []trace.ThreadID
	depths    []int64
	counters  []cell
	objects   []cell
	signals   []signal // pending
	signalled bool
	// lockWaited is when a thread last began to wait for a lock that has an owner, or zero.
	lockWaited trace.Time
	ended      bool
	ending     trace.Ending
}

// none stands for no index.
const none = -1

type threadState struct {
	trace.Status
	hasGIL, scheduled bool
	gil               int32      // the one that it last asked for
	last              trace.Time // its last event
	asked             trace.Time
	// failed counts the failed wake-ups of its current wait, and lag is how long
	// after being woken the last of them came.
	failed         int64
	woken, lag     trace.Time
	timerSet       trace.Time // when it last began to wait out an interval
	stepped        trace.Time // when it turned to its activity
	lock, joins    int32      // what it waits for, or none
	blocked        trace.Time // since when
	hasTimeout     bool       // that wait has
	throttledUntil trace.Time
	instruction    int32      // the last one of its current step, or none
	listing        int32      // the last instruction of any step, or none
	site           int32      // where a recording last saw it let go, or none
	sited          trace.Time // since when
	stack          []int64
	reads          []read
	// trail is the stack after each earlier instruction of this pass through a step, each followed by its depth.
	trail []int64
	// references counts those that it holds to each shared object that a Moment shows.
	references []int32
}

func (t *threadState) state() trace.State { return t.State(t.hasGIL, t.scheduled) }

// onCore and asleep are both true if the trace does not say, so that neither contradicts a thread's state.
func (t *threadState) onCore() bool { return !t.scheduled || t.Running }
func (t *threadState) asleep() bool { return !t.scheduled || !t.Running && !t.Ready }

// A read is a counter that a thread has loaded, and has yet to store.
type read struct {
	counter, depth int32
	value          int64
	at             trace.Time
}

type gil struct {
	holder, previous trace.ThreadID // previous held it last, and may be holder
	requester        trace.ThreadID // of a drop that is still to come
	waiters          int32
	taken, freed     trace.Time
	switched         trace.Time // when it last changed hands
	ticker           int64
	interval         int64 // as last changed, or zero
}

// handsOver says whether an acquire by a thread is a hand-off.
func (g *gil) handsOver(to trace.ThreadID) bool {
	return g.previous != to && g.previous != trace.NoThread
}

type heap struct {
	byFate     [3]int64
	collected  int64
	collector  trace.ThreadID
	collecting trace.Time // since when
}

// A cell is a counter or a reference count.
type cell struct {
	value, expected int64
	writer          trace.ThreadID
	written         trace.Time
	freed           bool
}

type signal struct {
	number int32
	at     trace.Time
}

func (s *runState) describe(meta *trace.Meta) {
	s.meta = meta
	const nobody = trace.NoThread
	s.threads = trace.Extend(s.threads, len(meta.Threads),
		threadState{lock: none, joins: none, instruction: none, listing: none, site: none})
	s.gils = trace.Extend(s.gils, len(meta.Interpreters), gil{holder: nobody, previous: nobody, requester: nobody})
	s.heaps = trace.Extend(s.heaps, len(meta.Interpreters), heap{collector: nobody})
	s.owners = trace.Extend(s.owners, len(meta.Locks), nobody)
	s.depths = trace.Extend(s.depths, len(meta.Queues), 0)
	s.counters = extendCells(s.counters, meta.Counters)
	s.objects = extendCells(s.objects, meta.Objects)
	for i, thread := range meta.Threads {
		s.threads[i].hasGIL, s.threads[i].scheduled = meta.Interpreters[thread.Interpreter].Protocol != trace.NoGIL, meta.Scheduled
	}
}

func extendCells(cells []cell, described []trace.Cell) []cell {
	for _, c := range described[len(cells):] {
		cells = append(cells, cell{value: c.Initial, expected: c.Initial, writer: trace.NoThread})
	}
	return cells
}

func (s *runState) clone() *runState {
	c := &runState{
		meta: s.meta, signalled: s.signalled, lockWaited: s.lockWaited, ended: s.ended, ending: s.ending,
		threads: slices.Clone(s.threads), gils: slices.Clone(s.gils), heaps: slices.Clone(s.heaps),
		owners: slices.Clone(s.owners), depths: slices.Clone(s.depths),
		counters: slices.Clone(s.counters), objects: slices.Clone(s.objects), signals: slices.Clone(s.signals),
	}
	for i := range c.threads {
		t := &c.threads[i]
		t.stack, t.reads = slices.Clone(t.stack), slices.Clone(t.reads)
		t.trail, t.references = slices.Clone(t.trail), slices.Clone(t.references)
	}
	return c
}

// bytes is about its memory.
func (s *runState) bytes() int64 {
	size := unsafe.Sizeof(*s) + sizeOf(s.threads) + sizeOf(s.gils) + sizeOf(s.heaps) + sizeOf(s.owners) +
		sizeOf(s.depths) + sizeOf(s.counters) + sizeOf(s.objects) + sizeOf(s.signals)
	for i := range s.threads {
		t := &s.threads[i]
		size += sizeOf(t.stack) + sizeOf(t.reads) + sizeOf(t.trail) + sizeOf(t.references)
	}
	return int64(size)
}

func sizeOf[T any](list []T) uintptr { return uintptr(cap(list)) * unsafe.Sizeof(list[0]) }

func (s *runState) name(id trace.ThreadID) string {
	if id == trace.NoThread {
		return "?"
	}
	return s.meta.Threads[id].Name
}

// apply moves the state past one event.
func (s *runState) apply(e *trace.Event) {
	if e.Thread == trace.NoThread {
		s.applyShared(e)
		return
	}
	t := &s.threads[e.Thread]
	switch e.Kind {
	case trace.Request:
		t.request(e, &s.gils[e.Object])
	case trace.Acquire:
		s.gils[e.Object].acquire(e)
	case trace.Release:
		s.gils[e.Object].release(e)
	case trace.FailedWake:
		t.fail(e)
	case trace.Wake:
		t.woken = e.At
	case trace.OnCore, trace.Preempt, trace.Block:
	default:
		s.applyRare(e, t)
	}
	t.Apply(e)
	t.last = e.At
}

func (t *threadState) request(e *trace.Event, g *gil) {
	t.gil, t.asked, t.timerSet, t.failed = e.Object, e.At, e.At, 0
	g.waiters++
}

// maxTrail bounds a thread's trail, whatever a file holds.
const maxTrail = 4096

func (t *threadState) execute(instruction int32) {
	if t.instruction != none && instruction == t.instruction+1 && len(t.trail)+len(t.stack) < maxTrail {
		t.trail = append(append(t.trail, t.stack...), int64(len(t.stack)))
	} else {
		t.trail = t.trail[:0]
	}
	t.instruction, t.listing = instruction, instruction
}

func (t *threadState) fail(e *trace.Event) {
	t.failed++
	t.lag, t.timerSet = e.At-t.woken, e.At
}

func (g *gil) acquire(e *trace.Event) {
	if g.handsOver(e.Thread) {
		g.switched = e.At
	}
	g.holder, g.previous, g.requester, g.taken, g.ticker = e.Thread, e.Thread, trace.NoThread, e.At, e.Value
	g.waiters--
}

func (g *gil) release(e *trace.Event) { g.holder, g.freed, g.ticker = trace.NoThread, e.At, e.Value }

func (s *runState) applyRare(e *trace.Event, t *threadState) {
	switch e.Kind {
	case trace.Exit:
		if t.Waiting {
			s.gils[t.gil].waiters--
		}
		t.lock, t.joins, t.instruction = none, none, none
	case trace.Step:
		t.stepped, t.joins, t.instruction = e.At, none, none
	case trace.Timeout:
		t.timerSet = e.At
	case trace.DropRequest:
		g := &s.gils[e.Object]
		if g.requester == trace.NoThread {
			g.requester = e.Thread
		}
	case trace.LockWait:
		t.lock, t.blocked, t.hasTimeout = e.Object, e.At, e.Value != 0
		if s.owners[e.Object] != trace.NoThread {
			s.lockWaited = e.At
		}
	case trace.LockTake:
		t.lock, s.owners[e.Object] = none, e.Thread
	case trace.LockGiveUp:
		t.lock = none
	case trace.JoinWait:
		t.joins, t.blocked, t.hasTimeout = e.Object, e.At, e.Value != 0
	case trace.Load:
		r := t.read(e.Object)
		if r == nil {
			t.reads = append(t.reads, read{counter: e.Object})
			r = &t.reads[len(t.reads)-1]
		}
		r.depth, r.value, r.at = r.depth+1, e.Value, e.At
	case trace.Store:
		s.store(e, t)
	case trace.Instruction:
		t.execute(e.Object)
		s.gils[t.gil].ticker = e.Value
	case trace.RefUp, trace.RefDown:
		if e.Object < maxShown {
			t.references = trace.Extend(t.references, int(e.Object)+1, 0)
			t.references[e.Object] += int32(refChange(e))
		}
		s.applyShared(e)
	case trace.Throttle:
		t.throttledUntil = e.At + trace.Time(e.Value)
	case trace.AtSite:
		t.site, t.sited = e.Object, e.At
	case trace.Push:
		t.stack = append(t.stack, e.Value)
	case trace.Pop:
		t.stack = t.stack[:max(len(t.stack)-1, 0)]
	default:
		s.applyShared(e)
	}
}

// applyShared takes the events that change nothing about their own thread.
func (s *runState) applyShared(e *trace.Event) {
	switch e.Kind {
	case trace.LockFree:
		s.owners[e.Object] = trace.NoThread
	case trace.Put, trace.Get:
		s.depths[e.Object] = e.Value
	case trace.RefUp, trace.RefDown:
		s.objects[e.Object].write(e, s.objects[e.Object].expected+refChange(e))
	case trace.Free:
		s.objects[e.Object].freed = true
	case trace.Allocate:
		s.heaps[e.Object].byFate[e.Detail] += e.Value
	case trace.Collect:
		s.heaps[e.Object].collector, s.heaps[e.Object].collecting = e.Thread, e.At
	case trace.Collected:
		s.heaps[e.Object].collector = trace.NoThread
		s.heaps[e.Object].collected += e.Value
	case trace.Interval:
		s.gils[e.Object].interval = e.Value
	case trace.End:
		s.ended, s.ending = true, trace.Ending(e.Detail)
	case trace.Signal:
		s.signals, s.signalled = append(s.signals, signal{e.Object, e.At}), true
	case trace.SignalHandled:
		i := s.pending(e.Object)
		if i != none {
			s.signals = slices.Delete(s.signals, i, i+1)
		}
	}
}

// store adds to the expected value what the thread meant to add. A store with no
// load before it is a plain assignment, and starts the reckoning afresh.
func (s *runState) store(e *trace.Event, t *threadState) {
	c, r := &s.counters[e.Object], t.read(e.Object)
	if r == nil {
		c.write(e, e.Value)
		return
	}
	c.write(e, c.expected+e.Value-r.value)
	r.depth, r.value = r.depth-1, e.Value
	t.reads = slices.DeleteFunc(t.reads, func(r read) bool { return r.depth == 0 })
}

func (c *cell) write(e *trace.Event, expected int64) {
	c.value, c.expected, c.writer, c.written = e.Value, expected, e.Thread, e.At
}

// stale returns the read behind a Store, if the counter has changed since.
func (s *runState) stale(store *trace.Event) *read {
	r := s.threads[store.Thread].read(store.Object)
	if r != nil && r.value != s.counters[store.Object].value {
		return r
	}
	return nil
}

// miscounts says whether a RefUp or RefDown overwrites another thread's change.
func (s *runState) miscounts(e *trace.Event) bool {
	return e.Value != s.objects[e.Object].value+refChange(e)
}

func refChange(e *trace.Event) int64 {
	if e.Kind == trace.RefUp {
		return 1
	}
	return -1
}

func (t *threadState) read(counter int32) *read {
	for i := range t.reads {
		if t.reads[i].counter == counter {
			return &t.reads[i]
		}
	}
	return nil
}

func (s *runState) pending(number int32) int {
	return slices.IndexFunc(s.signals, func(p signal) bool { return p.number == number })
}

// waiters lists the threads that wait for a GIL, the longest wait first.
func (s *runState) waiters(interpreter int32) []trace.ThreadID {
	var ids []trace.ThreadID
	for id := range s.threads {
		t := &s.threads[id]
		if t.Waiting && t.gil == interpreter {
			ids = append(ids, trace.ThreadID(id))
		}
	}
	slices.SortStableFunc(ids, func(a, b trace.ThreadID) int { return cmp.Compare(s.threads[a].asked, s.threads[b].asked) })
	return ids
}

// interval returns a GIL's interval: in ticks for a tick GIL, and otherwise in nanoseconds.
func (s *runState) interval(interpreter int32) int64 {
	described := &s.meta.Interpreters[interpreter]
	switch {
	case s.gils[interpreter].interval != 0:
		return s.gils[interpreter].interval
	case described.Protocol == trace.TickGIL:
		return int64(described.CheckInterval)
	}
	return int64(described.SwitchInterval)
}

// main returns the thread that serves signals.
func (s *runState) main() trace.ThreadID {
	id := slices.IndexFunc(s.meta.Threads, func(t trace.Thread) bool { return t.Main })
	if id != none {
		return trace.ThreadID(id)
	}
	return trace.NoThread
}

// count returns a count of one kind of event, or nil if the trace does not cover that kind.
func (s *runState) count(kind trace.Kind, n int64) *int64 { return known(s.meta.Covers(kind), n) }

// known returns a figure if it was measured, and otherwise nil.
func known[T any](measured bool, figure T) *T {
	if !measured {
		return nil
	}
	return &figure
}

func (h *heap) allocated() int64 {
	return h.byFate[trace.Freed] + h.byFate[trace.Cycle] + h.byFate[trace.Kept]
}

func (s *runState) fates(h *heap) Fates {
	objects := func(n int64) *int64 { return s.count(trace.Allocate, n) }
	return Fates{
		Allocated: objects(h.allocated()), FreedAtOnce: objects(h.byFate[trace.Freed]), Collected: h.collected,
		Garbage: objects(max(h.byFate[trace.Cycle]-h.collected, 0)), Kept: objects(h.byFate[trace.Kept]),
	}
}

// computes says whether a thread in this state needs a core.
func computes(state trace.State) bool {
	switch state {
	case trace.Holding, trace.HoldingNative, trace.RunningFree, trace.RunningNative, trace.InCollector:
		return true
	}
	return false
}
