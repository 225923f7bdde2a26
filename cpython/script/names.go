package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gilscope/python/syntax"
	"gilscope/sim/spec"
)

// reserved is the builtins that a global must not hide, Python 2's own keywords
// and the variables of the generated functions.
const reserved = `abs all any ascii basestring bin bool bytearray bytes callable chr classmethod compile complex delattr dict dir
	divmod enumerate eval filter float format frozenset getattr globals hasattr hash help hex id input int isinstance
	issubclass iter len list locals long map max memoryview min next object oct open ord pow property repr reversed round
	set setattr slice sorted staticmethod str sum super tuple type unicode vars xrange zip
	exec print me sometimes thread unit program inherited`

// A namer turns users' names into identifiers that every Python accepts and that hide nothing.
type namer struct {
	taken   map[string]bool
	given   map[[2]string]string
	clashes map[string]int // by stem
}

func newNamer(runtime []definition) namer {
	n := namer{map[string]bool{}, map[[2]string]string{}, map[string]int{}}
	for word := range strings.FieldsSeq(reserved) {
		n.taken[word] = true
	}
	for _, d := range runtime {
		for _, name := range d.names {
			n.taken[name] = true
		}
	}
	return n
}

// of returns the identifier of the thing of that kind and name, the same each time.
func (n namer) of(kind, name string) string {
	key := [2]string{kind, name}
	if n.given[key] == "" {
		n.given[key] = n.fresh(kind, name)
	}
	return n.given[key]
}

// fresh returns an identifier that nothing else has.
func (n namer) fresh(kind, name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := strings.Join(words, "_")
	switch {
	case stem == "" || stem[0] <= '9':
		stem = kind + stem
	case n.taken[stem] || syntax.IsKeyword(stem):
		stem = stem + "_" + kind
	}
	identifier := stem
	for n.taken[identifier] || syntax.IsKeyword(identifier) {
		n.clashes[stem]++
		identifier = stem + strconv.Itoa(n.clashes[stem]+1)
	}
	n.taken[identifier] = true
	return identifier
}

// text writes users' text as a string literal.
func text(s string) string {
	var literal strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			literal.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			literal.WriteRune(r)
		default:
			fmt.Fprintf(&literal, `\U%08x`, r)
		}
	}
	return `u"` + literal.String() + `"`
}

// seconds writes a float, so that Python 2 divides it as Python 3 does.
func seconds(d spec.Duration) string {
	number := strconv.FormatFloat(float64(d)/1e9, 'f', -1, 64)
	if !strings.Contains(number, ".") {
		number += ".0"
	}
	return number
}

// call writes a call, less any argument that is empty.
func call(function string, arguments ...string) string {
	var given []string
	for _, argument := range arguments {
		if argument != "" {
			given = append(given, argument)
		}
	}
	return function + "(" + strings.Join(given, ", ") + ")"
}

// option writes a keyword argument, or nothing for a zero value.
func option[T comparable](key string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	switch value := any(value).(type) {
	case bool:
		return key + "=True"
	case spec.Duration:
		return key + "=" + seconds(value)
	}
	return fmt.Sprint(key, "=", value)
}
