package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gilscope/trace"
)

// guarded indents statements under the line that keeps a spawned process from running them.
func guarded(statements string) string {
	return "\nif __name__ == '__main__':\n  " + strings.ReplaceAll(strings.TrimSpace(statements), "\n", "\n  ") + "\n"
}

const countdownFunction = `
import multiprocessing, time
from concurrent import futures
def count(n):
    while n > 0:
        n -= 1
`

func TestAProgramsProcessesCostWhatTheStepsDo(t *testing.T) {
	program := countdownFunction + guarded(`
workers = [multiprocessing.Process(target=count, args=(300000,)) for _ in range(3)]
for w in workers: w.start()
for w in workers: w.join()`)
	for _, method := range []string{"fork", "spawn", "forkserver"} {
		r := runProgram(t, program, "cores=4", "start_method="+method)
		steps := run(t, `{cores: 4, start_method: %s, threads: [{steps: [start: w, join: w]},
			{name: w, count: 3, process: true, steps: [countdown: 300000]}]}`, method)
		within(t, method+": the program over the steps", r.seconds()/steps.seconds(), 0.95, 1.1)
		within(t, method+": GILs", len(r.Meta.Interpreters), 4, 5)
		within(t, method+": drop requests", len(r.all(trace.DropRequest)), 0, 0)
	}
}

func TestPoolsThatHaveGILsOfTheirOwnScale(t *testing.T) {
	for pool, want := range map[string][2]float64{
		"futures.ThreadPoolExecutor":      {0.95, 1.2},
		"futures.ProcessPoolExecutor":     {0.33, 0.5},
		"futures.InterpreterPoolExecutor": {0.33, 0.5},
		"multiprocessing.Pool":            {0.33, 0.5},
	} {
		r := runProgram(t, countdownFunction+guarded(`
count(3000000)
alone = time.monotonic()
with `+pool+`(3) as pool: list(pool.map(count, [1000000] * 3))
print(time.monotonic() / alone - 1)`), "python=3.14", "cores=4", "start_method=fork")
		within(t, pool+" over one thread", r.numbers(t)[0], want[0], want[1])
		if r.found("deadlock") {
			t.Errorf("%s: %v", pool, r.Findings)
		}
	}
}

func TestASubinterpreterRunsTheProgramOnlyForAFunctionThatNeedsIt(t *testing.T) {
	const program = `
import os
from concurrent.futures import InterpreterPoolExecutor
print("top")
seen = []
def plain(x): return abs(x)
def needy(x):
    seen.append(x)
    return seen, os.getpid()`
	r := runProgram(t, program+guarded(`
with InterpreterPoolExecutor(1) as pool:
    print(pool.submit(plain, -1).result(), pool.submit(lambda: 2).result())
    print(pool.submit(needy, 3).result() == ([3], os.getpid()), seen)`), "python=3.14")
	r.wantOutput(t, "top\n1 2\ntop\nTrue []\n")
	older := runProgram(t, program)
	if !strings.Contains(*older.Stderr, "ImportError: cannot import name 'InterpreterPoolExecutor'") {
		t.Errorf("3.13 says %q", *older.Stderr)
	}
}

func TestProcessesRaceOnSharedMemory(t *testing.T) {
	const program = `
from multiprocessing import Process, Value
def add(total):
    for _ in range(1500):
        %s`
	for update, loses := range map[string]bool{"total.value += 1": true, "with total.get_lock(): total.value += 1": false} {
		r := runProgram(t, fmt.Sprintf(program, update)+guarded(`
total = Value("i")
workers = [Process(target=add, args=(total,)) for _ in range(2)]
for w in workers: w.start()
for w in workers: w.join()
print(total.value)`), "cores=3")
		if r.numbers(t)[0] < 3000 != loses || !slices.Contains(r.Meta.Locks, trace.Lock{Name: "total"}) {
			t.Errorf("%s counts to %s under the locks %v", update, *r.Stdout, r.Meta.Locks)
		}
	}
}

func TestWhatCrossesCostsByItsSize(t *testing.T) {
	r := runProgram(t, "import multiprocessing, time"+guarded(`
with multiprocessing.Pool(1) as pool:
    for size in 1, 1000, 100000:
        data = list(range(size))
        start = time.monotonic()
        pool.apply(len, (data,))
        print(time.monotonic() - start)`))
	times := r.numbers(t)
	within(t, "100 times the items", times[2]/times[1], 20, 100)
}

func TestTheDeadlocksOfProcesses(t *testing.T) {
	for program, want := range map[string]string{
		"q = Queue()\np = Process(target=q.put, args=('x' * 70000,))\np.start()\np.join()": "MainThread, on line 6, waits for Process-1 to end",
		"q = Queue()\nProcess(target=q.get).start()":                                       "Process-1 waits in q.get()",
		"lock = threading.Lock()\nwith lock: Process(target=lock.acquire).start()":         "Process-1 waits for the lock lock",
	} {
		r := runProgram(t, "import threading\nfrom multiprocessing import *\n"+program)
		if r.ending() != trace.Stalled || len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Text, want) {
			t.Errorf("it ends as %v with %v, want %s", r.ending(), r.Findings, want)
		}
	}
}

func TestAProcessEndsWhateverItsThreadsAreDoing(t *testing.T) {
	const program = `
import multiprocessing, threading, time
held = threading.Lock()
def spin():
    while True: len("")
def busy(ready):
    held.acquire()
    for target in spin, spin, held.acquire, threading.Event().wait, multiprocessing.Queue().get, lambda: time.sleep(99):
        threading.Thread(target=target, daemon=True).start()
    ready.set()
    time.sleep(0.05)`
	for _, python := range []string{"2.7", "3.13", "3.14t"} {
		r := runProgram(t, program+guarded(`
for end in "terminate", "join":
    ready = multiprocessing.Event()
    p = multiprocessing.Process(target=busy, args=(ready,))
    p.start()
    ready.wait()
    getattr(p, end)()
    p.join()
    print(p.exitcode)`), "python="+python, "costs.countdown_"+python+"=1ms")
		r.wantOutput(t, "-15\n0\n")
		within(t, "threads that ended on "+python, len(r.all(trace.Exit)), len(r.Threads), len(r.Threads))
	}
}

func TestCtrlCReachesEveryProcess(t *testing.T) {
	r := runProgram(t, `
import multiprocessing, time
def wait():
    try: time.sleep(9)
    except KeyboardInterrupt: print(round(time.monotonic()))`+guarded("multiprocessing.Process(target=wait).start()\nwait()"),
		"signals=[{at: 1s}]")
	r.wantOutput(t, "1\n1\n")
}

func TestProcessesShareTheLimits(t *testing.T) {
	for statement, want := range map[string]string{
		"big = bytearray(60 << 20)\nwhile True: Process(target=time.sleep, args=(9,)).start()": "MiB for a program's objects",
		"q, big = Queue(), 'x' * (1 << 20)\nwhile True: q.put(big)":                            "MiB for a program's objects",
		"Array('d', 10 ** 9)":                "MiB for a program's objects",
		"Process(target=flood).start()":      "of output",
		"Process(target=spin).start()\npass": "an empty loop",
	} {
		const setUp = "import time\nfrom multiprocessing import *\ndef flood():\n  while True: print(1)\ndef spin():\n  while True: pass\n"
		if limit, _ := limitOf(t, programOf(t, setUp+statement, "costs.countdown_3.13=1ms")); !strings.Contains(limit, want) {
			t.Errorf("%s ends at %q, want %q", statement, limit, want)
		}
	}
}
