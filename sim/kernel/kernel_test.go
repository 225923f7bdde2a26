package kernel

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const (
	us = time.Microsecond
	ms = time.Millisecond
)

// meter adds up each thread's time on a core.
type meter struct {
	kernel     *Kernel
	since, ran map[int]time.Duration
}

func (m *meter) Woke(int, int)                {}
func (m *meter) Throttled(int, time.Duration) {}
func (m *meter) Poll(int64)                   {}
func (m *meter) Dispatched(thread, _ int)     { m.since[thread] = m.kernel.now }
func (m *meter) Preempted(thread, _ int)      { m.ran[thread] += m.kernel.now - m.since[thread] }
func (m *meter) Blocked(thread, core int)     { m.Preempted(thread, core) }

func newKernel(cores int, costs Costs) (*Kernel, *meter) {
	m := &meter{since: map[int]time.Duration{}, ran: map[int]time.Duration{}}
	m.kernel = New(Config{Cores: cores, Costs: costs, Policy: Policy{Tick: 4 * ms, Slice: ms}}, m)
	return m.kernel, m
}

func spawn(k *Kernel, weight int64, body func(*Thread)) *Thread {
	var t *Thread
	t = k.NewThread(Attributes{ID: len(k.threads), Weight: weight}, func() { body(t) })
	t.Start()
	return t
}

func TestAgendaAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var a timerQueue
	var pending []*timer
	for range 20_000 {
		switch choice := random.IntN(5); {
		case choice < 3 && len(pending) < 100 || len(pending) == 0:
			pending = append(pending, &timer{})
			a.add(pending[len(pending)-1], time.Duration(random.IntN(30)))
		case choice == 3:
			i := random.IntN(len(pending))
			a.remove(pending[i])
			pending = slices.Delete(pending, i, i+1)
		default:
			slices.SortStableFunc(pending, func(t, u *timer) int { return cmp.Compare(t.at, u.at) })
			if got := a.pop(); got != pending[0] {
				t.Fatalf("popped %+v, want %+v", got, pending[0])
			}
			pending = pending[1:]
		}
	}
}

func TestACoreIsSharedByWeight(t *testing.T) {
	k, m := newKernel(1, Costs{})
	weights := []int64{335, 1024, 3121}
	for _, weight := range weights {
		spawn(k, weight, func(t *Thread) { t.Spend(time.Hour) })
	}
	k.At(4480*ms, k.Stop)
	k.Run()
	for i, weight := range weights {
		if miss := m.ran[i] - time.Duration(weight)*ms; miss.Abs() > 12*ms {
			t.Errorf("weight %d ran for %v", weight, m.ran[i])
		}
	}
}

func TestNoCoreIdlesWhileWorkWaits(t *testing.T) {
	k, _ := newKernel(4, Costs{})
	for i := range 12 {
		// The long ones all begin on the first core.
		spawn(k, NormalWeight, func(t *Thread) { t.Spend([]time.Duration{100 * ms, ms, ms, ms}[i%4]) })
	}
	k.Run()
	if k.Now() > 110*ms {
		t.Errorf("took %v", k.Now())
	}
}

func TestASleeperUsuallyGetsTheCoreAtOnce(t *testing.T) {
	k, _ := newKernel(1, Costs{TimerSlack: 50 * us})
	var late []time.Duration
	spawn(k, NormalWeight, func(t *Thread) { t.Spend(time.Hour) })
	spawn(k, NormalWeight, func(t *Thread) {
		for range 500 {
			due := k.Now() + ms
			k.Wait(&Futex{}, 0, due, false)
			late = append(late, k.Now()-due)
			t.Spend(5 * us)
		}
		k.Stop()
	})
	k.Run()
	slices.Sort(late)
	if late[0] != 50*us || late[475] != 50*us {
		t.Errorf("late by %v to %v at the 95th percentile", late[0], late[475])
	}
}

func TestFutexWakesInOrderWhateverTheWeight(t *testing.T) {
	k, _ := newKernel(8, Costs{WaitCall: us})
	var f Futex
	var order []int
	var outcomes [5]Outcome
	for i := range outcomes {
		spawn(k, int64(100<<i), func(t *Thread) {
			t.Spend(time.Duration(i) * ms)
			deadline := Never
			if i == 1 {
				deadline = 5 * ms
			}
			outcomes[i] = k.Wait(&f, 0, deadline, true)
			order = append(order, i)
		})
	}
	k.At(4*ms+us/2, func() { f.Word.Store(1) }) // while the last thread is entering the kernel
	for i := range 3 {
		k.At(time.Duration(10+i)*ms, func() { k.Wake(&f, false) })
	}
	k.Run()
	if !slices.Equal(order, []int{4, 1, 0, 2, 3}) || outcomes != [5]Outcome{Woken, TimedOut, Woken, Woken, Changed} {
		t.Errorf("order %v, outcomes %v", order, outcomes)
	}
}

func TestInterruptCountsOnlyTimeOnACore(t *testing.T) {
	for _, when := range []time.Duration{3 * ms, 6 * ms, 9 * ms} {
		k, m := newKernel(1, Costs{})
		var used time.Duration
		first := spawn(k, NormalWeight, func(t *Thread) {
			used = t.Compute(time.Second)
			k.Wait(&Futex{}, 0, Never, false)
		})
		spawn(k, NormalWeight, func(t *Thread) { t.Spend(20 * ms) })
		k.At(when, first.Interrupt)
		k.Run()
		if used != m.ran[0] || used == 0 || used > when {
			t.Errorf("interrupted at %v: used %v, but ran for %v", when, used, m.ran[0])
		}
	}
}
