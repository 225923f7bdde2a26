package syntax

// startsMatch reports whether the line ends with a colon. No other line that starts with a name does.
func (p *parser) startsMatch() bool {
	end := 1
	for p.ahead(end).kind != newlineToken {
		end++
	}
	return p.ahead(end - 1).is(":")
}

func (p *parser) match() Stmt {
	keyword := p.take()
	match := &Match{Position: keyword.Position, Subject: p.tuple(p.named)}
	p.expect(":")
	if p.kind != newlineToken {
		p.invalid()
	}
	p.indent(keyword)
	for p.kind != dedentToken {
		if !p.isWord("case") {
			p.invalid()
		}
		keyword := p.take()
		c := Case{Pattern: p.openPattern()}
		if p.accept("if") {
			c.Guard = p.named()
		}
		c.Body = p.block(keyword)
		match.Cases = append(match.Cases, c)
	}
	p.take()
	return match
}

// openPattern reads one pattern, or a sequence with no brackets.
func (p *parser) openPattern() Pattern {
	sequence := &SequencePattern{Position: p.Position, Star: -1}
	p.itemPattern(sequence)
	if !p.is(",") && sequence.Star < 0 {
		return sequence.Items[0]
	}
	for p.accept(",") && p.startsExpression() {
		p.itemPattern(sequence)
	}
	return sequence
}

func (p *parser) itemPattern(sequence *SequencePattern) {
	if !p.accept("*") {
		sequence.Items = append(sequence.Items, p.pattern())
		return
	}
	if sequence.Star >= 0 {
		Fail(sequence, "multiple starred names in sequence pattern")
	}
	sequence.Star = len(sequence.Items)
	sequence.Items = append(sequence.Items, capture(p.name()))
}

func capture(name *Name) Pattern {
	if name.ID == "_" {
		return &CapturePattern{Position: name.Position}
	}
	return &CapturePattern{Position: name.Position, Name: name}
}

func (p *parser) pattern() Pattern {
	pattern := p.closedPattern()
	if p.is("|") {
		or := &OrPattern{pattern.Start(), []Pattern{pattern}}
		for p.accept("|") {
			or.Alternatives = append(or.Alternatives, p.closedPattern())
		}
		pattern = or
	}
	if !p.accept("as") {
		return pattern
	}
	if p.isWord("_") {
		Fail(p.token, "cannot use '_' as a target")
	}
	return &CapturePattern{pattern.Start(), pattern, p.name()}
}

func (p *parser) closedPattern() Pattern {
	start := p.Position
	sequence := &SequencePattern{Position: start, Star: -1}
	switch {
	case p.accept("["):
		p.list("]", func() { p.itemPattern(sequence) })
		return sequence
	case p.accept("("):
		if p.accept(")") {
			return sequence
		}
		pattern := p.openPattern()
		p.expect(")")
		return pattern
	case p.accept("{"):
		return p.mappingPattern(start)
	}
	named := p.kind == nameToken
	value := p.patternValue()
	if named && p.accept("(") {
		return p.classPattern(value)
	}
	if name, ok := value.(*Name); ok {
		return capture(name)
	}
	return &ValuePattern{start, value}
}

// patternValue reads a literal, or a name that may be dotted.
func (p *parser) patternValue() Expr {
	defer p.restore(p.depth)
	switch {
	case p.kind == nameToken:
		var value Expr = p.name()
		for p.accept(".") {
			p.descend()
			value = &Attribute{value.Start(), value, p.name()}
		}
		return value
	case p.kind == numberToken || p.is("-") && p.ahead(1).kind == numberToken:
		value := p.binary(precedence("+"))
		if sum, ok := value.(*Binary); ok && !isImaginary(sum.Right) {
			Fail(sum, "imaginary number required in complex literal")
		}
		return value
	case p.kind != stringToken && !p.is("None") && !p.is("True") && !p.is("False"):
		p.invalid()
	}
	return p.atom()
}

func isImaginary(e Expr) bool {
	literal, ok := e.(*Literal)
	if ok {
		_, ok = literal.Value.(Imaginary)
	}
	return ok
}

func (p *parser) mappingPattern(start Position) Pattern {
	mapping := &MappingPattern{Position: start}
	literals := map[any]bool{}
	p.list("}", func() {
		if mapping.Rest != nil || p.kind == nameToken && !p.ahead(1).is(".") {
			p.invalid()
		}
		if p.accept("**") {
			if p.isWord("_") {
				p.invalid()
			}
			mapping.Rest = p.name()
			return
		}
		key := p.patternValue()
		if literal, ok := key.(*Literal); ok {
			if literals[literal.Value] {
				Fail(mapping, "mapping pattern checks duplicate key (%v)", literal.Value)
			}
			literals[literal.Value] = true
		}
		mapping.Keys = append(mapping.Keys, key)
		p.expect(":")
		mapping.Values = append(mapping.Values, p.pattern())
	})
	return mapping
}

func (p *parser) classPattern(class Expr) Pattern {
	pattern := &ClassPattern{Position: class.Start(), Class: class}
	p.list(")", func() {
		switch {
		case p.ahead(1).is("="):
			name := p.name()
			p.take()
			pattern.Keywords = append(pattern.Keywords, Keyword{name.ID, p.pattern()})
		case pattern.Keywords != nil:
			Fail(p.token, "positional patterns follow keyword patterns")
		default:
			pattern.Args = append(pattern.Args, p.pattern())
		}
	})
	return pattern
}
