package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
	"gilscope/trace/tracetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	// hang guards against a test that would never end. No test depends on speed.
	hang   = time.Minute
	secret = "the-presenters-secret"

	countdown = `{"python": "2.7", "threads": [{"name": "w", "count": 2, "steps": [{"countdown": 30000}]}]}`
	endless   = `{"python": "2.7", "duration": "24h", "threads": [{"count": 2, "steps": [{"python": "forever"}]}]}`
)

// A site is somewhere that answers as a server does: one on loopback, or a proxy before some.
type site struct {
	testing.TB
	*Server
	url    string // ends in a slash
	client *http.Client
	stop   func()
}

// shared is the setting of serve --share.
func shared(c *Config) {
	c.PublicURL, c.Exposed = &url.URL{Scheme: "https", Host: "lectures.test", Path: "/gil/"}, true
}

func serve(t testing.TB, settings ...func(*Config)) *site {
	t.Helper()
	config := Config{Engines: sim.Engines{{Name: sim.Model}}, Limits: LimitsWithin(DefaultMemory), Log: slog.New(slog.DiscardHandler)}
	config.Secret = secret
	for _, set := range settings {
		set(&config)
	}
	listener := listenOnLoopback(t)
	s := siteAt(t, "http://"+listener.Addr().String()+"/")
	s.Server = New(config)
	ctx, cancel := context.WithCancel(context.Background()) // Not t.Context: clients close first.
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	})
	s.stop = func() {
		s.client.CloseIdleConnections()
		cancel()
		serving.Wait()
	}
	t.Cleanup(s.stop)
	return s
}

func listenOnLoopback(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

func siteAt(t testing.TB, url string) *site {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}, Timeout: hang, CheckRedirect: stay}
	t.Cleanup(client.CloseIdleConnections)
	return &site{TB: t, url: url, client: client}
}

type response struct {
	status int
	header http.Header
	body   string
}

func headerOf(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

// ask makes a request: a GET, unless there is a body. The headers come in pairs.
func (s *site) ask(path, body string, headers ...string) response {
	s.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.Fatal(err)
	}
	request.Header = headerOf(headers)
	request.Host = request.Header.Get("Host")
	answer, err := s.client.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err != nil {
		s.Fatal(err)
	}
	return response{answer.StatusCode, answer.Header, string(text)}
}

// fetch makes a request that must succeed, and decodes the answer.
func fetch[T any](s *site, path, body string, headers ...string) (value T) {
	s.Helper()
	answer := s.ask(path, body, headers...)
	if err := json.Unmarshal([]byte(answer.body), &value); err != nil || answer.status != http.StatusOK {
		s.Fatalf("%s: %d %.300s (%v)", path, answer.status, answer.body, err)
	}
	return value
}

func (s *site) refuses(status int, cause, path, body string, headers ...string) {
	s.Helper()
	answer := s.ask(path, body, headers...)
	var problem wire.Problem
	err := json.Unmarshal([]byte(answer.body), &problem)
	if err != nil || answer.status != status || !strings.Contains(problem.Message, cause) {
		s.Errorf("%s %v: got %d %.300s, want %d and %q", path, headers, answer.status, answer.body, status, cause)
	}
}

// A message has the fields of the server's messages that tests look at.
type message struct {
	wire.Header
	Type string
	raw  []byte

	Run     wire.Run
	Summary *analysis.Summary
	Notes   []string
	Code    wire.Code
	Message string
	Scene   json.RawMessage
	wire.RoomStatus
}

func bodyOf[T any](t testing.TB, m message) (body T) {
	t.Helper()
	if err := json.Unmarshal(m.raw, &body); err != nil {
		t.Fatal(err)
	}
	return body
}

type socket struct {
	testing.TB
	conn *websocket.Conn
	seq  int64
}

func (s *site) tryDial(path string, headers ...string) (*socket, int) {
	s.Helper()
	conn, answer, err := new(websocket.Dialer).Dial("ws"+strings.TrimPrefix(s.url, "http")+path, headerOf(headers))
	if answer == nil {
		s.Fatal(err)
	}
	defer answer.Body.Close()
	if err != nil {
		return nil, answer.StatusCode
	}
	return &socket{TB: s.TB, conn: conn}, answer.StatusCode
}

// dial opens a socket that lasts until the test ends, and sends a first message.
func (s *site) dial(path, first string) *socket {
	s.Helper()
	opened, status := s.tryDial(path)
	if opened == nil {
		s.Fatalf("%s: status %d", path, status)
	}
	s.Cleanup(opened.vanish)
	opened.send(first)
	return opened
}

// vanish drops the connection without a word, as a phone does.
func (s *socket) vanish() { _ = s.conn.Close() }

func (s *socket) send(text string) {
	s.Helper()
	if err := s.conn.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		s.Fatal(err)
	}
}

// next reads a message, and checks that none is missing.
func (s *socket) next() (m message) {
	s.Helper()
	_ = s.conn.SetReadDeadline(time.Now().Add(hang))
	_, raw, err := s.conn.ReadMessage()
	m.raw = raw
	if err != nil || json.Unmarshal(raw, &m) != nil {
		s.Fatalf("%.200s: %v", raw, err)
	}
	if s.seq != 0 && m.Seq != s.seq+1 {
		s.Fatalf("seq %d came after %d", m.Seq, s.seq)
	}
	s.seq = m.Seq
	return m
}

// until reads up to a message of that type, and returns all that it read.
func (s *socket) until(kind string) (all []message) {
	s.Helper()
	for {
		m := s.next()
		all = append(all, m)
		if m.Type == kind {
			return all
		}
		if m.Type == "error" {
			s.Fatalf("waiting for %s: %s", kind, m.raw)
		}
	}
}

func (s *socket) await(kind string) message {
	s.Helper()
	all := s.until(kind)
	return all[len(all)-1]
}

func (s *socket) awaitError(code wire.Code, cause string) {
	s.Helper()
	if m := s.await("error"); m.Code != code || !strings.Contains(m.Message, cause) {
		s.Errorf("got %s, want %s and %q", m.raw, code, cause)
	}
}

// skipTo reads up to a message of that type without decoding those before it.
func (s *socket) skipTo(kind string) {
	s.Helper()
	var buffer bytes.Buffer
	for !bytes.Contains(buffer.Bytes()[:min(buffer.Len(), 200)], []byte(`"type":"`+kind+`"`)) {
		buffer.Reset()
		_, reader, err := s.conn.NextReader()
		if err == nil {
			_, err = buffer.ReadFrom(reader)
		}
		if err != nil {
			s.Fatal(err)
		}
	}
	s.seq = 0
}

func countdownFile(t testing.TB) string { return tracetest.File(t, spectest.Run(t, countdown), 1000) }
