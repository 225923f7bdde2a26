package server

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/skip2/go-qrcode"

	"gilscope/server/room"
	"gilscope/server/runs"
	"gilscope/server/wire"
)

// roomAddress describes a room. Its addresses follow from its id alone, so any copy of the server can give them.
func (s *Server) roomAddress(typed string) (wire.RoomAddress, error) {
	if s.config.PublicURL == nil {
		return wire.RoomAddress{}, wire.NewProblem(wire.Forbidden, "room.not_shared")
	}
	id, err := room.ParseID(typed)
	return wire.RoomAddress{
		ID:      id,
		Address: s.config.PublicURL.String() + "r/" + id,
		Socket:  "api/rooms/" + id + "/ws",
		QR:      "api/rooms/" + id + "/qr.svg",
		Phase:   s.rooms.Phase(id),
	}, err
}

// newRoom only picks an id. The room opens when the presenter's socket joins it.
func (s *Server) newRoom(w http.ResponseWriter, r *http.Request) error {
	address, err := s.roomAddress(room.NewID())
	if err != nil {
		return err
	}
	if s.rank(r, "") != runs.Presenter {
		return onlyPresenter("room.open")
	}
	return replyJSON(w, address)
}

func (s *Server) showRoom(w http.ResponseWriter, r *http.Request) error {
	address, err := s.roomAddress(chi.URLParam(r, "room"))
	if err != nil {
		return err
	}
	return replyJSON(w, address)
}

func (s *Server) enterRoom(w http.ResponseWriter, r *http.Request) error {
	address, err := s.roomAddress(chi.URLParam(r, "room"))
	if err != nil {
		// A person typed this address, and should not be shown JSON.
		http.Error(w, err.Error(), http.StatusNotFound)
		return nil
	}
	// http.Redirect would make this absolute, and lose a prefix that a proxy has stripped.
	w.Header().Set("Location", "../#room="+address.ID)
	w.WriteHeader(http.StatusFound)
	return nil
}

func (s *Server) roomCode(w http.ResponseWriter, r *http.Request) error {
	address, err := s.roomAddress(chi.URLParam(r, "room"))
	if err != nil {
		return err
	}
	code, err := qrcode.New(address.Address, qrcode.Medium)
	if err != nil {
		return err
	}
	rows := code.Bitmap()
	var squares strings.Builder
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&squares, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return reply(w, "image/svg+xml", fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
			`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%s"/></svg>`,
		len(rows), squares.String()))
}

func (s *Server) roomSocket(w http.ResponseWriter, r *http.Request) error {
	address, err := s.roomAddress(chi.URLParam(r, "room"))
	if err != nil {
		return err
	}
	return s.serveSocket(w, r, func(p *peer) error {
		var first wire.RoomRequest
		message, err := p.receive()
		if err == nil {
			err = decode(message, &first)
		}
		if err != nil {
			return err
		}
		if first.Secret != "" && s.rank(r, first.Secret) != runs.Presenter {
			return onlyPresenter("room.lead")
		}
		member, err := s.rooms.Join(address.ID, first.Secret != "", &first)
		if err != nil {
			return err
		}
		defer member.Leave()
		p.spawn(func() { sendUpdates(p, member) })
		return s.readRequests(p, member)
	})
}

// sendUpdates sends a member the updates of its room.
func sendUpdates(p *peer, member *room.Member) {
	for {
		select {
		case <-member.Changed():
			for _, body := range member.Updates() {
				_ = p.send(body) // A failure ends p.ctx.
			}
		case <-p.ctx.Done():
			return
		}
	}
}

// readRequests carries out a member's requests.
func (s *Server) readRequests(p *peer, member *room.Member) error {
	for {
		message, err := p.receive()
		if err != nil {
			return err
		}
		var request wire.RoomRequest
		err = decode(message, &request)
		if err == nil {
			err = member.Do(&request)
		}
		if err != nil {
			_ = p.send(s.problem(err))
		}
	}
}
