package sim

import (
	"context"
	"fmt"

	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Baseline returns the seconds that one thread takes over all the work of a
// simulated run, or zero if that would be no fair comparison.
func Baseline(ctx context.Context, experiment *spec.Experiment, summary *analysis.Summary, options Options) (float64, error) {
	finished := trace.Finished.String()
	if experiment == nil || summary.Origin != trace.Simulated || summary.Ending != finished {
		return 0, nil
	}
	alone, ok := experiment.Sequential()
	if !ok {
		return 0, nil
	}
	result, err := Run(ctx, Job{Experiment: alone}, options)
	if err == nil && result.crowdedOut() {
		err = fmt.Errorf("the server is busy: %w", result.limit) // Zero would be remembered as the answer.
	}
	if err != nil || result.Summary.Ending != finished {
		return 0, err
	}
	return result.Summary.Wall, nil
}
