package diagnosis

import (
	"cmp"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A hearing weighs the evidence.
type hearing struct {
	*Examiner
	d    *Diagnosis
	time trace.Time
	// ledgers has each crew's, and all everybody's.
	ledgers map[*crew]*ledger
	all     ledger
	// usable is the number of cores, or zero. busy is how many the program kept busy, and load how busy anything kept them.
	usable     int
	busy, load float64
}

// A suspicion is a charge that the evidence supports.
type suspicion struct {
	Charge
	evidence []words.Message
	// lost is the threads' time that it cost, and slowdown how many times as long it made their work.
	lost     trace.Time
	slowdown float64
	// victims are those who waited, if they are one crew.
	victims *crew
	// inTurn is true of contention among threads that all want to compute.
	inTurn bool
	harm   float64 // as in pauses
}

func (x *Examiner) judge(d *Diagnosis) Verdict {
	h := x.convene(d)
	if doubt, found := h.doubt(); found {
		return h.allowForUnrecorded(Verdict{Charge: doubt, GIL: Unsure, Evidence: []words.Message{}, Also: []Charge{}})
	}
	ranked := h.rank()
	v := Verdict{GIL: No, Also: []Charge{}}
	for i, s := range ranked {
		if i == 0 {
			v.Charge, v.Evidence = s.Charge, s.evidence
		} else {
			v.Also = append(v.Also, s.Charge)
		}
		ofGIL := s.Cause == Contention || s.Cause == LongHold || s.Cause == Collector && s.lost > 0 && h.hasGIL()
		switch {
		case ofGIL && i == 0:
			v.GIL = Yes
		case ofGIL && v.GIL == No:
			v.GIL = Partly
		}
	}
	if len(ranked) == 0 {
		v.Charge = h.acquittal()
	}
	v.Evidence = append(v.Evidence, h.ruledOut(v, ranked)...)
	v = h.allowForUnrecorded(v)
	v.Title = titleOf(v)
	return v
}

// allowForUnrecorded names the Pythons that the trace lacks. Any of them may be
// the slow one, so neither the program nor its GILs can be cleared.
func (h *hearing) allowForUnrecorded(v Verdict) Verdict {
	if len(h.meta.Unrecorded) == 0 {
		return v
	}
	if v.GIL == No {
		v.GIL = Unsure
	}
	if v.Cause == Nothing {
		v.Cause = Unknown
	}
	v.Text = wordUnrecorded(h.meta.Unrecorded).Then(v.Text)
	return v
}

func (x *Examiner) convene(d *Diagnosis) *hearing {
	h := &hearing{Examiner: x, d: d, time: x.judgedTime(), ledgers: map[*crew]*ledger{}}
	for _, c := range x.crews {
		h.ledgers[c] = &ledger{}
		for _, id := range c.members {
			h.ledgers[c].add(&x.threads[id].ledger, +1)
		}
		h.all.add(h.ledgers[c], +1)
	}
	var load, samples int64
	for _, c := range x.cores {
		if c.used {
			load, samples = load+c.load, samples+c.samples
		}
	}
	h.usable, h.busy = cmp.Or(x.meta.UsableCores, x.meta.Cores), share(h.all.cpu, h.time)
	h.load = share(load, samples*1_000_000)
	if h.usable > 0 {
		h.load = max(h.load, h.busy/float64(h.usable))
	}
	return h
}

// seesCores is false for another tool's file, which has only the GIL in it.
func (h *hearing) seesCores() bool { return h.timed || h.meta.Scheduled }

func (h *hearing) hasGIL() bool {
	return slices.ContainsFunc(h.crews, func(c *crew) bool { return c.hasGIL })
}

// rankGIL orders the ways in which the GIL itself made threads wait.
func (h *hearing) rankGIL(contention *suspicion) []*suspicion {
	ranked := slices.DeleteFunc([]*suspicion{h.longHolds(), h.collections()}, func(s *suspicion) bool { return s == nil })
	ranked = largest(ranked, len(ranked), func(s *suspicion) float64 { return s.harm })
	if contention == nil {
		return ranked
	}
	// Ordinary turns are what is left once the pauses are taken out. They count
	// double, because one request may have to wait for many of them.
	for _, s := range ranked {
		contention.lost -= s.lost
	}
	g := &h.gils[contention.victims.interpreter]
	harm := 2 * float64(contention.lost) * float64(g.Interval) * max(share(g.caused, g.contested), 1)
	at := slices.IndexFunc(ranked, func(s *suspicion) bool { return s.harm < harm })
	if at >= 0 {
		return slices.Insert(ranked, at, contention)
	}
	if len(ranked) == 0 || share(contention.lost, h.time) >= noticeableShare {
		return append(ranked, contention)
	}
	return ranked
}

// rank lists what the evidence supports, the chief cause first.
func (h *hearing) rank() []*suspicion {
	contention, cores := h.contention(), h.shortage()
	ranked := h.rankGIL(contention)
	// A core that is busy only with the fight for the GIL would be free without it.
	useful := share(min(h.all.cpu, h.all.working()), h.time)
	saturated := contention != nil && contention.inTurn && h.seesCores() && float64(h.usable)-useful < spareAtLeast
	if saturated && cores == nil {
		cores = h.noSpareCore(contention)
	}
	if cores != nil {
		ranked = enter(ranked, cores, func(first *suspicion) bool {
			return first == contention && (saturated || cores.slowdown >= 2*contention.slowdown)
		})
	}
	// Without the GIL, a program that uses up its quota would only use it up sooner.
	quota := h.quota()
	if quota != nil {
		ranked = enter(ranked, quota, func(*suspicion) bool { return share(quota.lost, h.time) >= corelessFor })
	}
	// Threads also queue at a lock, and a pool also fills, when something else slows the threads that are at work.
	for _, s := range []*suspicion{h.fullPool(), h.lock()} {
		if s != nil {
			ranked = enter(ranked, s, func(first *suspicion) bool {
				l := h.ledgers[s.victims]
				d := h.divide(l)
				return s.lost >= first.lost && 2*(d.gil+d.core) < l.occupied()
			})
		}
	}
	if h.stalled {
		ranked = slices.DeleteFunc(ranked, func(s *suspicion) bool { return s.Cause == Lock })
		ranked = slices.Insert(ranked, 0, wordDeadlock())
	}
	return ranked
}

// enter puts a suspicion first if it outranks the first, and otherwise last.
func enter(ranked []*suspicion, s *suspicion, outranks func(first *suspicion) bool) []*suspicion {
	if len(ranked) > 0 && outranks(ranked[0]) {
		return slices.Insert(ranked, 0, s)
	}
	return append(ranked, s)
}
