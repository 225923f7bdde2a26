package sim

import (
	"context"
	"errors"
	"io"

	"gilscope/sim/convert"
	"gilscope/sim/trace"
)

// FromFile returns the source that reads a trace file, of any format that
// convert.Open knows. The sink gets only events that the validator has passed.
func FromFile(file io.Reader) Source { return FromFileUpTo(file, convert.MaxExpandedBytes) }

// FromFileUpTo is FromFile with the limit of convert.Limits.Expanded.
func FromFileUpTo(file io.Reader, maxBytes int64) Source {
	return func(ctx context.Context, sink trace.Sink) error {
		err := convert.OpenWithin(readerUntil{ctx, file}, sinkUntil{ctx, sink}, convert.Limits{Expanded: maxBytes})
		if errors.As(err, new(convert.FileError)) {
			return InputError{err}
		}
		return err
	}
}

// A JSON file is read whole before its first event is written, so both ends must heed the context.
type (
	readerUntil struct {
		ctx context.Context
		io.Reader
	}
	sinkUntil struct {
		ctx context.Context
		trace.Sink
	}
)

func (r readerUntil) Read(buf []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(buf)
}

func (s sinkUntil) Write(events []trace.Event) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return s.Sink.Write(events)
}
