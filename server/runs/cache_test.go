package runs

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gilscope/sim"
	"gilscope/trace"
)

func newCache(t *testing.T, bytes int64) *Cache {
	cache := NewCache(Limits{Bytes: bytes, Running: 3, Grace: time.Minute}, "salt")
	t.Cleanup(cache.Close)
	return cache
}

func open(t *testing.T, cache *Cache, job sim.Job, rank Rank) *Hold {
	t.Helper()
	hold, err := cache.Open(job, rank)
	if err != nil {
		t.Fatal(err)
	}
	return hold
}

func finish(t *testing.T, hold *Hold) *sim.Result {
	t.Helper()
	state, err := hold.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return state.Result
}

// idleSource stands for a real engine whose threads sleep.
func idleSource(ctx context.Context, sink trace.Sink) error {
	sink.Describe(&trace.Meta{})
	<-ctx.Done()
	return ctx.Err()
}

func TestRunIsComputedOnce(t *testing.T) {
	cache := newCache(t, 1<<30)
	first, second := open(t, cache, jobOf(t, small), Visitor), open(t, cache, jobOf(t, small, "seed=1"), Presenter)
	first.Release()
	finish(t, second)
	second.Release()
	if third := open(t, cache, jobOf(t, small), Visitor); third.Run != first.Run || cache.Usage().Started != 1 {
		t.Errorf("%d runs were started", cache.Usage().Started)
	}
	if open(t, cache, jobOf(t, small, "seed=2"), Visitor).ID == first.ID {
		t.Error("another experiment has the same id")
	}
	rebuilt := NewCache(cache.limits, "another build")
	defer rebuilt.Close()
	if open(t, rebuilt, jobOf(t, small), Visitor).ID == first.ID {
		t.Error("another build gives the same id")
	}
}

func TestUnwantedRunStops(t *testing.T) {
	cache := newCache(t, 1<<30)
	hold := open(t, cache, jobOf(t, endless), Visitor)
	hold.Release()
	if _, err := hold.Wait(t.Context()); !errors.Is(err, errUnwanted) {
		t.Errorf("the run ended with %v", err)
	}
	if usage := cache.Usage(); usage.Kept != 0 || usage.Bytes != 0 {
		t.Errorf("left behind: %+v", usage)
	}
}

func TestRealRunWaitsForLostClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := newCache(t, 1<<30)
		hold := open(t, cache, sim.Job{Source: idleSource}, Presenter)
		hold.Lose()
		time.Sleep(time.Minute - time.Second)
		again, found := cache.Find(hold.ID)
		time.Sleep(time.Hour)
		if !found || again.State().Over() {
			t.Fatal("the run did not wait for its client")
		}
		again.Lose()
		time.Sleep(time.Minute + time.Second)
		if !again.State().Over() {
			t.Error("the run waits for ever")
		}
	})
}

func TestRunsAtOnceAreLimitedForVisitors(t *testing.T) {
	cache := newCache(t, 1<<30)
	for range 3 {
		open(t, cache, sim.Job{Source: idleSource}, Visitor)
	}
	if _, err := cache.Open(jobOf(t, small), Visitor); !IsBusy(err) || !strings.Contains(err.Error(), "3 runs") {
		t.Errorf("a fourth run got %v", err)
	}
	finish(t, open(t, cache, jobOf(t, small), Presenter))
}
