package diagnosis

import (
	"fmt"
	"slices"
	"testing"

	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func TestTheVerdictAgreesWithTheFindings(t *testing.T) {
	seen := map[analysis.FindingKind]int{}
	check := func(name string, run *trace.Trace) {
		summary := analysis.Summarize(run)
		found := map[analysis.FindingKind]int64{}
		for _, f := range summary.Findings {
			found[f.Kind] += f.Count
			seen[f.Kind]++
		}
		x := New(0, 0)
		if err := tracetest.Replay(run)(x); err != nil {
			t.Fatal(err)
		}
		listed := slices.ContainsFunc(x.Finish().Calls, func(c Call) bool { return c.Convoy })
		if waits := waitsInConvoys(x); waits != found[analysis.Convoy] || listed != (waits > 0) {
			t.Errorf("%s: %d waits in convoys (listed: %v), but the findings are %v", name, waits, listed, found)
		}
		blamed, excusable := blamedHolds(x)
		if blamed > found[analysis.LongHold] || blamed < found[analysis.LongHold] && !excusable {
			t.Errorf("%s: %d long holds are blamed, but the findings have %d", name, blamed, found[analysis.LongHold])
		}
	}

	for _, l := range lesson.All() {
		for _, v := range l.Variants {
			check(l.ID+"/"+v.ID, spectest.Simulate(t, v.Experiment, model.Options{MaxEvents: 50_000}))
		}
	}
	for _, program := range programs {
		check(program.file(), open(t, program.path()))
	}
	for seed := range int64(100) {
		options := model.Options{MaxEvents: 3000, MaxSteps: 20_000}
		check(fmt.Sprint("seed ", seed), spectest.Simulate(t, spectest.Random(seed), options))
	}
	if seen[analysis.Convoy] == 0 || seen[analysis.LongHold] == 0 {
		t.Errorf("too little was compared: %v", seen)
	}
}

func waitsInConvoys(x *Examiner) (waits int64) {
	for _, c := range x.convoys {
		if c.found {
			waits += c.count
		}
	}
	return waits
}

// blamedHolds counts the long holds that are put down to their threads.
// It also says whether the collector or a lack of cores could account for others.
func blamedHolds(x *Examiner) (holds int64, excusable bool) {
	for i := range x.gils {
		holds += x.gils[i].longHolds.count
	}
	for _, t := range x.threads {
		excusable = excusable || t.states[trace.InCollector] > 0 || t.states[trace.HoldingStalled] > 0
	}
	return holds, excusable
}
