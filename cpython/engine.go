// Package cpython finds real interpreters, and runs experiments on them.
package cpython

import (
	"context"
	"errors"
	"fmt"

	"gilscope/cpython/recorder"
	"gilscope/cpython/script"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Name is the engine's.
const Name = recorder.Engine

// killedByAlarm is the exit code after SIGALRM on Linux. Package syscall lacks that signal in WebAssembly.
const killedByAlarm = 128 + 14

// Run does an experiment on a real interpreter, and writes its trace to sink.
// pythonBin is the interpreter; if it is empty, Run finds one of the
// experiment's version. No process outlives the call, or gilscope.
func Run(ctx context.Context, e *spec.Experiment, pythonBin string, sink trace.Sink) error {
	l, err := prepare(ctx, e, pythonBin)
	if err != nil {
		return err
	}
	defer l.close()
	recording, err := recorder.Start(l.command, recorder.Options{})
	if err != nil {
		return err
	}
	filter := newFilter(e, l.python, recorder.UsableCores(), sink)
	err = recording.Stream(ctx, filter)
	l.kill()
	code := recording.Wait()
	figures, failure := l.reported(code)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errStalled):
		filter.meta.Notes.Add(trace.Remark, "note.deadlocked", fmt.Sprintf("%.3g", filter.stallTimeout.Seconds()))
		return filter.finish(trace.Stalled, nil)
	case err != nil:
		return err
	case code == killedByAlarm: // the program's own last resort
		filter.meta.Notes.Add(trace.NotHonoured, "note.overran")
		return filter.finish(trace.TimeUp, nil)
	case failure != nil:
		return failure
	}
	endings := map[string]trace.Ending{"time-up": trace.TimeUp, "interrupted": trace.Interrupted}
	return filter.finish(endings[figures.Ending], figures)
}

// Measure is Run without the probe: it gives only the program's own figures,
// and they carry none of the recorder's cost.
func Measure(ctx context.Context, e *spec.Experiment, pythonBin string) (*script.Figures, error) {
	l, err := prepare(ctx, e, pythonBin)
	if err != nil {
		return nil, err
	}
	defer l.close()
	if err := l.command.Start(); err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, l.kill)()
	_ = l.command.Wait() // the exit code tells
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return l.reported(l.command.ProcessState.ExitCode())
}
