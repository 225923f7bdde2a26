package wire

import "gilscope/internal/words"

// A ChallengeEntry is one of the list that answers GET api/challenges.
type ChallengeEntry struct {
	ID    string     `json:"id"`
	Title words.Text `json:"title"`
	Story words.Text `json:"story"`
}
