package object

import "fmt"

// A Function is one written in Python. On a class, it becomes a method.
type Function interface {
	Callable
	IsPythonFunction()
}

// A Method is a function with its first argument.
type Method struct{ Function, Self Value }

// NewMethod binds a function.
func NewMethod(function, self Value) Value { return Of(&Method{function, self}) }

// Type implements Object.
func (m *Method) Type() *Type {
	if _, ok := m.Function.Object().(*Native); ok {
		return NativeType
	}
	return MethodType
}

// Walk implements Object.
func (m *Method) Walk(w *Walker) { w.Value(&m.Function, &m.Self) }

// Call implements Callable.
func (m *Method) Call(t *Thread, args []Value, names []string) Value {
	return t.callWithFirst(m.Function, m.Self, args, names)
}

// Call returns f(args...).
func (t *Thread) Call(f Value, args ...Value) Value {
	top := t.Top
	copied := t.Push(len(args)) // so that args need not be in Go's heap
	copyFew(copied, args)
	result := t.CallNamed(f, copied, nil)
	t.Top = top
	return result
}

// copyFew is quicker than copy for a few values.
func copyFew(to, from []Value) {
	for i := range min(len(to), len(from)) {
		to[i] = from[i]
	}
}

// CallNamed calls f, with the last len(names) arguments by keyword.
func (t *Thread) CallNamed(f Value, args []Value, names []string) (result Value) {
	t.Enter()
	if native, ok := f.Object().(*Native); ok {
		if native.Owner != nil && len(args) > 0 {
			t.Look(args[0], native.Writes)
		}
		result = native.Call(t, args, names)
	} else if callable, ok := f.Object().(Callable); ok {
		result = callable.Call(t, args, names)
	} else if method := f.Type().special(call); !method.Absent() {
		result = t.callSpecial(method, f, args, names)
	} else {
		panic(TypeError.Errorf("'%s' object is not callable", f.TypeName()))
	}
	t.Leave()
	return result
}

// CallDict returns f(*args, **keywords), where keywords is a dict or absent.
func (t *Thread) CallDict(f Value, args []Value, keywords Value) Value {
	top := t.Top
	all, names := t.flatten(args, keywords)
	result := t.CallNamed(f, all, names)
	t.Top = top
	return result
}

// flatten pushes the arguments and then the values of a dict of keywords.
func (t *Thread) flatten(args []Value, keywords Value) (all []Value, names []string) {
	if keywords.Absent() {
		return args, nil
	}
	dict := To[*Dict](keywords)
	all = t.Push(len(args) + dict.Len())
	copy(all, args)
	for key, v := range dict.All() {
		name, ok := key.AsString()
		if !ok {
			panic(TypeError.Errorf("keywords must be strings"))
		}
		all[len(args)+len(names)] = v
		names = append(names, name)
	}
	return all, names
}

// withFirst pushes one argument and then the others.
func (t *Thread) withFirst(first Value, args []Value) []Value {
	all := t.Push(1 + len(args))
	all[0] = first
	copyFew(all[1:], args)
	return all
}

func (t *Thread) callWithFirst(f, first Value, args []Value, names []string) Value {
	top := t.Top
	result := t.CallNamed(f, t.withFirst(first, args), names)
	t.Top = top
	return result
}

// callSpecial calls an attribute of the type of self.
func (t *Thread) callSpecial(method, self Value, args []Value, names []string) (result Value) {
	top := t.Top
	all := t.withFirst(self, args)
	if native, ok := method.Object().(*Native); ok && native.isMethod && self.Is(native.Owner) {
		t.Enter()
		result = native.Apply(t, all, names)
		t.Leave()
	} else if isMethod(method) {
		t.Spend(t.Costs.Special)
		result = t.CallNamed(method, all, names)
	} else {
		result = t.CallNamed(t.describe(method, self, self.Type()), all[1:], names)
	}
	t.Top = top
	return result
}

// Invoke calls an attribute that was found on the type of self.
func (t *Thread) Invoke(method, self Value, args ...Value) Value {
	native, ok := method.Object().(*Native)
	if ok && native.Arity == 1+len(args) && native.isMethod && native.Owner == self.Type() {
		t.Enter()
		t.Spend(t.Costs.Table[native.class])
		t.Allocate(smallObject)
		top := t.Top
		result := native.Func(t, t.withFirst(self, args))
		t.Top = top
		t.Leave()
		return result
	}
	return t.callSpecial(method, self, args, nil)
}

// invokeWith is Invoke with one argument, for a caller that knows the type of self. Operators and subscripts all come here.
func (t *Thread) invokeWith(class *Type, method, self, other Value) Value {
	native, ok := method.Object().(*Native)
	top := t.Top
	if !ok || native.Arity != 2 || !native.isMethod || native.Owner != class || top+2 > len(t.Stack) {
		return t.Invoke(method, self, other)
	}
	t.Enter()
	t.Spend(t.Costs.Table[native.class])
	t.Allocate(smallObject)
	args := t.Stack[top : top+2 : top+2]
	args[0], args[1], t.Top = self, other, top+2
	result := native.Func(t, args)
	t.Top = top
	t.Leave()
	return result
}

// CallSpecial calls a method of the type of v, as the language does. It returns the zero Value if there is none.
func (t *Thread) CallSpecial(v Value, name string, args ...Value) Value {
	method := v.Type().Lookup(name)
	if method.Absent() {
		return method
	}
	return t.Invoke(method, v, args...)
}

