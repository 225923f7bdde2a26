// Package text is the algorithms of Python's str, on valid UTF-8.
package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Fields splits at runs of white space, at most limit times if limit >= 0.
func Fields(s string, limit int) []string { return CollectFields(nil, s, limit) }

// CollectFields is Fields, into an empty slice that may have room.
func CollectFields(fields []string, s string, limit int) []string {
	start := -1
	for i, r := range s {
		switch space := r <= ' ' && isASCIISpace(byte(r)) || r >= utf8.RuneSelf && IsSpace(r); {
		case space && start >= 0:
			fields, start = append(fields, s[start:i]), -1
		case space || start >= 0:
		case len(fields) == limit:
			return append(fields, s[i:])
		default:
			start = i
		}
	}
	if start >= 0 {
		fields = append(fields, s[start:])
	}
	return fields
}

// FieldsFromRight is Fields, counting the limit from the end.
func FieldsFromRight(s string, limit int) []string {
	var fields []string
	for s = strings.TrimRightFunc(s, IsSpace); s != ""; s = strings.TrimRightFunc(s, IsSpace) {
		rest := ""
		if len(fields) != limit {
			rest = strings.TrimRightFunc(s, func(r rune) bool { return !IsSpace(r) })
		}
		fields, s = append(fields, s[len(rest):]), rest
	}
	slices.Reverse(fields)
	return fields
}

// Split splits at a separator, at most limit times if limit >= 0.
func Split(s, separator string, limit int) []string {
	if limit < 0 || limit > len(s) {
		return strings.Split(s, separator)
	}
	return strings.SplitN(s, separator, limit+1)
}

// SplitFromRight is Split, searching from the end.
func SplitFromRight(s, separator string, limit int) []string {
	var parts []string
	for len(parts) != limit {
		i := strings.LastIndex(s, separator)
		if i < 0 {
			break
		}
		parts, s = append(parts, s[i+len(separator):]), s[:i]
	}
	parts = append(parts, s)
	slices.Reverse(parts)
	return parts
}

// The characters that end a line in a str, and in bytes.
const (
	LineEnds     = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"
	ByteLineEnds = "\n\r"
)

// Lines splits after each of the given line ends, and after "\r\n", at most limit times if limit >= 0.
func Lines(s, ends string, keepEnds bool, limit int) []string {
	var lines []string
	for s != "" {
		end := strings.IndexAny(s, ends)
		if end < 0 || len(lines) == limit {
			return append(lines, s)
		}
		_, size := utf8.DecodeRuneInString(s[end:])
		if strings.HasPrefix(s[end:], "\r\n") {
			size = 2
		}
		next := end + size
		if keepEnds {
			end = next
		}
		lines, s = append(lines, s[:end]), s[next:]
	}
	return lines
}

// ExpandTabs replaces each tab by spaces up to the next multiple of size.
func ExpandTabs(s string, size int) string {
	var out strings.Builder
	column := 0
	for _, r := range s {
		switch {
		case r == '\t' && size > 0:
			out.WriteString(strings.Repeat(" ", size-column%size))
			column = 0
		case r == '\t':
		case r == '\n' || r == '\r':
			out.WriteRune(r)
			column = 0
		default:
			out.WriteRune(r)
			column++
		}
	}
	return out.String()
}
