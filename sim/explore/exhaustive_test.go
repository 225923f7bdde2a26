package explore

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/sim/schedule"
)

// A plain director knows nothing of conflicts: at every place for a switch, it tries every thread that can run.
type plain struct {
	choices, counts []int
	depth           int
	// used is whether the thread has touched anything shared since its last choice. If not, that choice covers this one.
	used bool
}

func (p *plain) Pause(t *schedule.Thread) {
	if t.CanSwitch && p.used {
		t.Yield()
	}
}

func (p *plain) Use(t *schedule.Thread) {
	if t.Blocked() && (!t.Run().Alone() || t.Use.Timeout == system.Forever) {
		t.Yield()
		t.Use.Waited = true
	}
	// The library's own books, and the names of functions, are the same in every order.
	p.used = p.used || t.Use.Site == nil || !t.Python.InLibrary() && isShared(t)
}

func isShared(t *schedule.Thread) bool {
	frame := t.Python.Stack()[0]
	name := ""
	if frame.Instruction.Op == compile.LoadGlobal {
		name = frame.Code.Names[frame.Instruction.Arg]
	}
	return frame.Code.Name != "<module>" && len(name) <= 1
}

func (p *plain) Next(r *schedule.Run) *schedule.Thread {
	ready := slices.DeleteFunc(slices.Clone(r.Threads), func(t *schedule.Thread) bool { return !t.CanRun() })
	if r.Exited || len(ready) == 0 {
		return nil
	}
	p.used = false
	// The main thread of these programs only starts the others and waits, so it may as well go first.
	if ready[0].ID == 0 || len(ready) == 1 {
		return ready[0]
	}
	if p.depth == len(p.choices) {
		p.choices, p.counts = append(p.choices, 0), append(p.counts, len(ready))
	}
	p.depth++
	return ready[p.choices[p.depth-1]]
}

// advance moves on to the next schedule, and reports whether there is one.
func (p *plain) advance() bool {
	p.depth, p.used = 0, false
	for last := len(p.choices) - 1; last >= 0; last-- {
		if p.choices[last]++; p.choices[last] < p.counts[last] {
			return true
		}
		p.choices, p.counts = p.choices[:last], p.counts[:last]
	}
	return false
}

// exhaust returns the fewest switches for each outcome, or nil if there are more schedules than the most.
func exhaust(t *testing.T, python, source string, most int) map[string]int {
	t.Helper()
	p, err := load(experiment(t, python, source))
	if err != nil {
		t.Fatal(err)
	}
	m := schedule.NewMachine(p, nil)
	defer m.Close()
	outcomes, director := map[string]int{}, &plain{}
	for more := true; more; more = director.advance() {
		r := m.Run(director, schedule.Options{})
		if most--; most < 0 {
			return nil
		}
		if r.Err != nil {
			t.Fatal(r.Err)
		}
		key := describe(&Outcome{Stdout: string(r.Stdout), Ending: endingOf(r), Exception: exceptionOf(r)})
		if fewest, seen := outcomes[key]; !seen || r.Switches() < fewest {
			outcomes[key] = r.Switches()
		}
	}
	return outcomes
}

func describe(o *Outcome) string { return fmt.Sprintf("%s %q %s", o.Ending, o.Stdout, o.Exception) }

// Shared names have one letter.
const prelude = `import threading, time, itertools
class Box:
    k = 0
    def __init__(self): self.v = 0
def same(value): return value
x = y = 0
o, s, d, z = Box(), [0], {0: 0}, set()
i, j = iter([1, 2, 3]), itertools.count()
a, b = threading.Lock(), threading.Lock()
c, e, m = threading.Condition(), threading.Event(), threading.Semaphore(1)
seen = [[], [], []]
`

