package words

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"syscall"
)

// placeholder matches {1} and {1:format} in a catalogue's wording.
var placeholder = regexp.MustCompile(`\{([1-9])(?::([^{}]+))?\}`)

// systemErrors are the failures of a file that users meet most. Others stay in the system's words.
var systemErrors = map[syscall.Errno]ID{
	syscall.ENOENT: "words.no_such_file",
	syscall.EACCES: "words.permission_denied",
	syscall.EISDIR: "words.is_directory",
	syscall.ENOSPC: "words.disk_full",
}

// In words the message in a language, or in English if that catalogue lacks it. An unknown id says nothing.
func (m Message) In(language Language) string {
	found := lookup(language, m.ID)
	if found == nil {
		found = lookup(English, m.ID)
	}
	// One pass, so a name that looks like a placeholder stays as it is.
	return placeholder.ReplaceAllStringFunc(found.wording(language, m.Values), func(mark string) string {
		i := int(mark[1] - '1')
		if i >= len(m.Values) {
			return mark
		}
		return language.format(m.Values[i], strings.Trim(mark[2:], ":}"))
	})
}

// Say words a message at once.
func (l Language) Say(id ID, values ...any) string { return New(id, values...).In(l) }

// Each words several messages.
func (l Language) Each(messages []Message) (texts []string) {
	for _, m := range messages {
		texts = append(texts, m.In(l))
	}
	return texts
}

// Of words a value, such as an error. What carries no message stays as it is.
func (l Language) Of(value any) string { return l.format(value, "") }

func (l Language) format(value any, verb string) string {
	switch typed := value.(type) {
	case Phrase:
		value = typed.In(l)
	case syscall.Errno:
		value = cmp.Or(l.Say(systemErrors[typed]), typed.Error())
	case interface{ Seconds() float64 }:
		value = FormatSeconds(typed.Seconds())
	}
	if verb == "," {
		return grouped(fmt.Sprint(value))
	}
	return fmt.Sprintf("%"+cmp.Or(verb, "v"), value)
}

// FormatSeconds writes a length of time with three significant digits and a unit.
func FormatSeconds(seconds float64) string {
	value := seconds * 1e9
	for _, unit := range [...]string{"ns", "µs", "ms"} {
		if math.Abs(value) < 999.5 {
			return FormatNumber(value) + " " + unit
		}
		value /= 1000
	}
	return FormatNumber(value) + " s"
}

// FormatNumber writes three significant digits, and never an exponent.
func FormatNumber(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64) // it parses what it wrote
	if math.Abs(rounded) >= 1000 {
		return FormatCount(int64(rounded))
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// FormatCount writes every digit, in groups of three.
func FormatCount(n int64) string { return grouped(strconv.FormatInt(n, 10)) }

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
