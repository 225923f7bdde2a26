package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"math"
	"net/http"

	"github.com/go-chi/chi/v5"

	"gilscope/server/traffic"
	"gilscope/server/wire"
	"gilscope/sim"
)

// LocalMemory is what a browser's tab can be expected to give.
const LocalMemory = 1 << 30

// A Local is a server whose only client is in the same process, as on the static site.
// That client is the presenter. It has no rooms, real engines or host load.
type Local struct {
	server *Server
	routes http.Handler
}

// NewLocal returns a Local, which must be closed. Build is as in Config.
func NewLocal(build string, log *slog.Logger) *Local {
	limits := LimitsWithin(LocalMemory)
	// Messages that were sent while the only thread computed arrive all at once.
	limits.Messages = math.MaxInt32
	s := New(Config{Version: build, Build: build, Engines: sim.Engines{{Name: sim.Model}}, Limits: limits, Log: log})
	s.local = true
	r := chi.NewRouter()
	r.Use(s.withExchange)
	r.NotFound(s.handle(notFound))
	r.Handle("/api/rooms*", s.handle(func(http.ResponseWriter, *http.Request) error {
		return wire.NewProblem(wire.Forbidden, "server.needs_server")
	}))
	s.commonRoutes(r, r)
	return &Local{server: s, routes: r}
}

// Close stops every run.
func (l *Local) Close() { l.server.Close() }

// A LocalRequest is an HTTP request. Its URL is relative to the page, and it is a POST if it has a Body.
type LocalRequest struct {
	URL    string
	Body   io.Reader
	Length int64
}

// Ask writes the body of a request's answer to out. It fails if that broke off.
func (l *Local) Ask(ctx context.Context, request LocalRequest, out io.Writer) (status int, header http.Header, err error) {
	ctx = l.server.traffic.AdmitLocal(ctx)
	conn := traffic.ConnOf(ctx)
	defer conn.Close()
	method := http.MethodGet
	if request.Body != nil {
		method = http.MethodPost
	}
	r, err := http.NewRequestWithContext(ctx, method, "/"+request.URL, request.Body)
	if err != nil {
		return 0, nil, err
	}
	r.ContentLength = request.Length
	if r.Body == nil {
		r.Body = http.NoBody
	}
	w := &localResponse{Writer: out, header: http.Header{}}
	l.routes.ServeHTTP(w, r)
	return w.status, w.header, conn.Dropped()
}

type localResponse struct {
	io.Writer
	header http.Header
	status int
}

func (w *localResponse) Header() http.Header { return w.header }

func (w *localResponse) WriteHeader(status int) { w.status = status }

// Talk is a socket, which lasts until ctx is done. Send must not keep a message.
// If the socket is refused, its only message is the problem.
func (l *Local) Talk(ctx context.Context, path string, requests <-chan []byte, send func(message []byte)) {
	socket := &localSocket{requests: requests, send: send, closed: make(chan struct{})}
	var refusal bytes.Buffer
	_, _, _ = l.Ask(context.WithValue(ctx, localSocketKey{}, socket), LocalRequest{URL: path}, &refusal)
	var problem wire.Problem
	if json.Unmarshal(refusal.Bytes(), &problem) == nil {
		message, _ := wire.Append(nil, wire.Header{}, problem) // It has just been JSON.
		send(message)
	}
}

type localSocketKey struct{}

// A localSocket is the transport within a process. Its client is never slow and never lost, so it has no deadlines.
type localSocket struct {
	requests <-chan []byte
	send     func([]byte)
	closed   chan struct{}
}

func (s *localSocket) next() (io.Reader, error) {
	select {
	case request := <-s.requests:
		return bytes.NewReader(request), nil
	case <-s.closed:
		return nil, io.EOF
	}
}

func (s *localSocket) write(_ wire.Body, message []byte) error { //nolint:unparam // A real socket's can fail.
	s.send(message)
	return nil
}

func (s *localSocket) keepAlive(ctx context.Context) { <-ctx.Done() }
func (s *localSocket) extendDeadline() error         { return nil }
func (s *localSocket) shortenWriteDeadline()         {}
func (s *localSocket) linger()                       {}
func (s *localSocket) close()                        { close(s.closed) }
