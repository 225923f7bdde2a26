package analysis

import (
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// explainState says, between events, the most important thing that is so.
func (p cursor) explainState() words.Message {
	if p.ended {
		return p.explainEnding(p.ending)
	}
	cycles := p.cycles()
	if len(cycles) > 0 {
		return p.cycleText(cycles[0])
	}
	main := p.main()
	if len(p.signals) > 0 && main != trace.NoThread {
		return words.New("state.signal_waits", p.at-p.signals[0].at, p.threadText(main))
	}
	id := p.throttledThread()
	if id != trace.NoThread {
		return p.throttleText(id, p.threads[id].throttledUntil-p.at)
	}
	for id := range p.threads {
		for _, r := range p.threads[id].reads {
			now := p.counters[r.counter].value
			if now != r.value {
				return words.New("state.stale_value", p.name(trace.ThreadID(id)), p.meta.Counters[r.counter].Name, r.value, now)
			}
		}
	}
	for i := range p.heaps {
		text := p.explainCollection(i)
		if !text.IsZero() {
			return text
		}
	}
	var waiters []trace.ThreadID
	for i := range p.gils {
		if int(p.gils[i].waiters) > len(waiters) {
			waiters = p.waiters(int32(i))
		}
	}
	if len(waiters) > 0 {
		return p.explainWait(waiters)
	}
	return p.explainUncontended()
}

// explainCollection says what an interpreter's collector does to the other threads, if it is at work.
func (p cursor) explainCollection(interpreter int) words.Message {
	h := &p.heaps[interpreter]
	if h.collector == trace.NoThread {
		return words.Message{}
	}
	who, length := p.name(h.collector), p.at-h.collecting
	if p.threads[h.collector].hasGIL {
		return words.New("state.collecting", who, length)
	}
	for id, thread := range p.meta.Threads {
		t := &p.threads[id]
		if thread.Interpreter == interpreter && Stopped(p.meta, t.Activity) && (t.Activity == trace.Paused || t.stepped >= h.collecting) {
			return words.New("state.collecting_stopped", who, length, thread.Name, p.at-t.stepped)
		}
	}
	return words.New("state.collecting_free_threaded", who, length)
}

// explainWait says why the waiters of one GIL, the longest first, do not have it yet.
func (p cursor) explainWait(waiters []trace.ThreadID) words.Message {
	id := waiters[0]
	t := &p.threads[id]
	g := &p.gils[t.gil]
	if g.holder == trace.NoThread {
		return p.explainFreeGIL(waiters, p.at-g.freed)
	}
	who, holder, waited := p.name(id), p.name(g.holder), p.at-t.asked
	state := p.threads[g.holder].state()
	switch {
	case state == trace.HoldingStalled && !p.threads[g.holder].Ready:
		return words.New("state.holder_blocked", who, holder)
	case state == trace.HoldingStalled:
		return words.New("state.holder_preempted", who, holder)
	case state == trace.HoldingNative:
		return words.New("state.holder_in_native", who, holder, waited)
	case g.requester != trace.NoThread:
		return words.New("state.drop_requested", p.name(g.requester), holder)
	case p.meta.Interpreters[t.gil].Protocol == trace.TickGIL:
		return p.explainTickWait(id)
	case !p.hasTimers(t.gil):
		return words.New("state.waiting", who, holder, waited)
	case g.switched > t.asked:
		return words.New("state.passed_over", who, holder, waited)
	}
	return p.explainTimedWait(p.firstTimer(waiters))
}

func (p cursor) explainFreeGIL(waiters []trace.ThreadID, free trace.Time) words.Message {
	awake := slices.IndexFunc(waiters, func(id trace.ThreadID) bool { return p.threads[id].Running })
	if awake != none {
		return words.New("state.free_waiter_running", free, p.name(waiters[awake]))
	}
	return words.New("state.free_waiter_asleep", free)
}

// explainTimedWait says why a waiter has not asked for a drop.
func (p cursor) explainTimedWait(id trace.ThreadID) words.Message {
	t := &p.threads[id]
	who, holder := p.name(id), p.name(p.gils[t.gil].holder)
	switch {
	case p.timer(t) == 0 && !t.Running:
		return words.New("state.interval_over", who, holder)
	case !t.asleep():
		return p.explainAwakeWaiter(id)
	}
	return words.New("state.interval_left", who, holder, p.timer(t))
}

func (p cursor) explainTickWait(id trace.ThreadID) words.Message {
	t := &p.threads[id]
	g := &p.gils[t.gil]
	switch {
	case t.failed > 0 && g.switched < t.timerSet: // The holder is still the one that beat it.
		return p.explainFailure(id, t.lag).Then(words.New("state.repeats", times(t.failed)))
	case !t.asleep():
		return p.explainAwakeWaiter(id)
	}
	return words.New("state.asleep_until_tick", p.name(id), p.name(g.holder))
}

// explainAwakeWaiter tells of a waiter that is on a core, or ready for one, while another thread holds the GIL.
func (p cursor) explainAwakeWaiter(id trace.ThreadID) words.Message {
	t := &p.threads[id]
	g := &p.gils[t.gil]
	who, holder := p.name(id), p.name(g.holder)
	switch {
	case t.Running:
		return words.New("state.on_core_without_gil", who, holder)
	case t.last == t.woken && g.switched < t.woken && t.woken <= g.taken:
		return words.New("state.woken_without_core", who, holder)
	}
	return words.New("state.waiting_for_core", who, holder)
}

// explainUncontended describes a time at which nobody waits for a GIL.
func (p cursor) explainUncontended() words.Message {
	var python, native, others []trace.ThreadID
	for i := range p.threads {
		t, id := &p.threads[i], trace.ThreadID(i)
		state := t.state()
		switch {
		case state == trace.Absent:
		case t.onCore() && (state == trace.Holding || state == trace.RunningFree):
			python = append(python, id)
		case t.onCore() && state == trace.RunningNative:
			native = append(native, id)
		case state == trace.HoldingNative || state == trace.HoldingStalled:
			others = slices.Insert(others, 0, id)
		default:
			others = append(others, id)
		}
	}
	locked := slices.IndexFunc(others, func(id trace.ThreadID) bool {
		t := &p.threads[id]
		return t.lock != none && t.asleep() && !t.Holding
	})
	switch {
	case len(python) > 1 && p.threads[python[0]].hasGIL:
		return words.New("state.parallel_gils", len(python))
	case len(python) > 1:
		return words.New("state.parallel_free", len(python))
	case len(native) > 1:
		return words.New("state.parallel_native", len(native))
	case locked != none:
		return words.New("state.not_competing", p.threadText(others[locked]))
	case len(python) == 1 && p.threads[python[0]].hasGIL:
		return words.New("state.alone", p.name(python[0]))
	}
	alive := slices.Concat(python, native, others)
	if len(alive) == 0 {
		return words.New("state.idle")
	}
	if len(alive) > 3 {
		return words.New("state.no_waiters", p.threadText(alive[0]), len(alive)-1)
	}
	return words.New("state.sentence", listed(len(alive), func(i int) words.Message { return p.threadText(alive[i]) }))
}
