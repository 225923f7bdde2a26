package slide

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

// fullLoad is the level of a busy core.
const fullLoad = 1000

func (p *panel) drawLane(r *row) {
	end := p.drawnUntil()
	if !r.slim {
		p.box(p.plain("none"), left, r.top, end-left, r.height, 0)
	}
	full := p.fullLevel(r)
	floor := slices.Repeat([]float64{r.top + r.height}, len(r.times))
	for _, class := range p.stackOrder(r) {
		floor = p.drawArea(r, p.paint(p.paintOf(r, blend(class))), floor, r.shares[class], r.height/full)
	}
	p.drawSpans(r, full)
	p.drawThinHolds(r)
	if r.slim {
		return
	}
	if p.Show != nil && r.Kind == tile.ThreadLane && r.Members != nil {
		p.drawCrowdLabels(r)
		return
	}
	p.drawLayerLabels(r)
	for _, span := range r.spans {
		if span.End < p.layout.End || !p.inCycle(r) { // Its arrow says what it waits for.
			p.drawLabel(r, span, p.spanLabels(r, span))
		}
	}
	for _, plateau := range r.plateaus {
		plateau.Ref = -1
		p.drawLabel(r, plateau, []string{p.className(r, plateau.Class)})
	}
	if full < 1 && end > left {
		cores := strconv.Itoa(int(math.Round(full * float64(len(r.Members)))))
		p.text(end-6, r.top+9, p.word("fullHeight", cores), lettering{colour: p.colour("muted"), anchor: "end"})
	}
}

// blend stands for a class where its spans are blended, and so are no one thread's.
func blend(class int) tile.Span { return tile.Span{Class: class, Ref: -1} }

// paintOf takes its tone from a row's thread, or from the one that has a core during the span.
func (p *panel) paintOf(r *row, span tile.Span) string {
	var tone int
	switch {
	case r.Kind == tile.CoreLane && span.Ref >= 0 && span.Class > 0:
		tone = p.layout.Tones[span.Ref]
	case r.Kind == tile.ThreadLane:
		// A group's first few threads may have had tones of their own before it was large enough to fold.
		members := singles(r.Lane)
		tone = p.layout.Tones[members[len(members)-1].Index]
	}
	return p.look.PaintOf(r.Kind, span.Class, tone)
}

// isHold is true of a span in which a thread has the GIL or a lock, or runs Python without one.
func (p *panel) isHold(r *row, span tile.Span) bool {
	return (r.Kind == tile.GILLane || r.Kind == tile.LockLane) && span.Class > 0 || p.look.PaintOf(r.Kind, span.Class, 0) == "python"
}

// drawThinHolds widens holds that would be too thin to see, if they are so few that the lane's shares still look right.
func (p *panel) drawThinHolds(r *row) {
	least, room := p.look.Rules.ThinnestHold, p.look.Rules.HoldRoom
	if p.Show != nil {
		room = p.look.Rules.SlideHoldRoom
	}
	var thin []tile.Span
	for _, span := range r.spans {
		apart := len(thin) == 0 || p.x(span.Start)-p.x(thin[len(thin)-1].Start) > least
		if p.x(span.End)-p.x(span.Start) < least && apart && p.isHold(r, span) {
			thin = append(thin, span)
		}
	}
	if r.shares != nil || float64(len(thin))*room > right-left {
		return
	}
	for _, span := range thin {
		p.box(p.plain(p.paintOf(r, span)), max(p.x(span.Start)-least/2, left), r.top, least, r.height, 0)
	}
}

// drawCrowdLabels names each thick layer of a fold of threads where it is thickest, with the most threads that are in it at once.
func (p *panel) drawCrowdLabels(r *row) {
	floors := make([]float64, len(r.times))
	for _, class := range p.stackOrder(r) {
		shares := r.shares[class]
		peak := slices.Max(shares)
		var level []int
		for bin, share := range shares {
			floors[bin] += share
			if share >= peak*0.97 {
				level = append(level, bin)
			}
		}
		if peak*r.height < 14 {
			continue
		}
		bin := level[len(level)/2]
		text := p.word("atOnce", p.className(r, class), words.FormatCount(int64(math.Round(peak*float64(len(r.Members))))))
		x := max(min(p.x(r.times[bin])-measure(text, 12)/2, right-measure(text, 12)-4), left+4)
		p.drawTag(text, p.paintOf(r, blend(class)), x, r.top+r.height*(1-floors[bin]+peak/2))
	}
}

// stackOrder is the classes that a row has shares of, from the bottom up.
func (p *panel) stackOrder(r *row) []int {
	if r.Kind != tile.ThreadLane {
		return slices.Sorted(maps.Keys(r.shares))
	}
	return slices.DeleteFunc(slices.Clone(p.look.StateStack), func(class int) bool { return r.shares[class] == nil })
}

