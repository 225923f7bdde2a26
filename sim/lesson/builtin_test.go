package lesson

import (
	"bytes"
	"testing"

	"gilscope/sim/spec"
)

func with(t *testing.T, e *spec.Experiment, edits ...string) *spec.Experiment {
	t.Helper()
	edited, err := e.With(edits...)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func TestStepsKeepTheReadersSettings(t *testing.T) {
	for _, v := range programVariants() {
		if v.Steps == nil {
			continue
		}
		steps := AsSteps(v.Experiment)
		if steps.Program != "" {
			t.Errorf("%s has steps, but they were not taken", v.ID)
		}
		for _, edits := range [][]string{{"seed=9"}, {"cores=37", "seed=9"}} {
			got, want := AsSteps(with(t, v.Experiment, edits...)).YAML(), with(t, steps, edits...).YAML()
			if !bytes.Equal(got, want) {
				t.Errorf("%s with %v:\n%s\nwant\n%s", v.ID, edits, got, want)
			}
		}
	}
}

func TestStepsFollowWhatTheProgramDoes(t *testing.T) {
	l, _ := Find("timed-gil")
	if e := with(t, l.Experiment(), "THREADS=7"); AsSteps(e) != e {
		t.Error("steps stand for a program with another constant")
	}
	short := l.variant("short")
	if got := AsSteps(with(t, short.Experiment, "switch_interval=20ms")).SwitchInterval; got != short.Steps.SwitchInterval {
		t.Errorf("the program sets its own interval, but its steps have %v", got)
	}
}
