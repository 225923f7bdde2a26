package interp

import (
	"time"

	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

func (c *compiler) pythonStep(s site) action {
	return func(t *thread) { t.interpret(t.workLasting(draw(*s.Python, &t.random))) }
}

func (c *compiler) countdownStep(s site) action {
	w := c.work(times(*s.Countdown))
	return func(t *thread) { t.interpret(w) }
}

func (c *compiler) repeatStep(s site) action {
	// The jump back is a check point in every version.
	turns, jumpBack := times(*s.Repeat), c.work(1)
	if !s.Endless() {
		jumpBack.time /= 2 // a for loop does less than a countdown
	}
	turn := func(t *thread) {
		s.body(t)
		if s.outermost {
			t.emit(trace.Turn, 0, 0)
		}
		t.interpret(jumpBack)
	}
	if s.Every > 0 {
		return c.timer(s, turns, turn)
	}
	return func(t *thread) {
		for range turns {
			turn(t)
		}
	}
}

// timer runs turns at a fixed rate. One that is late does not move the next.
func (c *compiler) timer(s site, turns int64, turn action) action {
	series := c.addSeries(s.group.Name, s.Deadline)
	c.meta.Series[series].Period = trace.Time(s.Every)
	return func(t *thread) {
		due := t.engine.Now()
		if turns > 0 {
			t.emit(trace.Timer, series, turns%endless)
		}
		for range turns {
			due += time.Duration(s.Every)
			if t.engine.Now() < due {
				t.pauseUntil(pthread.Deadline{At: due}, trace.Sleep)
			}
			tick := job{series: series, due: due}
			t.emitJob(trace.JobArrive, &tick)
			t.emitJob(trace.JobStart, &tick)
			turn(t)
			t.emitJob(trace.JobFinish, &tick)
		}
	}
}

// nativeStep has no check point inside: whatever the C code does with the GIL
// at the start, nobody can ask it to do otherwise. Only a callback, which needs
// the GIL and runs bytecode, gives other threads a chance.
func (c *compiler) nativeStep(s site) action {
	call := c.work(nativeCallEffort)
	return func(t *thread) {
		left := draw(*s.Native, &t.random)
		t.done += left
		t.interpret(call)
		for callbacks := s.Callbacks; ; callbacks-- {
			part := left / time.Duration(callbacks+1)
			left -= part
			t.runNative(s.Step, part)
			if callbacks == 0 {
				break
			}
			t.interpret(call)
			s.body(t)
		}
		t.pass(1)
	}
}

func (t *thread) runNative(step *spec.Step, d time.Duration) {
	releases := step.GIL == spec.Releases
	switch {
	case releases && step.Blocks:
		t.detach(trace.IO)
	case releases:
		t.detach(trace.Native)
	default:
		t.setActivity(trace.Native)
	}
	if step.Blocks {
		t.sleep(wait{deadline: t.after(d)})
	} else {
		t.cpu.Spend(d)
	}
	if releases {
		t.attach()
	}
	t.setActivity(trace.Python)
}
