package pure

import (
	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
)

var (
	defaultDictType = object.NewType("collections.defaultdict", object.DictType)
	orderedDictType = object.NewType("collections.OrderedDict", object.DictType)
)

func fillCollections(m *object.Module) {
	m.Add(dequeType, defaultDictType, orderedDictType)
	defineDeque()
	defineDefaultDict()
	defineOrderedDict()
	m.Define("_count_elements(mapping, iterable, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], true)
		counts := args[0]
		inherits := func(name string) bool { return counts.Type().Lookup(name) == object.DictType.Lookup(name) }
		if counts.Is(object.DictType) && inherits("get") && inherits("__setitem__") {
			table := builtin.DictOf(counts)
			for key := range t.Each(args[1]) {
				t.Spend(2 * t.Costs.Lookup)
				table.Set(t, key, t.Binary(compile.Add, table.SetDefault(t, key, object.Int(0)), object.Int(1)))
			}
			return object.None
		}
		for key := range t.Each(args[1]) {
			t.SetItem(counts, key, t.Binary(compile.Add, t.CallMethod(counts, "get", key, object.Int(0)), object.Int(1)))
		}
		return object.None
	})
}

// defineDerivedDict defines what the two share. Like makes another of the class of self, with the items of a dict.
func defineDerivedDict(class *object.Type, like func(t *Thread, self, items Value) Value) {
	class.Mapping = true
	class.Define("__new__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value {
		return object.Of(&object.DerivedDict{Class: class, Dict: new(object.Dict), Factory: object.None})
	})
	for _, name := range []string{"copy", "__copy__"} {
		class.Define(name+"(self, /)", func(t *Thread, args []Value) Value { return like(t, args[0], args[0]) })
	}
	for first, name := range []string{"__or__", "__ror__"} {
		class.Define(name+"(self, value, /)", func(t *Thread, args []Value) Value {
			if !args[1].Is(object.DictType) {
				return object.NotImplemented
			}
			union := like(t, args[0], args[first])
			t.CallMethod(union, "update", args[1-first])
			return union
		})
	}
}

func defineDefaultDict() {
	class, of := defaultDictType, object.To[*object.DerivedDict]
	defineDerivedDict(class, func(t *Thread, self, items Value) Value {
		return t.Call(object.Of(self.Type()), of(self).Factory, items)
	})
	builtin.Procedure(class, "__init__(self, default_factory=None, other=?, /, **kwargs)", func(t *Thread, args []Value) {
		if args[1].Given() && !t.IsCallable(args[1]) {
			panic(object.TypeError.Errorf("first argument must be callable or None"))
		}
		of(args[0]).Factory = args[1]
		builtin.Update(t, of(args[0]).Dict, args[2], args[3])
	})
	class.DefineField("default_factory",
		func(_ *Thread, self Value) Value { return of(self).Factory },
		func(_ *Thread, self, v Value) { of(self).Factory = v.OrNone() })
	builtin.Mutator(class, "__missing__(self, key, /)", func(t *Thread, args []Value) Value {
		factory := of(args[0]).Factory
		if factory.IsNone() {
			panic(object.KeyError.New(args[1]))
		}
		// A factory in Python lets another thread in. Until 3.13, this one then replaces that one's value.
		v := t.Call(factory)
		t.Use(args[0], true)
		if vm.Of(t).Interpreter().Config().Dialect >= compile.Python313 {
			t.Spend(t.Costs.Lookup)
			return of(args[0]).Dict.SetDefault(t, args[1], v)
		}
		t.SetItem(args[0], args[1], v)
		return v
	})
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return builtin.NewStr(t, args[0].TypeName()+"("+t.Repr(of(args[0]).Factory)+", "+builtin.ShowDict(t, args[0])+")")
	})
}

func defineOrderedDict() {
	class := orderedDictType
	defineDerivedDict(class, func(t *Thread, self, items Value) Value { return t.Call(object.Of(self.Type()), items) })
	builtin.DefineViews(class)
	// Unlike dict's, these go through a derived class's __setitem__.
	for _, name := range []string{"__init__", "update"} {
		builtin.Procedure(class, name+"(self, other=?, /, **kwargs)", func(t *Thread, args []Value) {
			items := new(object.Dict)
			builtin.Update(t, items, args[1], args[2])
			for key, v := range items.All() {
				t.SetItem(args[0], key, v)
			}
		})
	}
	builtin.Mutator(class, "setdefault(self, /, key, default=None)", func(t *Thread, args []Value) Value {
		if t.Contains(args[0], args[1]) {
			return t.GetItem(args[0], args[1])
		}
		t.SetItem(args[0], args[1], args[2])
		return args[2]
	})
	builtin.Mutator(class, "pop(self, /, key, default=?)", builtin.Pop)
	builtin.Procedure(class, "move_to_end(self, /, key, last=True)", func(t *Thread, args []Value) {
		t.Spend(t.Costs.Lookup)
		if !builtin.DictOf(args[0]).Move(t, args[1], t.Truth(args[2])) {
			panic(object.KeyError.New(args[1]))
		}
	})
	builtin.Mutator(class, "popitem(self, /, last=True)", func(t *Thread, args []Value) Value {
		t.Spend(t.Costs.Lookup)
		key, v := builtin.DictOf(args[0]).Pop(t, t.Truth(args[1]))
		if key.Absent() {
			panic(object.KeyError.Errorf("dictionary is empty"))
		}
		return object.NewTuple(key, v)
	})
	builtin.DefineEquality(class, func(t *Thread, x, y Value) bool {
		return builtin.EqualDicts(t, x, y) && t.Equal(object.NewList(t.Collect(x)), object.NewList(t.Collect(y)))
	})
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return builtin.NewStr(t, t.ReprOnce(args[0], "...", func() string {
			if builtin.DictOf(args[0]).Len() == 0 {
				return args[0].TypeName() + "()"
			}
			return args[0].TypeName() + "(" + t.Repr(object.Of(builtin.CopyDict(t, args[0]))) + ")"
		}))
	})
}
