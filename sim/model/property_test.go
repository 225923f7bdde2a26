package model_test

import (
	"slices"
	"testing"
	"time"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// Random experiments give valid traces that repeat exactly, and between them
// they run every kind of step under every design.
func TestRandomExperiments(t *testing.T) {
	ran := map[[2]any]bool{}
	kinds := map[trace.StepKind]bool{}
	for seed := range int64(600) {
		experiment := spectest.Random(seed)
		if len(experiment.Arrivals) > 0 && experiment.Duration == 0 {
			// Under more requests than it can serve, a run may rightly never end.
			experiment.Duration = spec.Duration(time.Second)
		}
		first := record(t, experiment)
		if !slices.Equal(first.Events, record(t, experiment).Events) {
			t.Fatalf("seed %d gave two different traces", seed)
		}
		if ending := trace.Ending(first.Events[len(first.Events)-1].Detail); ending == trace.OverBudget {
			t.Fatalf("seed %d never ended\n%s", seed, experiment.YAML())
		}
		for _, e := range first.Events {
			if e.Kind == trace.Step && e.Object >= 0 {
				kind := first.Meta.Steps[e.Object].Kind
				kinds[kind], ran[[2]any{experiment.Behaviour().Design, kind}] = true, true
			}
		}
	}
	if len(kinds) != len(spec.StepKinds) {
		t.Errorf("ran %d kinds of step, want all %d: %v", len(kinds), len(spec.StepKinds), kinds)
	}
	for _, profile := range spec.Profiles() {
		for kind := range kinds {
			if !ran[[2]any{profile.Behaviour().Design, kind}] {
				t.Errorf("no experiment ran %s under the design of %s", kind, profile)
			}
		}
	}
}
