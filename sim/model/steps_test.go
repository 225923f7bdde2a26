package model_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"gilscope/sim/bytecode"
	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func TestWallTimes(t *testing.T) {
	for _, c := range []struct {
		name, experiment string
		low, high        float64 // milliseconds
	}{
		{"sleeps overlap", `threads: [{count: 8, steps: [sleep: 10ms]}]`, 10.05, 10.2},
		{"io has no slack", `threads: [{steps: [io: 1ms]}]`, 1, 1.04},
		{"C code that releases runs in parallel", `threads: [{count: 2, steps: [{native: 20ms, gil: releases}]}]`, 20, 20.1},
		{"C code that holds does not", `threads: [{count: 2, steps: [native: 20ms]}]`, 40, 40.1},
		{"a blocking call that holds stops the rest", `threads: [{count: 3, steps: [{native: 20ms, blocks: true}]}]`, 60, 60.5},
		{"callbacks need the GIL", `threads: [{count: 2, steps: [{native: 1ms, gil: releases, callbacks: 10, steps: [python: 2ms]}]}]`, 40, 43},
		{"a lock held across I/O", `threads: [{count: 3, steps: [{lock: l, steps: [io: 10ms]}]}]`, 30, 30.3},
		{"subinterpreters have a GIL each", `threads: [{count: 2, interpreter: true, steps: [python: 20ms]}]`, 20, 20.1},
		{"threads of one process share one", `threads: [{count: 2, process: p, steps: [python: 20ms]}]`, 40, 40.2},
		{"affinity", `{python: 3.14t, threads: [{count: 2, affinity: [1], steps: [python: 20ms]}]}`, 40, 40.2},
		{"daemons do not keep the run going", `threads: [{steps: [sleep: 1ms]}, {daemon: true, steps: [sleep: forever]}]`, 1, 1.2},
		{"start and join", `threads: [{steps: [sleep: 5ms, start: w, join: w, sleep: 5ms]}, {name: w, steps: [sleep: 5ms]}]`, 15, 15.6},
		{
			"a bounded queue holds up its producer", `{queues: {q: 1}, threads: [{steps: [{repeat: 4, ` +
				`steps: [put: q]}]}, {daemon: true, steps: [{repeat: forever, steps: [get: q, sleep: 10ms]}]}]}`, 20, 20.5,
		},
		{"recv waits for a send", `threads: [{steps: [recv: s, sleep: 5ms]}, {process: true, steps: [sleep: 5ms, send: s]}]`, 10, 10.3},
		{"tasks overlap their waits", `threads: [{steps: [{tasks: 50, steps: [io: 20ms]}]}]`, 20, 22},
		{"but not their work", `threads: [{steps: [{tasks: 5, steps: [io: 20ms, python: 10ms]}]}]`, 70, 71},
		{
			"tasks await an executor", `threads: [{steps: [{tasks: 4, steps: [submit: q]}]}, {count: 2, ` +
				`daemon: true, steps: [{repeat: forever, steps: [{get: q, steps: [io: 10ms]}]}]}]`, 20, 21,
		},
		{"a timer keeps its rate", `threads: [{steps: [{repeat: 10, every: 2ms, steps: [python: 1ms]}]}]`, 21, 21.2},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := run(t, "%s", c.experiment)
			within(t, "milliseconds", 1000*r.seconds(), c.low, c.high)
			if r.ending() != trace.Finished {
				t.Errorf("ending = %v", r.ending())
			}
		})
	}
}

