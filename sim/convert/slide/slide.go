// Package slide draws a view of a run as an SVG picture for a slide: the page's
// timeline in the same colours, patterns and words, with a title and a legend.
package slide

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gilscope/sim/analysis"
	"gilscope/sim/tile"
	"gilscope/sim/trace"
)

// A View says what to show of a run, and how.
type View struct {
	From trace.Time `json:"from_ns"`
	To   trace.Time `json:"to_ns"`
	// Title and Caption are the user's text. Without a title, the run describes itself.
	Title   string `json:"title"`
	Caption string `json:"caption"`
	// Language is "en" or "zh", and Theme "light" or "dark".
	Language string `json:"language"`
	Theme    string `json:"theme"`
	// Opened has the ids of the folds whose members are shown.
	Opened []string `json:"opened,omitempty"`
}

// Heading is the title, or else what ran.
func (v View) Heading(meta *trace.Meta) string {
	if meta.Python == "" {
		return cmp.Or(v.Title, meta.Program, "gilscope")
	}
	return cmp.Or(v.Title, meta.Program, "Python "+meta.Python)
}

// Lanes lists what the view shows, with each open fold followed by its members.
func (v View) Lanes(layout tile.Layout) (lanes []tile.Lane) {
	for _, lane := range layout.Lanes {
		if lanes = append(lanes, lane); slices.Contains(v.Opened, lane.ID) {
			lanes = append(lanes, lane.Members...)
		}
	}
	return lanes
}

// The picture is laid out at half of 1920 by 1080, so that its smallest text, 12, is 24 px on a slide.
// It grows taller if its lanes need that.
const (
	width, height = 960.0, 540.0
	margin        = 24.0
	left, right   = 138.0, width - margin
	lowest        = 16.0
	bandHeight    = 18.0
	lineHeight    = 19.0
)

type slide struct {
	canvas
	View
	index  *tile.Index
	layout tile.Layout
	rows   []*row
}

// A row is a lane in its place, with a band above it for marks.
type row struct {
	tile.Lane
	profile
	top, height, band float64
}

// Write draws the view, which must lie within the run.
func Write(w io.Writer, index *tile.Index, findings []analysis.Finding, view View) error {
	s := &slide{canvas: canvas{look: tile.NewLook(), theme: view.Theme}, View: view, index: index, layout: index.Layout()}
	for _, lane := range view.Lanes(s.layout) {
		s.rows = append(s.rows, &row{Lane: lane, profile: readProfile(index, lane, view.From, view.To)})
	}

	ruler := s.heading()
	shades := s.shades(findings)
	top := ruler + 20 + flagHeight*float64(len(shades))
	legend := s.legend()
	legendHeight := lineHeight*float64(legend[len(legend)-1].line+1) + 12
	bottom := s.place(top, height-margin/2-legendHeight)
	total := max(height, bottom+legendHeight+margin/2)

	s.drawRuler(ruler, bottom)
	s.drawShades(shades, ruler+20, bottom)
	for _, r := range s.rows {
		s.drawName(r)
		s.drawLane(r)
	}
	s.drawHandoffs()
	s.drawMarks()
	s.drawLegend(legend, total-margin/2-legendHeight+12)
	return s.writeTo(w, view.Heading(s.layout.Meta), view.Language, total)
}

func (s *slide) word(key string, values ...string) string {
	return s.look.Words[key].In(s.Language, values...)
}

func (s *slide) x(t trace.Time) float64 {
	return left + float64(min(max(t, s.From), s.To)-s.From)/float64(s.To-s.From)*(right-left)
}

