package interp

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gilscope/sim/pthread"
)

func TestSleepersAgreeWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s sleepers
	var waiting []*task
	for now := range time.Duration(2000) {
		for range random.IntN(4) {
			k := &task{deadline: pthread.Deadline{At: now + time.Duration(random.IntN(40))}}
			s.add(k)
			waiting = append(waiting, k)
		}
		slices.SortStableFunc(waiting, func(a, b *task) int { return cmp.Compare(a.deadline.At, b.deadline.At) })
		var want []*task
		for len(waiting) > 0 && waiting[0].deadline.At <= now {
			want, waiting = append(want, waiting[0]), waiting[1:]
		}
		if got := s.appendDue(nil, now); !slices.Equal(got, want) {
			t.Fatalf("at %d: %d tasks are due, in another order or number than the %d of a sorted list", now, len(got), len(want))
		}
	}
}
