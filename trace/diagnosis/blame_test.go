package diagnosis

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

// slowBlame visits every waiter at every event, and returns how long each thread waited for each other.
func slowBlame(run *trace.Trace, from, to trace.Time) map[[2]string]trace.Time {
	waited := map[[2]string]trace.Time{}
	threads, now := make([]trace.Status, len(run.Meta.Threads)), from
	for _, e := range run.Events {
		spent := min(max(e.At, from), to) - now
		now += spent
		for h := 0; h < len(threads) && spent > 0; h++ {
			for w := 0; w < len(threads) && threads[h].Holding; w++ {
				if waiter, holder := &run.Meta.Threads[w], &run.Meta.Threads[h]; threads[w].Waiting && waiter.Interpreter == holder.Interpreter {
					waited[[2]string{waiter.Name, holder.Name}] += spent
				}
			}
		}
		if e.Thread != trace.NoThread {
			threads[e.Thread].Apply(&e)
		}
	}
	return waited
}

func checkBlame(t *testing.T, run *trace.Trace, from, to trace.Time) {
	t.Helper()
	d, want := examine(t, run, from, to), slowBlame(run, from, to)
	byHolder, total := map[string]float64{}, 0.0
	for pair, waited := range want {
		byHolder[pair[1]] += waited.Seconds()
		total += waited.Seconds()
	}
	if !near(d.Caused, total) || len(d.Holders) != min(len(byHolder), listedMax) {
		t.Fatalf("%d holders caused %g s, want %d and %g", len(d.Holders), d.Caused, len(byHolder), total)
	}
	for _, h := range d.Holders {
		if !near(h.Caused, byHolder[h.Name]) {
			t.Fatalf("%+v, want %g", h, byHolder[h.Name])
		}
	}
	paired := 0.0
	for _, p := range d.Pairs {
		paired += p.Waited
		if p.Waiter.Threads == 1 && p.Holder.Threads == 1 && p.Waiter.Name != "" && p.Holder.Name != "" &&
			!near(p.Waited, want[[2]string{p.Waiter.Name, p.Holder.Name}].Seconds()) {
			t.Fatalf("%+v, want %v", p, want[[2]string{p.Waiter.Name, p.Holder.Name}])
		}
	}
	if len(d.Pairs) < listedMax && !near(paired, total) {
		t.Fatalf("the pairs add up to %g s, want %g", paired, total)
	}
	for _, thread := range d.Threads {
		var counted int64
		for _, n := range thread.Histogram {
			counted += n
		}
		s := thread.Split
		if counted != thread.Waits.Count || !near(s.GIL, thread.Waits.Total) || min(*s.Core, s.Running, s.Blocked) < 0 ||
			s.GIL+*s.Core+s.Running+s.Blocked > (to-from).Seconds()+1e-9 {
			t.Fatalf("in %v, %+v", to-from, thread)
		}
	}
	if w := d.Worst; w != nil {
		s := w.Split
		if w.Spell.Start > w.Range.Start || w.Spell.End < w.Range.End || !near(s.GIL+*s.Core+s.Running+s.Blocked, w.Spell.End-w.Spell.Start) {
			t.Fatalf("the worst wait is %+v", w)
		}
	}
	if text, err := json.Marshal(d); err != nil || strings.Contains(string(text), ":null") || strings.Contains(string(text), "NaN") {
		t.Fatalf("%v: %s", err, text)
	}
}

func checkRanges(t *testing.T, run *trace.Trace, random *rand.Rand) {
	t.Helper()
	end := run.Events[len(run.Events)-1].At + 1
	checkBlame(t, run, 0, end)
	for range 3 {
		from := trace.Time(random.Int64N(int64(end)))
		checkBlame(t, run, from, from+1+trace.Time(random.Int64N(int64(end-from))))
	}
}

func TestBlameMatchesItsSlowTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(60) {
		run := spectest.Simulate(t, spectest.Random(seed), model.Options{MaxEvents: 3000, MaxSteps: 20_000})
		t.Logf("seed %d", seed)
		checkRanges(t, run, random)

		waits := map[string]analysis.Distribution{}
		for _, thread := range analysis.Summarize(run).Threads {
			waits[thread.Name] = thread.GILWait
		}
		for _, thread := range examine(t, run, 0, 0).Threads {
			if !reflect.DeepEqual(thread.Waits, waits[thread.Name]) {
				t.Fatalf("%s waited %+v, but the summary says %+v", thread.Name, thread.Waits, waits[thread.Name])
			}
		}
	}
	for _, program := range programs {
		t.Log(program.name)
		checkRanges(t, open(t, program.path()), random)
	}
}

