package object

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"gilscope/python/compile"
)

// An Instance is an object of a class.
type Instance struct {
	// Shape names the Slots. Instances that got the same attributes in the same order share it.
	Shape *Shape
	Slots []Value
	extra *extra
	id    uint32
	Sharing
}

// extra is what few instances need.
type extra struct {
	native Value // if the class derives from a native type
	dict   *Dict // once __dict__ is used, in place of the slots
}

// A Shape is a class and a list of attributes.
type Shape struct {
	class  *Type
	names  []string
	longer []*Shape // each has one more name
}

// Past these, attributes go in a dict.
const (
	maxSlots  = 40
	maxShapes = 200
)

// Type implements Object. A program never sees a shape.
func (*Shape) Type() *Type { return ObjectType }

// Walk implements Object.
func (s *Shape) Walk(w *Walker) {
	Ref(w, &s.class)
	Refs(w, &s.longer)
}

// Shared implements Sharer.
func (s *Shape) Shared() bool { return s.class.Shared() }

// with returns the shape that has one more name, or nil if there are too many.
func (s *Shape) with(name string) *Shape {
	for _, longer := range s.longer {
		if longer.names[len(s.names)] == name {
			return longer
		}
	}
	if len(s.names) == maxSlots || s.class.shapes == maxShapes {
		return nil
	}
	longer := &Shape{class: s.class, names: append(slices.Clip(s.names), name)}
	s.longer = append(s.longer, longer)
	s.class.shapes++
	s.class.slotsHint = max(s.class.slotsHint, len(longer.names))
	return longer
}

// NewInstance returns an instance without attributes. With room for a few, it takes a single allocation.
func (t *Thread) NewInstance(class *Type) *Instance {
	t.Spend(t.Costs.Instance)
	t.Allocate(smallObject + class.slotsHint*ValueSize)
	var instance *Instance
	hint := class.slotsHint
	switch {
	case hint <= 2:
		both := new(struct {
			Instance
			slots [2]Value
		})
		both.Slots, instance = both.slots[:0], &both.Instance
	case hint <= 4:
		both := new(struct {
			Instance
			slots [4]Value
		})
		both.Slots, instance = both.slots[:0], &both.Instance
	default:
		instance = &Instance{Slots: make([]Value, 0, hint)}
	}
	instance.Shape = class.empty
	return instance
}

func (t *Thread) wrap(class *Type, native Value) *Instance {
	instance := t.NewInstance(class)
	instance.extra = &extra{native: native}
	return instance
}

// Type implements Object.
func (o *Instance) Type() *Type { return o.Shape.class }

// Walk implements Object.
func (o *Instance) Walk(w *Walker) {
	Ref(w, &o.Shape)
	w.Values(&o.Slots)
	if o.extra == nil {
		return
	}
	if w.Copying() {
		o.extra = new(*o.extra)
	}
	if w.snapshot != nil {
		keep(w.snapshot, unsafe.Slice(o.extra, 1))
	}
	w.Value(&o.extra.native)
	Ref(w, &o.extra.dict)
}

// Namespace returns the instance's __dict__ if that has been used, and so holds its attributes. Otherwise it is nil.
func (o *Instance) Namespace() *Dict {
	if o.extra == nil {
		return nil
	}
	return o.extra.dict
}

// Names returns the attributes that the instance itself has. It runs no Python code.
func (o *Instance) Names() []string {
	if o.extra == nil || o.extra.dict == nil {
		return o.Shape.names
	}
	return o.extra.dict.names()
}

// Get returns an attribute that the instance itself has, or the zero Value. It runs no Python code.
func (o *Instance) Get(name string) Value {
	if o.extra != nil && o.extra.dict != nil {
		return o.extra.dict.GetName(name)
	}
	i := slices.Index(o.Shape.names, name)
	if i >= 0 {
		return o.Slots[i]
	}
	return Value{}
}

// set returns false if the instance cannot have the attribute.
func (o *Instance) set(t *Thread, name string, v Value) bool {
	class := o.Shape.class
	i := slices.Index(o.Shape.names, name)
	if i >= 0 {
		o.Slots[i] = v
		return true
	}
	if class.closed && !slices.Contains(class.slotNames, name) {
		return false
	}
	if o.Shape != class.loose {
		longer := o.Shape.with(name)
		if longer != nil {
			o.Shape, o.Slots = longer, append(o.Slots, v)
			return true
		}
	}
	o.loosen(t).SetName(t, name, v)
	return true
}

// loosen moves the attributes to a dict, and returns it.
func (o *Instance) loosen(t *Thread) *Dict {
	if o.extra == nil {
		o.extra = new(extra)
	}
	if o.extra.dict == nil {
		o.extra.dict = new(Dict)
		for i, name := range o.Shape.names {
			o.extra.dict.SetName(t, name, o.Slots[i])
		}
		o.Shape, o.Slots = o.Shape.class.loose, nil
	}
	return o.extra.dict
}

