package tracetest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gilscope/trace"
)

// Text returns the trace in a form for people to read and write, in fixtures.
// It is the Meta as JSON, then a line for each event:
//
//	1.5µs hog-1 release check value=100
//	9µs io on-core object=1
//	2ms - end finished
func Text(t *trace.Trace) string {
	var text strings.Builder
	_ = json.NewEncoder(&text).Encode(t.Meta) // a Meta holds nothing that JSON cannot
	for _, e := range t.Events {
		text.WriteString(t.Meta.Line(e) + "\n")
	}
	return text.String()
}

// ParseText reads the text form. It skips blank lines and those that start with #.
func ParseText(text string) (*trace.Trace, error) {
	t := &trace.Trace{Meta: new(trace.Meta)}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(t.Meta); err != nil {
		return nil, fmt.Errorf("a trace's text starts with its meta as JSON: %w", err)
	}
	for line := range strings.Lines(text[decoder.InputOffset():]) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0][0] == '#' {
			continue
		}
		e, err := parseLine(t.Meta, words)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", strings.TrimSpace(line), err)
		}
		t.Events = append(t.Events, e)
	}
	return t, nil
}

func parseLine(m *trace.Meta, words []string) (e trace.Event, err error) {
	if len(words) < 3 {
		return e, fmt.Errorf("an event needs a time, a thread and a kind")
	}
	at, err := time.ParseDuration(words[0])
	if err != nil {
		return e, err
	}
	kind := numberOf(words[2], func(n uint8) string { return trace.Kind(n).String() })
	if kind < 0 || kind >= trace.Kinds {
		return e, fmt.Errorf("no kind of event is called %q", words[2])
	}
	e.At, e.Kind = trace.Time(at), trace.Kind(kind)
	e.Thread, err = m.ParseThread(words[1])
	if err != nil {
		return e, err
	}
	for _, word := range words[3:] {
		if err := parseField(&e, word); err != nil {
			return e, err
		}
	}
	return e, nil
}

func parseField(e *trace.Event, word string) error {
	detail := numberOf(word, func(n uint8) string { return trace.Event{Kind: e.Kind, Detail: n}.DetailName() })
	if detail >= 0 {
		e.Detail = uint8(detail)
		return nil
	}
	key, digits, _ := strings.Cut(word, "=")
	n, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case err == nil && key == "value":
		e.Value = n
	case err == nil && key == "object" && n == int64(int32(n)):
		e.Object = int32(n)
	case err == nil && key == "detail" && n == int64(uint8(n)):
		e.Detail = uint8(n)
	default:
		return fmt.Errorf("%s has no %q", e.Kind, word)
	}
	return nil
}

// numberOf returns the first number that has a name, or -1.
func numberOf(name string, nameOf func(uint8) string) int {
	for n := range 256 {
		if nameOf(uint8(n)) == name {
			return n
		}
	}
	return -1
}
