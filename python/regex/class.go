package regex

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gilscope/python/text"
)

const (
	asciiSpaces = " \t\n\r\v\f"
	octal       = "01234567"
	decimal     = "0123456789"
	hexadecimal = "0123456789abcdefABCDEF"
)

// anyCase says whether r passes a test in some case.
func anyCase(r rune, flags Flags, test func(rune) bool) bool {
	if flags&IgnoreCase == 0 || flags&ASCII != 0 && r > unicode.MaxASCII {
		return test(r)
	}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		if (flags&ASCII == 0 || other <= unicode.MaxASCII) && test(other) {
			return true
		}
	}
	return test(r)
}

func (p *parser) span(low, high rune) func(rune) bool {
	flags := p.flags
	within := func(r rune) bool { return r >= low && r <= high }
	if flags&IgnoreCase == 0 {
		return within
	}
	return func(r rune) bool { return anyCase(r, flags, within) }
}

func (p *parser) literal(c rune) *node { return &node{test: p.span(c, c)} }

// category returns the test of \d, \s or \w, or of its opposite.
func (p *parser) category(letter rune) func(rune) bool {
	test := func(r rune) bool { return r == '_' || text.IsAlphanumeric(r) }
	ascii, opposite := p.flags&ASCII != 0, unicode.IsUpper(letter)
	lower := unicode.ToLower(letter)
	switch {
	case lower == 'd':
		test = unicode.IsDigit
	case lower == 's' && ascii:
		test = unicode.IsSpace
	case lower == 's':
		test = text.IsSpace
	}
	return func(r rune) bool { return (test(r) && (!ascii || r <= unicode.MaxASCII)) != opposite }
}

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *node {
	start := p.next - 1
	switch {
	case p.take("A"):
		return &node{kind: anchor, at: func(_ []rune, i int) bool { return i == 0 }}
	case p.take("Z"):
		return &node{kind: anchor, at: func(s []rune, i int) bool { return i == len(s) }}
	case p.take("b") || p.take("B"):
		word, edge := p.category('w'), p.source[p.next-1] == 'b'
		return &node{kind: anchor, at: func(s []rune, i int) bool {
			return len(s) > 0 && (i > 0 && word(s[i-1])) != (i < len(s) && word(s[i])) == edge
		}}
	case p.sees("123456789") && len(p.run(octal, 3)) < 3:
		p.next = start + 1
		group, _ := strconv.Atoi(p.run(decimal, 2))
		if group >= len(p.groups) {
			p.fail(start+1, "invalid group reference %d", group)
		}
		return p.reference(group, start)
	}
	p.next = start
	c, test := p.member()
	if test == nil {
		return p.literal(c)
	}
	return &node{test: test}
}

// member reads one character or one category, as in a class.
func (p *parser) member() (rune, func(rune) bool) {
	start := p.next
	escaped := p.take(`\`)
	if p.next == len(p.source) {
		p.fail(start, "bad escape (end of pattern)")
	}
	if escaped && p.sees(octal) {
		digits := p.run(octal, 3)
		code, _ := strconv.ParseInt(digits, 8, 32)
		if code > 0o377 {
			p.fail(start, `octal escape value \%s outside of range 0-0o377`, digits)
		}
		return rune(code), nil
	}
	c := p.source[p.next]
	p.next++
	switch {
	case !escaped || c > unicode.MaxASCII || !text.IsAlphanumeric(c):
		return c, nil
	case strings.ContainsRune("dDsSwW", c):
		return 0, p.category(c)
	case strings.ContainsRune("abfnrtv", c):
		return rune("\a\b\f\n\r\t\v"[strings.IndexRune("abfnrtv", c)]), nil
	case strings.ContainsRune("xuU", c):
		size := 2 << strings.IndexRune("xuU", c)
		digits := p.run(hexadecimal, size)
		if len(digits) < size {
			p.fail(start, `incomplete escape \%c%s`, c, digits)
		}
		code, _ := strconv.ParseInt(digits, 16, 64)
		if code <= unicode.MaxRune {
			return rune(code), nil
		}
	case c == 'N':
		refuse()
	}
	p.fail(start, "bad escape %s", string(p.source[start:p.next]))
	return 0, nil
}

func (p *parser) class() *node {
	start := p.next - 1
	negated := p.take("^")
	var tests []func(rune) bool
	for len(tests) == 0 || !p.take("]") {
		if p.next == len(p.source) {
			p.fail(start, "unterminated character set")
		}
		from := p.next
		low, test := p.member()
		high := low
		if p.sees("-") && p.next+1 < len(p.source) && p.source[p.next+1] != ']' {
			p.next++
			last, category := p.member()
			if test != nil || category != nil || last < low {
				p.fail(from, "bad character range %s", string(p.source[from:p.next]))
			}
			high = last
		}
		if test == nil {
			test = p.span(low, high)
		}
		tests = append(tests, test)
	}
	slow := func(r rune) bool {
		return slices.ContainsFunc(tests, func(test func(rune) bool) bool { return test(r) }) != negated
	}
	var table [unicode.MaxASCII + 1]bool
	for r := range table {
		table[r] = slow(rune(r))
	}
	return &node{test: func(r rune) bool { return r <= unicode.MaxASCII && table[r] || r > unicode.MaxASCII && slow(r) }}
}
