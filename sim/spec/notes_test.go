package spec_test

import (
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim/spec/spectest"
)

func TestWhatHasNoEffectIsNoted(t *testing.T) {
	for settings, want := range map[string]string{
		"python: 2.7, switch_interval: 1ms":                      "switch_interval has no effect on Python 2.7",
		"python: 3.0, switch_interval: 1ms, check_interval: 10":  "switch_interval has no effect on Python 3.0",
		"python: 3.12, check_interval: 10":                       "check_interval has no effect on Python 3.12",
		"python: priority-gil, check_interval: 10":               "check_interval has no effect",
		"python: 3.14t, switch_interval: 1ms, check_interval: 9": "has no GIL",
		"python: 2.7, start_method: spawn":                       "can only fork",
		"python: 3.3.7, start_method: forkserver":                "can only fork",
		"python: 3.1":                             "If 3.10 was meant",
		"queues: {job: 2}":                        `The capacity of "job" has no effect`,
		"arrivals: [{queue: out, rate: 1}]":       `Requests arrive at "out", but no step takes them`,
		"queues: {a: 1, b: 1, c: 1, d: 1, in: 1}": `"a", "b", "c", … has`,

		// Every link has both intervals.
		"python: 2.7, switch_interval: 5ms, check_interval: 10":   "",
		"python: 3.10, switch_interval: 1ms, check_interval: 100": "",
		"python: 3.14t": "",
		"queues: {in: 1, out: 1}, arrivals: [{queue: in, rate: 1}]": "",
	} {
		notes := spectest.Parse(t, "{"+settings+", threads: [steps: [get: in, put: out]]}").Notes()
		if len(notes) != min(len(want), 1) || !strings.Contains(words.List(notes).String(), want) {
			t.Errorf("%s: got %q, want %q", settings, notes, want)
		}
	}
}

func TestALocalThatMayBeMeantAsACounterIsNoted(t *testing.T) {
	for threads, want := range map[string]string{
		"steps: [bytecode: temp = total, bytecode: total = temp + 1]": `before it is set, and so is 0: "total"`,
		"steps: [bytecode: n = 0, increment: n]":                      `named like a counter: "n"`,
		"steps: [bytecode: temp = 1], steps: [bytecode: x = temp]":    `named like a counter: "temp"`,
		"steps: [bytecode: Temp = 1, bytecode: x = temp]":             `named like a counter: "Temp"`,
		"steps: [bytecode: temp = total, bytecode: total += temp]":    "",
	} {
		notes := spectest.Parse(t, "threads: ["+threads+"]").Notes()
		if len(notes) != min(len(want), 1) || !strings.Contains(words.List(notes).String(), want) {
			t.Errorf("%s: got %q, want %q", threads, notes, want)
		}
	}
}
