package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

// stoppedHeartbeat beats every 10 ms until one C call takes the GIL for good.
const stoppedHeartbeat = `
duration: 2005ms
threads:
  - {name: beat, steps: [{repeat: forever, every: 10ms, deadline: 20ms, steps: [python: 100us]}]}
  - {name: blocker, steps: [sleep: 105ms, native: 10s]}`

func TestTheTurnsOfAStoppedTimerFallDueAllTheSame(t *testing.T) {
	for edit, want := range map[string][3]int64{
		"seed=1":                             {200, 10, 188},
		"threads.beat.count=3":               {600, 30, 564},
		"threads.beat.steps[0].repeat=50":    {50, 10, 40},
		"threads.blocker.steps[0].sleep=1ms": {200, 0, 198}, // before the first beat
		"threads.blocker.steps[1].native=1s": {200, 200, 99},
	} {
		s := Summarize(spectest.Run(t, stoppedHeartbeat, edit)).Series[0]
		if got := [3]int64{*s.Arrived, s.Finished, *s.Missed}; got != want || *s.Unfinished != want[0]-want[1] {
			t.Errorf("with %s: arrived, finished and missed are %v, want %v", edit, got, want)
		}
	}
	s := Summarize(spectest.Run(t, stoppedHeartbeat)).Series[0]
	longest, atLeast := s.Worse(func(p Percentiles) *float64 { return p.Max })
	if !atLeast || math.Abs(*longest-1.895) > 0.001 {
		t.Errorf("the longest latency is %v, or more: %v", *longest, atLeast)
	}
}

func TestARangeCountsTheJobsThatWaitThroughIt(t *testing.T) {
	s := summarizeRange(t, spectest.Run(t, stoppedHeartbeat), 1005*trace.Millisecond, 1505*trace.Millisecond).Series[0]
	if *s.Arrived != 50 || s.Finished != 0 || *s.Unfinished != 140 || *s.Missed != 138 || s.Latency.P99 != nil {
		t.Errorf("%d arrived, %d are unfinished and %d missed: %+v", *s.Arrived, *s.Unfinished, *s.Missed, s)
	}
}

// slowLatencies lists how long each job of a series has taken by the end, and counts those that are unfinished.
func slowLatencies(run *trace.Trace, series int) (all []trace.Time, unfinished int64) {
	end, period := run.Events[len(run.Events)-1].At, run.Meta.Series[series].Period
	var due []trace.Time
	for _, e := range run.Events {
		switch age := trace.Time(e.Value); {
		case int(e.Object) != series:
		case e.Kind == trace.Timer:
			for turn := int64(1); (e.Value == 0 || turn <= e.Value) && e.At+trace.Time(turn)*period <= end; turn++ {
				due = append(due, e.At+trace.Time(turn)*period)
			}
		case e.Kind == trace.JobArrive && period == 0:
			due = append(due, e.At-age)
		case e.Kind == trace.JobFinish:
			i := slices.Index(due, e.At-age)
			all, due = append(all, age), slices.Delete(due, i, i+1)
		}
	}
	for _, at := range due {
		all = append(all, end-at)
	}
	slices.Sort(all)
	return all, int64(len(due))
}

// checkJobs compares a run's series with a slow reading, and returns the number of unfinished jobs.
func checkJobs(t *testing.T, run *trace.Trace, missedWithin int64) (total int64) {
	t.Helper()
	for i, s := range Summarize(run).Series {
		all, unfinished := slowLatencies(run, i)
		if *s.Arrived != int64(len(all)) || *s.Unfinished != unfinished {
			t.Fatalf("%d arrived and %d are unfinished, want %d and %d",
				*s.Arrived, *s.Unfinished, len(all), unfinished)
		}
		deadline := run.Meta.Series[i].Deadline
		onTime, _ := slices.BinarySearch(all, deadline+1)
		missed := int64(len(all) - onTime)
		if (s.Missed != nil) != (deadline > 0) || (s.LatencyAtLeast != nil) != (unfinished > 0) {
			t.Fatalf("a figure is missing, or should be: %+v", s)
		}
		if deadline > 0 && (*s.Missed > missed || *s.Missed < missed-missedWithin) {
			t.Fatalf("want %d missed in %+v", missed, s)
		}
		if unfinished > 0 {
			median, longest := all[(len(all)-1)/2].Seconds(), all[len(all)-1].Seconds()
			got := s.LatencyAtLeast
			if math.Abs(*got.P50-median) > median/80 || math.Abs(*got.Max-longest) > longest/1000 {
				t.Fatalf("the latency is at least %v and %v, want %v and %v", *got.P50, *got.Max, median, longest)
			}
		}
		total += unfinished
	}
	return total
}

func TestJobsAgreeWithASlowReading(t *testing.T) {
	unfinished := checkJobs(t, spectest.Run(t, stoppedHeartbeat, "threads.beat.steps[0].every=300us"), 0)
	for seed := range int64(200) {
		unfinished += checkJobs(t, randomRun(t, seed, 2000), 0)
	}
	if unfinished < 6500 {
		t.Errorf("only %d jobs were unfinished", unfinished)
	}
}

func TestAGrowingBacklogTakesBoundedMemory(t *testing.T) {
	run := tracetest.Written(t, `{"series": [{"deadline_ns": 1000000}], "interpreters": [{}], "threads": [{"name": "a"}]}
		0 a start
		0 - end`)
	run.Events = run.Events[:1]
	random, now, served := rand.New(rand.NewPCG(1, 1)), trace.Time(0), 0
	var due []trace.Time
	for i := range 4 * maxPending {
		now += trace.Time(random.IntN(2000))
		due = append(due, now)
		run.Events = append(run.Events, trace.Event{At: now, Thread: trace.NoThread, Kind: trace.JobArrive})
		if i%64 == 0 {
			latency := int64(now - due[served])
			run.Events = append(run.Events, trace.Event{At: now, Kind: trace.JobFinish, Value: latency})
			served++
		}
	}
	checkJobs(t, run, 16)
	a := New()
	a.Describe(run.Meta)
	if err := a.Write(run.Events); err != nil || len(a.series[0].pending) > maxPending {
		t.Errorf("it keeps %d entries: %v", len(a.series[0].pending), err)
	}
}
