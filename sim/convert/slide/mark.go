package slide

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"gilscope/sim/analysis"
	"gilscope/sim/tile"
	"gilscope/sim/trace"
)

const glyphSize = 14.0

// roomy reports whether the marks are few enough to be glyphs.
func (m *markRun) roomy() bool {
	return m.instants != nil && float64(len(m.instants))*glyphSize*1.2 < right-left
}

func (s *slide) drawMarks() {
	// Every lane's density is on one scale, so that they can be compared.
	peaks := map[tile.Mark]float64{}
	for _, r := range s.rows {
		for mark, run := range r.marks {
			peaks[mark] = max(peaks[mark], slices.Max(run.counts))
		}
	}
	for _, r := range s.rows {
		var glyphs []tile.Instant
		for _, mark := range slices.SortedFunc(maps.Keys(r.marks), s.byRank) {
			switch run, look := r.marks[mark], s.look.Marks[mark]; {
			case run.roomy():
				glyphs = append(glyphs, run.instants...)
			case look.Rank == 0:
			case run.instants == nil:
				s.drawArea(r, s.colour(look.Colour), slices.Repeat([]float64{r.top - 1}, len(r.times)), run.counts, r.band*0.68/peaks[mark])
			default:
				for _, instant := range run.instants {
					s.box(s.colour(look.Colour), s.x(instant.At)-0.6, r.top-r.band*0.7, 1.2, r.band*0.7-1, 0)
				}
			}
		}
		s.drawGlyphs(r, glyphs)
	}
}

func (s *slide) byRank(a, b tile.Mark) int {
	return cmp.Or(cmp.Compare(s.look.Marks[a].Rank, s.look.Marks[b].Rank), cmp.Compare(a, b))
}

// drawGlyphs draws instants, which come lowest rank first, leaving out those that a higher one covers.
func (s *slide) drawGlyphs(r *row, instants []tile.Instant) {
	y := r.top - r.band/2
	for i, instant := range instants {
		x, look := s.x(instant.At), s.look.Marks[instant.Mark]
		covered, room := false, right-x
		for j, other := range instants {
			apart := s.x(other.At) - x
			covered = covered || j > i && math.Abs(apart) < glyphSize*0.4
			if apart >= glyphSize*0.4 {
				room = min(room, apart)
			}
		}
		if covered {
			continue
		}
		s.box(s.colour(look.Colour), x-0.6, y, 1.2, r.band/2+r.height*0.2, 0)
		s.glyph(look, x, y, glyphSize)
		caption := look.Caption.In(s.Language, "name", s.objectName(look.Names, instant.Ref),
			"value", analysis.FormatCount(instant.Value), "time", duration(trace.Time(instant.Value)), "ref", strconv.Itoa(int(instant.Ref)))
		if caption != "" && measure(caption, 12) < room-1.3*glyphSize {
			s.text(x+glyphSize*0.7, y, caption, lettering{colour: s.colour(look.Colour), weight: 600})
		}
	}
}

// objectName names what a mark's caption refers to.
func (s *slide) objectName(list string, ref int32) string {
	switch meta := s.layout.Meta; list {
	case "locks":
		return meta.Locks[ref].Name
	case "objects":
		return meta.Objects[ref].Name
	case "instructions":
		return meta.Instructions[ref].Op + " " + meta.Instructions[ref].Arg
	default:
		return ""
	}
}

// arrows reports whether there are hand-offs to draw, and few enough to follow.
func (s *slide) arrows() bool {
	var total int64
	var awaited bool
	for _, r := range s.rows {
		total += r.handoffs.total
		awaited = awaited || slices.ContainsFunc(r.handoffs.instants, func(h tile.Instant) bool { return h.Value >= 0 })
	}
	return awaited && float64(total)*24 < right-left
}

func (s *slide) drawHandoffs() {
	if !s.arrows() {
		return
	}
	rowOf := map[int32]*row{}
	for _, r := range s.rows {
		for _, lane := range append([]tile.Lane{r.Lane}, r.Members...) {
			if lane.Kind == tile.ThreadLane && lane.Members == nil {
				rowOf[int32(lane.Index)] = r
			}
		}
	}
	for _, to := range s.rows {
		for _, handoff := range to.handoffs.instants {
			if handoff.Value < 0 {
				continue
			}
			from := rowOf[handoff.Ref]
			down := math.Copysign(1, to.top-from.top)
			x0, y0 := s.x(handoff.At-trace.Time(handoff.Value)), from.top+from.height*(0.5+0.35*down)
			x1, neck := s.x(handoff.At), to.top+to.height*(0.5-0.18*down)-7*down
			for _, stroke := range [][2]string{{"surface", "3.4"}, {"text", "1.5"}} {
				s.printf(`<path d="M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f" fill="none" stroke="%s" stroke-width="%s"/>`,
					x0, y0, x0, (y0+neck)/2, x1, (y0+neck)/2, x1, neck, s.colour(stroke[0]), stroke[1])
			}
			s.printf(`<path d="M%.1f %.1fh9.6l-4.8 %gz" fill="%s" stroke="%s" stroke-width="0.8"/>`, x1-4.8, neck, 8*down, s.colour("text"), s.colour("surface"))
		}
	}
}
