package diagnosis

import (
	"bytes"
	"compress/gzip"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gilscope/cpython/recorder"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

// A verdict rightly depends on what else the machine is doing, so these tests
// read recordings that were made on an idle one with two cores.
var update = flag.Bool("update", false, "record testdata/programs.py again; the machine must be idle")

// programs names functions of testdata/programs.py.
var programs = []struct {
	name, python string
	cause        Cause
	gil          Answer
	says         string
}{
	{"two_hogs", "3.13", Contention, Yes, "only one can at a time"},
	{"two_hogs", "3.14t", Unknown, No, "reference counts move between the cores"},
	{"convoy", "3.13", Contention, Yes, "server-1 gives up the GIL in serve (programs.py:"},
	{"convoy", "3.9", Contention, Yes, "server-1 gives up the GIL in serve (programs.py:"},
	{"long_call", "3.13", LongHold, Yes, "raw_decode (decoder.py:"},
	{"collector", "3.13", Collector, Yes, "tidy (programs.py:"},

	{"many_processes", "3.13", Cores, No, "more busy threads or processes than cores"},
	{"many_hashers", "3.13", Cores, Partly, "more busy threads or processes than cores"},
	{"one_lock", "3.13", Lock, No, "client (programs.py:"},
	{"one_lock", "3.14t", Lock, No, "client ×6"},
	{"semaphore", "3.9", Lock, No, "client (programs.py:"},
	{"lock_kept_by_another", "3.13", Unknown, No, "whether for work or for a lock"},
	{"small_pool", "3.13", FullPool, No, "is full"},
	{"small_pool_behind_asyncio", "3.11", Unknown, No, "cannot show its queue"},
	{"slow_consumers", "3.9", FullPool, No, "worker ×3"},
	{"small_pool_as_completed", "3.13", FullPool, No, "is full"},

	// These two look alike.
	{"small_pool_that_nobody_watches", "3.13", Unknown, No, "cannot show its queue"},
	{"long_tasks_that_feed_a_queue", "3.13", Unknown, No, "cannot show its queue"},

	{"one_long_task_each", "3.13", Nothing, No, "mostly sleep"},
	{"idle_server", "3.13", Nothing, No, "mostly sleep"},
	{"sleepers", "3.13", Nothing, No, "mostly sleep"},
	{"roomy_pool", "3.13", Nothing, No, "mostly sleep"},
	{"idle_consumers", "3.9", Nothing, No, "mostly sleep"},
	{"idle_simple_queue", "3.13", Unknown, No, "whether for work or for a lock"},
	{"bursts_on_simple_queue", "3.11", Unknown, No, "whether for work or for a lock"},
	{"two_hashers", "3.13", Nothing, No, "computes for"},
	{"one_hog", "3.13", Nothing, No, "crunch-0 computes for"},
}

func TestRealProgramsGetTheirVerdicts(t *testing.T) {
	for _, program := range programs {
		t.Run(program.name+"-"+program.python, func(t *testing.T) {
			path := "testdata/" + program.name + "-" + program.python + ".gil.gz"
			if *update {
				record(t, path, spectest.Python(t, program.python), program.name)
			}
			v := examine(t, open(t, path), 0, 0).Verdict
			if v.Cause != program.cause || v.GIL != program.gil || len(v.Also) > 0 || !strings.Contains(english(v), program.says) {
				t.Errorf("want %s alone (the GIL: %s), saying %q; got %s (%s) and %v:\n%s",
					program.cause, program.gil, program.says, v.Cause, v.GIL, v.Also, english(v))
			}
		})
	}
}

func english(v Verdict) string {
	lines := []string{v.Title.String(), v.Text.String()}
	for _, line := range slices.Concat(v.Evidence, v.Unchecked) {
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

func TestARecordedHogIsBlamedInItsOwnFunction(t *testing.T) {
	d := examine(t, open(t, "testdata/convoy-3.13.gil.gz"), 0, 0)
	if h := d.Holders[0]; h.Name != "crunch-0" || h.Caused < 0.95*d.Caused {
		t.Errorf("the first holder is %+v, of %g s", h, d.Caused)
	}
	if f := d.Functions[0]; !strings.HasPrefix(f.Site.Frame.Function, "crunch") || f.Before || !d.FunctionsSampled {
		t.Errorf("the first function is %+v", f)
	}
	if p := d.Pairs[0]; p.Waiter.Name != "server-1" || p.Holder.Name != "crunch-0" {
		t.Errorf("the first pair is %+v", p)
	}
}

func TestARangeIsJudgedOnItsOwn(t *testing.T) {
	run := open(t, "testdata/long_call-3.13.gil.gz")
	worst := examine(t, run, 0, 0).Worst.Range
	start, end := trace.Time(worst.Start*1e9), trace.Time(worst.End*1e9)
	inside := examine(t, run, start+trace.Millisecond, start+11*trace.Millisecond)
	if inside.Verdict.Cause != LongHold || !strings.Contains(inside.Functions[0].Site.Frame.Function, "raw_decode") {
		t.Errorf("10 ms inside the hold:\n%s", english(inside.Verdict))
	}
	if after := examine(t, run, end+25*trace.Millisecond, end+45*trace.Millisecond); after.Verdict.Cause != Nothing {
		t.Errorf("the pause after the hold:\n%s", english(after.Verdict))
	}
}

func open(t testing.TB, path string) *trace.Trace {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var run trace.Trace
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		err = trace.Read(unzipped, &run)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &run
}

// record saves a recording with nothing in it that names this machine.
func record(t *testing.T, path, python, program string) {
	session, err := recorder.Start(exec.Command(python, "-I", "-S", "testdata/programs.py", program), recorder.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var run trace.Trace
	if err := session.Stream(t.Context(), &run); err != nil || session.Wait() != 0 {
		t.Fatal("the program failed:", err)
	}
	run.Meta.Machine = "Linux"
	for i := range run.Meta.Functions {
		run.Meta.Functions[i].Dir = ""
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	writer := trace.NewWriter(zipper)
	writer.Describe(run.Meta)
	for _, err := range []error{writer.Write(run.Events), zipper.Close(), os.WriteFile(path, packed.Bytes(), 0o644)} {
		if err != nil {
			t.Fatal(err)
		}
	}
}
