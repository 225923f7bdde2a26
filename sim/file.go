package sim

import (
	"bufio"
	"context"
	"errors"
	"io"
	"sync"

	"gilscope/sim/convert"
	"gilscope/sim/trace"
)

// readFile writes a job's file to the sink, which gets only events that the validator has passed.
func readFile(job Job, turn *Turn, size *footprint, sink trace.Sink) error {
	file := &pacedFile{in: job.File, Sink: sink, turn: turn}
	// Each read of the file queues for a turn, so they must not be small.
	err := convert.OpenWithin(bufio.NewReaderSize(file, 64<<10), file, convert.Limits{Expanded: job.MaxExpanded, Holding: func(bytes int64) error {
		size.change(func(p *parts) { p.backlog = bytes })
		return context.Cause(turn.Context())
	}})
	if errors.As(err, new(convert.FileError)) {
		return InputError{err}
	}
	return err
}

// A pacedFile is both ends of an import, since a JSON file is read whole before
// its first event is written. They may be on different goroutines.
type pacedFile struct {
	in io.Reader
	trace.Sink

	mu   sync.Mutex
	turn *Turn
}

// Read must not hold the turn while it waits for a slow upload.
func (f *pacedFile) Read(buffer []byte) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	err = f.turn.Aside(func() (err error) {
		n, err = f.in.Read(buffer)
		return err
	})
	return n, err
}

func (f *pacedFile) Write(events []trace.Event) error {
	if err := f.Sink.Write(events); err != nil {
		return err
	}
	// If a read is under way, that gives way to others already.
	if !f.mu.TryLock() {
		return nil
	}
	defer f.mu.Unlock()
	return f.turn.Yield()
}
