package analysis

import "gilscope/trace"

// The thresholds. docs/reference/findings.md gives the rule in words.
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
	failures  int64
	example   incident // the wait with the most failures
	victims   []trace.ThreadID
	culprits  []trace.ThreadID
	candidate *candidate
	// Up to here it is counted in candidate.
	recordedFailures int64
	recordedEnd      trace.Time
}

func (a *Analyzer) failedWake(e *trace.Event) {
	b := &a.gilTallies[e.Object].burst
	if b.failures == 0 || e.At-b.end > thrashGap {
		a.recordBurst(e.Object)
		*b = burst{span: span{start: e.At}, recordedEnd: e.At, victims: b.victims[:0], culprits: b.culprits[:0], candidate: b.candidate}
	}
	b.end = e.At
	b.failures++
	t := &a.threads[e.Thread]
	failed := t.failed + 1
	if failed > b.example.passes && failed <= thrashExample || b.example.length() == 0 {
		b.example = incident{span: span{max(t.asked, b.start), e.At}, passes: failed}
	}
	// A long burst is recorded piece by piece, and the names of each piece's first failures will do.
	piece := b.failures - b.recordedFailures
	if piece <= thrashFailures {
		b.victims, b.culprits = addThread(b.victims, e.Thread), addThread(b.culprits, a.gils[e.Object].previous)
	} else if b.end-b.recordedEnd >= thrashLength {
		a.recordBurst(e.Object)
	}
}

// recordBurst adds to the candidate what it lacks of the current burst.
func (a *Analyzer) recordBurst(interpreter int32) {
	b := &a.gilTallies[interpreter].burst
	if b.failures < thrashFailures {
		return
	}
	if b.candidate == nil {
		b.candidate = a.candidateFor(Thrashing, a.meta.Interpreters[interpreter].Name)
	}
	c := b.candidate
	if b.example.passes > c.worst.passes {
		c.worst = b.example
	}
	if b.recordedFailures == 0 {
		c.bursts++
	}
	c.count += b.failures - b.recordedFailures
	c.total += b.end - b.recordedEnd
	b.recordedFailures, b.recordedEnd = b.failures, b.end
	c.cover(b.span)
	for _, id := range b.victims {
		c.victims = addThread(c.victims, id)
	}
	for _, id := range b.culprits {
		c.culprits = addThread(c.culprits, id)
	}
	if b.length() >= thrashLength {
		a.confirm(c)
	}
}

// closeBurst ends a run, in which short bursts may together be a finding.
func (a *Analyzer) closeBurst(interpreter int32) {
	a.recordBurst(interpreter)
	c := a.gilTallies[interpreter].burst.candidate
	if c != nil && c.total >= a.now/thrashShare {
		a.confirm(c)
	}
}
