package bytecode_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gilscope/python/compile"
	"gilscope/sim/bytecode"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func isLocal(name string) bool { return name >= "x" }

// diary is an Env that notes what happens to it.
type diary struct {
	locals, globals map[string]int64
	notes           []string
}

func (d *diary) note(parts ...any)               { d.notes = append(d.notes, fmt.Sprint(parts...)) }
func (d *diary) Load(name string) int64          { d.note("load ", name); return d.globals[name] }
func (d *diary) Store(name string, v int64)      { d.note("store ", name, " ", v) }
func (d *diary) LoadLocal(name string) int64     { return d.locals[name] }
func (d *diary) StoreLocal(name string, v int64) { d.locals[name] = v }
func (d *diary) Pushed(v int64)                  { d.note("push ", v) }
func (d *diary) Popped(v int64)                  { d.note("pop ", v) }

// run uses the values that testdata/oracle.py does.
func run(source string, dialect compile.Dialect) (code []bytecode.Instruction, result int64, notes []string, err error) {
	statement, err := bytecode.Parse(source)
	if err != nil {
		return nil, 0, nil, err
	}
	code, err = statement.Compile(dialect, isLocal)
	var frame bytecode.Frame
	env := diary{locals: map[string]int64{"x": 3, "y": -7, "z": 2}, globals: map[string]int64{"g": 11, "h": -5}}
	for i := 0; i < len(code) && err == nil; i++ {
		err = frame.Execute(&code[i], &env)
	}
	return code, frame.Result, env.notes, err
}

func randomExpression(r *rand.Rand, depth int) string {
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[r.IntN(len(words))]
	}
	switch kind := r.IntN(8); {
	case depth == 0 || kind == 0:
		return pick("x y z x y g h 0 1 2 7 255 256 1_000 0x10")
	case kind == 1:
		return pick("- + ~") + randomExpression(r, depth-1)
	case kind < 4:
		return "(" + randomExpression(r, depth-1) + ")"
	}
	return randomExpression(r, depth-1) + pick("+ - * // % & | ^ << >>") + randomExpression(r, depth-1)
}

func soundStatements(t *testing.T) []string {
	r := rand.New(rand.NewPCG(1, 2))
	statements := []string{"z = (x + y) * 10", "g += 1", "z = x", "g = x", "z += y", "z = 1 + 2 * 3"}
	for len(statements) < 1500 {
		target := []string{"z = ", "g = ", "g += ", "z -= ", "g //= ", "z <<= "}[r.IntN(6)]
		source := target + randomExpression(r, r.IntN(5))
		if _, _, _, err := run(source, compile.Python27); err != nil {
			continue
		}
		statement, err := bytecode.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		statements = append(statements, statement.Python(func(name string) string { return name }))
	}
	return statements
}

func TestAgainstRealInterpreters(t *testing.T) {
	statements := soundStatements(t)
	for _, version := range spectest.Versions {
		t.Run(version, func(t *testing.T) {
			dialect := (&spec.Experiment{Python: version}).Behaviour().Dialect
			oracle := exec.CommandContext(t.Context(), spectest.Python(t, version), "testdata/oracle.py")
			oracle.Stdin, oracle.Stderr = strings.NewReader(strings.Join(statements, "\n")), t.Output()
			output, err := oracle.Output()
			if err != nil {
				t.Fatal(err)
			}
			answers := json.NewDecoder(bytes.NewReader(output))
			for _, source := range statements {
				var want struct {
					Code   []string
					Result int64
					Ticks  *int
				}
				code, result, _, err := run(source, dialect)
				if err := errors.Join(err, answers.Decode(&want)); err != nil {
					t.Fatalf("%s: %v", source, err)
				}
				var listing []string
				ticks := 0
				for _, in := range code {
					listing = append(listing, in.String())
					if in.Checks {
						ticks++
					}
				}
				if !slices.Equal(listing, want.Code) || result != want.Result {
					t.Errorf("%s\n got %q = %d\nwant %q = %d", source, listing, result, want.Code, want.Result)
				}
				if want.Ticks != nil && ticks != *want.Ticks {
					t.Errorf("%s: %d ticks, want %d", source, ticks, *want.Ticks)
				}
			}
		})
	}
}

func TestCheckPointsOfAnIncrement(t *testing.T) {
	old, none := []bool{true, false, true, true}, make([]bool, 4)
	for dialect, want := range map[compile.Dialect][]bool{
		compile.Python27: old, compile.Python39: old, compile.Python310: none, compile.Python314: none,
	} {
		code, _, notes, err := run("g += 1  # shared", dialect)
		if err != nil || !slices.EqualFunc(code, want, func(in bytecode.Instruction, checks bool) bool { return in.Checks == checks }) {
			t.Errorf("dialect %d: %#v, %v; want checks %v", dialect, code, err, want)
		}
		if got := strings.Join(notes, ", "); got != "load g, push 11, push 1, pop 1, pop 11, push 12, pop 12, store g 12" {
			t.Errorf("dialect %d: %s", dialect, got)
		}
	}
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		"":                                 "expected an assignment",
		"x + 1":                            "expected an assignment",
		"if = 1":                           "expected an assignment",
		"x == 1":                           `unexpected "=="`,
		"x = (1":                           "ends too soon",
		"x = f(1)":                         `unexpected "("`,
		"x = 1.5":                          `unexpected "1.5"`,
		"x = 010":                          `unexpected "010"`,
		"x = y ** 2":                       `unexpected "**"`,
		"x = y / 2":                        "use //",
		"x = 1\ny = 2":                     "one line",
		"x = 1 // 0":                       "division by zero",
		"x %= z - 2":                       "division by zero",
		"x <<= y":                          "negative count",
		"x <<= 62":                         "64 bits",
		"x <<= 64":                         "64 bits",
		"x *= 1 << 62":                     "64 bits",
		"x += 9223372036854775807":         "64 bits",
		"x = -(-9223372036854775807 - 1)":  "64 bits",
		"x = " + strings.Repeat("(", 1000): "too long",
	} {
		if _, _, _, err := run(source, compile.Python313); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %q", source, err, want)
		}
	}
}

func FuzzStatement(f *testing.F) {
	f.Add("z = (x + y) * 10")
	f.Add("总数 -= -0x1f >> ~g # note")
	f.Fuzz(func(t *testing.T, source string) {
		statement, err := bytecode.Parse(source)
		if err != nil {
			return
		}
		_, want, _, wantErr := run(source, compile.Python27)
		tidy := statement.Python(func(name string) string { return name })
		if _, got, _, err := run(tidy, compile.Python314); len(tidy) <= bytecode.MaxSource && (got != want || (err == nil) != (wantErr == nil)) {
			t.Errorf("%q gives %d, %v, but %q gives %d, %v", source, want, wantErr, tidy, got, err)
		}
	})
}
