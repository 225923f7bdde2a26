package sweep

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/spec"
)

// The limits of one sweep.
const (
	MaxAxes   = 2
	MaxPoints = 1024
	MaxSeeds  = 100
	MaxRuns   = 10_000
	// MaxSteps limits the steps as written, over the experiments of all points.
	MaxSteps = 100_000
)

const (
	pointBytes = 2 << 10
	stepBytes  = int64(unsafe.Sizeof(spec.Step{}))
	// MaxBytes is the most that Plan.Bytes can be.
	MaxBytes = MaxPoints*pointBytes + MaxSteps*stepBytes
)

// A Plan is a sweep that has been checked.
type Plan struct {
	Axes []Axis
	// Notes say what has no effect in some point, such as a setting that its version lacks.
	Notes  []words.Message
	points []Point
	seeds  int
	steps  int // of each point, as written
}

// NewPlan checks every point of a sweep before any runs. Each is run with that
// many seeds, counting up from its experiment's own.
func NewPlan(base *spec.Experiment, axes []Axis, seeds int) (*Plan, error) {
	axes, err := withValues(axes)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Axes: axes, seeds: seeds}
	base.Walk(func(string, *spec.Thread, *spec.Step) { plan.steps++ })
	size, err := plan.size(base)
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	for index := range size {
		point := Point{Index: index, Values: make([]string, len(axes))}
		edits, rest := make([]string, len(axes)), index
		for a, axis := range slices.Backward(axes) {
			point.Values[a] = strings.TrimSpace(axis.Values[rest%len(axis.Values)])
			edits[a] = base.PathOf(axis.Setting) + "=" + point.Values[a]
			rest /= len(axis.Values)
		}
		point.Experiment, err = base.With(edits...)
		if err != nil {
			return nil, words.Error("sweep.at_point", words.Join("words.and", edits), err)
		}
		plan.points = append(plan.points, point)
		for _, note := range point.Experiment.Notes() {
			if !slices.ContainsFunc(plan.Notes, note.Equal) {
				plan.Notes = append(plan.Notes, note)
			}
		}
	}
	return plan, nil
}

// withValues reads the values of the axes that give them as Text.
func withValues(axes []Axis) ([]Axis, error) {
	axes = slices.Clone(axes)
	for i, axis := range axes[:min(len(axes), MaxAxes)] {
		if axis.Text == "" {
			continue
		}
		values, err := parseValues(axis.Text)
		if err != nil {
			return nil, err
		}
		axes[i] = Axis{Setting: axis.Setting, Values: slices.Concat(axis.Values, values)}
	}
	return axes, nil
}

// size returns the number of points, if the sweep is within its limits.
func (p *Plan) size(base *spec.Experiment) (int, error) {
	if len(p.Axes) == 0 || len(p.Axes) > MaxAxes {
		return 0, words.Error("sweep.settings", MaxAxes, len(p.Axes))
	}
	size, seen := 1, map[string]bool{}
	for _, axis := range p.Axes {
		path := strings.ToLower(base.PathOf(axis.Setting))
		if seen[path] {
			return 0, words.Error("sweep.varied_twice", axis.Setting)
		}
		if len(axis.Values) == 0 || slices.ContainsFunc(axis.Values, func(v string) bool { return strings.TrimSpace(v) == "" }) {
			return 0, words.Error("sweep.no_value", axis.Setting)
		}
		size, seen[path] = size*len(axis.Values), true
	}
	switch {
	case p.seeds < 1 || p.seeds > MaxSeeds:
		return 0, words.Error("sweep.seeds", MaxSeeds, p.seeds)
	case size > MaxPoints:
		return 0, sim.LimitError{Err: words.Error("sweep.too_many_points", size, MaxPoints)}
	case size*p.seeds > MaxRuns:
		return 0, sim.LimitError{Err: words.Error("sweep.too_many_runs", size*p.seeds, MaxRuns)}
	case size*p.steps > MaxSteps:
		err := words.Error("sweep.too_many_steps", size, p.steps, MaxSteps)
		return 0, sim.LimitError{Err: err}
	}
	return size, nil
}

// Len is the number of points.
func (p *Plan) Len() int { return len(p.points) }

// Bytes is about the memory of the plan itself.
func (p *Plan) Bytes() int64 { return int64(p.Len()) * (pointBytes + int64(p.steps)*stepBytes) }

// Run runs the plan on every core, and hands each point to found as its last
// seed finishes, never two at once.
func (p *Plan) Run(parent context.Context, run sim.Runner, found func(Point) error) error {
	group, ctx := errgroup.WithContext(parent)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	for _, point := range p.points {
		figures, left := make([][]Figure, p.seeds), p.seeds
		for n := 0; n < p.seeds && ctx.Err() == nil; n++ {
			runSeed := func() error {
				experiment := *point.Experiment
				experiment.Seed += int64(n)
				result, err := run(ctx, sim.Job{Experiment: &experiment})
				if err != nil {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				figures[n] = figuresOf(&experiment, result.Summary)
				point.Partial = point.Partial || result.Summary.Partial
				if deadlocked(result.Summary) {
					point.Deadlocks++
				}
				left--
				if left > 0 {
					return nil
				}
				point.Figures = spread(figures)
				return found(point)
			}
			group.Go(func() error { return panics.Catch(runSeed) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(parent)
}
