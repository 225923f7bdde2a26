package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Schedule is the order in which a program's threads run, as turns with spaces between them: "0 1:4.2 2 stop".
// After the last turn the program goes on to its end, unless the schedule ends with "stop".
type Schedule string

// A Turn runs one thread until it has reached a Position, or waits, or ends.
type Turn struct {
	Thread int
	// Until is zero for a turn that has no position.
	Until Position
}

// A Position says how far a thread has got: the lines that it has begun, the instructions that it has run of the
// last, and the places for a switch that it has passed within the next, in a library or a built-in.
type Position struct{ Lines, Instructions, Inner int }

// Before reports whether a thread reaches p before other.
func (p Position) Before(other Position) bool {
	switch {
	case p.Lines != other.Lines:
		return p.Lines < other.Lines
	case p.Instructions != other.Instructions:
		return p.Instructions < other.Instructions
	}
	return p.Inner < other.Inner
}

// MaxTurns bounds a schedule.
const MaxTurns = 10_000

// Usual is the schedule that has no turns: each thread runs until it waits or sleeps.
const Usual Schedule = "usual"

const stopWord = "stop"

func (t Turn) String() string {
	text, until := strconv.Itoa(t.Thread), t.Until
	if until != (Position{}) {
		text += fmt.Sprintf(":%d", until.Lines)
	}
	if until.Instructions > 0 {
		text += fmt.Sprintf(".%d", until.Instructions)
	}
	if until.Inner > 0 {
		text += fmt.Sprintf("+%d", until.Inner)
	}
	return text
}

// NewSchedule writes turns.
func NewSchedule(turns []Turn, stops bool) Schedule {
	var parts []string
	for _, turn := range turns {
		parts = append(parts, turn.String())
	}
	if stops {
		parts = append(parts, stopWord)
	}
	return cmp.Or(Schedule(strings.Join(parts, " ")), Usual)
}

// Turns reads a schedule that has been checked.
func (s Schedule) Turns() (turns []Turn, stops bool) {
	turns, stops, _ = s.parse()
	return turns, stops
}

var turnText = regexp.MustCompile(`^(\d{1,4})(?::(\d{1,9})(?:\.(\d{1,9}))?(?:\+(\d{1,9}))?)?$`)

func (s Schedule) parse() (turns []Turn, stops bool, fault *Error) {
	parts := strings.Fields(strings.ToLower(strings.ReplaceAll(string(s), ",", " ")))
	if slices.Equal(parts, []string{string(Usual)}) {
		return nil, false, nil
	}
	stops = len(parts) > 0 && parts[len(parts)-1] == stopWord
	if stops {
		parts = parts[:len(parts)-1]
	}
	if len(parts) > MaxTurns {
		return nil, false, faultAt("schedule", "schedule.too_long", MaxTurns)
	}
	for _, part := range parts {
		match := turnText.FindStringSubmatch(part)
		if match == nil {
			return nil, false, faultAt("schedule", "schedule.bad_turn", quote(part))
		}
		var numbers [4]int
		for i := range numbers {
			numbers[i], _ = strconv.Atoi(match[i+1]) // one that is left out is zero
		}
		turns = append(turns, Turn{numbers[0], Position{numbers[1], numbers[2], numbers[3]}})
	}
	return turns, stops, nil
}

// schedule also puts it in its usual form.
func (c *checker) schedule() *Error {
	if c.Schedule == "" {
		return nil
	}
	if len(c.Signals) > 0 {
		return faultAt("signals", "schedule.unsupported", "signals")
	}
	turns, stops, fault := c.Schedule.parse()
	c.Schedule = NewSchedule(turns, stops)
	return fault
}
