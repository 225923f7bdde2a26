package diagnosis

import (
	"cmp"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A groupPlace is a place as one group uses it.
type groupPlace struct {
	group *group
	site  int32
}

// A call sums up the waits that followed voluntary releases at one groupPlace.
type call struct {
	groupPlace
	thread        trace.ThreadID // or NoThread for several
	all, inConvoy returns
	convoy        *convoy // that inConvoy is part of, or nil
}

type returns struct {
	count        int64
	away, waited trace.Time
}

func (r *returns) add(away, waited trace.Time) {
	r.count, r.away, r.waited = r.count+1, r.away+away, r.waited+waited
}

// A convoy sums up the waits of one group of threads that may make a convoy, at whatever calls.
type convoy struct {
	returns
	start trace.Time
	found bool
	chief *call // has the most of this waiting
}

// isConvoy says whether a call is listed as the place of a convoy.
func (c *call) isConvoy() bool {
	return c.convoy != nil && c.convoy.found && (c == c.convoy.chief || 2*c.inConvoy.waited >= c.all.waited)
}

// lastCall returns the call in which a thread last released the GIL, or nil if that is not known or not kept.
func (x *Examiner) lastCall(id trace.ThreadID, t *thread) *call {
	if !t.yielded || t.releasedAt == 0 {
		return nil
	}
	at := groupPlace{t.group, x.places[t.releasedAt].first}
	if t.call == nil || t.call.groupPlace != at {
		t.call = x.calls[at]
	}
	switch {
	case t.call == nil && len(x.calls) < groupPlacesMax:
		t.call = &call{groupPlace: at, thread: id}
		x.calls[at] = t.call
	case t.call != nil && t.call.thread != id:
		t.call.thread = trace.NoThread
	}
	return t.call
}

// judgeWait counts a thread's wait, which ends now, if it may be part of a convoy.
func (x *Examiner) judgeWait(id trace.ThreadID, t *thread) {
	g := &x.gils[t.gil]
	r := analysis.Reacquire{
		Voluntary: t.yielded, Held: t.lastHeld, Away: t.asked - t.released, Waited: x.at - t.asked,
		Queue: max(t.queue, g.waiters), FullHolds: g.fullTurns - t.fullTurnsBefore,
	}
	wait := span{x.clamp(t.asked), x.now}
	if !g.InConvoy(r) || t.asked < x.lostAt || wait.length() == 0 {
		return
	}
	name := cmp.Or(x.meta.Threads[id].Group, x.meta.Threads[id].Name)
	if x.convoys[name] == nil {
		x.convoys[name] = &convoy{start: never}
	}
	group := x.convoys[name]
	group.add(r.Away, wait.length())
	group.start = min(group.start, wait.start)
	group.found = group.found || analysis.IsConvoy(group.count, group.waited, wait.end-group.start)
	c := x.lastCall(id, t)
	if c != nil {
		c.convoy = group
		c.inConvoy.add(r.Away, wait.length())
		if group.chief == nil || c.inConvoy.waited > group.chief.inConvoy.waited {
			group.chief = c
		}
	}
}
