// Package sim runs jobs within budgets, and keeps the runs that people look at.
//
// Run streams a trace through the analysis and forgets it. Keep also stores it,
// with its zoom index, and a Cache shares such runs among all who ask for them.
package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/sim/bytecode"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Source writes a trace to the sink, and returns once it has written the End,
// the sink has failed or the context is done.
type Source func(ctx context.Context, sink trace.Sink) error

// A Job is something that makes a trace. With neither a Source nor a File, the model runs its experiment.
type Job struct {
	// Experiment is nil for a recording or a file.
	Experiment *spec.Experiment
	// Text is the file that Experiment was read from, if any, for an editor to start with.
	Text string
	// Source is a real engine or a recording.
	Source Source
	// File is a trace of any format that importer.Open knows. MaxExpanded, if set, lowers the limit on its size.
	File        io.Reader
	MaxExpanded int64
	// Key, if set, decides the id that a Cache gives to a file. It must be as hard to guess as an id.
	Key string
}

// Simulated reports whether the model runs the job, which therefore gives the same trace every time.
func (j Job) Simulated() bool { return j.Source == nil && j.File == nil }

// A Budget limits one run. A field left at zero sets no limit.
type Budget struct {
	// Time is by the clock on the wall.
	Time time.Duration
	// Steps are those of the model's kernel.
	Steps int64
	// Bytes is an estimate of its memory.
	Bytes int64
}

// Options say how to run a job. The zero value sets no limits.
type Options struct {
	Budget Budget
	// Progress gets the share done, if the source knows it, on the caller's goroutine.
	Progress func(share float64)

	// Sinks and OnFinding share a goroutine with the analysis, beside the source.
	Sinks     []trace.Sink
	OnFinding func(analysis.Finding)

	// A Cache sets these, so that the run takes turns and shares memory with others.
	account *Account
	pool    *pool
	rank    Rank
}

// A Result is what is left of a run once its events have gone by.
type Result struct {
	Summary *analysis.Summary
	// Notes say what a reader must know, such as the budget that cut the run short.
	Notes []string
	// Output is what a simulated Python program wrote.
	Output []trace.Output

	limit overBudget // that cut it short, if one did
}

// An InputError is a fault in what the user gave, rather than a failure.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

// IsBadInput reports whether the user can mend err by giving something else.
func IsBadInput(err error) bool {
	return errors.As(err, new(InputError)) || errors.As(err, new(*spec.Error))
}

// A LimitError is input that is too large, however idle the server may be.
type LimitError struct {
	Err error
	// ByRank is true of a limit that is higher for the presenter.
	ByRank bool
}

func (e LimitError) Error() string { return e.Err.Error() }
func (e LimitError) Unwrap() error { return e.Err }

// overBudget is the cause with which a run is cut short. It names the limit.
type overBudget struct {
	name string
	// memory says whose memory ran out, if that is the limit.
	memory memoryScope
}

func (limit overBudget) Error() string { return "it reached " + limit.name }

// Run runs a job to its end. One that reaches its budget is no error: its trace
// ends there, and its result says that it is partial.
func Run(ctx context.Context, job Job, options Options) (*Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	size := &footprint{limit: options.Budget.Bytes, stop: stop}
	if options.pool != nil {
		size.claim = options.pool.lease(options.rank, stop)
		defer size.claim.leave()
	}
	return run(ctx, job, options, size)
}

// run is Run under a context that size.stop ends.
func run(ctx context.Context, job Job, options Options, size *footprint) (*Result, error) {
	if limit := options.Budget.Time; limit > 0 {
		timer := time.AfterFunc(limit, func() {
			size.stop(overBudget{name: fmt.Sprintf("the limit of %v of computing", limit)})
		})
		defer timer.Stop()
	}
	analyser := analysis.New()
	analyser.OnFinding = options.OnFinding
	relay := startRelay(append([]trace.Sink{analyser}, options.Sinks...))
	err := panics.Catch(func() error {
		if job.Source != nil {
			return job.Source(ctx, relay) // It mostly waits, so it takes no turns.
		}
		return options.account.Do(ctx, func(turn *Turn) error {
			if job.File != nil {
				return readFile(job, turn, size, relay)
			}
			return simulate(job.Experiment, options, turn, size, relay)
		})
	})

	limit, cut := errors.AsType[overBudget](context.Cause(ctx))
	switch {
	case cut && relay.meta != nil:
		err = relay.end(trace.OverBudget)
	case cut:
		err = fmt.Errorf("the run could not start, because %w", limit)
		if limit.memory == oneRun {
			err = LimitError{Err: err, ByRank: job.File != nil}
		}
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	}
	if failure := relay.close(); failure != nil {
		return nil, failure
	}
	if err != nil {
		return nil, err
	}
	if relay.last.Kind != trace.End {
		return nil, errors.New("the trace stopped without an end")
	}

	result := &Result{Summary: analyser.Summary(), Output: relay.meta.Output()}
	if job.Experiment != nil {
		result.Notes = job.Experiment.Notes()
	}
	for _, note := range relay.meta.Notes {
		result.Notes = append(result.Notes, note.Text)
	}
	if trace.Ending(relay.last.Detail) == trace.OverBudget && (cut || job.Simulated()) {
		if !cut {
			limit.name = fmt.Sprintf("the limit of %s steps of the model", words.FormatCount(options.Budget.Steps))
		}
		result.limit = limit
		result.Notes = append(result.Notes, fmt.Sprintf("This run is partial: it covers only the first %v, where %v.", words.FormatSeconds(relay.last.At.Seconds()), limit))
	}
	return result, nil
}

func simulate(experiment *spec.Experiment, options Options, turn *Turn, size *footprint, sink trace.Sink) error {
	// The model makes all its threads at once, so they must be paid for first.
	threads := 0
	for _, thread := range experiment.Threads {
		threads += thread.Count
	}
	size.change(func(p *parts) { p.running = runningBytesOf(threads) })
	if err := turn.Yield(); err != nil {
		return err
	}
	err := turn.Simulate(turn.Context(), experiment, model.Options{
		MaxSteps: options.Budget.Steps, Progress: options.Progress,
		Pulse: func(backlogBytes int64) error {
			size.change(func(p *parts) { p.backlog = backlogBytes })
			return nil
		},
		Limit: func(name string) { size.stop(overBudget{name: name}) },
	}, sink)
	if errors.Is(err, bytecode.ErrOverflow) || errors.Is(err, bytecode.ErrZeroDivision) || errors.Is(err, bytecode.ErrNegativeShift) {
		return InputError{err}
	}
	return err
}

// Simulate is model.Run for work that has a turn, and gives way to others as it goes.
func (t *Turn) Simulate(ctx context.Context, experiment *spec.Experiment, options model.Options, sink trace.Sink) error {
	pulse := options.Pulse
	options.Pulse = func(backlogBytes int64) error {
		if pulse != nil {
			if err := pulse(backlogBytes); err != nil {
				return err
			}
		}
		return t.Yield() // A run with no events must give up its turn too.
	}
	return model.Run(ctx, experiment, options, t.Pace(sink))
}

// Simulate is model.Run in turns of its own, so several may go on at once.
func (a *Account) Simulate(ctx context.Context, experiment *spec.Experiment, options model.Options, sink trace.Sink) error {
	return a.Do(ctx, func(turn *Turn) error { return turn.Simulate(ctx, experiment, options, sink) })
}
