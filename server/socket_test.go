package server

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"gilscope/internal/polltest"
	"gilscope/server/wire"
)

func TestBadRequestsLeaveTheSocketUsable(t *testing.T) {
	socket := serve(t).dial("ws", "{}")
	for _, c := range []struct {
		request string
		code    wire.Code
		cause   string
	}{
		{`run it`, wire.BadInput, "not a request"},
		{`{} {}`, wire.BadInput, "one in each"},
		{`{"rum": {}}`, wire.BadInput, `"rum"`},
		{`{"run": {"threads": [{"steps": [{"io": 5}]}]}}`, wire.BadInput, "threads[0].steps[0].io"},
		{`{"run": "cores: 0\nthreads: [{steps: [{io: 1ms}]}]"}`, wire.BadInput, "line 1"},
		{`{"run": ` + countdown + `, "open": "x"}`, wire.BadInput, "only one of"},
		{`{"run": ` + countdown + `, "engine": "pypy"}`, wire.BadInput, "no engine"},
		{`{"run": ` + countdown + `, "view": {"to_ns": 5, "pixels": 1000000000}}`, wire.BadInput, "16384 pixels"},
		{`{"resume": {"seq": 9223372036854775807}}`, wire.BadInput, "resume.seq"},
		{`{"tag": "` + strings.Repeat("x", 300) + `"}`, wire.TooLarge, "256 bytes"},
		{`{"open": "gone"}`, wire.NotFound, "does not hold"},
		{`{"sweep": {"experiment": ` + countdown + `, "axes": [{"setting": "cores", "values": ["0"]}]}}`, wire.BadInput, "cores=0"},
	} {
		socket.send(c.request)
		socket.awaitError(c.code, c.cause)
	}
	socket.send(`{"view": {}, "run": ` + countdown + `}`)
	socket.await("done")
}

func TestNewRequestStopsTheLastRun(t *testing.T) {
	site := serve(t)
	socket := site.dial("ws", `{"tag": "old", "view": {}, "run": `+endless+`}`)
	old := socket.await("run").Run
	socket.send(`{"tag": "new", "view": {}, "run": ` + countdown + `}`)
	replaced := false
	for _, m := range socket.until("done") {
		replaced = replaced || m.Tag == "new"
		if replaced && m.Tag != "new" {
			t.Fatalf("after the new run began: %s", m.raw)
		}
	}
	site.refuses(http.StatusNotFound, "does not hold", old.URL, "")
	polltest.Until(t, "no run is computing", func() bool { return site.runs.Usage().Running == 0 })
}

func TestPartialRunSaysSo(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.Runs.Run.Steps = 10_000 })
	socket := site.dial("ws", `{"view": {}, "run": `+endless+`}`)
	run, done := socket.await("run").Run, socket.await("done")
	if !done.Summary.Partial || done.Summary.Acquires == 0 || !strings.Contains(strings.Join(done.Notes, ""), "10,000 steps") {
		t.Errorf("got %s", done.raw)
	}
	if cached := site.ask(run.URL+"/tiles/40/0?lanes=gil:0", "").header.Get("Cache-Control"); cached != "no-store" {
		t.Errorf("a tile that may grow next time is cached as %q", cached)
	}
}

func TestStalledAndVanishedClientsAreLetGo(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.IdleTimeout = 300 * time.Millisecond })
	site.dial("ws", `{"run": `+endless+`}`).await("run") // It reads no more, and the buffers fill.
	site.dial("ws", `{}`)                                // It never answers a ping.
	vanishing := site.dial("ws", `{"view": {}, "run": `+endless+`}`)
	vanishing.await("progress")
	vanishing.vanish()
	polltest.Until(t, "every socket and run is gone", func() bool { return site.sockets.count() == 0 && site.runs.Usage().Running == 0 })
}

func TestHeavyRunsDoNotBlockALightOne(t *testing.T) {
	site := serve(t, shared)
	var heavy []wire.Run
	for seed := range 5 {
		heavy = append(heavy, site.dial("ws", fmt.Sprintf(`{"view": {}, "run": {"seed": %d, %s}`, seed, endless[1:])).await("run").Run)
	}
	fetch[wire.Run](site, "api/runs", countdown)
	for _, run := range heavy {
		if fetch[wire.Run](site, run.URL, "").Summary != nil {
			t.Error("a heavy run ended before the light one")
		}
	}
}

func TestSocketLimits(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.Sockets, c.Limits.Messages = 2, 5 })
	talker, shouter := site.dial("ws", "{}"), site.dial("ws", "{}")
	if _, status := site.tryDial("ws"); status != http.StatusTooManyRequests {
		t.Errorf("a third socket got %d", status)
	}
	for range 200 {
		talker.send("{}")
	}
	talker.awaitError(wire.Busy, "5 a second")
	shouter.send(strings.Repeat(" ", messageBytes+1))
	shouter.awaitError(wire.TooLarge, strconv.Itoa(messageBytes))
	site.refuses(http.StatusBadRequest, "websocket", "ws", "")
}

