package model_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// contest has busy threads under the tick GIL, beside some that preempt them, wait and collect.
func contest(t *testing.T, seed uint64) *spec.Experiment {
	random := rand.New(rand.NewPCG(seed, 0))
	return spectest.Parse(t, fmt.Sprintf(`
python: "2.7"
machine: %s
cores: %d
check_interval: %d
duration: 15ms
threads:
  - {count: %d, steps: [{repeat: forever, steps: [countdown: %d, allocate: 300]}]}
  - {count: %d, priority: high, steps: [{repeat: forever, steps: [io: 200us, python: 30us]}]}
  - {priority: low, affinity: [0], steps: [python: forever]}`,
		[]string{"linux", "mac-2009"}[seed%2], 1+random.IntN(9), 1+random.IntN(200), 1+random.IntN(12), 1+random.IntN(5000), 1+random.IntN(3)))
}

func TestShortcutsChangeNoEvent(t *testing.T) {
	var experiments []*spec.Experiment
	for seed := range int64(300) {
		if experiment := spectest.Random(seed); experiment.Profile() == "2.7" {
			experiment.Duration = cmp.Or(experiment.Duration, spec.Duration(100*time.Millisecond))
			experiments = append(experiments, experiment, contest(t, uint64(seed)))
		}
	}
	within(t, "experiments", len(experiments), 50, 600)
	for _, experiment := range experiments {
		var literal trace.Trace
		if err := model.Run(t.Context(), experiment, model.Options{}.Literally(), &literal); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(record(t, experiment).Events, literal.Events) {
			t.Fatalf("the shortcuts changed the trace of\n%s", experiment.YAML())
		}
	}
}
