// Package slide draws a view of a run, or of a comparison, as an SVG picture for a slide: the page's
// timeline in the same colours, patterns and words, with a title and a legend.
package slide

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

// A View says what to show of a run, and how.
type View struct {
	From trace.Time `json:"from_ns"`
	To   trace.Time `json:"to_ns"`
	// Title and Caption are the user's text. Without a title, the run describes itself.
	Title    string         `json:"title"`
	Caption  string         `json:"caption"`
	Language words.Language `json:"language" ts:"string"`
	// Theme is "light" or "dark".
	Theme string `json:"theme"`
	// Opened has the ids of the folds whose members are shown.
	Opened []string `json:"opened,omitempty"`
	// Show chooses its lanes and marks, as a lesson's slide does.
	Show *tile.Show `json:"show,omitempty"`
}

// A Run is one timeline of a slide.
type Run struct {
	Index    *tile.Index
	Findings []analysis.Finding
	// Variables are plotted above its lanes.
	Variables []*trace.VariableSeries
	// Name tells it from the runs that it is compared with. Note is a warning besides those in its trace.
	Name, Note string
}

// Heading is the title, or else what ran.
func (v View) Heading(metas ...*trace.Meta) string {
	if v.Title != "" {
		return v.Title
	}
	var names []string
	for _, meta := range metas {
		name := cmp.Or(meta.Program, pythonName(meta), "gilscope")
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " · ")
}

func pythonName(meta *trace.Meta) string {
	if meta.Python == "" {
		return ""
	}
	return "Python " + meta.Python
}

// The picture is laid out at half of 1920 by 1080, so that its smallest text, 12, is 24 px on a slide.
// It grows taller if its lanes need that.
const (
	width, height = 960.0, 540.0
	margin        = 24.0
	left, right   = 150.0, width - margin
	lowest        = 16.0
	lineHeight    = 19.0
	rulerHeight   = 20.0
	// The lanes are between these multiples of their heights in tile.Rules.
	stretchMin, stretchMax = 0.4, 2.5
)

type slide struct {
	canvas
	View
	panels []*panel
}

// Write draws the runs on one time axis. The view must start within the longest.
func Write(w io.Writer, runs []Run, view View) error {
	s := &slide{canvas: canvas{look: tile.NewLook(), theme: view.Theme}, View: view}
	var metas []*trace.Meta
	for i, run := range runs {
		s.panels = append(s.panels, newPanel(s, run, string(rune('A'+i))))
		metas = append(metas, s.panels[i].layout.Meta)
	}
	title := view.Heading(metas...)
	top := s.drawHeading(title)
	legend := s.legend()
	legendHeight := lineHeight*float64(legend[len(legend)-1].line+1) + 12
	bottom := s.place(top, height-margin/2-legendHeight)
	total := max(height, bottom+legendHeight+margin/2)

	s.printf(`<rect class="stage" x="%g" y="%.1f" width="%g" height="%.1f" fill="none" color="%s"/>`,
		left, top, right-left, bottom-top, s.colour("accent"))
	s.drawRuler(top)
	for _, p := range s.panels {
		p.draw()
	}
	s.drawLegend(legend, total-margin/2-legendHeight+12)
	return s.writeTo(w, title, string(view.Language), total)
}

func (s *slide) compares() bool { return len(s.panels) > 1 }

func (s *slide) word(key string, values ...any) string {
	return s.Language.Say("timeline."+words.ID(key), values...)
}

func (s *slide) x(t trace.Time) float64 {
	return left + float64(min(max(t, s.From), s.To)-s.From)/float64(s.To-s.From)*(right-left)
}

// drawHeading writes the title and the caption, with what ran if that is one run, and returns where they end.
func (s *slide) drawHeading(title string) float64 {
	end := right
	lines := wrap(s.Caption, right-margin, 14)
	p := s.panels[0]
	if !s.compares() {
		end = p.drawOrigin(30, title)
		lines = append(lines, p.notes(14)...)
	}
	s.text(margin, 28, fit(title, end-margin-16, 20), lettering{colour: s.colour("text"), size: 20, weight: 700})
	y := 46.0
	for _, line := range lines {
		s.text(margin, y+8, line, lettering{colour: s.colour("text"), size: 14, weight: 400})
		y += lineHeight
	}
	return y + 4
}

// place stretches the rows to fill their room, as far as looks well, and returns where they end.
func (s *slide) place(top, bottom float64) float64 {
	stack := func(stretch float64) float64 {
		y := top + rulerHeight
		for _, p := range s.panels {
			y = p.place(y, stretch)
		}
		return y
	}
	for stretch := stretchMax; stretch > stretchMin; stretch -= 0.02 {
		end := stack(stretch)
		if end <= bottom {
			return end
		}
	}
	return stack(stretchMin)
}

// drawnUntil is where a run's lanes end. One that is stuck stays as it ended.
func (p *panel) drawnUntil() float64 {
	if p.stuck() {
		return right
	}
	return p.x(p.layout.End)
}

func (p *panel) stuck() bool { return p.layout.Ending == trace.Stalled.String() }

func duration(t trace.Time) string { return words.FormatSeconds(t.Seconds()) }