func (p *panel) drawSpans(r *row, full float64) {
	thinnest := p.look.Rules.Thinnest
	var slivers []tile.Span
	for _, span := range r.spans {
		paint := p.paintOf(r, span)
		x, width := p.x(span.Start), p.x(span.End)-p.x(span.Start)
		switch {
		case span.Class == 0 && r.shares == nil:
		case r.Kind.ShowsLevels():
			level := min(float64(span.Ref)/full, 1) * r.height
			p.box(p.plain("none"), x, r.top, width, r.height, 0)
			p.box(p.plain(paint), x, r.top+r.height-level, width+0.3, level, 0)
		case width < thinnest:
			// On a lesson's slide, a sliver of some other state would be a line that the legend does not explain.
			if p.Show == nil || p.isHold(r, span) {
				slivers = append(slivers, span)
			}
		case r.slim:
			p.box(cmp.Or(p.look.Paints[paint].Ink[p.theme], p.plain(paint)), x, r.top, width, r.height, 0)
		case width < p.look.Rules.PatternWidth:
			p.box(p.plain(paint), x, r.top, width, r.height, 0)
		case r.shares != nil:
			p.box(p.paint(paint), x, r.top, width, r.height, 0)
		default:
			p.box(p.paint(paint), x+0.3, r.top, width-0.6, r.height, 2.5)
		}
	}
	for _, span := range slivers {
		p.box(p.plain(p.paintOf(r, span)), p.x(span.Start)-thinnest/2, r.top, thinnest, r.height, 0)
	}
}

// fullLevel is what fills a row: a busy core, a full queue, or else a round number above the most in view.
func (p *panel) fullLevel(r *row) float64 {
	switch {
	case r.Kind == tile.LoadLane:
		return fullLoad
	case r.Kind == tile.CoreLane && r.Members != nil:
		return r.coresToFill() / float64(len(r.Members))
	case r.Kind != tile.QueueLane:
		return 1
	case r.Members == nil && p.layout.Meta.Queues[r.Index].Capacity > 0:
		return float64(p.layout.Meta.Queues[r.Index].Capacity)
	}
	most := slices.Max(append([]float64{2}, r.shares[1]...))
	for _, span := range r.spans {
		most = max(most, float64(span.Ref))
	}
	return math.Exp2(math.Ceil(math.Log2(most)))
}

// coresToFill magnifies a fold of cores that are mostly idle, whose shares would have no height at all.
func (r *row) coresToFill() float64 {
	cores, most := float64(len(r.Members)), 2.0
	for bin := range r.times {
		var busy float64
		for _, shares := range r.shares {
			busy += shares[bin] * cores
		}
		most = max(most, busy)
	}
	enough := math.Pow(4, math.Ceil(math.Log2(most)/2))
	if enough*4 <= cores {
		return enough
	}
	return cores
}

// drawArea lays values times scale on a floor, and returns their roof.
func (p *panel) drawArea(r *row, fill string, floor, values []float64, scale float64) []float64 {
	roof := make([]float64, len(floor))
	var points strings.Builder
	for i, t := range r.times {
		roof[i] = floor[i] - values[i]*scale
		fmt.Fprintf(&points, "%.1f,%.1f ", p.x(t), roof[i])
	}
	for i, t := range slices.Backward(r.times) {
		fmt.Fprintf(&points, "%.1f,%.1f ", p.x(t), floor[i])
	}
	p.printf(`<polygon points="%s" fill="%s"/>`, points.String(), fill)
	return roof
}

// drawLayerLabels names the layers of a blend at the left of the view, where they are thick and steady enough.
func (p *panel) drawLayerLabels(r *row) {
	const room = 130
	inTheWay := func(span tile.Span) bool { return p.x(span.End) > left+8 && p.x(span.Start) < left+room }
	taken := slices.ContainsFunc(r.spans, inTheWay) || slices.ContainsFunc(r.plateaus, inTheWay)
	bins := slices.IndexFunc(r.times, func(t trace.Time) bool { return p.x(t) > left+room })
	if taken || bins <= 0 || r.Kind.ShowsLevels() || r.Kind == tile.CoreLane && r.Members != nil {
		return
	}
	floor := r.top + r.height
	for _, class := range p.stackOrder(r) {
		shares := r.shares[class][:bins]
		var mean float64
		for _, share := range shares {
			mean += share / float64(bins)
		}
		thickness := mean * r.height
		floor -= thickness
		if thickness >= 14 && slices.Min(shares) >= mean*0.4 {
			p.drawTag(fit(p.className(r, class), room-8, 12), p.paintOf(r, blend(class)), left+6, floor+thickness/2)
		}
	}
}

func (p *panel) drawLabel(r *row, span tile.Span, labels []string) {
	paint := p.paintOf(r, span)
	if r.Kind.ShowsLevels() {
		paint = "none"
	}
	x, y := p.x(span.Start)+6, r.top+r.height/2
	fits := func(text string) bool { return text != "" && measure(text, 12) <= p.x(span.End)-x-4 }
	for _, label := range labels {
		first, rest, _ := strings.Cut(label, " · ")
		switch {
		case fits(label):
			p.drawTag(label, paint, x, y)
			return
		case p.Show != nil && r.height >= p.look.Rules.TwoLabelHeight && fits(first) && fits(rest):
			p.drawTag(first, paint, x, y-8)
			p.drawTag(rest, paint, x, y+8)
			return
		}
	}
}

// drawTag writes on a paint, clearing its pattern away.
func (s *slide) drawTag(text, paint string, x, y float64) {
	s.box(s.plain(paint), x-3, y-7, measure(text, 12)+6, 14, 4)
	s.text(x, y, text, lettering{colour: s.look.Paints[paint].Text[s.theme], weight: 600})
}
