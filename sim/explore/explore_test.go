package explore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func experiment(t testing.TB, python, source string) *spec.Experiment {
	t.Helper()
	e, err := spec.ParseProgram([]byte(source))
	if err == nil {
		e, err = e.With("python=" + python)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func explored(t testing.TB, python, source string) *Report {
	t.Helper()
	report, err := Run(t.Context(), experiment(t, python, source), Options{}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return report
}

// replay runs an outcome's link as the page would, and checks that it ends so.
func replay(t *testing.T, o *Outcome) *sim.Result {
	t.Helper()
	link, err := spec.ParseLink(o.Link)
	if err != nil {
		t.Fatal(err)
	}
	validator := trace.NewValidator()
	result, err := sim.Run(t.Context(), sim.Job{Experiment: link.Experiment}, sim.Options{Sinks: []trace.Sink{validator}})
	if err = cmp.Or(err, validator.Finish()); err != nil {
		t.Fatalf("%s: %v", o.Schedule, err)
	}
	console := trace.Console{Output: result.Output}
	stdout, stderr, ending := console.Text(trace.Stdout), console.Text(trace.Stderr), result.Summary.Ending
	endings := map[Ending][]string{Finished: {"finished"}, Raised: {"finished", "stalled"}, Deadlock: {"stalled"}, Limit: {"over-budget"}}
	if stdout != o.Stdout || !strings.Contains(stderr, o.Exception) || strings.Contains(stderr, "Traceback") != (o.Ending == Raised) ||
		!slices.Contains(endings[o.Ending], fmt.Sprint(ending)) {
		t.Errorf("%s should give %s, but is %v with %q and %q", o.Schedule, describe(o), ending, stdout, stderr)
	}
	if notes := words.English.Each(result.Notes); o.Ending != Limit && !slices.Contains(notes, o.Story.String()) {
		t.Errorf("%s: the notes %q lack %q", o.Schedule, notes, o.Story)
	}
	return result
}

var versions = []string{"2.7", "3.9", "3.13", "3.14t"}

// A classic is a program that says how it can fail, and has a switch that mends it.
type classic struct{ name, broken, mended, endings, versions string }

func classics(t testing.TB) (all []classic) {
	paths, _ := filepath.Glob("testdata/*.py")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		claim := regexp.MustCompile(`it can end in (.*) on: (.*)`).FindStringSubmatch(string(text))
		mended := strings.Replace(string(text), "MENDED = False", "MENDED = True", 1)
		all = append(all, classic{filepath.Base(path), string(text), mended, claim[1], claim[2]})
	}
	if len(all) < 20 {
		t.Fatalf("there are only %d classics", len(all))
	}
	return all
}

func TestClassicProblemsFailUntilTheyAreMended(t *testing.T) {
	t.Parallel()
	for _, c := range classics(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, python := range versions {
				broken, mended := explored(t, python, c.broken), explored(t, python, c.mended)
				if fails := slices.Contains(strings.Fields(c.versions), python); broken.Fails() != fails || !broken.Complete {
					t.Errorf("on %s it fails: %t, want %t. %s", python, broken.Fails(), fails, broken.Extent)
				}
				if mended.Fails() || !mended.Complete {
					t.Errorf("mended, on %s: %s %s", python, mended.Outcomes[0].Story, mended.Extent)
				}
				for _, o := range slices.Concat(broken.Outcomes, mended.Outcomes) {
					if o.Ending != Finished && !strings.Contains(c.endings, string(o.Ending)) {
						t.Errorf("on %s it ends in %s", python, describe(&o))
					}
					replay(t, &o)
				}
			}
		})
	}
}

func TestTheLinksOfGeneratedProgramsReplay(t *testing.T) {
	t.Parallel()
	for seed := range 25 {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		for _, o := range explored(t, versions[seed%len(versions)], randomProgram(random)).Outcomes {
			replay(t, &o)
		}
	}
}

// threaded runs the functions in threads of their own, and then the last lines.
func threaded(source, functions, last string) string {
	return "import threading, time\n" + source + "\nthreads = [threading.Thread(target=f) for f in (" + functions + ",)]\n" +
		"for t in threads: t.start()\nfor t in threads: t.join()\n" + last + "\n"
}

