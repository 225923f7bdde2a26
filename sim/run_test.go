package sim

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

	"go.uber.org/goleak"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	small   = `{python: "2.7", threads: [{count: 2, steps: [{countdown: 50000}]}]}`
	endless = `{python: "2.7", duration: 24h, threads: [{count: 2, steps: [{python: forever}]}]}`
)

func jobOf(t testing.TB, text string, edits ...string) Job {
	t.Helper()
	return Job{Experiment: spectest.Parse(t, text, edits...)}
}

func plainTrace(t *testing.T, experiment *spec.Experiment) *trace.Trace {
	t.Helper()
	return spectest.Simulate(t, experiment, model.Options{})
}

func TestKeptRunEqualsPlainRun(t *testing.T) {
	for seed := range int64(20) {
		experiment := spectest.Random(seed)
		want := plainTrace(t, experiment)
		kept, err := Keep(t.Context(), Job{Experiment: experiment}, Options{account: newTurns(1).account(Visitor)})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var got trace.Trace
		if err := kept.Replay(&got); err != nil || !slices.Equal(got.Events, want.Events) {
			t.Fatalf("seed %d: the replay differs (%v)", seed, err)
		}
		if state := kept.State(); !reflect.DeepEqual(state.Result.Summary, analysis.Summarize(want)) || !slices.Equal(state.Result.Notes, experiment.Notes()) {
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
		"20,000 steps": {Steps: 20_000},
		"30ms":         {Time: 30 * time.Millisecond},
		"4 MiB":        {Bytes: 4 << 20},
	} {
		validator := trace.NewValidator()
		kept, err := Keep(t.Context(), jobOf(t, endless), Options{Budget: budget, Sinks: []trace.Sink{validator}})
		if err := errors.Join(err, validator.Finish()); err != nil {
			t.Fatalf("%s: %v", limit, err)
		}
		result := kept.State().Result
		if !result.Summary.Partial || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "partial") || !strings.Contains(result.Notes[0], limit) {
			t.Errorf("%s: partial is %v, with notes %q", limit, result.Summary.Partial, result.Notes)
		}
	}
}

func TestABacklogCannotOutgrowItsLimit(t *testing.T) {
	const flooded = `{duration: 1h, arrivals: [{queue: q, rate: 1e7, steady: true}], threads: [{steps: [{get: q, steps: [sleep: 1h]}]}]}`
	result, err := Run(t.Context(), jobOf(t, flooded), Options{})
	if err != nil || !result.Summary.Partial || !strings.Contains(result.Notes[0], "2,000,000 requests") {
		t.Errorf("got %+v, %v", result, err)
	}
	// Tasks make few events, so only their own memory can reach this budget.
	kept, err := Keep(t.Context(), jobOf(t, `{threads: [{steps: [{tasks: 9000, steps: [io: 1s]}]}]}`), Options{Budget: Budget{Bytes: 8 << 20}})
	if result := kept.State().Result; err != nil || !result.Summary.Partial || !strings.Contains(result.Notes[0], "8 MiB") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestARunWithNoEventsTakesTurns(t *testing.T) {
	const silent = `{duration: 24h, threads: [{steps: [{repeat: 1, steps: [{repeat: forever, steps: [python: 1ns]}]}]}]}`
	turns, computing := newTurns(1), make(chan struct{})
	heavy := jobOf(t, silent)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		begun := sync.OnceFunc(func() { close(computing) })
		_, _ = Run(ctx, heavy, Options{account: turns.account(Visitor), Sinks: []trace.Sink{described(begun)}})
	})
	<-computing
	if result, err := Run(ctx, jobOf(t, small), Options{account: turns.account(Visitor), Budget: Budget{Time: time.Minute}}); err != nil || result.Summary.Partial {
		t.Errorf("got %+v, %v", result, err)
	}
	cancel()
	running.Wait()
}

func TestArithmeticThatCannotBeDoneIsBadInput(t *testing.T) {
	for step, want := range map[string]string{
		`{bytecode: x = 1 // y}`:                         "division by zero",
		`{increment: n, by: 1e12}`:                       "64 bits",
		`{bytecode: n *= -1}, {increment: n, by: -1e12}`: "64 bits",
	} {
		_, err := Run(t.Context(), jobOf(t, `{counters: {n: 9007199254740991}, threads: [{steps: [{bytecode: n *= 1024}, `+step+`]}]}`), Options{})
		if !IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", step, err)
		}
	}
}

type described func()

func (f described) Describe(*trace.Meta)    { f() }
func (described) Write([]trace.Event) error { return nil }

type sinkFunc func([]trace.Event) error

func (sinkFunc) Describe(*trace.Meta)               {}
func (f sinkFunc) Write(events []trace.Event) error { return f(events) }

func TestFailuresStopTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// In this order, since the last cancels the context.
	for _, c := range []struct {
		want string
		sink sinkFunc
	}{
		{"disk full", func([]trace.Event) error { return errors.New("disk full") }},
		{"internal error: broken", func([]trace.Event) error { panic("broken") }},
		{"context canceled", func([]trace.Event) error { cancel(); return nil }},
	} {
		if _, err := Run(ctx, jobOf(t, endless), Options{Sinks: []trace.Sink{c.sink}}); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestSourceMustEndItsTrace(t *testing.T) {
	silent := func(context.Context, trace.Sink) error { return nil }
	if _, err := Run(t.Context(), Job{Source: silent}, Options{}); err == nil {
		t.Error("an empty trace passed for a healthy one")
	}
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
		result, err := Run(t.Context(), job, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Baseline(t.Context(), job.Experiment, result.Summary, Options{}); err != nil || got < c.want || got > c.want*1.05 {
			t.Errorf("%v: got %v, %v; want %v", c.edits, got, err, c.want)
		}
	}
}

func BenchmarkCountdown(b *testing.B) {
	job := jobOf(b, small, "threads[0].steps[0].countdown=50000000")
	b.Run("run", func(b *testing.B) {
		for b.Loop() {
			if _, err := Run(b.Context(), job, Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("keep", func(b *testing.B) {
		for b.Loop() {
			if _, err := Keep(b.Context(), job, Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
