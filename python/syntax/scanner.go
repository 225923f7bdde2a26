package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	newlineToken
	indentToken
	dedentToken
	nameToken
	symbolToken // an operator, a bracket or a keyword
	numberToken
	stringToken
	fstringStartToken // then string tokens and fields in braces, until fstringEndToken
	fstringEndToken
	// failureToken has an *Error about indentation, which waits until the parser gets
	// there: its cause is often an earlier mistake, such as a missing colon.
	failureToken
)

type token struct {
	Position
	kind       tokenKind
	text       string // of a name or a symbol
	value      any    // of a number or a string
	start, end int    // offsets in the text
	closer     int    // of an opening bracket, the index of its partner
}

// An indentation is measured twice, with tabs of 8 columns and of 1. Lines must compare alike by both.
type indentation struct{ wide, narrow int }

type scanner struct {
	text   string
	offset int
	here   Position

	tokens   []token
	brackets []int // the indexes of those that are open
	indents  []indentation
	// margin is the first statement's indentation. Code that is copied from a
	// page is often indented as a whole, and is read as if it were not.
	margin string
}

func scan(text string) []token {
	s := &scanner{text: text, here: Position{1, 1}, tokens: make([]token, 0, len(text)/5+4)}
	for s.startLine() {
		for s.skipSpace(); s.offset < len(text) && s.peek() != '\n'; s.skipSpace() {
			s.token()
		}
		s.requireClosed()
		s.mark(newlineToken)
	}
	for i := 1; i < len(s.indents); i++ {
		s.mark(dedentToken)
	}
	s.mark(endToken)
	return s.tokens
}

func (s *scanner) rest() string { return s.text[s.offset:] }

