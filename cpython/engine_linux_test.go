package cpython

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/internal/load"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func ran(t *testing.T, python, text string) (*trace.Trace, *analysis.Summary) {
	t.Helper()
	var run trace.Trace
	if err := Run(t.Context(), spectest.Parse(t, text), python, &run); err != nil {
		t.Fatal(err)
	}
	return &run, analysis.Summarize(tracetest.Valid(t, &run))
}

func TestARunShowsTheExperimentAndNothingElse(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		r, s := ran(t, python, `
python: "`+version+`"
cores: 1
counters: {total: 5}
threads:
  - {name: 主, main: true, steps: [{repeat: 3, every: 2ms}]}
  - {name: adder, count: 2, steps: [{repeat: 10, steps: [{lock: l, steps: [{increment: total}]}, {sleep: 1ms}]}]}
  - {name: apart, process: true, steps: [{repeat: 4, steps: [{sleep: 1ms}]}]}`)
		if len(s.Threads) != 4 || len(r.Meta.Interpreters) != 2 || r.Meta.Cores != 1 || len(r.Meta.Notes) > 0 || s.Ending != "finished" ||
			s.Counters["total"] != 25 || len(s.Series) != 1 || s.Series[0].Finished != 3 {
			t.Fatalf("got %+v\n%+v", r.Meta, s)
		}
		for i, want := range []struct {
			name  string
			loops int64
		}{{"主", 3}, {"adder-1", 10}, {"adder-2", 10}, {"apart", 4}} {
			got := s.Threads[i]
			if got.Name != want.name || *got.Loops != want.loops || (got.Acquires > 0) == (version == "3.14t") && version != "2.7" {
				t.Errorf("got %+v, want %v", got, want)
			}
		}
	}, "2.7", "3.9", "3.13", "3.14t")
}

func coresAreIdle(t *testing.T) bool {
	t.Helper()
	shares, err := load.Host(t.Context(), load.ShortestPeriod)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Max(shares) < 0.25
}

// One busy neighbour is enough to stop thrashing, and a run this short cannot tell that it had one.
// So the Makefile runs this test alone, and a run counts against it only if the machine was idle around it.
func TestRealInterpretersThrashAndFormConvoysOnIdleCores(t *testing.T) {
	if runtime.NumCPU() < 2 {
		t.Skip("it needs two cores")
	}
	for want, c := range map[analysis.FindingKind]struct{ version, threads string }{
		analysis.Thrashing: {"2.7", `{count: 2, steps: [countdown: 500000]}`},
		analysis.Convoy:    {"3.13", `{daemon: true, steps: [python: forever]}, {steps: [{repeat: 30, steps: [io: 200us]}]}`},
	} {
		t.Run(string(want), func(t *testing.T) {
			python := spectest.Python(t, c.version)
			const runs = 60
			undisturbed := 0
			for range runs {
				idleBefore := coresAreIdle(t)
				_, s := ran(t, python, `{python: "`+c.version+`", threads: [`+c.threads+`]}`)
				if slices.ContainsFunc(s.Findings, func(f analysis.Finding) bool { return f.Kind == want }) {
					return
				}
				if idleBefore && coresAreIdle(t) {
					undisturbed++
				}
			}
			if undisturbed < runs/2 {
				t.Skipf("only %d of %d runs had the cores", undisturbed, runs)
			}
			t.Error("no run showed it")
		})
	}
}

// Left to itself, the kernel soon wakes one end of a socket on the other's core.
func TestThreadsKeepToCoresOfTheirOwn(t *testing.T) {
	if runtime.NumCPU() < 2 {
		t.Skip("it needs two cores")
	}
	const pair = `
  - {name: a, steps: [{repeat: 300, steps: [send: ping, recv: pong, sleep: 50us]}]}
  - {name: b, steps: [{repeat: 300, steps: [recv: ping, send: pong]}]}`
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		for _, supervisor := range []string{"", "\n  - steps: [start: a, start: b, join: a, join: b]"} {
			r, _ := ran(t, python, "python: '"+version+"'\nthreads:"+pair+supervisor)
			last, moves := map[trace.ThreadID]int32{}, 0
			for _, e := range r.Events {
				if e.Kind == trace.Seen && e.Thread < 2 {
					last[e.Thread] = e.Object
					moves++
				}
			}
			// A thread that a step starts may move a few times before it has chosen its cores.
			if last[0] != 0 || last[1] != 1 || moves > 10 {
				t.Errorf("the threads were seen in %d places, and last on %v", moves, last)
			}
		}
	}, "2.7", "3.13")
}

