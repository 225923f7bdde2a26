package slide

import (
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

const headHeight, footHeight, boxPadding = 28.0, 26.0, 4.0

// A panel is one run's part of a slide. From the top: its head if it is compared, its findings, and its rows.
type panel struct {
	*slide
	Run
	letter string
	layout tile.Layout
	rows   []*row
	plots  []plot
	// boxes have the top and the bottom of each process or interpreter.
	boxes     [][2]float64
	shades    []shade
	flagLines int
	// headNotes are the lines under its head.
	headNotes             []string
	top, flagsTop, bottom float64
}

// A row is a lane in its place, perhaps with a band above it for marks.
type row struct {
	boxedLane
	profile
	// A member is one of a fold's. It is slim if it is only drawn as a sample of them.
	member, slim bool
	// heading names its box, if it is the first there.
	heading           string
	top, height, band float64
}

func newPanel(s *slide, run Run, letter string) *panel {
	p := &panel{slide: s, Run: run, letter: letter, layout: run.Index.Layout()}
	if !s.showsMark(tile.FindingsMark) {
		p.Findings = nil
	}
	level := tile.LevelFor(s.To-s.From, binsMax)
	p.rows = s.rowsOf(p.layout, s.look)
	// A run may end before the view does, or even before it starts.
	if end := min(s.To, p.layout.End); end > s.From {
		for _, r := range p.rows {
			r.profile = readProfile(run.Index, r.Lane, level, s.From, end)
		}
		p.simplify()
	}
	p.shades, p.flagLines = p.findShades()
	p.headNotes = p.notes(12)
	return p
}

// timed reports whether a line under the lanes measures the run.
func (p *panel) timed() bool {
	ends := p.layout.Ending == trace.Finished.String() || p.layout.Ending == trace.Interrupted.String()
	return p.Show != nil && ends && p.From == 0 && p.layout.End <= p.To
}

// notes is the run's warnings, as lines of text of a size.
func (p *panel) notes(size float64) []string {
	lines := wrap(p.Note, right-margin, size)
	for _, note := range p.layout.Meta.Notes.Messages() {
		lines = append(lines, wrap(note.In(p.Language), right-margin, size)...)
	}
	return lines
}

// place lays the panel out from top, and returns where it ends.
func (p *panel) place(top, stretch float64) float64 {
	p.top, p.flagsTop = top, top
	if p.compares() {
		p.flagsTop += headHeight + lineHeight*float64(len(p.headNotes))
	}
	rules := p.look.Rules
	marked := slices.ContainsFunc(p.rows, func(r *row) bool { return len(r.marks) > 0 })
	y := p.flagsTop + flagHeight*float64(p.flagLines)
	p.plots, p.boxes = nil, nil
	for _, series := range p.Variables {
		height := max(plotHeight*stretch, leastPlotHeight)
		p.plots = append(p.plots, plot{VariableSeries: series, top: y + 4, height: height})
		y += height + 4
	}
	for i, r := range p.rows {
		switch {
		case r.box != noBox && (i == 0 || p.rows[i-1].box != r.box):
			y = p.openBox(r, y+max(3, 4*stretch))
		case r.slim && p.rows[i-1].slim:
			y += 2
		case i > 0 && p.rows[i-1].Kind != r.Kind && r.box == noBox:
			y += max(3, 3*stretch) + 8*min(stretch, 1)
		default:
			y += max(3, 3*stretch)
		}
		r.band = 0
		if marked && !r.member && slices.Contains(rules.Banded, r.Kind) {
			r.band = rules.BandHeight
		}
		switch {
		case r.slim:
			r.height = max(rules.SampleHeight*stretch, 2)
		case r.member:
			r.height = rules.MemberHeight
		case r.Members != nil:
			r.height = rules.FoldHeight * stretch
		case r.Kind == tile.GILLane && r.box != noBox:
			r.height = max(rules.Heights[tile.LockLane]*stretch, lowest)
		default:
			r.height = max(rules.Heights[r.Kind]*stretch, lowest)
		}
		r.top = y + r.band
		y = r.top + r.height
		if r.box != noBox && (i == len(p.rows)-1 || p.rows[i+1].box != r.box) {
			y += boxPadding
			p.boxes[len(p.boxes)-1][1] = y
		}
	}
	p.bottom = y
	if p.timed() {
		y += footHeight
	}
	return y
}

// openBox starts a box with its first row, and returns where that goes. A simulation's GIL names its process, which saves a line.
func (p *panel) openBox(r *row, top float64) float64 {
	p.boxes = append(p.boxes, [2]float64{top})
	if r.Kind == tile.GILLane && p.layout.Meta.Origin == trace.Simulated {
		return top + boxPadding
	}
	r.heading = p.boxName(r.box, false)
	if meta := p.layout.Meta; meta.Origin == trace.Simulated && meta.Interpreters[r.box].Protocol != trace.NoGIL {
		r.heading = p.word("ownGil", r.heading)
	}
	return top + boxPadding + lineHeight
}

func (p *panel) draw() {
	if p.compares() {
		p.drawHead()
	}
	for _, r := range p.rows {
		p.drawName(r)
	}
	p.played(func() {
		p.drawShades()
		for _, r := range p.rows {
			p.drawLane(r)
		}
		for _, plot := range p.plots {
			p.drawPlot(plot)
		}
	})
	p.drawBoxes()
	p.played(func() {
		p.drawHandoffs()
		p.drawEnding()
		p.drawCycles()
		p.drawMarks()
	})
}

// played groups what tells the course of the run. An animation holds that back until its playhead has passed.
func (p *panel) played(draw func()) {
	p.printf(`<g class="played">`)
	draw()
	p.printf(`</g>`)
}

// drawHead tells a compared run from the others.
func (p *panel) drawHead() {
	y := p.top + headHeight - 12
	ink := p.colour("text")
	p.box(ink, margin, y-9, 18, 18, 4)
	p.text(margin+9, y, p.letter, lettering{colour: p.colour("surface"), weight: 700, anchor: "middle"})
	end := p.drawOrigin(y, p.Name)
	p.text(margin+26, y, fit(p.Name, end-margin-38, 14), lettering{colour: ink, size: 14, weight: 650})
	for i, line := range p.headNotes {
		p.text(margin, y+lineHeight*float64(i+1), line, lettering{colour: p.colour("warn")})
	}
}

// drawOrigin says what ran, beside a heading at y, and returns where it begins. Its badges are never shortened.
func (p *panel) drawOrigin(y float64, heading string) float64 {
	meta := p.layout.Meta
	var facts []string
	python := pythonName(meta)
	if python != "" && python != heading {
		facts = append(facts, python)
	}
	if meta.Origin == trace.Simulated {
		facts = append(facts, meta.Machine)
	}
	facts = append(facts, p.ending())
	about := fit(strings.Join(facts, " · "), width/3, 12)
	p.text(right, y, about, lettering{colour: p.colour("muted"), anchor: "end"})

	x := p.drawBadge(p.Language.Say("timeline.caveat."+words.ID(meta.Python)), "warn", right-measure(about, 12), y)
	if meta.IsChosen() {
		x = p.drawBadge(p.word("chosenSchedule"), "warn", x, y)
	}
	if p.Index.OverBudget() {
		x = p.drawBadge(p.word("partial"), "warn", x, y)
	}
	return p.drawBadge(p.word(string(meta.Origin)), "accent", x, y)
}

// drawBadge draws any text that there is before end, and returns where it begins.
func (s *slide) drawBadge(text, colour string, end, y float64) float64 {
	if text == "" {
		return end
	}
	width := measure(text, 12) + 16
	x := end - 6 - width
	s.box(s.colour(colour), x, y-10, width, 20, 10)
	s.text(x+width/2, y, text, lettering{colour: s.colour("surface"), weight: 600, anchor: "middle"})
	return x
}

func (p *panel) ending() string { return p.word(p.layout.Ending, duration(p.layout.End)) }

// drawEnding rules off a run that ends before the view does, and says why if there is room.
func (p *panel) drawEnding() {
	if p.timed() {
		p.drawLength()
		return
	}
	if p.layout.End >= p.To || len(p.rows) == 0 {
		return
	}
	colour := p.colour("bad")
	ending := p.layout.Ending
	if ending == trace.Finished.String() || ending == trace.TimeUp.String() {
		colour = p.colour("muted")
	}
	x, first := p.x(p.layout.End), p.rows[0]
	p.box(colour, x, first.top, 1.5, p.bottom-first.top, 0)
	text := p.ending()
	if x+10+measure(text, 13) < right {
		p.text(x+10, first.top+first.height/2, text, lettering{colour: colour, size: 13, weight: 600})
	}
}

// drawLength measures the run with a line under its lanes, so that two runs on one axis are seen to differ.
func (p *panel) drawLength() {
	end, y, text := p.x(p.layout.End), p.bottom+footHeight/2+2, p.ending()
	p.box(p.colour("muted"), end, p.flagsTop, 1.5, y-p.flagsTop, 0)
	p.box(p.colour("text"), left, y-1, end-left, 2, 0)
	p.box(p.colour("text"), left, y-5, 2, 10, 0)
	if end+tagWidth(text) >= right {
		end -= tagWidth(text) - 1.5
	}
	p.tag(text, end, y, p.colour("text"))
}
