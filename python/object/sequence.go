package object

import "gilscope/python/cost"

// ValueSize is the bytes of a Value.
const ValueSize = 16

// A List is a list.
type List struct {
	Items []Value
	Sharing
}

// NewList returns a list, which keeps items.
func NewList(items []Value) Value { return Of(&List{Items: items}) }

// ListOf returns a list with a copy of items.
func ListOf(items []Value) *List {
	list := listWith(len(items))
	copyFew(list.Items, items)
	return list
}

// listWith returns a list of n items for the caller to fill. A short one takes a single allocation.
func listWith(n int) *List {
	switch {
	case n == 0:
		return new(List)
	case n > 4:
		return &List{Items: make([]Value, n)}
	}
	both := new(struct {
		List
		items [4]Value
	})
	both.Items = both.items[:n]
	return &both.List
}

// Type implements Object.
func (*List) Type() *Type { return ListType }

// Walk implements Object.
func (l *List) Walk(w *Walker) { w.Values(&l.Items) }

// KeepEvery is the number of items for which a growing container is charged at once. Others may append without Append.
const KeepEvery = 256

// keep charges for values like v, in a container that has outgrown the processor's cache.
func (t *Thread) keep(size int, v Value) {
	const large = 1 << 14
	if size < large || v.IsNone() || v.IsBool() || v.IsInt() && v.n <= 256 {
		return
	}
	time := t.Costs.Table[cost.Keep]
	switch v.Object().(type) {
	case *Instance, *List, *Dict:
		time += t.Costs.Table[cost.Track]
	}
	t.Spend(KeepEvery * time)
}

// Append is Go's append, within the limit on memory.
func (t *Thread) Append(items []Value, v Value) []Value {
	if len(items)%KeepEvery == 0 {
		t.keep(len(items), v)
	}
	if len(items) == cap(items) {
		size := 2 * len(items)
		if size < 16 {
			size = max(4, 4*len(items))
		}
		if len(items) > 1<<20 {
			size = len(items) + len(items)/4
		}
		if size*ValueSize > t.Limits.Memory {
			panic(&Limit{Kind: MemoryLimit})
		}
		t.Allocate((size - len(items)) * ValueSize) // the old buffer is about to go
		items = append(make([]Value, 0, size), items...)
	}
	return append(items, v)
}

// A Tuple is a tuple.
type Tuple struct{ Items []Value }

// TupleOf returns a tuple, which keeps items.
func TupleOf(items []Value) Value { return Of(&Tuple{items}) }

// NewTuple returns a tuple with a copy of items. A short one takes a single allocation.
func NewTuple(items ...Value) Value {
	var tuple *Tuple
	n := len(items)
	switch {
	case n == 0:
		return emptyTuple
	case n <= 2:
		both := new(struct {
			Tuple
			items [2]Value
		})
		both.Items = both.items[:n]
		tuple = &both.Tuple
	case n <= 4:
		both := new(struct {
			Tuple
			items [4]Value
		})
		both.Items = both.items[:n]
		tuple = &both.Tuple
	default:
		tuple = &Tuple{make([]Value, n)}
	}
	copyFew(tuple.Items, items)
	return Of(tuple)
}

var emptyTuple = TupleOf(nil)

// Type implements Object.
func (*Tuple) Type() *Type { return TupleType }

// Walk implements Object.
func (t *Tuple) Walk(w *Walker) { w.Values(&t.Items) }

// Shared implements Sharer.
func (t *Tuple) Shared() bool { return len(t.Items) == 0 }

// A Slice is a slice. A part that was left out is None.
type Slice struct{ Start, Stop, Step Value }

// Type implements Object.
func (*Slice) Type() *Type { return SliceType }

// Walk implements Object.
func (s *Slice) Walk(w *Walker) { w.Value(&s.Start, &s.Stop, &s.Step) }

// A Range is a range, of Len numbers.
type Range struct{ Start, Stop, Step, Len int64 }

