package recorder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

const programs = "testdata/programs.py"

type recorded struct {
	trace.Trace
	summary *analysis.Summary
	code    int
}

func (r *recorded) judge(t *testing.T) *recorded {
	t.Helper()
	r.summary = analysis.Summarize(tracetest.Valid(t, &r.Trace))
	return r
}

func started(t *testing.T, command *exec.Cmd, options Options) *Recorder {
	t.Helper()
	command.Stderr = t.Output()
	recorder, err := Start(command, options)
	if err != nil {
		t.Fatal(err)
	}
	return recorder
}

func recordingOf(t *testing.T, args ...string) *recorded {
	t.Helper()
	recorder := started(t, exec.CommandContext(t.Context(), args[0], args[1:]...), Options{})
	var r recorded
	if err := recorder.Stream(t.Context(), &r); err != nil {
		t.Fatal(err)
	}
	r.code = recorder.Wait()
	return r.judge(t)
}

func (r *recorded) lane(t *testing.T, name string) int {
	t.Helper()
	lane := slices.IndexFunc(r.Meta.Threads, func(thread trace.Thread) bool { return thread.Name == name })
	if lane < 0 {
		t.Fatalf("no thread is named %s: %v", name, r.Meta.Threads)
	}
	return lane
}

func (r *recorded) count(is func(trace.Event) bool) (n int) {
	for _, e := range r.Events {
		if is(e) {
			n++
		}
	}
	return n
}

func lineWith(t *testing.T, path, comment string) int {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return 1 + slices.IndexFunc(strings.Split(string(source), "\n"), func(line string) bool { return strings.HasSuffix(line, comment) })
}

func TestARecordingTellsWhatEachThreadDid(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, version, python string) {
		r := recordingOf(t, python, programs, "mixed")
		if r.code != 0 || r.summary.Ending != "finished" || r.Meta.Origin != trace.Measured ||
			!strings.HasPrefix(r.Meta.Python, version+".") {
			t.Fatalf("exit code %d, %s, %s, Python %s", r.code, r.summary.Ending, r.Meta.Origin, r.Meta.Python)
		}
		expect := func(name string, kind trace.Kind, detail trace.Reason, least int) {
			t.Helper()
			lane := trace.ThreadID(r.lane(t, name))
			n := r.count(func(e trace.Event) bool { return e.Thread == lane && e.Kind == kind && e.Detail == uint8(detail) })
			if n < least {
				t.Errorf("%s has %d of %v %v, want at least %d", name, n, kind, detail, least)
			}
		}
		expect("打盹", trace.Release, trace.ForSleep, 1)
		expect("打盹", trace.Step, trace.Reason(trace.Sleep), 20)
		expect("take", trace.Release, trace.ForSync, 1)
		expect("read", trace.Release, trace.ForIO, 1)
		expect("crunch", trace.Release, trace.ForNative, 1)
		expect("spin", trace.Seen, 0, 1)
		expect("spin", trace.CPUTime, 0, 1)
		expect("spin", trace.Exit, 0, 1)
		if taker := int32(r.lane(t, "take")); r.count(func(e trace.Event) bool { return e.Kind == trace.Notify && e.Object == taker }) == 0 {
			t.Error("nobody ended the wait for the queue")
		}
		in := r.Meta.Interpreters[0]
		if version == "2.7" {
			expect("spin", trace.Release, trace.ForCheck, 100)
			if in.Protocol != trace.TickGIL || in.CheckInterval != 300 {
				t.Errorf("the interpreter is %+v", in)
			}
			return
		}
		expect("spin", trace.Release, trace.ForRequest, 1)
		expect("打盹", trace.Timeout, 0, 1)
		expect("打盹", trace.DropRequest, 0, 1)
		expect("打盹", trace.Collect, 2, 1)
		if in.Protocol != trace.TimedGIL || in.SwitchInterval != trace.Millisecond {
			t.Errorf("the interpreter is %+v", in)
		}
		at := func(frame trace.Frame, file, function string, line int) bool {
			return frame.File == file && strings.HasSuffix(frame.Function, function) && (line == 0 || frame.Line == line)
		}
		var sites []trace.Site
		for stack := range r.Meta.Stacks {
			sites = append(sites, r.Meta.Site(int32(stack)))
		}
		if !slices.ContainsFunc(sites, func(s trace.Site) bool { return at(s.Frame, "programs.py", "nap", lineWith(t, programs, "# naps")) }) ||
			!slices.ContainsFunc(sites, func(s trace.Site) bool {
				return at(s.Frame, "threading.py", "wait", 0) && at(s.Via, "queue.py", "get", 0) &&
					at(s.Caller, "programs.py", "take", lineWith(t, programs, "# takes"))
			}) {
			t.Errorf("the sites are %v", sites)
		}
	})
}

