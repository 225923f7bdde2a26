package builtin

import (
	"math"
	"slices"

	"gilscope/python/object"
)

// pointerSize is the bytes that CPython moves for each item of a list.
const pointerSize = 8

func listOf(v Value) *object.List { return object.To[*object.List](v) }

// grow makes room for more items.
func grow(t *Thread, list *object.List, more int) {
	size := len(list.Items) + more
	if size > cap(list.Items) {
		t.Allocate(object.Times(int64(size+size/4), object.ValueSize))
		list.Items = slices.Grow(list.Items, more)
	}
}

// insert puts v before an index from 0 to the length.
func insert(t *Thread, list *object.List, i int, v Value) {
	Move.Charge(t, pointerSize*(len(list.Items)-i))
	list.Items = t.Append(list.Items, v)
	copy(list.Items[i+1:], list.Items[i:])
	list.Items[i] = v
}

// removeAt removes the item at an index that is in range.
func removeAt(t *Thread, list *object.List, i int) Value {
	items := list.Items
	v := items[i]
	Move.Charge(t, pointerSize*(len(items)-i))
	if i == 0 && len(items) > 16 { // CPython moves the rest, and we only charge for that
		items[0], list.Items = Value{}, items[1:]
	} else {
		list.Items = slices.Delete(items, i, i+1)
	}
	return v
}

func extend(t *Thread, self, iterable Value) {
	list := listOf(self)
	t.Use(iterable, false)
	class := iterable.Type()
	if class == object.ListType || class == object.TupleType || iterable == self {
		items := *itemsOf(iterable)
		grow(t, list, len(items))
		Copy.Charge(t, len(items))
		list.Items = append(list.Items, items...)
		return
	}
	defer t.Lock(iterable)()
	for item := range t.Each(iterable) {
		list.Items = t.Append(list.Items, item)
	}
}

const badListKey = "list indices must be integers or slices, not %s"

func setListItem(t *Thread, args []Value) {
	list := listOf(args[0])
	i, s := subscript(t, args[1], badListKey)
	if !s.given() {
		list.Items[Locate(i, len(list.Items), "list assignment index")] = args[2]
		return
	}
	if !args[2].IsIterable() {
		panic(object.TypeError.Errorf("must assign iterable to extended slice"))
	}
	items := Collect(t, args[2])
	if s.step == 1 {
		grow(t, list, len(items))
	}
	Move.Charge(t, pointerSize*(len(list.Items)-within(s.start, len(list.Items))))
	list.Items = replaced(list.Items, s, items, "sequence")
}

// replaced puts other items in the place of a span.
func replaced[T any](items []T, s span, others []T, what string) []T {
	s, count := s.fit(len(items))
	if s.step == 1 {
		return slices.Replace(items, s.start, s.start+count, others...)
	}
	if len(others) != count {
		panic(object.ValueError.Errorf("attempt to assign %s of size %d to extended slice of size %d", what, len(others), count))
	}
	for i, item := range others {
		items[s.start+i*s.step] = item
	}
	return items
}

func defineList() {
	class := object.ListType
	defineSequence(class, object.NewList)
	class.Set("__hash__", object.None)
	class.Define("__new__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value { return object.NewList(nil) })
	Procedure(class, "__init__(self, iterable=?, /)", func(t *Thread, args []Value) {
		list := listOf(args[0])
		list.Items = nil
		if !args[1].Absent() {
			list.Items = Collect(t, args[1])
		}
	})
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return object.String(t.ReprOnce(args[0], "[...]", func() string { return ShowItems(t, "[", itemsOf(args[0]), "]") }))
	})
	class.Define("__reversed__(self, /)", func(_ *Thread, args []Value) Value {
		return object.Of(&backwards{Kind{listReverseType}, args[0].Native(), len(listOf(args[0]).Items)})
	})
	class.Define("copy(self, /)", func(t *Thread, args []Value) Value { return object.NewList(CloneItems(t, listOf(args[0]).Items)) })
	Procedure(class, "__setitem__(self, key, value, /)", setListItem)
	Procedure(class, "__delitem__(self, key, /)", func(t *Thread, args []Value) {
		list := listOf(args[0])
		i, s := subscript(t, args[1], badListKey)
		if !s.given() {
			removeAt(t, list, Locate(i, len(list.Items), "list assignment index"))
			return
		}
		Move.Charge(t, pointerSize*(len(list.Items)-within(min(s.start, s.stop), len(list.Items))))
		list.Items = without(list.Items, s)
	})
	Mutator(class, "__iadd__(self, value, /)", func(t *Thread, args []Value) Value {
		extend(t, args[0], args[1])
		return args[0]
	})
	Mutator(class, "__imul__(self, value, /)", func(t *Thread, args []Value) Value {
		list, count := listOf(args[0]), repetitions(t, args[1])
		list.Items = repeatItems(t, list.Items, count)
		return args[0]
	})
	Mutator(class, "append(self, object, /)", func(t *Thread, args []Value) Value {
		list := listOf(args[0])
		list.Items = t.Append(list.Items, args[1])
		return object.None
	}).Inlined = true
	Procedure(class, "extend(self, iterable, /)", func(t *Thread, args []Value) { extend(t, args[0], args[1]) })
	Procedure(class, "insert(self, index, object, /)", func(t *Thread, args []Value) {
		list, i := listOf(args[0]), int(t.Index(args[1]))
		insert(t, list, within(i, len(list.Items)), args[2])
	})
	Mutator(class, "pop(self, index=-1, /)", func(t *Thread, args []Value) Value {
		list, i := listOf(args[0]), int(t.Index(args[1]))
		if len(list.Items) == 0 {
			panic(object.IndexError.Errorf("pop from empty list"))
		}
		return removeAt(t, list, Locate(i, len(list.Items), "pop index"))
	})
	Procedure(class, "remove(self, value, /)", func(t *Thread, args []Value) {
		list := listOf(args[0])
		i := search(t, &list.Items, args[1], 0, math.MaxInt)
		if i < 0 {
			panic(object.ValueError.Errorf("list.remove(x): x not in list"))
		}
		if i < len(list.Items) {
			removeAt(t, list, i)
		}
	})
	Procedure(class, "clear(self, /)", func(t *Thread, args []Value) {
		Copy.Charge(t, len(listOf(args[0]).Items))
		listOf(args[0]).Items = nil
	})
	Procedure(class, "reverse(self, /)", func(t *Thread, args []Value) {
		Move.Charge(t, pointerSize*len(listOf(args[0]).Items))
		slices.Reverse(listOf(args[0]).Items)
	})
	Procedure(class, "sort(self, /, *, key=None, reverse=False)", func(t *Thread, args []Value) {
		sortList(t, listOf(args[0]), args[1], t.Truth(args[2]))
	})
}
