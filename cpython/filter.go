package cpython

import (
	"errors"
	"maps"
	"slices"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A filter is the Sink between the recording of an experiment's program and its
// trace. It shows only the experiment: its threads and cores, numbered as the
// model numbers them, from the program's first mark to its second.
type filter struct {
	sink trace.Sink
	meta trace.Meta

	cores      []int // the machine's numbers for the experiment's cores
	members    map[string]trace.ThreadID
	lanes      []laneState // by the recording's lane
	colocation *colocation
	pinned     bool // whether the experiment says where any thread runs

	began, ended trace.Time // in the recording, or never
	loadAt       trace.Time // of the latest sample that was shown, or zero
	open         bool
	now          trace.Time
	events       []trace.Event

	// A real deadlock just hangs. It is taken for one once nothing has moved for this long.
	stallTimeout, movedAt trace.Time
}

// A laneState is one of the recording's lanes.
type laneState struct {
	trace.Status
	member            trace.ThreadID // or NoThread
	shown, collecting bool
}

const never = trace.Time(1<<63 - 1)

var errStalled = errors.New("no thread can run")

func newFilter(e *spec.Experiment, python Python, usable []int, sink trace.Sink) *filter {
	f := &filter{
		sink: sink, cores: usable[:min(len(usable), e.Cores)], members: map[string]trace.ThreadID{},
		began: never, ended: never, stallTimeout: longestQuiet(e), colocation: newColocation(),
	}
	f.meta = trace.Meta{Origin: trace.Measured, Engine: Name, Cores: len(f.cores)}
	layout := e.Layout()
	for _, place := range layout.Interpreters {
		f.meta.Interpreters = append(f.meta.Interpreters, trace.Interpreter{Name: place.Name, Process: place.Process})
	}
	for id, member := range layout.Members {
		group := &e.Threads[member.Group]
		f.pinned = f.pinned || len(group.Affinity) > 0
		f.members[member.Name] = trace.ThreadID(id)
		f.meta.Threads = append(f.meta.Threads, trace.Thread{
			Name: member.Name, Group: group.Name, Interpreter: member.Interpreter, Main: member.Main, Daemon: group.Daemon,
			Priority: map[spec.Priority]int{spec.Low: -1, spec.High: 1}[group.Priority],
		})
	}
	f.meta.Notes = unhonoured(e, python, len(f.cores))
	return f
}

// unhonoured says which of an experiment's settings a real run on so many cores cannot follow.
func unhonoured(e *spec.Experiment, python Python, cores int) (notes trace.Notes) {
	if cores < e.Cores {
		notes.Add(trace.NotHonoured, "note.fewer_cores", e.Cores, cores)
	}
	switch {
	case python.Version != minorOf(e.Python):
		notes.Add(trace.NotHonoured, "note.other_python", e.Python, python.Version)
	case python.profile() != e.Profile():
		notes.Add(trace.NotHonoured,
			"note.other_python_lock",
			e.Python, python.Release)
	}
	if e.Machine != "linux" || len(e.Costs) > 0 {
		notes.Add(trace.NotHonoured, "note.own_machine")
	}
	if e.CPUQuota > 0 {
		notes.Add(trace.NotHonoured, "note.no_quota")
	}
	return notes
}

// longestQuiet is longer than any time for which the experiment may rightly do nothing.
func longestQuiet(e *spec.Experiment) trace.Time {
	const tail, slack = 20, 2 * trace.Second // a drawn time is next to never tail times its mean
	if len(e.Arrivals) > 0 {
		return never
	}
	var longest spec.Duration
	for _, signal := range e.Signals {
		longest = max(longest, signal.At)
	}
	e.Walk(func(_ string, _ *spec.Thread, step *spec.Step) {
		longest = max(longest, step.Every, step.Timeout)
		amount := step.Amount()
		switch {
		case amount == nil || step.Python != nil:
		case amount.Shape == spec.Fixed:
			longest = max(longest, amount.A)
		case amount.Shape == spec.Endless:
			longest = spec.MaxDuration
		default:
			longest = max(longest, tail*max(amount.A, amount.B))
		}
	})
	return trace.Time(max(longest, e.Duration)) + slack
}

// Mark comes before any event of its time or later.
func (f *filter) Mark(begins bool, at trace.Time) {
	if begins {
		f.began = at
	} else {
		f.ended = at
	}
}

// Describe implements trace.Sink.
func (f *filter) Describe(recorded *trace.Meta) {
	f.lanes = trace.Extend(f.lanes, len(recorded.Threads), laneState{member: trace.NoThread})
	for lane, thread := range recorded.Threads {
		if member, found := f.members[thread.Name]; found {
			f.lanes[lane].member = member
			delete(f.members, thread.Name)
		}
	}
	if f.open {
		return
	}
	// Every interpreter of a run is of the same build, and is given the same interval.
	f.meta.Python, f.meta.Machine = recorded.Python, recorded.Machine
	for i := range f.meta.Interpreters {
		in, first := &f.meta.Interpreters[i], recorded.Interpreters[0]
		in.Protocol, in.SwitchInterval, in.CheckInterval = first.Protocol, first.SwitchInterval, first.CheckInterval
	}
}

// Write implements trace.Sink.
func (f *filter) Write(events []trace.Event) error {
	f.events = f.events[:0]
	for i := range events {
		e := &events[i]
		if e.At > f.ended {
			f.showLastLoad(e)
			continue
		}
		if e.At >= f.began {
			f.begin()
			f.now = e.At - f.began
			f.show(*e)
			if e.Kind == trace.CoreLoad {
				f.loadAt = e.At
			}
		}
		if e.Thread != trace.NoThread {
			f.lanes[e.Thread].Apply(e)
		}
	}
	for i := range f.events {
		f.colocation.add(&f.events[i])
	}
	if len(f.events) > 0 {
		if err := f.sink.Write(f.events); err != nil {
			return err
		}
	}
	if f.now-f.movedAt > f.stallTimeout {
		return errStalled
	}
	return nil
}

// showLastLoad ends the cores' lanes with the sample that was under way when the experiment ended.
func (f *filter) showLastLoad(e *trace.Event) {
	if e.Kind != trace.CoreLoad || f.loadAt == 0 || f.loadAt > f.ended && f.loadAt != e.At {
		return
	}
	f.loadAt, f.now = e.At, f.ended-f.began
	f.show(*e)
}

func (f *filter) begin() {
	if f.open {
		return
	}
	f.open = true
	f.describe()
	for lane := range f.lanes {
		f.enter(&f.lanes[lane])
	}
}

func (f *filter) describe() {
	meta := f.meta
	f.sink.Describe(&meta)
}

// enter brings on a thread that was already there, as it stands.
func (f *filter) enter(a *laneState) {
	if a.member == trace.NoThread || a.shown {
		return
	}
	a.shown = true
	add := func(needed bool, kind trace.Kind, object int32, detail uint8) {
		if needed && a.Alive {
			f.events = append(f.events, trace.Event{At: f.now, Thread: a.member, Kind: kind, Object: object, Detail: detail})
		}
	}
	interpreter, core := int32(f.meta.Threads[a.member].Interpreter), int32(slices.Index(f.cores, int(a.Core)))
	add(true, trace.Start, 0, 0)
	add(a.Seen && core >= 0, trace.Seen, core, 0)
	add(true, trace.Step, -1, uint8(a.Activity))
	add(a.Waiting || a.Holding, trace.Request, interpreter, 0)
	add(a.Holding, trace.Acquire, interpreter, 0)
}

func (f *filter) show(e trace.Event) {
	e.At = f.now
	if e.Kind == trace.Seen || e.Kind == trace.CoreLoad {
		e.Object = int32(slices.Index(f.cores, int(e.Object)))
		if e.Object < 0 {
			return
		}
	}
	if e.Thread == trace.NoThread {
		if e.Kind == trace.CoreLoad || e.Kind == trace.Lost {
			f.events = append(f.events, e)
		}
		return
	}
	a := &f.lanes[e.Thread]
	if a.member == trace.NoThread || e.Kind == trace.AtSite || e.Kind == trace.Await || e.Kind == trace.NextTask ||
		e.Kind == trace.Notify || e.Kind == trace.Collected && !a.collecting {
		return
	}
	f.enter(a)
	e.Thread = a.member
	switch e.Kind {
	case trace.Collect, trace.Collected:
		a.collecting = e.Kind == trace.Collect
		fallthrough
	case trace.Request, trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest:
		e.Object = int32(f.meta.Threads[a.member].Interpreter)
	default:
	}
	if e.Kind == trace.Acquire || e.Kind == trace.Step || e.Kind == trace.CPUTime && !a.Waiting {
		f.movedAt = f.now
	}
	f.events = append(f.events, e)
}

// finish adds what the program counted, if it got that far, and the End.
func (f *filter) finish(ending trace.Ending, figures *script.Figures) error {
	if !f.open {
		return words.Error("engine.never_reported")
	}
	if figures != nil {
		f.report(figures)
	}
	if f.ended != never {
		f.now = f.ended - f.began
	}
	percent := f.colocation.percent(f.now)
	if percent > 0 && len(f.cores) > 1 && !f.pinned {
		f.meta.Notes.Add(trace.NotHonoured, "note.one_core", percent, len(f.cores))
	}
	f.describe()
	return f.sink.Write([]trace.Event{{At: f.now, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(ending)}})
}

func (f *filter) report(figures *script.Figures) {
	timeOf := func(seconds float64) trace.Time { return trace.Time(seconds * float64(trace.Second)) }
	loops := map[string]int64{}
	for _, thread := range figures.Threads {
		loops[thread.Name] = thread.Loops
	}
	reported := &trace.Reported{}
	for _, thread := range f.meta.Threads {
		reported.Loops = append(reported.Loops, loops[thread.Name])
	}
	for _, name := range slices.Sorted(maps.Keys(figures.Counters)) {
		f.meta.Counters = append(f.meta.Counters, trace.Cell{Name: name})
		reported.Counters = append(reported.Counters, figures.Counters[name])
	}
	for _, series := range figures.Series {
		f.meta.Series = append(f.meta.Series, trace.Series{Name: series.Name})
		reported.Series = append(reported.Series, trace.ReportedSeries{
			Finished: series.Finished, Missed: series.Missed,
			P50: timeOf(series.Latency.P50), P99: timeOf(series.Latency.P99), Max: timeOf(series.Latency.Max),
		})
	}
	for _, signal := range figures.Signals {
		reported.Signals = append(reported.Signals, trace.ReportedSignal{At: timeOf(signal.At), Delay: timeOf(signal.Delay)})
	}
	f.meta.Reported = reported
}
