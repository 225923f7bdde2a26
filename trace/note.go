package trace

import (
	"slices"

	"gilscope/internal/words"
)

// A Note is something that a reader must know to judge a trace. Every view shows it.
type Note struct {
	Kind NoteKind `json:"kind"`
	words.Stored
}

// NoteKind says what a Note is about.
type NoteKind string

// The kinds of note.
const (
	NotHonoured NoteKind = "not-honoured" // the machine could not do what the experiment asks
	NotRecorded NoteKind = "not-recorded" // the trace lacks something that happened
	GILOff      NoteKind = "gil-off"      // a free-threaded build ran without its GIL
	GILOn       NoteKind = "gil-on"       // a free-threaded build turned its GIL on
	Damaged     NoteKind = "damaged"      // the file was cut off, or had to be mended
	Assumed     NoteKind = "assumed"      // a part of the run was not simulated, but described
	Remark      NoteKind = "remark"
)

// Notes are a trace's notes, in the order in which they were made.
type Notes []Note

// Add makes a note, and reports whether it is new. It leaves other copies of the list as they were.
func (n *Notes) Add(kind NoteKind, id words.ID, values ...any) bool {
	note := Note{kind, words.Store(words.New(id, values...))}
	isNew := !slices.ContainsFunc(*n, func(old Note) bool { return old.Text == note.Text })
	if isNew {
		*n = append(slices.Clip(*n), note)
	}
	return isNew
}

// Messages has each note, to be shown in any language.
func (n Notes) Messages() (messages []words.Message) {
	for _, note := range n {
		if note.ID == "" {
			note.Stored = identify(note.Text, 2)
		}
		messages = append(messages, note.Message())
	}
	return messages
}
