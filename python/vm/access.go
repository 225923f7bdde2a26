package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

func (t *Thread) watchLine(f *frame) {
	ip := f.ip
	starts := ip.code == opNop && ip == &f.code.ops[0] && int(ip.site.Line) == f.code.source.Line && f.code.source.Kind != compile.Module
	line := ip.site.Line
	if line != f.line && line > 0 && !starts && !f.code.library {
		f.line = line
		t.watcher.Line(t, int(line))
	}
	looped := t.looped
	t.looped = false
	if t.stepper != nil && !f.code.library {
		t.stepper.Step(t, looped)
	}
}

// mayShare reports whether an op can use data that threads share.
func mayShare(ip *op) bool {
	switch ip.code {
	case opNop, opMove, opConstant, opBound, opAppend, opJump, opJumpIs, opReturn, opYield, opDelegate, opDrop, opLoadMethod:
		return false
	case opDivide, opFloorDivide, opModulo, opShiftRight, opJumpLess, opJumpLessEqual:
		return false
	default:
		return true
	}
}

// subject returns the chief object that an op uses, and how. For a global it returns the zero Value.
func subject(r registers, ip *op) (v Value, kind AccessKind, write bool) {
	v = *r.at(ip.b)
	switch ip.code {
	case opLoadGlobal, opStoreGlobal:
		return Value{}, Global, ip.code == opStoreGlobal
	case opLoadCell, opStoreCell:
		return v, Cell, ip.code == opStoreCell
	case opLoadAttr, opStoreAttr:
		return v, Attribute, ip.code == opStoreAttr
	case opLoadItem, opStoreItem:
		return v, Item, ip.code == opStoreItem
	case opJumpIn, opCompare:
		operator := compile.Operator(ip.site.Arg)
		if operator == compile.In || operator == compile.NotIn {
			v = *r.at(ip.c)
		}
	case opForIter:
		if it, ok := v.Object().(*object.ListIterator); ok && it.List != nil {
			v = object.Of(it.List)
		}
	case opCall:
		return callSubject(r, ip)
	case opStack:
		return stackSubject(r, ip)
	default:
		write = ip.site.Op == compile.InPlace
	}
	return v, Method, write
}

// callSubject returns the receiver of a native method.
func callSubject(r registers, ip *op) (v Value, kind AccessKind, write bool) {
	callee, args := r.arguments(ip)
	v = object.None
	if len(args) > 0 {
		v = args[0]
	}
	if method, ok := callee.Object().(*object.Method); ok {
		callee, v = method.Function, method.Self
	}
	if native, ok := callee.Object().(*object.Native); ok && native.Owner != nil && v.Is(native.Owner) {
		return v, Method, native.Writes
	}
	return object.None, Method, false
}

func stackSubject(r registers, ip *op) (v Value, kind AccessKind, write bool) {
	below := func(n int32) Value { return *r.at(ip.b - slotRegister(n)) }
	in := ip.site.Instruction
	switch in.Op {
	case compile.DeleteGlobal:
		return Value{}, Global, true
	case compile.DeleteDeref:
		return *r.at(slotRegister(in.Arg)), Cell, true
	case compile.DeleteAttr:
		return below(1), Attribute, true
	case compile.DeleteItem:
		return below(2), Item, true
	case compile.Unpack, compile.UnpackStar, compile.ListExtend, compile.SetUpdate, compile.DictUpdate, compile.DictMerge:
		return below(1), Method, false
	case compile.Format:
		return below(1 + in.Aux), Method, false
	default:
		return object.None, Method, false
	}
}

// nameOf returns the variable, attribute or method that an op uses, if it has one.
func nameOf(f *frame, ip *op) string {
	in := ip.site.Instruction
	switch {
	case ip.code == opStack && (in.Op == compile.DeleteGlobal || in.Op == compile.DeleteAttr):
		return f.code.source.Names[in.Arg]
	case ip.code == opStack && in.Op == compile.DeleteDeref:
		return f.code.source.Locals[in.Arg]
	case ip.code == opCall:
		callee := *f.r.at(ip.b)
		if method, ok := callee.Object().(*object.Method); ok {
			callee = method.Function
		}
		if native, ok := callee.Object().(*object.Native); ok {
			return native.Name
		}
	}
	return ip.site.name
}

