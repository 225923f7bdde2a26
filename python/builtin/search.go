package builtin

import (
	"math"
	"strings"
	"unicode/utf8"

	"gilscope/python/object"
)

// A window is the part of a str or bytes between the start and the end that a search was given.
type window struct {
	text   string
	start  int  // its index in the whole
	bytes  bool // of bytes or a bytearray
	narrow bool // each byte is an item
	valid  bool // the start is not past the end
}

// windowOf reads (self, needle, start, end).
func windowOf(t *Thread, args []Value) window {
	start, end := bound(t, args[2], 0), bound(t, args[3], math.MaxInt)
	if s, ok := object.As[*object.Str](args[0]); ok {
		from, to := within(start, s.Len()), within(end, s.Len())
		return window{s.String()[offset(t, s, from):offset(t, s, max(from, to))], from, false, s.IsASCII(), max(start, from) <= to}
	}
	data, _ := Data(t, args[0])
	from, to := within(start, len(data)), within(end, len(data))
	return window{data[from:max(from, to)], from, true, true, max(start, from) <= to}
}

func (w window) needle(t *Thread, v Value, method string) string {
	if s, ok := v.AsString(); ok && !w.bytes {
		return s
	}
	if !w.bytes {
		return StrArgument(v, method+"() argument 1")
	}
	if data, ok := Data(t, v); ok {
		return data
	}
	if !v.HasIndex() {
		panic(object.TypeError.Errorf("argument should be integer or bytes-like object, not '%s'", v.TypeName()))
	}
	return string([]byte{byteOf(t, v, "byte")})
}

// length counts the items in a part of the window.
func (w window) length(s string) int {
	if w.narrow {
		return len(s)
	}
	return utf8.RuneCountInString(s)
}

// searched charges for looking through some bytes. Only a search for one byte goes at the speed of memory.
func searched(t *Thread, size int, needle string) {
	if len(needle) > 1 {
		size *= 14
	}
	Move.Charge(t, size)
}

func index(t *Thread, s, needle string) int {
	i := strings.Index(s, needle)
	searched(t, int(min(uint(i), uint(len(s))))+len(needle), needle)
	return i
}

func lastIndex(t *Thread, s, needle string) int {
	i := strings.LastIndex(s, needle)
	searched(t, len(s)-i, needle)
	return i
}

func finding(method string, find func(t *Thread, s, needle string) int, raises bool) object.Func {
	return func(t *Thread, args []Value) Value {
		w := windowOf(t, args)
		i := find(t, w.text, w.needle(t, args[1], method))
		switch {
		case i >= 0 && w.valid:
			return object.Int(w.start + w.length(w.text[:i]))
		case !raises:
			return object.Int(-1)
		case w.bytes:
			panic(object.ValueError.Errorf("subsection not found"))
		}
		panic(object.ValueError.Errorf("substring not found"))
	}
}

func countMatches(t *Thread, args []Value) Value {
	w := windowOf(t, args)
	needle := w.needle(t, args[1], "count")
	Move.Charge(t, 20*len(w.text))
	switch {
	case !w.valid:
		return object.Int(0)
	case needle == "":
		return object.Int(w.length(w.text) + 1)
	}
	return object.Int(strings.Count(w.text, needle))
}

func matchingEnd(method string, matches func(s, end string) bool) object.Func {
	return func(t *Thread, args []Value) Value {
		w, choices := windowOf(t, args), args[1:2]
		tuple, isTuple := object.As[*object.Tuple](args[1])
		if isTuple {
			choices = tuple.Items
		}
		for _, choice := range choices {
			end, ok := choice.AsString()
			if w.bytes {
				end, ok = Data(t, choice)
			}
			switch {
			case ok:
			case w.bytes:
				panic(object.TypeError.Errorf("%s first arg must be bytes or a tuple of bytes, not %s", method, choice.TypeName()))
			case isTuple:
				panic(object.TypeError.Errorf("tuple for %s must only contain str, not %s", method, choice.TypeName()))
			default:
				panic(object.TypeError.Errorf("%s first arg must be str or a tuple of str, not %s", method, choice.TypeName()))
			}
			Move.Charge(t, 100+len(end))
			if w.valid && matches(w.text, end) {
				return object.True
			}
		}
		return object.False
	}
}

func defineSearches() {
	const parameters = "(self, sub, start=None, end=None, /)"
	for _, class := range []*object.Type{object.StrType, object.BytesType, byteArrayType} {
		class.Define("find"+parameters, finding("find", index, false))
		class.Define("rfind"+parameters, finding("rfind", lastIndex, false))
		class.Define("index"+parameters, finding("index", index, true))
		class.Define("rindex"+parameters, finding("rindex", lastIndex, true))
		class.Define("count"+parameters, countMatches)
		class.Define("startswith"+parameters, matchingEnd("startswith", strings.HasPrefix))
		class.Define("endswith"+parameters, matchingEnd("endswith", strings.HasSuffix))
	}
}
