package diagnosis

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func TestSimulatedRunsGetTheirVerdicts(t *testing.T) {
	const (
		hogs      = `{duration: 300ms, threads: [{name: hog, count: 2, steps: [python: forever]}]}`
		heartbeat = `{name: heart, steps: [{repeat: forever, steps: [sleep: 10ms]}]}`
		clients   = `{name: client, count: 4, steps: [{repeat: forever, steps: [{lock: l, steps: [io: 100us, io: 100us]}, io: 100us]}]}`
		longTasks = `{duration: 1s, threads: [{name: boss, steps: [{repeat: 2, steps: [put: q]}]},
			{name: w, count: 2, steps: [{get: q, steps: [{repeat: forever, steps: [io: 10ms]}]}]}]}`
		pool = `{duration: 1s, arrivals: [{queue: q, rate: 300}], threads: [{name: w, ` +
			`count: 2, steps: [{repeat: forever, steps: [{get: q, steps: [io: 10ms]}]}]}]}`
	)
	for _, c := range []struct {
		name, experiment string
		edits            []string
		cause            Cause
		gil              Answer
	}{
		{"two hogs", hogs, nil, Contention, Yes},
		{"two hogs on the old GIL", hogs, []string{"python=2.7", "duration=30ms"}, Contention, Yes},
		{"two hogs with one core", hogs, []string{"cores=1"}, Cores, Partly},
		{
			"four hogs with one core, and their starter",
			`{cores: 1, threads: [{steps: [start: hog, join: hog]}, {name: hog, count: 4, steps: [python: 30ms]}]}`, nil, Cores, Partly,
		},
		{"two hogs with no GIL", hogs, []string{"python=3.14t"}, Nothing, No},
		{"two processes", hogs, []string{"threads.hog.process=true"}, Nothing, No},
		{"six processes", hogs, []string{"threads.hog.process=true", "threads.hog.count=6"}, Cores, No},
		{"a heartbeat beside a hog", `{duration: 1s, threads: [{steps: [python: forever]}, ` + heartbeat + `]}`, nil, Contention, Yes},
		{
			"a call that holds", `{duration: 1s, threads: [{steps: [sleep: 100ms, {native: 200ms, gil: holds}]}, ` + heartbeat + `]}`,
			nil, LongHold, Yes,
		},
		{
			"a call that holds, and then a hog",
			`{duration: 1s, threads: [{steps: [{native: 200ms, gil: holds}, python: 100ms]}, ` + heartbeat + `]}`, nil, LongHold, Yes,
		},
		{"a call that releases", `{duration: 1s, threads: [{steps: [{native: 200ms, gil: releases}]}, ` + heartbeat + `]}`, nil, Nothing, No},
		{
			"a long collection with no GIL",
			`{python: 3.14t, duration: 5s, threads: [{steps: [{allocate: 3e6, fate: kept}]}, ` + heartbeat + `]}`, nil, Collector, No,
		},
		{
			"collections that are a small part of the work, with nobody to stop",
			`{python: 3.14t, duration: 9s, threads: [{steps: [{allocate: 3e6, fate: kept}, python: 8s]}, {steps: [sleep: forever]}]}`,
			nil, Nothing, No,
		},
		{"two hogs in half a core", hogs, []string{"cpu_quota=0.5"}, Quota, Partly},
		{"the same with no GIL", hogs, []string{"cpu_quota=0.5", "python=3.14t"}, Quota, No},
		{"two hogs with quota to spare", hogs, []string{"cpu_quota=1.5"}, Contention, Yes},
		{"a lock", `{duration: 300ms, threads: [` + clients + `]}`, nil, Lock, No},
		{"a lock whose owner waits for a hog", `{duration: 1s, threads: [{steps: [python: forever]}, ` + clients + `]}`, nil, Contention, Yes},
		{"a deadlock", `{threads: [{steps: [{lock: a, steps: [sleep: 1ms, {lock: b, steps: [python: 1us]}]}]},
			{steps: [{lock: b, steps: [sleep: 1ms, {lock: a, steps: [python: 1us]}]}]}]}`, nil, Deadlock, No},
		{"a small pool", pool, nil, FullPool, No},
		{"a small pool with no GIL", pool, []string{"python=3.14t"}, FullPool, No},
		{"a pool with one long task for each thread", longTasks, nil, Nothing, No},
		{"the same with tasks left over", longTasks, []string{"threads.boss.steps[0].repeat=3"}, FullPool, No},
		{"a large pool", pool, []string{"threads.w.count=16"}, Nothing, No},
	} {
		v := examine(t, spectest.Run(t, c.experiment, c.edits...), 0, 0).Verdict
		if v.Cause != c.cause || v.GIL != c.gil {
			t.Errorf("%s: want %s (the GIL: %s), got %s (%s):\n%s", c.name, c.cause, c.gil, v.Cause, v.GIL, english(v))
		}
		for _, line := range append(v.Evidence, v.Title, v.Text) {
			if !strings.ContainsFunc(line.In("zh"), func(r rune) bool { return unicode.Is(unicode.Han, r) }) ||
				strings.Contains(line.String()+line.In("zh"), "{") {
				t.Errorf("%s: %+v", c.name, line)
			}
		}
	}
}

