package recorder

import (
	"slices"
	"strings"

	"gilscope/trace"
)

// A scribe turns records and samples into a trace. It keeps its own account of
// who holds what, and writes whatever events it takes to get from there to each
// record, so the trace is valid however many records are missing.
type scribe struct {
	sink trace.Sink
	err  error // the sink's
	cast
	marks MarkSink // the sink, if the program is an experiment

	// origin is the probe's clock when the first Python loaded. now never goes back.
	origin int64
	now    trace.Time
	limit  trace.Time // or zero

	events  []trace.Event // not yet written
	written int64
	lost    int64
	stops   stops
}

func newScribe(sink trace.Sink, meta trace.Meta) *scribe {
	return &scribe{sink: sink, cast: newCast(meta)}
}

// started reports whether there is anything to show.
func (s *scribe) started() bool { return len(s.meta.Threads) > 0 }

// advance moves the time on to a reading of the probe's clock. A thread that is
// preempted between reading the clock and writing its record is a little late.
func (s *scribe) advance(clock int64) {
	if !s.started() {
		s.origin = clock
	}
	s.now = max(s.now, trace.Time(clock-s.origin))
	if s.timeUp() {
		s.now = s.limit
	}
}

func (s *scribe) timeUp() bool { return s.limit > 0 && s.now >= s.limit }

func (s *scribe) emit(thread trace.ThreadID, kind trace.Kind, object int32, detail uint8, value int64) {
	// Filling the event in place is several times faster than appending a literal.
	s.events = append(s.events, trace.Event{})
	e := &s.events[len(s.events)-1]
	e.At, e.Value, e.Object, e.Thread, e.Kind, e.Detail = s.now, value, object, thread, kind, detail
}

// take accounts for one record.
func (s *scribe) take(r *record, text []byte) {
	if s.advance(r.at); s.timeUp() {
		return
	}
	if s.stops.open > 0 {
		s.onContinue(s.processes[r.process])
	}
	switch r.kind {
	case lost:
		s.lose(r.value)
	case loaded, forked:
		s.beginProcess(r, string(text))
	case unprobed:
		s.onUnprobed(r.process, obstacle(r.value), string(text))
	case signalled: // it only dates a death
	case processEnd, gilMade, gilEnd, site, missing, threadStart, threadEnd:
		if p := s.processes[r.process]; p != nil {
			s.describe(p, r, text)
		}
	case renamed:
		if t := s.threadOf(r); t != nil && (r.value == 0 || !strings.HasPrefix(t.name, string(text))) {
			s.rename(t, strings.ToValidUTF8(string(text), ""))
		}
	case mark:
		if s.marks != nil {
			s.marks.Mark(r.value != 0, s.now)
		}
	default:
		if t := s.threadOf(r); t != nil {
			s.see(t, r.core)
			s.act(t, r)
		}
	}
}

func (s *scribe) act(t *thread, r *record) {
	switch r.kind {
	case request:
		s.request(t)
	case acquire:
		s.acquire(t, r.value)
	case release, check:
		s.onRelease(t, r)
	case failedWake:
		s.request(t)
		s.emit(t.lane, trace.FailedWake, t.gil.index, 0, 0)
	case timeout:
		s.request(t)
		s.emit(t.lane, trace.Timeout, t.gil.index, 0, 0)
		if r.value != 0 {
			t.gil.dropAsked = true
			s.emit(t.lane, trace.DropRequest, t.gil.index, 0, 0)
		}
	case interval:
		s.setInterval(t.gil, r.value)
	case cpuTime:
		s.onCPUTime(t, r.value)
	case awaitLock:
		s.settle(t, trace.Sync)
		t.await(r.value)
	case freeLock:
		if waiters := t.process.waiters[r.value]; len(waiters) > 0 {
			s.emit(t.lane, trace.Notify, int32(waiters[0].lane), 0, 0)
			waiters[0].await(0)
		}
	case sleep:
		s.settle(t, trace.Sleep)
	case resume:
		if t.await(0); t.gil.off() {
			s.turnTo(t, t.work())
		}
	case collect:
		s.beginCollection(t, r.value)
	case collected:
		if t.gil.collector == t {
			s.endCollection(t.gil, r.value)
		}
	default:
	}
}

func (s *scribe) see(t *thread, core uint16) {
	if int32(core) == t.core || core >= maxCores {
		return
	}
	t.core = int32(core)
	s.needCores(int(core) + 1)
	s.emit(t.lane, trace.Seen, t.core, 0, 0)
}