// sharingOf returns the record of an object that can change, or nil.
func sharingOf(v Value, kind AccessKind) *object.Sharing {
	switch o := v.Object().(type) {
	case nil, *object.Str, *object.Tuple, *object.RangeIterator:
	case *object.List:
		return &o.Sharing
	case *object.Dict:
		return &o.Sharing
	case *object.Instance:
		if kind == Attribute || v.Native() != v { // otherwise its own methods will say what they use
			return &o.Sharing
		}
	case *object.Type:
		if o.IsClass() && kind == Attribute {
			return &o.Sharing
		}
	case *Function, *object.Exception:
		if kind == Attribute {
			return o.(object.Shareable).Users()
		}
	case object.Shareable:
		return o.Users()
	}
	return nil
}

// made notes, without a GIL, that no other thread has seen an object.
func (t *Thread) made(data *object.Sharing) {
	if !t.machine.config.FreeThreaded {
		return
	}
	if t.Period == 0 {
		t.machine.periods++
		t.Period = t.machine.periods
	}
	data.Maker = t.Period
}

func (t *Thread) isPrivate(data *object.Sharing) bool {
	return data != nil && data.Maker == t.Period && t.Period != 0
}

// isDefinition reports whether a global holds what a def, a class or an import put there.
func isDefinition(address *Value) bool {
	if address == nil {
		return false
	}
	switch address.Object().(type) {
	case *Function, *object.Native, *object.Type, *object.Module:
		return true
	}
	return false
}

// owns reports whether the thread may do an op without telling the host.
func (t *Thread) owns(r registers, ip *op) bool {
	if ip.code == opLoadGlobal {
		return isDefinition(ip.address)
	}
	v, kind, _ := subject(r, ip)
	if _, isModule := v.Object().(*object.Module); kind == Global || isModule {
		return false
	}
	data := sharingOf(v, kind)
	return data == nil || t.isPrivate(data)
}

// use is object.Thread.OnUse.
func (t *Thread) use(v Value, write bool) {
	data := sharingOf(v, Method)
	if data != nil {
		t.report(&Access{Kind: Method, Write: write, Object: v}, !t.isPrivate(data))
	} else if t.stepper != nil {
		t.useUnshared(v, write)
	}
}

func (t *Thread) report(access *Access, shared bool) {
	m := t.machine
	if t.IsFree() {
		return
	}
	if m.config.FreeThreaded && shared {
		period := t.Period
		m.config.Host.Share(t, *access)
		t.Period = period
		if access.Write && (access.Value.IsObject() || access.Key.Object() != nil) {
			t.Period = 0
		}
	}
	if t.watcher != nil {
		period := t.Period
		t.watcher.Access(t, *access)
		t.Period = period
	}
}

// announce tells the host and the watcher what the op of a frame is about to use.
func (t *Thread) announce(f *frame) {
	ip := f.ip
	if t.stepper != nil {
		t.announceUnshared(f)
	}
	if !mayShare(ip) {
		return
	}
	v, kind, write := subject(f.r, ip)
	data := sharingOf(v, kind)
	module, isModule := v.Object().(*object.Module)
	switch {
	case isModule && kind == Attribute:
		kind, v = Global, object.Of(module.Dict)
	case kind == Global:
		v = object.Of(f.code.globals)
	case data == nil:
		return
	}
	access := Access{Kind: kind, Write: write, Object: v, Name: nameOf(f, ip)}
	r := f.r
	switch {
	case ip.code == opStoreGlobal:
		access.Value = *r.at(ip.b)
	case ip.code == opStoreCell:
		access.Value = *r.at(ip.c)
	case ip.code == opStoreAttr:
		access.Value = *r.at(ip.a)
	case ip.code == opStoreItem:
		access.Key, access.Value = *r.at(ip.c), *r.at(ip.a)
	case ip.code == opLoadItem:
		access.Key = *r.at(ip.c)
	case kind == Item:
		access.Key = *r.at(ip.b - registerSize)
	case kind == Method && !write:
		access.Key = soughtKey(r, ip, access.Name)
	}
	t.report(&access, !t.isPrivate(data) && (ip.code != opLoadGlobal || !isDefinition(t.machine.global(f.code, ip))))
}
