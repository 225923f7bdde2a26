package builtin

import (
	"fmt"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// Kind gives the object that embeds it its type.
type Kind struct{ Class *object.Type }

// Type implements object.Object.
func (k *Kind) Type() *object.Type { return k.Class }

var (
	enumerateType   = object.NewIteratorType("enumerate")
	zipType         = object.NewIteratorType("zip")
	mapType         = object.NewIteratorType("map")
	filterType      = object.NewIteratorType("filter")
	reversedType    = object.NewIteratorType("reversed")
	listReverseType = object.NewIteratorType("list_reverseiterator")
	callableType    = object.NewIteratorType("callable_iterator")
)

// Pull is Thread.Next for an iterator that wraps another, whose use of a list the interpreter cannot see.
func Pull(t *Thread, source Value) Value {
	if it, ok := source.Object().(*object.ListIterator); ok && t.OnUse != nil && it.List != nil {
		t.Use(object.Of(it.List), false)
	}
	t.Look(source, true)
	return t.Next(source)
}

// Iterators returns an iterator for each iterable.
func Iterators(t *Thread, iterables []Value) []Value {
	sources := NewItems(t, len(iterables))
	for i, v := range iterables {
		sources[i] = t.Iter(v)
	}
	return sources
}

// Tuple returns a counted tuple with a copy of some items.
func Tuple(t *Thread, items ...Value) Value {
	t.Allocate((len(items) + 2) * object.ValueSize)
	Copy.Charge(t, len(items))
	return object.NewTuple(items...)
}

// pair returns what NextPair gave as a tuple.
func pair(t *Thread, first, second Value) Value {
	if first.Absent() {
		return first
	}
	t.Allocate(4 * object.ValueSize)
	return object.NewTuple(first, second)
}

type enumerator struct {
	Kind
	source, count Value
}

func (e *enumerator) Walk(w *object.Walker) { w.Value(&e.source, &e.count) }

func (e *enumerator) Pairs() bool { return true }

func (e *enumerator) Next(t *Thread) Value {
	count, item := e.NextPair(t)
	return pair(t, count, item)
}

func (e *enumerator) NextPair(t *Thread) (count, item Value) {
	item = Pull(t, e.source)
	if item.Absent() {
		return item, item
	}
	count = e.count
	if count.IsInt() && count.Int()+1 > count.Int() {
		e.count = object.Int(count.Int() + 1)
	} else {
		e.count = intBinary(t, compile.Add, count, object.Int(1))
	}
	return count, item
}

// A zipper is a zip, or a map if it has a function.
type zipper struct {
	Kind
	function Value
	sources  []Value
	strict   bool
}

func (z *zipper) Walk(w *object.Walker) {
	w.Value(&z.function)
	w.Values(&z.sources)
}

func (z *zipper) Pairs() bool { return len(z.sources) == 2 && z.function.Absent() && !z.strict }

func (z *zipper) NextPair(t *Thread) (first, second Value) {
	first = Pull(t, z.sources[0])
	if !first.Absent() {
		second = Pull(t, z.sources[1])
	}
	if second.Absent() {
		return second, second
	}
	return first, second
}

func (z *zipper) Next(t *Thread) (result Value) {
	if z.Pairs() {
		first, second := z.NextPair(t)
		return pair(t, first, second)
	}
	top := t.Top
	items := t.Push(len(z.sources))
	taken := 0
	for ; taken < len(items); taken++ {
		items[taken] = Pull(t, z.sources[taken])
		if items[taken].Absent() {
			break
		}
	}
	switch {
	case taken < len(items) && z.strict:
		z.checkEnd(t, taken)
	case taken < len(items) || taken == 0:
	case z.function.Absent():
		result = Tuple(t, items...)
	default:
		result = t.Call(z.function, items...)
	}
	t.Top = top
	return result
}

// checkEnd checks that all the sources end, now that one has.
func (z *zipper) checkEnd(t *Thread, ended int) {
	fail := func(i int, how string) {
		others := "argument 1"
		if i > 1 {
			others = fmt.Sprint("arguments 1-", i)
		}
		panic(object.ValueError.Errorf("%s() argument %d is %s than %s", z.Class.Name, i+1, how, others))
	}
	if ended > 0 {
		fail(ended, "shorter")
	}
	for i := 1; i < len(z.sources); i++ {
		if !Pull(t, z.sources[i]).Absent() {
			fail(i, "longer")
		}
	}
}

type filter struct {
	Kind
	test, source Value
	keeps        bool
}

// NewFilter returns an iterator over the items for which a test, or None, gives the truth value keeps.
func NewFilter(t *Thread, class *object.Type, test, iterable Value, keeps bool) Value {
	return object.Of(&filter{Kind{class}, test, t.Iter(iterable), keeps})
}

func (f *filter) Walk(w *object.Walker) { w.Value(&f.test, &f.source) }

func (f *filter) Next(t *Thread) Value {
	for {
		item := Pull(t, f.source)
		if item.Absent() || t.Truth(Key(t, f.test, item)) == f.keeps {
			return item
		}
	}
}

// Key returns function(item), or the item if the function is None or absent.
func Key(t *Thread, function, item Value) Value {
	if !function.Given() {
		return item
	}
	return t.Call(function, item)
}

// backwards gives the first left items of a sequence, from the last.
type backwards struct {
	Kind
	sequence Value
	left     int
}

func (b *backwards) Walk(w *object.Walker) { w.Value(&b.sequence) }

func (b *backwards) Next(t *Thread) (item Value) {
	t.Use(b.sequence, false)
	b.left--
	list, isList := b.sequence.Object().(*object.List)
	switch {
	case b.left < 0:
	case !isList:
		_ = t.Try(func() { item = t.GetItem(b.sequence, object.Int(b.left)) }, object.IndexError, object.StopIteration)
	case b.left < len(list.Items):
		item = list.Items[b.left]
	}
	if item.Absent() {
		b.left = 0
	}
	return item
}

// A caller is iter(function, sentinel).
type caller struct {
	Kind
	function, sentinel Value
}

func (c *caller) Walk(w *object.Walker) { w.Value(&c.function, &c.sentinel) }

func (c *caller) Next(t *Thread) (item Value) {
	if c.function.Absent() || t.Try(func() { item = t.Call(c.function) }, object.StopIteration) != nil || Same(t, c.sentinel, item) {
		c.function = Value{}
		return Value{}
	}
	return item
}

func defineIterators() {
	enumerateType.Define("__new__(cls, /, iterable, start=0)", func(t *Thread, args []Value) Value {
		return object.Of(&enumerator{Kind{enumerateType}, t.Iter(args[1]), t.IndexValue(args[2])})
	})
	zipType.Define("__new__(cls, /, *iterables, strict=False)", func(t *Thread, args []Value) Value {
		return object.Of(&zipper{Kind{zipType}, Value{}, Iterators(t, args[2:]), t.Truth(args[1])})
	})
	mapType.Define("__new__(cls, /, *iterables, strict=False)", func(t *Thread, args []Value) Value {
		if len(args) < 4 {
			panic(object.TypeError.Errorf("map() must have at least two arguments."))
		}
		return object.Of(&zipper{Kind{mapType}, args[2], Iterators(t, args[3:]), t.Truth(args[1])})
	})
	filterType.Define("__new__(cls, function, iterable, /)", func(t *Thread, args []Value) Value {
		return NewFilter(t, filterType, args[1], args[2], true)
	})
	reversedType.Define("__new__(cls, sequence, /)", func(t *Thread, args []Value) Value {
		v := args[1]
		it := t.CallSpecial(v, "__reversed__")
		if !it.Absent() {
			return it
		}
		if !v.Type().Has("__getitem__") {
			panic(object.TypeError.Errorf("'%s' object is not reversible", v.TypeName()))
		}
		return object.Of(&backwards{Kind{reversedType}, v, t.Len(v)})
	})
}
