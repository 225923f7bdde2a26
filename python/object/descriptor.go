package object

import "slices"

// isData reports whether a class's attribute comes before an instance's own.
func isData(v Value) bool {
	if v.Object() == nil {
		return false
	}
	class := v.Type()
	return !class.special(descriptorSet).Absent() || !class.special(descriptorDelete).Absent()
}

// isPlain reports whether a class's attribute is there, and is no descriptor.
func isPlain(v Value) bool {
	return !v.Absent() && v.Type().special(descriptorGet).Absent() && !isData(v)
}

// isMethod reports whether a class's attribute is called with the instance first.
func isMethod(v Value) bool {
	switch o := v.Object().(type) {
	case *Native:
		return o.isMethod
	case Function:
		return true
	}
	return false
}

// describe returns what an attribute of a class is for an instance, or with the zero Value for the class itself.
func (t *Thread) describe(attribute, self Value, class *Type) Value {
	switch o := attribute.Object().(type) {
	case nil:
		return attribute
	case *field:
		return o.read(t, self)
	case *Property:
		return o.read(t, attribute, self)
	case *decorated:
		return o.read(class)
	}
	if isMethod(attribute) {
		if self.Absent() {
			return attribute
		}
		return NewMethod(attribute, self)
	}
	getter := attribute.Type().special(descriptorGet)
	if !getter.Absent() {
		return t.Invoke(getter, attribute, self.OrNone(), Of(class))
	}
	return attribute
}

// setThrough sets, or with the zero Value deletes, through a data descriptor.
func (t *Thread) setThrough(descriptor, self, v Value) {
	setter, deleter := descriptor.Type().special(descriptorSet), descriptor.Type().special(descriptorDelete)
	switch {
	case v.Absent() && deleter.Absent():
		panic(AttributeError.Errorf("__delete__"))
	case v.Absent():
		t.Invoke(deleter, descriptor, self)
	case setter.Absent():
		panic(AttributeError.Errorf("__set__"))
	default:
		t.Invoke(setter, descriptor, self, v)
	}
}

// A field is an attribute that Go code computes.
type field struct {
	name  string
	owner *Type
	get   func(t *Thread, self Value) Value
	set   func(t *Thread, self, v Value)
}

func (*field) Type() *Type  { return fieldType }
func (*field) Walk(*Walker) {}
func (*field) Shared() bool { return true }

