package kernel

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestTimersComeInTheOrderOfASortedList(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		timers := make([]timer, 1+random.IntN(10*mostListed))
		var queue timerQueue
		var want []*timer
		var now time.Duration
		for step := range 2000 {
			chosen := &timers[random.IntN(len(timers))]
			switch {
			case !chosen.pending:
				queue.add(chosen, now+time.Duration(random.IntN(20))) // many are due together
				want = append(want, chosen)
				slices.SortStableFunc(want, func(a, b *timer) int { return cmp.Compare(a.at, b.at) })
			case random.IntN(2) == 0:
				queue.remove(chosen)
				want = slices.DeleteFunc(want, func(other *timer) bool { return other == chosen })
			default:
				now = want[0].at
				if queue.clearUntil(now) || !queue.clearUntil(now-1) || queue.pop() != want[0] {
					t.Fatalf("seed %d, step %d: the first timer is not the one due at %v", seed, step, now)
				}
				want = want[1:]
			}
		}
	}
}

// bestByScan is runQueue.best without the tree.
func bestByScan(q *runQueue) (best *Thread) {
	if q.current != nil && q.protected && q.eligible(q.current) {
		return q.current
	}
	for t := range q.threads.all() {
		if (best == nil || t.virtualDeadline < best.virtualDeadline) && q.eligible(t) {
			best = t
		}
	}
	return best
}

func TestTheTreeFindsTheThreadThatAScanDoes(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		k := New(Config{Cores: 1, Policy: Policy{Tick: time.Millisecond, Slice: 3 * time.Millisecond}}, nil)
		q := &k.cores[0].queue
		threads, ready := make([]*Thread, 1+seed*seed/8), map[*Thread]bool{}
		for i := range threads {
			threads[i] = k.NewThread(Attributes{Weight: []int64{335, NormalWeight, NormalWeight, 3121}[random.IntN(4)]}, nil)
		}
		var now time.Duration
		for step := range 2000 {
			now += time.Duration(random.IntN(3)) * time.Millisecond
			chosen := threads[random.IntN(len(threads))]
			switch {
			case !ready[chosen]:
				q.add(chosen, now)
				ready[chosen] = true
			case random.IntN(3) == 0:
				q.remove(chosen, now, random.IntN(2) == 0)
				ready[chosen] = false
			case random.IntN(8) == 0:
				q.pause(now)
			case q.pick(now) == nil:
				t.Fatalf("seed %d, step %d: none of %d ready threads was picked", seed, step, q.ready)
			}
			if q.best() != bestByScan(q) {
				t.Fatalf("seed %d, step %d: the tree and the scan differ among %d threads", seed, step, q.size)
			}
		}
	}
}
