package spec_test

import (
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
)

const pair = "threads: [{name: hog, steps: [python: 1ms]}, {name: v1.2, steps: [io: 1ms, sleep: 2ms]}]"

func TestEdits(t *testing.T) {
	for edits, change := range map[string][2]string{
		"cores=1; Python = 3.10":            {"threads", "cores: 1\npython: '3.10'\nthreads"},
		"duration=1s; duration=":            {"", ""},
		"costs.countdown_2.7=20us":          {"threads", "costs: {countdown_2.7: 20us}\nthreads"},
		"signals[0]={at: 1s}":               {"threads", "signals: [at: 1s]\nthreads"},
		"threads.hog.count=4":               {"hog,", "hog, count: 4,"},
		"threads.v1.2.steps.0.io=5 us":      {"io: 1ms", "io: 5us"},
		"threads[1].steps[1]=":              {", sleep: 2ms", ""},
		"threads.*.process=true":            {"steps", "process: true, steps"},
		"threads.hog=":                      {"{name: hog, steps: [python: 1ms]}, ", ""},
		"threads.hog.steps=[bytecode: x=1]": {"python: 1ms", "bytecode: x=1"},
		"threads[2]={steps: [io: 0]}":       {"]}]", "]}, steps: [io: 0]]"},
		"threads.*.steps=[io: 1ms, sleep: 2ms]; threads.hog.steps[0].io=1s": {"python: 1ms", "io: 1s, sleep: 2ms"},
	} {
		original := spectest.Parse(t, pair)
		edited, err := original.With(strings.Split(edits, ";")...)
		if err != nil {
			t.Fatalf("%s: %v", edits, err)
		}
		wantSame(t, edits, edited, spectest.Parse(t, strings.ReplaceAll(pair, change[0], change[1])))
		wantSame(t, "the original, after "+edits, original, spectest.Parse(t, pair))
	}
	for edit, want := range map[string]string{
		"cores":                "such as cores=1",
		"core=1":               `did you mean "cores"?`,
		"cores=0":              `cores: "0" is too small`,
		"cores.x=1":            "a single value",
		"cores=[":              "not valid YAML",
		"threads.hgo.count=2":  `did you mean "hog"?`,
		"threads[5].count=2":   "there is no item 5",
		"threads.hog.steps.x=": "not an index",
	} {
		_, err := spectest.Parse(t, pair).With(edit)
		wantFault(t, edit, err, want)
	}
}

func TestSequential(t *testing.T) {
	alone, ok := spectest.Parse(t, `{python: 2.7, duration: 9s, threads: [
  {name: boss, steps: [start: w, {repeat: 2, steps: [join: w]}]},
  {name: w, count: 3, process: true, priority: low, steps: [countdown: 10, {lock: l, steps: [io: 1ms]}]},
  {name: x, steps: [native: 1ms]}]}`).Sequential()
	if !ok {
		t.Fatal("finite work has no sequential form")
	}
	wantSame(t, "Sequential", alone, spectest.Parse(t, `{python: 2.7, threads: [{name: main, main: true, steps: [
  {repeat: 3, steps: [countdown: 10, {lock: l, steps: [io: 1ms]}]}, native: 1ms]}]}`))

	for _, thread := range []string{
		"steps: [python: forever]", "daemon: true, steps: [io: 0]", "steps: [{repeat: 2, every: 1ms}]", "steps: [put: q]", "steps: [recv: s]",
	} {
		if _, ok := spectest.Parse(t, "{duration: 1s, threads: [steps: [io: 0], {"+thread+"}]}").Sequential(); ok {
			t.Errorf("{%s} has a sequential form", thread)
		}
	}
}