func TestVisitorsSweepsAreLimited(t *testing.T) {
	site := serve(t, shared, func(c *Config) { c.Limits.Sweeps = 1 })
	sweepOf := func(experiment string) string {
		return `"sweep": {"experiment": ` + experiment + `, "axes": [{"setting": "cores", "values": ["1"]}]}}`
	}
	site.dial("ws", "{"+sweepOf(endless))
	polltest.Until(t, "a sweep is under way", func() bool { return site.sweeps.count() == 1 })
	site.dial("ws", "{"+sweepOf(countdown)).awaitError(wire.Busy, "1 sweeps and searches at once")
	site.dial("ws", "{"+asPresenter+", "+sweepOf(countdown)).await("sweep-done")
}

func TestAClassBehindOneAddressIsNotLockedOut(t *testing.T) {
	const size, brief = 300, `{"threads": [{"steps": [{"io": "1ms"}]}]}`
	site := serve(t, shared)
	room, give := site.newRoom(), takeEveryTurn(site) // so that all are under way at once
	defer give()
	var followers, runs, sweeps []*socket
	for n := range size {
		followers = append(followers, site.dial(room.Socket, fmt.Sprintf(`{"voter": "%d"}`, n)))
		runs = append(runs, site.dial("ws", fmt.Sprintf(`{"view": {}, "run": {"seed": %d, %s}`, n, brief[1:])))
		sweeps = append(sweeps, site.dial("ws", `{"sweep": {"experiment": `+brief+`, "axes": [{"setting": "cores", "values": ["1"]}]}}`))
	}
	polltest.Until(t, "every sweep is admitted", func() bool { return site.sweeps.count() == size })
	give()
	for n := range size {
		followers[n].await("status")
		runs[n].await("done")
		sweeps[n].await("sweep-done")
	}
}

func TestShutdownSaysGoodbye(t *testing.T) {
	site := serve(t)
	socket := site.dial("ws", `{"view": {}, "run": `+endless+`}`)
	socket.await("progress")
	site.stop()
	var err error
	for err == nil {
		_, _, err = socket.conn.ReadMessage()
	}
	if !websocket.IsCloseError(err, websocket.CloseGoingAway) || site.runs.Usage().Running != 0 {
		t.Errorf("the socket ended with %v, and %d runs go on", err, site.runs.Usage().Running)
	}
}

func TestSweepStreamsItsPoints(t *testing.T) {
	site := serve(t)
	request := `{"sweep": {"experiment": ` + countdown + `, "seeds": 2, "axes": [{"setting": "cores", "values": ["1", "2", "4"]}]}}`
	points := bodiesOf[wire.Swept](t, site.dial("ws", request).until("sweep-done"))
	if len(points) != 3 {
		t.Fatalf("got %d points", len(points))
	}
	for _, swept := range points {
		// A click on a point opens one of the runs behind it.
		wall, opened := swept.Point.Figures[0], fetch[wire.Run](site, "api/runs", string(swept.Point.Experiment.YAML()))
		if swept.Total != 3 || opened.Summary.Wall != *wall.Min && opened.Summary.Wall != *wall.Max ||
			strconv.Itoa(opened.Meta.Cores) != swept.Point.Values[0] {
			t.Errorf("%v: %+v, but the run takes %v", swept.Point.Values, wall, opened.Summary.Wall)
		}
	}
}

// FuzzSocket sends any text to a run's socket and a room's. The server may refuse
// it, but must not blame itself, and must go on answering.
func FuzzSocket(f *testing.F) {
	for _, seed := range []string{
		`{"run": ` + countdown + `, "dense": true, "view": {"from_ns": 5, "to_ns": 90000, "pixels": 70}}`,
		`{"run": "threads: [{steps: [{io: 1ms}]}]", "resume": {"seq": 3, "cursor": "a 1 2 3 4"}, "tag": "t"}`,
		`{"sweep": {"experiment": ` + countdown + `, "axes": [{"setting": "w.count", "values": ["1"]}], "seeds": 2}}`,
		`{"run": ` + countdown + `, "credit": 3, "subscribe": {"views": [{"to_ns": 9000, "level": 3, "lanes": ["cores"]}]}}`,
		`{"subscribe": {"held": [{"key": {"level": 3, "index": 1}, "lanes": ["gil:0"]}]}, "credit": 1}`,
		`{"open": "x", "engine": "host", "secret": "x"}`,
		`{"voter": "a", "vote": {"poll": "q", "choice": 1}}`,
		`{"scene": [1], "poll": {"id": "q", "choices": 2, "revealed": true}, "end": true}`,
		`{"run": null}`, `null`, "\xff",
	} {
		f.Add(seed)
	}
	site := *serve(f, shared, func(c *Config) { c.Limits.Runs.Run.Steps, c.Limits.Runs.Bytes = 5000, 64<<20 })
	f.Fuzz(func(t *testing.T, text string) {
		site.TB = t
		for _, socket := range []*socket{
			site.dial("ws", "{}"),
			site.dial("api/rooms/BCDFGH/ws", `{"secret": "`+secret+`"}`),
			site.dial("api/rooms/BCDFGH/ws", `{"voter": "v"}`),
		} {
			socket.send(text)
			time.Sleep(time.Millisecond) // The next request would stop a run before it began.
			socket.send(`{"the-last-request": 1}`)
			for m := socket.next(); !strings.Contains(m.Message, "the-last-request"); m = socket.next() {
				if m.Code == wire.Failed {
					t.Fatalf("%s", m.raw)
				}
			}
		}
	})
}
