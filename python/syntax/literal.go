package syntax

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const digits = `\d(?:_?\d)*`

var (
	// An integer may end with Python 2's L.
	integerForm = regexp.MustCompile(`^(?i:0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|` + digits + `)[lL]?`)
	floatForm   = regexp.MustCompile(
		`^(?:` + digits + `(?:\.(?:` + digits + `)?)?|\.` + digits + `)(?:[eE][-+]?` + digits + `)?[jJ]?`)
	// keywordAfterNumber is what may follow a number with no space, as in "1if x else 2".
	keywordAfterNumber = regexp.MustCompile(`^(?:and|else|for|if|in|is|not|or)\b`)
)

func (s *scanner) number() {
	t := s.begin()
	integer, float := integerForm.FindString(s.rest()), floatForm.FindString(s.rest())
	if len(float) > len(integer) {
		s.accept(float)
		value, _ := strconv.ParseFloat(strings.TrimRight(float, "jJ"), 64) // too large is infinite
		t.value = value
		if strings.ContainsAny(float, "jJ") {
			t.value = Imaginary(value)
		}
	} else {
		s.accept(integer)
		t.value = parseInteger(t, strings.TrimRight(integer, "lL"))
	}
	if continuesName(s.peek()) && !keywordAfterNumber.MatchString(s.rest()) {
		Fail(t, "invalid decimal literal")
	}
	s.emit(t, numberToken)
}

