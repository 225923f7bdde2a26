package pure

import (
	"math"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/object"
)

// A stream is an iterator of itertools. They are many and much alike, so they share their
// fields, and each step function says how it uses them. A step keeps no state of its own.
type stream struct {
	builtin.Kind
	step func(t *Thread, s *stream) Value

	source   Value // an iterator
	function Value
	current  Value // what is carried from one item to the next
	extra    Value
	items    []Value
	index    int64
}

func (s *stream) Walk(w *object.Walker) {
	w.Value(&s.source, &s.function, &s.current, &s.extra)
	w.Values(&s.items)
}

func (s *stream) Next(t *Thread) Value { return s.step(t, s) }

func newIterator(m *object.Module, name string) *object.Type {
	class := object.NewIteratorType("itertools." + name)
	m.Add(class)
	return class
}

// defineStream adds a type whose constructor has the given parameters.
func defineStream(m *object.Module, name, parameters string, start func(t *Thread, args []Value) stream) *object.Type {
	class := newIterator(m, name)
	class.Define("__new__(cls, "+parameters+")", func(t *Thread, args []Value) Value {
		s := start(t, args[1:])
		s.Class = class
		return object.Of(&s)
	})
	return class
}

func fillItertools(m *object.Module) {
	addEndless(m)
	addSelections(m)
	addTransforms(m)
	addGroupBy(m)
	addTee(m)
	addCombinatorics(m)
}

func addEndless(m *object.Module) {
	defineStream(m, "count", "/, start=0, step=1", func(_ *Thread, args []Value) stream {
		if !args[0].Type().Has("__float__") || !args[1].Type().Has("__float__") {
			panic(object.TypeError.Errorf("a number is required"))
		}
		return stream{current: args[0], extra: args[1], step: func(t *Thread, s *stream) Value {
			n := s.current
			s.current = t.Binary(compile.Add, n, s.extra)
			return n
		}}
	}).Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		s := object.To[*stream](args[0])
		if s.extra == object.Int(1) {
			return showCall(t, "count", []Value{s.current}, Value{})
		}
		return showCall(t, "count", []Value{s.current, s.extra}, Value{})
	})
	defineStream(m, "repeat", "/, object, times=?", func(t *Thread, args []Value) stream {
		left := int64(-1)
		if !args[1].Absent() {
			left = max(t.Index(args[1]), 0)
		}
		return stream{current: args[0], index: left, step: func(_ *Thread, s *stream) Value {
			if s.index == 0 {
				return Value{}
			}
			s.index = max(s.index-1, -1)
			return s.current
		}}
	}).Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		s := object.To[*stream](args[0])
		if s.index < 0 {
			return showCall(t, "repeat", []Value{s.current}, Value{})
		}
		return showCall(t, "repeat", []Value{s.current, object.Int(s.index)}, Value{})
	})
	defineStream(m, "cycle", "iterable, /", func(t *Thread, args []Value) stream { return stream{source: t.Iter(args[0]), step: cycle} })
}

// pull returns the next item of the source, and forgets the source at its end.
func (s *stream) pull(t *Thread) (item Value) {
	if !s.source.Absent() {
		item = builtin.Pull(t, s.source)
	}
	if item.Absent() {
		s.source = Value{}
	}
	return item
}

func cycle(t *Thread, s *stream) Value {
	item := s.pull(t)
	switch {
	case !item.Absent():
		s.items = t.Append(s.items, item)
	case len(s.items) > 0:
		item = s.items[s.index%int64(len(s.items))]
		s.index++
	}
	return item
}

