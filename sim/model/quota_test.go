package model_test

import (
	"fmt"
	"testing"
)

const hogsAndHeartbeat = `
python: "%s"
cores: 4
cpu_quota: %v
cpu_period: %s
duration: 10s
threads:
  - {name: heartbeat, steps: [{repeat: forever, every: 10ms, steps: [countdown: 10]}]}
  - {name: hog, count: %d, steps: [python: forever]}
`

func TestBusyThreadsGetTheQuotaAndNoMore(t *testing.T) {
	for _, python := range []string{"3.13", "3.14t"} {
		for _, quota := range []float64{0.05, 0.5, 0.9} {
			for _, period := range []string{"1ms", "30ms", "100ms"} {
				t.Run(fmt.Sprintln(python, quota, period), func(t *testing.T) {
					r := run(t, hogsAndHeartbeat, python, quota, period, 3)
					least := quota * 0.98
					if quota == 0.05 && period == "100ms" {
						least = quota * 0.9 // The pool is one slice. What the heartbeat gives back of it wakes no core.
					}
					if python == "3.13" {
						least = quota / 2 // While the GIL's holder repays a debt, other cores cannot use the quota.
					}
					within(t, "cores busy", *r.CoresBusy, least, quota*1.04)
					if !r.found("throttled") {
						t.Errorf("found %v", r.findings())
					}
				})
			}
		}
	}
}

// Three threads use up half a core's period in a sixth of it, and one thread in a half.
func TestMoreThreadsUseUpTheQuotaSooner(t *testing.T) {
	within(t, "longest stop with one", run(t, hogsAndHeartbeat, "3.14t", 0.5, "100ms", 1).longestCoreWait(1).Seconds(), 0.045, 0.06)
	within(t, "longest stop with three", run(t, hogsAndHeartbeat, "3.14t", 0.5, "100ms", 3).longestCoreWait(1).Seconds(), 0.078, 0.1)
}

func TestAQuotaThatIsNotReachedStopsNobody(t *testing.T) {
	r := run(t, hogsAndHeartbeat, "3.13", 1.5, "100ms", 3)
	within(t, "cores busy", *r.CoresBusy, 0.99, 1.02)
	if r.found("throttled") {
		t.Errorf("found %v", r.findings())
	}
}
