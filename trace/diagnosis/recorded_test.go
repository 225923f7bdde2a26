package diagnosis

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gilscope/trace"
)

// A verdict rightly depends on what else the machine is doing, so these tests read
// recordings that were made on an idle one with two cores. record_test.go makes them.

// A knownCase is a function of testdata/programs.py or, if it has no version, of libraries.py.
type knownCase struct {
	name, python string
	cause        Cause
	gil          Answer
	// at is the function that must be blamed, and says a part of the text.
	at, says string
	// A server gets so many light and heavy requests a second.
	light, heavy int
}

func (c knownCase) file() string {
	if c.python == "" {
		return fmt.Sprintf("%s-%d-%d.gil.gz", c.name, c.light, c.heavy)
	}
	return c.name + "-" + c.python + ".gil.gz"
}

func (c knownCase) path() string { return "testdata/recordings/" + c.file() }

var programs = []knownCase{
	{name: "two_hogs", python: "3.13", cause: Contention, gil: Yes, at: "crunch", says: "only one can at a time"},
	{name: "convoy", python: "3.13", cause: Contention, gil: Yes, at: "crunch", says: "server-1 gives up the GIL in serve"},
	{name: "short_searches", python: "3.13", cause: Contention, gil: Yes, at: "is_duplicate"},
	{name: "release_per_row", python: "3.13", cause: Contention, gil: Yes, at: "read_rows"},
	{name: "busy_poll", python: "3.13", cause: Contention, gil: Yes},
	{name: "tiny_tasks", python: "3.13", cause: Contention, gil: Yes, says: "send them in batches"},
	{name: "gil_back_on", python: "3.14t", cause: Contention, gil: Yes, at: "crunch", says: "Importing unsafe turned it on"},
	{name: "gunicorn_threads", light: 50, heavy: 3, cause: Contention, gil: Yes, at: "aggregate"},
	{name: "dask_apply", cause: Contention, gil: Yes, at: "label"},
	{name: "pixel_loop", cause: Contention, gil: Yes, at: "mean_red"},
	{name: "data_loader", cause: Contention, gil: Yes, at: "tokenize"},

	{name: "long_call", python: "3.13", cause: LongHold, gil: Yes, at: "parse"},
	{name: "long_search", python: "3.13", cause: LongHold, gil: Yes, at: "is_duplicate"},
	{name: "late_signal", python: "3.13", cause: LongHold, gil: Yes, at: "late_signal", says: "A signal"},
	{name: "collector", python: "3.13", cause: Collector, gil: Yes, at: "tidy"},
	{name: "collections_on_a_loop", python: "3.13", cause: Collector, gil: No, at: "serve"},
	{name: "growing_heap", python: "3.13", cause: Collector, gil: No, at: "growing_heap", says: "in all.\n"},
	{name: "stopped_world", python: "3.14t", cause: Collector, gil: No, at: "tidy"},

	{name: "blocked_asyncio", light: 60, heavy: 12, cause: StalledLoop, gil: No, at: "fetch_profile"},
	{name: "blocked_uvloop", light: 60, heavy: 12, cause: StalledLoop, gil: No, at: "fetch_profile"},
	{name: "gunicorn_gevent", light: 50, heavy: 3, cause: StalledLoop, gil: No, at: "aggregate"},

	{name: "many_processes", python: "3.13", cause: Cores, gil: No, says: "more busy threads or processes than cores"},
	{name: "many_hashers", python: "3.13", cause: Cores, at: "hashing"},
	{name: "no_pixel_loop", cause: Cores, at: "thumbnail"},
	{name: "hog_in_a_quota", python: "3.13", cause: Quota, says: "may use 0.5 cores"},
	{name: "bursts_in_a_quota", python: "3.13", cause: Quota, at: "burst"},
	{name: "hashers_in_a_quota", python: "3.13", cause: Quota, at: "hashing"},

	{name: "one_lock", python: "3.13", cause: Lock, gil: No, at: "client"},
	{name: "one_lock", python: "3.14t", cause: Lock, gil: No, at: "client"},
	{name: "semaphore", python: "3.9", cause: Lock, gil: No, at: "client"},
	{name: "lock_kept_by_another", python: "3.13", cause: Lock, gil: No, at: "refresh", says: "reader (programs.py"},
	{name: "shared_log", python: "3.13", cause: Lock, gil: No, at: "audit"},
	{name: "connection_pool", cause: FullPool, gil: No, at: "handle", says: "pool of connections"},
	{name: "shared_dict", python: "3.14t", cause: Sharing, gil: No, at: "tally"},
	{name: "two_locks", python: "3.13", cause: Deadlock, gil: No, at: "transfer"},
	{name: "own_full_queue", python: "3.13", cause: Deadlock, gil: No, at: "follow"},
	{name: "mutex_and_gil", python: "3.13", cause: Deadlock, gil: Yes, at: "peek"},

	{name: "small_pool", python: "3.13", cause: FullPool, gil: No},
	{name: "small_pool_behind_asyncio", python: "3.11", cause: FullPool, gil: No},
	{name: "slow_consumers", python: "3.9", cause: FullPool, gil: No, at: "worker"},
	{name: "small_pool_that_nobody_watches", python: "3.13", cause: FullPool, gil: No, at: "fetch"},
	{name: "growing_queue", python: "3.9", cause: FullPool, gil: No, at: "upload"},
	{name: "queue_full_from_the_start", python: "3.13", cause: FullPool, gil: No, at: "upload"},
	{name: "anyio_at_its_limit", light: 5, heavy: 80, cause: FullPool, gil: No, at: "fetch_profile"},
	{name: "phases", python: "3.13", cause: FullPool, gil: Partly, at: "download"},

	// A recording cannot tell these apart.
	{name: "two_hogs", python: "3.14t", cause: Unknown, gil: No, at: "crunch", says: "reference counts move between the cores"},
	{name: "shared_object", python: "3.14t", cause: Unknown, gil: No, says: "reference counts move between the cores"},
	{name: "threads_of_c", python: "3.14t", cause: Unknown, gil: No, says: "The program used 1."},

	{name: "gunicorn_threads", light: 200, cause: Nothing, gil: No},
	{name: "gunicorn_threads", cause: Nothing, gil: No},
	{name: "call_off_the_loop", light: 60, heavy: 12, cause: Nothing, gil: No},
	{name: "anyio_below_its_limit", light: 5, heavy: 80, cause: Nothing, gil: No},
	{name: "queue_that_stays_short", python: "3.13", cause: Nothing, gil: No},
	{name: "large_tasks", python: "3.13", cause: Nothing, gil: No},
	{name: "long_tasks_that_feed_a_queue", python: "3.13", cause: Nothing, gil: No},
	{name: "one_long_task_each", python: "3.13", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "idle_server", python: "3.13", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "sleepers", python: "3.13", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "roomy_pool", python: "3.13", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "idle_consumers", python: "3.9", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "idle_simple_queue", python: "3.13", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "bursts_on_simple_queue", python: "3.11", cause: Nothing, gil: No, says: "mostly sleep"},
	{name: "two_hashers", python: "3.13", cause: Nothing, gil: No, says: "computes for"},
	{name: "one_hog", python: "3.13", cause: Nothing, gil: No, says: "crunch-0 computes for"},
}

