package explore

import (
	"slices"

	"gilscope/sim/schedule"
)

// An order says which of a trial's steps must come before which. All schedules that keep it end alike.
type order struct {
	steps   []step
	threads int
	// clocks has a row for each step: for each thread, the index after that of its last step which must come no later.
	clocks []int32
	// byPlace has the ops on each place, in order.
	byPlace [][]placedOp
	// conflicts and covered are memory for one step.
	conflicts []int
	covered   []int32
}

type placedOp struct {
	op
	step int
}

func (o *order) clock(step int) []int32 { return o.clocks[step*o.threads:][:o.threads] }

// precedes reports whether one step must come before another, or is that one.
func (o *order) precedes(earlier, later int) bool {
	return int(o.clock(later)[o.steps[earlier].thread]) > earlier
}

func joinClocks(into, other []int32) {
	for thread, time := range other {
		into[thread] = max(into[thread], time)
	}
}

// build works out the order of a trial's steps, and tells of each race whose later step is from on:
// a pair of conflicting steps that could have come the other way round.
func (o *order) build(tr *trial, from int, race func(earlier, later int)) {
	o.steps, o.threads, o.byPlace = tr.steps, min(len(tr.threads), maxThreads), o.byPlace[:0]
	o.clocks = slices.Grow(o.clocks[:0], len(o.steps)*o.threads)[:len(o.steps)*o.threads]
	clear(o.clocks)
	for j := range o.steps {
		s, own := &o.steps[j], o.clock(j)
		if s.after >= 0 {
			copy(own, o.clock(s.after))
		}
		o.findConflicts(s, own)
		o.covered = append(o.covered[:0], own...)
		for _, i := range slices.Backward(o.conflicts) {
			joinClocks(own, o.clock(i))
			if j >= from && int(o.covered[o.steps[i].thread]) <= i && o.canPrecede(j, i) {
				joinClocks(o.covered, o.clock(i))
				race(i, j)
			}
		}
		own[s.thread] = int32(j + 1)
		if j < tr.done {
			for _, each := range s.ops {
				o.byPlace[each.place] = append(o.byPlace[each.place], placedOp{each, j})
			}
		}
	}
}

// findConflicts lists the steps that conflict with s, apart from some that come before others in the list, or before its clock.
func (o *order) findConflicts(s *step, own []int32) {
	o.conflicts = o.conflicts[:0]
	for _, a := range s.ops {
		o.byPlace = grow(o.byPlace, a.place+1, func(ops *[]placedOp) { *ops = (*ops)[:0] })
		for _, b := range slices.Backward(o.byPlace[a.place]) {
			if !a.write && !b.write || !schedule.Overlap(a.key, b.key) {
				continue
			}
			isNew := int(own[o.steps[b.step].thread]) <= b.step
			if isNew {
				o.conflicts = append(o.conflicts, b.step)
			}
			// One that waits cannot come before the step that opens its place, but may before the one that closed it.
			if b.write && (b.key == a.key || b.key == schedule.Whole) && (!isNew || !b.wasClosed) {
				break
			}
		}
	}
	slices.Sort(o.conflicts)
	o.conflicts = slices.Compact(o.conflicts)
}

// canPrecede reports whether a step could run if an earlier one, and all that must follow that, had not.
func (o *order) canPrecede(later, earlier int) bool {
	s := &o.steps[later]
	if !s.waits {
		return true
	}
	closed := s.ops[0].wasClosed
	for _, b := range slices.Backward(o.byPlace[s.ops[0].place]) {
		if b.step < earlier {
			break
		}
		if b.write && o.precedes(earlier, b.step) {
			closed = b.wasClosed
		}
	}
	return !closed
}

// reversal returns the threads of the steps which, taken in place of the earlier of a race, bring the later first.
// Any of the initials could begin such steps.
func (o *order) reversal(earlier, later, done int, threads []uint8) (reversed []uint8, initials threadSet) {
	var first [maxThreads]int32 // the index after that of each thread's first
	for k := earlier + 1; k < min(later, done); k++ {
		if o.precedes(earlier, k) {
			continue
		}
		thread := o.steps[k].thread
		threads = append(threads, uint8(thread))
		if first[thread] == 0 {
			if !follows(o.clock(k), first[:]) {
				initials |= 1 << thread
			}
			first[thread] = int32(k + 1)
		}
	}
	// The later step may do other things once it comes first, and so conflict with any of those.
	if len(threads) == 0 {
		initials = 1 << o.steps[later].thread
	}
	return append(threads, uint8(o.steps[later].thread)), initials
}

func follows(clock, first []int32) bool {
	for thread, time := range clock {
		if first[thread] != 0 && time >= first[thread] {
			return true
		}
	}
	return false
}
