package spec

import (
	"fmt"
	"strings"
	"testing"
)

const withConstants = `"""Not one:
HIDDEN = 1
"""
THREADS = 2  # 线程数
DELAY: float = .5
N=1_000
LOCKED = False
SEED = -3
lower = 1
NAME = "text"
SUM = 1 + 1
TWICE = 1
TWICE = 2
A = B = 3
if N:
    INNER = 1
`

func programOf(t *testing.T, text string) *Experiment {
	t.Helper()
	e, err := ParseProgram([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestConstantsAreNumbersInCapitalsAtTheTopLevel(t *testing.T) {
	const want = "[{THREADS int 2 2 4 10} {DELAY float .5 0.5 5 15} {N int 1_000 1000 6 2} {LOCKED bool False 0 7 9} {SEED int -3 -3 8 7}]"
	for _, text := range []string{withConstants, "\ufeff" + strings.ReplaceAll(withConstants, "\n", "\r\n")} {
		if got := fmt.Sprint(programOf(t, text).Program.Constants()); got != want {
			t.Errorf("got %s", got)
		}
	}
	if got := Source("N = 1\ndef (").Constants(); got != nil {
		t.Errorf("a program that does not parse has %v", got)
	}
}

func TestSettingAConstantRewritesItsLine(t *testing.T) {
	e := programOf(t, withConstants)
	edited, err := e.With("THREADS=16", " DELAY = 1e-3 ", "LOCKED=true", "SEED=9", "CORES=3")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer("= 2  #", "= 16  #", ".5", "1e-3", "False", "True", "-3", "9").Replace(withConstants)
	if string(edited.Program) != want || edited.Seed != e.Seed || edited.Cores != 3 || string(e.Program) != withConstants {
		t.Errorf("got %+v", edited)
	}
	if !edited.Program.SameButForConstants(e.Program) || e.Program.SameButForConstants(e.Program+"pass\n") {
		t.Error("SameButForConstants is wrong")
	}
}

func TestAConstantTakesNoCode(t *testing.T) {
	e := programOf(t, withConstants)
	for edit, want := range map[string]string{
		"THREADS=print(1)": "is a number", "THREADS=1\nimport os": "is a number", "THREADS=": "is a number", "THREADS=True": "is a number",
		"THREADS=007": "is a number", "N=1e999": "is a number", "LOCKED=1": "True or False",
		"THREAD=2": `did you mean "THREADS"`, "TWICE=3": "no such constant",
	} {
		if _, err := e.With(edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", edit, err)
		}
	}
	if _, err := programOf(t, "pass").With("N=1"); err == nil || !strings.Contains(err.Error(), "no constants") {
		t.Errorf("got %v", err)
	}
}
