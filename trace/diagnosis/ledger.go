package diagnosis

import "gilscope/trace"

// lateSpell is a delay that somebody at the other end of a request might notice.
const lateSpell = 15 * trace.Millisecond

// A ledger holds a thread's time. A simulation's cpu and coreWait are exact. A
// recording's are the kernel's totals, which do not say in what state they were spent.
type ledger struct {
	states        [trace.States]trace.Time
	cpu, coreWait trace.Time
	// passing is the part of its wait for the GIL in which nobody held it.
	passing trace.Time
}

func (l *ledger) add(other *ledger, sign trace.Time) {
	for state, spent := range other.states {
		l.states[state] += sign * spent
	}
	l.cpu += sign * other.cpu
	l.coreWait += sign * other.coreWait
	l.passing += sign * other.passing
}

func (l *ledger) in(states ...trace.State) (sum trace.Time) {
	for _, state := range states {
		sum += l.states[state]
	}
	return sum
}

func (l *ledger) life() (sum trace.Time) {
	for _, spent := range l.states {
		sum += spent
	}
	return sum - l.states[trace.Absent]
}

func (l *ledger) waited() trace.Time { return l.states[trace.WaitingForGIL] }

// working is the time in which the thread would compute if it had a core.
func (l *ledger) working() trace.Time {
	return l.in(trace.Holding, trace.HoldingNative, trace.RunningFree, trace.RunningNative, trace.InCollector)
}

// occupied is the time in which the thread waited for no other thread, but perhaps for the GIL.
func (l *ledger) occupied() trace.Time { return l.life() - l.states[trace.Blocked] }

// stalled is the time in which a recorded thread lost its core in mid-work.
func (l *ledger) stalled() trace.Time { return min(l.coreWait, max(l.working()-l.cpu, 0)) }

// starved is how far the want of a core, rather than blocking, explains work that used no processor time.
func (l *ledger) starved() float64 { return share(l.stalled(), l.working()-l.cpu) }

// A division is a Split in the making.
type division struct{ gil, core, running, blocked trace.Time }

func (x *Examiner) divide(l *ledger) division {
	d := division{gil: l.waited(), core: l.coreWait, running: l.cpu}
	switch {
	case x.meta.Scheduled:
	case x.timed:
		// A woken waiter that has no core is still waiting for the GIL, and must not count twice.
		d.core = max(l.coreWait-l.passing, l.stalled())
	default:
		d.running = l.working()
	}
	rest := l.life() - d.gil
	d.running = min(d.running, rest)
	d.core = min(d.core, rest-d.running)
	d.blocked = rest - d.running - d.core
	return d
}

func (x *Examiner) split(d division) Split {
	split := Split{GIL: d.gil.Seconds(), Running: d.running.Seconds(), Blocked: d.blocked.Seconds()}
	if x.meta.Scheduled || x.timed || d.core > 0 {
		split.Core = new(d.core.Seconds())
	}
	return split
}

// A mark is a thread's ledger at one time.
type mark struct {
	at trace.Time
	ledger
}

// A worstWait is the longest wait so far.
type worstWait struct {
	span
	thread trace.ThreadID
	behind hold
	// The spell around it runs from first to last, which moves on while it is open.
	first, last mark
	open        bool
}

// endSpell closes the thread's spell, which lasted until the time given, and opens the next.
func (x *Examiner) endSpell(id trace.ThreadID, t *thread, at trace.Time) {
	waited := t.waited() - t.spell.waited()
	if waited >= lateSpell && 2*waited >= at-t.spell.at {
		t.lateSpells++
	}
	t.spell = mark{x.now, t.ledger}
	w := &x.worst
	if w.open && w.thread == id {
		w.open = false
		if !resting(t.state) {
			w.last = t.spell
		}
	}
}

// divideSpell splits the spell around the worst wait.
func (x *Examiner) divideSpell() division {
	spell := x.worst.last.ledger
	spell.add(&x.worst.first.ledger, -1)
	if !x.meta.Scheduled {
		// Samples of the wait for a core come too late for a short spell, so the thread's habit decides.
		spell.coreWait = scale(max(spell.working()-spell.cpu, 0), x.threads[x.worst.thread].starved())
	}
	return x.divide(&spell)
}
