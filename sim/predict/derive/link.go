package derive

import (
	"cmp"
	"math"
	"slices"

	"gilscope/trace"
)

// A link is a wait that another thread ends. Its length is then no property of
// the waiter, and must be left for the model to work out.
type link struct {
	// The waker acts just after from, having worked for lead. The waiter waits at to.
	waker, waiter *role
	from, to      *stop
	lead          float64
	// items counts what passed, whether or not anybody was waiting for it.
	items float64
	// reply is the way back, if the waker waits for an answer to each item.
	reply *link
	// answers is true of the way back through a socket, which needs no queue's help to find its client.
	answers bool
}

func (l *link) socket() bool { return !l.to.sync && l.to.site != startSite }

func (l *link) socketName() string {
	if l.answers {
		return l.waiter.name + " answers"
	}
	return l.waiter.name + " socket"
}

// A structure is the roles and what ties them together.
type structure struct {
	meta   *trace.Meta
	roles  []*role
	links  []*link
	guards map[*stop]*guard
	// headStart is how long a brief call may last before it loses the GIL, in wake latencies, or zero if that plays no part.
	headStart float64
	// guessed is true if the trace does not say who ended a wait.
	guessed bool
	// loose lists the roles with a wait for another thread that keeps its recorded length.
	loose []*role
}

