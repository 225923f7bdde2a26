package diagnosis

import (
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
)

func TestAnUnrecordedPythonIsNamedAndClearsNothing(t *testing.T) {
	for _, c := range []struct {
		experiment, title string
		cause             Cause
		gil               Answer
	}{
		{`{threads: [{steps: [sleep: 1s]}]}`, "The trace cannot tell", Unknown, Unsure},
		{`{duration: 300ms, threads: [{count: 2, steps: [python: forever]}]}`, "It is the GIL", Contention, Yes},
		{`{duration: 300ms, cores: 1, threads: [{count: 4, process: true, steps: [python: forever]}]}`,
			"In the part that was", Cores, Unsure},
	} {
		run := spectest.Run(t, c.experiment)
		run.Meta.Unrecorded = []string{"python3 (pid 7)"}
		v := examine(t, run, 0, 0).Verdict
		named := strings.Contains(v.Text.String(), "python3 (pid 7)") && strings.Contains(v.Text.In("zh"), "python3 (pid 7)")
		if v.Cause != c.cause || v.GIL != c.gil || !strings.HasPrefix(v.Title.String(), c.title) || !named {
			t.Errorf("got %s (the GIL: %s):\n%s", v.Cause, v.GIL, english(v))
		}
	}
}
