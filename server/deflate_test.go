package server

import (
	"context"
	"net"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"gilscope/server/wire"
)

type countingConn struct {
	net.Conn
	read *int
}

func (c countingConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	*c.read += n
	return n, err
}

func TestTilesAreDeflatedForAClientThatOffersIt(t *testing.T) {
	site := serve(t)
	id := fetch[wire.Run](site, "api/runs", countdown).ID
	var carried, text int
	dialer := websocket.Dialer{
		EnableCompression: true,
		NetDialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			return countingConn{conn, &carried}, err
		},
	}
	conn, answer, err := dialer.Dial("ws"+strings.TrimPrefix(site.url, "http")+"ws", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	client := &socket{TB: t, conn: conn}
	defer client.vanish()
	view := `{"to_ns": 1000000, "level": 10, "lanes": ["gil:0", "thread:0", "thread:1"]}`
	client.send(`{"open": "` + id + `", "subscribe": {"views": [` + view + `]}}`)
	for _, m := range client.until("done") {
		text += len(m.raw)
	}
	if carried > text/2 {
		t.Errorf("%d bytes of messages took %d", text, carried)
	}
}
