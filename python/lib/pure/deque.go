package pure

import (
	"fmt"
	"math"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/object"
)

var (
	dequeType         = object.NewType("collections.deque")
	dequeIteratorType = object.NewIteratorType("collections._deque_iterator")
	dequeReverseType  = object.NewIteratorType("collections._deque_reverse_iterator")
)

// A deque keeps its items in a ring, whose length is a power of two.
type deque struct {
	ring       []Value
	head, size int
	maxLen     int // or -1
	changes    int // lets a loop see that the deque has changed
	object.Sharing
}

func (*deque) Type() *object.Type      { return dequeType }
func (d *deque) Walk(w *object.Walker) { w.Values(&d.ring) }

// Len lets a replay show it.
func (d *deque) Len() int { return d.size }

func dequeOf(v Value) *deque { return object.To[*deque](v) }

func (d *deque) at(i int) *Value { return &d.ring[(d.head+i)&(len(d.ring)-1)] }

// items returns a copy of the items, in a slice of at least their number.
func (d *deque) items(t *Thread, room int) []Value {
	items := builtin.NewItems(t, room)
	for i := range d.size {
		items[i] = *d.at(i)
	}
	return items
}

// An end is one of the two of a deque.
type end bool

const (
	left  end = true
	right end = false
)

func (d *deque) push(t *Thread, side end, v Value) {
	if d.size == len(d.ring) {
		d.ring, d.head = d.items(t, max(2*d.size, 4)), 0
	}
	if side == left {
		d.head--
		*d.at(0) = v
	} else {
		*d.at(d.size) = v
	}
	d.size++
	d.changes++
	if d.maxLen >= 0 && d.size > d.maxLen {
		d.pop(!side)
	}
}

func (d *deque) pop(side end) Value {
	if d.size == 0 {
		panic(object.IndexError.Errorf("pop from an empty deque"))
	}
	place := d.at(d.size - 1)
	if side == left {
		place = d.at(0)
		d.head++
	}
	v := *place
	*place = Value{}
	d.size--
	d.changes++
	return v
}

func (d *deque) extend(t *Thread, side end, iterable Value) {
	other, _ := object.As[*deque](iterable)
	if other == d {
		iterable = object.TupleOf(d.items(t, d.size))
	}
	t.Use(iterable, false)
	for item := range t.Each(iterable) {
		d.push(t, side, item)
	}
}

// rotate moves n items from the right end to the left, by the shorter way.
func (d *deque) rotate(t *Thread, n int) {
	if d.size == 0 {
		return
	}
	n = (n%d.size + d.size) % d.size
	from := right
	if n > d.size/2 {
		from, n = left, d.size-n
	}
	builtin.Scan.Charge(t, n)
	for range n {
		d.push(t, !from, d.pop(from))
	}
}

func (d *deque) remove(t *Thread, i int) {
	d.rotate(t, -i)
	d.pop(left)
	d.rotate(t, i)
}

func (d *deque) clear() { d.ring, d.size, d.changes = nil, 0, d.changes+1 }

func (d *deque) checkUnchanged(changes int) {
	if d.changes != changes {
		panic(object.RuntimeError.Errorf("deque mutated during iteration"))
	}
}

// search returns the first index of v from start until stop, or -1.
func (d *deque) search(t *Thread, v Value, start, stop int) int {
	changes := d.changes
	for i := start; i < min(stop, d.size); i++ {
		same := builtin.Same(t, *d.at(i), v)
		d.checkUnchanged(changes)
		if same {
			return i
		}
	}
	return -1
}

func (d *deque) find(t *Thread, v Value, start, stop int) int {
	i := d.search(t, v, start, stop)
	if i < 0 {
		panic(object.ValueError.Errorf("%s is not in deque", t.Repr(v)))
	}
	return i
}

func (d *deque) locate(t *Thread, key Value) int {
	i := builtin.Position(t, key, "sequence index must be integer, not '%s'")
	return builtin.Locate(i, d.size, "deque index")
}

func (d *deque) bound() Value {
	if d.maxLen < 0 {
		return object.None
	}
	return object.Int(d.maxLen)
}

func (d *deque) repeat(t *Thread, count int64) {
	items := d.items(t, d.size)
	d.clear()
	for i := range object.Times(count, len(items)) {
		builtin.Copy.Charge(t, 1)
		d.push(t, right, items[i%len(items)])
	}
}

func copyDeque(t *Thread, self Value) Value {
	v := t.Call(object.Of(self.Type()), self, dequeOf(self).bound())
	if !v.Is(dequeType) {
		panic(object.TypeError.Errorf("%s() must return a deque, not %s", self.TypeName(), v.TypeName()))
	}
	return v
}

type dequeIterator struct {
	builtin.Kind
	deque          *deque
	taken, changes int
}

func (it *dequeIterator) Walk(w *object.Walker) { object.Ref(w, &it.deque) }

func (it *dequeIterator) Next(t *Thread) Value {
	d := it.deque
	t.Use(object.Of(d), false)
	d.checkUnchanged(it.changes)
	if it.taken >= d.size {
		return Value{}
	}
	it.taken++
	if it.Class == dequeReverseType {
		return *d.at(d.size - it.taken)
	}
	return *d.at(it.taken - 1)
}

