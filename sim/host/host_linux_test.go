package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/sim/host"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, host.ChildArgument) {
		if err := host.Child(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		syscall.Exit(0) // os.Exit would wait a second under the race detector
	}
	os.Exit(m.Run())
}

func run(ctx context.Context, t *testing.T, experiment *spec.Experiment) (*trace.Meta, *analysis.Summary) {
	t.Helper()
	var recorded trace.Trace
	if err := errors.Join(host.Run(ctx, experiment, &recorded), recorded.Validate()); err != nil {
		t.Fatalf("%v\n%s", err, experiment.YAML())
	}
	return recorded.Meta, analysis.Summarize(&recorded)
}

// Under the race detector this also checks the interpreter, whose threads the model never runs at once.
func TestRandomExperimentsGiveValidTraces(t *testing.T) {
	for seed := range int64(25) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if _, summary := run(ctx, t, spectest.Random(seed)); summary.Partial || summary.Origin != trace.Measured {
			t.Errorf("seed %d: %s, %s", seed, summary.Origin, summary.Ending)
		}
		cancel()
	}
}

func TestTheTickGILMakesTheSameChecksAsInTheModel(t *testing.T) {
	_, summary := run(t.Context(), t, spectest.Parse(t, `{python: "2.7", threads: [{count: 2, steps: [countdown: 505000]}]}`))
	if summary.Releases != 30_002 || *summary.CoresBusy <= 0 {
		t.Errorf("%d releases, %v cores busy", summary.Releases, summary.CoresBusy)
	}
}

func TestALockKeepsEveryUpdate(t *testing.T) {
	for _, python := range []string{"2.7", "3.13", "3.14t", "priority-gil"} {
		_, summary := run(t.Context(), t, spectest.Parse(t, `{python: "`+python+`", switch_interval: 20us, `+
			`threads: [{count: 3, steps: [{repeat: 500, steps: [{lock: l, steps: [{increment: n, steps: [python: 1us]}]}]}]}]}`))
		if summary.Counters["n"] != 1500 {
			t.Errorf("%s: n = %d", python, summary.Counters["n"])
		}
	}
}

func TestWhatCannotBeHonouredIsNoted(t *testing.T) {
	if runtime.NumCPU() >= 256 {
		t.Skip("this machine has every core that an experiment can ask for")
	}
	meta, _ := run(t.Context(), t, spectest.Parse(t, `{cores: 256, threads: [{process: true, affinity: [255], steps: [python: 1ms]}]}`))
	for _, want := range []string{"asks for 256 cores", "affinity", "processes are threads"} {
		if !slices.ContainsFunc(meta.Notes, func(note trace.Note) bool { return strings.Contains(note.Text, want) }) {
			t.Errorf("no note says %q: %v", want, meta.Notes)
		}
	}
	if meta.Cores != runtime.NumCPU() {
		t.Errorf("cores = %d", meta.Cores)
	}
}

const endless = `{duration: 1h, threads: [{count: 2, steps: [python: forever]}]}`

func TestADeadlineGivesAPartialTrace(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, summary := run(ctx, t, spectest.Parse(t, endless)); !summary.Partial {
		t.Errorf("ending = %s", summary.Ending)
	}
}

// onWrite calls a function at the first events.
type onWrite struct {
	trace.Trace
	call func() error
}

func (s *onWrite) Write([]trace.Event) error { return s.call() }

func TestNoChildOutlivesItsRun(t *testing.T) {
	errFull := errors.New("full")
	if err := host.Run(t.Context(), spectest.Parse(t, endless), &onWrite{call: func() error { return errFull }}); !errors.Is(err, errFull) {
		t.Errorf("failing sink: error = %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	err := host.Run(ctx, spectest.Parse(t, endless), &onWrite{call: func() error { cancel(); return nil }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error = %v", err)
	}
	if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) {
		t.Errorf("a child is left: %v", err)
	}
}

func TestLocalsLastForTheirThread(t *testing.T) {
	for _, c := range spectest.LocalsCases {
		_, summary := run(t.Context(), t, spectest.Parse(t, c.Experiment))
		if len(summary.Counters) != 1 || summary.Counters["result"] != c.Result {
			t.Errorf("%s: the counters are %v; want only result, at %d", c.Name, summary.Counters, c.Result)
		}
	}
}

func TestTheLoadIsSampledUpToTheEnd(t *testing.T) {
	var recorded trace.Trace
	if err := host.Run(t.Context(), spectest.Parse(t, `threads: [steps: [sleep: 250ms]]`), &recorded); err != nil {
		t.Fatal(err)
	}
	tracetest.WantLoadToTheEnd(t, recorded.Events)
}