// peek returns the next character, or 0 at the end.
func (s *scanner) peek() rune {
	if s.offset == len(s.text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(s.rest())
	return r
}

func (s *scanner) next() rune {
	r, size := utf8.DecodeRuneInString(s.rest())
	s.offset += size
	s.here.Column++
	if r == '\n' {
		s.here = Position{s.here.Line + 1, 1}
	}
	return r
}

// accept passes over prefix if the text goes on with it.
func (s *scanner) accept(prefix string) bool {
	if !strings.HasPrefix(s.rest(), prefix) {
		return false
	}
	for range prefix {
		s.next()
	}
	return true
}

func (s *scanner) begin() token { return token{Position: s.here, start: s.offset} }

func (s *scanner) emit(t token, kind tokenKind) {
	t.kind, t.end = kind, s.offset
	s.tokens = append(s.tokens, t)
}

func (s *scanner) mark(kind tokenKind) { s.emit(s.begin(), kind) }

// startLine passes over blank lines, and reports whether there is another statement.
func (s *scanner) startLine() bool {
	for {
		start := s.offset
		var indent indentation
		for strings.ContainsRune(" \t\f", s.peek()) {
			switch s.next() {
			case ' ':
				indent = indentation{indent.wide + 1, indent.narrow + 1}
			case '\t':
				indent = indentation{indent.wide/8*8 + 8, indent.narrow + 1}
			default:
				indent = indentation{}
			}
		}
		s.skipComment()
		switch {
		case s.offset == len(s.text):
			return false
		case s.accept("\n"):
			continue
		case strings.HasPrefix(s.rest(), ">>>"):
			advise(s.here, "syntax.prompt")
		case strings.HasPrefix(s.rest(), "```"):
			advise(s.here, "syntax.fence")
		case s.indents == nil:
			s.margin, s.indents = s.text[start:s.offset], []indentation{indent}
		}
		if !unicode.IsPrint(s.peek()) {
			s.badCharacter() // such as a no-break space, which would be taken for a wrong indentation
		}
		if err := s.indent(indent); err != nil {
			s.emit(token{Position: s.here, value: err}, failureToken)
			return false
		}
		return true
	}
}

func (s *scanner) indent(to indentation) (err error) {
	defer Recover(&err)
	if to.wide < s.indents[0].wide {
		failAs("IndentationError", s.tokens[0], "unexpected indent")
	}
	top := s.indents[len(s.indents)-1]
	consistent := to.narrow > top.narrow
	if to.wide > top.wide {
		s.indents = append(s.indents, to)
		s.mark(indentToken)
	} else {
		for to.wide < top.wide {
			s.indents = s.indents[:len(s.indents)-1]
			top = s.indents[len(s.indents)-1]
			s.mark(dedentToken)
		}
		if to.wide != top.wide {
			failAs("IndentationError", s.here, "unindent does not match any outer indentation level")
		}
		consistent = to.narrow == top.narrow
	}
	if !consistent {
		failAs("TabError", s.here, "inconsistent use of tabs and spaces in indentation")
	}
	if len(s.indents) > maxIndents {
		failAs("IndentationError", s.here, "too many levels of indentation")
	}
	return nil
}

func (s *scanner) skipComment() {
	if s.peek() != '#' {
		return
	}
	for s.offset < len(s.text) && s.peek() != '\n' {
		s.next()
	}
}

// skipSpace stops at a token, or at the end of a logical line.
func (s *scanner) skipSpace() {
	for {
		r := s.peek()
		switch {
		case r == ' ' || r == '\t' || r == '\f' || r == '\n' && len(s.brackets) > 0:
			s.next()
		case r == '#':
			s.skipComment()
		case r == '\\':
			s.next()
			if !s.accept("\n") {
				Fail(s.here, "unexpected character after line continuation character")
			}
			if s.offset == len(s.text) && len(s.brackets) == 0 {
				Fail(Position{s.here.Line - 1, 1}, "unexpected EOF while parsing")
			}
		default:
			return
		}
	}
}

func (s *scanner) requireClosed() {
	if len(s.brackets) > 0 {
		open := s.tokens[s.brackets[len(s.brackets)-1]]
		Fail(open, "'%s' was never closed", open.text)
	}
}

func (s *scanner) token() {
	r, rest := s.peek(), s.rest()
	switch {
	case startsName(r):
		s.name()
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		s.number()
	case r == '"' || r == '\'':
		s.quoted(s.begin(), "")
	default:
		for size := min(3, len(rest)); size > 0; size-- {
			if isOperator(rest[:size]) {
				s.symbol(rest[:size])
				return
			}
		}
		s.badCharacter()
	}
}

func isOperator(text string) bool {
	switch strings.TrimSuffix(text, "=") {
	case "", "+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", ">>", "<", ">", "=", "!", ":":
		return true
	}
	return text == "..." || text == "->" || text == "<>" || len(text) == 1 && strings.ContainsAny(text, "()[]{},;.~")
}

// symbol takes an operator or a bracket that comes next.
func (s *scanner) symbol(text string) {
	t := s.begin()
	t.text = text
	s.accept(text)
	switch text {
	case "(", "[", "{":
		if len(s.brackets) == maxBrackets {
			Fail(t, "too many nested parentheses")
		}
		s.brackets = append(s.brackets, len(s.tokens))
	case ")", "]", "}":
		if len(s.brackets) == 0 {
			Fail(t, "unmatched '%s'", text)
		}
		open := &s.tokens[s.brackets[len(s.brackets)-1]]
		pair := open.text + text
		if pair != "()" && pair != "[]" && pair != "{}" {
			Fail(t, "closing parenthesis '%s' does not match opening parenthesis '%s'", text, open.text)
		}
		open.closer = len(s.tokens)
		s.brackets = s.brackets[:len(s.brackets)-1]
	}
	s.emit(t, symbolToken)
}

// badCharacter names what word processors, web pages and input methods put in the place of ASCII.
func (s *scanner) badCharacter() {
	r := s.peek()
	narrow := width.LookupRune(r).Narrow()
	switch {
	case strings.ContainsRune("‘’‚“”„", r):
		advise(s.here, "syntax.curly_quote", r)
	case unicode.IsSpace(r):
		advise(s.here, "syntax.special_space", r)
	case strings.ContainsRune("‐‑‒–—−", r):
		advise(s.here, "syntax.dash", r)
	case narrow != 0 && narrow < utf8.RuneSelf:
		advise(s.here, "syntax.full_width", r, narrow)
	case !unicode.IsPrint(r):
		Fail(s.here, "invalid non-printable character %U", r)
	}
	Fail(s.here, "invalid character '%c' (%U)", r, r)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func startsName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	return startsName(r) || unicode.IsDigit(r) ||
		r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

func (s *scanner) name() {
	t := s.begin()
	for continuesName(s.peek()) {
		s.next()
	}
	word := s.text[t.start:s.offset]
	if s.peek() == '"' || s.peek() == '\'' {
		prefix := strings.ToLower(word)
		switch prefix {
		case "r", "u", "ur", "b", "br", "rb", "f", "fr", "rf":
			s.quoted(t, prefix)
			return
		case "t", "tr", "rt":
			Refuse(t, "syntax.template_string")
		}
	}
	t.text = norm.NFKC.String(word)
	if IsKeyword(word) {
		s.emit(t, symbolToken)
	} else {
		s.emit(t, nameToken)
	}
}

// IsKeyword reports whether Python 3 reserves a word.
func IsKeyword(word string) bool {
	switch word {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
		"elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
		"not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}
