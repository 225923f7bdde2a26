package fidelity

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"gilscope/sim/spec"
)

// A Figure names one number that can be read off a run, real or simulated.
// Turns and lateness are those of the subjects, and latency that of the slowest
// timer or queue. The rest describe the experiment's last threads.
type Figure string

// The figures.
const (
	WallSeconds    Figure = "wall_s"
	VsSequential   Figure = "vs_sequential"
	CoresBusy      Figure = "cores_busy"
	NsPerIteration Figure = "ns_per_iteration"
	SleepsPerS     Figure = "sleeps_per_s"
	TurnsPerS      Figure = "turns_per_s"
	LateP50        Figure = "late_p50_ms"
	LateP99        Figure = "late_p99_ms"
	WaitP50        Figure = "gil_wait_p50_ms"
	LatencyP50     Figure = "latency_p50_ms"
	LostShare      Figure = "lost_share"
	UsPerWorker    Figure = "us_per_worker"
)

// An Outcome is what one run shows. Times are in seconds.
type Outcome struct {
	Wall      float64
	CoresBusy float64
	Turns     int64              // of the subjects
	Latencies map[string]float64 // each series' median
	Counters  map[string]int64

	// Only a real run gives this.
	Release string // of Python

	// Only the model gives these.
	TurnLengths []float64
	WaitP50     *float64 // of the last thread, if it ever asked for a GIL
	Sleeps      int64    // times that a thread gave up its core of its own accord
	Stalled     bool
}

// A Runner runs an experiment.
type Runner func(*spec.Experiment) (Outcome, error)

// memoized runs each experiment once, since several figures often come from one run.
func memoized(run Runner) Runner {
	var runs sync.Map
	return func(experiment *spec.Experiment) (Outcome, error) {
		key, err := json.Marshal(experiment)
		if err != nil {
			return Outcome{}, err
		}
		once, _ := runs.LoadOrStore(string(key), sync.OnceValues(func() (Outcome, error) { return run(experiment) }))
		return once.(func() (Outcome, error))()
	}
}

// suits reports whether the experiment's last threads begin with the step that the figure is about.
func (f Figure) suits(experiment *spec.Experiment) bool {
	first := experiment.Threads[len(experiment.Threads)-1].Steps[0]
	switch f {
	case NsPerIteration:
		return first.Countdown != nil
	case LateP50, LateP99:
		return len(first.Steps) > 0 && first.Steps[0].Sleep != nil
	case LostShare:
		return len(first.Steps) > 0 && first.Repeat != nil
	case UsPerWorker:
		return first.Sleep != nil
	case WallSeconds, VsSequential, CoresBusy, SleepsPerS, TurnsPerS, WaitP50, LatencyP50:
		return true
	}
	return false
}

// Of runs whatever the figure needs.
func (f Figure) Of(experiment *spec.Experiment, run Runner) (float64, error) {
	o, err := run(experiment)
	if err != nil {
		return 0, err
	}
	last := experiment.Threads[len(experiment.Threads)-1]
	first := last.Steps[0]
	switch f {
	case WallSeconds:
		return o.Wall, nil
	case VsSequential:
		return versusSequential(experiment, o.Wall, run)
	case CoresBusy:
		return o.CoresBusy, nil
	case NsPerIteration:
		return 1e9 * o.Wall / float64(*first.Countdown), nil
	case SleepsPerS:
		return float64(o.Sleeps) / o.Wall, nil
	case TurnsPerS:
		return float64(o.Turns) / o.Wall, nil
	case LateP50:
		return 1e3*percentile(o.TurnLengths, 50) - float64(first.Steps[0].Sleep.A)/1e6, nil
	case LateP99:
		return 1e3*percentile(o.TurnLengths, 99) - float64(first.Steps[0].Sleep.A)/1e6, nil
	case WaitP50:
		if o.WaitP50 == nil {
			return 0, errors.New("the last thread never asked for a GIL")
		}
		return 1e3 * *o.WaitP50, nil
	case LatencyP50:
		worst := slices.Max(append(slices.Collect(maps.Values(o.Latencies)), 0))
		if worst == 0 {
			return 0, errors.New("no job finished")
		}
		return 1e3 * worst, nil
	case LostShare:
		return 1 - float64(o.Counters[first.Steps[0].Increment])/float64(last.Count)/float64(*first.Repeat), nil
	case UsPerWorker:
		return (1e6*o.Wall - float64(first.Sleep.A)/1e3) / float64(last.Count), nil
	}
	return 0, fmt.Errorf("no figure is called %q", f)
}

// versusSequential does the work in a thread that the main one has started, so
// that Python 2 makes its checks there too.
func versusSequential(experiment *spec.Experiment, wall float64, run Runner) (float64, error) {
	alone, exists := experiment.Sequential()
	if !exists {
		return 0, fmt.Errorf("one thread could not do this experiment's work")
	}
	alone.Threads[0].Main = false
	o, err := run(alone)
	return wall / o.Wall, err
}

// subjects marks the threads whose turns count: the last group in the main process.
func subjects(experiment *spec.Experiment) []bool {
	layout := experiment.Layout()
	group := 0
	for _, member := range layout.Members {
		if layout.Interpreters[member.Interpreter].Process == 0 {
			group = member.Group
		}
	}
	marks := make([]bool, len(layout.Members))
	for i, member := range layout.Members {
		marks[i] = member.Group == group
	}
	return marks
}

func percentile(values []float64, p int) float64 {
	return slices.Sorted(slices.Values(values))[len(values)*p/100]
}
