package trace

import "strings"

// A Console is what a Python program has shown on its terminal so far.
type Console struct {
	// Output is in the order of time.
	Output []Output `json:"output,omitempty"`
	// ExitCode is nil until the program has ended, and for one that never did.
	ExitCode *int `json:"exit_code,omitempty"`
	// Races are the first lost updates that were seen. If RacesMissed, there may have been others.
	Races       []Race `json:"races,omitempty"`
	RacesMissed bool   `json:"races_missed,omitempty"`
	// Chosen is true of a run whose schedule was chosen, so that its times are not typical. Once
	// such a run has ended, Conflicts are the lines that decided its outcome.
	Chosen    bool       `json:"chosen_schedule,omitempty"`
	Conflicts []Conflict `json:"conflicts,omitempty"`
}

// IsChosen reports whether the run followed a schedule that was chosen.
func (m *Meta) IsChosen() bool { return m.Console != nil && m.Console.Chosen }

// A Conflict is a line on which a thread does something that another thread's line depends on.
type Conflict struct {
	Thread ThreadID     `json:"thread"`
	Line   int          `json:"line"`
	Kind   ConflictKind `json:"kind"`
	// Name is the variable or the lock.
	Name string `json:"name"`
}

// A ConflictKind is what a thread does on a line.
type ConflictKind string

// The kinds of conflict.
const (
	Reads  ConflictKind = "read"
	Writes ConflictKind = "write"
	Takes  ConflictKind = "take"
	Waits  ConflictKind = "wait"
	Raises ConflictKind = "raise"
)

// A Race is a lost update in a program: a Write of something computed from a Read, with another thread's write between them.
type Race struct {
	// Name is the variable, such as "n" or "account.balance".
	Name        string `json:"name"`
	Read        Access `json:"read"`
	Overwritten Access `json:"overwritten"`
	Write       Access `json:"write"`
}

// An Access is a thread's use of a variable, on a line of the program.
type Access struct {
	At     Time     `json:"t_ns"`
	Thread ThreadID `json:"thread"`
	Line   int      `json:"line"`
}

// An Output is one line that a thread wrote, with its line feed, or a part of one.
type Output struct {
	At     Time     `json:"at_ns"`
	Thread ThreadID `json:"thread"`
	Stream Stream   `json:"stream"`
	Text   string   `json:"text"`
	// Line is the program's line that wrote it or, for a traceback, that raised. It is zero if there is none.
	Line int `json:"line,omitempty"`
	// Traceback is true of each line of an uncaught exception's report. The last one names the exception.
	Traceback bool `json:"traceback,omitempty"`
}

// A Stream is where a program writes.
type Stream string

// The streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Text is all that went to one stream.
func (c *Console) Text(stream Stream) string {
	var text strings.Builder
	for _, piece := range c.Output {
		if piece.Stream == stream {
			text.WriteString(piece.Text)
		}
	}
	return text.String()
}

// Output is the Console's, if there is one.
func (m *Meta) Output() []Output {
	if m.Console == nil {
		return nil
	}
	return m.Console.Output
}

// WithOutputOf returns the Meta for a view of a run that goes on. Once the output is long, that keeps
// an earlier Meta's until it has doubled, since a view is sent all of it whenever it changes.
func (m *Meta) WithOutputOf(earlier *Meta) *Meta {
	const long = 256
	if earlier == nil || len(earlier.Output()) < long || len(m.Output()) >= 2*len(earlier.Output()) {
		return m
	}
	held := *m
	held.Console = earlier.Console
	return &held
}

// SimulatesSteps is true of a simulation of steps. That of a program has stacks in their place, as a recording does.
func (m *Meta) SimulatesSteps() bool { return m.Origin == Simulated && m.Console == nil }
