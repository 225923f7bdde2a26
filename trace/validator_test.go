package trace_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gilscope/trace"
	"gilscope/trace/tracetest"
)

// The fixture opens with a holding the GIL on core 0, and b waiting for it on core 1.
const opening = `{"origin": "simulated", "cores": 2, "scheduled": true,
 "interpreters": [{"protocol": "timed"}, {"protocol": "none"}],
 "threads": [{"name": "a", "main": true}, {"name": "b"}, {"name": "c"}, {"name": "two words"}],
 "locks": [{"name": "l"}], "queues": [{"name": "q", "capacity": 1}], "counters": [{"name": "n", "initial": 7}]}
0 a start
0 b start
0 c start
0 a on-core
0 b on-core object=1
1µs a request
1µs a acquire
1µs b request
`

func parse(t testing.TB, text string) *trace.Trace {
	t.Helper()
	tr, err := tracetest.ParseText(text)
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

const healthy = opening + `# b sleeps, times out, and takes over.
2µs b block object=1
3µs a lock-take
3µs a load value=7
3µs a store value=8
3µs a push value=3
3µs a pop value=3
3µs a lock-free
4µs - put value=1
4µs a get
5µs - signal object=2
5µs a signal-handled object=2
5ms b wakeup object=-1
5ms b on-core object=1
5ms b timeout
5ms b drop-request
6ms a release drop-request
6ms b acquire
6ms a exit
6ms c on-core
6ms @3 start
7ms - end time-up
`

func TestValidatorAcceptsWhatCanHappen(t *testing.T) {
	if err := parse(t, healthy).Validate(); err != nil {
		t.Fatal(err)
	}
}

func TestValidatorRefusesWhatCannot(t *testing.T) {
	for events, want := range map[string]string{
		"":                              "stops before its end",
		"b acquire":                     "a has the GIL",
		"c on-core object=1":            "b has the core",
		"c on-core object=2":            "no core 2",
		"a on-core":                     "not ready",
		"a block object=1":              "does not have the core",
		"a wakeup":                      "not blocked",
		"c request":                     "on no core",
		"a request":                     "already holds",
		"b release":                     "does not have the GIL",
		"a timeout":                     "has not asked",
		"a release; a acquire":          "has not asked",
		"a release; b failed-wakeup":    "GIL is free",
		"a release; a request object=1": "has no GIL",
		"a release detail=99":           "no detail 99",
		"a exit":                        "holds or awaits",
		"a start":                       "started before",
		"@3 turn":                       "not alive",
		"@4 start":                      "no thread 4",
		"- turn":                        "needs a thread",
		"a end":                         "no thread does that",
		"- end; a turn":                 "has ended",
		"a lock-take; b lock-take":      "a has the lock",
		"a lock-take; b lock-free":      "does not have the lock",
		"a get":                         "empty",
		"a put value=1; a put value=2":  "full",
		"a put":                         "then holds 1",
		"a load value=6":                "counter is 7",
		"b load value=7":                "without the GIL",
		"a collected":                   "in turn",
		"a signal-handled":              "no such signal",
		"a push value=1; a pop value=2": "not on top",
		"a turn\n1µs a turn":            "backwards",
		"a step object=0":               "no step 0",
		"- signal; a release; b acquire; b signal-handled": "only the main thread",
	} {
		text := opening
		if events != "" {
			text += "2µs " + strings.ReplaceAll(events, "; ", "\n2µs ")
		}
		if err := parse(t, text).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", events, err, want)
		}
	}
}

func TestValidatorFollowsARecording(t *testing.T) {
	tr := parse(t, `{"origin": "measured", "interpreters": [{"protocol": "timed"}], "threads": [{"name": "a"}, {"name": "b"}]}
		0 a start
		1µs a request
		1µs a acquire
		2µs b start
		3µs b request
		4µs b exit`)
	early := *tr.Meta
	early.Threads = early.Threads[:1]
	v := trace.NewValidator()
	v.Describe(&early)
	_ = v.Write(tr.Events[:3])
	v.Describe(tr.Meta)
	if err := v.Write(tr.Events[3:]); err != nil {
		t.Fatal(err)
	}
	v.Describe(&early)
	if err := v.Write(nil); err == nil || !strings.Contains(err.Error(), "threads fell from 2 to 1") {
		t.Fatalf("a Meta that shrank gave %v", err)
	}
}

func TestTextComesBackUnchanged(t *testing.T) {
	tr := parse(t, healthy)
	if again := parse(t, tracetest.Text(tr)); !reflect.DeepEqual(tr, again) {
		t.Fatalf("got\n%s\nwant\n%s", tracetest.Text(again), tracetest.Text(tr))
	}
}

func TestChecksumSeesEveryFieldButNoBatches(t *testing.T) {
	events := parse(t, healthy).Events
	sum := func(batches ...[]trace.Event) (c trace.Checksum) {
		for _, batch := range batches {
			c.Add(batch)
		}
		return c
	}
	whole := sum(events)
	if split := sum(events[:5], nil, events[5:]); split != whole {
		t.Errorf("in batches %v, whole %v", split, whole)
	}
	if sum(make([]trace.Event, 1)) == sum(make([]trace.Event, 2)) {
		t.Error("blank events do not count")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		changed := append([]trace.Event(nil), events...)
		e := &changed[random.IntN(len(changed))]
		switch bit := random.IntN(64); random.IntN(6) {
		case 0:
			e.At ^= 1 << bit
		case 1:
			e.Value ^= 1 << bit
		case 2:
			e.Object ^= 1 << (bit % 32)
		case 3:
			e.Thread ^= 1 << (bit % 16)
		case 4:
			e.Kind ^= 1 << (bit % 8)
		case 5:
			e.Detail ^= 1 << (bit % 8)
		}
		if sum(changed) == whole {
			t.Fatalf("%+v went unnoticed", *e)
		}
	}
}

// FuzzText checks that no text makes the parser or the validator panic, and that what parses comes back.
func FuzzText(f *testing.F) {
	f.Add(healthy)
	f.Fuzz(func(t *testing.T, text string) {
		tr, err := tracetest.ParseText(text)
		if err != nil {
			return
		}
		_ = tr.Validate()
		if again := parse(t, tracetest.Text(tr)); !reflect.DeepEqual(tr.Events, again.Events) {
			t.Fatalf("got\n%s\nwant\n%s", tracetest.Text(again), tracetest.Text(tr))
		}
	})
}
