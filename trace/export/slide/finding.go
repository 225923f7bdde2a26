package slide

import (
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

const flagHeight = 24.0

// A shade is what a finding covers of the view, from left to right. Findings of one kind share a line.
type shade struct {
	label     string
	line      int
	stretches [][2]float64
}

// findShades also returns the number of lines that their labels take.
func (p *panel) findShades() (shades []shade, lines int) {
	var kinds []analysis.FindingKind
	for _, finding := range p.Findings {
		stretches := p.stretches(finding)
		if stretches == nil {
			continue
		}
		if !slices.Contains(kinds, finding.Kind) {
			kinds = append(kinds, finding.Kind)
		}
		label := p.Language.Say("timeline.finding." + words.ID(finding.Kind))
		rival := func(other analysis.Finding) bool { return other.Kind == finding.Kind && other.ID != finding.ID }
		if slices.ContainsFunc(p.Findings, rival) && len(finding.Threads) > 0 {
			label += " · " + finding.Threads[0]
		} else if finding.Count > 1 && len(stretches) > 1 {
			label += " ×" + compact(float64(finding.Count))
		}
		shades = append(shades, shade{fit(label, (right-left)*0.8, 12), slices.Index(kinds, finding.Kind), stretches})
	}
	return shades, len(kinds)
}

// stretches is what a finding covers of the view, with those that touch joined.
func (s *slide) stretches(finding analysis.Finding) (joined [][2]float64) {
	episodes := finding.Episodes
	if len(episodes) == 0 {
		episodes = []analysis.Range{{Start: finding.Start, End: finding.End}}
	}
	for _, episode := range episodes {
		start, end := trace.Time(episode.Start*1e9), trace.Time(episode.End*1e9)
		if end < s.From || start > s.To {
			continue
		}
		from, to := s.x(start), max(s.x(end), s.x(start)+1.5)
		last := len(joined) - 1
		if last >= 0 && from <= joined[last][1]+1.5 {
			joined[last][1] = max(joined[last][1], to)
		} else {
			joined = append(joined, [2]float64{from, to})
		}
	}
	return joined
}

func (p *panel) drawShades() {
	bad := p.colour("bad")
	top := p.flagsTop + flagHeight*float64(p.flagLines) - 2
	// The group is translucent as a whole, so that overlaps are no darker.
	p.printf(`<g opacity="0.07">`)
	for _, shade := range p.shades {
		for _, x := range shade.stretches {
			p.box(bad, x[0], top, x[1]-x[0], p.bottom-top+2, 0)
		}
	}
	p.printf(`</g>`)
	flags := make([][][2]float64, p.flagLines)
	for _, shade := range p.shades {
		y := p.flagsTop + flagHeight*float64(shade.line) + 2
		width, named := measure(shade.label, 12)+18, false
		for _, stretch := range shade.stretches {
			p.box(bad, stretch[0], y+18, stretch[1]-stretch[0], 2, 0)
			x := min(stretch[0], right-width)
			overlaps := func(flag [2]float64) bool { return x <= flag[1]+2 && x+width+2 >= flag[0] }
			if named || slices.ContainsFunc(flags[shade.line], overlaps) {
				continue
			}
			named = true
			flags[shade.line] = append(flags[shade.line], [2]float64{x, x + width})
			p.box(bad, x, y, width, 20, 5)
			p.box(bad, x, y+10, width, 10, 0)
			p.text(x+width/2, y+10, shade.label, lettering{colour: p.colour("surface"), weight: 700, anchor: "middle"})
		}
	}
}
