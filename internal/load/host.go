// Package load tells how busy cores are: this machine's, through gopsutil, and
// a run's, from its trace.
package load

import (
	"context"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"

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
	shares, err := cpu.PercentWithContext(ctx, max(period, ShortestPeriod), true)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, words.Error("server.no_load", runtime.GOOS, err)
	}
	for core := range shares {
		shares[core] /= 100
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