func TestEveryReleaseIsRecorded(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r := recordingOf(t, python, programs, "calls", "5000")
		lane := trace.ThreadID(r.lane(t, "caller"))
		// Starting and ending take a few more.
		if n := r.count(func(e trace.Event) bool {
			return e.Thread == lane && e.Kind == trace.Release && trace.Reason(e.Detail) != trace.ForCheck &&
				trace.Reason(e.Detail) != trace.ForRequest
		}); n < 4750 || n > 5020 || r.summary.Threads[lane].Acquires < 5000 || r.summary.LostEvents > 0 {
			t.Errorf("%d releases, %d acquires, %d lost", n, r.summary.Threads[lane].Acquires, r.summary.LostEvents)
		}
	}, "2.7", "3.9", "3.15")
}

func TestChildrenHaveTheirOwnGILs(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r := recordingOf(t, python, programs, "family")
		processes := map[int]bool{}
		for i, thread := range r.Meta.Threads {
			if strings.HasPrefix(thread.Name, "worker") && r.summary.Threads[i].Acquires >= 2 {
				processes[r.Meta.Interpreters[thread.Interpreter].Process] = true
			}
		}
		if len(processes) != 3 || r.code != 0 || tracetest.HasNote(r.Meta, "still running") {
			t.Errorf("exit code %d, with threads %v and notes %v", r.code, r.Meta.Threads, r.Meta.Notes)
		}
	})
}

func TestASubinterpreterHasItsOwnGIL(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r := recordingOf(t, python, programs, "subinterpreter")
		inner := r.lane(t, "host [interpreter 1]")
		if len(r.Meta.Interpreters) != 2 || r.Meta.Interpreters[1].Process != 0 ||
			r.summary.Threads[inner].States["sleeping"] < 0.01 || r.code != 0 {
			t.Errorf("exit code %d, %v, %v", r.code, r.Meta.Interpreters, r.summary.Threads[inner].States)
		}
	}, "3.13", "3.15")
}

func TestAFreeThreadedBuildSaysWhetherItsGILWasOn(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		off := recordingOf(t, python, programs, "mixed")
		if !tracetest.HasNote(off.Meta, "GIL off") || tracetest.HasNote(off.Meta, "GIL on") || off.summary.Acquires > 0 ||
			!strings.HasSuffix(off.Meta.Python, "t") ||
			off.summary.Threads[off.lane(t, "打盹")].States["sleeping"] < 0.04 ||
			off.summary.Threads[off.lane(t, "spin")].States["running"] < 0.02 {
			t.Errorf("off: %v %+v", off.Meta.Notes, off.summary.Threads)
		}
		on := recordingOf(t, python, "-X", "gil=1", programs, "mixed")
		if !tracetest.HasNote(on.Meta, "GIL on") || tracetest.HasNote(on.Meta, "GIL off") || on.summary.Handoffs < 10 ||
			len(on.Meta.Interpreters) != 1 {
			t.Errorf("on: %v, %v, %d hand-offs", on.Meta.Notes, on.Meta.Interpreters, on.summary.Handoffs)
		}
	}, "3.14t")
}

func TestDaemonsDoNotUpsetTheProbeAtExit(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		if r := recordingOf(t, python, programs, "daemons"); r.code != 0 || !r.Meta.Threads[1].Daemon {
			t.Errorf("exit code %d, %v", r.code, r.Meta.Threads)
		}
	})
}