func TestTheVerdictCountsCoresAsTheSummaryDoes(t *testing.T) {
	run := spectest.Run(t, `{python: 2.7, threads: [{count: 2, steps: [countdown: 100000]}]}`)
	want := fmt.Sprintf("used %.2f cores out of 2. Of that,", *analysis.Summarize(run).CoresBusy)
	if got := english(examine(t, run, 0, 0).Verdict); !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}

func TestCoresBurntOnTheGILAreNoShortage(t *testing.T) {
	v := examine(t, tracetest.Written(t,
		`{"origin": "measured", "cores": 2, "interpreters": [{"protocol": "tick"}], "threads": [{"name": "a"}, {"name": "b"}]}
		0s a start
		0s b start
		0s a request
		0s a acquire
		0s b request
		`+turns(20)+`
		200ms a cpu-time value=195000000
		200ms b cpu-time value=195000000
		200ms - end finished`), 0, 0).Verdict
	if v.Cause != Contention || len(v.Also) > 0 {
		t.Error(english(v), v.Also)
	}
}

// turns passes the GIL from a to b and back every 10 ms.
func turns(n int) string {
	var text strings.Builder
	for i := range n {
		from, to := "ab"[i%2], "ba"[i%2]
		fmt.Fprintf(&text, "%[1]dms %[2]c release check\n%[1]dms %[2]c request\n%[1]dms %[3]c acquire\n", 10*(i+1), from, to)
	}
	return text.String()
}

func TestAVictimIsFoundAmongThreadsOfLikeName(t *testing.T) {
	run := spectest.Run(t,
		`{duration: 1s, threads: [{steps: [python: forever]}, {name: heart, steps: [{repeat: forever, steps: [sleep: 50ms]}]}]}`)
	run.Meta.Threads[0].Group, run.Meta.Threads[1].Group = "Thread", "Thread"
	if v := examine(t, run, 0, 0).Verdict; v.Cause != Contention || !strings.HasPrefix(v.Text.String(), "heart waited") {
		t.Error(english(v))
	}
}

const stall = `{"origin": "measured", "cores": 2, "interpreters": [{"protocol": "timed", "switch_interval_ns": 5000000}],
"threads": [{"name": "a", "group": "a"}, {"name": "b", "group": "b"}]}
0s a start
0s b start
0s b step io object=-1
0s a request
0s a acquire
1ms b request
6ms b drop-request
100ms a cpu-time value=1000000
100ms a release io
100ms a step io object=-1
100ms b acquire
100ms b release io
#later
5s - end finished`

func TestAHolderWithNoCoreIsNoLongHold(t *testing.T) {
	if v := examine(t, tracetest.Written(t, stall), 0, 0).Verdict; v.Cause != LongHold {
		t.Errorf("a holder that was blocked:\n%s", english(v))
	}
	preempted := strings.Replace(stall, "#later", "120ms a core-wait value=99000000", 1)
	if v := examine(t, tracetest.Written(t, preempted), 0, 0).Verdict; v.Cause != Nothing {
		t.Errorf("a holder that was preempted:\n%s", english(v))
	}
	unasked := strings.Replace(stall, "6ms b drop", "99ms b drop", 1)
	if v := examine(t, tracetest.Written(t, unasked), 0, 0).Verdict; v.Cause != Nothing {
		t.Errorf("a holder that was asked late:\n%s", english(v))
	}
}

func TestATraceThatCannotTellSaysWhy(t *testing.T) {
	short := tracetest.Written(t, stall)
	for i := range short.Events {
		short.Events[i].At /= 1000
	}
	sampled := tracetest.Written(t, stall)
	sampled.Meta.Origin, sampled.Meta.SampleInterval = trace.Sampled, 200*trace.Millisecond
	exported := spectest.Run(t, `{cpu_quota: 0.5, threads: [{count: 2, steps: [python: 100ms]}]}`)
	exported.Meta.Imported = trace.FromExport
	foreign := strings.NewReplacer("100ms a cpu-time value=1000000\n", "",
		"1ms b request\n6ms b drop-request", "100ms b request").Replace(stall)

	for _, c := range []struct {
		run  *trace.Trace
		gil  Answer
		says string
	}{
		{short, Unsure, "too short: 5 ms"},
		{exported, Unsure, "had a CPU quota"},
		{sampled, Unsure, "sampled every 200 ms"},
		{tracetest.Written(t, strings.Replace(stall, "#later", "1s - lost value=500", 1)), Unsure, "500 were lost"},
		{tracetest.Written(t, foreign), No, "says nothing of cores"},
	} {
		if v := examine(t, c.run, 0, 0).Verdict; v.Cause != Unknown || v.GIL != c.gil || !strings.Contains(english(v), c.says) {
			t.Errorf("want %q, got %s (%s):\n%s", c.says, v.Cause, v.GIL, english(v))
		}
	}
}

func TestPercentKeepsPartsApartFromNoneAndAll(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "<1%", 0.5: "50%", 0.994: "99%", 0.999: ">99%", 1 - 1e-15: "100%", 1: "100%"} {
		if got := Percent(share); got != want {
			t.Errorf("%v is %s, not %s", share, got, want)
		}
	}
}
