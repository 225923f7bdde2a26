package analysis

import (
	"gilscope/internal/words"
	"gilscope/trace"
)

// throttled counts each period of a CPU quota once, from when it first stopped a thread.
func (a *Analyzer) throttled(e *trace.Event) {
	end := e.At + trace.Time(e.Value)
	if end > a.throttle.end {
		a.closeThrottle(e.At)
		a.throttle = span{e.At, end}
	}
	c := a.candidateFor(Throttled, "")
	c.victims = addThread(c.victims, e.Thread)
}

// closeThrottle reports the latest period, which the end of the run may cut short.
func (a *Analyzer) closeThrottle(now trace.Time) {
	stop := span{a.throttle.start, min(a.throttle.end, now)}
	if stop.length() > 0 {
		a.report(Throttled, "", incident{span: stop, victim: trace.NoThread, culprit: trace.NoThread})
	}
}

// throttleText says what the CPU quota does to a thread, and above all to one that holds a GIL.
func (s *runState) throttleText(id trace.ThreadID, left trace.Time) words.Message {
	text := words.New("state.throttled", s.name(id), left)
	if s.threads[id].Holding {
		return text.Then(words.New("state.throttled_holder"))
	}
	return text
}

// throttledThread finds a thread that the CPU quota has stopped, and prefers a GIL's holder.
func (p cursor) throttledThread() trace.ThreadID {
	found := trace.NoThread
	for id := range p.threads {
		t := &p.threads[id]
		if t.throttledUntil > p.at && (found == trace.NoThread || t.Holding) {
			found = trace.ThreadID(id)
		}
	}
	return found
}
