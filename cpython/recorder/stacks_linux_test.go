package recorder

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

const stackPrograms = "testdata/stacks.py"

// A sighting is an event, with its thread's name and its stack.
type sighting struct {
	trace.Event
	name   string
	frames []trace.Frame
}

func (s sighting) at(function string, line int) bool {
	return len(s.frames) > 0 && strings.HasSuffix(s.frames[0].Function, function) && s.frames[0].Line == line
}

// A lookout ends a program's input once each of its wishes has come true.
type lookout struct {
	recorded
	wishes []func(sighting) bool
	stacks map[trace.ThreadID]int32
	done   func() error
}

func (l *lookout) Write(events []trace.Event) error {
	for _, e := range events {
		if e.Thread == trace.NoThread {
			continue
		}
		if e.Kind == trace.AtSite {
			l.stacks[e.Thread] = e.Object
		}
		stack, known := l.stacks[e.Thread]
		if e.Kind == trace.Sample {
			stack, known = e.Object, true
		}
		seen := sighting{Event: e, name: l.Meta.Threads[e.Thread].Name}
		if known {
			seen.frames = slices.Collect(l.Meta.Frames(stack))
		}
		l.wishes = slices.DeleteFunc(l.wishes, func(wish func(sighting) bool) bool { return wish(seen) })
	}
	if len(l.wishes) == 0 {
		_ = l.done() // it may be closed already
	}
	return l.recorded.Write(events)
}

func recordUntil(t *testing.T, python string, args []string, wishes ...func(sighting) bool) *recorded {
	t.Helper()
	command := exec.CommandContext(t.Context(), python, append([]string{stackPrograms}, args...)...)
	input, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	l := lookout{wishes: wishes, stacks: map[trace.ThreadID]int32{}, done: input.Close}
	if err := started(t, command, Options{}).Stream(ctx, &l); err != nil || len(l.wishes) > 0 {
		t.Fatalf("%d things were never seen: %v", len(l.wishes), err)
	}
	return l.judge(t)
}

func searching(t *testing.T) []func(sighting) bool {
	searches, rests := lineWith(t, stackPrograms, "# searches"), lineWith(t, stackPrograms, "# rests")
	whole := func(s sighting) bool {
		return len(s.frames) > 61 && strings.HasPrefix(s.name, "searcher") &&
			s.frames[len(s.frames)-1].File == "threading.py" && s.frames[len(s.frames)-1].Library && !s.frames[0].Library
	}
	return []func(sighting) bool{
		func(s sighting) bool { return s.Kind == trace.Sample && s.at("contains", searches) && whole(s) },
		func(s sighting) bool {
			return s.Kind == trace.Step && trace.Activity(s.Detail) == trace.Sleep && s.at("descend", rests) && whole(s)
		},
	}
}

func TestStacksAreWholeWhileAThreadRunsAndWhileItWaits(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		recordUntil(t, python, []string{"search"}, searching(t)...)
	}, "2.7", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15", "3.14t")
}

func TestAForkedChildHasStacks(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		recordUntil(t, python, []string{"forked"}, searching(t)...)
	}, "2.7", "3.13", "3.14t")
}

func TestPollsAndAcceptsAreNamed(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		awaits := func(s sighting, what trace.Awaited) bool {
			return s.Kind == trace.Await && trace.Awaited(s.Detail) == what && s.name == "server"
		}
		polls := lineWith(t, stackPrograms, "# polls")
		recordUntil(t, python, []string{"waits"},
			func(s sighting) bool { return awaits(s, trace.AwaitsConnection) },
			func(s sighting) bool {
				return awaits(s, trace.AwaitsEvents) && s.Value == int64(2*trace.Millisecond) && s.at("serve", polls)
			})
	}, "2.7", "3.13", "3.14t")
}

func TestAWorkersTasksAreCountedAndItsRestIsAQueue(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		tasks := 1
		recordUntil(t, python, []string{"tasks"}, func(s sighting) bool {
			if s.Kind == trace.NextTask && s.name == "pool_0" {
				tasks++
			}
			// An item that is made after the last was freed may have its address, but then the worker had rested.
			if s.Kind == trace.Await && trace.Awaited(s.Detail) == trace.AwaitsItem && s.name == "pool_0" {
				tasks++
				return tasks >= 20
			}
			return false
		})
		if tasks > 41 {
			t.Errorf("20 tasks were counted as %d", tasks)
		}
	}, "3.9", "3.10", "3.11", "3.12", "3.13", "3.15", "3.14t")
}

func TestASignalThatWaitsIsSeen(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		sums := lineWith(t, stackPrograms, "# sums")
		recordUntil(t, python, []string{"signalled"}, func(s sighting) bool {
			return s.Kind == trace.Sample && trace.Mode(s.Detail) == trace.SignalPending && s.at("signalled", sums)
		})
	}, "3.9", "3.11", "3.13", "3.15", "3.14t")
}

func TestWhatStopsAThreadWithoutAGIL(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		appends := lineWith(t, stackPrograms, "# appends")
		recordUntil(t, python, []string{"share"}, func(s sighting) bool {
			return s.Kind == trace.Await && trace.Awaited(s.Detail) == trace.AwaitsObject && s.at("<lambda>", appends)
		})
		recordUntil(t, python, []string{"collect"}, func(s sighting) bool {
			return s.Kind == trace.Step && trace.Activity(s.Detail) == trace.Paused && s.name == "spinner"
		})
		recordUntil(t, python, []string{"native"}, func(s sighting) bool {
			return s.Kind == trace.Sample && strings.HasPrefix(s.name, "native-") && strings.HasSuffix(s.frames[0].Function, "spin")
		})
	}, "3.14t")
}

func TestTheModuleThatTurnsTheGILOnIsNamed(t *testing.T) {
	const source = `#include <Python.h>
		static PyModuleDef module = {PyModuleDef_HEAD_INIT, "unsafe"};
		PyMODINIT_FUNC PyInit_unsafe(void) { return PyModule_Create(&module); }`
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		said, err := exec.CommandContext(t.Context(), python, "-c",
			`import sysconfig as s; print(s.get_path("include"), s.get_config_var("EXT_SUFFIX"), sep="\n", end="")`).Output()
		include, suffix, _ := strings.Cut(string(said), "\n")
		if _, missing := os.Stat(filepath.Join(include, "Python.h")); err != nil || missing != nil {
			t.Skip("this Python has no headers")
		}
		folder := t.TempDir()
		build := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-I", include, "-o", folder+"/unsafe"+suffix, "-xc", "-")
		build.Stdin = strings.NewReader(source)
		if said, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		if r := recordUntil(t, python, []string{"unsafe_import", folder}); r.Meta.GILEnabledBy != "unsafe" {
			t.Errorf("the GIL was enabled by %q", r.Meta.GILEnabledBy)
		}
	}, "3.14t")
}
