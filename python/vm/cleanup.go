package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// CPython closes a generator when its last reference goes, which runs its finally clauses.
// There are no reference counts here. A generator that was made for a loop is known to have
// no other reference, and is closed when the loop is left. For any other the moment is
// not known, so a program that drops one with something left to do is refused.

// lend notes that the result of a call goes straight to a loop.
func lend(f *frame, ip *op, g *Generator) {
	get := ip.plus(opSize)
	g.lent = get.code == opStack && get.site.Op == compile.GetIter && get.b == ip.a+registerSize && f.code.isTemporary(ip.a) &&
		get.plus(opSize).code == opForIter
}

// drop closes a value if it is a loop's own generator.
func (t *Thread) drop(v Value) {
	g, ok := v.Object().(*Generator)
	if !ok || !g.lent || g.state != suspended {
		return
	}
	if g.hasHandler() || len(g.function.code.loops) > 0 {
		t.Try(func() { t.close(g) }) // CPython only reports an exception from here
	}
}

func (g *Generator) hasHandler() bool {
	return !g.delegate.Absent() || g.frame.ip == nil || g.frame.ip.site.Handler != compile.NoHandler
}

// dropLoops drops the iterators that an exception takes from a frame's stack, down to some depth.
func (t *Thread) dropLoops(f *frame, depth int32) {
	c, pc := f.code, f.ip.site.pc
	for _, loop := range slices.Backward(c.loops) {
		if loop.start <= pc && pc < loop.end && loop.iterator >= slotRegister(int32(c.locals)+depth) {
			t.drop(*f.r.at(loop.iterator))
		}
	}
}

// A loop is the instructions of a for, and the register of its iterator.
type loop struct {
	start, end int32
	iterator   register
}

// cleansUp reports whether closing a generator at an instruction would run a finally or the end of a with.
func cleansUp(code *compile.Code, in *compile.Instruction) bool {
	for range code.Handlers {
		if in.Handler == compile.NoHandler {
			break
		}
		for pc := code.Handlers[in.Handler].Target; ; pc++ {
			in = &code.Instructions[pc]
			if slices.Contains(effects, in.Op) {
				return true
			}
			if in.Op == compile.MatchException || !in.Op.FallsThrough() {
				break
			}
		}
	}
	return false
}

var effects = []compile.Opcode{
	compile.Call, compile.CallMethod, compile.CallStar, compile.ExitWith, compile.StoreGlobal, compile.StoreDeref, compile.StoreAttr,
	compile.StoreItem,
}

// track remembers a generator that may have to clean up.
func (m *Machine) track(g *Generator) {
	if len(m.tracked) == cap(m.tracked) && len(m.tracked) >= 1024 {
		m.refuseDropped()
		m.tracked = slices.Grow(m.tracked, len(m.tracked))
	}
	m.tracked = append(m.tracked, g)
}

func (m *Machine) refuseDropped() {
	m.tracked = slices.DeleteFunc(m.tracked, func(g *Generator) bool { return g.state == finished })
	if len(m.tracked) == 0 {
		return
	}
	live := m.Live()
	m.tracked = slices.DeleteFunc(m.tracked, func(g *Generator) bool {
		if g.state == running || live.Reached(g) {
			return false
		}
		if g.state == suspended && cleansUp(g.function.code.source, g.frame.ip.site.Instruction) {
			panic(&object.Refusal{Feature: "generator.__del__", Line: int(g.frame.ip.site.Line)})
		}
		return true
	})
}
