package oracle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

var (
	files   = flag.String("files", "../testdata/*/*.py", "the programs to compare, as a pattern")
	version = flag.String("python", "3.13", "the version of CPython that judges them")
)

// fileName is what the simulator calls every program.
const fileName = "program.py"

// settings are those under which each program is simulated.
var settings = [][]string{
	{"python=3.13"},
	{"python=3.9", "cores=1", "switch_interval=20us", "seed=2"},
	{"python=2.7", "cores=3", "check_interval=7", "seed=3"},
	{"python=3.14t", "cores=4", "seed=4"},
}

// overloaded is a machine on which a thread takes long to wake, so that no short sleep orders anything.
var overloaded = []string{"python=3.12", "cores=8", "costs.wake_latency=100ms", "costs.deep_wake_latency=100ms"}

// An outcome is all that a program shows.
type outcome struct {
	stdout, stderr string
	exitCode       int
}

func TestProgramsDoWhatTheyDoOnCPython(t *testing.T) {
	python := spectest.Python(t, *version)
	paths, err := filepath.Glob(*files)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs match %s: %v", *files, err)
	}
	for _, path := range paths {
		folder := filepath.Base(filepath.Dir(path))
		t.Run(folder+"/"+strings.TrimSuffix(filepath.Base(path), ".py"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			usesTimers := folder == "timers"
			want := runOnCPython(t, python, text, usesTimers)
			if want == (outcome{}) {
				t.Error("the program shows nothing")
			}
			for _, edits := range settings {
				compare(t, edits, outcomeOf(t, simulate(t, text, edits...)), want)
			}
			if !usesTimers {
				compare(t, overloaded, outcomeOf(t, simulate(t, text, overloaded...)), want)
			}
		})
	}
}

func runOnCPython(t *testing.T, python string, text []byte, falseClock bool) outcome {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, fileName), text, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // only against a program that hangs
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, python, "-u", "-s", fileName)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = folder, &stdout, &stderr, time.Minute
	command.Env = []string{"PYTHONUTF8=1", "TZ=UTC", "PYTHONHASHSEED=0", "PYTHONWARNINGS=ignore::SyntaxWarning"}
	if falseClock {
		clock, _ := filepath.Abs("testdata")
		command.Env = append(command.Env, "PYTHONPATH="+clock, "PYTHONDONTWRITEBYTECODE=1")
	}
	var exit *exec.ExitError
	if err := command.Run(); ctx.Err() != nil || err != nil && !errors.As(err, &exit) {
		t.Fatalf("CPython: %v\n%s", cmp.Or(ctx.Err(), err), &stderr)
	}
	relative := strings.NewReplacer(folder+string(filepath.Separator), "")
	return outcome{relative.Replace(stdout.String()), relative.Replace(stderr.String()), command.ProcessState.ExitCode()}
}

func try(t testing.TB, text []byte, edits ...string) (*trace.Trace, error) {
	e, err := spec.ParseProgram(text)
	if err == nil && len(edits) > 0 {
		e, err = e.With(edits...)
	}
	if err != nil {
		return nil, err
	}
	var run trace.Trace
	return &run, model.Run(t.Context(), e, model.Options{MaxEvents: 5_000_000}, &run)
}

func simulate(t *testing.T, text []byte, edits ...string) *trace.Trace {
	t.Helper()
	run, err := try(t, text, edits...)
	if err != nil {
		t.Fatalf("with %s: %v", edits, err)
	}
	return run
}

func printed(run *trace.Trace, stream trace.Stream) string {
	var text strings.Builder
	for _, output := range run.Meta.Output() {
		if output.Stream == stream {
			text.WriteString(output.Text)
		}
	}
	return text.String()
}

func outcomeOf(t *testing.T, run *trace.Trace) outcome {
	t.Helper()
	stdout, stderr := printed(run, trace.Stdout), printed(run, trace.Stderr)
	if run.Meta.Console.ExitCode == nil {
		t.Fatalf("on %s the program did not end: %v\n%s%s", run.Meta.Python, run.Meta.Notes, stdout, stderr)
	}
	return outcome{stdout, stderr, *run.Meta.Console.ExitCode}
}

func compare(t *testing.T, edits []string, got, want outcome) {
	t.Helper()
	switch {
	case got.stdout != want.stdout:
		t.Fatalf("with %s, stdout differs %s\n%s", edits, firstDifference(got.stdout, want.stdout), got.stderr)
	case essentials(got.stderr) != essentials(want.stderr):
		t.Fatalf("with %s, stderr differs %s\n%s", edits, firstDifference(essentials(got.stderr), essentials(want.stderr)), got.stderr)
	case got.exitCode != want.exitCode:
		t.Fatalf("with %s, the exit code is %d, and CPython's is %d", edits, got.exitCode, want.exitCode)
	}
}

func firstDifference(got, want string) string {
	ours, theirs := append(strings.SplitAfter(got, "\n"), ""), append(strings.SplitAfter(want, "\n"), "")
	i := 0
	for ours[i] == theirs[i] {
		i++
	}
	return fmt.Sprintf("at line %d:\n simulated %q\n CPython   %q", i+1, ours[i], theirs[i])
}

var (
	framePattern = regexp.MustCompile(`^([ |]*)File "(.*)", line \d+`)
	hintPattern  = regexp.MustCompile(`\. Did you (mean|forget).*\?`)
)

// essentials keeps, of each traceback, the program's own frames and the exception.
// It drops the library's frames, the quoted source, and CPython's guesses at a misspelt name.
func essentials(stderr string) string {
	var kept strings.Builder
	quotation := "" // how the lines under the last frame start
	for line := range strings.Lines(stderr) {
		if quotation != "" && strings.HasPrefix(line, quotation) {
			continue
		}
		quotation = ""
		if frame := framePattern.FindStringSubmatch(line); frame != nil {
			quotation = frame[1] + "  "
			if frame[2] != fileName {
				continue
			}
		}
		kept.WriteString(hintPattern.ReplaceAllString(line, ""))
	}
	return kept.String()
}

func TestTheOverloadedMachineExposesAProgramThatOrdersBySleeping(t *testing.T) {
	text := []byte(`import threading, time
ready, done = threading.Event(), []
threading.Thread(target=lambda: (ready.wait(), time.sleep(0.001), done.append(1))).start()
ready.set()
time.sleep(0.05)
print(done)`)
	usual, late := outcomeOf(t, simulate(t, text)), outcomeOf(t, simulate(t, text, overloaded...))
	if usual.stdout != "[1]\n" || late.stdout != "[]\n" {
		t.Errorf("it usually prints %q, and when overloaded %q", usual.stdout, late.stdout)
	}
}

func TestEssentialsKeepWhatTheProgramDid(t *testing.T) {
	got := essentials(`    indented by the program
Traceback (most recent call last):
  File "/lib/threading.py", line 9, in run
    self._target()
  File "program.py", line 2, in work
    prnt(1)
    ^^^^
NameError: name 'prnt' is not defined. Did you mean: 'print'?
`)
	want := `    indented by the program
Traceback (most recent call last):
  File "program.py", line 2, in work
NameError: name 'prnt' is not defined
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}
