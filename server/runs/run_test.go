package runs

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sort"
	"strings"
	"sync"
	"testing"
	"time"

	"gilscope/sim"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	small   = `{python: "2.7", threads: [{count: 2, steps: [{countdown: 50000}]}]}`
	endless = `{python: "2.7", duration: 24h, threads: [{count: 2, steps: [{python: forever}]}]}`
)

func jobOf(t testing.TB, text string, edits ...string) sim.Job {
	t.Helper()
	return sim.Job{Experiment: spectest.Parse(t, text, edits...)}
}

// cacheWith has room for any run that keeps to the budget.
func cacheWith(t *testing.T, budget Budget) *Cache {
	cache := newCache(t, 1<<30)
	cache.limits.Run = budget
	return cache
}

func TestKeptRunEqualsPlainRun(t *testing.T) {
	for seed := range int64(20) {
		experiment := spectest.Random(seed)
		want := plainTrace(t, experiment)
		kept := open(t, newCache(t, 1<<30), sim.Job{Experiment: experiment}, Visitor)
		finish(t, kept)
		var got trace.Trace
		if err := kept.Replay(&got); err != nil || !slices.Equal(got.Events, want.Events) {
			t.Fatalf("seed %d: the replay differs (%v)", seed, err)
		}
		if state := kept.State(); !reflect.DeepEqual(state.Result.Summary, analysis.Summarize(want)) ||
			!reflect.DeepEqual(state.Result.Notes, experiment.Notes()) {
			t.Fatalf("seed %d: the result differs: %+v", seed, state.Result)
		}
	}
}

func TestLogAgreesWithSlice(t *testing.T) {
	all := plainTrace(t, jobOf(t, small).Experiment).Events
	if len(all) < 3*blockEvents {
		t.Fatalf("%d events do not fill several blocks", len(all))
	}
	random := rand.New(rand.NewPCG(1, 1))
	var log Log
	for written := 0; written < len(all); {
		// Whole blocks are the edge case.
		n := min(len(all)-written, []int{1 + random.IntN(3000), blockEvents - written%blockEvents}[random.IntN(2)])
		log.append(all[written : written+n])
		written += n
		for range 20 {
			from, buffer := random.IntN(written+2), make([]trace.Event, random.IntN(5000))
			want := all[min(from, written):min(from+len(buffer), written)]
			if got := buffer[:log.Read(int64(from), buffer)]; !slices.Equal(got, want) {
				t.Fatalf("Read(%d, %d) of %d gave %d events, or the wrong ones", from, len(buffer), written, len(got))
			}
			at := all[random.IntN(len(all))].At + trace.Time(random.IntN(2))
			if got, want := log.Search(at), sort.Search(written, func(i int) bool { return all[i].At >= at }); got != int64(want) {
				t.Fatalf("Search(%d) of %d = %d, want %d", at, written, got, want)
			}
		}
	}
}

func TestBudgetsGiveValidPartialRuns(t *testing.T) {
	for limit, budget := range map[string]Budget{
		"20,000 steps": {Budget: sim.Budget{Steps: 20_000}},
		"30ms":         {Budget: sim.Budget{Time: 30 * time.Millisecond}},
		"4 MiB":        {Bytes: 4 << 20},
	} {
		kept, validator := open(t, cacheWith(t, budget), jobOf(t, endless), Visitor), trace.NewValidator()
		result := finish(t, kept)
		if err := errors.Join(kept.Replay(validator), validator.Finish()); err != nil {
			t.Fatalf("%s: %v", limit, err)
		}
		if !result.Summary.Partial || len(result.Notes) != 1 || !strings.Contains(result.Notes[0].String(), "partial") ||
			!strings.Contains(result.Notes[0].String(), limit) {
			t.Errorf("%s: partial is %v, with notes %q", limit, result.Summary.Partial, result.Notes)
		}
	}
}

func TestABacklogCannotOutgrowItsLimit(t *testing.T) {
	const flooded = `{duration: 1h, arrivals: [{queue: q, rate: 1e7, steady: true}], threads: [{steps: [{get: q, steps: [sleep: 1h]}]}]}`
	result, err := sim.Run(t.Context(), jobOf(t, flooded), sim.Options{})
	if err != nil || !result.Summary.Partial || !strings.Contains(result.Notes[0].String(), "2,000,000 requests") {
		t.Errorf("got %+v, %v", result, err)
	}
	// Tasks make few events, so only their own memory can reach this budget.
	run := cacheWith(t, Budget{Bytes: 8 << 20}).Runner(Visitor)
	result, err = run(t.Context(), jobOf(t, `{threads: [{steps: [{tasks: 9000, steps: [io: 1s]}]}]}`))
	if err != nil || !result.Summary.Partial || !strings.Contains(result.Notes[0].String(), "8 MiB") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestARunWithNoEventsTakesTurns(t *testing.T) {
	const silent = `{duration: 24h, threads: [{steps: [{repeat: 1, steps: [{repeat: forever, steps: [python: 1ns]}]}]}]}`
	scheduler, computing := newScheduler(1), make(chan struct{})
	heavy := jobOf(t, silent)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		begun := sync.OnceFunc(func() { close(computing) })
		_, _ = admit(ctx, heavy, sim.Options{Sinks: []trace.Sink{described(begun)}}, scheduler.account(Visitor), &footprint{})
	})
	<-computing
	result, err := admit(ctx, jobOf(t, small), sim.Options{Budget: sim.Budget{Time: time.Minute}}, scheduler.account(Visitor), &footprint{})
	if err != nil || result.Summary.Partial {
		t.Errorf("got %+v, %v", result, err)
	}
	cancel()
	running.Wait()
}

func TestBaseline(t *testing.T) {
	for _, c := range []struct {
		edits []string
		want  float64
	}{
		{nil, 0.03},
		{[]string{"duration=5ms"}, 0}, // The work is not all done.
	} {
		job := jobOf(t, `{python: 3.14t, threads: [{count: 3, steps: [{sleep: 10ms}]}]}`, c.edits...)
		result, err := sim.Run(t.Context(), job, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Baseline(t.Context(), job.Experiment, result.Summary, sim.Budget{}.Run); err != nil || got < c.want || got > c.want*1.05 {
			t.Errorf("%v: got %v, %v; want %v", c.edits, got, err, c.want)
		}
	}
}

func BenchmarkCountdown(b *testing.B) {
	job := jobOf(b, small, "threads[0].steps[0].countdown=50000000")
	b.Run("run", func(b *testing.B) {
		for b.Loop() {
			if _, err := sim.Run(b.Context(), job, sim.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("keep", func(b *testing.B) {
		for b.Loop() {
			if _, err := Keep(b.Context(), job, sim.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func plainTrace(t *testing.T, experiment *spec.Experiment) *trace.Trace {
	t.Helper()
	return spectest.Simulate(t, experiment, model.Options{})
}

type described func()

func (f described) Describe(*trace.Meta) { f() }

func (described) Write([]trace.Event) error { return nil }
