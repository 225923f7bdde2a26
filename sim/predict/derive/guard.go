package derive

import (
	"math"
	"slices"
)

// A guard is a lock, or a pool of several permits, that one role takes at a stop.
type guard struct {
	name string
	// It is let go after until, and lead further work.
	until   *stop
	lead    float64
	permits int
	// pooled is true unless it is known to be a plain lock.
	pooled bool
}

// findGuard tells a lock by this: whoever ends a wait for it also waits for it, in the same code.
func (p *structure) findGuard(r *role, s *stop) bool {
	var own *link
	wakes, first := 0.0, r
	for _, l := range p.wakersOf(r, s) {
		if l.waker != r && !slices.ContainsFunc(l.waker.sorted(), func(other *stop) bool { return other.sync && p.sameLock(s, other) }) {
			continue
		}
		wakes += l.items
		if l.waker == r && own == nil {
			own = l
		}
		if slices.Index(p.roles, l.waker) < slices.Index(p.roles, first) {
			first = l.waker
		}
	}
	if wakes < s.blocked.count/2 {
		return false
	}
	g := &guard{name: first.name + " lock", until: s, permits: 1}
	for _, other := range p.roles {
		for _, earlier := range other.loop {
			known := p.guards[earlier]
			if known != nil && p.sameLock(s, earlier) {
				g.name = known.name
			} else if known != nil && known.name == g.name {
				g.name += "'"
			}
		}
	}
	for _, other := range p.roles { // where it lets go shows in the waits that it ends
		for _, theirs := range other.loop {
			for _, l := range p.wakersOf(other, theirs) {
				if own == nil && l.waker == r && theirs.sync && p.sameLock(s, theirs) {
					own = l
				}
			}
		}
	}
	if own != nil {
		g.until, g.lead = own.from, own.lead
	}
	// At least as many permits are needed as there were threads inside on average.
	if g.until != s {
		g.permits = max(1, int(math.Ceil((g.until.blocked.total+g.until.computed.total)/r.span()-0.1)))
	}
	g.pooled = g.permits > 1 || s.site < 0 || !p.meta.SimulatesSteps() && p.meta.Site(s.site).Frame.File == "threading.py"
	p.guards[s] = g
	return true
}

func (p *structure) sameLock(a, b *stop) bool {
	switch {
	case a.site < 0 || b.site < 0:
		return false
	case p.meta.SimulatesSteps():
		x, y := p.meta.Steps[a.site], p.meta.Steps[b.site]
		return x.Kind == y.Kind && x.Target == y.Target
	}
	// Queues, events and futures all wait in the same line of threading.py.
	x, y := p.meta.Site(a.site), p.meta.Site(b.site)
	return x == y || x.Frame == y.Frame && x.Frame.File != "threading.py"
}