func (f *field) check(self Value) {
	if !self.Is(f.owner) {
		panic(TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", f.name, f.owner.Name, self.TypeName()))
	}
}

func (f *field) read(t *Thread, self Value) Value {
	if self.Absent() {
		return Of(f)
	}
	f.check(self)
	return f.get(t, self)
}

func (f *field) write(t *Thread, self, v Value) Value {
	f.check(self)
	if f.set == nil {
		panic(AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", f.name, f.owner.FullName()))
	}
	f.set(t, self, v)
	return None
}

// A Property is a property.
type Property struct {
	get, set, remove, doc Value
	name                  string
}

// Type implements Object.
func (*Property) Type() *Type { return PropertyType }

// Walk implements Object.
func (p *Property) Walk(w *Walker) { w.Value(&p.get, &p.set, &p.remove, &p.doc) }

func (p *Property) read(t *Thread, property, self Value) Value {
	if self.Absent() {
		return property
	}
	return t.Call(p.accessor(p.get, "getter", self), self)
}

func (p *Property) accessor(function Value, role string, self Value) Value {
	if !function.Given() {
		panic(AttributeError.Errorf("property '%s' of '%s' object has no %s", p.name, self.Type().QualifiedName, role))
	}
	return function
}

// decorated is a classmethod or a staticmethod.
type decorated struct {
	class    *Type
	function Value
	shared   bool
	Attrs
}

func (d *decorated) Type() *Type  { return d.class }
func (d *decorated) Shared() bool { return d.shared }

func (d *decorated) Walk(w *Walker) {
	w.Value(&d.function)
	d.Attrs.Walk(w)
}

func (d *decorated) Attributes(t *Thread) *Dict {
	if d.shared {
		return new(Dict)
	}
	return d.Attrs.Attributes(t)
}

func (d *decorated) read(class *Type) Value {
	if d.class == StaticMethodType {
		return d.function
	}
	return NewMethod(d.function, Of(class))
}

// DefineGet gives a native type __get__. The instance is absent for a look-up on the class.
func (c *Type) DefineGet(get func(t *Thread, descriptor, instance Value, class *Type) Value) {
	c.Define("__get__(self, instance, owner=None, /)", func(t *Thread, args []Value) Value {
		class, ok := args[2].Object().(*Type)
		if !ok {
			class = args[1].Type()
		}
		if args[1].IsNone() {
			return get(t, args[0], Value{}, class)
		}
		return get(t, args[0], args[1], class).OrNone()
	})
}

// DefineBinding makes the instances of a native type bind as functions do.
func (c *Type) DefineBinding() {
	c.DefineGet(func(_ *Thread, function, instance Value, _ *Type) Value {
		if instance.Absent() {
			return function
		}
		return NewMethod(function, instance)
	})
}

func defineDescriptors() {
	fieldType.DefineGet(func(t *Thread, f, instance Value, _ *Type) Value { return To[*field](f).read(t, instance) })
	fieldType.Define("__set__(self, instance, value, /)", func(t *Thread, args []Value) Value {
		return To[*field](args[0]).write(t, args[1], args[2])
	})
	fieldType.Define("__delete__(self, instance, /)", func(t *Thread, args []Value) Value {
		return To[*field](args[0]).write(t, args[1], Value{})
	})
	for _, c := range []*Type{ClassMethodType, StaticMethodType} {
		c.Define("__new__(cls, function, /)", func(_ *Thread, args []Value) Value { return Of(&decorated{class: c, function: args[1]}) })
		c.DefineGet(func(_ *Thread, d, _ Value, class *Type) Value { return To[*decorated](d).read(class) })
		for _, name := range []string{"__func__", "__wrapped__"} {
			c.DefineField(name, func(_ *Thread, self Value) Value { return To[*decorated](self).function }, nil)
		}
		for _, name := range []string{"__name__", "__qualname__", "__doc__", "__module__", "__isabstractmethod__"} {
			c.DefineField(name, func(t *Thread, self Value) Value { return t.LookupAttr(To[*decorated](self).function, name) }, nil)
		}
	}
	StaticMethodType.Define("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		return t.CallDict(To[*decorated](args[0]).function, args[2:], args[1])
	})
	defineProperty()
}

func defineProperty() {
	c := PropertyType
	c.Define("__new__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value { return Of(&Property{None, None, None, None, ""}) })
	c.Define("__init__(self, /, fget=None, fset=None, fdel=None, doc=None)", func(t *Thread, args []Value) Value {
		p := To[*Property](args[0])
		if !p.get.IsNone() {
			t.Machine.Invalidate()
		}
		p.get, p.set, p.remove, p.doc = args[1], args[2], args[3], args[4]
		return None
	})
	c.DefineGet(func(t *Thread, p, instance Value, _ *Type) Value { return To[*Property](p).read(t, p, instance) })
	c.Define("__set__(self, instance, value, /)", func(t *Thread, args []Value) Value {
		p := To[*Property](args[0])
		t.Call(p.accessor(p.set, "setter", args[1]), args[1], args[2])
		return None
	})
	c.Define("__delete__(self, instance, /)", func(t *Thread, args []Value) Value {
		p := To[*Property](args[0])
		t.Call(p.accessor(p.remove, "deleter", args[1]), args[1])
		return None
	})
	c.Define("__set_name__(self, owner, name, /)", func(t *Thread, args []Value) Value {
		To[*Property](args[0]).name = t.Str(args[2])
		return None
	})
	parts := func(v Value) []Value {
		p := To[*Property](v)
		return []Value{p.get, p.set, p.remove, p.doc}
	}
	for i, names := range [][2]string{{"fget", "getter"}, {"fset", "setter"}, {"fdel", "deleter"}} {
		c.DefineField(names[0], func(_ *Thread, self Value) Value { return parts(self)[i] }, nil)
		c.Define(names[1]+"(self, function, /)", func(t *Thread, args []Value) Value {
			return t.Call(Of(args[0].Type()), slices.Replace(parts(args[0]), i, i+1, args[1])...)
		})
	}
	c.DefineField("__doc__", func(t *Thread, self Value) Value {
		p := To[*Property](self)
		if p.doc.IsNone() && p.get.Given() {
			return t.LookupAttr(p.get, "__doc__").OrNone()
		}
		return To[*Property](self).doc
	}, func(_ *Thread, self, v Value) { To[*Property](self).doc = v.OrNone() })
	c.DefineField("__isabstractmethod__", func(t *Thread, self Value) Value {
		return Bool(slices.ContainsFunc(parts(self)[:3], func(f Value) bool { return t.Truth(t.LookupAttr(f, "__isabstractmethod__").OrNone()) }))
	}, nil)
}

// super finds the attributes of self that come after those of a class.
type super struct {
	after, class *Type // class is self's, or self
	self         Value
}

func (*super) Type() *Type { return SuperType }

func (s *super) Walk(w *Walker) {
	Ref(w, &s.after)
	Ref(w, &s.class)
	w.Value(&s.self)
}

func (s *super) rest() []*Type { return s.class.MRO[slices.Index(s.class.MRO, s.after)+1:] }

func defineSuper() {
	SuperType.Define("__new__(cls, type=?, object=?, /)", func(t *Thread, args []Value) Value {
		first, self := args[1], args[2]
		if first.Absent() {
			first, self = t.Frames.Super()
		}
		after, ok := first.Object().(*Type)
		if !ok {
			panic(TypeError.Errorf("super() argument 1 must be a type, not %s", first.TypeName()))
		}
		if self.Absent() {
			panic(Refuse("super(%s)", after.Name))
		}
		class, isType := self.Object().(*Type)
		if !isType || !class.Derives(after) {
			class = self.Type()
		}
		if !class.Derives(after) {
			panic(TypeError.Errorf("super(type, obj): obj (instance of %s) is not an instance or subtype of type (%s).", class.Name, after.Name))
		}
		return Of(&super{after, class, self})
	})
	defineAttributeMethods(SuperType, func(t *Thread, v Value, name string) Value {
		s := To[*super](v)
		address := lookup(s.rest(), name)
		switch {
		case address == nil || name == "__class__":
			return t.plainAttribute(v, name)
		case s.self == Of(s.class):
			return t.describe(*address, Value{}, s.class)
		}
		return t.describe(*address, s.self, s.class)
	}, nil)
	SuperType.Define("__repr__(self, /)", func(_ *Thread, args []Value) Value {
		s := To[*super](args[0])
		return String("<super: <class '" + s.after.Name + "'>, <" + s.class.Name + " object>>")
	})
}