func TestALauncherAndAVirtualEnvironmentAreSeenThrough(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		home := t.TempDir()
		if said, err := exec.CommandContext(t.Context(), python, "-m", "venv", "--without-pip", home).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		r := recordingOf(t, "sh", "-c", `"$0" "$1" worker; exit 7`, filepath.Join(home, "bin", "python"), programs)
		r.lane(t, "worker")
		if r.code != 7 {
			t.Errorf("exit code %d", r.code)
		}
	}, "3.12")
}

func TestThreadsWithoutEndShareLanes(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r := recordingOf(t, python, programs, "many_threads")
		starts := r.count(func(e trace.Event) bool { return e.Kind == trace.Start })
		if len(r.Meta.Threads) != manyLanes || starts != 1501 || r.Meta.Threads[1].Group != "request" {
			t.Errorf("%d starts in %d lanes", starts, len(r.Meta.Threads))
		}
	}, "3.13")
}

func TestACrashLeavesAWholeTrace(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		r := recordingOf(t, "sh", "-c", `ulimit -c 0; exec "$0" "$1" crash`, python, programs)
		r.lane(t, "worker")
		if r.code != 139 || r.summary.Ending != "interrupted" || !tracetest.HasNote(r.Meta, "SIGSEGV") {
			t.Errorf("exit code %d, %s, %v", r.code, r.summary.Ending, r.Meta.Notes)
		}
	}, "3.13")
}

func TestAFullBufferLosesEventsAndSaysSo(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		recorder := started(t, exec.CommandContext(t.Context(), python, programs, "calls", "20000"), Options{Buffer: MinBuffer})
		code := recorder.Wait() // so the program has to finish with nobody emptying the ring
		var r recorded
		if err := recorder.Stream(t.Context(), &r); err != nil {
			t.Fatal(err)
		}
		r.judge(t)
		if code != 0 || r.summary.LostEvents < 38_000 || !tracetest.HasNote(r.Meta, "were lost") {
			t.Errorf("exit code %d, %d lost, %v", code, r.summary.LostEvents, r.Meta.Notes)
		}
	}, "2.7", "3.13")
}

type failingSink struct{ trace.Trace }

func (*failingSink) Write([]trace.Event) error { return io.ErrShortWrite }

func TestTheProgramOutlivesItsRecording(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		var timed recorded
		for _, c := range []struct {
			sink trace.Sink
			want error
		}{{&timed, nil}, {&failingSink{}, io.ErrShortWrite}} {
			var said strings.Builder
			command := exec.CommandContext(t.Context(), python, programs, "patient")
			command.Stdout = &said
			input, err := command.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			recorder := started(t, command, Options{Duration: 300 * time.Millisecond})
			err = recorder.Stream(t.Context(), c.sink)
			closed, code := input.Close(), recorder.Wait()
			if !errors.Is(cmp.Or(err, closed), c.want) || code != 0 || said.String() != "still here\n" {
				t.Errorf("got %v, exit code %d and %q", err, code, said.String())
			}
		}
		timed.judge(t)
		if timed.summary.Ending != "time-up" || timed.summary.Wall != 0.3 {
			t.Errorf("%s after %v s", timed.summary.Ending, timed.summary.Wall)
		}
	}, "2.7", "3.13")
}

func TestNothingToRecordIsAnError(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		goTool, err := exec.LookPath("go") // it is linked statically
		if err != nil {
			t.Fatal(err)
		}
		for want, args := range map[string][]string{
			"no CPython ran":         {"sh", "-c", "exit"},
			"statically linked":      {"env", goTool, "version"},
			"before it made a GIL":   {python, "--version"},
			"be dynamically linked":  {goTool, "version"},
			"another implementation": {"true"},
		} {
			recorder := started(t, exec.CommandContext(t.Context(), args[0], args[1:]...), Options{})
			var got trace.Trace
			if err := recorder.Stream(context.Background(), &got); err == nil || !strings.Contains(err.Error(), want) ||
				got.Meta != nil || recorder.Wait() != 0 {
				t.Errorf("%v: got %v, want %q", args, err, want)
			}
		}
	}, "3.13")
}
