package object

import "fmt"

// A Refusal ends a run that needs something which is not supported. Python code cannot catch it.
type Refusal struct {
	// Feature is a name from the program, such as "__del__" or "os.fork", where one will do.
	Feature string
	Need    Need
	// Line is the program's. The interpreter fills it in.
	Line int
}

// A Need is what a refused program lacks.
type Need uint8

// The needs.
const (
	NeedsSupport Need = iota
	NeedsSteps        // to stand in for the call in Feature
	NeedsValue        // of the stand-in in Feature
	NeedsKernel       // in place of a chosen schedule
)

// Refuse returns a refusal, for a panic.
func Refuse(format string, args ...any) *Refusal {
	return &Refusal{Feature: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("line %d: %s is not supported", r.Line, r.Feature)
}

// A Limit ends a run that has used too much of something. Python code cannot catch it.
type Limit struct {
	Kind LimitKind
	// Line is the program's. The interpreter fills it in.
	Line int
}

// A LimitKind names a limit.
type LimitKind string

// The limits.
const (
	WorkLimit   LimitKind = "work"
	MemoryLimit LimitKind = "memory"
	StringLimit LimitKind = "string size"
	IntLimit    LimitKind = "integer size"
	OutputLimit LimitKind = "output"
	ThreadLimit LimitKind = "threads"
)

func (l *Limit) Error() string {
	return fmt.Sprintf("line %d: the limit on %s was reached", l.Line, l.Kind)
}
