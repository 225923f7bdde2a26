package analysis

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

const (
	besideAHog = `{python: "3.13", cores: 2, duration: 200ms, threads: [
		{name: hog, steps: [python: forever]},
		{name: io, steps: [{repeat: forever, steps: [io: 10us, io: 10us]}]}]}`
	collecting = `{python: 3.14t, threads: [
		{name: builder, steps: [{allocate: 2e6, fate: kept}]},
		{name: beat, daemon: true, steps: [{repeat: forever, every: 10ms}]}]}`
	mostlyWaiting = `{cores: 2, duration: 500ms, threads: [
		{name: client, count: 4, steps: [{repeat: forever, steps: [io: 10ms, python: 100us]}]}]}`
)

func TestPhenomenaEmergeAndAreFound(t *testing.T) {
	for _, c := range []struct {
		experiment string
		edits      []string
		want       []FindingKind
	}{
		{countdown, nil, []FindingKind{Thrashing}},
		{countdown, []string{"threads.worker.steps[0].countdown=10000"}, []FindingKind{Thrashing}},
		{countdown, []string{"cores=8", "threads.worker.count=8"}, []FindingKind{Thrashing}},
		{countdown, []string{"machine=mac-2009"}, []FindingKind{Thrashing}},
		{countdown, []string{"cores=1", "threads.worker.steps[0].countdown=1000000"}, nil},
		{countdown, []string{"python=3.13", "threads.worker.steps[0].countdown=50000000"}, nil},
		{countdown, []string{"python=3.13", "cores=1", "threads.worker.steps[0].countdown=5000000"}, nil},
		{countdown, []string{"python=3.13", "switch_interval=100ms", "threads.worker.steps[0].countdown=50000000"}, nil},
		{countdown, []string{"python=3.14t"}, nil},
		{countdown, []string{"threads.worker.process=true"}, nil},
		{countdown, []string{"python=3.13", "threads.worker.steps=[{repeat: 20, steps: [python: 4.5ms, io: 100us]}]"}, nil},
		{besideAHog, nil, []FindingKind{Convoy}},
		{besideAHog, []string{"switch_interval=100us"}, []FindingKind{Convoy}},
		{besideAHog, []string{"threads.io.steps[0].steps=[io: 30ms]"}, nil},
		{besideAHog, []string{"threads.hog.steps=[native: 100ms]", "threads.io.steps=[io: 1ms]"}, []FindingKind{LongHold}},
		{besideAHog, []string{"threads.hog.steps=[native: 100ms]", "threads.io="}, nil},
		{besideAHog, []string{"python=2.7", "duration=30ms", "threads.hog.priority=low", "threads.io.priority=high",
			"threads.io.steps[0].steps=[io: 1ms]"}, []FindingKind{PriorityInversion}},
		{besideAHog, []string{"python=2.7", "duration=30ms", "threads.hog.priority=high", "threads.io.steps[0].steps=[io: 1ms]"}, nil},
		{besideAHog, []string{"python=2.7", "duration=", "threads.hog.steps=[{allocate: 3e6, fate: kept}]",
			"threads.io.daemon=true", "threads.io.steps=[{repeat: forever, every: 10ms}]"}, []FindingKind{LongHold}},
		{collecting, nil, []FindingKind{GlobalPause}},
		{collecting, []string{"threads.beat.process=true"}, nil},
		{collecting, []string{"threads.beat.steps=[get: nothing]"}, nil},
		{collecting, []string{"threads.builder.steps[0].fate=cycle"}, nil},
		{`threads: [{name: a, steps: [get: jobs]}, {name: b, steps: [io: 1ms, put: jobs, get: jobs, get: jobs]}]`, nil,
			[]FindingKind{Deadlock}},
	} {
		if got := Summarize(spectest.Run(t, c.experiment, c.edits...)); !slices.Equal(kinds(got), c.want) {
			t.Errorf("%s with %v:\ngot %+v, want %v", c.experiment, c.edits, got.Findings, c.want)
		}
	}
}

