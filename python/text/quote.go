package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns repr(s).
func Quote(s string) string { return quote(s, unicode.IsPrint) }

// QuoteBytes returns the repr of bytes, without its b.
func QuoteBytes(data string) string {
	return quote(FromLatin1(data), func(r rune) bool { return r >= ' ' && r <= '~' })
}

func quote(s string, printable func(rune) bool) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	var out strings.Builder
	out.Grow(len(s) + 2)
	out.WriteRune(mark)
	for _, r := range s {
		switch {
		case r == mark || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case printable(r):
			out.WriteRune(r)
		default:
			out.WriteString(Escape(r))
		}
	}
	out.WriteRune(mark)
	return out.String()
}

// Escape returns the shortest of \xhh, \uhhhh and \Uhhhhhhhh.
func Escape(r rune) string {
	switch {
	case r <= 0xff:
		const digits = "0123456789abcdef"
		return string([]byte{'\\', 'x', digits[r>>4], digits[r&15]})
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// ToASCII escapes what is not ASCII, as ascii() does with a repr.
func ToASCII(s string) string {
	var out strings.Builder
	for _, r := range s {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			out.WriteString(Escape(r))
		}
	}
	return out.String()
}

// FromLatin1 makes each byte a code point.
func FromLatin1(data string) string {
	if IsASCII(data) {
		return data
	}
	out := make([]byte, 0, 2*len(data))
	for i := range len(data) {
		out = utf8.AppendRune(out, rune(data[i]))
	}
	return string(out)
}
