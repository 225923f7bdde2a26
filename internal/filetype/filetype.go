// Package filetype tells what a file is from the start of its contents, for the page,
// the API and the command line alike. A name is no guide: browsers and editors change it.
package filetype

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gilscope/trace"
)

// A Type says which reader a file is for. That reader may still find it faulty.
type Type string

// The types of file.
const (
	// Experiment is also any text that is none of the others.
	Experiment Type = "experiment"
	Trace      Type = "trace"
	Course     Type = "course"
	// Program is Python text.
	Program Type = "program"
	// Report is JSON that gilscope printed, such as a summary. Nothing reads it.
	Report Type = "report"
	// Binary is of no known format. The reader of traces can best say what it wants instead.
	Binary Type = "binary"
)

// HeadBytes is how much of a file Of looks at.
const HeadBytes = 64 << 10

// In an experiment, a program is indented under its key, so no statement starts a line.
var (
	pythonStatement = regexp.MustCompile(`(?m)^(import \w|from [\w.]+ import |(async )?def \w+\(|class \w+[:(]|print[ (]|(while|for) .*:)`)
	workKey         = regexp.MustCompile(`(?mi)^["']?(threads|program)["']?: *([|>\[{"'#\r]|$)`)
)

// Of tells the type of the file that begins with head.
func Of(head []byte) Type {
	const gzipMagic = "\x1f\x8b"
	if bytes.HasPrefix(head, []byte(trace.Magic[:4])) || bytes.HasPrefix(head, []byte(gzipMagic)) {
		return Trace
	}
	text := bytes.TrimSpace(Text(head[:min(len(head), HeadBytes)]))
	switch {
	case bytes.IndexByte(text, 0) >= 0 && !utf8.Valid(text):
		return Binary
	case bytes.HasPrefix(text, []byte("[")) && bytes.Contains(text, []byte(`"ph"`)):
		return Trace
	case pythonStatement.Match(text) && !workKey.Match(text):
		return Program
	}
	found, cut := byKeys(text)
	// Another tool's trace may open with any amount of its own data.
	if cut && len(head) >= HeadBytes && !bytes.Contains(bytes.ToLower(text), []byte(`"steps"`)) {
		return Trace
	}
	return found
}

// Text decodes a file that has a byte-order mark to UTF-8, and returns any other as it is.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return text
}

// byKeys looks for a telling key at the top level of a JSON object. Cut is true if the text ended before one came.
func byKeys(text []byte) (found Type, cut bool) {
	tokens := json.NewDecoder(bytes.NewReader(text))
	opening, _ := tokens.Token()
	if opening != json.Delim('{') {
		return Experiment, false
	}
	for {
		key, err := tokens.Token()
		switch key {
		case "traceEvents", "otherData", "meta", "profiles":
			return Trace, false
		case "course", "parts":
			return Course, false
		case "origin", "checksum", "diagnosis", "experiment":
			return Report, false
		case json.Delim('}'):
			return Experiment, false
		}
		if err == nil {
			err = tokens.Decode(new(json.RawMessage))
		}
		if err != nil {
			return Experiment, errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
}
