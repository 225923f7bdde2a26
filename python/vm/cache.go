package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

// A place is where a site found an attribute, for one kind of object.
type place struct {
	object.Place
	// One of these is the key: the shape of an instance, a class or module itself, or a native type.
	shape *object.Shape
	owner Value
	class *object.Type
	// longer is the shape after a store that adds an attribute.
	longer *object.Shape
}

// maxPlaces is the number of kinds of object that a site remembers.
const maxPlaces = 8

var aList = object.NewList(nil)

// examples has a value of each common type that has a Go type to itself.
var examples = map[*object.Type]*Value{
	object.ListType: &aList, object.DictType: new(object.Of(new(object.Dict))), object.StrType: new(object.Constant("")),
}

func findsByName(code opcode) bool {
	return code == opLoadGlobal || code == opStoreGlobal || code == opLoadAttr || code == opStoreAttr || code == opLoadMethod
}

// fill notes that an op has a cache, which Invalidate must empty.
func (m *Machine) fill(ip *op) {
	if !ip.site.filled {
		ip.site.filled = true
		m.filled = append(m.filled, ip)
	}
}

// Invalidate implements object.Machine. It empties every cache, so that a hit need check no version.
func (m *Machine) Invalidate() {
	for _, ip := range m.filled {
		if ip.code != opCall {
			ip.fast = opSlow
		}
		ip.address = nil
		ip.site.filled, ip.site.places = false, ip.site.places[:0]
	}
	m.filled = m.filled[:0]
}

// global returns the address of a global, or for a load of a builtin. It returns nil if there is none.
func (m *Machine) global(c *code, ip *op) *Value {
	if ip.address == nil {
		ip.address = c.globals.Address(ip.site.name)
		if ip.address == nil && ip.code == opLoadGlobal {
			ip.address = m.Builtins.Dict.Address(ip.site.name)
		}
		if ip.address != nil {
			m.fill(ip)
			ip.quicken(ip.code)
		}
	}
	return ip.address
}

func keyOf(v Value) (key place) {
	switch o := v.Object().(type) {
	case *object.Instance:
		key.shape = o.Shape
	case *object.Module, *object.Type:
		key.owner = v
	default:
		key.class = v.Type()
	}
	return key
}

func (s *site) find(key *place) *place {
	for i := range s.places {
		p := &s.places[i]
		if p.shape == key.shape && p.owner == key.owner && p.class == key.class {
			return p
		}
	}
	return nil
}

func (m *Machine) remember(ip *op, p place) *place {
	m.fill(ip)
	s := ip.site
	if len(s.places) == maxPlaces {
		s.places = s.places[:maxPlaces-1]
	}
	s.places = append(s.places, p)
	return &s.places[len(s.places)-1]
}

// locate returns where the attribute that an op loads is, and prepares the quick loop for more objects like v.
func (m *Machine) locate(ip *op, v Value) *place {
	key := keyOf(v)
	p := ip.site.find(&key)
	if p == nil {
		key.Place = object.Locate(v, ip.site.name)
		p = m.remember(ip, key)
	}
	fast, loadsMethod := opSlow, ip.code == opLoadMethod
	ip.shape, ip.address, ip.k, ip.c = p.shape, p.Plain, p.owner, register(p.Slot)
	native, isNative := p.Method.Object().(*object.Native)
	_, isGetter := p.Getter.Object().(*Function)
	switch {
	case loadsMethod && !p.Method.Absent() && p.shape != nil:
		fast, ip.k = opInstanceMethod, p.Method
	case loadsMethod && !p.Method.Absent() && examples[p.class] != nil:
		fast, ip.k, ip.address = opNativeMethod, p.Method, examples[p.class]
	case loadsMethod && isNative && native.Owner == p.class:
		fast, ip.k = opTypedMethod, p.Method
	case loadsMethod && p.Plain != nil && !p.owner.Absent():
		fast = opOwnedFunction
	case loadsMethod:
	case p.Slot >= 0:
		fast = opLoadSlot
	case p.Plain != nil && p.shape != nil:
		fast = opLoadInherited
	case p.Plain != nil && !p.owner.Absent():
		fast = opLoadOwned
	case isGetter && p.shape != nil:
		fast, ip.k = opLoadProperty, p.Getter
	}
	ip.quicken(fast)
	return p
}

// attribute returns what an op loads, once its place is known.
func (t *Thread) attribute(ip *op, v Value, p *place) Value {
	switch {
	case p.Slot >= 0:
		return object.To[*object.Instance](v).Slots[p.Slot]
	case p.Plain != nil:
		return *p.Plain
	case !p.Method.Absent():
		t.Allocate(2 * object.ValueSize)
		return object.NewMethod(p.Method, v)
	}
	return t.GetAttr(v, ip.site.name)
}

// storeAttr does what an op stores, and prepares the quick loop for more instances like owner.
func (t *Thread) storeAttr(ip *op, owner, v Value) {
	instance, ok := owner.Object().(*object.Instance)
	if !ok {
		t.SetAttr(owner, ip.site.name, v)
		return
	}
	key := place{shape: instance.Shape}
	p := ip.site.find(&key)
	switch {
	case p == nil:
		plain := instance.StoresInSlot(ip.site.name)
		t.SetAttr(owner, ip.site.name, v)
		key.Slot = -1
		if plain {
			key.Slot = instance.Shape.Index(ip.site.name)
		}
		if instance.Shape != key.shape {
			key.longer = instance.Shape
		}
		p = t.machine.remember(ip, key)
	case p.Slot < 0:
		t.SetAttr(owner, ip.site.name, v)
		return
	case p.longer != nil:
		instance.Shape, instance.Slots = p.longer, append(instance.Slots, v)
	default:
		instance.Slots[p.Slot] = v
	}
	if p.Slot < 0 {
		return
	}
	ip.shape, ip.c = p.shape, register(p.Slot)
	if p.longer == nil {
		ip.quicken(opStoreSlot)
	} else {
		ip.k = object.Of(p.longer)
		ip.quicken(opAddSlot)
	}
}

// initializer returns the __init__ that a call of a class comes down to, or nil.
func (m *Machine) initializer(ip *op, class *object.Type) *Function {
	if !class.IsClass() {
		return nil
	}
	if ip.k != object.Of(class) || ip.address == nil {
		key := place{owner: object.Of(class)}
		p := ip.site.find(&key)
		if p == nil {
			key.Method = class.Initializer()
			p = m.remember(ip, key)
		}
		ip.k, ip.address = key.owner, &p.Method
	}
	function, _ := ip.address.Object().(*Function)
	if function == nil || function.code.source.Kind != compile.Function {
		return nil
	}
	return function
}
