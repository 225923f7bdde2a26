package slide

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

// A variable's lane is plotHeight high before it stretches.
const plotHeight, leastPlotHeight = 110.0, 66.0

// PlotBins is how many points a variable's lane has room for.
const PlotBins = binsMax

// A plot is a variable's lane in its place.
type plot struct {
	*trace.VariableSeries
	top, height, low, high float64
}

func (v plot) y(value float64) float64 {
	if v.high == v.low {
		return v.top + v.height/2
	}
	return v.top + 13 + (v.high-value)/(v.high-v.low)*(v.height-26)
}

func valueText(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e9 {
		return words.FormatCount(int64(value))
	}
	return compact(value)
}

// markedStale returns the stale writes whose read and write are both marked.
func markedStale(series *trace.VariableSeries) []trace.StaleWrite {
	return slices.DeleteFunc(slices.Clone(series.Stale), func(w trace.StaleWrite) bool {
		return !slices.Contains(series.Touches, w.Write)
	})
}

// hasRivals reports whether several threads write often, so that an update might have been lost.
func hasRivals(series *trace.VariableSeries) bool {
	writes := map[int]int{}
	for _, thread := range series.Thread {
		writes[thread]++
	}
	maps.DeleteFunc(writes, func(_, count int) bool { return count < 2 })
	return len(writes) > 1
}

// markTouches lets the plotted variables say which reads and writes a thread's row marks.
func (p *panel) markTouches(r *row) {
	runs := map[tile.Mark]*markRun{}
	for _, series := range p.Variables {
		for _, touch := range series.Touches {
			mark := tile.Load
			if touch.Write {
				mark = tile.Store
			}
			stale := slices.ContainsFunc(series.Stale, func(w trace.StaleWrite) bool { return w.Read == touch || w.Write == touch })
			if int(touch.Thread) != r.Index || touch.At < p.From || !stale && !p.showsMark(p.look.Marks[mark].Name) {
				continue
			}
			if runs[mark] == nil {
				runs[mark] = &markRun{counts: make([]float64, len(r.times))}
				r.marks[mark] = runs[mark]
			}
			runs[mark].instants = append(runs[mark].instants, tile.Instant{At: touch.At, Mark: mark, Ref: -1, Value: int64(touch.Value)})
			runs[mark].total++
		}
	}
}

func (p *panel) drawPlot(v plot) {
	name := v.Path
	isObject := slices.ContainsFunc(p.layout.Meta.Objects, func(object trace.Cell) bool { return object.Name == v.Path })
	switch {
	case isObject:
		name = p.word("references", name)
	case v.Length:
		name = "len(" + name + ")"
	}
	lines := wrap(name, left-margin-14, 12.5)
	for i, line := range lines {
		y := v.top + v.height/2 + (float64(i)-float64(len(lines)-1)/2)*15
		p.text(margin+14, y, strings.TrimSpace(line), lettering{colour: p.colour("text"), size: 12.5, weight: 600})
	}
	end := p.x(p.layout.End)
	p.box(p.plain("none"), left, v.top, end-left, v.height, 0)
	if len(v.At) == 0 {
		return
	}
	levels := slices.Concat(v.Low, v.High, v.Expected)
	v.low, v.high = slices.Min(levels), slices.Max(levels)
	if v.low < 0 && v.high > 0 {
		p.box(p.colour("box"), left, v.y(0), end-left, 1, 0)
		p.drawValue("0", left+20, v.y(0), "muted")
	}
	if v.Expected != nil && !slices.Equal(v.Expected, v.Value) {
		p.drawExpected(v, end)
	}
	for _, w := range markedStale(v.VariableSeries) {
		p.stroke(fmt.Sprintf("M%.1f %.1fH%.1f", p.x(w.Read.At), v.y(w.Read.Value), p.x(w.Write.At)), p.colour("bad"), 2, true)
	}
	p.drawSteps(v, end)
	p.drawStale(v)

	last := len(v.At) - 1
	value, ink := v.Value[last], "text"
	y := v.y(value)
	if v.Expected != nil && v.Expected[last] != value {
		should := v.Expected[last]
		apart := math.Copysign(max(18-math.Abs(v.y(should)-y), 0), should-value)
		p.drawValue(p.word("shouldBe", valueText(should)), end-3, v.y(should)-apart/2, ink)
		y, ink = y+apart/2, "bad"
	}
	text := valueText(value)
	if slices.Equal(v.Expected, v.Value) && !isObject && hasRivals(v.VariableSeries) {
		text = p.word("nothingLost", text)
	}
	p.drawValue(text, end-3, y, ink)
}

