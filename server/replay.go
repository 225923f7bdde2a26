package server

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim/program"
	"gilscope/sim/replay"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

const (
	// replayBytes is about what a replay takes, apart from the program's own objects.
	replayBytes = 4 << 20
	maxBins     = 2000
)

func hasProgram(run *runs.Run) bool { return run.Experiment != nil && run.Experiment.Program != "" }

func (s *Server) handleProgram(handler func(http.ResponseWriter, *http.Request, *runs.Run) error) http.HandlerFunc {
	return s.handleRun(func(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
		if !hasProgram(run) {
			return wire.NewProblem(wire.BadInput, "server.no_program")
		}
		return handler(w, r, run)
	})
}

// lineWindows are the starts of lines that a run keeps: the first ones, and those near the latest step.
type lineWindows struct{ first, recent atomic.Pointer[replay.Window] }

func windowsOf(run *runs.Run) *lineWindows {
	return runs.Attached(run, func() *lineWindows { return new(lineWindows) })
}

// covering returns nil if neither has the time.
func (l *lineWindows) covering(at trace.Time) *replay.Window {
	for _, window := range []*replay.Window{l.first.Load(), l.recent.Load()} {
		if window.Covers(at) {
			return window
		}
	}
	return nil
}

// replaying answers from replays of a run, which give way to others and end with the request.
func (s *Server) replaying(
	w http.ResponseWriter, r *http.Request, run *runs.Run, work func(context.Context, *runs.Slot, *replay.Run) (any, error),
) error {
	state := run.State()
	return s.answer(w, r, replayBytes+run.PeakBacklog(), func(slot *runs.Slot) (any, error) {
		return work(slot.Context(), slot, replayOf(slot, run, state))
	})
}

func replayOf(slot *runs.Slot, run *runs.Run, state runs.State) *replay.Run {
	return &replay.Run{Experiment: run.Experiment, End: state.At, Simulate: slot.Simulate, Meta: state.Meta}
}

func linesAt(slot *runs.Slot, run *runs.Run, at trace.Time) (lines *analysis.Lines, err error) {
	err = run.Explain(slot, at, func(x *analysis.Explainer) { lines = x.Lines(at) })
	return lines, err
}

// showLines never replays more than the start of a run, so that it is quick at any time.
func (s *Server) showLines(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	at, _, err := playhead(r, run)
	if err != nil {
		return err
	}
	if windowsOf(run).first.Load() == nil && run.State().Over() {
		return s.answer(w, r, replayBytes+run.PeakBacklog(), func(slot *runs.Slot) (any, error) {
			if err := keepOpening(slot, run); err != nil {
				return nil, err
			}
			return exactLines(slot, run, at)
		})
	}
	return s.answer(w, r, 0, func(slot *runs.Slot) (any, error) { return exactLines(slot, run, at) })
}

// keepOpening replays the start of a finished run, and keeps the starts of its lines.
func keepOpening(slot *runs.Slot, run *runs.Run) error {
	first, err := replayOf(slot, run, run.State()).Opening(slot.Context())
	if err == nil {
		windowsOf(run).first.Store(first)
	}
	return err
}

// exactLines corrects the trace's lines by the starts that the run has kept.
func exactLines(slot *runs.Slot, run *runs.Run, at trace.Time) (*analysis.Lines, error) {
	lines, err := linesAt(slot, run, at)
	if err != nil {
		return nil, err
	}
	window := windowsOf(run).covering(min(at, run.State().At))
	lines.Exact = window != nil || !slices.ContainsFunc(lines.Threads, analysis.ThreadLine.Computes)
	if window != nil {
		latest := window.Latest(at)
		for i, thread := range lines.Threads {
			if start, ok := latest[thread.Thread]; ok && (start.At >= thread.Shown || start.At == at) {
				lines.Threads[i].Line = int(start.Line)
			}
		}
	}
	return lines, nil
}

