package server

import (
	"math"
	"net/http"

	"github.com/go-chi/chi/v5"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/diagnosis"
)

// readingBytes is about the memory that reading through a run takes: histograms for each thread.
func readingBytes(state runs.State) int64 { return int64(len(state.Meta.Threads)) * 8 << 10 }

// rangeReached returns the range that a request names, once the run has come to it. A to of 0 is the run's end.
func rangeReached(r *http.Request, run *runs.Run) (from, to trace.Time, state runs.State, err error) {
	from, to, err = rangeAsked(r.URL.Query())
	if err != nil {
		return 0, 0, state, err
	}
	if from < 0 || to < 0 || to > 0 && to <= from {
		return 0, 0, state, wire.NewProblem(wire.BadInput, "server.bad_range")
	}
	state, err = passed(r, run, from)
	return from, to, state, err
}

// examine judges a run, or a range of it. A run that goes on is judged as far as it has got.
func (s *Server) examine(r *http.Request, run *runs.Run) (*diagnosis.Diagnosis, error) {
	from, to, state, err := rangeReached(r, run)
	if err != nil {
		return nil, err
	}
	known, rank := new(memo[diagnosis.Diagnosis]), s.rank(r, "")
	if state.Over() && from == 0 && to == 0 {
		known = memoOf[diagnosis.Diagnosis](run) // Every follower asks for this one.
	}
	return known.get(rank, func() (found *diagnosis.Diagnosis, err error) {
		err = s.runs.Do(r.Context(), rank, readingBytes(state), func(slot *runs.Slot) (err error) {
			found, err = diagnosis.Examine(slot.Context(), replayIn(slot, run), from, to)
			return err
		})
		return found, err
	})
}

func (s *Server) diagnose(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	found, err := s.examine(r, run)
	if err != nil {
		return err
	}
	return replyJSON(w, found)
}

func (s *Server) showProfile(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	found, err := s.examine(r, run)
	if err != nil {
		return err
	}
	return s.answer(w, r, 0, func(*runs.Slot) (any, error) { return found.Tree(), nil })
}

// diff compares the two runs that the path names.
func (s *Server) diff(w http.ResponseWriter, r *http.Request) error {
	return s.holding(r, []string{chi.URLParam(r, "run"), chi.URLParam(r, "after")}, func(r *http.Request, held []*runs.Run) error {
		before, err := s.examine(r, held[0])
		if err != nil {
			return err
		}
		after, err := s.examine(r, held[1])
		if err != nil {
			return err
		}
		return s.answer(w, r, 0, func(*runs.Slot) (any, error) { return diagnosis.Compare(before, after), nil })
	})
}

// summarize sums up a range of a run. A run that goes on has no findings here yet.
func (s *Server) summarize(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	from, to, state, err := rangeReached(r, run)
	if err != nil {
		return err
	}
	if to == 0 {
		to = math.MaxInt64
	}
	var findings []analysis.Finding
	if state.Result != nil {
		findings = state.Result.Summary.Findings
	}
	return s.answer(w, r, readingBytes(state), func(slot *runs.Slot) (any, error) {
		return analysis.SummarizeRange(slot.Context(), replayIn(slot, run), from, to, findings)
	})
}
