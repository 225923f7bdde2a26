package importer

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/export"
	"gilscope/trace/export/exporttest"
	"gilscope/trace/tracetest"
)

func traceFileOf(t *testing.T, e *export.Export) string {
	var run trace.Trace
	if err := e.Replay(&run); err != nil {
		t.Fatal(err)
	}
	return tracetest.File(t, &run, 50)
}

// acquires lists those of a trace before its last instant, which a cut may have split.
func acquires(run *trace.Trace) []trace.Event {
	end := run.Events[len(run.Events)-1].At
	return slices.DeleteFunc(slices.Clone(run.Events), func(e trace.Event) bool {
		return e.Kind != trace.Acquire || e.At == end
	})
}

func isStartOf(part, whole *trace.Trace) bool {
	some, all := acquires(part), acquires(whole)
	return len(some) <= len(all) && slices.Equal(some, all[:len(some)])
}

func checksummedForms(t *testing.T) map[string]string {
	e := exporttest.Of(t, spectest.Parse(t, `{python: "2.7", threads: [{count: 2, steps: [countdown: 1500]}]}`), "")
	return map[string]string{
		"trace":         traceFileOf(t, e),
		"gzipped trace": tracetest.Gzip(traceFileOf(t, e)),
		"gzipped JSON":  tracetest.Gzip(exporttest.Write(t, e, "chrome")),
	}
}

func TestACorruptFileShowsNothingFalse(t *testing.T) {
	t.Parallel()
	for form, file := range checksummedForms(t) {
		whole, _ := opened(t, file)
		random := rand.New(rand.NewPCG(1, 0))
		for range 200 {
			flipped, at := []byte(file), random.IntN(len(file))
			flipped[at] ^= 1 << random.IntN(8)
			var got trace.Trace
			switch err := Open(t.Context(), strings.NewReader(string(flipped)), &got, Limits{}); {
			case errors.As(err, new(FileError)):
			case err != nil:
				t.Errorf("%s, byte %d: %v", form, at, err)
			case slices.Equal(got.Events, whole.Events): // as after a flip in a gzip's date
			case form == "gzipped JSON":
				t.Errorf("%s, byte %d: it opened, with %v", form, at, got.Meta.Notes)
			case !isStartOf(&got, whole) || !hasNote(got.Meta, trace.Damaged, "Only the first"):
				t.Errorf("%s, byte %d: what is shown is not its intact part: %v", form, at, got.Meta.Notes)
			}
		}
	}
}

func TestATruncatedFileShowsItsStart(t *testing.T) {
	t.Parallel()
	for form, file := range checksummedForms(t) {
		whole, _ := opened(t, file)
		for length := len(file) / 2; length < len(file)-20; length += len(file) / 100 {
			got, _ := opened(t, file[:length])
			if !isStartOf(got, whole) || len(acquires(got)) == 0 || !hasNote(got.Meta, trace.Damaged, "cut off") {
				t.Errorf("%s, cut at %d of %d: %d acquires, with %v",
					form, length, len(file), len(acquires(got)), got.Meta.Notes)
			}
		}
	}
}

func TestOnlyItsChecksumVouchesForAGzip(t *testing.T) {
	list := "[" + strings.Join(gvlEvents(), ",")
	// The fault comes long before the checksum, further than the import reads ahead.
	malformed := tracetest.Gzip(list + " oops" + strings.Repeat(" ", 40*chunkBytes))
	if got, _ := opened(t, malformed); !hasNote(got.Meta, trace.Damaged, "Only the intact part") {
		t.Errorf("with a right checksum: %v", got.Meta.Notes)
	}
	wrong := []byte(malformed)
	wrong[len(wrong)-8] ^= 1
	for form, file := range map[string]string{"wrong": string(wrong), "missing": malformed[:len(malformed)-8]} {
		if err := Open(t.Context(), strings.NewReader(file), new(trace.Trace), Limits{}); !errors.Is(err, errGzipCorrupt) {
			t.Errorf("with a %s checksum: %v", form, err)
		}
	}
	sound := tracetest.Gzip(list + "]")
	if got, _ := opened(t, sound[:len(sound)-3]); !hasNote(got.Meta, trace.Damaged, "could not be checked") {
		t.Errorf("cut within the checksum: %v", got.Meta.Notes)
	}
	padded, joined := sound+strings.Repeat("\x00", 512), tracetest.Gzip(list)+tracetest.Gzip("]")
	for form, file := range map[string]string{"padded": padded, "joined": joined} {
		if got, _ := opened(t, file); hasNote(got.Meta, trace.Damaged, "") {
			t.Errorf("%s: %v", form, got.Meta.Notes)
		}
	}
}
