package server

import (
	"context"
	"encoding/json"
	"net/http"

	"gilscope/sim"
	"gilscope/sim/trace"
)

// Whatever may compute for long does so in a turn, and waits for no client while it has one.

// parsingBytes is about the most memory that parsing takes for each byte of an experiment.
const parsingBytes = 150

// A task works out the answer to a request.
type task func(*sim.Turn) (any, error)

// answer sends as JSON what a task makes in the asker's turn. It may take about so many bytes.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, bytes int64, work task) error {
	var body []byte
	err := s.runs.Do(r.Context(), s.rank(r, ""), bytes, func(turn *sim.Turn) error {
		value, err := work(turn)
		if err == nil {
			body, err = json.Marshal(value)
		}
		return err
	})
	if err != nil {
		return err
	}
	return reply(w, "application/json", append(body, '\n'))
}

// parsing does work that parses so many bytes.
func parsing[T any](ctx context.Context, s *Server, rank sim.Rank, text []byte, parse func([]byte) (T, error)) (value T, err error) {
	err = s.runs.Do(ctx, rank, parsingBytes*int64(len(text)), func(*sim.Turn) (err error) {
		value, err = parse(text)
		return err
	})
	return value, err
}

// replayIn returns the run's Replay, giving way to others as it goes.
func replayIn(turn *sim.Turn, run *sim.Kept) func(trace.Sink) error {
	return func(sink trace.Sink) error { return run.Replay(turn.Pace(sink)) }
}

// A gate lets a few requests of each rank through at once, and makes the rest wait.
type gate [sim.Ranks]chan struct{}

func newGate(width int) gate { return gate{make(chan struct{}, width), make(chan struct{}, width)} }

func (g gate) pass(ctx context.Context, rank sim.Rank, work func() error) error {
	select {
	case g[rank] <- struct{}{}:
		defer func() { <-g[rank] }()
		return work()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
