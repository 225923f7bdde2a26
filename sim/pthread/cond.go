package pthread

import (
	"slices"
	"time"

	"gilscope/gil"
)

// A cond keeps its waiters in groups, and a signal is a token that any member
// of the oldest group may take.
//
// With glibc's grouping, everyone who arrives before a group's first signal is
// in that group. The kernel wakes the longest sleeper, but a member that has
// joined and is not yet asleep sees the token first. Under the timed GIL that is
// the thread that has just requested the drop, so two threads can pass the lock
// back and forth while older waiters starve.
//
// Without grouping each waiter is a group of one, which is first come, first served.
type cond struct {
	library Library
	mutex   gil.Mutex
	groups  []*group // those that still have unsignalled members, oldest first
	spare   []*group
}

type group struct {
	tokens      Futex
	members     int
	unsignalled int
	closed      bool
}

func (c *cond) Wait() { c.wait(Deadline{}) }

func (c *cond) WaitFor(limit time.Duration) bool {
	return c.wait(Deadline{At: c.library.Kernel.Now() + limit})
}

func (c *cond) wait(deadline Deadline) (timedOut bool) {
	g := c.join()
	c.mutex.Unlock()
	for !timedOut && !g.takeToken() {
		timedOut = g.tokens.Wait(0, deadline) == TimedOut
	}
	c.mutex.Lock()
	if timedOut {
		c.withdraw(g)
	}
	g.members--
	if g.members == 0 {
		c.spare = append(c.spare, g)
	}
	return timedOut
}

func (c *cond) Signal() {
	if len(c.groups) == 0 {
		return
	}
	g := c.groups[0]
	g.closed = true
	c.discount(g)
	g.tokens.Word().Add(1)
	g.tokens.Wake()
}

func (c *cond) join() *group {
	n := len(c.groups)
	if n == 0 || c.groups[n-1].closed {
		c.groups = append(c.groups, c.emptyGroup())
	}
	g := c.groups[len(c.groups)-1]
	g.closed = !c.library.GroupedSignals
	g.members++
	g.unsignalled++
	return g
}

func (c *cond) emptyGroup() *group {
	n := len(c.spare)
	if n == 0 {
		return &group{tokens: c.library.Kernel.NewFutex()}
	}
	g := c.spare[n-1]
	c.spare = c.spare[:n-1]
	return g
}

// withdraw takes out a waiter that timed out. If a signal was already meant for
// it, that goes to somebody else.
func (c *cond) withdraw(g *group) {
	if g.unsignalled > 0 {
		c.discount(g)
		return
	}
	g.takeToken()
	c.Signal()
}

func (c *cond) discount(g *group) {
	g.unsignalled--
	if g.unsignalled == 0 {
		i := slices.Index(c.groups, g)
		c.groups = slices.Delete(c.groups, i, i+1)
	}
}

func (g *group) takeToken() bool {
	word := g.tokens.Word()
	for tokens := word.Load(); tokens > 0; tokens = word.Load() {
		if word.CompareAndSwap(tokens, tokens-1) {
			return true
		}
	}
	return false
}
