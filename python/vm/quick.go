package vm

import (
	"unsafe"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// quick runs ops until the frame for Go has gone. It has the common case of
// each op, and must do just what step does, and leaves the rest to perform.
//
// It has no check points. While the fuel lasts the budget is not spent, so none
// would call the host; an op for which there is no fuel goes to step.
//
// Go keeps no value in a register across a call. So the loop's own variables are
// saved before each call and loaded again after it, and the other paths never touch memory for them.
//
//go:nocheckptr
func (t *Thread) quick() (done bool) {
	var (
		ip   *op
		r    registers
		fuel object.Fuel
		n    int64
		// callee is a function to enter, with n arguments from the register first.
		callee *Function
		first  register
	)
load:
	if t.watcher != nil {
		return false
	}
	ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
	goto dispatch
next:
	ip = ip.plus(opSize)
dispatch:
	fuel -= ip.cost
	if int64(fuel) < 0 || int32(fuel) < 0 {
		t.frame.ip = ip
		t.Fuel = fuel + ip.cost
		if t.step() {
			return true
		}
		goto load
	}
	switch ip.fast & lastOpcode { // The mask and the cases at its ends spare a check of the range.
	case opSlow, lastOpcode:
		goto slow
	case opGuard:
		t.frame.ip, t.Fuel = ip, fuel
		if !t.owns(r, ip.plus(opSize)) {
			goto guarded
		}
		ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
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
		callee, first, n = getter, ip.b, 1
		goto enter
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
		if !self.HasGoTypeOf(*ip.address) {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = ip.k, self
	case opTypedMethod:
		t.frame.ip, t.Fuel = ip, fuel
		class := r.at(ip.b).Type()
		ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
		method, _ := ip.k.Unchecked().(*object.Native)
		if class != method.Owner {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = ip.k, *r.at(ip.b)
	case opOwnedFunction:
		if *r.at(ip.b) != ip.k {
			goto slow
		}
		*r.at(ip.a), *r.at(ip.a + registerSize) = *ip.address, Value{}

	case opLoadItem:
		x, key := *r.at(ip.b), *r.at(ip.c)
		var items []Value
		switch o := x.Object().(type) {
		case *object.List:
			items = o.Items
		case *object.Tuple:
			items = o.Items
		}
		n = key.Int()
		if n < 0 {
			n += int64(len(items))
		}
		if key.IsInt() && uint64(n) < uint64(len(items)) {
			*r.at(ip.a) = items[n]
			break
		}
		t.frame.ip, t.Fuel = ip, fuel
		item := t.GetItem(x, key)
		*t.frame.r.at(t.frame.ip.a) = item
		goto called
	case opStoreItem:
		x, key := *r.at(ip.b), *r.at(ip.c)
		list, ok := x.Object().(*object.List)
		if ok && key.IsInt() && uint64(key.Int()) < uint64(len(list.Items)) {
			list.Items[key.Int()] = *r.at(ip.a)
			break
		}
		t.frame.ip, t.Fuel = ip, fuel
		t.SetItem(x, key, *r.at(ip.a))
		goto called
	case opAppend:
		list, _ := r.at(ip.b).Unchecked().(*object.List)
		if len(list.Items) >= cap(list.Items) || len(list.Items)%object.KeepEvery == 0 {
			goto slow
		}
		list.Items = list.Items[:len(list.Items)+1]
		list.Items[len(list.Items)-1] = *r.at(ip.c)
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
	case opCompare:
		if t.announces {
			goto slow
		}
		t.frame.ip, t.Fuel = ip, fuel
		result := t.Compare(compile.Operator(ip.site.Arg), *r.at(ip.b), *r.at(ip.c))
		*t.frame.r.at(t.frame.ip.a) = result
		goto called
	case opMake:
		t.frame.ip, t.Fuel = ip, fuel
		t.makeOne(t.frame, ip)
		goto called
	case opUnpack:
		tuple, ok := r.at(ip.b - registerSize).Object().(*object.Tuple)
		if !ok || len(tuple.Items) != int(ip.site.Arg) {
			goto slow
		}
		for i, item := range tuple.Items {
			*r.at(ip.b + register(len(tuple.Items)-2-i)*registerSize) = item
		}

	case opJump:
		goto jump
	case opJumpTruth:
		x := r.at(ip.b)
		n = x.Int()
		if !x.IsBool() && t.machine.tick != 0 {
			goto slow
		}
		if x.IsObject() || x.IsFloat() {
			goto truth
		}
		if (n != 0) == ip.sense {
			goto jump
		}
	case opJumpLess:
		x, y := r.at(ip.b), r.at(ip.c)
		switch {
		case x.IsInt() && y.IsInt():
			if (x.Int() < y.Int()) == ip.sense {
				goto jump
			}
		case !x.IsFloat() || !y.IsFloat():
			goto compare
		case (x.Float() < y.Float()) == ip.sense:
			goto jump
		}
	case opJumpLessEqual:
		x, y := r.at(ip.b), r.at(ip.c)
		switch {
		case x.IsInt() && y.IsInt():
			if (x.Int() <= y.Int()) == ip.sense {
				goto jump
			}
		case !x.IsFloat() || !y.IsFloat():
			goto compare
		case (x.Float() <= y.Float()) == ip.sense:
			goto jump
		}
	case opJumpEqual:
		x, y := r.at(ip.b), r.at(ip.c)
		if (!x.IsInt() || !y.IsInt()) && (!x.IsCharacter() || !y.IsCharacter()) {
			goto compare
		}
		if (*x == *y) == ip.sense {
			goto jump
		}
	case opJumpIs:
		if (*r.at(ip.b) == *r.at(ip.c)) == ip.sense {
			goto jump
		}
	case opJumpIn:
		t.frame.ip, t.Fuel = ip, fuel
		if t.announces {
			goto slow
		}
		found := t.Contains(*r.at(ip.c), *r.at(ip.b))
		t.branch(t.frame, found == t.frame.ip.sense, false)
		goto load
	case opLoop:
		target := ip.plus(ip.a)
		left := fuel - target.cost
		if int64(left) < 0 || int32(left) < 0 {
			goto jump
		}
		ip, fuel = target, left
		fallthrough
	case opForIter:
		iterator := r.at(ip.b).Unchecked()
		if it, ok := iterator.(*object.RangeIterator); ok {
			left := fuel - t.quickCosts.ofInt(it.At)
			if it.Left <= 0 || int32(left) < 0 {
				goto iterate
			}
			*r.at(ip.a), fuel = object.Int64(it.At), left
			it.At += it.Step
			it.Left--
			break
		}
		if t.announces {
			goto slow
		}
		if it, ok := iterator.(*object.ListIterator); ok {
			items := it.Tuple
			if it.List != nil {
				items = it.List.Items
			}
			if uint(it.Index) < uint(len(items)) {
				*r.at(ip.a) = items[it.Index]
				it.Index++
				break
			}
		}
		goto iterate

	case opCall:
		switch function := r.at(ip.b).Object().(type) {
		case *Function:
			callee, first, n = function, ip.b+registerSize, int64(ip.c)
			if n > 0 && r.at(first).Absent() {
				first, n = first+registerSize, n-1
			}
			if int64(callee.code.arity) == n {
				goto enter
			}
		case *object.Native:
			list, ok := r.at(ip.b + registerSize).Object().(*object.List)
			m := t.machine
			switch {
			case !ok || t.announces:
			case function == m.len && ip.c == 1 && object.Fuel(uint32(fuel)) > t.quickCosts.length:
				*r.at(ip.a), fuel = object.Int64(int64(len(list.Items))), fuel-t.quickCosts.length
				goto next
			case function == m.append && ip.c == 2 && object.Fuel(uint32(fuel)) > t.quickCosts.append &&
				len(list.Items) < cap(list.Items) && len(list.Items)%object.KeepEvery != 0:
				list.Items = list.Items[:len(list.Items)+1]
				list.Items[len(list.Items)-1] = *r.at(ip.b + 2*registerSize)
				*r.at(ip.a), fuel = object.None, fuel-t.quickCosts.append
				goto next
			}
			t.frame.ip, t.Fuel = ip, fuel
			t.callNative(r, ip, function)
			goto returned
		}
		goto call
	case opReturn:
		f, result := t.frame, *r.at(ip.b)
		if f.exit == toInstance && result.IsNone() {
			result, f.extra = f.extra, Value{}
		} else if f.exit != toCaller {
			goto slow
		}
		t.pop(f)
		ip, r = f.caller.ip, f.caller.r
		*r.at(ip.a) = result
	case opYield:
		t.frame.ip, t.Fuel = ip, fuel
		if t.yield(t.frame, *r.at(ip.b)) {
			return true
		}
		goto load
	default:
		goto slow
	}
	goto next
integer:
	fuel -= t.quickCosts.ofInt(n)
	if int32(fuel) < 0 {
		fuel += t.quickCosts.ofInt(n)
		goto slow
	}
	*r.at(ip.a) = object.Int64(n)
	goto next
jump:
	ip = ip.plus(ip.a)
	goto dispatch
binary:
	if t.announces {
		goto slow
	}
	t.frame.ip, t.Fuel = ip, fuel
	t.binary(r, ip)
	goto called
truth:
	if !t.announces {
		t.frame.ip, t.Fuel = ip, fuel
		holds := t.Truth(*r.at(ip.b))
		t.branch(t.frame, holds == t.frame.ip.sense, true)
		goto load
	}
compare:
	if t.announces {
		goto slow
	}
	t.frame.ip, t.Fuel = ip, fuel
	t.compareAndBranch(t.frame)
	goto load
iterate:
	if t.announces {
		goto slow
	}
	t.frame.ip, t.Fuel = ip, fuel
	t.iterate(t.frame)
	goto load
call:
	if t.announces {
		goto slow
	}
	t.frame.ip, t.Fuel = ip, fuel
	if t.call(r, ip) {
		goto load
	}
	goto returned
enter:
	if c := callee.code; t.frame.spare != nil && t.Depth < t.RecursionLimit && t.Top+c.size <= len(t.Thread.Stack) {
		f := t.frame.spare
		inner := registers{unsafe.Pointer(&t.Thread.Stack[t.Top])}
		given := register(n) * registerSize
		for i := register(0); i < given; i += registerSize {
			*inner.at(i) = *r.at(first + i)
		}
		for i := given; i < register(c.locals)*registerSize; i += registerSize {
			*inner.at(i) = Value{}
		}
		for i, cell := range callee.cells {
			*inner.at(register(c.locals-len(callee.cells)+i) * registerSize) = cell
		}
		for i := range c.constants {
			*inner.at(c.constants[i].register) = c.constants[i].value
		}
		t.frame.ip, f.caller, f.code, f.r = ip, t.frame, c, inner
		f.top, f.exit = t.Top, toCaller
		t.frame, t.Top, t.Depth = f, t.Top+c.size, t.Depth+1
		ip, r = &c.ops[0], inner
		left := fuel - ip.cost
		if ip.code == opNop && int64(left) >= 0 && int32(left) >= 0 { // most functions start with a check point
			fuel = left
			goto next
		}
		goto dispatch
	}
slow:
	t.frame.ip, t.Fuel = ip, fuel
	if t.perform() {
		return true
	}
	goto load
guarded:
	t.frame.ip = t.frame.ip.plus(opSize)
	if t.step() {
		return true
	}
	goto load
called:
	if t.Fuel == 0 && t.frame.ip.check == compile.Always {
		t.checkPoint()
	}
returned:
	if t.watcher != nil {
		t.frame.ip = t.frame.ip.plus(opSize)
		return false
	}
	ip, r, fuel = t.frame.ip, t.frame.r, t.Fuel
	goto next
}
