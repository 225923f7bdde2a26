package slide

import (
	"maps"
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

// An entry of the legend has paints or a mark, or else it is a heading.
type entry struct {
	label  string
	paints []string
	mark   *tile.MarkLook
	line   int
	x      float64
}

func (s *slide) rows() (rows []*row) {
	for _, p := range s.panels {
		rows = append(rows, p.rows...)
	}
	return rows
}

// maxStripes is the most threads' colours in an entry of the legend.
const maxStripes = 4

// paintsOf returns the paints in which lanes of a kind show a class.
func (s *slide) paintsOf(kind tile.Kind, class int) []string {
	paints := map[string]bool{}
	for _, p := range s.panels {
		for _, r := range p.rows {
			if r.Kind != kind {
				continue
			}
			wide := func(width float64) bool { return s.Show == nil || width >= s.look.Rules.ThinnestHold }
			if r.shares[class] != nil && wide(r.means[class]*(p.x(p.layout.End)-left)) {
				paints[p.paintOf(r, blend(class))] = true
			}
			for _, span := range r.spans {
				if span.Class == class && (wide(p.x(span.End)-p.x(span.Start)) || p.isHold(r, span)) {
					paints[p.paintOf(r, span)] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(paints))[:min(len(paints), maxStripes)]
}

func (e entry) swatchWidth() float64 { return 15 + 5*float64(max(len(e.paints), 1)) }

// explains reports whether a row's marks need an entry. Minor ones get one only on a lesson's slide.
func (s *slide) explains(r *row, mark tile.Mark) bool {
	if r.marks[mark] == nil {
		return false
	}
	return s.look.Marks[mark].Rank > 0 || s.Show != nil && s.isRoomy(r, mark)
}

// isRoomy is asked before the rows have their places, so it takes their bands for granted.
func (s *slide) isRoomy(r *row, mark tile.Mark) bool {
	banded := *r
	banded.band = s.look.Rules.BandHeight
	form, _ := s.formOf(&banded, mark)
	return form != hidden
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
		if paints := s.paintsOf(tile.ThreadLane, class); len(paints) > 0 {
			entries = append(entries, entry{label: s.word(state.Label), paints: paints})
		}
	}
	for class, mark := range s.look.Marks {
		marked := slices.ContainsFunc(s.rows(), func(r *row) bool { return s.explains(r, tile.Mark(class)) })
		arrows := tile.Mark(class) == tile.Handoff && slices.ContainsFunc(s.panels, (*panel).arrows)
		if marked || arrows {
			entries = append(entries, entry{label: s.word(mark.Label), mark: &mark})
		}
	}
	cores := len(entries)
	var uses []entry
	for class, use := range s.look.Uses {
		if paints := s.paintsOf(tile.CoreLane, class); class > 0 && len(paints) > 0 {
			uses = append(uses, entry{label: s.word(use.Label), paints: paints})
		}
	}
	coresHeading := func(origin trace.Origin) entry {
		return entry{label: s.word("legendCores", s.word(string(origin)))}
	}
	if uses != nil {
		entries = slices.Concat(entries, []entry{coresHeading(trace.Simulated)}, uses)
	}
	if len(s.paintsOf(tile.LoadLane, 1)) > 0 {
		entries = append(entries, coresHeading(trace.Sampled), entry{label: s.word("load"), paints: []string{"level"}})
	}

	x, line := margin, 0
	for i := range entries {
		e := &entries[i]
		width := measure(e.label, 12) + 14
		if e.paints != nil || e.mark != nil {
			width += e.swatchWidth() + 2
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
		case e.paints != nil:
			stripe := e.swatchWidth() / float64(len(e.paints))
			for i, paint := range e.paints {
				s.box(s.paint(paint), e.x+float64(i)*stripe, y-7, stripe, 14, 1)
			}
		case e.mark != nil:
			s.glyph(*e.mark, e.x+12, y, 13)
		default:
			s.text(e.x, y, e.label, lettering{colour: s.colour("text"), weight: 600})
			continue
		}
		s.text(e.x+e.swatchWidth()+5, y, e.label, lettering{colour: s.colour("muted"), weight: 400})
	}
}
