// Package spectest makes experiments and traces for tests, and finds real interpreters.
package spectest

import (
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
