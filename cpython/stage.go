package cpython

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A stage is the Sink between the recording of an experiment's program and its
// trace. It shows only the experiment: its threads and cores, numbered as the
// model numbers them, from the program's first mark to its second.
type stage struct {
	sink trace.Sink
	meta trace.Meta

	cores   []int // the machine's numbers for the experiment's cores
	members map[string]trace.ThreadID
	actors  []actor // by the recording's lane
	packing *packing
	pinned  bool // whether the experiment says where any thread runs

	began, ended trace.Time // in the recording, or never
	loadAt       trace.Time // of the latest sample that was shown, or zero
	open         bool
	now          trace.Time
	events       []trace.Event

	// A real deadlock just hangs. It is taken for one once nothing has moved for this long.
	patience, movedAt trace.Time
}

// An actor is one of the recording's lanes.
type actor struct {
	trace.Status
	member            trace.ThreadID // or NoThread
	shown, collecting bool
}

const never = trace.Time(1<<63 - 1)

var errStalled = errors.New("no thread can run")

func newStage(e *spec.Experiment, python Python, usable []int, sink trace.Sink) *stage {
	s := &stage{
		sink: sink, cores: usable[:min(len(usable), e.Cores)], members: map[string]trace.ThreadID{},
		began: never, ended: never, patience: longestQuiet(e), packing: newPacking(),
	}
	s.meta = trace.Meta{Origin: trace.Measured, Engine: Name, Cores: len(s.cores)}
	layout := e.Layout()
	for _, place := range layout.Interpreters {
		s.meta.Interpreters = append(s.meta.Interpreters, trace.Interpreter{Name: place.Name, Process: place.Process})
	}
	for id, member := range layout.Members {
		group := &e.Threads[member.Group]
		s.pinned = s.pinned || len(group.Affinity) > 0
		s.members[member.Name] = trace.ThreadID(id)
		s.meta.Threads = append(s.meta.Threads, trace.Thread{
			Name: member.Name, Group: group.Name, Interpreter: member.Interpreter, Main: member.Main, Daemon: group.Daemon,
			Priority: map[spec.Priority]int{spec.Low: -1, spec.High: 1}[group.Priority],
		})
	}
	if len(s.cores) < e.Cores {
		s.meta.Notes.Add(trace.NotHonoured, "note.fewer_cores", e.Cores, len(s.cores))
	}
	switch {
	case python.Version != minorOf(e.Python):
		s.meta.Notes.Add(trace.NotHonoured, "note.other_python", e.Python, python.Version)
	case python.profile() != e.Profile():
		s.meta.Notes.Add(trace.NotHonoured,
			"note.other_python_lock",
			e.Python, python.Release)
	}
	if e.Machine != "linux" || len(e.Costs) > 0 {
		s.meta.Notes.Add(trace.NotHonoured, "note.own_machine")
	}
	if e.CPUQuota > 0 {
		s.meta.Notes.Add(trace.NotHonoured, "note.no_quota")
	}
	return s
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
		switch amount := cmp.Or(step.IO, step.Sleep, step.Native, &spec.Amount{}); amount.Shape {
		case spec.Fixed:
			longest = max(longest, amount.A)
		case spec.Endless:
			longest = spec.MaxDuration
		default:
			longest = max(longest, tail*max(amount.A, amount.B))
		}
	})
	return trace.Time(max(longest, e.Duration)) + slack
}

// Mark comes before any event of its time or later.
func (s *stage) Mark(begins bool, at trace.Time) {
	if begins {
		s.began = at
	} else {
		s.ended = at
	}
}

// Describe implements trace.Sink.
func (s *stage) Describe(recorded *trace.Meta) {
	s.actors = trace.Extend(s.actors, len(recorded.Threads), actor{member: trace.NoThread})
	for lane, thread := range recorded.Threads {
		if member, found := s.members[thread.Name]; found {
			s.actors[lane].member = member
			delete(s.members, thread.Name)
		}
	}
	if s.open {
		return
	}
	// Every interpreter of a run is of the same build, and is given the same interval.
	s.meta.Python, s.meta.Machine = recorded.Python, recorded.Machine
	for i := range s.meta.Interpreters {
		in, first := &s.meta.Interpreters[i], recorded.Interpreters[0]
		in.Protocol, in.SwitchInterval, in.CheckInterval = first.Protocol, first.SwitchInterval, first.CheckInterval
	}
}

// Write implements trace.Sink.
func (s *stage) Write(events []trace.Event) error {
	s.events = s.events[:0]
	for i := range events {
		e := &events[i]
		if e.At > s.ended {
			s.showLastLoad(e)
			continue
		}
		if e.At >= s.began {
			s.raiseCurtain()
			s.now = e.At - s.began
			s.show(*e)
			if e.Kind == trace.CoreLoad {
				s.loadAt = e.At
			}
		}
		if e.Thread != trace.NoThread {
			s.actors[e.Thread].Apply(e)
		}
	}
	for i := range s.events {
		s.packing.add(&s.events[i])
	}
	if len(s.events) > 0 {
		if err := s.sink.Write(s.events); err != nil {
			return err
		}
	}
	if s.now-s.movedAt > s.patience {
		return errStalled
	}
	return nil
}

