package explore

import (
	"math/bits"
	"slices"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
)

// A step is what a thread does from a use that others can see to the next place for a switch.
type step struct {
	thread int
	ops    []op
	// after is the step that started the thread, or else its last one. The main thread's first has none, and -1.
	after int
	// asleep are the threads that need not be tried in its place, and preemptions counts those before it.
	asleep      threadSet
	preemptions int
	// places is how many there were before it.
	places int
	// waits is true if its first op must wait while its place is closed.
	waits bool
}

// An op is a use that others can see.
type op struct {
	place int
	key   uint64
	// wasClosed is how its place was at the start of the step.
	write, wasClosed bool
}

// A threadSet has a bit for each thread.
type threadSet uint64

const maxThreads = 64

func (s threadSet) has(thread int) bool { return s&(1<<thread) != 0 }

// What a thread may do in one trial. Past any of these it is left to run unwatched, and the search is not complete.
const (
	maxSteps  = 500
	maxUses   = 20_000
	maxPauses = schedule.MaxPauses / 2
)

// A sleeper is a step that has been tried at some point. Until something conflicts with it, to try it later would change nothing.
type sleeper struct {
	thread int
	ops    []op
	// places is how many there were at that point. Those that came later have other numbers in another run.
	places int
}

func (s *sleeper) conflicts(ops []op) bool {
	for _, a := range s.ops {
		for _, b := range ops {
			mayBeSame := a.place == b.place || a.place >= s.places && b.place >= s.places
			if mayBeSame && (a.write || b.write) && schedule.Overlap(a.key, b.key) {
				return true
			}
		}
	}
	return false
}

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
	return step{thread: t.ID, after: tr.threads[t.ID].last, places: len(t.Run().Places), waits: t.Use.Waits() && t.Use.Timeout < 0 && !tr.threads[t.ID].arrives}
}

// finish adds a step for each thread that still waits, since it might have come earlier.
func (tr *trial) finish(r *schedule.Run) *schedule.Thread {
	if tr.writes {
		tr.writeTurn(nil)
	}
	for id, t := range r.Threads[:min(len(r.Threads), len(tr.threads), maxThreads)] {
		if tr.threads[id].pending && !tr.threads[id].arrives && t.Blocked() && !t.CanRun() && !r.Alone() {
			tr.steps = append(tr.steps, tr.stepOf(t))
			tr.addOp(t, t.Use.Kind == schedule.Take)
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
