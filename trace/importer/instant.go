package importer

import (
	"slices"

	"gilscope/trace"
)

// An export lists the holds that took no time, and the preemptions. They may need a
// thread to be on a core where no slice shows it, since that stay took no time either.

// holdForNoTime emits the round's instant holds in their order. Each is an Acquire with its Reason as the Detail.
func (t *emitter) holdForNoTime() {
	for _, hold := range t.instants {
		p := &t.threads[hold.Thread]
		if holder := t.holders[p.interpreter]; holder != nil && t.placeOnCore(holder) {
			t.release(t.markPending(int32(holder.id)), holder.reason)
		}
		t.start(p)
		if t.holders[p.interpreter] == nil && t.placeOnCore(p) {
			t.acquire(p)
			// One that began as the run ended has no release.
			if reason := trace.Reason(hold.Detail); !t.last || reason != trace.ForUnknown {
				t.release(p, reason)
				if t.last && p.state == trace.WaitingForGIL {
					p.state = trace.Switching // No slice follows to say that its wait is over.
				}
			}
		}
		p.instants--
	}
	t.instants = t.instants[:0]
}

// showMarksOffCore shows the marks of the waiters that have no core, before the GIL changes hands.
func (t *emitter) showMarksOffCore() {
	for _, p := range t.pending {
		if len(p.marks) > 0 && p.Waiting && t.placeOnCore(p) {
			t.showMarks(p)
		}
	}
}

// catchUp lends a core to each thread that is not yet where its tracks say.
func (t *emitter) catchUp() {
	// What one does may let an earlier one go on: first releases, then acquires, then marks.
	for range 3 {
		moved := false
		for i := range t.pending {
			if p := t.pending[i]; t.isBehind(p) && t.placeOnCore(p) {
				t.emitFor(t.pending[i : i+1])
				moved = true
			}
		}
		if !moved {
			return
		}
		t.schedule()
	}
}

func (t *emitter) isBehind(p *threadState) bool {
	due := t.nextHolders[p.interpreter] == p && t.holders[p.interpreter] == nil
	return p.holdOver || due || len(p.marks) > 0 || !p.Running && !t.last && p.State(p.hasGIL, true) != p.state
}

// placeOnCore puts a thread on a core at once, and reports whether it can now act.
// The end of the round puts every thread back where its track says.
func (t *emitter) placeOnCore(p *threadState) bool {
	if t.free(p) || !p.Alive || len(t.onCore) == 0 {
		return t.free(p)
	}
	core := p.core
	if core < 0 {
		core = int32(slices.IndexFunc(t.onCore, func(other *threadState) bool { return other == nil || other.core < 0 }))
	}
	core = max(core, 0)
	if other := t.onCore[core]; other != nil {
		t.markPending(int32(other.id))
		if other.instants == 0 {
			t.applyTrack(other)
		}
		if other.Running {
			t.leaveCore(other)
		}
	}
	t.enterCore(t.markPending(int32(p.id)), core)
	return true
}
