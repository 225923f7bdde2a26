package model_test

import (
	"testing"

	"gilscope/trace"
)

func TestATaskThatSleepsForNoTimeRunsInTheNextPass(t *testing.T) {
	r := run(t, `threads: [steps: [{tasks: 4, steps: [{repeat: 1000, steps: [sleep: 0]}]}]]`)
	within(t, "releases, one a pass", len(r.all(trace.Release)), 1000, 1005)
	within(t, "times that the loop slept", len(r.all(trace.Block)), 0, 0)
}

// A loop that polls lets go of the GIL in every pass, and has it back before the
// waiter that it woke can run. Each such wake-up restarts the waiter's interval,
// so it never requests a drop.
func TestAPollingLoopStarvesAPool(t *testing.T) {
	const experiment = `
duration: 500ms
threads:
  - {name: loop, steps: [{tasks: 16, steps: [{repeat: forever, steps: [sleep: %s]}]}]}
  - name: pool
    count: 8
    steps: [{repeat: forever, steps: [{repeat: 40, steps: [{native: 2us, gil: releases}]}, sleep: 20ms]}]`
	rows := func(r result) (total int64) {
		for _, thread := range r.Threads[1:] {
			total += *thread.Loops
		}
		return total
	}
	polling, resting := run(t, experiment, "0"), run(t, experiment, "20ms")
	within(t, "rows beside a loop that rests", rows(resting), 170, 200)
	within(t, "rows beside a loop that polls", rows(polling), 0, rows(resting)/10)
	within(t, "drop requests", len(polling.all(trace.DropRequest)), 0, 0)
}
