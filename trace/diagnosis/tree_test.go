package diagnosis

import (
	"math"
	"testing"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

func TestATreeLosesNoTimeWithItsThinBranches(t *testing.T) {
	main, work := trace.Frame{Function: "main", Dir: "/srv/"}, trace.Frame{Function: "work"}
	tree := (&Diagnosis{Profile: []StackTime{
		{Frames: []trace.Frame{work, main}, Held: 2},
		{Frames: []trace.Frame{{Function: "deep"}, {Function: "thin"}, work, main}, Held: 1e-6},
		{Frames: []trace.Frame{{Function: "only_waiter"}, main}, Waited: 1e-6},
	}}).Tree()
	n := tree.Nodes
	if len(n) != 3 || n[0].Frame.Dir != "" || n[1].Caller != 0 || math.Abs(n[1].Held-2.000001) > 1e-12 || n[2].Waited != 1e-6 {
		t.Errorf("%+v", n)
	}
}

func TestADiffJoinsProcessesAndAllowsForLength(t *testing.T) {
	group := func(kind string, jobs int64, total, p99 float64) Group {
		latency := analysis.Distribution{Count: jobs, Total: total, Percentiles: analysis.Percentiles{P99: &p99}}
		return Group{Party: Party{Threads: 2}, Kind: kind, Latency: latency, Split: Split{GIL: 1}}
	}
	stack := func(line int) []trace.Frame {
		return []trace.Frame{{Function: "loads", Library: true}, {Function: "parse.<locals>.<lambda>"}, {Function: "parse", Line: line}}
	}
	diff := Compare(&Diagnosis{
		Range: analysis.Range{End: 2}, Profile: []StackTime{{Frames: stack(3), Held: 1}},
		Groups: []Group{group("pool-4021 [pid 7]", 10, 1, 0.3), group("pool-4022 [pid 8]", 30, 3, 0.2)},
	}, &Diagnosis{
		Range: analysis.Range{End: 8}, Profile: []StackTime{{Frames: stack(5), Held: 3}, {Frames: stack(5)[:2], Held: 1}},
		Groups: []Group{group("pool-5000", 8, 2, 1)},
	})
	want := Jobs{Threads: 4, Count: 40, Rate: 20, Mean: 0.1, P99: 0.3, GIL: 0.5}
	if len(diff.Groups) != 1 || diff.Groups[0].Name != "pool-N" || *diff.Groups[0].Before != want || diff.Groups[0].After.Rate != 1 {
		t.Errorf("%+v", diff.Groups)
	}
	if f := diff.Functions; len(f) != 1 || f[0].Function != "parse" || f[0].Before.Held != 0.5 || f[0].After.Held != 0.5 {
		t.Errorf("%+v", f)
	}
}
