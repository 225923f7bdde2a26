package syntax

import "strings"

// statement appends a compound statement, or the simple ones of a line.
func (p *parser) statement(block []Stmt) []Stmt {
	if p.kind == indentToken {
		failAs("IndentationError", p.token, "unexpected indent")
	}
	compound := p.compound()
	if compound != nil {
		return append(block, compound)
	}
	return p.simpleLine(block)
}

func (p *parser) simpleLine(block []Stmt) []Stmt {
	block = append(block, p.simple())
	for p.accept(";") && p.kind != newlineToken {
		block = append(block, p.simple())
	}
	if p.kind != newlineToken {
		p.invalid()
	}
	p.take()
	return block
}

func (p *parser) simple() Stmt {
	start := p.Position
	switch {
	case p.accept("pass"):
		return &Pass{start}
	case p.accept("break"):
		return &Break{start}
	case p.accept("continue"):
		return &Continue{start}
	case p.accept("return"):
		if p.endsStatement() {
			return &Return{start, nil}
		}
		return &Return{start, p.expressions()}
	case p.accept("raise"):
		return p.raise(start)
	case p.accept("del"):
		return &Delete{start, requireTarget(p.tuple(p.arithmetic), "delete")}
	case p.accept("assert"):
		assert := &Assert{Position: start, Test: p.expression()}
		if p.accept(",") {
			assert.Message = p.expression()
		}
		return assert
	case p.is("global") || p.is("nonlocal"):
		declaration := &Declaration{Position: start, Global: p.take().text == "global"}
		for more := true; more; more = p.accept(",") {
			declaration.Names = append(declaration.Names, p.name().ID)
		}
		return declaration
	case p.is("import") || p.is("from"):
		return p.imports()
	case p.isWord("type") && p.ahead(1).kind == nameToken:
		p.take()
		name := p.name()
		p.typeParameters()
		p.expect("=")
		p.expression()
		return &TypeAlias{start, name}
	case p.isWord("print") && p.startsPrint():
		return p.print()
	}
	return p.assignment()
}

// assignment reads a statement that starts with an expression.
func (p *parser) assignment() Stmt {
	start := p.Position
	first := p.value()
	operator, augmented := strings.CutSuffix(p.text, "=")
	switch {
	case p.is("="):
		assign := &Assign{Position: start, Value: first}
		for p.accept("=") {
			assign.Targets = append(assign.Targets, requireTarget(assign.Value, "assign to"))
			assign.Value = p.value()
		}
		return assign
	case p.accept(":"):
		if !p.startsExpression() {
			p.invalid()
		}
		requireSingleTarget(first, "only single target (not tuple) can be annotated")
		assign := &AnnAssign{Position: start, Target: first, Annotation: p.textOf(p.expression)}
		if p.accept("=") {
			assign.Value = p.value()
		}
		return assign
	case augmented && (precedence(operator) > 0 || operator == "**"):
		p.take()
		requireSingleTarget(first, "illegal expression for augmented assignment")
		return &AugAssign{start, operator, first, p.value()}
	}
	return &ExprStmt{start, first}
}

func requireSingleTarget(e Expr, message string) {
	if _, ok := requireTarget(e, "assign to").(*Sequence); ok {
		Fail(e, "%s", message)
	}
}

func (p *parser) raise(start Position) Stmt {
	raise := &Raise{Position: start}
	if p.endsStatement() {
		return raise
	}
	raise.Exception = p.expression()
	switch {
	case p.accept("from"):
		raise.Cause = p.expression()
	case p.accept(","): // Python 2's "raise Class, argument"
		args := []Expr{p.expression()}
		if tuple, ok := args[0].(*Sequence); ok && tuple.Kind == TupleKind {
			args = tuple.Items
		}
		raise.Exception = &Call{Position: start, Function: raise.Exception, Args: args}
	}
	return raise
}

func (p *parser) imports() Stmt {
	statement := &Import{Position: p.Position}
	read := func() string { return p.name().ID }
	alias := func() {
		start := p.Position
		alias := Alias{Name: read(), Renamed: p.accept("as")}
		first, _, _ := strings.Cut(alias.Name, ".")
		alias.Target = &Name{start, first}
		if alias.Renamed {
			alias.Target = p.name()
		}
		statement.Aliases = append(statement.Aliases, alias)
	}
	if p.accept("import") {
		read = p.dottedName
	} else {
		p.take()
		statement.From = p.packageName()
		p.expect("import")
		switch {
		case p.accept("*"):
			statement.Aliases = []Alias{{Name: "*"}}
			return statement
		case !p.ahead(1).is(")") && p.accept("("):
			p.list(")", alias)
			return statement
		}
	}
	for more := true; more; more = p.accept(",") {
		alias()
	}
	return statement
}

// packageName reads what follows "from".
func (p *parser) packageName() string {
	var dots strings.Builder
	for p.is(".") || p.is("...") {
		dots.WriteString(p.take().text)
	}
	if dots.Len() > 0 && p.is("import") {
		return dots.String()
	}
	return dots.String() + p.dottedName()
}

func (p *parser) dottedName() string {
	parts := []string{p.name().ID}
	for p.accept(".") {
		parts = append(parts, p.name().ID)
	}
	return strings.Join(parts, ".")
}

// onlyFollowsPrintStatement reports whether Python 3 could make no use of "print" before this token.
func (t *token) onlyFollowsPrintStatement() bool {
	return t.is(">>") || t.startsExpression() && !t.is("(") && !t.is("*")
}

func hasPrintStatement(tokens []token) bool {
	for i := range tokens {
		first := i == 0 || tokens[i-1].kind <= dedentToken || tokens[i-1].is(":") || tokens[i-1].is(";")
		if first && tokens[i].isWord("print") && tokens[i+1].onlyFollowsPrintStatement() {
			return true
		}
	}
	return false
}

// startsPrint reports whether the "print" that comes next is Python 2's. A whole call never is.
func (p *parser) startsPrint() bool {
	next := p.ahead(1)
	if next.is("(") {
		after := &p.tokens[next.closer+1]
		return after.is("%") || p.python2 && !after.endsStatement()
	}
	return next.onlyFollowsPrintStatement() || p.python2 && next.endsStatement()
}

func (p *parser) print() Stmt {
	statement := &Print{Position: p.take().Position}
	if p.accept(">>") {
		statement.File = p.expression()
		if !p.accept(",") {
			return statement
		}
	}
	for !p.endsStatement() {
		statement.Values = append(statement.Values, p.expression())
		statement.TrailingComma = p.accept(",")
		if !statement.TrailingComma {
			break
		}
	}
	return statement
}
