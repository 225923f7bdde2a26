package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Line returns one event in the text form, for error messages and fixtures. A thread goes by
// its name, or by @ and its number. Zeros are left out.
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

func (m *Meta) threadWord(id ThreadID) string {
	if id == NoThread {
		return "-"
	}
	if int(id) < len(m.Threads) {
		name := m.Threads[id].Name
		if found, err := m.ParseThread(name); err == nil && found == id && name != "" && !strings.ContainsFunc(name, unicode.IsSpace) {
			return name
		}
	}
	return fmt.Sprint("@", id)
}

// ParseThread returns the thread that a word of the text form stands for.
func (m *Meta) ParseThread(word string) (ThreadID, error) {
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
