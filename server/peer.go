package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"gilscope/server/wire"
	"gilscope/sim/panics"
	"gilscope/sim/spec"
)

// messageBytes leaves room for the largest experiment, quoted in a string.
const messageBytes = 2 * spec.MaxBytes

// reusedBytes is the largest buffer that a socket keeps. It holds a batch of events.
const reusedBytes = 256 << 10

// errLost is the cause with which a peer's context ends if its client left without saying so.
var errLost = errors.New("the connection was lost")

// A peer is the server's end of a websocket. Any goroutine may send; one reads.
// A send waits for a slow client, so nothing is queued and nothing is skipped.
type peer struct {
	conn     *websocket.Conn
	patience time.Duration
	limiter  *rate.Limiter
	// ctx is done once the socket is of no more use.
	ctx  context.Context
	end  context.CancelCauseFunc
	work sync.WaitGroup

	mu     sync.Mutex
	header wire.Header
	buffer []byte
}

// converse turns a request into a socket, and closes that when talk returns.
func (s *Server) converse(w http.ResponseWriter, r *http.Request, talk func(*peer) error) error {
	if !websocket.IsWebSocketUpgrade(r) {
		return wire.Problemf(wire.BadInput, "this address is a websocket")
	}
	if err := s.sockets.take(); err != nil {
		return err
	}
	defer s.sockets.give()
	// The route has checked the origin.
	upgrader := websocket.Upgrader{EnableCompression: true, CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil // Upgrade has answered.
	}
	limits := s.config.Limits
	p := &peer{conn: conn, patience: limits.Patience, limiter: rate.NewLimiter(rate.Limit(limits.Messages), 2*limits.Messages)}
	p.ctx, p.end = context.WithCancelCause(s.closing)
	conn.SetPongHandler(func(string) error { return p.stillThere() })
	p.spawn(p.keepAlive)

	err = panics.Catch(func() error { return talk(p) })
	if problem, is := errors.AsType[wire.Problem](err); is {
		_ = p.send(problem)
		p.linger()
	}
	p.end(nil)
	p.work.Wait()
	return nil
}

// spawn does work that lasts as long as the socket. A panic ends only the socket, and its client reconnects.
func (p *peer) spawn(work func()) {
	p.work.Go(func() {
		defer p.end(nil)
		panics.Contain(work)
	})
}

// keepAlive pings the client, and closes the socket at the end, which frees whoever waits on it.
func (p *peer) keepAlive() {
	ticker := time.NewTicker(p.patience / 3)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			// A ping fails if it is stuck behind a long send, which has its own deadline.
			_ = p.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(time.Second))
		case <-p.ctx.Done():
			p.sayGoodbye(websocket.CloseGoingAway)
			_ = p.conn.Close()
			return
		}
	}
}

func (p *peer) sayGoodbye(code int) {
	_ = p.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(100*time.Millisecond))
}

// linger lets a refused client read why: closing with its messages unread would reset the connection.
func (p *peer) linger() {
	p.sayGoodbye(websocket.ClosePolicyViolation)
	for until := time.Now().Add(time.Second); time.Now().Before(until) && p.conn.SetReadDeadline(until) == nil; {
		if _, _, err := p.conn.NextReader(); err != nil {
			return
		}
	}
}

// stillThere gives the client a new term of patience.
func (p *peer) stillThere() error {
	return p.conn.NetConn().SetReadDeadline(time.Now().Add(p.patience))
}

// hurry gives a send that is under way only a moment more.
func (p *peer) hurry() { _ = p.conn.NetConn().SetWriteDeadline(time.Now().Add(time.Second)) }

// receive returns the client's next message. After an error the socket must be closed.
func (p *peer) receive() ([]byte, error) {
	_ = p.stillThere() // If the socket is closed, the read says so.
	var message []byte
	_, reader, err := p.conn.NextReader()
	if err == nil {
		message, err = io.ReadAll(io.LimitReader(reader, messageBytes+1))
	}
	switch {
	case websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived):
		p.end(nil)
	case err != nil:
		p.end(errLost)
	case len(message) > messageBytes:
		err = wire.Problemf(wire.TooLarge, "the message is too large; the limit is %d bytes", messageBytes)
	case !p.limiter.Allow():
		err = wire.Problemf(wire.Busy, "too many messages; the limit is %v a second", p.limiter.Limit())
	}
	return message, err
}

// decode reads a client's message strictly, since a misspelt key would change its meaning.
func decode(message []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return wire.Problemf(wire.BadInput, "the message is not a request in JSON: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if decoder.More() {
		return wire.Problemf(wire.BadInput, "the message goes on after its request; send one in each")
	}
	return nil
}

// send writes one message under the current tag and cursor.
func (p *peer) send(body wire.Body) error { return p.sendWith(func(*wire.Header) {}, body) }

// sendWith changes the header and writes a message in one step, so that a cursor
// never goes out ahead of the message that it covers.
func (p *peer) sendWith(change func(*wire.Header), body wire.Body) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.header)
	header := p.header
	header.Seq++
	message, err := wire.Append(p.buffer[:0], header, body)
	if err != nil {
		return err
	}
	if p.header = header; cap(message) <= reusedBytes {
		p.buffer = message
	}
	_ = p.conn.SetWriteDeadline(time.Now().Add(p.patience))
	if err := writeMessage(p.conn, body, message); err != nil {
		p.end(errLost)
		return errLost
	}
	return nil
}

// begin heads the following messages as answers to a request.
func (p *peer) begin(request *wire.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.header.Tag, p.header.Cursor = request.Tag, ""
	if request.Resume != nil {
		p.header.Seq = max(p.header.Seq, request.Resume.Seq)
	}
}
