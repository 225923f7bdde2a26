package fidelity

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"gilscope/cpython"
	"gilscope/cpython/script"
	"gilscope/sim/spec"
)

// A Measurer runs cases on this machine's interpreters, without the recorder.
type Measurer struct {
	Runs int
	// PythonBin, if set, is the only interpreter to use.
	PythonBin string
	// Progress hears the share done.
	Progress func(share float64)
}

// A real program that takes this long is stuck.
const patience = time.Minute

// A Sample is the cases that a machine could run, with their real figures.
type Sample struct {
	// Pythons has the releases that they ran on.
	Pythons []string `yaml:",flow"`
	Cases   []Case
	// LeftOut says why it could not run each of the others.
	LeftOut []string `yaml:"left_out,omitempty"`
}

// Measure runs the cases.
func (m Measurer) Measure(ctx context.Context, cases []Case) (Sample, error) {
	pythons := map[string]string{}
	obstacles := make([]error, len(cases))
	for i, c := range cases {
		obstacles[i] = m.obstacle(ctx, c.Experiment, pythons)
	}
	// Each pass runs every case once, so that a slow spell of the machine spoils no median.
	values := make([][]float64, len(cases))
	releases := map[string]bool{}
	for pass := range m.Runs {
		run := memoized(func(e *spec.Experiment) (Outcome, error) {
			o, err := runReal(ctx, e, pythons[e.Python])
			if err == nil {
				releases[o.Release] = true
			}
			return o, err
		})
		for i, c := range cases {
			if obstacles[i] == nil {
				experiment := *c.Experiment
				experiment.Seed = int64(pass + 1)
				var value float64
				value, obstacles[i] = c.Figure.Of(&experiment, run)
				values[i] = append(values[i], value)
			}
			if ctx.Err() != nil {
				return Sample{}, ctx.Err()
			}
			if m.Progress != nil {
				m.Progress(float64(pass*len(cases)+i+1) / float64(m.Runs*len(cases)))
			}
		}
	}
	s := Sample{Pythons: slices.Sorted(maps.Keys(releases))}
	for i, c := range cases {
		if obstacles[i] != nil {
			s.LeftOut = append(s.LeftOut, fmt.Sprintf("%s (%s): %v", c.Name, c.Experiment.Python, obstacles[i]))
			continue
		}
		c.Real = Measurement{percentile(values[i], 50), slices.Min(values[i]), slices.Max(values[i])}
		s.Cases = append(s.Cases, c)
	}
	if len(s.Cases) == 0 {
		return Sample{}, fmt.Errorf("nothing can be measured here: %s", s.LeftOut[0])
	}
	s.LeftOut = slices.Compact(s.LeftOut)
	return s, nil
}

// measureFile measures the cases of one of the files under cases/.
func (m Measurer) measureFile(ctx context.Context, file string) (Sample, error) {
	cases, err := Load(file, "linux")
	if err != nil {
		return Sample{}, err
	}
	return m.Measure(ctx, cases)
}

// MeasureLessons measures each lesson's opening experiment.
func (m Measurer) MeasureLessons(ctx context.Context) (Sample, error) {
	cases, err := Lessons(ctx)
	if err != nil {
		return Sample{}, err
	}
	return m.Measure(ctx, cases)
}

// MeasureCalibration measures the figures that Calibrate fits the costs to, whatever m.Runs is.
func (m Measurer) MeasureCalibration(ctx context.Context) (Sample, error) {
	m.Runs = calibrationRuns
	return m.measureFile(ctx, "calibration")
}

// obstacle says why the experiment cannot be measured here, or else notes its interpreter.
func (m Measurer) obstacle(ctx context.Context, e *spec.Experiment, pythons map[string]string) error {
	if err := script.Generate(e).Err; err != nil {
		return err
	}
	switch {
	case e.Machine != "linux":
		return fmt.Errorf("it is about the machine %s", e.Machine)
	case e.Cores > runtime.NumCPU():
		return fmt.Errorf("it needs %d cores", e.Cores)
	case pythons[e.Python] != "":
		return nil
	case m.PythonBin == "":
		python, err := cpython.Find(ctx, e.Python)
		pythons[e.Python] = python.Path
		return err
	}
	python, err := cpython.Inspect(ctx, m.PythonBin)
	if err != nil {
		return err
	}
	if like, known := spec.ProfileOf(python.Version); !known || like.Behaviour().SpeedOf != e.Behaviour().SpeedOf {
		return fmt.Errorf("the interpreter is %s", python.Version)
	}
	pythons[e.Python] = python.Path
	return nil
}

func runReal(ctx context.Context, experiment *spec.Experiment, python string) (Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, patience+time.Duration(experiment.Duration))
	defer cancel()
	figures, err := cpython.Measure(ctx, experiment, python)
	if errors.Is(err, context.DeadlineExceeded) {
		return Outcome{}, errors.New("the real program did not end")
	} else if err != nil {
		return Outcome{}, err
	}
	o := Outcome{Wall: figures.Wall, CoresBusy: figures.CoresBusy, Counters: figures.Counters, Latencies: map[string]float64{}}
	o.Release = figures.Python
	if strings.HasSuffix(experiment.Python, "t") {
		o.Release += "t"
	}
	subjects := subjects(experiment)
	for i, thread := range figures.Threads {
		if subjects[i] {
			o.Turns += thread.Loops
		}
	}
	for _, series := range figures.Series {
		o.Latencies[series.Name] = series.Latency.P50
	}
	return o, nil
}
