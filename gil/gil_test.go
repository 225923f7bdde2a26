package gil_test

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gilscope/gil"
)

// These tests run the protocols on channels, in synctest's virtual time, with
// no kernel or interpreter beneath them.
type system struct{}

type mutex chan struct{}

func (system) NewMutex() gil.Mutex { return make(mutex, 1) }
func (m mutex) Lock()              { m <- struct{}{} }
func (m mutex) Unlock()            { <-m }

type cond struct {
	mutex   gil.Mutex
	waiters []chan struct{}
}

func (system) NewCond(m gil.Mutex) gil.Cond { return &cond{mutex: m} }

func (c *cond) Wait() { c.WaitFor(time.Hour) }

func (c *cond) WaitFor(limit time.Duration) bool {
	signal := make(chan struct{})
	c.waiters = append(c.waiters, signal)
	c.mutex.Unlock()
	select {
	case <-signal:
	case <-time.After(limit):
	}
	c.mutex.Lock()
	before := len(c.waiters)
	c.waiters = slices.DeleteFunc(c.waiters, func(other chan struct{}) bool { return other == signal })
	return len(c.waiters) < before
}

func (c *cond) Signal() {
	if len(c.waiters) > 0 {
		close(c.waiters[0])
		c.waiters = c.waiters[1:]
	}
}

func (system) NewSemaphore() gil.Semaphore { return nil }

type thread struct{ requestedDrop bool }

func (t *thread) Note(event gil.Event) {
	t.requestedDrop = t.requestedDrop || event == gil.RequestedDrop
}
func (*thread) WokeInVain() {}
func (*thread) Interrupt()  {}

const (
	interval = 5 * time.Millisecond
	step     = 100 * time.Microsecond
)

// compute passes a check point at each step.
func compute(lock gil.Lock, steps int) {
	t := &thread{}
	lock.Take(t)
	for range steps {
		time.Sleep(step)
		if lock.Pass(1) {
			lock.Drop(t, gil.Yielding)
			lock.Take(t)
		}
	}
	lock.Drop(t, gil.Exiting)
}

// waitsBeside returns how long a thread that does I/O waits for the lock each time, beside one that computes.
func waitsBeside(lock gil.Lock) (waits []time.Duration) {
	var running sync.WaitGroup
	running.Go(func() { compute(lock, 1000) })
	t := &thread{}
	for range 3 {
		time.Sleep(7*time.Millisecond + step/2)
		asked := time.Now()
		lock.Take(t)
		waits = append(waits, time.Since(asked))
		lock.Drop(t, gil.Blocking)
	}
	running.Wait()
	return waits
}

func TestTimedMakesEveryNewcomerWaitAnInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const full = interval + step/2
		if got := waitsBeside(gil.NewTimed(system{}, interval)); !slices.Equal(got, []time.Duration{full, full, full}) {
			t.Errorf("waits = %v", got)
		}
	})
}

func TestPriorityLearnsWhichThreadComputes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if got := waitsBeside(gil.NewPriority(system{}, interval)); !slices.Equal(got, []time.Duration{interval + step/2, step / 2, step / 2}) {
			t.Errorf("waits = %v", got)
		}
	})
}

func TestTimedRequestsNoDropAfterASwitch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lock, first, second, third := gil.NewTimed(system{}, interval), &thread{}, &thread{}, &thread{}
		hold := func(holder *thread, after, d time.Duration) {
			time.Sleep(after)
			lock.Take(holder)
			time.Sleep(d)
			lock.Drop(holder, gil.Exiting)
		}
		var running sync.WaitGroup
		running.Go(func() { hold(first, 0, 3*time.Millisecond) })
		running.Go(func() { hold(second, time.Millisecond, 6*time.Millisecond) })
		hold(third, 2*time.Millisecond, 0) // times out at 7 ms, but the lock changed hands at 3
		running.Wait()
		if third.requestedDrop {
			t.Error("the third thread requested a drop")
		}
	})
}

func TestTickChecksWhenTheTickerGoesBelowZero(t *testing.T) {
	lock := gil.NewTick(system{}, 100)
	if lock.Allowance() != 101 || lock.Pass(100) || !lock.Pass(1) || lock.Allowance() != 101 {
		t.Error("no check at the 101st tick")
	}
	lock.SetSignalPending(true)
	if lock.Allowance() != 1 || !lock.Pass(1) || !lock.Pass(1) {
		t.Error("with a signal pending, not every tick is a check")
	}
}