func (s *Server) showVariables(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	at, _, err := playhead(r, run)
	if err != nil {
		return err
	}
	return s.replaying(w, r, run, func(ctx context.Context, slot *runs.Slot, again *replay.Run) (any, error) {
		lines, err := linesAt(slot, run, at)
		if err != nil {
			return nil, err
		}
		var threads []trace.ThreadID
		for _, thread := range lines.Threads {
			threads = append(threads, thread.Thread)
		}
		return again.Variables(ctx, at, threads)
	})
}

func (s *Server) findLine(w http.ResponseWriter, r *http.Request, run *runs.Run, from trace.Time, forward bool) error {
	line, err := numberAsked(r, "line", 0, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	thread, err := numberAsked(r, "thread", int(trace.NoThread), 0, int(trace.NoThread))
	if err != nil {
		return err
	}
	return s.replaying(w, r, run, func(ctx context.Context, _ *runs.Slot, again *replay.Run) (any, error) {
		windows, filter := windowsOf(run), replay.Filter{Thread: trace.ThreadID(thread), Line: line}
		start, window, err := again.Step(ctx, windows.covering(min(from, again.End)), from, forward, filter)
		if err != nil || start == nil {
			return analysis.Stop{}, err
		}
		if !window.Covers(start.At) {
			window, err = again.Window(ctx, start.At)
		}
		windows.recent.Store(window)
		return analysis.Stop{At: &start.At, Thread: &start.Thread, Line: int(start.Line)}, err
	})
}

func (s *Server) showVisits(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	line, err := numberAsked(r, "line", 0, 1, math.MaxInt32)
	if err != nil {
		return err
	}
	return s.replayRange(w, r, run, func(ctx context.Context, again *replay.Run, from, to trace.Time, bins int) (any, error) {
		return again.Visits(ctx, line, from, to, bins)
	})
}

type rangeWork func(ctx context.Context, again *replay.Run, from, to trace.Time, bins int) (any, error)

// binnedRange waits for the run's end. Without to_ns, the range reaches to that.
func binnedRange(r *http.Request, run *runs.Run, usualBins, mostBins int) (from, to trace.Time, bins int, err error) {
	from, to, err = rangeAsked(r.URL.Query())
	if err != nil {
		return 0, 0, 0, err
	}
	bins, err = numberAsked(r, "bins", usualBins, 1, mostBins)
	if err != nil {
		return 0, 0, 0, err
	}
	state, err := run.Wait(r.Context())
	if to == 0 || to > state.At {
		to = state.At
	}
	from = min(max(from, 0), state.At)
	return from, max(to, from), bins, err
}

func (s *Server) replayRange(w http.ResponseWriter, r *http.Request, run *runs.Run, work rangeWork) error {
	from, to, bins, err := binnedRange(r, run, maxBins/2, maxBins)
	if err != nil {
		return err
	}
	return s.replaying(w, r, run, func(ctx context.Context, _ *runs.Slot, again *replay.Run) (any, error) {
		return work(ctx, again, from, to, bins)
	})
}

func (s *Server) showInstructions(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	line, err := numberAsked(r, "line", 0, 1, math.MaxInt32)
	if err != nil {
		return err
	}
	return s.answer(w, r, replayBytes, func(*runs.Slot) (any, error) {
		list, err := listerOf(run)
		if err != nil {
			return nil, err
		}
		return list(line), nil
	})
}

// listerOf compiles a run's program, to list the instructions of its lines.
func listerOf(run *runs.Run) (func(line int) *replay.Listing, error) {
	code, err := program.Compile(run.Experiment)
	hasGIL := run.Experiment.Behaviour().Design != spec.NoLock
	return func(line int) *replay.Listing { return replay.List(code, line, hasGIL) }, err
}

// numberAsked reads a parameter. If that is left out it is usual, which must be within the bounds like any other.
func numberAsked(r *http.Request, name string, usual, least, most int) (n int, err error) {
	n = usual
	if r.URL.Query().Has(name) {
		n, err = strconv.Atoi(r.URL.Query().Get(name))
	}
	if err != nil || n < least || n > most {
		return 0, wire.NewProblem(wire.BadInput, "server.bad_number", name, least, most)
	}
	return n, nil
}
