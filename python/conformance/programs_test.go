package conformance

import (
	"flag"
	"fmt"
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

// A watcher only puts a machine in its slower mode.
type watcher struct{}

func (watcher) Line(*vm.Thread, int)         {}
func (watcher) Access(*vm.Thread, vm.Access) {}

// A program means the same in every dialect and mode, so each seed also picks one of those.
func runFor(seed int) *pythontest.Run {
	run := &pythontest.Run{Budget: []int64{0, 1, 100}[seed%3]}
	run.Config.Dialect = compile.Dialect(seed / 4 % int(compile.Python315+1))
	run.Config.FreeThreaded = run.Config.Dialect >= compile.Python313 && seed%7 < 3
	if seed%5 == 0 {
		run.Config.Watcher = watcher{}
	}
	return run
}

func TestGeneratedProgramsPrintWhatCPythonDoes(t *testing.T) {
	g, prelude := parseGrammar(read(t, "testdata/programs.txt")), read(t, "testdata/prelude.py")
	sources := make([]string, *programs)
	for i := range sources {
		sources[i] = prelude + g.program(*firstSeed+i)
	}
	var outputs []string
	ask(t, "3.13", sources, &outputs, "testdata/run.py")
	for i, source := range sources {
		seed := *firstSeed + i
		run := runFor(seed)
		err := run.Start(source)
		if got := run.Output.String(); err != nil || got != outputs[i] {
			t.Errorf("seed %d: %v\n%s\n%s", seed, err, difference(got, outputs[i]), source[len(prelude):])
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
