package explore

import (
	"context"
	"slices"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Options bound a search.
type Options struct {
	// Schedules is the budget, or zero for DefaultSchedules. A long schedule counts as several.
	Schedules int
	// Workers is how many schedules run at once, or zero for one on each core. It changes no result.
	Workers int
	// Do, if set, wraps each stretch of a worker's computing, which calls yield about once a millisecond.
	// An error from either ends the search. Each worker's program has at most MaxMemory of objects.
	Do func(ctx context.Context, work func(yield func() error) error) error
}

// DefaultSchedules is the usual budget.
const DefaultSchedules = 50_000

// A Report is what a search has found on one version of Python.
type Report struct {
	Python string `json:"python"`
	// Complete is true if every schedule was tried, or one that cannot end differently.
	Complete  bool `json:"complete"`
	Schedules int  `json:"schedules"`
	// Spent is the share of the budget that has been used.
	Spent float64 `json:"-"`
	// Bytes estimates the memory that the search keeps between its schedules.
	Bytes int64 `json:"-"`
	// Extent says how far the search went.
	Extent words.Message `json:"extent"`
	// Outcomes has those that fail first, and then those with fewer switches.
	Outcomes []Outcome `json:"outcomes"`
	// Unlisted counts the outcomes that there was no room for.
	Unlisted int `json:"unlisted,omitempty"`
}

// Fails reports whether any schedule raises or deadlocks.
func (r *Report) Fails() bool {
	return slices.ContainsFunc(r.Outcomes, func(o Outcome) bool { return o.Fails() })
}

// An Ending is how a schedule ends.
type Ending string

// The endings.
const (
	Finished Ending = "finished"
	// Raised is an uncaught exception, in any thread.
	Raised Ending = "raised"
	// Deadlock includes a loop that polls for what can no longer happen.
	Deadlock Ending = "deadlock"
	Limit    Ending = "limit"
)

// An Outcome is one way in which the program can end, with a schedule that leads there.
type Outcome struct {
	// Key is the same for the same outcome on every version, whatever times it has printed.
	Key    string `json:"key"`
	Stdout string `json:"stdout"`
	// Stderr has what the program logged, without tracebacks.
	Stderr string `json:"stderr,omitempty"`
	Ending Ending `json:"ending"`
	// Exception is the last line of the first traceback, or empty.
	Exception string `json:"exception"`
	// Link is the fragment, after "#", of the address that shows the Schedule.
	Link     string        `json:"link"`
	Schedule spec.Schedule `json:"schedule"`
	Switches int           `json:"switches"`
	// Timeout is true if a timeout expires on the way.
	Timeout bool `json:"timeout,omitempty"`
	// Story is one sentence on what happened, and Conflicts are the lines that it is about.
	Story     words.Message    `json:"story"`
	Conflicts []trace.Conflict `json:"conflicts,omitempty"`
}

// Fails reports whether the program raises or deadlocks.
func (o *Outcome) Fails() bool { return o.Ending == Raised || o.Ending == Deadlock }
