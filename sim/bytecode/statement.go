// Package bytecode runs one assignment on 64-bit integers, an instruction at a
// time, as each version of CPython compiles it.
//
// Its grammar is narrow on purpose, and has a parser of its own: a statement may
// come from a link, and is written into scripts that a real interpreter runs.
//
// What differs between the versions is where a thread can lose the GIL. In
// "count += 1", 2.7 and 3.9 may switch between the load and the store; from
// 3.10 no instruction of an assignment is a check point.
package bytecode

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gilscope/internal/words"
	"gilscope/python/syntax"
)

// MaxSource limits a statement's characters.
const MaxSource = 200

// A Statement is "name = expression" or "name op= expression".
type Statement struct {
	Target string
	// Operator is that of an augmented assignment, such as "+". A plain one has none.
	Operator string
	// Reads lists the names whose values are used, each once, in order of use.
	Reads []string

	value  syntax.Expr
	tokens []string
}

var tokenForm = regexp.MustCompile(`[\pL\pN_.]+|(?:\*\*|//|<<|>>|[-+*/%&|^=])=?|\S`)

// Parse reads a statement, which may end in a comment.
func Parse(source string) (*Statement, error) {
	if utf8.RuneCountInString(source) > MaxSource {
		return nil, words.Error("statement.too_long", MaxSource)
	}
	if strings.ContainsAny(strings.TrimSpace(source), "\r\n") {
		return nil, words.Error("statement.many_lines")
	}
	code, _, _ := strings.Cut(source, "#")
	s := &Statement{tokens: tokenForm.FindAllString(code, -1)}
	if len(s.tokens) < 2 || !isName(s.tokens[0]) || !strings.HasSuffix(s.tokens[1], "=") {
		return nil, words.Error("statement.not_assignment")
	}
	s.Target, s.Operator = s.tokens[0], strings.TrimSuffix(s.tokens[1], "=")
	if s.Operator != "" {
		if precedence(s.Operator) == 0 {
			return nil, unexpected(s.tokens[1])
		}
		s.Reads = []string{s.Target}
	}
	p := parser{s, s.tokens[2:]}
	var err error
	s.value, err = p.binary(1)
	if err != nil {
		return nil, err
	}
	if len(p.rest) > 0 {
		return nil, unexpected(p.rest[0])
	}
	return s, nil
}

// Names lists the target, and then the names that are read.
func (s *Statement) Names() []string { return append([]string{s.Target}, s.Reads...) }

// Python writes the statement for any version of Python, with each name replaced.
func (s *Statement) Python(rename func(name string) string) string {
	var text strings.Builder
	afterOperand := false
	for _, token := range s.tokens {
		number, err := parseNumber(token)
		switch {
		case isName(token):
			text.WriteString(rename(token))
		case err == nil:
			text.WriteString(strconv.FormatInt(number, 10))
		case afterOperand && token != ")":
			text.WriteString(" " + token + " ")
		default:
			text.WriteString(token)
		}
		afterOperand = isName(token) || err == nil || token == ")"
	}
	return text.String()
}

func isName(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return (first == '_' || unicode.IsLetter(first)) && !strings.Contains(token, ".") && !syntax.IsKeyword(token)
}

func parseNumber(token string) (int64, error) {
	if len(token) > 1 && token[0] == '0' && unicode.IsDigit(rune(token[1])) {
		return 0, strconv.ErrSyntax // octal in Python 2, and an error in Python 3
	}
	return strconv.ParseInt(token, 0, 64)
}

// precedence is zero for anything but a binary operator.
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
	case "*", "//", "%":
		return 6
	}
	return 0
}

func unexpected(token string) error {
	switch token {
	case "":
		return words.Error("statement.incomplete")
	case "/", "/=":
		return words.Error("statement.true_division")
	}
	return words.Error("statement.unexpected", token)
}

type parser struct {
	*Statement
	rest []string
}

func (p *parser) peek() string {
	if len(p.rest) == 0 {
		return ""
	}
	return p.rest[0]
}

func (p *parser) take() string {
	token := p.peek()
	p.rest = p.rest[min(1, len(p.rest)):]
	return token
}

// binary reads operands joined by operators of at least the given precedence.
func (p *parser) binary(least int) (syntax.Expr, error) {
	left, err := p.operand()
	for err == nil && precedence(p.peek()) >= least {
		binary := &syntax.Binary{Position: left.Start(), Operator: p.take(), Left: left}
		binary.Right, err = p.binary(precedence(binary.Operator) + 1)
		left = binary
	}
	return left, err
}

func (p *parser) operand() (syntax.Expr, error) {
	at := syntax.Position{Line: 1, Column: len(p.tokens) - len(p.rest) + 1} // columns count tokens
	token := p.take()
	switch {
	case token == "-" || token == "+" || token == "~":
		operand, err := p.operand()
		return &syntax.Unary{Position: at, Operator: token, Operand: operand}, err
	case token == "(":
		inner, err := p.binary(1)
		closing := p.take()
		if err == nil && closing != ")" {
			err = unexpected(closing)
		}
		return inner, err
	case isName(token):
		if !slices.Contains(p.Reads, token) {
			p.Reads = append(p.Reads, token)
		}
		return &syntax.Name{Position: at, ID: token}, nil
	default:
		number, err := parseNumber(token)
		if err != nil {
			return nil, unexpected(token)
		}
		return &syntax.Literal{Position: at, Value: number}, nil
	}
}
