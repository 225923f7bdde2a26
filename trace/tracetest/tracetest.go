// Package tracetest holds what tests ask of any trace.
package tracetest

import (
	"slices"
	"strings"
	"testing"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Summary sums up a trace, which must be valid.
func Summary(t testing.TB, run *trace.Trace) *analysis.Summary {
	t.Helper()
	if err := run.Validate(); err != nil {
		t.Fatal(err)
	}
	return analysis.Summarize(run)
}

// HasNote reports whether one of a trace's notes has those words in it.
func HasNote(meta *trace.Meta, words string) bool {
	return slices.ContainsFunc(meta.Notes, func(note trace.Note) bool { return strings.Contains(note.Text, words) })
}
