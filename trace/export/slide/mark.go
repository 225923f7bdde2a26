package slide

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

// A form is how a row's marks of one kind are drawn.
type form int

const (
	hidden form = iota
	glyphs
	ticks
	density
)

// markBox is where a row's marks go: in its band or, for lack of one, inside it.
func (r *row) markBox() (top, height float64) {
	if r.band > 0 {
		return r.top - r.band, r.band
	}
	return r.top, r.height
}

// spacing is the distance that three in four instants keep from the next.
func (s *slide) spacing(instants []tile.Instant) float64 {
	if len(instants) < 2 {
		return math.Inf(1)
	}
	gaps := make([]float64, len(instants)-1)
	for i := range gaps {
		gaps[i] = s.x(instants[i+1].At) - s.x(instants[i].At)
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/4]
}

// formOf returns the form that a row has room for, and the size of its glyphs.
func (s *slide) formOf(r *row, mark tile.Mark) (form, float64) {
	rules, run := s.look.Rules, r.marks[mark]
	_, height := r.markBox()
	size, total, apart := height*rules.GlyphHeight, float64(run.total), s.spacing(run.instants)
	placed := total <= float64(len(run.instants))*rules.MarksPerPlace
	minor, room := s.look.Marks[mark].Rank == 0, rules.MajorRoom
	if minor {
		room = rules.MinorRoom
	}
	switch {
	case placed && total*size*rules.FewRoom < right-left:
		return glyphs, size
	case placed && apart >= size*room:
		return glyphs, min(size, apart*1.15)
	case minor:
		return hidden, 0
	case placed && total*rules.TickWidth <= right-left:
		return ticks, 0
	default:
		return density, 0
	}
}

// A glyph is an instant in its place. A tick has no size.
type glyph struct {
	tile.Instant
	x, size float64
}

func (p *panel) drawMarks() {
	// Every lane's density is on one scale, so that they can be compared.
	peaks := map[tile.Mark]float64{}
	for _, r := range p.rows {
		for mark, run := range r.marks {
			peaks[mark] = max(peaks[mark], slices.Max(run.counts))
		}
	}
	named := map[tile.Mark]bool{}
	for _, r := range p.rows {
		marks := slices.SortedFunc(maps.Keys(r.marks), p.byRank)
		var instants []glyph
		var dense []tile.Mark
		for _, mark := range marks {
			form, size := p.formOf(r, mark)
			switch form {
			case density:
				p.drawDensity(r, mark, peaks[mark])
				dense = append(dense, mark)
			case glyphs, ticks:
				for _, instant := range r.marks[mark].instants {
					instants = append(instants, glyph{instant, p.x(instant.At), size})
				}
			case hidden:
			}
		}
		instants = p.uncover(instants)
		p.drawInstants(r, instants)
		if r.band == 0 {
			continue
		}
		p.drawCount(r, marks)
		if dense == nil {
			p.drawCaptions(r, instants, named)
		} else if len(instants) == 0 {
			p.drawDensityName(r, dense[len(dense)-1])
		}
	}
}

func (s *slide) byRank(a, b tile.Mark) int {
	return cmp.Or(cmp.Compare(s.look.Marks[a].Rank, s.look.Marks[b].Rank), cmp.Compare(a, b))
}