func (s *scribe) request(t *thread) {
	if t.waiting {
		return
	}
	if t.gil.holder == t {
		s.release(t, trace.ForUnknown, 0)
	}
	t.waiting, t.gap = true, settled
	if t.lock != 0 {
		t.await(0)
	}
	s.emit(t.lane, trace.Request, t.gil.index, 0, 0)
}

func (s *scribe) acquire(t *thread, ticker int64) {
	g := t.gil
	if g.holder == t || g.off() {
		return
	}
	if g.holder != nil {
		s.release(g.holder, trace.ForUnknown, 0)
	}
	s.request(t)
	t.waiting, g.holder, g.dropAsked = false, t, false
	s.emit(t.lane, trace.Acquire, g.index, 0, ticker)
	s.turnTo(t, t.work())
}

func (s *scribe) release(t *thread, reason trace.Reason, ticker int64) {
	t.gil.holder, t.releasedAt = nil, s.now
	s.emit(t.lane, trace.Release, t.gil.index, uint8(reason), ticker)
}

func (s *scribe) onRelease(t *thread, r *record) {
	s.acquire(t, 0)
	ticker := r.value
	if t.gil.protocol != trace.TickGIL {
		ticker = 0
		if index := t.siteAt(r.value); index != t.site {
			t.site = index
			s.emit(t.lane, trace.AtSite, index, 0, 0)
		}
	}
	if r.kind == check {
		s.release(t, trace.ForCheck, ticker)
		return
	}
	reason := trace.ForUnknown
	if t.activity, t.asked = trace.IO, t.gil.dropAsked; t.asked {
		reason, t.activity = trace.ForRequest, t.work()
	}
	t.gap = s.written + int64(len(s.events))
	s.release(t, reason, ticker)
	s.emit(t.lane, trace.Step, -1, uint8(t.activity), 0)
}

func (s *scribe) turnTo(t *thread, activity trace.Activity) {
	if t.activity != activity {
		t.activity = activity
		s.emit(t.lane, trace.Step, -1, uint8(activity), 0)
	}
}

func (s *scribe) beginCollection(t *thread, generation int64) {
	s.endCollection(t.gil, 0)
	s.acquire(t, 0)
	t.gil.collector = t
	s.turnTo(t, trace.Collecting)
	s.emit(t.lane, trace.Collect, t.gil.index, uint8(generation), 0)
}

func (s *scribe) endCollection(g *gil, freed int64) {
	t := g.collector
	if t == nil {
		return
	}
	s.acquire(t, 0)
	g.collector = nil
	s.emit(t.lane, trace.Collected, g.index, 0, freed)
	s.turnTo(t, trace.Python)
}

func (s *scribe) setInterval(g *gil, value int64) {
	value = max(value, 0) // Python 2 takes any check interval
	s.meta.Interpreters, s.changed = slices.Clone(s.meta.Interpreters), true
	if in := &s.meta.Interpreters[g.index]; g.protocol == trace.TickGIL {
		in.CheckInterval = int(value)
	} else {
		value = min(value, int64(maxInterval)) * int64(trace.Microsecond)
		in.SwitchInterval = trace.Time(value)
	}
	s.emit(trace.NoThread, trace.Interval, g.index, 0, value)
}

func (s *scribe) lose(records int64) {
	if records > 0 && s.started() {
		s.lost += records
		s.emit(trace.NoThread, trace.Lost, 0, 0, records)
	}
}

// flush writes the events that can no longer change, if they are many or all are wanted.
func (s *scribe) flush(all bool) {
	const worthWriting = 4096
	if !s.started() || !all && len(s.events) < worthWriting {
		return
	}
	if n := s.settledEvents(); n >= worthWriting || all && n > 0 {
		s.write(n)
	}
}

func (s *scribe) write(n int) {
	if s.changed && s.err == nil {
		meta := s.meta
		s.changed = false
		s.sink.Describe(&meta)
	}
	if s.err == nil {
		s.err = s.sink.Write(s.events[:n])
	}
	s.written += int64(n)
	s.events = s.events[:copy(s.events, s.events[n:])]
}

// finish ends the trace.
func (s *scribe) finish(ending trace.Ending) error {
	s.nameSuspects(true)
	if !s.started() {
		return s.whyEmpty()
	}
	s.noteStops()
	if s.lost > 0 {
		s.note(trace.NotRecorded, "note.events_lost", s.lost)
	}
	s.emit(trace.NoThread, trace.End, 0, uint8(ending), 0)
	s.write(len(s.events))
	return s.err
}