func counter(times int) string {
	return threaded(fmt.Sprintf("n = 0\ndef add():\n    global n\n    for _ in range(%d):\n        n += 1", times), "add, add", "print(n)")
}

func outputs(report *Report) (all []string) {
	for _, o := range report.Outcomes {
		all = append(all, strings.TrimSpace(o.Stdout))
	}
	slices.Sort(all)
	return all
}

func TestTheVersionDecidesWhetherAnUpdateCanBeLost(t *testing.T) {
	t.Parallel()
	for python, want := range map[string]string{"2.7": "2 3 4", "3.9": "2 3 4", "3.10": "4", "3.13": "4", "3.14t": "2 3 4"} {
		report := explored(t, python, counter(2))
		if got := strings.Join(outputs(report), " "); got != want || !report.Complete {
			t.Errorf("%s prints %s, want %s. %s", python, got, want, report.Extent)
		}
	}
	lost := explored(t, "3.9", counter(1)).Outcomes[1]
	const story = "Thread-1 (add) read n on line 6 and was stopped, Thread-2 (add) changed it on line 6, " +
		"and Thread-1 (add) then wrote over that change on line 6."
	read := trace.Conflict{Thread: 1, Line: 6, Kind: trace.Reads, Name: "n"}
	if lost.Story.String() != story || lost.Switches != 4 || len(lost.Conflicts) != 3 || lost.Conflicts[0] != read {
		t.Errorf("the lost update is %+v", lost)
	}
	if findings := replay(t, &lost).Summary.Findings; len(findings) != 1 || findings[0].Kind != analysis.LostUpdate {
		t.Errorf("its link has the findings %+v", findings)
	}
}

