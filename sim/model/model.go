// Package model is the deterministic engine: it runs an experiment's threads on
// the virtual kernel. The same experiment gives the same trace everywhere.
package model

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gilscope/internal/words"
	"gilscope/sim/interp"
	"gilscope/sim/kernel"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Version goes up when a released experiment would give a different trace. Links carry it,
// and TestTracesAreThoseOfThisVersion ties it to the traces.
const Version = 2

// Options bound a run. A limit of zero is no limit, and each may be passed by some thousands.
type Options struct {
	// MaxSteps counts the kernel's work, which can far exceed the events.
	MaxSteps  int64
	MaxEvents int64
	// Progress hears an estimate of the share done, after each batch of events.
	Progress func(share float64)
	// Pulse is called every few thousand steps, even if they make no events, with
	// the memory that tasks, waiting requests or Python objects take. An error stops the run.
	Pulse func(backlogBytes int64) error
	// Limit hears, after the End, the name of the model's own limit if one cut the run short.
	Limit func(name words.Message)
	// Watch gets the program before it starts, to give it a watcher.
	Watch func(*interp.Program)

	literal bool // takes no shortcut, for the tests to compare
}

// horizon ends a run that nothing else does, well before the clock could overflow.
const horizon = 100 * 24 * time.Hour

// batchSize makes the cost of waking a sink on another core small, and still fits in a core's cache.
const batchSize = 1 << 14

// Run writes the experiment's trace to sink. When a limit or the context's
// deadline is reached, the trace ends as OverBudget and there is no error.
func Run(ctx context.Context, experiment *spec.Experiment, options Options, sink trace.Sink) error {
	machine := experiment.MachineProfile()
	r := &run{ctx: ctx, options: options, sink: sink, ending: trace.Stalled, batch: make([]trace.Event, 0, batchSize)}
	r.kernel = kernel.New(kernelConfig(experiment, machine), r)
	program, err := interp.New(experiment, machine, r)
	if err != nil {
		return err
	}
	r.program = program
	if options.Watch != nil {
		options.Watch(program)
	}
	meta := program.Meta()
	meta.Origin, meta.Engine, meta.Machine, meta.Scheduled = trace.Simulated, "model", experiment.Machine, true
	runtime, period := experiment.Quota()
	if runtime > 0 {
		meta.CPUQuota, meta.CPUPeriod = trace.Time(runtime), trace.Time(period)
	}
	sink.Describe(cmp.Or(program.NewMeta(), meta))

	if experiment.Schedule == "" {
		r.At(0, program.Start)
		r.At(horizon, func() { r.Stop(trace.OverBudget) })
		r.kernel.Run()
	} else {
		program.FollowSchedule()
	}
	if err := cmp.Or(r.err, program.Err()); err != nil {
		return err
	}
	r.Emit(trace.Event{Thread: trace.NoThread, Kind: trace.End, Detail: uint8(r.ending)})
	r.flush()
	limit := program.Limit()
	if r.kernel.Now() >= horizon {
		limit = words.New("run.day_limit")
	}
	if !limit.IsZero() && options.Limit != nil {
		options.Limit(limit)
	}
	return r.err
}

func kernelConfig(experiment *spec.Experiment, m spec.Machine) kernel.Config {
	runtime, period := experiment.Quota()
	return kernel.Config{
		Quota: kernel.Quota{Runtime: runtime, Period: period},
		Cores: experiment.Cores,
		Seed:  uint64(experiment.Seed),
		Costs: kernel.Costs{
			SystemCall:       time.Duration(m.SystemCall),
			WaitCall:         time.Duration(m.WaitCall),
			RemoteWake:       time.Duration(m.RemoteWake),
			CoreInterrupt:    time.Duration(m.CoreInterrupt),
			TimerCall:        time.Duration(m.TimerCall),
			WakeCall:         time.Duration(m.WakeCall),
			WakeLatency:      time.Duration(m.WakeLatency),
			DeepWakeLatency:  time.Duration(m.DeepWakeLatency),
			DeepIdle:         time.Duration(m.DeepIdle),
			InterruptLatency: time.Duration(m.InterruptLatency),
			ColdWake:         time.Duration(m.ColdWake),
			IdleEntry:        time.Duration(m.IdleEntry),
			IdleSwitch:       time.Duration(m.IdleSwitch),
			ContextSwitch:    time.Duration(m.ContextSwitch),
			TimerInterrupt:   time.Duration(m.TimerInterrupt),
			TimerSlack:       time.Duration(m.TimerSlack),
			Jitter:           m.JitterPerMille(),
		},
		Policy: kernel.Policy{
			Tick:       max(time.Duration(m.SchedulerTick), time.Microsecond),
			Slice:      max(time.Duration(m.TimeSlice), time.Microsecond),
			CacheHot:   time.Duration(m.CacheHot),
			ByPriority: m.ByPriority,
		},
	}
}

// A run joins the interpreter to the kernel, and turns what both do into events.
type run struct {
	ctx     context.Context
	options Options
	sink    trace.Sink
	kernel  *kernel.Kernel
	program *interp.Program
	threads []*kernel.Thread

	batch   []trace.Event
	written int64
	pulses  int // since the last batch
	stopped bool
	ending  trace.Ending
	err     error
}

// Emit implements interp.Engine.
func (r *run) Emit(e trace.Event) {
	if len(r.batch) == cap(r.batch) {
		r.flush()
	}
	r.batch = r.batch[:len(r.batch)+1]
	// Field by field: a whole copy would stall on the narrow stores that made e.
	last := &r.batch[len(r.batch)-1]
	last.At, last.Value, last.Object = trace.Time(r.kernel.Now()), e.Value, e.Object
	last.Thread, last.Kind, last.Detail = e.Thread, e.Kind, e.Detail
}

func (r *run) flush() {
	if meta := r.program.NewMeta(); meta != nil {
		r.sink.Describe(meta)
	}
	r.pulses = 0
	if r.err == nil {
		r.abort(r.sink.Write(r.batch))
	}
	r.written += int64(len(r.batch))
	r.batch = r.batch[:0]
	limit := r.options.MaxEvents
	if limit > 0 && r.written >= limit {
		r.Stop(trace.OverBudget)
	}
	if r.options.Progress != nil {
		r.options.Progress(float64(r.program.Progress()) / 1000)
	}
}

// Poll implements kernel.Observer.
func (r *run) Poll(steps int64) {
	if r.options.Pulse != nil && r.err == nil {
		r.abort(r.options.Pulse(r.program.BacklogBytes()))
	}
	err := r.ctx.Err()
	limit := r.options.MaxSteps
	if limit > 0 && steps >= limit || errors.Is(err, context.DeadlineExceeded) {
		r.Stop(trace.OverBudget)
	} else {
		r.abort(err)
	}
}

// Pulse implements interp.Simulator. A program may compute for long with few events, which are shown all the same.
func (r *run) Pulse() bool {
	const pulsesPerBatch = 64
	r.pulses++
	if r.pulses >= pulsesPerBatch && len(r.batch) > 0 {
		r.flush()
	}
	r.Poll(r.kernel.Steps())
	return !r.stopped && r.err == nil
}

func (r *run) abort(err error) {
	if err != nil && r.err == nil {
		r.err = err
		r.kernel.Stop()
	}
}

// Stop implements interp.Engine. The first ending stands.
func (r *run) Stop(ending trace.Ending) {
	if !r.stopped {
		r.stopped, r.ending = true, ending
		r.kernel.Stop()
	}
}
