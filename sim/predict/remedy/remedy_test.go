package remedy

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/panics"
	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func derived(t *testing.T, threads string) *derive.Derived {
	t.Helper()
	return derivedFrom(t, threads, func(*trace.Meta) {})
}

func derivedFrom(t *testing.T, threads string, change func(*trace.Meta)) *derive.Derived {
	t.Helper()
	run := spectest.Run(t, "duration: 1s\nthreads: "+threads)
	change(run.Meta)
	observer := tracetest.Feed(t, derive.NewObserver(), run)
	d, err := observer.Derive(t.Context(), model.Run, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// helpful returns the fixes that help by id, and the ids in order.
func helpful(t *testing.T, d *derive.Derived, thread string) (fixes map[string]Fix, ids []string) {
	t.Helper()
	advice, err := Advise(t.Context(), model.Run, d, thread)
	if err != nil {
		t.Fatal(err)
	}
	fixes = map[string]Fix{}
	for _, f := range advice.Fixes {
		if f.Title.In("zh") == "" || f.Change.In("zh") == "" || f.Code == "" ||
			f.Effects[0].Thread != advice.For || len(f.Effects) != len(d.Roles) {
			t.Errorf("incomplete: %+v", f)
		}
		if f.Helps {
			fixes[f.ID], ids = f, append(ids, f.ID)
		}
	}
	return fixes, ids
}

const convoy = "[{name: hog, steps: [python: forever]}, {name: server, steps: [{repeat: forever, steps: [io: 1ms, python: 500us]}]}]"

func TestAConvoyIsCuredBestByAProcessAndAtACostByTheInterval(t *testing.T) {
	d := derived(t, convoy)
	before := string(d.Experiment.YAML())
	fixes, ids := helpful(t, d, "")
	if ids[0] != "process=hog" || slices.Index(ids, "interval=100us") > slices.Index(ids, "interval=1ms") ||
		slices.Contains(ids, "interval=50ms") {
		t.Errorf("ranked %q", ids)
	}
	// A turn of 6.5 ms loses its 5 ms of waiting, or 4 of them.
	for id, want := range map[string]float64{"process=hog": 6.5 / 1.5, "interpreter=hog": 6.5 / 1.5, "interval=1ms": 6.5 / 2.5} {
		if got := fixes[id].Effects[0].Gain; got < 0.93*want || got > 1.07*want {
			t.Errorf("%s gains %.2f, not %.2f", id, got, want)
		}
	}
	if f := fixes["interval=100us"]; !f.Costly || !strings.Contains(f.Cost.String(), "hog gets") || fixes["process=hog"].Costly {
		t.Errorf("the interval costs %q, and the process %q", f.Cost.String(), fixes["process=hog"].Cost.String())
	}
	if f := fixes["free-threading"]; f.Effects[0].Least > f.Effects[0].Gain/2 || !strings.Contains(f.Times, "–") {
		t.Errorf("free threading has no range: %s", f.Times)
	}
	if string(d.Experiment.YAML()) != before {
		t.Error("a fix changed the experiment that it was made from")
	}
}

func TestTheRankingIsForTheThreadAsked(t *testing.T) {
	d := derived(t, convoy)
	if _, ids := helpful(t, d, "HOG"); !slices.Contains(ids, "interval=50ms") || slices.Contains(ids, "interval=1ms") {
		t.Errorf("ranked %q", ids)
	}
	if _, err := Advise(t.Context(), model.Run, d, "nobody"); !errors.Is(err, ErrNoThread) || !strings.Contains(err.Error(), "hog, server") {
		t.Errorf("got %v", err)
	}
}

func TestALongCallIsCuredByReleasingItAndNotByTheInterval(t *testing.T) {
	fixes, ids := helpful(t, derived(t, `[{name: parser, steps: [{repeat: forever, steps: [native: 73ms]}]},
  {name: beat, steps: [{repeat: forever, every: 10ms, steps: [python: 50us]}]}]`), "")
	if release, interval := fixes["release=parser"], fixes["interval=100us"]; !release.Helps || release.Effects[0].Measure != Delay ||
		release.Effects[0].Gain < 50 || interval.Helps && interval.Effects[0].Gain > 1.5 {
		t.Errorf("ranked %q, with %+v", ids, release.Effects)
	}
}

func TestAPoolThatIsTooSmallNeedsThreadsAndNothingElse(t *testing.T) {
	_, ids := helpful(t, derived(t, "[{name: pool, count: 2, steps: [{repeat: forever, steps: [io: 2ms, python: 20us, io: 2ms]}]}]"), "")
	if !slices.Equal(ids, []string{"threads=4:pool"}) {
		t.Errorf("ranked %q", ids)
	}
}

func TestAPoolIsAdvisedAndNotTheMainThreadThatGathersItsResults(t *testing.T) {
	for work, want := range map[string]string{"python: 20us, sleep: 20ms": "threads=4:pool", "python: 20ms": "process=pool"} {
		d := derived(t, `[{name: main, main: true, steps: [{repeat: forever, steps: [{get: done, steps: [python: 20us]}]}]},
  {name: pool, count: 2, steps: [{repeat: forever, steps: [`+work+`, put: done]}]}]`)
		fixes, ids := helpful(t, d, "")
		if len(ids) == 0 || ids[0] != want || fixes[want].Effects[0].Thread != "pool" || math.Abs(fixes[want].Effects[0].Gain-2) > 0.2 {
			t.Errorf("%s: ranked %q, with %+v", work, ids, fixes[want].Effects)
		}
	}
}

func TestAThreadGainsFromTheSizeOfThePoolThatFeedsIt(t *testing.T) {
	d := derived(t, `[{name: reader, steps: [{repeat: forever, steps: [{get: done, steps: [python: 20us]}]}]},
  {name: pool, count: 2, main: true, steps: [{repeat: forever, steps: [python: 20us, sleep: 20ms, put: done]}]}]`)
	if _, ids := helpful(t, d, "reader"); !slices.Equal(ids, []string{"threads=4:pool"}) {
		t.Errorf("ranked %q", ids)
	}
}

func TestAStarvedThreadHasAFiniteGain(t *testing.T) {
	figures := func(turns, mean float64) *derive.Figures {
		return &derive.Figures{
			Wall: 2, Threads: map[string]*derive.ThreadFigures{"a": {Count: 1, Turns: turns, Life: 2}},
			Series: map[string]*derive.SeriesFigures{
				"q": {Latency: derive.Mean{Total: mean, Runs: 1}, Arrived: 100, Finished: turns},
			},
		}
	}
	starved, well := figures(0, 2), figures(100, 0.5)
	if got := effect(derive.Role{Name: "a"}, starved, well).Gain; got != 100 {
		t.Errorf("ending starvation gains %v", got)
	}
	if got := effect(derive.Role{Name: "a", Series: "q"}, well, starved).Gain; got != 0.25 {
		t.Errorf("answering nobody gains %v", got)
	}
}

func TestAPanicInATrialIsAnError(t *testing.T) {
	broken := func(context.Context, *spec.Experiment, model.Options, trace.Sink) error { panic("broken") }
	if _, err := Advise(t.Context(), broken, derived(t, convoy), ""); !errors.Is(err, panics.ErrInternal) {
		t.Errorf("got %v", err)
	}
}

func TestAFixGetsNoCreditForAWaitThatOnlyTheReplayHad(t *testing.T) {
	for _, threads := range []string{
		"[{name: a, steps: [python: forever]}, {name: b, steps: [{repeat: forever, steps: [io: 1ms, python: 1ms]}]}]",
		"[{name: a, steps: [python: forever]}, {name: b, steps: [{repeat: forever, every: 100ms, steps: [python: 1ms]}]}]",
	} {
		faithful, _ := helpful(t, derived(t, threads), "b")
		// The trace claims an interval that makes the replay wait ten times as long.
		misled, _ := helpful(t, derivedFrom(t, threads, func(meta *trace.Meta) { meta.Interpreters[0].SwitchInterval *= 10 }), "b")
		want, got := faithful["process=a"].Effects[0], misled["process=a"].Effects[0]
		if math.Abs(got.Gain/want.Gain-1) > 0.2 || math.Abs(got.Before/want.Before-1) > 0.2 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
