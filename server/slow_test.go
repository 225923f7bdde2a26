package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"gilscope/internal/polltest"
	"gilscope/server/runs"
	"gilscope/server/traffic"
	"gilscope/server/wire"
)

// long has more events, and longer lists, than a connection can buffer.
var long = strings.Replace(countdown, "30000", "2000000", 1)

// patient keeps a test from passing only because a stalled client has timed out.
func patient(c *Config) { c.Limits.IdleTimeout = time.Hour }

// stall sends the start of a request, and then neither writes nor reads.
func stall(site *site, request string) net.Conn {
	conn, err := net.Dial("tcp", addressOf(site))
	if err != nil {
		site.Fatal(err)
	}
	site.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(hang))
	_, _ = conn.Write([]byte(request)) // The server may have dropped it already.
	return conn
}

func getting(path string) string { return "GET /" + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n" }

// posting is a request that lacks the last bytes of its body.
func posting(path, body string) string {
	return fmt.Sprintf("POST /%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", path, len(body)+10, body)
}

// answerOn reads the head of an answer, and none of its body.
func answerOn(t *testing.T, conn net.Conn) (status int, body io.Reader) {
	t.Helper()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // The connection is closed.
	if err != nil {
		t.Fatal(err)
	}
	return answer.StatusCode, answer.Body
}

func TestSlowDownloadsHoldUpNoExport(t *testing.T) {
	site := serve(t, patient)
	run := fetch[wire.Run](site, "api/runs", long).URL
	var bodies []io.Reader
	for _, format := range []string{"csv", "csv", "csv", "chrome", "chrome", "chrome"} {
		_, body := answerOn(t, stall(site, getting(run+"/export/"+format)))
		bodies = append(bodies, body)
	}
	if svg := site.ask(run+"/export/svg", ""); svg.status != http.StatusOK {
		t.Errorf("the picture got %s", svg.body)
	}
	prompt := site.ask(run+"/export/csv", "")
	if slow, err := io.ReadAll(bodies[0]); err != nil || string(slow) != prompt.body || len(slow) < 10<<20 {
		t.Errorf("a slow download got %d bytes of %d (%v)", len(slow), len(prompt.body), err)
	}
}

func TestDroppedDownloadIsNotTakenForWhole(t *testing.T) {
	site := serve(t, patient, func(c *Config) { c.Limits.TrafficBytes = 16 << 20 })
	run := fetch[wire.Run](site, "api/runs", long).URL
	_, first := answerOn(t, stall(site, getting(run+"/export/csv")))
	for range 6 {
		if status, _ := answerOn(t, stall(site, getting(run+"/export/csv"))); status != http.StatusOK {
			t.Fatalf("a new download got %d", status)
		}
		time.Sleep(50 * time.Millisecond)
	}
	if n, err := io.Copy(io.Discard, first); err == nil {
		t.Errorf("the first download ended well, after %d bytes", n)
	}
}

func TestStalledSendersAreCountedAndGiveWay(t *testing.T) {
	const limit = 8 << 20
	filler := strings.Repeat("#", 500<<10)
	for name, begin := range map[string]func(*site){
		"bodies":    func(s *site) { stall(s, posting("api/parse", filler)) },
		"headers":   func(s *site) { stall(s, "GET / HTTP/1.1\r\n"+strings.Repeat("a: b\r\n", 5000)) },
		"messages":  func(s *site) { beginMessage(s, "ws", filler) },
		"in a room": func(s *site) { beginMessage(s, "api/rooms/BCDFGH/ws", filler) },
		"big request": func(s *site) {
			socket := s.dial("ws", `{"view": {}, "run": "`+filler+`\nthreads: [steps: [io: 1ms]]"}`)
			// On a busy machine this one may be the slowest, and be dropped.
			for m := socket.next(); m.Type != "done" && m.Code != wire.Busy; m = socket.next() {
				if m.Type == "error" {
					s.Fatalf("%s", m.raw)
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := serve(t, shared, patient, func(c *Config) { c.Limits.TrafficBytes = limit })
			follower := site.dial("api/rooms/BCDFGH/ws", `{"voter": "a"}`)
			follower.await("status")
			begin(site)
			polltest.Until(t, "it is counted", func() bool { return site.traffic.Bytes() > int64(len(filler)) })
			for range 20 {
				begin(site)
			}
			time.Sleep(100 * time.Millisecond)
			if charged := site.traffic.Bytes(); charged > limit {
				t.Errorf("%d bytes are charged", charged)
			}
			fetch[wire.Run](site, "api/runs", countdown)
			site.dial("api/rooms/BCDFGH/ws", `{`+asPresenter+`, "scene": 1}`)
			follower.await("scene")
		})
	}
}

// beginMessage sends all but the end of a message.
func beginMessage(site *site, path, text string) *socket {
	socket, _ := site.tryDial(path)
	site.Cleanup(socket.vanish)
	if writer, err := socket.conn.NextWriter(websocket.TextMessage); err == nil {
		_, _ = io.WriteString(writer, text) // The server may have dropped it already.
	}
	return socket
}

func TestDroppedClientsAreToldWhy(t *testing.T) {
	site := serve(t, patient, func(c *Config) { c.Limits.TrafficBytes = 1 << 20 })
	filler := strings.Repeat(" ", 600<<10)
	site.refuses(http.StatusTooManyRequests, "1 MiB of memory for connections", "api/parse", filler)
	beginMessage(site, "ws", filler).awaitError(wire.Busy, "1 MiB of memory for connections")
	fetch[wire.Parsed](site, "api/parse", countdown+filler, "Authorization", "Bearer "+secret)
}

func TestConnectionsGiveBackAllThatTheyWereCharged(t *testing.T) {
	site := serve(t)
	site.ask(fetch[wire.Run](site, "api/runs", countdown).URL+"/export/csv", "")
	socket := site.dial("ws", `{"run": `+countdown+`}`)
	socket.await("done")
	socket.vanish()
	site.client.CloseIdleConnections()
	polltest.Until(t, "nothing is charged", func() bool { return site.traffic.Bytes() == 0 })
}

func TestSilentSendersTimeOut(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.IdleTimeout = 100 * time.Millisecond })
	for _, path := range []string{"api/parse", "api/traces"} {
		status, body := answerOn(t, stall(site, posting(path, "[")))
		text, _ := io.ReadAll(body)
		if status != http.StatusBadRequest || !strings.Contains(string(text), "100ms of silence") {
			t.Errorf("%s: %d %s", path, status, text)
		}
	}
	if _, err := io.ReadAll(stall(site, posting("healthz", "["))); err != nil {
		t.Errorf("a body that no handler reads is awaited for ever: %v", err)
	}
}

