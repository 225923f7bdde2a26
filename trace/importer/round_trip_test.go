package importer

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/export/exporttest"
)

var roundTrips = flag.Int64("round-trips", 120, "how many random experiments to export and open again")

// figures lists what a Chrome export keeps.
func figures(s *analysis.Summary) []string {
	lines := []string{
		fmt.Sprintf("%s, %s after %v s", s.Origin, s.Ending, s.Wall),
		fmt.Sprintf("%.9f cores busy", *s.CoresBusy),
	}
	for _, t := range s.Threads {
		lines = append(lines, fmt.Sprintf("%s: %v", t.Name, t.States))
	}
	return lines
}

// counted lists the events that a summary counts, in an order that does not depend on that within an instant.
func counted(run *trace.Trace) (lines []string) {
	kinds := []trace.Kind{
		trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest, trace.Preempt,
	}
	for _, e := range run.Events {
		if slices.Contains(kinds, e.Kind) {
			lines = append(lines, fmt.Sprintf("%12d %v of thread %d %s", e.At, e.Kind, e.Thread, e.DetailName()))
		}
	}
	slices.Sort(lines)
	return lines
}

func firstDifference(got, want []string) string {
	got, want = append(got, "nothing"), append(want, "nothing")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("got %s, want %s", got[i], want[i])
		}
	}
	return ""
}

// withoutDelays lets a thread get a core, use the GIL and leave again within one instant.
func withoutDelays(e *spec.Experiment) {
	e.Costs = map[string]spec.Duration{}
	const delays = "system_call wait_call timer_call wake_call remote_wake idle_switch context_switch"
	for name := range strings.FieldsSeq(delays) {
		e.Costs[name] = 0
	}
}

func TestAChromeExportOpensAsTheRunThatItCameFrom(t *testing.T) {
	t.Parallel()
	for seed := range *roundTrips {
		experiment := spectest.Random(seed)
		if seed%4 == 3 {
			withoutDelays(experiment)
		}
		e := exporttest.Of(t, experiment, "")
		if e.Summary.Wall == 0 {
			continue
		}
		var run trace.Trace
		if err := e.Replay(&run); err != nil {
			t.Fatal(err)
		}
		got, summary := opened(t, exporttest.Write(t, e, "chrome"))
		want := append(counted(&run), figures(e.Summary)...)
		difference := firstDifference(append(counted(got), figures(summary)...), want)
		if difference != "" || summary.Handoffs != e.Summary.Handoffs {
			t.Errorf("seed %d: %d hand-offs of %d; %s", seed, summary.Handoffs, e.Summary.Handoffs, difference)
		}
	}
}

// The file is an export of the first release, which marked no preemptions and left out holds that took no time.
func TestAReleasedChromeExportOpensWhole(t *testing.T) {
	file, err := os.ReadFile("testdata/released-export.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	got, s := opened(t, string(file))
	const want = "finished after 0.000224004 s: 91 acquires, 27 hand-offs, 6 failed wake-ups, 2 preemptions"
	have := fmt.Sprintf("%s after %v s: %d acquires, %d hand-offs, %d failed wake-ups, %d preemptions",
		s.Ending, s.Wall, s.Acquires, s.Handoffs, *s.FailedWakeups, *s.Preemptions)
	if have != want || hasNote(got.Meta, trace.Damaged, "") {
		t.Errorf("got %s, and the notes %v", have, got.Meta.Notes)
	}
}
