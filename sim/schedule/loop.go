package schedule

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// A while loop that has gone round and changed nothing is polling: it would go round in just that way for
// ever, unless another thread changes what it reads. To notice that keeps a run finite, and a search complete.

// A state stands for all that a thread, or all threads, have changed.
type state struct {
	changes int
	// locks is a sum over those that are held, so a turn that frees what it took leaves it as it was.
	locks uint64
}

// A mark is how things stood when a loop last went round.
type mark struct {
	depth    int
	start    int32
	slots    []object.Value
	own      state
	switches int
}

type loops struct {
	// Idle is true, until the next place for a switch, of a thread whose loop has just gone round in vain.
	Idle bool
	// polls is true from then until it does anything.
	polls bool
	marks []mark
	own   state
	// stuckIn is the state of the world in which its loop went round with no other thread in between, if it did.
	stuckIn *state
	// endless is true if no change could end that loop either.
	endless bool
}

// Stuck reports whether the thread polls for something that has not changed since it last looked.
func (t *Thread) Stuck() bool { return t.stuckIn != nil && *t.stuckIn == t.run.world }

func (t *Thread) change() {
	t.own.changes++
	t.run.world.changes++
	t.polls = false
}

func (t *Thread) toggleLock(place int) {
	const odd = 0x9E3779B97F4A7C15
	share := (uint64(place) + 1) * odd
	share ^= share >> 29
	t.own.locks ^= share * odd
	t.run.world.locks ^= share * odd
}

// followLoops forgets the loops that the thread has left, and compares one that has gone round with its mark.
func (t *Thread) followLoops(looped bool) {
	_, at := t.Python.Instruction()
	depth, r := t.Python.Depth, t.run
	for len(t.marks) > 0 {
		last := &t.marks[len(t.marks)-1]
		if last.depth < depth || last.depth == depth && last.start <= at {
			break
		}
		t.marks = t.marks[:len(t.marks)-1]
	}
	if !looped {
		return
	}
	if len(t.marks) == 0 || t.marks[len(t.marks)-1].depth != depth || t.marks[len(t.marks)-1].start != at {
		t.marks = append(t.marks, mark{depth: depth, start: at, own: state{changes: -1}})
	}
	last, slots := &t.marks[len(t.marks)-1], t.Python.Slots()
	t.stuckIn = nil
	if last.own == t.own && slices.Equal(last.slots, slots) {
		t.Idle, t.polls = true, true
		if last.switches == r.switches {
			t.stuckIn, t.endless = new(r.world), !canLeave(t.Python.Code(), at)
		}
	}
	last.slots, last.own, last.switches = append(last.slots[:0], slots...), t.own, r.switches
}

// canLeave reports whether the loop that starts at an instruction has a way out, other than by an exception.
func canLeave(code *compile.Code, at int32) bool {
	first, last := int32(0), at
	for i, in := range code.Instructions {
		if in.Op.IsJump() && int32(i) >= at && in.Arg <= at && in.Arg >= first {
			first, last = in.Arg, int32(i)
		}
	}
	for i := first; i <= last; i++ {
		in := &code.Instructions[i]
		testsConstant := i > 0 && code.Instructions[i-1].Op == compile.LoadConst && in.Op != compile.Jump // as Python 2 does even True
		if in.Op == compile.Return || in.Op.IsJump() && !testsConstant && (in.Arg > last || i == last && in.Op != compile.Jump) {
			return true
		}
	}
	return false
}

// endlessLoop returns the line of one that keeps the program from ending, or zero.
func (r *Run) endlessLoop() int {
	for _, t := range r.Threads {
		if t.Stuck() && t.endless && !t.daemon {
			return t.Python.Line()
		}
	}
	return 0
}
