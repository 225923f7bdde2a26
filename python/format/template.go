package format

import (
	"strings"
	"unicode/utf8"
)

// A Field is {name!conversion:spec} in a template of str.format.
type Field struct {
	Name       string
	Conversion rune
	Spec       string // may hold fields of its own
}

// Next cuts plain text from the start of a template, and reads the field that
// follows it, if one does.
func (field *Field) Next(template string) (plain string, found bool, rest string, err error) {
	i := 0
	for i < len(template) && template[i] != '{' && template[i] != '}' {
		i++
	}
	if i == len(template) {
		return template, false, "", nil
	}
	brace, rest := template[i], template[i+1:]
	switch {
	case rest != "" && rest[0] == brace:
		return template[:i+1], false, rest[1:], nil
	case rest == "" || brace == '}':
		return "", false, "", failure("Single '%c' encountered in format string", brace)
	}
	rest, err = field.cut(rest)
	return template[:i], true, rest, err
}

func (field *Field) cut(s string) (rest string, err error) {
	if s[0] == '}' {
		*field = Field{}
		return s[1:], nil
	}
	end := 0
	for inKey := false; end < len(s) && (inKey || strings.IndexByte("{}:!", s[end]) < 0); end++ {
		inKey = s[end] == '[' || inKey && s[end] != ']'
	}
	if end == len(s) {
		return "", failure("expected '}' before end of string")
	}
	*field = Field{Name: s[:end]}
	s = s[end:]
	switch s[0] {
	case '{':
		return "", failure("unexpected '{' in field name")
	case '!':
		conversion, size := utf8.DecodeRuneInString(s[1:])
		field.Conversion, s = conversion, s[1+size:]
		if size == 0 {
			return "", failure("end of string while looking for conversion specifier")
		}
		if s != "" && s[0] != ':' && s[0] != '}' {
			return "", failure("expected ':' after conversion specifier")
		}
	}
	s = strings.TrimPrefix(s, ":")
	depth := 0
	for i := range len(s) {
		switch {
		case s[i] == '{':
			depth++
		case s[i] == '}' && depth > 0:
			depth--
		case s[i] == '}':
			field.Spec = s[:i]
			return s[i+1:], nil
		}
	}
	return "", failure("unmatched '{' in format spec")
}

// CutName cuts a field's name before its first .attribute or [key].
func CutName(name string) (first, rest string) {
	i := strings.IndexAny(name, ".[")
	if i < 0 {
		return name, ""
	}
	return name[:i], name[i:]
}

// NextStep cuts an .attribute or a [key] from what CutName left.
func NextStep(path string) (name string, isKey bool, rest string, err error) {
	switch path[0] {
	case '.':
		name, rest = CutName(path[1:])
	case '[':
		name, rest, _ = strings.Cut(path[1:], "]")
	default:
		return "", false, "", failure("Only '.' or '[' may follow ']' in format field specifier")
	}
	if name == "" {
		err = failure("Empty attribute in format string")
	}
	return name, path[0] == '[', rest, err
}

// A Directive is %(key)flags width.precision type, in a template of %.
type Directive struct {
	Spec
	Key                      string
	HasKey                   bool
	StarWidth, StarPrecision bool // they come from the arguments
}

// NextDirective reads what follows a %.
func NextDirective(template string) (d Directive, rest string, err error) {
	d.Precision, d.Align = -1, '>'
	s := scanner(template)
	if s.take("(") != 0 {
		end := 0
		for depth := 1; depth > 0; end++ {
			switch {
			case end == len(s):
				return d, "", failure("incomplete format key")
			case s[end] == '(':
				depth++
			case s[end] == ')':
				depth--
			}
		}
		d.Key, d.HasKey, s = string(s[:end-1]), true, s[end:]
	}
	afterFlags := strings.TrimLeft(string(s), "-+ #0")
	for _, flag := range s[:len(s)-len(afterFlags)] {
		switch flag {
		case '-':
			d.Align = '<'
		case '#':
			d.Alternate = true
		case '0':
			d.Zero = true
		default:
			d.Sign = max(d.Sign, byte(flag)) // + wins over a space
		}
	}
	s = scanner(afterFlags)
	d.Width, d.StarWidth, err = s.countOrStar("width")
	if err == nil && s.take(".") != 0 {
		d.Precision, d.StarPrecision, err = s.countOrStar("precision")
	}
	s.take("hlL")
	if err == nil && s == "" {
		err = failure("incomplete format")
	}
	code, size := utf8.DecodeRuneInString(string(s))
	d.Type = code
	d.Zero = d.Zero && d.Align != '<' && !d.is("srabc")
	if d.Zero {
		d.Align = '='
	}
	return d, string(s[size:]), err
}

func (s *scanner) countOrStar(what string) (n int, star bool, err error) {
	if s.take("*") != 0 {
		return 0, true, nil
	}
	n, err = s.count()
	if err != nil {
		return 0, false, failure("%s too big", what)
	}
	return max(n, 0), false, nil
}

// SetWidth takes the width from an argument; a negative one aligns left.
func (d *Directive) SetWidth(width int) {
	width = min(max(width, -maxCount), maxCount)
	d.Width = max(width, -width)
	if width < 0 {
		d.Align, d.Zero = '<', false
	}
}

// SetPrecision takes the precision from an argument.
func (d *Directive) SetPrecision(precision int) { d.Precision = min(max(precision, 0), maxCount) }

// Text lays out a string.
func (d Directive) Text(s string) string { return d.pad("", d.truncate(s), '>') }
