package diagnosis

import (
	"cmp"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// This file charges waiting to those who cause it. Nothing here visits the
// waiters: a GIL adds up waiters × time while it is held, and each hold is
// charged what was added during it.

const (
	// Pressure rises while a GIL is held or wanted, and falls as fast while it is
	// not. So chance meetings at a mostly idle GIL never make it crowded.
	crowded     = 4 * trace.Millisecond
	pressureMax = 20 * trace.Millisecond

	longestsKept = 64
)

type gil struct {
	analysis.Thresholds
	// stopped counts, where there is no GIL, the threads that a collection holds up.
	waiters, stopped int64
	at, now          trace.Time // up to which the totals are added, as in the Examiner
	pressure         trace.Time
	// held is also the clock by which a wait is split among holders.
	held, contested, caused trace.Time
	// heldBy is the part of held that was no ordinary hold, by the loss that it means for a waiter.
	heldBy                 [lossCore + 1]trace.Time
	collections, longHolds pauses
	fullTurns              int64

	holder trace.ThreadID
	// When the hold began, somebody began to wait, and a drop was first asked for.
	taken, wanted, dropAsked trace.Time
	heldBefore               trace.Time
	// seenAt is where most of the hold's samples are, if any has most, and lead by how many.
	seenAt, lead int32
	// owed is the waiting that is not yet charged, and owedByHold all that the hold has caused outside collections.
	owed, owedByHold            trace.Time
	collection                  hold // the one under way, if start is not never
	collected, collectingBefore trace.Time
	collectionsBegun            int64
	// sinceFull counts the collections since the last of the oldest generation. calledFor is true of one that the program asked for.
	sinceFull int
	calledFor bool
	// longests has each hold since the GIL was last unwanted that no later one has outlasted.
	longests []hold
	parties
}

// A contender is a thread's dealings with the GIL.
type contender struct {
	gil                int32
	party              *party
	asked, heldBefore  trace.Time
	heldByBefore       [lossCore + 1]trace.Time
	released, lastHeld trace.Time
	// At its request: the waiters, itself included, and the GIL's full turns.
	queue, fullTurnsBefore int64

	releasedAt int32 // a place
	yielded    bool  // it let go of its own accord
	call       *call // the last that it used
	stoppedBy  int64 // the number of the collection that holds it up, or zero

	waits   analysis.Histogram
	longest span
	// queued is its wait at a crowded GIL at its start, or after it was made to let go.
	queued trace.Time

	held, caused        trace.Time
	onCoreAt, offCoreAt trace.Time // at its acquire
	debt                debt
	costliest           hold // the place that has caused most in this hold
}

// A debt is waiting caused, and the part of it that the collector caused.
type debt struct{ caused, collecting trace.Time }

func (x *Examiner) describeGILs() {
	for _, interpreter := range x.meta.Interpreters[len(x.gils):] {
		g := gil{
			Thresholds: analysis.ThresholdsOf(interpreter.Protocol, interpreter.SwitchInterval),
			holder:     trace.NoThread, collection: hold{span: span{start: never}},
		}
		if x.meta.Origin == trace.Simulated {
			g.pressure = pressureMax // a simulation has no start-up, and may be over in a moment
		}
		x.gils = append(x.gils, g)
	}
}

// advance brings a GIL's totals up to date.
func (x *Examiner) advance(g *gil) {
	passed, spent := x.at-g.at, x.now-g.now
	g.at, g.now = x.at, x.now
	if g.stopped > 0 {
		g.collection.caused += spent * trace.Time(g.stopped)
	}
	if g.holder == trace.NoThread && g.waiters == 0 {
		g.pressure = max(g.pressure-passed, 0)
		return
	}
	g.pressure = min(g.pressure+passed, pressureMax)
	if g.holder != trace.NoThread {
		g.held += spent
		if g.collection.start != never {
			g.heldBy[lossCollector] += spent
		}
		if g.waiters > 0 {
			g.contested += spent
			g.owed += spent * trace.Time(g.waiters)
		}
	}
}

func (x *Examiner) request(e *trace.Event, t *thread) {
	g := &x.gils[e.Object]
	x.advance(g)
	if t.party == nil || t.gil != e.Object {
		t.gil, t.party = e.Object, g.partyFor(e.Thread, t.group)
	}
	g.waiters++
	if g.waiters == 1 {
		g.wanted, g.longests = x.at, g.longests[:0]
	}
	t.asked, t.heldBefore, t.queue, t.fullTurnsBefore = x.at, g.held, g.waiters, g.fullTurns
	t.heldByBefore = g.heldBy
	g.count(t.party, +1)
}

func (x *Examiner) endGILWait(id trace.ThreadID, t *thread) {
	g := &x.gils[t.gil]
	x.advance(g)
	g.waiters--
	x.noteDelay(t, t.asked)
	g.count(t.party, -1)
	if x.at < x.from || t.asked > x.to {
		return
	}
	wait, behind := span{x.clamp(t.asked), x.now}, g.held-t.heldBefore
	t.waits.Add(wait.length())
	t.passing += wait.length() - behind
	if wait.length() > t.longest.length() {
		t.longest = wait
		if wait.length() > x.worst.length() {
			x.worst = worstWait{span: wait, thread: id, behind: g.longestSince(wait.start), open: true}
		}
	}
	left := wait.length()
	for kind, held := range g.heldBy {
		lost := min(held-t.heldByBefore[kind], left)
		t.lost[kind] += lost
		left -= lost
	}
	if g.pressure >= crowded {
		t.lost[lossContention] += left
		if !t.yielded {
			t.queued += left
		}
	}
	if behind == 0 {
		return
	}
	c := x.lastCall(id, t)
	if c != nil {
		c.all.add(t.asked-t.released, wait.length())
	}
}

func (x *Examiner) beginHold(e *trace.Event, t *thread) {
	g := &x.gils[e.Object]
	g.holder, g.taken, g.dropAsked, g.heldBefore = e.Thread, x.at, never, g.held
	g.owedByHold, g.collected, g.seenAt, g.lead = 0, 0, 0, 0
	g.collectingBefore = g.heldBy[lossCollector]
	t.onCoreAt, t.offCoreAt = t.onCore, t.offCore
	g.handTo(t.party)
	if t.Activity == trace.Collecting {
		x.beginCollection(g, e.Thread, t.site)
	}
}

// step follows a thread to another place, and into a collection or out of one.
func (x *Examiner) step(t *thread, site int32, activity trace.Activity) {
	g := &x.gils[t.gil]
	moved, collects := x.exact && site != t.site, activity == trace.Collecting
	turns := collects != (t.Activity == trace.Collecting)
	if (t.Holding || !t.group.hasGIL) && (moved || turns) {
		x.advance(g)
		if t.Holding {
			x.charge(g, t)
		}
		x.endCollection(g, t.id)
		if collects {
			x.beginCollection(g, t.id, site)
		}
	}
	if moved {
		x.closeSegment(t)
	}
	t.site = site
	t.group.runsOwn = t.group.runsOwn || x.places[site].own != 0
	t.group.inPool = t.group.inPool || x.places[site].inTask
	if !t.group.hasGIL {
		x.stop(t, analysis.Stopped(x.meta, activity))
	}
}

// stop notes whether a thread with no GIL is held up by the collection under way, if there is one.
func (x *Examiner) stop(t *thread, stopped bool) {
	g := &x.gils[t.gil]
	if g.collection.start == never {
		return
	}
	x.advance(g)
	if t.stoppedBy == g.collectionsBegun {
		g.stopped--
	}
	t.stoppedBy = 0
	if stopped {
		g.stopped, t.stoppedBy = g.stopped+1, g.collectionsBegun
	}
}

// charge puts what is owed down to the holder. A recording learns the place only
// at the release, so until then the thread keeps the debt.
func (x *Examiner) charge(g *gil, t *thread) {
	t.caused += g.owed
	g.caused += g.owed
	t.debt.caused += g.owed
	if g.collection.start != never {
		g.collection.caused += g.owed
		t.debt.collecting += g.owed
	} else {
		g.owedByHold += g.owed
	}
	g.owed = 0
	if x.exact {
		x.settleDebt(g, t, t.site)
	}
}

func (x *Examiner) settleDebt(g *gil, t *thread, site int32) {
	if t.debt.caused == 0 {
		return
	}
	p := &x.places[site]
	p.caused += t.debt.caused
	p.collecting += t.debt.collecting
	p.longestHold = max(p.longestHold, g.held-g.heldBefore)
	if t.debt.caused > t.costliest.caused {
		t.costliest = hold{site: site, caused: t.debt.caused}
	}
	t.debt = debt{}
}

func (x *Examiner) endHold(g *gil, reason trace.Reason) {
	id := g.holder
	t := x.threads[id]
	x.advance(g)
	x.charge(g, t)
	t.lastHeld = x.at - g.taken
	if t.lastHeld >= g.FullHold {
		g.fullTurns++
	}
	yields := g.Voluntary(reason, t.lastHeld)
	switch {
	case !yields || t.lastHeld >= g.LongHold:
		x.settleDebt(g, t, t.site)
	case !t.yielded && t.releasedAt > 0:
		// The call that ends a computation is not what took the time. Where it was last interrupted is a fairer sample.
		x.settleDebt(g, t, t.releasedAt)
	default:
		x.places[t.site].before += t.debt.caused
		x.settleDebt(g, t, t.site)
	}
	x.endCollection(g, id)
	t.held += g.held - g.heldBefore
	t.released, t.releasedAt, t.yielded = x.at, t.site, yields
	if yields && x.inRange() && !x.places[t.site].importing {
		t.releases++
	}
	g.holder = trace.NoThread
	if t.costliest.caused == 0 {
		return
	}
	h := hold{span{x.clamp(g.taken), x.now}, id, cmp.Or(g.seenAt, t.costliest.site), g.owedByHold}
	t.costliest = hold{}
	g.remember(h)
	x.judgeHold(g, t, h)
}
