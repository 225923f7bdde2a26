package analysis

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

// inSegments returns an Explainer whose segments have this many events.
func inSegments(run *trace.Trace, events int64) *Explainer {
	x := NewExplainer(memory{run})
	x.least = events
	return x
}

// slowStops lists the times at which each stride ends.
func slowStops(run *trace.Trace) map[Stride][]trace.Time {
	stops, holders := map[Stride][]trace.Time{ByEvent: nil, ByHandoff: nil}, map[int32]trace.ThreadID{}
	for _, e := range run.Events {
		stops[ByEvent] = append(stops[ByEvent], e.At)
		if e.Kind == trace.Acquire {
			if last, held := holders[e.Object]; held && last != e.Thread {
				stops[ByHandoff] = append(stops[ByHandoff], e.At)
			}
			holders[e.Object] = e.Thread
		}
	}
	return stops
}

func TestSegmentsChangeNoAnswer(t *testing.T) {
	for seed := range int64(60) {
		run, random := randomRun(t, seed, 1500), rand.New(rand.NewPCG(uint64(seed), 0))
		cut, whole, stops := inSegments(run, 7), inSegments(run, 1<<40), slowStops(run)
		for range 12 {
			at := max(run.Events[random.IntN(len(run.Events))].At+trace.Time(random.IntN(3)-1), 0)
			got, want := cut.Moment(at), whole.Moment(at)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d at %d:\ngot  %+v\nwant %+v", seed, at, got, want)
			}
			if text, _ := json.Marshal(got); got.Why.String() == "" || strings.ContainsAny(got.Why.String()+got.Why.In("zh"), "{}") ||
				strings.Contains(string(text), ":null") {
				t.Fatalf("seed %d at %d: %s", seed, at, text)
			}
			for by, times := range stops {
				after, _ := slices.BinarySearch(times, at+1)
				before, _ := slices.BinarySearch(times, at)
				for forward, i := range map[bool]int{true: after, false: before - 1} {
					if to, found := cut.Step(at, by, forward, nil); found != (i >= 0 && i < len(times)) || found && to != times[i] {
						t.Fatalf("seed %d: from %d by %s, forward %v, gave %d, %v", seed, at, by, forward, to, found)
					}
				}
			}
		}
	}
}

