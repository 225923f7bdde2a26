package lesson

import (
	"strings"
	"testing"

	"gilscope/trace/analysis"
)

func TestFormulas(t *testing.T) {
	found := &results{summaries: map[string]any{}, figures: map[string]figure{"half": {Is: "time(one_core.wall_s / 2)"}}}
	if err := found.add("one-core", &analysis.Summary{
		Wall: 0.003,
		Threads: []analysis.ThreadSummary{
			{Name: "io-1", Group: "io", Loops: new(int64(2))},
			{Name: "io-2", Group: "io", Loops: new(int64(5))}, {Name: "hog", Loops: new(int64(1))},
		},
		Findings: []analysis.Finding{{Kind: analysis.LongHold}},
	}); err != nil {
		t.Fatal(err)
	}
	for f, want := range map[formula]float64{
		"half * 2": 0.003, "one_core.threads.io_2.loops - 1": 4, "sum(one_core.threads.io.loops)": 7, "min(one_core.threads.loops)": 1,
		"has(one_core.findings.long_hold)": 1, "has(one_core.findings.convoy)": 0, "!one_core.partial": 1,
		"within(2, 1, 3) && 1 > 2": 0, "within(4, 1, 3)": 0,
	} {
		if got, err := found.value(f); err != nil || got != want {
			t.Errorf("%s is %v (%v), want %v", f, got, err, want)
		}
	}
	for f, want := range map[formula]string{
		"!has(two_cores.findings)": "no variant", "one_core.threads.loops": "has 3 values", "one_core.wal_s": "has 0 values",
		"whole": "no number", "1 / 0": "divides by zero", "within(1, 2)": "no function",
	} {
		if _, err := found.value(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", f, err, want)
		}
	}
	if text, _ := found.text("half"); text != "1.5 ms" {
		t.Errorf("the figure reads %q", text)
	}
}
