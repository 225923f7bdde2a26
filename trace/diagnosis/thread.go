package diagnosis

import "gilscope/trace"

// A thread is the evidence on one thread.
type thread struct {
	trace.Status
	id    trace.ThreadID
	group *group // nil until it starts
	times
	state             trace.State
	entered, tallied  trace.Time // the state; and by the range's clock, the times
	cpuAt, coreWaitAt trace.Time // its last samples
	// onCore and offCore are its processor time and its wait for a core, in or out of the range.
	onCore, offCore trace.Time
	site            int32 // indexes places

	contender
	worker
	segmentAt trace.Time // when, by the range's clock, its state or its place last changed
	touchedAt trace.Time
	leaving   bool
	// releases and polls are as in a Load.
	releases, polls int64
}

// tally brings a thread's times up to date.
func (x *Examiner) tally(t *thread) {
	spent := x.now - t.tallied
	t.states[t.state] += spent
	t.tallied = x.now
	if t.state == trace.InCollector && !x.places[t.site].importing {
		t.lost[lossCollector] += spent
	}
	switch {
	case !x.meta.Scheduled:
	case t.Waiting:
		if t.Running {
			x.fighting += spent
		}
	case t.Running:
		t.cpu += spent
		t.onCore += x.at - t.cpuAt
	case t.Ready:
		t.coreWait += spent
		t.offCore += x.at - t.coreWaitAt
	}
}

// follow notes what an event has made of a thread.
func (x *Examiner) follow(t *thread) {
	if x.meta.Scheduled {
		t.cpuAt, t.coreWaitAt = x.at, x.at
	}
	state := t.State(t.group.hasGIL, x.meta.Scheduled)
	if state == t.state {
		return
	}
	x.closeSegment(t)
	if t.wait.open {
		x.endWait(t)
	}
	t.state, t.entered = state, x.at
	if isWaiting(state) {
		x.beginWait(t, state)
	} else if t.Holding || state == trace.RunningFree {
		t.job.worked = true
	}
}

func (x *Examiner) exit(t *thread) {
	x.lookForDeadlock()
	if t.Waiting {
		x.endGILWait(t.id, t)
	}
	x.closeSegment(t)
	t.leaving = true
	if t.wait.open {
		x.endWait(t)
	}
	x.endJob(t, new(x.mark(t)), x.depths[t.source] > 0 && t.group.idle == 0)
	x.countAlive(-1)
}
