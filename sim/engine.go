package sim

import (
	"context"
	"runtime"
	"strings"

	"gilscope/cpython"
	"gilscope/cpython/recorder"
	"gilscope/internal/words"
	"gilscope/sim/host"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
	"gilscope/trace"
)

const (
	// Model names the engine that simulates. Every other one is real.
	Model = "model"
	// Host names the engine that runs steps on real threads.
	Host = "host"
)

// An Engine is a way to run an experiment.
type Engine struct {
	Name string
	// Unavailable says why the engine cannot run on this machine, if it cannot.
	Unavailable error
	// Real runs an experiment, as a Source does. It is nil for the model.
	Real func(context.Context, *spec.Experiment, trace.Sink) error
}

// Job returns the job that runs an experiment on the engine.
func (e Engine) Job(experiment *spec.Experiment) Job {
	job := Job{Experiment: experiment}
	if e.Real != nil {
		job.Source = func(ctx context.Context, sink trace.Sink) error { return e.Real(ctx, experiment, sink) }
	}
	return job
}

// Engines is a choice of engines.
type Engines []Engine

// AllEngines lists the engines. pythonBin is the interpreter for the cpython
// engine; if it is empty, that engine looks for one of the experiment's version.
func AllEngines(pythonBin string) Engines {
	threads := Engine{Name: Host, Real: host.Run}
	if runtime.GOOS != "linux" {
		threads.Unavailable = host.ErrNeedsLinux
	}
	interpreter := Engine{Name: cpython.Name, Unavailable: recorder.Check()}
	interpreter.Real = func(ctx context.Context, experiment *spec.Experiment, sink trace.Sink) error {
		if program, found := lesson.BuiltIn(experiment.Program); found {
			return cpython.RunBuiltIn(ctx, program, experiment, pythonBin, sink)
		}
		return cpython.Run(ctx, experiment, pythonBin, sink)
	}
	return Engines{{Name: Model}, threads, interpreter}
}

// Find returns the engine of that name, and an error if it cannot run here. No name means the model.
func (all Engines) Find(name string) (Engine, error) {
	var names []string
	for _, engine := range all {
		if strings.EqualFold(engine.Name, name) || name == "" && engine.Name == Model {
			return engine, engine.Unavailable
		}
		names = append(names, engine.Name)
	}
	return Engine{}, InputError{words.Error("engine.unknown", name, strings.Join(names, ", "))}
}
