// Package load tells how busy cores are: this machine's, through gopsutil, and
// a run's, from its trace.
package load

import (
	"context"
	"runtime"
	"time"

	"gilscope/internal/words"
	"gilscope/trace"
)

// ShortestPeriod is the shortest over which a sample means much: the operating
// system counts busy time in ticks of 10 ms.
const ShortestPeriod = 100 * time.Millisecond

const millionths = 1e6

// Host watches this machine for one period, and returns the busy share, 0 to 1,
// of each of its cores.
func Host(ctx context.Context, period time.Duration) ([]float64, error) {
	sampler := NewSampler()
	select {
	case <-time.After(max(period, ShortestPeriod)):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	shares := append([]float64{}, sampler.Sample()...)
	if sampler.err != nil {
		return shares, words.Error("server.no_load", runtime.GOOS, sampler.err)
	}
	return shares, nil
}

// Events turns the cores' busy shares into CoreLoad events.
func Events(at trace.Time, shares []float64) []trace.Event {
	events := make([]trace.Event, len(shares))
	for core, share := range shares {
		events[core] = trace.Event{At: at, Kind: trace.CoreLoad, Thread: trace.NoThread, Object: int32(core), Value: int64(share * millionths)}
	}
	return events
}
