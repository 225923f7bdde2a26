package object

import (
	"slices"
	"strings"

	"gilscope/python/cost"
)

// maxAncestors bounds a class's MRO, and so the work of finding an attribute.
const maxAncestors = 200

// Metaclass returns the most derived of a metaclass and those of some bases.
func Metaclass(meta *Type, bases []Value) *Type {
	for _, base := range bases {
		other := base.Type()
		switch {
		case meta.Derives(other):
		case other.Derives(meta):
			meta = other
		default:
			panic(TypeError.Errorf("metaclass conflict: the metaclass of a derived class must be a " +
				"(non-strict) subclass of the metaclasses of all its bases"))
		}
	}
	return meta
}

// newClass is type.__new__.
func (t *Thread) newClass(meta *Type, name string, bases []Value, namespace *Dict, keywords Value) Value {
	t.Charge(6000 + 60*namespace.Len())
	t.Allocate(1024)
	c := &Type{Name: name, QualifiedName: name, meta: Metaclass(meta, bases), dict: new(Dict)}
	c.empty, c.loose = &Shape{class: c}, &Shape{class: c}
	c.inherit(bases)
	for key, v := range namespace.All() {
		if name, ok := key.AsString(); ok {
			c.adopt(name, v)
		}
	}
	c.complete(t)
	for _, base := range c.Bases {
		if base.IsClass() {
			base.subclasses = append(base.subclasses, c)
		}
	}
	if cell, ok := namespace.GetName("__classcell__").Object().(*Cell); ok {
		cell.Value = Of(c)
	}
	for key, v := range c.dict.Copy(t).All() {
		t.CallSpecial(v, "__set_name__", Of(c), key)
	}
	t.CallDict(t.describe(*lookup(c.MRO[1:], "__init_subclass__"), Value{}, c), nil, keywords)
	return Of(c)
}

func (c *Type) inherit(bases []Value) {
	c.layout, c.closed = ObjectType, true
	for _, v := range bases {
		base, ok := v.Object().(*Type)
		switch {
		case !ok:
			panic(TypeError.Errorf("bases must be types"))
		case base.Final:
			panic(TypeError.Errorf("type '%s' is not an acceptable base type", base.Name))
		case !base.IsClass() && base != ObjectType && base.special(construct) == objectNew:
			panic(Refuse("class %s(%s)", c.Name, base.FullName()))
		case slices.Contains(c.Bases, base):
			panic(TypeError.Errorf("duplicate base class %s", base.Name))
		case base.layout.Derives(c.layout):
			c.layout = base.layout
		case !c.layout.Derives(base.layout) && (!base.Derives(BaseException) || !c.layout.Derives(BaseException)):
			panic(TypeError.Errorf("multiple bases have instance lay-out conflict"))
		}
		c.Bases = append(c.Bases, base)
		c.closed = c.closed && base.closed
		c.slotNames = append(c.slotNames, base.slotNames...)
		c.Sequence, c.Mapping = c.Sequence || base.Sequence, c.Mapping || base.Mapping
		if len(base.MRO)+len(bases) > maxAncestors {
			panic(Refuse("len(%s.__mro__) > %d", c.Name, maxAncestors))
		}
	}
	if len(bases) == 0 {
		c.Bases = []*Type{ObjectType}
	}
	c.MRO = linearize(c)
	if c.MRO == nil {
		var names []string
		for _, base := range c.Bases {
			names = append(names, base.Name)
		}
		panic(TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", ")))
	}
}

// adopt takes a name from the body of a class.
func (c *Type) adopt(name string, v Value) {
	_, isFunction := v.Object().(Function)
	switch {
	case name == "__classcell__":
		return
	case name == "__del__":
		panic(Refuse("__del__"))
	case name == "__qualname__":
		c.QualifiedName, _ = v.AsString()
		return
	case name == "__new__" && isFunction:
		v = Of(&decorated{class: StaticMethodType, function: v})
	case (name == "__init_subclass__" || name == "__class_getitem__") && isFunction:
		v = Of(&decorated{class: ClassMethodType, function: v})
	}
	c.Set(name, v)
}

