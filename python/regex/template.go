package regex

import (
	"strconv"
	"strings"
	"unicode"

	"gilscope/python/text"
)

// A Piece of a template is some text, and then a group's unless that is -1.
type Piece struct {
	Text  string
	Group int
}

// Template reads what is to replace a match.
func (pattern *Pattern) Template(source string) (pieces []Piece, fault *Error) {
	defer catch(&fault)
	p := parser{source: []rune(source)}
	var plain strings.Builder
	for p.next < len(p.source) {
		start := p.next
		group := pattern.templateGroup(&p)
		if group >= 0 {
			pieces = append(pieces, Piece{plain.String(), group})
			plain.Reset()
			continue
		}
		p.next = start
		plain.WriteRune(p.templateCharacter())
	}
	return append(pieces, Piece{plain.String(), -1}), nil
}

// templateGroup reads \1 or \g<name>, or returns -1.
func (pattern *Pattern) templateGroup(p *parser) int {
	start := p.next
	var name string
	switch {
	case p.take(`\g<`):
		start = p.next
		name = p.name(">")
	case p.take(`\`) && p.sees("123456789") && len(p.run(octal, 3)) < 3:
		start++
		p.next = start
		name = p.run(decimal, 2)
	default:
		return -1
	}
	named := pattern.Group(name)
	if named >= 0 {
		return named
	}
	group, err := strconv.ParseUint(name, 10, 31)
	if err != nil {
		refuse()
	}
	if int(group) > pattern.Groups {
		p.fail(start, "invalid group reference %d", group)
	}
	return int(group)
}

// templateCharacter keeps the backslash before punctuation, unlike a pattern.
func (p *parser) templateCharacter() rune {
	start := p.next
	if p.take(`\`) && p.next < len(p.source) && !p.sees(`\abfnrtv`+octal) {
		c := p.source[p.next]
		if c <= unicode.MaxASCII && text.IsAlphanumeric(c) {
			p.fail(start, `bad escape \%c`, c)
		}
		return '\\'
	}
	p.next = start
	c, _ := p.member()
	return c
}
