package challenge

import (
	"slices"
	"testing"

	"gilscope/internal/words"
)

func TestEachIsCompleteInEveryLanguage(t *testing.T) {
	for _, c := range All() {
		if len(c.Break.Hints) == 0 || len(c.Mend.Hints) == 0 || len(c.Tests) < 2 {
			t.Errorf("%s lacks a hint or a second test", c.ID)
		}
		texts := slices.Concat([]words.Text{c.Title, c.Story, c.Moral, c.Break.Task, c.Mend.Task}, c.Break.Hints, c.Mend.Hints)
		for _, text := range texts {
			for _, language := range words.Languages {
				if text[language] == "" {
					t.Errorf("%s has no %s for %v", c.ID, language, text)
				}
			}
		}
	}
}
