package kernel

import (
	"slices"
	"testing"
	"time"
)

func TestAPulledSequenceSpendsItsThreadsTime(t *testing.T) {
	k, _ := newKernel(2, Costs{})
	var times [2][]time.Duration
	for id, burst := range []time.Duration{2 * us, 3 * us} {
		spawn(k, NormalWeight, func(self *Thread) {
			next, stop := self.Pull(func(yield func(struct{}) bool) {
				for range 2 {
					self.Spend(burst)
					yield(struct{}{})
				}
			})
			defer stop()
			for _, alive := next(); alive; _, alive = next() {
				times[id] = append(times[id], k.Now())
				self.Spend(10 * us)
			}
		})
	}
	k.Run()
	if !slices.Equal(times[0], []time.Duration{2 * us, 14 * us}) ||
		!slices.Equal(times[1], []time.Duration{3 * us, 16 * us}) {
		t.Errorf("the sequences yielded at %v", times)
	}
}

func TestAPanicEndsEveryCoroutineAndReachesRun(t *testing.T) {
	k, _ := newKernel(2, Costs{})
	var ended []string
	spawn(k, NormalWeight, func(self *Thread) {
		defer func() { ended = append(ended, "thread") }()
		next, stop := self.Pull(func(func(struct{}) bool) {
			defer func() { ended = append(ended, "sequence") }()
			self.Spend(time.Second)
			t.Error("the sequence went on")
		})
		defer stop()
		next()
		t.Error("the thread went on")
	})
	spawn(k, NormalWeight, func(self *Thread) {
		self.Spend(ms)
		panic("broken")
	})
	defer func() {
		if r := recover(); r != "broken" || !slices.Equal(ended, []string{"sequence", "thread"}) {
			t.Errorf("recovered %v, having ended %v", r, ended)
		}
	}()
	k.Run()
}
