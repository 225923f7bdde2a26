package trace

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Text returns the trace in a form for people to read and write, in fixtures
// and error messages. It is the Meta as JSON, then a line for each event:
//
//	1.5µs hog-1 release check value=100
//	9µs io on-core object=1
//	2ms - end finished
//
// A thread goes by its name, or by @ and its number. Zeros are left out.
func (t *Trace) Text() string {
	var text strings.Builder
	_ = json.NewEncoder(&text).Encode(t.Meta) // a Meta holds nothing that JSON cannot
	for _, e := range t.Events {
		text.WriteString(t.Meta.Line(e) + "\n")
	}
	return text.String()
}

// Line returns one event in the text form.
func (m *Meta) Line(e Event) string {
	words := []string{time.Duration(e.At).String(), m.threadWord(e.Thread), e.Kind.String()}
	name := e.DetailName()
	if name != "" {
		words = append(words, name)
	} else if e.Detail != 0 {
		words = append(words, fmt.Sprint("detail=", e.Detail))
	}
	if e.Object != 0 {
		words = append(words, fmt.Sprint("object=", e.Object))
	}
	if e.Value != 0 {
		words = append(words, fmt.Sprint("value=", e.Value))
	}
	return strings.Join(words, " ")
}

// ParseText reads the text form. It skips blank lines and those that start with #.
func ParseText(text string) (*Trace, error) {
	t := &Trace{Meta: new(Meta)}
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
		e, err := t.Meta.parseLine(words)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", strings.TrimSpace(line), err)
		}
		t.Events = append(t.Events, e)
	}
	return t, nil
}

func (m *Meta) parseLine(words []string) (e Event, err error) {
	if len(words) < 3 {
		return e, fmt.Errorf("an event needs a time, a thread and a kind")
	}
	at, err := time.ParseDuration(words[0])
	if err != nil {
		return e, err
	}
	kind := slices.Index(kindNames[:], words[2])
	if kind < 0 {
		return e, fmt.Errorf("no kind of event is called %q", words[2])
	}
	e.At, e.Kind = Time(at), Kind(kind)
	e.Thread, err = m.parseThread(words[1])
	if err != nil {
		return e, err
	}
	for _, word := range words[3:] {
		if err := e.parseField(word); err != nil {
			return e, err
		}
	}
	return e, nil
}

func (e *Event) parseField(word string) error {
	detail := slices.Index(detailNames(e.Kind), word)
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

func (m *Meta) threadWord(id ThreadID) string {
	if id == NoThread {
		return "-"
	}
	if int(id) < len(m.Threads) {
		name := m.Threads[id].Name
		if found, err := m.parseThread(name); err == nil && found == id && name != "" && !strings.ContainsFunc(name, unicode.IsSpace) {
			return name
		}
	}
	return fmt.Sprint("@", id)
}

func (m *Meta) parseThread(word string) (ThreadID, error) {
	if word == "-" {
		return NoThread, nil
	}
	if digits, numbered := strings.CutPrefix(word, "@"); numbered {
		id, err := strconv.ParseUint(digits, 10, 16)
		return ThreadID(id), err
	}
	id := slices.IndexFunc(m.Threads, func(t Thread) bool { return t.Name == word })
	if id >= 0 {
		return ThreadID(id), nil
	}
	return 0, fmt.Errorf("no thread is called %q", word)
}
