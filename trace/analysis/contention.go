package analysis

import "gilscope/trace"

// This file finds the phenomena of contention for a GIL. It runs for most events of a
// trace, and its cost must not grow with the number of waiters. So nothing visits
// the waiters: the GIL keeps running totals, a thread notes them when it asks, and
// the difference when it acquires is what happened during its wait.

// The thresholds. docs/reference/findings.md gives the rules in words.
const (
	inversionPasses = 3

	starvedAtLeast   = 50 * trace.Millisecond
	starvedIntervals = 20
	starvedRounds    = 4 // times the wait that taking turns would give
)

// ranks is the number of priorities: low, normal and high.
const ranks = 3

// A gilTally is the running totals of one GIL.
type gilTally struct {
	Thresholds
	// No wait shorter than starved is starvation.
	starved trace.Time
	// ranked is true if the threads differ in priority.
	ranked bool

	acquires, handoffs int64
	fullHolds          int64
	lastFullHolder     trace.ThreadID
	crowded            trace.Time // since when somebody has been waiting
	byRank             [ranks]share
	lastOfRank         [ranks]trace.ThreadID
	streak             [ranks]int64 // its acquires since another of its rank had one
	lastLongHold       span
	burst              burst
	waitQueue          waitQueue
	pause              pause // only where there is no GIL
}

// A share is what the threads of one priority have had of a GIL.
type share struct {
	acquires int64
	held     trace.Time
}

// A lastCycle is what a thread noted at its last request, acquire and release.
type lastCycle struct {
	rank                int
	acquires, fullHolds int64
	waitersAtRequest    int32
	byRank              [ranks]share
	// Its time in these states, at the acquire.
	native, stalled, collecting trace.Time
	released, lastHeld          trace.Time
	voluntary                   bool
}

func (c *gilTally) setInterval(protocol trace.Protocol, interval trace.Time) {
	c.Thresholds = ThresholdsOf(protocol, interval)
	c.starved = max(starvedAtLeast, starvedIntervals*c.Interval)
}

func (a *Analyzer) describeGILs() {
	for i, interpreter := range a.meta.Interpreters {
		a.gilTallies[i].setInterval(interpreter.Protocol, trace.Time(a.interval(int32(i))))
	}
	for i, thread := range a.meta.Threads {
		a.threadTallies[i].rank = min(max(thread.Priority, -1), 1) + 1
		if thread.Priority != 0 {
			a.gilTallies[thread.Interpreter].ranked = true
		}
	}
}

func (a *Analyzer) request(e *trace.Event, g *gil, t *threadTally) {
	c := &a.gilTallies[e.Object]
	if g.waiters == 0 {
		c.crowded = e.At
	}
	t.acquires, t.fullHolds, t.waitersAtRequest = c.acquires, c.fullHolds, g.waiters
	if c.ranked {
		t.byRank = a.shares(e.Object, e.At)
	}
	if c.waitQueue != nil {
		a.enqueue(e)
	}
}

// shares returns a GIL's totals by priority, with the hold that is going on.
func (a *Analyzer) shares(interpreter int32, now trace.Time) [ranks]share {
	shares := a.gilTallies[interpreter].byRank
	g := &a.gils[interpreter]
	if g.holder != trace.NoThread {
		shares[a.threadTallies[g.holder].rank].held += now - g.taken
	}
	return shares
}

func (a *Analyzer) acquire(e *trace.Event, g *gil, thread *threadState, t *threadTally) {
	c := &a.gilTallies[e.Object]
	wait := e.At - thread.asked
	t.waits.Add(wait)
	if wait >= c.FullHold || c.ranked && c.acquires != t.acquires {
		a.checkWait(e.Thread, e.At)
	}
	if g.handsOver(e.Thread) {
		c.handoffs++
	}
	c.acquires++
	if c.ranked {
		c.byRank[t.rank].acquires++
		if c.lastOfRank[t.rank] != e.Thread {
			c.lastOfRank[t.rank], c.streak[t.rank] = e.Thread, 0
		}
		c.streak[t.rank]++
	}
	t.native, t.stalled, t.collecting = t.states[trace.HoldingNative], t.states[trace.HoldingStalled], t.states[trace.InCollector]
}

func (a *Analyzer) release(e *trace.Event, g *gil, t *threadTally) {
	c := &a.gilTallies[e.Object]
	held := e.At - g.taken
	t.held += held
	c.byRank[t.rank].held += held
	t.released, t.lastHeld, t.voluntary = e.At, held, c.Voluntary(trace.Reason(e.Detail), held)
	if held >= c.FullHold {
		c.fullHolds++
		c.lastFullHolder = e.Thread
		a.checkHold(e.Object, e.At, &t.states)
	}
}