// Each family is statements that bear on each other. see notes a value for the output.
var families = [][]string{
	{"x += 1", "x = same(x) + 2", "y = x", "x = y + 1", "see(x)", "see(x + y)", "if x: y = 5", "print(x)", "assert x < 2", "time.sleep(1)"},
	{"with a: x += 1", "with a: x = same(x) + 1", "with a, b: y = 1", "with b, a: see(y)", "with a, b: same(0)", "with b, a: same(0)",
		"see(a.locked())", "x = 3\nwith a: y = 2", "see((x, y))", "a.acquire()", "with b: print(x)",
		"if a.acquire(False): a.release()\nelse: see(0)", "if b.acquire(timeout=1): b.release()\nelse: see(1)"},
	{"e.set()", "e.clear()", "see(e.wait(1))", "e.wait()", "see(e.is_set())", "with c: c.notify()", "with c: see(c.wait(1))",
		"with c: c.wait()", "m.acquire()", "m.release()", "see(m.acquire(False))"},
	{"s.append(1)", "s[0] += 1", "see(len(s))", "see(s[-1])", "see(str(s))", "if s: s.pop()", "see(sum(s))", "see([9] + s)", "see([0] == s)",
		"see(f'{s}')", "see(1 in s)", "s.insert(0, 7)", "see(list(map(str, s)))", "see(max(s, default=0))", "see('%s' % s)", "see(tuple(s))",
		"see(sorted(s))", "see([*s])", "see(s[:])", "see(bool(s))", "see(not s)", "del s[:1]", "see(any(s))", "see(list(enumerate(s)))",
		"list(map(s.append, [4]))", "s.append(*[5])", "s.extend(map(same, [6, 7]))", "s.sort(key=same)", "see(str([s]))", "see([s] == [[0]])"},
	{"d[1] = 1", "d[2] = 2", "d[0] = d.get(0, 0) + 1", "see(1 in d)", "see(d.get(1))", "see(list(d))", "d.pop(0, 0)", "see(len(d))",
		"if 1 not in d: d[1] = 5", "del d[0]", "see(dict(d))", "see(str(d))", "d.setdefault(1, 3)", "see(list(d.values()))", "see({**d})",
		"z.add(1)", "see(1 in z)", "see(len(z))", "see({1} & z)", "see(str(z))", "see({1} == z)", "see({0: 0} == d)"},
	{"o.v += 1", "see(o.v)", "o.w = 1", "see(hasattr(o, 'w'))", "setattr(o, 'v', 4)", "see(getattr(o, 'v'))", "type(o).k += 1", "see(o.k)",
		"o.k = 9", "see(sorted(vars(o)))", "o.__dict__['v'] = 6", "see(next(i, 0))", "see(next(j))", "for _ in i: see(_)", "see(j.__next__())",
		"see(list(map(next, [j])))", "for _ in enumerate(i): see(_)"},
}

func randomProgram(random *rand.Rand) string {
	family := families[random.IntN(len(families))]
	if random.IntN(4) == 0 {
		family = slices.Concat(family, families[random.IntN(2)])
	}
	source := prelude
	threads := 2 + random.IntN(4)/3
	for thread := range threads {
		source += fmt.Sprintf("def work%d(see):\n    global x, y\n", thread)
		for range 1 + random.IntN(5-threads) {
			source += "    " + strings.ReplaceAll(family[random.IntN(len(family))], "\n", "\n    ") + "\n"
		}
	}
	source += "works = [work0, work1" + strings.Repeat(", work2", threads-2) + "]\n" +
		"threads = [threading.Thread(target=work, args=[own.append]) for work, own in zip(works, seen)]\n"
	return source + "for each in threads: each.start()\nfor each in threads: each.join()\nprint(seen, x, y, s, d, z, o.v, o.k)\n"
}

// GILSCOPE_PROGRAMS asks for more programs than the usual few, from GILSCOPE_SEED on.
func TestTheReducedSearchFindsWhatAPlainOneDoes(t *testing.T) {
	t.Parallel()
	programs, most := 80, 400
	if n, err := strconv.Atoi(os.Getenv("GILSCOPE_PROGRAMS")); err == nil {
		programs, most = n, 5000
	}
	compared, several, longer := 0, 0, 0
	first, _ := strconv.Atoi(os.Getenv("GILSCOPE_SEED"))
	seeds := []int{413, 508, 2408, 7032} // Two use an instance's __dict__, and two leave several threads at one lock.
	for i := range programs {
		seeds = append(seeds, first+i)
	}
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		source, python := randomProgram(random), []string{"2.7", "3.9", "3.10", "3.13", "3.13", "3.14", "3.14t"}[random.IntN(7)]
		want := exhaust(t, python, source, most)
		if want == nil || len(want) >= maxOutcomes {
			continue
		}
		report, got := explored(t, python, source), map[string]int{}
		for i := range report.Outcomes {
			o := &report.Outcomes[i]
			got[describe(o)] = o.Switches
			if o.Switches > want[describe(o)] && !o.Timeout && !strings.Contains(source[len(prelude):], "(1)") {
				longer++
				t.Errorf("seed %d on %s: %s takes %d switches (%s), and could take %d\n%s",
					seed, python, describe(o), o.Switches, o.Schedule, want[describe(o)], source[len(prelude):])
			}
		}
		gotKeys, wantKeys := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))
		if !report.Complete || !slices.Equal(gotKeys, wantKeys) {
			t.Errorf("seed %d on %s: complete is %t, with\n%s\nbut a plain search finds\n%s\n%s",
				seed, python, report.Complete, strings.Join(gotKeys, "\n"), strings.Join(wantKeys, "\n"), source[len(prelude):])
		}
		compared++
		if len(want) > 1 {
			several++
		}
	}
	t.Logf("%d programs compared, %d of them with several outcomes; %d examples are not the shortest", compared, several, longer)
	if several < programs/10 {
		t.Errorf("only %d of %d programs have several outcomes", several, programs)
	}
}
