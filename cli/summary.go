package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gilscope/sim"
	"gilscope/sim/analysis"
	"gilscope/sim/trace"
)

// rowsMax keeps a run of hundreds of threads on one screen.
const rowsMax = 24

type resultJSON struct {
	*analysis.Summary
	Notes []string `json:"notes,omitempty"`
}

// printResult prints a run's summary, as JSON or for a reader. Its notes go to standard error.
func (a *app) printResult(result *sim.Result, asJSON bool) error {
	var err error
	if asJSON {
		err = writeJSON(a.stdout, resultJSON{result.Summary, result.Notes})
	} else {
		_, err = io.WriteString(a.stdout, summaryText(result.Summary)+"\n"+findingsText(result.Summary.Findings))
	}
	a.warnOf(result.Notes)
	return err
}

func (a *app) warnOf(notes []string) {
	for _, note := range notes {
		a.warn("%s", note)
	}
}

func summaryText(s *analysis.Summary) string {
	parts := []string{heading(s), figureTable(s).String()}
	for _, t := range []*table{threadTable(s), seriesTable(s), counterTable(s)} {
		if more := len(t.rows) - 1 - rowsMax; more > 0 {
			t.rows = t.rows[:1+rowsMax]
			parts = append(parts, fmt.Sprintf("%sand %d more, which --json lists\n", t, more))
		} else if len(t.rows) > 1 {
			parts = append(parts, t.String())
		}
	}
	return strings.Join(parts, "\n")
}

func heading(s *analysis.Summary) string {
	facts := []string{s.Engine + " engine"}
	if s.Python != "" {
		facts = append(facts, "Python "+s.Python)
	}
	if s.Machine != "" {
		facts = append(facts, s.Machine)
	}
	if len(s.Cores) == 1 {
		facts = append(facts, "1 core")
	} else if len(s.Cores) > 1 {
		facts = append(facts, fmt.Sprintf("%d cores", len(s.Cores)))
	}
	return printable(fmt.Sprintf("%s: %s\n", strings.ToUpper(string(s.Origin)), strings.Join(facts, ", ")))
}

func figureTable(s *analysis.Summary) *table {
	wall := analysis.FormatSeconds(s.Wall)
	if s.Partial {
		wall += " (partial)"
	} else if s.Ending != trace.Finished.String() {
		wall += " (" + s.Ending + ")"
	}
	t := &table{words: 2}
	t.add("time", wall)
	t.add("cores busy", fmt.Sprintf("%.2f", s.CoresBusy))
	t.add("acquires", analysis.FormatCount(s.Acquires))
	t.add("hand-offs", analysis.FormatCount(s.Handoffs))
	t.add("failed wake-ups", analysis.FormatCount(s.FailedWakeups))
	t.add("checksum", s.Checksum)
	return t
}

func threadTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("thread", "loops", "held GIL", "share", "waited", "p50", "p99", "max")
	for _, thread := range s.Threads {
		share := 0.0
		if s.Wall > 0 {
			share = 100 * thread.GILHeld / s.Wall
		}
		wait := thread.GILWait
		t.add(append([]string{
			thread.Name, analysis.FormatCount(thread.Loops), analysis.FormatSeconds(thread.GILHeld),
			fmt.Sprintf("%.1f%%", share), analysis.FormatSeconds(wait.Total),
		}, percentiles(wait)...)...)
	}
	// A recorded program's loops are not known, which is not to say that it made none.
	if !slices.ContainsFunc(s.Threads, func(thread analysis.ThreadSummary) bool { return thread.Loops > 0 }) {
		for i, row := range t.rows {
			t.rows[i] = slices.Delete(row, 1, 2)
		}
	}
	return t
}

func seriesTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("jobs", "arrived", "finished", "late", "p50", "p99", "max")
	for _, series := range s.Series {
		t.add(append([]string{
			series.Name, analysis.FormatCount(series.Arrived), analysis.FormatCount(series.Finished), analysis.FormatCount(series.Missed),
		}, percentiles(series.Latency)...)...)
	}
	return t
}

func percentiles(d analysis.Distribution) []string {
	return []string{analysis.FormatSeconds(d.P50), analysis.FormatSeconds(d.P99), analysis.FormatSeconds(d.Max)}
}

func counterTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("counter", "value", "if atomic")
	for _, counter := range s.Updates {
		t.add(counter.Name, analysis.FormatCount(counter.Value), analysis.FormatCount(counter.Expected))
	}
	if len(s.Updates) == 0 { // a real interpreter reports only the values
		for _, name := range slices.Sorted(maps.Keys(s.Counters)) {
			t.add(name, analysis.FormatCount(s.Counters[name]), "unknown")
		}
	}
	return t
}

func findingsText(findings []analysis.Finding) string {
	if len(findings) == 0 {
		return "No findings.\n"
	}
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s, from %s to %s\n  %s\n", f.Kind, analysis.FormatSeconds(f.Start), analysis.FormatSeconds(f.End), printable(f.Text))
	}
	return text.String()
}
