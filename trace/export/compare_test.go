package export_test

import (
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/export"
	"gilscope/trace/export/exporttest"
)

func TestAComparisonIsOnOneTimeAxis(t *testing.T) {
	sleeper := func(time string) *export.Export {
		return exporttest.Of(t, spectest.Parse(t, `{threads: [{steps: [{sleep: `+time+`}]}]}`), "")
	}
	e, longer := sleeper("10ms"), sleeper("40ms")
	longer.Name, longer.Note = exporttest.Awkward, "The machine was busy."
	e.Others = []export.Run{longer.Run}

	texts := svgTexts(t, exporttest.Write(t, e, "svg"))
	if e.To != longer.Index.End() {
		t.Errorf("the view ends at %d, want the end of the longer run", e.To)
	}
	for want, times := range map[string]int{
		"threads[0].steps[0].sleep: 10ms": 1, exporttest.Awkward: 1, longer.Note: 1, "Simulated": 2,
		"35 ms": 1, "done at 10.1 ms": 1,
	} {
		got := len(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text != want }))
		if got != times {
			t.Errorf("the slide says %q %d times, want %d: %q", want, got, times, texts)
		}
	}
	runs := bundleOf(t, exporttest.Write(t, e, "html")).Runs
	if len(runs) != 2 || runs[1].Name != exporttest.Awkward || runs[1].Note != longer.Note || runs[1].Layout.End != e.To {
		t.Errorf("the page has %d runs, or the second is not whole", len(runs))
	}

	e.From = 20 * trace.Millisecond
	if texts := svgTexts(t, exporttest.Write(t, e, "svg")); !slices.Contains(texts, "done at 10.1 ms") {
		t.Errorf("a run that ends before the view does not say so: %q", texts)
	}
}

func TestRandomRunsCanBeCompared(t *testing.T) {
	t.Parallel()
	for seed := range int64(10) {
		e := exporttest.Of(t, spectest.Random(seed), "")
		e.Others = []export.Run{exporttest.Of(t, spectest.Random(seed+100), "").Run}
		for _, from := range []trace.Time{0, e.Index.End() - 1, e.End() - 1} {
			e.From = max(from, 0)
			texts := svgTexts(t, exporttest.Write(t, e, "svg"))
			if !slices.Contains(texts, "A") || !slices.Contains(texts, "B") {
				t.Errorf("seed %d from %d: a run is missing", seed, from)
			}
		}
	}
}

func TestEveryFormatSaysThatAnInterpreterIsNotReal(t *testing.T) {
	caveats := map[string]string{"unsafe": "Hypothetical", "priority-gil": "A proposal", "jython": "A sketch"}
	for python, want := range caveats {
		e := exporttest.Of(t, spectest.Parse(t, `{python: `+python+`, threads: [{steps: [{python: 1ms}]}]}`), "")
		e.Title = strings.Repeat("A long title. ", 50)
		for _, format := range []string{"svg", "chrome", "csv", export.Python} {
			if !strings.Contains(exporttest.Write(t, e, format), want) {
				t.Errorf("the %s of %s does not say %q", format, python, want)
			}
		}
	}
}