func defineDeque() {
	class := dequeType
	class.Sequence = true
	class.Set("__hash__", object.None)
	class.Define("__new__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value { return object.Of(&deque{maxLen: -1}) })
	builtin.Field(class, "maxlen", (*deque).bound)
	method := func(signature string, body func(t *Thread, d *deque, args []Value) Value) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, dequeOf(args[0]), args[1:]) })
	}
	method("__len__(self, /)", func(_ *Thread, d *deque, _ []Value) Value { return object.Int(d.size) })
	method("__getitem__(self, key, /)", func(t *Thread, d *deque, args []Value) Value { return *d.at(d.locate(t, args[0])) })
	method("__iter__(self, /)", func(_ *Thread, d *deque, _ []Value) Value {
		return object.Of(&dequeIterator{kind(dequeIteratorType), d, 0, d.changes})
	})
	method("__reversed__(self, /)", func(_ *Thread, d *deque, _ []Value) Value {
		return object.Of(&dequeIterator{kind(dequeReverseType), d, 0, d.changes})
	})
	method("__contains__(self, key, /)", func(t *Thread, d *deque, args []Value) Value {
		return object.Bool(d.search(t, args[0], 0, math.MaxInt) >= 0)
	})
	method("count(self, value, /)", func(t *Thread, d *deque, args []Value) Value {
		count := 0
		for i := d.search(t, args[0], 0, math.MaxInt); i >= 0; i = d.search(t, args[0], i+1, math.MaxInt) {
			count++
		}
		return object.Int(count)
	})
	method("index(self, value, start=None, stop=None, /)", func(t *Thread, d *deque, args []Value) Value {
		return object.Int(d.find(t, args[0], builtin.Bound(t, args[1], 0, d.size), builtin.Bound(t, args[2], d.size, d.size)))
	})
	for _, name := range []string{"copy", "__copy__"} {
		class.Define(name+"(self, /)", func(t *Thread, args []Value) Value { return copyDeque(t, args[0]) })
	}
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		d, closing := dequeOf(args[0]), "])"
		if d.maxLen >= 0 {
			closing = fmt.Sprintf("], maxlen=%d)", d.maxLen)
		}
		items := d.items(t, d.size)
		return object.String(t.ReprOnce(args[0], "[...]", func() string {
			return builtin.ShowItems(t, args[0].TypeName()+"([", &items, closing)
		}))
	})
	builtin.DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		if !y.Is(class) {
			return object.NotImplemented
		}
		a, b := t.Collect(x), t.Collect(y)
		return builtin.CompareItems(t, op, &a, &b)
	})
	builtin.DefineConcatenation(class, func(t *Thread, x, y Value) Value {
		sum := copyDeque(t, x)
		dequeOf(sum).extend(t, right, y)
		return sum
	})
	builtin.DefineRepetition(class, func(t *Thread, self Value, count int64) Value {
		product := copyDeque(t, self)
		dequeOf(product).repeat(t, count)
		return product
	})
	defineDequeChanges()
}

func defineDequeChanges() {
	class := dequeType
	procedure := func(signature string, body func(t *Thread, d *deque, args []Value)) {
		builtin.Procedure(class, signature, func(t *Thread, args []Value) { body(t, dequeOf(args[0]), args[1:]) })
	}
	procedure("__init__(self, /, iterable=?, maxlen=None)", func(t *Thread, d *deque, args []Value) {
		d.maxLen = -1
		if args[1].Given() {
			d.maxLen = int(t.Index(natural(t, args[1], "maxlen must be non-negative")))
		}
		d.clear()
		if !args[0].Absent() {
			d.extend(t, right, args[0])
		}
	})
	for _, suffix := range []string{"", "left"} {
		side := end(suffix != "")
		procedure("append"+suffix+"(self, item, /)", func(t *Thread, d *deque, args []Value) { d.push(t, side, args[0]) })
		procedure("extend"+suffix+"(self, iterable, /)", func(t *Thread, d *deque, args []Value) { d.extend(t, side, args[0]) })
		builtin.Mutator(class, "pop"+suffix+"(self, /)", func(_ *Thread, args []Value) Value { return dequeOf(args[0]).pop(side) })
	}
	procedure("clear(self, /)", func(_ *Thread, d *deque, _ []Value) { d.clear() })
	procedure("rotate(self, n=1, /)", func(t *Thread, d *deque, args []Value) { d.rotate(t, int(t.Index(args[0]))) })
	procedure("remove(self, value, /)", func(t *Thread, d *deque, args []Value) { d.remove(t, d.find(t, args[0], 0, math.MaxInt)) })
	procedure("__delitem__(self, key, /)", func(t *Thread, d *deque, args []Value) { d.remove(t, d.locate(t, args[0])) })
	procedure("__setitem__(self, key, value, /)", func(t *Thread, d *deque, args []Value) { *d.at(d.locate(t, args[0])) = args[1] })
	procedure("reverse(self, /)", func(t *Thread, d *deque, _ []Value) {
		for i, item := range d.items(t, d.size) {
			*d.at(d.size - 1 - i) = item
		}
		d.changes++
	})
	procedure("insert(self, index, value, /)", func(t *Thread, d *deque, args []Value) {
		i := builtin.Bound(t, object.Int(t.Index(args[0])), 0, d.size)
		if d.size == d.maxLen {
			panic(object.IndexError.Errorf("deque already at its maximum size"))
		}
		d.rotate(t, -i)
		d.push(t, left, args[1])
		d.rotate(t, i)
	})
	builtin.Mutator(class, "__iadd__(self, value, /)", func(t *Thread, args []Value) Value {
		dequeOf(args[0]).extend(t, right, args[1])
		return args[0]
	})
	builtin.Mutator(class, "__imul__(self, value, /)", func(t *Thread, args []Value) Value {
		dequeOf(args[0]).repeat(t, t.Index(args[1]))
		return args[0]
	})
}
