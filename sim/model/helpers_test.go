package model_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// record runs an experiment, and fails the test unless its trace is valid.
func record(t testing.TB, experiment *spec.Experiment) *trace.Trace {
	t.Helper()
	var recorded trace.Trace
	if err := model.Run(context.Background(), experiment, model.Options{MaxSteps: 20_000_000}, &recorded); err != nil {
		t.Fatalf("%v\n%s", err, experiment.YAML())
	}
	if err := recorded.Validate(); err != nil {
		t.Fatalf("%v\n%s", err, experiment.YAML())
	}
	return &recorded
}

type result struct {
	*trace.Trace
	*analysis.Summary
}

func run(t testing.TB, format string, args ...any) result {
	t.Helper()
	recorded := record(t, spectest.Parse(t, fmt.Sprintf(format, args...)))
	return result{recorded, analysis.Summarize(recorded)}
}

func (r result) findings() []string {
	var kinds []string
	for _, finding := range r.Findings {
		kinds = append(kinds, string(finding.Kind))
	}
	return kinds
}

func (r result) found(kind string) bool { return slices.Contains(r.findings(), kind) }

func (r result) all(kind trace.Kind) []trace.Event {
	var events []trace.Event
	for _, e := range r.Trace.Events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (r result) end() trace.Event { return r.Trace.Events[len(r.Trace.Events)-1] }

func (r result) seconds() float64 { return r.end().At.Seconds() }

func (r result) ending() trace.Ending { return trace.Ending(r.end().Detail) }

func within[T int | int64 | float64 | trace.Time](t *testing.T, what string, got, low, high T) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s = %v, want %v to %v", what, got, low, high)
	}
}