func TestARunSaysWhatItCouldNotHonour(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r, s := ran(t, python, `{python: "3.9", cores: 256, machine: mac-2009, duration: 20ms, threads: [{name: a, steps: [{python: forever}]}]}`)
		if !tracetest.HasNote(r.Meta, "ran on 3.13") || !tracetest.HasNote(r.Meta, "belong to the model") ||
			tracetest.HasNote(r.Meta, "256 cores") == (runtime.NumCPU() >= 256) || s.Ending != "time-up" {
			t.Errorf("%s: %v", s.Ending, r.Meta.Notes)
		}
	}, "3.13")
}

func TestARealDeadlockEnds(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r, s := ran(t, python, `{threads: [{name: starved, steps: [{get: jobs}]}, {name: late, steps: [{join: starved}, {put: jobs}]}]}`)
		if s.Ending != "stalled" || !tracetest.HasNote(r.Meta, "deadlocked") {
			t.Errorf("%s: %v", s.Ending, r.Meta.Notes)
		}
	}, "3.13")
}

type cancellingSink struct {
	trace.Trace
	cancel func()
}

func (s *cancellingSink) Write([]trace.Event) error {
	s.cancel()
	return nil
}

// running counts the processes whose command line has that text.
func running(text string) (n int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), text) {
			n++
		}
	}
	return n
}

// It runs alone, so that the program's path tells its processes from others.
func TestACancelledRunLeavesNoProcessAndNoFile(t *testing.T) {
	python, dir := spectest.Python(t, "3.13"), fmt.Sprintf("/proc/%d/fd/", os.Getpid())
	t.Setenv("TMPDIR", "/dev/null") // where no file can be made
	ctx, cancel := context.WithCancel(t.Context())
	var before int
	sink := &cancellingSink{cancel: func() { before = max(before, running(dir)); cancel() }}
	err := Run(ctx, spectest.Parse(t, `{duration: 60s, threads: [{name: a, count: 2, process: true, steps: [{python: forever}]}]}`),
		python, sink)
	for deadline := time.Now().Add(20 * time.Second); running(dir) > 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	if !errors.Is(err, context.Canceled) || before != 3 || running(dir) > 0 {
		t.Errorf("got %v, with %d processes before and %d after", err, before, running(dir))
	}
}

func TestATetherKillsEvenIfItsShellCannot(t *testing.T) {
	command := exec.CommandContext(t.Context(), "sleep", "30")
	kill, err := inOwnGroup(command)
	if err == nil {
		err = errors.Join(command.Start(), syscall.Kill(command.SysProcAttr.Pgid, syscall.SIGKILL))
	}
	if err != nil {
		t.Fatal(err)
	}
	kill()
	if command.Wait() == nil {
		t.Error("the program ran to its end")
	}
}

func TestARunThatCannotBeDoneIsBadInput(t *testing.T) {
	for _, c := range [][3]string{
		{"jython", "", "no real interpreter"}, {"3.13", "true", "not CPython"}, {"3.13", "/no/python", "does not run"},
	} {
		err := Run(t.Context(), spectest.Parse(t, `{python: "`+c[0]+`", threads: [{name: a, steps: [{io: 1ms}]}]}`), c[1], &trace.Trace{})
		if !errors.As(err, new(*spec.Error)) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestFindTakesTheVersionOrOneLikeIt(t *testing.T) {
	older, newer := spectest.Python(t, "3.12"), spectest.Python(t, "3.13")
	dir := t.TempDir()
	err := errors.Join(os.Symlink(older, dir+"/python3.12"), os.Symlink(newer, dir+"/python3.13"), os.Symlink("/bin/false", dir+"/python3.11"))
	if err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"PATH", "HOME", "PYENV_ROOT"} {
		t.Setenv(variable, dir)
	}
	for version, want := range map[string]string{"3.13.2": "3.13", "3.11": "3.12", "3.9": "", "3.13t": ""} {
		if got, err := Find(t.Context(), version); got.Version != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %v, %v", version, got, err)
		}
	}
}

func TestTheLoadIsSampledUpToTheEnd(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		if version == "3.13" {
			r, _ := ran(t, python, `threads: [steps: [sleep: 350ms]]`)
			tracetest.WantLoadToTheEnd(t, r.Events)
		}
	})
}
