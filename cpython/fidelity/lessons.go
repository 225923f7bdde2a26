package fidelity

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"gilscope/sim/lesson"
	"gilscope/sim/spec"
)

// Lessons returns the figures that sum up the steps of each lesson that has them, moved
// to Linux and to no more cores than this machine has. One that never ends has
// none, and nor has one that is too short to time.
func Lessons(ctx context.Context) ([]Case, error) {
	var cases []Case
	for _, l := range lesson.All() {
		if l.Measured() == nil {
			continue
		}
		experiment, name := new(*l.Measured()), l.ID
		if experiment.Machine != "linux" {
			experiment.Machine, name = "linux", name+", on Linux"
		}
		cores := runtime.NumCPU()
		if experiment.Cores > cores {
			experiment.Cores, name = cores, fmt.Sprintf("%s, on %d cores", name, cores)
		}
		predicted, err := Predictor{}.simulate(ctx, experiment, false)
		if err != nil {
			return nil, err
		}
		for _, figure := range figuresOf(experiment, predicted) {
			cases = append(cases, Case{Name: name, Experiment: experiment, Figure: figure})
		}
	}
	return cases, nil
}

func figuresOf(experiment *spec.Experiment, o Outcome) []Figure {
	switch {
	case o.Stalled || o.Wall < time.Millisecond.Seconds():
		return nil
	case experiment.Duration == 0:
		return []Figure{WallSeconds, CoresBusy}
	case len(o.Latencies) > 0:
		return []Figure{LatencyP50, CoresBusy}
	case o.Turns > 0:
		return []Figure{TurnsPerS, CoresBusy}
	default:
		return []Figure{CoresBusy}
	}
}
