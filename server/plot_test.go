package server

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

func racing(change string) string {
	return programJSON("3.9", `import sys, threading
sys.setswitchinterval(0.00005)
count = 0
def add():
    global count
    for i in range(10_000):
        count += `+change+`
for _ in range(2):
    threading.Thread(target=add).start()
`)
}

func TestACountIsPlottedBesideWhatItShouldBe(t *testing.T) {
	site := serve(t)
	for name, experiment := range map[string]string{
		"program": racing("1"),
		"steps":   `{python: "3.9", switch_interval: 50us, threads: [{count: 2, steps: [{repeat: 10000, steps: [increment: count]}]}]}`,
	} {
		run := fetch[wire.Run](site, "api/runs", experiment)
		whole := fetch[trace.VariableSeries](site, run.URL+"/series?path=count", "")
		last := len(whole.At) - 1
		if whole.Expected[last] != 20000 || whole.Value[last] >= 20000 || len(whole.Stale) == 0 {
			t.Fatalf("%s: ends at %v of %v, with %d stale writes", name, whole.Value[last], whole.Expected[last], len(whole.Stale))
		}
		worst := whole.Stale[0]
		joined := worst.Read.Thread == worst.Write.Thread && worst.Write.Value == worst.Read.Value+1
		if !joined || worst.Overwritten <= worst.Write.Value || !slices.Contains(whole.Touches, worst.Read) {
			t.Errorf("%s: the worst stale write is %+v", name, worst)
		}
		// What was lost before a view counts within it.
		late := fetch[trace.VariableSeries](site, fmt.Sprint(run.URL, "/series?path=count&from_ns=", int64(whole.At[last]-1)), "")
		if got := late.Expected[len(late.Expected)-1]; got != 20000 {
			t.Errorf("%s: in a late view it should be %v", name, got)
		}
	}
	uneven := fetch[wire.Run](site, "api/runs", racing("i"))
	if series := fetch[trace.VariableSeries](site, uneven.URL+"/series?path=count", ""); series.Expected != nil {
		t.Error("uneven changes were added up")
	}
}

func TestOneGILKeepsHalfOfTwoCoresBusy(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", `{cores: 2, duration: 50ms, threads: [{count: 2, steps: [python: forever]}]}`)
	usage := fetch[tile.Usage](site, run.URL+"/usage?bins=5", "")
	if len(usage.Cores) != 2 || len(usage.Cores[0]) != 5 {
		t.Fatalf("got %+v", usage)
	}
	for bin := range 5 {
		if busy := usage.Cores[0][bin] + usage.Cores[1][bin]; math.Abs(busy-1) > 0.03 {
			t.Errorf("bin %d has %.2f busy cores", bin, busy)
		}
	}
}

func TestAMomentHasWhatItsFiguresDraw(t *testing.T) {
	site := serve(t)
	momentOf := func(experiment string, at trace.Time) analysis.Moment {
		run := fetch[wire.Run](site, "api/runs", experiment)
		return fetch[analysis.Moment](site, fmt.Sprint(run.URL, "/moment?t_ns=", int64(at)), "")
	}
	sum := momentOf(`{python: "2.7", threads: [{steps: [{bytecode: r = (x + y) * 10, locals: {x: 1, y: 2}}]}]}`, trace.Second)
	if got := fmt.Sprint(sum.Threads[0].Stacks); got != "[[1] [1 2] [3] [3 10] [30] []]" {
		t.Errorf("the stacks are %s", got)
	}
	held := momentOf(`{threads: [{name: user, steps: [{reference: x, steps: [sleep: 2ms]}]}]}`, trace.Millisecond)
	if object := held.Objects[0]; *object.Value != 2 || fmt.Sprint(object.Holders) != "[{user 1}]" {
		t.Errorf("the count is %d, held by %v", *object.Value, object.Holders)
	}
}
