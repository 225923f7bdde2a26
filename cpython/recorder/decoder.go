package recorder

import (
	"slices"
	"strings"

	"gilscope/trace"
)

// A decoder turns records and samples into a trace. It keeps its own account of
// who holds what, and writes whatever events it takes to get from there to each
// record, so the trace is valid however many records are missing.
type decoder struct {
	sink trace.Sink
	err  error // the sink's
	registry
	marks MarkSink // the sink, if the program is an experiment

	// origin is the probe's clock when the first Python loaded. now never goes back.
	origin int64
	now    trace.Time
	limit  trace.Time // or zero

	events   []trace.Event // not yet written
	releases int64
	written  int64
	lost     int64
	stops    stops
	sampler  stackSampler
	// These say, by stack, whether a wait there is for an item, and whether its thread's loop takes items.
	atQueue, afterQueue map[int32]bool
	quota               *quota // or nil
}

func newDecoder(sink trace.Sink, meta trace.Meta) *decoder {
	return &decoder{sink: sink, registry: newRegistry(meta), atQueue: map[int32]bool{}, afterQueue: map[int32]bool{}}
}

// started reports whether there is anything to show.
func (d *decoder) started() bool { return len(d.meta.Threads) > 0 }

// advance moves the time on to a reading of the probe's clock. A thread that is
// preempted between reading the clock and writing its record is a little late.
func (d *decoder) advance(clock int64) {
	if !d.started() {
		d.origin = clock
	}
	d.now = max(d.now, trace.Time(clock-d.origin))
	if d.timeUp() {
		d.now = d.limit
	}
}

func (d *decoder) timeUp() bool { return d.limit > 0 && d.now >= d.limit }

func (d *decoder) emit(thread trace.ThreadID, kind trace.Kind, object int32, detail uint8, value int64) {
	// Filling the event in place is several times faster than appending a literal.
	d.events = append(d.events, trace.Event{})
	e := &d.events[len(d.events)-1]
	e.At, e.Value, e.Object, e.Thread, e.Kind, e.Detail = d.now, value, object, thread, kind, detail
}

// take accounts for one record.
func (d *decoder) take(r *record, text []byte) {
	if len(d.sampler.pending) > 0 {
		d.applyObservations(r.at)
	}
	d.advance(r.at)
	if d.timeUp() {
		return
	}
	if d.stops.open > 0 {
		d.onContinue(d.processes[r.process])
	}
	switch r.kind {
	case lost:
		d.lose(r.value)
	case loaded, forked:
		d.beginProcess(r, string(text))
	case unprobed:
		d.onUnprobed(r.process, obstacle(r.value), string(text))
	case signalled: // it only dates a death
	case processEnd, gilMade, gilEnd, gilOn, layout, codeName, codeFile, codeLines, code, stack, missing, threadStart, threadEnd:
		p := d.processes[r.process]
		if p != nil {
			d.describe(p, r, text)
		}
	case renamed:
		t := d.threadOf(r)
		if t != nil && (r.value == 0 || !strings.HasPrefix(t.name, string(text))) {
			d.rename(t, strings.ToValidUTF8(string(text), ""))
		}
	case mark:
		if d.marks != nil {
			d.marks.Mark(r.value != 0, d.now)
		}
	default:
		t := d.threadOf(r)
		if t != nil {
			d.see(t, r.core)
			d.act(t, r)
		}
	}
}

func (d *decoder) act(t *thread, r *record) {
	switch r.kind {
	case request:
		d.request(t)
	case acquire:
		d.acquire(t, r.value)
	case release, check:
		d.onRelease(t, r)
	case failedWake:
		d.request(t)
		d.emit(t.lane, trace.FailedWake, t.gil.index, 0, 0)
	case timeout:
		d.request(t)
		d.emit(t.lane, trace.Timeout, t.gil.index, 0, 0)
		if r.value != 0 {
			t.gil.dropAsked = true
			d.emit(t.lane, trace.DropRequest, t.gil.index, 0, 0)
		}
	case interval:
		d.setInterval(t.gil, r.value)
	case cpuTime:
		d.onCPUTime(t, r.value)
	case nextTask:
		d.onNextTask(t, r.value != 0)
	case atStack:
		d.moveTo(t, r.value)
	case awaitLock, awaitObject, pause, awaitEvents, awaitConnection, awaitFile, sleep:
		d.onWait(t, r)
	case freeLock:
		waiters := t.process.waiters[r.value]
		if len(waiters) > 0 {
			d.emit(t.lane, trace.Notify, int32(waiters[0].lane), 0, 0)
			waiters[0].await(0)
		}
	case resume:
		t.inWait = false
		t.await(0)
		if t.gil.off() {
			d.turnTo(t, t.work())
		}
	case collect:
		d.beginCollection(t, r.value)
	case collected:
		if t.gil.collector == t {
			d.endCollection(t.gil, r.value)
		}
	default:
	}
}

func (d *decoder) see(t *thread, core uint16) {
	if int32(core) == t.core || core >= maxCores {
		return
	}
	t.core = int32(core)
	d.needCores(int(core) + 1)
	d.emit(t.lane, trace.Seen, t.core, 0, 0)
}

