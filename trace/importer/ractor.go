package importer

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"gilscope/trace"
)

// Each Ractor has a lock of its own, and gvl-tracing does not say which Ractor a
// thread belongs to. But threads that hold at the same time cannot share a lock,
// and a thread whose wait ends just as another lets go probably does share one.

const (
	// jitter is how far apart two threads may log one hand-off, and leastJitter that even between short holds.
	jitter      = trace.Millisecond
	leastJitter = 10 * trace.Microsecond

	// Past these, the work would grow with the square of the threads.
	mostThreadsApart = 4096
	mostHoldsAtOnce  = 256
)

// A waitedHold is a hold whose ref is its thread's place in the process.
type waitedHold struct {
	span
	asked trace.Time // its start, if it did not wait
}

// A ractor is a set of threads, and those that held at the same time as any of them.
type ractor struct{ members, overlapping big.Int }

// ractorsOf numbers the lock of each of a process's threads, given their states. The first thread's is 0.
func ractorsOf(states [][]span) []int {
	locks := make([]int, len(states))
	if len(states) > mostThreadsApart {
		return locks
	}
	of := make([]*ractor, len(states))
	for thread := range of {
		of[thread] = new(ractor)
		of[thread].members.SetBit(&of[thread].members, thread, 1)
	}
	holds := waitedHolds(states)
	if !findOverlaps(holds, of) {
		return locks
	}
	for _, pair := range handOffPairs(holds) {
		of[pair[0]].absorb(of[pair[1]], of)
	}
	// With no evidence either way, the fewest locks that explain the file are shown.
	var ractors []*ractor
	for thread := range of {
		locks[thread] = slices.Index(ractors, of[thread])
		for i := 0; locks[thread] < 0 && i < len(ractors); i++ {
			if ractors[i].absorb(of[thread], of) {
				locks[thread] = i
			}
		}
		if locks[thread] < 0 {
			locks[thread], ractors = len(ractors), append(ractors, of[thread])
		}
	}
	return locks
}

// absorb moves another's threads into the ractor, unless they cannot share its lock.
func (r *ractor) absorb(other *ractor, of []*ractor) bool {
	if r == other || new(big.Int).And(&r.overlapping, &other.members).Sign() != 0 {
		return r == other
	}
	r.members.Or(&r.members, &other.members)
	r.overlapping.Or(&r.overlapping, &other.overlapping)
	for thread := range of {
		if of[thread] == other {
			of[thread] = r
		}
	}
	return true
}

// waitedHolds lists the holds of all threads, in the order of their starts.
func waitedHolds(states [][]span) (holds []waitedHold) {
	for thread, spans := range states {
		next := 0
		for _, hold := range holdsOf(int32(thread), spans) {
			asked := hold.start
			for ; spans[next].start < hold.start; next++ {
				s := spans[next]
				if s.end == hold.start && trace.State(s.class) == trace.WaitingForGIL {
					asked = s.start
				}
			}
			holds = append(holds, waitedHold{hold, asked})
		}
	}
	slices.SortStableFunc(holds, func(a, b waitedHold) int { return compareSpans(a.span, b.span) })
	return holds
}

// findOverlaps notes the threads that held at the same time, and reports whether any did.
func findOverlaps(holds []waitedHold, of []*ractor) (found bool) {
	var open []waitedHold
	for _, hold := range holds {
		open = slices.DeleteFunc(open, func(earlier waitedHold) bool { return earlier.end <= hold.start })
		for _, earlier := range open {
			// Under one lock, the rest of the earlier hold would be dropped.
			if earlier.end-hold.start > min(max((earlier.end-earlier.start)/2, leastJitter), jitter) {
				a, b := &of[earlier.ref].overlapping, &of[hold.ref].overlapping
				a.SetBit(a, int(hold.ref), 1)
				b.SetBit(b, int(earlier.ref), 1)
				found = true
			}
		}
		if len(open) < mostHoldsAtOnce {
			open = append(open, hold)
		}
	}
	return found
}

// handOffPairs lists the threads of which one seemed to pass a lock to the other, the most frequent first.
func handOffPairs(holds []waitedHold) [][2]int32 {
	byEnd := slices.Clone(holds)
	slices.SortStableFunc(byEnd, func(a, b waitedHold) int { return cmp.Compare(a.end, b.end) })
	counts := map[[2]int32]int{}
	ended := 0
	for _, hold := range holds {
		for ended < len(byEnd) && byEnd[ended].end <= hold.start {
			ended++
		}
		if ended == 0 {
			continue
		}
		last := byEnd[ended-1]
		if hold.asked < last.end && hold.start-last.end < jitter {
			counts[[2]int32{min(last.ref, hold.ref), max(last.ref, hold.ref)}]++
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b [2]int32) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), slices.Compare(a[:], b[:]))
	})
}