func TestRealProgramsGetTheirVerdicts(t *testing.T) {
	for _, c := range programs {
		t.Run(strings.TrimSuffix(c.file(), ".gil.gz"), func(t *testing.T) {
			if *update {
				record(t, c)
			}
			v, site := examine(t, open(t, c.path()), 0, 0).Verdict, trace.Site{}
			if v.Site != nil {
				site = *v.Site
			}
			blamed := cmp.Or(site.Caller, site.Frame).Function
			if v.Cause != c.cause || v.GIL != cmp.Or(c.gil, v.GIL) || !strings.HasSuffix(blamed, c.at) || !strings.Contains(english(v), c.says) {
				t.Errorf("want %+v; got %s (%s) at %s:\n%s", c, v.Cause, v.GIL, blamed, english(v))
			}
		})
	}
}

// These were recorded with three frames a site, and no samples.
func TestOlderRecordingsKeepAVerdict(t *testing.T) {
	for name, want := range map[string]Cause{
		"two_hogs-3.13": Contention, "convoy-3.13": Contention, "convoy-3.9": Contention, "long_call-3.13": LongHold,
		"collector-3.13": Collector, "many_processes-3.13": Cores, "one_lock-3.13": Lock, "one_lock-3.14t": Lock,
		"semaphore-3.9": Lock, "small_pool-3.13": FullPool, "slow_consumers-3.9": FullPool,
		"roomy_pool-3.13": Nothing, "idle_server-3.13": Nothing, "idle_consumers-3.9": Nothing,
		// They cannot tell a Lock from a SimpleQueue, nor see a task that nobody waits for.
		"lock_kept_by_another-3.13": Unknown, "idle_simple_queue-3.13": Unknown, "small_pool_that_nobody_watches-3.13": Unknown,
		"long_tasks_that_feed_a_queue-3.13": Unknown, "two_hogs-3.14t": Unknown,
	} {
		if v := examine(t, open(t, "testdata/format1/"+name+".gil.gz"), 0, 0).Verdict; v.Cause != want {
			t.Errorf("%s: want %s, got %s:\n%s", name, want, v.Cause, english(v))
		}
	}
}

