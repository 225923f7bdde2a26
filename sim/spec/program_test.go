package spec_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func TestAProgramSurvivesItsLinkAndItsYAML(t *testing.T) {
	parts := []string{
		"\n", "\n\n", " ", "\t", "#", "# a: b", "---", "é", "😀", `\/`, `\ud83d\ude00`, "<", "\u2028", "\f", "\x1b", "'",
		"\ufeff", strings.Repeat("long ", 300),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		text := []string{"", "\n", " \n", "\t# first\n"}[random.IntN(4)] + `x = r"""`
		for range random.IntN(8) {
			text += parts[random.IntN(len(parts))]
		}
		text += ` """` + []string{"", "\n", "\n\n", "  # last"}[random.IntN(4)]
		e, err := spec.ParseProgram([]byte(text))
		if err != nil || string(e.Program) != text {
			t.Fatalf("%q: %v", text, err)
		}
		token, _ := e.Token()
		linked, linkErr := spec.ParseToken(token)
		written, yamlErr := spec.Parse(e.YAMLWithCommentsOf([]byte("# mine\ncores: 2")))
		if !reflect.DeepEqual(linked, e) || !reflect.DeepEqual(written, e) {
			t.Fatalf("%q came back as %+v (%v) and %+v (%v)", text, linked, linkErr, written, yamlErr)
		}
	}
}

func TestAProgramIsReadAsPeopleSaveIt(t *testing.T) {
	for _, saved := range []string{"\ufeffx = 1\r\ny = 2\r\n", "x = 1\ry = 2\r"} {
		if e, err := spec.ParseProgram([]byte(saved)); err != nil || e.Program != "x = 1\ny = 2\n" {
			t.Errorf("%q: %+v, %v", saved, e, err)
		}
	}
	_, err := spec.ParseProgram([]byte("x = 1\n# caf\xe9\n"))
	if fault, is := errors.AsType[*spec.Error](err); !is || fault.Line != 2 || !fault.InProgram {
		t.Errorf("Latin-1 gave %v", err)
	}
}

func TestWhatDoesNotGoWithAProgram(t *testing.T) {
	for text, want := range map[string]string{
		"{program: pass, threads: [steps: [io: 1ms]]}":         `threads does not go with "program"`,
		"{program: pass, counters: {n: 1}}":                    `counters does not go with "program"`,
		"{calls: {f: [io: 1ms]}, threads: [steps: [io: 1ms]]}": "and there is none",
		"{program: pass, calls: {f(): [io: 1ms]}}":             "not a dotted name",
		"{program: pass, calls: {f: []}}":                      "the list is empty",
		"{program: pass, calls: {f: [start: a]}}":              "calls.f[0].start: a call cannot have a start step",
		"program: [a]": "expected Python text",
		"program: ' '": "the program is empty",
		"program: " + strings.Repeat("x", spec.MaxProgramBytes+1): "too large",
	} {
		if _, err := spec.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", text, err, want)
		}
	}
}

func TestCallsComeFromAFileOrAnEdit(t *testing.T) {
	e := spectest.Parse(t, "{program: pass, calls: {a.b: [io: 1ms], c: [io: 2ms]}}")
	want := spectest.Parse(t, "{program: pass, calls: {a.b: [io: 3ms], c: [io: 2ms]}}")
	for _, file := range []string{"a.b: [io: 3ms]", "calls:\n  a.b:\n  - io: 3ms"} {
		if got, err := e.WithCalls([]byte(file)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", file, got, err)
		}
	}
	if got, err := e.With("calls.a.b[0].io=3ms"); !reflect.DeepEqual(got, want) {
		t.Errorf("the edit gave %+v, %v", got, err)
	}
}