func TestAFindingDoesNotBlameOneThreadForSeveral(t *testing.T) {
	for hogs, several := range map[string]bool{"1": false, "2": true} {
		got := Summarize(spectest.Run(t, besideAHog, "duration=2s", "threads.io.priority=high", "threads.hog.count="+hogs)).Findings
		for _, kind := range []FindingKind{PriorityInversion, Convoy} {
			i := slices.IndexFunc(got, func(f Finding) bool { return f.Kind == kind })
			if i < 0 || strings.Contains(got[i].Text, "and others") != several {
				t.Errorf("%s beside %s: got %+v", kind, hogs, got)
			}
		}
	}
}

func TestThreadsThatMostlyWaitRaiseNoAlarm(t *testing.T) {
	for _, python := range []string{"2.7", "3.9", "3.13", "3.14t", "priority-gil"} {
		for _, edit := range []string{
			"cores=1", "cores=8", "machine=mac-2009", "threads.client.count=16",
			"threads.client.steps[0].steps=[io: 1ms, countdown: 100]",
			"threads.client.steps[0].steps=[io: 20ms, python: 1ms]",
			"threads.client.steps[0].steps=[io: exponential 20ms, python: uniform 0ms 2ms]",
		} {
			if got := Summarize(spectest.Run(t, mostlyWaiting, "python="+python, edit)); len(got.Findings) > 0 {
				t.Errorf("%s with %s: %s", python, edit, got.Findings[0].Text)
			}
		}
	}
}

// Threads that wake together do thrash, and lose much by it, but not all the time.
func TestThrashingThatComesAndGoesSaysSo(t *testing.T) {
	lockstep := Summarize(spectest.Run(t, mostlyWaiting, "python=2.7", "threads.client.count=5",
		"threads.client.steps[0].steps=[io: 100ms, python: 6ms]"))
	if !slices.Equal(kinds(lockstep), []FindingKind{Thrashing}) || !strings.Contains(lockstep.Findings[0].Text, "bursts, which filled") {
		t.Errorf("in lockstep: %+v", lockstep.Findings)
	}
	if steady := Summarize(spectest.Run(t, countdown)).Findings[0].Text; strings.Contains(steady, "bursts") {
		t.Errorf("with no lull: %s", steady)
	}
}

func TestARecordedGlobalPause(t *testing.T) {
	const start = `{"origin": "measured", "interpreters": [{"protocol": "none"}], "threads": [{"name": "a"}, {"name": "b"}]}
		0 a start
		0 b start
		`
	const collect, collected = "1ms a step collecting object=-1; 1ms a collect; ",
		"40ms a collected; 40ms a step python object=-1; 99ms - end"
	for events, want := range map[string]string{
		collect + "5ms b step sync object=-1; 30ms b step python object=-1; " + collected: "a stopped " +
			"the other threads for 29 ms to collect garbage, and b waited 25 ms",
		collect + "5ms b step sync object=-1; 50ms - end":    "b waited 45 ms",
		collect + "21ms b step sync object=-1; " + collected: "",
		"0 b step sync object=-1; " + collect + collected:    "",
	} {
		run := tracetest.Written(t, start+strings.ReplaceAll(events, "; ", "\n"))
		got := Summarize(run).Findings
		why := NewExplainer(memory{run}).Moment(10 * trace.Millisecond).Why.String()
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Text, want) ||
			strings.Contains(why, "b has been stopped for 5 ms") != (want != "") {
			t.Errorf("%s\ngot %+v, and at 10 ms %q", events, got, why)
		}
	}
}