// complete adds what a class has without saying so.
func (c *Type) complete(t *Thread) {
	if c.dict.GetName("__module__").Absent() {
		c.Set("__module__", t.Frames.Globals().GetName("__name__").OrNone())
	}
	if c.dict.GetName("__doc__").Absent() {
		c.Set("__doc__", None)
	}
	if !c.dict.GetName("__eq__").Absent() && c.dict.GetName("__hash__").Absent() {
		c.Set("__hash__", None)
	}
	slots := c.dict.GetName("__slots__")
	if slots.Absent() {
		c.closed = false
		return
	}
	if slots.Is(StrType) {
		slots = NewTuple(slots)
	}
	for slot := range t.Each(slots) {
		name := t.Str(slot)
		if strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") {
			name = "_" + strings.TrimLeft(c.Name, "_") + name
		}
		if !c.dict.GetName(name).Absent() {
			panic(ValueError.Errorf("'%s' in __slots__ conflicts with class variable", name))
		}
		c.closed = c.closed && name != "__dict__"
		c.slotNames = append(c.slotNames, name)
	}
}

// typeAttribute is type.__getattribute__.
func (t *Thread) typeAttribute(c *Type, name string) Value {
	meta := c.Type()
	inherited := meta.Lookup(name)
	if isData(inherited) {
		return t.describe(inherited, Of(c), meta)
	}
	v := c.Lookup(name)
	if !v.Absent() {
		return t.describe(v, Value{}, c)
	}
	return t.describe(inherited, Of(c), meta)
}

// setTypeAttribute is type.__setattr__, and with the zero Value type.__delattr__.
func (t *Thread) setTypeAttribute(c *Type, name string, v Value) {
	if !c.IsClass() {
		panic(TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, c.FullName()))
	}
	descriptor := c.meta.Lookup(name)
	if isData(descriptor) {
		t.setThrough(descriptor, Of(c), v)
		return
	}
	t.setOwn(c, name, v)
}

func (t *Thread) setOwn(c *Type, name string, v Value) {
	t.Spend(t.Costs.Table[cost.ClassStore])
	old := c.dict.GetName(name)
	switch {
	case name == "__del__":
		panic(Refuse("__del__"))
	case !v.Absent():
		c.dict.SetName(t, name, v)
	case old.Absent():
		panic(t.NoAttribute(Of(c), name))
	default:
		c.dict.Delete(t, String(name))
	}
	c.noteSpecial(name, v)
	// A counter in a class changes often, and caches read it through its address.
	if !isPlain(old) || !isPlain(v) || strings.HasPrefix(name, "__") {
		t.Machine.Invalidate()
	}
}

func typeTuple(types []*Type) []Value {
	items := make([]Value, len(types))
	for i, class := range types {
		items[i] = Of(class)
	}
	return items
}

