package regex

import (
	"slices"
	"strconv"
	"unicode"

	"gilscope/python/text"
)

func (p *parser) parenthesis(first bool) *node {
	start := p.next - 1
	n := &node{}
	switch {
	case !p.take("?"):
		n.kind = capture
	case p.take("P<"):
		n.kind = capture
		p.define(p.name(">"))
	case p.take("P="):
		name := p.name(")")
		return p.reference(p.lookUp(name), p.next-len([]rune(name))-1)
	case p.take("#"):
		for !p.take(")") {
			if p.next == len(p.source) {
				p.fail(start, "missing ), unterminated comment")
			}
			p.next++
		}
		return nil
	case p.take("=") || p.take("!"):
		n.kind, n.negated = lookAhead, p.source[p.next-1] == '!'
	case p.take("<=") || p.take("<!"):
		n.kind, n.negated = lookBehind, p.source[p.next-1] == '!'
	case p.take(">"):
		n.kind = atomic
	case p.take("("):
		n.kind, n.group = conditional, p.lookUp(p.name(")"))
	case p.sees(":-aimsux"):
		return p.flagged(start, first)
	case p.next == len(p.source):
		p.fail(p.next, "unexpected end of pattern")
	case p.sees("P<L"):
		refuse()
	default:
		p.fail(start+1, "unknown extension ?%c", p.source[p.next])
	}
	if n.kind == capture {
		n.group = len(p.groups)
		p.groups = append(p.groups, nil)
	}
	body := p.body(start)
	n.parts = []*node{body}
	switch n.kind {
	case capture:
		p.groups[n.group] = n
	case lookBehind:
		n.min = p.width(body)
	case conditional:
		if len(body.parts) > 2 {
			refuse()
		}
		n.parts = slices.Concat(body.parts, []*node{{kind: sequence}})
	default:
	}
	return n
}

func (p *parser) body(start int) *node {
	n := p.choice()
	if !p.take(")") {
		p.fail(start, "missing ), unterminated subpattern")
	}
	return n
}

// flagged reads (?flags), and (?flags-flags:…), of which (?:…) is a case.
func (p *parser) flagged(start int, first bool) *node {
	outer := p.flags
	for _, letter := range p.run("aimsux", unbounded) {
		if letter == 'u' {
			p.flags &^= ASCII
		}
		p.flags |= flagLetters[letter]
	}
	if p.take(")") {
		if !first || p.depth > 1 {
			p.fail(start, "global flags not at the start of the expression")
		}
		return nil
	}
	if p.take("-") {
		for _, letter := range p.run("imsx", unbounded) {
			p.flags &^= flagLetters[letter]
		}
	}
	if !p.take(":") {
		refuse()
	}
	n := p.body(start)
	p.flags = outer
	return n
}

func (p *parser) name(end string) string {
	start := p.next
	for !p.take(end) {
		if p.next == len(p.source) {
			p.fail(start, "missing %s, unterminated name", end)
		}
		p.next++
	}
	if p.next == start+1 {
		p.fail(start, "missing group name")
	}
	return string(p.source[start : p.next-1])
}

func (p *parser) define(name string) {
	start := p.next - len([]rune(name)) - 1
	if !text.IsIdentifier(name) {
		p.fail(start, "bad character in group name %s", text.Quote(name))
	}
	for _, known := range p.names {
		if known.Text == name {
			p.fail(start, "redefinition of group name '%s' as group %d; was group %d", name, len(p.groups), known.Group)
		}
	}
	p.names = append(p.names, Name{name, len(p.groups)})
}

func (p *parser) lookUp(name string) int {
	for _, known := range p.names {
		if known.Text == name {
			return known.Group
		}
	}
	if !text.All(name, unicode.IsDigit) {
		p.fail(p.next-len([]rune(name))-1, "unknown group name %s", text.Quote(name))
	}
	group, _ := strconv.Atoi(name)
	if group < 1 || group >= len(p.groups) {
		refuse()
	}
	return group
}

func (p *parser) reference(group, position int) *node {
	if p.groups[group] == nil {
		p.fail(position, "cannot refer to an open group")
	}
	return &node{kind: reference, group: group, flags: p.flags}
}

// width returns how many characters a node always matches.
func (p *parser) width(n *node) int {
	total, fixed := 0, true
	switch n.kind {
	case character:
		total = 1
	case anchor, lookAhead, lookBehind:
	case reference:
		refuse()
	case repeat:
		each := p.width(n.parts[0])
		total, fixed = min(n.min*each, unbounded), n.min == n.max || each == 0
	case choice, conditional:
		total = p.width(n.parts[0])
		for _, part := range n.parts[1:] {
			fixed = fixed && p.width(part) == total
		}
	case sequence, capture, atomic:
		for _, part := range n.parts {
			total += p.width(part)
		}
	}
	if !fixed {
		p.fail(-1, "look-behind requires fixed-width pattern")
	}
	return total
}
