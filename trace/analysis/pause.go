package analysis

import "gilscope/trace"

// A pause follows a collection in an interpreter that has no GIL to keep the
// other threads out, and so stops them.
type pause struct {
	// The victim is the first thread that was stopped, which waits longest.
	incident
	stopped trace.Time
	open    bool
}

// Stopped says whether a thread that turns to an activity during another's
// collection has been stopped for it. A recording sees only that the thread parks, as at a lock.
func Stopped(meta *trace.Meta, activity trace.Activity) bool {
	return activity == trace.Paused || activity == trace.Sync && !meta.Scheduled
}

func (a *Analyzer) stepWithoutGIL(e *trace.Event) {
	p, activity := &a.gilTallies[a.meta.Threads[e.Thread].Interpreter].pause, trace.Activity(e.Detail)
	switch {
	case activity == trace.Collecting:
		*p = pause{incident: incident{span: span{start: e.At}, victim: trace.NoThread, culprit: e.Thread}, open: true}
	case !p.open:
	case e.Thread == p.culprit || e.Thread == p.victim:
		a.checkPause(p, e.At)
	case p.victim == trace.NoThread && Stopped(a.meta, activity):
		p.victim, p.stopped = e.Thread, e.At
	}
}

// checkPause looks at a pause that ends now.
func (a *Analyzer) checkPause(p *pause, now trace.Time) {
	p.end, p.suffered = now, now-p.stopped
	if p.open && p.victim != trace.NoThread && p.suffered >= noticeable && p.start >= a.lostAt {
		a.report(GlobalPause, a.group(p.culprit), p.incident)
	}
	p.open = false
}
