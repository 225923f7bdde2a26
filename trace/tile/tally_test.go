package tile_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace/tile"
)

type binsByClass map[int][tile.Bins]int64

func (b binsByClass) add(sums []tile.Sum) binsByClass {
	for _, sum := range sums {
		bins := b[sum.Class]
		for bin, amount := range sum.Bins {
			bins[bin] += amount
		}
		b[sum.Class] = bins
	}
	return b
}

// A member by itself is never read from a tally, so the members are their fold's slow twin.
func TestACrowdedFoldIsTheSumOfItsMembers(t *testing.T) {
	run := simulate(t, spectest.Parse(t, `{python: "2.7", cores: 40, duration: 1s, threads: [
		{name: crowd, count: 50, steps: [{repeat: forever, steps: [{countdown: 300}, {io: exponential 5ms}]}]},
		{name: few, count: 9, steps: [{sleep: 1ms}, {countdown: 2000}]},
		{name: one, steps: [{countdown: 100000}]}]}`))
	late := *run.Meta
	late.Threads = slices.Clone(late.Threads)
	late.Threads[0].Group = "renamed" // which splits its aggregate

	index, random := tile.NewIndex(), rand.New(rand.NewPCG(1, 1))
	index.Describe(run.Meta)
	var counted int
	for i, events := range slices.Collect(slices.Chunk(run.Events, len(run.Events)/6+1)) {
		if i == 4 {
			index.Describe(&late)
		}
		if err := index.Write(events); err != nil {
			t.Fatal(err)
		}
		lanes := index.Layout().Lanes
		threads := slices.DeleteFunc(index.Layout().Unfolded(), func(l tile.Lane) bool { return l.Kind != tile.ThreadLane })
		lanes = append(lanes, tile.Lane{ID: tile.AllThreads, Members: threads})
		for depth := -1; depth < 6; depth++ {
			level := tile.LevelFor(index.End(), tile.Bins) - depth
			key := tile.Key{Level: level, Index: random.Int64N(int64(index.End()>>level)/tile.Bins + 1)}
			for _, lane := range slices.DeleteFunc(slices.Clone(lanes), func(l tile.Lane) bool { return l.Members == nil }) {
				bins, counts := binsByClass{}, binsByClass{}
				for _, member := range lane.Members {
					strip := index.Sums(key, member)
					bins.add(strip.Bins)
					counts.add(strip.Counts)
				}
				got := cut(t, index, key, lane.ID).Lanes[0]
				if !maps.Equal(binsByClass{}.add(got.Bins), bins) || !maps.Equal(binsByClass{}.add(got.Counts), counts) {
					t.Fatalf("after batch %d, lane %s of tile %v is not the sum of its members", i, lane.ID, key)
				}
				counted += len(counts)
			}
		}
	}
	if counted < 20 {
		t.Errorf("only %d classes of marks were compared", counted)
	}
}
