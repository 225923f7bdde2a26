package runs

import (
	"context"
	"errors"
	"io"

	"gilscope/sim"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/importer"
)

// A Budget limits one run. A field left at zero sets no limit.
type Budget struct {
	sim.Budget
	// Bytes is an estimate of its memory.
	Bytes int64
}

// Runner returns a way to run jobs that are not to be kept, within the cache's limits.
func (c *Cache) Runner(rank Rank) sim.Runner {
	account := c.Account(rank)
	return func(ctx context.Context, job sim.Job) (*sim.Result, error) {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		size := &footprint{limit: c.limits.Run.Bytes, stop: stop, claim: c.lease(rank, stop)}
		defer size.claim.leave()
		return admit(ctx, job, sim.Options{Budget: c.limits.Run.Budget}, account, size)
	}
}

// admit is sim.Run for a job that shares the processor and memory. size.stop must end its context.
// A real engine mostly waits, so it takes no slots.
func admit(ctx context.Context, job sim.Job, options sim.Options, account *Account, size *footprint) (*sim.Result, error) {
	options.Simulate = func(ctx context.Context, e *spec.Experiment, options model.Options, sink trace.Sink) error {
		return account.Do(ctx, func(slot *Slot) error { return simulate(e, options, slot, size, sink) })
	}
	if job.File != nil {
		job.Source = func(ctx context.Context, sink trace.Sink) error {
			return account.Do(ctx, func(slot *Slot) error { return readFile(job, slot, size, sink) })
		}
	}
	result, err := sim.Run(ctx, job, options)
	if errors.As(err, new(runFull)) {
		err = sim.LimitError{Err: err, ByRank: job.File != nil}
	}
	return result, err
}

func simulate(experiment *spec.Experiment, options model.Options, slot *Slot, size *footprint, sink trace.Sink) error {
	// The model makes all its threads at once, so they must be paid for first.
	threads := 0
	for _, thread := range experiment.Threads {
		threads += thread.Count
	}
	size.change(func(p *parts) { p.running = runningBytesOf(threads) })
	if err := slot.Yield(); err != nil {
		return err
	}
	options.Pulse = func(backlogBytes int64) error {
		size.change(func(p *parts) { p.backlog = backlogBytes })
		return nil
	}
	return slot.Simulate(slot.Context(), experiment, options, sink)
}

// Simulate is model.Run for work that has a slot, and gives way to others as it goes.
func (t *Slot) Simulate(ctx context.Context, experiment *spec.Experiment, options model.Options, sink trace.Sink) error {
	pulse := options.Pulse
	options.Pulse = func(backlogBytes int64) error {
		if pulse != nil {
			if err := pulse(backlogBytes); err != nil {
				return err
			}
		}
		return t.Yield() // A run with no events must give up its slot too.
	}
	return model.Run(ctx, experiment, options, t.Pace(sink))
}

// Simulate is model.Run in slots of its own, so several may go on at once.
func (a *Account) Simulate(ctx context.Context, experiment *spec.Experiment, options model.Options, sink trace.Sink) error {
	return a.Do(ctx, func(slot *Slot) error { return slot.Simulate(ctx, experiment, options, sink) })
}

func readFile(job sim.Job, slot *Slot, size *footprint, sink trace.Sink) error {
	size.change(func(p *parts) { p.running = runningBytes })
	limits := importer.Limits{Expanded: job.MaxExpanded, Holding: func(bytes int64) error {
		size.change(func(p *parts) { p.backlog = bytes })
		return context.Cause(slot.Context())
	}}
	return sim.ReadFile(slot.Context(), pacedReader{job.File, slot}, limits, prepaidSink{slot.Pace(sink), slot.Context(), size})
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

// A pacedReader gives up the slot while it waits for a slow upload. That also
// paces a JSON file, which is read whole before its first event is written.
type pacedReader struct {
	in   io.Reader
	slot *Slot
}

func (r pacedReader) Read(buffer []byte) (n int, err error) {
	err = r.slot.Block(func() (err error) {
		n, err = r.in.Read(buffer)
		return err
	})
	return n, err
}
