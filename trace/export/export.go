// Package export writes runs in other formats.
package export

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/diagnosis"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

const (
	textMax       = 1000
	slideLanesMax = 1024
	pieceBytes    = 1 << 20 // of a long export
)

// RunsMax is the most runs in a comparison.
const RunsMax = 4

// A Run is a finished run.
type Run struct {
	Index   *tile.Index
	Summary *analysis.Summary
	// Replay writes the run's events to a sink.
	Replay func(trace.Sink) error
	// Plot follows a variable of a Python program. It is nil for any other run.
	Plot func(path string, from, to trace.Time, bins int) (*trace.VariableSeries, error)
	// Settings are what was run, in any form that has JSON. They are null for a recording or a file.
	Settings any
	// Name tells it from the runs that it is compared with. Note is a warning besides those in its trace.
	Name, Note string
}

// An Export is a run, any that it is compared with, and what to show of them.
type Export struct {
	Run
	Others []Run
	// Viewer holds viewer.js, viewer.css and licenses.txt, for HTML.
	Viewer fs.FS
	// Dirs lets HTML name the directories of the functions that it blames.
	Dirs bool
	// Weight is what collapsed stacks count, and what pprof opens on.
	Weight diagnosis.Weight
	// Script is the experiment as a program for a Python version. It is empty for a recording or a file.
	Script, Python string
	slide.View
}

// An Exporter writes one format.
type Exporter struct {
	Format, Extension, MediaType string
	// Picture is true if the file shows a view of the run. Otherwise it holds all that lies in the range.
	Picture bool
	// Replays is true if Write needs the Export's Replay.
	Replays bool
	// Sums is true if the file holds totals by stack, so that it does not grow with the range.
	Sums  bool
	Write func(io.Writer, *Export) error
}

// Python is the one format that is made from the experiment alone, with no run.
const Python = "python"

// HTML is the one format that can hold a whole lesson.
func HTML() Exporter {
	return Exporter{"html", ".html", "text/html; charset=utf-8", true, true, false, exportHTML}
}

// Exporters lists the formats that a run can be written in.
func Exporters() []Exporter {
	return []Exporter{
		HTML(),
		{"svg", ".svg", "image/svg+xml", true, false, false, exportSVG},
		{"chrome", ".json", "application/json", false, false, false, exportChrome},
		{"csv", ".csv", "text/csv; charset=utf-8", false, true, false, exportCSV},
		{"pprof", ".pprof", "application/octet-stream", false, true, true, exportPprof},
		{"collapsed", ".folded", "text/plain; charset=utf-8", false, true, true, exportCollapsed},
		{Python, ".py", "text/x-python; charset=utf-8", false, false, false, exportPython},
	}
}

// FindExporter returns the exporter of a format, in any letter case.
func FindExporter(format string) (Exporter, error) {
	var formats []string
	for _, exporter := range Exporters() {
		formats = append(formats, exporter.Format)
		if strings.EqualFold(exporter.Format, format) {
			return exporter, nil
		}
	}
	return Exporter{}, words.Error("export.unknown_format", format, strings.Join(formats, ", "))
}

// Holds returns an error, which is the user's mistake, unless the format has room for so many runs.
func (e Exporter) Holds(runs int) error {
	switch {
	case runs > 1 && !e.Picture:
		return words.Error("export.one_run", e.Format)
	case runs > RunsMax:
		return words.Error("export.too_many_runs", RunsMax)
	default:
		return nil
	}
}

// runs lists the run and the others. In a comparison, each has a name.
func (e *Export) runs() []Run {
	runs := append([]Run{e.Run}, e.Others...)
	for i, name := range namesOf(runs) {
		runs[i].Name = cmp.Or(runs[i].Name, name)
	}
	return runs
}

// End is when the longest run ends.
func (e *Export) End() trace.Time {
	end := e.Index.End()
	for _, other := range e.Others {
		end = max(end, other.Index.End())
	}
	return end
}

