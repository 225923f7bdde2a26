package regex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gilscope/python/text"
)

// Flags have the values of the re module's.
type Flags int

// The flags.
const (
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

var flagLetters = map[rune]Flags{'i': IgnoreCase, 'm': Multiline, 's': DotAll, 'u': Unicode, 'x': Verbose, 'a': ASCII}

// An Error is a fault in a pattern, in CPython's words.
type Error struct {
	Message     string
	Position    int  // -1 if it has none
	Unsupported bool // CPython would accept the pattern
}

func (e *Error) Error() string { return e.Message }

type kind uint8

const (
	character kind = iota // one that passes test
	anchor                // a place that passes at
	sequence
	choice
	capture
	repeat
	atomic
	lookAhead
	lookBehind
	reference
	conditional
)

const (
	unbounded = 1 << 32
	maxDepth  = 200
)

type node struct {
	kind     kind
	parts    []*node
	test     func(rune) bool
	at       func(s []rune, i int) bool
	group    int
	min, max int // of a repeat; min is also the width of a lookBehind
	lazy     bool
	negated  bool
	flags    Flags
}

type parser struct {
	source []rune
	next   int
	flags  Flags
	depth  int
	groups []*node // nil while a group is open
	names  []Name
}

// Compile reads a pattern.
func Compile(source string, flags Flags) (pattern *Pattern, fault *Error) {
	defer func() {
		if r := recover(); r != nil {
			fault = r.(*Error)
		}
	}()
	p := parser{source: []rune(source), flags: flags, groups: []*node{nil}}
	root := p.choice()
	if p.next < len(p.source) {
		p.fail(p.next, "unbalanced parenthesis")
	}
	return &Pattern{Flags: p.flags, Groups: len(p.groups) - 1, Names: p.names, root: root}, nil
}

func (p *parser) fail(position int, format string, args ...any) {
	panic(&Error{Message: fmt.Sprintf(format, args...), Position: position})
}

func refuse(feature string) { panic(&Error{Message: feature, Unsupported: true}) }

func (p *parser) sees(choices string) bool {
	return p.next < len(p.source) && strings.ContainsRune(choices, p.source[p.next])
}

func (p *parser) take(prefix string) bool {
	end := p.next + len(prefix)
	if end > len(p.source) || string(p.source[p.next:end]) != prefix {
		return false
	}
	p.next = end
	return true
}

// run reads at most limit characters from among the choices.
func (p *parser) run(choices string, limit int) string {
	start := p.next
	for p.next-start < limit && p.sees(choices) {
		p.next++
	}
	return string(p.source[start:p.next])
}

func (p *parser) choice() *node {
	p.depth++
	if p.depth > maxDepth {
		refuse("a regular expression nested so deeply")
	}
	n := &node{kind: choice, parts: []*node{p.sequence()}}
	for p.take("|") {
		n.parts = append(n.parts, p.sequence())
	}
	p.depth--
	return n
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	repeated := false
	for p.next < len(p.source) && !p.sees("|)") {
		if p.flags&Verbose != 0 && p.skipSpace() {
			continue
		}
		start := p.next
		least, most, ok := p.quantifier()
		last := len(n.parts) - 1
		switch {
		case !ok:
			if part := p.atom(last < 0); part != nil {
				n.parts, repeated = append(n.parts, part), false
			}
		case last < 0 || n.parts[last].kind == anchor:
			p.fail(start, "nothing to repeat")
		case repeated:
			p.fail(start, "multiple repeat")
		default:
			n.parts[last] = &node{kind: repeat, parts: []*node{n.parts[last]}, min: least, max: most, lazy: p.take("?")}
			if !n.parts[last].lazy && p.take("+") {
				n.parts[last] = &node{kind: atomic, parts: []*node{n.parts[last]}}
			}
			repeated = true
		}
	}
	return n
}

func (p *parser) skipSpace() bool {
	if !p.take("#") {
		return p.run(asciiSpaces, unbounded) != ""
	}
	for p.next < len(p.source) && !p.take("\n") {
		p.next++
	}
	return true
}

func (p *parser) quantifier() (least, most int, ok bool) {
	start := p.next
	switch {
	case p.take("*"):
		return 0, unbounded, true
	case p.take("+"):
		return 1, unbounded, true
	case p.take("?"):
		return 0, 1, true
	case !p.take("{"):
		return 0, 0, false
	}
	low := p.run(decimal, unbounded)
	high := low
	if p.take(",") {
		high = p.run(decimal, unbounded)
	}
	if p.next == start+1 || !p.take("}") {
		p.next = start
		return 0, 0, false
	}
	if len(low) > 9 || len(high) > 9 {
		refuse("so large a count in a regular expression")
	}
	least, _ = strconv.Atoi(low)
	most, err := strconv.Atoi(high)
	if err != nil {
		most = unbounded
	}
	if most < least {
		p.fail(start+1, "min repeat greater than max repeat")
	}
	return least, most, true
}

// atom returns nil for what matches nothing at all: a comment, or flags.
func (p *parser) atom(first bool) *node {
	c := p.source[p.next]
	p.next++
	multiline, dotAll := p.flags&Multiline != 0, p.flags&DotAll != 0
	switch c {
	case '(':
		return p.parenthesis(first)
	case '[':
		return p.class()
	case '\\':
		return p.escape()
	case '.':
		return &node{test: func(r rune) bool { return dotAll || r != '\n' }}
	case '^':
		return &node{kind: anchor, at: func(s []rune, i int) bool { return i == 0 || multiline && s[i-1] == '\n' }}
	case '$':
		return &node{kind: anchor, at: func(s []rune, i int) bool { return i == len(s) || s[i] == '\n' && (multiline || i == len(s)-1) }}
	}
	return p.literal(c)
}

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
		refuse("this (? in a regular expression")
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
			refuse("a condition with three branches in a regular expression")
		}
		n.parts = append(body.parts, &node{kind: sequence})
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
		refuse("these flags in a regular expression")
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
		refuse("a condition on a later group in a regular expression")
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
		refuse("a reference within a look-behind")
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
