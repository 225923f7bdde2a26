package script_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gilscope/cpython/script"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// execute runs a program under a generous guard against hanging.
func execute(t *testing.T, python string, program *script.Program) (stdout []byte, stderr string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "experiment.py")
	if err := os.WriteFile(path, []byte(program.Source), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var complaints strings.Builder
	command := exec.CommandContext(ctx, python, path)
	command.Stderr, command.WaitDelay = &complaints, time.Second
	stdout, err = command.Output()
	return stdout, complaints.String(), err
}

func measure(t *testing.T, python string, e *spec.Experiment) script.Figures {
	t.Helper()
	program := script.Generate(e)
	stdout, stderr, err := execute(t, python, program)
	var figures script.Figures
	if err == nil {
		err = json.Unmarshal(stdout, &figures)
	}
	if err != nil || strings.Contains(stderr, "Traceback") {
		t.Fatalf("%v\n%s\n%s", err, stderr, e.YAML())
	}
	return figures
}

// digest gives the figures that do not depend on timing.
func digest(f script.Figures) string {
	parts := []string{f.Ending}
	for _, thread := range f.Threads {
		parts = append(parts, fmt.Sprint(thread.Name, ":", thread.Loops))
	}
	for _, series := range f.Series {
		parts = append(parts, fmt.Sprintf("%s=%d/%d", series.Name, series.Finished, series.Missed))
	}
	if len(f.Counters) > 0 {
		parts = append(parts, fmt.Sprint(f.Counters))
	}
	if len(f.Signals) > 0 {
		parts = append(parts, fmt.Sprint("signals:", len(f.Signals)))
	}
	return strings.Join(parts, " ")
}

