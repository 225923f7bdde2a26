package runs

import (
	"context"
	"slices"
	"sync"
	"time"

	"gilscope/trace"
)

const (
	timeSlice = 10 * time.Millisecond
	// penalty is how long an account lets newcomers go first, for each unit of time that it has had.
	penalty = 10
)

// A Rank says whose work it is. Each rank has slots apart from the other's,
// and a visitor's work never takes memory from the presenter's.
type Rank int

// The ranks.
const (
	Visitor Rank = iota
	Presenter
	Ranks
)

// scheduler shares out the processor. The more an account has had, the further back
// it joins the queue, so light work overtakes heavy work with no guess at which
// will be which. Its place is then fixed, so a flood of light work starves nobody.
type scheduler struct {
	mu sync.Mutex
	// Bulky work may not yield for a long time, so it leaves one slot to the rest.
	free, freeForBulk [Ranks]int
	waiting           []*Slot // by due
}

// newScheduler lets that many accounts of each rank compute at once.
func newScheduler(slots int) *scheduler {
	forBulk := max(slots-1, 1)
	return &scheduler{free: [Ranks]int{slots, slots}, freeForBulk: [Ranks]int{forBulk, forBulk}}
}

// count changes the number of free slots of that one's kind. It needs the lock.
func (t *scheduler) count(slot *Slot, change int) {
	t.free[slot.rank] += change
	if slot.account.bulky {
		t.freeForBulk[slot.rank] += change
	}
}

// grant hands out the slots that are free. It needs the lock.
func (t *scheduler) grant() {
	t.waiting = slices.DeleteFunc(t.waiting, func(next *Slot) bool {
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
	scheduler *scheduler
	bulky     bool
	// These are guarded by scheduler.mu.
	rank Rank
	used time.Duration
}

func (t *scheduler) account(rank Rank) *Account { return &Account{scheduler: t, rank: rank} }

// promote lends a rank to work for which somebody of that rank now waits, as
// priority inheritance does.
func (a *Account) promote(rank Rank) {
	a.scheduler.mu.Lock()
	defer a.scheduler.mu.Unlock()
	a.rank = max(a.rank, rank)
	a.scheduler.grant()
}

// Do waits for a slot, and does the work in it. A nil account never waits.
func (a *Account) Do(ctx context.Context, work func(*Slot) error) error {
	slot := &Slot{ctx: ctx, account: a, granted: make(chan struct{}, 1)}
	defer slot.give()
	if err := slot.take(); err != nil {
		return err
	}
	return work(slot)
}

// A Slot is the right to compute, for one goroutine at a time. Its methods fail
// once the work is no longer wanted.
type Slot struct {
	ctx     context.Context
	account *Account
	granted chan struct{}

	due   time.Time // its place in the queue
	since time.Time // zero while it is not held
	rank  Rank      // among whose slots it counts
}

// Context is done once the work is no longer wanted.
func (t *Slot) Context() context.Context { return t.ctx }

// Yield lets others go first if the time slice is used up. Long work must call it often.
func (t *Slot) Yield() error {
	if t.account == nil || time.Since(t.since) < timeSlice {
		return context.Cause(t.ctx)
	}
	return t.take()
}

// Block gives up the slot for something that may wait, such as the network.
func (t *Slot) Block(wait func() error) error {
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
func (t *Slot) Pace(sink trace.Sink) trace.Sink { return pacedSink{sink, t} }

type pacedSink struct {
	trace.Sink
	slot *Slot
}

func (p pacedSink) Write(events []trace.Event) error {
	if err := p.Sink.Write(events); err != nil {
		return err
	}
	return p.slot.Yield()
}

// take gives up the slot and queues for the next in one step, so that the
// same account goes on if it is still first.
func (t *Slot) take() error {
	if t.account == nil || t.ctx.Err() != nil {
		return context.Cause(t.ctx)
	}
	letEventsIn()
	all := t.account.scheduler
	all.mu.Lock()
	t.end()
	t.due = time.Now().Add(penalty * t.account.used)
	place, _ := slices.BinarySearchFunc(all.waiting, t.due.Add(1), func(other *Slot, due time.Time) int { return other.due.Compare(due) })
	all.waiting = slices.Insert(all.waiting, place, t)
	all.grant()
	all.mu.Unlock()

	select {
	case <-t.granted:
		return nil
	case <-t.ctx.Done():
		all.mu.Lock()
		defer all.mu.Unlock()
		all.waiting = slices.DeleteFunc(all.waiting, func(other *Slot) bool { return other == t })
		return context.Cause(t.ctx)
	}
}

func (t *Slot) give() {
	if t.account != nil {
		all := t.account.scheduler
		all.mu.Lock()
		defer all.mu.Unlock()
		t.end()
		all.grant()
	}
}

// end frees the slot, if it is held. It needs the lock.
func (t *Slot) end() {
	if !t.since.IsZero() {
		t.account.used += time.Since(t.since)
		t.account.scheduler.count(t, 1)
		t.since = time.Time{}
	}
}
