package server

import (
	"github.com/gorilla/websocket"

	"gilscope/server/wire"
)

// worthDeflating is true of what a timeline draws, which a whole class may load over one
// wireless network. Events are left alone: deflating would be the slowest part of sending them.
func worthDeflating(body wire.Body, message []byte) bool {
	const smallest = 1 << 10
	kind := body.Type()
	return len(message) >= smallest && (kind == wire.NewTile{}.Type() || kind == wire.NewLayout{}.Type())
}

// writeMessage writes a body's message, deflated if that is worth it and the client has agreed to it.
func writeMessage(conn *websocket.Conn, body wire.Body, message []byte) error {
	deflate := worthDeflating(body, message)
	conn.EnableWriteCompression(deflate)
	if !deflate {
		return conn.WriteMessage(websocket.TextMessage, message)
	}
	// A prepared message is deflated before it is written, so a slow client holds no compressor, of about 1 MB.
	prepared, err := websocket.NewPreparedMessage(websocket.TextMessage, message)
	if err != nil {
		return err
	}
	return conn.WritePreparedMessage(prepared)
}
