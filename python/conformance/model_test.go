package conformance

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// simulate returns what a program prints in the whole model.
func simulate(t *testing.T, source string, settings ...string) string {
	t.Helper()
	experiment, err := spec.ParseProgram([]byte(source))
	if err == nil {
		experiment, err = experiment.With(settings...)
	}
	var recorded trace.Trace
	if err == nil {
		err = model.Run(t.Context(), experiment, model.Options{}, &recorded)
	}
	if err != nil {
		t.Fatal(err)
	}
	summary := analysis.Summarize(&recorded)
	if summary.ExitCode == nil || *summary.Stderr != "" {
		t.Fatalf("it ended as %s, with %s", summary.Ending, *summary.Stderr)
	}
	return *summary.Stdout
}

func TestPython2FormsPrintWhatPython2Does(t *testing.T) {
	want, err := exec.CommandContext(t.Context(), spectest.Python(t, "2.7"), "testdata/python2.py").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"2.7", "3.13"} {
		if got := simulate(t, read(t, "testdata/python2.py"), "python="+version); got != string(want) {
			t.Errorf("on %s, %s", version, difference(got, string(want)))
		}
	}
}

// Two threads race, with uneven work between their updates.
const race = `
import threading
ROUNDS, together = 1000, threading.Barrier(2)
def work(update, wait, uneven=1):
    wait()
    for i in range(ROUNDS):
        for _ in range(i % uneven):
            pass
        update(i)
def loses(update, attempts):
    reset(ROUNDS)
    work(update, one), work(update, one)
    serial = state()
    for attempt in range(attempts):
        reset(ROUNDS)
        other = threading.Thread(target=work, args=(update, together.wait, attempt % 5 + 1))
        other.start()
        work(update, together.wait, attempt % 3 + 1)
        other.join()
        if state() != serial:
            return True
    return False
`

func TestSimulatedRacesLoseJustTheUpdatesOfTheTable(t *testing.T) {
	m, source := measured(t), read(t, "testdata/shared.py")+read(t, "testdata/updates.py")
	for _, version := range []string{"2.7", "3.9", "3.10", "3.13", "3.14t"} {
		t.Run(version, func(t *testing.T) {
			program := source + race
			for _, kind := range m.kinds {
				attempts := map[bool]int{true: 500, false: 1}[m.outcomes[version][kind].Loses] // they stop at the first loss
				program += fmt.Sprintf("print(loses(%s, %d))\n", kind, attempts)
			}
			got := strings.Fields(simulate(t, program, "python="+version, "switch_interval=1us", "check_interval=19"))
			for i, kind := range m.kinds {
				loses := got[i] == "True"
				if loses != m.outcomes[version][kind].Loses {
					t.Errorf("%s loses an update: %v", kind, loses)
				}
			}
		})
	}
}
