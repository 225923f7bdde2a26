package filetype_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gilscope/internal/filetype"
	"gilscope/trace"
)

func TestTextIsToldByItsContentsInAnyEncoding(t *testing.T) {
	long := strings.Repeat("x", filetype.HeadBytes)
	steps := strings.Repeat(`{"io": "1ms"}, `, filetype.HeadBytes/10)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for want, texts := range map[filetype.Type][]string{
		filetype.Experiment: {
			"", "not a trace", "threads: [{name: meta, steps: [io: 1ms]}]", `{"cores": 2, "thr`, `{"thread": []}`,
			`{"$schema": "x", "threads": [{"name": "traceEvents", "steps": [{"lock": "ph"}]}], "counters": {"origin": 1}}`,
			`{"threads": [{"steps": [` + steps, "program: |\n  import time\n", "program: |\nimport time\n",
		},
		filetype.Trace: {
			`[{"name": "a", "ph": "X"`, ` {"displayTimeUnit": "ns", "otherData": {"steps": []}}`,
			`{"libs": [], "meta": {}, "threads": []}`, `{"systemTraceEvents": "` + long + `", "traceEvents": []}`,
		},
		filetype.Program: {"# Count.\r\nimport time\r\n", "print(1)", "threads: list = []\nfor t in threads: pass", "from a.b import c"},
		filetype.Course:  {`{"course": 1, "parts": []}`, "\r\n{\r\n\t\"parts\": [{\"caption\": \"" + long},
		filetype.Report: {
			`{"origin": "measured", "threads": [{"steps": []}]}`, `{"acquires": 1, "checksum": "0", "threads": []}`,
			`{"diagnosis": {}}`, `{"experiment": {"threads": [{"steps": []}]}, "fixes": []}`,
		},
	} {
		for _, text := range texts {
			wide, _ := utf16.String(text)
			for _, file := range []string{text, "\ufeff" + text, wide} {
				if got := filetype.Of([]byte(file)); got != want {
					t.Errorf("%.60q is taken for %s, want %s", file, got, want)
				}
			}
		}
	}
}

func TestOtherBytes(t *testing.T) {
	for file, want := range map[string]filetype.Type{
		trace.Magic:                   filetype.Trace,
		"\x1f\x8b\x08\x00":            filetype.Trace,
		"\x89PNG\r\n\x1a\n\x00\x00":   filetype.Binary,
		"# caf\xe9 in Latin-1\ncores": filetype.Experiment,
	} {
		if got := filetype.Of([]byte(file)); got != want {
			t.Errorf("%q is taken for %s, want %s", file, got, want)
		}
	}
}