func TestExplainerFollowsAGrowingRun(t *testing.T) {
	whole := spectest.Run(t, countdown, "threads.worker.steps[0].countdown=2000")
	growing := &trace.Trace{Meta: whole.Meta, Events: whole.Events[:100]}
	x, end := inSegments(growing, 16), whole.Events[len(whole.Events)-1].At
	x.Moment(end)
	growing.Events = whole.Events
	if got, want := x.Moment(end/2), NewExplainer(memory{whole}).Moment(end/2); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

const battle = `{"origin": "simulated", "cores": 2, "scheduled": true,
	"interpreters": [{"name": "main", "protocol": "tick", "check_interval": 9}], "threads": [{"name": "a"}, {"name": "b"}]}
	0 a start
	0 b start
	0 a on-core
	0 b on-core object=1
	0 a request
	0 a acquire value=9
	1µs b request
	2µs b block object=1
	10µs a release check value=9
	11µs b wakeup
	12µs a request
	12µs a acquire value=9
	18µs b on-core object=1
	19µs b failed-wakeup
	20µs b block object=1
	21µs a preempt
	30µs - end time-up`

func TestWhy(t *testing.T) {
	x := NewExplainer(memory{tracetest.Written(t, battle)})
	for at, want := range map[trace.Time]string{
		500:    "a runs Python, and nobody else wants the GIL.",
		1_000:  "b asks for the GIL, but a holds it.",
		5_000:  "b sleeps until the ticker runs out and a releases the GIL.",
		10_000: "The ticker has run out, so a releases the GIL, and will at once ask for it back.",
		12_000: "a retakes the GIL 2 µs after releasing it, before b can take it.",
		15_000: "b has been woken, but is not on a core yet, and a has the GIL again.",
		19_000: "b woke after 8 µs, but a had already taken the GIL.",
		25_000: "a has lost its core but not the GIL, so b cannot run either.",
		99_000: "The run's time is up.",
	} {
		if got := x.Moment(at).Why.String(); got != want {
			t.Errorf("at %d: got %q, want %q", at, got, want)
		}
	}
	m := x.Moment(19_500)
	if got, want := m.GILs[0].Waiters, []Waiter{{Name: "b", Waited: 18_500, FailedWakeups: new(int64(1))}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the waiters are %+v", got)
	}
	if want := []CoreMoment{{"a", "python"}, {"b", "overhead"}}; !reflect.DeepEqual(m.Cores, want) || m.GILs[0].Ticker != nil {
		t.Errorf("the cores are %+v, and the ticker is %v", m.Cores, m.GILs[0].Ticker)
	}
}

func TestTicksCountDownOneByOne(t *testing.T) {
	x, at := NewExplainer(memory{tracetest.Written(t, battle)}), trace.Time(0)
	for want := int64(8); want >= 0; want-- {
		next, _ := x.Step(at, ByTick, true, nil)
		if back, _ := x.Step(next, ByTick, false, nil); back != at {
			t.Fatalf("from %d on to %d, and back to %d", at, next, back)
		}
		at = next
		if *x.Moment(at).GILs[0].Ticker != want {
			t.Fatalf("at %d the ticker is %d, want %d", at, *x.Moment(at).GILs[0].Ticker, want)
		}
	}
}

func TestSteppingThroughBytecode(t *testing.T) {
	x := NewExplainer(memory{spectest.Run(t, `{python: "2.7", threads: [{steps: [{bytecode: r = (x + y) * 10, locals: {x: 1, y: 2}}]}]}`)})
	var stacks [][]int64
	for at, more := x.Step(0, ByTick, true, nil); more; at, more = x.Step(at, ByTick, true, nil) {
		if thread := x.Moment(at).Threads[0]; thread.Current == len(stacks) {
			stacks = append(stacks, thread.Stack)
		}
	}
	if want := [][]int64{{1}, {1, 2}, {3}, {3, 10}, {30}, {}}; !reflect.DeepEqual(stacks, want) {
		t.Errorf("the stack went %v, want %v", stacks, want)
	}
}

func TestStepByFinding(t *testing.T) {
	x, findings := NewExplainer(memory{tracetest.Written(t, battle)}), []Finding{{Focus: Range{12e-6, 19e-6}}, {Focus: Range{1e-6, 2e-6}}}
	if to, _ := x.Step(2_000, ByFinding, true, findings); to != 12_000 {
		t.Errorf("forward to %d", to)
	}
	shaded := []Finding{{Focus: Range{12e-6, 19e-6}, Episodes: []Range{{1e-6, 2e-6}, {10e-6, 20e-6}, {21e-6, 25e-6}}}}
	var stops []trace.Time
	for at, more := x.Step(0, ByFinding, true, shaded); more; at, more = x.Step(at, ByFinding, true, shaded) {
		stops = append(stops, at/trace.Microsecond)
	}
	if want := []trace.Time{1, 2, 10, 12, 19, 20, 21, 25}; !slices.Equal(stops, want) {
		t.Errorf("it stops at %v µs, want %v", stops, want)
	}
	if to, found := x.Step(1_000, ByFinding, false, findings); found {
		t.Errorf("back to %d, before the first", to)
	}
}

// FuzzValidTraces checks that whatever passes the validator can be summed up and explained.
func FuzzValidTraces(f *testing.F) {
	f.Add([]byte{0, 4, 0, 0, 5, 0, 1, 4, 0, 0, 23, 1, 200, 7, 0})
	f.Fuzz(func(t *testing.T, choices []byte) {
		run := tracetest.Written(t,
			strings.Replace(recording, "{",
				`{"cores": 2, "queues": [{}], "series": [{}], "functions": [{}], "stacks": [{"caller": -1}], "instructions": [{"step": -1}],`, 1)+
				"0 - end")
		run.Events = run.Events[:len(run.Events)-1]
		now := trace.Time(0)
		for c := range slices.Chunk(choices[:min(len(choices)/3*3, 300)], 3) {
			now += trace.Time(c[0]/4) * trace.Millisecond
			e := trace.Event{
				At: now, Thread: []trace.ThreadID{0, 1, 2, trace.NoThread}[c[0]%4], Kind: trace.Kind(int(c[1]) % trace.Kinds),
				Object: int32(c[2]%4) - 1, Value: int64(c[2] / 4 % 16), Detail: c[2] / 64,
			}
			longer := &trace.Trace{Meta: run.Meta,
				Events: append(slices.Clone(run.Events), e, trace.Event{At: now, Thread: trace.NoThread, Kind: trace.End})}
			if longer.Validate() == nil {
				run.Events = append(run.Events, e)
			}
		}
		run.Events = append(run.Events, trace.Event{At: now, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(len(choices) % 4)})
		Summarize(run)
		x := inSegments(run, 5)
		for _, e := range run.Events {
			if x.Moment(e.At).Why.String() == "" || x.Moment(e.At+1).Why.String() == "" {
				t.Fatalf("nothing is said of %v", e)
			}
		}
	})
}

func BenchmarkMoment(b *testing.B) {
	run := spectest.Run(b, countdown, "threads.worker.steps[0].countdown=5000000")
	x, end := NewExplainer(memory{run}), run.Events[len(run.Events)-1].At
	x.Moment(end)
	for b.Loop() {
		x.Moment(rand.N(end))
	}
}
