package wire

import "encoding/json"

// A RoomAddress answers POST api/rooms and GET api/rooms/{id}.
type RoomAddress struct {
	ID string `json:"id"`
	// Address is short enough to type, and leads to the page with "#room={id}".
	Address string `json:"address"`
	// Socket and QR, an SVG picture of the address, are relative to the page.
	Socket string `json:"socket"`
	QR     string `json:"qr"`
	// Phase is how the room stands on the copy of the server that answers.
	Phase Phase `json:"phase"`
}

// A RoomRequest is what a client sends on a room's socket. The first must have
// a Secret or a Voter. Send the same again after a lost connection, with the
// latest Scene and Poll, or Vote: that rebuilds the room if the server restarted.
type RoomRequest struct {
	// Secret makes this socket the presenter's, and opens the room if need be.
	Secret string `json:"secret,omitempty"`
	// Scene is whatever the presenter's page wants its followers to show.
	Scene json.RawMessage `json:"scene,omitempty" ts:"unknown"`
	// Poll replaces the question. One that is put again still has its votes, and an empty id ends it.
	Poll *Poll `json:"poll,omitempty"`
	// Tally is the result of a revealed Poll, as a status gave it. A room that has lost that poll takes it as final.
	Tally []int `json:"tally,omitempty"`
	// End closes the room.
	End bool `json:"end,omitempty"`

	// Voter is a random name that a follower keeps, so that it votes only once.
	Voter string `json:"voter,omitempty"`
	Vote  *Vote  `json:"vote,omitempty"`
}

// A Poll is a question put to the room. Its words are in the scene.
type Poll struct {
	ID      string `json:"id"`
	Choices int    `json:"choices"`
	// Revealed shows the tally to the followers, and ends the voting.
	Revealed bool `json:"revealed,omitempty"`
}

// A Vote picks a choice, counted from 0. A later vote replaces it.
type Vote struct {
	Poll   string `json:"poll"`
	Choice int    `json:"choice"`
}

// Scene is the presenter's latest. A slow follower skips those that it missed.
type Scene struct {
	Scene json.RawMessage `json:"scene" ts:"unknown"`
	// Age is how long the server has had it, so that a late joiner can place a moving playhead.
	Age int64 `json:"age_ms"`
}

// Phase is how far a class has got.
type Phase string

// The phases.
const (
	// Waiting: no presenter has opened the room since the server started.
	Waiting Phase = "waiting"
	Live    Phase = "live"
	// Away: the presenter's connection is lost, and the last scene stands.
	Away  Phase = "away"
	Ended Phase = "ended"
)

// RoomStatus comes on joining, after the scene if there is one, and whenever it changes.
type RoomStatus struct {
	Phase     Phase `json:"phase"`
	Followers int   `json:"followers"`
	Poll      *Poll `json:"poll,omitempty"`
	Votes     int   `json:"votes"`
	// Tally counts the votes for each choice. Followers get it once the poll is revealed.
	Tally []int `json:"tally,omitempty"`
	// Choice is this follower's own vote in the poll, if the room has it.
	Choice *int `json:"choice,omitempty"`
}

// Type implements Body.
func (Scene) Type() string { return "scene" }

// Type implements Body.
func (RoomStatus) Type() string { return "status" }
