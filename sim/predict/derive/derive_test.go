package derive

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

const hog = "  - {name: hog, steps: [python: forever]}\n"

func looping(name string, count int, steps string) string {
	return fmt.Sprintf("  - {name: %s, count: %d, steps: [{repeat: forever, steps: [%s]}]}\n", name, count, steps)
}

// Each case is judged by the truth: the same change, made to the experiment that the trace came from.
func TestPredictionsHoldForEachShapeOfProgram(t *testing.T) {
	const start, shorter, apart = "duration: 2s\nthreads:\n", "switch_interval=500us", "threads.hog.process=true"
	for name, c := range map[string]struct {
		experiment string
		pace       Pace
		changes    []string
	}{
		"sleeping":      {start + hog + looping("subject", 1, "sleep: 10ms, python: uniform 100us 3ms"), Closed, []string{shorter, apart}},
		"random pauses": {start + hog + looping("subject", 1, "io: exponential 8ms, python: 500us"), Closed, []string{shorter, apart}},
		"hashing": {
			start + hog + looping("subject", 1, "{native: 1ms, gil: releases}, python: 50us"), Closed, []string{shorter, apart, "cores=1"},
		},
		"a heavy route": {
			start + looping("subject", 3, "io: 4ms, python: 100us, {sometimes: 10%, steps: [python: 30ms]}"),
			Closed, []string{shorter, "python=3.14t"},
		},
		"long calls": {start + looping("hog", 1, "native: 30ms") + looping("subject", 1, "sleep: 4ms"), Closed, []string{shorter, apart}},
		"short calls": {
			start + looping("hog", 1, "native: 1300us") + looping("subject", 1, "sleep: uniform 2ms 6ms"), Closed, []string{shorter},
		},
		"a timer": {
			start + hog + "  - {name: subject, steps: [{repeat: forever, every: 20ms, steps: [python: uniform 100us 3ms]}]}",
			Timed, []string{shorter, apart},
		},
		"a late timer": {
			start + looping("hog", 1, "native: 37ms") + "  - {name: subject, steps: [{repeat: forever, every: 10ms, steps: [python: 100us]}]}",
			Timed, []string{apart},
		},
		"a queue": {
			start + hog + looping("producer", 1, "sleep: 5ms, put: q") + looping("subject", 3, "get: q, python: 300us, io: 2ms"),
			Fed, []string{shorter, apart},
		},
		"a busy consumer": {
			start + hog + looping("producer", 1, "sleep: uniform 10ms 40ms, put: q") + looping("subject", 1, "get: q, io: 14ms"),
			Fed, []string{shorter, apart},
		},
		"calls to a thread": {
			start + looping("subject", 1, "{get: q, steps: [io: 2ms]}") + looping("client", 3,
				"submit: q, python: 400us, sleep: uniform 2ms 6ms"), Fed, []string{"threads.client.count=8", "threads.client.count=1"},
		},
		"a lock": {start + hog + looping("subject", 4, "python: 200us, {lock: l, steps: [io: 1ms]}"), Closed, []string{shorter, apart}},
		"a socket": {
			start + hog + looping("client", 1, "sleep: uniform 5ms 25ms, send: s") + looping("subject", 1, "recv: s, python: 200us"),
			Fed, []string{shorter, apart},
		},
		"an echo server": {start + hog + looping("subject", 1, "recv: ask, python: 20us, send: tell") +
			"  - {name: client, process: true, steps: [{repeat: forever, steps: [send: ask, recv: tell, sleep: 2ms]}]}",
			Fed, []string{shorter, apart}},
		"computing": {start + looping("subject", 2, "python: 1ms"), Computing, []string{"python=3.14t"}},
	} {
		original := spectest.Parse(t, c.experiment)
		simulated := simulate(t, original)
		for form, whole := range map[string]*trace.Trace{"simulated": simulated, "recorded": asRecorded(simulated)} {
			t.Run(name+", "+form, func(t *testing.T) {
				t.Parallel()
				d, err := derive(t, whole)
				if err != nil {
					t.Fatal(err)
				}
				text, _ := d.YAML()
				subject := slices.IndexFunc(d.Roles, func(r Role) bool { return r.Name == "subject" })
				if subject < 0 || d.Roles[subject].Pace != c.pace || !d.Match.Good {
					t.Fatalf("wanted a good match with a %s subject, but got %+v for\n%s", c.pace, d.Match.Threads, text)
				}
				for _, change := range c.changes {
					truth, predicted := turnsAfter(t, original, change), turnsAfter(t, d.Experiment, change)
					if truth == 0 || !near(truth, predicted, 0.15) {
						t.Errorf("with %s the subject makes %.0f turns, but %.0f were predicted from\n%s", change, truth, predicted, text)
					}
				}
			})
		}
	}
}

