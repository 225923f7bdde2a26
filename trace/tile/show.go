package tile

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
)

// A Show chooses what a slide's picture draws. A picture without one draws every lane and mark.
type Show struct {
	// Lanes are among Look.Show.Lanes. If there are none, they are the GIL's and the threads'.
	Lanes []string `json:"lanes,omitempty" yaml:"lanes"`
	// Hide names threads, groups of threads, locks and queues whose lanes are left out.
	Hide []string `json:"hide,omitempty" yaml:"hide"`
	// Variables are a program's variables, or the counters and shared objects of steps. Each is plotted in a lane.
	Variables []string `json:"variables,omitempty" yaml:"variables"`
	// Marks are names of Look.Marks, or "findings".
	Marks []string `json:"marks,omitempty" yaml:"marks"`
	// Figures are among Look.Show.Figures. They show how things stand at the playhead.
	Figures []string `json:"figures,omitempty" yaml:"figures"`
}

// FindingsMark stands in a Show's marks for the findings' labels and shades.
const FindingsMark = "findings"

// maxVariables bounds the variables of a Show, each of which takes a pass through the run.
const maxVariables = 8

// ParseShow reads a Show in YAML or JSON. An empty text is none.
func ParseShow(text string) (*Show, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil //nolint:nilnil // No Show is a valid one.
	}
	show := new(Show)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(show); err != nil {
		return nil, words.Error("server.bad_show")
	}
	return show, show.Check()
}

// Check refuses a word that the painters do not know.
func (s *Show) Check() error {
	if s == nil {
		return nil
	}
	if len(s.Variables) > maxVariables {
		return words.Error("server.too_many_variables", maxVariables)
	}
	look := NewLook()
	marks := []string{FindingsMark}
	for _, mark := range look.Marks[noMark+1:] {
		marks = append(marks, mark.Name)
	}
	for _, list := range []struct {
		key          string
		given, known []string
	}{
		{"lanes", s.Lanes, slices.Sorted(maps.Keys(look.Show.Lanes))},
		{"marks", s.Marks, marks},
		{"figures", s.Figures, look.Show.Figures},
	} {
		for _, word := range list.given {
			if !slices.Contains(list.known, word) {
				return words.Error("server.cannot_show", list.key, word, strings.Join(list.known, ", "))
			}
		}
	}
	return nil
}
