package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"gilscope/server/wire"
	"gilscope/sim/challenge"
)

func listChallenges(w http.ResponseWriter, _ *http.Request) error {
	var entries []wire.ChallengeEntry
	for _, c := range challenge.All() {
		entries = append(entries, wire.ChallengeEntry{ID: c.ID, Title: c.Title, Story: c.Story})
	}
	return replyJSON(w, entries)
}

func showChallenge(w http.ResponseWriter, r *http.Request) error {
	found, err := findChallenge(chi.URLParam(r, "challenge"))
	if err != nil {
		return err
	}
	return replyJSON(w, found)
}

func findChallenge(id string) (*challenge.Challenge, error) {
	if c, found := challenge.Find(id); found {
		return c, nil
	}
	return nil, wire.NewProblem(wire.NotFound, "challenge.unknown", id, challenge.IDs())
}