// until is where a plot's point ends.
func (p *panel) until(v plot, i int, end float64) float64 {
	if i+1 < len(v.At) {
		return p.x(v.At[i+1])
	}
	return end
}

func (p *panel) drawExpected(v plot, end float64) {
	var points []string
	for i, level := range v.Expected {
		points = append(points, fmt.Sprintf("%.1f %.1f", p.x(v.At[i]), v.y(level)))
		// The steps of a crowd would hide the dashes.
		if i == len(v.At)-1 || float64(len(v.At))*p.look.Rules.DotRoom < end-left {
			points = append(points, fmt.Sprintf("%.1f %.1f", p.until(v, i, end), v.y(level)))
		}
	}
	p.stroke("M"+strings.Join(points, "L"), p.colour("muted"), 1.75, true)
}

// drawSteps draws a line of steps, each in the colour of the thread that wrote it.
// A write gets a dot if it has room, or lost an update.
func (p *panel) drawSteps(v plot, end float64) {
	paths := make([]strings.Builder, tile.Tones+1)
	tones := make([]int, len(v.At))
	for i, at := range v.At {
		if v.Thread[i] >= 0 {
			tones[i] = p.layout.Tones[v.Thread[i]]
		}
		fmt.Fprintf(&paths[tones[i]], "M%.1f %.1fV%.1fV%.1fV%.1fH%.1f",
			p.x(at), v.y(v.Value[max(i-1, 0)]), v.y(v.Low[i]), v.y(v.High[i]), v.y(v.Value[i]), p.until(v, i, end))
	}
	for tone := range paths {
		if paths[tone].Len() > 0 {
			p.stroke(paths[tone].String(), p.plain(p.look.Toned("python", tone)), 2.5, false)
		}
	}
	sparse := float64(len(v.At))*p.look.Rules.DotRoom < right-left
	for i, at := range v.At {
		x, y, text := p.x(at), v.y(v.Value[i]), valueText(v.Value[i])
		if after := x + measure(text, 14) + 16; i+1 < len(v.At) && after+4 < p.until(v, i, end) {
			p.drawValue(text, after, y, "text")
		}
		switch {
		case v.Lost[i] && sparse:
			p.dot(p.colour("bad"), x, y, 4.5)
		case v.Lost[i]:
			p.dot(p.colour("bad"), x, y, 2)
		case sparse && tones[i] > 0:
			p.dot(p.plain(p.look.Tones[tones[i]]), x, y, 4.5)
		}
	}
}

// drawStale marks each end of the line from a read to its stale write, and says how much that wiped out.
func (p *panel) drawStale(v plot) {
	bad := p.colour("bad")
	if first := slices.Index(v.Lost, true); first >= 0 && v.Stale == nil && float64(len(v.At))*p.look.Rules.HoldRoom < right-left {
		text := p.word("changeLost")
		p.tag(text, max(p.x(v.At[first])-tagWidth(text)-6, left), max(v.y(v.Value[first])-18, v.top+10), bad)
	}
	var taken []float64
	for _, w := range markedStale(v.VariableSeries) {
		from, to, level := p.x(w.Read.At), p.x(w.Write.At), v.y(w.Read.Value)
		p.dot(bad, from, level, 4.5)
		p.dot(p.colour("surface"), from, level, 2.5)
		top, bottom := v.y(w.Overwritten), v.y(w.Write.Value)
		p.stroke(fmt.Sprintf("M%.1f %.1fV%.1f", to, top, bottom), bad, 3, false)
		text := p.word("lostBy", valueText(math.Abs(w.Overwritten-w.Read.Value)))
		x, width := to+7, tagWidth(text)+6
		if to+width >= right-60 {
			x = to - width
		}
		if !slices.ContainsFunc(taken, func(other float64) bool { return math.Abs(other-x) < width }) {
			taken = append(taken, x)
			p.tag(text, x, min((top+bottom)/2, level-14), bad)
		}
		if r := p.rowOf(w.Write.Thread); r != nil && r.band > 0 {
			p.stroke(fmt.Sprintf("M%.1f %.1fH%.1f", from, r.top-2, to), bad, 2, true)
		}
	}
}

// drawValue writes on the lane's own fill, ending at x.
func (s *slide) drawValue(text string, x, y float64, ink string) {
	width := measure(text, 14) + 8
	s.box(s.plain("none"), x-width, y-8, width, 16, 3)
	s.text(x-4, y, text, lettering{colour: s.colour(ink), size: 14, weight: 700, anchor: "end"})
}