// turnsAfter runs one seed, where a Replay's dozen would take a minute under the race detector.
func turnsAfter(t *testing.T, e *spec.Experiment, change string) (turns float64) {
	changed, err := e.With(change)
	if err != nil {
		t.Fatal(err)
	}
	for _, thread := range analysis.Summarize(spectest.Simulate(t, changed, model.Options{})).Threads {
		if strings.HasPrefix(thread.Name, "subject") {
			turns += float64(*thread.Loops)
		}
	}
	return turns
}

func TestRandomArrivalsAreToldFromRandomPauses(t *testing.T) {
	// A socket, unlike a queue, lets go of the GIL whether or not anything is waiting.
	whole := asRecorded(simulate(t, spectest.Parse(t, "duration: 4s\ncores: 3\nthreads:\n"+hog+looping("server", 1, "recv: s, python: 2ms")+
		"  - {name: outside, process: true, steps: [{repeat: forever, steps: [io: exponential 16ms, send: s]}]}")))
	whole.Events = slices.DeleteFunc(whole.Events, func(e trace.Event) bool { return e.Thread == 2 })
	d, err := derive(t, whole)
	if err != nil {
		t.Fatal(err)
	}
	arrivals := d.Experiment.Arrivals
	if len(arrivals) != 1 || !near(float64(arrivals[0].Rate), 62.5, 0.15) || d.Roles[1].Series != arrivals[0].Queue {
		t.Errorf("wanted about 62 arrivals a second, but got\n%s", d.Experiment.YAML())
	}
}

func TestFixedWorkStaysFixedAndSettingsAreKept(t *testing.T) {
	original := spectest.Parse(t, "python: 3.9\ncores: 3\nswitch_interval: 2ms\nthreads: [{name: 工人, count: 3, steps: [python: 150ms]}]")
	d, err := derive(t, asRecorded(simulate(t, original)))
	if err != nil {
		t.Fatal(err)
	}
	want := spectest.Parse(t,
		"python: 3.9\ncores: 3\nswitch_interval: 2ms\nthreads: [{name: 工人, count: 3, steps: [{repeat: 150, steps: [python: 1ms]}]}]")
	if text, _ := d.YAML(); !reflect.DeepEqual(spectest.Parse(t, string(text)), want) {
		t.Errorf("got\n%s", text)
	}
}

func TestThreadsThatLiveForOneRequestBecomeAPool(t *testing.T) {
	const requests = 40
	text := "threads:\n  - name: acceptor\n    steps:\n"
	var handlers string
	for i := range requests {
		text += fmt.Sprintf("      - io: 10ms\n      - start: handler-%d\n", i)
		handlers += fmt.Sprintf("  - {name: handler-%d, steps: [python: 1ms, io: 15ms, python: 2ms]}\n", i)
	}
	whole := asRecorded(simulate(t, spectest.Parse(t, text+handlers)))
	// As in a real program, they are one kind of thread, started from one line.
	for i := range whole.Meta.Threads[1:] {
		whole.Meta.Threads[i+1].Group = "handler"
	}
	for i, e := range whole.Events {
		if e.Kind == trace.AtSite && e.Thread == 0 {
			whole.Events[i].Object %= 2
		} else if e.Kind == trace.AtSite {
			whole.Events[i].Object = 2*requests + (e.Object-2*requests)%3
		}
	}
	d, err := derive(t, whole)
	if err != nil {
		t.Fatal(err)
	}
	if got := d.Roles[len(d.Roles)-1]; len(d.Roles) != 2 || !got.PerRequest || got.Pace != Fed || !d.Match.Good {
		t.Errorf("got %+v and %+v for\n%s", d.Roles, d.Match, d.Experiment.YAML())
	}
}