// recording opens with hog holding the GIL.
const recording = `{"origin": "measured", "interpreters": [{"protocol": "timed", "switch_interval_ns": 5000000}],
	"threads": [{"name": "hog", "priority": -1}, {"name": "main", "main": true}, {"name": "other", "priority": -1}],
	"counters": [{"name": "n", "initial": 10}], "objects": [{"name": "o", "initial": 1}],
	"locks": [{"name": "l"}, {"name": "m", "native": true}]}
	0 hog start
	0 main start
	0 other start
	0 hog request
	0 hog acquire
`

// repeated writes events n times, a period apart. In them, @ stands for the time.
func repeated(n int, period trace.Time, events string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		text.WriteString(strings.ReplaceAll(events, "@", fmt.Sprintf("%dns", trace.Time(i)*period)) + "; ")
	}
	return text.String()
}

func TestEachRuleAtItsEdge(t *testing.T) {
	const (
		us, ms = trace.Microsecond, trace.Millisecond
		retake = "@ hog release; @ hog request; @ hog acquire"
		toMain = "1ms hog release; 1ms main request; 1ms main acquire; "
		toHog  = "1ms main release; 1ms hog request; 1ms hog acquire; "
	)
	for _, c := range []struct{ events, want string }{
		{"0 other request; " + repeated(32, 10*us, "@ other failed-wakeup") + "600µs - end",
			"Woken threads found the GIL already retaken 32 times in 310 µs: a wasted wake-up every 9.69 µs."},
		{"0 other request; " + repeated(31, 10*us, "@ other failed-wakeup") + "600µs - end", ""},
		{"0 other request; " + repeated(32, 10*us, "@ other failed-wakeup") + "700µs - end", ""},
		{"0 other request; " + repeated(32, 501*us, "@ other failed-wakeup") + "17ms - end", ""},

		{"0 main request; " + repeated(3, us, retake) + "9µs hog release; 9µs main acquire; 9µs - end",
			"main waited 9 µs for the GIL and was passed over 3 times for hog, of lower priority."},
		{"0 main request; " + repeated(2, us, retake) + "9µs hog release; 9µs main acquire; 9µs - end", ""},
		{"9ms main request; 14ms - end", "main waited 5 ms for the GIL while hog, of lower priority, kept it without a break."},
		{"9ms main request; 13ms - end", ""},

		{"0 other request; " + repeated(10, 10*ms, retake) + "100ms - end",
			"other waited 100 ms for the GIL while other threads took it 10 times."},
		{"0 other request; " + repeated(9, 10*ms, retake) + "99ms - end", ""},
		{"0 - interval value=1000000; 0 other request; " + repeated(10, 5*ms, retake) + "50ms - end",
			"other waited 50 ms for the GIL while other threads took it 10 times."},

		{"0 hog step native object=-1; 30ms other request; 50ms - end",
			"hog kept the GIL for 50 ms in C code, and other waited 20 ms for it."},
		{"31ms other request; 50ms - end", ""},
		{"0 other request; 40ms - lost value=9; 50ms - end", ""},

		{"0 main step sleep object=-1; 1ms - signal; 21ms - end",
			"A signal was still unhandled after 20 ms. Only the main thread can serve it, and main was asleep."},
		{"0 - signal; " + toMain + "1ms main signal-handled; 99ms - end", ""},

		{"0 hog load value=10; " + toMain + "1ms main load value=10; 1ms main store value=15; " +
			toHog + "1ms hog store value=11; 1ms - end",
			"n is 11 where it should be 16: a stale value was stored once. " +
				"The first time, hog read 10, main stored 15, and then hog overwrote that with 11."},
		{"0 hog load value=10; 0 hog store value=11; " + toMain + "1ms main store value=3; " + toHog + "1ms hog store value=4; 1ms - end",
			""},
		{"0 hog load value=10; 0 hog load value=10; 0 hog store value=11; 0 hog store value=11; 1ms - end", ""},

		{"0 hog ref-up value=2; " + toMain + "1ms main ref-up value=2; 1ms main ref-down value=1; " +
			toHog + "1ms hog ref-down; 1ms hog free; 1ms - end",
			"o was freed while its true count was still 1: threads raced on it once. " +
				"The first time, main read a count of 1, hog stored 2, and then main overwrote that with 2."},
		{"0 hog ref-up value=2; 0 hog ref-down value=1; 0 hog ref-down; 0 hog free; 1ms - end", ""},

		{"0 hog lock-take; 0 other lock-wait; 1ms hog join-wait object=2; 2ms - end time-up",
			"Deadlock: hog waits for other to end; other waits for the lock l, which hog holds."},
		{"0 other lock-take object=1; 0 other request; 1ms hog lock-wait object=1; 2ms - end time-up",
			"Deadlock: hog waits for the mutex m, which other holds; other waits for the GIL, which hog holds."},
		// A thread lets go of the GIL before it sleeps on a Python lock.
		{"0 other lock-take; 0 other request; 1ms hog lock-wait; 1ms - end time-up", ""},
	} {
		var got []string
		for _, f := range Summarize(tracetest.Written(t, recording+strings.ReplaceAll(c.events, "; ", "\n"))).Findings {
			got = append(got, f.Text)
			if f.TextZH == "" || strings.ContainsAny(f.TextZH, "{}") || f.Focus.Start < f.Start || f.Focus.End > f.End {
				t.Errorf("badly formed: %+v", f)
			}
		}
		if strings.Join(got, " | ") != c.want {
			t.Errorf("%.150s\ngot  %q\nwant %q", c.events, got, c.want)
		}
	}
}

