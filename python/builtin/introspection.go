package builtin

import "gilscope/python/object"

func attributeName(v Value) string {
	name, ok := v.AsString()
	if !ok {
		panic(object.TypeError.Errorf("attribute name must be string, not '%s'", v.TypeName()))
	}
	return name
}

func addIntrospection(m *object.Module) {
	m.Define("id(obj, /)", func(t *Thread, args []Value) Value { return object.Int(t.ID(args[0])) })
	m.Define("callable(obj, /)", func(t *Thread, args []Value) Value { return object.Bool(t.IsCallable(args[0])) })
	m.Define("isinstance(obj, class_or_tuple, /)", func(t *Thread, args []Value) Value {
		return object.Bool(t.IsInstance(args[0], args[1]))
	}).Inlined = true
	m.Define("issubclass(cls, class_or_tuple, /)", func(t *Thread, args []Value) Value { return object.Bool(t.IsSubclass(args[0], args[1])) })
	m.Define("getattr(object, name, default=?, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], false)
		if args[2].Absent() {
			return t.GetAttr(args[0], attributeName(args[1]))
		}
		v := t.LookupAttr(args[0], attributeName(args[1]))
		if !v.Absent() {
			return v
		}
		return args[2]
	})
	m.Define("hasattr(obj, name, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], false)
		return object.Bool(!t.LookupAttr(args[0], attributeName(args[1])).Absent())
	})
	m.Define("setattr(obj, name, value, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], true)
		t.SetAttr(args[0], attributeName(args[1]), args[2])
		return object.None
	})
	m.Define("delattr(obj, name, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], true)
		t.DelAttr(args[0], attributeName(args[1]))
		return object.None
	})
	m.Define("globals()", func(t *Thread, _ []Value) Value { return object.Of(t.Frames.Globals()) })
	m.Define("locals()", func(t *Thread, _ []Value) Value { return object.Of(t.Frames.Locals()) })
	m.Define("vars(object=?, /)", func(t *Thread, args []Value) Value {
		if args[0].Absent() {
			return object.Of(t.Frames.Locals())
		}
		t.Use(args[0], false)
		attributes := t.LookupAttr(args[0], "__dict__")
		if attributes.Absent() {
			panic(object.TypeError.Errorf("vars() argument must have __dict__ attribute"))
		}
		return attributes
	})
	m.Define("dir(object=?, /)", func(t *Thread, args []Value) Value {
		if !args[0].Absent() {
			return t.Dir(args[0])
		}
		names := t.Collect(object.Of(t.Frames.Locals()))
		Sort(t, names, object.None, false)
		return object.NewList(names)
	})
	for _, name := range []string{"exit", "quit"} {
		m.Define(name+"(code=None)", func(_ *Thread, args []Value) Value { panic(object.SystemExit.New(args[0])) })
	}
}
