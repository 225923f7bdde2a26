// Package runs is the server's admission control. It keeps the runs that people
// look at, computes each once, and shares out the processor and memory among them.
package runs

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"gilscope/internal/words"
	"gilscope/sim"
)

// ErrBusy is wrapped by errors that go away when the server has less to do.
var ErrBusy = words.Error("run.busy")

// IsBusy reports whether the same request may succeed later.
func IsBusy(err error) bool { return errors.Is(err, ErrBusy) || errors.As(err, new(sim.OverBudget)) }

var (
	errUnwanted = words.Error("run.abandoned")
	errClosed   = words.Error("run.busy_shutting_down", ErrBusy)
)

// Limits bound what all runs together may take.
type Limits struct {
	// Run is the budget of each.
	Run Budget
	// Bytes is for the runs that are kept, and for all other work that is done through the cache.
	Bytes   int64
	Running int
	// Grace is how long a run that cannot be repeated waits for a lost client to come back.
	Grace time.Duration
}

// A Cache computes each run once, however many ask for it, and stops it when none
// is left. It shares the processor and memory among its runs and any other work.
type Cache struct {
	limits    Limits
	salt      string
	scheduler *scheduler
	work      sync.WaitGroup

	pool    // whose lock guards the rest
	entries map[string]*entry
	running int
	started int64
	closed  bool
}

// Usage describes a cache at one moment.
type Usage struct {
	Kept, Running int
	Bytes         int64
	// Started counts the runs ever computed.
	Started int64
}

type entry struct {
	claim
	kept    *Run
	account *Account
	// alive is done once the run has left the cache.
	alive context.Context
}

// A Hold keeps a run going, and in the cache unless memory is short.
type Hold struct {
	*Run
	// Alive is done, with the reason as its cause, if the run has had to leave the
	// cache. Its memory is then counted as free, so the holder must let go at once.
	Alive context.Context

	once    sync.Once
	release func(grace time.Duration)
	grace   time.Duration
}

// Release says that the run is no longer needed. Only the first Release or Lose counts.
func (h *Hold) Release() { h.once.Do(func() { h.release(0) }) }

// Lose is Release for a client that has vanished, and may come back.
func (h *Hold) Lose() { h.once.Do(func() { h.release(h.grace) }) }

// NewCache returns an empty cache. The salt goes into every id, and must change
// whenever the same experiment might give another trace.
func NewCache(limits Limits, salt string) *Cache {
	return &Cache{
		limits: limits, salt: salt, scheduler: newScheduler(runtime.GOMAXPROCS(0)),
		pool: pool{limit: limits.Bytes, claims: map[*claim]bool{}}, entries: map[string]*entry{},
	}
}

// Account opens an account for work that takes little memory.
func (c *Cache) Account(rank Rank) *Account { return c.scheduler.account(rank) }

// Do does work that takes about so many bytes, once it has a slot and if there is room.
func (c *Cache) Do(ctx context.Context, rank Rank, bytes int64, work func(*Slot) error) error {
	// Small work must go on when memory is full, and only so much of it has a slot at once.
	const small = 4 << 20
	account := c.Account(rank)
	account.bulky = bytes > small
	return account.Do(ctx, func(slot *Slot) error {
		if !account.bulky {
			return work(slot)
		}
		return c.Reserve(ctx, rank, bytes, func(ctx context.Context) error {
			slot.ctx = ctx
			return work(slot)
		})
	})
}

// Reserve does work that takes about so many bytes, if there is room. Its context ends if it must give way.
func (c *Cache) Reserve(ctx context.Context, rank Rank, bytes int64, work func(context.Context) error) error {
	return c.ReserveMore(ctx, rank, bytes, func(ctx context.Context, _ func(int64)) error { return work(ctx) })
}

// ReserveMore is Reserve for work that says, as it goes, how many bytes it now takes.
func (c *Cache) ReserveMore(ctx context.Context, rank Rank, bytes int64, work func(ctx context.Context, resize func(int64)) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	lease := c.lease(rank, stop)
	defer lease.leave()
	lease.auxiliary = true
	lease.resize(bytes)
	if limit, full := errors.AsType[sim.OverBudget](context.Cause(ctx)); full {
		return words.Error("server.busy_because", limit)
	}
	return work(ctx, lease.resize)
}