// uncover keeps, of glyphs that would hide each other, the first of the highest rank. It returns the lowest rank first.
func (s *slide) uncover(all []glyph) (kept []glyph) {
	slices.SortStableFunc(all, func(a, b glyph) int { return s.byRank(b.Mark, a.Mark) })
	for _, g := range all {
		covers := func(other glyph) bool {
			return other.size > 0 && math.Abs(other.x-g.x) <= g.size*s.look.Rules.CoverRoom
		}
		if g.size == 0 || !slices.ContainsFunc(kept, covers) {
			kept = append(kept, g)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (p *panel) drawDensity(r *row, mark tile.Mark, peak float64) {
	top, height := r.markBox()
	floor := slices.Repeat([]float64{top + height - 1}, len(r.times))
	scale := height * p.look.Rules.DensityHeight / max(peak, 1e-9)
	p.drawArea(r, p.colour(p.look.Marks[mark].Colour), floor, r.marks[mark].counts, scale)
}

// drawDensityName tags a density where it begins. Without colour, that is all that tells it from a share.
func (p *panel) drawDensityName(r *row, mark tile.Mark) {
	look := p.look.Marks[mark]
	label := p.word(look.Label)
	begins := max(slices.IndexFunc(r.marks[mark].counts, func(count float64) bool { return count > 0.02 }), 0)
	width := measure(label, 12) + 16
	x := min(p.x(r.times[begins]), right-width)
	p.box(p.colour(look.Colour), x, r.top-r.band+1, width, r.band-2, 3)
	p.text(x+8, r.top-r.band/2, label, lettering{colour: p.colour("surface"), weight: 600})
}

func (s *slide) drawInstants(r *row, instants []glyph) {
	top, height := r.markBox()
	middle := top + height/2
	for _, g := range instants {
		look := s.look.Marks[g.Mark]
		if g.size == 0 {
			s.box(s.colour(look.Colour), g.x-0.6, top+height/4, 1.2, height*0.75-1, 0)
			continue
		}
		s.box(s.colour(look.Colour), g.x-0.6, middle, 1.2, max(r.top+r.height*0.2-middle, 0), 0)
		s.glyph(look, g.x, middle, g.size)
	}
}

// drawCount counts the row's most telling marks, beside the band that shows them. They come lowest rank first.
func (s *slide) drawCount(r *row, marks []tile.Mark) {
	for _, mark := range slices.Backward(marks) {
		look, total := s.look.Marks[mark], r.marks[mark].total
		if look.Rank < s.look.Rules.CountedRank || total < 2 {
			continue
		}
		text, y := compact(float64(total)), r.top-r.band/2
		if total < 1e4 {
			text = words.FormatCount(total)
		}
		s.text(left-8, y, text, lettering{colour: s.colour(look.Colour), weight: 600, anchor: "end"})
		s.glyph(look, left-17-measure(text, 12), y, 11)
		return
	}
}

// drawCaptions writes beside each glyph that has room: after it or, near the end of the view, before it.
// A mark with nothing of its own to say is named once, which saves a look at the legend.
func (p *panel) drawCaptions(r *row, instants []glyph, named map[tile.Mark]bool) {
	slices.SortStableFunc(instants, func(a, b glyph) int { return cmp.Compare(a.x, b.x) })
	taken := left
	for i, g := range instants {
		gap, last := g.size/2+3, i == len(instants)-1
		before, after := g.x-gap-taken, right-g.x-gap
		if !last {
			after = instants[i+1].x - g.x - 2*gap
		}
		taken = g.x + gap
		look, text := p.look.Marks[g.Mark], p.caption(g.Instant, r.Members == nil)
		if look.Caption == "" && !named[g.Mark] {
			text = p.word(look.Label)
		}
		width := measure(text, 12)
		if g.size == 0 || text == "" || width > after && (!last || width > before) {
			continue
		}
		named[g.Mark] = true
		taken += width
		x := g.x + gap
		if width > after {
			x = g.x - gap - width
		}
		p.text(x, r.top-r.band/2, text, lettering{colour: p.colour(look.Colour), weight: 600})
	}
}

// arrows reports whether there are hand-offs to draw, and few enough to follow.
func (p *panel) arrows() bool {
	var total int64
	var awaited bool
	for _, r := range p.rows {
		total += r.handoffs.total
		awaited = awaited || slices.ContainsFunc(r.handoffs.instants, func(h tile.Instant) bool { return h.Value >= 0 })
	}
	return awaited && float64(total)*p.look.Rules.ArrowWidth <= right-left
}

func (p *panel) drawHandoffs() {
	if !p.arrows() {
		return
	}
	rowOf := map[int32]*row{}
	for _, r := range p.rows {
		for _, lane := range append([]tile.Lane{r.Lane}, r.Members...) {
			if lane.Kind == tile.ThreadLane && lane.Members == nil {
				rowOf[int32(lane.Index)] = r
			}
		}
	}
	for _, to := range p.rows {
		for _, handoff := range to.handoffs.instants {
			from := rowOf[handoff.Ref]
			if handoff.Value < 0 || from == nil {
				continue
			}
			down := math.Copysign(1, to.top-from.top)
			x0, y0 := p.x(handoff.At-trace.Time(handoff.Value)), from.top+from.height*(0.5+0.35*down)
			x1, neck := p.x(handoff.At), to.top+to.height*(0.5-0.18*down)-7*down
			shaft := fmt.Sprintf("M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f", x0, y0, x0, (y0+neck)/2, x1, (y0+neck)/2, x1, neck)
			p.stroke(shaft, p.colour("surface"), 3.4, false)
			p.stroke(shaft, p.colour("text"), 1.5, false)
			p.printf(`<path d="M%.1f %.1fh9.6l-4.8 %gz" fill="%s" stroke="%s" stroke-width="0.8"/>`,
				x1-4.8, neck, 8*down, p.colour("text"), p.colour("surface"))
		}
	}
}
