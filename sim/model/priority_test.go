package model_test

import (
	"fmt"
	"testing"

	"gilscope/trace"
)

func (r result) longestCoreWait(thread trace.ThreadID) (longest trace.Time) {
	var status trace.Status
	var since trace.Time
	for _, e := range r.Trace.Events {
		if e.Thread != thread && e.Kind != trace.End {
			continue
		}
		if status.Ready {
			longest = max(longest, e.At-since)
		}
		status.Apply(&e)
		since = e.At
	}
	return longest
}

func TestOnAMacAnUrgentThreadDoesNotQueueBehindLowerOnes(t *testing.T) {
	for _, python := range []string{"2.7", "3.13", "3.14t"} {
		for _, size := range [][2]int{{1, 1}, {1, 3}, {2, 2}, {2, 5}} {
			t.Run(fmt.Sprint(python, size), func(t *testing.T) {
				r := run(t, `
python: "%s"
machine: mac-2009
cores: %d
duration: 200ms
threads:
  - {name: urgent, priority: high, steps: [{repeat: forever, steps: [io: 500us, countdown: 10]}]}
  - {name: crunch, count: %d, priority: low, steps: [python: forever]}
`, python, size[0], size[1])
				// What is left is the latency of each wake-up, which is microseconds.
				within(t, "the longest wait for a core", r.longestCoreWait(0).Seconds(), 0, 100e-6)
			})
		}
	}
}

func TestOnAMacABusyUrgentThreadLeavesTheOthersTheirShare(t *testing.T) {
	r := run(t, `
python: 3.14t
machine: mac-2009
cores: 1
duration: 5s
threads:
  - {name: urgent, priority: high, steps: [{repeat: forever, steps: [python: 5ms, sleep: 10us]}]}
  - {name: crunch, priority: low, steps: [python: forever]}
`)
	within(t, "the low thread's time on the core", *r.Threads[1].CPU, 0.4, 0.6)
}
