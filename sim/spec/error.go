package spec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"gilscope/internal/words"
)

// An Error is a fault in what the user gave. Line and Column count from 1, and
// are zero where they are not known. Path is like "threads[0].steps[2].io".
type Error struct {
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Path   string `json:"path,omitempty"`
	// InProgram is true if Line and Column count in the Python program, rather than in the text around it.
	InProgram bool          `json:"in_program,omitempty"`
	Cause     words.Message `json:"cause"`
	// Call names one of the program's that needs steps to stand in for it.
	Call string `json:"call,omitempty"`
	// YAML is the text that Line counts in, if Rewrite wrote that text.
	YAML string `json:"yaml,omitempty"`
}

func (e *Error) Error() string { return e.In(words.English) }

// In gives the place and the cause.
func (e *Error) In(language words.Language) string {
	message := e.Cause
	if e.Path != "" && !e.InProgram {
		message = words.New("words.about", e.Path, message)
	}
	switch {
	case e.Column > 0:
		message = words.New("spec.at_column", e.Line, e.Column, message)
	case e.Line > 0:
		message = words.New("spec.at_line", e.Line, message)
	}
	if e.InProgram {
		message = words.New("spec.in_program", message)
	}
	return message.In(language)
}

func faultAt(path string, id words.ID, values ...any) *Error {
	return &Error{Path: path, Cause: words.New(id, values...)}
}

func faultOnLine(line int, id words.ID, values ...any) *Error {
	fault := faultAt("", id, values...)
	fault.Line = line
	return fault
}

// quote shows users' text in a message, cut short if it is long.
func quote(text string) string {
	const most = 40
	runes := []rune(text)
	if len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// suggest names the choice nearest to a mistyped word, or lists the choices if none is near.
func suggest(word string, choices []string) error {
	const listedMax = 32
	if nearest, found := Nearest(word, choices); found {
		return words.Error("spec.did_you_mean", nearest)
	}
	return words.Error("spec.choices", ListSome(choices, listedMax))
}

// ListSome lists the first few names, and ends with an ellipsis if there are more than most.
func ListSome(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return strings.Join(names, ", ")
}

// Nearest returns the choice that a mistyped word most likely stands for, if any is near.
func Nearest(word string, choices []string) (string, bool) {
	word = fold(word[:min(len(word), 4*MaxNameLength)])
	nearest, least := "", 1+max(1, (len(word)+1)/3)
	for _, choice := range choices {
		folded := fold(choice)
		distance := levenshtein.ComputeDistance(word, folded)
		if min(len(word), len(folded)) >= 4 && (strings.Contains(folded, word) || strings.Contains(word, folded)) {
			distance = min(distance, 2)
		}
		if len(word) == len(folded) && len(word) > 1 && swapped(word, folded) {
			distance = 1
		}
		if distance < least || distance == least && nearest != "" && len(choice) > len(nearest) {
			nearest, least = choice, distance
		}
	}
	return nearest, nearest != ""
}

// swapped reports whether two words of one length differ by a swap of neighbours,
// the commonest slip, which edit distance counts as two.
func swapped(a, b string) bool {
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// withoutPositions is for the result of parsing text that the user never saw.
func withoutPositions(e *Experiment, err error) (*Experiment, error) {
	if fault, is := errors.AsType[*Error](err); is && !fault.InProgram {
		fault.Line, fault.Column = 0, 0
	}
	return e, err
}
