// Package tracetest holds what tests ask of any trace.
package tracetest

import (
	"github.com/klauspost/compress/gzip"

	"slices"
	"strings"
	"testing"

	"gilscope/trace"
)

// HasNote reports whether one of a trace's notes has those words in it.
func HasNote(meta *trace.Meta, words string) bool {
	return slices.ContainsFunc(meta.Notes, func(note trace.Note) bool { return strings.Contains(note.Text, words) })
}

// Valid returns the trace, and fails the test if it is not valid.
func Valid(t testing.TB, run *trace.Trace) *trace.Trace {
	t.Helper()
	if err := run.Validate(); err != nil {
		t.Fatal(err)
	}
	return run
}

// Written reads a trace in the text form, which must be valid.
func Written(t testing.TB, text string) *trace.Trace {
	t.Helper()
	run, err := ParseText(text)
	if err != nil {
		t.Fatal(err)
	}
	return Valid(t, run)
}

// Feed writes a trace to a sink in one batch, and returns the sink.
func Feed[S trace.Sink](t testing.TB, sink S, run *trace.Trace) S {
	t.Helper()
	sink.Describe(run.Meta)
	if err := sink.Write(run.Events); err != nil {
		t.Fatal(err)
	}
	return sink
}

// File returns a trace as a file, written so many events at a time.
func File(t testing.TB, run *trace.Trace, batch int) string {
	t.Helper()
	var file strings.Builder
	if err := inBatches(run, batch, trace.NewWriter(&file)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// Gzip compresses a file.
func Gzip(text string) string {
	var file strings.Builder
	zipper := gzip.NewWriter(&file)
	_, _ = zipper.Write([]byte(text)) // A Builder cannot fail.
	_ = zipper.Close()
	return file.String()
}

// Replay returns a function that writes a trace to a sink, in small batches.
func Replay(run *trace.Trace) func(trace.Sink) error {
	return func(sink trace.Sink) error { return inBatches(run, 100, sink) }
}

func inBatches(run *trace.Trace, size int, sink trace.Sink) error {
	sink.Describe(run.Meta)
	for batch := range slices.Chunk(run.Events, size) {
		if err := sink.Write(batch); err != nil {
			return err
		}
	}
	return nil
}

// WantLoadToTheEnd fails unless a real run's last sample of load comes at its end.
func WantLoadToTheEnd(t testing.TB, events []trace.Event) {
	t.Helper()
	var sampled trace.Time
	for _, e := range events {
		if e.Kind == trace.CoreLoad {
			sampled = e.At
		}
	}
	end := events[len(events)-1].At
	if sampled != end {
		t.Errorf("the load is known up to %v of %v", sampled, end)
	}
}
