// Package format is Python's three languages for laying out text: the format
// spec of format() and f-strings, the templates of str.format, and those of %.
// The text of each error is CPython's, for a ValueError.
package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Spec is [[fill]align][sign][z][#][0][width][grouping][.precision][type].
// A part that was left out is zero. The caller must check Size before it lays
// anything out.
type Spec struct {
	Fill      string
	Align     byte
	Sign      byte
	NoMinus0  bool // z
	Alternate bool // #
	Zero      bool
	Width     int
	Grouping  byte
	Precision int // -1 if left out
	Type      rune
}

// maxCount keeps sums of widths from overflowing.
const maxCount = 1 << 50

var errDigits = failure("Too many decimal digits in format string")

// failure makes an error in CPython's words, which may start with a capital.
func failure(text string, args ...any) error { return fmt.Errorf(text, args...) }

// A scanner is the text that is left to read.
type scanner string

// take reads one of the given bytes, or returns 0.
func (s *scanner) take(choices string) byte {
	for i := 0; *s != "" && i < len(choices); i++ {
		if choices[i] == (*s)[0] {
			*s = (*s)[1:]
			return choices[i]
		}
	}
	return 0
}

// count reads digits, or returns -1.
func (s *scanner) count() (int, error) {
	size := 0
	for size < len(*s) && (*s)[size]-'0' < 10 {
		size++
	}
	digits := string((*s)[:size])
	*s = (*s)[size:]
	if digits == "" {
		return -1, nil
	}
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0, errDigits
	}
	return min(n, maxCount), nil
}

// Parse reads the spec for a value of the named type.
func Parse(text, typeName string) (Spec, error) {
	spec := Spec{Precision: -1}
	_, size := utf8.DecodeRuneInString(text)
	s := scanner(text[size:])
	spec.Align = s.take("<>=^")
	if spec.Align != 0 {
		spec.Fill = text[:size]
	} else {
		s = scanner(text)
		spec.Align = s.take("<>=^")
	}
	spec.Sign = s.take("+- ")
	spec.NoMinus0 = s.take("z") != 0
	spec.Alternate = s.take("#") != 0
	spec.Zero = spec.Fill == "" && s.take("0") != 0
	width, err := s.count()
	if err != nil {
		return spec, err
	}
	spec.Width = max(width, 0)
	spec.Grouping = s.take(",_")
	if spec.Grouping != 0 && s.take(strings.Trim(",_", string(spec.Grouping))) != 0 {
		return spec, failure("Cannot specify both ',' and '_'.")
	}
	if s.take(".") != 0 {
		spec.Precision, err = s.count()
		if err != nil {
			return spec, err
		}
		if spec.Precision < 0 {
			return spec, failure("Format specifier missing precision")
		}
	}
	if utf8.RuneCountInString(string(s)) > 1 {
		return spec, failure("Invalid format specifier '%s' for object of type '%s'", text, typeName)
	}
	if s != "" {
		spec.Type, _ = utf8.DecodeRuneInString(string(s))
	}
	grouped := spec.Type == 0 || spec.is("deEfFgG%") || spec.Grouping == '_' && spec.is("boxX")
	if spec.Grouping != 0 && !grouped {
		return spec, failure("Cannot specify '%c' with %s.", spec.Grouping, quoteCode(spec.Type))
	}
	return spec, nil
}

// Size bounds the bytes that the spec adds to a value's own text.
func (spec Spec) Size() int { return spec.Width*max(len(spec.Fill), 1) + max(spec.Precision, 0) }

func (spec Spec) is(types string) bool { return strings.ContainsRune(types, spec.Type) }

// IsFloat says that the spec lays an integer out as a float.
func (spec Spec) IsFloat() bool { return spec.is("eEfFgG%") }

func quoteCode(code rune) string {
	if code > ' ' && code < utf8.RuneSelf {
		return "'" + string(code) + "'"
	}
	return fmt.Sprintf(`'\x%x'`, code)
}

func (spec Spec) unknown(typeName string) error {
	return failure("Unknown format code %s for object of type '%s'", quoteCode(spec.Type), typeName)
}

// pad fills head+body out to the width; '=' fills between the two.
func (spec Spec) pad(head, body string, align byte) string {
	if spec.Width == 0 {
		return head + body
	}
	missing := max(spec.Width-len(head)-utf8.RuneCountInString(body), 0)
	fill := spec.fill()
	if spec.Align != 0 {
		align = spec.Align
	}
	switch align {
	case '<':
		return head + body + strings.Repeat(fill, missing)
	case '^':
		return strings.Repeat(fill, missing/2) + head + body + strings.Repeat(fill, missing-missing/2)
	case '=':
		return head + strings.Repeat(fill, missing) + body
	}
	return strings.Repeat(fill, missing) + head + body
}

func (spec Spec) fill() string {
	switch {
	case spec.Fill != "":
		return spec.Fill
	case spec.Zero:
		return "0"
	}
	return " "
}

// String lays out a string.
func (spec Spec) String(s, typeName string) (string, error) {
	switch {
	case spec.Type != 0 && spec.Type != 's':
		return "", spec.unknown(typeName)
	case spec.Grouping != 0:
		return "", failure("Cannot specify '%c' with 's'.", spec.Grouping)
	case spec.Sign == ' ':
		return "", failure("Space not allowed in string format specifier")
	case spec.Sign != 0:
		return "", failure("Sign not allowed in string format specifier")
	case spec.NoMinus0:
		return "", failure("Negative zero coercion (z) not allowed in string format specifier")
	case spec.Alternate:
		return "", failure("Alternate form (#) not allowed in string format specifier")
	case spec.Align == '=':
		return "", failure("'=' alignment not allowed in string format specifier")
	}
	return spec.pad("", spec.truncate(s), '<'), nil
}

func (spec Spec) truncate(s string) string {
	if spec.Precision < 0 {
		return s
	}
	kept := 0
	for i := range s {
		if kept == spec.Precision {
			return s[:i]
		}
		kept++
	}
	return s
}
