package server

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skip2/go-qrcode"

	"gilscope/server/wire"
)

const asPresenter = `"secret": "` + secret + `"`

func (s *site) newRoom() wire.RoomAddress {
	s.Helper()
	return fetch[wire.RoomAddress](s, "api/rooms", "{}", "Authorization", "Bearer "+secret)
}

func (s *socket) awaitStatus(holds func(wire.RoomStatus) bool) {
	s.Helper()
	for !holds(s.await("status").RoomStatus) {
	}
}

func TestRoomAddresses(t *testing.T) {
	serve(t).refuses(http.StatusForbidden, "--share", "api/rooms", "{}")
	site := serve(t, shared)
	site.refuses(http.StatusForbidden, "presenter", "api/rooms", "{}")
	room := site.newRoom()
	if room.Address != "https://lectures.test/gil/r/"+room.ID {
		t.Errorf("the address is %s", room.Address)
	}
	// A proxy may strip the public path, or not.
	for _, prefix := range []string{"", "gil/"} {
		if to := site.ask(prefix+"r/"+strings.ToLower(room.ID), "").header.Get("Location"); to != "../#room="+room.ID {
			t.Errorf("%sr/ leads to %q", prefix, to)
		}
	}
	if to := site.ask("gil", "").header.Get("Location"); to != "/gil/" || site.ask("gil/", "").body != site.ask("", "").body {
		t.Errorf("the page is not under its path; /gil leads to %q", to)
	}

	code, _ := qrcode.New(room.Address, qrcode.Medium)
	modules := code.Bitmap()
	for _, square := range regexp.MustCompile(`M(\d+) (\d+)h`).FindAllStringSubmatch(site.ask(room.QR, "").body, -1) {
		x, _ := strconv.Atoi(square[1])
		y, _ := strconv.Atoi(square[2])
		modules[y][x] = !modules[y][x]
	}
	if slices.Contains(slices.Concat(modules...), true) {
		t.Error("the picture is not the address's code")
	}
}

func TestClassSurvivesRestart(t *testing.T) {
	site := serve(t, shared)
	room := site.newRoom()
	site.dial(room.Socket, `{"secret": "a guess", "scene": 0}`).awaitError(wire.Forbidden, "presenter")
	site.dial(room.Socket, `{}`).awaitError(wire.BadInput, "a secret or a voter")

	const lead, follow = `{` + asPresenter +
		`, "scene": {"beat":2}, "poll": {"id": "q", "choices": 2}}`, `{"voter": "a", "vote": {"poll": "q", "choice": 1}}`
	presenter := site.dial(room.Socket, lead)
	presenter.await("status")
	follower := site.dial(room.Socket, follow)
	follower.await("scene")
	follower.send(`{` + asPresenter + `, "scene": 0}`)
	follower.awaitError(wire.Forbidden, "steer")

	site.stop()
	site = serve(t, shared)
	follower = site.dial(room.Socket, follow)
	follower.awaitStatus(func(s wire.RoomStatus) bool { return s.Phase == wire.Waiting })
	presenter = site.dial(room.Socket, lead)
	if scene := follower.await("scene"); string(scene.Scene) != `{"beat":2}` {
		t.Errorf("after the restart: %s", scene.raw)
	}
	presenter.send(`{"poll": {"id": "q", "choices": 2, "revealed": true}}`)
	follower.awaitStatus(func(s wire.RoomStatus) bool { return slices.Equal(s.Tally, []int{0, 1}) })
	presenter.send(`{"end": true}`)
	follower.awaitStatus(func(s wire.RoomStatus) bool { return s.Phase == wire.Ended })
}

// An audience is a presenter and followers, each of whom also watches the same run, as the page does.
type audience struct {
	room      wire.RoomAddress
	presenter *socket
	seen      chan time.Time
	size      int
	scenes    int
}

// fillRoom seats the followers, and one more who never reads.
func fillRoom(site *site, size int) *audience {
	room, started := site.newRoom(), site.runs.Usage().Started
	h := &audience{room: room, presenter: site.dial(room.Socket, `{`+asPresenter+`}`), seen: make(chan time.Time, size), size: size}
	var readers sync.WaitGroup
	site.Cleanup(readers.Wait)
	read := func(s *socket) {
		site.Cleanup(s.vanish)
		readers.Go(func() {
			_ = s.conn.SetReadDeadline(time.Time{})
			for _, text, err := s.conn.ReadMessage(); err == nil; _, text, err = s.conn.ReadMessage() {
				if strings.Contains(string(text[:min(len(text), 50)]), `"type":"scene"`) {
					h.seen <- time.Now()
				}
			}
		})
	}
	site.dial(room.Socket, `{"voter": "stalled"}`)
	for n := range size {
		watcher, follower := site.dial("ws", `{"view": {}, "run": `+countdown+`}`), site.dial(room.Socket, fmt.Sprintf(`{"voter": "%d"}`, n))
		watcher.await("done")
		follower.await("status")
		read(watcher)
		read(follower)
	}
	read(h.presenter)
	if more := site.runs.Usage().Started - started; more != 1 {
		site.Errorf("%d runs were computed for one experiment", more)
	}
	return h
}

// show changes the scene, and returns how long each follower took to get it.
func (h *audience) show(bytes int) []time.Duration {
	h.scenes++
	start, delays := time.Now(), make([]time.Duration, h.size)
	h.presenter.send(fmt.Sprintf(`{"scene": "%*d"}`, bytes, h.scenes))
	guard := time.After(hang)
	for i := range delays {
		select {
		case at := <-h.seen:
			delays[i] = at.Sub(start)
		case <-guard:
			h.presenter.Fatalf("only %d followers got scene %d", i, h.scenes)
		}
	}
	return delays
}

func TestStalledFollowerDelaysNobody(t *testing.T) {
	// The stalled one would be dropped only after the test had given up.
	h := fillRoom(serve(t, shared, func(c *Config) { c.Limits.IdleTimeout = time.Hour }), 2)
	for range 40 {
		h.show(200 << 10) // In all, more than its connection can buffer.
	}
}

func percentile(delays []time.Duration, share float64) float64 {
	slices.Sort(delays)
	return delays[int(share*float64(len(delays)-1))].Seconds() * 1000
}

func BenchmarkRoomOf300(b *testing.B) {
	h := fillRoom(serve(b, shared), 300)
	var delays []time.Duration
	for b.Loop() {
		delays = append(delays, h.show(1000)...)
		time.Sleep(10 * time.Millisecond) // A socket may send only so many messages a second.
	}
	b.ReportMetric(percentile(delays, 0.5), "p50-ms")
	b.ReportMetric(percentile(delays, 0.99), "p99-ms")
	b.ReportMetric(0, "ns/op")
}
