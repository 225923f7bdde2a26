package sim

import (
	"bufio"
	"context"
	"errors"
	"io"

	"gilscope/trace"
	"gilscope/trace/importer"
)

// readFile writes a job's file to the sink, which gets only events that the validator has passed.
func readFile(job Job, turn *Turn, size *footprint, sink trace.Sink) error {
	size.change(func(p *parts) { p.running = runningBytes })
	// Each read of the file queues for a turn, so they must not be small.
	file := bufio.NewReaderSize(pacedReader{job.File, turn}, 64<<10)
	limits := importer.Limits{Expanded: job.MaxExpanded, Holding: func(bytes int64) error {
		size.change(func(p *parts) { p.backlog = bytes })
		return context.Cause(turn.Context())
	}}
	err := importer.Open(file, prepaidSink{turn.Pace(sink), turn.Context(), size}, limits)
	if importer.IsOverLimit(err) {
		err = LimitError{Err: err, ByRank: errors.Is(err, importer.ExpandedLimit(job.MaxExpanded))}
	}
	if errors.As(err, new(importer.FileError)) {
		return InputError{err}
	}
	return err
}

// A prepaidSink charges for all that a file describes before the sinks make room for it.
type prepaidSink struct {
	trace.Sink
	ctx  context.Context
	size *footprint
}

func (s prepaidSink) Describe(meta *trace.Meta) {
	threads, steps := entriesOf(meta)
	s.size.change(func(p *parts) { p.running = runningBytesOf(threads) + int64(steps)*keptStepBytes })
	if s.ctx.Err() == nil {
		s.Sink.Describe(meta)
	}
}

func (s prepaidSink) Write(events []trace.Event) error {
	if err := context.Cause(s.ctx); err != nil {
		return err
	}
	return s.Sink.Write(events)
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
