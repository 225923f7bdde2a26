package fidelity

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"gilscope/sim/cpython"
	"gilscope/sim/script"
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

// measure returns the cases that this machine can run, with their real figures,
// and says why it left out each of the others.
func (m Measurer) measure(ctx context.Context, cases []Case) (measured []Case, leftOut []string, err error) {
	pythons := map[string]string{}
	obstacles := make([]error, len(cases))
	for i, c := range cases {
		obstacles[i] = m.obstacle(ctx, c.Experiment, pythons)
	}
	// Each pass runs every case once, so that a slow spell of the machine spoils no median.
	values := make([][]float64, len(cases))
	for pass := range m.Runs {
		run := remembering(func(e *spec.Experiment) (Outcome, error) { return runReal(ctx, e, pythons[e.Python]) })
		for i, c := range cases {
			if obstacles[i] == nil {
				experiment := *c.Experiment
				experiment.Seed = int64(pass + 1)
				var value float64
				value, obstacles[i] = c.Figure.Of(&experiment, run)
				values[i] = append(values[i], value)
			}
			if ctx.Err() != nil {
				return nil, nil, ctx.Err()
			}
			if m.Progress != nil {
				m.Progress(float64(pass*len(cases)+i+1) / float64(m.Runs*len(cases)))
			}
		}
	}
	for i, c := range cases {
		if obstacles[i] != nil {
			leftOut = append(leftOut, fmt.Sprintf("%s (%s): %v", c.Name, c.Experiment.Python, obstacles[i]))
			continue
		}
		c.Real = Measurement{percentile(values[i], 50), slices.Min(values[i]), slices.Max(values[i])}
		measured = append(measured, c)
	}
	if len(measured) == 0 {
		return nil, nil, fmt.Errorf("nothing can be measured here: %s", leftOut[0])
	}
	return measured, slices.Compact(leftOut), nil
}

// Verify measures the cases, and compares the model with them. Nil costs are the profile's.
func (m Measurer) Verify(ctx context.Context, cases []Case, costs map[string]spec.Duration) (Table, error) {
	measured, leftOut, err := m.measure(ctx, cases)
	if err != nil {
		return Table{}, err
	}
	table, err := Compare(ctx, measured, costs)
	table.LeftOut = leftOut
	return table, err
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