func parseInteger(at Node, text string) any {
	decimal := !strings.ContainsAny(text, "xXoObB")
	if decimal && text[0] == '0' && strings.Trim(text, "0_") != "" {
		Fail(at, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
	}
	if decimal && len(text)-strings.Count(text, "_") > maxDigits {
		Fail(at, "Exceeds the limit (%d digits) for integer string conversion", maxDigits)
	}
	if small, err := strconv.ParseInt(text, 0, 64); err == nil {
		return small
	}
	large, _ := new(big.Int).SetString(text, 0)
	return large
}

// A quoting is how the string that is being scanned is written.
type quoting struct {
	Position
	quote                 string
	raw, bytes, formatted bool
}

// quoted scans a string from its opening quote. t starts at its prefix.
func (s *scanner) quoted(t token, prefix string) {
	q := quoting{
		Position:  t.Position,
		quote:     s.rest()[:1],
		raw:       strings.Contains(prefix, "r"),
		bytes:     strings.Contains(prefix, "b"),
		formatted: strings.Contains(prefix, "f"),
	}
	triple := strings.Repeat(q.quote, 3)
	if strings.HasPrefix(s.rest(), triple) {
		q.quote = triple
	}
	s.accept(q.quote)
	if q.formatted {
		s.emit(t, fstringStartToken)
		s.formatted(q, false)
		if !s.accept(q.quote) {
			Fail(s.here, "f-string: single '}' is not allowed")
		}
		s.mark(fstringEndToken)
		return
	}
	text := s.characters(q, false)
	s.accept(q.quote)
	t.value = text
	if q.bytes {
		t.value = Bytes(text)
	}
	s.emit(t, stringToken)
}

// formatted scans text and fields, up to a closing quote or brace.
func (s *scanner) formatted(q quoting, inSpec bool) {
	for {
		t := s.begin()
		t.value = s.characters(q, inSpec)
		s.emit(t, stringToken)
		if s.peek() != '{' {
			return
		}
		s.field(q)
	}
}

// field scans a replacement field, which has ordinary tokens up to its format spec.
func (s *scanner) field(q quoting) {
	s.symbol("{")
	for depth := len(s.brackets); len(s.brackets) >= depth; {
		s.skipSpace()
		switch {
		case s.offset == len(s.text):
			s.requireClosed()
		case s.peek() == ':' && len(s.brackets) == depth:
			s.symbol(":")
			s.formatted(q, true)
			if s.peek() != '}' {
				Fail(s.here, "f-string: expecting '}'")
			}
		default:
			s.token()
		}
	}
}

// characters returns a string's value up to its closing quote or, in an f-string, a single brace.
func (s *scanner) characters(q quoting, inSpec bool) string {
	var value []byte
	for !strings.HasPrefix(s.rest(), q.quote) {
		r := s.peek()
		switch {
		case r == 0 && len(q.quote) == 3:
			Fail(q, "unterminated triple-quoted string literal (detected at line %d)", s.here.Line)
		case r == 0 || r == '\n' && len(q.quote) == 1:
			Fail(q, "unterminated string literal (detected at line %d)", s.here.Line)
		case q.bytes && r >= utf8.RuneSelf:
			Fail(q, "bytes can only contain ASCII literal characters")
		case q.formatted && (r == '{' || r == '}'):
			if inSpec || !s.accept("{{") && !s.accept("}}") {
				return string(value)
			}
			value = append(value, byte(r))
		case s.accept(`\`):
			value = s.escape(q, value)
		default:
			value = utf8.AppendRune(value, s.next())
		}
		if s.here.Column == 1 {
			s.accept(s.margin)
		}
	}
	return string(value)
}

// escape appends what a backslash, which has been read, stands for.
func (s *scanner) escape(q quoting, value []byte) []byte {
	r := s.peek()
	simple := strings.IndexRune(`\'"abfnrtv`, r)
	var code rune
	switch {
	case q.raw && strings.ContainsRune("\\'\"\n", r):
		return append(value, '\\', byte(s.next()))
	case q.raw:
		return append(value, '\\')
	case s.accept("\n"):
		return value
	case simple >= 0:
		s.next()
		code = rune("\\'\"\a\b\f\n\r\t\v"[simple])
	case '0' <= r && r <= '7':
		for i := 0; i < 3 && '0' <= s.peek() && s.peek() <= '7'; i++ {
			code = code*8 + s.next() - '0'
		}
	case r == 'x':
		code = s.hexEscape(q, 2)
	case r == 'u' && !q.bytes:
		code = s.hexEscape(q, 4)
	case r == 'U' && !q.bytes:
		code = s.hexEscape(q, 8)
	case r == 'N' && !q.bytes:
		Refuse(q, "syntax.named_escape")
	default:
		return append(value, '\\')
	}
	if q.bytes {
		return append(value, byte(code))
	}
	return utf8.AppendRune(value, code)
}

func (s *scanner) hexEscape(q quoting, size int) rune {
	letter := s.next()
	text := s.rest()[:min(size, len(s.rest()))]
	code, err := strconv.ParseUint(text, 16, 32)
	switch {
	case err != nil || len(text) < size:
		Fail(q, `(unicode error) truncated \%c%s escape`, letter, strings.Repeat("X", size))
	case code > utf8.MaxRune:
		Fail(q, "(unicode error) illegal Unicode character")
	case utf16.IsSurrogate(rune(code)):
		Refuse(q, "syntax.surrogate")
	}
	s.accept(text)
	return rune(code)
}

// strings reads strings that stand side by side, and so are one.
func (p *parser) strings() Expr {
	first := p.token
	_, isBytes := first.value.(Bytes)
	formatted := false
	var parts []Expr
	for p.kind == stringToken || p.kind == fstringStartToken {
		t := p.take()
		bytes, ok := t.value.(Bytes)
		switch {
		case ok != isBytes:
			Fail(first, "cannot mix bytes and nonbytes literals")
		case ok:
			parts = append(parts, &Literal{t.Position, string(bytes)})
		case t.kind == stringToken:
			parts = append(parts, &Literal{t.Position, t.value})
		default:
			formatted = true
			parts = append(parts, p.fstringParts()...)
			p.take()
		}
	}
	parts = joinText(parts)
	if formatted {
		return &FString{first.Position, parts}
	}
	text := ""
	if len(parts) > 0 {
		text = parts[0].(*Literal).Value.(string)
	}
	if isBytes {
		return &Literal{first.Position, Bytes(text)}
	}
	return &Literal{first.Position, text}
}

// joinText makes one literal of those that are neighbours, and drops empty ones.
func joinText(parts []Expr) []Expr {
	var joined []Expr
	for i := 0; i < len(parts); i++ {
		start := parts[i].Start()
		var text strings.Builder
		for ; i < len(parts); i++ {
			literal, ok := parts[i].(*Literal)
			if !ok {
				break
			}
			text.WriteString(literal.Value.(string))
		}
		if text.Len() > 0 {
			joined = append(joined, &Literal{start, text.String()})
		}
		if i < len(parts) {
			joined = append(joined, parts[i])
		}
	}
	return joined
}

func (p *parser) fstringParts() []Expr {
	var parts []Expr
	for {
		text := p.take()
		parts = append(parts, &Literal{text.Position, text.value})
		if !p.is("{") {
			return parts
		}
		parts = append(parts, p.field()...)
	}
}

// field reads a replacement field. With "=", its own text comes before it.
func (p *parser) field() []Expr {
	open := p.take()
	if !p.startsExpression() && !p.is("yield") {
		Fail(p.token, "f-string: valid expression required before '%s'", p.text)
	}
	field := &Field{Position: open.Position, Value: p.value()}
	parts := []Expr{field}
	shown := p.accept("=")
	if shown {
		parts = []Expr{&Literal{open.Position, p.source[open.end:p.start]}, field}
	}
	if p.accept("!") {
		letter := p.take()
		if letter.text != "s" && letter.text != "r" && letter.text != "a" {
			Fail(letter, "f-string: invalid conversion character: expected 's', 'r', or 'a'")
		}
		field.Conversion = letter.text[0]
	}
	if p.accept(":") {
		field.Spec = &FString{open.Position, joinText(p.fstringParts())}
	}
	if shown && field.Conversion == 0 && field.Spec == nil {
		field.Conversion = 'r'
	}
	if !p.accept("}") {
		Fail(p.token, "f-string: expecting '}'")
	}
	return parts
}
