package tile_test

import (
	"context"
	"fmt"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

func countdown(b *testing.B, threads, cores, iterations int, sink trace.Sink) {
	b.Helper()
	text := fmt.Sprintf(`{python: "2.7", cores: %d, threads: [{name: w, count: %d, steps: [{countdown: %d}]}]}`,
		cores, threads, iterations/threads)
	err := model.Run(context.Background(), spectest.Parse(b, text), model.Options{MaxSteps: 1 << 40, MaxEvents: 1 << 40}, sink)
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkIndex(b *testing.B) {
	var run trace.Trace
	countdown(b, 2, 2, 10_000_000, &run)
	var index *tile.Index
	for b.Loop() {
		index = tracetest.Feed(b, tile.NewIndex(), &run)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(run.Events)), "ns/event")
	b.ReportMetric(float64(index.Bytes())/float64(len(run.Events)), "B/event")
}

// BenchmarkTile cuts every lane that is shown at first, in a countdown of 100 million.
func BenchmarkTile(b *testing.B) {
	for _, size := range [][2]int{{2, 2}, {4096, 256}} {
		b.Run(fmt.Sprintf("threads=%d", size[0]), func(b *testing.B) {
			index := tile.NewIndex()
			countdown(b, size[0], size[1], 100_000_000, index)
			var lanes []string
			for _, lane := range index.Layout().Lanes {
				lanes = append(lanes, lane.ID)
			}
			for _, depth := range []int{0, 8, 16} {
				level := tile.LevelFor(index.End(), tile.Bins) - depth
				b.Run(fmt.Sprintf("depth=%d", depth), func(b *testing.B) {
					for b.Loop() {
						cut(b, index, tile.Key{Level: level, Index: int64(index.End()/2>>level) / tile.Bins}, lanes...)
					}
				})
			}
		})
	}
}
