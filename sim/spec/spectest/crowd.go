package spectest

import (
	"fmt"
	"testing"

	"gilscope/sim/model"
	"gilscope/trace"
)

// BenchmarkReader times read, for each event, on several shapes of run and with
// more and more threads. The time should not grow with the threads.
func BenchmarkReader(b *testing.B, read func(*trace.Trace)) {
	for _, shape := range []struct{ name, python, steps string }{
		{"thrashing", "2.7", "countdown: forever"},
		{"turns", "3.13", "python: forever"},
		{"io", "3.13", "python: 20us, io: 1ms"},
		{"lock", "3.13", "{lock: l, steps: [io: 10us]}"},
		{"long-holds", "2.7", "native: 30ms, io: 1us"},
		{"race", "3.14t", "increment: n"},
	} {
		for _, threads := range []int{2, 8, 16, 160, 1600} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, threads), func(b *testing.B) {
				const form = "{python: %s, cores: %d, duration: 1h, threads: [{count: %d, steps: [{repeat: forever, steps: [%s]}]}]}"
				run := Simulate(b, Parse(b, fmt.Sprintf(form, shape.python, min(threads, 8), threads, shape.steps)),
					model.Options{MaxEvents: 1_000_000})
				for b.Loop() {
					read(run)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(run.Events)), "ns/event")
			})
		}
	}
}
