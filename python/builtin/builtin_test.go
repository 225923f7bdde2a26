package builtin_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/pythontest"
	"gilscope/python/vm"
)

// Real CPython judges results and messages, in python/oracle. These tests are of what it cannot judge.

const imports = "import bisect, collections, functools, heapq, itertools, json, math, operator, random, re\n"

func mustRun(t *testing.T, r *pythontest.Run, source string) {
	t.Helper()
	if err := r.Start(imports + source); err != nil {
		t.Fatalf("%s: %v", source, err)
	}
}

func TestLimits(t *testing.T) {
	for kind, sources := range map[object.LimitKind][]string{
		object.IntLimit: {
			"10**10**10", "1 << 10**9", "2 ** 2**70", "math.factorial(10**9)", "math.comb(10**9, 10**8)", "random.getrandbits(10**9)",
			"int('f' * 10**5, 16)", "int.from_bytes(b'a' * 10**5)", "n = 3\nwhile True: n *= n",
		},
		object.StringLimit: {
			"'a' * 10**12", "b'a' * 10**12", "bytes(10**12)", "bytearray(10**12)", "'a'.center(10**12)", "'1'.zfill(10**12)",
			"f'{1:1000000000000}'", "'%*d' % (10**12, 1)", "format(1.0, '.2000000000f')", "'\\t'.expandtabs(10**9)", "(1).to_bytes(10**12)",
			"s = 'a' * 10**5; s.replace('a', s)", "s = 'a' * 10**4; s.join(s)", "repr(['a' * 10**5] * 10**3)",
			"repr('\\0' * 10**6)", "ascii('é' * 400_000)", "repr(bytes(10**6))",
			"json.dumps(['a' * 10**5] * 10**3)", "s = 'a' * 10**5; re.sub('a', s, s)", "s = 'a' * 10**5; s.translate({97: s})",
		},
		object.MemoryLimit: {
			"[0] * 10**12", "(0, 1) * 2**62", "list(range(10**12))", "list(itertools.count())", "a = [1]\nwhile True: a += a",
			"a = []; a.extend(itertools.count())", "s = set(); s.update(itertools.count())", "collections.deque(itertools.count())",
			"dict(enumerate(itertools.count()))", "itertools.product('a', repeat=10**12)", "itertools.tee('a', 10**12)",
			"('ab,' * 300_000).split(',')", "('a\\n' * 400_000).splitlines()",
		},
		object.WorkLimit: {
			"sum(itertools.repeat(1))", "max(range(10**18))", "1.5 in range(10**18)", "all(iter(int, 1)) or any(iter(int, 1))",
			"next(filter(None, itertools.repeat(0)))", "collections.deque(itertools.count(), 0)", "pow(3, 10**9000, 10**9000 + 1)",
			"re.match('(a+)+b', 'a' * 99)", "t = ()\nfor _ in range(99): t = (t, t)\nhash(t)", "collections.deque('a', 1) * 10**18",
			"a, b = [], []\nfor _ in range(99): a, b = [a, a], [b, b]\na == b", "next(itertools.islice(itertools.count(), 10**18, None))",
		},
	} {
		for _, source := range sources {
			limits := object.Limits{Work: 10e9, Memory: 4 << 20, StringBytes: 1 << 20, IntBits: 1 << 16}
			if kind == object.WorkLimit {
				limits.Work = 10e6
			}
			r := pythontest.Run{Config: vm.Config{Limits: limits}}
			err := r.Start(imports + source)
			if limit, ok := errors.AsType[*object.Limit](err); !ok || limit.Kind != kind {
				t.Errorf("%s: got %v, want the limit on %s", source, err, kind)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, feature := range map[string]string{
		"complex(1)":                "complex",
		"(-8) ** 0.5":               "complex",
		"memoryview(b'')":           "memoryview",
		"eval('1')":                 "eval",
		"math.gamma(2)":             "math.gamma",
		"'a'.encode('utf-16')":      "encode('utf-16')",
		"chr(0xd800)":               "chr(0xd800)",
		"range(2**70)":              "range(2**63)",
		`re.compile(r'\N{DASH}')`:   `re.compile('\\N{DASH}')`,
		"random.binomialvariate(1)": "random.binomialvariate",
	} {
		err := new(pythontest.Run).Start(imports + "try: " + source + "\nexcept BaseException: pass")
		if refusal, ok := errors.AsType[*object.Refusal](err); !ok || refusal.Feature != feature || refusal.Line != 2 {
			t.Errorf("%s: got %v, want a refusal of %s on line 2", source, err, feature)
		}
	}
}

// measure returns the time and the check points of a statement, with n items in a, s and d.
func measure(t *testing.T, statement string, n int) (time int64, checks int) {
	t.Helper()
	var r pythontest.Run
	mustRun(t, &r, fmt.Sprintf("a = [i * 7919 %% 10007 for i in range(%d)]; s = 'ab,' * len(a); d = dict.fromkeys(a)", n))
	r.Time, r.Budget = 0, 1
	r.OnCheck = func(*vm.Thread) { checks++ }
	if err := r.Continue(r.Machine, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return r.Time, checks
}

func TestCallsAreAtomicAndCostMoreOnMore(t *testing.T) {
	for _, statement := range []string{
		"sorted(a)", "a.sort(key=abs)", "sum(a)", "max(a)", "list(a)", "a[:]", "a + a", "-1 in a", "a.count(1)", "a == a[:]", "repr(a)",
		"a.insert(0, 1)", "set(a)", "d.copy()", "list(d.items())", "list(map(str, a))", "s.split(',')", "s.upper()", "s.find('xy')",
		"s.replace('a', 'b')", "'-'.join(s)", "s * 9", "7 ** len(s)", "heapq.heapify(a)", "collections.deque(a)", "json.dumps(a)",
		"re.findall('b', s)", "functools.reduce(operator.add, a)", "math.fsum(a)", "list(itertools.chain(a))",
	} {
		short, few := measure(t, statement, 100)
		long, many := measure(t, statement, 10_000)
		if long < 5*short || many != few {
			t.Errorf("%s: %d ns and %d check points on 100 items, %d ns and %d on 10,000", statement, short, few, long, many)
		}
	}
	if _, checks := measure(t, "sorted(a, key=lambda x: x)", 100); checks < 100 {
		t.Errorf("a key function in Python passed only %d check points", checks)
	}
}

// Without a GIL, CPython copies a container under its lock, so another thread gets one chance to run and not one an item.
func TestCopiesAreAtomicWithoutAGIL(t *testing.T) {
	for _, statement := range []string{
		"list(d)", "list(d.items())", "[*d.values()]", "[].extend(d)", "sorted(s)", "dict(d)", "set(d)", "set(s)",
	} {
		r := pythontest.Run{Config: vm.Config{FreeThreaded: true}}
		mustRun(t, &r, "d = dict.fromkeys(range(100)); s = set(d)")
		shares := 0
		r.OnShare = func(*vm.Thread, vm.Access) { shares++ }
		if err := r.Continue(r.Machine, statement); err != nil || shares == 0 || shares > 9 {
			t.Errorf("%s: %d uses of shared data, %v", statement, shares, err)
		}
	}
}

// Go may fuse a multiplication with an addition, and its math package differs by processor. These results must not.
func TestFloatsAreTheSameEverywhere(t *testing.T) {
	var r pythontest.Run
	mustRun(t, &r, `
random.seed(1)
results = []
for _ in range(500):
    x, y = random.uniform(0.1, 9), random.gauss(0, 1)
    results += [x * y + x, x ** y, x % y, x // y, sum([x, y, 0.1]), round(x, 3), random.expovariate(x), math.log(x, 3), math.sin(x * y),
        math.hypot(x, y), math.atan2(x, y), math.degrees(x), math.sumprod([x, y], [y, x]), math.fsum([x, y]), math.remainder(x, y)]
print(hash(tuple(results)))`)
	if got, want := r.Output.String(), "5791657646374650611\n"; got != want {
		t.Errorf("the checksum is %q, want %q", got, want)
	}
}

// Seen on CPython 2.7.18, 3.9.18, 3.12.1, 3.13.16 and 3.14.8.
func TestWhichValueADefaultDictKeeps(t *testing.T) {
	for dialect, want := range map[compile.Dialect]string{
		compile.Python27: "last", compile.Python312: "last", compile.Python313: "first", compile.Python314: "first",
	} {
		r := pythontest.Run{Config: vm.Config{Dialect: dialect}}
		mustRun(t, &r, "d = collections.defaultdict(lambda: d.setdefault(1, 'first') and 'last'); print(d[1])")
		if r.Output.String() != want+"\n" {
			t.Errorf("%v keeps the %s", dialect, r.Output.String())
		}
	}
}

type recorder struct{ writes, reads []object.Value }

func (*recorder) Line(*vm.Thread, int) {}

func (r *recorder) Access(_ *vm.Thread, access vm.Access) {
	if access.Write {
		r.writes = append(r.writes, access.Object)
	} else {
		r.reads = append(r.reads, access.Object)
	}
}

func TestWatcherSeesReadsAndWrites(t *testing.T) {
	for statement, writes := range map[string]bool{
		"x = [1]; len(x)": false, "x = [1]; sum(x)": false, "x = [1]; x.count(1)": false, "x = [1]; [] + x": false,
		"x = {1: 2}; x.get(1)": false, "x = {1: 2}; list(x.items())": false, "x = {1}; set().union(x)": false,
		"x = [1]; list(enumerate(x))": false, "x = [1]; next(reversed(x))": false, "x = [1]; [1] == x": false,
		"x = [1]; x.pop()": true, "x = [1]; x.sort()": true, "x = []; heapq.heappush(x, 1)": true, "x = []; bisect.insort(x, 1)": true,
		"x = {}; x.setdefault(1)": true, "x = set(); x.add(1)": true, "x = collections.deque(); x.appendleft(1)": true,
		"x = collections.defaultdict(int); x[1]": true, "x = bytearray(); x.append(1)": true,
	} {
		setUp, use, _ := strings.Cut(statement, "; ")
		var watcher recorder
		r := pythontest.Run{Config: vm.Config{Watcher: &watcher}}
		mustRun(t, &r, setUp)
		watcher = recorder{}
		if err := r.Continue(r.Machine, use); err != nil {
			t.Fatal(err)
		}
		x := r.Machine.Main().Dict.GetName("x")
		if wrote := slices.Contains(watcher.writes, x); wrote != writes || !wrote && !slices.Contains(watcher.reads, x) {
			t.Errorf("%s: wrote is %v, and read is %v", statement, wrote, slices.Contains(watcher.reads, x))
		}
	}
}

// Each copy of a heap must go on from the same state, whatever the others did before.
func TestObjectsAreCopiedWithTheHeap(t *testing.T) {
	var r pythontest.Run
	mustRun(t, &r, `
from itertools import *
random.seed(1)
line, table, members, data = collections.deque("abc"), collections.defaultdict(list, a=[]), {1, 2}, bytearray(b"ab")
cached, bound = functools.cache(lambda n: [n]), functools.partial(list.append, [])
streams = [
    iter(line.copy()), iter({1: 2, 3: 4}.items()), iter({1, 2}), iter("abc"), iter(b"ab"), iter(bytearray(b"ab")), reversed([1, 2]),
    enumerate("ab"), zip("ab", "cd"), map(str, [1, 2]), filter(None, "ab"), iter([1, 2, 3].pop, 0), count(), cycle("ab"), chain("a", "b"),
    islice("abc", 3), accumulate([1, 2]), pairwise("abc"), zip_longest("a", "bc"), *tee("ab"), product("ab", "c"), permutations("ab"),
    map(operator.itemgetter(0), groupby("aab")), re.finditer(".", "ab"),
]`)
	const use = `
table["a"].append(1); cached(1).append(2); bound(1)
print([next(s) for s in streams], line.pop(), table, members.pop(), data.pop(), cached(1), bound.args, random.random())`
	var outputs []string
	for range 2 {
		var other pythontest.Run
		config := r.Machine.Config()
		config.Host = &other
		if err := other.Continue(r.Machine.Clone(config), use); err != nil {
			t.Fatal(err)
		}
		outputs = append(outputs, other.Output.String())
	}
	if err := r.Continue(r.Machine, use); err != nil || outputs[0] != outputs[1] || outputs[0] != r.Output.String() {
		t.Errorf("the copies printed %q, and the original %q, %v", outputs, r.Output.String(), err)
	}
}

// Whatever it is given, a native function ends in a result or in one of Python's failures, never in one of Go's.
func TestAnyArguments(t *testing.T) {
	var r pythontest.Run
	r.Config.Limits = object.Limits{Work: 1e12, Memory: 64 << 20, StringBytes: 1 << 12, IntBits: 1 << 12}
	mustRun(t, &r, `
import builtins
owner = None
class Clearing:
    def __index__(self):
        getattr(owner, "clear", int)()
        return 1
    def __eq__(self, other): return not self.__index__()
    __lt__, __hash__ = __eq__, __index__
def values():
    return [None, True, 0, -1, 2, -2**63, 2**70, 1.5, math.nan, "", "é b", b"a", bytearray(b"ab"), [2, Clearing(), 1], (1, "a"), {"a": 1},
        {1, Clearing()}, range(3), slice(1, None), slice(Clearing(), None, -2), len, Clearing(), collections.deque([2, Clearing()]),
        collections.OrderedDict(a=1), collections.defaultdict(int), {1: 2}.items(), re.compile("(a)|b"), re.match("(a)|b", "b"),
        math, itertools, operator, heapq, bisect, builtins]
skipped = {"print", "input", "id", "exit", "quit", "super", "delattr", "setattr", "__build_class__", "__import__", "__init_subclass__"}
plain = len(values()) - 6
calls = [(i, name) for i, v in enumerate(values()) for name in dir(v) if name not in skipped and name[0].islower() | (i < plain)]
calls = [(i, name) for i, name in calls if not hasattr(object, name) and callable(getattr(values()[i], name, None))]
random.seed(1)
def try_some(i, name):
    global owner
    for count in (0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3):
        fresh = values()
        owner = fresh[i]
        try:
            result = getattr(owner, name)(*random.choices(fresh[:plain], k=count))
            repr(next(result) if hasattr(result, "__next__") else result)
        except Exception:
            pass`)
	count := object.QuickLen(r.Machine.Main().Dict.GetName("calls"))
	if count < 800 {
		t.Fatalf("found only %d functions", count)
	}
	for i := range count {
		err := r.Continue(r.Machine, fmt.Sprintf("try_some(*calls[%d])", i))
		_, refused := errors.AsType[*object.Refusal](err)
		limit, limited := errors.AsType[*object.Limit](err)
		if err != nil && !refused && (!limited || limit.Kind == object.WorkLimit) {
			t.Fatalf("function %d: %v", i, err)
		}
	}
}