func defineType() {
	c := TypeType
	c.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		keywords, rest := args[1], args[2:]
		if len(rest) != 3 {
			panic(TypeError.Errorf("type() takes 1 or 3 arguments"))
		}
		for i, class := range []*Type{StrType, TupleType, DictType} {
			if !rest[i].Is(class) {
				panic(TypeError.Errorf("type.__new__() argument %d must be %s, not %s", i+1, class.Name, rest[i].TypeName()))
			}
		}
		return t.newClass(To[*Type](args[0]), To[*Str](rest[0]).text, To[*Tuple](rest[1]).Items, To[*Dict](rest[2]), keywords)
	})
	c.Define("__init__(self, /, *args, **kwargs)", func(*Thread, []Value) Value { return None })
	c.DefineClassMethod("__prepare__(cls, /, *args, **kwargs)", func(*Thread, []Value) Value { return Of(new(Dict)) })
	c.Define("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		all, names := t.flatten(args[2:], args[1])
		return To[*Type](args[0]).instantiate(t, all, names)
	})
	c.Define("__repr__(self, /)", func(_ *Thread, args []Value) Value { return String("<class '" + To[*Type](args[0]).FullName() + "'>") })
	defineAttributeMethods(c,
		func(t *Thread, self Value, name string) Value { return t.typeAttribute(To[*Type](self), name) },
		func(t *Thread, self Value, name string, v Value) { t.setTypeAttribute(To[*Type](self), name, v) })
	c.Define("__instancecheck__(self, instance, /)", func(_ *Thread, args []Value) Value { return Bool(args[1].Is(To[*Type](args[0]))) })
	c.Define("__subclasscheck__(self, subclass, /)", func(_ *Thread, args []Value) Value {
		class, ok := args[1].Object().(*Type)
		if !ok {
			panic(TypeError.Errorf("issubclass() arg 1 must be a class"))
		}
		return Bool(class.Derives(To[*Type](args[0])))
	})
	c.Define("mro(self, /)", func(_ *Thread, args []Value) Value { return NewList(typeTuple(To[*Type](args[0]).MRO)) })
	c.Define("__subclasses__(self, /)", func(_ *Thread, args []Value) Value {
		class := To[*Type](args[0])
		if !class.IsClass() {
			panic(Refuse("%s.__subclasses__", class.Name))
		}
		return NewList(typeTuple(class.subclasses))
	})
	for _, name := range []string{"__or__", "__ror__"} {
		c.Define(name+"(self, other, /)", func(t *Thread, args []Value) Value {
			if _, ok := args[1].Object().(*Type); !ok && !args[1].IsNone() {
				return NotImplemented
			}
			pair := []Value{args[0], args[1]}
			if name == "__ror__" {
				slices.Reverse(pair)
			}
			return t.CallMethod(t.Frames.Import("types"), "UnionType", TupleOf(pair))
		})
	}
	defineTypeFields()
}

func defineTypeFields() {
	read := func(name string, get func(t *Thread, c *Type) Value) {
		TypeType.DefineField(name, func(t *Thread, self Value) Value { return get(t, To[*Type](self)) },
			func(*Thread, Value, Value) { panic(Refuse("type.%s = ...", name)) })
	}
	read("__bases__", func(_ *Thread, c *Type) Value { return TupleOf(typeTuple(c.Bases)) })
	read("__mro__", func(_ *Thread, c *Type) Value { return TupleOf(typeTuple(c.MRO)) })
	read("__dict__", func(t *Thread, c *Type) Value { return Of(c.dict.Copy(t)) })
	read("__base__", func(_ *Thread, c *Type) Value {
		if len(c.Bases) == 0 {
			return None
		}
		return Of(c.Bases[max(0, slices.IndexFunc(c.Bases, func(base *Type) bool { return base.layout == c.layout }))])
	})
	DefineText(TypeType, "__name__", func(c *Type) *string { return &c.Name })
	DefineText(TypeType, "__qualname__", func(c *Type) *string { return &c.QualifiedName })
	own := func(name string, otherwise func(t *Thread, c *Type) Value) {
		TypeType.DefineField(name, func(t *Thread, self Value) Value {
			c := To[*Type](self)
			v := c.dict.GetName(name)
			if c.IsClass() && !v.Absent() {
				return v
			}
			return otherwise(t, c)
		}, func(t *Thread, self, v Value) { t.setOwn(To[*Type](self), name, v) })
	}
	own("__module__", func(_ *Thread, c *Type) Value { return String(c.module) })
	own("__doc__", func(_ *Thread, c *Type) Value { return None })
	own("__annotations__", func(t *Thread, c *Type) Value {
		if c.IsClass() {
			t.setOwn(c, "__annotations__", Of(new(Dict)))
			return c.dict.GetName("__annotations__")
		}
		return Value{}
	})
}

// DefineText gives a native type an attribute that is a field of type string.
func DefineText[T Object](c *Type, name string, field func(T) *string) {
	c.DefineField(name, func(_ *Thread, self Value) Value { return String(*field(To[T](self))) }, func(_ *Thread, self, v Value) {
		text, ok := v.AsString()
		if sharer, isSharer := self.Object().(Sharer); !ok || isSharer && sharer.Shared() {
			panic(TypeError.Errorf("%s must be set to a string object", name))
		}
		*field(To[T](self)) = text
	})
}
