package diagnosis

import (
	"slices"

	"gilscope/trace"
)

// A hold is one hold, or one collection within it.
type hold struct {
	span
	thread trace.ThreadID
	site   int32
	caused trace.Time
}

// pauses sums up long holds, or collections.
type pauses struct {
	count        int64
	time, caused trace.Time
	// repeated is the time in long ones that were hardly longer than one before them.
	repeated, longest trace.Time
	// worst caused most waiting or, among equals, was longest.
	worst hold
}

func pauseOf(h hold) pauses {
	return pauses{count: 1, time: h.length(), caused: h.caused, longest: h.length(), worst: h}
}

func (p *pauses) add(more pauses) {
	p.count, p.time, p.caused = p.count+more.count, p.time+more.time, p.caused+more.caused
	p.repeated += more.repeated
	if more.count == 1 && 2*more.time > p.longest && more.time < p.longest+p.longest/10 && more.time >= lateBy/2 {
		p.repeated += more.time
	}
	p.longest = max(p.longest, more.longest)
	a, b := more.worst, p.worst
	if a.caused > b.caused || a.caused == b.caused && a.length() > b.length() {
		p.worst = a
	}
}

func (x *Examiner) beginCollection(g *gil, id trace.ThreadID, site int32) {
	g.collection = hold{span: span{start: x.at}, thread: id, site: site}
	g.collectionsBegun, g.stopped = g.collectionsBegun+1, 0
}

// noteGeneration finds the calls of gc.collect(). By itself CPython collects the oldest generation only after
// ten collections of the middle one, each after ten of the youngest. Its other collectors never name the oldest.
func (g *gil) noteGeneration(generation uint8) {
	const oldest, youngerBetween = 2, 100
	g.calledFor = generation == oldest && g.sinceFull < youngerBetween
	g.sinceFull++
	if generation == oldest {
		g.sinceFull = 0
	}
}

func (x *Examiner) endCollection(g *gil, id trace.ThreadID) {
	c := g.collection
	if c.start == never || c.thread != id {
		return
	}
	g.collection.start, g.stopped = never, 0
	g.collected += x.at - c.start
	c.span = (span{x.clamp(c.start), x.now})
	if c.length() > 0 && !x.places[c.site].importing {
		g.collections.add(pauseOf(c))
		if g.calledFor {
			x.calledFor += c.length()
		}
		x.addLoss(nil, lossCollector, c.site, c.length()+c.caused)
	}
}

// judgeHold blames a hold that has just ended on its thread, if it is long even
// without its collections and the thread's time off the core, which are causes of their own.
func (x *Examiner) judgeHold(g *gil, t *thread, h hold) {
	offCore := min(t.offCore-t.offCoreAt, h.length())
	g.heldBy[lossCore] += offCore
	long, excused := g.LongHold, g.collected+t.offCore-t.offCoreAt
	if !g.IsLongHold(g.taken, g.wanted, x.at-excused, g.waiters) || g.taken < x.lostAt {
		return
	}
	recorded := x.timed && !x.meta.Scheduled
	// A waiter that has no core cannot ask for the GIL, which is no fault of the holder.
	if recorded && x.meta.Interpreters[t.gil].Protocol == trace.TimedGIL && x.at-min(g.dropAsked, x.at) < long-g.Interval {
		g.heldBy[lossCore] += h.length()
		return
	}
	kind := lossLongHold
	if recorded && t.onCore-t.onCoreAt-g.collected < max(long, (x.at-g.taken-g.collected)/2) {
		kind = lossIdleHold
	}
	g.heldBy[kind] += max(h.length()-offCore-(g.heldBy[lossCollector]-g.collectingBefore), 0)
	g.longHolds.add(pauseOf(h))
	x.addLoss(nil, lossLongHold, h.site, h.caused)
}

func (g *gil) remember(h hold) {
	n := min(len(g.longests), longestsKept-1)
	for n > 0 && g.longests[n-1].length() <= h.length() {
		n--
	}
	g.longests = append(g.longests[:n], h)
}

// longestSince finds the hold that took up most of the time since start. Only the first can have begun earlier.
func (g *gil) longestSince(start trace.Time) hold {
	i := slices.IndexFunc(g.longests, func(h hold) bool { return h.end > start })
	if i < 0 {
		return hold{thread: trace.NoThread}
	}
	if i+1 < len(g.longests) && g.longests[i+1].length() > g.longests[i].end-start {
		i++
	}
	return g.longests[i]
}
