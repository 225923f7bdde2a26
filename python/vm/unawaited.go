package vm

import (
	"cmp"
	"maps"
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// CPython warns of a coroutine that never ran when its last reference goes. That moment
// is known only for a call whose result is ignored. Any other is reported at the end.

// An origin is a line of the program that makes coroutines of some name.
type origin struct {
	line int
	name string
}

// expectAwait notes a coroutine that the program has just made by a call.
func (t *Thread) expectAwait(g *Generator, call *site) {
	from := origin{int(call.Line), g.function.qualifiedName}
	rest := t.frame.code.source.Instructions[call.pc:]
	if rest[0].Op == call.Op && rest[1].Op == compile.Pop {
		t.warnNeverAwaited(from)
		return
	}
	g.unstarted = t.machine.unstarted[from]
	if g.unstarted == nil {
		g.unstarted = new(int)
		t.machine.unstarted[from] = g.unstarted
	}
	*g.unstarted++
}

// noteUse says that a coroutine has been run or closed.
func (g *Generator) noteUse() {
	if g.unstarted != nil {
		*g.unstarted--
		g.unstarted = nil
	}
}

// WarnOfUnawaited reports the coroutines that the program has made and never used.
func (t *Thread) WarnOfUnawaited() {
	byLine := func(a, b origin) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.name, b.name)) }
	for _, from := range slices.SortedFunc(maps.Keys(t.machine.unstarted), byLine) {
		if *t.machine.unstarted[from] > 0 {
			t.warnNeverAwaited(from)
		}
	}
}

func (t *Thread) warnNeverAwaited(from origin) {
	t.Try(func() { // CPython only reports an exception from here
		name, file := object.String(from.name), object.String(t.machine.config.File)
		t.CallMethod(t.Import("warnings"), "_never_awaited", name, file, object.Int(from.line))
	})
}
