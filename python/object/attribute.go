package object

import (
	"slices"
	"strings"
)

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	result := t.attribute(v, name)
	if result.Absent() {
		panic(t.NoAttribute(v, name))
	}
	return result
}

// LookupAttr returns v.name, or the zero Value in place of an AttributeError.
func (t *Thread) LookupAttr(v Value, name string) (result Value) {
	t.Try(func() { result = t.attribute(v, name) }, AttributeError)
	if result.Absent() {
		t.refuseIfKnown(v, name)
	}
	return result
}

// attribute may return the zero Value, or raise, if there is no attribute.
func (t *Thread) attribute(v Value, name string) (result Value) {
	class := v.Type()
	fallback := class.special(getAttr)
	if fallback.Absent() {
		return t.firstAttribute(v, class, name)
	}
	t.Try(func() { result = t.firstAttribute(v, class, name) }, AttributeError)
	if !result.Absent() {
		return result
	}
	return t.Invoke(fallback, v, String(name))
}

func (t *Thread) firstAttribute(v Value, class *Type, name string) Value {
	getter := class.special(getAttribute)
	if native, ok := getter.Object().(*Native); ok && native.get != nil {
		return native.get(t, v, name)
	}
	return t.Invoke(getter, v, String(name))
}

// SetAttr does v.name = x, or with the zero Value deletes the attribute.
func (t *Thread) SetAttr(v Value, name string, x Value) {
	setter := v.Type().special(setAttr)
	if x.Absent() {
		setter = v.Type().special(delAttr)
	}
	native, ok := setter.Object().(*Native)
	switch {
	case ok && native.set != nil:
		native.set(t, v, name, x)
	case x.Absent():
		t.Invoke(setter, v, String(name))
	default:
		t.Invoke(setter, v, String(name), x)
	}
}

// DelAttr does del v.name.
func (t *Thread) DelAttr(v Value, name string) { t.SetAttr(v, name, Value{}) }

// AttributeName returns the text of an argument that names an attribute.
func AttributeName(v Value) string {
	name, ok := v.AsString()
	if !ok {
		panic(TypeError.Errorf("attribute name must be string, not '%s'", v.TypeName()))
	}
	return name
}

// defineAttributeMethods defines __getattribute__, and unless set is nil __setattr__ and __delattr__.
func defineAttributeMethods(c *Type, get func(*Thread, Value, string) Value, set func(*Thread, Value, string, Value)) {
	c.Define("__getattribute__(self, name, /)", func(t *Thread, args []Value) Value {
		v := get(t, args[0], AttributeName(args[1]))
		if v.Absent() {
			panic(t.NoAttribute(args[0], AttributeName(args[1])))
		}
		return v
	}).get = get
	if set == nil {
		return
	}
	c.Define("__setattr__(self, name, value, /)", func(t *Thread, args []Value) Value {
		set(t, args[0], AttributeName(args[1]), args[2])
		return None
	}).set = set
	c.Define("__delattr__(self, name, /)", func(t *Thread, args []Value) Value {
		set(t, args[0], AttributeName(args[1]), Value{})
		return None
	}).set = set
}

// ownDict returns the __dict__ of a native object, or nil.
func (t *Thread) ownDict(v Value) *Dict {
	if o, ok := As[Attributer](v); ok {
		return o.Attributes(t)
	}
	return nil
}

// plainAttribute is object.__getattribute__.
func (t *Thread) plainAttribute(v Value, name string) Value {
	class := v.Type()
	inherited := class.Lookup(name)
	if isData(inherited) && !inherited.Type().special(descriptorGet).Absent() {
		return t.describe(inherited, v, class)
	}
	instance, isInstance := v.Object().(*Instance)
	dict := t.ownDict(v)
	own := dict.GetName(name)
	if isInstance && dict == nil {
		own = instance.Get(name)
	}
	switch {
	case !own.Absent():
		return own
	case name != "__dict__":
		return t.describe(inherited, v, class)
	case dict != nil:
		return Of(dict)
	case isInstance && !class.closed:
		return Of(instance.loosen(t))
	}
	return Value{}
}

// setPlainAttribute is object.__setattr__, and with the zero Value object.__delattr__.
func (t *Thread) setPlainAttribute(v Value, name string, x Value) {
	inherited := v.Type().Lookup(name)
	if isData(inherited) {
		t.setThrough(inherited, v, x)
		return
	}
	dict := t.ownDict(v)
	instance, isInstance := v.Object().(*Instance)
	if name == "__dict__" {
		shared, ok := x.Object().(*Dict)
		if !ok || !isInstance || dict != nil || v.Type().closed {
			panic(Refuse("%s.__dict__ = ...", v.TypeName()))
		}
		instance.loosen(t)
		instance.extra.dict = shared
		return
	}
	if isInstance && dict == nil {
		if !x.Absent() && instance.set(t, name, x) {
			return
		}
		if !instance.Get(name).Absent() {
			dict = instance.loosen(t)
		}
	}
	switch {
	case dict != nil && !x.Absent():
		dict.SetName(t, name, x)
	case dict != nil && !dict.Delete(t, String(name)).Absent():
	case !inherited.Absent() && dict == nil && v.Type().closed:
		panic(AttributeError.Errorf("'%s' object attribute '%s' is read-only", v.TypeName(), name))
	case x.Absent():
		panic(t.NoAttribute(v, name))
	default:
		t.refuseIfKnown(v, name)
		panic(AttributeError.Errorf("'%s' object has no attribute '%s' and no __dict__ for setting new attributes", v.TypeName(), name))
	}
}

