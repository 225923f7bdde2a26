package runs

import (
	"context"
	"slices"
	"sync"
	"time"

	"gilscope/trace"
)

const (
	turnLength = 10 * time.Millisecond
	// deference is how long an account lets newcomers go first, for each unit of time that it has had.
	deference = 10
)

// A Rank says whose work it is. Each rank takes its turns apart from the other,
// and a visitor's work never takes memory from the presenter's.
type Rank int

// The ranks.
const (
	Visitor Rank = iota
	Presenter
	Ranks
)

// turns shares out the processor. The more an account has had, the further back
// it joins the queue, so light work overtakes heavy work with no guess at which
// will be which. Its place is then fixed, so a flood of light work starves nobody.
type turns struct {
	mu sync.Mutex
	// Bulky work may not yield for a long time, so it leaves one slot to the rest.
	free, freeForBulk [Ranks]int
	waiting           []*Turn // by due
}

// newTurns lets that many accounts of each rank compute at once.
func newTurns(slots int) *turns {
	forBulk := max(slots-1, 1)
	return &turns{free: [Ranks]int{slots, slots}, freeForBulk: [Ranks]int{forBulk, forBulk}}
}

// count changes the free slots of a turn's kind. It needs the lock.
func (t *turns) count(turn *Turn, change int) {
	t.free[turn.rank] += change
	if turn.account.bulky {
		t.freeForBulk[turn.rank] += change
	}
}

// grant hands out the turns that are free. It needs the lock.
func (t *turns) grant() {
	t.waiting = slices.DeleteFunc(t.waiting, func(next *Turn) bool {
		rank := next.account.rank
		if t.free[rank] == 0 || next.account.bulky && t.freeForBulk[rank] == 0 {
			return false
		}
		next.rank, next.since = rank, time.Now()
		t.count(next, -1)
		next.granted <- struct{}{}
		return true
	})
}

// An Account is charged for one piece of work, which may be many runs.
type Account struct {
	turns *turns
	bulky bool
	// These are guarded by turns.mu.
	rank Rank
	used time.Duration
}

func (t *turns) account(rank Rank) *Account { return &Account{turns: t, rank: rank} }

// promote lends a rank to work for which somebody of that rank now waits, as
// priority inheritance does.
func (a *Account) promote(rank Rank) {
	a.turns.mu.Lock()
	defer a.turns.mu.Unlock()
	a.rank = max(a.rank, rank)
	a.turns.grant()
}

// Do waits for a turn, and does the work in it. A nil account never waits.
func (a *Account) Do(ctx context.Context, work func(*Turn) error) error {
	turn := &Turn{ctx: ctx, account: a, granted: make(chan struct{}, 1)}
	defer turn.give()
	if err := turn.take(); err != nil {
		return err
	}
	return work(turn)
}

// A Turn is the right to compute, for one goroutine at a time. Its methods fail
// once the work is no longer wanted.
type Turn struct {
	ctx     context.Context
	account *Account
	granted chan struct{}

	due   time.Time // its place in the queue
	since time.Time // zero between turns
	rank  Rank      // whose slot it has
}

// Context is done once the work is no longer wanted.
func (t *Turn) Context() context.Context { return t.ctx }

// Yield lets others go first if the turn is used up. Long work must call it often.
func (t *Turn) Yield() error {
	if t.account == nil || time.Since(t.since) < turnLength {
		return context.Cause(t.ctx)
	}
	return t.take()
}

// Aside gives up the turn for something that may wait, such as the network.
func (t *Turn) Aside(wait func() error) error {
	if err := context.Cause(t.ctx); err != nil {
		return err
	}
	t.give()
	err := wait()
	if unwanted := t.take(); unwanted != nil {
		return unwanted
	}
	return err
}

// Pace makes the writes to a sink yield.
func (t *Turn) Pace(sink trace.Sink) trace.Sink { return pacedSink{sink, t} }

type pacedSink struct {
	trace.Sink
	turn *Turn
}

func (p pacedSink) Write(events []trace.Event) error {
	if err := p.Sink.Write(events); err != nil {
		return err
	}
	return p.turn.Yield()
}

// take ends the current turn and queues for the next in one step, so that the
// same account goes on if it is still first.
func (t *Turn) take() error {
	if t.account == nil || t.ctx.Err() != nil {
		return context.Cause(t.ctx)
	}
	all := t.account.turns
	all.mu.Lock()
	t.end()
	t.due = time.Now().Add(deference * t.account.used)
	place, _ := slices.BinarySearchFunc(all.waiting, t.due.Add(1), func(other *Turn, due time.Time) int { return other.due.Compare(due) })
	all.waiting = slices.Insert(all.waiting, place, t)
	all.grant()
	all.mu.Unlock()

	select {
	case <-t.granted:
		return nil
	case <-t.ctx.Done():
		all.mu.Lock()
		defer all.mu.Unlock()
		all.waiting = slices.DeleteFunc(all.waiting, func(other *Turn) bool { return other == t })
		return context.Cause(t.ctx)
	}
}

func (t *Turn) give() {
	if t.account != nil {
		all := t.account.turns
		all.mu.Lock()
		defer all.mu.Unlock()
		t.end()
		all.grant()
	}
}

// end frees the slot, if the turn has one. It needs the lock.
func (t *Turn) end() {
	if !t.since.IsZero() {
		t.account.used += time.Since(t.since)
		t.account.turns.count(t, 1)
		t.since = time.Time{}
	}
}
