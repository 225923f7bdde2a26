package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

func (t *Thread) watchLine(f *frame) {
	ip := f.ip
	starts := ip.code == opNop && ip == &f.code.ops[0] && int(ip.site.Line) == f.code.source.Line && f.code.source.Kind != compile.Module
	if line := ip.site.Line; line != f.line && line > 0 && !starts && !f.code.library {
		f.line = line
		t.machine.watcher.Line(t, int(line))
	}
}

// mayShare reports whether an op can use data that threads share.
func mayShare(ip *op) bool {
	switch ip.code {
	case opNop, opMove, opConstant, opBound, opAppend, opJump, opJumpIs, opReturn, opYield, opDelegate, opLoadMethod:
		return false
	case opDivide, opFloorDivide, opModulo, opShiftRight, opJumpLess, opJumpLessEqual:
		return false
	default:
		return true
	}
}

// readers are the methods of native containers that change nothing.
var readers = []string{
	"get", "keys", "values", "items", "copy", "index", "count", "union", "intersection", "difference", "issubset", "issuperset",
	"isdisjoint", "__len__", "__getitem__", "__contains__", "__iter__",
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
		if operator := compile.Operator(ip.site.Arg); operator == compile.In || operator == compile.NotIn {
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

// callSubject returns the receiver of a native method, or the first argument of other native code.
func callSubject(r registers, ip *op) (v Value, kind AccessKind, write bool) {
	callee, args := r.arguments(ip)
	v = object.None
	if len(args) > 0 {
		v = args[0]
	}
	if method, ok := callee.Object().(*object.Method); ok {
		callee, v = method.Function, method.Self
	}
	switch o := callee.Object().(type) {
	case *object.Native:
		if o.Owner == object.StrType && len(args) > 0 { // join
			return args[len(args)-1], Method, false
		}
		return v, Method, o.Owner != nil && v.Is(o.Owner) && !slices.Contains(readers, o.Name) || o.Name == "next"
	case *object.Type:
		if !o.IsClass() {
			return v, Method, false
		}
	}
	return object.None, Method, false
}

func stackSubject(r registers, ip *op) (v Value, kind AccessKind, write bool) {
	below := func(n int32) Value { return *r.at(ip.b - slotRegister(n)) }
	switch in := ip.site.Instruction; in.Op {
	case compile.DeleteGlobal:
		return Value{}, Global, true
	case compile.DeleteDeref:
		return *r.at(slotRegister(in.Arg)), Cell, true
	case compile.DeleteAttr:
		return below(1), Attribute, true
	case compile.DeleteItem:
		return below(2), Item, true
	case compile.GetIter, compile.Unpack, compile.UnpackStar, compile.ListExtend, compile.SetUpdate, compile.DictUpdate, compile.DictMerge:
		return below(1), Method, false
	case compile.Format:
		return below(1 + in.Aux), Method, false
	default:
		return object.None, Method, false
	}
}

// nameOf returns the variable, attribute or method that an op uses, if it has one.
func nameOf(f *frame, ip *op) string {
	switch in := ip.site.Instruction; {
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

// A globalName is one variable of one module.
type globalName struct {
	globals *object.Dict
	name    string
}

func (m *Machine) sharingOf(globals *object.Dict, name string) *object.Sharing {
	key := globalName{globals, name}
	if m.sharing[key] == nil {
		m.sharing[key] = new(object.Sharing)
	}
	return m.sharing[key]
}

// sharing returns the record of what an op uses, or nil if that never changes.
func (t *Thread) sharing(ip *op, v Value, kind AccessKind) *object.Sharing {
	if !v.IsObject() {
		return nil
	}
	switch o := v.Unchecked().(type) {
	case nil:
		if ip.site.global == nil {
			ip.site.global = t.machine.sharingOf(t.frame.code.globals, nameOf(t.frame, ip))
		}
		return ip.site.global
	case *object.Instance:
		if kind == Method && v.Native() == v {
			return nil // its own methods will say what they use
		}
		return &o.Sharing
	case *object.List:
		return &o.Sharing
	case *object.Dict:
		return &o.Sharing
	case *object.Cell:
		return &o.Sharing
	case *object.Str, *object.Tuple, *object.RangeIterator:
	case *object.Type:
		if o.IsClass() && kind == Attribute {
			return &o.Sharing
		}
	case *object.Module:
		if kind == Attribute {
			return t.machine.sharingOf(o.Dict, nameOf(t.frame, ip))
		}
	case object.Shareable:
		return o.Users()
	}
	return nil
}

func (t *Thread) mayUse(data *object.Sharing, write bool) bool {
	if data.Owner == 0 {
		data.Owner = t.Number
	}
	return data.Owner == t.Number || data.Owner == object.ReadOnly && !write || t.IsFree()
}

// owns reports whether the thread may do an op without asking the host.
func (t *Thread) owns(r registers, ip *op) bool {
	v, kind, write := subject(r, ip)
	data := t.sharing(ip, v, kind)
	return data == nil || t.mayUse(data, write)
}

// announce tells the host and the watcher what the op of a frame is about to use.
func (t *Thread) announce(f *frame) {
	m, ip := t.machine, f.ip
	if !mayShare(ip) {
		return
	}
	v, kind, write := subject(f.r, ip)
	data := t.sharing(ip, v, kind)
	if data == nil {
		return
	}
	if m.config.FreeThreaded && !t.mayUse(data, write) {
		m.config.Host.Share(t, data, write)
	}
	if m.watcher == nil || t.IsFree() {
		return
	}
	access := Access{Kind: kind, Write: write, Object: v, Name: nameOf(f, ip)}
	if module, ok := v.Object().(*object.Module); ok {
		access.Kind, access.Object = Global, object.Of(module.Dict)
	} else if kind == Global {
		access.Object = object.Of(f.code.globals)
	}
	switch r := f.r; {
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
	}
	m.watcher.Access(t, access)
}
