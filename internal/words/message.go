// Package words holds every sentence that Go shows to a user, in every language.
//
// A message is an id with values:
//
//	words.New("finding.starvation", name, waited, passes)
//	words.Error("sweep.too_many_points", n, maxPoints)
//
// Its wording is in catalog/LANGUAGE/AREA.yaml, where AREA is the id up to its dot:
//
//	sweep.too_many_points: the sweep has {1} points; the limit is {2}
//
// {1} stands for the first value. A value may be another message, an error, a length of time, a
// list, or anything that fmt can print. {1:,} groups the digits of a count, and any other format is
// one of fmt's verbs, as in {1:q} or {1:.1f}. Wording that depends on a count, which must be the
// first value, is given by plural form (zero, one, two, few, many, other) or by exact number:
//
//	words.times: {1: once, 2: twice, other: "{1:,} times"}
//
// The area "timeline" is JSON, because the page imports it too.
//
// Write each id as one literal, or as "area."+name, so that the tests can check the code against
// the catalogues.
package words

import (
	"encoding/json"
	"reflect"
	"slices"
)

// An ID names a message. Traces store the ids of their notes, so those never change.
type ID string

// A Message is something to say, in no language yet. The zero Message says nothing.
type Message struct {
	ID     ID
	Values []any
}

// New makes a message. It is worded only when it is shown, so the values must not change.
func New(id ID, values ...any) Message { return Message{id, values} }

// Plain makes a message of one value, such as a name or an error.
func Plain(value any) Message { return New("words.plain", value) }

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.ID == "" }

// Equal reports whether two messages say the same.
func (m Message) Equal(other Message) bool { return reflect.DeepEqual(m, other) }

// Then appends a sentence, if there is one.
func (m Message) Then(next Message) Message {
	return Join("words.sentences", slices.DeleteFunc([]Message{m, next}, Message.IsZero))
}

// Join folds a list into one message, with a message that joins two values.
func Join[T any](pair ID, items []T) Message {
	var joined Message
	for _, item := range items {
		if joined.IsZero() {
			joined = Plain(item)
		} else {
			joined = New(pair, joined, item)
		}
	}
	return joined
}

// List separates items as a language does within a sentence.
func List[T any](items []T) Message { return Join("words.list", items) }

// String is the message in English.
func (m Message) String() string { return m.In(English) }

// Text is the message in every language.
func (m Message) Text() Text {
	text := Text{}
	for _, language := range Languages {
		text[language] = m.In(language)
	}
	return text
}

// MarshalJSON writes the message's Text.
func (m Message) MarshalJSON() ([]byte, error) { return json.Marshal(m.Text()) }

// UnmarshalJSON reads a Text.
func (m *Message) UnmarshalJSON(data []byte) error {
	text := Text{}
	*m = Plain(text)
	return json.Unmarshal(data, &text)
}

// Text is finished wording by language, such as a lesson's author writes.
type Text map[Language]string

// In falls back on English.
func (t Text) In(language Language) string {
	if t[language] == "" {
		return t[English]
	}
	return t[language]
}

// String is the text in English.
func (t Text) String() string { return t[English] }

// A Phrase can be shown in any language. An error type of your own should be one: give it an In method.
type Phrase interface{ In(Language) string }

// Error makes an error that carries a message. It wraps every error among the values, as fmt's %w does.
func Error(id ID, values ...any) error { return &failure{New(id, values...)} }

type failure struct{ Message }

func (f *failure) Error() string { return f.String() }

func (f *failure) Unwrap() []error {
	var causes []error
	for _, value := range f.Values {
		if cause, ok := value.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}
