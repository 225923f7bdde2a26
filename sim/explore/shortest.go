package explore

// A shortener looks for the schedule with the fewest turns that keeps an order.
//
// A thread that has its turn may as well go on for as long as the order lets it, and one that could
// run to its end may as well do so at once. That leaves few choices, and it tries them all.
type shortener struct {
	*order
	done     int
	byThread [][]int
	// next is each thread's next index in byThread, and reached its clock for the steps taken.
	next    []int
	reached []int32
	taken   []uint8

	best []uint8
	// bound is the turns of the best so far, and tries what is left of the effort.
	bound, tries int
}

// maxTries bounds the effort once some schedule is known. Only a run of many threads and many turns reaches it.
const maxTries = 400

// shortest returns the threads of the steps that lead up to the last, or with -1 of all that were done. It allows for the
// turns in which threads come to their last waits.
// If that takes bound turns or more, it returns nil.
func (s *shortener) shortest(o *order, done, last, bound int) (choices []uint8, turns int) {
	s.order, s.taken, s.best, s.bound, s.tries = o, s.taken[:0], nil, bound, maxTries
	s.byThread = grow(s.byThread[:0], o.threads, func(steps *[]int) { *steps = (*steps)[:0] })
	s.next = grow(s.next[:0], o.threads, func(n *int) { *n = 0 })
	s.reached = grow(s.reached[:0], o.threads, func(n *int32) { *n = 0 })
	s.done = done
	for i := range o.steps {
		if last < 0 && (i < done || o.steps[i].thread != 0) || last >= i && o.precedes(i, last) {
			s.byThread[o.steps[i].thread] = append(s.byThread[o.steps[i].thread], i)
		}
	}
	s.search(0)
	return s.best, s.bound
}

func (s *shortener) search(turns int) {
	left := 0
	for thread, steps := range s.byThread {
		if s.next[thread] < len(steps) {
			left++
		}
	}
	switch {
	case turns+left >= s.bound:
		return
	case left == 0:
		s.best, s.bound = append([]uint8{}, s.taken...), turns
		return
	}
	for thread, steps := range s.byThread {
		if s.next[thread] < len(steps) && s.isReady(steps[len(steps)-1]) {
			s.try(thread, turns)
			return
		}
	}
	for thread, steps := range s.byThread {
		if s.next[thread] < len(steps) && s.isReady(steps[s.next[thread]]) && (s.tries > 0 || s.bound == unbounded) {
			s.tries--
			s.try(thread, turns)
		}
	}
}

// unbounded is more turns than any schedule has.
const unbounded = 1 << 30

// isReady reports whether a step needs no more of any other thread.
func (s *shortener) isReady(step int) bool {
	for thread, time := range s.clock(step) {
		if thread != s.steps[step].thread && time > s.reached[thread] {
			return false
		}
	}
	return true
}

func (s *shortener) try(thread, turns int) {
	next, reached, taken := s.next[thread], s.reached[thread], len(s.taken)
	for _, step := range s.byThread[thread][next:] {
		if !s.isReady(step) {
			break
		}
		s.next[thread]++
		s.reached[thread] = int32(step + 1)
		if step < s.done {
			s.taken = append(s.taken, uint8(thread))
		}
	}
	s.search(turns + 1)
	s.next[thread], s.reached[thread], s.taken = next, reached, s.taken[:taken]
}
