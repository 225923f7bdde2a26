package slide

import (
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

const headHeight = 28.0

// A panel is one run's part of a slide. From the top: its head if it is compared, its findings, and its rows.
type panel struct {
	*slide
	Run
	letter    string
	layout    tile.Layout
	rows      []*row
	shades    []shade
	flagLines int
	// headNotes are the lines under its head.
	headNotes             []string
	top, flagsTop, bottom float64
}

// A row is a lane in its place, perhaps with a band above it for marks.
type row struct {
	tile.Lane
	profile
	member            bool // of an open fold
	top, height, band float64
}

// Lanes lists what the view shows, with each open fold followed by its members.
// It leaves out each GIL, of several, that has one thread: its lane would only repeat that thread's.
func (v View) Lanes(layout tile.Layout) (lanes []tile.Lane) {
	threads := map[int]int{}
	for _, thread := range layout.Meta.Threads {
		threads[thread.Interpreter]++
	}
	shared := func(gil tile.Lane) bool { return threads[gil.Index] > 1 }
	for _, lane := range layout.Lanes {
		oneOfSeveral := lane.Kind == tile.GILLane && len(layout.Meta.Interpreters) > 1
		if oneOfSeveral && !slices.ContainsFunc(singles(lane), shared) {
			continue
		}
		lanes = append(lanes, lane)
		if slices.Contains(v.Opened, lane.ID) {
			lanes = append(lanes, lane.Members...)
		}
	}
	return lanes
}

// singles is a fold's members, or else the lane itself.
func singles(lane tile.Lane) []tile.Lane {
	if lane.Members != nil {
		return lane.Members
	}
	return []tile.Lane{lane}
}

func newPanel(s *slide, run Run, letter string) *panel {
	p := &panel{slide: s, Run: run, letter: letter, layout: run.Index.Layout()}
	level := tile.LevelFor(s.To-s.From, binsMax)
	for _, lane := range s.Lanes(p.layout) {
		r := &row{Lane: lane}
		r.member = !slices.ContainsFunc(p.layout.Lanes, func(top tile.Lane) bool { return top.ID == lane.ID })
		// A run may end before the view does, or even before it starts.
		end := min(s.To, p.layout.End)
		if end > s.From {
			r.profile = readProfile(run.Index, lane, level, s.From, end)
		}
		p.rows = append(p.rows, r)
	}
	p.shades, p.flagLines = p.findShades()
	p.headNotes = p.notes(12)
	return p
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
	for i, r := range p.rows {
		y += max(3, 3*stretch)
		if i > 0 && p.rows[i-1].Kind != r.Kind {
			y += 8 * min(stretch, 1)
		}
		r.band = 0
		if marked && !r.member && slices.Contains(rules.Banded, r.Kind) {
			r.band = rules.BandHeight
		}
		switch {
		case r.member:
			r.height = rules.MemberHeight
		case r.Members != nil:
			r.height = rules.FoldHeight * stretch
		default:
			r.height = max(rules.Heights[r.Kind]*stretch, lowest)
		}
		r.top = y + r.band
		y = r.top + r.height
	}
	p.bottom = y
	return y
}

func (p *panel) draw() {
	if p.compares() {
		p.drawHead()
	}
	p.drawShades()
	for _, r := range p.rows {
		p.drawName(r)
		p.drawLane(r)
	}
	p.drawHandoffs()
	p.drawEnding()
	p.drawMarks()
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