func (d *decoder) request(t *thread) {
	if t.waiting {
		return
	}
	if t.gil.holder == t {
		d.release(t, trace.ForUnknown, 0)
	}
	t.waiting, t.gap = true, settled
	if t.lock != 0 {
		t.await(0)
	}
	d.emit(t.lane, trace.Request, t.gil.index, 0, 0)
}

func (d *decoder) acquire(t *thread, ticker int64) {
	g := t.gil
	if g.holder == t || g.off() {
		return
	}
	if g.holder != nil {
		d.release(g.holder, trace.ForUnknown, 0)
	}
	d.request(t)
	t.waiting, g.holder, g.dropAsked = false, t, false
	d.emit(t.lane, trace.Acquire, g.index, 0, ticker)
	d.turnTo(t, t.work())
}

func (d *decoder) release(t *thread, reason trace.Reason, ticker int64) {
	t.gil.holder, t.releasedAt = nil, d.now
	d.releases++
	d.emit(t.lane, trace.Release, t.gil.index, uint8(reason), ticker)
}

func (d *decoder) onRelease(t *thread, r *record) {
	d.acquire(t, 0)
	ticker := r.value
	if t.gil.protocol != trace.TickGIL {
		ticker = 0
		d.moveTo(t, r.value)
	}
	if r.kind == check {
		d.moveTo(t, 0) // checks come too often for their stacks to be recorded
		d.release(t, trace.ForCheck, ticker)
		return
	}
	reason := trace.ForUnknown
	t.activity, t.asked = trace.IO, t.gil.dropAsked
	if t.asked {
		reason, t.activity = trace.ForRequest, t.work()
	}
	t.gap = d.written + int64(len(d.events))
	d.release(t, reason, ticker)
	d.emit(t.lane, trace.Step, -1, uint8(t.activity), 0)
}

func (d *decoder) turnTo(t *thread, activity trace.Activity) {
	if t.activity != activity {
		t.activity = activity
		d.emit(t.lane, trace.Step, -1, uint8(activity), 0)
	}
}

func (d *decoder) beginCollection(t *thread, generation int64) {
	d.endCollection(t.gil, 0)
	d.acquire(t, 0)
	t.gil.collector = t
	d.turnTo(t, trace.Collecting)
	d.emit(t.lane, trace.Collect, t.gil.index, uint8(generation), 0)
}

func (d *decoder) endCollection(g *gil, freed int64) {
	t := g.collector
	if t == nil {
		return
	}
	d.acquire(t, 0)
	g.collector = nil
	d.emit(t.lane, trace.Collected, g.index, 0, freed)
	d.turnTo(t, trace.Python)
}

func (d *decoder) setInterval(g *gil, value int64) {
	value = max(value, 0) // Python 2 takes any check interval
	d.meta.Interpreters, d.changed = slices.Clone(d.meta.Interpreters), true
	in := &d.meta.Interpreters[g.index]
	if g.protocol == trace.TickGIL {
		in.CheckInterval = int(value)
	} else {
		value = min(value, int64(maxInterval)) * int64(trace.Microsecond)
		in.SwitchInterval = trace.Time(value)
	}
	d.emit(trace.NoThread, trace.Interval, g.index, 0, value)
}

func (d *decoder) lose(records int64) {
	if records > 0 && d.started() {
		d.lost += records
		d.emit(trace.NoThread, trace.Lost, 0, 0, records)
	}
}

// flush writes the events that can no longer change, if they are many or all are wanted.
func (d *decoder) flush(all bool) {
	const worthWriting = 4096
	if !d.started() || !all && len(d.events) < worthWriting {
		return
	}
	n := d.settledEvents()
	if n >= worthWriting || all && n > 0 {
		d.write(n)
	}
}

func (d *decoder) write(n int) {
	if d.changed && d.err == nil {
		meta := d.meta
		d.changed = false
		d.sink.Describe(&meta)
	}
	if d.err == nil {
		d.err = d.sink.Write(d.events[:n])
	}
	d.written += int64(n)
	d.events = d.events[:copy(d.events, d.events[n:])]
}

// noteDisturbance warns of a program that let go of the GIL so often that the probe's work was much of each hold.
func (d *decoder) noteDisturbance() {
	const often = 1_000_000 // a second
	rate := int64(float64(d.releases) / max(d.now.Seconds(), 0.1))
	if rate >= often && !d.verbatim {
		d.note(trace.Remark, "note.disturbed", rate)
	}
}

// finish ends the trace.
func (d *decoder) finish(ending trace.Ending) error {
	d.nameCandidates(true)
	if !d.started() {
		return d.whyEmpty()
	}
	d.noteStops()
	d.noteDisturbance()
	if d.lost > 0 {
		d.note(trace.NotRecorded, "note.events_lost", d.lost)
	}
	d.emit(trace.NoThread, trace.End, 0, uint8(ending), 0)
	d.write(len(d.events))
	return d.err
}
