package diagnosis

import (
	"testing"

	"gilscope/trace"
)

// A recording shows a stopped process as threads that exit and start again.
func TestALongStopDoesNotChangeTheVerdict(t *testing.T) {
	const turn = 5 * trace.Millisecond
	run := &trace.Trace{Meta: &trace.Meta{
		Origin: trace.Measured, Threads: []trace.Thread{{Name: "a", Group: "hog"}, {Name: "b", Group: "hog"}},
		Interpreters: []trace.Interpreter{{Protocol: trace.TimedGIL, SwitchInterval: turn}},
	}}
	var now trace.Time
	add := func(thread trace.ThreadID, kinds ...trace.Kind) {
		for _, kind := range kinds {
			run.Events = append(run.Events, trace.Event{At: now, Thread: thread, Kind: kind})
		}
	}
	for range 2 {
		add(0, trace.Start, trace.Request, trace.Acquire)
		add(1, trace.Start, trace.Request)
		for i := range trace.ThreadID(100) {
			now += turn
			add(i%2, trace.Release, trace.Request)
			add(1-i%2, trace.Acquire)
		}
		add(0, trace.Release, trace.Exit)
		add(1, trace.Exit)
		now += 600 * trace.Second
	}
	add(trace.NoThread, trace.End)
	if v := examine(t, run, 0, 0).Verdict; v.Cause != Contention {
		t.Errorf("got %+v", v)
	}
}
