package interp

import (
	"time"

	"gilscope/trace"
)

// watchForStall ends a run that can never finish. An empty agenda would not
// tell: in a deadlock the timed GIL's waiters time out for ever.
//
// It looks at intervals that grow with the run, which costs almost nothing, and
// stops at the second sighting in a row. That leaves the deadlock on the
// timeline long enough to be seen, and on real threads rules out a torn view.
func (p *Program) watchForStall(seenBefore bool) {
	const shortest = 100 * time.Microsecond
	now := p.engine.Now()
	p.engine.At(now+max(now/4, shortest), func() {
		seen := p.stalled()
		if seen && seenBefore {
			p.engine.Stop(trace.Stalled)
			return
		}
		p.watchForStall(seen)
	})
}

// stalled reports whether every thread is stuck, or every thread that keeps the
// run going waits, directly or not, for a cycle.
func (p *Program) stalled() bool {
	if p.signals.toCome.Load() > 0 {
		return false
	}
	// In a Python program no cycle is certain, since any thread may release any Lock.
	allStuck, neededDoomed := true, p.needed.Load() > 0 && p.script == nil
	for _, t := range p.threads {
		if !t.registered.Load() || t.exited.Load() {
			continue
		}
		_, stuck := t.blocker()
		allStuck = allStuck && stuck
		neededDoomed = neededDoomed && (t.group.Daemon || t.blockedForever())
		if !allStuck && !neededDoomed {
			return false
		}
	}
	return true
}

// blocker reports whether t can go on only when another thread acts, and
// which thread that is, if it can be only one.
func (t *thread) blocker() (other *thread, stuck bool) {
	on := t.stuckOn.Load()
	if on != nil && !t.notified.Load() {
		return on.holder.Load(), true
	}
	// A timed join wakes now and then, but only to wait again.
	target := t.joining.Load()
	if target != nil && !target.exited.Load() {
		return target.joiners.holder.Load(), true
	}
	in := t.interpreter
	if !t.detached.Load() && in.gil != nil {
		other := in.frozenBy.Load()
		if other != nil && other != t {
			return other, true
		}
	}
	return nil, false
}

func (t *thread) blockedForever() bool {
	for range len(t.threads) {
		t, _ = t.blocker()
		if t == nil {
			return false
		}
	}
	return true
}
