package room

import (
	"slices"

	"gilscope/server/wire"
)

// A poll is a question that the presenter has put, and its votes.
type poll struct {
	wire.Poll
	// votes has each voter's choice.
	votes map[string]int
	// result is the tally of a poll that was revealed before a restart. It stands in for the votes.
	result []int
	// rebuilt is true of a poll that arrived revealed but with no result, whose votes are still to come back.
	rebuilt bool
}

func (p *poll) offers(vote wire.Vote) bool {
	return p != nil && vote.Poll == p.ID && vote.Choice >= 0 && vote.Choice < p.Choices
}

func (p *poll) tally() []int {
	if p.result != nil {
		return p.result
	}
	tally := make([]int, p.Choices)
	for _, choice := range p.votes {
		tally[choice]++
	}
	return tally
}

// ask makes a poll the current one. If it has been put before, it still has its votes.
func (r *room) ask(asked wire.Poll, result []int) {
	early := r.early
	r.poll, r.early = nil, nil
	if asked.ID == "" {
		return
	}
	p := &poll{votes: map[string]int{}, result: result, rebuilt: asked.Revealed && result == nil}
	at := slices.IndexFunc(r.polls, func(old *poll) bool { return old.ID == asked.ID })
	if at >= 0 {
		if r.polls[at].Choices == asked.Choices {
			p = r.polls[at]
		}
		r.polls = slices.Delete(r.polls, at, at+1)
	}
	p.Poll = asked
	if !asked.Revealed {
		p.result, p.rebuilt = nil, false
	}
	for voter, vote := range early {
		if p.offers(vote) && p.result == nil {
			p.votes[voter] = vote.Choice
		}
	}
	r.forgetOldPolls()
	r.poll, r.polls = p, append(r.polls, p)
}

// forgetOldPolls drops the oldest polls until the rest hold no more votes than one poll may.
func (r *room) forgetOldPolls() {
	votes := 0
	for at, p := range slices.Backward(r.polls) {
		votes += len(p.votes)
		if votes > r.hub.limits.Voters || len(r.polls)-at > pollsMax {
			r.polls = slices.Delete(r.polls, 0, at+1)
			return
		}
	}
}

// vote takes any vote while the room waits, since its poll is not yet known.
func (r *room) vote(voter string, vote wire.Vote) error {
	var err error
	switch {
	case r.phase == wire.Waiting:
		err = put(r.early, voter, vote, r.hub.limits.Voters)
	case r.poll.offers(vote):
		err = put(r.poll.votes, voter, vote.Choice, r.hub.limits.Voters)
	default:
		err = wire.NewProblem(wire.BadInput, "room.no_such_choice")
	}
	if err == nil {
		r.announceSoon()
	}
	return err
}

// put adds or replaces a voter's vote.
func put[V any](votes map[string]V, voter string, vote V, limit int) error {
	if _, again := votes[voter]; !again && len(votes) >= limit {
		return wire.NewProblem(wire.Busy, "room.too_many_voters", limit)
	}
	votes[voter] = vote
	return nil
}