// wakersOf lists what ended the waits at a stop, the commonest first.
func (p *structure) wakersOf(r *role, s *stop) []*link {
	var found []*link
	for _, other := range p.roles {
		for _, from := range other.sorted() {
			w := s.wakers[from]
			if w != nil {
				found = append(found, &link{waker: other, waiter: r, from: from, to: s, lead: w.lead / w.count, items: w.count})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *link) int { return cmp.Compare(b.items, a.items) })
	return found
}

// connect works out each role's pace. Without ties, every wait keeps its recorded length.
func (p *structure) connect(ties bool) {
	p.links, p.loose, p.guards = nil, nil, map[*stop]*guard{}
	candidates := map[*stop]*link{}
	for _, r := range p.roles {
		r.feed, r.inFlight = nil, 0
		for _, s := range r.loop {
			if !ties || s.blocked.count < 3 || s.sleeps > s.blocked.count/2 || s.sync && p.findGuard(r, s) {
				continue
			}
			l := p.findLink(r, s)
			if l != nil {
				candidates[s] = l
			}
		}
	}
	for _, r := range p.roles {
		p.findStarter(r, candidates)
	}
	for _, r := range p.roles {
		p.setPace(r, candidates)
	}
	for _, r := range p.roles {
		for _, s := range r.loop {
			l := candidates[s]
			if l != nil && l != r.feed && !p.answer(l) && s.blocked.total > r.span()/20 {
				p.loose = append(p.loose, r)
			}
		}
	}
	p.closeRings()
	for _, r := range p.roles {
		if r.feed != nil {
			p.links = append(p.links, r.feed)
		}
	}
}

func (p *structure) findLink(r *role, s *stop) *link {
	wakers := slices.DeleteFunc(p.wakersOf(r, s), func(l *link) bool { return l.waker == r })
	if !s.sync {
		// A write is believed if it comes just before most wakes, as often as they do, and not by chance.
		wakers = slices.DeleteFunc(wakers, func(l *link) bool {
			chance := -math.Expm1(-l.from.visits / l.waker.span() * min(float64(wakeWindow), s.blocked.mean()))
			return l.items/s.blocked.count < 0.6+0.4*chance || !near(l.from.visits, s.visits, 0.15) ||
				!slices.Contains(l.waker.loop, l.from) || l.from.blocked.count > l.from.visits/2
		})
		if len(wakers) == 0 {
			return nil
		}
		wakers[0].items = s.visits
		return wakers[0]
	}
	if len(wakers) == 0 {
		return nil
	}
	l, wakes := wakers[0], 0.0
	for _, other := range wakers {
		if other.waker == l.waker {
			wakes += other.items
		}
	}
	// A guess at the waker is always somebody, so waits of one length must be time-outs.
	if wakes < s.blocked.count/2 || p.guessed && s.blocked.variation() < 0.05 {
		return nil
	}
	l.items = r.countItems(s, l)
	return l
}

// countItems allows for the items that found every thread busy, and so woke none.
func (r *role) countItems(s *stop, l *link) float64 {
	estimate := s.visits / min(1, s.blocked.total/r.span())
	if l.from.visits >= s.visits && near(l.from.visits, estimate, 0.3) {
		return l.from.visits
	}
	best := s.visits
	for _, other := range append([]*stop{l.from}, r.loop...) {
		if other.visits > s.visits && math.Abs(math.Log(other.visits/estimate)) < math.Abs(math.Log(best/estimate)) {
			best = other.visits
		}
	}
	return best
}

// findStarter ties threads that live for one request to the thread that starts
// them, which gives itself away by waiting until each is running.
func (p *structure) findStarter(r *role, candidates map[*stop]*link) {
	if !r.transient {
		return
	}
	start := r.stops[place{site: startSite}]
	for _, parent := range p.roles {
		for _, s := range parent.loop {
			l := candidates[s]
			if l != nil && l.from == start && s.sync && r.feed == nil {
				r.feed = &link{waker: parent, waiter: r, from: s, to: start, items: r.lives, reply: l}
				delete(candidates, s)
			}
		}
	}
}

// collects reports whether a role is a main thread that only gathers the results
// of a pool, as with map. The program is as fast as the pool, whatever this thread waits for.
func (p *structure) collects(r *role) bool {
	if !r.info.Main || r.feed == nil || r.feed.socket() || r.feed.reply != nil || len(r.loop) != 1 {
		return false
	}
	source := r.feed.waker.pace
	return (source == Computing || source == Closed) && r.loop[0].busy() < r.span()/20 &&
		!slices.ContainsFunc(p.links, func(l *link) bool { return l.waker == r })
}

func (p *structure) isReply(s *stop) bool {
	return slices.ContainsFunc(p.roles, func(r *role) bool { return r.feed != nil && r.feed.reply != nil && r.feed.reply.to == s })
}

// setPace begins the loop at the wait where it spends longest, and finds what ends that wait.
func (p *structure) setPace(r *role, candidates map[*stop]*link) {
	switch {
	case len(r.loop) == 0:
		r.pace, r.turns = Computing, r.busy()/float64(computingTurn)
		return
	case r.transient:
		r.order(r.stops[place{site: startSite}])
		r.pace, r.turns = Fed, r.lives
		if r.feed == nil {
			r.pace, r.period = Open, r.span()/r.lives
		}
		return
	}
	idleness := func(s *stop) float64 {
		l := candidates[s]
		switch {
		case p.guards[s] != nil || p.isReply(s):
			return 0
		case l == nil || s.blocked.total < r.span()/100:
			return s.blocked.total
		case awaitsAnswer(l, candidates):
			return s.blocked.total / 10
		}
		// A thread that ever runs out of work is paced by its source, however long its own pauses are.
		return s.blocked.total + r.span()*float64(r.count)
	}
	first := slices.MaxFunc(r.loop, func(a, b *stop) int { return cmp.Compare(idleness(a), idleness(b)) })
	r.pace, r.turns = Closed, first.blocked.count
	if idleness(first) < r.span()/100 {
		first = r.rarestStop()
		r.turns = first.visits
		r.order(first)
		for _, s := range r.loop { // a turn must not begin inside a lock
			if p.guards[s] != nil {
				r.order(s)
				break
			}
		}
		return
	}
	r.order(first)
	l := candidates[first]
	if l != nil {
		r.pace, r.turns, r.feed = Fed, l.items, l
	} else if period, found := timerPeriod(first); found {
		r.pace, r.turns, r.period = Timed, r.span()*float64(r.count)/period, period
	} else if count, found := r.openArrivals(first); found {
		r.pace, r.turns, r.period = Open, count, r.span()/count
	} else if first.computed.count < first.visits/10 {
		r.turns = first.visits
	}
}

// awaitsAnswer tells the client from the server, of two that wake each other.
// A client waits for every answer, and a server only when it has no backlog.
func awaitsAnswer(l *link, candidates map[*stop]*link) bool {
	return slices.ContainsFunc(l.waker.loop, func(back *stop) bool {
		if candidates[back] == nil || candidates[back].waker != l.waiter {
			return false
		}
		if near(back.blocked.count, l.to.blocked.count, 0.05) { // then the server is the one that idles longer
			return back.blocked.total > l.to.blocked.total
		}
		return back.blocked.count < l.to.blocked.count
	})
}

// rarestStop marks the turns of a loop that never waits: of the stops that take
// much of its time, the one visited least. A lock is not seen on every pass.
func (r *role) rarestStop() *stop {
	seen := slices.DeleteFunc(slices.Clone(r.loop), func(s *stop) bool { return s.sync })
	if len(seen) == 0 {
		return r.loop[0]
	}
	most := slices.MaxFunc(seen, func(a, b *stop) int { return cmp.Compare(a.elapsed, b.elapsed) }).elapsed
	seen = slices.DeleteFunc(seen, func(s *stop) bool { return s.elapsed < most/5 })
	return slices.MinFunc(seen, func(a, b *stop) int { return cmp.Compare(a.visits, b.visits) })
}

// answer makes a wait the reply to a request, if the waiter feeds its waker.
func (p *structure) answer(l *link) bool {
	client, request := l.waiter, l.waker.feed
	switch {
	case request == nil || request.waker != client || request.reply != nil || request.socket() != l.socket():
		return false
	case !l.socket() && l.to.visits >= request.items/2:
		request.reply, request.from = l, l.to
		request.items = max(request.items, l.to.visits)
		l.waker.turns = request.items
		return true
	// A client that read before it wrote, or more often, would wait for ever.
	case l.socket() && client.pace != Fed && near(l.items, client.turns, 0.15) && near(request.items, client.turns, 0.15) &&
		request.from != client.loop[0] && slices.Index(client.loop, request.from) < slices.Index(client.loop, l.to):
		l.answers, l.items, request.items, l.waker.turns = true, client.turns, client.turns, client.turns
		p.links = append(p.links, l)
		return true
	}
	return false
}

// closeRings finds threads that feed each other in a ring. Each must pass on
// just what it gets, and one must go first.
func (p *structure) closeRings() {
	for _, r := range p.roles {
		ring := []*role{r}
		for at := r; at.feed != nil && !slices.Contains(ring, at.feed.waker); at = at.feed.waker {
			ring = append(ring, at.feed.waker)
		}
		last := ring[len(ring)-1]
		if last.feed == nil || last.feed.waker != r || slices.ContainsFunc(ring, func(m *role) bool { return m.inFlight > 0 }) {
			continue
		}
		leader := slices.MinFunc(ring, func(a, b *role) int { return cmp.Compare(a.startOrder(), b.startOrder()) })
		if slices.ContainsFunc(ring, func(m *role) bool { return !near(m.turns, r.turns, 0.25) }) && !leader.transient {
			leader.pace, leader.turns, leader.feed = Closed, leader.loop[0].visits, nil
			p.loose = append(p.loose, leader)
			continue
		}
		for _, m := range ring {
			m.turns, m.feed.items = r.turns, r.turns
		}
		leader.inFlight = 1
	}
}

func (r *role) startOrder() int {
	if r.transient {
		return math.MaxInt
	}
	return r.count
}
