package cpython

import (
	"testing"

	"gilscope/trace"
)

func TestPackingIsTimeOnOneCoreThatThreadsQueuedFor(t *testing.T) {
	for name, c := range map[string]struct {
		then trace.Event
		wait int64
		want int
	}{
		"stays":         {trace.Event{At: 60, Kind: trace.Seen}, 50, 100},
		"moves late":    {trace.Event{At: 60, Kind: trace.Seen, Object: 1}, 50, 60},
		"is left alone": {trace.Event{At: 70, Kind: trace.Exit}, 50, 70},
		"moves soon":    {trace.Event{At: 10, Kind: trace.Seen, Object: 1}, 50, 0},
		"seldom queues": {trace.Event{At: 60, Kind: trace.Seen}, 5, 0},
	} {
		p := newColocation()
		for _, e := range []trace.Event{{Kind: trace.Seen}, {Kind: trace.Seen, Thread: 1}, {Kind: trace.CoreWait, Value: c.wait}, c.then} {
			p.add(&e)
		}
		if got := p.percent(100); got != c.want {
			t.Errorf("a thread %s: got %d%%, want %d%%", name, got, c.want)
		}
	}
}

func TestPackingInAShortRunShowsInItsHandOffs(t *testing.T) {
	for busy, want := range map[int64]int{90: 100, 10: 0} {
		p := newColocation()
		p.add(&trace.Event{Kind: trace.CPUTime, Value: busy})
		for turn := range trace.ThreadID(10) {
			p.add(&trace.Event{Kind: trace.Seen, Thread: turn % 2})
			p.add(&trace.Event{Kind: trace.Acquire, Thread: turn % 2})
		}
		if got := p.percent(100); got != want {
			t.Errorf("%d%% busy: got %d%%, want %d%%", busy, got, want)
		}
	}
}