func addSelections(m *object.Module) {
	filterFalse := newIterator(m, "filterfalse")
	filterFalse.Define("__new__(cls, function, iterable, /)", func(t *Thread, args []Value) Value {
		return builtin.NewFilter(t, filterFalse, args[1], args[2], false)
	})
	applying := func(name string, step func(*Thread, *stream) Value) {
		defineStream(m, name, "function, iterable, /", func(t *Thread, args []Value) stream {
			return stream{function: args[0], source: t.Iter(args[1]), step: step}
		})
	}
	applying("takewhile", func(t *Thread, s *stream) Value {
		item := s.pull(t)
		if !item.Absent() && t.Truth(t.Call(s.function, item)) {
			return item
		}
		s.source = Value{}
		return Value{}
	})
	applying("dropwhile", func(t *Thread, s *stream) Value {
		item := s.pull(t)
		for s.index == 0 && !item.Absent() && t.Truth(t.Call(s.function, item)) {
			item = s.pull(t)
		}
		s.index = 1
		return item
	})
	applying("starmap", func(t *Thread, s *stream) Value {
		item := s.pull(t)
		if item.Absent() {
			return item
		}
		return t.Call(s.function, t.Collect(item)...)
	})
	defineStream(m, "compress", "/, data, selectors", func(t *Thread, args []Value) stream {
		return stream{source: t.Iter(args[0]), extra: t.Iter(args[1]), step: compress}
	})
	islice := newIterator(m, "islice")
	islice.Define("__new__(cls, iterable, start, stop=?, step=None, /)", func(t *Thread, args []Value) Value {
		start, stop := args[2], args[3]
		if stop.Absent() {
			start, stop = object.None, start
		}
		const limits = " for islice() must be None or an integer: 0 <= x <= sys.maxsize."
		return object.Of(&slicer{
			stop:   atLeast(t, stop, 0, math.MaxInt64, "Stop argument"+limits),
			wanted: atLeast(t, start, 0, 0, "Indices"+limits),
			stride: atLeast(t, args[4], 1, 1, "Step for islice() must be a positive integer or None."),
			stream: stream{Kind: kind(islice), source: t.Iter(args[1])},
		})
	})
}

func compress(t *Thread, s *stream) Value {
	for item := s.pull(t); !item.Absent(); item = s.pull(t) {
		selector := builtin.Pull(t, s.extra)
		if selector.Absent() {
			break
		}
		if t.Truth(selector) {
			return item
		}
	}
	return Value{}
}

// atLeast reads a number that may be None.
func atLeast(t *Thread, v Value, least, otherwise int64, complaint string) int64 {
	if !v.Given() {
		return otherwise
	}
	if v.HasIndex() {
		n := t.IndexValue(v)
		if n.IsInt() && n.Int() >= least {
			return n.Int()
		}
	}
	panic(object.ValueError.Errorf("%s", complaint))
}

// A slicer has taken index items from its source.
type slicer struct {
	stream
	wanted, stop, stride int64
}

func (s *slicer) Next(t *Thread) Value {
	for s.index < s.wanted && !s.pull(t).Absent() {
		s.index++
	}
	if s.index >= s.stop {
		return Value{}
	}
	s.index++
	s.wanted += min(s.stride, s.stop-s.wanted)
	return s.pull(t)
}

func addTransforms(m *object.Module) {
	chainType := defineStream(m, "chain", "/, *iterables", func(t *Thread, args []Value) stream {
		return stream{source: t.Iter(builtin.Tuple(t, args...)), step: chain}
	})
	chainType.DefineClassMethod("from_iterable(cls, iterable, /)", func(t *Thread, args []Value) Value {
		return object.Of(&stream{Kind: kind(chainType), source: t.Iter(args[1]), step: chain})
	})
	defineStream(m, "accumulate", "/, iterable, func=None, *, initial=None", func(t *Thread, args []Value) stream {
		return stream{source: t.Iter(args[0]), function: args[1], extra: args[2], step: accumulate}
	})
	defineStream(m, "pairwise", "iterable, /", func(t *Thread, args []Value) stream { return stream{source: t.Iter(args[0]), step: pairwise} })
	defineStream(m, "zip_longest", "/, *iterables, fillvalue=None", func(t *Thread, args []Value) stream {
		return stream{items: builtin.Iterators(t, args[1:]), extra: args[0], step: zipLongest}
	})
	defineStream(m, "batched", "/, iterable, n, *, strict=False", func(t *Thread, args []Value) stream {
		size := t.Index(args[1])
		if size < 1 {
			panic(object.ValueError.Errorf("n must be at least one"))
		}
		return stream{source: t.Iter(args[0]), index: size, extra: args[2], step: batch}
	})
}

// chain's source gives iterables, and current is an iterator over one.
func chain(t *Thread, s *stream) Value {
	for {
		if !s.current.Absent() {
			item := builtin.Pull(t, s.current)
			if !item.Absent() {
				return item
			}
		}
		iterable := s.pull(t)
		if iterable.Absent() {
			return iterable
		}
		s.current = t.Iter(iterable)
	}
}

