package server

import (
	"bytes"
	"context"
	"net/http"
	"sync"

	"gilscope/server/runs"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Whatever may compute for long does so in a slot, and waits for no client while it has one.

// parsingBytes is about the most memory that parsing an experiment takes. The text may still be quoted in JSON.
func parsingBytes(text []byte) int64 {
	const perByte = 150
	length := int64(len(text))
	if bytes.Contains(text, []byte("&")) || bytes.Contains(text, []byte(`\u0026`)) {
		// With an anchor, each YAML alias can double the text.
		aliases := bytes.Count(text, []byte("*")) + bytes.Count(bytes.ToLower(text), []byte(`\u002a`))
		length <<= min(aliases, 20)
	}
	return perByte * min(length, spec.MaxBytes) // A longer text is refused unparsed.
}

// A task works out the answer to a request.
type task func(*runs.Slot) (any, error)

// answer sends as JSON what a task makes in the asker's slot. It may take about so many bytes.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, bytes int64, work task) error {
	return s.runs.Do(r.Context(), s.rank(r, ""), bytes, func(slot *runs.Slot) error {
		value, err := work(slot)
		if err != nil {
			return err
		}
		return replyJSON(w, value)
	})
}

// parsing does work that parses so many bytes.
func parsing[T any](ctx context.Context, s *Server, rank runs.Rank, text []byte, parse func([]byte) (T, error)) (value T, err error) {
	err = s.runs.Do(ctx, rank, parsingBytes(text), func(*runs.Slot) (err error) {
		value, err = parse(text)
		return err
	})
	return value, err
}

// replayIn returns the run's Replay, giving way to others as it goes.
func replayIn(slot *runs.Slot, run *runs.Run) func(trace.Sink) error {
	return func(sink trace.Sink) error { return run.Replay(slot.Pace(sink)) }
}

// A semaphore lets a few requests of each rank through at once, and makes the rest wait.
type semaphore [runs.Ranks]chan struct{}

func newSemaphore(width int) semaphore {
	return semaphore{make(chan struct{}, width), make(chan struct{}, width)}
}

// enter waits for a place. Leave must be called, and may be called again.
func (g semaphore) enter(ctx context.Context, rank runs.Rank) (leave func(), err error) {
	select {
	case g[rank] <- struct{}{}:
		return sync.OnceFunc(func() { <-g[rank] }), nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (g semaphore) pass(ctx context.Context, rank runs.Rank, work func() error) error {
	leave, err := g.enter(ctx, rank)
	if err != nil {
		return err
	}
	defer leave()
	return work()
}
