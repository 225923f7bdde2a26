package explore

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// What a thread may do in one trial. Past any of these it is left to run unwatched, and the search is not complete.
const (
	maxSteps  = 500
	maxUses   = 20_000
	maxPauses = schedule.MaxPauses / 2
)

// A plan says how a trial begins.
type plan struct {
	// choices are the threads of its first steps, and hints those of the next, for as long as they can run.
	choices, hints []uint8
	// branches are the steps before which some threads fall asleep, in order.
	branches []branch
	// writes makes it end with its choices, and note them as turns.
	writes bool
}

type branch struct {
	at       int
	sleepers []sleeper
}

// A trial directs one run of a search.
//
// Each thread runs on by itself until it is about to do what others can see, so the trial always knows who could go next.
// It may be past a place for a switch by then. That is as good as stopping there, since what it did since conflicts with nothing.
type trial struct {
	plan
	racy     map[*compile.Instruction]bool
	detector detector

	threads  []threadState
	steps    []step
	ops      []op
	sleepers []sleeper
	current  *schedule.Thread
	turns    []spec.Turn
	// done is how many of the steps were taken. Any after those are the ones that threads were left waiting to take.
	done int
	// exit is the step in which the process exited, or -1.
	exit int
	// redundant is true if the run was given up as one that has been tried. unfinished is true if
	// a thread was parked, and tooLong if that was not for polling.
	redundant, unfinished, tooLong bool
}

type threadState struct {
	// inStep is true from a use that others can see to the next place for a switch. stop is the best such place since.
	inStep bool
	stop   spec.Position
	// pending is true while it waits to be chosen, and parked once it never will be.
	pending, parked bool
	// arrives is true if its next step may find a lock held. handover is where this step has taken one.
	arrives  bool
	handover *compile.Instruction
	// waits is true if the turns so far leave it waiting.
	waits bool
	last  int
	// steps, uses and pauses are counts.
	steps, uses, pauses int
}

func (tr *trial) reset(p plan, racy map[*compile.Instruction]bool) {
	tr.detector.reset()
	*tr = trial{
		plan: p, racy: racy, detector: tr.detector, exit: -1,
		threads: append(tr.threads[:0], threadState{last: -1}), steps: tr.steps[:0], ops: tr.ops[:0], sleepers: tr.sleepers[:0],
	}
}

// Pause implements schedule.Director.
func (tr *trial) Pause(t *schedule.Thread) {
	state := &tr.threads[t.ID]
	state.pauses++
	if !t.CanSwitch {
		return
	}
	// A schedule reads best, and lasts longest, if it stops in the program's own code or at once on leaving it.
	entersLibrary := t.At.Inner == 1 && state.stop != spec.Position{Lines: t.At.Lines, Instructions: t.At.Instructions}
	if state.inStep || t.At.Inner == 0 || entersLibrary {
		state.stop = t.At
	}
	tr.endStep(t)
	tooLong := state.steps > maxSteps || state.uses > maxUses || state.pauses > maxPauses
	if t.Idle || tooLong {
		// A run in which a loop goes round in vain ends like one in which it does not, and the search has that one too.
		state.parked, state.stop, tr.unfinished = true, t.At, true
		tr.tooLong = tr.tooLong || tooLong
		t.Yield()
	}
}

// Use implements schedule.Director.
func (tr *trial) Use(t *schedule.Thread) {
	u, state := &t.Use, &tr.threads[t.ID]
	state.uses++
	switch {
	case t.Run().Alone():
		if !t.CanRun() {
			state.pending = true
			t.Yield()
		}
		return
	case u.Site != nil && !tr.racy[u.Site]:
		tr.detector.use(t, false, tr.racy)
		return
	}
	if state.inStep || u.Timeout != system.Forever {
		tr.noteGlimpse(t)
	}
	if tr.racy[u.Handover] && u.Handover != nil && u.Waits() {
		tr.await(t, true)
	}
	if tr.threads[t.ID].inStep && t.Blocked() {
		tr.addOp(t, false) // That it had to wait just here makes a difference.
		tr.endStep(t)
		u.Waited = true
	}
	tr.await(t, false)
	tr.record(t)
}

