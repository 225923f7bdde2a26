package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gilscope/server/wire"
)

// A screen is what a member's page would show.
type screen struct {
	*Member
	scene  string
	scenes int
	age    int64
	status wire.RoomStatus
}

// look reads the updates once the counts have settled, but only if the member was told of some.
func (s *screen) look() *screen {
	time.Sleep(countPause)
	synctest.Wait()
	select {
	case <-s.Changed():
	default:
		return s
	}
	for _, body := range s.Updates() {
		switch body := body.(type) {
		case wire.Scene:
			s.scene, s.age = string(body.Scene), body.Age
			s.scenes++
		case wire.RoomStatus:
			s.status = body
		}
	}
	return s
}

func request(t *testing.T, text string) *wire.RoomRequest {
	t.Helper()
	var parsed wire.RoomRequest
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatal(err)
	}
	return &parsed
}

type class struct {
	*testing.T
	hub *Hub
}

func inClass(t *testing.T, test func(class)) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub(Limits{Rooms: 2, Voters: 3, SceneBytes: 100, Idle: time.Hour})
		defer hub.Close()
		test(class{t, hub})
	})
}

func (c class) join(first string) *screen {
	c.Helper()
	parsed := request(c.T, first)
	member, err := c.hub.Join("ROOM", parsed.Voter == "", parsed)
	if err != nil {
		c.Fatal(err)
	}
	return &screen{Member: member}
}

// do checks that a request is refused with the code, or carried out if that is empty.
func (c class) do(s *screen, text string, want wire.Code) {
	c.Helper()
	if problem, _ := errors.AsType[wire.Problem](s.Do(request(c.T, text))); problem.Code != want {
		c.Errorf("%.60s: got %q (%s), want %q", text, problem.Code, problem.Message, want)
	}
}

func TestFollowersSeeOnlyTheLatestScene(t *testing.T) {
	inClass(t, func(c class) {
		presenter, stalled := c.join(`{"scene":0}`), c.join(`{"voter":"a"}`)
		for n := range 100 {
			c.do(presenter, fmt.Sprintf(`{"scene":%d}`, n), "")
		}
		time.Sleep(time.Second)
		if late := c.join(`{"voter":"b"}`).look(); late.scene != "99" || late.age != 1200 || late.status.Followers != 2 {
			c.Errorf("a late joiner sees %+v", late)
		}
		stalled.look()
		if stalled.scene != "99" || stalled.scenes != 1 || presenter.look().scenes != 0 {
			c.Errorf("a stalled follower sees %+v, and the presenter %+v", stalled, presenter)
		}
		for _, steering := range []string{`{"scene":1}`, `{"end":true}`, `{"poll":{"id":"q","choices":2}}`, `{"secret":"x","end":true}`} {
			c.do(stalled, steering, wire.Forbidden)
		}
		c.do(presenter, `{"scene":"`+strings.Repeat("x", 100)+`"}`, wire.TooLarge)
	})
}

func TestVoting(t *testing.T) {
	inClass(t, func(c class) {
		presenter := c.join(`{"poll":{"id":"q","choices":3}}`)
		a, again, b := c.join(`{"voter":"a"}`), c.join(`{"voter":"a"}`), c.join(`{"voter":"b"}`)
		c.do(a, `{"vote":{"poll":"q","choice":0}}`, "")
		c.do(again, `{"vote":{"poll":"q","choice":2}}`, "")
		c.do(b, `{"vote":{"poll":"q","choice":2}}`, "")
		for _, vote := range []string{`"q","choice":3`, `"q","choice":-1`, `"old","choice":0`} {
			c.do(b, `{"vote":{"poll":`+vote+`}}`, wire.BadInput)
		}
		want := []int{0, 0, 2}
		if !slices.Equal(presenter.look().status.Tally, want) || a.look().status.Tally != nil || a.status.Votes != 2 {
			c.Errorf("before the reveal: %+v and %+v", presenter.status, a.status)
		}
		c.do(presenter, `{"poll":{"id":"q","choices":3,"revealed":true}}`, "")
		c.do(b, `{"vote":{"poll":"q","choice":1}}`, wire.BadInput)
		if late := c.join(`{"voter":"c","vote":{"poll":"q","choice":1}}`); !slices.Equal(late.look().status.Tally, want) {
			c.Errorf("after the reveal: %+v", late.status)
		}
		c.do(presenter, `{"poll":{"id":"next","choices":2}}`, "")
		if a.look().status.Votes != 0 {
			c.Errorf("votes outlive their poll: %+v", a.status)
		}
		for _, voter := range []string{"x", "y", "z"} {
			c.join(`{"voter":"` + voter + `","vote":{"poll":"next","choice":1}}`)
		}
		c.do(a, `{"vote":{"poll":"next","choice":1}}`, wire.Busy)
		c.do(presenter, `{"poll":{"id":"huge","choices":1000000000}}`, wire.BadInput)
	})
}

