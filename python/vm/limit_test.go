package vm_test

import (
	"errors"
	"testing"

	"gilscope/python/object"
	"gilscope/python/pythontest"
	"gilscope/python/vm"
)

func limited() *pythontest.Run {
	r := &pythontest.Run{Config: versions["3.13"]}
	r.Config.Limits = object.Limits{Work: 30e6, Memory: 1 << 20, StringBytes: 1 << 18, IntBits: 1 << 16}
	return r
}

func TestEachLimitEndsARunAndCannotBeCaught(t *testing.T) {
	for statement, want := range map[string]object.LimitKind{
		"while True: pass":                                 object.WorkLimit,
		"sum(range(10**12))":                               object.WorkLimit,
		"-1 in iter(int, 1)":                               object.WorkLimit,
		"fib(100)":                                         object.WorkLimit,
		"10**10**10":                                       object.IntLimit,
		"1 << 10**12":                                      object.IntLimit,
		"while True: n *= n":                               object.IntLimit,
		"'x' * 10**12":                                     object.StringLimit,
		"while True: s += s":                               object.StringLimit,
		"while True: s = f'{s}{s}'":                        object.StringLimit,
		"while True: items.append(1)":                      object.MemoryLimit,
		"while True: items = [items]":                      object.MemoryLimit,
		"while True: items = (items, n)":                   object.MemoryLimit,
		"while True: items = {1: items}":                   object.MemoryLimit,
		"while True: items = Node(items)":                  object.MemoryLimit,
		"while True: items = lambda kept=items: 0":         object.MemoryLimit,
		"while True: items = (x for x in [items])":         object.MemoryLimit,
		"while True: items = slice(items)":                 object.MemoryLimit,
		"while True: items.append(s * 1000)":               object.MemoryLimit,
		"while True: items += items + [1]":                 object.MemoryLimit,
		"list(range(10**12))":                              object.MemoryLimit,
		"list(s * 1000 for _ in range(10**4))":             object.MemoryLimit,
		"[0] * 10**12":                                     object.MemoryLimit,
		"{i: i for i in range(10**12)}":                    object.MemoryLimit,
		"while True: items.append(type('A', (Node,), {}))": object.MemoryLimit,
	} {
		r := limited()
		err := r.Start("def fib(n): return n < 2 or fib(n - 1) + fib(n - 2)\nclass Node:\n def __init__(self, next): self.next = next\n" +
			"n, s, items = 3, 'ab', []\ntry:\n " + statement + "\nexcept BaseException: print('caught')\nfinally: print('finally')")
		limit, ok := errors.AsType[*object.Limit](err)
		if !ok || limit.Kind != want || limit.Line == 0 || r.Output.Len() > 0 {
			t.Errorf("%s: %v %s", statement, err, &r.Output)
		}
	}
}

func TestGarbageIsNotHeldAgainstAProgram(t *testing.T) {
	start(t, limited(), "for i in range(2000): junk = [str(i) * 1000, {i: i}]")
}

func TestRecursionIsAnExceptionWhateverItsRoute(t *testing.T) {
	const prelude = `
def plain(): plain()
def native(x=0): list(map(native, [1]))
def generator(): yield from generator()
def loop():
    for x in loop(): yield x
async def coroutine(): await coroutine()
class A:
    def __init__(self): A()
class B:
    def __getattr__(self, name): return self.other
    def __repr__(self): return repr(self)
    @property
    def p(self): return self.p
class C: pass
C.__call__ = C()
nested, other = [], []
for _ in range(5000): nested, other = [nested], [other]
`
	for _, call := range []string{
		"plain()", "native()", "next(generator())", "next(loop())", "coroutine().send(None)", "A()", "B().x", "repr(B())", "B().p", "C()()",
		"repr(nested)", "nested == other",
	} {
		r := start(t, &pythontest.Run{Config: versions["3.13"]}, prelude+"try: "+call+"\nexcept RecursionError: print('deep')")
		if r.Output.String() != "deep\n" || r.Thread.Depth != 0 || r.Thread.Top != 0 {
			t.Errorf("%s: %q, with %d frames and %d values left", call, &r.Output, r.Thread.Depth, r.Thread.Top)
		}
	}
}

func TestARaisedRecursionLimitMeetsTheLimitOnMemory(t *testing.T) {
	r := start(t, limited(), "def f(): f()")
	r.Machine.RecursionLimit = 1e9
	if limit, ok := errors.AsType[*object.Limit](r.Continue(r.Machine, "f()")); !ok || limit.Kind != object.MemoryLimit {
		t.Error(limit)
	}
}

func TestLongNativeWorkCanBeCancelled(t *testing.T) {
	cancelled := errors.New("cancelled")
	r := &pythontest.Run{Config: versions["3.13"], OnPoll: func(*vm.Thread) { panic(cancelled) }}
	defer func() {
		if failure := recover(); failure != cancelled || r.Time > 3e6 || r.Output.Len() > 0 {
			t.Errorf("%v after %d ns: %s", failure, r.Time, &r.Output)
		}
	}()
	_ = r.Start("try: sum(range(10**15))\nfinally: print('finally')")
}

func TestDroppingAGeneratorThatMustCleanUpIsRefused(t *testing.T) {
	for ending, refused := range map[string]bool{"finally: print()": true, "except KeyError: print()": false} {
		for use, dropped := range map[string]bool{"next(g())": true, "kept = g(); next(kept)": false, "list(g())": false, "g()": false} {
			err := limited().Start("def g():\n try: yield\n " + ending + "\n" + use)
			refusal, ok := errors.AsType[*object.Refusal](err)
			if (err != nil) != (refused && dropped) || err != nil && (!ok || refusal.Line != 2) {
				t.Errorf("%s with %s: %v", use, ending, err)
			}
		}
	}
}

func TestRefusalsNameTheirLineAndFeature(t *testing.T) {
	for statement, want := range map[string]string{
		"type('A', (), {'__del__': print})": "__del__",
		"A.__del__ = print":                 "__del__",
		"import sqlite3":                    "import sqlite3",
		"breakpoint()":                      "breakpoint",
		"A().__class__ = A":                 "__class__ = ...",
		"hasattr(A(), '__reduce_ex__')":     "object.__reduce_ex__",
	} {
		err := limited().Start("class A: pass\ntry:\n " + statement + "\nexcept BaseException: pass")
		if refusal, ok := errors.AsType[*object.Refusal](err); !ok || *refusal != (object.Refusal{Feature: want, Line: 3}) {
			t.Errorf("%s: %v", statement, err)
		}
	}
}
