package diagnosis

import (
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Write implements trace.Sink. It never fails.
func (x *Examiner) Write(events []trace.Event) error {
	for i := range events {
		e := &events[i]
		x.at, x.now = e.At, x.clamp(e.At)
		if x.inRange() {
			x.events++
		}
		if e.Thread == trace.NoThread {
			x.observeOutside(e)
			continue
		}
		t := x.threads[e.Thread]
		x.tally(t)
		switch e.Kind {
		case trace.Request:
			x.request(e, t)
		case trace.Acquire:
			x.judgeWait(e.Thread, t)
			x.endGILWait(e.Thread, t)
			x.beginHold(e, t)
		case trace.Release:
			x.endHold(&x.gils[e.Object], trace.Reason(e.Detail))
		case trace.Wake:
			if e.Object >= 0 && t.state == trace.Blocked {
				x.notify(x.threads[e.Object], t)
			}
		case trace.OnCore, trace.Preempt, trace.Block, trace.FailedWake:
		default:
			x.observeRare(e, t)
		}
		t.Apply(e)
		x.follow(t)
	}
	return nil
}

func (x *Examiner) observeOutside(e *trace.Event) {
	switch {
	case e.Kind == trace.Interval:
		x.gils[e.Object].Thresholds = analysis.ThresholdsOf(x.meta.Interpreters[e.Object].Protocol, trace.Time(e.Value))
	case (e.Kind == trace.Put || e.Kind == trace.Get) && e.At <= x.to:
		x.depths[e.Object+1] = e.Value
	case e.Kind == trace.End:
		x.ending, x.ended = trace.Ending(e.Detail), true
	case e.Kind == trace.Signal:
		x.signal.arrive(x.now)
	case e.Kind == trace.JobArrive && x.inRange():
		x.requests.arrived++
		x.requests.fromOutside[e.Object] = true
	case e.Kind == trace.Throttled:
		x.throttled += x.part(trace.Time(e.Value), x.at-x.meta.CPUPeriod)
		if x.inRange() {
			x.throttles += int64(e.Object)
		}
	case e.Kind == trace.Lost && e.At < x.from:
		x.lostAt = e.At
	case e.At < x.from || e.At-sampleLag > x.to:
	case e.Kind == trace.Lost:
		x.lost, x.lostAt = x.lost+e.Value, e.At
	case e.Kind == trace.CoreLoad && x.alive > 0:
		x.cores[e.Object].load += e.Value
		x.cores[e.Object].samples++
	}
}

func (x *Examiner) observeRare(e *trace.Event, t *thread) {
	switch e.Kind {
	case trace.Start:
		t.cpuAt, t.coreWaitAt, t.site, t.leaving = x.at, x.at, 0, false
		t.yielded, t.releasedAt = false, 0
		x.enrol(e.Thread, t)
		x.countAlive(+1)
	case trace.Exit:
		x.exit(t)
	case trace.Step:
		site := t.site
		if x.hasSteps() {
			site = e.Object + 1
		}
		x.step(t, site, trace.Activity(e.Detail))
	case trace.AtSite:
		if !x.hasSteps() {
			x.step(t, e.Object+1, t.Activity)
		}
	case trace.Sample:
		x.sample(e, t)
	case trace.Await:
		x.tell(t, awaitedPurposes[e.Detail])
		t.wait.instant = e.Value == 0
		switch {
		case t.wait.told != forEvents:
		case !t.wait.instant:
			t.sleep(x.at)
		case x.inRange():
			t.polls++
		}
	case trace.LockWait:
		x.tell(t, forLock)
	case trace.JoinWait:
		x.tell(t, forOthers)
	case trace.Get:
		x.observeOutside(e)
		t.source, t.home.known = e.Object+1, t.home.known || x.hasSteps()
		fallthrough
	case trace.NextTask:
		t.group.seesTasks = true
		if e.Kind == trace.NextTask && e.Value == 1 {
			x.learnHome(t)
		}
		x.nextTask(t, true)
	case trace.JobStart, trace.JobFinish:
		x.followRequest(e)
	case trace.RefUp, trace.Load:
		x.touch(e, t)
	case trace.SignalHandled:
		x.onSignalHandled(t)
	case trace.DropRequest:
		g := &x.gils[e.Object]
		g.dropAsked = min(g.dropAsked, x.at)
	case trace.Collect:
		if !x.exact {
			x.gils[e.Object].noteGeneration(e.Detail)
		}
	case trace.Collected:
		if x.inRange() && !x.places[t.site].importing {
			x.freed += e.Value
		}
	case trace.Seen:
		x.cores[e.Object].used = true
	case trace.CPUTime:
		used := trace.Time(e.Value)
		t.cpu += x.part(used, t.cpuAt)
		t.onCore, t.cpuAt, x.timed = t.onCore+used, x.at, true
	case trace.CoreWait:
		// A sample of nothing is left out of the trace, so the last one may be long ago.
		waited := trace.Time(e.Value)
		t.coreWait += x.part(waited, max(t.coreWaitAt, x.at-max(waited, sampleLag)))
		t.coreWaitAt = x.at
	case trace.Throttle:
		x.throttled += x.clamp(x.at+trace.Time(e.Value)) - x.now
		if x.inRange() && x.at+trace.Time(e.Value) > x.throttledUntil {
			x.throttles, x.throttledUntil = x.throttles+1, x.at+trace.Time(e.Value)
		}
	case trace.Notify:
		x.notify(t, x.threads[e.Object])
	case trace.Interval, trace.Put:
		x.observeOutside(e)
	default:
	}
}
