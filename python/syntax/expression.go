package syntax

import "slices"

func (t *token) startsExpression() bool {
	if t.kind != symbolToken {
		return t.kind == nameToken || t.kind == numberToken || t.kind == stringToken || t.kind == fstringStartToken
	}
	switch t.text {
	case "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await", "None", "True", "False":
		return true
	}
	return false
}

// value reads what may stand on the right of an assignment.
func (p *parser) value() Expr {
	if !p.is("yield") {
		return p.expressions()
	}
	yield := &Yield{Position: p.take().Position}
	switch {
	case p.accept("from"):
		yield.Value, yield.From = p.expression(), true
	case p.startsExpression():
		yield.Value = p.expressions()
	}
	return yield
}

func (p *parser) expressions() Expr { return p.tuple(p.expression) }

// tuple reads one item, or a tuple with no brackets. Items may be starred.
func (p *parser) tuple(item func() Expr) Expr {
	first := p.starred(item)
	if !p.is(",") {
		return first
	}
	tuple := &Sequence{first.Start(), TupleKind, []Expr{first}}
	for p.accept(",") && p.startsExpression() {
		tuple.Items = append(tuple.Items, p.starred(item))
	}
	return tuple
}

func (p *parser) starred(item func() Expr) Expr {
	if !p.is("*") {
		return item()
	}
	star := p.take()
	return &Starred{star.Position, item()}
}

// named reads an expression, which may be an assignment with :=.
func (p *parser) named() Expr {
	if p.kind != nameToken || !p.ahead(1).is(":=") {
		return p.expression()
	}
	target := p.name()
	p.take()
	return &Named{target.Position, target, p.expression()}
}

func (p *parser) expression() Expr {
	defer p.restore(p.descend())
	if p.is("lambda") {
		lambda := &Function{Position: p.take().Position}
		lambda.Parameters = p.parameters(":")
		result := p.expression()
		lambda.Body = []Stmt{&Return{result.Start(), result}}
		return lambda
	}
	then := p.disjunction()
	if !p.accept("if") {
		return then
	}
	test := p.disjunction()
	if !p.accept("else") {
		Fail(then, "expected 'else' after 'if' expression")
	}
	return &Conditional{then.Start(), test, then, p.expression()}
}

func (p *parser) disjunction() Expr { return p.logical("or", p.conjunction) }
func (p *parser) conjunction() Expr { return p.logical("and", p.negation) }

func (p *parser) logical(operator string, operand func() Expr) Expr {
	first := operand()
	if !p.is(operator) {
		return first
	}
	logical := &Logical{first.Start(), operator, []Expr{first}}
	for p.accept(operator) {
		logical.Operands = append(logical.Operands, operand())
	}
	return logical
}

func (p *parser) negation() Expr {
	if !p.is("not") {
		return p.comparison()
	}
	defer p.restore(p.descend())
	not := p.take()
	return &Unary{not.Position, "not", p.negation()}
}

func (p *parser) comparison() Expr {
	first := p.arithmetic()
	operator := p.comparator()
	if operator == "" {
		return first
	}
	comparison := &Comparison{Position: first.Start(), Operands: []Expr{first}}
	for ; operator != ""; operator = p.comparator() {
		comparison.Operators = append(comparison.Operators, operator)
		comparison.Operands = append(comparison.Operands, p.arithmetic())
	}
	return comparison
}

// comparator takes the operator of a comparison, if one comes next.
func (p *parser) comparator() string {
	if p.kind != symbolToken {
		return ""
	}
	switch p.text {
	case "<", "<=", "==", "!=", ">", ">=", "in":
		return p.take().text
	case "<>":
		p.take()
		return "!="
	case "not":
		p.take()
		p.expect("in")
		return "not in"
	case "is":
		p.take()
		if p.accept("not") {
			return "is not"
		}
		return "is"
	}
	return ""
}

// precedence is zero for anything but a binary operator that groups to the left.
func precedence(operator string) int {
	switch operator {
	case "|":
		return 1
	case "^":
		return 2
	case "&":
		return 3
	case "<<", ">>":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "//", "%", "@":
		return 6
	}
	return 0
}

