package syntax

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// compound reads a statement that has a block, or returns nil.
func (p *parser) compound() Stmt {
	keyword := p.token
	if p.is("async") {
		keyword = p.ahead(1)
	}
	switch {
	case p.is("if"):
		return p.conditional()
	case p.accept("while"):
		return &While{keyword.Position, p.named(), p.block(keyword), p.optionalBlock("else")}
	case keyword.is("for"):
		loop := &For{Position: p.Position, Async: p.accept("async")}
		loop.Target, loop.Iterable = p.loopTarget(), p.expressions()
		loop.Body, loop.Else = p.block(keyword), p.optionalBlock("else")
		return loop
	case keyword.is("with"):
		return p.with()
	case p.is("try"):
		return p.try()
	case keyword.is("def") || p.is("class") || p.is("@"):
		return p.definition()
	case p.isWord("match") && p.startsMatch():
		return p.match()
	}
	return nil
}

// block reads from the colon of the statement that keyword starts.
func (p *parser) block(keyword *token) []Stmt {
	p.expect(":")
	if p.kind != newlineToken {
		return p.simpleLine(nil)
	}
	p.indent(keyword)
	var block []Stmt
	for p.kind != dedentToken {
		block = p.statement(block)
	}
	p.take()
	return block
}

// indent reads the end of a line, and the indentation of the next.
func (p *parser) indent(keyword *token) {
	end := p.take()
	if p.kind == indentToken {
		p.take()
		return
	}
	at := p.token
	if p.start == len(p.source) {
		at = end
	}
	what := "'" + keyword.text + "' statement"
	switch keyword.text {
	case "def":
		what = "function definition"
	case "class":
		what = "class definition"
	}
	failAs("IndentationError", at, "expected an indented block after %s on line %d", what, keyword.Line)
}

func (p *parser) optionalBlock(keyword string) []Stmt {
	if !p.is(keyword) {
		return nil
	}
	return p.block(p.take())
}

func (p *parser) conditional() Stmt {
	defer p.restore(p.descend())
	keyword := p.take()
	statement := &If{Position: keyword.Position, Test: p.named(), Body: p.block(keyword)}
	if p.is("elif") {
		statement.Else = []Stmt{p.conditional()}
	} else {
		statement.Else = p.optionalBlock("else")
	}
	return statement
}

func (p *parser) with() Stmt {
	defer p.restore(p.depth)
	async := p.accept("async")
	keyword := p.take()
	outer := &With{}
	inner := outer
	item := func() {
		p.descend()
		with := &With{Position: p.Position, Async: async}
		with.Manager = p.expression()
		if p.accept("as") {
			with.Target = requireTarget(p.arithmetic(), "assign to")
		}
		inner.Body = []Stmt{with}
		inner = with
	}
	if p.enclosesItems() {
		p.take()
		p.list(")", item)
	} else {
		for more := true; more; more = p.accept(",") {
			item()
		}
	}
	inner.Body = p.block(keyword)
	return outer.Body[0]
}

// enclosesItems tells "with (a as b, c):" from a manager that starts with a parenthesis.
func (p *parser) enclosesItems() bool {
	if !p.is("(") || !p.tokens[p.closer+1].is(":") {
		return false
	}
	for i := p.index + 1; i < p.closer; i = max(i, p.tokens[i].closer) + 1 {
		if p.tokens[i].is("as") || p.tokens[i].is(",") {
			return true
		}
	}
	return false
}

func (p *parser) try() Stmt {
	keyword := p.take()
	try := &Try{Position: keyword.Position, Body: p.block(keyword)}
	try.Star = p.is("except") && p.ahead(1).is("*")
	for p.is("except") {
		n := len(try.Clauses)
		if n > 0 && try.Clauses[n-1].Type == nil {
			Fail(try.Clauses[n-1], "default 'except:' must be last")
		}
		try.Clauses = append(try.Clauses, p.except(try.Star))
	}
	if try.Clauses != nil {
		try.Else = p.optionalBlock("else")
	}
	try.Finally = p.optionalBlock("finally")
	if try.Clauses == nil && try.Finally == nil {
		Fail(p.token, "expected 'except' or 'finally' block")
	}
	return try
}

