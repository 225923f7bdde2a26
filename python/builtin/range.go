package builtin

import (
	"fmt"
	"math"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// newRange returns a range of three plain ints.
func newRange(start, stop, step Value) Value {
	if step == object.Int(0) {
		panic(object.ValueError.Errorf("range() arg 3 must not be zero"))
	}
	count := countSteps(start.Int(), stop.Int(), step.Int())
	if !start.IsInt() || !stop.IsInt() || !step.IsInt() || count > math.MaxInt64 {
		panic(object.Refuse("range(2**63)"))
	}
	return object.Of(&object.Range{Start: start.Int(), Stop: stop.Int(), Step: step.Int(), Len: int64(count)})
}

// rangeIndex returns where v is in a range, or -1.
func rangeIndex(t *Thread, r *object.Range, v Value) int64 {
	if v.IsInt() || v.IsBool() {
		i := countSteps(r.Start, v.Int(), r.Step)
		if i < uint64(r.Len) && r.Start+int64(i)*r.Step == v.Int() {
			return int64(i)
		}
		return -1
	}
	for i := range r.Len {
		Compare.Charge(t, 3)
		if t.Equal(object.Int(r.Start+i*r.Step), v) {
			return i
		}
	}
	return -1
}

// rangeKey is the same for ranges that have the same numbers.
func rangeKey(v Value) [3]Value {
	r := object.To[*object.Range](v)
	return [3]Value{object.Int(r.Len), object.Int(r.Start * min(r.Len, 1)), object.Int(r.Step * min(max(r.Len-1, 0), 1))}
}

func defineRange() {
	class := object.RangeType
	class.Define("__new__(cls, start, stop=?, step=1, /)", func(t *Thread, args []Value) Value {
		if args[2].Absent() {
			return newRange(object.Int(0), t.IndexValue(args[1]), args[3])
		}
		return newRange(t.IndexValue(args[1]), t.IndexValue(args[2]), t.IndexValue(args[3]))
	})
	Field(class, "start", func(r *object.Range) Value { return object.Int(r.Start) })
	Field(class, "stop", func(r *object.Range) Value { return object.Int(r.Stop) })
	Field(class, "step", func(r *object.Range) Value { return object.Int(r.Step) })
	method := func(signature string, body func(t *Thread, r *object.Range, args []Value) Value) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, object.To[*object.Range](args[0]), args[1:]) })
	}
	method("__len__(self, /)", func(_ *Thread, r *object.Range, _ []Value) Value { return object.Int(r.Len) })
	method("__repr__(self, /)", func(_ *Thread, r *object.Range, _ []Value) Value {
		if r.Step == 1 {
			return object.String(fmt.Sprintf("range(%d, %d)", r.Start, r.Stop))
		}
		return object.String(fmt.Sprintf("range(%d, %d, %d)", r.Start, r.Stop, r.Step))
	})
	method("__reversed__(self, /)", func(_ *Thread, r *object.Range, _ []Value) Value {
		return object.Of(&object.RangeIterator{At: r.Start + (r.Len-1)*r.Step, Step: -r.Step, Left: r.Len})
	})
	method("__getitem__(self, key, /)", func(t *Thread, r *object.Range, args []Value) Value {
		i, s := subscript(t, args[0], "range indices must be integers or slices, not %s")
		if !s.given() {
			return object.Int(r.Start + int64(Locate(i, int(r.Len), "range object index"))*r.Step)
		}
		s, _ = s.fit(int(r.Len))
		at := func(base int64, i int) Value {
			return intBinary(t, compile.Add, object.Int(base), intBinary(t, compile.Multiply, object.Int(i), object.Int(r.Step)))
		}
		return newRange(at(r.Start, s.start), at(r.Start, s.stop), at(0, s.step))
	})
	method("__contains__(self, key, /)", func(t *Thread, r *object.Range, args []Value) Value {
		return object.Bool(rangeIndex(t, r, args[0]) >= 0)
	})
	method("count(self, value, /)", func(t *Thread, r *object.Range, args []Value) Value {
		return object.Int(min(rangeIndex(t, r, args[0]), 0) + 1)
	})
	method("index(self, value, /)", func(t *Thread, r *object.Range, args []Value) Value {
		i := rangeIndex(t, r, args[0])
		if i < 0 {
			panic(object.ValueError.Errorf("%s is not in range", t.Repr(args[0])))
		}
		return object.Int(i)
	})
	DefineEquality(class, func(_ *Thread, x, y Value) bool { return rangeKey(x) == rangeKey(y) })
	class.Define("__hash__(self, /)", func(t *Thread, args []Value) Value {
		key := rangeKey(args[0])
		return object.Int(t.HashItems(key[:]))
	})
}
