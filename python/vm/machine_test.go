package vm_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/pythontest"
	"gilscope/python/vm"
)

var versions = map[string]vm.Config{
	"2.7": {Dialect: compile.Python27}, "3.9": {Dialect: compile.Python39}, "3.10": {Dialect: compile.Python310},
	"3.13": {Dialect: compile.Python313}, "3.14t": {Dialect: compile.Python314, FreeThreaded: true},
}

func start(t testing.TB, r *pythontest.Run, source string) *pythontest.Run {
	t.Helper()
	err := r.Start(source)
	if e, ok := errors.AsType[*object.Exception](err); ok {
		t.Fatalf("%s\n%s", r.Thread.FormatException(e), source)
	} else if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return r
}

func languagePrograms(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../testdata/language/*.py")
	programs := map[string]string{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		programs[filepath.Base(path)] = string(source)
	}
	if len(programs) == 0 {
		t.Fatal("no programs")
	}
	return programs
}

// A log is a watcher that writes down what it is told.
type log struct{ entries []string }

func (l *log) Line(_ *vm.Thread, line int) { l.entries = append(l.entries, fmt.Sprint(line)) }

func (l *log) Access(_ *vm.Thread, a vm.Access) { l.entries = append(l.entries, describe(a)) }

func describe(a vm.Access) string {
	text := []string{"global ", "cell ", "attribute ", "item ", "method "}[a.Kind] + a.Name
	if a.Key.IsInt() {
		text += fmt.Sprint(a.Key.Int())
	}
	if a.Write {
		text += "="
	}
	if a.Value.IsInt() {
		text += fmt.Sprint(a.Value.Int())
	}
	return strings.TrimSpace(text)
}

// history sums up a run: its output, and the moment and line of every call of its host.
func history(r *pythontest.Run, source string) string {
	calls := fnv.New64()
	r.OnCheck = func(thread *vm.Thread) { fmt.Fprintln(calls, r.Time, r.Ticked, thread.Line()) }
	r.OnShare = func(thread *vm.Thread, a vm.Access) { fmt.Fprintln(calls, r.Time+thread.Pending(), describe(a)) }
	err := r.Start(source)
	return fmt.Sprintf("%d ns, %d ticks, calls %x, %v\n%s", r.Time, r.Ticked, calls.Sum64(), err, &r.Output)
}

// The watched machine never uses the quick loop, so this also holds that loop to the plain one.
func TestNeitherWatchingNorBudgetsChangeARun(t *testing.T) {
	for name, source := range languagePrograms(t) {
		for version, config := range versions {
			plain, whole := &pythontest.Run{Config: config, Budget: 130, Ticks: 7}, &pythontest.Run{Config: config, Budget: object.Unlimited}
			config.Watcher = new(log)
			want, got := history(plain, source), history(&pythontest.Run{Config: config, Budget: 130, Ticks: 7}, source)
			if got != want {
				t.Errorf("%s on %s: watched %.60q, and otherwise %.60q", name, version, got, want)
			}
			history(whole, source)
			if plain.Time != whole.Time || plain.Ticked != whole.Ticked || plain.Output.String() != whole.Output.String() {
				t.Errorf("%s on %s: %d ns and %d ticks in parts, but %d and %d at once",
					name, version, plain.Time, plain.Ticked, whole.Time, whole.Ticked)
			}
		}
	}
}

const countdown = "def count(n):\n while n > 0:\n  n -= 1\ncount(%d)"

func TestACountdownTakesWhatTheMachineSays(t *testing.T) {
	for version, config := range versions {
		config.Countdown = 50_000
		short := start(t, &pythontest.Run{Config: config}, fmt.Sprintf(countdown, 1000))
		long := start(t, &pythontest.Run{Config: config}, fmt.Sprintf(countdown, 101_000))
		if turn := (long.Time - short.Time) / 100; turn < 49_990 || turn > 50_010 {
			t.Errorf("%s: a turn takes %d ps", version, turn)
		}
		if ticks := (long.Ticked - short.Ticked) / 100_000; version == "2.7" && ticks != 3 {
			t.Errorf("a turn has %d ticks, for a comparison, a subtraction and a jump", ticks)
		}
	}
}

func TestTheHostIsCalledAtTheFirstCheckPointPastTheBudget(t *testing.T) {
	for version, config := range versions {
		config.Countdown = 50_000
		r := &pythontest.Run{Config: config, Budget: 1000}
		var last, calls int64
		r.OnCheck = func(*vm.Thread) {
			if gap := r.Time - last; calls > 0 && (gap < 1000 || gap > 1050) {
				t.Errorf("%s: %d ns between calls", version, gap)
			}
			last, calls = r.Time, calls+1
		}
		start(t, r, fmt.Sprintf(countdown, 2000))
		if calls < 80 {
			t.Errorf("%s: %d calls", version, calls)
		}
	}
	r := &pythontest.Run{Config: versions["2.7"], Ticks: 100}
	var calls int64
	r.OnCheck = func(*vm.Thread) {
		calls++
		if r.Ticked != 100*calls {
			t.Fatalf("call %d is at tick %d", calls, r.Ticked)
		}
	}
	start(t, r, fmt.Sprintf(countdown, 2000))
}

func TestACheckCanRaise(t *testing.T) {
	r := &pythontest.Run{Config: versions["3.13"], Budget: 10_000}
	r.OnCheck = func(*vm.Thread) { panic(object.KeyboardInterrupt.New()) }
	start(t, r, "try:\n while True: pass\nexcept KeyboardInterrupt:\n print('stopped')")
	if r.Output.String() != "stopped\n" {
		t.Error(r.Output.String())
	}
}

const sharing = `n, items = 0, [5]
class Box: pass
def work(box):
    global n
    n += 1
    for i in (0,):
        items[i] += 2
    box.x = len(items)
    pass
    items.append(lambda: box)
work(Box())
`

func TestTheWatcherIsToldOfLinesAndAccesses(t *testing.T) {
	want := "5, global n, global n=1, 6, 7, global items, item 0, item 0=7, 6, 8, global len, global items, method, " +
		"cell box, attribute x=1, 9, 10, global items, method append="
	for version, config := range versions {
		watcher := new(log)
		config.Watcher = watcher
		start(t, &pythontest.Run{Config: config}, sharing)
		if got := strings.Join(watcher.entries[slices.Index(watcher.entries, "5"):], ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", version, got, want)
		}
	}
}

func TestOnlyWhatOthersMayHaveSeenIsShared(t *testing.T) {
	r := &pythontest.Run{Config: versions["3.14t"]}
	var shared []string
	r.OnShare = func(thread *vm.Thread, a vm.Access) {
		if len(thread.Stack()) == 2 {
			shared = append(shared, describe(a))
		}
	}
	start(t, r, "def f():\n global g\n own = [1]\n own[0] = len(own)\n g = own\n own[0] = 2\nf()")
	if got := strings.Join(shared, ", "); got != "global g=, item 0=2" {
		t.Error(got)
	}
}

func TestFramesShowTheirVariables(t *testing.T) {
	r := &pythontest.Run{Config: versions["3.13"], Budget: 50_000}
	var seen []string
	r.OnCheck = func(thread *vm.Thread) {
		for frame := range thread.Calls() {
			seen = append(seen, fmt.Sprint(frame.Code.Name, ":", frame.Line))
			for _, v := range frame.Variables() {
				seen = append(seen, fmt.Sprint(v.Name, "=", v.Value.Int(), v.Cell != nil))
			}
		}
		panic(&object.Limit{Kind: object.WorkLimit})
	}
	_ = r.Start("def outer(a):\n def inner(b):\n  while a: pass\n  unset = 1\n del outer.__doc__\n (inner, inner := 0)[0](2)\nouter(1)")
	if got := strings.Join(seen, " "); got != "inner:3 b=2 false a=1 true outer:6 a=1 true inner=0 false <module>:7" {
		t.Error(got)
	}
}

func TestACloneIsWholeAndApart(t *testing.T) {
	original := start(t, &pythontest.Run{Config: versions["3.13"]}, `
class Counter:
    total = 0
    def __init__(self): self.n, self.log = 0, []
    def add(self):
        self.n += 1
        Counter.total += 1
        self.log.append(self)
class Names(dict): pass
def numbers():
    i = 0
    while True:
        i += 1
        yield i
def closure():
    n = 0
    def step():
        nonlocal n
        n += 1
        return n
    return step
def advance():
    global text
    c.add()
    text += "x"
    names[c] += 1
    print(c.n, Counter.total, len(c.log), c.log[0] is c, next(g), step(), len(text), names[c], next(items), type(c) is Counter)
c, g, step, text, items = Counter(), numbers(), closure(), "x" * 100, iter([1, 2, 3, 4])
names = Names({c: 0})
advance()
`)
	const second, third = "2 2 2 True 2 2 102 2 2 True\n", "3 3 3 True 3 3 103 3 3 True\n"
	var clones sync.WaitGroup
	for range 4 {
		clones.Go(func() {
			r, config := new(pythontest.Run), original.Config
			config.Host = r
			err := r.Continue(original.Machine.Clone(config), "advance()\nadvance()")
			if err != nil || r.Output.String() != second+third {
				t.Error(err, r.Output.String())
			}
		})
	}
	clones.Wait()
	original.Output.Reset()
	err := original.Continue(original.Machine, "advance()")
	if err != nil || original.Output.String() != second {
		t.Error(err, original.Output.String())
	}
}

func BenchmarkPrograms(b *testing.B) {
	paths, _ := filepath.Glob("../../bench/python/*/*.py")
	for _, path := range paths {
		if filepath.Base(filepath.Dir(path)) == "unseen" { // nothing may be tuned to these, the build's profile included
			continue
		}
		source, _ := os.ReadFile(path)
		if strings.Contains(string(source), "import threading") { // which needs a host, and so only make bench runs it
			continue
		}
		b.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(b *testing.B) {
			for b.Loop() {
				start(b, &pythontest.Run{Config: versions["3.13"]}, string(source))
			}
		})
	}
}
