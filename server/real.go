package server

import (
	"context"
	"sync"
	"time"

	"gilscope/cpython/script"
	"gilscope/internal/words"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// The limits on a visitor's real run, beside those on every run. They stand in
// for a limit on memory, since --max-memory does not reach a child process.
const (
	realThreads     = 512
	realKeptObjects = 5_000_000
)

var errRealRunUnderWay = wire.NewProblem(wire.Busy,
	"server.real_run_busy")

// start opens a run of an experiment.
func (s *Server) start(experiment *spec.Experiment, engineName string, from caller) (*runs.Hold, error) {
	engine, err := s.config.Engines.Find(engineName)
	if engine.Real != nil && !from.realRuns {
		return nil, onlyPresenter("server.start_real_engine")
	}
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	if engine.Name == sim.Host {
		experiment = lesson.AsSteps(experiment)
	}
	job := engine.Job(experiment)
	if engine.Real != nil {
		if _, builtIn := lesson.BuiltIn(experiment.Program); experiment.Program != "" && !builtIn {
			return nil, sim.InputError{Err: script.ErrProgram}
		}
		if from.rank == runs.Visitor && !smallEnoughForReal(experiment) {
			return nil, overVisitorsLimit(wire.NewProblem(wire.TooLarge, "server.real_run_too_large",
				realThreads, words.FormatCount(realKeptObjects)))
		}
		job.Source = s.realRuns.exclusive(job.Source, from.rank)
	}
	return s.runs.Open(job, from.rank)
}

func smallEnoughForReal(experiment *spec.Experiment) bool {
	threads, kept := 0, 0.0
	for _, thread := range experiment.Threads {
		threads += thread.Count
		kept += float64(thread.Count) * keptObjects(thread.Steps)
	}
	return threads <= realThreads && kept <= realKeptObjects
}

// keptObjects is the most objects that steps can allocate and keep, or else some number past the limit.
func keptObjects(steps []spec.Step) float64 {
	const endless = realKeptObjects + 1
	times := func(count *spec.Count) float64 {
		if *count == spec.Forever {
			return endless
		}
		return float64(*count)
	}
	total := 0.0
	for _, step := range steps {
		inner := keptObjects(step.Steps)
		switch {
		case step.Allocate != nil && step.Fate == spec.Kept:
			total += times(step.Allocate)
		case step.Repeat != nil:
			total += inner * times(step.Repeat)
		case step.Tasks != nil:
			total += inner * times(step.Tasks)
		case step.Serve != "":
			total += inner * endless
		default:
			total += inner * float64(max(step.Callbacks, 1))
		}
	}
	return min(total, endless)
}

// A realRunLock admits one real run at a time, since a second would disturb it.
type realRunLock struct {
	taken chan struct{}

	mu sync.Mutex
	// stopVisitor stops the last run that a visitor began.
	stopVisitor context.CancelCauseFunc
}

func newRealRunLock() *realRunLock {
	return &realRunLock{taken: make(chan struct{}, 1), stopVisitor: func(error) {}}
}

// exclusive makes a source refuse to run beside another. A visitor's gives way to the presenter's.
func (b *realRunLock) exclusive(source sim.Source, rank runs.Rank) sim.Source {
	const lastRunEnding = time.Second // A run that was just replaced needs a moment to stop.
	return func(ctx context.Context, sink trace.Sink) error {
		if rank == runs.Presenter {
			b.mu.Lock()
			b.stopVisitor(errRealRunUnderWay)
			b.mu.Unlock()
		}
		select {
		case b.taken <- struct{}{}:
			defer func() { <-b.taken }()
		case <-time.After(lastRunEnding):
			return errRealRunUnderWay
		case <-ctx.Done():
			return ctx.Err()
		}
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		if rank == runs.Visitor {
			b.mu.Lock()
			b.stopVisitor = stop
			b.mu.Unlock()
		}
		err := source(ctx, sink)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
}
