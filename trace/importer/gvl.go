package importer

import (
	"cmp"
	"slices"

	"gilscope/trace"
)

const (
	// rubySlice is how long a Ruby thread keeps the lock from a waiter. At the lowest priority it is an eighth of that.
	rubySlice = 100 * trace.Millisecond
	// briefAbsence is longer than a preempted thread takes to ask for the lock again.
	briefAbsence = 100 * trace.Microsecond
)

// A gvlImporter reads gvl-tracing, which records Ruby's lock. Each change of
// state is a nameless end and then a begin, so the begins say it all.
type gvlImporter struct {
	threads map[trackID]*foreignThread
	found   bool
}

func (g *gvlImporter) take(d *document, e *chromeEvent) {
	change := edge{at: e.at, begins: true, sole: true}
	switch string(e.name) {
	case "wants_gvl":
		change.state = trace.WaitingForGIL
	case "running", "started_tracing", "stopped_tracing":
		change.state = trace.Holding
	case "gc":
		change.state = trace.InCollector
	case "waiting":
		change.state = trace.InIO
	case "sleeping":
		change.state = trace.Sleeping
	case "started":
		change.state = trace.Switching
	case "died":
	default:
		return
	}
	if e.phase == 'B' {
		g.found = g.found || change.state == trace.WaitingForGIL || string(e.name) == "started_tracing"
		t := trackOf(d, &g.threads, e.trackID)
		t.edges = append(t.edges, change)
		d.hold(edgeBytes)
	}
}

func (g *gvlImporter) history(d *document) *history {
	threads := inOrder(d, g.threads, func(t *foreignThread) *foreignThread {
		markPreemptions(t.edges)
		return t
	})
	h := foreignHistory(trace.Meta{Origin: trace.Measured, Engine: trace.RubyEngine}, rubySlice, threads)
	h.meta.Notes.Add(trace.Remark, "note.ruby")
	if slices.ContainsFunc(threads, func(t *foreignThread) bool { return t.lock > 0 }) {
		h.meta.Notes.Add(trace.Remark, "note.ractors")
	}
	return h
}

// markPreemptions finds the ends of time slices, which the file shows as it does a very short call.
func markPreemptions(edges []edge) {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.at, b.at) })
	var since trace.Time
	holding := false
	for i, e := range edges {
		usedSlice := holding && e.at-since >= rubySlice/8
		asksAgain := i+1 < len(edges) && edges[i+1].state == trace.WaitingForGIL && edges[i+1].at-e.at < briefAbsence
		if e.state == trace.InIO && usedSlice && asksAgain {
			edges[i].state = trace.WaitingForGIL
		}
		if !holding {
			since = e.at
		}
		holding = e.state == trace.Holding || e.state == trace.InCollector
	}
}
