package runs

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const slots = 2

// A fixture has work that computes by the fake clock.
type fixture struct {
	*testing.T
	*scheduler
	ctx       context.Context
	others    sync.WaitGroup
	computing [Ranks]atomic.Int32
}

func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		w := &fixture{T: t, scheduler: newScheduler(slots), ctx: ctx}
		test(w)
		cancel()
		w.others.Wait()
		if w.free != [Ranks]int{slots, slots} || len(w.waiting) != 0 {
			t.Errorf("%d slots are free and %d wait", w.free, len(w.waiting))
		}
	})
}

// work returns how long it took.
func (w *fixture) work(account *Account, length time.Duration) time.Duration {
	start := time.Now()
	_ = account.Do(w.ctx, func(slot *Slot) (err error) {
		for ; length > 0 && err == nil; length -= time.Millisecond {
			if n := w.computing[slot.rank].Add(1); n > slots {
				w.Errorf("%d compute at once", n)
			}
			time.Sleep(time.Millisecond)
			w.computing[slot.rank].Add(-1)
			err = slot.Yield()
		}
		return err
	})
	return time.Since(start)
}

// crowd has visitors ask for work of one length, over and over.
func (w *fixture) crowd(length time.Duration) {
	for range 20 {
		w.others.Go(func() {
			for w.ctx.Err() == nil {
				w.work(w.account(Visitor), length)
			}
		})
	}
	time.Sleep(2 * time.Second)
}

func TestLightWorkOvertakesHeavyWork(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.crowd(time.Hour)
		if took := w.work(w.account(Visitor), 100*time.Millisecond); took > 100*time.Millisecond+2*timeSlice {
			w.Errorf("100 ms of work took %v", took)
		}
	})
}

func TestAFloodOfLightWorkStarvesNobody(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.crowd(5 * time.Millisecond)
		var done atomic.Bool
		w.others.Go(func() { done.Store(w.work(w.account(Visitor), 30*time.Millisecond) > 0) })
		time.Sleep(time.Second)
		if !done.Load() {
			w.Error("30 ms of work is not done after a second")
		}
	})
}

func TestThePresenterWaitsForNoVisitor(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.crowd(5 * time.Millisecond)
		if took := w.work(w.account(Presenter), time.Second); took != time.Second {
			w.Errorf("a second of work took %v", took)
		}
		shared := w.account(Visitor)
		time.AfterFunc(time.Millisecond, func() { shared.promote(Presenter) })
		if took := w.work(shared, time.Second); took > time.Second+time.Millisecond {
			w.Errorf("a visitor's second of work, which the presenter wants too, took %v", took)
		}
	})
}

func TestWorkThatWaitsHoldsNoTurn(t *testing.T) {
	withFixture(t, func(w *fixture) {
		for range slots {
			w.others.Go(func() {
				_ = w.account(Visitor).Do(w.ctx, func(slot *Slot) error {
					return slot.Block(func() error { time.Sleep(time.Hour); return nil })
				})
			})
		}
		synctest.Wait()
		if took := w.work(w.account(Visitor), time.Second); took != time.Second {
			w.Errorf("a second of work took %v", took)
		}
	})
}

func TestBulkyWorkLeavesASlot(t *testing.T) {
	withFixture(t, func(w *fixture) {
		for range 3 {
			w.others.Go(func() {
				bulky := w.account(Visitor)
				bulky.bulky = true
				_ = bulky.Do(w.ctx, func(*Slot) error { time.Sleep(time.Hour); return nil })
			})
		}
		synctest.Wait()
		if took := w.work(w.account(Visitor), time.Second); took != time.Second {
			w.Errorf("a second of work took %v", took)
		}
	})
}

func TestUnwantedWorkBeginsNoWait(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	err := newScheduler(1).account(Visitor).Do(ctx, func(slot *Slot) error {
		stop()
		return slot.Block(func() error {
			t.Error("it waited")
			return nil
		})
	})
	if err == nil {
		t.Error("it went on")
	}
}