// EnterWith starts a with statement. It returns the bound __exit__, and what __enter__ returned.
func (t *Thread) EnterWith(manager Value, async bool) (bound, entered Value) {
	class := manager.Type()
	start, end, endName, protocol := class.special(enter), class.special(exit), "__exit__", "context manager protocol"
	if async {
		start, end, endName, protocol = class.Lookup("__aenter__"), class.Lookup("__aexit__"), "__aexit__", "asynchronous "+protocol
	}
	if start.Absent() {
		panic(TypeError.Errorf("'%s' object does not support the %s", class.Name, protocol))
	}
	if end.Absent() {
		panic(TypeError.Errorf("'%s' object does not support the %s (missed %s method)", class.Name, protocol, endName))
	}
	return t.describe(end, manager, class), t.Invoke(start, manager)
}

// CallMethod returns v.name(args...).
func (t *Thread) CallMethod(v Value, name string, args ...Value) Value {
	return t.Call(t.GetAttr(v, name), args...)
}

// IsCallable returns callable(v).
func (*Thread) IsCallable(v Value) bool {
	_, ok := v.Object().(Callable)
	return ok || !v.Type().special(call).Absent()
}

// DefineCall gives the type of a Callable its __call__.
func (c *Type) DefineCall() {
	c.Define("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		all, names := t.flatten(args[2:], args[1])
		return To[Callable](args[0]).Call(t, all, names)
	})
}

// nativeOf returns the function of a value of NativeType or MethodDescriptorType.
func nativeOf(v Value) *Native {
	if method, ok := v.Object().(*Method); ok {
		v = method.Function
	}
	return To[*Native](v)
}

func defineFunctions() {
	MethodDescriptorType.DefineBinding()
	for _, c := range []*Type{NativeType, MethodDescriptorType} {
		c.DefineCall()
		c.DefineField("__name__", func(_ *Thread, self Value) Value { return String(nativeOf(self).Name) }, nil)
		c.DefineField("__qualname__", func(_ *Thread, self Value) Value { return String(nativeOf(self).QualifiedName()) }, nil)
		c.DefineField("__doc__", func(*Thread, Value) Value { return None }, nil)
		c.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
			f := nativeOf(args[0])
			if method, ok := args[0].Object().(*Method); ok {
				return String(fmt.Sprintf("<built-in method %s of %s object at %#x>", f.Name, method.Self.Type().messageName(), t.ID(method.Self)))
			}
			if f.isMethod {
				return String(fmt.Sprintf("<method '%s' of '%s' objects>", f.Name, f.Owner.FullName()))
			}
			return String("<built-in function " + f.Name + ">")
		})
	}
	NativeType.DefineField("__module__", func(_ *Thread, self Value) Value {
		module := nativeOf(self).module
		if module != "" {
			return String(module)
		}
		return None
	}, nil)
	defineMethods()
	defineModules()
}

func defineMethods() {
	for _, c := range []*Type{NativeType, MethodType} {
		c.DefineField("__self__", func(_ *Thread, self Value) Value {
			if method, ok := self.Object().(*Method); ok {
				return method.Self
			}
			return None
		}, nil)
		c.Define("__eq__(self, other, /)", func(_ *Thread, args []Value) Value {
			x, isMethod := args[0].Object().(*Method)
			y, ok := args[1].Object().(*Method)
			return Bool(args[0] == args[1] || isMethod && ok && *x == *y)
		})
		c.Define("__hash__(self, /)", func(t *Thread, args []Value) Value {
			if method, ok := args[0].Object().(*Method); ok {
				return Int(t.ID(method.Self)>>4 + 31*t.ID(method.Function))
			}
			return Int(t.ID(args[0]) >> 4)
		})
	}
	c := MethodType
	c.DefineCall()
	c.Define("__new__(cls, function, instance, /)", func(_ *Thread, args []Value) Value { return NewMethod(args[1], args[2]) })
	c.DefineField("__func__", func(_ *Thread, self Value) Value { return To[*Method](self).Function }, nil)
	defineAttributeMethods(c, func(t *Thread, self Value, name string) Value {
		v := t.plainAttribute(self, name)
		if !v.Absent() {
			return v
		}
		return t.GetAttr(To[*Method](self).Function, name)
	}, nil)
	c.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		method := To[*Method](args[0])
		name, ok := t.LookupAttr(method.Function, "__qualname__").AsString()
		if !ok {
			name = "?"
		}
		return String("<bound method " + name + " of " + t.Repr(method.Self) + ">")
	})
}

func defineModules() {
	c := ModuleType
	c.Define("__new__(cls, name, doc=None)", func(t *Thread, args []Value) Value {
		module := NewModule(t.Str(args[1]))
		module.Library = false
		module.Set("__doc__", args[2])
		return Of(module)
	})
	c.Define("__repr__(self, /)", func(_ *Thread, args []Value) Value { return String("<module '" + To[*Module](args[0]).Name + "'>") })
	defineAttributeMethods(c, func(t *Thread, self Value, name string) Value {
		v := t.plainAttribute(self, name)
		fallback := To[*Module](self).Dict.GetName("__getattr__")
		if v.Absent() && !fallback.Absent() {
			t.Try(func() { v = t.Call(fallback, String(name)) }, AttributeError)
		}
		return v
	}, nil)
}
