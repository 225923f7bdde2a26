package interp

import (
	"gilscope/gil"
	"gilscope/trace"
)

// A Repeater is a CPU that can run a loop faster if it comes in stages, of
// which only the last act takes time. See kernel.Thread.Repeat.
type Repeater interface {
	Repeat(stage func() (again bool))
}

// A tickLoop is interpret for its commonest case: a thread under the tick GIL
// that computes, lets go and asks again, a million times, with nothing else to do
// at its checks. It is only a shortcut, and the model's tests compare the two.
type tickLoop struct {
	thread   *thread
	repeater Repeater
	stage    func() bool

	next tickStage
	left work
	turn work // the part of it that is under way
}

type tickStage uint8

const (
	computing tickStage = iota
	dropping
	requesting
	taking
)

// newTickLoop returns nil where a check may have more to do.
func newTickLoop(t *thread) *tickLoop {
	repeater, ok := t.cpu.(Repeater)
	if !ok || t.interpreter.tick == nil || len(t.experiment.Signals) > 0 {
		return nil
	}
	l := &tickLoop{thread: t, repeater: repeater}
	l.stage = l.advance
	return l
}

// run does the work up to its last check, and returns the rest.
func (l *tickLoop) run(w work) work {
	l.left, l.next = w, computing
	l.repeater.Repeat(l.stage)
	return l.left
}

func (l *tickLoop) advance() (again bool) {
	t := l.thread
	lock := t.interpreter.tick
	switch l.next {
	case dropping:
		t.finish(&l.left, l.turn)
		lock.Pass(l.turn.checks)
		t.reason, l.next = trace.ForCheck, requesting
		lock.Drop(t, gil.Yielding)
		return true
	case requesting:
		t.Note(gil.Requested)
		l.next = taking
		fallthrough
	case taking:
		if !lock.Try(t) {
			return true
		}
		t.payForGIL()
	}
	allowed := lock.Allowance()
	if allowed >= l.left.checks {
		return false
	}
	l.turn, l.next = l.left.first(allowed), dropping
	t.cpu.Spend(l.turn.time)
	return true
}
