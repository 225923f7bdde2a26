package runs

import (
	"context"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Baseline returns the seconds that one thread takes over all the work of a
// simulated run, or zero if that would be no fair comparison.
func Baseline(ctx context.Context, experiment *spec.Experiment, summary *analysis.Summary, run sim.Runner) (float64, error) {
	finished := trace.Finished.String()
	if experiment == nil || summary.Origin != trace.Simulated || summary.Ending != finished {
		return 0, nil
	}
	alone, ok := experiment.Sequential()
	if !ok {
		return 0, nil
	}
	result, err := run(ctx, sim.Job{Experiment: alone})
	if err == nil && crowdedOut(result) {
		err = words.Error("server.busy_because", result.Limit) // Zero would be remembered as the answer.
	}
	if err != nil || result.Summary.Ending != finished {
		return 0, err
	}
	return result.Summary.Wall, nil
}
