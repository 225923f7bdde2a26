package compile

import (
	"cmp"
	"slices"

	"gilscope/python/syntax"
)

func (c *compiler) call(e *syntax.Call) {
	method, ok := e.Function.(*syntax.Attribute)
	if !ok || unpacks(e.Args, e.Keywords) {
		c.expression(e.Function)
		n := len(c.steps)
		if n > 0 && !c.unreachable && c.steps[n-1].Op == LoadFast {
			c.steps[n-1].role = callee
		}
		c.arguments(Call, 0, e.Args, e.Keywords)
		return
	}
	c.expression(method.Value)
	c.at(method.Name)
	r := plain
	if c.dialect == Python27 || c.dialect <= Python310 && e.Keywords != nil || c.dialect >= Python311 && c.isImported(method.Value) {
		r = plainMethod
	}
	c.emitAs(r, LoadMethod, c.name(c.scope.mangle(method.Name.ID)))
	c.arguments(CallMethod, 0, e.Args, e.Keywords)
}

// isImported reports whether an expression is a name that the module imports.
func (c *compiler) isImported(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && c.order[0].symbols[name.ID] != nil && c.order[0].symbols[name.ID].imported
}

func unpacks(args []syntax.Expr, keywords []syntax.Keyword) bool {
	return slices.ContainsFunc(args, syntax.IsStarred) ||
		slices.ContainsFunc(keywords, func(k syntax.Keyword) bool { return k.Name == "" })
}

// arguments pushes those of a call, which follow some that are pushed already, and makes the call.
func (c *compiler) arguments(op Opcode, pushed int, args []syntax.Expr, keywords []syntax.Keyword) {
	if unpacks(args, keywords) {
		c.starArguments(pushed, args, keywords)
		return
	}
	c.expressions(args...)
	var names []string
	for _, keyword := range keywords {
		names = append(names, keyword.Name)
		c.expression(keyword.Value)
	}
	index := 0
	if names != nil {
		index = len(c.code.Keywords)
		c.code.Keywords = append(c.code.Keywords, names)
	}
	c.emitAux(op, pushed+len(args)+len(names), index)
}

func (c *compiler) starArguments(pushed int, args []syntax.Expr, keywords []syntax.Keyword) {
	switch {
	case pushed > 0:
		c.emit(BuildList, pushed)
		c.sequence(syntax.ListKind, args)
		c.emit(ListExtend, 0)
	case len(args) == 1 && syntax.IsStarred(args[0]):
		c.expression(args[0].(*syntax.Starred).Value)
	default:
		c.sequence(syntax.TupleKind, args)
	}
	if len(keywords) == 0 {
		c.emit(CallStar, 0)
		return
	}
	keys, values := make([]syntax.Expr, len(keywords)), make([]syntax.Expr, len(keywords))
	for i, keyword := range keywords {
		values[i] = keyword.Value
		if keyword.Name != "" {
			keys[i] = &syntax.Literal{Position: keyword.Value.Start(), Value: keyword.Name}
		}
	}
	c.dict(keys, values, DictMerge)
	c.emit(CallStar, 1)
}

// define compiles a def or a class.
func (c *compiler) define(name *syntax.Name, decorators []syntax.Expr, typeParameters []string, value func()) {
	c.expressions(decorators...)
	c.spend(name.Position, len(typeParameters))
	for _, id := range typeParameters {
		c.typeParameters[id]++
	}
	value()
	for _, id := range typeParameters {
		c.typeParameters[id]--
	}
	for _, decorator := range slices.Backward(decorators) {
		c.at(decorator)
		c.emit(Call, 1)
	}
	c.at(name)
	c.store(name)
}

// function pushes the function that a def or a lambda makes.
func (c *compiler) function(f *syntax.Function) {
	name, kind := "<lambda>", Function
	if f.Name != nil {
		name = f.Name.ID
	}
	if f.Async {
		kind = Coroutine
	}
	flags := c.defaults(f.Parameters)
	c.makeFunction(flags, c.body(c.inner(f, kind, name), f.Line, func(c *compiler) {
		c.parameters(f.Parameters)
		c.statements(c.docstring(f.Body))
		c.returnNone()
	}))
}

func (c *compiler) makeFunction(flags int32, code *Code) {
	c.add(step{Instruction: Instruction{Op: MakeFunction, Aux: flags}, value: code})
}

// defaults pushes the default values, and returns MakeFunction's flags.
func (c *compiler) defaults(parameters []syntax.Parameter) (flags int32) {
	var positional, keys, values []syntax.Expr
	for _, p := range parameters {
		switch {
		case p.Default == nil:
		case p.Kind == syntax.KeywordOnly:
			keys = append(keys, &syntax.Literal{Position: p.Name.Position, Value: c.scope.mangle(p.Name.ID)})
			values = append(values, p.Default)
		default:
			positional = append(positional, p.Default)
		}
	}
	if positional != nil {
		c.sequence(syntax.TupleKind, positional)
		flags |= HasDefaults
	}
	if keys != nil {
		c.dict(keys, values, DictUpdate)
		flags |= HasKeywordDefaults
	}
	return flags
}

