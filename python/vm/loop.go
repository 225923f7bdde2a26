package vm

import (
	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// scratch has objects that are used again and again, where a program cannot keep
// them. Go takes longer to allocate one than the quick loop takes for ten ops.
type scratch struct {
	// These are iterators whose loops have ended.
	numbers *object.RangeIterator
	items   *object.ListIterator
	// These are filled by one op and read by the next.
	pair  *object.Tuple
	slice *object.Slice
}

// isTemporary reports whether a register is no variable's.
func (c *code) isTemporary(r register) bool { return r >= slotRegister(int32(c.locals)) }

// reuse takes an object from scratch, or makes one.
func reuse[T any](field **T) *T {
	o := *field
	if o == nil {
		return new(T)
	}
	*field = nil
	return o
}

// getIter returns iter(v).
func (t *Thread) getIter(f *frame, ip *op, v Value) Value {
	after := ip.plus(opSize)
	lent := after.code == opForIter && after.b == ip.a && f.code.isTemporary(ip.a)
	var items object.ListIterator
	switch o := v.Object().(type) {
	case *object.Range:
		it := reuse(&t.scratch.numbers)
		*it = object.RangeIterator{At: o.Start, Step: o.Step, Left: o.Len, Lent: lent}
		return object.Of(it)
	case *object.List:
		items.List = o
	case *object.Tuple:
		items.Tuple = o.Items
	case *Generator:
		if o.kind == compile.Generator {
			return v
		}
		return t.Iter(v)
	default:
		return t.Iter(v)
	}
	it := reuse(&t.scratch.items)
	it.List, it.Tuple, it.Index, it.Lent = items.List, items.Tuple, 0, lent
	return object.Of(it)
}

// buildSlice returns a slice. One that only a list, a str or a tuple will see is not allocated.
func (t *Thread) buildSlice(f *frame, ip *op, parts []Value) Value {
	slice := object.Slice{Start: parts[0], Stop: parts[1], Step: object.None}
	if len(parts) == 3 {
		slice.Step = parts[2]
	}
	after := ip.plus(opSize)
	lent := after.code == opLoadItem && after.c == ip.a && f.code.isTemporary(ip.a) && !t.announces &&
		!slice.Start.IsObject() && !slice.Stop.IsObject() && !slice.Step.IsObject()
	if lent {
		switch f.r.at(after.b).Object().(type) {
		case *object.List, *object.Str, *object.Tuple:
			t.scratch.slice = reuse(&t.scratch.slice)
			*t.scratch.slice = slice
			return object.Of(t.scratch.slice)
		}
	}
	t.Allocate(3 * object.ValueSize)
	return object.Of(new(slice))
}

// iterate does an opForIter.
func (t *Thread) iterate(f *frame) {
	ip := f.ip
	var item Value
	switch it := f.r.at(ip.b).Object().(type) {
	case *object.RangeIterator:
		item = it.Next(&t.Thread)
		t.Burn(t.quickCosts.ofInt(item.Int()))
		if item.Absent() && it.Lent {
			t.scratch.numbers = it
		}
	case *object.ListIterator:
		item = it.Next(&t.Thread)
		if item.Absent() && it.Lent {
			t.scratch.items = it
		}
	case *Generator:
		if it.state != finished {
			t.resume(it, object.None, toLoop)
			return
		}
	default:
		item = t.next(f, it)
	}
	if item.Absent() {
		t.proceed(f, ip.c)
		return
	}
	*f.r.at(ip.a) = item
	t.proceed(f, opSize)
}

// next takes an item for an opForIter. A pair that will be unpacked at once is not allocated.
func (t *Thread) next(f *frame, iterator object.Object) Value {
	ip, after := f.ip, f.ip.plus(opSize)
	if after.code == opUnpackTwo && after.b == ip.a && f.code.isTemporary(ip.a) {
		if it, ok := iterator.(object.PairIterator); ok && it.Pairs() {
			t.spend(cost.Step)
			first, second := it.NextPair(&t.Thread)
			if first.Absent() {
				return first
			}
			if t.scratch.pair == nil {
				t.scratch.pair = &object.Tuple{Items: make([]Value, 2)}
			}
			t.scratch.pair.Items[0], t.scratch.pair.Items[1] = first, second
			return object.Of(t.scratch.pair)
		}
	}
	if it, ok := iterator.(object.Iterator); ok {
		t.spend(cost.Step)
		return it.Next(&t.Thread)
	}
	return t.Next(*f.r.at(ip.b))
}