func TestLostUpdatesFollowEachVersionsCheckPoints(t *testing.T) {
	const counting = `{python: "%s", switch_interval: 50us, threads: [{count: 2, steps: [{repeat: 20000, steps: [%s]}]}]}`
	for python, plainIsSafe := range map[string]bool{"2.7": false, "3.9": false, "3.13": true, "3.14t": false} {
		for step, safe := range map[string]bool{
			"increment: n":                          plainIsSafe,
			"bytecode: n += 1":                      plainIsSafe,
			"{increment: n, steps: [python: 50ns]}": false,
			"{lock: l, steps: [increment: n]}":      true,
		} {
			if r := run(t, counting, python, step); (r.Counters["n"] == 40_000) != safe || r.found("lost-update") == safe {
				t.Errorf("%s, %s: n = %d, findings = %v", python, step, r.Counters["n"], r.findings())
			}
		}
	}
}

func TestReferenceCountsRaceOnlyWithoutProtection(t *testing.T) {
	const sharing = `{python: "%s", threads: [{count: 2, steps: [{repeat: 20000, steps: [reference: %s]}]}]}`
	for python, races := range map[string]bool{"2.7": false, "3.13": false, "3.14t": false, "jython": false, "unsafe": true} {
		if r := run(t, sharing, python, "o"); r.found("refcount-race") != races {
			t.Errorf("%s: findings = %v", python, r.findings())
		}
	}
	const apart = `{python: 3.14t, threads: [{steps: [{repeat: 20000, ` +
		`steps: [reference: a]}]}, {steps: [{repeat: 20000, steps: [reference: b]}]}]}`
	within(t, "cost of sharing", run(t, sharing, "3.14t", "o").seconds()/run(t, apart).seconds(), 1.5, 10)
}

func TestSignalsWaitForTheMainThread(t *testing.T) {
	const ctrlC = `
python: "%s"
signals: [{at: 10ms, ends: true}]
threads:
  - {main: true, steps: [start: worker, {join: worker%s}]}
  - {name: worker, steps: [%s]}`
	within(t, "3.13 answers after an interval", run(t, ctrlC, "3.13", "", "python: 30ms").seconds(), 0.015, 0.0152)
	within(t, "but not during a C call", run(t, ctrlC, "3.13", "", "python: 200us, native: 30ms").seconds(), 0.030, 0.031)
	within(t, "2.7's timed join answers", run(t, ctrlC, "2.7", ", timeout: 1s", "python: 30ms").seconds(), 0.010, 0.011)

	// On CPython 2.7.18, 10,100 iterations made 30,310 releases with a signal pending.
	storm := run(t, ctrlC, "2.7", "", "sleep: 11ms, countdown: 10100")
	within(t, "releases in 2.7's untimed join", len(storm.all(trace.Release)), 30_300, 30_330)
	releases := storm.all(trace.Release)
	exit := slices.IndexFunc(releases, func(e trace.Event) bool { return trace.Reason(e.Detail) == trace.ForExit })
	within(t, "time of the answer", storm.all(trace.SignalHandled)[0].At, releases[exit].At, storm.end().At)
}

func TestDeadlocksEndTheRun(t *testing.T) {
	for name, threads := range map[string]string{
		"two locks": `{steps: [{lock: a, steps: [sleep: 1ms, {lock: b, steps: [io: 1ms]}]}]}, ` +
			`{steps: [{lock: b, steps: [sleep: 1ms, {lock: a, steps: [io: 1ms]}]}]}`,
		"a mutex and the GIL": `{count: 2, steps: [{mutex: m, steps: [sleep: 1ms]}]}`,
		"beside a busy daemon": `{steps: [{lock: a, steps: [{lock: a, steps: [io: 1ms]}]}]}, ` +
			`{daemon: true, steps: [{repeat: forever, steps: [sleep: 1ms]}]}`,
	} {
		for _, python := range []string{"2.7", "3.13"} {
			r := run(t, `{python: "%s", threads: [%s]}`, python, threads)
			if r.ending() != trace.Stalled || !r.found("deadlock") || r.seconds() > 0.005 {
				t.Errorf("%s, %s: %v after %v s, findings = %v", name, python, r.ending(), r.seconds(), r.findings())
			}
		}
	}
	if r := run(t, `threads: [{count: 2, steps: [{mutex: m, gil: releases, steps: [sleep: 1ms]}]}]`); r.ending() != trace.Finished {
		t.Errorf("awaiting the mutex without the GIL: %v", r.ending())
	}
}

