package cli

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// neverServed has a server whose first request comes after a C call has taken the GIL for good.
const neverServed = `
duration: 1005ms
arrivals: [{queue: requests, rate: 100, steady: true, deadline: 50ms}]
threads:
  - {name: server, steps: [{repeat: forever, steps: [{get: requests, steps: [python: 1ms]}]}]}
  - {name: blocker, steps: [sleep: 1ms, native: 10s]}`

func TestUnservedJobsAreLateAndHaveNoLatencyOfZero(t *testing.T) {
	got := gilscope(t, "run", fileWith(t, "e.yaml", neverServed)).stdout
	if !regexp.MustCompile(`requests +100 +0 +95 +>= 49\d ms +>= 98\d ms +>= 995 ms`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestNoFindingIsNoAllClear(t *testing.T) {
	const lone = `{python: 3.14t, threads: [{name: lone, steps: [python: 1ms]}]}`
	got := gilscope(t, "run", fileWith(t, "e.yaml", lone)).stdout
	if !strings.Contains(got, "rules out only") || !regexp.MustCompile(`lone .* +- +- +-\n`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestAnotherToolsFileHasNoWaitForACore(t *testing.T) {
	got := gilscope(t, "report", "--detail", "../trace/importer/testdata/sampled.json.gz").stdout
	split := regexp.MustCompile(`for a core +running +blocked\n.*s +- +\d`)
	if !split.MatchString(got) || strings.Contains(got, " for a core,") || !strings.Contains(got, "not measured") {
		t.Errorf("got\n%s", got)
	}
}

func TestASweepsCSVLeavesEmptyWhatWasNotMeasured(t *testing.T) {
	got := gilscope(t, "sweep", fileWith(t, "e.yaml", neverServed), "--vary", "threads.blocker.steps[0].sleep=1ms,55ms")
	rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("got %+v, %v", got, err)
	}
	for name, want := range map[string]string{
		"throughput:blocker": "^,$", "max:throughput:blocker": "^,$", "runs:throughput:blocker": "^0,0$",
		"latency_p99_s:requests": `^0\.9\d+,0\.9\d+$`, "at_least:latency_p99_s:requests": "^true,true$",
		"deadlocks": "^0,0$",
	} {
		column := slices.Index(rows[0], name)
		if column < 0 || !regexp.MustCompile(want).MatchString(rows[1][column]+","+rows[2][column]) {
			t.Errorf("%s should match %s in %q", name, want, rows)
		}
	}
}
