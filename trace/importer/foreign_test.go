package importer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gilscope/trace"
)

func TestAGeckoThreadEndsAfterItsLastSample(t *testing.T) {
	thread := func(name, samples, starts, ends string, markers ...string) string {
		return fmt.Sprintf(`{"name": %q, "pid": "1", "samples": {"time": [%s]},
			"markers": {"startTime": [%s], "endTime": [%s], "data": [{"type": "%s"}]}}`,
			name, samples, starts, ends, strings.Join(markers, `"}, {"type": "`))
	}
	_, summary := opened(t, `{"threads": [`+strings.Join([]string{
		thread("main", "0, 3000", "0, 20, 50, 60", "20, 50, 60, 3000", "HasGIL", "NoGIL", "HasGIL", "NoGIL"),
		thread("waiter", "0, 14", "0, 10", "3000, 3000", "NoGIL", "WaitingforGIL"),
		thread("holder", "0, 29", "0, 20", "20, 3000", "NoGIL", "HasGIL"),
		thread("sleeper", "0, 99", "0", "3000", "NoGIL"),
	}, ",")+`], "meta": {"interval": 1}}`)
	const want = "main held 30000 waited 0; waiter held 0 waited 5000; " +
		"holder held 10000 waited 0; sleeper held 0 waited 0; "
	if got := shares(summary); got != want || summary.Wall != 3 || summary.Threads[3].States["io"] != 0.1 {
		t.Errorf("got %sin %v s, and the sleeper %v", got, summary.Wall, summary.Threads[3].States)
	}
}

// A rubyFile is written as gvl-tracing would. Times are in microseconds.
type rubyFile []string

func (f *rubyFile) add(thread, at int, state string) {
	*f = append(*f, fmt.Sprintf(`{"ph": "B", "pid": 7, "tid": %d, "ts": %d, "name": %q}`, thread, at, state))
}

// takeTurns has the threads pass one lock round, and adds up how long each holds it.
func (f *rubyFile) takeTurns(threads []int, at int, slice func() int, held map[int]int) {
	for _, thread := range threads {
		f.add(thread, at, "wants_gvl")
	}
	for turn := range 10 * len(threads) {
		thread, length := threads[turn%len(threads)], slice()
		f.add(thread, at+20, "running")
		at += 20 + length
		held[thread] += length
		f.add(thread, at, "waiting")
		if turn < 9*len(threads) {
			f.add(thread, at+5, "wants_gvl")
		} else {
			f.add(thread, at+5, "died")
		}
	}
}

func (f rubyFile) String() string { return "[" + strings.Join(f, ",\n") + "]" }

func TestEachRactorHasItsOwnLock(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		var file rubyFile
		threads, held := random.Perm(1+random.IntN(12)), map[int]int{}
		ractors := slices.Collect(slices.Chunk(threads, 1+random.IntN(4)))
		// Equal slices keep the Ractors in step, so that some of their threads never hold at the same time.
		spread := random.IntN(2) * 50_000
		for i, members := range ractors {
			file.takeTurns(members, 2000*i, func() int { return 100_000 + random.IntN(1+spread) }, held)
		}
		got, summary := opened(t, file.String())
		if len(got.Meta.Interpreters) != len(ractors) ||
			hasNote(got.Meta, trace.Remark, "Ractors") != (len(ractors) > 1) {
			t.Fatalf("seed %d: %d locks for %v, and the notes %v",
				seed, len(got.Meta.Interpreters), ractors, got.Meta.Notes)
		}
		for _, members := range ractors {
			for _, thread := range members {
				shared := got.Meta.Threads[thread].Interpreter == got.Meta.Threads[members[0]].Interpreter
				if have := int(summary.Threads[thread].GILHeld*1e6 + 0.5); !shared || have != held[thread] {
					t.Fatalf("seed %d: of %v, thread %d held %d µs of %d: %+v",
						seed, ractors, thread, have, held[thread], got.Meta.Threads)
				}
			}
		}
	}
}

func TestAHandOffThatIsLoggedLateMakesNoRactor(t *testing.T) {
	var file rubyFile
	file.add(0, 0, "started_tracing")
	file.add(1, 10, "wants_gvl")
	file.add(1, 100_000, "running")
	file.add(0, 100_050, "waiting")
	file.add(1, 200_000, "stopped_tracing")
	got, _ := opened(t, file.String())
	if len(got.Meta.Interpreters) != 1 || !hasNote(got.Meta, trace.Remark, "overlap") {
		t.Errorf("got %+v", got.Meta)
	}
}

func TestTheEndOfARubyTimeSliceIsNoCall(t *testing.T) {
	for slice, want := range map[int]trace.Reason{100_000: trace.ForRequest, 300: trace.ForUnknown} {
		var file rubyFile
		file.takeTurns([]int{0, 1}, 0, func() int { return slice }, map[int]int{})
		got, _ := opened(t, file.String())
		first := got.Events[slices.IndexFunc(got.Events, func(e trace.Event) bool { return e.Kind == trace.Release })]
		if trace.Reason(first.Detail) != want {
			t.Errorf("after %d µs: %s", slice, got.Meta.Line(first))
		}
	}
}
