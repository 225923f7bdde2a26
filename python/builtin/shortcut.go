package builtin

import (
	"strings"

	"gilscope/python/object"
	"gilscope/python/text"
)

// shortText is the most bytes that a shortcut takes.
const shortText = 128

// shortcut gives a method of str a way that allocates less, for short ASCII. That returns the zero Value to decline.
func shortcut(name string, try func(t *Thread, s *object.Str, args []Value) Value) {
	method := object.To[*object.Native](object.StrType.Lookup(name))
	general := method.Func
	method.Func = func(t *Thread, args []Value) Value {
		s, ok := args[0].Object().(*object.Str)
		if !ok || !s.IsASCII() || s.Len() > shortText {
			return general(t, args)
		}
		result := try(t, s, args[1:])
		if result.Absent() {
			return general(t, args)
		}
		return result
	}
}

// changingCase flips the case of the 26 letters from first.
func changingCase(first byte) func(*Thread, *object.Str, []Value) Value {
	return func(t *Thread, s *object.Str, _ []Value) Value {
		Scan.Charge(t, s.Len())
		reserve(t, s.Len())
		var buffer [shortText]byte
		data, changed := buffer[:copy(buffer[:], s.String())], false
		for i, c := range data {
			if c-first < 26 {
				data[i], changed = c^('a'-'A'), true
			}
		}
		if !changed {
			return object.Of(s)
		}
		return object.ASCII(data)
	}
}

func defineShortcuts() {
	shortcut("upper", changingCase('a'))
	shortcut("lower", changingCase('A'))
	shortcut("split", func(t *Thread, s *object.Str, args []Value) Value {
		if !args[0].IsNone() || args[1] != object.Int(-1) {
			return Value{}
		}
		var buffer [shortText / 2]string
		return listParts(t, text.CollectFields(buffer[:0], s.String(), -1), s.String())
	})
	shortcut("strip", func(t *Thread, s *object.Str, args []Value) Value {
		characters, ok := args[0].AsString()
		if args[0].IsNone() {
			characters = " \t\n\r\v\f\x1c\x1d\x1e\x1f"
		} else if !ok || len(characters) > shortText {
			return Value{}
		}
		rest := s.String()
		for rest != "" && strings.IndexByte(characters, rest[0]) >= 0 {
			rest = rest[1:]
		}
		for rest != "" && strings.IndexByte(characters, rest[len(rest)-1]) >= 0 {
			rest = rest[:len(rest)-1]
		}
		Scan.Charge(t, s.Len()-len(rest))
		if len(rest) == s.Len() {
			return object.Of(s)
		}
		return s.Piece(rest)
	})
}
