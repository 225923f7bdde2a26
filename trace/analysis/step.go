package analysis

import (
	"math"

	"gilscope/trace"
)

// A Stride is how far one step of the playhead goes.
type Stride string

// The strides. Where a run has no ticks to count, ByTick goes by event.
const (
	ByTick    Stride = "tick"
	ByEvent   Stride = "event"
	ByHandoff Stride = "handoff"
	ByFinding Stride = "finding"
)

// stops is a set of the strides that end at an event.
type stops uint8

const (
	eventStop stops = 1 << iota
	handoffStop
	everyStop = eventStop | handoffStop
)

func (s *runState) stops(e *trace.Event) stops {
	switch {
	case e.Kind == trace.Acquire && s.gils[e.Object].handsOver(e.Thread):
		return everyStop
	case eventWeights[e.Kind] > 0:
		return eventStop
	}
	return 0
}

// Step returns the nearest time after from, or before it, at which a stride ends.
// Events at the same time are one stop. ByFinding stops where each finding's
// episodes, and its focus, start and end.
func (x *Explainer) Step(from trace.Time, by Stride, forward bool, findings []Finding) (to trace.Time, found bool) {
	n := nearest{from: from, forward: forward}
	switch by {
	case ByFinding:
		for _, f := range findings {
			n.offerEdges(f.Focus)
			for _, episode := range f.Episodes {
				n.offerEdges(episode)
			}
		}
	case ByHandoff:
		x.search(&n, handoffStop)
	case ByEvent:
		x.search(&n, eventStop)
	case ByTick:
		x.search(&n, eventStop)
		x.offerTicks(&n)
	}
	return n.best, n.found
}

// nearest keeps the best of the times that it is offered.
type nearest struct {
	from, best     trace.Time
	forward, found bool
}

func (n *nearest) offer(at trace.Time) {
	if n.forward && at > n.from && (!n.found || at < n.best) || !n.forward && at < n.from && (!n.found || at > n.best) {
		n.best, n.found = at, true
	}
}

func (n *nearest) offerEdges(r Range) {
	start, end := r.Times()
	n.offer(start)
	n.offer(end)
}

func (x *Explainer) search(n *nearest, want stops) {
	for i, _ := x.locate(n.from); i >= 0; {
		c, last := x.segment(i)
		if c.stops&want != 0 {
			s := x.open(c)
			for _, e := range x.events(c.first, c.limit) {
				if s.stops(e)&want != 0 {
					n.offer(e.At)
				}
				s.apply(e)
			}
		}
		switch {
		case n.found || n.forward && last:
			return
		case n.forward:
			i++
		default:
			i--
		}
	}
}

func (x *Explainer) offerTicks(n *nearest) {
	at := n.from
	if !n.forward {
		at--
	}
	p := x.reach(at)
	for i := range p.gils {
		if run, known := x.tickRun(p, int32(i)); known {
			passed := run.passed(at)
			n.offer(run.when(passed))
			n.offer(run.when(passed + 1))
		}
	}
}

// A tickRun is a hold of a tick GIL that is pure bytecode from start to end. The
// trace gives the ticker at both ends, and the ticks are taken as evenly spread.
type tickRun struct {
	span
	ticks int64
}

// when returns the time at which n ticks have passed.
func (r tickRun) when(n int64) trace.Time {
	return r.start + trace.Time(math.Ceil(float64(n)*float64(r.length())/float64(r.ticks)))
}

func (r tickRun) passed(at trace.Time) int64 {
	n := int64(float64(at-r.start) * float64(r.ticks) / float64(r.length()))
	if r.when(n+1) <= at { // rounding fell short
		n++
	}
	return n
}

// tickLookahead bounds the search for the end of a hold.
const tickLookahead = 4096

func (x *Explainer) tickRun(p cursor, interpreter int32) (run tickRun, known bool) {
	g := &p.gils[interpreter]
	if !p.hasTicker(interpreter) || g.holder == trace.NoThread {
		return run, false
	}
	t := &p.threads[g.holder]
	if t.state() != trace.Holding || t.last > g.taken {
		return run, false
	}
	run.span = span{g.taken, math.MaxInt64}
	for _, e := range x.events(p.next, min(p.next+tickLookahead, p.length)) {
		switch {
		case e.At > run.end || e.Kind == trace.Instruction:
			return run, false
		case e.Thread != g.holder:
		case e.Kind == trace.Release:
			run.end, run.ticks = e.At, g.ticker-e.Value
			if trace.Reason(e.Detail) == trace.ForCheck {
				run.ticks = g.ticker + 1
			}
			return run, run.ticks > 0
		default:
			run.end = e.At
		}
	}
	return run, false
}

// hasTicker says whether the trace gives a GIL's ticker. No recording can see it.
func (s *runState) hasTicker(interpreter int32) bool {
	return s.meta.Interpreters[interpreter].Protocol == trace.TickGIL && s.meta.Origin == trace.Simulated
}

// A Stop is where a step ends, as a script or the page is told.
type Stop struct {
	// At is left out if there is no further stop in that direction.
	At *trace.Time `json:"t_ns,omitempty"`
	// Thread starts Line there, in a step by line.
	Thread *trace.ThreadID `json:"thread,omitempty"`
	Line   int             `json:"line,omitempty"`
}
