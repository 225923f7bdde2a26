package room

import (
	"fmt"
	"slices"
	"testing"

	"gilscope/server/wire"
)

func TestAnEarlierPollKeepsItsVotes(t *testing.T) {
	inClass(t, func(c class) {
		presenter := c.join(`{"poll":{"id":"first","choices":2}}`)
		a := c.join(`{"voter":"a","vote":{"poll":"first","choice":1}}`)
		c.do(presenter, `{"poll":{"id":""}}`, "")
		c.do(presenter, `{"poll":{"id":"second","choices":2}}`, "")
		if a.look().status.Choice != nil {
			t.Errorf("a vote counts in another poll: %+v", a.status)
		}
		c.do(a, `{"vote":{"poll":"second","choice":0}}`, "")
		c.do(presenter, `{"poll":{"id":"first","choices":2,"revealed":true}}`, "")
		c.join(`{"voter":"late","vote":{"poll":"first","choice":0}}`)
		a.look()
		if !slices.Equal(a.status.Tally, []int{0, 1}) || *a.status.Choice != 1 {
			t.Errorf("back at the first poll: %+v", a.status)
		}
		c.do(presenter, `{"poll":{"id":"first","choices":1}}`, "")
		if a.look().status.Votes != 0 {
			t.Errorf("other choices keep the votes: %+v", a.status)
		}
	})
}

func TestOnlyTheVoterIsToldOfItsVoteAndAtOnce(t *testing.T) {
	inClass(t, func(c class) {
		c.join(`{"poll":{"id":"q","choices":2}}`)
		a, b := c.join(`{"voter":"a"}`).look(), c.join(`{"voter":"b"}`).look()
		a.look()
		c.do(a, `{"vote":{"poll":"q","choice":0}}`, "")
		if updates := a.Updates(); len(updates) != 1 || updates[0].(wire.RoomStatus).Choice == nil {
			t.Errorf("the voter is told %+v", updates)
		}
		b.look()
		if b.status.Choice != nil || b.status.Votes != 1 {
			t.Errorf("another follower is told %+v", b.status)
		}
	})
}

func TestAResultOutlastsARestart(t *testing.T) {
	inClass(t, func(c class) {
		const vote, revealed = `"vote":{"poll":"q","choice":0}}`, `{"poll":{"id":"q","choices":2,"revealed":true},`
		a := c.join(`{"voter":"a",` + vote)
		presenter := c.join(revealed + `"tally":[1,2]}`)
		c.join(`{"voter":"b",` + vote)
		c.do(presenter, revealed+`"tally":[0,0]}`, "")
		a.look()
		if !slices.Equal(a.status.Tally, []int{1, 2}) || a.status.Votes != 3 {
			t.Errorf("rebuilt as %+v", a.status)
		}
		for _, bad := range []string{`{"tally":[1]}`, revealed + `"tally":[1]}`, revealed + `"tally":[1,-1]}`} {
			c.do(presenter, bad, wire.BadInput)
		}
	})
}

func TestOldPollsAreForgotten(t *testing.T) {
	inClass(t, func(c class) {
		presenter, a := c.join(`{}`), c.join(`{"voter":"a"}`)
		ask := func(n int) { c.do(presenter, fmt.Sprintf(`{"poll":{"id":"%d","choices":2}}`, n), "") }
		for n := range 2 * pollsMax {
			ask(n)
		}
		if kept := len(presenter.room.polls); kept != pollsMax+1 {
			t.Errorf("%d polls without votes are kept", kept)
		}
		for n := range 10 {
			ask(n)
			c.do(a, fmt.Sprintf(`{"vote":{"poll":"%d","choice":0}}`, n), "")
		}
		if kept := len(presenter.room.polls); kept != c.hub.limits.Voters+1 {
			t.Errorf("%d polls of one vote are kept", kept)
		}
	})
}
