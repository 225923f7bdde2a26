package analysis

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

// realRun is a real interpreter's run of an experiment. Thread b never asks for the GIL, and no job finishes.
const realRun = `{"origin": "measured", "cores": 2, "interpreters": [{"name": "main", "protocol": "timed"}],
	"threads": [{"name": "a"}, {"name": "b"}], "series": [{"name": "beat"}], "counters": [{"name": "n"}],
	"reported": {"loops": [3, 0], "counters": [99], "series": [{}]}}
	0 a start
	0 b start
	0 a request
	0 a acquire
	0 a seen object=1
	2ms a collect
	3ms a collected value=7
	8ms - end time-up`

// checkJSON wants some keys in a value's JSON, and not others.
func checkJSON(t *testing.T, value any, present, absent string) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]bool{present: true, absent: false} {
		for key := range strings.FieldsSeq(keys) {
			if strings.Contains(string(text), `"`+key+`":`) != want {
				t.Errorf("%s should be there: %v, in %s", key, want, text)
			}
		}
	}
}

func TestWhatWasNotMeasuredIsLeftOut(t *testing.T) {
	run := tracetest.Written(t, realRun)
	s := Summarize(run)
	checkJSON(t, s, "cores_busy failed_wakeups timeouts drop_requests", "preemptions cpu_s core_wait_s")
	checkJSON(t, s.Threads[1], "loops count total", "p50 p99 max")
	checkJSON(t, s.Series, "finished count", "arrived unfinished missed total p50 p99 max")
	checkJSON(t, s.Heaps, "collected p99", "allocated freed_at_once garbage kept")
	checkJSON(t, summarizeRange(t, run, 0, trace.Millisecond), "cores_busy", "loops")
	checkJSON(t, summarizeRange(t, run, trace.Second, 2*trace.Second), "", "cores_busy")
	want := []FindingKind{Throttled, SignalDelay, LostUpdate, RefcountRace, Deadlock}
	if !slices.Equal(s.Unchecked, want) {
		t.Errorf("unchecked: %v", s.Unchecked)
	}

	run.Meta.Reported, run.Meta.Imported = nil, trace.FromOtherTool
	s = Summarize(run)
	checkJSON(t, s, "acquires handoffs", "loops failed_wakeups timeouts drop_requests")
	if !slices.Contains(s.Unchecked, Thrashing) {
		t.Errorf("unchecked in another tool's file: %v", s.Unchecked)
	}
}

func TestAMeasuredZeroIsKept(t *testing.T) {
	s := Summarize(spectest.Run(t, `threads: [{steps: [python: 1ms]}]`))
	checkJSON(t, s, "preemptions failed_wakeups timeouts drop_requests loops cpu_s core_wait_s p99", "")
	if *s.FailedWakeups != 0 || len(s.Unchecked) != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestARealCoreIsNotKnownToBeIdle(t *testing.T) {
	got := NewExplainer(memory{tracetest.Written(t, realRun)}).Moment(trace.Millisecond).Cores
	if want := []CoreMoment{{}, {"a", "python"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestARealCounterIsKnownOnlyAtTheEnd(t *testing.T) {
	x := NewExplainer(memory{tracetest.Written(t, realRun)})
	checkJSON(t, x.Moment(5*trace.Millisecond).Counters, "name", "value expected")
	checkJSON(t, x.Moment(5*trace.Millisecond).Heaps, "collected", "kept garbage")
	if n := x.Moment(8 * trace.Millisecond).Counters[0]; n.Value == nil || *n.Value != 99 || n.Expected != nil {
		t.Errorf("at the end it is %+v", n)
	}
}
