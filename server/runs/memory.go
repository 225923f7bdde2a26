package runs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/trace"
)

// About what a run takes beside its log and its index.
const (
	keptBytes       = 128 << 10
	keptThreadBytes = 1 << 10 // its description and its summary
	keptStepBytes   = 1 << 10 // in the experiment, its description and its Python; or a recording's function
	stacksToAStep   = 8       // so many of a recording's stacks take as much
	// While it is computed, it also has batches under way, and for each thread a stack and histograms.
	runningBytes       = 2 << 20
	runningThreadBytes = 16 << 10
)

// The two limits on memory: that of one run, and that of all runs.
type (
	runFull  struct{ sim.OverBudget }
	poolFull struct{ sim.OverBudget }
)

func (e runFull) Unwrap() error  { return e.OverBudget }
func (e poolFull) Unwrap() error { return e.OverBudget }

// A footprint adds up the memory of one run, which two goroutines report.
type footprint struct {
	// limit is that of Budget.Bytes, at which the run is stopped.
	limit int64
	stop  context.CancelCauseFunc
	// claim is nil outside a Cache.
	claim *claim

	mu sync.Mutex
	parts
	// peakBacklog is the most that the backlog has been.
	peakBacklog int64
}

type parts struct {
	// running is what the computing needs, backlog what the source has piled up, and stored what is kept.
	running, backlog, stored int64
	// explained is what readers have added. It is not the run's doing, so it is outside its limit.
	explained int64
}

// entriesOf counts what a trace describes: the entries that are sized as threads, as they have
// histograms, and those that are sized as steps.
func entriesOf(m *trace.Meta) (threads, steps int) {
	threads = len(m.Threads) + len(m.Interpreters) + len(m.Series)
	steps = len(m.Steps) + len(m.Functions) + len(m.Stacks)/stacksToAStep + m.Cores + len(m.Locks) + len(m.Queues) +
		len(m.Counters) + len(m.Objects) + len(m.Instructions) + len(m.Notes)
	return threads, steps
}

func runningBytesOf(threads int) int64 { return runningBytes + int64(threads)*runningThreadBytes }

func (f *footprint) full() runFull {
	return runFull{sim.OverBudget{Name: words.New("run.run_memory", f.limit>>20)}}
}

func (f *footprint) change(edit func(*parts)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.parts
	edit(&f.parts)
	f.peakBacklog = max(f.peakBacklog, f.backlog)
	if f.parts == before {
		return
	}
	bytes := f.running + f.backlog + f.stored
	if f.limit > 0 && bytes > f.limit {
		f.stop(f.full())
		if f.stored == 0 {
			return // It ends before it takes what it asked for, so nothing need give way.
		}
	}
	if f.claim != nil {
		f.claim.resize(bytes + f.explained)
	}
}

// PeakBacklog is the most memory that the run's own objects have taken, as they would again in a replay.
func (r *Run) PeakBacklog() int64 {
	r.size.mu.Lock()
	defer r.size.mu.Unlock()
	return r.size.peakBacklog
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
	// unrepeatable is true of a run that cannot be computed again.
	unrepeatable bool
	// auxiliary is true of work that is for a run, and so must not push out one that is held.
	auxiliary bool
	holds     int
	released  time.Time
	bytes     int64
	// An upload has waited so long for its client, and has been waiting again since waitBegan unless that is zero.
	waited    time.Duration
	waitBegan time.Time
}

// slowClient is how long an upload may wait for its client in all, before it gives way to any other work.
const slowClient = time.Second

// stalled reports whether the claim is waiting for a slow client. It needs the lock.
func (c *claim) stalled(now time.Time) bool {
	return !c.waitBegan.IsZero() && c.waited+now.Sub(c.waitBegan) > slowClient
}

// An upload is a visitor's file. It tells its claim how long each read waits.
type upload struct {
	io.Reader
	claim *claim
}

func (u upload) Read(buffer []byte) (int, error) {
	c := u.claim
	c.pool.mu.Lock()
	c.waitBegan = time.Now()
	c.pool.mu.Unlock()
	n, err := u.Reader.Read(buffer)
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.waited += time.Since(c.waitBegan)
	c.waitBegan = time.Time{}
	return n, err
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
	if !grown || p.bytes <= p.limit {
		return
	}
	victims, enough := p.victimsFor(c)
	if !enough {
		c.stop(p.full())
		return
	}
	for _, victim := range victims {
		p.remove(victim, p.gaveWay())
	}
}

func (p *pool) full() poolFull {
	return poolFull{sim.OverBudget{Name: words.New("run.all_memory", p.limit>>20)}}
}

// crowdedOut reports whether a run was cut short only because the pool was full.
func crowdedOut(r *sim.Result) bool { return errors.As(r.Limit, new(poolFull)) }

func (p *pool) gaveWay() error {
	return words.Error("run.gave_way", ErrBusy, p.full().Name)
}

// victimsFor picks the claims that give way to a growing one, if they can make room for it.
func (p *pool) victimsFor(growing *claim) (victims []*claim, enough bool) {
	now := time.Now()
	for c := range p.claims {
		if c.lossTo(growing, now) != neverEvict {
			victims = append(victims, c)
		}
	}
	slices.SortFunc(victims, func(a, b *claim) int {
		order := cmp.Compare(a.lossTo(growing, now), b.lossTo(growing, now))
		if order != 0 {
			return order
		}
		if a.holds == 0 {
			return a.released.Compare(b.released)
		}
		return cmp.Compare(b.bytes, a.bytes)
	})
	lacking := p.bytes - p.limit
	for i, victim := range victims {
		lacking -= victim.bytes
		if lacking <= 0 {
			return victims[:i+1], true
		}
	}
	return nil, false
}

// A loss is what it costs to evict a claim. The least goes first: among idle
// claims the one left longest, and among those that are held the largest.
type loss int

const (
	idleRun loss = iota
	idleRecording
	stalledUpload
	lowerRank
	presentersIdleRecording
	muchLarger
	neverEvict
)

func (c *claim) lossTo(growing *claim, now time.Time) loss {
	switch {
	case c == growing || c.bytes == 0:
	case c.rank == Presenter && c.unrepeatable:
		if c.holds == 0 && growing.rank == Presenter {
			return presentersIdleRecording
		}
	case c.holds == 0 && c.unrepeatable:
		return idleRecording
	case c.holds == 0:
		return idleRun
	case c.stalled(now):
		return stalledUpload
	case c.rank < growing.rank:
		return lowerRank
	case c.rank == growing.rank && c.bytes > 2*growing.bytes && !growing.auxiliary:
		return muchLarger
	}
	return neverEvict
}
