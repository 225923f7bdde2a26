package script_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gilscope/cpython/script"
	"gilscope/sim/spec/spectest"
)

func TestEveryStartMethodSharesTheSameThings(t *testing.T) {
	const experiment = `
start_method: %s
queues: {jobs: 1}
arrivals: [{queue: in, rate: 200}]
threads:
  - name: boss
    steps: [start: kid, start: pool, {repeat: 5, steps: [send: ping, recv: pong]}, submit: jobs, join: kid]
  - name: kid
    count: 2
    process: true
    steps: [python: 1ms, submit: jobs, {repeat: 50, steps: [{lock: l, steps: [increment: total]}]}]
  - name: pool
    process: far
    steps: [start: grandchild, {repeat: 3, steps: [{get: jobs, steps: [increment: own]}]}, get: in, join: grandchild]
  - {name: grandchild, process: true, steps: [{repeat: 5, steps: [recv: ping, send: pong]}]}`
	const want = "finished boss:5 kid-1:50 kid-2:50 pool:3 grandchild:5 jobs=3/0 in=1/0 map[own:3 total:100]"
	for _, c := range [][2]string{
		{"3.14", "fork"}, {"3.14", "forkserver"}, {"3.14", "spawn"}, {"3.9", "forkserver"}, {"2.7", "spawn"},
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			python := spectest.Python(t, c[0])
			temporary := t.TempDir()
			t.Setenv("TMPDIR", temporary)
			if got := digest(measure(t, python, spectest.Parse(t, fmt.Sprintf(experiment, c[1])))); got != want {
				t.Errorf("\n got %s\nwant %s", got, want)
			}
			if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
				t.Errorf("the program left %v, %v", left, err)
			}
		})
	}
}

func TestTheProgramStartsProcessesAsItsVersionDoes(t *testing.T) {
	python := spectest.Python(t, "3.14")
	for settings, want := range map[string]string{
		"python: 3.13":                     "ForkProcess",
		"python: 3.14":                     "ForkServerProcess",
		"python: 3.14, start_method: fork": "ForkProcess",
		"python: 3.9, machine: mac-2009":   "SpawnProcess",
	} {
		program := script.Generate(spectest.Parse(t,
			"{"+settings+", threads: [steps: [start: p, join: p], {name: p, process: true, steps: [countdown: 7]}]}"))
		const sayKind = "os.write(2, repr(multiprocessing.current_process()).encode())"
		program.Source = strings.Replace(program.Source, "countdown(7)", sayKind, 1)
		if _, stderr, err := execute(t, python, program); err != nil || !strings.Contains(stderr, "<"+want+" ") {
			t.Errorf("%s: %v, %q; want a %s", settings, err, stderr, want)
		}
	}
}

// The child is forked while its parent holds the mutex, and the parent keeps it until the child is done.
func TestEachProcessHasItsOwnMutex(t *testing.T) {
	e := spectest.Parse(t, `
threads:
  - {name: a, steps: [{mutex: m, steps: [start: b, join: b]}]}
  - {name: b, count: 2, process: true, steps: [{repeat: 3, steps: [mutex: m]}]}`)
	if got, want := digest(measure(t, spectest.Python(t, "3.13"), e)), "finished a:0 b-1:3 b-2:3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSometimesIsNoCheckPointFrom311(t *testing.T) {
	e := spectest.Parse(t, `
switch_interval: 10us
threads:
  - count: 2
    steps: [{repeat: 200000, steps: [{increment: n, steps: [{sometimes: 1%, steps: [increment: rare]}]}]}]`)
	counters := measure(t, spectest.Python(t, "3.11"), e).Counters
	if counters["n"] != 400000 || counters["rare"] != 4000 {
		t.Errorf("updates were lost: %v", counters)
	}
}