// await returns once the thread is in a step. One that only arrives at a lock can take that step even if the lock is held.
func (tr *trial) await(t *schedule.Thread, arrives bool) {
	state := &tr.threads[t.ID]
	if state.inStep {
		return
	}
	state.pending, state.arrives = true, arrives
	t.Yield()
	state = &tr.threads[t.ID]
	state.pending, state.arrives, state.inStep, state.handover = false, false, true, nil
}

// noteGlimpse is for a use that does not simply wait for its place.
//
// To have waited for a lock lets others run before what a thread does next. But they could as well have run before
// it took the lock, unless one of them can catch a glimpse of the lock while it is held. Only if a program does that,
// and a step goes on after taking a lock, need a search try the step with a wait too.
func (tr *trial) noteGlimpse(t *schedule.Thread) {
	place := &t.Run().Places[t.Use.Place]
	l, isLock := place.Object.Object().(*system.Lock)
	if isLock && !l.Inner && place.Thread != t && t.Use.Kind != schedule.Open && !tr.racy[nil] && t.Run().HasHandovers() {
		tr.detector.add(nil)
	}
	state := &tr.threads[t.ID]
	if state.inStep && state.handover != nil && tr.racy[nil] && !tr.racy[state.handover] {
		tr.detector.add(state.handover)
	}
}

func (tr *trial) record(t *schedule.Thread) {
	u := &t.Use
	closed := t.Run().Places[u.Place].Closed
	if u.Kind == schedule.Open && closed && tr.forgetTake(u.Place) {
		return
	}
	tr.addOp(t, u.Kind == schedule.Write || u.Kind == schedule.Open || u.Kind == schedule.Take && !closed)
	tr.detector.use(t, true, tr.racy)
	if u.Handover != nil && !closed {
		tr.threads[t.ID].handover = u.Handover
	}
}

func (tr *trial) addOp(t *schedule.Thread, write bool) {
	s, u := &tr.steps[len(tr.steps)-1], &t.Use
	added := op{place: u.Place, key: u.Key, write: write, wasClosed: t.Run().Places[u.Place].Closed}
	if u.Site == nil {
		first := slices.IndexFunc(s.ops, func(o op) bool { return o.place == u.Place })
		if first >= 0 {
			added.wasClosed = s.ops[first].wasClosed
		}
	} else if len(s.ops) > 0 && s.ops[len(s.ops)-1] == added {
		return
	}
	tr.ops = append(tr.ops, added)
	s.ops = tr.ops[len(tr.ops)-len(s.ops)-1:]
}

// forgetTake is for a lock that is being freed. If this step took it, no other thread can have seen it held.
// The step then only needs it to be free, and does not conflict with others that do the same.
func (tr *trial) forgetTake(place int) bool {
	ops := tr.steps[len(tr.steps)-1].ops
	for i := range slices.Backward(ops) {
		if ops[i].place == place && ops[i].write {
			ops[i].write = false
			return true
		}
	}
	return false
}

func (tr *trial) endStep(t *schedule.Thread) {
	state := &tr.threads[t.ID]
	if !state.inStep {
		return
	}
	state.inStep = false
	r, ops := t.Run(), tr.steps[len(tr.steps)-1].ops
	tr.sleepers = slices.DeleteFunc(tr.sleepers, func(s sleeper) bool { return s.conflicts(ops) })
	for id := len(tr.threads); id < len(r.Threads); id++ {
		tr.threads = append(tr.threads, threadState{last: -1})
	}
	for id, child := range r.Threads {
		if child.Parent == t && tr.threads[id].last < 0 {
			tr.threads[id].last = state.last
			tr.detector.fork(t.ID, id)
		}
	}
	tr.detector.tick(t.ID)
	if r.Exited && tr.exit < 0 {
		tr.exit = len(tr.steps) - 1
	}
}
