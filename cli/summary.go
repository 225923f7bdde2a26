package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// rowsMax keeps a run of hundreds of threads on one screen.
const rowsMax = 24

// What stands for a figure that was not measured: in a list, and in a column.
const (
	notMeasured = "not measured"
	dash        = "-"
)

func orElse[T any](missing string, figure *T, format func(T) string) string {
	if figure == nil {
		return missing
	}
	return format(*figure)
}

type resultJSON struct {
	*analysis.Summary
	Notes []string `json:"notes,omitempty"`
}

// printResult prints a run's summary, as JSON or for a reader. Its notes go to standard error.
func (a *app) printResult(result *sim.Result, asJSON bool) error {
	var err error
	if asJSON {
		err = writeJSON(a.stdout, resultJSON{result.Summary, words.English.Each(result.Notes)})
	} else {
		text := outputText(result.Output) + summaryText(result.Summary) + "\n" + findingsOrNone(result.Summary)
		_, err = io.WriteString(a.stdout, text)
	}
	a.warnOf(result.Notes)
	return err
}

func (a *app) warnOf(notes []words.Message) {
	for _, note := range notes {
		a.warn("words.plain", note)
	}
}

func summaryText(s *analysis.Summary) string {
	parts := []string{heading(s), figureTable(s).String()}
	for _, t := range []*table{threadTable(s), seriesTable(s), counterTable(s)} {
		more := len(t.rows) - 1 - rowsMax
		if more > 0 {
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
	wall := words.FormatSeconds(s.Wall)
	if s.Partial {
		wall += " (partial)"
	} else if s.Ending != trace.Finished.String() {
		wall += " (" + s.Ending + ")"
	}
	t := &table{words: 2}
	t.add("time", wall)
	if s.ExitCode != nil {
		t.add("exit code", fmt.Sprint(*s.ExitCode))
	}
	twoPlaces := func(cores float64) string { return fmt.Sprintf("%.2f", cores) }
	t.add("cores busy", orElse(notMeasured, s.CoresBusy, twoPlaces))
	t.add("acquires", words.FormatCount(s.Acquires))
	t.add("hand-offs", words.FormatCount(s.Handoffs))
	t.add("failed wake-ups", orElse(notMeasured, s.FailedWakeups, words.FormatCount))
	t.add("checksum", s.Checksum)
	return t
}

func threadTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("thread", "loops", "held GIL", "share", "waited", "p50", "p99", "max")
	looped := false
	for _, thread := range s.Threads {
		looped = looped || thread.Loops != nil && *thread.Loops > 0
		share, wait := dash, thread.GILWait
		if s.Wall > 0 {
			share = fmt.Sprintf("%.1f%%", 100*thread.GILHeld/s.Wall)
		}
		row := []string{
			thread.Name, orElse(dash, thread.Loops, words.FormatCount), words.FormatSeconds(thread.GILHeld),
			share, words.FormatSeconds(wait.Total),
		}
		for _, pick := range percentiles {
			row = append(row, orElse(dash, pick(wait.Percentiles), words.FormatSeconds))
		}
		t.add(row...)
	}
	if !looped {
		for i, row := range t.rows {
			t.rows[i] = slices.Delete(row, 1, 2)
		}
	}
	return t
}

var percentiles = []func(analysis.Percentiles) *float64{
	func(p analysis.Percentiles) *float64 { return p.P50 },
	func(p analysis.Percentiles) *float64 { return p.P99 },
	func(p analysis.Percentiles) *float64 { return p.Max },
}

func seriesTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("jobs", "arrived", "finished", "late", "p50", "p99", "max")
	for _, series := range s.Series {
		late := orElse(dash, series.Missed, words.FormatCount)
		row := []string{
			series.Name, orElse(dash, series.Arrived, words.FormatCount), words.FormatCount(series.Finished),
			bounded(late, series.Missed != nil && series.Unfinished == nil),
		}
		for _, pick := range percentiles {
			latency, atLeast := series.Worse(pick)
			row = append(row, bounded(orElse(dash, latency, words.FormatSeconds), atLeast))
		}
		t.add(row...)
	}
	return t
}

func bounded(figure string, atLeast bool) string {
	if atLeast {
		return ">= " + figure
	}
	return figure
}

func counterTable(s *analysis.Summary) *table {
	t := &table{words: 1}
	t.add("counter", "value", "if atomic")
	for _, counter := range s.Updates {
		t.add(counter.Name, words.FormatCount(counter.Value), words.FormatCount(counter.Expected))
	}
	if len(s.Updates) == 0 { // a real interpreter reports only the values
		for _, name := range slices.Sorted(maps.Keys(s.Counters)) {
			t.add(name, words.FormatCount(s.Counters[name]), "unknown")
		}
	}
	return t
}

// findingsOrNone never lets a lack of findings pass for an all-clear.
func findingsOrNone(s *analysis.Summary) string {
	text := findingsText(s.Findings)
	if text == "" {
		text = "No findings. That rules out only the patterns that gilscope looks for: judge the run by its figures.\n"
	}
	if len(s.Unchecked) == 0 {
		return text
	}
	kinds := make([]string, len(s.Unchecked))
	for i, kind := range s.Unchecked {
		kinds[i] = string(kind)
	}
	return text + "Not checked, because this trace could not show them: " + strings.Join(kinds, ", ") + ".\n"
}

func findingsText(findings []analysis.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s, from %s to %s\n  %s\n", f.Kind, words.FormatSeconds(f.Start), words.FormatSeconds(f.End), printable(f.Text))
	}
	return text.String()
}
