package kernel

import (
	"testing"
	"time"
)

func sleepFor(k *Kernel, d time.Duration) { k.Wait(&Futex{}, 0, k.Now()+d, true) }

func TestATimerTakesItsTimeFromTheThreadThatItInterrupts(t *testing.T) {
	k, _ := newKernel(1, Costs{TimerInterrupt: 10 * us})
	var ended time.Duration
	spawn(k, NormalWeight, func(*Thread) {
		for range 100 {
			sleepFor(k, 100*us)
		}
	})
	spawn(k, NormalWeight, func(t *Thread) {
		t.Spend(time.Second)
		ended = k.Now()
	})
	k.Run()
	if want := time.Second + 100*10*us; ended != want {
		t.Errorf("a second of work ended at %v, want %v", ended, want)
	}
}

func TestATimerOnAnIdleCoreCountsAsItsThreadsWork(t *testing.T) {
	costs := Costs{TimerInterrupt: 10 * us, InterruptLatency: 12 * us, DeepWakeLatency: 20 * us, ColdWake: 30 * us}
	for sleep, cold := range map[time.Duration]time.Duration{ms - 8*us: 3 * us, time.Second: 30 * us} {
		k, m := newKernel(1, costs)
		spawn(k, NormalWeight, func(*Thread) {
			due := k.Now() + sleep
			sleepFor(k, sleep)
			if late, work := k.Now()-due, k.Now()-m.since[0]; late != 18*us+cold || work != 10*us+cold {
				t.Errorf("a sleep of %v was %v late, of which %v was work", sleep, late, work)
			}
		})
		k.Run()
	}
}

func TestACoreThatHasNotYetHaltedIsCheapToWake(t *testing.T) {
	costs := Costs{IdleEntry: 2 * us, WakeLatency: us, DeepWakeLatency: 20 * us, CoreInterrupt: 7 * us}
	for idle, want := range map[time.Duration][2]time.Duration{us: {0, us}, 3 * us: {7 * us, 20 * us}} {
		k, _ := newKernel(2, costs)
		var f Futex
		var called, returned, woke time.Duration
		spawn(k, NormalWeight, func(*Thread) {
			k.Wait(&f, 0, Never, false)
			woke = k.Now()
		})
		spawn(k, NormalWeight, func(t *Thread) {
			t.Spend(idle)
			called = k.Now()
			k.Wake(&f, false)
			returned = k.Now()
		})
		k.Run()
		if got := [2]time.Duration{returned - called, woke - called}; got != want {
			t.Errorf("after an idle of %v, the call and the latency took %v, want %v", idle, got, want)
		}
	}
}

func TestAThreadThatYieldsLetsAnotherRunFirst(t *testing.T) {
	k, _ := newKernel(1, Costs{SystemCall: us})
	done, yields := false, 0
	spawn(k, NormalWeight, func(t *Thread) {
		for ; !done; yields++ {
			t.Yield()
		}
	})
	spawn(k, NormalWeight, func(t *Thread) {
		t.Spend(100 * us)
		done = true
	})
	k.Run()
	if yields != 1 {
		t.Errorf("it yielded %d times", yields)
	}
}
