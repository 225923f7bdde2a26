package compile

import (
	"slices"

	"gilscope/python/syntax"
)

// symbols spells the operators, in their order.
var symbols = []string{
	"+", "-", "*", "/", "//", "%", "**", "@", "<<", ">>", "&", "|", "^",
	"<", "<=", "==", "!=", ">", ">=", "is", "is not", "in", "not in",
	"-", "+", "~", "not",
}

// Symbol returns the operator as a program spells it.
func (op Operator) Symbol() string { return symbols[op] }

func binaryOperator(symbol string) Operator { return Operator(slices.Index(symbols, symbol)) }

func unaryOperator(symbol string) Operator {
	return Negative + Operator(slices.Index(symbols[Negative:], symbol))
}

// expression pushes a value, and leaves the current line as it was.
func (c *compiler) expression(e syntax.Expr) {
	line := c.line
	c.at(e)
	switch e := e.(type) {
	case *syntax.Name:
		c.load(e)
	case *syntax.Literal:
		c.literal(e)
	case *syntax.FString:
		c.fstring(e)
	case *syntax.Field:
		c.field(e)
	case *syntax.Sequence:
		c.sequence(e.Kind, e.Items)
	case *syntax.Dict:
		c.dict(e.Keys, e.Values, DictUpdate)
	case *syntax.Comprehension:
		c.comprehension(e)
	case *syntax.Attribute:
		c.expression(e.Value)
		c.attribute(LoadAttr, e)
	case *syntax.Subscript:
		c.expressions(e.Value, e.Index)
		c.emit(LoadItem, 0)
	case *syntax.Slice:
		c.slice(e)
	case *syntax.Call:
		c.call(e)
	case *syntax.Unary:
		c.unary(e)
	case *syntax.Binary:
		c.binary(e)
	case *syntax.Logical:
		c.logical(e)
	case *syntax.Comparison:
		c.comparison(e)
	case *syntax.Conditional:
		c.choose(e.Test, func() { c.expression(e.Then) }, func() { c.expression(e.Else) })
	case *syntax.Named:
		c.namedExpression(e)
	case *syntax.Function:
		c.function(e)
	case *syntax.Yield:
		c.yield(e)
	case *syntax.Await:
		c.requireAsync(e, "'await'")
		c.expression(e.Value)
		c.emit(Await, 0)
	default:
		syntax.Fail(e, "can't use starred expression here")
	}
	c.line = line
}

func (c *compiler) expressions(all ...syntax.Expr) {
	for _, e := range all {
		c.expression(e)
	}
}

// optional pushes None in the place of an expression that is left out.
func (c *compiler) optional(e syntax.Expr) {
	if e == nil {
		c.constant(nil)
	} else {
		c.expression(e)
	}
}

func (c *compiler) literal(e *syntax.Literal) {
	switch value := e.Value.(type) {
	case syntax.Imaginary:
		syntax.Refuse(e, "syntax.complex")
	case syntax.Bytes:
		c.constant(Bytes(value))
	case syntax.Ellipsis:
		c.constant(Ellipsis{})
	case bool:
		if c.dialect == Python27 {
			c.constantAs(globalConstant, value)
		} else {
			c.constant(value)
		}
	default:
		c.constant(value)
	}
}

func (c *compiler) fstring(e *syntax.FString) {
	c.expressions(e.Parts...)
	switch len(e.Parts) {
	case 0:
		c.constant("")
	case 1:
	default:
		c.emit(BuildString, len(e.Parts))
	}
}

func (c *compiler) field(e *syntax.Field) {
	c.expression(e.Value)
	specs := 0
	if e.Spec != nil {
		c.expression(e.Spec)
		specs = 1
	}
	c.emitAux(Format, int(e.Conversion), specs)
}

func (c *compiler) attribute(op Opcode, e *syntax.Attribute) {
	c.at(e.Name)
	c.emit(op, c.name(c.scope.mangle(e.Name.ID)))
}

func (c *compiler) slice(e *syntax.Slice) {
	c.optional(e.Lower)
	c.optional(e.Upper)
	if e.Step == nil {
		c.emit(BuildSlice, 2)
		return
	}
	c.expression(e.Step)
	c.emit(BuildSlice, 3)
}

// sequence builds a tuple, a list or a set.
func (c *compiler) sequence(kind syntax.Collection, items []syntax.Expr) {
	build, add, extend := BuildList, ListAppend, ListExtend
	if kind == syntax.SetKind {
		build, add, extend = BuildSet, SetAdd, SetUpdate
	}
	star := slices.IndexFunc(items, syntax.IsStarred)
	if star < 0 {
		c.expressions(items...)
		if kind == syntax.TupleKind {
			c.tuple(len(items))
		} else {
			c.emit(build, len(items))
		}
		return
	}
	c.expressions(items[:star]...)
	c.emit(build, star)
	for _, item := range items[star:] {
		if starred, ok := item.(*syntax.Starred); ok {
			c.expression(starred.Value)
			c.emit(extend, 0)
		} else {
			c.expression(item)
			c.emit(add, 1)
		}
	}
	if kind == syntax.TupleKind {
		c.intrinsic(ListToTuple, 1)
	}
}

func (c *compiler) tuple(n int) {
	values := c.operands(n)
	if values != nil {
		c.fold(n, values)
	} else {
		c.emit(BuildTuple, n)
	}
}

// dict builds a dict. A nil key stands for **value, which merge takes in.
func (c *compiler) dict(keys, values []syntax.Expr, merge Opcode) {
	pairs, started := 0, false
	flush := func() {
		if pairs > 0 || !started {
			c.emit(BuildDict, pairs)
			if started {
				c.emit(merge, 0)
			}
		}
		pairs, started = 0, true
	}
	for i, key := range keys {
		if key != nil {
			c.expressions(key, values[i])
			pairs++
			continue
		}
		flush()
		c.expression(values[i])
		c.emit(merge, 0)
	}
	flush()
}

