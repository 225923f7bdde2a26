package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/server/traffic"
	"gilscope/server/wire"
	"gilscope/sim/spec"
)

// messageBytes leaves room for the largest experiment, quoted in a string.
const messageBytes = 2 * spec.MaxBytes

const (
	// inflaterBytes is what it takes to read a message that was deflated.
	inflaterBytes = 64 << 10
	// sendingFactor is the memory for each byte that goes out: the body, its encoding, and a deflated copy.
	sendingFactor = 3
)

// sendBuffers are shared, so that an idle socket keeps none.
var sendBuffers = sync.Pool{New: func() any { return new([]byte) }}

// errLost is the cause with which a peer's context ends if its client left without saying so.
var errLost = words.Error("server.connection_lost")

// A transport carries the messages of a socket.
type transport interface {
	// next waits for the client's next message. The error is io.EOF if the client has said goodbye.
	next() (io.Reader, error)
	// write may wait for a slow client. It must not keep the message.
	write(body wire.Body, message []byte) error
	// keepAlive returns when ctx is done.
	keepAlive(ctx context.Context)
	// extendDeadline gives the client a new IdleTimeout.
	extendDeadline() error
	// shortenWriteDeadline gives a write that is under way only a moment more.
	shortenWriteDeadline()
	// linger lets a refused client read why.
	linger()
	// close frees whoever waits on the transport.
	close()
}

// A peer is the server's end of a socket. Any goroutine may send; one reads.
// A send waits for a slow client, so nothing is queued and nothing is skipped.
type peer struct {
	transport
	memory *traffic.Conn
	// The reader's charges, for the message in hand and for what it keeps of earlier ones.
	messageCharge, keptCharge int64
	limiter                   *rate.Limiter
	// ctx is done once the socket is of no more use.
	ctx  context.Context
	end  context.CancelCauseFunc
	work sync.WaitGroup

	mu     sync.Mutex
	header wire.Header
}

// serveSocket turns a request into a socket, and closes that when talk returns.
func (s *Server) serveSocket(_ http.ResponseWriter, r *http.Request, talk func(*peer) error) error {
	over, isLocal := r.Context().Value(localSocketKey{}).(transport)
	if !isLocal && !websocket.IsWebSocketUpgrade(r) {
		return wire.NewProblem(wire.BadInput, "server.is_websocket")
	}
	if err := s.sockets.take(); err != nil {
		return err
	}
	defer s.sockets.give()
	x := exchangeOf(r)
	x.WriteHeader(http.StatusSwitchingProtocols)
	if !isLocal {
		var upgraded bool
		if over, upgraded = upgrade(x, r); !upgraded {
			return nil
		}
	}
	x.conn.BecomeSocket()
	limits := s.config.Limits
	limiter := rate.NewLimiter(rate.Limit(limits.Messages), 2*limits.Messages)
	p := &peer{transport: over, memory: x.conn, limiter: limiter}
	p.ctx, p.end = context.WithCancelCause(s.closing)
	defer context.AfterFunc(r.Context(), func() { p.end(context.Cause(r.Context())) })()
	p.spawn(p.closeAtEnd)

	err := panics.Catch(func() error { return talk(p) })
	if problem, is := errors.AsType[wire.Problem](err); is && p.memory.Dropped() == nil {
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

// closeAtEnd closes the socket once it is of no more use.
func (p *peer) closeAtEnd() {
	p.keepAlive(p.ctx)
	if problem, ok := errors.AsType[wire.Problem](p.memory.Dropped()); ok {
		_ = p.send(problem)
	}
	p.close()
}

// receive returns the client's next message. After an error the socket must be closed.
func (p *peer) receive() ([]byte, error) {
	_ = p.extendDeadline() // If the socket is closed, the read says so.
	message, err := p.read()
	switch {
	case errors.Is(err, io.EOF):
		p.end(nil)
	case err != nil:
		p.end(errLost)
	case len(message) > messageBytes:
		err = wire.NewProblem(wire.TooLarge, "server.message_too_large", messageBytes)
	case !p.limiter.Allow():
		err = wire.NewProblem(wire.Busy, "server.too_many_messages", p.limiter.Limit())
	}
	return message, err
}

// read charges for a message as it arrives, and then for decoding it, until the next read.
func (p *peer) read() (message []byte, err error) {
	_ = p.memory.Charge(-p.messageCharge) // If the socket has been dropped, the read says so.
	p.messageCharge = 0
	reader, err := p.next()
	if err != nil {
		return nil, err
	}
	p.memory.Await(func() {
		_ = p.memory.Charge(inflaterBytes)
		message, p.messageCharge, err = readCharged(io.LimitReader(reader, messageBytes+1), p.memory)
	})
	// The decoder has a buffer of its own.
	decoding := 2*int64(len(message)) + decodedBytes(message)
	p.messageCharge += decoding
	return message, cmp.Or(err, p.memory.Charge(decoding-inflaterBytes))
}

// decodedBytes is about the most memory that a message takes as a request.
func decodedBytes(message []byte) int64 {
	const entryBytes = 64 // of a list, where it may be written as "{},"
	return int64(len(message) + entryBytes*bytes.Count(message, []byte(",")))
}

// keep says how much memory the reader keeps from the messages so far.
func (p *peer) keep(bytes int64) {
	_ = p.memory.Charge(bytes - p.keptCharge) // If the socket has been dropped, the next read says so.
	p.keptCharge = bytes
}

// decode reads a client's message strictly, since a misspelt key would change its meaning.
func decode(message []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return wire.NewProblem(wire.BadInput, "server.not_json", strings.TrimPrefix(err.Error(), "json: "))
	}
	if decoder.More() {
		return wire.NewProblem(wire.BadInput, "server.trailing_text")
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
	buffer := sendBuffers.Get().(*[]byte)
	message, err := wire.Append((*buffer)[:0], header, body)
	if err != nil {
		return err
	}
	*buffer = message
	// The message may wait for a slow client, so it must not keep a buffer far larger than its charge.
	if cap(message) > 2*len(message) {
		message = bytes.Clone(message)
		sendBuffers.Put(buffer)
	} else {
		defer sendBuffers.Put(buffer)
	}
	p.header = header
	charge := int64(len(message)) * sendingFactor
	defer func() { _ = p.memory.Charge(-charge) }()
	// A socket that has been dropped is still told why.
	if p.memory.Charge(charge) != nil && body.Type() != (wire.Problem{}).Type() {
		p.end(errLost)
		return errLost
	}
	if err := p.write(body, message); err != nil {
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