func (p *parser) arithmetic() Expr { return p.binary(1) }

// binary reads operands that are joined by operators of at least some precedence.
func (p *parser) binary(least int) Expr {
	defer p.restore(p.depth)
	left := p.factor()
	for precedence(p.text) >= least {
		p.descend()
		operator := p.take().text
		left = &Binary{left.Start(), operator, left, p.binary(precedence(operator) + 1)}
	}
	return left
}

func (p *parser) factor() Expr {
	defer p.restore(p.descend())
	if p.is("-") || p.is("+") || p.is("~") {
		sign := p.take()
		return &Unary{sign.Position, sign.text, p.factor()}
	}
	var base Expr
	if p.is("await") {
		await := p.take()
		base = &Await{await.Position, p.primary()}
	} else {
		base = p.primary()
	}
	if p.accept("**") {
		return &Binary{base.Start(), "**", base, p.factor()}
	}
	return base
}

func (p *parser) primary() Expr {
	defer p.restore(p.depth)
	for e := p.atom(); ; p.descend() {
		switch {
		case p.accept("."):
			e = &Attribute{e.Start(), e, p.name()}
		case p.accept("("):
			args, keywords := p.arguments()
			e = &Call{e.Start(), e, args, keywords}
		case p.accept("["):
			e = &Subscript{e.Start(), e, p.subscripts()}
		default:
			return e
		}
	}
}

// arguments reads from after an opening parenthesis.
func (p *parser) arguments() (args []Expr, keywords []Keyword) {
	named := map[string]bool{}
	p.list(")", func() {
		start := p.token
		switch {
		case p.accept("**"):
			named[""] = true
			keywords = append(keywords, Keyword{Value: p.expression()})
		case p.kind == nameToken && p.ahead(1).is("="):
			if named[start.text] {
				Fail(start, "keyword argument repeated: %s", start.text)
			}
			named[start.text] = true
			p.take()
			p.take()
			keywords = append(keywords, Keyword{start.text, p.expression()})
		case named[""]:
			Fail(start, "positional argument follows keyword argument unpacking")
		case len(keywords) > 0 && !p.is("*"):
			Fail(start, "positional argument follows keyword argument")
		default:
			arg := p.starred(p.named)
			if p.startsLoop() {
				arg = p.comprehension(start.Position, GeneratorKind, nil, arg)
				if len(args) > 0 || !p.is(")") {
					Fail(start, "Generator expression must be parenthesized")
				}
			}
			args = append(args, arg)
		}
	})
	return args, keywords
}

// subscripts reads from after an opening square bracket.
func (p *parser) subscripts() Expr {
	first := p.slice()
	if _, starred := first.(*Starred); !starred && p.accept("]") {
		return first
	}
	return p.items(&Sequence{first.Start(), TupleKind, []Expr{first}}, "]", p.slice)
}

func (p *parser) slice() Expr {
	if p.is("*") {
		return p.starred(p.expression)
	}
	slice := &Slice{Position: p.Position}
	if !p.is(":") {
		slice.Lower = p.named()
	}
	if !p.accept(":") {
		return slice.Lower
	}
	if p.startsExpression() {
		slice.Upper = p.expression()
	}
	if p.accept(":") && p.startsExpression() {
		slice.Step = p.expression()
	}
	return slice
}

// items reads the rest of a sequence that has its first item.
func (p *parser) items(sequence *Sequence, closer string, item func() Expr) Expr {
	if p.accept(",") {
		p.list(closer, func() { sequence.Items = append(sequence.Items, item()) })
	} else {
		p.expect(closer)
	}
	return sequence
}

func (p *parser) atom() Expr {
	start := p.Position
	switch {
	case p.kind == nameToken:
		return p.name()
	case p.kind == numberToken:
		return &Literal{start, p.take().value}
	case p.kind == stringToken || p.kind == fstringStartToken:
		return p.strings()
	case p.accept("None"):
		return &Literal{start, nil}
	case p.accept("True"):
		return &Literal{start, true}
	case p.accept("False"):
		return &Literal{start, false}
	case p.accept("..."):
		return &Literal{start, Ellipsis{}}
	case p.accept("("):
		return p.parenthesized(start)
	case p.accept("["):
		if p.accept("]") {
			return &Sequence{start, ListKind, nil}
		}
		return p.display(start, ListKind, "]", p.starred(p.named))
	case p.accept("{"):
		return p.braced(start)
	}
	p.invalid()
	return nil
}