// A recording may not say why a thread let go. One that computed for a whole interval was not doing I/O.
func TestConvoyWithoutReasons(t *testing.T) {
	for hold, want := range map[trace.Time][]FindingKind{10 * trace.Microsecond: {Convoy}, 5 * trace.Millisecond: nil} {
		text, now := recording+"0 other request\n", trace.Time(0)
		for range 6 {
			now += 5 * trace.Millisecond
			text += strings.ReplaceAll("@ hog release\n@ other acquire\n@ hog request\n", "@", fmt.Sprintf("%dns", now))
			now += hold
			text += strings.ReplaceAll("@ other release\n@ hog acquire\n@ other request\n", "@", fmt.Sprintf("%dns", now))
		}
		if got := Summarize(tracetest.Written(t, text+fmt.Sprintf("%dns - end", now))); !slices.Equal(kinds(got), want) {
			t.Errorf("with holds of %d ns: %+v", hold, got.Findings)
		}
	}
}

func TestEpisodesStayFewAndCoverEveryIncident(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var c candidate
	var spans []span
	for now := trace.Time(1e6); len(spans) < 5000; now += trace.Time(random.Int64N(1 << random.IntN(24))) {
		spans = append(spans, span{now - trace.Time(random.IntN(1000)), now})
		c.cover(spans[len(spans)-1])
	}
	if n := len(c.episodes); n > maxEpisodes || n < 2 {
		t.Fatalf("there are %d episodes", n)
	}
	for _, s := range spans {
		if !slices.ContainsFunc(c.episodes, func(e span) bool { return e.start <= s.start && s.end <= e.end }) {
			t.Fatalf("%v is in no episode", s)
		}
	}
}

func TestManyVictimsGiveFewFindings(t *testing.T) {
	experiment := "duration: 1s\nthreads:\n- {name: hog, priority: low, steps: [python: forever]}\n"
	for i := range 40 {
		experiment += fmt.Sprintf("- {name: io%d, steps: [{repeat: forever, steps: [io: exponential 100ms]}]}\n", i)
	}
	got := kinds(Summarize(spectest.Run(t, experiment)))
	if n := len(slices.DeleteFunc(got, func(k FindingKind) bool { return k != PriorityInversion })); n != maxFindingsOfAKind {
		t.Errorf("%d inversions were reported", n)
	}
}
