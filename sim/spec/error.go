package spec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// An Error is a fault in what the user gave. Line and Column count from 1, and
// are zero where they are not known. Path is like "threads[0].steps[2].io".
type Error struct {
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Path   string `json:"path,omitempty"`
	// InProgram is true if Line and Column count in the Python program, rather than in the text around it.
	InProgram bool   `json:"in_program,omitempty"`
	Cause     string `json:"cause"`
	// CauseZh is Cause in Simplified Chinese.
	CauseZh string `json:"cause_zh"`
	// YAML is the text that Line counts in, if Rewrite wrote that text.
	YAML string `json:"yaml,omitempty"`
}

func (e *Error) Error() string {
	var text strings.Builder
	if e.InProgram {
		text.WriteString("program, ")
	}
	switch {
	case e.Column > 0:
		fmt.Fprintf(&text, "line %d, column %d: ", e.Line, e.Column)
	case e.Line > 0:
		fmt.Fprintf(&text, "line %d: ", e.Line)
	}
	if e.Path != "" && !e.InProgram {
		text.WriteString(e.Path + ": ")
	}
	return text.String() + e.Cause
}

func faultAt(path, format string, args ...any) *Error {
	cause := say(format, args...)
	return &Error{Path: path, Cause: cause.Error(), CauseZh: cause.chinese()}
}

func faultOnLine(line int, format string, args ...any) *Error {
	fault := faultAt("", format, args...)
	fault.Line = line
	return fault
}

// A phrase is a message, or part of one, that is not yet in any one language.
type phrase struct {
	format string
	args   []any
}

func say(format string, args ...any) *phrase { return &phrase{format, args} }

func (p *phrase) Error() string { return fmt.Sprintf(p.format, p.args...) }

// quote shows users' text in a message, cut short if it is long.
func quote(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// suggest names the choice nearest to a mistyped word, or lists the choices if none is near.
func suggest(word string, choices []string) *phrase {
	const listedMax = 32
	if nearest, found := Nearest(word, choices); found {
		return say("did you mean %q?", nearest)
	}
	return say("the choices are %s", ListSome(choices, listedMax))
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
