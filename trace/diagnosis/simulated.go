package diagnosis

import "gilscope/trace"

// This file has what only an engine that runs the steps can see.

// requests counts those that arrive from outside, and every job that has a deadline.
type requests struct {
	arrived, started int64
	timed, missed    int64
	fromOutside      map[int32]bool // by series
}

// unserved is true if requests pile up, and are not just the few that wait at any moment.
func (r *requests) unserved() bool { return r.arrived-r.started >= max(5, r.arrived/10) }

func (r *requests) late() bool { return r.missed > 0 && 100*r.missed >= r.timed }

func (x *Examiner) followRequest(e *trace.Event) {
	series := x.meta.Series[e.Object]
	switch {
	case !x.inRange():
	case e.Kind == trace.JobStart && x.requests.fromOutside[e.Object]:
		x.requests.started++
	case e.Kind == trace.JobFinish && series.Deadline > 0:
		x.requests.timed++
		if trace.Time(e.Value) > series.Deadline {
			x.requests.missed++
		}
	}
}

// touch follows the use of a shared object or counter. Without a GIL, the
// time that the step has taken so far went on fetching it from another core.
func (x *Examiner) touch(e *trace.Event, t *thread) {
	if t.group.hasGIL || !x.hasSteps() {
		return
	}
	key := [2]int32{int32(e.Kind), e.Object}
	last, used := x.touched[key]
	if used && last != t.id {
		x.lose(t, lossSharing, t.site, x.now-max(t.segmentAt, t.touchedAt))
	}
	x.touched[key], t.touchedAt = t.id, x.now
}
