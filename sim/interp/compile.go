package interp

import (
	"fmt"
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// An action is a compiled step. It begins and ends with the thread attached to
// its interpreter, which under a GIL means holding it.
type action func(t *thread)

// A site is a step in its place.
type site struct {
	*spec.Step
	id    int32 // index into Meta.Steps
	group *spec.Thread
	// body runs the step's own steps, and then returns to this one.
	body      action
	outermost bool // no repeat is around it
}

type compiler struct {
	*Program
	ids    map[*spec.Step]int32
	locals *spec.Locals // of the group that is being compiled
	err    error
}

func (p *Program) compile() error {
	c := &compiler{Program: p, ids: map[*spec.Step]int32{}}
	p.experiment.Walk(func(path string, _ *spec.Thread, step *spec.Step) {
		kind, target := step.Kind()
		c.ids[step] = int32(len(p.meta.Steps))
		p.meta.Steps = append(p.meta.Steps, trace.StepInfo{Path: path, Kind: kind, Target: target})
	})
	for i := range p.experiment.Threads {
		group := &p.experiment.Threads[i]
		c.locals = p.experiment.LocalsOf(group)
		run, planned := c.sequence(group, group.Steps, true), p.plan(group.Steps)
		for _, t := range p.groups[group.Name] {
			t.steps, t.planned, t.firstLocals = run, planned, c.locals.First
		}
	}
	for _, arrival := range p.experiment.Arrivals {
		p.queue(arrival.Queue).feed(p.meta, arrival)
	}
	return c.err
}

func (c *compiler) sequence(group *spec.Thread, steps []spec.Step, outermost bool) action {
	ids := make([]int32, len(steps))
	actions := make([]action, len(steps))
	for i := range steps {
		step := &steps[i]
		id, listed := c.ids[step]
		if !listed { // a stand-in's steps are not in the trace
			id = -1
		}
		var inner action // compiled second, so that names are numbered in the order they are read
		ids[i] = id
		actions[i] = c.step(site{Step: step, id: id, group: group, outermost: outermost, body: func(t *thread) {
			inner(t)
			if t.callback != nil && step.Native != nil {
				t.callback()
			}
			t.step = id
		}})
		inner = c.sequence(group, step.Steps, outermost && step.Repeat == nil)
	}
	return func(t *thread) {
		for i, act := range actions {
			t.step = ids[i]
			t.setActivity(trace.Python)
			act(t)
		}
	}
}

func (c *compiler) step(s site) action {
	kind, _ := s.Kind()
	switch kind {
	case trace.PythonStep:
		return c.pythonStep(s)
	case trace.CountdownStep:
		return c.countdownStep(s)
	case trace.RepeatStep:
		return c.repeatStep(s)
	case trace.SometimesStep:
		return c.sometimesStep(s)
	case trace.NativeStep:
		return c.nativeStep(s)
	case trace.IOStep:
		return c.pauseStep(*s.IO, trace.IO)
	case trace.SleepStep:
		return c.pauseStep(*s.Sleep, trace.Sleep)
	case trace.SendStep:
		return c.sendStep(s)
	case trace.RecvStep:
		return c.recvStep(s)
	case trace.LockStep:
		return c.lockStep(s)
	case trace.MutexStep:
		return c.mutexStep(s)
	case trace.PutStep:
		return c.putStep(s)
	case trace.GetStep:
		return c.getStep(s)
	case trace.SubmitStep:
		return c.submitStep(s)
	case trace.StartStep:
		return c.startStep(s)
	case trace.JoinStep:
		return c.joinStep(s)
	case trace.IncrementStep:
		return c.incrementStep(s)
	case trace.ReferenceStep:
		return c.referenceStep(s)
	case trace.AllocateStep:
		return c.allocateStep(s)
	case trace.BytecodeStep:
		return c.bytecodeStep(s)
	case trace.TasksStep, trace.ServeStep:
		return c.eventLoopStep(s)
	}
	c.err = fmt.Errorf("no step of kind %q", kind)
	return nil
}

// plan roughly sums the time that steps take alone. It serves only to show progress.
func (p *Program) plan(steps []spec.Step) time.Duration {
	var total time.Duration
	for i := range steps {
		s := &steps[i]
		own := p.plan(s.Steps) + p.work(1).time
		if s.Amount() != nil {
			own += typical(*s.Amount())
		}
		if s.Sometimes != 0 {
			own = time.Duration(scale(int64(own), int64(s.Sometimes), int64(spec.Whole)))
		}
		if s.Countdown != nil {
			own += p.work(times(*s.Countdown)).time
		}
		for _, count := range []*spec.Count{s.Repeat, s.Tasks} {
			if count != nil {
				own = time.Duration(scale(int64(min(own, endless)), times(*count), 1))
			}
		}
		total = min(total+own, endless)
	}
	return total
}