// Type implements Object.
func (*Range) Type() *Type { return RangeType }

// Walk implements Object.
func (*Range) Walk(*Walker) {}

// An Iterator is a native iterator. Its type comes from NewIteratorType.
type Iterator interface {
	Object
	// Next returns the next item, or the zero Value at the end.
	Next(t *Thread) Value
}

// A PairIterator can give a tuple of two without making it, for a loop that only unpacks it.
type PairIterator interface {
	Iterator
	// Pairs reports whether its items are such tuples.
	Pairs() bool
	// NextPair is Next, at the same cost. At the end first is absent.
	NextPair(t *Thread) (first, second Value)
}

// NewIteratorType returns a native type with __iter__ and __next__, for an Iterator.
func NewIteratorType(name string) *Type {
	class := NewType(name)
	class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value { return args[0] })
	class.Define("__next__(self, /)", func(t *Thread, args []Value) Value {
		item := To[Iterator](args[0]).Next(t)
		if item.Absent() {
			panic(StopIteration.New())
		}
		return item
	})
	return class
}

// A RangeIterator gives Left more numbers, from At.
type RangeIterator struct {
	At, Step, Left int64
	// Lent says that only one loop has it, which may use it again.
	Lent bool
}

// Type implements Object.
func (*RangeIterator) Type() *Type { return rangeIteratorType }

// Walk implements Object.
func (*RangeIterator) Walk(*Walker) {}

// Next implements Iterator.
func (it *RangeIterator) Next(*Thread) Value {
	if it.Left <= 0 {
		return Value{}
	}
	it.Left--
	it.At += it.Step
	return Int64(it.At - it.Step)
}

// A ListIterator gives the items of a list, or of a tuple if it has no list.
type ListIterator struct {
	List  *List
	Tuple []Value
	Index int
	Lent  bool // as of a RangeIterator
}

// Type implements Object.
func (it *ListIterator) Type() *Type {
	if it.Tuple != nil {
		return tupleIteratorType
	}
	return listIteratorType
}

// Walk implements Object.
func (it *ListIterator) Walk(w *Walker) {
	Ref(w, &it.List)
	w.Values(&it.Tuple)
}

// Next implements Iterator.
func (it *ListIterator) Next(*Thread) Value {
	items := it.Tuple
	if it.List != nil {
		items = it.List.Items
	}
	if it.Index >= len(items) {
		it.List = nil
		return Value{}
	}
	it.Index++
	return items[it.Index-1]
}

// An indexIterator gives the items of an object that has only __getitem__.
type indexIterator struct {
	sequence Value
	index    int
}

func (*indexIterator) Type() *Type       { return indexIteratorType }
func (it *indexIterator) Walk(w *Walker) { w.Value(&it.sequence) }

func (it *indexIterator) Next(t *Thread) (item Value) {
	if it.sequence.Absent() || t.Try(func() { item = t.GetItem(it.sequence, Int(it.index)) }, IndexError, StopIteration) != nil {
		it.sequence = Value{}
	}
	it.index++
	return item
}

var rangeIteratorType, listIteratorType, tupleIteratorType, indexIteratorType *Type

func defineSequences() {
	rangeIteratorType = NewIteratorType("range_iterator")
	listIteratorType = NewIteratorType("list_iterator")
	tupleIteratorType = NewIteratorType("tuple_iterator")
	indexIteratorType = NewIteratorType("iterator")
	for _, class := range []*Type{RangeType, ListType, TupleType} {
		class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value { return iterateSequence(args[0].Native()) })
	}
}

// iterateSequence returns an iterator if v is exactly a range, a list or a tuple.
func iterateSequence(v Value) Value {
	switch o := v.Object().(type) {
	case *Range:
		return Of(&RangeIterator{At: o.Start, Step: o.Step, Left: o.Len})
	case *List:
		return Of(&ListIterator{List: o})
	case *Tuple:
		return Of(&ListIterator{Tuple: o.Items})
	}
	return Value{}
}
