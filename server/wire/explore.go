package wire

import (
	"encoding/json"

	"gilscope/internal/words"
	"gilscope/sim/challenge"
	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

// An ExploreRequest asks for every outcome of a program. A schedule in its experiment is ignored.
type ExploreRequest struct {
	Experiment json.RawMessage `json:"experiment" ts:"Experiment | string"`
	// Versions of Python are each explored. Without any, the experiment's own is.
	Versions []string `json:"versions,omitempty"`
	// Challenge is the id of one that the program is to mend. It chooses the searches, in place of Versions.
	Challenge string `json:"challenge,omitempty"`
}

// Exploring is the first answer to an ExploreRequest.
type Exploring struct {
	Searches []Search `json:"searches"`
}

// A Search explores one experiment.
type Search struct {
	Experiment *spec.Experiment `json:"experiment"`
	// Unseen is true if it runs a challenge's code under another test.
	Unseen bool `json:"unseen,omitempty"`
}

// Explored is all that one search has found so far. It replaces the last one with that index.
type Explored struct {
	Index  int             `json:"index"`
	Report *explore.Report `json:"report,omitempty"`
	// Spent is the share of its budget that it has used.
	Spent float64 `json:"spent"`
	Done  bool    `json:"done,omitempty"`
	// Problem says why it could not go on. The other searches still do.
	Problem *Problem `json:"problem,omitempty"`
}

// ExploreDone is the last answer to an ExploreRequest.
type ExploreDone struct {
	// Ruling is on a challenge's mend. There is none if a search had a problem.
	Ruling *challenge.Ruling `json:"ruling,omitempty"`
}

// A Standing answers POST api/position.
type Standing struct {
	Position *explore.Position `json:"position"`
	// Ruling is on the attempt to break a challenge, once the program has ended.
	Ruling *challenge.Ruling `json:"ruling,omitempty"`
}

// A ChallengeEntry is one of the list that answers GET api/challenges.
type ChallengeEntry struct {
	ID    string     `json:"id"`
	Title words.Text `json:"title"`
	Story words.Text `json:"story"`
}

// Type implements Body.
func (Exploring) Type() string { return "exploring" }

// Type implements Body.
func (Explored) Type() string { return "explored" }

// Type implements Body.
func (ExploreDone) Type() string { return "explore-done" }
