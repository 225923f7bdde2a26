package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

// quick runs ops until the frame for Go has gone. It has the common case of
// each op, and must do just what step does, to which it leaves the rest.
//
// It has no check points. While the fuel lasts the budget is not spent, so none
// would call the host; an op for which there is no fuel goes to step.
//
// Go keeps no value in a register across a call. So the loop's own variables are
// saved before each call and loaded again after it, and the other paths never touch memory for them.
//
//go:nocheckptr
func (t *Thread) quick() {
	var (
		ip   *op
		r    registers
		fuel object.Fuel
		code opcode
		n    int64
	)
load:
	ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
next:
	fuel -= ip.cost
	if fuel&object.Empty != 0 {
		goto slow
	}
	code = ip.fast
dispatch:
	switch code {
	case opGuard:
		t.frame.ip, t.Fuel = ip, fuel
		owns := t.owns(r, ip)
		ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
		if !owns {
			goto slow
		}
		code = ip.site.guarded
		goto dispatch
	case opNop:
	case opMove:
		*r.at(ip.a) = *r.at(ip.b)
	case opConstant:
		*r.at(ip.a) = ip.k
	case opBound:
		if r.at(ip.b).Absent() {
			goto slow
		}
	case opLoadGlobal:
		*r.at(ip.a) = *ip.address
	case opStoreGlobal:
		*ip.address = *r.at(ip.b)
	case opLoadCell:
		cell, ok := r.at(ip.b).Unchecked().(*object.Cell)
		if !ok || cell.Value.Absent() {
			goto slow
		}
		*r.at(ip.a) = cell.Value
	case opStoreCell:
		cell, ok := r.at(ip.b).Unchecked().(*object.Cell)
		if !ok {
			goto slow
		}
		cell.Value = *r.at(ip.c)

	case opLoadSlot:
		o, ok := r.at(ip.b).Object().(*object.Instance)
		if !ok || o.Shape != ip.shape {
			goto slow
		}
		*r.at(ip.a) = o.Slots[ip.c]
	case opLoadInherited:
		o, ok := r.at(ip.b).Object().(*object.Instance)
		if !ok || o.Shape != ip.shape {
			goto slow
		}
		*r.at(ip.a) = *ip.address
	case opLoadOwned:
		if *r.at(ip.b) != ip.k {
			goto slow
		}
		*r.at(ip.a) = *ip.address
	case opLoadProperty:
		o, ok := r.at(ip.b).Object().(*object.Instance)
		getter, _ := ip.k.Unchecked().(*Function)
		if !ok || o.Shape != ip.shape || getter.code.arity != 1 {
			goto slow
		}
		t.frame.ip, t.Fuel = ip, fuel
		t.enter(getter, r.slice(ip.b, 1), nil, toCaller)
		goto load
	case opStoreSlot:
		o, ok := r.at(ip.b).Object().(*object.Instance)
		if !ok || o.Shape != ip.shape {
			goto slow
		}
		o.Slots[ip.c] = *r.at(ip.a)
	case opAddSlot:
		o, ok := r.at(ip.b).Object().(*object.Instance)
		if !ok || o.Shape != ip.shape || int(ip.c) >= cap(o.Slots) {
			goto slow
		}
		o.Shape, _ = ip.k.Unchecked().(*object.Shape)
		o.Slots = o.Slots[:ip.c+1]
		o.Slots[ip.c] = *r.at(ip.a)
	case opInstanceMethod:
		self := *r.at(ip.b)
		o, ok := self.Object().(*object.Instance)
		if !ok || o.Shape != ip.shape {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = ip.k, self
	case opNativeMethod:
		self := *r.at(ip.b)
		t.frame.ip, t.Fuel = ip, fuel
		class := self.Type()
		ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
		method, _ := ip.k.Unchecked().(*object.Native)
		if class != method.Owner {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = ip.k, self
	case opOwnedFunction:
		if *r.at(ip.b) != ip.k {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = *ip.address, Value{}

	case opLoadItem:
		x, key := *r.at(ip.b), *r.at(ip.c)
		if list, ok := x.Object().(*object.List); ok && key.IsInt() && uint64(key.Int()) < uint64(len(list.Items)) {
			*r.at(ip.a) = list.Items[key.Int()]
			break
		}
		t.frame.ip, t.Fuel = ip, fuel
		item := t.GetItem(x, key)
		*t.frame.r.at(t.frame.ip.a) = item
		goto called
	case opStoreItem:
		x, key := *r.at(ip.b), *r.at(ip.c)
		if list, ok := x.Object().(*object.List); ok && key.IsInt() && uint64(key.Int()) < uint64(len(list.Items)) {
			list.Items[key.Int()] = *r.at(ip.a)
			break
		}
		t.frame.ip, t.Fuel = ip, fuel
		t.SetItem(x, key, *r.at(ip.a))
		goto called
	case opAppend:
		list, _ := r.at(ip.b).Unchecked().(*object.List)
		n := len(list.Items)
		if n >= cap(list.Items) {
			goto slow
		}
		list.Items = list.Items[:n+1]
		list.Items[n] = *r.at(ip.c)
	case opUnpackTwo:
		pair, ok := r.at(ip.b).Object().(*object.Tuple)
		if !ok || len(pair.Items) != 2 {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.c) = pair.Items[0], pair.Items[1]

	case opAdd:
		x, y := r.at(ip.b), r.at(ip.c)
		n = x.Int() + y.Int()
		if x.IsInt() && y.IsInt() && (n^x.Int())&(n^y.Int()) >= 0 {
			goto integer
		}
		if !x.IsFloat() || !y.IsFloat() {
			goto binary
		}
		*r.at(ip.a) = object.Float(x.Float() + y.Float())
	case opSubtract:
		x, y := r.at(ip.b), r.at(ip.c)
		n = x.Int() - y.Int()
		if x.IsInt() && y.IsInt() && (x.Int()^y.Int())&(n^x.Int()) >= 0 {
			goto integer
		}
		if !x.IsFloat() || !y.IsFloat() {
			goto binary
		}
		*r.at(ip.a) = object.Float(x.Float() - y.Float())
	case opMultiply:
		x, y := r.at(ip.b), r.at(ip.c)
		if x.IsInt() && y.IsInt() && (uint64(x.Int()+1<<31)|uint64(y.Int()+1<<31))>>32 == 0 {
			n = x.Int() * y.Int()
			goto integer
		}
		if !x.IsFloat() || !y.IsFloat() {
			goto binary
		}
		*r.at(ip.a) = object.Float(x.Float() * y.Float())
	case opDivide:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsFloat() || !y.IsFloat() || y.Float() == 0 {
			goto binary
		}
		*r.at(ip.a) = object.Float(x.Float() / y.Float())
	case opFloorDivide:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() || x.Int() < 0 || y.Int() <= 0 {
			goto binary
		}
		n = int64(uint64(x.Int()) / uint64(y.Int()))
		goto integer
	case opModulo:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() || x.Int() < 0 || y.Int() <= 0 {
			goto binary
		}
		n = int64(uint64(x.Int()) % uint64(y.Int()))
		goto integer
	case opAnd:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() {
			goto binary
		}
		n = x.Int() & y.Int()
		goto integer
	case opXor:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() {
			goto binary
		}
		n = x.Int() ^ y.Int()
		goto integer
	case opShiftRight:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() || uint64(y.Int()) > 63 {
			goto binary
		}
		n = x.Int() >> (y.Int() & 63)
		goto integer
	case opBinary:
		goto binary
	case opCompare, opUnary:
		t.frame.ip, t.Fuel = ip, fuel
		t.plainOp(t.frame, ip)
		goto called

	case opJump:
		goto jump
	case opJumpTruth:
		x := r.at(ip.b)
		if !x.IsBool() && (!x.IsInt() && !x.IsNone() || t.machine.tick != 0) {
			goto slow
		}
		if (x.Int() != 0) == ip.sense {
			goto jump
		}
	case opJumpLess:
		x, y := r.at(ip.b), r.at(ip.c)
		if x.IsInt() && y.IsInt() {
			if (x.Int() < y.Int()) == ip.sense {
				goto jump
			}
		} else if !x.IsFloat() || !y.IsFloat() {
			goto compare
		} else if (x.Float() < y.Float()) == ip.sense {
			goto jump
		}
	case opJumpLessEqual:
		x, y := r.at(ip.b), r.at(ip.c)
		if x.IsInt() && y.IsInt() {
			if (x.Int() <= y.Int()) == ip.sense {
				goto jump
			}
		} else if !x.IsFloat() || !y.IsFloat() {
			goto compare
		} else if (x.Float() <= y.Float()) == ip.sense {
			goto jump
		}
	case opJumpEqual:
		x, y := r.at(ip.b), r.at(ip.c)
		if !x.IsInt() || !y.IsInt() {
			goto compare
		}
		if (x.Int() == y.Int()) == ip.sense {
			goto jump
		}
	case opJumpIs:
		if (*r.at(ip.b) == *r.at(ip.c)) == ip.sense {
			goto jump
		}
	case opJumpIn:
		goto compare
	case opLoop:
		ip = ip.plus(ip.a)
		fuel -= ip.cost
		if fuel&object.Empty != 0 {
			goto slow
		}
		fallthrough
	case opForIter:
		iterator := r.at(ip.b).Unchecked()
		if it, ok := iterator.(*object.RangeIterator); ok && it.Left > 0 {
			*r.at(ip.a) = object.Int64(it.At)
			it.At += it.Step
			it.Left--
		} else if it, ok := iterator.(*object.ListIterator); ok && it.List != nil && uint(it.Index) < uint(len(it.List.Items)) {
			*r.at(ip.a) = it.List.Items[it.Index]
			it.Index++
		} else {
			t.frame.ip, t.Fuel = ip, fuel
			t.iterate(t.frame)
			goto load
		}

	case opCall:
		t.frame.ip, t.Fuel = ip, fuel
		if function, ok := r.at(ip.b).Object().(*Function); ok && function.code.arity == int(ip.c) &&
			(ip.c == 0 || !r.at(ip.b+registerSize).Absent()) {
			t.enter(function, r.slice(ip.b+registerSize, int(ip.c)), nil, toCaller)
		} else if !t.call(r, ip) {
			t.frame.ip = t.frame.ip.plus(opSize)
		}
		goto load
	case opReturn:
		f, result := t.frame, *r.at(ip.b)
		if f.exit != toCaller {
			f.ip, t.Fuel = ip, fuel
			if t.leave(f, result) {
				return
			}
			goto load
		}
		t.Depth--
		t.Top, t.frame = f.top, f.caller
		ip, r = f.caller.ip, f.caller.r
		*r.at(ip.a) = result
	case opYield:
		t.frame.ip, t.Fuel = ip, fuel
		if t.yield(t.frame, *r.at(ip.b)) {
			return
		}
		goto load
	case opStack:
		t.frame.ip, t.Fuel = ip, fuel
		if e, isNew := t.stackOp(t.frame, ip); e == nil {
			goto called
		} else if t.unwind(e, isNew) {
			goto load
		}
		return
	default:
		goto slow
	}
	ip = ip.plus(opSize)
	goto next
integer:
	left := fuel - t.intCosts.of(n)
	if left&object.Empty == 0 {
		*r.at(ip.a) = object.Int64(n)
		ip, fuel = ip.plus(opSize), left
		goto next
	}
	goto binary
jump:
	ip = ip.plus(ip.a)
	goto next
compare:
	t.frame.ip, t.Fuel = ip, fuel
	t.compareAndBranch(t.frame)
	goto load
binary:
	t.frame.ip, t.Fuel = ip, fuel
	t.binary(r, ip)
called:
	if t.Fuel == 0 && t.frame.ip.check == compile.Always {
		t.checkPoint()
	}
	ip, r, fuel = t.frame.ip.plus(opSize), t.frame.r, t.Fuel
	goto next
slow:
	t.frame.ip, t.Fuel = ip, fuel+ip.cost
	if !t.step() {
		goto load
	}
}
