package server

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"gilscope/server/traffic"
	"gilscope/server/wire"
)

// talkingTo opens a socket whose other end is a function, since no request can cause a panic.
func talkingTo(t *testing.T, talk func(*Server, *peer)) *socket {
	s := serve(t).Server
	web := httptest.NewUnstartedServer(s.withExchange(s.handle(func(w http.ResponseWriter, r *http.Request) error {
		return s.serveSocket(w, r, func(p *peer) error {
			_, err := p.receive()
			talk(s, p)
			<-p.ctx.Done()
			return err
		})
	})))
	web.Listener, web.Config.ConnContext = s.traffic.Listen(web.Listener), traffic.Admit
	web.Start()
	t.Cleanup(web.Close)
	return siteAt(t, web.URL+"/").dial("", "{}")
}

func TestAPanicInAnAnswerIsSentAsAnError(t *testing.T) {
	client := talkingTo(t, func(s *Server, p *peer) {
		s.launch(p, func(context.Context, *peer) error { panic("broken") })
	})
	if got := client.next(); got.Code != wire.Failed || got.Message != "internal error: broken" {
		t.Errorf("got %s", got.raw)
	}
}

func TestAnyOtherPanicClosesOnlyItsSocket(t *testing.T) {
	for _, talk := range []func(*Server, *peer){
		func(*Server, *peer) { panic("broken") },
		func(_ *Server, p *peer) { p.spawn(func() { panic("broken") }) },
	} {
		client := talkingTo(t, talk)
		_ = client.conn.SetReadDeadline(time.Now().Add(hang))
		if _, _, err := client.conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
			t.Errorf("got %v", err)
		}
	}
}
