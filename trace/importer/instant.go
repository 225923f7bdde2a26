package importer

import (
	"slices"

	"gilscope/trace"
)

// An export lists the holds that took no time, and the preemptions. They may need a
// thread to be on a core where no slice shows it, since that stay took no time either.

// holdForNoTime plays the round's instant holds in their order. Each is an Acquire with its Reason as the Detail.
func (t *troupe) holdForNoTime() {
	for _, hold := range t.instants {
		p := &t.players[hold.Thread]
		if holder := t.holders[p.interpreter]; holder != nil && t.seat(holder) {
			t.release(t.cue(int32(holder.id)), holder.reason)
		}
		t.start(p)
		if t.holders[p.interpreter] == nil && t.seat(p) {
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
func (t *troupe) showMarksOffCore() {
	for _, p := range t.cued {
		if len(p.marks) > 0 && p.Waiting && t.seat(p) {
			t.showMarks(p)
		}
	}
}

// catchUp lends a core to each thread that is not yet where its tracks say.
func (t *troupe) catchUp() {
	// What one does may let an earlier one go on: first releases, then acquires, then marks.
	for range 3 {
		moved := false
		for i := range t.cued {
			if p := t.cued[i]; t.isBehind(p) && t.seat(p) {
				t.play(t.cued[i : i+1])
				moved = true
			}
		}
		if !moved {
			return
		}
		t.schedule()
	}
}

func (t *troupe) isBehind(p *player) bool {
	due := t.heirs[p.interpreter] == p && t.holders[p.interpreter] == nil
	return p.holdOver || due || len(p.marks) > 0 || !p.Running && !t.last && p.State(p.hasGIL, true) != p.state
}

// seat puts a thread on a core at once, and reports whether it can now act.
// The end of the round puts every thread back where its track says.
func (t *troupe) seat(p *player) bool {
	if t.free(p) || !p.Alive || len(t.onCore) == 0 {
		return t.free(p)
	}
	core := p.core
	if core < 0 {
		core = int32(slices.IndexFunc(t.onCore, func(other *player) bool { return other == nil || other.core < 0 }))
	}
	core = max(core, 0)
	if other := t.onCore[core]; other != nil {
		t.cue(int32(other.id))
		if other.instants == 0 {
			t.follow(other)
		}
		if other.Running {
			t.leaveCore(other)
		}
	}
	t.enterCore(t.cue(int32(p.id)), core)
	return true
}