func TestMembersRebuildRoomInAnyOrder(t *testing.T) {
	inClass(t, func(c class) {
		early := c.join(`{"voter":"a","vote":{"poll":"q","choice":1}}`)
		c.join(`{"voter":"b","vote":{"poll":"q","choice":7}}`)
		if early.look().status.Phase != wire.Waiting || c.hub.Len() != 0 {
			c.Errorf("before the presenter: %+v", early.status)
		}
		c.join(`{"scene":5,"poll":{"id":"q","choices":2,"revealed":true}}`)
		c.join(`{"voter":"c","vote":{"poll":"q","choice":0}}`)
		early.look()
		if early.scene != "5" || early.status.Phase != wire.Live || !slices.Equal(early.status.Tally, []int{1, 1}) {
			c.Errorf("rebuilt as %+v", early)
		}
	})
}

func TestRoomOutlastsReloadButExpires(t *testing.T) {
	inClass(t, func(c class) {
		presenter, follower := c.join(`{"scene":1}`), c.join(`{"voter":"a"}`)
		presenter.Leave()
		if follower.look().status.Phase != wire.Away || follower.scene != "1" {
			c.Errorf("without the presenter: %+v", follower)
		}
		time.Sleep(59 * time.Minute)
		presenter = c.join(`{}`)
		time.Sleep(5 * time.Hour)
		if presenter.look().scene != "1" || follower.look().status.Phase != wire.Live {
			c.Errorf("after a reload: %+v and %+v", presenter, follower)
		}
		presenter.Leave()
		time.Sleep(time.Hour)
		if follower.look().status.Phase != wire.Ended || c.hub.Len() != 0 {
			c.Errorf("after an idle hour: %+v", follower.status)
		}
		follower.Leave()
		if len(c.hub.rooms) != 0 {
			c.Error("the room is left behind")
		}
	})
}

func TestEndedRoomTellsLatePhones(t *testing.T) {
	inClass(t, func(c class) {
		presenter := c.join(`{"scene":1}`)
		c.do(presenter, `{"end":true}`, "")
		presenter.Leave()
		late := c.join(`{"voter":"a"}`).look()
		if late.status.Phase != wire.Ended || late.scene != "" {
			c.Errorf("a late phone sees %+v", late)
		}
		late.Leave()
		time.Sleep(time.Hour)
		synctest.Wait()
		if len(c.hub.rooms) != 0 {
			c.Error("the room is left behind")
		}
	})
}

func TestOnlyPresentersUseUpRooms(t *testing.T) {
	inClass(t, func(c class) {
		for range 10 {
			if _, err := c.hub.Join(NewID(), false, &wire.RoomRequest{Voter: "a"}); err != nil {
				c.Fatal(err)
			}
		}
		for n := range 3 {
			if _, err := c.hub.Join(NewID(), true, &wire.RoomRequest{}); (err != nil) != (n == 2) {
				c.Errorf("room %d: %v", n, err)
			}
		}
	})
}

func TestIDs(t *testing.T) {
	id := NewID()
	if got, err := ParseID(" " + strings.ToLower(id)); got != id || err != nil {
		t.Errorf("%s came back as %q, %v", id, got, err)
	}
	for _, typed := range []string{"", "BCDFG", "BC<>FG", "BCDFGHJ"} {
		if _, err := ParseID(typed); err == nil {
			t.Errorf("%q passed", typed)
		}
	}
}

func TestWaitingRoomKeepsOnlyItsMembersVotes(t *testing.T) {
	inClass(t, func(c class) {
		const vote = `"vote":{"poll":"q","choice":1}}`
		c.join(`{"voter":"stays",` + vote)
		c.join(`{"voter":"stays",` + vote).Leave() // its lost connection
		c.join(`{"voter":"goes",` + vote).Leave()
		if status := c.join(`{"poll":{"id":"q","choices":2}}`).look().status; status.Votes != 1 {
			c.Errorf("rebuilt as %+v", status)
		}
	})
}