// Settle fills in what the view leaves out, and must come before Write. An error is the user's mistake.
func (e *Export) Settle(format string) error {
	if format == Python {
		if e.Script == "" {
			return words.Error("export.python_needs_experiment")
		}
		return nil
	}
	end, lanes := e.End(), 0
	texts := []string{e.Title, e.Caption}
	for _, run := range e.runs() {
		lanes += len(e.Lanes(run.Index.Layout()))
		texts = append(texts, run.Name, run.Note)
	}
	if slices.ContainsFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) > textMax }) {
		return words.Error("export.long_text", textMax)
	}
	var err error
	e.Language, err = words.ParseLanguage(string(cmp.Or(e.Language, words.English)))
	e.Theme = cmp.Or(strings.ToLower(e.Theme), "light")
	e.Weight = diagnosis.Weight(strings.ToLower(string(cmp.Or(e.Weight, diagnosis.ByCaused))))
	switch {
	case err != nil:
		return err
	case !slices.Contains(diagnosis.Weights, e.Weight):
		return words.Error("export.unknown_weight", e.Weight, words.List(diagnosis.Weights))
	case e.Theme != "light" && e.Theme != "dark":
		return words.Error("export.unknown_theme", e.Theme)
	case format == "svg" && lanes > slideLanesMax:
		return words.Error("export.too_many_lanes", lanes, slideLanesMax)
	case e.From < 0 || e.To < 0:
		return words.Error("export.negative_time")
	case e.To > 0 && e.To <= e.From:
		return words.Error("export.empty_range", seconds(e.To), seconds(e.From))
	case e.From > 0 && e.From >= end:
		return words.Error("cli.range_after_end", seconds(e.From), seconds(end))
	case end >= tile.Key{Level: tile.LevelMax}.End():
		return words.Error("export.too_long")
	}
	// A run that is stuck is drawn beyond its end.
	stuck := e.Show != nil && e.Summary.Ending == trace.Stalled.String() && e.To < 1e3*end
	if e.To == 0 || e.To > end && !stuck {
		e.To = max(end, 1)
	}
	return nil
}

func seconds(t trace.Time) string { return words.FormatSeconds(t.Seconds()) }

// caveat is what must go with the figures of an interpreter that is not a real one, in English.
func caveat(python string) string { return words.English.Say("timeline.caveat." + words.ID(python)) }

// caveatOf is what must go with the figures of a run, in English.
func caveatOf(meta *trace.Meta) string {
	text := caveat(meta.Python)
	if meta.IsChosen() {
		text = strings.TrimPrefix(text+". "+words.English.Say("timeline.chosenSchedule"), ". ")
	}
	return text
}

// originOf says where a run's figures come from, with any caveat.
func originOf(meta *trace.Meta) string {
	return strings.TrimSuffix(string(meta.Origin)+". "+caveatOf(meta), ". ")
}

func exportPython(w io.Writer, e *Export) error {
	source := e.Script
	caveat := caveat(e.Python)
	if caveat != "" {
		// The line that names the encoding must stay at the top.
		source = strings.Replace(source, "\n", fmt.Sprintf("\n# The model of %s: %s.\n", e.Python, caveat), 1)
	}
	_, err := io.WriteString(w, source)
	return err
}

func exportSVG(w io.Writer, e *Export) error {
	var runs []slide.Run
	for _, run := range e.runs() {
		variables, err := e.variables(run, slide.PlotBins)
		if err != nil {
			return err
		}
		runs = append(runs, slide.Run{
			Index: run.Index, Findings: run.Summary.Findings, Variables: variables, Name: run.Name, Note: run.Note,
		})
	}
	return slide.Write(w, runs, e.View)
}

// variables follows those that the view shows. For steps, that needs the run's Replay.
func (e *Export) variables(run Run, bins int) (all []*trace.VariableSeries, err error) {
	if e.Show == nil {
		return nil, nil
	}
	end := run.Index.End()
	from, to := min(e.From, end), min(e.To, end)
	for _, path := range e.Show.Variables {
		var series *trace.VariableSeries
		if run.Plot != nil {
			series, err = run.Plot(path, from, to, bins)
		} else {
			series, err = analysis.PlotCell(run.Replay, path, trace.Plotter{From: from, To: to, Bins: bins})
		}
		if err != nil {
			return nil, err
		}
		all = append(all, series)
	}
	return all, nil
}
