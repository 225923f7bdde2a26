package builtin

import (
	"iter"

	"gilscope/python/compile"
	"gilscope/python/object"
)

var (
	frozenSetType   = object.NewType("frozenset")
	setIteratorType = object.NewIteratorType("set_iterator")
)

func setOf(v Value) *set { return object.To[*set](v) }

func isSet(v Value) bool {
	_, ok := object.As[*set](v)
	return ok
}

// newSet returns a set with the items of an iterable, which may be absent.
func newSet(t *Thread, class *object.Type, iterable Value) *set {
	s := &set{Kind: Kind{class}}
	if !iterable.Absent() {
		s.update(t, iterable)
	}
	return s
}

// asSet returns an iterable as a set, which is the iterable's own if it is one.
func asSet(t *Thread, v Value) *set {
	if s, ok := object.As[*set](v); ok {
		t.Use(v, false)
		return s
	}
	return newSet(t, object.SetType, v)
}

// hashed gives the items of an iterable with their hashes.
func hashed(t *Thread, v Value) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		t.Use(v, false)
		if s, ok := object.As[*set](v); ok {
			for e, i := s.next(t, 0); !e.key.Absent() && yield(e); {
				e, i = s.next(t, i)
			}
			return
		}
		defer t.Lock(v)()
		for item := range t.Each(v) {
			if !yield(slot{item, t.Hash(item)}) {
				return
			}
		}
	}
}

// member returns a key to look for. A set stands for the equal frozenset.
func member(t *Thread, key Value) slot {
	if key.Type() == object.SetType {
		key = object.Of(newSet(t, frozenSetType, key))
	}
	return slot{key, t.Hash(key)}
}

func (s *set) update(t *Thread, v Value) {
	if isSet(v) {
		s.merge(t, asSet(t, v))
		return
	}
	for e := range hashed(t, v) {
		s.add(t, e)
	}
}

func (s *set) intersect(t *Thread, v Value) {
	within := s
	if other, ok := object.As[*set](v); ok && other.size > s.size {
		within, v = asSet(t, v), object.Of(s)
	}
	var both set
	both.resize(t, 0)
	for e := range hashed(t, v) {
		if within.has(t, e) {
			both.add(t, e)
		}
	}
	s.slots, s.size, s.filled = both.slots, both.size, both.filled
}

func (s *set) subtract(t *Thread, v Value) {
	for e := range hashed(t, v) {
		s.discard(t, e)
	}
}

func (s *set) toggle(t *Thread, v Value) {
	for e := range hashed(t, object.Of(asSet(t, v))) {
		if !s.discard(t, e) {
			s.add(t, e)
		}
	}
}

func (s *set) isSubset(t *Thread, other *set) bool {
	for e := range hashed(t, object.Of(s)) {
		if s.size > other.size || !other.has(t, e) {
			return false
		}
	}
	return true
}

func (s *set) clear(t *Thread) {
	s.slots, s.size = nil, 0
	s.resize(t, 0)
}

// A setOperation is an operator, with the names of its methods that make a new set and that change one.
type setOperation struct {
	op                        compile.Operator
	name, inPlace, parameters string
	update                    func(*set, *Thread, Value)
}

var setOperations = []setOperation{
	{compile.Or, "union", "update", "(self, /, *others)", (*set).update},
	{compile.And, "intersection", "intersection_update", "(self, /, *others)", (*set).intersect},
	{compile.Subtract, "difference", "difference_update", "(self, /, *others)", (*set).subtract},
	{compile.Xor, "symmetric_difference", "symmetric_difference_update", "(self, other, /)", (*set).toggle},
}

// apply returns a new set.
func (o setOperation) apply(t *Thread, self Value, others ...Value) Value {
	var s *set
	if o.op == compile.And && len(others) > 0 {
		shallow := *setOf(self) // intersect only reads the old table, so a large set need not be copied
		s = &shallow
		s.Sharing = object.Sharing{}
	} else {
		s = newSet(t, setOf(self).Class, self)
	}
	for _, other := range others {
		o.update(s, t, other)
	}
	return object.Of(s)
}

func compareSets(op compile.Operator, x, y Value, order int, isSubset func(part, whole Value) bool) Value {
	if op == compile.NotEqual {
		return object.Bool(order != 0 || !isSubset(x, y))
	}
	if order > 0 {
		x, y = y, x
	}
	return object.Bool(holds(op, order) == object.True && isSubset(x, y))
}

func isDisjoint(t *Thread, args []Value) Value {
	for item := range t.Each(args[1]) {
		if t.Contains(args[0], item) {
			return object.False
		}
	}
	return object.True
}

type setIterator struct {
	Kind
	set            *set
	position, size int
}

func (it *setIterator) Walk(w *object.Walker) { object.Ref(w, &it.set) }

func (it *setIterator) Next(t *Thread) Value {
	if it.set == nil {
		return Value{}
	}
	t.Use(object.Of(it.set), false)
	if it.set.size != it.size {
		it.size = -1
		panic(object.RuntimeError.Errorf("Set changed size during iteration"))
	}
	var e slot
	e, it.position = it.set.next(t, it.position)
	if e.key.Absent() {
		it.set = nil
	}
	return e.key
}

