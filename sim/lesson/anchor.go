package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// An anchor ties a view to something that happens, so that the view still shows
// it when the model's costs change. The zero value is the whole run.
type anchor struct {
	// At is a kind of finding, a kind of event, or "handoff". Left out, it is the start of the run.
	At string
	// Thread and Nth pick among the events; by default it is the first of any thread.
	Thread string
	Nth    int
	// During is a kind of finding: events count from the start of its focus.
	During string
	// Until is a kind of event, whose next occurrence ends the subject. Otherwise the
	// subject is a finding's focus, or an instant.
	Until string
	// Before and After are margins around the subject. Each defaults to a quarter of it.
	Before, After time.Duration
	// Play is how long the playhead takes to cross the view.
	Play time.Duration
}

const defaultPlay = 8 * time.Second

func (a anchor) place(run *trace.Trace, summary *analysis.Summary) (View, error) {
	end := run.Events[len(run.Events)-1].At
	from, to, found := a.subject(run, summary)
	if !found {
		return View{}, fmt.Errorf("nothing in the run matches the view %+v", a)
	}
	if a.At == "" && a.Until == "" && a.After == 0 {
		to = end
	}
	margin := (to - from) / 4
	from, to = max(from-cmp.Or(trace.Time(a.Before), margin), 0), min(to+cmp.Or(trace.Time(a.After), margin), end)
	return a.view(int64(from), int64(to)), nil
}

func (a anchor) view(from, to int64) View {
	return View{From: from, To: to, Speed: float64(to-from) / float64(cmp.Or(a.Play, defaultPlay))}
}

func (a anchor) subject(run *trace.Trace, summary *analysis.Summary) (from, to trace.Time, found bool) {
	from, to, found = focus(summary, a.At)
	if found {
		return from, to, true
	}
	first := 0
	if a.During != "" {
		from, _, found = focus(summary, a.During)
		if !found {
			return 0, 0, false
		}
		first = slices.IndexFunc(run.Events, func(e trace.Event) bool { return e.At >= from })
	}
	if a.At != "" {
		first = find(run, first, a.At, a.Thread, a.Nth)
		if first < 0 {
			return 0, 0, false
		}
	}
	last := first
	if a.Until != "" {
		last = find(run, first+1, a.Until, "", 1)
		if last < 0 {
			return 0, 0, false
		}
	}
	return run.Events[first].At, run.Events[last].At, true
}

// focus returns the example of the first finding of a kind.
func focus(summary *analysis.Summary, kind string) (from, to trace.Time, found bool) {
	for _, finding := range summary.Findings {
		if string(finding.Kind) == kind {
			from, to = finding.Focus.Times()
			return from, to, true
		}
	}
	return 0, 0, false
}

// find returns the index of the nth event of a kind from start on, or -1.
func find(run *trace.Trace, start int, kind, thread string, nth int) int {
	holder := trace.NoThread
	for i, e := range run.Events {
		matches := e.Kind.String() == kind
		if e.Kind == trace.Acquire {
			matches = matches || kind == "handoff" && holder != trace.NoThread && holder != e.Thread
			holder = e.Thread
		}
		if matches && i >= start && (thread == "" || e.Thread != trace.NoThread && run.Meta.Threads[e.Thread].Name == thread) {
			nth--
			if nth <= 0 {
				return i
			}
		}
	}
	return -1
}
