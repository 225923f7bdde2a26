package diagnosis

import "gilscope/trace"

// A lateSignal follows the signals that wait for the main thread to come out of one long call.
type lateSignal struct {
	waiting       bool
	since         trace.Time // by the range's clock
	seenAt        trace.Time
	latest, worst hold
	total         trace.Time
}

func (s *lateSignal) arrive(now trace.Time) {
	if !s.waiting {
		s.waiting, s.since = true, now
	}
}

// followSignal takes a sample, which shows only whether some signal waits.
func (x *Examiner) followSignal(t *thread, waits bool, place int32) {
	s := &x.signal
	switch {
	case !x.meta.Threads[t.id].Main:
	case !waits:
		x.endSignal()
	case s.waiting && s.latest.thread == t.id && s.latest.site == place && t.released < s.seenAt:
		s.latest.end, s.seenAt = x.now, x.at
	default:
		x.endSignal()
		s.waiting, s.seenAt, s.latest = true, x.at, hold{span: span{x.now, x.now}, thread: t.id, site: place}
	}
}

// onSignalHandled takes a simulation's word. If the thread waited for the GIL meanwhile, that is a loss already.
func (x *Examiner) onSignalHandled(t *thread) {
	s := &x.signal
	s.latest = hold{span: span{s.since, x.now}, thread: t.id, site: t.site}
	if t.Holding && x.clamp(x.gils[t.gil].taken) > s.since {
		s.latest.start = x.now
	}
	x.endSignal()
}

func (x *Examiner) endSignal() {
	s := &x.signal
	if s.waiting && s.latest.length() >= lateBy {
		s.total += s.latest.length()
		if s.latest.length() > s.worst.length() {
			s.worst = s.latest
		}
	}
	s.waiting, s.latest = false, hold{}
}
