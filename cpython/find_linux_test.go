package cpython

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
)

// pretend puts only these releases on PATH, in this order. Each can do nothing but name itself.
func pretend(t *testing.T, releases string) {
	var dirs []string
	for release := range strings.FieldsSeq(releases) {
		dir := t.TempDir()
		text := fmt.Sprintf("#!/bin/sh\necho CPython %s \"$0\"\n", release)
		if err := os.WriteFile(filepath.Join(dir, "python"+minorOf(release)), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
		dirs = append(dirs, dir)
	}
	t.Setenv("PATH", strings.Join(dirs, ":"))
	t.Setenv("HOME", t.TempDir())
	t.Setenv("PYENV_ROOT", "")
}

func TestFindPrefersTheReleaseThatBehavesAsAsked(t *testing.T) {
	for _, c := range []struct {
		asked, installed, want string
		noted                  bool
	}{
		{"3.13", "3.13.0 3.14.1 3.13.5", "3.13.5", false},
		{"3.13.0", "3.13.5 3.13.0", "3.13.0", false},
		{"3.13t", "3.13.5 3.13.0t 3.13.2t", "3.13.2t", false},
		{"3.13", "3.14.1 3.13.0", "3.13.0", true},
		{"3.13.0", "3.13.5", "3.13.5", true},
		{"3.9", "3.7.1 3.8.1", "3.8.1", true},
		{"3.14", "3.99.0 3.14.0rc1", "3.14.0rc1", false},
	} {
		pretend(t, c.installed)
		python, err := Find(t.Context(), c.asked)
		if err != nil || python.Release != c.want {
			t.Errorf("%+v: found %v, %v", c, python, err)
		}
		e := spectest.Parse(t, `{python: "`+c.asked+`", cores: 1, threads: [steps: [io: 1ms]]}`)
		if notes := newFilter(e, python, []int{0}, nil).meta.Notes; (len(notes) > 0) != c.noted {
			t.Errorf("%+v: the notes are %v", c, notes)
		}
	}
}
