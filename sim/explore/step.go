package explore

import (
	"slices"

	"gilscope/sim/schedule"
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

func sleeperOf(s *step) sleeper { return sleeper{s.thread, slices.Clone(s.ops), s.places} }
