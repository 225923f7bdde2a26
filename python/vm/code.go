package vm

import (
	"math/big"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// code is compiled code in one machine and one module. It is lowered when it first runs.
type code struct {
	ops []op
	// arity is the number of parameters if all can be given by position and nothing else needs setting up, or -1.
	arity     int
	size      int // in registers
	locals    int
	constants []constant
	loops     []loop
	// cleansUp says that the code is a generator's, and has a yield within a finally or a with.
	cleansUp bool
	handlers []*op
	flow     *flow // once a thread has stopped in it

	source   *compile.Code
	globals  *object.Dict
	library  bool
	children []*code // by the index of their constant
}

// A constant is put in a register when a frame starts.
type constant struct {
	register register
	value    Value
}

var codeType = object.NewType("code")

func (*code) Type() *object.Type { return codeType }

// Cache implements object.Cache.
func (*code) Cache() {}

func (c *code) Walk(w *object.Walker) {
	object.Ref(w, &c.globals)
	object.Refs(w, &c.children)
	if w.Copying() { // the caches point into the original heap
		c.ops, c.constants, c.handlers, c.loops, c.flow, c.arity = nil, nil, nil, nil, nil, -1
	}
}

func (m *Machine) newCode(source *compile.Code, globals *object.Dict) *code {
	return &code{source: source, globals: globals, library: source.File != m.config.File, arity: -1}
}

// child returns the code of a function or class that c defines.
func (m *Machine) child(c *code, index int32) *code {
	if c.children == nil {
		c.children = make([]*code, len(c.source.Constants))
	}
	if c.children[index] == nil {
		c.children[index] = m.newCode(c.source.Constants[index].(*compile.Code), c.globals)
	}
	return c.children[index]
}

func constantValue(c compile.Constant) Value {
	switch c := c.(type) {
	case bool:
		return object.Bool(c)
	case int64:
		return object.Int(c)
	case *big.Int:
		return object.Big(c)
	case float64:
		return object.Float(c)
	case string:
		return object.Constant(c)
	case compile.Bytes:
		return object.NewBytes(string(c))
	case compile.Ellipsis:
		return object.Ellipsis
	case compile.Tuple:
		items := make([]Value, len(c))
		for i, item := range c {
			items[i] = constantValue(item)
		}
		return object.NewTuple(items...)
	}
	return object.None
}

// constant returns the value of a constant. Equal short strings are one object, so that a dict finds its key by identity.
func (m *Machine) constant(c compile.Constant) Value {
	text, ok := c.(string)
	if !ok {
		return constantValue(c)
	}
	v, ok := m.strings[text]
	if !ok {
		v = object.Constant(text)
		m.strings[text] = v
	}
	return v
}
