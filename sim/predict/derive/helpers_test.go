package derive

import (
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func simulate(t testing.TB, e *spec.Experiment) *trace.Trace {
	t.Helper()
	return spectest.Simulate(t, e, model.Options{MaxEvents: 300_000, MaxSteps: 600_000})
}

func derive(t testing.TB, whole *trace.Trace) (*Derived, error) {
	o := tracetest.Feed(t, NewObserver(), whole)
	return o.Derive(t.Context(), model.Run, nil)
}

// asRecorded keeps of a simulation only what the probe would have seen: no
// scheduler, queues, locks or steps, but sites, processor time and who woke whom.
func asRecorded(simulated *trace.Trace) *trace.Trace {
	meta := *simulated.Meta
	meta.Origin, meta.Scheduled, meta.Steps = trace.Measured, false, nil
	for i, step := range simulated.Meta.Steps {
		function, line := trace.FunctionInfo{Name: string(step.Kind), File: "app.py"}, int32(i+1)
		if step.Kind == trace.LockStep {
			function, line = trace.FunctionInfo{Name: step.Target, File: "locking.py"}, 0
		}
		meta.Functions = append(meta.Functions, function)
		meta.Stacks = append(meta.Stacks, trace.Stack{Caller: trace.NoStack, Function: int32(i), Line: line})
	}
	recorded := &trace.Trace{Meta: &meta}
	threads := make([]struct {
		trace.Status
		cpu, since, readAt trace.Time
	}, len(meta.Threads))
	for _, e := range simulated.Events {
		emit := func(by trace.ThreadID, kind trace.Kind, object int32, value trace.Time) {
			recorded.Events = append(recorded.Events, trace.Event{At: e.At, Thread: by, Kind: kind, Object: object, Value: int64(value)})
		}
		if e.Thread == trace.NoThread {
			if e.Kind == trace.End {
				recorded.Events = append(recorded.Events, e)
			}
			continue
		}
		t := &threads[e.Thread]
		if t.Running {
			t.cpu += e.At - t.since
		}
		t.since = e.At
		switch e.Kind {
		case trace.Request, trace.Acquire, trace.Release:
			if e.At-t.readAt >= brief {
				emit(e.Thread, trace.CPUTime, 0, t.cpu)
				t.cpu, t.readAt = 0, e.At
			}
			if e.Kind == trace.Release {
				emit(e.Thread, trace.AtSite, t.Step, 0)
			}
			recorded.Events = append(recorded.Events, e)
		case trace.Start, trace.Exit, trace.DropRequest, trace.Step:
			recorded.Events = append(recorded.Events, e)
		case trace.Wake:
			if e.Object >= 0 && t.Activity == trace.Sync && !t.Waiting {
				emit(trace.ThreadID(e.Object), trace.Notify, int32(e.Thread), 0)
			}
		default:
		}
		t.Apply(&e)
	}
	return recorded
}
