package pure

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gilscope/python/builtin"
	"gilscope/python/libm"
	"gilscope/python/object"
)

func fillJSON(m *object.Module) {
	m.Define("write(o, default, indent, item_separator, key_separator, sort_keys, skipkeys, ensure_ascii, allow_nan, /)",
		func(t *Thread, args []Value) Value {
			w := jsonWriter{
				t: t, fallback: args[1], indent: args[2], comma: t.Str(args[3]), colon: t.Str(args[4]),
				sorts: t.Truth(args[5]), skips: t.Truth(args[6]), ascii: t.Truth(args[7]), allowsNaN: t.Truth(args[8]),
			}
			w.write(args[0], 0)
			return w.Str()
		})
	m.Define("read(s, idx, error, strict, object_hook, object_pairs_hook, parse_float, parse_int, parse_constant, /)",
		func(t *Thread, args []Value) Value {
			r := jsonReader{
				t: t, whole: builtin.StrArgument(args[0], "first argument"), errorClass: args[2], strict: t.Truth(args[3]),
				ofDict: args[4], ofPairs: args[5], ofFloat: args[6], ofInt: args[7], ofConstant: args[8],
			}
			r.rest = t.Str(t.GetItem(args[0].Native(), object.Of(&object.Slice{Start: args[1], Stop: object.None, Step: object.None})))
			builtin.Scan.Charge(t, len(r.rest))
			v := r.value()
			return object.NewTuple(v, r.position(r.rest))
		})
}

// The characters that have a short escape, and the letters that stand for them.
const (
	jsonEscaped = "\"\\\b\f\n\r\t/"
	jsonEscapes = `"\bfnrt/`
)

type jsonWriter struct {
	builtin.Builder
	t                              *Thread
	fallback, indent               Value
	comma, colon                   string
	sorts, skips, ascii, allowsNaN bool
	within                         []Value
}

// scalar returns the text of None, a bool or a number, and otherwise "".
func (w *jsonWriter) scalar(v Value) string {
	x, isFloat := v.AsFloat()
	switch {
	case v.IsNone():
		return "null"
	case v.IsBool():
		return strconv.FormatBool(v == object.True)
	case v.Is(object.IntType):
		return builtin.IntText(w.t, v)
	case !isFloat:
		return ""
	case libm.Finite(x):
		return builtin.FloatText(w.t, x)
	case !w.allowsNaN:
		panic(object.ValueError.Errorf("Out of range float values are not JSON compliant: %s", w.t.Repr(v)))
	case math.IsNaN(x):
		return "NaN"
	case x > 0:
		return "Infinity"
	}
	return "-Infinity"
}

