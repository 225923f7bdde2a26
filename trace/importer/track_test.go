package importer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gilscope/trace"
)

func TestATrackKeepsAndSortsWhatASliceWould(t *testing.T) {
	for seed, size := range []int{0, 1, 2, spansPerBlock - 1, spansPerBlock, spansPerBlock + 1, 5 * spansPerBlock} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var packed track
		var want []span
		for range size {
			start := trace.Time(random.IntN(200)-100) << random.IntN(54)
			s := span{start, start + trace.Time(random.IntN(3)), random.Int32N(9) - 1, uint8(random.IntN(9))}
			packed.add(s)
			want = append(want, s)
		}
		if !slices.Equal(slices.Collect(packed.all()), want) {
			t.Errorf("%d spans changed", size)
		}
		packed.sort()
		slices.SortStableFunc(want, compareSpans)
		if !slices.Equal(slices.Collect(packed.all()), want) {
			t.Errorf("%d spans are not in order", size)
		}
	}
}