func TestCollector(t *testing.T) {
	const allocating = `{python: "%s", threads: [{steps: [{allocate: 100000, fate: %s}]}]}`
	ages := func(r result) (counts [3]int) {
		for _, e := range r.all(trace.Collect) {
			counts[e.Detail]++
		}
		return counts
	}
	for _, c := range []struct {
		python, fate string
		want         [3]int
	}{
		{"3.9", "freed", [3]int{}},
		{"3.9", "cycle", [3]int{130, 11, 1}},
		{"3.13", "cycle", [3]int{45, 4, 0}},
		{"3.14t", "cycle", [3]int{0, 0, 49}},
	} {
		if got := ages(run(t, allocating, c.python, c.fate)); got != c.want {
			t.Errorf("%s, %s: collections by generation = %v, want %v", c.python, c.fate, got, c.want)
		}
	}
	r := run(t, `{python: 3.14t, threads: [{steps: [{allocate: 200000, fate: kept}]}, {daemon: true, steps: [python: forever]}]}`)
	pauses := r.Heaps[0].Pauses.Total
	within(t, "time that the other thread stands still", r.Threads[1].States["blocked"], 0.9*pauses, 1.1*pauses)
}

func TestBytecodeShowsTheValueStack(t *testing.T) {
	r := run(t, `{python: "2.7", threads: [{steps: [{bytecode: z = (x + y) * 10, locals: {x: 3, y: 4}}]}]}`)
	var pushed, tickers []int64
	for _, e := range r.all(trace.Push) {
		pushed = append(pushed, e.Value)
	}
	for _, e := range r.all(trace.Instruction) {
		tickers = append(tickers, e.Value)
	}
	if !slices.Equal(pushed, []int64{3, 4, 7, 10, 70}) || !slices.Equal(tickers, []int64{100, 100, 99, 99, 98, 98}) {
		t.Errorf("pushed %v, with the ticker at %v", pushed, tickers)
	}
	overflowing := spectest.Parse(t, `{counters: {n: 2}, threads: [{steps: [{repeat: 9, steps: [bytecode: n *= n]}]}]}`)
	if err := model.Run(context.Background(), overflowing, model.Options{}, &trace.Trace{}); !errors.Is(err, bytecode.ErrOverflow) {
		t.Errorf("error = %v", err)
	}
}

// One server with Poisson arrivals and exponential service has a mean time in
// the system of 1/(μ−λ), here 2 ms.
func TestArrivalsFollowQueueingTheory(t *testing.T) {
	r := run(t, `
duration: 40s
arrivals: [{queue: q, rate: 500}]
threads: [{steps: [{repeat: forever, steps: [{get: q, steps: [python: exponential 1ms]}]}]}]`)
	latency := r.Series[0].Latency
	within(t, "requests", latency.Count, 19_500, 20_500)
	within(t, "mean latency", *latency.Total/float64(latency.Count), 0.0019, 0.0022)
}

func TestARequestIsTimedThroughEveryStage(t *testing.T) {
	r := run(t, `
duration: 100ms
arrivals: [{queue: a, rate: 100, steady: true}]
threads:
  - steps: [{repeat: forever, steps: [{get: a, steps: [io: 1ms, put: b]}]}]
  - steps: [{serve: b, steps: [io: 2ms]}]`)
	within(t, "finished", r.Series[0].Finished, 9, 9)
	within(t, "latency", *r.Series[0].Latency.P50, 0.003, 0.0032)
}

func TestEveryTaskWaitsAtOnce(t *testing.T) {
	r := run(t, `{threads: [{steps: [{tasks: 10001, steps: [io: 10s]}]}]}`)
	within(t, "seconds", r.seconds(), 10, 11)
}
