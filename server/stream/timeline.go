package stream

import (
	"encoding/json"
	"errors"
	"slices"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace/tile"
)

// A timeline sends a subscriber what it draws. It works in rounds: each takes the run's
// layout, sends the strips that may have changed since the last, and only then says how far
// the run has got, so that the client never draws a time of which it has no picture.
// A slow client has fewer rounds, and never a backlog of them.
type timeline struct {
	*stream
	subscription *Subscription

	state runs.State // the latest that changed the picture
	round int
	// layout is the round's, and told is the last that the client was told of.
	layout, told tile.Layout
	underWay     bool // the round has not ended
	behind       bool // the run has changed since the round began
}

// advance sends what a new state of the run makes due.
func (t *timeline) advance(state runs.State) error {
	if t.round == 0 || state.Events != t.state.Events || state.Meta != t.state.Meta || state.Over() {
		t.state, t.behind = state, true
	}
	return t.push()
}

// push sends all that is due and that the client has credit for.
func (t *timeline) push() error {
	for {
		if problem, is := errors.AsType[wire.Problem](t.subscription.takeFault()); is {
			if err := t.send(problem); err != nil {
				return err
			}
		}
		if t.behind && !t.underWay {
			t.round++
			t.layout, t.underWay, t.behind = t.run.Index.Layout(), true, false
		}
		var err error
		due, hasCredit := t.subscription.next(t.round, t.layout.End)
		switch {
		case due.Lanes != nil && hasCredit:
			err = t.sendTile(due)
		case due.Lanes == nil && t.underWay:
			err = t.endRound()
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (t *timeline) endRound() error {
	before := t.told
	t.told, t.underWay = t.layout, false
	if sameLanes(t.layout, before) {
		return t.send(wire.Extent{End: t.layout.End})
	}
	return t.send(wire.NewLayout{Layout: t.layout})
}

// sameLanes reports whether two layouts of one run differ in nothing but their End.
// Its Meta decides the lanes, except those of load, which come with the first sample.
func sameLanes(a, b tile.Layout) bool {
	return a.Meta == b.Meta && a.Done == b.Done && len(a.Lanes) == len(b.Lanes) &&
		slices.Equal(a.States, b.States) && slices.Equal(a.Uses, b.Uses) && slices.Equal(a.Marks, b.Marks)
}

func (t *timeline) sendTile(due wire.Strips) error {
	var cut tile.Tile
	var text []byte
	var refusal error
	// Each tile is light work of its own. On one account, an hour of zooming would wait behind everything else.
	err := t.newAccount().Do(t.ctx, func(*runs.Slot) (err error) {
		cut, refusal = t.run.Index.Tile(due.Key, due.Lanes)
		text, err = json.Marshal(cut)
		return err
	})
	if err != nil {
		return err
	}
	if refusal != nil {
		t.subscription.cancel()
		return t.send(wire.NewProblem(wire.BadInput, "words.plain", refusal))
	}
	t.subscription.deliver(cut, t.round)
	return t.send(encoded{wire.NewTile{}, append([]byte(`"tile":`), text...)})
}