func showSet(t *Thread, args []Value) Value {
	name := args[0].TypeName()
	if setOf(args[0]).size == 0 {
		return object.String(name + "()")
	}
	return object.String(t.ReprOnce(args[0], name+"(...)", func() string {
		items := t.Collect(args[0])
		if args[0].Type() == object.SetType {
			return ShowItems(t, "{", &items, "}")
		}
		return ShowItems(t, name+"({", &items, "})")
	}))
}

// defineAnySet defines what sets and frozensets share.
func defineAnySet(class *object.Type) {
	class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(setOf(args[0]).size) })
	class.Define("__repr__(self, /)", showSet)
	class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value {
		return object.Of(&setIterator{Kind: Kind{setIteratorType}, set: setOf(args[0]), size: setOf(args[0]).size})
	})
	class.Define("__contains__(self, key, /)", func(t *Thread, args []Value) Value {
		return object.Bool(setOf(args[0]).has(t, member(t, args[1])))
	})
	class.Define("copy(self, /)", func(t *Thread, args []Value) Value { return object.Of(newSet(t, class, args[0])) })
	class.Define("isdisjoint(self, other, /)", isDisjoint)
	class.Define("issubset(self, other, /)", func(t *Thread, args []Value) Value {
		return object.Bool(setOf(args[0]).isSubset(t, asSet(t, args[1])))
	})
	class.Define("issuperset(self, other, /)", func(t *Thread, args []Value) Value {
		return object.Bool(asSet(t, args[1]).isSubset(t, setOf(args[0])))
	})
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		if !isSet(y) {
			return object.NotImplemented
		}
		t.Use(y, false)
		t.Enter()
		result := compareSets(op, x, y, setOf(x).size-setOf(y).size, func(part, whole Value) bool {
			return setOf(part).isSubset(t, setOf(whole))
		})
		t.Leave()
		return result
	})
	for _, o := range setOperations {
		class.Define(o.name+o.parameters, func(t *Thread, args []Value) Value { return o.apply(t, args[0], args[1:]...) })
		defineBinary(class, Operators[o.op], func(t *Thread, x, y Value) Value {
			if !isSet(x) || !isSet(y) {
				return object.NotImplemented
			}
			return o.apply(t, x, y)
		})
	}
}

func defineSets() {
	defineAnySet(frozenSetType)
	frozenSetType.Define("__new__(cls, iterable=?, /)", func(t *Thread, args []Value) Value {
		return object.Of(newSet(t, frozenSetType, args[1]))
	})
	frozenSetType.Define("__hash__(self, /)", func(t *Thread, args []Value) Value {
		var sum uint64
		for e := range hashed(t, args[0]) {
			mixed := uint64(e.hash) * 0x9E3779B97F4A7C15
			sum += mixed ^ mixed>>29
		}
		return object.Int(int64(sum >> 4))
	})

	class := object.SetType
	defineAnySet(class)
	class.Set("__hash__", object.None)
	class.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, _ []Value) Value { return object.Of(newSet(t, class, Value{})) })
	Procedure(class, "__init__(self, iterable=?, /)", func(t *Thread, args []Value) {
		if setOf(args[0]).size > 0 {
			setOf(args[0]).clear(t)
		}
		if !args[1].Absent() {
			setOf(args[0]).update(t, args[1])
		}
	})
	Procedure(class, "add(self, object, /)", func(t *Thread, args []Value) { setOf(args[0]).add(t, slot{args[1], t.Hash(args[1])}) })
	Procedure(class, "discard(self, object, /)", func(t *Thread, args []Value) { setOf(args[0]).discard(t, member(t, args[1])) })
	Procedure(class, "remove(self, object, /)", func(t *Thread, args []Value) {
		if !setOf(args[0]).discard(t, member(t, args[1])) {
			panic(object.KeyError.New(args[1]))
		}
	})
	Procedure(class, "clear(self, /)", func(t *Thread, args []Value) { setOf(args[0]).clear(t) })
	Mutator(class, "pop(self, /)", func(t *Thread, args []Value) Value {
		s := setOf(args[0])
		if s.size == 0 {
			panic(object.KeyError.Errorf("pop from an empty set"))
		}
		e, after := s.next(t, s.finger%len(s.slots))
		if e.key.Absent() {
			e, after = s.next(t, 0)
		}
		s.slots[after-1], s.finger = slot{hash: removed}, after
		s.size--
		return e.key
	})
	for _, o := range setOperations {
		Procedure(class, o.inPlace+o.parameters, func(t *Thread, args []Value) {
			for _, other := range args[1:] {
				o.update(setOf(args[0]), t, other)
			}
		})
		Mutator(class, "__i"+Operators[o.op]+"__(self, value, /)", func(t *Thread, args []Value) Value {
			if !isSet(args[1]) {
				return object.NotImplemented
			}
			o.update(setOf(args[0]), t, args[1])
			return args[0]
		})
	}
}
