package analysis

import (
	"testing"

	"gilscope/trace"
)

func TestTheWaitQueueAgreesWithVisitingEveryWaiter(t *testing.T) {
	compared := 0
	for seed := range int64(80) {
		run, a := randomRun(t, seed, 2000), New()
		a.Describe(run.Meta)
		for i, e := range run.Events {
			e.At -= e.At % (10 * trace.Microsecond) // so that many ask at once
			_ = a.Write([]trace.Event{e})
			if e.Kind != trace.Release || i%3 > 0 || a.gils[e.Object].waiters == 0 {
				continue
			}
			compared++
			if got, want := a.longestWaiter(e.Object), a.waiters(e.Object)[0]; got != want {
				t.Fatalf("seed %d, event %d: got %d, want %d", seed, i, got, want)
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d were compared", compared)
	}
}
