package builtin

import (
	"math"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// A viewKind is keys(), values() or items().
type viewKind struct {
	method                     string
	class, forwards, backwards *object.Type
	hasKeys, hasValues         bool
}

func newViewKind(noun string, hasKeys, hasValues bool) *viewKind {
	forwards, backwards := object.NewIteratorType("dict_"+noun+"iterator"), object.NewIteratorType("dict_reverse"+noun+"iterator")
	return &viewKind{noun + "s", object.NewType("dict_" + noun + "s"), forwards, backwards, hasKeys, hasValues}
}

var (
	keysView   = newViewKind("key", true, false)
	valuesView = newViewKind("value", false, true)
	itemsView  = newViewKind("item", true, true)
)

// A view is a live view of a dict.
type view struct {
	Kind
	shows   *viewKind
	dict    *object.Dict
	ordered bool // of an OrderedDict
}

func (v *view) Walk(w *object.Walker) { object.Ref(w, &v.dict) }

func (v *view) Container() Value { return object.Of(v.dict) }

type dictIterator struct {
	view
	position   int
	size, left int // size is -1 once the dict has been seen to change
	moves      uint16
}

// iterate returns an iterator from position 0, or backwards from math.MaxInt.
func (v view) iterate(position int) Value {
	v.Class = v.shows.forwards
	if position > 0 {
		v.Class = v.shows.backwards
	}
	return object.Of(&dictIterator{v, position, v.dict.Len(), v.dict.Len(), v.dict.Moves})
}

func (it *dictIterator) Pairs() bool { return it.shows == itemsView }

func (it *dictIterator) Next(t *Thread) Value {
	key, value := it.NextPair(t)
	switch it.shows {
	case keysView:
		return key
	case valuesView:
		return value
	}
	return pair(t, key, value)
}

func (it *dictIterator) NextPair(t *Thread) (key, value Value) {
	if it.dict == nil {
		return Value{}, Value{}
	}
	t.Use(object.Of(it.dict), false)
	if it.ordered && (it.dict.Len() != it.size || it.dict.Moves != it.moves) {
		it.dict = nil
		panic(object.RuntimeError.Errorf("OrderedDict mutated during iteration"))
	}
	if it.dict.Len() != it.size {
		it.size = -1
		panic(object.RuntimeError.Errorf("dictionary changed size during iteration"))
	}
	if it.Class == it.shows.forwards {
		key, value, it.position = it.dict.Next(it.position)
	} else {
		key, value, it.position = it.dict.Previous(it.position)
	}
	it.left--
	switch {
	case key.Absent():
		it.dict = nil
	case it.left < 0:
		it.dict = nil
		panic(object.RuntimeError.Errorf("dictionary keys changed during iteration"))
	}
	return key, value
}

// DefineViews defines iteration, keys, values and items. The owner is dict or OrderedDict.
func DefineViews(owner *object.Type) {
	ordered, of := owner != object.DictType, object.To[*view]
	for i, name := range []string{"__iter__", "__reversed__"} {
		owner.Define(name+"(self, /)", func(_ *Thread, args []Value) Value {
			return view{shows: keysView, dict: DictOf(args[0]), ordered: ordered}.iterate(i * math.MaxInt)
		})
	}
	for _, kind := range []*viewKind{keysView, valuesView, itemsView} {
		class := kind.class
		if ordered {
			class = object.NewType("o"+class.Name, class)
		}
		owner.Define(kind.method+"(self, /)", func(_ *Thread, args []Value) Value {
			return object.Of(&view{Kind{class}, kind, DictOf(args[0]), ordered})
		})
		class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(of(args[0]).dict.Len()) })
		class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value { return of(args[0]).iterate(0) })
		class.Define("__reversed__(self, /)", func(_ *Thread, args []Value) Value { return of(args[0]).iterate(math.MaxInt) })
		class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
			return object.String(t.ReprOnce(args[0], "...", func() string {
				items := t.Collect(args[0])
				return ShowItems(t, class.Name+"([", &items, "])")
			}))
		})
		if kind.hasKeys {
			defineSetView(class)
		}
	}
}

func (v *view) contains(t *Thread, item Value) bool {
	t.Use(object.Of(v.dict), false)
	t.Spend(t.Costs.Lookup)
	if !v.shows.hasValues {
		return !v.dict.Get(t, item).Absent()
	}
	pair, ok := object.As[*object.Tuple](item)
	if !ok || len(pair.Items) != 2 {
		return false
	}
	value := v.dict.Get(t, pair.Items[0])
	return !value.Absent() && Same(t, value, pair.Items[1])
}

// defineSetView makes a view act as a set.
func defineSetView(class *object.Type) {
	class.Set("__hash__", object.None)
	class.Define("__contains__(self, key, /)", func(t *Thread, args []Value) Value {
		return object.Bool(object.To[*view](args[0]).contains(t, args[1]))
	})
	class.Define("isdisjoint(self, other, /)", isDisjoint)
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		if other, ok := y.Object().(*view); !isSet(y) && (!ok || !other.shows.hasKeys) {
			return object.NotImplemented
		}
		return compareSets(op, x, y, t.Len(x)-t.Len(y), func(part, whole Value) bool {
			for item := range t.Each(part) {
				if !t.Contains(whole, item) {
					return false
				}
			}
			return true
		})
	})
	for _, operation := range setOperations {
		defineBinary(class, Operators[operation.op], func(t *Thread, x, y Value) Value {
			s := newSet(t, object.SetType, x)
			operation.update(s, t, y)
			return object.Of(s)
		})
	}
}
