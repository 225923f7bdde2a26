package analysis

import "gilscope/sim/trace"

// The thresholds. docs/findings.md gives the rule in words.
const (
	thrashGap      = 500 * trace.Microsecond // the longest lull within a burst of failed wake-ups
	thrashFailures = 32                      // the fewest in a burst
	thrashLength   = 20 * trace.Millisecond  // a burst this long matters in any run
	thrashShare    = 2                       // shorter ones must fill half of it
	thrashExample  = 6                       // a wait with this many failed wake-ups is example enough
)

// A burst is a series of failed wake-ups in quick succession.
type burst struct {
	span
	failures int64
	example  incident // the wait with the most failures
	victims  []trace.ThreadID
	culprits []trace.ThreadID
	filed    *dossier
	// Up to here it is counted in filed.
	filedFailures int64
	filedEnd      trace.Time
}

func (a *Analyzer) failedWake(e *trace.Event) {
	b := &a.contests[e.Object].burst
	if b.failures == 0 || e.At-b.end > thrashGap {
		a.fileBurst(e.Object)
		*b = burst{span: span{start: e.At}, filedEnd: e.At, victims: b.victims[:0], culprits: b.culprits[:0], filed: b.filed}
	}
	b.end = e.At
	b.failures++
	t := &a.actors[e.Thread]
	if failed := t.failed + 1; failed > b.example.passes && failed <= thrashExample || b.example.length() == 0 {
		b.example = incident{span: span{max(t.asked, b.start), e.At}, passes: failed}
	}
	// A long burst is filed piece by piece, and the names of each piece's first failures will do.
	piece := b.failures - b.filedFailures
	if piece <= thrashFailures {
		b.victims, b.culprits = enlist(b.victims, e.Thread), enlist(b.culprits, a.gils[e.Object].previous)
	} else if b.end-b.filedEnd >= thrashLength {
		a.fileBurst(e.Object)
	}
}

// fileBurst adds to the case what it lacks of the current burst.
func (a *Analyzer) fileBurst(interpreter int32) {
	b := &a.contests[interpreter].burst
	if b.failures < thrashFailures {
		return
	}
	if b.filed == nil {
		b.filed = a.open(Thrashing, a.meta.Interpreters[interpreter].Name)
	}
	c := b.filed
	if b.example.passes > c.worst.passes {
		c.worst = b.example
	}
	if b.filedFailures == 0 {
		c.bursts++
	}
	c.count += b.failures - b.filedFailures
	c.total += b.end - b.filedEnd
	b.filedFailures, b.filedEnd = b.failures, b.end
	c.cover(b.span)
	for _, id := range b.victims {
		c.victims = enlist(c.victims, id)
	}
	for _, id := range b.culprits {
		c.culprits = enlist(c.culprits, id)
	}
	if b.length() >= thrashLength {
		a.admit(c)
	}
}

// closeBurst ends a run, in which short bursts may together be a finding.
func (a *Analyzer) closeBurst(interpreter int32) {
	a.fileBurst(interpreter)
	if c := a.contests[interpreter].burst.filed; c != nil && c.total >= a.now/thrashShare {
		a.admit(c)
	}
}