// Open starts a job, unless it is the model's and has been started before. The id
// of any other job cannot be guessed, so knowing it is the right to read it.
func (c *Cache) Open(job sim.Job, rank Rank) (*Hold, error) {
	id, err := c.idOf(job)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[id]
	if e != nil {
		if !e.worthRetrying(rank) {
			e.rank = max(e.rank, rank)
			e.account.promote(rank)
			return c.hold(e), nil
		}
		c.remove(&e.claim, c.gaveWay())
	}
	switch {
	case c.closed:
		return nil, errClosed
	case rank == Visitor && c.running >= c.limits.Running && !c.dropStalledUpload():
		return nil, c.tooMany()
	}
	return c.hold(c.start(id, job, rank)), nil
}

// dropStalledUpload frees the place of an upload that waits for a slow client, if there is one. It needs the lock.
func (c *Cache) dropStalledUpload() bool {
	now := time.Now()
	for claim := range c.claims {
		if claim.stalled(now) {
			c.remove(claim, c.tooMany())
			return true
		}
	}
	return false
}

func (c *Cache) tooMany() error {
	return words.Error("run.busy_with_runs", ErrBusy, c.limits.Running)
}

func (c *Cache) idOf(job sim.Job) (id string, err error) {
	key := []byte(job.Key)
	if job.Simulated() {
		key, err = json.Marshal(job.Experiment)
	} else if job.Key == "" {
		return rand.Text(), nil
	}
	sum := sha256.Sum256(append(key, c.salt...))
	return fmt.Sprintf("%x", sum[:16]), err
}

func (c *Cache) start(id string, job sim.Job, rank Rank) *entry {
	budget := c.limits.Run
	if job.Experiment == nil {
		budget.Time = 0 // A recording lasts as long as its program.
		if rank == Presenter {
			budget.Bytes = c.limits.Bytes - c.limits.Bytes/8 // It may take all but room for lessons.
		}
	}
	alive, drop := context.WithCancelCause(context.Background())
	ctx, stop := context.WithCancelCause(alive)
	e := &entry{account: c.Account(rank), alive: alive}
	e.claim = claim{pool: &c.pool, rank: rank, unrepeatable: !job.Simulated(), stop: stop, evict: func(why error) {
		delete(c.entries, id)
		drop(why)
	}}
	if job.File != nil && rank == Visitor {
		job.File = upload{job.File, &e.claim}
	}
	e.kept = newRun(id, job, &footprint{limit: budget.Bytes, stop: stop, claim: &e.claim})
	c.entries[id], c.claims[&e.claim] = e, true
	c.running++
	c.started++
	c.work.Go(func() {
		defer stop(nil)
		e.kept.compute(ctx, job, sim.Options{Budget: budget.Budget}, e.account)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running--
	})
	return e
}

// worthRetrying is true of a run that failed, or was cut short and may get further
// now. One that is held starts again only for a higher rank, which may take the memory that it lacked.
func (e *entry) worthRetrying(rank Rank) bool {
	state := e.kept.State()
	if state.Result == nil {
		return state.Err != nil
	}
	return e.holds == 0 && state.Result.Summary.Partial || rank > e.rank && crowdedOut(state.Result)
}

// Find returns the run with that id, if the cache has it.
func (c *Cache) Find(id string) (*Hold, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[id]
	if e != nil {
		return c.hold(e), true
	}
	return nil, false
}

func (c *Cache) hold(e *entry) *Hold {
	e.holds++
	return &Hold{Run: e.kept, Alive: e.alive, grace: c.limits.Grace, release: func(grace time.Duration) { c.release(e, grace) }}
}

func (c *Cache) release(e *entry, grace time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.holds--
	e.released = time.Now()
	if grace > 0 && e.unrepeatable && e.alive.Err() == nil {
		// The run holds itself for a while.
		e.holds++
		time.AfterFunc(grace, func() { c.release(e, 0) })
	}
	if e.holds == 0 && e.kept.State().Result == nil {
		c.remove(&e.claim, errUnwanted)
	}
}

// Usage reports what the cache holds.
func (c *Cache) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Usage{Kept: len(c.entries), Running: c.running, Bytes: c.bytes, Started: c.started}
}

// Close stops every run, and waits until they have ended.
func (c *Cache) Close() {
	c.mu.Lock()
	c.closed = true
	for claim := range c.claims {
		c.remove(claim, errClosed)
	}
	c.mu.Unlock()
	c.work.Wait()
}
