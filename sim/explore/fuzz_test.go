package explore

import (
	"context"
	"errors"
	"testing"
	"time"

	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Any program and any schedule give a result or a clear error, and a trace that could have happened.
func FuzzSchedule(f *testing.F) {
	for i, c := range classics(f)[:4] {
		f.Add(c.broken, "0 1:2.1 2:3 1 stop", uint8(i))
	}
	f.Fuzz(func(t *testing.T, source, written string, version uint8) {
		e, err := spec.ParseProgram([]byte(source))
		if err == nil {
			e.Python, e.Schedule = versions[int(version)%len(versions)], spec.Schedule(written)
			e, err = e.Check()
		}
		if err != nil {
			return
		}
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		_, searchErr := Run(ctx, e, Options{Schedules: 30, Workers: 1}, nil)
		_, positionErr := At(ctx, e, Options{})
		_, runErr := sim.Run(ctx, sim.Job{Experiment: e}, sim.Options{Sinks: []trace.Sink{trace.NewValidator()}})
		for _, err := range []error{searchErr, positionErr, runErr} {
			if err != nil && !sim.IsBadInput(err) && !errors.Is(err, context.DeadlineExceeded) {
				t.Fatal(err)
			}
		}
	})
}
