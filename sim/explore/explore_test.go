package explore

import (
	"testing"

	"gilscope/sim/spec"
)

func experiment(t testing.TB, python, source string) *spec.Experiment {
	t.Helper()
	e, err := spec.ParseProgram([]byte(source))
	if err == nil {
		e, err = e.With("python=" + python)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func explored(t testing.TB, python, source string) *Report {
	t.Helper()
	report, err := Run(t.Context(), experiment(t, python, source), Options{}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return report
}
