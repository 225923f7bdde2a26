package explore

import (
	"math/bits"

	"gilscope/python/lib/system"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// Next implements schedule.Director.
func (tr *trial) Next(r *schedule.Run) *schedule.Thread {
	if tr.current != nil {
		tr.endStep(tr.current)
	}
	if len(r.Threads) > maxThreads {
		tr.unfinished, tr.tooLong = true, true
		return tr.finish(r)
	}
	var ready threadSet
	for id, t := range r.Threads {
		state := &tr.threads[id]
		switch {
		case !t.Started || t.Ended || state.parked:
		case !state.pending:
			return t // It is new, and runs on to its first step.
		case t.CanRun() || state.arrives:
			ready |= 1 << id
		}
	}
	for len(tr.branches) > 0 && tr.branches[0].at == len(tr.steps) {
		tr.sleepers, tr.branches = append(tr.sleepers, tr.branches[0].sleepers...), tr.branches[1:]
	}
	var asleep threadSet
	for i := range tr.sleepers {
		asleep |= 1 << tr.sleepers[i].thread
	}
	next := tr.choose(r, ready&^asleep)
	if next == nil {
		tr.redundant = ready != 0 && !tr.writes
		return tr.finish(r)
	}
	tr.beginStep(next, asleep, ready)
	return next
}

func (tr *trial) choose(r *schedule.Run, awake threadSet) *schedule.Thread {
	switch {
	case len(tr.steps) < len(tr.choices):
		if !awake.has(int(tr.choices[len(tr.steps)])) {
			return nil
		}
		return r.Threads[tr.choices[len(tr.steps)]]
	case tr.writes || awake == 0:
		return nil
	case len(tr.hints) > 0 && awake.has(int(tr.hints[0])):
		next := r.Threads[tr.hints[0]]
		tr.hints = tr.hints[1:]
		return next
	case awake&(awake-1) == 0:
		tr.hints = nil
		return r.Threads[bits.TrailingZeros64(uint64(awake))]
	}
	tr.hints = nil
	return schedule.Earliest(r.Threads, tr.current, func(t *schedule.Thread) bool { return awake.has(t.ID) })
}

func (tr *trial) beginStep(t *schedule.Thread, asleep, ready threadSet) {
	s := tr.stepOf(t)
	s.asleep = asleep
	if len(tr.steps) > 0 {
		last := &tr.steps[len(tr.steps)-1]
		s.preemptions = last.preemptions
		if last.thread != t.ID && ready.has(last.thread) {
			s.preemptions++
		}
	}
	if tr.writes {
		tr.writeTurn(t)
	}
	state := &tr.threads[t.ID]
	state.last, tr.current = len(tr.steps), t
	state.steps++
	tr.steps = append(tr.steps, s)
	tr.done = len(tr.steps)
}

func (tr *trial) stepOf(t *schedule.Thread) step {
	state := &tr.threads[t.ID]
	waits := t.Use.Waits() && t.Use.Timeout == system.Forever && !state.arrives
	return step{thread: t.ID, after: state.last, places: len(t.Run().Places), waits: waits}
}

// finish adds a step for each thread that still waits, since it might have come earlier.
func (tr *trial) finish(r *schedule.Run) *schedule.Thread {
	if tr.writes {
		tr.writeTurn(nil)
	}
	for id, t := range r.Threads[:min(len(r.Threads), len(tr.threads), maxThreads)] {
		if tr.threads[id].pending && !tr.threads[id].arrives && t.Blocked() && !t.CanRun() && !r.Alone() {
			tr.steps = append(tr.steps, tr.stepOf(t))
			tr.addOp(t, false) // It changes nothing, so it need not follow others that found the place closed.
		}
	}
	return nil
}

// writeTurn notes that a thread is about to take a step, or with nil that none is.
func (tr *trial) writeTurn(next *schedule.Thread) {
	last := tr.current
	if last != nil && last != next {
		turn, state := spec.Turn{Thread: last.ID}, &tr.threads[last.ID]
		state.waits = last.Blocked() && !state.arrives
		if !last.Ended && !state.waits {
			turn.Until = state.stop
		}
		tr.turns = append(tr.turns, turn)
	}
	if next == nil {
		return
	}
	// A timeout expires when a thread that already waits is given a turn.
	state := &tr.threads[next.ID]
	if next.Blocked() && !state.waits && !state.arrives {
		tr.turns = append(tr.turns, spec.Turn{Thread: next.ID})
	}
	state.waits = false
}
