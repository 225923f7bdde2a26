package room

import (
	"slices"
	"time"

	"gilscope/server/wire"
)

const (
	nameBytes  = 128
	choicesMax = 32
	pollsMax   = 256
)

// A Member is one connection to a room.
type Member struct {
	room      *room
	presenter bool
	voter     string
	changed   chan struct{}

	sceneSeen, statusSeen int
}

// Changed is ready when there may be Updates.
func (m *Member) Changed() <-chan struct{} { return m.changed }

func (m *Member) notify() {
	select {
	case m.changed <- struct{}{}:
	default:
	}
}

// Updates returns whatever has changed since the member last asked.
func (m *Member) Updates() []wire.Body {
	r := m.room
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	var updates []wire.Body
	if m.sceneSeen != r.sceneVersion && r.scene != nil {
		updates = append(updates, wire.Scene{Scene: r.scene, Age: time.Since(r.sceneAt).Milliseconds()})
	}
	if m.statusSeen != r.statusVersion {
		status := r.status
		if !m.presenter && (status.Poll == nil || !status.Poll.Revealed) {
			status.Tally = nil
		}
		status.Choice = m.choice()
		updates = append(updates, status)
	}
	m.sceneSeen, m.statusSeen = r.sceneVersion, r.statusVersion
	return updates
}

// choice is the member's vote in the current poll, if it has one.
func (m *Member) choice() *int {
	if m.presenter || m.room.poll == nil {
		return nil
	}
	if choice, ok := m.room.poll.votes[m.voter]; ok {
		return &choice
	}
	return nil
}

// Do carries out a request, or none of it.
func (m *Member) Do(request *wire.RoomRequest) error {
	r := m.room
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if err := m.check(request); err != nil {
		return err
	}
	switch {
	case r.phase == wire.Ended:
		return wire.NewProblem(wire.NotFound, "room.ended")
	case m.presenter:
		r.handlePresenter(request)
		if request.Scene != nil {
			m.sceneSeen = r.sceneVersion // An echo would drag the presenter's view back.
		}
	case request.Vote != nil && r.poll != nil && r.poll.Revealed:
		return wire.NewProblem(wire.BadInput, "room.voting_over")
	case request.Vote != nil:
		if err := r.vote(m.voter, *request.Vote); err != nil {
			return err
		}
		// The voter is told at once, and the others when the counts have settled.
		m.statusSeen = 0
		m.notify()
	}
	return nil
}

func (m *Member) check(request *wire.RoomRequest) error {
	poll, vote, limit := request.Poll, request.Vote, m.room.hub.limits.SceneBytes
	switch {
	case !m.presenter && (request.Scene != nil || poll != nil || request.End):
		return wire.NewProblem(wire.Forbidden, "room.only_presenter")
	case !m.presenter && m.voter == "":
		return wire.NewProblem(wire.BadInput, "room.no_role")
	case len(request.Scene) > limit:
		return wire.NewProblem(wire.TooLarge, "room.scene_too_large", limit)
	case len(m.voter) > nameBytes || poll != nil && len(poll.ID) > nameBytes || vote != nil && len(vote.Poll) > nameBytes:
		return wire.NewProblem(wire.TooLarge, "room.long_name", nameBytes)
	case poll != nil && poll.ID != "" && (poll.Choices < 1 || poll.Choices > choicesMax):
		return wire.NewProblem(wire.BadInput, "room.bad_choices", choicesMax, poll.Choices)
	case request.Tally != nil && !fits(request.Tally, poll, m.room.hub.limits.Voters):
		return wire.NewProblem(wire.BadInput, "room.bad_tally")
	}
	return nil
}

func fits(tally []int, poll *wire.Poll, voters int) bool {
	impossible := func(count int) bool { return count < 0 || count > voters }
	return poll != nil && poll.Revealed && len(tally) == poll.Choices && !slices.ContainsFunc(tally, impossible)
}

// Leave must be called once, when the connection has gone.
func (m *Member) Leave() {
	m.room.hub.mu.Lock()
	defer m.room.hub.mu.Unlock()
	m.room.remove(m)
}
