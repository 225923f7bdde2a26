package analysis

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func summarizeRange(t *testing.T, run *trace.Trace, from, to trace.Time) *Summary {
	t.Helper()
	s, err := SummarizeRange(t.Context(), tracetest.Replay(run), from, to, Summarize(run).Findings)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// sums lists the figures that add up over time.
func sums(s *Summary) []float64 {
	all := []float64{s.Wall, 0, float64(s.Acquires), float64(s.Handoffs), float64(*s.FailedWakeups), float64(s.Events)}
	if s.Wall > 0 {
		all[1] = s.Wall * *s.CoresBusy
	}
	for _, t := range s.Threads {
		all = append(all, t.GILHeld, t.GILWait.Total, *t.CPU, *t.CoreWait, float64(*t.Loops), float64(*t.FailedWakeups))
	}
	for _, c := range s.Cores {
		all = append(all, c.Python, c.Native, c.Overhead, c.Idle)
	}
	for _, series := range s.Series {
		all = append(all, float64(*series.Arrived), float64(series.Finished), *series.Latency.Total)
	}
	return all
}

func TestRangesAddUpToTheWholeRun(t *testing.T) {
	for seed := range int64(100) {
		run := randomRun(t, seed, 3000)
		whole, random := Summarize(run), rand.New(rand.NewPCG(uint64(seed), 1))
		cuts := []trace.Time{0, run.Events[random.IntN(len(run.Events))].At, trace.Time(random.Float64() * whole.Wall * 1e9), math.MaxInt64}
		slices.Sort(cuts)
		left := sums(whole)
		for i := range cuts[1:] {
			for j, figure := range sums(summarizeRange(t, run, cuts[i], cuts[i+1])) {
				left[j] -= figure
				if figure < 0 {
					t.Fatalf("seed %d: figure %d is %v", seed, j, figure)
				}
			}
		}
		if j := slices.IndexFunc(left, func(rest float64) bool { return math.Abs(rest) > 1e-9 }); j >= 0 {
			t.Errorf("seed %d, cut at %v: figure %d is off by %v", seed, cuts, j, left[j])
		}
		if all := summarizeRange(t, run, 0, math.MaxInt64); !reflect.DeepEqual(all.Threads, whole.Threads) ||
			!reflect.DeepEqual(all.Findings, whole.Findings) {
			t.Errorf("seed %d: the range of everything differs from the run", seed)
		}
	}
}

func TestARangeOfARecording(t *testing.T) {
	run := tracetest.Written(t, `{"origin": "measured", "cores": 1, "interpreters": [{"protocol": "timed"}],
		"threads": [{"name": "a"}, {"name": "b"}]}
		0s a start
		0s b start
		0s a request
		0s a acquire
		100ms b request
		400ms a cpu-time value=200000000
		400ms a release drop-request
		400ms b acquire
		500ms - end finished`)
	s := summarizeRange(t, run, 200*trace.Millisecond, 300*trace.Millisecond)
	if s.Wall != 0.1 || *s.CoresBusy != 0.5 || s.Threads[0].GILHeld != 0.1 || *s.Threads[1].GILWait.Max != 0.1 ||
		s.Handoffs != 0 || !slices.Contains(kinds(s), LongHold) {
		t.Errorf("within the hold: %+v", s)
	}
	if s := summarizeRange(t, run, 450*trace.Millisecond, trace.Second); s.Wall != 0.05 ||
		s.Threads[1].GILWait.Count != 0 || len(s.Findings) != 0 {
		t.Errorf("after it: %+v", s)
	}
}
