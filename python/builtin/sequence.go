package builtin

import (
	"math"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// itemsOf returns the field in which a list or a tuple has its items. A list's may change under any call of Python code.
func itemsOf(v Value) *[]Value {
	if list, ok := object.As[*object.List](v); ok {
		return &list.Items
	}
	return &object.To[*object.Tuple](v).Items
}

// defineSequence defines what lists and tuples share.
func defineSequence(class *object.Type, of func([]Value) Value) {
	class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(len(*itemsOf(args[0]))) })
	badKey, index := class.Name+" indices must be integers or slices, not %s", class.Name+" index"
	class.Define("__getitem__(self, key, /)", func(t *Thread, args []Value) Value {
		i, s := subscript(t, args[1], badKey)
		items := *itemsOf(args[0])
		if !s.given() {
			return items[Locate(i, len(items), index)]
		}
		s, count := s.fit(len(items))
		return of(pick(NewItems(t, count), items, s))
	})
	class.Define("__contains__(self, key, /)", func(t *Thread, args []Value) Value {
		return object.Bool(search(t, itemsOf(args[0]), args[1], 0, math.MaxInt) >= 0)
	})
	class.Define("count(self, value, /)", func(t *Thread, args []Value) Value {
		items, count := itemsOf(args[0]), 0
		for i := search(t, items, args[1], 0, math.MaxInt); i >= 0; i = search(t, items, args[1], i+1, math.MaxInt) {
			count++
		}
		return object.Int(count)
	})
	class.Define("index(self, value, start=0, stop=?, /)", func(t *Thread, args []Value) Value {
		if args[2].IsNone() || args[3].IsNone() {
			panic(object.TypeError.Errorf("slice indices must be integers or have an __index__ method"))
		}
		items, start, stop := itemsOf(args[0]), bound(t, args[2], 0), bound(t, args[3], math.MaxInt)
		i := search(t, items, args[1], within(start, len(*items)), within(stop, len(*items)))
		switch {
		case i >= 0:
			return object.Int(i)
		case class == object.ListType:
			panic(object.ValueError.Errorf("%s is not in list", t.Repr(args[1])))
		}
		panic(object.ValueError.Errorf("tuple.index(x): x not in tuple"))
	})
	DefineConcatenation(class, func(t *Thread, x, y Value) Value { return of(CloneItems(t, *itemsOf(x), *itemsOf(y)...)) })
	DefineRepetition(class, func(t *Thread, self Value, count int64) Value { return of(repeatItems(t, *itemsOf(self), count)) })
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		if !y.Is(class) {
			return object.NotImplemented
		}
		t.Use(y, false)
		return CompareItems(t, op, itemsOf(x), itemsOf(y))
	})
}

// DefineConcatenation defines a sequence's __add__, for another of its type.
func DefineConcatenation(class *object.Type, join func(t *Thread, x, y Value) Value) {
	class.Define("__add__(self, value, /)", func(t *Thread, args []Value) Value {
		if !args[1].Is(class) {
			return object.NotImplemented
		}
		t.Use(args[1], false)
		return join(t, args[0], args[1])
	})
}

// DefineRepetition defines a sequence's __mul__ and __rmul__.
func DefineRepetition(class *object.Type, repeat func(t *Thread, self Value, count int64) Value) {
	for _, name := range []string{"__mul__", "__rmul__"} {
		class.Define(name+"(self, value, /)", func(t *Thread, args []Value) Value {
			other := args[1].Type()
			if !args[1].HasIndex() || name == "__mul__" && !other.Derives(object.IntType) && other.Has("__rmul__") {
				return object.NotImplemented
			}
			return repeat(t, args[0], repetitions(t, args[1]))
		})
	}
}

func repetitions(t *Thread, v Value) int64 {
	n := asInteger(t, v)
	switch {
	case n.Absent():
		panic(object.TypeError.Errorf("can't multiply sequence by non-int of type '%s'", v.TypeName()))
	case !n.IsInt():
		panic(object.OverflowError.Errorf("cannot fit 'int' into an index-sized integer"))
	}
	return max(n.Int(), 0)
}

func repeatItems(t *Thread, items []Value, count int64) []Value {
	size := object.Times(count, len(items))
	t.Allocate(object.Times(int64(size), object.ValueSize))
	Scan.Charge(t, size)
	out := make([]Value, size)
	for filled := copy(out, items); filled < len(out); filled *= 2 {
		copy(out[filled:], out[:filled])
	}
	return out
}

// Same reports whether two items are equal, as containers judge it.
func Same(t *Thread, x, y Value) bool {
	Compare.Charge(t, 1)
	return x == y || (!x.IsInt() || !y.IsInt()) && t.Equal(x, y)
}

// search returns the first index of v from start until stop, or -1.
func search(t *Thread, items *[]Value, v Value, start, stop int) int {
	if v.IsInt() {
		// Ints are compared at once, and charged for together.
		plain, from := (*items)[:min(stop, len(*items))], start
		for start < len(plain) && plain[start].IsInt() && plain[start] != v {
			start++
		}
		Compare.Charge(t, start-from)
	}
	for i := start; i < min(stop, len(*items)); i++ {
		if Same(t, (*items)[i], v) {
			return i
		}
	}
	return -1
}

// CompareItems compares two sequences by their first items that differ.
func CompareItems(t *Thread, op compile.Operator, x, y *[]Value) Value {
	equality := op == compile.Equal || op == compile.NotEqual
	if equality && len(*x) != len(*y) {
		return holds(op, 1)
	}
	t.Enter()
	i := 0
	for i < min(len(*x), len(*y)) && Same(t, (*x)[i], (*y)[i]) {
		i++
	}
	var result Value
	switch {
	case i >= min(len(*x), len(*y)):
		result = holds(op, len(*x)-len(*y))
	case equality:
		result = holds(op, 1)
	default:
		result = t.Compare(op, (*x)[i], (*y)[i])
	}
	t.Leave()
	return result
}

// ShowItems returns the reprs of some items, between brackets.
func ShowItems(t *Thread, opening string, items *[]Value, closing string) string {
	var out Builder
	out.Add(t, opening)
	for i := 0; i < len(*items); i++ { //nolint:intrange // a repr may shorten the list
		if i > 0 {
			out.Add(t, ", ")
		}
		out.Add(t, t.Repr((*items)[i]))
	}
	out.Add(t, closing)
	return out.String()
}

func defineTuple() {
	class := object.TupleType
	defineSequence(class, object.TupleOf)
	class.Define("__new__(cls, iterable=?, /)", func(t *Thread, args []Value) Value {
		switch {
		case args[1].Absent():
			return object.NewTuple()
		case args[1].Type() == class:
			return args[1]
		}
		return object.TupleOf(Collect(t, args[1]))
	})
	class.Define("__hash__(self, /)", func(t *Thread, args []Value) Value { return object.Int(t.HashItems(*itemsOf(args[0]))) })
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		items, closing := itemsOf(args[0]), ")"
		if len(*items) == 1 {
			closing = ",)"
		}
		return object.String(t.ReprOnce(args[0], "(...)", func() string { return ShowItems(t, "(", items, closing) }))
	})
}

// Collect returns the items of an iterable, in a slice of the caller's own.
func Collect(t *Thread, v Value) []Value {
	t.Use(v, false)
	r, ok := v.Object().(*object.Range)
	if !ok {
		return t.Collect(v)
	}
	items := NewItems(t, int(r.Len))
	Compare.Charge(t, len(items))
	for i := range items {
		items[i] = object.Int(r.Start + int64(i)*r.Step)
	}
	return items
}
