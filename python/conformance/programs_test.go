package conformance

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/python/compile"
	"gilscope/python/pythontest"
	"gilscope/python/vm"
)

var (
	firstSeed = flag.Int("first", 0, "the seed of the first generated program")
	programs  = flag.Int("programs", 1000, "how many programs to generate")
)

// A watcher notes the lines that run.
type watcher struct{ lines []int }

func (w *watcher) Line(_ *vm.Thread, line int) { w.lines = append(w.lines, line) }
func (*watcher) Access(*vm.Thread, vm.Access)  {}

// A program means the same in every dialect and mode, so each seed also picks one of those.
func runFor(seed int) *pythontest.Run {
	run := &pythontest.Run{Budget: []int64{0, 1, 100}[seed%3]}
	run.Config.Dialect = compile.Dialect(seed / 4 % int(compile.Python315+1))
	run.Config.FreeThreaded = run.Config.Dialect >= compile.Python313 && seed%7 < 3
	if seed%5 == 0 || run.Config.Dialect == compile.Python313 {
		run.Config.Watcher = &watcher{}
	}
	return run
}

func TestGeneratedProgramsPrintWhatCPythonDoes(t *testing.T) {
	g, prelude := parseGrammar(read(t, "testdata/programs.txt")), read(t, "testdata/prelude.py")
	sources := make([]string, *programs)
	for i := range sources {
		sources[i] = prelude + g.program(*firstSeed+i)
	}
	var answers []struct {
		Output string
		Lines  []int
	}
	ask(t, "3.13", sources, &answers, "testdata/run.py")
	for i, source := range sources {
		seed := *firstSeed + i
		run := runFor(seed)
		err := run.Start(source)
		if got := run.Output.String(); err != nil || got != answers[i].Output {
			t.Errorf("seed %d: %v\n%s\n%s", seed, err, difference(got, answers[i].Output), source[len(prelude):])
		}
		if w, ok := run.Config.Watcher.(*watcher); ok && run.Config.Dialect == compile.Python313 {
			if fault := compareLines(source, w.lines, answers[i].Lines); fault != "" {
				t.Errorf("seed %d: %s\n%s", seed, fault, source[len(prelude):])
			}
		}
	}
}

func difference(got, want string) string {
	ours, theirs := strings.Split(got+"\n", "\n"), strings.Split(want+"\n", "\n")
	i := 0
	for i < min(len(ours), len(theirs))-1 && ours[i] == theirs[i] {
		i++
	}
	return fmt.Sprintf("in line %d of the output\n got %s\nwant %s", i+1, ours[i], theirs[i])
}

// idle matches the lines that do the work of passing on an exception, which in CPython has no line.
var idle = regexp.MustCompile(`^ *(try:|except)`)

// compareLines wants our lines among CPython's, in order. The machine passes over a few that do nothing, such as "pass".
func compareLines(source string, got, want []int) string {
	text := strings.Split(source, "\n")
	isIdle := func(line int) bool { return idle.MatchString(text[line-1]) }
	got, want = slices.Compact(slices.DeleteFunc(got, isIdle)), slices.Compact(slices.DeleteFunc(want, isIdle))
	if len(got) < len(want)*4/5 {
		return fmt.Sprintf("it ran %d lines, and CPython %d", len(got), len(want))
	}
	for i, line := range got {
		at := slices.Index(want, line)
		if at < 0 {
			return fmt.Sprintf("CPython did not run %q\n\nafter %q", text[line-1], text[got[max(i-1, 0)]-1])
		}
		want = want[at+1:]
	}
	return ""
}