// A Cell holds a variable that an inner function uses.
type Cell struct {
	Value Value
	Sharing
}

var cellType = newFinalType("cell")

// Type implements Object.
func (*Cell) Type() *Type { return cellType }

// Walk implements Object.
func (c *Cell) Walk(w *Walker) { w.Value(&c.Value) }

var objectNew, objectInit Value

// newObject is object.__new__.
func newObject(t *Thread, class *Type, arguments int) Value {
	switch {
	case class.layout != ObjectType:
		panic(TypeError.Errorf("cannot create '%s' instances", class.FullName()))
	case arguments > 0 && class.special(construct) != objectNew:
		panic(TypeError.Errorf("object.__new__() takes exactly one argument (the type to instantiate)"))
	case arguments > 0 && class.special(initialize) == objectInit:
		panic(TypeError.Errorf("%s() takes no arguments", class.Name))
	}
	if class.isAbstract() {
		var names []string
		for name := range t.Each(class.dict.GetName("__abstractmethods__")) {
			names = append(names, t.Repr(name))
		}
		slices.Sort(names)
		if len(names) > 0 {
			panic(TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract %s %s",
				class.Name, plural(len(names), "method"), strings.Join(names, ", ")))
		}
	}
	return Of(t.NewInstance(class))
}

// extraArguments counts what *args and **kwargs took, after one named parameter.
func extraArguments(args []Value) int {
	if args[1].Absent() {
		return len(args) - 2
	}
	return len(args) - 2 + To[*Dict](args[1]).Len()
}

func defineObject() {
	c := ObjectType
	objectNew = Of(c.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		return newObject(t, To[*Type](args[0]), extraArguments(args))
	}))
	objectInit = Of(c.Define("__init__(self, /, *args, **kwargs)", func(_ *Thread, args []Value) Value {
		class := args[0].Type()
		if extraArguments(args) > 0 && (class.special(initialize) != objectInit || class.special(construct) == objectNew) {
			panic(TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)"))
		}
		return None
	}))
	c.DefineClassMethod("__init_subclass__(cls, /, **kwargs)", func(_ *Thread, args []Value) Value {
		if !args[1].Absent() {
			panic(TypeError.Errorf("%s.__init_subclass__() takes no keyword arguments", To[*Type](args[0]).QualifiedName))
		}
		return None
	})
	c.DefineClassMethod("__subclasshook__(cls, subclass, /)", func(*Thread, []Value) Value { return NotImplemented })
	defineAttributeMethods(c, (*Thread).plainAttribute, (*Thread).setPlainAttribute)
	c.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		return String(fmt.Sprintf("<%s object at %#x>", args[0].Type().FullName(), t.ID(args[0])))
	})
	c.Define("__str__(self, /)", func(t *Thread, args []Value) Value { return String(t.Repr(args[0])) })
	c.Define("__format__(self, spec, /)", func(t *Thread, args []Value) Value {
		spec, _ := args[1].AsString()
		if spec != "" {
			panic(TypeError.Errorf("unsupported format string passed to %s.__format__", args[0].TypeName()))
		}
		return t.StrValue(args[0])
	})
	c.Define("__hash__(self, /)", func(t *Thread, args []Value) Value { return Int(t.ID(args[0]) >> 4) })
	c.Define("__dir__(self, /)", func(t *Thread, args []Value) Value { return t.plainDir(args[0]) })
	c.Define("__eq__(self, other, /)", func(_ *Thread, args []Value) Value {
		if args[0] == args[1] {
			return True
		}
		return NotImplemented
	})
	c.Define("__ne__(self, other, /)", func(t *Thread, args []Value) Value {
		equal := t.tryOperator(args[0].Type(), compared+special(compile.Equal-compile.Less), args[0], args[1])
		if equal == NotImplemented {
			return equal
		}
		return Bool(!t.Truth(equal))
	})
	for _, name := range []string{"lt", "le", "gt", "ge"} {
		c.Define("__"+name+"__(self, other, /)", func(*Thread, []Value) Value { return NotImplemented })
	}
	c.DefineField("__class__", func(_ *Thread, self Value) Value { return Of(self.Type()) },
		func(*Thread, Value, Value) { panic(Refuse("__class__ = ...")) })
	for v, text := range map[Value]string{None: "None", NotImplemented: "NotImplemented", Ellipsis: "Ellipsis"} {
		v.Type().Define("__new__(cls, /)", func(*Thread, []Value) Value { return v })
		v.Type().Define("__repr__(self, /)", func(*Thread, []Value) Value { return String(text) })
	}
	NoneType.Define("__bool__(self, /)", func(*Thread, []Value) Value { return False })
}
