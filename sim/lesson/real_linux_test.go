package lesson

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
)

// A realCase is one listing on one real interpreter.
type realCase struct {
	listing, version string
}

// An expectation is what the variants of a realCase do in the model.
type expectation struct {
	name string
	// mayNotEnd is true of a program that loops or hangs, and mayRaise of one whose point is an exception.
	mayNotEnd, mayRaise bool
}

// TestListingsRunOnRealPython runs each listing on its variant's version, or on 3.13 for one that does not exist.
func TestListingsRunOnRealPython(t *testing.T) {
	t.Parallel()
	for _, l := range All() {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			cases := map[realCase]expectation{}
			for _, v := range l.Variants {
				c := realCase{v.Listing.String(), v.Experiment.Python}
				if !slices.Contains(spectest.Versions, c.version) {
					c.version = string(spec.Python313)
				}
				simulated := analysis.Summarize(spectest.Simulate(t, v.Experiment, model.Options{}))
				cases[c] = expectation{
					name:      cmp.Or(cases[c].name, v.ID),
					mayNotEnd: cases[c].mayNotEnd || simulated.Ending != "finished" || len(v.Experiment.Signals) > 0,
					mayRaise:  cases[c].mayRaise || simulated.Stderr != nil && *simulated.Stderr != "",
				}
			}
			for c, expected := range cases {
				t.Run(expected.name, func(t *testing.T) { runForReal(t, c, expected) })
			}
		})
	}
}

func runForReal(t *testing.T, c realCase, expected expectation) {
	t.Helper()
	python := spectest.Python(t, c.version)
	path := filepath.Join(t.TempDir(), "program.py")
	if err := os.WriteFile(path, []byte(c.listing), 0o600); err != nil {
		t.Fatal(err)
	}
	limit := 2 * time.Minute // for a very busy machine
	if expected.mayNotEnd {
		limit = 500 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, python, path)
	command.Stderr, command.SysProcAttr = &stderr, &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	err := command.Run()
	stopped := expected.mayNotEnd && ctx.Err() != nil
	if !expected.mayRaise && (err != nil && !stopped || stderr.Len() > 0) || strings.Contains(stderr.String(), "SyntaxError") {
		t.Errorf("Python %s: %v\n%s", c.version, err, &stderr)
	}
}