// NoAttribute returns the error for an attribute that v lacks. It refuses one that CPython has.
func (t *Thread) NoAttribute(v Value, name string) *Exception {
	t.refuseIfKnown(v, name)
	var e *Exception
	switch o := v.Object().(type) {
	case *Module:
		e = AttributeError.Errorf("module '%s' has no attribute '%s'", o.Name, name)
	case *Type:
		e = AttributeError.Errorf("type object '%s' has no attribute '%s'", o.Name, name)
	default:
		e = AttributeError.Errorf("'%s' object has no attribute '%s'", v.Type().messageName(), name)
	}
	e.Set("name", String(name))
	e.Set("obj", v)
	return e
}

func (t *Thread) refuseIfKnown(v Value, name string) {
	classes := v.Type().MRO
	switch o := v.Object().(type) {
	case *Module:
		if o.Library && t.Machine.InCPython(o.Name, name) {
			panic(Refuse("%s.%s", o.Name, name))
		}
	case *Type:
		classes = slices.Concat(o.MRO, classes)
	case *super:
		classes = o.rest()
	}
	for _, class := range classes {
		// What a class of the library has for its instances may be set later, or not at all.
		if class.Module() != "__main__" && t.Machine.InCPython(class.Module()+"."+class.Name, name) && !t.Frames.InLibrary() {
			panic(Refuse("%s.%s", class.FullName(), name))
		}
	}
}

// messageName returns the name that CPython's errors use.
func (c *Type) messageName() string {
	if c.IsClass() {
		return c.Name
	}
	return c.FullName()
}

// Dir returns dir(v).
func (t *Thread) Dir(v Value) Value {
	names := t.Collect(t.CallSpecial(v, "__dir__"))
	slices.SortStableFunc(names, func(a, b Value) int { return strings.Compare(t.Str(a), t.Str(b)) })
	return NewList(names)
}

func (t *Thread) plainDir(v Value) Value {
	names := t.ownDict(v).names()
	classes := v.Type().MRO
	switch o := v.Object().(type) {
	case *Instance:
		names = append(names, o.Names()...)
	case *Type:
		classes = o.MRO
	case *Module:
		classes = nil
	}
	for _, class := range classes {
		names = append(names, class.dict.names()...)
	}
	slices.Sort(names)
	var items []Value
	for _, name := range slices.Compact(names) {
		items = t.Append(items, String(name))
	}
	return NewList(items)
}

// A Place says where an attribute is, for every object like the one that it was found on,
// until the machine is told to Invalidate. At most one of Slot, Plain, Method and Getter applies.
type Place struct {
	// Slot is an index into an instance's Slots, or -1.
	Slot int
	// Plain is the address of a value that is no descriptor, in a class or a module.
	Plain *Value
	// Method is a function to call with the object first, and Getter that of a property.
	Method, Getter Value
}

// Locate finds an attribute for a cache, without running Python code. Instances are alike if they
// have the same shape, and native objects the same type; a class or a module is like only itself.
func Locate(v Value, name string) Place {
	place := Place{Slot: -1}
	class := v.Type()
	switch o := v.Object().(type) {
	case *Module:
		if class.Lookup(name).Absent() {
			place.Plain = o.Dict.Address(name)
		}
		return place
	case *Type:
		address := lookup(o.MRO, name)
		if address != nil && class.Lookup(name).Absent() && !class.overrides(getAttribute, TypeType) {
			if _, isFunction := address.Object().(Function); isFunction || isPlain(*address) {
				place.Plain = address
			}
		}
		return place
	}
	if _, ok := As[Attributer](v); ok || class.overrides(getAttribute, ObjectType) {
		return place
	}
	address := lookup(class.MRO, name)
	instance, isInstance := v.Object().(*Instance)
	if isInstance && instance.Shape == class.loose {
		return place
	}
	if isInstance && (address == nil || !isData(*address)) {
		place.Slot = slices.Index(instance.Shape.names, name)
	}
	if place.Slot >= 0 || address == nil {
		return place
	}
	property, isProperty := address.Object().(*Property)
	switch {
	case isMethod(*address) && appliesTo(*address, class):
		place.Method = *address
	case isProperty && class.special(getAttr).Absent():
		place.Getter = property.get
	case isPlain(*address):
		place.Plain = address
	}
	return place
}

// appliesTo reports whether a method is sure to take any instance of a class.
func appliesTo(method Value, class *Type) bool {
	native, ok := method.Object().(*Native)
	return !ok || class.Derives(native.Owner)
}

// StoresInSlot reports whether setting an attribute of an instance does no more than fill or add a slot.
func (o *Instance) StoresInSlot(name string) bool {
	class := o.Shape.class
	_, hasDict := As[Attributer](Of(o))
	return !hasDict && !class.overrides(setAttr, ObjectType) && !isData(class.Lookup(name))
}

// Index returns the slot of an attribute, or -1.
func (s *Shape) Index(name string) int { return slices.Index(s.names, name) }
