package derive

import "gilscope/trace"

// endSpan ends the thread's current span, and says how much of it the thread computed.
func (o *Observer) endSpan(t *thread) (span, own trace.Time) {
	if t.Running {
		t.cpu, t.onCoreAt = t.cpu+o.now-t.onCoreAt, o.now
	}
	span = o.now - t.since
	switch {
	case o.meta.Scheduled:
		own = t.cpu
	case span < brief || !o.clocked && (t.Holding || t.away == trace.Native):
		own = span
	case t.Holding && t.cpu == 0: // no reading has come: the trace ended, or lost it
		own = span
	default:
		own = min(max(t.cpu-t.unread, 0), span)
	}
	if t.cpu > 0 {
		t.unread = 0
	} else if !t.Waiting {
		t.unread = min(t.unread+own, brief)
	}
	t.since, t.cpu = o.now, 0
	return span, own
}

func (o *Observer) endWait(t *thread) {
	span, _ := o.endSpan(t)
	t.waited += span
	g := &o.gils[t.gil]
	g.waiters--
	// Asking again before the waiter is up wins nothing where the lock is handed over, so only the outcome counts.
	if t.racing != nil && (g.lastHolder != t || g.holder != nil && g.holder != t) {
		t.racing.overtaken++
	}
	t.racing = nil
}

func (o *Observer) release(t *thread, reason trace.Reason) {
	g := &o.gils[t.gil]
	span, own := o.endSpan(t)
	t.held += span
	t.worked += own
	t.work.offCore += float64(span - own)
	if g.askedAt != 0 {
		t.work.asked += float64(span)
		// Time off a core delays the answer too, and is no fault of a C call.
		overrun := o.now - g.askedAt - (span - own)
		if overrun > overdue {
			t.work.late.add(own)
			t.work.overruns.add(overrun)
			t.work.blame(t.site, float64(own))
		}
	}
	g.holder, g.lastHolder, g.askedAt, g.releasedAt = nil, t, 0, o.now
	t.forced = reason == trace.ForRequest || reason == trace.ForCheck || reason == trace.ForExit
	t.crowded, t.away, t.wokenBy = g.waiters > 0, trace.Python, nil
	if !t.forced && reason != trace.ForSync && reason != trace.ForSleep {
		o.writes[o.nextWrite] = write{t, o.now, t.profile.stops[o.placeOf(t)]}
		o.nextWrite = (o.nextWrite + 1) % len(o.writes)
	}
}

func (o *Observer) notify(by, woken *thread) {
	o.namesWaker = true
	o.noteWaker(by, woken)
}

func (o *Observer) noteWaker(by, woken *thread) {
	if by != nil && by != woken && by.last != nil {
		woken.wokenBy, woken.wakeLead = by.last, by.worked
		if by.Holding {
			woken.wakeLead += o.now - by.since
		}
	}
}

func (o *Observer) placeOf(t *thread) place {
	if o.meta.SimulatesSteps() {
		return place{t.Step, t.away == trace.Sync}
	}
	return place{t.site, t.away == trace.Sync}
}

// request ends a time away from the GIL, which is a stop unless it was forced.
func (o *Observer) request(t *thread) {
	g := &o.gils[t.gil]
	g.waiters++
	began := t.since
	span, own := o.endSpan(t)
	at := o.placeOf(t)
	waits := t.away == trace.Sync || t.away == trace.Sleep
	if !waits && o.wasForced(t, span, own) {
		return
	}
	s := o.visit(t, at)
	// A thread that never blocks still gets only a part of a core on a busy machine.
	computed := 3*own >= span || own > 3*brief && 10*own >= span
	if computed && !waits || o.meta.Scheduled && t.away == trace.Native {
		s.computed.add(own)
		s.offCore += float64(span - own)
		if !t.crowded && span < brief {
			s.calm.add(span)
		} else if t.crowded {
			s.contested++
			t.racing = s
		}
		return
	}
	s.blocked.add(span)
	if len(s.waits) < maxWaits {
		if t.wokeAt == nil {
			t.wokeAt = map[*stop]trace.Time{}
		}
		if earlier, seen := t.wokeAt[s]; seen {
			s.waits = append(s.waits, wait{float64(span), float64(o.now - earlier)})
		}
		t.wokeAt[s] = o.now
	}
	switch t.away {
	case trace.Sleep:
		s.sleeps++
	case trace.Sync:
		if !o.namesWaker { // only a thread with the GIL can release a Python lock
			o.noteWaker(g.lastHolder, t)
			o.noteWaker(g.holder, t)
		}
		s.vote(t.wokenBy, t.wakeLead)
	default:
		o.voteForWrites(t, s, began)
	}
}

// wasForced judges a release. A recording knows only whether a waiter had asked
// for one, which may be chance, so a site goes by the majority of its releases.
func (o *Observer) wasForced(t *thread, span, own trace.Time) bool {
	switch {
	case o.meta.Origin == trace.Simulated:
		return t.forced
	case own > 3*brief:
		return false
	case t.site < 0:
		return t.forced
	case t.forced:
		o.forcedAt[t.site]++
	case span < 10*trace.Millisecond || o.forcedAt[t.site] <= 0:
		o.forcedAt[t.site]--
	default:
		return false
	}
	return o.forcedAt[t.site] >= 0
}

// voteForWrites credits every recent call of another thread with ending a wait
// for I/O. Only one that is always there will be believed.
func (o *Observer) voteForWrites(t *thread, s *stop, began trace.Time) {
writes:
	for i, w := range o.writes {
		if w.by == t || w.at < max(began-brief, o.now-wakeWindow) {
			continue
		}
		for _, other := range o.writes[:i] {
			if other.by != t && other.at >= max(began-brief, o.now-wakeWindow) && other.from != nil && w.from != nil &&
				other.from.place == w.from.place && other.by.namesakes == w.by.namesakes {
				continue writes
			}
		}
		s.vote(w.from, o.now-w.at)
	}
}

func (s *stop) vote(by *stop, lead trace.Time) {
	if by != nil && (len(s.wakers) < maxWakers || s.wakers[by] != nil) {
		s.wokenBy(by, waker{1, float64(lead)})
	}
}

// visit closes the thread's stretch of work at a stop.
func (o *Observer) visit(t *thread, at place) *stop {
	s := t.profile.stopAt(at, t.lastAt)
	s.visits++
	s.last = o.now
	s.elapsed += float64(o.now - t.lastAt)
	s.held += float64(t.held)
	s.waited += float64(t.waited)
	s.work.absorb(&t.work)
	s.work.add(t.worked)
	last := t.last.final()
	last.after += float64(t.worked)
	last.next[s]++
	t.last, t.lastAt, t.work, t.worked, t.held, t.waited = s, o.now, work{}, 0, 0, 0
	return s
}
