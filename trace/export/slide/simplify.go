package slide

import (
	"maps"
	"slices"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// simplify leaves out of the rows what the view does not show, and adds what it must.
func (p *panel) simplify() {
	for _, r := range p.rows {
		p.chooseMarks(r)
		p.prolong(r)
	}
	if p.Show != nil {
		p.tidy()
	}
}

func (p *panel) chooseMarks(r *row) {
	omits := func(mark tile.Mark) bool { return r.slim || !p.showsMark(p.look.Marks[mark].Name) }
	maps.DeleteFunc(r.marks, func(mark tile.Mark, _ *markRun) bool { return omits(mark) })
	if omits(tile.Handoff) {
		r.handoffs = markRun{}
	}
	if r.Kind == tile.ThreadLane && r.Members == nil && !r.slim {
		p.markTouches(r)
	}
}

// prolong lets the last span of a run that is stuck go on to the edge of the view.
func (p *panel) prolong(r *row) {
	if p.stuck() && r.Members == nil && p.layout.End < p.To {
		last := p.Index.SpanAt(r.Lane, p.layout.End-1)
		r.spans = slices.DeleteFunc(r.spans, func(span tile.Span) bool { return span.End >= last.End })
		last.Start, last.End = max(last.Start, p.From), p.To
		r.spans = append(r.spans, last)
	}
}

// tidy leaves out what nobody could explain: the brief turns of threads that are hidden, and the seams that they make.
func (p *panel) tidy() {
	pixel := trace.Time(float64(p.To-p.From) / (right - left))
	drawn, turns := map[int32]bool{}, map[*row][]tile.Span{}
	for _, r := range p.rows {
		if r.Kind != tile.ThreadLane {
			continue
		}
		for _, lane := range singles(r.Lane) {
			drawn[int32(lane.Index)] = true
		}
		for i := range r.spans {
			p.nameLaunch(&r.spans[i])
			if span := r.spans[i]; p.isHold(r, span) && span.End-span.Start < pixel {
				turns[r] = append(turns[r], span)
			}
		}
	}
	for _, r := range p.rows {
		if r.shares != nil || len(drawn) == 0 {
			continue
		}
		ofOthers := r.Kind == tile.GILLane || r.Kind == tile.CoreLane
		isHidden := func(span tile.Span) bool {
			waits := r.Kind == tile.ThreadLane && span.Class == int(trace.WaitingForGIL)
			return span.End-span.Start < 3*pixel && (waits || ofOthers && span.Class > 0 && !drawn[span.Ref])
		}
		hidden := slices.DeleteFunc(slices.Clone(r.spans), func(span tile.Span) bool { return !isHidden(span) })
		if ofOthers {
			r.spans = slices.DeleteFunc(r.spans, isHidden)
		}
		var others []tile.Span
		for other, its := range turns {
			if other != r {
				others = append(others, its...)
			}
		}
		p.joinHolds(r, others, hidden, pixel)
	}
}

// nameLaunch changes the class of a span that starts a thread. That is C code, but to a learner it is only a start.
func (p *panel) nameLaunch(span *tile.Span) {
	switch {
	case span.Value != tile.Launch:
	case p.look.States[span.Class].Holds:
		span.Class = int(trace.Holding)
	default:
		span.Class = tile.Launching
	}
}

// joinHolds joins holds that are less than a pixel apart, if what parts them is the turn of a hidden thread or only a new step.
func (p *panel) joinHolds(r *row, turns, hidden []tile.Span, pixel trace.Time) {
	var joined []tile.Span
	var before tile.Span
	hold := -1
	for _, span := range r.spans {
		like := hold >= 0 && before.Class == span.Class && (r.Kind == tile.ThreadLane || before.Ref == span.Ref)
		between := func(turn tile.Span) bool { return turn.Start >= before.End && turn.End <= span.Start }
		stepped := r.Kind == tile.ThreadLane && before.Ref != span.Ref && before.End == span.Start
		if like && span.Start-before.End < pixel && (stepped || slices.ContainsFunc(hidden, between) && !slices.ContainsFunc(turns, between)) {
			before.End = span.End
			joined = append(joined[:hold], before)
			continue
		}
		if p.isHold(r, span) && (span.End-span.Start >= pixel || hold < 0 || like) {
			hold, before = len(joined), span
		}
		joined = append(joined, span)
	}
	r.spans = joined
}
