package sim

import (
	"bufio"
	"context"
	"errors"
	"io"

	"gilscope/sim/convert"
	"gilscope/sim/trace"
)

// readFile writes a job's file to the sink, which gets only events that the validator has passed.
func readFile(job Job, turn *Turn, size *footprint, sink trace.Sink) error {
	// Each read of the file queues for a turn, so they must not be small.
	file := bufio.NewReaderSize(pacedReader{job.File, turn}, 64<<10)
	err := convert.Open(file, turn.Pace(sink), convert.Limits{Expanded: job.MaxExpanded, Holding: func(bytes int64) error {
		size.change(func(p *parts) { p.backlog = bytes })
		return context.Cause(turn.Context())
	}})
	if errors.As(err, new(convert.FileError)) {
		return InputError{err}
	}
	return err
}

// A pacedReader gives up the turn while it waits for a slow upload. That also
// paces a JSON file, which is read whole before its first event is written.
type pacedReader struct {
	in   io.Reader
	turn *Turn
}

func (r pacedReader) Read(buffer []byte) (n int, err error) {
	err = r.turn.Aside(func() (err error) {
		n, err = r.in.Read(buffer)
		return err
	})
	return n, err
}
