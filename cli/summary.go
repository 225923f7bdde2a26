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

// dash stands in a column for a figure that was not measured.
const dash = "-"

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
		text := outputText(result.Output) + summaryText(a.language, result.Summary) + "\n" + findingsOrNone(a.language, result.Summary)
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

func summaryText(l words.Language, s *analysis.Summary) string {
	parts := []string{heading(l, s), figureTable(l, s).String()}
	for _, t := range []*table{threadTable(l, s), seriesTable(l, s), counterTable(l, s)} {
		more := len(t.rows) - 1 - rowsMax
		if more > 0 {
			t.rows = t.rows[:1+rowsMax]
			parts = append(parts, t.String()+l.Say("summary.more", more)+"\n")
		} else if len(t.rows) > 1 {
			parts = append(parts, t.String())
		}
	}
	return strings.Join(parts, "\n")
}

func heading(l words.Language, s *analysis.Summary) string {
	facts := []string{l.Say("summary.engine", s.Engine)}
	if s.Python != "" {
		facts = append(facts, "Python "+s.Python)
	}
	if s.Machine != "" {
		facts = append(facts, translate(l, "summary.machine.", s.Machine))
	}
	if len(s.Cores) > 0 {
		facts = append(facts, l.Say("summary.cores", len(s.Cores)))
	}
	return printable(l.Say("summary.heading", strings.ToUpper(translate(l, "timeline.", s.Origin)), words.List(facts))) + "\n"
}

func figureTable(l words.Language, s *analysis.Summary) *table {
	wall := words.FormatSeconds(s.Wall)
	if s.Partial {
		wall = l.Say("report.remark", wall, words.New("summary.partial"))
	} else if s.Ending != trace.Finished.String() {
		wall = l.Say("report.remark", wall, translate(l, "summary.ending.", s.Ending))
	}
	t := &table{words: 2}
	t.add(l.Say("summary.time"), wall)
	if s.ExitCode != nil {
		t.add(l.Say("summary.exit_code"), fmt.Sprint(*s.ExitCode))
	}
	twoPlaces := func(cores float64) string { return fmt.Sprintf("%.2f", cores) }
	t.add(l.Say("summary.cores_busy"), orElse(l.Say("summary.not_measured"), s.CoresBusy, twoPlaces))
	t.add(l.Say("summary.acquires"), words.FormatCount(s.Acquires))
	t.add(l.Say("summary.handoffs"), words.FormatCount(s.Handoffs))
	t.add(l.Say("summary.failed_wakeups"), orElse(l.Say("summary.not_measured"), s.FailedWakeups, words.FormatCount))
	t.add(l.Say("summary.checksum"), s.Checksum)
	return t
}

func threadTable(l words.Language, s *analysis.Summary) *table {
	t := newTable(1, l.Say("summary.thread_columns"))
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

func seriesTable(l words.Language, s *analysis.Summary) *table {
	t := newTable(1, l.Say("summary.series_columns"))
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

func counterTable(l words.Language, s *analysis.Summary) *table {
	t := newTable(1, l.Say("summary.counter_columns"))
	for _, counter := range s.Updates {
		t.add(counter.Name, words.FormatCount(counter.Value), words.FormatCount(counter.Expected))
	}
	if len(s.Updates) == 0 { // a real interpreter reports only the values
		for _, name := range slices.Sorted(maps.Keys(s.Counters)) {
			t.add(name, words.FormatCount(s.Counters[name]), l.Say("summary.unknown"))
		}
	}
	return t
}

// findingsOrNone never lets a lack of findings pass for an all-clear.
func findingsOrNone(l words.Language, s *analysis.Summary) string {
	text := findingsText(l, s.Findings)
	if text == "" {
		text = l.Say("summary.no_findings") + "\n"
	}
	if len(s.Unchecked) == 0 {
		return text
	}
	kinds := make([]string, len(s.Unchecked))
	for i, kind := range s.Unchecked {
		kinds[i] = translate(l, "timeline.finding.", kind)
	}
	return text + l.Say("summary.unchecked", words.List(kinds)) + "\n"
}

func findingsText(l words.Language, findings []analysis.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		when := l.Say("report.range", translate(l, "timeline.finding.", f.Kind), words.FormatSeconds(f.Start), words.FormatSeconds(f.End))
		fmt.Fprintf(&text, "%s\n  %s\n", when, printable(f.Texts.In(l)))
	}
	return text.String()
}
