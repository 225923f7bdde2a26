package diagnosis

import "gilscope/trace"

// This file has one test for each cause. Each returns nil if the evidence falls short.

// The thresholds of the verdict. Shares are of the time judged, unless they say otherwise.
const (
	shortestRecording = 50 * trace.Millisecond // Python itself takes about a third of this to start and end
	fewestSamples     = 50
	lostAtMost        = 0.1 // of the events

	noticeableShare = 0.05
	slowedBy        = 0.15 // of the time that a crew is occupied
	slowWaits       = 10
	lateSpells      = 5

	noticeablePause = 50 * trace.Millisecond
	longCollection  = 20 * trace.Millisecond
	collectingShare = 0.2

	fullLoad     = 0.85
	corelessBy   = 0.2 // of the time that threads could run
	corelessFor  = 0.15
	spareAtLeast = 0.25 // cores

	lockedBy  = 0.25 // of a crew's time
	behindFor = 0.6
)

// contention looks for threads that a crowded GIL slows down, or makes late.
func (h *hearing) contention() *suspicion {
	var worst *suspicion
	var total trace.Time
	consider := func(c *crew, members []trace.ThreadID) bool {
		s := h.sufferers(c, members)
		if s == nil {
			return false
		}
		total += s.lost
		if worst == nil || h.noticed(s) && !h.noticed(worst) || h.noticed(s) == h.noticed(worst) && s.lost > worst.lost {
			worst = s
		}
		return true
	}
	for _, c := range h.crews {
		// Like names may hide unlike work, such as a heartbeat beside a hog.
		if !consider(c, c.members) && len(c.members) > 1 {
			for i := range c.members {
				consider(c, c.members[i:i+1])
			}
		}
	}
	if worst != nil {
		worst.lost = total
		worst.evidence = h.contentionEvidence(&h.gils[worst.victims.interpreter])
	}
	return worst
}

// sufferers judges a whole crew, or one of its threads.
func (h *hearing) sufferers(c *crew, members []trace.ThreadID) *suspicion {
	var l ledger
	var queued, woken trace.Time
	var slow, late int64
	for _, id := range members {
		t := &h.threads[id]
		l.add(&t.ledger, +1)
		queued, woken, slow, late = queued+t.queued, woken+t.woken, slow+t.slow, late+t.lateSpells
	}
	d, lost := h.divide(&l), queued+woken
	active, noticeable := d.running+d.core, share(lost, h.time) >= noticeableShare
	slowed := noticeable && share(lost, l.occupied()) >= slowedBy
	delayed := slow >= slowWaits && lost >= active && (noticeable && share(lost, l.occupied()) >= noticeableShare || late >= lateSpells)
	if !slowed && !delayed {
		return nil
	}
	who := h.nameCrew(c)
	if len(members) == 1 {
		who = h.nameThread(members[0])
	}
	return &suspicion{
		Charge: h.wordContention(who, d, queued > woken), victims: c, inTurn: queued > woken,
		lost: lost, slowdown: 1 + share(lost, max(active, 1)),
	}
}

// noticed is true of victims that want only a moment of the GIL, since people notice
// their waits most. A main thread that starts the others and waits for them is no such victim.
func (h *hearing) noticed(s *suspicion) bool {
	l := h.ledgers[s.victims]
	bystander := s.victims.main && l.occupied()-l.waited() < l.states[trace.Blocked]
	return !s.inTurn && !bystander
}

func (h *hearing) noticeable(p pauses) bool {
	return p.worst.caused > 0 && p.worst.length() >= noticeablePause && p.caused >= noticeablePause/2 ||
		p.count > 1 && share(p.caused, h.time) >= noticeableShare
}

func (h *hearing) longHolds() *suspicion {
	var holds pauses
	for id := range h.threads {
		t := &h.threads[id]
		holds.add(t.busyHolds)
		if t.starved() < 0.5 {
			holds.add(t.idleHolds)
		}
	}
	// A range may show only a part of one.
	if !h.noticeable(holds) && 2*holds.caused < h.time {
		return nil
	}
	stop := h.throttling.longest
	if stop > 0 && holds.worst.length()-stop < noticeablePause {
		return nil // the quota made it long
	}
	return h.wordLongHolds(holds)
}

func (h *hearing) collections() *suspicion {
	var all pauses
	var most trace.Time // in any one interpreter
	for i := range h.gils {
		all.add(h.gils[i].collections)
		most = max(most, h.gils[i].collections.time)
	}
	// Many brief collections delay a waiter no more than other code does: it gets its turn all the same.
	stops := h.noticeable(all) && all.worst.length() >= longCollection
	if !stops && share(most, h.time) < collectingShare {
		return nil
	}
	s := h.wordCollections(all, most)
	if stops || 2*all.caused >= h.time {
		s.lost, s.harm = all.caused, all.harm
	}
	return s
}

// shortage looks for threads that were ready and had no core. Unless the cores
// were busy, only a core lost in mid-work counts: every wake-up waits a moment.
func (h *hearing) shortage() *suspicion {
	var lost, running trace.Time
	for id := range h.threads {
		t := &h.threads[id]
		d := h.divide(&t.ledger)
		running += d.running
		if h.load >= fullLoad {
			lost += d.core
		} else if !h.meta.Scheduled {
			lost += t.stalled()
		}
	}
	if share(lost, lost+running) < corelessBy || share(lost, h.time) < corelessFor {
		return nil
	}
	return h.wordShortage(&suspicion{lost: lost, slowdown: 1 + share(lost, max(running, 1))})
}

func (h *hearing) lock() *suspicion {
	lost, chief := map[*crew]trace.Time{}, map[*crew]*stop{}
	for _, s := range inOrder(h.stops) {
		time := h.atLocks(s)
		lost[s.crew] += time
		if chief[s.crew] == nil || time > h.atLocks(chief[s.crew]) {
			chief[s.crew] = s
		}
	}
	var worst *crew
	for _, c := range h.crews {
		if share(lost[c], lost[c]+h.ledgers[c].occupied()) >= lockedBy && share(lost[c], h.time) >= 2*noticeableShare && lost[c] > lost[worst] {
			worst = c
		}
	}
	if worst == nil {
		return nil
	}
	return h.wordLock(chief[worst], lost[worst])
}

// fullPool looks for a pool that tasks had to wait for.
func (h *hearing) fullPool() *suspicion {
	c := h.busiestPool(h.hadBacklog)
	if c != nil {
		return h.wordPool(c)
	}
	return nil
}

// busiestPool looks among some crews for a pool that had no idle thread, and that more threads would help.
func (h *hearing) busiestPool(among func(*crew) bool) (worst *crew) {
	for _, c := range h.crews {
		l := h.ledgers[c]
		helped := l.in(trace.InIO, trace.Sleeping)
		if float64(h.usable)-h.busy >= 1-spareAtLeast {
			helped += l.in(trace.RunningNative, trace.RunningFree)
		}
		isPool := !c.main && (c.pool || c.served && !c.listens)
		if isPool && among(c) && share(c.behind, h.time) >= behindFor && 2*helped >= l.occupied() && (worst == nil || c.behind > worst.behind) {
			worst = c
		}
	}
	return worst
}
