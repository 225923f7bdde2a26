package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func planOf(t *testing.T, seeds int, varied ...string) (*Plan, error) {
	t.Helper()
	base := spectest.Parse(t, `
duration: 30ms
threads:
  - {name: hog, steps: [{python: forever}]}
  - {name: server, steps: [{repeat: forever, steps: [{io: exponential 300us}]}]}`)
	axes := make([]Axis, len(varied))
	for i, text := range varied {
		var err error
		axes[i], err = ParseAxis(text)
		if err != nil {
			return nil, err
		}
	}
	return NewPlan(base, axes, seeds)
}

func TestPointsEqualSingleRuns(t *testing.T) {
	const seeds = 4
	plan, err := planOf(t, seeds, "switch_interval=100us, 1 ms", "hog.count=1..3")
	if err != nil {
		t.Fatal(err)
	}
	points := map[int]Point{}
	err = plan.Run(t.Context(), sim.Budget{}.Run, func(p Point) error { points[p.Index] = p; return nil })
	if err != nil || len(points) != 6 {
		t.Fatalf("got %d points, %v", len(points), err)
	}
	p := points[4]
	if !slices.Equal(p.Values, []string{"1 ms", "2"}) || p.Experiment.SwitchInterval != 1e6 || p.Experiment.Threads[0].Count != 2 {
		t.Errorf("point 4 is %v: %s", p.Values, p.Experiment.YAML())
	}
	for _, point := range points {
		var rates []float64
		mean := 0.0
		for seed := 1; seed <= seeds; seed++ {
			experiment, _ := point.Experiment.With(fmt.Sprint("seed=", seed))
			result, err := sim.Run(t.Context(), sim.Job{Experiment: experiment}, sim.Options{})
			if err != nil {
				t.Fatal(err)
			}
			threads := result.Summary.Threads
			rates = append(rates, float64(*threads[len(threads)-1].Loops)/result.Summary.Wall)
			mean += rates[seed-1] / seeds
		}
		got := point.Figures[slices.IndexFunc(point.Figures, func(f Figure) bool { return f.Metric == Throughput && f.Of == "server" })]
		if mean == 0 || math.Abs(*got.Mean-mean) > 1e-6 || *got.Min != slices.Min(rates) || *got.Max != slices.Max(rates) {
			t.Errorf("%v: got %+v from %v", point.Values, got, rates)
		}
	}
}

func TestBadSweepsAreRefused(t *testing.T) {
	for want, c := range map[string]struct {
		seeds  int
		varied []string
	}{
		"1 to 2 settings":      {1, []string{"cores=1", "seed=1", "python=2.7"}},
		"varied twice":         {1, []string{"cores=1", "Cores=2"}},
		"lacks a value":        {1, []string{"duration=1s,,2s"}},
		"such as cores=1,2,4":  {1, []string{"cores"}},
		"should rise":          {1, []string{"cores=4..1"}},
		"at most 1024 values":  {1, []string{"seed=0..4000000000"}},
		"1 to 100 seeds":       {0, []string{"cores=1"}},
		"the limit is 1024":    {1, []string{"cores=1..40", "seed=1..40"}},
		"the limit is 10000":   {100, []string{"cores=1..101"}},
		"with cores=0":         {1, []string{"cores=1,0"}},
		`did you mean "cores"`: {1, []string{"coers=1"}},
		`did you mean "costs"`: {1, []string{"cost.atomic=1ns"}},
		"no thread is called":  {1, []string{"nobody.count=1"}},
	} {
		if _, err := planOf(t, c.seeds, c.varied...); !sim.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", c.varied, err, want)
		}
	}
}

func TestAFaultNamesItsPointInChineseToo(t *testing.T) {
	_, err := planOf(t, 1, "cores=1,0", "seed=1")
	if !errors.As(err, new(*spec.Error)) || !strings.HasPrefix(words.Plain(err).In("zh"), "当 cores=0、seed=1 时：cores: ") {
		t.Errorf("got %v", err)
	}
}

func TestStepsAreLimitedOverAllPoints(t *testing.T) {
	base := spectest.Parse(t, "threads: [{steps: ["+strings.Repeat("io: 1ms, ", 100)+"]}]")
	axis, _ := ParseAxis("seed=1..1001")
	if _, err := NewPlan(base, []Axis{axis}, 1); !sim.IsBadInput(err) || !strings.Contains(err.Error(), "100000 steps") {
		t.Errorf("got %v", err)
	}
}

func TestCancelledSweepIsNotTakenForWhole(t *testing.T) {
	plan, err := planOf(t, 1, "seed=1..500")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	found := 0
	if err := plan.Run(ctx, sim.Budget{}.Run, func(Point) error { found++; cancel(); return nil }); err == nil || found == plan.Len() {
		t.Errorf("got %d points, %v", found, err)
	}
}

func TestASettingWithNoEffectIsNotedOnce(t *testing.T) {
	plan, err := planOf(t, 1, "check_interval=10,20,30")
	if err != nil || len(plan.Notes) != 1 || !strings.Contains(plan.Notes[0].String(), "check_interval") {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestAPanicOverAPointIsAnError(t *testing.T) {
	plan, err := planOf(t, 1, "cores=1,2")
	if err == nil {
		err = plan.Run(t.Context(), sim.Budget{}.Run, func(Point) error { panic("broken") })
	}
	if !errors.Is(err, panics.ErrInternal) {
		t.Errorf("got %v", err)
	}
}
