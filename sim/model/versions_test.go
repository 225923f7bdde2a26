package model_test

import (
	"testing"

	"gilscope/trace"
)

func TestSubinterpretersShareTheGILBefore312(t *testing.T) {
	const experiment = `{python: "%s", cores: 4, threads: [{count: 4, interpreter: true, steps: [python: 100ms]}]}`
	for _, version := range []string{"2.7", "3.6", "3.9", "3.10", "3.11"} {
		within(t, "seconds on "+version, run(t, experiment, version).seconds(), 0.4, 1.5)
	}
	for _, version := range []string{"3.12", "3.13", "3.15", "3.14t"} {
		within(t, "seconds on "+version, run(t, experiment, version).seconds(), 0.1, 0.11)
	}
}

func TestASubinterpreterThatSharesTheGILIsStillAnInterpreter(t *testing.T) {
	r := run(t, `
python: 3.11
threads:
  - {name: boss, steps: [start: sub, join: sub]}
  - {name: sub, count: 2, interpreter: true, steps: [reference: table]}`)
	within(t, "seconds to make two", r.seconds(), 0.005, 0.05)
	if len(r.Meta.Interpreters) != 1 || len(r.Meta.Objects) != 2 {
		t.Errorf("GILs %v and objects %v; want one GIL, and an object each", r.Meta.Interpreters, r.Meta.Objects)
	}
}

// longestLockWait is in seconds, and counts a wait that the run's end cut short.
func (r result) longestLockWait() float64 {
	since, longest := map[trace.ThreadID]trace.Time{}, trace.Time(0)
	for _, e := range r.Trace.Events {
		for _, began := range since {
			longest = max(longest, e.At-began)
		}
		switch e.Kind {
		case trace.LockWait:
			since[e.Thread] = e.At
		case trace.LockTake:
			delete(since, e.Thread)
		default:
		}
	}
	return longest.Seconds()
}

func TestALockIsHandedOverFrom3131(t *testing.T) {
	const experiment = `
python: %s
duration: 1s
threads:
  - {name: hog, process: %v, steps: [{repeat: forever, steps: [{lock: a, steps: [sleep: 2ms]}]}]}
  - {name: other, steps: [{repeat: forever, steps: [sleep: 5ms, {lock: a, steps: [python: 10us]}]}]}`
	for _, version := range []string{"3.9", "3.12", "3.13.0", "3.13.0t"} {
		within(t, "longest wait on "+version, run(t, experiment, version, false).longestLockWait(), 0.008, 1)
	}
	for _, version := range []string{"3.13.1", "3.13", "3.14", "3.15", "3.14t"} {
		within(t, "longest wait on "+version, run(t, experiment, version, false).longestLockWait(), 0.001, 0.004)
	}
	within(t, "longest wait between processes", run(t, experiment, "3.14", true).longestLockWait(), 0.008, 1)
}

func TestATakenJumpIsACheckPointUpTo310(t *testing.T) {
	const experiment = `
python: "%s"
switch_interval: 50us
threads:
  - count: 2
    steps: [{repeat: 20000, steps: [{increment: n, steps: [{sometimes: 1%%, steps: [increment: rare]}]}]}]`
	for version, loses := range map[string]bool{"3.9": true, "3.10": true, "3.11": false, "3.13": false} {
		last := run(t, experiment, version).Counters["n"]
		if (last < 40000) != loses {
			t.Errorf("on %s the counter ends at %d of 40000", version, last)
		}
	}
}

func TestTheCollectorsThreshold(t *testing.T) {
	for version, want := range map[string]int{"2.7": 10, "3.10": 10, "3.12": 10, "3.13.0": 3, "3.15": 3} {
		r := run(t, `{python: "%s", threads: [steps: [{allocate: 7100, fate: cycle}]]}`, version)
		within(t, "collections on "+version, len(r.all(trace.Collect)), want, want)
	}
}

func TestSleepingForNoTimeBlocksFrom311(t *testing.T) {
	const experiment = `{python: "%s", threads: [steps: [{repeat: 1000, steps: [sleep: 0]}]]}`
	for _, version := range []string{"2.7", "3.9", "3.10"} {
		within(t, "seconds on "+version, run(t, experiment, version).seconds(), 0.0002, 0.0015)
	}
	within(t, "seconds on 3.11", run(t, experiment, "3.11").seconds(), 0.05, 0.07)
}

func TestEachProcessHasItsOwnMutex(t *testing.T) {
	const experiment = `
cores: 4
threads:
  - {name: a, count: 2, process: %s, steps: &work [{mutex: m, gil: releases, steps: [{native: 10ms, gil: releases}]}]}
  - {name: b, count: 2, process: %s, steps: *work}`
	for homes, turns := range map[[2]string]float64{
		{"true", "true"}: 1, {"false", "true"}: 2, {"one", "two"}: 2, {"one", "one"}: 4, {"false", "false"}: 4,
	} {
		r := run(t, experiment, homes[0], homes[1])
		within(t, "seconds in "+homes[0]+" and "+homes[1], r.seconds(), turns*0.01, turns*0.011)
	}
}

func TestTheStartMethodFollowsTheVersionAndTheMachine(t *testing.T) {
	const experiment = `{%s, cores: 4, threads: [
  steps: [start: p, join: p], {name: p, count: 4, process: true, steps: [python: 1us]}]}`
	fork, forkServer, spawn := [2]float64{0.004, 0.014}, [2]float64{0.062, 0.095}, [2]float64{0.035, 0.055}
	for settings, seconds := range map[string][2]float64{
		"python: 3.13":                          fork,
		"python: 3.14":                          forkServer,
		"python: 3.15t":                         forkServer,
		"python: 3.14, start_method: fork":      fork,
		"python: 3.9, start_method: ForkServer": forkServer,
		"python: 3.13, start_method: spawn":     spawn,
		"python: 2.7, start_method: spawn":      fork,
		"python: 3.7, machine: mac-2009":        fork,
		"python: 3.8, machine: mac-2009":        spawn,
		"python: 3.14, machine: mac-2009":       spawn,
	} {
		within(t, "seconds with "+settings, run(t, experiment, settings).seconds(), seconds[0], seconds[1])
	}
}
