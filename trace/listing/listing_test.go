package listing

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gilscope/trace"
)

func TestRead(t *testing.T) {
	dir := t.TempDir() + "/"
	for name, text := range map[string]string{"app.py": "\ufeffdef f():\r\n\tif x:\r\n\r\n\t\ty()\r\n", "secret.txt": "key\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(dir+"folder.py", 0o700); err != nil {
		t.Fatal(err)
	}
	later := time.Now().Add(time.Hour)
	got := Read(trace.Frame{Dir: dir, File: "app.py", Line: 4}, 2, later)
	if got.First != 2 || got.Changed || !slices.Equal(got.Lines, []string{"if x:", "", "    y()"}) {
		t.Errorf("%+v", got)
	}
	if got := Read(trace.Frame{Dir: dir, File: "app.py", Line: 1}, 0, time.Unix(1, 0)); !got.Changed || got.Lines[0] != "def f():" {
		t.Errorf("%+v", got)
	}
	for _, frame := range []trace.Frame{
		{File: "app.py"}, {File: "app.py", Line: 5}, {File: "secret.txt", Line: 1}, {File: "folder.py", Line: 1}, {File: "gone.py", Line: 1},
	} {
		frame.Dir = dir
		if got := Read(frame, 1, later); got != nil {
			t.Errorf("%+v gives %+v", frame, got)
		}
	}
}

func TestLocateRefusesToGuess(t *testing.T) {
	meta := &trace.Meta{
		Functions: []trace.FunctionInfo{{Name: "f", File: "a.py", Dir: "/one/"}, {Name: "f", File: "a.py", Dir: "/two/"}},
		Stacks:    []trace.Stack{{Caller: -1, Line: 1}, {Caller: -1, Line: 2}, {Caller: -1, Function: 1, Line: 2}},
	}
	for line, want := range map[int]bool{1: true, 2: false, 3: false} {
		if got, found := Locate(meta, trace.Frame{Function: "f", File: "a.py", Line: line}); found != want || found && got.Dir != "/one/" {
			t.Errorf("line %d: %+v, %v", line, got, found)
		}
	}
}
