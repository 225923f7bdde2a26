package convert

import (
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func TestAComparisonIsOnOneTimeAxis(t *testing.T) {
	sleeper := func(time string) *Export {
		return exportOf(t, spectest.Parse(t, `{threads: [{steps: [{sleep: `+time+`}]}]}`), "")
	}
	e, longer := sleeper("10ms"), sleeper("40ms")
	longer.Name, longer.Note = awkward, "The machine was busy."
	e.Others = []Run{longer.Run}

	texts := svgTexts(t, exported(t, e, "svg"))
	if e.To != longer.Index.End() {
		t.Errorf("the view ends at %d, want the end of the longer run", e.To)
	}
	for want, times := range map[string]int{
		"threads[0].steps[0].sleep: 10ms": 1, awkward: 1, longer.Note: 1, "Simulated": 2,
		"35 ms": 1, "done at 10.1 ms": 1,
	} {
		got := len(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text != want }))
		if got != times {
			t.Errorf("the slide says %q %d times, want %d: %q", want, got, times, texts)
		}
	}
	runs := bundleOf(t, exported(t, e, "html")).Runs
	if len(runs) != 2 || runs[1].Name != awkward || runs[1].Note != longer.Note || runs[1].Layout.End != e.To {
		t.Errorf("the page has %d runs, or the second is not whole", len(runs))
	}

	e.From = 20 * trace.Millisecond
	if texts := svgTexts(t, exported(t, e, "svg")); !slices.Contains(texts, "done at 10.1 ms") {
		t.Errorf("a run that ends before the view does not say so: %q", texts)
	}
}

func TestRandomRunsCanBeCompared(t *testing.T) {
	t.Parallel()
	for seed := range int64(10) {
		e := exportOf(t, spectest.Random(seed), "")
		e.Others = []Run{exportOf(t, spectest.Random(seed+100), "").Run}
		for _, from := range []trace.Time{0, e.Index.End() - 1, e.End() - 1} {
			e.From = max(from, 0)
			texts := svgTexts(t, exported(t, e, "svg"))
			if !slices.Contains(texts, "A") || !slices.Contains(texts, "B") {
				t.Errorf("seed %d from %d: a run is missing", seed, from)
			}
		}
	}
}

func TestEveryFormatSaysThatAnInterpreterIsNotReal(t *testing.T) {
	caveats := map[string]string{"unsafe": "Hypothetical", "priority-gil": "A proposal", "jython": "A sketch"}
	for python, want := range caveats {
		e := exportOf(t, spectest.Parse(t, `{python: `+python+`, threads: [{steps: [{python: 1ms}]}]}`), "")
		e.Title = strings.Repeat("A long title. ", 50)
		for _, format := range []string{"svg", "chrome", "csv", Python} {
			if !strings.Contains(exported(t, e, format), want) {
				t.Errorf("the %s of %s does not say %q", format, python, want)
			}
		}
	}
}
