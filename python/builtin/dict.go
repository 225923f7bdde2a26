package builtin

import (
	"gilscope/python/object"
)

// DictOf returns the table of an instance of dict.
func DictOf(v Value) *object.Dict { return object.To[*object.Dict](v) }

// look charges for one look-up, and returns the table.
func look(t *Thread, v Value) *object.Dict {
	t.Spend(t.Costs.Lookup)
	return DictOf(v)
}

// Update is dict.update, for a source and keywords that may be absent.
func Update(t *Thread, d *object.Dict, source, keywords Value) {
	if !source.Absent() {
		t.Use(source, false)
	}
	if !source.Absent() && !t.Update(d, source) {
		i := 0
		for item := range t.Each(source) {
			key, value := pairOf(t, item, i)
			t.Spend(t.Costs.Lookup)
			d.Set(t, key, value)
			i++
		}
	}
	if !keywords.Absent() {
		t.Update(d, keywords)
	}
}

func pairOf(t *Thread, item Value, place int) (key, value Value) {
	var pair []Value
	switch {
	case item.Type() == object.TupleType:
		pair = *itemsOf(item)
	case item.IsIterable():
		pair = t.Collect(item)
	default:
		panic(object.TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", place))
	}
	if len(pair) != 2 {
		panic(object.ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", place, len(pair)))
	}
	return pair[0], pair[1]
}

// ShowDict returns the repr of a plain dict with the same items.
func ShowDict(t *Thread, self Value) string {
	return t.ReprOnce(self, "{...}", func() string {
		var out Builder
		out.Add(t, "{")
		separator := ""
		for key, value := range DictOf(self).All() {
			out.Add(t, separator, t.Repr(key), ": ", t.Repr(value))
			separator = ", "
		}
		out.Add(t, "}")
		return out.String()
	})
}

// EqualDicts reports whether two instances of dict have the same items, in any order.
func EqualDicts(t *Thread, x, y Value) bool {
	t.Use(y, false)
	equal := DictOf(x).Len() == DictOf(y).Len()
	t.Enter()
	for key, value := range DictOf(x).All() {
		if !equal {
			break
		}
		other := look(t, y).Get(t, key)
		equal = !other.Absent() && Same(t, value, other)
	}
	t.Leave()
	return equal
}

// CopyDict returns a plain dict with the same items.
func CopyDict(t *Thread, v Value) *object.Dict {
	Copy.Charge(t, 3*DictOf(v).Len())
	return DictOf(v).Copy(t)
}

func defineDict() {
	class := object.DictType
	class.Set("__hash__", object.None)
	class.Define("__new__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value { return object.Of(new(object.Dict)) })
	for _, name := range []string{"__init__", "update"} {
		Procedure(class, name+"(self, other=?, /, **kwargs)", func(t *Thread, args []Value) { Update(t, DictOf(args[0]), args[1], args[2]) })
	}
	class.DefineClassMethod("fromkeys(cls, iterable, value=None, /)", func(t *Thread, args []Value) Value {
		d := t.Call(args[0])
		for key := range t.Each(args[1]) {
			t.SetItem(d, key, args[2])
		}
		return d
	})
	class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(DictOf(args[0]).Len()) })
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value { return object.String(ShowDict(t, args[0])) })
	class.Define("__contains__(self, key, /)", func(t *Thread, args []Value) Value {
		return object.Bool(!look(t, args[0]).Get(t, args[1]).Absent())
	})
	class.Define("__getitem__(self, key, /)", func(t *Thread, args []Value) Value {
		v := look(t, args[0]).Get(t, args[1])
		if v.Absent() {
			v = t.CallSpecial(args[0], "__missing__", args[1])
		}
		return found(v, args[1])
	})
	class.Define("get(self, key, default=None, /)", func(t *Thread, args []Value) Value {
		v := look(t, args[0]).Get(t, args[1])
		if !v.Absent() {
			return v
		}
		return args[2]
	})
	class.Define("copy(self, /)", func(t *Thread, args []Value) Value { return object.Of(CopyDict(t, args[0])) })
	DefineEquality(class, EqualDicts)
	defineBinary(class, "or", func(t *Thread, x, y Value) Value {
		if !x.Is(class) || !y.Is(class) {
			return object.NotImplemented
		}
		d := CopyDict(t, x)
		t.Update(d, y)
		return object.Of(d)
	})
	Mutator(class, "__ior__(self, value, /)", func(t *Thread, args []Value) Value {
		Update(t, DictOf(args[0]), args[1], Value{})
		return args[0]
	})
	Procedure(class, "__setitem__(self, key, value, /)", func(t *Thread, args []Value) { look(t, args[0]).Set(t, args[1], args[2]) })
	Procedure(class, "__delitem__(self, key, /)", func(t *Thread, args []Value) { found(look(t, args[0]).Delete(t, args[1]), args[1]) })
	Procedure(class, "clear(self, /)", func(t *Thread, args []Value) {
		Copy.Charge(t, 2*DictOf(args[0]).Len())
		DictOf(args[0]).Clear(t)
	})
	Mutator(class, "setdefault(self, key, default=None, /)", func(t *Thread, args []Value) Value {
		return look(t, args[0]).SetDefault(t, args[1], args[2])
	})
	Mutator(class, "pop(self, key, default=?, /)", Pop)
	Mutator(class, "popitem(self, /)", func(t *Thread, args []Value) Value {
		key, value := look(t, args[0]).Pop(t, true)
		if key.Absent() {
			panic(object.KeyError.Errorf("popitem(): dictionary is empty"))
		}
		return object.NewTuple(key, value)
	})
}

// found returns v, or raises a KeyError if it is absent.
func found(v, key Value) Value {
	if v.Absent() {
		panic(object.KeyError.New(key))
	}
	return v
}

// Pop is dict.pop.
func Pop(t *Thread, args []Value) Value {
	v := look(t, args[0]).Delete(t, args[1])
	if !v.Absent() {
		return v
	}
	return found(args[2], args[1])
}
