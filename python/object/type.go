package object

import (
	"slices"
	"strings"
)

// A Type is a native type, or a class that a program made.
type Type struct {
	Name, QualifiedName string
	// Bases and MRO do not change. The MRO starts with the type itself.
	Bases, MRO []*Type
	// Final says that no class may derive from this native type.
	Final bool
	// Sequence and Mapping say which patterns of a match statement its instances can match.
	Sequence, Mapping bool
	Sharing

	module       string // of a native type
	dict         *Dict
	meta         *Type // nil for a native type
	layout       *Type // the first native type in the MRO
	specialIndex [specials]uint8
	specials     []Value

	subclasses []*Type
	// empty is the shape of a new instance, and loose that of one whose attributes are in a dict.
	empty, loose *Shape
	shapes       int
	slotsHint    int
	// closed says that instances have no attributes but those that __slots__ names.
	closed    bool
	slotNames []string
}

// ObjectType is the root of all types.
var ObjectType = func() *Type {
	c := &Type{Name: "object", QualifiedName: "object", module: "builtins", dict: new(Dict), closed: true}
	c.MRO, c.layout, c.empty = []*Type{c}, c, &Shape{class: c}
	return c
}()

// The types of the language itself. Package builtin defines most of the methods of those from IntType on.
var (
	TypeType             = NewType("type")
	NoneType             = newFinalType("NoneType")
	NotImplementedType   = newFinalType("NotImplementedType")
	EllipsisType         = newFinalType("ellipsis")
	NativeType           = newFinalType("builtin_function_or_method")
	MethodDescriptorType = newFinalType("method_descriptor")
	MethodType           = newFinalType("method")
	ModuleType           = NewType("module")
	PropertyType         = NewType("property")
	ClassMethodType      = NewType("classmethod")
	StaticMethodType     = NewType("staticmethod")
	SuperType            = newFinalType("super")
	TracebackType        = newFinalType("traceback")
	fieldType            = newFinalType("getset_descriptor")

	IntType   = NewType("int")
	BoolType  = newFinalType("bool", IntType)
	FloatType = NewType("float")
	StrType   = NewType("str")
	BytesType = NewType("bytes")
	ListType  = NewType("list")
	TupleType = NewType("tuple")
	DictType  = NewType("dict")
	SetType   = NewType("set")
	RangeType = newFinalType("range")
	SliceType = newFinalType("slice")
)

func init() {
	ListType.Sequence, TupleType.Sequence, RangeType.Sequence, DictType.Mapping = true, true, true, true
	defineObject()
	defineType()
	defineDescriptors()
	defineSuper()
	defineFunctions()
	defineSequences()
	defineExceptions()
	defineGroups()
}

// NewType returns a native type with a name such as "list" or "collections.deque".
// It is for a package's variables: the type must be whole before any run starts.
func NewType(name string, bases ...*Type) *Type {
	c := &Type{module: "builtins", dict: new(Dict), Bases: bases, closed: true}
	dot := strings.LastIndexByte(name, '.')
	if dot >= 0 {
		c.module, name = name[:dot], name[dot+1:]
	}
	if len(bases) == 0 {
		c.Bases = []*Type{ObjectType}
	}
	c.Name, c.QualifiedName, c.layout = name, name, c
	c.MRO = linearize(c)
	return c
}

func newFinalType(name string, bases ...*Type) *Type {
	c := NewType(name, bases...)
	c.Final = true
	return c
}

// linearize returns the C3 order of a type, or nil if there is none.
func linearize(c *Type) []*Type {
	var lists [][]*Type
	for _, base := range c.Bases {
		lists = append(lists, base.MRO)
	}
	lists = append(lists, c.Bases)
	order := []*Type{c}
	for {
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return order
		}
		free := slices.IndexFunc(lists, func(list []*Type) bool {
			return !slices.ContainsFunc(lists, func(other []*Type) bool { return slices.Contains(other[1:], list[0]) })
		})
		if free < 0 {
			return nil
		}
		head := lists[free][0]
		order = append(order, head)
		for i, list := range lists {
			if list[0] == head {
				lists[i] = list[1:]
			}
		}
	}
}

// Type implements Object.
func (c *Type) Type() *Type {
	if c.meta == nil {
		return TypeType
	}
	return c.meta
}

// Walk implements Object.
func (c *Type) Walk(w *Walker) {
	Refs(w, &c.Bases)
	Refs(w, &c.MRO)
	Refs(w, &c.subclasses)
	Ref(w, &c.dict)
	Ref(w, &c.meta)
	Ref(w, &c.empty)
	Ref(w, &c.loose)
	w.Values(&c.specials)
}

// Shared implements Sharer.
func (c *Type) Shared() bool { return c.meta == nil }

// IsClass reports whether Python code made the type.
func (c *Type) IsClass() bool { return c.meta != nil }

// Derives reports whether base is in the MRO.
func (c *Type) Derives(base *Type) bool { return c == base || slices.Contains(c.MRO, base) }

// Set gives a native type an attribute, which must never change. For __hash__, None makes it unhashable.
func (c *Type) Set(name string, v Value) {
	c.dict.SetName(nil, name, v)
	c.noteSpecial(name, v)
}

