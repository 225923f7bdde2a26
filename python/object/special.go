package object

import "gilscope/python/compile"

// A special is a method that the language calls, and that a type finds without hashing its name.
type special uint8

const (
	getAttribute special = iota
	getAttr
	setAttr
	delAttr
	descriptorGet
	descriptorSet
	descriptorDelete
	construct
	initialize
	call
	truth
	length
	hash
	iterate
	next
	getItem
	setItem
	delItem
	contains
	repr
	str
	formatted
	toIndex
	toFloat
	enter
	exit
	// The methods of operators follow, in the order of compile.Operator.
	forward
	reflected = forward + special(compile.Less)
	inPlace   = reflected + special(compile.Less)
	compared  = inPlace + special(compile.Less)
	unary     = compared + special(compile.Is-compile.Less)
	specials  = unary + special(compile.Not-compile.Negative)
)

var operators = [...]struct{ name, symbol string }{
	compile.Add: {"add", "+"}, compile.Subtract: {"sub", "-"}, compile.Multiply: {"mul", "*"}, compile.Divide: {"truediv", "/"},
	compile.FloorDivide: {"floordiv", "//"}, compile.Modulo: {"mod", "%"}, compile.Power: {"pow", "**"},
	compile.MatrixMultiply: {"matmul", "@"}, compile.ShiftLeft: {"lshift", "<<"}, compile.ShiftRight: {"rshift", ">>"},
	compile.And: {"and", "&"}, compile.Or: {"or", "|"}, compile.Xor: {"xor", "^"},
	compile.Less: {"lt", "<"}, compile.LessEqual: {"le", "<="}, compile.Equal: {"eq", "=="}, compile.NotEqual: {"ne", "!="},
	compile.Greater: {"gt", ">"}, compile.GreaterEqual: {"ge", ">="},
	compile.Negative: {"neg", "-"}, compile.Positive: {"pos", "+"}, compile.Invert: {"invert", "~"},
}

var specialsByName = func() map[string]special {
	names := map[string]special{
		"__getattribute__": getAttribute, "__getattr__": getAttr, "__setattr__": setAttr, "__delattr__": delAttr,
		"__get__": descriptorGet, "__set__": descriptorSet, "__delete__": descriptorDelete, "__new__": construct,
		"__init__": initialize, "__call__": call, "__bool__": truth, "__len__": length, "__hash__": hash, "__iter__": iterate,
		"__next__": next, "__getitem__": getItem, "__setitem__": setItem, "__delitem__": delItem, "__contains__": contains,
		"__repr__": repr, "__str__": str, "__format__": formatted, "__index__": toIndex, "__float__": toFloat,
		"__enter__": enter, "__exit__": exit,
	}
	for i, operator := range operators {
		op := compile.Operator(i)
		switch {
		case op < compile.Less:
			names["__"+operator.name+"__"] = forward + special(op)
			names["__r"+operator.name+"__"] = reflected + special(op)
			names["__i"+operator.name+"__"] = inPlace + special(op)
		case op < compile.Is:
			names["__"+operator.name+"__"] = compared + special(op-compile.Less)
		case op >= compile.Negative:
			names["__"+operator.name+"__"] = unary + special(op-compile.Negative)
		}
	}
	return names
}()

// special returns a special method, or the zero Value.
func (c *Type) special(s special) Value {
	for _, base := range c.MRO {
		i := base.specialIndex[s]
		if i != 0 {
			return base.specials[i-1]
		}
	}
	return Value{}
}

// overrides reports whether a special method is other than that of base.
func (c *Type) overrides(s special, base *Type) bool { return c.special(s) != base.special(s) }

// noteSpecial keeps the index of special methods true after an attribute has changed.
func (c *Type) noteSpecial(name string, v Value) {
	s, ok := specialsByName[name]
	switch {
	case !ok:
	case v.Absent():
		c.specialIndex[s] = 0
	case c.specialIndex[s] != 0:
		c.specials[c.specialIndex[s]-1] = v
	case len(c.specials) == 255:
		panic(Refuse("del %s.%s", c.Name, name))
	default:
		c.specials = append(c.specials, v)
		c.specialIndex[s] = uint8(len(c.specials))
	}
}
