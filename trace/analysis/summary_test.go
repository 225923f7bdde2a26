package analysis

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func TestHistogramAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var h Histogram
		lengths := make([]trace.Time, 1+random.IntN(500))
		for i := range lengths {
			lengths[i] = trace.Time(random.Int64N(1 << random.IntN(50)))
			h.Add(lengths[i])
		}
		slices.Sort(lengths)
		for _, percent := range []int64{1, 50, 99, 100} {
			want := lengths[int(math.Ceil(float64(percent*int64(len(lengths)))/100))-1]
			if got := h.percentile(percent); max(got-want, want-got) > want/100 {
				t.Fatalf("p%d of %d lengths is %d, want %d", percent, len(lengths), got, want)
			}
		}
	}
}

// slowThread follows one thread through a whole trace, by itself.
func slowThread(run *trace.Trace, id trace.ThreadID) (states map[string]float64, held, waited, onCore trace.Time) {
	var status trace.Status
	var last trace.Time
	spent := map[trace.State]trace.Time{}
	hasGIL := run.Meta.Interpreters[run.Meta.Threads[id].Interpreter].Protocol != trace.NoGIL
	for _, e := range run.Events {
		length := e.At - last
		spent[status.State(hasGIL, true)] += length
		for total, counts := range map[*trace.Time]bool{&held: status.Holding, &waited: status.Waiting, &onCore: status.Running} {
			if counts {
				*total += length
			}
		}
		last = e.At
		if e.Thread == id {
			status.Apply(&e)
		}
	}
	states = map[string]float64{}
	for state, length := range spent {
		if state != trace.Absent && length > 0 {
			states[state.String()] = length.Seconds()
		}
	}
	return states, held, waited, onCore
}

func TestSummaryAgreesWithASlowReading(t *testing.T) {
	for seed := range int64(80) {
		run := randomRun(t, seed, 2000)
		s := Summarize(run)
		var busy float64
		for id, thread := range s.Threads {
			states, held, waited, onCore := slowThread(run, trace.ThreadID(id))
			if !reflect.DeepEqual(thread.States, states) || thread.GILHeld != held.Seconds() ||
				thread.GILWait.Total != waited.Seconds() || *thread.CPU != onCore.Seconds() {
				t.Fatalf("seed %d: got %+v, want %v, held %d, waited %d, on a core %d", seed, thread, states, held, waited, onCore)
			}
			busy += *thread.CPU
		}
		for _, core := range s.Cores {
			if core.Idle < 0 || math.Abs(core.Python+core.Native+core.Overhead+core.Idle-s.Wall) > 1e-9 {
				t.Fatalf("seed %d: %+v does not add up to %v", seed, core, s.Wall)
			}
		}
		if math.Abs(busy-*s.CoresBusy*s.Wall) > 1e-9 {
			t.Fatalf("seed %d: threads ran for %v, and cores for %v", seed, busy, *s.CoresBusy*s.Wall)
		}
		if text, err := json.Marshal(s); err != nil || strings.Contains(string(text), ":null") {
			t.Fatalf("seed %d: %v in %s", seed, err, text)
		}
	}
}

func TestBatchesAndEarlySummariesChangeNothing(t *testing.T) {
	runs := []*trace.Trace{spectest.Run(t, countdown, "threads.worker.steps[0].countdown=200000")}
	for seed := range int64(60) {
		runs = append(runs, randomRun(t, seed, 5000))
	}
	for i, run := range runs {
		a, announced := New(), []FindingKind{}
		a.OnFinding = func(f Finding) { announced = append(announced, f.Kind) }
		a.Describe(run.Meta)
		for batch := range slices.Chunk(run.Events, 1+len(run.Events)/17) {
			if early := a.Summary(); !early.Partial || early.Ending != "unfinished" {
				t.Fatalf("run %d: before its end it is %+v", i, early)
			}
			_ = a.Write(batch)
		}
		if got, want := a.Summary(), Summarize(run); !reflect.DeepEqual(got, want) || !slices.Equal(announced, kinds(want)) {
			t.Fatalf("run %d announced %v, and gave\n%+v\nwant\n%+v", i, announced, got, want)
		}
	}
}

func TestSummaryOfARecording(t *testing.T) {
	s := Summarize(tracetest.Written(t, `{"origin": "measured", "cores": 2, "interpreters": [{"name": "main", "protocol": "timed"}],
		"threads": [{"name": "a"}, {"name": "b"}], "series": [{"name": "beat", "deadline_ns": 1000}],
		"counters": [{"name": "n"}], "reported": {"loops": [0, 7, 9], "counters": [5]}}
		0 a start
		0 a request
		0 a acquire
		1ms b start
		1ms b request
		2ms a collect
		3ms a collected
		4ms a cpu-time value=4000000
		4ms a release io
		4ms b acquire
		5ms b job-arrive
		5ms b job-arrive
		5ms b job-finish value=2000
		6ms - lost value=3
		6ms a request
		8ms - end cut-off`))
	a, b, series := s.Threads[0], s.Threads[1], s.Series[0]
	got := []any{s.Partial, s.Ending, s.LostEvents, *s.CoresBusy, len(s.Cores), s.Handoffs, *a.GILWait.Max, b.GILHeld, *b.Loops,
		*series.Missed, *series.Unfinished, *s.Heaps[0].Pauses.Max, s.Counters["n"], len(s.Updates)}
	want := []any{true, "cut-off", int64(3), 0.5, 0, int64(1), 0.002, 0.004, int64(7), int64(2), int64(1), 0.001, int64(5), 0}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkAnalyzer(b *testing.B) {
	spectest.BenchmarkReader(b, func(run *trace.Trace) { Summarize(run) })
}

// BenchmarkValidator is here because its own package cannot import the model.
func BenchmarkValidator(b *testing.B) {
	run := spectest.Run(b, countdown)
	for b.Loop() {
		if err := run.Validate(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(run.Events)), "ns/event")
}
