package pure

import (
	"strings"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// A getter is an itemgetter, an attrgetter or a methodcaller.
type getter struct {
	builtin.Kind
	args     []Value
	keywords Value
	get      func(t *Thread, g *getter, v Value) Value
}

func (g *getter) Walk(w *object.Walker) {
	w.Values(&g.args)
	w.Value(&g.keywords)
}

func (g *getter) Call(t *Thread, args []Value, names []string) Value {
	if len(args) != 1 || len(names) > 0 {
		panic(object.TypeError.Errorf("%s expected 1 argument, got %d", g.Class.Name, len(args)-len(names)))
	}
	t.Spend(t.Costs.Table[cost.Native])
	t.Use(args[0], false)
	return g.get(t, g, args[0])
}

// gettingEach makes a getter's function, which gives a tuple if there are several keys.
func gettingEach(get func(t *Thread, v, key Value) Value) func(*Thread, *getter, Value) Value {
	return func(t *Thread, g *getter, v Value) Value {
		if len(g.args) == 1 {
			return get(t, v, g.args[0])
		}
		items := builtin.NewItems(t, len(g.args))
		for i, key := range g.args {
			items[i] = get(t, v, key)
		}
		return object.TupleOf(items)
	}
}

func addGetters(m *object.Module) {
	define := func(name string, check func(args []Value), get func(*Thread, *getter, Value) Value) {
		class := object.NewType("operator." + name)
		m.Add(class)
		class.Final = true
		class.DefineCall()
		class.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
			if len(args) == 2 {
				panic(object.TypeError.Errorf("%s expected 1 argument, got 0", name))
			}
			check(args[2:])
			return object.Of(&getter{kind(class), builtin.CloneItems(t, args[2:]), args[1], get})
		})
		class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
			g := object.To[*getter](args[0])
			return showCall(t, class.FullName(), g.args, g.keywords)
		})
	}
	checkNames := func(noun string, names []Value) {
		for _, name := range names {
			if !name.Is(object.StrType) {
				panic(object.TypeError.Errorf("%s name must be a string", noun))
			}
		}
	}
	define("itemgetter", func([]Value) {}, gettingEach((*Thread).GetItem))
	define("attrgetter", func(args []Value) { checkNames("attribute", args) }, gettingEach(func(t *Thread, v, key Value) Value {
		path, _ := key.AsString()
		for name := range strings.SplitSeq(path, ".") {
			t.Spend(t.Costs.Lookup)
			v = t.GetAttr(v, name)
		}
		return v
	}))
	define("methodcaller", func(args []Value) { checkNames("method", args[:1]) }, func(t *Thread, g *getter, v Value) Value {
		name, _ := g.args[0].AsString()
		return t.CallDict(t.GetAttr(v, name), g.args[1:], g.keywords)
	})
}

func fillOperator(m *object.Module) {
	addGetters(m)
	// Each has a second name, such as __add__.
	define := func(name, parameters string, body object.Func) {
		m.Set("__"+strings.TrimSuffix(name, "_")+"__", object.Of(m.Define(name+"("+parameters+")", body)))
	}
	binary := func(name string, apply func(*Thread, compile.Operator, Value, Value) Value, op compile.Operator) {
		define(name, "a, b, /", func(t *Thread, args []Value) Value { return apply(t, op, args[0], args[1]) })
	}
	for i, name := range builtin.Operators {
		op := compile.Operator(i)
		if op >= compile.Less {
			binary(name, (*Thread).Compare, op)
			continue
		}
		binary("i"+name, (*Thread).InPlace, op)
		if op == compile.And || op == compile.Or {
			name += "_"
		}
		binary(name, (*Thread).Binary, op)
	}
	define("concat", "a, b, /", func(t *Thread, args []Value) Value {
		if !args[0].Type().Has("__getitem__") {
			panic(object.TypeError.Errorf("'%s' object can't be concatenated", args[0].TypeName()))
		}
		return t.Binary(compile.Add, args[0], args[1])
	})
	binary("is_", (*Thread).Compare, compile.Is)
	binary("is_not", (*Thread).Compare, compile.IsNot)
	unary := func(name string, op compile.Operator) {
		define(name, "a, /", func(t *Thread, args []Value) Value { return t.Unary(op, args[0]) })
	}
	unary("neg", compile.Negative)
	unary("pos", compile.Positive)
	unary("invert", compile.Invert)
	unary("inv", compile.Invert)
	unary("not_", compile.Not)
	define("abs", "a, /", builtin.Abs)
	define("index", "a, /", func(t *Thread, args []Value) Value { return t.IndexValue(args[0]) })
	define("truth", "a, /", func(t *Thread, args []Value) Value { return object.Bool(t.Truth(args[0])) })
	define("call", "obj, /, *args, **kwargs", func(t *Thread, args []Value) Value { return t.CallDict(args[0], args[2:], args[1]) })
	using := func(name, parameters string, write bool, body object.Func) {
		define(name, parameters, func(t *Thread, args []Value) Value {
			t.Use(args[0], write)
			return body(t, args)
		})
	}
	using("contains", "a, b, /", false, func(t *Thread, args []Value) Value { return object.Bool(t.Contains(args[0], args[1])) })
	using("getitem", "a, b, /", false, func(t *Thread, args []Value) Value { return t.GetItem(args[0], args[1]) })
	using("setitem", "a, b, c, /", true, func(t *Thread, args []Value) Value {
		t.SetItem(args[0], args[1], args[2])
		return object.None
	})
	using("delitem", "a, b, /", true, func(t *Thread, args []Value) Value {
		t.DelItem(args[0], args[1])
		return object.None
	})
	m.Define("countOf(a, b, /)", func(t *Thread, args []Value) Value {
		return t.CallMethod(object.TupleOf(builtin.Collect(t, args[0])), "count", args[1])
	})
}