func TestOnRealInterpreters(t *testing.T) {
	cases := []struct {
		name, experiment, want string
		leastWall              float64
		needs                  string // the oldest version of those tested
	}{
		{name: "simple steps", leastWall: 0.03, want: "finished a-1:3 a-2:3 b:0 c:0 map[n:-7 total:70]", experiment: `
counters: {total: 100, n: 0}
threads:
  - {name: a, count: 2, priority: low, affinity: 0, steps: [{repeat: 3, steps: [
      python: uniform 10us 20us, countdown: 100, io: 5ms, sleep: normal 1ms 1ms, {native: 5ms, blocks: true},
      {lock: l, steps: [{increment: total, by: -5, steps: [sleep: exponential 100us]}]},
      {mutex: m, gil: releases, steps: [{reference: o, steps: [allocate: 10, {allocate: 10, fate: cycle}, {allocate: 5, fate: kept}]}]}]}]}
  - {name: b, steps: [{bytecode: n = (x + n) * -1 // 3, locals: {x: 31}},
      {native: lognormal 1ms 2ms, gil: releases, callbacks: 4, steps: [increment: n]}]}
  - {name: c, daemon: true, steps: [sleep: forever]}`},
		{name: "sometimes", want: "finished s:80 map[a:10 b:40]", experiment: `
threads: [{name: s, steps: [{repeat: 80, steps: [{sometimes: 12.5%, steps: [increment: a]}, {sometimes: 50%, steps: [increment: b]}]}]}]`},
		{name: "timer", leastWall: 0.02, want: "finished t:4 t=4/4", experiment: `
threads: [{name: t, steps: [{repeat: 4, every: 5ms, deadline: 1ms, steps: [sleep: 2ms]}]}]`},
		{name: "pipeline", want: "finished boss:5 first-1:0 first-2:0 last:0 jobs=10/0 next=0/0 map[done:10]", experiment: `
queues: {jobs: 2}
threads:
  - {name: boss, main: true, steps: [start: first, start: last, {repeat: 5, steps: [submit: jobs, put: jobs]},
      join: first, {join: last, timeout: 1ms}]}
  - {name: first, count: 2, steps: [&pass {get: jobs, steps: [put: next]}, *pass, *pass, *pass, *pass]}
  - {name: last, steps: [&do {get: next, steps: [increment: done]}, *do, *do, *do, *do, *do, *do, *do, *do, *do]}`},
		{name: "processes", want: "finished boss:20 kid-1:50 kid-2:50 echo:20 pool:3 jobs=3/0 map[own:3 total:100]", experiment: `
threads:
  - {name: boss, steps: [start: kid, {repeat: 20, steps: [send: ping, recv: pong]}, submit: jobs, submit: jobs, submit: jobs, join: kid]}
  - {name: kid, count: 2, process: true, steps: [{repeat: 50, steps: [{lock: l, steps: [increment: total]}]}]}
  - {name: echo, process: far, steps: [{repeat: 20, steps: [recv: ping, send: pong]}]}
  - {name: pool, process: far, steps: [{repeat: 3, steps: [{get: jobs, steps: [increment: own]}]}]}`},
		{name: "duration", leastWall: 0.05, want: "time-up hog:0 c:0 far:0", experiment: `
duration: 50ms
threads: [{name: hog, steps: [python: forever]}, {name: c, steps: [native: forever]},
  {name: far, process: true, steps: [countdown: forever]}]`},
		{name: "arrivals", leastWall: 0.01, want: "finished w:10 in=10/10", experiment: `
arrivals: [{queue: in, rate: 500, steady: true, deadline: 1us}]
threads: [{name: w, steps: [{repeat: 10, steps: [{get: in, steps: [sleep: 1ms]}]}]}]`},
		{name: "signals", want: "interrupted m:0 signals:2", experiment: `
duration: 50s
signals: [at: 1ms, {at: 10ms, ends: true}]
threads: [{name: m, steps: [python: forever]}]`},
		{name: "event loops", needs: "3.9", leastWall: 0.01, want: "finished client:6 server:0 calls=3/0 client=6/0 map[n:3]", experiment: `
threads:
  - {name: client, steps: [{tasks: 3, steps: [io: 5ms, submit: calls, {repeat: 2, every: 3ms}]}]}
  - {name: server, daemon: true, steps: [{serve: calls, steps: [sleep: 1ms, increment: n]}]}`},
		{name: "subinterpreters", needs: "3.13", want: "finished boss:0 one-1:2 one-2:2 a:3 b:0 map[n:3]", experiment: `
threads:
  - {name: boss, steps: [start: one, join: one]}
  - {name: one, count: 2, interpreter: true, steps: [{repeat: 2, steps: [python: 1ms]}]}
  - {name: a, interpreter: shared, steps: [{repeat: 3, steps: [increment: n, native: 10us]}]}
  - {name: b, interpreter: shared, daemon: true, steps: [sleep: forever]}`},
		{name: "names stay text", want: `finished "); exit(3) #\:1 线程😀:0 time:0 serve:0 map[""" %s \u:1 len:1 print:1]`, experiment: `
threads:
  - {name: '"); exit(3) #\', steps: [{repeat: 1, steps: [increment: '""" %s \u']}]}
  - {name: 线程😀, steps: [{lock: class, steps: [increment: len]}]}
  - {name: time, steps: [sleep: 0, increment: print, {bytecode: 结果 = me + run, locals: {me: 1, run: 2}}]}
  - {name: serve, steps: [reference: "1"]}`},
	}
	supported := map[string]bool{"": true}
	for _, version := range []string{"2.7", "3.9", "3.13", "3.14t"} {
		supported[version] = true
		t.Run(version, func(t *testing.T) {
			python := spectest.Python(t, version)
			for _, c := range cases {
				if !supported[c.needs] {
					continue
				}
				figures := measure(t, python, spectest.Parse(t, "python: "+version+c.experiment))
				if got := digest(figures); got != c.want || figures.Wall < c.leastWall {
					t.Errorf("%s: in %.3f s\n got %s\nwant %s, in %v s or more", c.name, figures.Wall, got, c.want, c.leastWall)
				}
			}
		})
	}
}

func TestALoopThatIsCutShortCountsItsFinishedTurns(t *testing.T) {
	e := spectest.Parse(t, `
threads:
  - {name: cut, daemon: true, steps: [{repeat: 2, steps: [countdown: 1]}, {repeat: 9, steps: [send: begun, recv: go]}]}
  - {name: boss, steps: [{repeat: 3, steps: [recv: begun, send: go]}, recv: begun]}`)
	for _, version := range []string{"2.7", "3.13"} {
		if got, want := digest(measure(t, spectest.Python(t, version), e)), "finished cut:5 boss:3"; got != want {
			t.Errorf("%s: got %s, want %s", version, got, want)
		}
	}
}

// Otherwise a python step that repeats would run faster than it was timed, and end early.
func TestTheCountdownIsSpecialisedBeforeItIsTimed(t *testing.T) {
	program := script.Generate(spectest.Parse(t, `{python: "3.11", threads: [steps: [python: 1ms]]}`))
	program.Source = "__name__ = 'imported'\n" + program.Source + "import dis\ndis.dis(countdown, adaptive=True)\n"
	stdout, stderr, err := execute(t, spectest.Python(t, "3.11"), program)
	if err != nil || !strings.Contains(string(stdout), "SUBTRACT_INT") {
		t.Errorf("%v\n%s%s", err, stdout, stderr)
	}
}

