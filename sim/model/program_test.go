package model_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func programOf(t testing.TB, text string, edits ...string) *spec.Experiment {
	t.Helper()
	e, err := spec.ParseProgram([]byte(text))
	if err == nil {
		e, err = e.With(edits...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func runProgram(t testing.TB, text string, edits ...string) result {
	t.Helper()
	recorded := record(t, programOf(t, text, edits...))
	return result{recorded, analysis.Summarize(recorded)}
}

// wantOutput is for a program that ends well.
func (r result) wantOutput(t *testing.T, want string) {
	t.Helper()
	if *r.Stdout != want || *r.Stderr != "" || r.ExitCode == nil || *r.ExitCode != 0 {
		t.Errorf("on %s it printed %q and %q, and ended as %s; want %q", r.Meta.Python, *r.Stdout, *r.Stderr, r.Ending, want)
	}
}

// numbers reads an output that is nothing else.
func (r result) numbers(t *testing.T) (numbers []float64) {
	t.Helper()
	for word := range strings.FieldsSeq(*r.Stdout + *r.Stderr) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			t.Fatalf("it printed %q and %q", *r.Stdout, *r.Stderr)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func (r result) releases(reason trace.Reason) (n int) {
	for _, e := range r.all(trace.Release) {
		if trace.Reason(e.Detail) == reason {
			n++
		}
	}
	return n
}

// inThreads has a program's function work run by n threads, and waits for them.
func inThreads(n int) string {
	return fmt.Sprintf(`
import threading
threads = [threading.Thread(target=work) for _ in range(%d)]
for t in threads: t.start()
for t in threads: t.join()
`, n)
}

const timedCountdown = `
import time
def work():
    n = 1000000
    while n > 0:
        n -= 1
start = time.time()
work(); work()
print time.time() - start
start = time.time()
`

func TestAProgramsCountdownIsTheSteps(t *testing.T) {
	for _, c := range []struct {
		python    string
		low, high float64 // the time on two threads over that on one
	}{{"2.7", 1.2, 4}, {"3.9", 0.99, 1.1}, {"3.13", 0.99, 1.1}, {"3.14t", 0.5, 0.6}} {
		r := runProgram(t, timedCountdown+inThreads(2)+"print time.time() - start", "python="+c.python)
		steps := run(t, "python: %q\nthreads: [{count: 2, steps: [countdown: 1000000]}]", c.python)
		times := r.numbers(t)
		within(t, c.python+": threads over one thread", times[1]/times[0], c.low, c.high)
		within(t, c.python+": the program over the steps", times[1]/steps.seconds(), 0.9, 1.1)
		states := r.Threads[1].States
		within(t, c.python+": a thread's share in C", states["holding-native"]+states["native"], 0, times[1]/20)
		if r.found("thrashing") != (c.python == "2.7") {
			t.Errorf("on %s the findings are %v", c.python, r.findings())
		}
	}
}

func TestAProgramLetsGoAtItsNextCheckPoint(t *testing.T) {
	for _, cores := range []string{"1", "2"} {
		r := runProgram(t, "def work():\n  while True: pass"+inThreads(2), "duration=100ms", "cores="+cores, "costs.drop_reaction=0s")
		var asked trace.Time
		switches := 0
		for _, e := range r.Trace.Events {
			switch {
			case e.Kind == trace.DropRequest, e.Kind == trace.OnCore && cores == "1":
				asked = e.At
			case e.Kind == trace.Release && trace.Reason(e.Detail) == trace.ForRequest:
				within(t, "the delay of a drop", e.At-asked, 0, 20*trace.Microsecond)
				switches++
			}
		}
		within(t, "switches on "+cores, switches, 8, 20)
	}
}

func TestAProgramChecksEvery101Ticks(t *testing.T) {
	const loop = "def work():\n  n = 101000\n  while n > 0:\n    n -= 1"
	within(t, "checks", runProgram(t, loop+inThreads(1), "python=2.7").releases(trace.ForCheck), 3000, 3003)
	within(t, "checks with no thread", runProgram(t, loop+"\nwork()", "python=2.7").releases(trace.ForCheck), 0, 0)
	rarer := "import sys; sys.setcheckinterval(1009)\n" + loop + inThreads(1)
	within(t, "checks at an interval of 1009", runProgram(t, rarer, "python=2.7").releases(trace.ForCheck), 299, 302)
}

func TestAProgramSetsItsSwitchInterval(t *testing.T) {
	const spin = "import sys; sys.setswitchinterval(0.001)\ndef work():\n  while True: pass"
	within(t, "drops", runProgram(t, spin+inThreads(2), "duration=100ms").releases(trace.ForRequest), 80, 100)
}

func TestWhereAnUpdateCanBeLost(t *testing.T) {
	const counter = `
import threading
n, lock, together = 0, threading.Lock(), threading.Barrier(2)
def one(): return 1
def work():
    global n
    together.wait()
    for _ in range(%d):
        `
	for update, losers := range map[string][]string{
		"n += 1":                {"2.7", "3.9", "3.14t"},
		"n += one()":            {"2.7", "3.9", "3.10", "3.13", "3.14t"},
		"with lock: n += one()": {},
	} {
		for _, python := range []string{"2.7", "3.9", "3.10", "3.13", "3.14t"} {
			turns := 60000 // enough for dozens of switches
			if len(losers) == 0 || python == "3.14t" {
				turns = 4000
			}
			r := runProgram(t, fmt.Sprintf(counter, turns)+update+inThreads(2)+"print(n)", "python="+python, "cores=4", "switch_interval=10us")
			if total := r.numbers(t)[0]; total < float64(2*turns) != slices.Contains(losers, python) {
				t.Errorf("%s on %s counts to %v", update, python, total)
			}
		}
	}
}

func TestASleepBetweenAReadAndAWrite(t *testing.T) {
	const program = `
import contextlib, threading, time
n, guard = 100, %s
def work():
    global n
    with guard:
        temp = n; time.sleep(0.1); n = temp - 1`
	for _, profile := range spec.Profiles() {
		for guard, want := range map[string]string{"threading.Lock()": "97\n", "contextlib.nullcontext()": "99\n"} {
			runProgram(t, fmt.Sprintf(program, guard)+inThreads(3)+"print(n)", "python="+string(profile)).wantOutput(t, want)
		}
	}
}

func TestSharedDataCostsCacheMissesWithoutAGIL(t *testing.T) {
	const program = `
import time
class Box: n = 0
shared = Box()
def work():
    box = %s
    for _ in range(60000):
        box.n += 1`
	seconds := func(box string, threads int) float64 {
		return runProgram(t, fmt.Sprintf(program, box)+inThreads(threads), "python=3.14t", "cores=3").seconds()
	}
	within(t, "two threads with a box each", seconds("Box()", 2)/seconds("Box()", 1), 1, 1.4)
	within(t, "two threads with one box", seconds("shared", 2)/seconds("shared", 1), 2, 20)
}

func TestALongCallHoldsTheGIL(t *testing.T) {
	r := runProgram(t, "def work():\n  sum(range(5000000))"+inThreads(1))
	if native := r.Threads[1].States["holding-native"]; !r.found("long-hold") || native < 0.9*r.seconds() {
		t.Errorf("%v s of %v s were in C, and the findings are %v", native, r.seconds(), r.findings())
	}
}

func TestWhatReleasesTheGIL(t *testing.T) {
	for _, c := range []struct {
		statement        string
		python2, python3 int
	}{
		{"print('a', 1)", 2, 1},
		{"print('a', end='')", 0, 0},
		{"print('a', end='', flush=True)", 2, 1},
		{"with lock: pass", 1, 0},
		{"time.sleep(0)", 1, 1},
		{"time.time()", 0, 0},
	} {
		for python, want := range map[string]int{"2.7": c.python2, "3.13": c.python3} {
			const setUp = "import threading, time\nlock = threading.Lock()\n"
			got := runProgram(t, setUp+c.statement, "python="+python).Releases - runProgram(t, setUp, "python="+python).Releases
			within(t, c.statement+" on "+python, int(got), want, want)
		}
	}
}

func TestATimedWaitPollsOnPython2(t *testing.T) {
	const program = `
import threading, time
done = threading.Event()
threading.Thread(target=lambda: time.sleep(0.2) or done.set()).start()
done.wait(10)
print(time.monotonic())`
	within(t, "the wait on 2.7", runProgram(t, program, "python=2.7").numbers(t)[0], 0.213, 0.216) // 1+2+4+8+16+32 ms, and 3×50
	within(t, "the wait on 3.13", runProgram(t, program).numbers(t)[0], 0.2, 0.201)
}

func TestCtrlC(t *testing.T) {
	const program = `
import threading, time
t = threading.Thread(target=time.sleep, args=(1,), daemon=True)
t.start()
try:
    %s
except KeyboardInterrupt:
    print(time.monotonic())`
	for _, c := range []struct {
		wait, python string
		at           float64
	}{
		{"t.join()", "3.13", 0.1}, {"t.join()", "3.14t", 0.1}, {"t.join()", "2.7", 1}, {"t.join(5)", "2.7", 0.1},
		{"time.sleep(5)", "2.7", 0.1}, {"while True: pass", "2.7", 0.1}, {"while True: pass", "3.14t", 0.1},
		{"threading.Semaphore(0).acquire()", "3.13", 0.1},
	} {
		r := runProgram(t, fmt.Sprintf(program, c.wait), "python="+c.python, "signals=[{at: 100ms}]")
		within(t, c.wait+" on "+c.python, r.numbers(t)[0], c.at, c.at+0.002)
	}
	r := runProgram(t, "import time\ntime.sleep(1)", "signals=[{at: 100ms}]")
	if r.ending() != trace.Interrupted || *r.ExitCode != 130 || !strings.HasSuffix(*r.Stderr, "\nKeyboardInterrupt\n") {
		t.Errorf("an uncaught Ctrl-C ends as %v, with %d and %q", r.ending(), *r.ExitCode, *r.Stderr)
	}
}

func TestADeadlockNamesLinesAndLocks(t *testing.T) {
	for program, want := range map[string]string{
		`import threading, time
forks = [threading.Lock() for _ in range(2)]
def dine(left, right):
    with left:
        time.sleep(0.1)
        with right: pass
for name, a, b in ("Kant", 0, 1), ("Hume", 1, 0):
    threading.Thread(target=dine, name=name, args=(forks[a], forks[b])).start()`: "Deadlock: " +
			"Kant, on line 6, waits for the lock forks[1], which Hume holds; " +
			"Hume, on line 6, waits for the lock forks[0], which Kant holds.",

		`import threading
class Account:
    def __init__(self): self.lock = threading.Lock()
def main():
    savings = Account()
    with savings.lock, savings.lock: pass
main()`: "No thread can ever run again: MainThread, on line 6, waits for the lock savings.lock, which MainThread holds.",

		"import queue\njobs = queue.Queue()\njobs.get()": "No thread can ever run again: " +
			"MainThread, on line 3, waits in jobs.get().",
	} {
		for _, python := range []string{"2.7", "3.13", "3.14t"} {
			r := runProgram(t, program, "python="+python)
			if r.ending() != trace.Stalled || r.ExitCode != nil || len(r.Findings) != 1 || r.Findings[0].Text != want {
				t.Errorf("on %s it ends as %v with %v; want %s", python, r.ending(), r.Findings, want)
			}
		}
	}
}

func TestWaitsThatCanEndAreNoDeadlock(t *testing.T) {
	for _, program := range []string{
		`import threading, time
a, b = threading.Lock(), threading.Lock()
def cross(first, second):
    with first:
        time.sleep(0.1)
        second.acquire(timeout=60)
threading.Thread(target=cross, args=(a, b)).start()
cross(b, a)`,
		`import threading, time
signal = threading.Lock()
signal.acquire()
threading.Thread(target=lambda: time.sleep(60) or signal.release(), daemon=True).start()
signal.acquire()`,
	} {
		if r := runProgram(t, program, "duration=30s"); r.ending() != trace.TimeUp || r.found("deadlock") {
			t.Errorf("it ends as %v with %v:\n%s", r.ending(), r.findings(), program)
		}
	}
}

func TestTheTraceDescribesAProgramAsItGoes(t *testing.T) {
	r := runProgram(t, `import queue, threading
jobs, guard = queue.Queue(5), threading.RLock()
def work():
    with guard:
        jobs.put(1)
        print("a\nb")
    1 / 0
for name in "twin", "twin":
    t = threading.Thread(target=work, name=name)
    t.start()
    t.join()
threading.current_thread().name = "boss"`)
	got := fmt.Sprint(r.Meta.Threads, r.Meta.Locks, r.Meta.Queues)
	want := fmt.Sprint(
		[]trace.Thread{{Name: "boss", Group: "MainThread", Main: true}, {Name: "twin", Group: "twin"}, {Name: "twin #2", Group: "twin"}},
		[]trace.Lock{{Name: "guard"}}, []trace.Queue{{Name: "jobs", Capacity: 5}})
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	output := r.Meta.Output()
	first, last := output[0], output[len(output)-1]
	if first.Text != "a\n" || first.Thread != 1 || first.Line != 6 || first.At != r.all(trace.Print)[0].At || first.Traceback {
		t.Errorf("the first line is %+v", first)
	}
	if last.Text != "ZeroDivisionError: division by zero\n" || last.Thread != 2 || last.Line != 7 || !last.Traceback || *r.ExitCode != 0 {
		t.Errorf("the last line is %+v, and the exit code %d", last, *r.ExitCode)
	}
}

func TestADivisionOfIntegersGetsANoteOnPython2(t *testing.T) {
	for _, c := range []struct {
		program, python string
		noted           bool
	}{
		{"x = 7\nprint(x / 2)", "2.7", true},
		{"x = 7\nprint(x / 2)", "3.9", false},
		{"x = 7.0\nprint(x / 2)", "2.7", false},
		{"from __future__ import division\nx = 7\nprint(x / 2)", "2.7", false},
	} {
		r := runProgram(t, c.program, "python="+c.python)
		r.wantOutput(t, "3.5\n")
		if strings.Contains(fmt.Sprint(r.Meta.Notes), "line 2") != c.noted {
			t.Errorf("%q on %s has the notes %v", c.program, c.python, r.Meta.Notes)
		}
	}
}

func TestWhatCannotRunIsRefusedByLine(t *testing.T) {
	for program, want := range map[string]string{
		"x = 1\nif x\n":                            "program, line 2, column 5: SyntaxError",
		"print(1)\nimport socket":                  "program, line 2: ",
		"def work():\n  open('f')" + inThreads(1):  "program, line 2: ",
		"try:\n  input()\nexcept BaseException: 0": "program, line 2: ",
	} {
		err := model.Run(t.Context(), programOf(t, program), model.Options{}, &trace.Trace{})
		if fault, ok := errors.AsType[*spec.Error](err); !ok || !fault.InProgram || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", program, err, want)
		}
	}
}

func TestAProgramSeesItsExperiment(t *testing.T) {
	const program = `import os, sys, threading, time
sys.setswitchinterval(0.001)
print(sys.version_info[:2], getattr(sys, "_is_gil_enabled", lambda: "?")(), os.cpu_count(), hasattr(threading.Thread, "isAlive"))
print(time.strftime("%F %T"))`
	for python, want := range map[string]string{
		"2.7": "(2, 7) ? 3 True", "3.12.4": "(3, 12) ? 3 False", "3.13": "(3, 13) True 3 False", "3.14t": "(3, 14) False 3 False",
	} {
		r := runProgram(t, program, "python="+python, "cores=3")
		r.wantOutput(t, want+"\n2025-01-01 12:00:00\n")
		if hasNote := len(r.Meta.Notes) > 0; hasNote != (python == "2.7" || python == "3.14t") {
			t.Errorf("on %s the notes are %v", python, r.Meta.Notes)
		}
	}
}

func TestPython2sModules(t *testing.T) {
	runProgram(t, `import Queue, queue, thread
from Queue import Empty
q = Queue.Queue()
thread.start_new_thread(q.put, ("sent",))
print q.get(), Empty is queue.Empty`).wantOutput(t, "sent True\n")
}

// The oracle checks what these print. Here each runs under settings that a seed picks, and must give a trace that could have happened.
func TestProgramsGiveValidTraces(t *testing.T) {
	paths, _ := filepath.Glob("../../python/testdata/threads/*.py")
	others, _ := filepath.Glob("../../python/testdata/processes/*.py")
	paths = append(paths, others...)
	within(t, "programs", len(paths), 80, 1000)
	random, profiles := rand.New(rand.NewPCG(1, 2)), spec.Profiles()
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		edits := []string{
			"python=" + string(profiles[random.IntN(len(profiles))]), fmt.Sprint("cores=", 1+random.IntN(4)),
			fmt.Sprint("seed=", 1+random.IntN(1000)), fmt.Sprintf("switch_interval=%dus", 1<<random.IntN(13)),
			fmt.Sprint("check_interval=", 1<<random.IntN(8)), "machine=" + [...]string{"linux", "mac-2009"}[random.IntN(2)],
		}
		r := runProgram(t, string(text), edits...)
		if r.ExitCode == nil || r.found("deadlock") {
			t.Errorf("%s with %v ends as %s, with %v", path, edits, r.Ending, r.findings())
		}
		// Ctrl-C at any moment may well leave a thread waiting for ever, but breaks no rule.
		at := 1 + random.Int64N(int64(r.end().At))
		runProgram(t, string(text), append(edits, fmt.Sprintf("signals=[{at: %dns}]", at), fmt.Sprintf("duration=%dns", 2*r.end().At))...)
	}
}

func BenchmarkProgramStart(b *testing.B) {
	for _, modules := range []string{"time", "threading", "queue", "concurrent.futures, logging", "asyncio"} {
		b.Run(modules, func(b *testing.B) {
			e := programOf(b, "import "+modules+"\nprint(1)")
			for b.Loop() {
				if err := model.Run(b.Context(), e, model.Options{}, &checksumSink{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAProgramIsNotClearedOfWhatItsTraceCannotShow(t *testing.T) {
	r := runProgram(t, "print(1)", "python=unsafe")
	if !slices.Contains(r.Unchecked, analysis.RefcountRace) || slices.Contains(r.Unchecked, analysis.Deadlock) || r.Threads[0].Loops != nil {
		t.Errorf("it leaves unchecked %v", r.Unchecked)
	}
}