// parameters binds a function's first names, which so get its first slots.
func (c *compiler) parameters(parameters []syntax.Parameter) {
	byKind := func(a, b syntax.Parameter) int { return cmp.Compare(a.Kind, b.Kind) }
	for _, p := range slices.SortedStableFunc(slices.Values(parameters), byKind) {
		sym := c.scope.symbol(p.Name)
		if c.surveying && sym.parameter {
			syntax.Fail(p.Name, "duplicate argument '%s' in function definition", p.Name.ID)
		}
		sym.parameter = true
		c.scope.bind(p.Name)
		switch p.Kind {
		case syntax.PositionalOnly:
			c.code.PositionalOnly++
			c.code.Positional++
		case syntax.Positional:
			c.code.Positional++
		case syntax.KeywordOnly:
			c.code.KeywordOnly++
		case syntax.VarArgs:
			c.code.VarArgs = true
		case syntax.VarKeywords:
			c.code.VarKeywords = true
		}
	}
}

func (c *compiler) class(class *syntax.Class) {
	c.emit(BuildClass, 0)
	c.makeFunction(0, c.body(c.inner(class, ClassBody, class.Name.ID), class.Line, func(c *compiler) {
		c.emitAs(moduleName, LoadGlobal, c.name("__name__"))
		c.emit(StoreName, c.name("__module__"))
		c.namespace(class.Body)
		cell := c.scope.classCell
		if cell != nil {
			c.emit(LoadFast, cell.slot)
			c.emit(Return, 0)
		}
		c.returnNone()
	}))
	c.constant(class.Name.ID)
	c.arguments(Call, 2, class.Bases, class.Keywords)
}

func (c *compiler) yield(e *syntax.Yield) {
	f := c.scope.frame
	switch {
	case c.scope.comprehension != nil:
		syntax.Fail(e, "'yield' inside a comprehension or a generator expression")
	case !c.scope.hasSlots():
		syntax.Fail(e, "'yield' outside function")
	case f.kind == Function || f.kind == Generator:
		f.kind = Generator
	case e.From:
		syntax.Fail(e, "'yield from' inside async function")
	default:
		f.kind = AsyncGenerator
	}
	c.optional(e.Value)
	if e.From {
		c.emit(YieldFrom, 0)
		return
	}
	c.emit(Yield, 0)
	c.mark(resume)
}

// requireAsync fails unless the code can wait. A generator expression that does becomes asynchronous.
func (c *compiler) requireAsync(at syntax.Node, what string) {
	f := c.scope.frame
	switch {
	case f.name == generatorName:
		f.kind = AsyncGenerator
	case f.kind == Module && what == "'await'":
		syntax.Fail(at, "'await' outside function")
	case f.kind != Coroutine && f.kind != AsyncGenerator:
		syntax.Fail(at, "%s outside async function", what)
	}
}

const generatorName = "<genexpr>"

func (c *compiler) comprehension(e *syntax.Comprehension) {
	s := c.inner(e, Generator, generatorName)
	s.comprehension = e
	first := e.Loops[0]
	if e.Kind == syntax.GeneratorKind {
		c.makeFunction(0, c.body(s, e.Line, func(c *compiler) {
			iterator := c.named(".0")
			c.parameters([]syntax.Parameter{{Name: iterator, Kind: syntax.Positional}})
			c.load(iterator)
			c.loops(e, 0)
			c.returnNone()
		}))
		c.loopIterator(first)
		c.emit(Call, 1)
		return
	}
	// A list comprehension was no function in 2.7 either.
	called := c.dialect <= Python311 && (c.dialect != Python27 || e.Kind != syntax.ListKind)
	mark := func(r role) {
		if called {
			c.mark(r)
		}
	}
	mark(makeComprehension)
	c.loopIterator(first)
	mark(enterComprehension)
	s.frame, c.scope = c.scope.frame, s
	for _, sym := range s.order {
		v := sym.variable
		if sym.bound && v != nil && v.cell {
			c.emit(MakeCell, v.slot)
		}
	}
	c.emit(map[syntax.Collection]Opcode{syntax.ListKind: BuildList, syntax.SetKind: BuildSet, syntax.DictKind: BuildDict}[e.Kind], 0)
	c.emit(Swap, 2)
	c.loops(e, 0)
	c.scope = s.parent
	mark(leaveComprehension)
}

func (c *compiler) loopIterator(loop *syntax.Loop) {
	outer := c.inIterable
	c.inIterable = true
	c.iterator(loop.Iterable, loop.Async)
	c.inIterable = outer
}

// loops compiles a comprehension from its nth loop inwards. That loop's iterator is on the stack.
func (c *compiler) loops(e *syntax.Comprehension, n int) {
	loop := e.Loops[n]
	if loop.Async {
		c.requireAsync(e, "asynchronous comprehension")
	}
	c.iterate(loop.Async, func(*label) {
		skip := &label{}
		c.assign(loop.Target)
		for _, condition := range loop.Conditions {
			c.branch(condition, false, skip)
		}
		if n+1 < len(e.Loops) {
			c.loopIterator(e.Loops[n+1])
			c.loops(e, n+1)
		} else {
			c.element(e)
		}
		c.place(skip)
	})
}

func (c *compiler) element(e *syntax.Comprehension) {
	if e.Key != nil {
		c.expression(e.Key)
	}
	c.expression(e.Value)
	below := len(e.Loops) + 1
	switch e.Kind {
	case syntax.ListKind:
		c.emit(ListAppend, below)
	case syntax.SetKind:
		c.emit(SetAdd, below)
	case syntax.DictKind:
		c.emit(DictAdd, below)
	default:
		c.emit(Yield, 0)
		c.mark(resume)
		c.emit(Pop, 0)
	}
}