func (w *jsonWriter) quote(s string) {
	builtin.Scan.Charge(w.t, len(s))
	w.Add(w.t, `"`)
	for {
		i := strings.IndexFunc(s, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || w.ascii && r > '~' })
		if i < 0 {
			w.Add(w.t, s, `"`)
			return
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		w.Add(w.t, s[:i])
		s = s[i+size:]
		short := strings.IndexRune(jsonEscaped, r)
		if short >= 0 {
			w.Add(w.t, `\`, jsonEscapes[short:short+1])
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			w.Add(w.t, fmt.Sprintf(`\u%04x`, unit))
		}
	}
}

func (w *jsonWriter) write(v Value, level int) {
	t := w.t
	builtin.Make.Charge(t, 2)
	if s, ok := v.AsString(); ok {
		w.quote(s)
		return
	}
	s := w.scalar(v)
	if s != "" {
		w.Add(t, s)
		return
	}
	if slices.Contains(w.within, v) {
		panic(object.ValueError.Errorf("Circular reference detected"))
	}
	t.Enter()
	w.within = append(w.within, v)
	switch {
	case v.Is(object.ListType) || v.Is(object.TupleType):
		items := builtin.Collect(t, v)
		w.sequence("[", "]", len(items), level, func(i int) { w.write(items[i], level+1) })
	case v.Is(object.DictType):
		w.dict(v, level)
	default:
		w.write(t.Call(w.fallback, v), level)
	}
	w.within = w.within[:len(w.within)-1]
	t.Leave()
}

func (w *jsonWriter) sequence(opening, closing string, count, level int, item func(i int)) {
	newLine := func(level int) {
		if w.indent.Given() {
			w.Add(w.t, "\n")
			for range level {
				w.Add(w.t, w.t.Str(w.indent))
			}
		}
	}
	w.Add(w.t, opening)
	for i := range count {
		if i > 0 {
			w.Add(w.t, w.comma)
		}
		newLine(level + 1)
		item(i)
	}
	if count > 0 {
		newLine(level)
	}
	w.Add(w.t, closing)
}

func (w *jsonWriter) dict(v Value, level int) {
	t := w.t
	t.Use(v, false)
	pairs := t.Collect(t.CallMethod(v, "items"))
	if w.sorts {
		builtin.Sort(t, pairs, object.None, false)
	}
	var keys []string
	var values []Value
	for _, pair := range pairs {
		key := t.GetItem(pair, object.Int(0))
		name, ok := key.AsString()
		if !ok {
			name = w.scalar(key)
		}
		switch {
		case ok || name != "":
			keys, values = append(keys, name), append(values, t.GetItem(pair, object.Int(1)))
		case !w.skips:
			panic(object.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", key.TypeName()))
		}
	}
	w.sequence("{", "}", len(keys), level, func(i int) {
		w.quote(keys[i])
		w.Add(t, w.colon)
		w.write(values[i], level+1)
	})
}

type jsonReader struct {
	t           *Thread
	whole, rest string
	errorClass  Value
	strict      bool
	// The hooks may be None.
	ofDict, ofPairs, ofFloat, ofInt, ofConstant Value
}

func (r *jsonReader) position(rest string) Value {
	return object.Int(utf8.RuneCountInString(r.whole[:len(r.whole)-len(rest)]))
}

// fault returns an error about the place at which rest is left.
func (r *jsonReader) fault(rest, message string) *object.Exception {
	return object.To[*object.Exception](r.t.Call(r.errorClass, object.String(message), object.String(r.whole), r.position(rest)))
}

func (r *jsonReader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *jsonReader) skipSpace() { r.rest = strings.TrimLeft(r.rest, " \t\n\r") }

var jsonNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?`)

// convert makes a number by a hook, or else by its type.
func (r *jsonReader) convert(hook Value, class *object.Type, s string) Value {
	if !hook.Given() {
		hook = object.Of(class)
	}
	return r.t.Call(hook, object.String(s))
}

func (r *jsonReader) value() Value {
	builtin.Make.Charge(r.t, 1)
	switch {
	case r.take(`"`):
		return r.text()
	case r.take("["):
		var items []Value
		r.sequence("]", "array", func() { items = r.t.Append(items, r.value()) })
		return object.NewList(items)
	case r.take("{"):
		return r.dict()
	case r.take("null"):
		return object.None
	case r.take("true"):
		return object.True
	case r.take("false"):
		return object.False
	}
	for _, name := range []string{"NaN", "Infinity", "-Infinity"} {
		if r.take(name) {
			return r.convert(r.ofConstant, object.FloatType, name)
		}
	}
	digits := jsonNumber.FindString(r.rest)
	r.take(digits)
	switch {
	case digits == "":
		panic(r.fault(r.rest, "Expecting value"))
	case strings.ContainsAny(digits, ".eE"):
		return r.convert(r.ofFloat, object.FloatType, digits)
	}
	return r.convert(r.ofInt, object.IntType, digits)
}

func (r *jsonReader) sequence(closing, noun string, item func()) {
	r.t.Enter()
	r.skipSpace()
	for more := !r.take(closing); more; {
		item()
		r.skipSpace()
		comma := r.rest
		more = r.take(",")
		if !more && !r.take(closing) {
			panic(r.fault(r.rest, "Expecting ',' delimiter"))
		}
		if more {
			r.skipSpace()
		}
		if more && r.take(closing) {
			panic(r.fault(comma, "Illegal trailing comma before end of "+noun))
		}
	}
	r.t.Leave()
}

func (r *jsonReader) dict() Value {
	t, dict := r.t, new(object.Dict)
	var pairs []Value
	r.sequence("}", "object", func() {
		if !r.take(`"`) {
			panic(r.fault(r.rest, "Expecting property name enclosed in double quotes"))
		}
		key := r.text()
		r.skipSpace()
		if !r.take(":") {
			panic(r.fault(r.rest, "Expecting ':' delimiter"))
		}
		r.skipSpace()
		t.Spend(2 * t.Costs.Lookup)
		if r.ofPairs.Given() {
			pairs = t.Append(pairs, builtin.Tuple(t, key, r.value()))
		} else {
			dict.Set(t, key, r.value())
		}
	})
	if r.ofPairs.Given() {
		return t.Call(r.ofPairs, object.NewList(pairs))
	}
	return builtin.Key(t, r.ofDict, object.Of(dict))
}

// text reads a string, after its opening quote.
func (r *jsonReader) text() Value {
	opening := r.whole[len(r.whole)-len(r.rest)-1:]
	var out strings.Builder
	for {
		i := strings.IndexFunc(r.rest, func(c rune) bool { return c == '"' || c == '\\' || c < ' ' && r.strict })
		if i < 0 || r.rest[i:] == `\` {
			panic(r.fault(opening, "Unterminated string starting at"))
		}
		out.WriteString(r.rest[:i])
		r.rest = r.rest[i:]
		switch {
		case r.take(`"`):
			return builtin.NewStr(r.t, out.String())
		case r.rest[0] != '\\':
			panic(r.fault(r.rest, "Invalid control character at"))
		case r.rest[1] == 'u':
			out.WriteRune(r.codePoint())
		case strings.IndexByte(jsonEscapes, r.rest[1]) >= 0:
			out.WriteByte(jsonEscaped[strings.IndexByte(jsonEscapes, r.rest[1])])
			r.rest = r.rest[2:]
		default:
			panic(r.fault(r.rest, `Invalid \escape`))
		}
	}
}

// codePoint reads \uXXXX, or two of them that make a pair.
func (r *jsonReader) codePoint() rune {
	unit := func() rune {
		n, err := strconv.ParseUint(r.rest[2:min(6, len(r.rest))], 16, 16)
		if err != nil || len(r.rest) <= 6 {
			panic(r.fault(r.rest[1:], `Invalid \uXXXX escape`))
		}
		r.rest = r.rest[6:]
		return rune(n)
	}
	first := unit()
	if !utf16.IsSurrogate(first) {
		return first
	}
	if strings.HasPrefix(r.rest, `\u`) {
		joined := utf16.DecodeRune(first, unit())
		if joined != utf8.RuneError {
			return joined
		}
	}
	panic(object.Refuse("chr(%#x)", first))
}
