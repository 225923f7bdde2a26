package room

import (
	"encoding/json"
	"time"

	"gilscope/internal/panics"
	"gilscope/server/wire"
)

// countPause gathers changes to the counts. Without it, a class that joins or
// votes at once would cost messages by the square of its size.
const countPause = 200 * time.Millisecond

// A room's methods need the hub's lock.
type room struct {
	hub        *Hub
	id         string
	phase      wire.Phase
	members    map[*Member]bool
	presenters int

	scene        json.RawMessage
	sceneAt      time.Time
	sceneVersion int

	// polls are in the order in which they were last put. poll is the current one, if there is one.
	polls []*poll
	poll  *poll
	// early has the votes that came before the room's first poll, while it waited for its presenter.
	early map[string]wire.Vote

	status        wire.RoomStatus
	statusVersion int
	recount       *time.Timer
	expiry        *time.Timer
}

func (r *room) open() bool { return r.phase == wire.Live || r.phase == wire.Away }

func (r *room) setPhase(phase wire.Phase) {
	if r.open() {
		r.hub.opened--
	}
	r.phase = phase
	if r.open() {
		r.hub.opened++
	}
}

func (r *room) admit(m *Member, first *wire.RoomRequest) {
	r.members[m] = true
	if m.presenter {
		r.presenters++
		stop(&r.expiry)
		r.setPhase(wire.Live)
		r.handlePresenter(first)
	} else if first.Vote != nil && (r.poll == nil || !r.poll.Revealed || r.poll.rebuilt) {
		// A vote for a poll that is gone counts for nothing, and is no reason to turn a phone away.
		_ = r.vote(m.voter, *first.Vote)
	}
	if m.presenter || r.statusVersion == 0 {
		r.announce()
	} else {
		r.announceSoon()
		m.notify()
	}
}

func (r *room) remove(m *Member) {
	delete(r.members, m)
	if m.presenter {
		r.presenters--
	} else if r.phase == wire.Waiting && !r.hasVoter(m.voter) {
		// Anybody can make a room wait, so it keeps no more than its members. A vote comes back with its voter.
		delete(r.early, m.voter)
	}
	switch {
	case m.presenter && r.presenters == 0:
		if r.phase == wire.Live {
			r.setPhase(wire.Away)
		}
		r.after(&r.expiry, r.hub.limits.Idle, r.expire)
		r.announce()
	case len(r.members) == 0 && r.presenters == 0 && r.expiry == nil:
		r.discard()
	default:
		r.announceSoon()
	}
}

func (r *room) hasVoter(name string) bool {
	for m := range r.members {
		if m.voter == name {
			return true
		}
	}
	return false
}

// handlePresenter carries out a presenter's request.
func (r *room) handlePresenter(request *wire.RoomRequest) {
	if request.Scene != nil {
		r.scene, r.sceneAt = request.Scene, time.Now()
		r.sceneVersion++
		r.notifyAll()
	}
	if request.Poll != nil {
		r.ask(*request.Poll, request.Tally)
		r.announce()
	}
	if request.End {
		r.end()
	}
}

func (r *room) end() {
	r.setPhase(wire.Ended)
	r.scene, r.polls, r.poll, r.early = nil, nil, nil, nil
	r.announce()
}

func (r *room) expire() {
	r.end()
	if len(r.members) == 0 {
		r.discard()
	}
}

func (r *room) discard() {
	r.setPhase(wire.Ended)
	stop(&r.expiry)
	stop(&r.recount)
	delete(r.hub.rooms, r.id)
}

// announce takes a new status, and tells every member.
func (r *room) announce() {
	stop(&r.recount)
	r.status = wire.RoomStatus{Phase: r.phase, Followers: len(r.members) - r.presenters}
	if r.poll != nil {
		asked := r.poll.Poll
		r.status.Poll, r.status.Tally = &asked, r.poll.tally()
		for _, votes := range r.status.Tally {
			r.status.Votes += votes
		}
	}
	r.statusVersion++
	r.notifyAll()
}

func (r *room) announceSoon() {
	if r.recount == nil {
		r.after(&r.recount, countPause, r.announce)
	}
}

func (r *room) notifyAll() {
	for m := range r.members {
		m.notify()
	}
}

// after sets a timer whose action runs under the lock, and not at all once the timer has been stopped.
func (r *room) after(slot **time.Timer, delay time.Duration, action func()) {
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		r.hub.mu.Lock()
		defer r.hub.mu.Unlock()
		if *slot == timer {
			*slot = nil
			panics.Contain(action)
		}
	})
	*slot = timer
}

func stop(slot **time.Timer) {
	if *slot != nil {
		(*slot).Stop()
		*slot = nil
	}
}
