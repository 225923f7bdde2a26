package schedule

import (
	"cmp"
	"time"

	"gilscope/python/lib/system"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// detach is a call that releases the GIL.
func (t *Thread) detach(activity trace.Activity, d time.Duration) {
	t.Python.Spend(callCost)
	if t.Python.IsFree() {
		return
	}
	t.leave(activity)
	t.sleep(d)
	if t.hurries && !t.run.Alone() {
		t.pause(true)
	}
	t.pauseWithin(true)
	t.show()
}

// sleep moves the program's clock to the end of the thread's sleep, unless another's has taken it further.
func (t *Thread) sleep(d time.Duration) {
	const longest = 1 << 60
	t.Slept, t.awake = min(t.Slept+d, longest), min(t.awake+d, longest)
	t.run.clock = max(t.run.clock, t.awake)
}

// Now implements system.Host.
func (t *Thread) Now() time.Duration {
	r := t.run
	t.Python.Spend(callCost)
	if t.Python.IsFree() {
		return 0
	}
	t.change()
	r.clock += time.Microsecond + r.Skew
	r.ReadClock, t.awake = true, r.clock
	return r.clock
}

// Steady implements system.Host. It is the thread's own, so that no other's sleep can make a timeout expire unseen.
func (t *Thread) Steady() time.Duration {
	t.Python.Spend(callCost)
	t.settle()
	return t.Slept + t.used
}

// CPUTime implements system.Host.
func (t *Thread) CPUTime(bool) time.Duration { return t.Now() }

// Sleep implements system.Host.
func (t *Thread) Sleep(d time.Duration) {
	if d == system.Forever {
		refuse("signal.pause")
	}
	t.detach(trace.Sleep, d)
}

// Compute implements system.Host.
func (t *Thread) Compute(time.Duration) { t.detach(trace.Native, 0) }

// StandIn implements program.Host.
func (t *Thread) StandIn(name, kind string, callback func(), awaited bool) (wait time.Duration) {
	steps, _ := t.run.machine.program.Steps(name, kind)
	if t.run.Observer != nil {
		t.run.Observer.StandIn(t, name, kind)
	}
	t.change()
	for i := range steps {
		step := &steps[i]
		pause := cmp.Or(step.IO, step.Sleep)
		switch {
		case step.Steps != nil:
			refuse(name)
		case pause != nil && awaited:
			wait += time.Duration(pause.A)
		case pause != nil:
			t.detach(trace.IO, time.Duration(pause.A))
		case step.GIL == spec.Releases:
			t.detach(trace.Native, 0)
		case step.Native == nil:
			t.offerSwitch()
		}
		for range step.Callbacks {
			if callback != nil {
				callback()
			}
		}
	}
	return wait
}