func (p *parser) except(star bool) *Except {
	keyword := p.take()
	if p.accept("*") != star {
		Fail(keyword, "cannot have both 'except' and 'except*' on the same 'try'")
	}
	clause := &Except{Position: keyword.Position}
	if star || !p.is(":") {
		clause.Type = p.expression()
	}
	switch {
	case p.accept("as"):
		clause.Name = p.name()
	case p.is(",") && p.ahead(1).namesVariable() && p.ahead(2).is(":"):
		p.take()
		clause.Name = p.name()
	case p.accept(","):
		classes := &Sequence{clause.Type.Start(), TupleKind, []Expr{clause.Type}}
		for more := true; more; more = p.accept(",") {
			classes.Items = append(classes.Items, p.expression())
		}
		clause.Type = classes
	}
	clause.Body = p.block(keyword)
	return clause
}

// namesVariable tells Python 2's "except E, e" from Python 3.14's "except E, F": a class has a capital.
func (t *token) namesVariable() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == nameToken && !unicode.IsUpper(first)
}

func (p *parser) definition() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.named())
		if p.kind != newlineToken {
			p.invalid()
		}
		p.take()
	}
	start := p.Position
	if p.is("class") {
		keyword := p.take()
		class := &Class{Position: start, Decorators: decorators, Name: p.name()}
		class.TypeParameters = p.typeParameters()
		if p.accept("(") {
			class.Bases, class.Keywords = p.arguments()
		}
		class.Body = p.block(keyword)
		return class
	}
	function := &Function{Position: start, Decorators: decorators, Async: p.accept("async")}
	keyword := p.token
	p.expect("def")
	function.Name = p.name()
	function.TypeParameters = p.typeParameters()
	p.expect("(")
	function.Parameters = p.parameters(")")
	if p.accept("->") {
		p.expression()
	}
	function.Body = p.block(keyword)
	return function
}

// typeParameters returns the names in [T, U: int, *V, **P], if that comes next.
func (p *parser) typeParameters() (names []string) {
	if !p.accept("[") {
		return nil
	}
	p.list("]", func() {
		if p.is("*") || p.is("**") {
			p.take()
		}
		names = append(names, p.name().ID)
		if p.accept(":") {
			p.expression()
		}
		if p.accept("=") {
			p.starred(p.expression)
		}
	})
	return names
}

// parameters reads up to a def's closing parenthesis, or a lambda's colon.
func (p *parser) parameters(closer string) []Parameter {
	var all []Parameter
	kind := Positional
	var bareStar *token
	p.list(closer, func() {
		if len(all) > 0 && all[len(all)-1].Kind == VarKeywords {
			Fail(p.token, "arguments cannot follow var-keyword argument")
		}
		parameter := Parameter{Kind: kind}
		start := p.token
		switch {
		case kind == Positional && len(all) > 0 && all[0].Kind == Positional && p.accept("/"):
			for i := range all {
				all[i].Kind = PositionalOnly
			}
			return
		case p.accept("**"):
			parameter.Kind = VarKeywords
		case kind == Positional && p.accept("*"):
			kind, parameter.Kind = KeywordOnly, VarArgs
			if p.kind != nameToken {
				bareStar = start
				return
			}
		}
		parameter.Name = p.name()
		if closer == ")" && p.accept(":") {
			if parameter.Kind == VarArgs {
				p.accept("*")
			}
			p.expression()
		}
		switch {
		case parameter.Kind <= KeywordOnly && p.accept("="):
			parameter.Default = p.expression()
		case parameter.Kind == Positional && len(all) > 0 && all[len(all)-1].Default != nil:
			Fail(parameter.Name, "parameter without a default follows parameter with a default")
		}
		all = append(all, parameter)
	})
	if bareStar != nil && !slices.ContainsFunc(all, func(p Parameter) bool { return p.Kind == KeywordOnly }) {
		Fail(bareStar, "named arguments must follow bare *")
	}
	return all
}
