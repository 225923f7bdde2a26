package compile_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"gilscope/internal/words"
	. "gilscope/python/compile"
	"gilscope/python/syntax"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// failure compiles a program, and returns nil if all is well.
func failure(t *testing.T, source string, dialect Dialect) *syntax.Error {
	t.Helper()
	code, err := Compile("program", source, dialect)
	if err == nil {
		err = verify(code)
	}
	var failure *syntax.Error
	if err != nil && !errors.As(err, &failure) {
		t.Fatalf("%v, in\n%.2000s", err, source)
	}
	return failure
}

type verdict struct {
	Type, Message string
	Line          int
}

// verdicts asks Python 3.14, whose grammar is ours. A program that it accepts gets nil.
func verdicts(t *testing.T, programs []string) (all []*verdict) {
	input, _ := json.Marshal(programs)
	ask(t, "3.14", "verdicts.py", string(input), &all)
	return all
}

func TestTheStandardLibraryCompiles(t *testing.T) {
	for dialect, version := range map[Dialect]string{Python39: "3.9", Python314: "3.14"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			var files []string
			ask(t, version, "library.py", "", &files)
			compiled := 0
			for _, file := range files {
				switch err := failure(t, read(t, file), dialect); {
				case err == nil:
					compiled++
				case err.Type != "":
					t.Errorf("%s: %v", file, err)
				}
			}
			t.Logf("%d of %d files compile, and the rest are refused", compiled, len(files))
			if compiled < max(100, len(files)*95/100) {
				t.Errorf("only %d of %d files compile", compiled, len(files))
			}
		})
	}
}

func TestBrokenProgramsFailAsInCPython(t *testing.T) {
	programs := strings.Split(read(t, "testdata/broken.txt"), "--\n")
	for i, want := range verdicts(t, programs) {
		got := failure(t, programs[i], Python314)
		if want == nil || got == nil || got.Type != want.Type || got.Line != want.Line {
			t.Errorf("%s got %v\nwant %+v", programs[i], got, want)
		}
	}
}

var tokenForm = regexp.MustCompile(`\w+|[^\w\s]|\n *`)

// damage removes, doubles or replaces a token.
func damage(r *rand.Rand, source string) string {
	tokens := tokenForm.FindAllStringIndex(source, -1)
	at, other := tokens[r.IntN(len(tokens))], tokens[r.IntN(len(tokens))]
	token := source[other[0]:other[1]]
	return source[:at[0]] + []string{"", token, token + " " + source[at[0]:at[1]]}[r.IntN(3)] + source[at[1]:]
}

func TestDamagedProgramsFailAsInCPython(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	samples := strings.Split(read(t, "testdata/grammar.py"), "\n\n\n")
	programs := make([]string, 8000)
	for i := range programs {
		programs[i] = damage(r, samples[r.IntN(len(samples))]+"\n")
	}
	rejected, sameLine := 0, 0
	for i, want := range verdicts(t, programs) {
		switch got := failure(t, programs[i], Dialect(i%len(versions))); {
		case got != nil && got.Type == "" || strings.Contains(programs[i], "<>"): // refused, or Python 2
		case (got == nil) != (want == nil):
			t.Errorf("%s got %v\nwant %+v", programs[i], got, want)
		case got != nil:
			rejected++
			if got.Line == want.Line {
				sameLine++
			}
		}
	}
	t.Logf("%d of %d errors are at the same line", sameLine, rejected)
	if sameLine < rejected*98/100 {
		t.Errorf("only %d of %d errors are at the same line", sameLine, rejected)
	}
}

func TestShortTextsCannotMakeEndlessWork(t *testing.T) {
	inFinallyBlocks := func(source string) string {
		for range 25 {
			source = "try:\n pass\nfinally:\n " + strings.ReplaceAll(source, "\n", "\n ")
		}
		return source
	}
	long, names := strings.Repeat("a", 100000), "v"
	for i := range 9999 {
		names += fmt.Sprint(",v", i)
	}
	for _, source := range []string{
		inFinallyBlocks("x = 1"),
		inFinallyBlocks("global " + names),
		inFinallyBlocks("x = '" + long + "'"),
		inFinallyBlocks("x = 0x" + long),
		inFinallyBlocks("x." + long),
		"def f(" + names + "): " + strings.Repeat("lambda:", 900) + "(" + names + ")",
		"def " + long + "(): " + strings.Repeat("lambda:0,", 9999),
		"class " + long + ": " + strings.ReplaceAll(names, "v", "__v"),
	} {
		if err := failure(t, source, Python313); err == nil || !strings.Contains(err.Error(), "the limit is 1,048,576 steps") {
			t.Errorf("%.40q: %v", source, err)
		}
	}
}

