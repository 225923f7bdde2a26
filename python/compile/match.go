package compile

import (
	"slices"

	"gilscope/python/syntax"
)

// A matcher compiles a pattern, which uses up its subject. What it captures
// waits in temporaries, so that a pattern that fails binds nothing.
type matcher struct {
	*compiler
	base int32 // the depth of the stack without the subject
	// failures has, at each index, where to go with that many operands to pop.
	failures []*label
	captures []*syntax.Name
}

func (c *compiler) match(s *syntax.Match) {
	c.expression(s.Subject)
	end := &label{}
	for i, clause := range s.Cases {
		if i < len(s.Cases)-1 && clause.Guard == nil {
			requireRefutable(clause.Pattern)
		}
		c.at(clause.Pattern)
		m := c.tryPattern(clause.Pattern)
		for _, name := range m.captures {
			c.emit(LoadFast, c.temporary(name.ID))
			c.store(name)
		}
		if clause.Guard != nil {
			c.branch(clause.Guard, false, m.failure(0))
		}
		c.emit(Pop, 0)
		c.statements(clause.Body)
		c.leave(end)
		c.at(clause.Pattern)
		m.placeFailures()
	}
	c.emit(Pop, 0)
	c.place(end)
}

// requireRefutable is for a pattern that has others after it.
func requireRefutable(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.OrPattern:
		requireRefutable(p.Alternatives[len(p.Alternatives)-1])
	case *syntax.CapturePattern:
		switch {
		case p.Pattern != nil:
			requireRefutable(p.Pattern)
		case p.Name == nil:
			syntax.Fail(p, "wildcard makes remaining patterns unreachable")
		default:
			syntax.Fail(p, "name capture '%s' makes remaining patterns unreachable", p.Name.ID)
		}
	}
}

// tryPattern matches a copy of the top operand.
func (c *compiler) tryPattern(p syntax.Pattern) *matcher {
	m := &matcher{compiler: c, base: c.depth}
	c.emit(Copy, 1)
	m.pattern(p)
	return m
}

func (m *matcher) failure(operands int32) *label {
	for len(m.failures) <= int(operands) {
		m.failures = append(m.failures, &label{})
	}
	return m.failures[operands]
}

func (m *matcher) placeFailures() {
	for operands, failure := range slices.Backward(m.failures) {
		m.place(failure)
		if operands > 0 {
			m.emit(Pop, 0)
		}
	}
}

// failIf pops a test.
func (m *matcher) failIf(truth bool) {
	m.jump(conditionalJump(truth), m.failure(max(m.depth-1-m.base, 0)))
}

func (m *matcher) pattern(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.ValuePattern:
		op := Equal
		if literal, ok := p.Value.(*syntax.Literal); ok && (literal.Value == nil || literal.Value == true || literal.Value == false) {
			op = Is
		}
		m.expression(p.Value)
		m.emit(Compare, int(op))
		m.failIf(false)
	case *syntax.CapturePattern:
		if p.Pattern != nil {
			m.emit(Copy, 1)
			m.pattern(p.Pattern)
		}
		m.capture(p.Name)
	case *syntax.SequencePattern:
		m.sequencePattern(p)
	case *syntax.MappingPattern:
		m.mappingPattern(p)
	case *syntax.ClassPattern:
		m.classPattern(p)
	case *syntax.OrPattern:
		m.alternatives(p)
	}
}

func (m *matcher) capture(name *syntax.Name) {
	if name == nil {
		m.emit(Pop, 0)
		return
	}
	m.note(name)
	m.emit(StoreFast, m.temporary(name.ID))
}

// maxCaptures keeps the comparing of a pattern's names quick.
const maxCaptures = 255

func (m *matcher) note(name *syntax.Name) {
	if m.captured(name) {
		syntax.Fail(name, "multiple assignments to name '%s' in pattern", name.ID)
	}
	if len(m.captures) == maxCaptures {
		syntax.Refuse(name, "syntax.too_many_captures", maxCaptures)
	}
	m.captures = append(m.captures, name)
}

func (m *matcher) captured(name *syntax.Name) bool {
	return slices.ContainsFunc(m.captures, func(other *syntax.Name) bool { return other.ID == name.ID })
}

// require tests the subject, and keeps it.
func (m *matcher) require(test Intrinsic) {
	m.emit(Copy, 1)
	m.intrinsic(test, 1)
	m.failIf(false)
}

// parts matches the items of a sequence.
func (m *matcher) parts(patterns []syntax.Pattern, star int) {
	m.unpack(len(patterns), star)
	for _, p := range patterns {
		m.pattern(p)
	}
}

// found matches what MatchKeys or MatchClass gave.
func (m *matcher) found(patterns []syntax.Pattern) {
	m.isNone()
	m.failIf(true)
	m.parts(patterns, -1)
}

func (m *matcher) sequencePattern(p *syntax.SequencePattern) {
	m.require(IsSequence)
	op, length := Equal, len(p.Items)
	if p.Star >= 0 {
		op, length = GreaterEqual, length-1
	}
	m.emit(Copy, 1)
	m.intrinsic(Length, 1)
	m.constant(int64(length))
	m.emit(Compare, int(op))
	m.failIf(false)
	m.parts(p.Items, p.Star)
}

func (m *matcher) mappingPattern(p *syntax.MappingPattern) {
	m.require(IsMapping)
	m.emit(Copy, 1)
	m.sequence(syntax.TupleKind, p.Keys)
	m.intrinsic(MatchKeys, 2)
	m.found(p.Values)
	if p.Rest != nil {
		m.emit(BuildDict, 0)
		m.emit(Swap, 2)
		m.emit(DictUpdate, 0)
		for _, key := range p.Keys {
			m.emit(Copy, 1)
			m.expression(key)
			m.emit(DeleteItem, 0)
		}
	}
	m.capture(p.Rest)
}

func (m *matcher) classPattern(p *syntax.ClassPattern) {
	patterns, names, seen := slices.Clone(p.Args), Tuple{}, map[string]bool{}
	for _, keyword := range p.Keywords {
		if seen[keyword.Name] {
			syntax.Fail(keyword.Value, "attribute name repeated in class pattern: %s", keyword.Name)
		}
		seen[keyword.Name] = true
		patterns, names = append(patterns, keyword.Value), append(names, keyword.Name)
	}
	m.expression(p.Class)
	m.constant(int64(len(p.Args)))
	m.constant(names)
	m.intrinsic(MatchClass, 4)
	m.found(patterns)
}

func (m *matcher) alternatives(p *syntax.OrPattern) {
	matched := &label{}
	var first *matcher
	for i, alternative := range p.Alternatives {
		if i < len(p.Alternatives)-1 {
			requireRefutable(alternative)
		}
		inner := m.tryPattern(alternative)
		if first == nil {
			first = inner
		}
		lacks := func(name *syntax.Name) bool { return !first.captured(name) }
		if len(inner.captures) != len(first.captures) || slices.ContainsFunc(inner.captures, lacks) {
			syntax.Fail(p, "alternative patterns bind different names")
		}
		m.jump(Jump, matched)
		inner.placeFailures()
	}
	m.jump(Jump, m.failure(max(m.depth-m.base, 0)))
	m.place(matched)
	m.emit(Pop, 0)
	for _, name := range first.captures {
		m.note(name)
	}
}
