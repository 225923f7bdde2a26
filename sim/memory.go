package sim

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// About what a run takes beside its log and its index.
const (
	keptBytes       = 128 << 10
	keptThreadBytes = 1 << 10 // its description and its summary
	keptStepBytes   = 1 << 10 // in the experiment, its description and its Python; or a recording's line of code
	// While it is computed, it also has batches under way, and for each thread a stack and histograms.
	runningBytes       = 2 << 20
	runningThreadBytes = 16 << 10
)

// A footprint adds up the memory of one run, which two goroutines report.
type footprint struct {
	// limit is that of Budget.Bytes, at which the run is stopped.
	limit int64
	stop  context.CancelCauseFunc
	// claim is nil outside a Cache.
	claim *claim

	mu sync.Mutex
	parts
}

type parts struct {
	// running is what the computing needs, backlog what the source has piled up, and stored what is kept.
	running, backlog, stored int64
}

func runningBytesOf(threads int) int64 { return runningBytes + int64(threads)*runningThreadBytes }

func (f *footprint) change(edit func(*parts)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.parts
	if edit(&f.parts); f.parts == before {
		return
	}
	bytes := f.running + f.backlog + f.stored
	if f.limit > 0 && bytes > f.limit {
		f.stop(overBudget(fmt.Sprintf("the limit of %d MiB of memory for one run (see --max-memory)", f.limit>>20)))
	}
	if f.claim != nil {
		f.claim.resize(bytes)
	}
}

// A pool shares out memory among claims.
type pool struct {
	limit int64

	mu     sync.Mutex // guards every claim too
	bytes  int64
	claims map[*claim]bool
}

// A claim is the memory of one run, or of other work.
type claim struct {
	pool *pool
	// stop tells the work that it cannot grow, and evict that it must give up all that it has.
	stop, evict func(why error)

	rank Rank
	// precious is true of a run that cannot be computed again.
	precious bool
	// modest is true of work that is for a run, and so must not push out one that is held.
	modest   bool
	holds    int
	released time.Time
	bytes    int64
}

// lease claims memory for work that leaves nothing behind. Call leave when it is over.
func (p *pool) lease(rank Rank, stop context.CancelCauseFunc) *claim {
	c := &claim{pool: p, stop: stop, evict: stop, rank: rank, holds: 1}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.claims[c] = true
	return c
}

func (c *claim) leave() {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.pool.remove(c, context.Canceled)
}

// remove needs the lock.
func (p *pool) remove(c *claim, why error) {
	if p.claims[c] {
		delete(p.claims, c)
		p.bytes -= c.bytes
		c.evict(why)
	}
}

// resize notes a claim's new size, and makes room for it or stops its work.
func (c *claim) resize(bytes int64) {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.claims[c] {
		return
	}
	grown := bytes > c.bytes
	p.bytes += bytes - c.bytes
	c.bytes = bytes
	for grown && p.bytes > p.limit {
		limit := fmt.Sprintf("the limit of %d MiB of memory for all runs (see --max-memory)", p.limit>>20)
		victim := p.victimFor(c)
		if victim == nil || bytes > p.limit {
			c.stop(overBudget(limit))
			return
		}
		p.remove(victim, fmt.Errorf("%w: this run gave way to another at %s", ErrBusy, limit))
	}
}

// victimFor picks the claim that gives way to a growing one. Of those that nobody
// holds it is the one left longest, sparing the precious. Failing that it is the
// largest that is of lower rank, or of the same and much larger, but never a
// recording that the presenter has open.
func (p *pool) victimFor(growing *claim) *claim {
	var idle, largest *claim
	for c := range p.claims {
		switch {
		case c == growing || c.bytes == 0 || c.rank > growing.rank && c.precious:
		case c.holds == 0:
			if idle == nil || idle.precious && !c.precious || c.precious == idle.precious && c.released.Before(idle.released) {
				idle = c
			}
		case c.rank == Presenter && c.precious:
		case c.rank < growing.rank || c.rank == growing.rank && c.bytes > 2*growing.bytes && !growing.modest:
			if largest == nil || c.bytes > largest.bytes {
				largest = c
			}
		}
	}
	if idle != nil {
		return idle
	}
	return largest
}
