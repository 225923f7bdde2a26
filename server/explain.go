package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"gilscope/cpython/script"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// playhead reads the time that a request asks about, and waits until the run has passed it.
func playhead(r *http.Request, run *runs.Run) (trace.Time, runs.State, error) {
	ns, err := strconv.ParseInt(r.URL.Query().Get("t_ns"), 10, 64)
	if err != nil || ns < 0 {
		return 0, runs.State{}, wire.NewProblem(wire.BadInput, "server.bad_time")
	}
	state, err := passed(r, run, trace.Time(ns))
	return trace.Time(ns), state, err
}

// passed waits until the run is over, or has gone past a time.
func passed(r *http.Request, run *runs.Run, at trace.Time) (runs.State, error) {
	for {
		state, changed := run.Watch()
		if state.Over() || state.At > at {
			return state, state.Err
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return state, context.Cause(r.Context())
		}
	}
}

func (s *Server) showMoment(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	at, _, err := playhead(r, run)
	if err != nil {
		return err
	}
	return s.answer(w, r, 0, func(slot *runs.Slot) (any, error) {
		var moment *analysis.Moment
		if err := run.Explain(slot, at, func(x *analysis.Explainer) { moment = x.Moment(at) }); err != nil {
			return nil, err
		}
		if run.Experiment != nil {
			program := runs.Attached(run, func() *script.Program { return script.Generate(run.Experiment) })
			for i := range moment.Threads {
				thread := &moment.Threads[i]
				if thread.Path != "" {
					thread.Code = program.Line(thread.Path)
				}
			}
		}
		return moment, nil
	})
}

func (s *Server) findStop(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	by, way := analysis.Stride(r.URL.Query().Get("by")), r.URL.Query().Get("dir")
	byLine := by == "line" && hasProgram(run)
	if !byLine && !slices.Contains([]analysis.Stride{analysis.ByTick, analysis.ByEvent, analysis.ByHandoff, analysis.ByFinding}, by) {
		return wire.NewProblem(wire.BadInput, "server.bad_by")
	}
	if way != "forward" && way != "back" {
		return wire.NewProblem(wire.BadInput, "server.bad_dir")
	}
	from, state, err := playhead(r, run)
	if err != nil {
		return err
	}
	if byLine {
		return s.findLine(w, r, run, from, way == "forward")
	}
	findings := state.Findings
	if state.Result != nil {
		findings = state.Result.Summary.Findings
	}
	return s.answer(w, r, 0, func(slot *runs.Slot) (any, error) {
		var stop analysis.Stop
		err := run.Explain(slot, from, func(x *analysis.Explainer) {
			if to, found := x.Step(from, by, way == "forward", findings); found {
				stop.At = &to
			}
		})
		return stop, err
	})
}
