package importer

import (
	"slices"

	"gilscope/trace"
)

// An export lists the holds that took no time, and the preemptions. They may need a
// thread to be on a core where no slice shows it, since that stay took no time either.

// holdForNoTime emits the round's instant holds in their order. Each is an Acquire with its Reason as the Detail.
func (em *emitter) holdForNoTime() {
	for _, hold := range em.instants {
		p := &em.threads[hold.Thread]
		holder := em.holders[p.interpreter]
		if holder != nil && em.placeOnCore(holder) {
			em.release(em.markPending(int32(holder.id)), holder.reason)
		}
		em.start(p)
		if em.holders[p.interpreter] == nil && em.placeOnCore(p) {
			em.acquire(p)
			// One that began as the run ended has no release.
			reason := trace.Reason(hold.Detail)
			if !em.last || reason != trace.ForUnknown {
				em.release(p, reason)
				if em.last && p.state == trace.WaitingForGIL {
					p.state = trace.Switching // No slice follows to say that its wait is over.
				}
			}
		}
		p.instants--
	}
	em.instants = em.instants[:0]
}

// showMarksOffCore shows the marks of the waiters that have no core, before the GIL changes hands.
func (em *emitter) showMarksOffCore() {
	for _, p := range em.pending {
		if len(p.marks) > 0 && p.Waiting && em.placeOnCore(p) {
			em.showMarks(p)
		}
	}
}

// catchUp lends a core to each thread that is not yet where its tracks say.
func (em *emitter) catchUp() {
	// What one does may let an earlier one go on: first releases, then acquires, then marks.
	for range 3 {
		moved := false
		for i := range em.pending {
			p := em.pending[i]
			if em.isBehind(p) && em.placeOnCore(p) {
				em.emitFor(em.pending[i : i+1])
				moved = true
			}
		}
		if !moved {
			return
		}
		em.schedule()
	}
}

func (em *emitter) isBehind(p *threadState) bool {
	due := em.nextHolders[p.interpreter] == p && em.holders[p.interpreter] == nil
	return p.holdOver || due || len(p.marks) > 0 || !p.Running && !em.last && p.State(p.hasGIL, true) != p.state
}

// placeOnCore puts a thread on a core at once, and reports whether it can now act.
// The end of the round puts every thread back where its track says.
func (em *emitter) placeOnCore(p *threadState) bool {
	if em.free(p) || !p.Alive || len(em.onCore) == 0 {
		return em.free(p)
	}
	core := p.core
	if core < 0 {
		core = int32(slices.IndexFunc(em.onCore, func(other *threadState) bool { return other == nil || other.core < 0 }))
	}
	core = max(core, 0)
	other := em.onCore[core]
	if other != nil {
		em.markPending(int32(other.id))
		if other.instants == 0 {
			em.applyTrack(other)
		}
		if other.Running {
			em.leaveCore(other)
		}
	}
	em.enterCore(em.markPending(int32(p.id)), core)
	return true
}