func (p *parser) parenthesized(start Position) Expr {
	if p.accept(")") {
		return &Sequence{start, TupleKind, nil}
	}
	var first Expr
	if p.is("yield") {
		first = p.value()
	} else {
		first = p.starred(p.named)
	}
	if !p.accept(")") {
		return p.display(start, TupleKind, ")", first)
	}
	if _, ok := first.(*Starred); ok {
		Fail(first, "cannot use starred expression here")
	}
	return first
}

// display reads the rest of a sequence or of a comprehension.
func (p *parser) display(start Position, kind Collection, closer string, first Expr) Expr {
	if !p.startsLoop() {
		return p.items(&Sequence{start, kind, []Expr{first}}, closer, func() Expr { return p.starred(p.named) })
	}
	if kind == TupleKind {
		kind = GeneratorKind
	}
	comprehension := p.comprehension(start, kind, nil, first)
	p.expect(closer)
	return comprehension
}

func (p *parser) braced(start Position) Expr {
	dict := &Dict{Position: start}
	if !p.is("}") && !p.is("**") {
		first := p.starred(p.named)
		if !p.accept(":") {
			return p.display(start, SetKind, "}", first)
		}
		value := p.expression()
		if p.startsLoop() {
			comprehension := p.comprehension(start, DictKind, first, value)
			p.expect("}")
			return comprehension
		}
		dict.Keys, dict.Values = []Expr{first}, []Expr{value}
		if !p.accept(",") {
			p.expect("}")
			return dict
		}
	}
	p.list("}", func() {
		var key Expr
		if !p.accept("**") {
			key = p.expression()
			p.expect(":")
		}
		dict.Keys, dict.Values = append(dict.Keys, key), append(dict.Values, p.expression())
	})
	return dict
}

func (p *parser) startsLoop() bool { return p.is("for") || p.is("async") }

func (p *parser) comprehension(start Position, kind Collection, key, value Expr) Expr {
	defer p.restore(p.depth)
	if _, ok := value.(*Starred); ok {
		Fail(value, "iterable unpacking cannot be used in comprehension")
	}
	comprehension := &Comprehension{Position: start, Kind: kind, Key: key, Value: value}
	for p.startsLoop() {
		p.descend()
		loop := &Loop{Async: p.accept("async")}
		loop.Target = p.loopTarget()
		loop.Iterable = p.disjunction()
		for p.accept("if") {
			loop.Conditions = append(loop.Conditions, p.disjunction())
		}
		comprehension.Loops = append(comprehension.Loops, loop)
	}
	return comprehension
}

// loopTarget reads "for target in".
func (p *parser) loopTarget() Expr {
	p.expect("for")
	target := requireTarget(p.tuple(p.arithmetic), "assign to")
	p.expect("in")
	return target
}

// requireTarget returns its argument if one can "assign to" it or "delete" it.
func requireTarget(e Expr, verb string) Expr {
	what := "expression"
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
		return e
	case *Sequence:
		if e.Kind == SetKind {
			break
		}
		first := slices.IndexFunc(e.Items, IsStarred)
		for i, item := range e.Items {
			if star, ok := item.(*Starred); ok && verb != "delete" {
				if i != first {
					Fail(e, "multiple starred expressions in assignment")
				}
				item = star.Value
			}
			requireTarget(item, verb)
		}
		return e
	case *Starred:
		what = "starred"
	case *Literal:
		what = "literal"
	case *Call:
		what = "function call"
	case *Comparison:
		what = "comparison"
	}
	Fail(e, "cannot %s %s", verb, what)
	return nil
}

// IsStarred reports whether an expression is *value.
func IsStarred(e Expr) bool {
	_, ok := e.(*Starred)
	return ok
}