func TestLargeGroupsAndCrowdsAreFolded(t *testing.T) {
	run := spectest.Run(t, `{duration: 400ms, threads: [{name: hog, count: 20, steps: [python: forever]}]}`)
	checkBlame(t, run, 0, trace.Second)
	if pairs := examine(t, run, 0, 0).Pairs; len(pairs) != 1 || pairs[0].Waiter != (Party{"hog", 20}) || pairs[0].Holder != pairs[0].Waiter {
		t.Errorf("the pairs are %+v", pairs)
	}

	run = spectest.Run(t, `{duration: 500ms, threads: [{name: hog, count: 80, steps: [python: forever]}]}`)
	for i, thread := range run.Meta.Threads {
		run.Meta.Threads[i].Group = thread.Name
	}
	checkBlame(t, run, 0, 3*trace.Second)
	if first := examine(t, run, 0, 0).Pairs[0]; first.Waiter != (Party{"", 80 - partiesMax}) {
		t.Errorf("the first pair is %+v", first)
	}
}

const request = `{"origin": "measured", "cores": 2, "interpreters": [{"protocol": "timed", "switch_interval_ns": 5000000}],
"threads": [{"name": "hog", "group": "hog"}, {"name": "server", "group": "server"}],
"functions": [
	{"name": "fib", "file": "app.py", "dir": "/srv/secret/"}, {"name": "reply", "file": "app.py", "dir": "/srv/secret/"},
	{"name": "send", "file": "net.py", "dir": "/srv/secret/", "library": true}],
"stacks": [{"caller": -1, "line": 3}, {"caller": -1, "function": 1, "line": 7}, {"caller": 1, "function": 2, "line": 9}]}
0s hog start
0s server start
0s server step io object=-1
0s hog request
0s hog acquire
100ms server request
106ms hog cpu-time value=106000000
106ms hog at-site
106ms hog release drop-request
106ms hog request
106ms server acquire
106ms server step python object=-1
109ms server cpu-time value=1000000
109ms server at-site object=2
109ms server release io
109ms server step io object=-1
109ms hog acquire
109.5ms server request
112ms hog cpu-time value=3000000
112ms hog at-site object=2
112ms hog release io
112ms hog step io object=-1
112ms server acquire
112ms server step python object=-1
113ms server cpu-time value=1000000
113ms server release io
113ms server step io object=-1
140ms server core-wait value=2000000
200ms - end finished`

func TestTheWorstWaitIsSplitWithinItsSpell(t *testing.T) {
	run := tracetest.Written(t, request)
	d := examine(t, run, 0, 0)
	want := &Wait{
		Thread: "server", Range: analysis.Range{Start: 0.1, End: 0.106}, Holder: "hog", Site: new(run.Meta.Site(0)),
		Spell: analysis.Range{Start: 0.1, End: 0.113},
		Split: Split{GIL: 0.0085, Core: new(0.002), Running: 0.002, Blocked: 0.0005},
	}
	if !reflect.DeepEqual(d.Worst, want) {
		t.Errorf("got %+v\nwant %+v", d.Worst, want)
	}
	// The hog's second hold ends in a call, but it goes on from where the hog was interrupted.
	if f := d.Functions; len(f) != 2 || f[0].Text().String() != "fib (app.py:3)" || !near(f[0].Caused, 0.0085) ||
		f[1].Text().String() != "the code before send (net.py:9) ← reply (app.py:7)" || !near(f[1].Caused, 0.003) {
		t.Errorf("the functions are %+v", f)
	}
}

func TestDirectoriesAreLeftOutOnRequest(t *testing.T) {
	d := examine(t, tracetest.Written(t, request), 0, 0)
	bare, _ := json.Marshal(d.WithoutDirs())
	whole, _ := json.Marshal(d)
	if strings.Contains(string(bare), "secret") || strings.Count(string(whole), "secret") < 5 {
		t.Errorf("without:\n%s\nwith:\n%s", bare, whole)
	}
}

func BenchmarkExamine(b *testing.B) {
	spectest.BenchmarkReader(b, func(run *trace.Trace) { examine(b, run, 0, 0) })
}

// Any trace that the validator passes may come from a file.
func FuzzExamine(f *testing.F) {
	f.Add(request, int64(0), int64(0))
	f.Add(stall, int64(5e7), int64(6e7))
	f.Fuzz(func(t *testing.T, text string, from, to int64) {
		run, err := tracetest.ParseText(text)
		if err != nil || run.Validate() != nil || from < 0 || to != 0 && to <= from {
			t.Skip()
		}
		if _, err := json.Marshal(examine(t, run, trace.Time(from), trace.Time(to))); err != nil {
			t.Error(err)
		}
	})
}