// These have no program in testdata, so -update leaves them as they are.
func TestKeptRecordingsHaveOneCause(t *testing.T) {
	for _, c := range []knownCase{
		{name: "template", cause: Contention, at: "render_digest"},          // and not Jinja's generated code
		{name: "gunicorn_connections", cause: FullPool, at: "load_invoice"}, // Python's exit stalls no loop
		{name: "slow_log", cause: Lock, at: "process_order"},                // more threads would queue at the lock
		{name: "photos", cause: Cores, at: "sharpen"},                       // or for a core
	} {
		v := examine(t, open(t, "testdata/kept/"+c.name+".gil.gz"), 0, 0).Verdict
		if v.Cause != c.cause || cmp.Or(v.Site.Caller, v.Site.Frame).Function != c.at || len(v.Also) > 0 {
			t.Errorf("%s at %+v, also %v:\n%s", c.name, v.Site, v.Also, english(v))
		}
	}
}

func TestDaemonsThatBlockEachOtherAreInADeadlock(t *testing.T) {
	v := examine(t, open(t, "testdata/kept/stuck_daemons.gil.gz"), 0, 0).Verdict
	if v.Cause != Deadlock || v.Site.Frame.Function != "transfer" {
		t.Errorf("at %+v:\n%s", v.Site, english(v))
	}
}

func TestOtherProgramsDoNotHideALock(t *testing.T) {
	v := examine(t, open(t, "testdata/kept/lock_on_busy_cores.gil.gz"), 0, 0).Verdict
	if v.Cause != Lock || len(v.Also) != 1 || v.Also[0].Cause != Cores {
		t.Errorf("also %v:\n%s", v.Also, english(v))
	}
}

func TestAScriptIsOneJobThroughItsCalls(t *testing.T) {
	d := examine(t, open(t, "testdata/kept/pandas_script.gil.gz"), 0, 0)
	if h := d.Handlers[0]; h.Function.Function != "main" || h.Latency.Count != 1 || h.Latency.Total < 0.9*d.Range.End {
		t.Errorf("got %+v, in %g s", h, d.Range.End)
	}
}

func TestJobsThatLackACoreShowIt(t *testing.T) {
	split := examine(t, open(t, "testdata/kept/photos.gil.gz"), 0, 0).Handlers[0].Slowest.Split
	if *split.Core < max(split.Blocked, split.Running) {
		t.Errorf("%g s of waiting for a core, in %+v", *split.Core, split)
	}
}

func TestEachHalfOfASteadyRunHasTheVerdictOfTheWhole(t *testing.T) {
	for _, c := range programs {
		run := open(t, c.path())
		whole := examine(t, run, 0, 0)
		if c.light == 0 && !slices.Contains([]string{"convoy", "one_lock", "small_pool", "roomy_pool", "two_locks"}, c.name) {
			continue
		}
		busy := whole.Groups[0].Range
		start, end := trace.Time(busy.Start*1e9), trace.Time(busy.End*1e9)
		for _, half := range [][2]trace.Time{{start, (start + end) / 2}, {(start + end) / 2, end}} {
			if v := examine(t, run, half[0], half[1]).Verdict; v.Cause != c.cause {
				t.Errorf("%s, in %v:\n%s", c.file(), half, english(v))
			}
		}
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
	d := examine(t, open(t, "testdata/recordings/convoy-3.13.gil.gz"), 0, 0)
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
	run := open(t, "testdata/recordings/long_call-3.13.gil.gz")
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