func TestErrorsNameTheirPlaceAndCause(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\nif x = 1: pass":                         "line 2, column 6: SyntaxError: invalid syntax. Maybe you meant '=='",
		"名字 = 1 $ 2":                                    "line 1, column 8: SyntaxError: invalid character '$'",
		"def f():\n    return 1\n  x = 2":               "line 3, column 3: IndentationError: unindent does not match",
		"print(“a”)":                                    "column 7: SyntaxError: “ (U+201C) is a curly quote",
		"print（1）":                                      "（ (U+FF08) is a full-width character; type ( instead",
		"if x:\n\u00a0\u00a0pass":                       "line 2, column 1: SyntaxError: U+00A0 is a no-break",
		"x = 1 – 2":                                     "is a dash",
		">>> x = 1":                                     "remove the prompts",
		"```python\nx = 1\n```":                         "Markdown",
		"x = 1\n# caf\xe9":                              "line 2, column 1: SyntaxError: the program is not UTF-8",
		"\xff\xfex\x00":                                 "not UTF-8",
		"def f[T](x: T):\n print(T)":                    "line 2: the type parameter T is supported only in annotations",
		"x = 1\ny = 2j":                                 "line 2: complex numbers are not supported",
		"\nx = t'{a}'":                                  "line 2: template strings are not supported",
		`x = "\N{DASH}"`:                                `line 1: \N in a string is not supported`,
		`x = "\ud800"`:                                  "line 1: a surrogate",
		strings.Repeat("#", syntax.MaxSource+1):         "the limit is 256 KiB",
		strings.Repeat("(", 100000):                     "too many nested parentheses",
		strings.Repeat("f'{", 50000):                    "too many nested parentheses",
		strings.Repeat("-", 100000) + "1":               "the limit is 1,000 levels",
		strings.Repeat("not ", 50000) + "1":             "the limit is 1,000 levels",
		strings.Repeat("lambda:", 30000) + "1":          "the limit is 1,000 levels",
		strings.Repeat("a+", 100000) + "1":              "the limit is 1,000 levels",
		strings.Repeat("a**", 50000) + "1":              "the limit is 1,000 levels",
		strings.Repeat("a.", 100000) + "a":              "the limit is 1,000 levels",
		"if a:0\n" + strings.Repeat("elif a:0\n", 9999): "the limit is 1,000 levels",
		"with " + strings.Repeat("a,", 500) + "a:0":     "too many statically nested blocks",
		"x = " + strings.Repeat("9", 5000):              "Exceeds the limit (4300 digits)",
	} {
		err := failure(t, source, Python313)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %q", source, err, want)
		} else if chinese := err.In(words.Language("zh")); !strings.HasPrefix(chinese, fmt.Sprintf("第 %d 行", err.Line)) {
			t.Errorf("%.40q: %s", source, chinese)
		}
	}
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	source := read(t, "testdata/grammar.py")
	want := mustCompile(t, source, Python313)
	for name, saved := range map[string]string{
		"CRLF":            strings.ReplaceAll(source, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(source, "\n", "\r"),
		"BOM":             "\ufeff" + source,
		"tabs":            strings.ReplaceAll(source, "    ", "\t"),
		"no last newline": strings.TrimSpace(source),
		"all indented":    "  " + strings.ReplaceAll(source, "\n", "\n  "),
	} {
		if !reflect.DeepEqual(mustCompile(t, saved, Python313), want) {
			t.Errorf("%s changes the code", name)
		}
	}
}

func TestPython2FormsMeanWhatTheirSuccessorsDo(t *testing.T) {
	for old, successor := range map[string]string{
		`print "a", x`:                   `__print__("a", x)`,
		`print "%d" % x,`:                `__print__("%d" % x, newline=False)`,
		`print ("%d") % x`:               `__print__("%d" % x)`,
		"print x\nprint":                 "__print__(x)\n__print__()",
		`print >>f, x`:                   `__print__(x, file=f)`,
		`x = 10L <> y`:                   `x = 10 != y`,
		`raise E, "text"`:                `raise E("text")`,
		"try: f()\nexcept E, e: g(e)":    "try: f()\nexcept E as e: g(e)",
		"try: f()\nexcept E, Other: g()": "try: f()\nexcept (E, Other): g()",
	} {
		if !reflect.DeepEqual(mustCompile(t, old, Python27), mustCompile(t, successor, Python27)) {
			t.Errorf("%q is not %q", old, successor)
		}
	}
}

func FuzzCompile(f *testing.F) {
	for i, sample := range strings.Split(read(f, "testdata/grammar.py"), "\n\n\n") {
		for dialect := range uint8(len(versions)) {
			f.Add(sample, dialect+uint8(i))
		}
	}
	f.Add("def f(x):\n while True:\n  if x: break", uint8(Python39))
	f.Fuzz(func(t *testing.T, source string, dialect uint8) {
		d := Dialect(int(dialect) % len(versions))
		if err := failure(t, source, d); err == nil {
			mustCompile(t, source, d).ListLine(1)
		} else if err.Line < 1 || err.Line > len(syntax.Lines(source)) || err.Column < 1 {
			t.Errorf("%v is outside the program", err)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	source := read(b, "testdata/grammar.py")
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if _, err := Compile("program", source, Python313); err != nil {
			b.Fatal(err)
		}
	}
}
