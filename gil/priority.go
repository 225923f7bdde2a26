package gil

import "time"

// Priority is the timed GIL with a two-level scheduler inside it, after a
// proposal of 2010 by David Beazley. CPython never adopted it.
//
// The lock sorts threads by how they last let go. One that had to be asked is
// CPU-bound; any other is interactive. An interactive thread does not wait out
// an interval behind a CPU-bound one, but requests a drop at once, and gets the
// lock first. That ends the convoy, and the CPU-bound thread pays for it: it is
// stopped for every short burst, and can be starved.
type Priority struct {
	*Timed
	cpuBound map[Thread]bool
	// Interactive threads wait apart, so that a release can pick one of them.
	releasedToInteractive Cond
	interactiveWaiters    int
}

// NewPriority returns a free lock with the given switch interval.
func NewPriority(system System, interval time.Duration) *Priority {
	timed := NewTimed(system, interval)
	return &Priority{Timed: timed, cpuBound: map[Thread]bool{}, releasedToInteractive: system.NewCond(timed.mutex)}
}

// Take implements Lock.
func (g *Priority) Take(t Thread) {
	t.Note(Requested)
	g.mutex.Lock()
	if g.cpuBound[t] {
		for g.locked || g.interactiveWaiters > 0 {
			g.waitOneInterval(t, g.released)
		}
	} else {
		g.interactiveWaiters++
		for g.locked {
			if g.cpuBound[g.lastHolder] {
				g.requestDrop(t)
			}
			g.waitOneInterval(t, g.releasedToInteractive)
		}
		g.interactiveWaiters--
	}
	g.take(t)
	g.mutex.Unlock()
}

// Drop implements Lock.
func (g *Priority) Drop(t Thread, why Why) {
	g.mutex.Lock()
	g.cpuBound[t] = why == Yielding
	g.locked = false
	t.Note(Released)
	if g.interactiveWaiters > 0 {
		g.releasedToInteractive.Signal()
	} else {
		g.released.Signal()
	}
	g.mutex.Unlock()
	g.forceSwitch(t, why)
}
