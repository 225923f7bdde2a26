package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"gilscope/server/runs"
	"gilscope/server/traffic"
	"gilscope/server/wire"
)

// pieceBytes is how much of an answer a client must read within each IdleTimeout.
const pieceBytes = 64 << 10

// An exchange is one request and its answer. It keeps what the handler writes, and
// sends that once the handler is over, so no slot, run or compressor waits
// for a slow reader. The connection is charged for what is kept.
type exchange struct {
	http.ResponseWriter
	conn        *traffic.Conn
	control     *http.ResponseController
	idleTimeout time.Duration
	// readUntil, if set, ends the reading of the body in place of the IdleTimeout.
	readUntil time.Time

	status  int
	unsent  bytes.Buffer
	begun   bool  // to send
	failure error // takes the place of the answer
}

type exchangeKey struct{}

func exchangeOf(r *http.Request) *exchange { return r.Context().Value(exchangeKey{}).(*exchange) }

// withExchange gives each request an exchange.
func (s *Server) withExchange(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{
			ResponseWriter: w, conn: traffic.ConnOf(r.Context()),
			control: http.NewResponseController(w), idleTimeout: s.config.Limits.IdleTimeout,
		}
		x.conn.BeginRequest(s.rank(r, "") == runs.Presenter)
		defer x.conn.EndRequest()
		r = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
		if r.ContentLength != 0 {
			// net/http waits for a body that the handler has not read.
			_ = x.control.SetReadDeadline(time.Now().Add(x.idleTimeout))
			r.Body = &requestBody{ReadCloser: r.Body, exchange: x}
		}
		next.ServeHTTP(x, r)
		s.finish(x)
	})
}

func (s *Server) finish(x *exchange) {
	if x.status == http.StatusSwitchingProtocols {
		return
	}
	failure := cmp.Or(x.conn.Dropped(), x.failure)
	if failure != nil && !x.begun {
		x.Header().Del("Content-Encoding")
		x.Header().Del("Content-Length")
		x.Header().Set("Connection", "close")
		_ = x.control.SetWriteDeadline(time.Now().Add(x.idleTimeout))
		s.refuse(x.ResponseWriter, failure)
		return
	}
	if failure == nil {
		failure = x.flush()
	}
	if failure != nil {
		// Breaking the connection keeps the client from taking part of an answer for the whole.
		s.config.Log.Info("answer broke off", "error", failure)
		_ = x.conn.Close()
	}
}

// WriteHeader implements http.ResponseWriter.
func (x *exchange) WriteHeader(status int) { x.status = cmp.Or(x.status, status) }

// Write implements http.ResponseWriter. It never waits.
func (x *exchange) Write(data []byte) (int, error) {
	x.WriteHeader(http.StatusOK)
	if len(data) > x.unsent.Available() {
		before := x.unsent.Cap()
		x.unsent.Grow(len(data))
		if err := x.conn.Charge(int64(x.unsent.Cap() - before)); err != nil {
			return 0, err
		}
	}
	return x.unsent.Write(data)
}

// flush sends what has been written. It fails once the client has read nothing
// for too long, however long the whole takes.
func (x *exchange) flush() error {
	defer x.unsent.Reset()
	renew := func() { _ = x.control.SetWriteDeadline(time.Now().Add(x.idleTimeout)) }
	if !x.begun {
		x.begun = true
		renew()
		x.ResponseWriter.WriteHeader(cmp.Or(x.status, http.StatusOK))
	}
	for piece := range slices.Chunk(x.unsent.Bytes(), pieceBytes) {
		renew()
		if _, err := x.ResponseWriter.Write(piece); err != nil {
			return err
		}
		if err := x.conn.Dropped(); err != nil {
			return err
		}
	}
	return nil
}

// A requestBody fails once the client has sent nothing for too long, however long the whole takes.
type requestBody struct {
	io.ReadCloser
	exchange *exchange
	// end is io.EOF, or whatever else ended the body.
	end error
}

func (b *requestBody) Read(buffer []byte) (n int, err error) {
	if b.end != nil {
		return 0, b.end // A new deadline would now end the request's context.
	}
	x := b.exchange
	_ = x.control.SetReadDeadline(cmp.Or(x.readUntil, time.Now().Add(x.idleTimeout)))
	x.conn.Await(func() { n, b.end = b.ReadCloser.Read(buffer) })
	if dropped := x.conn.Dropped(); dropped != nil {
		b.end = dropped
	} else if errors.Is(b.end, os.ErrDeadlineExceeded) {
		b.end = wire.NewProblem(wire.BadInput, "server.request_stalled", fmt.Sprint(x.idleTimeout))
	}
	return n, b.end
}

// readCharged reads to the end, and charges for its buffer as that grows. It returns
// what has been charged, even with an error.
func readCharged(in io.Reader, conn *traffic.Conn) (data []byte, charged int64, err error) {
	for err == nil {
		if len(data) == cap(data) {
			data = slices.Grow(data, max(len(data), bytes.MinRead))
			growth := int64(cap(data)) - charged
			charged += growth
			if err := conn.Charge(growth); err != nil {
				return nil, charged, err
			}
		}
		var n int
		n, err = in.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data, charged, err
}