func (c *compiler) unary(e *syntax.Unary) {
	op := unaryOperator(e.Operator)
	c.expression(e.Operand)
	values := c.operands(1)
	if values == nil {
		c.emit(Unary, int(op))
		return
	}
	result := foldUnary(op, values[0])
	_, literal := e.Operand.(*syntax.Literal)
	switch {
	case result != nil && op == Negative && literal && e.Operand.Start().Column == e.Column+1: // even 2.7 reads one number
		c.steps[len(c.steps)-1].value = result
	case result == nil || c.dialect == Python27 && (op == Positive || op == Negative && !truth(values[0])):
		c.emit(Unary, int(op))
	default:
		c.fold(1, result)
	}
}

func (c *compiler) binary(e *syntax.Binary) {
	op := binaryOperator(e.Operator)
	c.expressions(e.Left, e.Right)
	// What / does in 2.7 depends on an option, so it is never folded.
	values := c.operands(2)
	if values != nil && (op != Divide || c.dialect != Python27) {
		result := foldBinary(op, values[0], values[1])
		if result != nil {
			c.fold(2, result)
			return
		}
	}
	c.emit(Binary, int(op))
}

func (c *compiler) logical(e *syntax.Logical) {
	end := &label{}
	last := len(e.Operands) - 1
	for _, operand := range e.Operands[:last] {
		c.expression(operand)
		c.jumpOrPop(e.Operator == "or", end)
	}
	c.expression(e.Operands[last])
	c.place(end)
}

func conditionalJump(truth bool) Opcode {
	if truth {
		return JumpIfTrue
	}
	return JumpIfFalse
}

// jumpOrPop keeps the operand if it jumps. That is one instruction until 3.11.
func (c *compiler) jumpOrPop(truth bool, to *label) {
	around := plain
	if c.dialect <= Python311 {
		around = hidden
	}
	c.emitAs(around, Copy, 1)
	c.jumpAs(orPop, conditionalJump(truth), to)
	c.emitAs(around, Pop, 0)
}

// chain compares each pair of operands. After each but the last it calls test, with the right operand under the result.
func (c *compiler) chain(e *syntax.Comparison, test func()) {
	c.expression(e.Operands[0])
	for i, operator := range e.Operators {
		last := i == len(e.Operators)-1
		c.expression(e.Operands[i+1])
		if !last {
			c.emit(Swap, 2)
			c.emit(Copy, 2)
		}
		c.emit(Compare, int(binaryOperator(operator)))
		if !last {
			test()
		}
	}
}

func (c *compiler) comparison(e *syntax.Comparison) {
	failed, end := &label{}, &label{}
	c.chain(e, func() { c.jumpOrPop(false, failed) })
	if len(e.Operators) > 1 {
		c.jump(Jump, end)
		c.place(failed)
		c.drop(true)
		c.place(end)
	}
}

// branch jumps if an expression has a given truth, and otherwise goes on.
func (c *compiler) branch(e syntax.Expr, want bool, to *label) {
	line := c.line
	defer func() { c.line = line }()
	c.at(e)
	skip := &label{}
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Operator == "not" {
			c.branch(e.Operand, !want, to)
			return
		}
	case *syntax.Logical:
		decisive, early := e.Operator == "or", skip
		if decisive == want {
			early = to
		}
		last := len(e.Operands) - 1
		for _, operand := range e.Operands[:last] {
			c.branch(operand, decisive, early)
		}
		c.branch(e.Operands[last], want, to)
		c.place(skip)
		return
	case *syntax.Conditional:
		c.choose(e.Test, func() { c.branch(e.Then, want, to) }, func() { c.branch(e.Else, want, to) })
		return
	case *syntax.Comparison:
		failed := &label{}
		c.chain(e, func() { c.jump(JumpIfFalse, failed) })
		c.jump(conditionalJump(want), to)
		if len(e.Operators) > 1 {
			c.jump(Jump, skip)
			c.place(failed)
			c.emit(Pop, 0)
			if !want {
				c.jump(Jump, to)
			}
			c.place(skip)
		}
		return
	}
	c.expression(e)
	values := c.operands(1)
	if values == nil {
		c.jump(conditionalJump(want), to)
		return
	}
	c.steps = c.steps[:len(c.steps)-1]
	c.depth--
	c.mark(pass)
	if truth(values[0]) == want {
		c.jump(Jump, to)
	}
}

// choose compiles one of two things, by a test. The second may be nil.
func (c *compiler) choose(test syntax.Expr, then, otherwise func()) {
	other, end := &label{}, &label{}
	c.branch(test, false, other)
	then()
	line := c.line
	if otherwise != nil || c.dialect == Python27 {
		c.leave(end)
	}
	c.line = line
	c.place(other)
	if otherwise != nil {
		otherwise()
	}
	c.place(end)
}

func (c *compiler) namedExpression(e *syntax.Named) {
	if c.inIterable {
		syntax.Fail(e, "assignment expression cannot be used in a comprehension iterable expression")
	}
	owner := c.scope.outsideComprehensions()
	for s := c.scope; s != owner; s = s.parent {
		if s.symbol(e.Target).bound {
			syntax.Fail(e, "assignment expression cannot rebind comprehension iteration variable '%s'", e.Target.ID)
		}
		if owner.is(ClassBody) {
			syntax.Fail(e, "assignment expression within a comprehension cannot be used in a class body")
		}
	}
	c.expression(e.Value)
	c.emit(Copy, 1)
	owner.bind(e.Target)
	c.access(e.Target, storing)
}
