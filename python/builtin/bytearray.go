package builtin

import (
	"bytes"
	"slices"

	"gilscope/python/object"
)

var (
	byteArrayType         = object.NewType("bytearray")
	byteArrayIteratorType = object.NewIteratorType("bytearray_iterator")
)

type byteArray struct {
	data []byte
	object.Sharing
}

func (*byteArray) Type() *object.Type      { return byteArrayType }
func (b *byteArray) Walk(w *object.Walker) { object.Plain(w, &b.data) }

func newByteArray(t *Thread, data string) Value {
	reserve(t, len(data))
	return object.Of(&byteArray{data: []byte(data)})
}

// replace puts other bytes in the place of a span.
func (b *byteArray) replace(t *Thread, s span, others string) {
	size := len(b.data) + len(others)
	if size > cap(b.data) && s.step == 1 {
		t.AllocateString(size)
	}
	Move.Charge(t, len(others)+len(b.data)-within(s.start, len(b.data)))
	b.data = replaced(b.data, s, []byte(others), "bytes")
}

func (b *byteArray) insert(t *Thread, others string, at int) { b.replace(t, span{at, at, 1}, others) }

func (b *byteArray) remove(t *Thread, at int) { b.replace(t, span{at, at + 1, 1}, "") }

type byteArrayIterator struct {
	Kind
	array *byteArray
	index int
}

func (it *byteArrayIterator) Walk(w *object.Walker) { object.Ref(w, &it.array) }

func (it *byteArrayIterator) Next(*Thread) Value {
	if it.array == nil || it.index >= len(it.array.data) {
		it.array = nil
		return Value{}
	}
	it.index++
	return object.Int(int(it.array.data[it.index-1]))
}

func defineByteArray() {
	const badKey = "bytearray indices must be integers or slices, not %s"
	class, of := byteArrayType, object.To[*byteArray]
	defineAnyBytes(class, newByteArray)
	class.Set("__hash__", object.None)
	class.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, _ []Value) Value { return newByteArray(t, "") })
	class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(len(of(args[0]).data)) })
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return NewStr(t, args[0].TypeName()+"("+showBytes(t, args[0])+")")
	})
	class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value {
		return object.Of(&byteArrayIterator{Kind{byteArrayIteratorType}, of(args[0]), 0})
	})
	class.Define("copy(self, /)", func(t *Thread, args []Value) Value { return newByteArray(t, DataArgument(t, args[0])) })
	class.Define("__getitem__(self, key, /)", func(t *Thread, args []Value) Value {
		i, s := subscript(t, args[1], badKey)
		data := of(args[0]).data
		if !s.given() {
			return object.Int(int(data[Locate(i, len(data), "bytearray index")]))
		}
		s, count := s.fit(len(data))
		reserve(t, count)
		return object.Of(&byteArray{data: pick(make([]byte, count), data, s)})
	})
	procedure := func(signature string, body func(t *Thread, b *byteArray, args []Value)) {
		Procedure(class, signature, func(t *Thread, args []Value) { body(t, of(args[0]), args[1:]) })
	}
	procedure("__init__(self, /, source=?, encoding=?, errors=?)", func(t *Thread, b *byteArray, args []Value) {
		b.data = of(newByteArray(t, initialBytes(t, args, "bytearray"))).data
	})
	procedure("__setitem__(self, key, value, /)", func(t *Thread, b *byteArray, args []Value) {
		i, s := subscript(t, args[0], badKey)
		if s.given() {
			b.replace(t, s, collectBytes(t, args[1], "bytearray"))
			return
		}
		c := byteOf(t, args[1], "byte")
		b.data[Locate(i, len(b.data), "bytearray index")] = c
	})
	procedure("__delitem__(self, key, /)", func(t *Thread, b *byteArray, args []Value) {
		i, s := subscript(t, args[0], badKey)
		if !s.given() {
			b.remove(t, Locate(i, len(b.data), "bytearray index"))
			return
		}
		Move.Charge(t, len(b.data))
		b.data = without(b.data, s)
	})
	procedure("append(self, item, /)", func(t *Thread, b *byteArray, args []Value) {
		c := byteOf(t, args[0], "byte")
		b.insert(t, string([]byte{c}), len(b.data))
	})
	procedure("extend(self, iterable_of_ints, /)", func(t *Thread, b *byteArray, args []Value) {
		data := collectBytes(t, args[0], "bytearray")
		b.insert(t, data, len(b.data))
	})
	procedure("insert(self, index, item, /)", func(t *Thread, b *byteArray, args []Value) {
		b.insert(t, string([]byte{byteOf(t, args[1], "byte")}), int(t.Index(args[0])))
	})
	procedure("remove(self, value, /)", func(t *Thread, b *byteArray, args []Value) {
		c := byteOf(t, args[0], "byte")
		Move.Charge(t, len(b.data))
		i := bytes.IndexByte(b.data, c)
		if i < 0 {
			panic(object.ValueError.Errorf("value not found in bytearray"))
		}
		b.remove(t, i)
	})
	procedure("clear(self, /)", func(_ *Thread, b *byteArray, _ []Value) { b.data = nil })
	procedure("reverse(self, /)", func(t *Thread, b *byteArray, _ []Value) {
		Move.Charge(t, 10*len(b.data))
		slices.Reverse(b.data)
	})
	Mutator(class, "pop(self, index=-1, /)", func(t *Thread, args []Value) Value {
		b, i := of(args[0]), clip(t.IndexValue(args[1]))
		if len(b.data) == 0 {
			panic(object.IndexError.Errorf("pop from empty bytearray"))
		}
		i = Locate(i, len(b.data), "pop index")
		c := b.data[i]
		b.remove(t, i)
		return object.Int(int(c))
	})
	Mutator(class, "__iadd__(self, value, /)", func(t *Thread, args []Value) Value {
		of(args[0]).insert(t, concatenated(t, class, args[1]), len(of(args[0]).data))
		return args[0]
	})
	Mutator(class, "__imul__(self, value, /)", func(t *Thread, args []Value) Value {
		count := repetitions(t, args[1])
		of(args[0]).data = []byte(repeatText(t, DataArgument(t, args[0]), count))
		return args[0]
	})
}
