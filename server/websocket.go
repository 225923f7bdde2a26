package server

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"gilscope/server/wire"
)

// A webSocket is the transport over a network.
type webSocket struct {
	conn        *websocket.Conn
	idleTimeout time.Duration
}

// upgrade has answered the request if it fails.
func upgrade(x *exchange, r *http.Request) (_ transport, upgraded bool) {
	// The route has checked the origin.
	upgrader := websocket.Upgrader{EnableCompression: true, CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(x.ResponseWriter, r, nil)
	if err != nil {
		return nil, false
	}
	w := &webSocket{conn: conn, idleTimeout: x.idleTimeout}
	conn.SetPongHandler(func(string) error { return w.extendDeadline() })
	return w, true
}

func (w *webSocket) next() (io.Reader, error) {
	_, reader, err := w.conn.NextReader()
	if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived) {
		return nil, io.EOF
	}
	return reader, err
}

func (w *webSocket) write(body wire.Body, message []byte) error {
	_ = w.conn.SetWriteDeadline(time.Now().Add(w.idleTimeout))
	return writeMessage(w.conn, body, message)
}

func (w *webSocket) keepAlive(ctx context.Context) {
	ticker := time.NewTicker(w.idleTimeout / 3)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			// A ping fails if it is stuck behind a long send, which has its own deadline.
			_ = w.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(time.Second))
		case <-ctx.Done():
			return
		}
	}
}

func (w *webSocket) extendDeadline() error {
	return w.conn.NetConn().SetReadDeadline(time.Now().Add(w.idleTimeout))
}

func (w *webSocket) shortenWriteDeadline() {
	_ = w.conn.NetConn().SetWriteDeadline(time.Now().Add(time.Second))
}

// linger reads on, because closing with the client's messages unread would reset the connection.
func (w *webSocket) linger() {
	w.sendClose(websocket.ClosePolicyViolation)
	for until := time.Now().Add(time.Second); time.Now().Before(until) && w.conn.SetReadDeadline(until) == nil; {
		if _, _, err := w.conn.NextReader(); err != nil {
			return
		}
	}
}

func (w *webSocket) close() {
	w.sendClose(websocket.CloseGoingAway)
	_ = w.conn.Close()
}

func (w *webSocket) sendClose(code int) {
	_ = w.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(100*time.Millisecond))
}
