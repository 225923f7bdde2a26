// Package replay answers what a trace cannot hold of a Python program: every line, and every variable.
//
// A run is deterministic, so each answer comes from running it again with a watcher. That run goes at full speed until
// just before the time in question, and stops just after it. It keeps nothing but its answer, whose size is bounded.
package replay

import (
	"context"

	"gilscope/python/vm"
	"gilscope/sim/interp"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A Simulator is model.Run, or the same within a server's limits.
type Simulator func(context.Context, *spec.Experiment, model.Options, trace.Sink) error

// A Run is a program's run, as far as it has been computed.
type Run struct {
	Experiment *spec.Experiment
	End        trace.Time
	Simulate   Simulator
	// Meta, if it is given, says whether the run has lost an update.
	Meta *trace.Meta
}

// lead is how long before a time the watching starts. A thread is never further ahead of the clock, except within one call.
const lead = 300 * trace.Microsecond

// An observer is told what happens from shortly before one time until shortly after another.
type observer interface {
	resume(t *interp.Watched)
	line(t *interp.Watched, line int)
	access(t *interp.Watched, access *vm.Access)
}

// A pass is one replay.
type pass struct {
	observer observer
	program  *interp.Program
	from, to trace.Time
	over     bool
	// clock is the time of the last Resume.
	clock trace.Time
	// pulse, if there is one, is called after each millisecond or so of work. An error ends the replay.
	pulse func(int64) error
	// finish is called once: when the clock has passed to, or else when the run has ended.
	finish func()
	// lost, if there is one, is called when the last access is a write that loses an update.
	lost func()
}

func (r *Run) replay(ctx context.Context, p *pass) error {
	p.to = min(p.to, r.End)
	options := model.Options{Pulse: p.pulse, Watch: func(program *interp.Program) {
		p.program = program
		program.Watch(p)
	}}
	if err := r.Simulate(ctx, r.Experiment, options, discard{}); err != nil {
		return err
	}
	// A run that meets its deadline ends early, with no error of its own.
	if err := ctx.Err(); err != nil {
		return err
	}
	p.stop()
	return nil
}

func (p *pass) stop() {
	if !p.over && p.finish != nil {
		p.finish()
	}
	p.over = true
}

func (p *pass) Resume(t *interp.Watched) bool {
	p.clock = t.At
	if t.At > p.to && !p.over {
		p.stop()
		p.program.Stop()
	}
	if p.over || t.At < p.from-lead {
		return false
	}
	p.observer.resume(t)
	return true
}

func (p *pass) Line(t *interp.Watched, line int) {
	if !p.over {
		p.observer.line(t, line)
	}
}

func (p *pass) Access(t *interp.Watched, access *vm.Access) {
	if !p.over {
		p.observer.access(t, access)
	}
}

func (p *pass) Lost(t *interp.Watched) {
	if p.lost != nil && !p.over && t.At <= p.to {
		p.lost()
	}
}

type discard struct{}

func (discard) Describe(*trace.Meta)      {}
func (discard) Write([]trace.Event) error { return nil }
