// Package sim runs a job: an experiment goes in, and a trace and its summary come out.
package sim

import (
	"bufio"
	"context"
	"errors"
	"io"
	"time"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/sim/bytecode"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/importer"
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
	// Key, if set, decides the id that a server gives to a file. It must be as hard to guess as an id.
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
}

// Options say how to run a job. The zero value sets no limits.
type Options struct {
	Budget Budget
	// Progress gets the share done, if the source knows it, on the caller's goroutine.
	Progress func(share float64)

	// Sinks and OnFinding share a goroutine with the analysis, beside the source.
	Sinks     []trace.Sink
	OnFinding func(analysis.Finding)

	// Simulate, if set, is called in place of model.Run. A server shares out its processor and memory there.
	Simulate func(context.Context, *spec.Experiment, model.Options, trace.Sink) error
}

// A Runner runs jobs, as Run does with some options.
type Runner func(context.Context, Job) (*Result, error)

// Run is a Runner with no option but the budget.
func (b Budget) Run(ctx context.Context, job Job) (*Result, error) {
	return Run(ctx, job, Options{Budget: b})
}

// A Result is what is left of a run once its events have gone by.
type Result struct {
	Summary *analysis.Summary
	// Notes say what a reader must know, such as the budget that cut the run short.
	Notes []words.Message
	// Output is what a simulated Python program wrote.
	Output []trace.Output

	// Limit is the cause that cut it short, if one did.
	Limit error
}

// An InputError is a fault in what the user gave, rather than a failure.
type InputError struct{ Err error }

func (e InputError) Error() string { return e.Err.Error() }
func (e InputError) Unwrap() error { return e.Err }

// In words the cause in a language.
func (e InputError) In(l words.Language) string { return l.Of(e.Err) }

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

// In words the cause in a language.
func (e LimitError) In(l words.Language) string { return l.Of(e.Err) }

// OverBudget names a limit. As the cause of a context's end, it cuts a run short without failing it.
type OverBudget struct{ Name words.Message }

func (limit OverBudget) Error() string { return limit.In(words.English) }

// In makes it a words.Phrase.
func (limit OverBudget) In(l words.Language) string { return l.Say("run.reached", limit.Name) }

// Run runs a job to its end. One that reaches its budget is no error: its trace
// ends there, and its result says that it is partial.
func Run(ctx context.Context, job Job, options Options) (*Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if options.Budget.Time > 0 {
		timer := time.AfterFunc(options.Budget.Time, func() {
			stop(OverBudget{words.New("run.time_limit", options.Budget.Time.String())})
		})
		defer timer.Stop()
	}
	analyser := analysis.New()
	analyser.OnFinding = options.OnFinding
	pipe := trace.StartPipe(append([]trace.Sink{analyser}, options.Sinks...))
	err := panics.Catch(func() error {
		switch {
		case job.Source != nil:
			return job.Source(ctx, pipe)
		case job.File != nil:
			return ReadFile(ctx, job.File, importer.Limits{Expanded: job.MaxExpanded}, pipe)
		}
		return simulate(ctx, stop, job.Experiment, options, pipe)
	})

	limit := context.Cause(ctx)
	cut := errors.As(limit, new(OverBudget))
	switch {
	case cut && pipe.Meta != nil:
		err = pipe.End(trace.OverBudget)
	case cut:
		err = words.Error("run.cannot_start", limit)
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	}
	if failure := pipe.Close(); failure != nil {
		return nil, failure
	}
	if err != nil {
		return nil, err
	}
	if pipe.Last.Kind != trace.End {
		return nil, errors.New("the trace stopped without an end")
	}

	result := &Result{Summary: analyser.Summary(), Output: pipe.Meta.Output()}
	if job.Experiment != nil {
		result.Notes = job.Experiment.Notes()
	}
	result.Notes = append(result.Notes, pipe.Meta.Notes.Messages()...)
	if trace.Ending(pipe.Last.Detail) == trace.OverBudget && (cut || job.Simulated()) {
		if !cut {
			limit = OverBudget{words.New("run.step_limit", words.FormatCount(options.Budget.Steps))}
		}
		result.Limit = limit
		result.Notes = append(result.Notes, words.New("run.partial", pipe.Last.At, limit))
	}
	return result, nil
}

func simulate(ctx context.Context, stop context.CancelCauseFunc, e *spec.Experiment, options Options, sink trace.Sink) error {
	if options.Simulate == nil {
		options.Simulate = model.Run
	}
	err := options.Simulate(ctx, e, model.Options{
		MaxSteps: options.Budget.Steps, Progress: options.Progress,
		Limit: func(name words.Message) { stop(OverBudget{name}) },
	}, sink)
	if errors.Is(err, bytecode.ErrOverflow) || errors.Is(err, bytecode.ErrZeroDivision) || errors.Is(err, bytecode.ErrNegativeShift) {
		return InputError{err}
	}
	return err
}

// ReadFile writes a trace file of any format to the sink, which gets only events that the validator has passed.
func ReadFile(ctx context.Context, file io.Reader, limits importer.Limits, sink trace.Sink) error {
	// A server queues for the processor at each read, so they must not be small.
	err := importer.Open(ctx, bufio.NewReaderSize(file, 64<<10), sink, limits)
	if importer.IsOverLimit(err) {
		err = LimitError{Err: err, ByRank: errors.Is(err, importer.ExpandedLimit(limits.Expanded))}
	}
	if errors.As(err, new(importer.FileError)) {
		return InputError{err}
	}
	return err
}
