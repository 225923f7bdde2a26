// Package syntax reads Python text into a tree.
//
// It reads the grammar of Python 3.14, and the forms of Python 2 that old
// tutorials use and that cannot be mistaken: the print statement, "except E, e",
// "raise E, message", 10L and <>. The parser descends recursively, and never goes back.
package syntax

import (
	"strings"
	"unicode/utf8"
)

// MaxSource limits a program's bytes.
const MaxSource = 256 << 10

// The first three limits are CPython's own.
const (
	maxBrackets = 200
	maxIndents  = 100
	maxDigits   = 4300
	// maxDepth limits nesting of any kind, and the length of chains such as a + b + c.
	maxDepth = 1000
)

// Parse reads a module. Its error is an *Error.
func Parse(source string) (module []Stmt, err error) {
	defer Recover(&err)
	if len(source) > MaxSource {
		Refuse(Position{1, 1}, "syntax.too_long", MaxSource>>10)
	}
	source = normalize(source)
	requireText(source)
	p := &parser{source: source, tokens: scan(source)}
	p.token = &p.tokens[0]
	p.python2 = hasPrintStatement(p.tokens)
	for p.kind != endToken {
		module = p.statement(module)
	}
	return module, nil
}

// Lines splits a program as Parse does. Line 1 comes first.
func Lines(source string) []string { return strings.Split(normalize(source), "\n") }

func normalize(source string) string {
	source = strings.TrimPrefix(source, "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
}

func requireText(source string) {
	if utf8.ValidString(source) && !strings.Contains(source, "\x00") {
		return
	}
	for i, line := range Lines(source) {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			advise(Position{i + 1, 1}, "syntax.not_text")
		}
	}
}

type parser struct {
	*token // the next one
	index  int
	tokens []token
	source string
	depth  int
	// python2 says that the program has a print statement, so that a bare "print" is one too.
	python2 bool
}

// ahead returns the token n places after the next.
func (p *parser) ahead(n int) *token { return &p.tokens[min(p.index+n, len(p.tokens)-1)] }

func (p *parser) take() *token {
	t := p.token
	p.token = p.ahead(1)
	p.index = min(p.index+1, len(p.tokens)-1)
	if p.kind == failureToken {
		panic(p.token.value)
	}
	return t
}

func (t *token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

// isWord is for the names that are keywords only in some places.
func (t *token) isWord(word string) bool { return t.kind == nameToken && t.text == word }

func (t *token) endsStatement() bool { return t.kind == newlineToken || t.is(";") }

func (p *parser) accept(symbol string) bool {
	if !p.is(symbol) {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(symbol string) {
	switch {
	case p.accept(symbol):
	case strings.ContainsAny(symbol, ")]}") && p.startsExpression():
		Fail(p.tokens[p.index-1], "invalid syntax. Perhaps you forgot a comma?")
	case p.is("="):
		Fail(p.token, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
	default:
		Fail(p.token, "expected '%s'", symbol)
	}
}

func (p *parser) invalid() { Fail(p.token, "invalid syntax") }

func (p *parser) name() *Name {
	if p.kind != nameToken {
		p.invalid()
	}
	t := p.take()
	return &Name{t.Position, t.text}
}

// list reads items that commas separate, and perhaps follow, and then the symbol that closes them.
func (p *parser) list(closer string, item func()) {
	for !p.is(closer) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closer)
}

// descend counts a level of the tree, and returns the depth to restore.
func (p *parser) descend() int {
	if p.depth == maxDepth {
		Refuse(p.token, "syntax.too_deep", maxDepth)
	}
	p.depth++
	return p.depth - 1
}

func (p *parser) restore(depth int) { p.depth = depth }

// textOf returns the text that read passes over.
func (p *parser) textOf(read func() Expr) string {
	start := p.start
	read()
	return p.source[start:p.tokens[p.index-1].end]
}