// checkWait looks at a thread's wait for the GIL, which ends now.
func (a *Analyzer) checkWait(id trace.ThreadID, now trace.Time) {
	thread, t := &a.threads[id], &a.threadTallies[id]
	g, c := &a.gils[thread.gil], &a.gilTallies[thread.gil]
	wait := incident{span: span{thread.asked, now}, victim: id, culprit: g.previous, passes: c.acquires - t.acquires}
	if wait.start < a.lostAt {
		return
	}
	if c.ranked {
		a.findInversion(wait)
	}
	queue := int64(max(t.waitersAtRequest+1, g.waiters))
	r := Reacquire{
		Voluntary: t.voluntary, Held: t.lastHeld, Away: wait.start - t.released, Waited: wait.length(),
		Queue: queue, FullHolds: c.fullHolds - t.fullHolds,
	}
	if c.InConvoy(r) {
		a.addConvoy(wait, c.lastFullHolder, r.Away)
	}
	rounds := starvedRounds * queue
	// What one long hold explains is that finding, and not this one.
	explained := max(0, c.lastLongHold.end-max(c.lastLongHold.start, wait.start))
	if wait.length()-explained >= max(c.starved, trace.Time(rounds)*c.Interval) && wait.passes >= rounds {
		a.report(Starvation, a.group(id), wait)
	}
}

func (a *Analyzer) findInversion(wait incident) {
	gil, t := a.threads[wait.victim].gil, &a.threadTallies[wait.victim]
	c, shares := &a.gilTallies[gil], a.shares(gil, wait.end)
	var held, most trace.Time
	var own int64 // the passes that went to the culprit, as far as they are known
	wait.passes = 0
	for rank := range t.rank {
		passes := shares[rank].acquires - t.byRank[rank].acquires
		wait.passes += passes
		kept := shares[rank].held - t.byRank[rank].held
		held += kept
		if kept > most {
			most, wait.culprit, own = kept, c.lastOfRank[rank], min(passes, c.streak[rank])
		}
	}
	wait.shared = own < wait.passes
	if wait.passes >= inversionPasses || held >= c.Interval {
		a.report(PriorityInversion, a.group(wait.victim), wait)
	}
}

func (a *Analyzer) addConvoy(wait incident, culprit trace.ThreadID, away trace.Time) {
	wait.culprit = culprit
	c := a.candidateFor(Convoy, a.group(wait.victim))
	c.gap = max(c.gap, 2*a.gilTallies[a.threads[wait.victim].gil].Interval)
	c.add(wait)
	c.away += away
	if IsConvoy(c.count, c.total, c.extent().length()) {
		a.confirm(c)
	}
}

// checkHold looks at the hold on a GIL that ends now. states is the holder's time in each.
func (a *Analyzer) checkHold(interpreter int32, now trace.Time, states *[trace.States]trace.Time) {
	g, c := &a.gils[interpreter], &a.gilTallies[interpreter]
	if !c.IsLongHold(g.taken, c.crowded, now, int64(g.waiters)) || g.taken < a.lostAt {
		return
	}
	victim := a.longestWaiter(interpreter)
	hold := incident{span: span{g.taken, now}, victim: victim, culprit: g.holder, cause: trace.Holding}
	t, half := &a.threadTallies[g.holder], hold.length()/2
	switch {
	case states[trace.HoldingNative]-t.native > half:
		hold.cause = trace.HoldingNative
	case states[trace.HoldingStalled]-t.stalled > half:
		hold.cause = trace.HoldingStalled
	case states[trace.InCollector]-t.collecting > half:
		hold.cause = trace.InCollector
	}
	hold.suffered = now - max(g.taken, a.threads[victim].asked)
	c.lastLongHold = hold.span
	a.report(LongHold, a.group(g.holder), hold)
}

// closeGILs judges the waits, holds, bursts and pauses that the end of the run cuts short.
func (a *Analyzer) closeGILs() {
	for i := range a.gilTallies {
		a.closeBurst(int32(i))
		holder := a.gils[i].holder
		if holder != trace.NoThread {
			a.checkHold(int32(i), a.now, new(a.states(int(holder))))
		}
		a.checkPause(&a.gilTallies[i].pause, a.now)
	}
	for id := range a.threads {
		if a.threads[id].Waiting {
			a.checkWait(trace.ThreadID(id), a.now)
		}
	}
}
