package model_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// limitOf runs a program, and names the limit that ended it.
func limitOf(t *testing.T, e *spec.Experiment) (limit string, run *trace.Trace) {
	t.Helper()
	run = &trace.Trace{}
	if err := model.Run(t.Context(), e, model.Options{Limit: func(name words.Message) { limit = name.String() }}, run); err != nil {
		t.Fatal(err)
	}
	if err := run.Validate(); err != nil {
		t.Fatal(err)
	}
	return limit, run
}

func TestAProgramEndsAtEachLimit(t *testing.T) {
	for statement, want := range map[string]string{
		"while True: print('hello')":                      "20,000 lines or 1 MiB of output, on line 4",
		"while True: print('é' * 99999, end='')":          "1 MiB of output, on line 4",
		"while True: threading.Timer(600, int).start()":   "4,096 threads, on line 4",
		"while True: time.sleep(10)":                      "1 simulated hour",
		"while True: pass":                                "an empty loop, as on line 4",
		"10 ** 10 ** 10":                                  "bits for one integer, on line 4",
		"'x' * 10 ** 10":                                  "MiB for one string, on line 4",
		"kept = [bytes(10 ** 6) for _ in range(10 ** 6)]": "MiB for a program's objects, on line 4",
		"while True: signal.alarm(1000)":                  "a program's work",
		"threading.Thread(target=pow, args=(9, 9 ** 9)).start(); time.sleep(1)": "bits for one integer",
	} {
		program := "import signal, threading, time\nprint('first')\ntry:\n  " + statement + "\nfinally:\n  print('caught')"
		limit, run := limitOf(t, programOf(t, program))
		ending, output := trace.Ending(run.Events[len(run.Events)-1].Detail), run.Meta.Console.Text(trace.Stdout)
		if !strings.Contains(limit, want) || ending != trace.OverBudget || run.Meta.Console.ExitCode != nil {
			t.Errorf("%s ends as %v at %q, want %q", statement, ending, limit, want)
		}
		if !strings.HasPrefix(output, "first\n") || strings.Contains(output, "caught") || len(output) > spec.MaxOutputBytes {
			t.Errorf("%s prints %d bytes: %.40q", statement, len(output), output)
		}
	}
}

func TestAnEmptyLoopEndsARunOnlyIfNothingElseCanHappen(t *testing.T) {
	const spinner = "import threading, time\ndef spin():\n  while True: pass\nthreading.Thread(target=spin, daemon=%s).start()\n"
	for _, python := range []string{"2.7", "3.13"} {
		edits := []string{"python=" + python, "check_interval=100000", "costs.countdown_" + python + "=1ms"}
		limit, _ := limitOf(t, programOf(t, strings.Replace(spinner, "%s", "False", 1), edits...))
		if !strings.Contains(limit, "empty loop, as on line 3") {
			t.Errorf("on %s the limit is %q", python, limit)
		}
		runProgram(t, strings.Replace(spinner, "%s", "True", 1)+"time.sleep(2)\nprint('late')", edits...).wantOutput(t, "late\n")
	}
}

// The server shares out its cores and stops runs at these pulses, whatever a program spends its time on.
func TestAProgramCanAlwaysBeStopped(t *testing.T) {
	for _, statement := range []string{
		"n = 0\nwhile True: n += 1", "while True: time.time()", "while True: threading.Lock().acquire()", "sum(range(10 ** 9))",
		"while True: sys.setswitchinterval(1)", "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
	} {
		for _, cost := range []string{"1ns", "1s"} {
			ctx, cancel := context.WithCancel(t.Context())
			pulses := 0
			options := model.Options{Pulse: func(int64) error {
				pulses++
				if pulses == 3 {
					cancel()
				}
				return nil
			}}
			e := programOf(t, "import sys, threading, time\n"+statement, "costs.countdown_3.13="+cost)
			if err := model.Run(ctx, e, options, &trace.Trace{}); !errors.Is(err, context.Canceled) || pulses > 4 {
				t.Errorf("%q at %s: %v after %d pulses", statement, cost, err, pulses)
			}
			cancel()
		}
	}
}

type firstBatch struct{ checksumSink }

var errSeen = errors.New("seen")

func (*firstBatch) Write([]trace.Event) error { return errSeen }

func TestAQuietProgramIsShownAsItGoes(t *testing.T) {
	pulses := 0
	options := model.Options{Pulse: func(int64) error { pulses++; return nil }}
	err := model.Run(t.Context(), programOf(t, "n = 0\nwhile True: n += 1"), options, &firstBatch{})
	if !errors.Is(err, errSeen) || pulses > 100 {
		t.Errorf("the first events came after %d pulses: %v", pulses, err)
	}
}

func TestHundredsOfSleepersFit(t *testing.T) {
	r := runProgram(t, "import time\ndef work(): time.sleep(2)"+inThreads(400)+"print(round(time.monotonic()))")
	r.wantOutput(t, "2\n")
	within(t, "threads", len(r.Threads), 401, 401)
}
