package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

// A term is an expression for what a register holds. Within a flow, equal terms are one pointer.
type term struct {
	kind termKind
	name string
	// left is the owner of a variable or a method, and right the key of an item.
	left, right *term
	constant    Value
	// number is the slot of a parameter, an operator, or the op that makes something unknown, which goes to register.
	number   int
	register register
}

type termKind uint8

const (
	unknownTerm termKind = iota
	// joinedTerm is unknown because the paths to an op disagree.
	joinedTerm
	// parameterTerm is what a local holds at the start.
	parameterTerm
	constantTerm
	arithmeticTerm
	pairTerm
	methodTerm
	// variableTerm plus an AccessKind is the value of such a variable.
	variableTerm
)

func (x *term) contains(part *term) bool {
	return x != nil && (x == part || x.left.contains(part) || x.right.contains(part))
}

// maxTermSize keeps a long chain of arithmetic from making a term that is slow to search.
const maxTermSize = 12

func (x *term) size() int {
	if x == nil {
		return 0
	}
	return 1 + x.left.size() + x.right.size()
}

// A scope gives terms their values, without running Python code. Whatever it cannot tell is the zero Value.
type scope struct {
	code *code
	// A scope is either that of a frame which has stopped,
	frame *frame
	// or that of a function as another scope has called it.
	caller   *scope
	function *Function
	args     []fact
}

func (s *scope) value(x *term) Value {
	held := s.held(x)
	if !held.Absent() {
		return held
	}
	switch x.kind {
	case unknownTerm, joinedTerm, parameterTerm:
		return Value{}
	case constantTerm:
		return x.constant
	case arithmeticTerm:
		return object.Arithmetic(compile.Operator(x.number), s.value(x.left), s.value(x.right))
	case pairTerm:
		return object.NewTuple(s.value(x.left), s.value(x.right))
	case methodTerm:
		owner := s.value(x.left)
		if owner.Absent() {
			return owner
		}
		return object.Locate(owner, x.name).Method
	default:
		variable, _ := s.variable(x)
		return variable.peek()
	}
}

// held looks for a term in the registers, or among the arguments.
func (s *scope) held(x *term) Value {
	if s.frame != nil {
		at := s.code.flow.at(s.frame.ip)
		for i := range at.facts {
			r := slotRegister(int32(i))
			if at.facts[i].term == x && !at.changes(r) && !s.frame.r.at(r).Absent() {
				return *s.frame.r.at(r)
			}
		}
		return Value{}
	}
	firstCell := s.code.locals - len(s.function.cells)
	switch {
	case x.kind != parameterTerm:
	case x.number >= firstCell:
		return s.function.cells[x.number-firstCell]
	case x.number < len(s.args):
		return s.caller.value(s.args[x.number].term)
	}
	return Value{}
}

// variable finds the one that a term reads. It reports false if it cannot, or if threads may each have their own.
func (s *scope) variable(x *term) (variable, bool) {
	v := variable{kind: AccessKind(x.kind - variableTerm), name: x.name, owner: object.Of(s.code.globals)}
	if v.kind != Global {
		v.owner = s.value(x.left)
	}
	switch {
	case v.owner.Absent():
		return v, false
	case v.kind == Item:
		v.key = s.value(x.right)
		return v, !v.key.Absent()
	case v.kind == Attribute:
		place := object.Locate(v.owner, v.name)
		return v, place.Slot >= 0 || place.Plain != nil || !place.Getter.Absent()
	}
	return v, true
}

// A variable is a global, a cell, an attribute or an item.
type variable struct {
	kind       AccessKind
	name       string
	owner, key Value
}

func (v *variable) is(other *variable) bool {
	return v.owner == other.owner && v.kind == other.kind && v.name == other.name && sameKey(v.key, other.key)
}

// sameKey is equality as far as it needs no Python code.
func sameKey(a, b Value) bool {
	if a == b {
		return true
	}
	if x, ok := a.AsString(); ok {
		y, ok := b.AsString()
		return ok && x == y
	}
	x, _ := a.Object().(*object.Tuple)
	y, _ := b.Object().(*object.Tuple)
	if x == nil || y == nil || len(x.Items) != len(y.Items) || len(x.Items) > maxTermSize {
		return false
	}
	for i, item := range x.Items {
		if _, nested := item.Object().(*object.Tuple); item != y.Items[i] && (nested || !sameKey(item, y.Items[i])) {
			return false
		}
	}
	return true
}

// peek returns the variable's value, if it has one that can be had without running Python code.
func (v *variable) peek() Value {
	if v.owner.Absent() {
		return Value{}
	}
	if v.kind == Attribute {
		place := object.Locate(v.owner, v.name)
		if place.Slot >= 0 {
			return object.To[*object.Instance](v.owner).Slots[place.Slot]
		}
		if place.Plain != nil {
			return *place.Plain
		}
		return Value{}
	}
	var items []Value
	switch o := v.owner.Native().Object().(type) {
	case *object.Cell:
		return o.Value
	case *object.Dict:
		if v.kind == Global {
			return o.GetName(v.name)
		}
		return o.Peek(v.key)
	case *object.DerivedDict:
		return o.Dict.Peek(v.key)
	case *object.List:
		items = o.Items
	case *object.Tuple:
		items = o.Items
	}
	if v.key.IsInt() && uint64(v.key.Int()) < uint64(len(items)) {
		return items[v.key.Int()]
	}
	return Value{}
}