// heading writes the title, what ran and the caption, and returns where they end.
func (s *slide) heading() float64 {
	meta := s.layout.Meta
	facts := []string{s.word(string(meta.Origin))}
	if python := "Python " + meta.Python; meta.Python != "" && python != s.Heading(meta) {
		facts = append(facts, python)
	}
	if meta.Origin == trace.Simulated {
		facts = append(facts, meta.Machine)
	}
	facts = append(facts, s.word(s.layout.Ending, "time", duration(s.layout.End)))
	about := fit(strings.Join(facts, " · "), width/2, 12)
	s.text(right, 30, about, lettering{colour: s.colour("muted"), anchor: "end"})
	s.text(margin, 28, fit(s.Heading(meta), right-margin-measure(about, 12)-16, 20), lettering{colour: s.colour("text"), size: 20, weight: 700})

	y := 46.0
	lines := wrap(s.Caption, right-margin, 14)
	translate := translator(s.Language)
	for _, note := range meta.Notes {
		lines = append(lines, wrap(translate(note.Text), right-margin, 14)...)
	}
	for _, line := range lines {
		s.text(margin, y+8, line, lettering{colour: s.colour("text"), size: 14, weight: 400})
		y += lineHeight
	}
	return y + 4
}

// place stretches the rows to fill their room, as far as looks well, and returns where they end.
func (s *slide) place(top, bottom float64) float64 {
	weights := map[tile.Kind]float64{tile.GILLane: 0.85, tile.ThreadLane: 1, tile.LockLane: 0.65, tile.QueueLane: 0.75, tile.CoreLane: 0.8, tile.LoadLane: 0.8}
	stack := func(unit float64) float64 {
		y := top
		for i, r := range s.rows {
			y += 4
			if i > 0 && s.rows[i-1].Kind != r.Kind {
				y += 7
			}
			if r.band = 0; r.Kind == tile.ThreadLane && unit > lowest || len(r.marks) > 0 {
				r.band = bandHeight
			}
			r.top, r.height = y+r.band, max(unit*weights[r.Kind], lowest)
			y = r.top + r.height
		}
		return y
	}
	for unit := 96.0; unit > lowest; unit-- {
		if end := stack(unit); end <= bottom {
			return end
		}
	}
	return stack(lowest)
}

func (s *slide) drawName(r *row) {
	name := r.Name
	switch {
	case r.Members != nil:
		key := map[tile.Kind]string{tile.GILLane: "gils", tile.ThreadLane: "group", tile.LockLane: "locks", tile.QueueLane: "queues"}[r.Kind]
		name = s.word(cmp.Or(key, "cores"), "name", r.Name, "count", strconv.Itoa(len(r.Members)))
	case r.Kind == tile.GILLane && len(s.layout.Meta.Interpreters) > 1:
		name = s.word("gilOf", "name", r.Name)
	case r.Kind == tile.GILLane:
		name = s.word("gil")
	case r.Kind == tile.LockLane || r.Kind == tile.QueueLane:
		name = s.word(string(r.Kind), "name", r.Name)
	case r.Kind == tile.CoreLane || r.Kind == tile.LoadLane:
		name = s.word("core", "index", strconv.Itoa(r.Index))
	}
	x, y := margin+14, r.top+r.height/2
	if detail := s.detail(r); detail != "" && r.height >= 29 {
		y -= 7.5
		s.text(x, y+15, detail, lettering{colour: s.colour("muted"), weight: 400})
	}
	if r.Kind == tile.ThreadLane {
		s.box(s.paint(s.look.Tones[s.layout.Tones[r.Index]]), margin, y-4.5, 9, 9, 4.5)
	}
	s.text(x, y, fit(name, left-x-4, 13), lettering{colour: s.colour("text"), size: 13, weight: 600})
}

// detail is a thread's priority if it has one, or how much of the view a core or a lock was in use.
func (s *slide) detail(r *row) string {
	share := fmt.Sprintf("%.0f%%", r.mean*100)
	if share == "0%" && r.mean > 0 {
		share = "<1%"
	} else if share == "100%" && r.mean < 1 {
		share = ">99%"
	}
	switch r.Kind {
	case tile.ThreadLane:
		return s.word(map[int]string{-1: "low", 1: "high"}[s.layout.Meta.Threads[r.Index].Priority])
	case tile.GILLane, tile.LockLane:
		return s.word("held", "share", share)
	case tile.CoreLane:
		return s.word("busy", "share", share)
	default:
		return ""
	}
}

func duration(t trace.Time) string { return analysis.FormatSeconds(t.Seconds()) }
