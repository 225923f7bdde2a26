// Package convert writes runs in other formats, and reads other tools' traces.
package convert

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"gilscope/sim/analysis"
	"gilscope/sim/convert/slide"
	"gilscope/sim/script"
	"gilscope/sim/spec"
	"gilscope/sim/tile"
	"gilscope/sim/trace"
)

const (
	textMax       = 1000
	slideLanesMax = 1024
	pieceBytes    = 1 << 20 // of a long export
)

// An Export is a finished run, and what to show of it.
type Export struct {
	Index   *tile.Index
	Summary *analysis.Summary
	// Replay writes the run's events to a sink.
	Replay func(trace.Sink) error
	// Experiment is nil for a recording or a file.
	Experiment *spec.Experiment
	// Viewer holds viewer.js, viewer.css and licenses.txt, for HTML.
	Viewer fs.FS
	// Dirs lets HTML name the directories of the functions that it blames.
	Dirs bool
	slide.View
}

// An Exporter writes one format.
type Exporter struct {
	Format, Extension, MediaType string
	// Picture is true if the file shows a view of the run. Otherwise it holds all that lies in the range.
	Picture bool
	// Replays is true if Write needs the Export's Replay.
	Replays bool
	Write   func(io.Writer, *Export) error
}

// Python is the one format that is made from the experiment alone, with no run.
const Python = "python"

// Exporters lists the formats that a run can be written in.
func Exporters() []Exporter {
	return []Exporter{
		{"html", ".html", "text/html; charset=utf-8", true, true, exportHTML},
		{"svg", ".svg", "image/svg+xml", true, false, exportSVG},
		{"chrome", ".json", "application/json", false, false, exportChrome},
		{"csv", ".csv", "text/csv; charset=utf-8", false, true, exportCSV},
		{Python, ".py", "text/x-python; charset=utf-8", false, false, exportPython},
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
	return Exporter{}, fmt.Errorf("there is no format %.20q; the choices are %s", format, strings.Join(formats, ", "))
}

// Settle fills in what the view leaves out, and must come before Write. An error is the user's mistake.
func (e *Export) Settle(format string) error {
	if format == Python {
		if e.Experiment == nil {
			return errors.New("only an experiment can be written as Python, and this is a trace")
		}
		return nil
	}
	if utf8.RuneCountInString(e.Title) > textMax || utf8.RuneCountInString(e.Caption) > textMax {
		return fmt.Errorf("a title or a caption is limited to %d characters", textMax)
	}
	layout := e.Index.Layout()
	end, lanes := layout.End, len(e.Lanes(layout))
	e.Language, e.Theme = strings.ToLower(e.Language), strings.ToLower(e.Theme)
	if e.Language == "" {
		e.Language = "en"
	}
	if e.Theme == "" {
		e.Theme = "light"
	}
	switch {
	case e.Language != "en" && e.Language != "zh":
		return fmt.Errorf("there is no language %.20q; the choices are en and zh", e.Language)
	case e.Theme != "light" && e.Theme != "dark":
		return fmt.Errorf("there is no theme %.20q; the choices are light and dark", e.Theme)
	case format == "svg" && lanes > slideLanesMax:
		return fmt.Errorf("the picture would have %d lanes, and the limit is %d; fold them, or export html", lanes, slideLanesMax)
	case e.From < 0 || e.To < 0:
		return errors.New("a time cannot be negative")
	case e.To > 0 && e.To <= e.From:
		return fmt.Errorf("the range ends at %s, which is not after its start at %s", seconds(e.To), seconds(e.From))
	case e.From > 0 && e.From >= end:
		return fmt.Errorf("the range starts at %s, but the run ends at %s", seconds(e.From), seconds(end))
	case end >= tile.Key{Level: tile.LevelMax}.End():
		return errors.New("the run is longer than the limit of 104 days")
	}
	if e.To == 0 || e.To > end {
		e.To = max(end, 1)
	}
	return nil
}

func seconds(t trace.Time) string { return analysis.FormatSeconds(t.Seconds()) }

// layout is the run's layout as it may leave this machine: without the names of directories.
func (e *Export) layout() tile.Layout {
	layout := e.Index.Layout()
	meta := *layout.Meta
	meta.Sites = slices.Clone(meta.Sites)
	for i, site := range meta.Sites {
		meta.Sites[i] = site.WithoutDirs()
	}
	layout.Meta = &meta
	return layout
}

func exportPython(w io.Writer, e *Export) error {
	_, err := io.WriteString(w, script.Generate(e.Experiment).Source)
	return err
}

func exportSVG(w io.Writer, e *Export) error {
	return slide.Write(w, e.Index, e.Summary.Findings, e.View)
}