func TestALongLoopShowsItsRaceAndIsNotCalledComplete(t *testing.T) {
	t.Parallel()
	report, err := Run(t.Context(), experiment(t, "3.9", counter(100_000)), Options{Schedules: 1500}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := outputs(report); report.Complete || len(got) < 2 || !slices.Contains(got, "200000") {
		t.Errorf("it prints %v. %s", got, report.Extent)
	}
	replay(t, &report.Outcomes[len(report.Outcomes)-1])
}

func TestPollingDoesNotTrapTheSearch(t *testing.T) {
	t.Parallel()
	const setter = "\ndef go():\n    global flag\n    flag = True\n    jobs.put(1)\n    event.set()\n    lock.release()"
	for loop, isComplete := range map[string]bool{
		"while not flag: pass":                    true,
		"while not flag: time.sleep(0.1)":         true,
		"while not event.wait(0.5): pass":         true,
		"while not event.is_set(): time.sleep(1)": true,
		"while not lock.acquire(False): pass":     true,
		"while jobs.empty(): pass":                true,
		"while True:\n        try: jobs.get(timeout=1)\n        except queue.Empty: continue\n        break": true,
		"n = 0\n    while not flag: n += 1":         false,
		"while not flag: print('.'); time.sleep(1)": false,
	} {
		source := "import queue\nflag, jobs, event, lock = False, queue.Queue(), threading.Event(), threading.Lock()\nlock.acquire()\n" +
			"def poll():\n    " + loop + setter
		for _, python := range []string{"3.9", "3.13"} {
			report, err := Run(t.Context(), experiment(t, python, threaded(source, "poll, go", "print('done')")), Options{Schedules: 1000}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if report.Complete != isComplete || report.Fails() || !strings.HasSuffix(report.Outcomes[0].Stdout, "done\n") {
				t.Errorf("%s on %s gives %s. %s", loop, python, describe(&report.Outcomes[0]), report.Extent)
			}
		}
	}
}

func TestPrintedTimesTellNoOutcomesApart(t *testing.T) {
	t.Parallel()
	const work = `import logging, datetime
logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
n, start = 0, time.perf_counter()
def add():
    global n
    seen = n
    time.sleep(0.25 + seen)
    n = seen + 1`
	const prints = `took = time.perf_counter() - start
logging.info("%d in %8.3f", n, took)
print(n, f"{took:.2f}s", int(took * 1000), datetime.datetime.now(), time.strftime("%H:%M:%S"))`
	report := explored(t, "3.13", threaded(work, "add, add", prints))
	if len(report.Outcomes) != 2 || !report.Complete {
		t.Errorf("the outcomes are %q. %s", outputs(report), report.Extent)
	}
	for _, o := range report.Outcomes {
		replay(t, &o)
	}
	if report := explored(t, "3.13", threaded(work, "add, add", "assert time.perf_counter() - start < 5")); report.Complete {
		t.Error("the search of a program that acts on the time is called complete")
	}
}

func TestAnOutcomeSaysIfItNeedsATimeout(t *testing.T) {
	t.Parallel()
	source := threaded("e = threading.Event()\ndef wait(): print(e.wait(3600))", "wait, e.set", "")
	report := explored(t, "3.13", source)
	if len(report.Outcomes) != 2 {
		t.Fatalf("the outcomes are %q", outputs(report))
	}
	for _, o := range report.Outcomes {
		if expires := o.Stdout == "False\n"; o.Timeout != expires || strings.Contains(o.Story.String(), "timeout") != expires {
			t.Errorf("%s: %s", describe(&o), o.Story)
		}
		replay(t, &o)
	}
}

func TestADaemonMayOrMayNotGetToPrint(t *testing.T) {
	t.Parallel()
	const source = "import threading\ndef talk():\n    print(1)\n    print(2)\nthreading.Thread(target=talk, daemon=True).start()\n"
	report := explored(t, "3.13", source)
	if got := outputs(report); !slices.Equal(got, []string{"", "1", "1\n2"}) || !report.Complete {
		t.Errorf("it prints %q. %s", got, report.Extent)
	}
	for _, o := range report.Outcomes {
		replay(t, &o)
	}
}

func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	t.Parallel()
	for _, budget := range []int{40, 600} {
		var first []byte
		for _, workers := range []int{1, 2, 7} {
			report, err := Run(t.Context(), experiment(t, "3.9", counter(4)), Options{Workers: workers, Schedules: budget}, nil)
			if err != nil || report.Complete {
				t.Fatal(report, err)
			}
			text, _ := json.Marshal(report)
			if first == nil {
				first = text
			}
			if !bytes.Equal(text, first) {
				t.Errorf("%d workers give\n%s\nand one gives\n%s", workers, text, first)
			}
		}
	}
}

func TestWhatCannotBeExploredIsRefusedByName(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"import multiprocessing\nmultiprocessing.Process(target=print).start()": "uses multiprocessing",
		"import signal\nsignal.alarm(1)":                                        "uses signal",
		"import threading\nthreading.Thread(target=lambda: open('x')).start()":  "open",
		"def f(:": "line 1",
	} {
		_, err := Run(t.Context(), experiment(t, "3.13", source), Options{}, nil)
		if !sim.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestASearchStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if _, err := Run(ctx, experiment(t, "3.9", counter(50)), Options{}, func(*Report) { stop() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALoopWithNoWayOutIsNoDeadlock(t *testing.T) {
	t.Parallel()
	for loop, want := range map[string]Ending{
		"while True: pass": Limit, "while True: time.sleep(1)": Limit, "while threads: pass": Deadlock,
		"while True:\n        if not threads: break": Deadlock, "while True:\n        if not threads: return": Deadlock,
	} {
		for _, python := range versions {
			report := explored(t, python, threaded("def spin():\n    "+loop, "spin", ""))
			if len(report.Outcomes) != 1 || report.Outcomes[0].Ending != want || report.Complete != (want == Deadlock) {
				t.Fatalf("%s on %s gives %s. %s", loop, python, describe(&report.Outcomes[0]), report.Extent)
			}
			replay(t, &report.Outcomes[0])
		}
	}
}

func TestASearchKnowsAboutHowMuchMemoryItKeeps(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	explored(t, "3.9", counter(1)) // which loads what all searches share
	before, measured := live(), false
	_, err := Run(t.Context(), experiment(t, "3.9", counter(30)), Options{Schedules: 5000}, func(report *Report) {
		if report.Spent > 0.7 && !measured {
			measured = true
			if kept := live() - before; report.Bytes < kept/2 || report.Bytes > 3*kept {
				t.Errorf("it keeps %d bytes, and says %d", kept, report.Bytes)
			}
		}
	})
	if err != nil || !measured {
		t.Fatal(err, measured)
	}
}
