// Package spectest makes experiments and traces for tests, and finds real interpreters.
package spectest

import (
	"slices"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Parse reads an experiment, which must be valid, and applies any edits.
func Parse(t testing.TB, text string, edits ...string) *spec.Experiment {
	t.Helper()
	e, err := spec.Parse([]byte(text))
	if err == nil && len(edits) > 0 {
		e, err = e.With(edits...)
	}
	if err != nil {
		t.Fatalf("%v, in:\n%.2000s", err, text)
	}
	return e
}

// Simulate returns the model's trace of an experiment.
func Simulate(t testing.TB, e *spec.Experiment, options model.Options) *trace.Trace {
	t.Helper()
	var run trace.Trace
	if err := model.Run(t.Context(), e, options, &run); err != nil {
		t.Fatal(err)
	}
	return &run
}

// Run is Parse, and then Simulate with no budget.
func Run(t testing.TB, text string, edits ...string) *trace.Trace {
	t.Helper()
	return Simulate(t, Parse(t, text, edits...), model.Options{})
}

// Written reads a trace in the text form, which must be valid.
func Written(t testing.TB, text string) *trace.Trace {
	t.Helper()
	run, err := trace.ParseText(text)
	if err == nil {
		err = run.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// Replay returns a function that writes a trace to a sink, in small batches.
func Replay(run *trace.Trace) func(trace.Sink) error {
	return func(sink trace.Sink) error {
		sink.Describe(run.Meta)
		for batch := range slices.Chunk(run.Events, 100) {
			if err := sink.Write(batch); err != nil {
				return err
			}
		}
		return nil
	}
}

// WantLoadToTheEnd fails unless a real run's last sample of load comes at its end.
func WantLoadToTheEnd(t testing.TB, events []trace.Event) {
	t.Helper()
	var sampled trace.Time
	for _, e := range events {
		if e.Kind == trace.CoreLoad {
			sampled = e.At
		}
	}
	if end := events[len(events)-1].At; sampled != end {
		t.Errorf("the load is known up to %v of %v", sampled, end)
	}
}
