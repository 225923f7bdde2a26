package remedy

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
	"gilscope/trace/tracetest"
)

func study(t *testing.T, run *trace.Trace, from, to trace.Time) *Subject {
	t.Helper()
	found := tracetest.Feed(t, diagnosis.New(from, to), run).Finish()
	s, err := Study(t.Context(), model.Run, found, tracetest.Feed(t, derive.NewRangeObserver(from, to), run), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func simulated(t *testing.T, threads string) *trace.Trace {
	t.Helper()
	return spectest.Run(t, "duration: 1s\nthreads: "+threads)
}

const recordings = "../../../trace/diagnosis/testdata/recordings/"

func recorded(t *testing.T, name string) *trace.Trace {
	t.Helper()
	file, err := os.Open(recordings + name + ".gil.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var run trace.Trace
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		err = trace.Read(unzipped, &run)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &run
}

// advised returns the fixes, and their kinds with spaces between.
func advised(t *testing.T, s *Subject, thread string) (fixes []Fix, kinds string) {
	t.Helper()
	advice, err := s.Advise(t.Context(), model.Run, thread)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range advice.Fixes {
		if f.Title.In("zh") == "" || f.Change.In("zh") == "" || f.Gain.In("zh") == "" || (f.Times == "") != (len(f.Effects) == 0) {
			t.Errorf("incomplete: %+v", f)
		}
		kind, _, _ := strings.Cut(f.ID, "=")
		kinds += " " + kind
	}
	return advice.Fixes, strings.TrimSpace(kinds)
}

func TestRealProgramsGetTheFixesThatAddressTheirVerdicts(t *testing.T) {
	for _, c := range []struct{ recording, kinds, at string }{
		{"gunicorn_threads-50-3", "offload cheaper interval", "aggregate"},
		{"dask_apply-0-0", "process cheaper free-threading", "label"},
		{"data_loader-0-0", "process cheaper fewer-releases interval", "tokenize"},
		{"release_per_row-3.13", "fewer-releases threads process", "read_rows"},
		{"busy_poll-3.13", "stop-polling", "busy_poll"},
		{"tiny_tasks-3.13", "batch", "pool_of_processes"},
		{"gil_back_on-3.14t", "gil-off process cheaper", "crunch"},
		{"long_call-3.13", "cheaper process", "parse"},
		{"late_signal-3.13", "cheaper", "late_signal"},
		{"collections_on_a_loop-3.13", "gc-freeze gc-less", "serve"},
		{"stopped_world-3.14t", "gc-call gc-freeze", "tidy"},
		{"growing_heap-3.13", "gc-off gc-less", "growing_heap"},
		{"own_full_queue-3.13", "unbounded", "follow"},
		{"shared_log-3.13", "own-client", "audit"}, // with no folders, it is any library's lock
		{"blocked_uvloop-60-12", "off-loop", "fetch_profile"},
		{"gunicorn_gevent-50-3", "off-loop cheaper", "aggregate"},
		{"no_pixel_loop-0-0", "cheaper cores", "thumbnail"},
		{"hog_in_a_quota-3.13", "quota cheaper", "crunch"},
		{"connection_pool-0-0", "connections", "handle"},
		{"semaphore-3.9", "connections shorter-lock", "client"},
		{"../kept/one_connection", "own-client shorter-lock", "run_query"},
		{"../kept/slow_log", "log-writers", "process_order"},
		{"../kept/photos", "cheaper cores", "sharpen"},
		{"../kept/lock_on_busy_cores", "shorter-lock cheaper", "add_document"},
		{"../kept/crowded_out", "threads cheaper cores", "compress_archive"},
		{"collector-3.13", "gc-call gc-freeze", "tidy"},
		{"shared_object-3.14t", "private-copy", ""},
		{"lock_kept_by_another-3.13", "shorter-lock", "refresh"},
		{"shared_dict-3.14t", "private-copy", "tally"},
		{"phases-3.13", "threads process", "download"},
		{"two_locks-3.13", "lock-order", "transfer"},
		{"mutex_and_gil-3.13", "release-first", "peek"},
		{"call_off_the_loop-60-12", "", ""},
		{"roomy_pool-3.13", "", ""},
	} {
		t.Run(c.recording, func(t *testing.T) {
			t.Parallel()
			fixes, kinds := advised(t, study(t, recorded(t, c.recording), 0, 0), "")
			if kinds != c.kinds {
				t.Fatalf("got %q, want %q", kinds, c.kinds)
			}
			if len(fixes) > 0 && (!strings.HasSuffix(fixes[0].Site.Function, c.at) || fixes[0].Site.Dir != "") {
				t.Errorf("the first is at %+v, not %s", fixes[0].Site, c.at)
			}
		})
	}
}

func TestAThreadThatAServerStartedStaysAndSendsItsWorkAway(t *testing.T) {
	run := recorded(t, "convoy-3.13")
	if _, kinds := advised(t, study(t, run, 0, 0), ""); !strings.HasPrefix(kinds, "process") {
		t.Errorf("a thread of the program's own gets %q", kinds)
	}
	for i, f := range run.Meta.Functions {
		if f.Name == "Thread.run" {
			run.Meta.Functions[i].File = "socketserver.py"
		}
	}
	if _, kinds := advised(t, study(t, run, 0, 0), ""); !strings.HasPrefix(kinds, "offload") {
		t.Errorf("a server's thread gets %q", kinds)
	}
}

func TestAFixSuitsTheLibraryThatItIsAbout(t *testing.T) {
	for _, c := range []struct{ recording, folder, code string }{
		{"shared_log-3.13", "logging", "QueueHandler"},
		{"anyio_at_its_limit-5-80", "uvicorn", "total_tokens = 6"},
		{"small_pool-3.13", "futures", "max_workers"},
		{"small_pool-3.13", "gunicorn", "gunicorn --threads"},
	} {
		run := recorded(t, c.recording)
		for i := range run.Meta.Functions {
			run.Meta.Functions[i].Dir = "/lib/python3/" + c.folder + "/"
		}
		if fixes, _ := advised(t, study(t, run, 0, 0), ""); !strings.Contains(fixes[0].Code, c.code) {
			t.Errorf("%s in %s gets %q", c.recording, c.folder, fixes[0].Code)
		}
	}
}

func TestTimeInCIsNotPutDownToSlowPython(t *testing.T) {
	if fixes, _ := advised(t, study(t, recorded(t, "../kept/photos"), 0, 0), ""); !strings.Contains(fixes[0].Title.String(), "less to do") {
		t.Errorf("got %s", fixes[0].Title)
	}
}

func TestAPasswordHashIsNeverMadeCheaper(t *testing.T) {
	blamed := map[string]string{"../kept/photos": "sharpen", "long_call-3.13": "parse", "hog_in_a_quota-3.13": "crunch"}
	for recording, function := range blamed {
		run := recorded(t, recording)
		for i, f := range run.Meta.Functions {
			if strings.HasSuffix(f.Name, function) {
				run.Meta.Functions[i].Name = "hash_password"
			}
		}
		if _, kinds := advised(t, study(t, run, 0, 0), ""); kinds == "" || strings.Contains(kinds, "cheaper") {
			t.Errorf("%s gets %q", recording, kinds)
		}
	}
}

func TestARateLeavesOutAServersChores(t *testing.T) {
	threads := diagnosis.Party{Name: "pool", Threads: 8}
	request := diagnosis.Handler{Function: &trace.Frame{Function: "orders"}, Threads: threads}
	request.Latency.Count, request.Latency.Total = 192, 14.9
	s := Subject{Diagnosis: &diagnosis.Diagnosis{Handlers: []diagnosis.Handler{request}}}
	for time, want := range map[float64]int64{15: 192, 30: 302} {
		if _, jobs := s.chiefJobs(diagnosis.Load{Party: threads, TakesWork: true, Jobs: 302, Time: time}); jobs != want {
			t.Errorf("in %g s, got %d jobs, want %d", time, jobs, want)
		}
	}
}

func TestUvicornGetsNoWorkersWithoutUvloop(t *testing.T) {
	p := proposer{setting: &diagnosis.Setting{Packages: map[string]bool{"uvicorn": true}}}
	p.workers()
	if code := p.proposals[0].Code; !strings.Contains(code, "--loop uvloop") {
		t.Errorf("got %q", code)
	}
}

func TestARangeGetsTheFixOfItsOwnPhase(t *testing.T) {
	run := recorded(t, "phases-3.13")
	if _, kinds := advised(t, study(t, run, 100*trace.Millisecond, 900*trace.Millisecond), ""); kinds != "threads" {
		t.Errorf("downloading gets %q", kinds)
	}
	if _, kinds := advised(t, study(t, run, 1050*trace.Millisecond, 0), ""); !strings.HasPrefix(kinds, "process") {
		t.Errorf("computing gets %q", kinds)
	}
}

func TestAnyRangeOfARecordingGetsSoundAdvice(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 9))
	names, _ := filepath.Glob(recordings + "*.gil.gz")
	random.Shuffle(len(names), func(a, b int) { names[a], names[b] = names[b], names[a] })
	for _, name := range names[:12] {
		run := recorded(t, strings.TrimSuffix(filepath.Base(name), ".gil.gz"))
		end := run.Events[len(run.Events)-1].At
		from := trace.Time(random.Int64N(int64(end / 2)))
		s := study(t, run, from, from+trace.Time(random.Int64N(int64(end))))
		fixes, _ := advised(t, s, "")
		if len(fixes) > 0 && !slices.Contains(diagnosis.Problems, s.Diagnosis.Verdict.Cause) && !s.Diagnosis.Setting.SideBySide {
			t.Errorf("%s has a fix for %s", name, s.Diagnosis.Verdict.Cause)
		}
		if _, err := json.Marshal(fixes); err != nil { // as for a gain that is no number
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestImportsAreNoPartOfALoneThreadsLoop(t *testing.T) {
	// The imports make more calls than the requests do.
	text, err := study(t, recorded(t, "blocked_uvloop-60-12"), 0, 0).Derived.YAML()
	if err != nil || !strings.Contains(string(text), "sleep: 50ms # fetch_profile") {
		t.Errorf("got %s, %v", text, err)
	}
}

const convoy = "[{name: hog, steps: [python: forever]}, {name: server, steps: [{repeat: forever, steps: [io: 1ms, python: 500us]}]}]"

func TestAConvoyGainsWhatItsWaitsCost(t *testing.T) {
	for _, from := range []trace.Time{0, 400 * trace.Millisecond} {
		s := study(t, simulated(t, convoy), from, 0)
		before := string(s.Derived.Experiment.YAML())
		fixes, kinds := advised(t, s, "")
		if kinds != "process cheaper interval" {
			t.Fatalf("got %q", kinds)
		}
		// A turn of 6.5 ms loses its 5 ms of waiting, or 4 of them.
		for i, want := range map[int]float64{0: 1000 / 1.5, 2: 1000 / 2.5} {
			if e := fixes[i].Effects[0]; math.Abs(e.After/want-1) > 0.07 || math.Abs(e.Before*6.5/1000-1) > 0.07 {
				t.Errorf("%s has %+v, and not %.0f a second", fixes[i].ID, e, want)
			}
		}
		if string(s.Derived.Experiment.YAML()) != before {
			t.Error("a fix changed the experiment that it was made from")
		}
	}
}

func TestAReplayThatDoesNotMatchGivesNoNumber(t *testing.T) {
	run := simulated(t, convoy)
	run.Meta.Interpreters[0].SwitchInterval *= 2
	if fixes, _ := advised(t, study(t, run, 0, 0), ""); fixes[0].ID != "process=hog" || fixes[0].Times != "" {
		t.Errorf("got %s with %q", fixes[0].ID, fixes[0].Times)
	}
}

func TestTheAdviceIsForTheThreadAsked(t *testing.T) {
	s := study(t, simulated(t, convoy), 0, 0)
	if _, kinds := advised(t, s, "SERVER"); kinds != "process cheaper interval" {
		t.Errorf("the victim gets %q", kinds)
	}
	if _, err := s.Advise(t.Context(), model.Run, "nobody"); !errors.Is(err, ErrNoThread) || !strings.Contains(err.Error(), "hog, server") {
		t.Errorf("got %v", err)
	}
	if _, kinds := advised(t, study(t, recorded(t, "convoy-3.13"), 0, 0), "crunch-0"); kinds != "" {
		t.Errorf("a thread that never waits gets %q", kinds)
	}
}

func TestInterpreterPoolsAreNamedOnlyWhereTheyExist(t *testing.T) {
	for python, want := range map[string]bool{"3.9": false, "3.13.1": false, "3.14.0": true} {
		run := simulated(t, convoy)
		run.Meta.Python = python
		if fixes, _ := advised(t, study(t, run, 0, 0), ""); strings.Contains(fixes[0].Change.String(), "InterpreterPool") != want {
			t.Errorf("%s: %s", python, fixes[0].Change)
		}
	}
}

func TestEveryDocumentedIDChangesTheExperiment(t *testing.T) {
	s := study(t, simulated(t, `[{name: parser, steps: [{repeat: forever, steps: [native: 73ms, sleep: 5ms]}]},
  {name: beat, steps: [{repeat: forever, every: 10ms, steps: [python: 50us]}]}]`), 0, 0)
	seen := []string{string(s.Derived.Experiment.YAML())}
	for _, id := range []string{
		"interval=100us", "release=parser", "process=PARSER", "interpreter=parser", "offload=parser", "threads=2:parser", "pin", "free-threading",
	} {
		e := s.Variant(id)
		if e == nil || slices.Contains(seen, string(e.YAML())) {
			t.Fatalf("%s changes nothing", id)
		}
		seen = append(seen, string(e.YAML()))
	}
	for _, id := range []string{"", "cheaper", "interval=soon", "process=nobody", "threads=0:parser", "release=beat", "offload=beat"} {
		if s.Variant(id) != nil {
			t.Errorf("%q is taken", id)
		}
	}
}
