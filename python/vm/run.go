package vm

import (
	"runtime"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// run runs the innermost frame, whose exit is toGo, until it returns or yields. It may start by raising.
// If an exception leaves the frame, it returns the zero Value, and the exception is in t.escaped.
func (t *Thread) run(thrown *object.Exception) Value {
	mark := t.Mark()
	for {
		if thrown != nil {
			t.Unwind(mark)
			if !t.unwind(thrown, true) {
				return Value{}
			}
		}
		switch failure := t.attempt().(type) {
		case nil:
			return t.result
		case *object.Exception:
			if failure.Traceback == nil && failure.Context == nil && !failure.Chained {
				failure.Chain(t.Handling)
			}
			thrown = failure
		default:
			panic(failure)
		}
	}
}

// finish runs the innermost frame like run, and passes its exception on.
func (t *Thread) finish() Value {
	result := t.run(nil)
	if result.Absent() {
		panic(t.escaped)
	}
	return result
}

// attempt runs ops until the frame for Go has gone, or until a panic, which it returns.
// A panic that is raised again from here does not pile up on the Go stack, as one from a deferred call would.
func (t *Thread) attempt() (failure any) {
	ended := false
	defer func() {
		if ended {
			return
		}
		failure = recover()
		if bug, ok := failure.(runtime.Error); ok {
			panic(bug) // with its stack
		}
	}()
	for !ended {
		if t.watcher == nil {
			ended = t.quick()
		} else {
			ended = t.step()
		}
	}
	return nil
}

// unwind finds the handler of an exception. It returns false if there is none before Go.
// The innermost frame is added to the traceback only if the exception is new there.
func (t *Thread) unwind(e *object.Exception, isNew bool) bool {
	for {
		f := t.frame
		c, in := f.code, f.ip.site.Instruction
		t.spend(cost.Unwind)
		if isNew {
			t.Allocate(80)
			e.Traceback = &object.Traceback{Next: e.Traceback, File: c.source.File, Name: c.source.Name, Line: int(in.Line), Library: c.library}
		}
		isNew = true
		g := f.generator()
		if g != nil {
			g.delegate = Value{}
		}
		t.Top = f.top
		if g == nil {
			t.Top += c.size
		}
		if in.Handler != compile.NoHandler {
			depth := c.source.Handlers[in.Handler].Depth
			t.dropLoops(f, depth)
			*f.r.at(slotRegister(int32(c.locals) + depth)) = object.Of(e)
			f.ip = c.handlers[in.Handler]
			return true
		}
		t.dropLoops(f, 0)
		exit := f.exit
		t.discard(f)
		f.extra = Value{}
		if g != nil {
			e = g.translate(e)
		}
		if exit == toGo {
			t.result, t.escaped = Value{}, e
			return false
		}
	}
}

// step runs one op, with all that the quick loop leaves out: the watcher, the host, and every rare case.
// It returns true when the frame for Go has gone.
func (t *Thread) step() bool {
	f := t.frame
	if t.watcher != nil {
		t.watchLine(f)
	}
	if f.ip.code == opGuard {
		t.Burn(f.ip.cost)
		f.ip = f.ip.plus(opSize)
	}
	t.Burn(f.ip.cost)
	return t.perform()
}

// perform does the op of the innermost frame, whose cost has been charged. It returns as step does.
func (t *Thread) perform() bool {
	f, m := t.frame, t.machine
	ip, r := f.ip, f.r
	if t.announces {
		t.announce(f)
	}
	if ip.site.trap != nil {
		t.trapped(f)
	}
	switch ip.code {
	case opAdd, opSubtract, opMultiply, opDivide, opFloorDivide, opModulo, opAnd, opXor, opShiftRight, opBinary:
		t.binary(r, ip)
	case opJump:
		t.branch(f, true, false)
		return false
	case opJumpTruth:
		v := *r.at(ip.b)
		t.branch(f, t.Truth(v) == ip.sense, !v.IsBool())
		return false
	case opJumpLess, opJumpLessEqual, opJumpEqual, opJumpIs, opJumpIn:
		t.compareAndBranch(f)
		return false
	case opForIter:
		t.iterate(f)
		return false
	case opCall:
		if !t.call(r, ip) {
			f.ip = ip.plus(opSize)
		}
		return false
	case opReturn:
		return t.leave(f, *r.at(ip.b))
	case opYield:
		return t.yield(f, *r.at(ip.b))
	case opDelegate:
		if v, yields := t.delegate(f); yields {
			return t.yield(f, v)
		}
	case opStack:
		if e, isNew := t.stackOp(f, ip); e != nil {
			return !t.unwind(e, isNew)
		}
	case opLoadAttr:
		v := *r.at(ip.b)
		p := m.locate(ip, v)
		if getter, ok := p.Getter.Object().(*Function); ok && getter.code.source.Kind == compile.Function {
			t.enter(getter, r.slice(ip.b, 1), nil, toCaller)
			return false
		}
		*r.at(ip.a) = t.attribute(ip, v, p)
	default:
		t.plainOp(f, ip)
	}
	t.proceed(f, opSize)
	return false
}

// plainOp does an op that always goes on to the next.
func (t *Thread) plainOp(f *frame, ip *op) {
	r, in := f.r, ip.site.Instruction
	switch ip.code {
	case opNop:
	case opMove:
		*r.at(ip.a) = *r.at(ip.b)
	case opConstant:
		*r.at(ip.a) = ip.k
	case opBound:
		if r.at(ip.b).Absent() {
			panic(unbound(f.code, in.Arg))
		}
	case opLoadGlobal:
		address := t.machine.global(f.code, ip)
		if address == nil {
			panic(t.undefined(ip.site.name))
		}
		*r.at(ip.a) = *address
	case opStoreGlobal:
		address := t.machine.global(f.code, ip)
		if address != nil {
			*address = *r.at(ip.b)
		} else {
			f.code.globals.SetName(&t.Thread, ip.site.name, *r.at(ip.b))
		}
	case opLoadCell:
		v := cellOf(*r.at(ip.b)).Value
		if v.Absent() {
			panic(unbound(f.code, in.Arg))
		}
		*r.at(ip.a) = v
	case opStoreCell:
		cellOf(*r.at(ip.b)).Value = *r.at(ip.c)
	case opStoreAttr:
		t.storeAttr(ip, *r.at(ip.b), *r.at(ip.a))
	case opLoadMethod:
		self := *r.at(ip.b)
		p := t.machine.locate(ip, self)
		function := p.Method
		if function.Absent() {
			function, self = t.attribute(ip, self, p), Value{}
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = function, self
	case opLoadItem:
		*r.at(ip.a) = t.GetItem(*r.at(ip.b), *r.at(ip.c))
	case opStoreItem:
		t.SetItem(*r.at(ip.b), *r.at(ip.c), *r.at(ip.a))
	case opAppend:
		list := r.at(ip.b).Unchecked().(*object.List)
		list.Items = t.Append(list.Items, *r.at(ip.c))
	case opUnpackTwo:
		var pair [2]Value
		t.unpack(*r.at(ip.b), pair[:])
		*r.at(ip.a), *r.at(ip.c) = pair[1], pair[0]
	case opDrop:
		t.drop(*r.at(ip.b))
	case opUnary:
		*r.at(ip.a) = t.Unary(compile.Operator(in.Arg), *r.at(ip.b))
	case opCompare:
		*r.at(ip.a) = t.Compare(compile.Operator(in.Arg), *r.at(ip.b), *r.at(ip.c))
	default:
		panic("vm: an op is unknown")
	}
}

func cellOf(v Value) *object.Cell { return v.Unchecked().(*object.Cell) }

func (t *Thread) binary(r registers, ip *op) {
	x, y, operator := *r.at(ip.b), *r.at(ip.c), compile.Operator(ip.site.Arg)
	z := object.Arithmetic(operator, x, y)
	switch {
	case z.IsInt():
		t.Burn(t.quickCosts.ofInt(z.Int()))
	case !z.Absent():
		if !x.IsFloat() || !y.IsFloat() {
			t.spend(cost.Convert)
		}
		if t.machine.tick != 0 && x.IsInt() && y.IsInt() {
			t.noteDivision()
		}
	default:
		z = t.ByMethods(operator, x, y, ip.site.Op == compile.InPlace)
	}
	*r.at(ip.a) = z
}

func (t *Thread) noteDivision() {
	if t.machine.IntDivision == 0 && !t.InLibrary() {
		t.machine.IntDivision = t.Line()
	}
}

// branch ends a jump.
func (t *Thread) branch(f *frame, jumps, notBool bool) {
	ip := f.ip
	checks := ip.check == compile.IfJumped && jumps || ip.check == compile.IfNotJumped && !jumps || ip.check == compile.IfNotBool && notBool
	if checks {
		t.Burn(t.machine.tick)
	}
	if checks || ip.check == compile.Always || ip.site.checked {
		t.checkPoint()
	}
	f.ip = ip.plus(opSize)
	if jumps {
		f.ip = ip.plus(ip.a)
		if ip.a <= 0 {
			f.line, t.looped = 0, f.ip.code != opForIter
		}
	}
}

func (t *Thread) compareAndBranch(f *frame) {
	ip := f.ip
	x, y, operator := *f.r.at(ip.b), *f.r.at(ip.c), compile.Operator(ip.site.Arg)
	if ip.site.swapped {
		x, y = y, x
	}
	v := t.Compare(operator, x, y)
	negated := operator == compile.NotEqual || operator == compile.IsNot || operator == compile.NotIn
	t.branch(f, (t.Truth(v) != negated) == ip.sense, !v.IsBool())
}

func unbound(c *code, slot int32) *object.Exception {
	name := c.source.Locals[slot]
	if int(slot) >= c.locals-len(c.source.Captures) {
		return object.NameError.Errorf("cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
	}
	return object.UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", name)
}

func (t *Thread) undefined(name string) *object.Exception {
	if t.machine.InCPython("builtins", name) {
		panic(object.Refuse("%s", name))
	}
	for _, module := range t.machine.starred {
		if t.machine.InCPython(module, name) {
			panic(object.Refuse("%s.%s", module, name))
		}
	}
	e := object.NameError.Errorf("name '%s' is not defined", name)
	e.Set("name", object.String(name))
	return e
}