// showLastLoad ends the cores' lanes with the sample that was under way when the experiment ended.
func (s *stage) showLastLoad(e *trace.Event) {
	if e.Kind != trace.CoreLoad || s.loadAt == 0 || s.loadAt > s.ended && s.loadAt != e.At {
		return
	}
	s.loadAt, s.now = e.At, s.ended-s.began
	s.show(*e)
}

func (s *stage) raiseCurtain() {
	if s.open {
		return
	}
	s.open = true
	s.describe()
	for lane := range s.actors {
		s.enter(&s.actors[lane])
	}
}

func (s *stage) describe() {
	meta := s.meta
	s.sink.Describe(&meta)
}

// enter brings on a thread that was already there, as it stands.
func (s *stage) enter(a *actor) {
	if a.member == trace.NoThread || a.shown {
		return
	}
	a.shown = true
	add := func(needed bool, kind trace.Kind, object int32, detail uint8) {
		if needed && a.Alive {
			s.events = append(s.events, trace.Event{At: s.now, Thread: a.member, Kind: kind, Object: object, Detail: detail})
		}
	}
	interpreter, core := int32(s.meta.Threads[a.member].Interpreter), int32(slices.Index(s.cores, int(a.Core)))
	add(true, trace.Start, 0, 0)
	add(a.Seen && core >= 0, trace.Seen, core, 0)
	add(true, trace.Step, -1, uint8(a.Activity))
	add(a.Waiting || a.Holding, trace.Request, interpreter, 0)
	add(a.Holding, trace.Acquire, interpreter, 0)
}

func (s *stage) show(e trace.Event) {
	e.At = s.now
	if e.Kind == trace.Seen || e.Kind == trace.CoreLoad {
		if e.Object = int32(slices.Index(s.cores, int(e.Object))); e.Object < 0 {
			return
		}
	}
	if e.Thread == trace.NoThread {
		if e.Kind == trace.CoreLoad || e.Kind == trace.Lost {
			s.events = append(s.events, e)
		}
		return
	}
	a := &s.actors[e.Thread]
	if a.member == trace.NoThread || e.Kind == trace.AtSite || e.Kind == trace.Notify || e.Kind == trace.Collected && !a.collecting {
		return
	}
	s.enter(a)
	e.Thread = a.member
	switch e.Kind {
	case trace.Collect, trace.Collected:
		a.collecting = e.Kind == trace.Collect
		fallthrough
	case trace.Request, trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest:
		e.Object = int32(s.meta.Threads[a.member].Interpreter)
	default:
	}
	if e.Kind == trace.Acquire || e.Kind == trace.Step || e.Kind == trace.CPUTime && !a.Waiting {
		s.movedAt = s.now
	}
	s.events = append(s.events, e)
}

// finish adds what the program counted, if it got that far, and the End.
func (s *stage) finish(ending trace.Ending, figures *script.Figures) error {
	if !s.open {
		return words.Error("engine.never_reported")
	}
	if figures != nil {
		s.report(figures)
	}
	if s.ended != never {
		s.now = s.ended - s.began
	}
	if percent := s.packing.percent(s.now); percent > 0 && len(s.cores) > 1 && !s.pinned {
		s.meta.Notes.Add(trace.NotHonoured, "note.one_core", percent, len(s.cores))
	}
	s.describe()
	return s.sink.Write([]trace.Event{{At: s.now, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(ending)}})
}

func (s *stage) report(figures *script.Figures) {
	timeOf := func(seconds float64) trace.Time { return trace.Time(seconds * float64(trace.Second)) }
	loops := map[string]int64{}
	for _, thread := range figures.Threads {
		loops[thread.Name] = thread.Loops
	}
	reported := &trace.Reported{}
	for _, thread := range s.meta.Threads {
		reported.Loops = append(reported.Loops, loops[thread.Name])
	}
	for _, name := range slices.Sorted(maps.Keys(figures.Counters)) {
		s.meta.Counters = append(s.meta.Counters, trace.Cell{Name: name})
		reported.Counters = append(reported.Counters, figures.Counters[name])
	}
	for _, series := range figures.Series {
		s.meta.Series = append(s.meta.Series, trace.Series{Name: series.Name})
		reported.Series = append(reported.Series, trace.ReportedSeries{
			Finished: series.Finished, Missed: series.Missed,
			P50: timeOf(series.Latency.P50), P99: timeOf(series.Latency.P99), Max: timeOf(series.Latency.Max),
		})
	}
	for _, signal := range figures.Signals {
		reported.Signals = append(reported.Signals, trace.ReportedSignal{At: timeOf(signal.At), Delay: timeOf(signal.Delay)})
	}
	s.meta.Reported = reported
}
