package slide

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

// bow is how far an arrow bows out.
const bow = 34.0

// rowOf returns a thread's own row, or nil.
func (p *panel) rowOf(thread trace.ThreadID) *row {
	i := slices.IndexFunc(p.rows, func(r *row) bool {
		return r.Kind == tile.ThreadLane && r.Members == nil && r.Index == int(thread)
	})
	if i < 0 {
		return nil
	}
	return p.rows[i]
}

// inCycle reports whether a row's thread is in a deadlock's ring.
func (p *panel) inCycle(r *row) bool {
	return slices.ContainsFunc(p.Findings, func(finding analysis.Finding) bool {
		return slices.ContainsFunc(finding.Cycle, func(link analysis.CycleLink) bool { return p.rowOf(link.Thread) == r })
	})
}

// drawCycles draws each deadlock as a ring: an arrow from each thread to the one that it waits for.
func (p *panel) drawCycles() {
	for _, finding := range p.Findings {
		closed, _ := analysis.Range{Start: finding.Start}.Times()
		if closed > p.To {
			continue
		}
		var texts []string
		var reach float64
		for i, wait := range finding.Cycle {
			texts = append(texts, fit(p.word("waitsFor", cmp.Or(wait.On, p.layout.Meta.Threads[wait.For].Name)), (right-left)/3, 13))
			reach = max(reach, measure(texts[i], 13)+bow+24)
		}
		centre := min((p.x(closed)+right)/2, right-reach)
		for i, wait := range finding.Cycle {
			from, to := p.rowOf(wait.Thread), p.rowOf(wait.For)
			if from != nil && to != nil && from != to {
				p.drawBow(centre, from, to.top+to.height/2, texts[i])
			}
		}
	}
}

// drawBow bows out to the right on its way down, and to the left on its way up.
func (s *slide) drawBow(centre float64, r *row, to float64, text string) {
	from := r.top + r.height/2
	side := math.Copysign(1, to-from)
	x := centre + side*6
	shaft := fmt.Sprintf("M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f", x, from, x+side*bow, from, x+side*bow, to, x+side*9, to)
	s.stroke(shaft, s.colour("surface"), 6, false)
	s.stroke(shaft, s.colour("bad"), 3, false)
	s.printf(`<path d="M%.1f %.1fl%g -6.3v12.6z" fill="%s" stroke="%s"/>`, x, to, side*10.8, s.colour("bad"), s.colour("surface"))
	x = centre + side*(bow+4)
	if side < 0 {
		x -= tagWidth(text)
	}
	s.tag(text, x, max(r.top+r.height-11, from), s.colour("bad"))
}
