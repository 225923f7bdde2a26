package trace

import (
	_ "embed" // for oldnotes.txt
	"regexp"
	"strings"
	"sync"

	"gilscope/internal/words"
)

// Early traces have only the English of their notes. Each line of this list is an id, and the
// sentence as they have it, with * for a value. It never changes, whatever the catalogues come to say.
//
//go:embed oldnotes.txt
var oldNotesText string

type oldNote struct {
	id      words.ID
	pattern *regexp.Regexp
}

var oldNotes = sync.OnceValue(func() (notes []oldNote) {
	for line := range strings.Lines(oldNotesText) {
		id, sentence, _ := strings.Cut(strings.TrimSpace(line), " ")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(sentence), `\*`, "(.*?)")
		notes = append(notes, oldNote{words.ID(id), regexp.MustCompile("^" + pattern + "$")})
	}
	return notes
})

// identify finds the id and the values of an old note. A value may be in the list too, down to a depth.
func identify(text string, depth int) words.Stored {
	for _, old := range oldNotes() {
		found := old.pattern.FindStringSubmatch(text)
		if found == nil || depth == 0 {
			continue
		}
		stored := words.Stored{Text: text, ID: old.id}
		for _, value := range found[1:] {
			stored.Values = append(stored.Values, identify(value, depth-1))
		}
		return stored
	}
	return words.Stored{Text: text}
}