// Own returns the attributes that the type itself has. The caller must not change them.
func (c *Type) Own() *Dict { return c.dict }

// Lookup returns an attribute of the first type in the MRO to have it, or the zero Value.
func (c *Type) Lookup(name string) Value {
	address := lookup(c.MRO, name)
	if address != nil {
		return *address
	}
	return Value{}
}

// Has reports whether the type has an attribute that is not None.
func (c *Type) Has(name string) bool { return c.Lookup(name).Given() }

func lookup(order []*Type, name string) *Value {
	hash := hashText(name)
	for _, base := range order {
		i := base.dict.findHashed(name, hash)
		if i >= 0 {
			return &base.dict.entries[i].value
		}
	}
	return nil
}

// Module returns __module__.
func (c *Type) Module() string {
	if name, ok := c.dict.GetName("__module__").AsString(); ok && c.IsClass() {
		return name
	}
	return c.module
}

// FullName returns the name that repr shows, such as "int" or "__main__.Account".
func (c *Type) FullName() string {
	module := c.Module()
	if module != "builtins" && module != "" {
		return module + "." + c.QualifiedName
	}
	return c.QualifiedName
}

// constructed returns the class that was given to the __new__ of c.
func (c *Type) constructed(v Value) *Type {
	class, ok := v.Object().(*Type)
	if !ok {
		panic(TypeError.Errorf("%s.__new__(X): X is not a type object (%s)", c.Name, v.TypeName()))
	}
	if class == c {
		return c
	}
	if !class.Derives(c) {
		panic(TypeError.Errorf("%[1]s.__new__(%[2]s): %[2]s is not a subtype of %[1]s", c.Name, class.Name))
	}
	if class.layout.overrides(construct, c) && !class.Derives(BaseException) {
		panic(TypeError.Errorf("%s.__new__(%s) is not safe, use %s.__new__()", c.Name, class.Name, class.layout.Name))
	}
	return class
}

// Call implements Callable.
func (c *Type) Call(t *Thread, args []Value, names []string) Value {
	if c.meta != nil && c.meta.overrides(call, TypeType) {
		return t.callSpecial(c.meta.special(call), Of(c), args, names)
	}
	return c.instantiate(t, args, names)
}

func (c *Type) instantiate(t *Thread, args []Value, names []string) Value {
	if c == TypeType && len(args) == 1 && len(names) == 0 {
		return Of(args[0].Type())
	}
	maker := c.special(construct)
	native, isNative := maker.Object().(*Native)
	var v Value
	switch {
	case maker == objectNew:
		v = newObject(t, c, len(args))
	case isNative && !native.isMethod:
		top := t.Top
		v = native.Apply(t, t.withFirst(Of(c), args), names)
		t.Top = top
	default:
		v = t.callWithFirst(t.describe(maker, Value{}, c), Of(c), args, names)
	}
	class := v.Type()
	if class.Derives(c) {
		initializer := class.special(initialize)
		if initializer != objectInit {
			CheckInitResult(t.callSpecial(initializer, v, args, names))
		}
	}
	return v
}

// CheckInitResult checks what __init__ returned.
func CheckInitResult(result Value) {
	if !result.IsNone() {
		panic(TypeError.Errorf("__init__() should return None, not '%s'", result.TypeName()))
	}
}

// Initializer returns __init__ if a call of the class only makes a plain instance and calls that.
// The answer holds until the machine is told to Invalidate.
func (c *Type) Initializer() Value {
	if !c.IsClass() || c.layout != ObjectType || c.meta.overrides(call, TypeType) || c.special(construct) != objectNew || c.isAbstract() {
		return Value{}
	}
	return c.special(initialize)
}

func (c *Type) isAbstract() bool {
	methods := c.dict.GetName("__abstractmethods__")
	if methods.Absent() {
		return false
	}
	sized, ok := methods.Object().(interface{ Len() int })
	if tuple, isTuple := methods.Object().(*Tuple); isTuple {
		return len(tuple.Items) > 0
	}
	return !ok || sized.Len() > 0
}

// IsInstance returns isinstance(v, classes).
func (t *Thread) IsInstance(v, classes Value) bool {
	class, isType := classes.Object().(*Type)
	if isType && (v.Type() == class || class.Type() == TypeType) {
		return v.Is(class)
	}
	return t.check(v, classes, "__instancecheck__", t.IsInstance, "isinstance() arg 2 must be a type, a tuple of types, or a union")
}

// IsSubclass returns issubclass(v, classes).
func (t *Thread) IsSubclass(v, classes Value) bool {
	return t.check(v, classes, "__subclasscheck__", t.IsSubclass, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
}

func (t *Thread) check(v, classes Value, method string, each func(v, classes Value) bool, complaint string) bool {
	if tuple, ok := As[*Tuple](classes); ok {
		t.Enter()
		t.Spend(t.Costs.Item)
		found := slices.ContainsFunc(tuple.Items, func(class Value) bool { return each(v, class) })
		t.Leave()
		return found
	}
	result := t.CallSpecial(classes, method, v)
	if result.Absent() {
		panic(TypeError.Errorf("%s", complaint))
	}
	return t.Truth(result)
}