func TestACallLosesItsRaceIfTheLockIsHandedOver(t *testing.T) {
	// Two threads take turns. Each asks again before the other is up, and yet the other gets the lock.
	whole := &trace.Trace{Meta: &trace.Meta{
		Origin: trace.Measured, Python: "3.13", Threads: []trace.Thread{{Name: "a", Group: "a"}, {Name: "b", Group: "b"}},
		Interpreters: []trace.Interpreter{{Protocol: trace.TimedGIL, SwitchInterval: 100 * trace.Millisecond}},
	}}
	var now trace.Time
	add := func(after trace.Time, thread trace.ThreadID, kinds ...trace.Kind) {
		now += after
		for _, kind := range kinds {
			whole.Events = append(whole.Events, trace.Event{At: now, Thread: thread, Kind: kind})
		}
	}
	add(0, 0, trace.Start, trace.Request)
	add(0, 1, trace.Start, trace.Request)
	for turn := range trace.ThreadID(200) {
		add(20*trace.Microsecond, turn%2, trace.Acquire)
		add(30*trace.Millisecond, turn%2, trace.Release)
		add(5*trace.Microsecond, turn%2, trace.Request)
	}
	add(0, trace.NoThread, trace.End)
	d, err := derive(t, whole)
	if err != nil {
		t.Fatal(err)
	}
	if raced := d.Experiment.Threads[0].Steps[0].Steps[1].Native; !d.Match.Good || raced.A < spec.Duration(trace.Microsecond) {
		t.Errorf("got %+v for\n%s", d.Match, d.Experiment.YAML())
	}
}

func TestAReplayThatDiffersIsCalledWeak(t *testing.T) {
	// The trace claims an interval that its waits do not bear out.
	whole := simulate(t, spectest.Parse(t, "duration: 1s\nthreads:\n"+hog+looping("subject", 1, "io: 1ms")))
	whole.Meta.Interpreters[0].SwitchInterval = trace.Millisecond
	d, err := derive(t, whole)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := d.YAML(); d.Match.Good || !strings.Contains(string(text), "gives no numbers") {
		t.Errorf("got %+v for\n%s", d.Match, text)
	}
}

func TestATraceThatWillNotDoIsRefusedWithTheReason(t *testing.T) {
	for reason, c := range map[string]struct {
		settings string
		spoil    func(*trace.Trace)
	}{
		"too short":     {"duration: 100ms", func(*trace.Trace) {}},
		"without a GIL": {"duration: 1s\npython: 3.14t", func(*trace.Trace) {}},
		"is sampled":    {"duration: 1s", func(whole *trace.Trace) { whole.Meta.Origin = trace.Sampled }},
		"of Ruby":       {"duration: 1s", func(whole *trace.Trace) { whole.Meta.Engine = trace.RubyEngine }},
		"missing too many": {"duration: 1s", func(whole *trace.Trace) {
			whole.Events = slices.Insert(whole.Events, 0, trace.Event{
				Thread: trace.NoThread, Kind: trace.Lost, Value: int64(len(whole.Events) / 20),
			})
		}},
	} {
		whole := simulate(t, spectest.Parse(t, c.settings+"\nthreads:\n"+hog+looping("subject", 1, "io: 1ms")))
		c.spoil(whole)
		_, err := derive(t, whole)
		if refusal, is := errors.AsType[Refusal](err); !is || !strings.Contains(refusal.String(), reason) || refusal.In("zh") == "" {
			t.Errorf("wanted %q, but got %v", reason, err)
		}
	}
}

func TestAnyTraceGivesAnExperimentOrARefusal(t *testing.T) {
	const seeds = 12
	derived := 0
	for seed := range int64(seeds) {
		whole := simulate(t, spectest.Random(seed))
		// Slowed down, a small run is long enough to derive from.
		stretch := max(1, 300*trace.Millisecond/max(whole.Events[len(whole.Events)-1].At, 1))
		for i := range whole.Events {
			whole.Events[i].At *= stretch
		}
		if seed%2 == 0 {
			whole = asRecorded(whole)
		}
		d, err := derive(t, whole)
		if errors.As(err, new(Refusal)) {
			continue
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		derived++
		if text, err := d.YAML(); err != nil || !reflect.DeepEqual(spectest.Parse(t, string(text)), d.Experiment) {
			t.Fatalf("seed %d: the text is another experiment (%v):\n%s", seed, err, text)
		}
	}
	if derived < seeds/4 {
		t.Errorf("only %d of %d traces were derived from", derived, seeds)
	}
}

func BenchmarkObserver(b *testing.B) {
	whole := asRecorded(simulate(b,
		spectest.Parse(b, "duration: 2s\nthreads:\n"+looping("worker", 8, "python: 20us, {lock: l, steps: [io: 5us]}"))))
	for b.Loop() {
		o := NewObserver()
		o.Describe(whole.Meta)
		_ = o.Write(whole.Events)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(whole.Events)), "ns/event")
}
