package diagnosis

import (
	"math"
	"testing"

	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func examine(t testing.TB, run *trace.Trace, from, to trace.Time) *Diagnosis {
	t.Helper()
	d, err := Examine(t.Context(), tracetest.Replay(run), from, to)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
