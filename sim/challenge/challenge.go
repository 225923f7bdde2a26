// Package challenge holds small programs for a student to break, by choosing
// their schedule, and then to mend. It also judges both attempts.
//
// A challenge's program is its code, which the student may change, followed by
// a test, which must stay.
package challenge

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

// A file is named for its challenge's place in the order, and its id: 01-lose-update.yaml.
//
//go:embed data/*.yaml
var files embed.FS

// A Challenge is a program with a fault that only some schedules show.
type Challenge struct {
	ID    string     `json:"id" yaml:"-"`
	Title words.Text `json:"title"`
	Story words.Text `json:"story"`
	Break Stage      `json:"break"`
	Mend  Stage      `json:"mend"`
	// Moral is for a student who has done both.
	Moral words.Text `json:"moral"`
	Goal  Goal       `json:"goal"`
	// Experiment is the program as the student first gets it.
	Experiment *spec.Experiment `json:"experiment" yaml:"-"`

	Python string `json:"-"`
	Code   string `json:"-"`
	// Tests has the one that the student sees, and then others, which a mend that skips the work fails.
	Tests []Test `json:"-"`
	// Solution is one mend of Code.
	Solution string `json:"-"`
}

// A Stage is one half of a challenge.
type Stage struct {
	Task words.Text `json:"task"`
	// Hints go from a nudge to the answer.
	Hints []words.Text `json:"hints"`
}

// A Goal is how a challenge's program must be made to end.
type Goal struct {
	// Ending is raised or deadlock.
	Ending explore.Ending `json:"ending"`
	// Exception is the class of what is raised.
	Exception string `json:"exception,omitempty"`
	// Python is the version on which it counts.
	Python string `json:"python"`
}

// A Test uses a challenge's code.
type Test struct {
	Code string
	// Prints is its last line of output, if all is well.
	Prints string
}

// All lists the challenges, easiest first.
var All = sync.OnceValue(func() []*Challenge {
	names, _ := fs.Glob(files, "data/*.yaml") // The pattern is sound.
	all := make([]*Challenge, len(names))
	for i, name := range names {
		var err error
		if all[i], err = load(name); err != nil {
			panic(fmt.Errorf("%s: %w", name, err)) // A test loads each.
		}
	}
	return all
})

// IDs lists the challenges' ids, in order.
func IDs() []string {
	var ids []string
	for _, c := range All() {
		ids = append(ids, c.ID)
	}
	return ids
}

// Find returns the challenge with that id, in any letter case.
func Find(id string) (*Challenge, bool) {
	i := slices.IndexFunc(All(), func(c *Challenge) bool { return strings.EqualFold(c.ID, id) })
	if i < 0 {
		return nil, false
	}
	return All()[i], true
}

func load(name string) (*Challenge, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	c := new(Challenge)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err = decoder.Decode(c); err != nil {
		return nil, err
	}
	_, c.ID, _ = strings.Cut(strings.TrimSuffix(path.Base(name), ".yaml"), "-")
	if c.Goal.Python == "" {
		c.Goal.Python = c.Python
	}
	c.Experiment, err = experimentOf(c.Tests[0].after(c.Code), c.Python)
	return c, err
}

// testHeading stands between a program's code and its test.
const testHeading = "# The test. Keep these lines as they are."

// after returns the program that runs the test on some code.
func (t Test) after(code string) string {
	return strings.TrimRight(code, " \t\r\n") + "\n\n" + testHeading + "\n" + t.Code
}

func experimentOf(program, python string) (*spec.Experiment, error) {
	text, err := json.Marshal(map[string]string{"program": program, "python": python})
	if err != nil {
		return nil, err
	}
	return spec.Parse(text)
}