// accumulate's extra is the initial total, until that is given.
func accumulate(t *Thread, s *stream) Value {
	if s.extra.Given() {
		s.current, s.extra = s.extra, Value{}
		return s.current
	}
	item := s.pull(t)
	switch {
	case item.Absent():
		return item
	case s.current.Absent():
		s.current = item
	case s.function.IsNone():
		s.current = t.Binary(compile.Add, s.current, item)
	default:
		s.current = t.Call(s.function, s.current, item)
	}
	return s.current
}

func pairwise(t *Thread, s *stream) Value {
	first := s.current
	if first.Absent() {
		first = s.pull(t)
	}
	second := s.pull(t)
	s.current = second
	if first.Absent() || second.Absent() {
		return Value{}
	}
	return builtin.Tuple(t, first, second)
}

// zipLongest's items are the iterators that have not ended, and extra stands for the others.
func zipLongest(t *Thread, s *stream) Value {
	row, ended := builtin.NewItems(t, len(s.items)), 0
	for i, source := range s.items {
		if !source.Absent() {
			row[i] = builtin.Pull(t, source)
		}
		if row[i].Absent() {
			row[i], s.items[i] = s.extra, Value{}
			ended++
		}
	}
	if ended == len(row) {
		return Value{}
	}
	return object.TupleOf(row)
}

// batch's index is the size, and extra says whether each must be whole.
func batch(t *Thread, s *stream) Value {
	var items []Value
	for int64(len(items)) < s.index {
		item := s.pull(t)
		switch {
		case !item.Absent():
			items = t.Append(items, item)
		case items == nil:
			return item
		case t.Truth(s.extra):
			panic(object.ValueError.Errorf("batched(): incomplete batch"))
		default:
			return object.TupleOf(items)
		}
	}
	return object.TupleOf(items)
}

// peek gives a groupby an item in hand: current, whose key is extra.
func peek(t *Thread, s *stream) (item, key Value) {
	if s.current.Absent() {
		item := s.pull(t)
		if !item.Absent() {
			s.current, s.extra = item, builtin.Key(t, s.function, item)
		}
	}
	return s.current, s.extra
}

// addGroupBy adds a stream whose index counts its groups, and whose one item is the key of the last.
func addGroupBy(m *object.Module) {
	groupType := object.NewIteratorType("itertools._grouper")
	inGroup := func(t *Thread, group *stream) Value {
		s := object.To[*stream](group.source)
		if s.index != group.index {
			return Value{}
		}
		item, key := peek(t, s)
		if item.Absent() || !builtin.Same(t, s.items[0], key) {
			return Value{}
		}
		s.current = Value{}
		return item
	}
	defineStream(m, "groupby", "/, iterable, key=None", func(t *Thread, args []Value) stream {
		return stream{source: t.Iter(args[0]), function: args[1], step: func(t *Thread, s *stream) Value {
			s.index++
			item, key := peek(t, s)
			for !item.Absent() && s.items != nil && builtin.Same(t, s.items[0], key) {
				s.current = Value{}
				item, key = peek(t, s)
			}
			if item.Absent() {
				return item
			}
			s.items = []Value{key}
			return builtin.Tuple(t, key, object.Of(&stream{Kind: kind(groupType), source: object.Of(s), index: s.index, step: inGroup}))
		}}
	})
}

// addTee adds streams that follow one chain of links. A link is a list: empty, or an item and the next link.
func addTee(m *object.Module) {
	class := object.NewIteratorType("itertools._tee")
	follow := func(t *Thread, s *stream) Value {
		link := object.To[*object.List](s.current)
		if len(link.Items) == 0 {
			item := s.pull(t)
			if item.Absent() {
				return item
			}
			t.Allocate(6 * object.ValueSize)
			link.Items = []Value{item, object.NewList(nil)}
		}
		s.current = link.Items[1]
		return link.Items[0]
	}
	m.Define("tee(iterable, n=2, /)", func(t *Thread, args []Value) Value {
		source, link := t.Iter(args[0]), object.NewList(nil)
		count := t.Index(natural(t, args[1], "n must be >= 0"))
		t.Allocate(object.Times(count, 8*object.ValueSize))
		copies := builtin.NewItems(t, int(count))
		for i := range copies {
			copies[i] = object.Of(&stream{Kind: kind(class), source: source, current: link, step: follow})
		}
		return object.TupleOf(copies)
	})
}
