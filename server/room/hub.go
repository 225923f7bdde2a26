// Package room holds lecture rooms: a presenter's scene, the followers who see
// it, and their votes.
//
// A room has no queue. Each member is told only that something has changed, and
// reads the latest state when it is ready, so a stalled phone costs nothing and
// delays nobody. Nor is a room stored: its members keep its state, and rebuild
// it when they reconnect after a restart.
package room

import (
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"gilscope/server/wire"
)

// Limits bound a hub.
type Limits struct {
	Rooms      int
	Voters     int
	SceneBytes int
	// Idle is how long a room outlasts its presenter's last connection.
	Idle time.Duration
}

// An id has no vowels, so it spells nothing, and no letters that look like digits.
const (
	idLetters = "BCDFGHJKMNPQRSTVWXZ23456789"
	idLength  = 6
)

// NewID returns a random id for a room.
func NewID() string {
	id := make([]byte, idLength)
	rand.Read(id)
	for i, b := range id {
		id[i] = idLetters[int(b)%len(idLetters)]
	}
	return string(id)
}

// ParseID reads an id as somebody may have typed it.
func ParseID(typed string) (string, error) {
	id := strings.ToUpper(strings.TrimSpace(typed))
	if len(id) != idLength || strings.Trim(id, idLetters) != "" {
		return "", wire.NewProblem(wire.NotFound, "room.bad_id", typed, idLength)
	}
	return id, nil
}

// A Hub holds the rooms of one server.
type Hub struct {
	limits Limits

	mu     sync.Mutex // guards every room and member too
	rooms  map[string]*room
	opened int
}

// NewHub returns a hub with no rooms.
func NewHub(limits Limits) *Hub { return &Hub{limits: limits, rooms: map[string]*room{}} }

// Len is the number of rooms that a presenter has opened and that have not ended.
func (h *Hub) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.opened
}

// Phase says how a room stands, without entering it.
func (h *Hub) Phase(id string) wire.Phase {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r, ok := h.rooms[id]; ok {
		return r.phase
	}
	return wire.Waiting
}

// Join enters a room and carries out a first request. The caller must have
// checked that a presenter is one. A follower may come before the presenter.
func (h *Hub) Join(id string, presenter bool, first *wire.RoomRequest) (*Member, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[id]
	if r == nil {
		r = &room{hub: h, id: id, phase: wire.Waiting, members: map[*Member]bool{}, early: map[string]wire.Vote{}}
	}
	m := &Member{room: r, presenter: presenter, voter: first.Voter, changed: make(chan struct{}, 1)}
	if err := m.check(first); err != nil {
		return nil, err
	}
	if presenter && !r.open() && h.opened >= h.limits.Rooms {
		return nil, wire.NewProblem(wire.Busy, "room.too_many", h.limits.Rooms)
	}
	h.rooms[id] = r
	r.admit(m, first)
	return m, nil
}

// Close stops every room's timers. Its members must have left.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.rooms {
		r.discard()
	}
}
