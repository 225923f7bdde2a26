package server

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"gilscope/server/runs"
	"gilscope/server/stream"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace/tile"
)

func (s *Server) find(id string) (*runs.Hold, error) {
	hold, found := s.runs.Find(id)
	if !found {
		return nil, wire.NewProblem(wire.NotFound, "server.no_such_run")
	}
	return hold, nil
}

// handleRun adapts a handler for the run that the path names. The request's
// context ends if the run leaves the cache.
func (s *Server) handleRun(handler func(http.ResponseWriter, *http.Request, *runs.Run) error) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		return s.holding(r, []string{chi.URLParam(r, "run")}, func(r *http.Request, held []*runs.Run) error {
			return handler(w, r, held[0])
		})
	})
}

// holding keeps runs while a request uses them, and ends its context if one leaves the cache all the same.
func (s *Server) holding(r *http.Request, ids []string, use func(*http.Request, []*runs.Run) error) error {
	ctx, stop := context.WithCancelCause(r.Context())
	defer stop(nil)
	var held []*runs.Run
	for _, id := range ids {
		hold, err := s.find(id)
		if err != nil {
			return err
		}
		defer hold.Release()
		defer context.AfterFunc(hold.Alive, func() { stop(context.Cause(hold.Alive)) })()
		held = append(held, hold.Run)
	}
	return use(r.WithContext(ctx), held)
}

func (s *Server) createRun(w http.ResponseWriter, r *http.Request) error {
	experiment, err := parseBody(s, w, r, spec.Parse)
	if err != nil {
		return err
	}
	hold, err := s.start(experiment, r.URL.Query().Get("engine"), s.callerOf(r, ""))
	if err != nil {
		return err
	}
	defer hold.Release()
	if _, err := hold.Wait(r.Context()); err != nil {
		return err
	}
	return s.showRun(w, r, hold.Run)
}

func (s *Server) showRun(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	state := run.State()
	if state.Err != nil {
		return state.Err
	}
	described := stream.Describe(run, state.Meta)
	if state.Result != nil {
		described.Summary, described.Notes = state.Result.Summary, wire.NotesOf(state.Result.Notes)
	}
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) { return described, nil })
}

func (s *Server) layout(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) { return run.Index.Layout(), nil })
}

func (s *Server) cutTile(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	level, badLevel := strconv.Atoi(chi.URLParam(r, "level"))
	index, badIndex := strconv.ParseInt(chi.URLParam(r, "index"), 10, 64)
	if badLevel != nil || badIndex != nil {
		return wire.NewProblem(wire.BadInput, "server.bad_tile")
	}
	lanes := strings.FieldsFunc(r.URL.Query().Get("lanes"), func(c rune) bool { return c == ',' })
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) {
		cut, err := run.Index.Tile(tile.Key{Level: level, Index: index}, lanes)
		if err != nil {
			return nil, sim.InputError{Err: err}
		}
		// A partial run may get further next time, under the same id.
		if cut.Complete && !run.Index.OverBudget() {
			w.Header().Set("Cache-Control", "private, "+immutable)
		}
		return cut, nil
	})
}

func (s *Server) baseline(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	state, err := run.Wait(r.Context())
	if err != nil {
		return err
	}
	summary, rank := state.Result.Summary, s.rank(r, "")
	baseline, err := memoOf[wire.Baseline](run).get(rank, func() (*wire.Baseline, error) {
		alone, err := runs.Baseline(r.Context(), run.Experiment, summary, s.runs.Runner(rank))
		if alone == 0 || summary.Wall == 0 {
			return &wire.Baseline{}, err
		}
		return &wire.Baseline{Wall: alone, Speed: alone / summary.Wall}, nil
	})
	if err != nil {
		return err
	}
	return replyJSON(w, baseline)
}
