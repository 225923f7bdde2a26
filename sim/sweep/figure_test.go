package sweep

import (
	"slices"
	"testing"

	"gilscope/sim"
	"gilscope/sim/spec/spectest"
)

func sweepOver(t *testing.T, experiment, varied string, budget sim.Budget) []Point {
	t.Helper()
	axis, err := ParseAxis(varied)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := NewPlan(spectest.Parse(t, experiment), []Axis{axis}, 1)
	if err != nil {
		t.Fatal(err)
	}
	points := make([]Point, plan.Len())
	if err := plan.Run(t.Context(), budget.Run, func(p Point) error { points[p.Index] = p; return nil }); err != nil {
		t.Fatal(err)
	}
	return points
}

func (p *Point) figure(metric Metric, of string) Figure {
	return p.Figures[slices.IndexFunc(p.Figures, func(f Figure) bool { return f.Metric == metric && f.Of == of })]
}

func missing(f Figure) bool { return f.Runs == 0 && f.Mean == nil && f.Min == nil && f.Max == nil }

func TestAServiceThatStopsDoesNotLookFast(t *testing.T) {
	points := sweepOver(t, `
duration: 1s
arrivals: [{queue: requests, rate: 100, steady: true}]
threads:
  - {name: server, steps: [{repeat: forever, steps: [{get: requests, steps: [python: 1ms]}]}]}
  - {name: blocker, steps: [sleep: 1ms, native: 10s]}`, "threads.blocker.steps[0].sleep=1ms, 55ms, 2s", sim.Budget{})
	never, briefly, always := &points[0], &points[1], &points[2]
	if got := never.figure(LatencyP99, "requests"); got.Runs != 1 || !got.AtLeast || *got.Mean < 0.9 {
		t.Errorf("with no request served, the latency is %+v", got)
	}
	if got := briefly.figure(LatencyP99, "requests"); !got.AtLeast || *got.Mean < 0.9 {
		t.Errorf("with a few served, the latency is %v: %+v", *got.Mean, got)
	}
	if got := always.figure(LatencyP99, "requests"); got.AtLeast || *got.Mean > 0.002 {
		t.Errorf("with all served, the latency is %v: %+v", *got.Mean, got)
	}
	// The server's turns were counted, and were none. The blocker has nothing to count.
	turns := never.figure(Throughput, "server")
	if turns.Runs != 1 || *turns.Mean != 0 || !missing(never.figure(Throughput, "blocker")) {
		t.Errorf("got %+v", never.Figures)
	}
}

const oppositeLocks = `
threads:
  - {name: a, steps: [{repeat: 200, steps: [{lock: x, steps: [python: 100us, {lock: y, steps: [python: 100us]}]}]}]}
  - {name: b, steps: [{repeat: 200, steps: [{lock: y, steps: [python: 100us, {lock: x, steps: [python: 100us]}]}]}]}`

func TestARunThatDoesNotEndHasNoTime(t *testing.T) {
	points := sweepOver(t, oppositeLocks, "switch_interval=1ms, 1s", sim.Budget{})
	if p := &points[0]; p.Deadlocks != 1 || !missing(p.figure(Wall, "")) || !missing(p.figure(Throughput, "a")) {
		t.Errorf("the deadlock gave %+v", p)
	}
	if p := &points[1]; p.Deadlocks != 0 || missing(p.figure(Wall, "")) || missing(p.figure(Throughput, "a")) {
		t.Errorf("the whole run gave %+v", p)
	}
	long := `threads: [{steps: [{repeat: 1000000, steps: [io: 1us]}]}]`
	cut := sweepOver(t, long, "cores=1", sim.Budget{Steps: 100})
	if p := &cut[0]; !p.Partial || !missing(p.figure(Wall, "")) {
		t.Errorf("the run that was cut short gave %+v", p)
	}
}

func TestWithNoGILThereIsNoWaitToMeasure(t *testing.T) {
	points := sweepOver(t, `threads: [{steps: [python: 1ms]}]`, "python=3.13, 3.14t", sim.Budget{})
	if missing(points[0].figure(WaitP99, "")) || !missing(points[1].figure(WaitP99, "")) {
		t.Errorf("got %+v", points)
	}
}

func TestOnlyWhatWasMeasuredEntersAMean(t *testing.T) {
	run := func(value *float64) []Figure { return []Figure{single(Wall, "", value)} }
	got := spread([][]Figure{run(nil), run(new(2.0)), run(nil), run(new(4.0))})[0]
	if got.Runs != 2 || *got.Mean != 3 || *got.Min != 2 || *got.Max != 4 {
		t.Errorf("got %v, from %v to %v, of %d runs", *got.Mean, *got.Min, *got.Max, got.Runs)
	}
}