func TestStalledUploadsGiveWayToRuns(t *testing.T) {
	for name, limit := range map[string]func(*Config){
		"places": func(c *Config) { c.Limits.Runs.Running = 3 },
		"memory": func(c *Config) { c.Limits.Runs.Bytes = 7 << 20 },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := serve(t, patient, limit)
			for range 3 {
				stall(site, posting("api/traces", "["))
			}
			polltest.Until(t, "they have begun", func() bool { return site.runs.Usage().Bytes >= 6<<20 })
			polltest.Until(t, "a run gets in", func() bool {
				return site.ask("api/runs", countdown).status == http.StatusOK
			})
		})
	}
}

func TestSweepDoesNotWaitForItsClient(t *testing.T) {
	site := serve(t, patient)
	// Each point repeats its experiment, so together they are more than a connection can buffer.
	step := `{"lock": "` + strings.Repeat("x", 64) + `", "steps": [{"io": "1us"}]},`
	var seeds []string
	for seed := range 1000 {
		seeds = append(seeds, fmt.Sprintf(`"%d"`, seed))
	}
	socket := site.dial("ws", fmt.Sprintf(
		`{"sweep": {"experiment": "threads: [steps: [%s]]", "axes": [{"setting": "seed", "values": [%s]}]}}`,
		strings.ReplaceAll(strings.Repeat(step, 50), `"`, ""), strings.Join(seeds, ",")))
	socket.await("point")
	polltest.Until(t, "the sweep has let go", func() bool {
		return site.sweeps.count() == 0 && site.runs.Usage().Bytes == 0
	})
	if points := bodiesOf[wire.Swept](t, socket.until("sweep-done")); len(points) != len(seeds)-1 {
		t.Errorf("%d more points came", len(points))
	}
}

func TestStalledClientsKeepNoRunInMemory(t *testing.T) {
	const bytes = 256 << 20
	site := serve(t, patient, func(c *Config) { c.Limits.Runs.Bytes = bytes })
	run, file := fetch[wire.Run](site, "api/runs", long), countdownFile(t)
	for range 2 {
		answerOn(t, stall(site, getting(run.URL+"/export/chrome")))
		stall(site, posting("api/traces", file[:len(file)-10]))
		site.dial("ws", `{"run": `+long+`}`).await("events")
	}
	polltest.Until(t, "they have all begun", func() bool { return site.runs.Usage().Running == 2 })
	time.Sleep(300 * time.Millisecond) // If their buffers are not yet full, the test is only weaker.
	fetch[wire.Run](site, "api/runs", countdown)

	// The presenter needs all the memory, so each must let go of what it holds.
	err := site.runs.Do(t.Context(), runs.Presenter, bytes, func(slot *runs.Slot) error {
		// A socket whose buffers had room is told why and stays open, but with no message on its way.
		const idleSocket = traffic.ConnBytes + 1<<10
		polltest.Until(t, "they have all let go", func() bool {
			site.client.CloseIdleConnections()
			return site.traffic.Bytes() <= site.sockets.count()*idleSocket && site.runs.Usage().Running == 0
		})
		return context.Cause(slot.Context())
	})
	if err != nil {
		t.Error(err)
	}
}