func TestWhatCannotRunSaysWhy(t *testing.T) {
	const alone = "threads: [steps: [python: 1ms]]"
	for experiment, want := range map[string]string{
		"python: priority-gil\n" + alone:                                                     "does not exist",
		"python: unsafe\n" + alone:                                                           "does not exist",
		"python: jython\n" + alone:                                                           "ctypes",
		"python: 2.7\nthreads: [steps: [{tasks: 2, steps: [io: 1ms]}]]":                      "no asyncio",
		"python: 3.9\nthreads: [{interpreter: true, steps: [io: 1ms]}]":                      "a GIL of its own",
		"threads: [{count: 2, interpreter: true, steps: [lock: l]}]":                         `"l" is shared with a subinterpreter`,
		"threads: [{name: a, steps: [io: 1ms]}, {name: b, process: true, steps: [join: a]}]": `"b" starts or joins "a"`,
	} {
		program := script.Generate(spectest.Parse(t, experiment))
		if program.Err == nil || !strings.Contains(program.Err.Error(), want) {
			t.Fatalf("%s: %v, want %q", experiment, program.Err, want)
		}
		if _, stderr, err := execute(t, spectest.Python(t, "3.13"), program); err == nil || !strings.Contains(stderr, want) {
			t.Errorf("%s: running it gave %v, %q", experiment, err, stderr)
		}
	}
}

func TestEachStepHasItsLine(t *testing.T) {
	marks := map[trace.StepKind]string{
		"python": "compute|countdown", "io": `io\(|sleep|wait`, "sleep": "sleep|wait", "repeat": "^(while|for|async for) ", "lock": "^with ",
		"mutex": "acquire", "submit": "submit|result_of", "increment": "= ", "reference": "^held", "bytecode": `= .*(1|2|10)$`,
	}
	for seed := range int64(40) {
		e := spectest.Random(seed)
		program := script.Generate(e)
		e.Walk(func(path string, _ *spec.Thread, step *spec.Step) {
			kind, _ := step.Kind()
			if line := program.Line(path); !regexp.MustCompile(cmp.Or(marks[kind], string(kind))).MatchString(line) {
				t.Errorf("seed %d: %s, a %s step, has the line %q", seed, path, kind, line)
			}
		})
	}
}

// The model and the program share no code, so each checks the other's reading of the steps.
func TestRandomExperimentsTurnAsInTheModel(t *testing.T) {
	python, compared := spectest.Python(t, "3.13"), 0
	for seed := int64(0); compared < 12; seed++ {
		e, err := spectest.Random(seed).With("python=3.13", "duration=20s", "signals=")
		if err != nil {
			t.Fatal(err)
		}
		chancy := false // whether it ends may hang on timing, or its turns on a draw
		e.Walk(func(_ string, thread *spec.Thread, step *spec.Step) {
			chancy = chancy || step.Sometimes != 0 || step.Lock != "" || step.Mutex != "" ||
				step.Endless() && !thread.Daemon || step.Native != nil && step.Endless()
		})
		if chancy || script.Generate(e).Err != nil {
			continue
		}
		analyzer := analysis.New()
		if err := model.Run(t.Context(), e, model.Options{MaxSteps: 1e6}, analyzer); err != nil {
			t.Fatal(err)
		}
		want := analyzer.Summary()
		if want.Ending != "finished" {
			continue
		}
		compared++
		got := measure(t, python, e)
		for i, member := range e.Layout().Members {
			a, b := got.Threads[i], want.Threads[i]
			if a.Name != b.Name || a.Loops != *b.Loops && !e.Threads[member.Group].Daemon || got.Ending != want.Ending {
				t.Errorf("seed %d: %s, and %s made %d turns; in the model %s made %d", seed, got.Ending, a.Name, a.Loops, b.Name, *b.Loops)
			}
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, threads := range []int{2, 400, 4000} {
		text := "signals: [at: 1s]\nthreads:\n"
		for i := range threads {
			text += fmt.Sprintf("- {name: t%d, steps: [bytecode: x = a * 2, join: t%d, io: 1ms, lock: 锁%c]}\n", i, (i+1)%threads, '一'+i)
		}
		e := spectest.Parse(b, text)
		b.Run(fmt.Sprint(threads), func(b *testing.B) {
			for b.Loop() {
				script.Generate(e)
			}
		})
	}
}
