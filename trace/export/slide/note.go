package slide

import (
	_ "embed" // for notes.json
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gilscope/trace/tile"
)

// A trace keeps its notes as English sentences, so their Chinese goes by their
// Go formats, with {1} for the first value. The page imports the same file.
//
//go:embed notes.json
var notesJSON []byte

// translator returns a function that puts a note into a language. One that it does not know stays as it is.
func translator(language string) func(note string) string {
	var chinese map[string]string
	if language == "zh" {
		_ = json.Unmarshal(notesJSON, &chinese) // the file is part of the program, and a test reads it
	}
	formats, verb := slices.Sorted(maps.Keys(chinese)), regexp.MustCompile(`%(\\\.\d+)?[a-z]`)
	var patterns []*regexp.Regexp
	for _, format := range formats {
		pattern := verb.ReplaceAllString(regexp.QuoteMeta(format), "(.*?)")
		patterns = append(patterns, regexp.MustCompile("^"+strings.ReplaceAll(pattern, "%%", "%")+"$"))
	}
	// A value may be a phrase too, but what it holds in its turn is only a number.
	var translate func(note string, depth int) string
	translate = func(note string, depth int) string {
		for i, pattern := range patterns {
			found := pattern.FindStringSubmatch(note)
			if found != nil && depth < 2 {
				var values []string
				for n, value := range found[1:] {
					values = append(values, strconv.Itoa(n+1), translate(value, depth+1))
				}
				return tile.Text{language: chinese[formats[i]]}.In(language, values...)
			}
		}
		return note
	}
	return func(note string) string { return translate(note, 0) }
}
