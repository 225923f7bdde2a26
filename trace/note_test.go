package trace

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"gilscope/internal/words"
)

func TestANoteIsStoredAsAnIDWithValues(t *testing.T) {
	var notes Notes
	if !notes.Add(Damaged, "note.intact_part", 1500*Microsecond, ErrDamaged) || notes.Add(Damaged, "note.intact_part", "1.5 ms", ErrDamaged) {
		t.Error("a note must be added once")
	}
	const want = `[{"kind":"damaged","text":"Only the intact part is shown, which ends at 1.5 ms: the file is damaged.",` +
		`"id":"note.intact_part","values":[{"text":"1.5 ms"},{"text":"the file is damaged","id":"file.damaged"}]}]`
	if got, _ := json.Marshal(notes); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestStoredNotesShowInChinese(t *testing.T) {
	for stored, want := range map[string]string{
		`"text":"Worded otherwise.","id":"note.signalled","values":[{"text":"SIGINT"}]`:                        "程序被 SIGINT 终止。",
		`"text":"From a newer gilscope.","id":"note.newer","values":[{"text":"1"}]`:                            "From a newer gilscope.",
		`"text":"Partly new.","id":"note.unrecorded","values":[{"text":"a"},{"text":"why","id":"note.newer"}]`: "a 未被记录：why。",
		`"text":"python3 (pid 7) was not recorded: it is statically linked."`:                                  "python3 (pid 7) 未被记录：它是静态链接的。",
		`"text":"The experiment asks for Python 3.9, and ran on 3.13.1."`:                                      "实验要求 Python 3.9，实际使用的是 3.13.1。",
		`"text":"Nobody knows this."`: "Nobody knows this.",
	} {
		var notes Notes
		if err := json.Unmarshal([]byte("[{"+stored+"}]"), &notes); err != nil {
			t.Fatal(err)
		}
		if got := notes.Messages()[0]; got.In("zh") != want || got.String() != notes[0].Text {
			t.Errorf("%s shows as %v", stored, got.Text())
		}
	}
}

// This also fails for an id that has left the catalogues, or whose values have changed.
func TestEveryOldNoteIsKnown(t *testing.T) {
	for line := range strings.Lines(oldNotesText) {
		id, sentence, _ := strings.Cut(strings.TrimSpace(line), " ")
		old := identify(strings.ReplaceAll(sentence, "*", "77"), 2)
		chinese := old.Message().In("zh")
		if old.ID != words.ID(id) || !strings.ContainsFunc(chinese, func(r rune) bool { return unicode.Is(unicode.Han, r) }) ||
			strings.Contains(chinese, "{") || strings.Count(chinese, "77") != strings.Count(sentence, "*") {
			t.Errorf("%s is taken for %s, and shows as %s", id, old.ID, chinese)
		}
	}
}

func TestANoteIsRestoredOnlyToADepth(t *testing.T) {
	stored := words.Stored{Text: "x"}
	for range 40 {
		stored = words.Stored{Text: "x", ID: "record.needs_python", Values: []words.Stored{stored}} // which repeats its value
	}
	if size := len(stored.Message().In("zh")); size > 1000 {
		t.Errorf("the note has %d bytes", size)
	}
}
