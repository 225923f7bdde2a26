package regex

import (
	"fmt"
	"strconv"
	"strings"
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

// Names returns the names of the flags, in the order in which a pattern shows them.
func (f Flags) Names() []string {
	var names []string
	for bit, name := range []string{1: "IGNORECASE", 3: "MULTILINE", 4: "DOTALL", 5: "UNICODE", 6: "VERBOSE", 8: "ASCII"} {
		if f>>bit&1 == 1 {
			names = append(names, name)
		}
	}
	return names
}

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
	defer catch(&fault)
	if flags&^(IgnoreCase|Multiline|DotAll|Unicode|Verbose|ASCII) != 0 {
		refuse()
	}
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

// refuse ends the reading of what CPython may accept, and this package cannot do exactly.
func refuse() { panic(errUnsupported) }

var errUnsupported = &Error{Message: "not supported", Unsupported: true}

func catch(fault **Error) {
	r := recover()
	if r != nil {
		*fault = r.(*Error)
	}
}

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
		refuse()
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
			part := p.atom(last < 0)
			if part != nil {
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
		refuse()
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
