package analysis

import (
	"math"

	"gilscope/internal/words"
	"gilscope/trace"
)

// FindingKind names a phenomenon.
type FindingKind string

// The kinds of finding.
const (
	Thrashing         FindingKind = "thrashing"
	PriorityInversion FindingKind = "priority-inversion"
	Convoy            FindingKind = "convoy"
	Starvation        FindingKind = "starvation"
	LongHold          FindingKind = "long-hold"
	GlobalPause       FindingKind = "global-pause"
	Throttled         FindingKind = "throttled"
	SignalDelay       FindingKind = "signal-delay"
	LostUpdate        FindingKind = "lost-update"
	RefcountRace      FindingKind = "refcount-race"
	Deadlock          FindingKind = "deadlock"
)

// evidence names the events without which a kind of finding cannot be sought, where a trace may lack them.
var evidence = []struct {
	finding FindingKind
	event   trace.Kind
}{
	{Thrashing, trace.FailedWake},
	{Throttled, trace.Throttle},
	{SignalDelay, trace.Signal},
	{LostUpdate, trace.Store},
	{RefcountRace, trace.RefUp},
	{Deadlock, trace.LockWait},
}

// A Finding is one phenomenon, with all its episodes among the same threads merged.
type Finding struct {
	// ID stays the same while the finding grows.
	ID   int         `json:"id"`
	Kind FindingKind `json:"kind"`
	// Start and End reach from the first episode to the last.
	Start float64 `json:"start_s"`
	End   float64 `json:"end_s"`
	// Threads names those that suffered, then those that caused it.
	Threads []string `json:"threads"`
	Text    string   `json:"text"`
	TextZH  string   `json:"text_zh"`
	// Texts has the same sentence in every language.
	Texts words.Text `json:"texts"`

	// Count is how often it happened.
	Count int64 `json:"count"`
	// Focus is the plainest example: the place to zoom to.
	Focus Range `json:"focus"`
	// Episodes are the stretches to shade, in order. There are at most 64: in a
	// longer run, neighbours are joined.
	Episodes []Range `json:"episodes"`
	// Lines tell a simulated program's lost update or deadlock, line by line.
	Lines []FindingLine `json:"lines,omitempty"`
	// Cycle is a deadlock's ring of waits. That of a very long ring is left out.
	Cycle []CycleLink `json:"cycle,omitempty"`
}

// A CycleLink says that a Thread cannot go on until the thread For does. On names the
// lock between them, or is "GIL". It is left out if the thread waits for the other to end.
type CycleLink struct {
	Thread trace.ThreadID `json:"thread"`
	For    trace.ThreadID `json:"for"`
	On     string         `json:"on,omitempty"`
}

// A FindingLine is what one thread does to a variable or a lock, on a line of the program.
type FindingLine struct {
	At     trace.Time `json:"t_ns"`
	Line   int        `json:"line"`
	Thread string     `json:"thread"`
	Role   Role       `json:"role"`
	Name   string     `json:"name"`
}

// A Role is a line's part in a finding.
type Role string

// The roles: those of a lost update, in order, and that of a deadlock.
const (
	StaleRead   Role = "read"
	Overwritten Role = "overwritten"
	StaleWrite  Role = "write"
	Waits       Role = "waits"
)

// A Range is a stretch of a run, in seconds.
type Range struct {
	Start float64 `json:"start_s"`
	End   float64 `json:"end_s"`
}

// Times returns the range in the trace's own unit.
func (r Range) Times() (start, end trace.Time) {
	return trace.Time(math.Round(r.Start * 1e9)), trace.Time(math.Round(r.End * 1e9))
}
