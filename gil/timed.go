package gil

import (
	"math"
	"sync/atomic"
	"time"
)

// Timed is the GIL of Python 3.2 and later.
//
// The holder keeps the lock until somebody asks for it, so a lone thread never
// lets go. The clock belongs to the waiters: each waits one interval, and if no
// switch has happened by then it requests a drop. The holder obeys at its next
// check point, and then waits until another thread has the lock. That forced
// switch is what ended Python 2's thrashing.
//
// The price is that every wait beside a busy thread lasts a whole interval,
// even for a thread that let go for a microsecond of I/O. That is the convoy.
type Timed struct {
	interval time.Duration

	mutex      Mutex
	released   Cond
	locked     bool
	lastHolder Thread
	switches   uint64

	dropRequest atomic.Bool

	switchMutex Mutex // also guards lastHolder, which is written under both
	switched    Cond
}

// NewTimed returns a free lock with the given switch interval.
func NewTimed(system System, interval time.Duration) *Timed {
	g := &Timed{interval: interval, mutex: system.NewMutex(), switchMutex: system.NewMutex()}
	g.released = system.NewCond(g.mutex)
	g.switched = system.NewCond(g.switchMutex)
	return g
}

// SetInterval changes the switch interval, from each waiter's next wait. Only the holder may call it.
func (g *Timed) SetInterval(interval time.Duration) {
	g.mutex.Lock()
	g.interval = interval
	g.mutex.Unlock()
}

// Take implements Lock. There is no queue: a newcomer takes a free lock ahead
// of any sleeper, and the thread that requested a drop may not be the one to gain.
func (g *Timed) Take(t Thread) {
	t.Note(Requested)
	g.mutex.Lock()
	for g.locked {
		g.waitOneInterval(t, g.released)
	}
	g.take(t)
	g.mutex.Unlock()
}

// waitOneInterval starts a full new interval each time, whatever ended the last.
func (g *Timed) waitOneInterval(t Thread, released Cond) {
	switchesBefore := g.switches
	timedOut := released.WaitFor(g.interval)
	if !timedOut {
		if g.locked {
			t.WokeInVain()
		}
		return
	}
	t.Note(TimedOut)
	if g.locked && g.switches == switchesBefore {
		g.requestDrop(t)
	}
}

func (g *Timed) requestDrop(t Thread) {
	t.Note(RequestedDrop)
	g.dropRequest.Store(true)
	g.lastHolder.Interrupt()
}

func (g *Timed) take(t Thread) {
	g.switchMutex.Lock()
	g.locked = true
	t.Note(Acquired)
	if g.lastHolder != t {
		g.lastHolder = t
		g.switches++
	}
	g.switched.Signal()
	g.switchMutex.Unlock()
	g.dropRequest.Store(false)
}

// Drop implements Lock.
func (g *Timed) Drop(t Thread, why Why) {
	g.mutex.Lock()
	g.locked = false
	t.Note(Released)
	g.released.Signal()
	g.mutex.Unlock()
	g.forceSwitch(t, why)
}

// forceSwitch keeps a thread that was asked to let go from retaking the lock
// before a waiter has had time to wake. It applies to a release for I/O too.
func (g *Timed) forceSwitch(t Thread, why Why) {
	if !g.dropRequest.Load() || why == Exiting {
		return
	}
	g.switchMutex.Lock()
	if g.lastHolder == t {
		g.dropRequest.Store(false)
		g.switched.Wait()
	}
	g.switchMutex.Unlock()
}

// Pass implements Lock.
func (g *Timed) Pass(int64) bool { return g.dropRequest.Load() }

// Allowance implements Lock.
func (g *Timed) Allowance() int64 {
	if g.dropRequest.Load() {
		return 1
	}
	return math.MaxInt64
}
