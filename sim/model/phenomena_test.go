package model_test

import (
	"fmt"
	"testing"

	"gilscope/trace"
)

func TestCountdownSplitOverTwoThreads(t *testing.T) {
	for _, c := range []struct {
		python    string
		cores     int
		process   bool
		low, high float64
		thrashing bool
	}{
		{"2.7", 2, false, 1.5, 3, true},
		{"2.7", 1, false, 0.95, 1.1, false},
		{"3.9", 2, false, 0.9, 1.1, false},
		{"3.13", 2, false, 0.9, 1.1, false},
		{"3.14t", 2, false, 0.48, 0.6, false},
		{"2.7", 2, true, 0.48, 0.6, false},
		{"3.13", 2, true, 0.48, 0.6, false},
	} {
		for _, total := range []int{100_000, 1_500_000} {
			t.Run(fmt.Sprint(c, total), func(t *testing.T) {
				const countdown = `{python: "%s", cores: %d, threads: [{count: %d, process: %v, steps: [countdown: %d]}]}`
				one := run(t, countdown, c.python, c.cores, 1, false, total)
				two := run(t, countdown, c.python, c.cores, 2, c.process, total/2)
				within(t, "time against one thread", two.seconds()/one.seconds(), c.low, c.high)
				if two.found("thrashing") != c.thrashing {
					t.Errorf("findings = %v", two.findings())
				}
			})
		}
	}
}

const inversion = `
python: "2.7"
machine: %s
duration: 200ms
threads:
  - {priority: low, steps: [python: forever]}
  - {priority: high, steps: [{repeat: forever, steps: [io: 1ms, python: 10us]}]}`

func TestPriorityInversionIsBriefOnLinuxAndLongerOnTheMac(t *testing.T) {
	linux, mac := run(t, inversion, "linux"), run(t, inversion, "mac-2009")
	if !linux.found("priority-inversion") || !mac.found("priority-inversion") {
		t.Errorf("findings = %v and %v", linux.findings(), mac.findings())
	}
	within(t, "p99 wait on Linux", *linux.Threads[1].GILWait.P99, 13e-6, 100e-6)
	within(t, "p99 wait on the Mac", *mac.Threads[1].GILWait.P99, 2**linux.Threads[1].GILWait.P99, 1)
}

func TestConvoy(t *testing.T) {
	const convoy = `
python: "%s"
duration: 1s
threads:
  - steps: [python: forever]
  - steps: [{repeat: forever, steps: [io: %s, io: %[2]s]}]`
	for _, io := range []string{"10us", "100us"} {
		timed := run(t, convoy, "3.13", io)
		within(t, "turns a second", *timed.Threads[1].Loops, 90, 110)
		if !timed.found("convoy") {
			t.Errorf("findings = %v", timed.findings())
		}
	}
	within(t, "turns under the priority GIL", *run(t, convoy, "priority-gil", "100us").Threads[1].Loops, 3500, 5000)
}

func TestThreadsThatMostlyWaitHaveNoFinding(t *testing.T) {
	for _, python := range []string{"2.7", "3.9", "3.13", "3.14t"} {
		r := run(t, `{python: "%s", threads: [{count: 4, steps: [{repeat: 50, steps: [io: 10ms, python: 50us]}]}]}`, python)
		if len(r.Findings) > 0 {
			t.Errorf("%s: findings = %v", python, r.findings())
		}
	}
}

// Starvation comes from glibc's condition variable, which the Mac does not have.
func TestStarvation(t *testing.T) {
	const three = `{python: "3.13", machine: %s, cores: %d, duration: 2s, threads: [{count: 3, steps: [python: forever]}]}`
	longestWait := func(r result) (longest float64) {
		for _, thread := range r.Threads {
			longest = max(longest, *thread.GILWait.Max)
		}
		return longest
	}
	linux, mac := run(t, three, "linux", 2), run(t, three, "mac-2009", 2)
	within(t, "longest wait on Linux", longestWait(linux), 0.1, 2)
	within(t, "longest wait on the Mac", longestWait(mac), 0.005, 0.1)
	if !linux.found("starvation") || mac.found("starvation") {
		t.Errorf("findings = %v and %v", linux.findings(), mac.findings())
	}
}

// The count on CPython 2.7.18 is 30,001 checks; this one leaves out the exit's release.
func TestTickGILChecksEvery101Ticks(t *testing.T) {
	r := run(t, `{python: "2.7", threads: [{steps: [countdown: 1010000]}]}`)
	within(t, "checks", len(r.all(trace.Release))-1, 30_000, 30_000)
}

func TestLoneThreadsNeverLetGo(t *testing.T) {
	for _, experiment := range []string{
		`{python: "3.13", threads: [{steps: [python: 1s]}]}`,
		`{python: "2.7", threads: [{main: true, steps: [python: 1s]}]}`,
	} {
		within(t, experiment, len(run(t, "%s", experiment).all(trace.Release)), 1, 1)
	}
}

func TestTimedGILWaitsOneIntervalAndThenSwitches(t *testing.T) {
	r := run(t, `{python: "3.13", switch_interval: 2ms, threads: [{count: 2, steps: [python: 20ms]}]}`)
	acquires, requests := r.all(trace.Acquire), r.all(trace.DropRequest)
	within(t, "drop requests", len(requests), 17, 20)
	for i, request := range requests {
		within(t, "time to the request", request.At-acquires[i].At, 2*trace.Millisecond, 2100*trace.Microsecond)
		if acquires[i+1].Thread != request.Thread {
			t.Errorf("request %d did not lead to a switch", i)
		}
	}
}

func TestPreemptedHolderKeepsTheGIL(t *testing.T) {
	r := run(t, `{cores: 1, duration: 100ms, threads: [{steps: [python: forever]}, {process: true, steps: [python: forever]}]}`)
	within(t, "releases", len(r.all(trace.Release)), 0, 0)
	within(t, "time holding without a core", r.Threads[0].States["holding-stalled"], 0.04, 0.06)
}
