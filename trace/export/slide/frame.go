package slide

import (
	"slices"
	"strconv"
	"strings"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// drawRuler labels round instants. Deep in a run it counts them from an origin, so that they stay short.
func (s *slide) drawRuler(top float64) {
	step, decade := trace.Time(1), trace.Time(1)
	for i := 0; step*9 < s.To-s.From; i++ {
		step = decade * [...]trace.Time{2, 5, 10}[i%3]
		if i%3 == 2 {
			decade = step
		}
	}
	var origin trace.Time
	var plus string
	if s.To/step > 5000 {
		origin, plus = s.From-s.From%(100*decade), "+"
		s.text(margin+14, top+9, exactTime(origin, origin), lettering{colour: s.colour("text"), weight: 600})
	}
	for t := (s.From + step - 1) / step * step; t <= s.To; t += step {
		s.box(s.colour("line"), s.x(t), top+2, 0.6, rulerHeight-2, 0)
		for _, p := range s.panels {
			s.box(s.colour("line"), s.x(t), p.flagsTop, 0.6, p.bottom-p.flagsTop, 0)
		}
		label := plus + exactTime(t-origin, s.To-origin)
		if s.x(t)+measure(label, 12)+4 < width {
			s.text(s.x(t)+4, top+9, label, lettering{colour: s.colour("muted")})
		}
	}
}

// exactTime writes every digit of t, in the unit that suits a time of the given size.
func exactTime(t, size trace.Time) string {
	unit, name := trace.Time(1), "ns"
	for _, larger := range []string{"µs", "ms", "s"} {
		if size >= unit*1000 {
			unit, name = unit*1000, larger
		}
	}
	if t == 0 {
		return "0"
	}
	return strconv.FormatFloat(float64(t)/float64(unit), 'f', -1, 64) + " " + name
}

// An entry of the legend has a paint or a mark, or else it is a heading.
type entry struct {
	label, paint string
	mark         *tile.MarkLook
	line         int
	x            float64
}

func (s *slide) rows() (rows []*row) {
	for _, p := range s.panels {
		rows = append(rows, p.rows...)
	}
	return rows
}

// shows reports whether a lane of the kind has the class in view.
func (s *slide) shows(kind tile.Kind, class int) bool {
	return slices.ContainsFunc(s.rows(), func(r *row) bool {
		return r.Kind == kind && (r.shares[class] != nil ||
			slices.ContainsFunc(r.spans, func(span tile.Span) bool { return span.Class == class }))
	})
}

// legend lays out an entry for everything in view.
func (s *slide) legend() []entry {
	var origins []string
	for _, p := range s.panels {
		origin := s.word(string(p.layout.Meta.Origin))
		if !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	entries := []entry{{label: s.word("legendThreads", strings.Join(origins, " / "))}}
	for _, class := range s.look.StateStack {
		state := s.look.States[class]
		if s.shows(tile.ThreadLane, class) {
			entries = append(entries, entry{label: s.word(state.Label), paint: state.Paint})
		}
	}
	for class, mark := range s.look.Marks {
		marked := slices.ContainsFunc(s.rows(), func(r *row) bool { return r.marks[tile.Mark(class)] != nil })
		arrows := tile.Mark(class) == tile.Handoff && slices.ContainsFunc(s.panels, (*panel).arrows)
		if marked && mark.Rank > 0 || arrows {
			entries = append(entries, entry{label: s.word(mark.Label), mark: &mark})
		}
	}
	cores := len(entries)
	var uses []entry
	for class, use := range s.look.Uses {
		if class > 0 && s.shows(tile.CoreLane, class) {
			uses = append(uses, entry{label: s.word(use.Label), paint: use.Paint})
		}
	}
	coresHeading := func(origin trace.Origin) entry {
		return entry{label: s.word("legendCores", s.word(string(origin)))}
	}
	if uses != nil {
		entries = slices.Concat(entries, []entry{coresHeading(trace.Simulated)}, uses)
	}
	if s.shows(tile.LoadLane, 1) {
		entries = append(entries, coresHeading(trace.Sampled), entry{label: s.word("load"), paint: "level"})
	}

	x, line := margin, 0
	for i := range entries {
		e := &entries[i]
		width := measure(e.label, 12) + 14
		if e.paint != "" || e.mark != nil {
			width += 22
		}
		if x+width > right+14 || i == cores {
			x, line = margin, line+1
		}
		e.x, e.line, x = x, line, x+width
	}
	return entries
}

func (s *slide) drawLegend(entries []entry, top float64) {
	for _, e := range entries {
		y := top + lineHeight*(float64(e.line)+0.5)
		switch {
		case e.paint != "":
			s.box(s.paint(e.paint), e.x, y-7, 20, 14, 3)
		case e.mark != nil:
			s.glyph(*e.mark, e.x+12, y, 13)
		default:
			s.text(e.x, y, e.label, lettering{colour: s.colour("text"), weight: 600})
			continue
		}
		s.text(e.x+25, y, e.label, lettering{colour: s.colour("muted"), weight: 400})
	}
}
