package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/text"
)

var (
	asciiIteratorType = object.NewIteratorType("str_ascii_iterator")
	strIteratorType   = object.NewIteratorType("str_iterator")
)

func strOf(v Value) *object.Str { return object.To[*object.Str](v) }

// StrArgument returns the text of an argument, which what names in the error.
func StrArgument(v Value, what string) string {
	s, ok := v.AsString()
	if !ok {
		name := v.TypeName()
		if v.IsNone() {
			name = "None"
		}
		panic(object.TypeError.Errorf("%smust be str, not %s", strings.TrimPrefix(what+" ", " "), name))
	}
	return s
}

// offset returns where a code point starts in the UTF-8 of s, or the end.
func offset(t *Thread, s *object.Str, index int) int {
	if s.IsASCII() {
		return index
	}
	return wideOffset(t, s, index)
}

func wideOffset(t *Thread, s *object.Str, index int) int {
	data := s.String()
	Scan.Count(t, min(index, s.Len()-index))
	at := 0
	if index <= s.Len()/2 {
		for range index {
			_, size := utf8.DecodeRuneInString(data[at:])
			at += size
		}
		return at
	}
	for range s.Len() - index {
		_, size := utf8.DecodeLastRuneInString(data[:len(data)-at])
		at += size
	}
	return len(data) - at
}

// detach copies a piece of a text if it would keep a far longer one alive, which nobody counts.
func detach(piece, whole string) string {
	if len(piece) > 1 && len(whole) > 128+4*len(piece) {
		return strings.Clone(piece)
	}
	return piece
}

func part(t *Thread, piece, whole string) Value { return NewStr(t, detach(piece, whole)) }

func strItem(t *Thread, args []Value) Value {
	str := strOf(args[0])
	i, s := subscript(t, args[1], "string indices must be integers, not '%s'")
	if !s.given() {
		i = Locate(i, str.Len(), "string index")
		s = span{i, i + 1, 1}
	}
	s, count := s.fit(str.Len())
	if s.step == 1 {
		piece := str.String()[offset(t, str, s.start):offset(t, str, s.start+count)]
		reserve(t, len(piece))
		return str.Piece(detach(piece, str.String()))
	}
	Scan.Charge(t, count)
	Move.Count(t, str.Len())
	if str.IsASCII() {
		reserve(t, count)
		return object.ASCII(pick(make([]byte, count), []byte(str.String()), s))
	}
	return NewStr(t, string(pick(make([]rune, count), Runes(t, str.String()), s)))
}

// Runes returns the code points of a text, which CPython has already.
func Runes(t *Thread, s string) []rune {
	t.Allocate(4 * len(s))
	Scan.Count(t, len(s))
	return []rune(s)
}

type strIterator struct {
	Kind
	rest string
}

func (it *strIterator) Walk(w *object.Walker) { w.Bytes(len(it.rest)) }

func (it *strIterator) Next(t *Thread) Value {
	_, size := utf8.DecodeRuneInString(it.rest)
	first := it.rest[:size]
	it.rest = it.rest[size:]
	switch size {
	case 0:
		return Value{}
	case 1:
		return object.Character(first[0])
	}
	return NewStr(t, strings.Clone(first))
}

func newStr(t *Thread, args []Value) Value {
	v, encoding, errors := args[1], args[2], args[3]
	switch {
	case v.Absent():
		return object.String("")
	case !encoding.Absent() || !errors.Absent():
		if v.Is(object.StrType) {
			panic(object.TypeError.Errorf("decoding str is not supported"))
		}
		data, ok := Data(t, v)
		if !ok {
			panic(object.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", v.TypeName()))
		}
		return decode(t, data, encoding, errors)
	}
	return t.StrValue(v)
}

func defineStr() {
	class := object.StrType
	class.Define("__new__(cls, /, object=?, encoding=?, errors=?)", newStr)
	class.Define("__len__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(strOf(args[0]).Len()) })
	class.Define("__hash__(self, /)", func(_ *Thread, args []Value) Value { return object.Int(strOf(args[0]).Hash()) })
	class.Define("__str__(self, /)", func(_ *Thread, args []Value) Value { return args[0].Native() })
	class.Define("__getitem__(self, key, /)", strItem)
	class.Define("__format__(self, format_spec, /)", formatBuiltin)
	class.Define("__iter__(self, /)", func(_ *Thread, args []Value) Value {
		if strOf(args[0]).IsASCII() {
			return object.Of(&strIterator{Kind{asciiIteratorType}, strOf(args[0]).String()})
		}
		return object.Of(&strIterator{Kind{strIteratorType}, strOf(args[0]).String()})
	})
	class.Define("__contains__(self, key, /)", func(t *Thread, args []Value) Value {
		needle, ok := args[1].AsString()
		if !ok {
			panic(object.TypeError.Errorf("'in <string>' requires string as left operand, not %s", args[1].TypeName()))
		}
		return object.Bool(index(t, strOf(args[0]).String(), needle) >= 0)
	})
	DefineConcatenation(class, func(t *Thread, x, y Value) Value { return t.Concat(strOf(x), strOf(y)) })
	DefineRepetition(class, func(t *Thread, self Value, count int64) Value {
		return object.String(repeatText(t, strOf(self).String(), count))
	})
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		other, ok := y.AsString()
		if !ok {
			return object.NotImplemented
		}
		return compareText(t, op, strOf(x).String(), other)
	})
	class.Define("__mod__(self, value, /)", func(t *Thread, args []Value) Value {
		return interpolate(t, strOf(args[0]).String(), args[1], false)
	})
	class.Define("format(self, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		return (&fields{positional: args[2:], named: args[1]}).expand(t, strOf(args[0]).String(), 0)
	})
	class.Define("format_map(self, mapping, /)", func(t *Thread, args []Value) Value {
		return (&fields{named: args[1], onlyNamed: true}).expand(t, strOf(args[0]).String(), 0)
	})
	class.Define("encode(self, /, encoding=?, errors=?)", func(t *Thread, args []Value) Value {
		return NewBytes(t, encode(t, args[0], args[1], args[2]))
	})
	class.Define("join(self, iterable, /)", joinStrs)
	class.Define("translate(self, table, /)", translate)
	class.DefineStatic("maketrans(x, y=?, z='', /)", makeTranslation)
	defineMethod := func(signature string, body textMethod) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, strOf(args[0]).String(), args[1:]) })
	}
	defineTextMethods(defineMethod, text.LineEnds)
	defineShortcuts()
	defineMethod("__repr__(self, /)", func(t *Thread, s string, _ []Value) Value {
		return NewStr(t, escaped(t, s, text.Quote, func(r rune) bool { return r == '\n' || unicode.IsPrint(r) }))
	})
	defineMethod("casefold(self, /)", byWords(text.Fold))
	defineMethod("isdecimal(self, /)", every(unicode.IsDigit))
	defineMethod("isnumeric(self, /)", every(text.IsNumeric))
	defineMethod("isidentifier(self, /)", predicate(text.IsIdentifier))
	defineMethod("isprintable(self, /)", predicate(func(s string) bool { return s == "" || text.All(s, unicode.IsPrint) }))
	class.Define("isascii(self, /)", func(_ *Thread, args []Value) Value { return object.Bool(strOf(args[0]).IsASCII()) })
}

func repeatText(t *Thread, s string, count int64) string {
	size := object.Times(count, len(s))
	reserve(t, size)
	return strings.Repeat(s, min(max(int(count), 0), size))
}

func compareText(t *Thread, op compile.Operator, x, y string) Value {
	Move.Charge(t, min(len(x), len(y)))
	return holds(op, strings.Compare(x, y))
}

// joined returns the items of join's argument.
func joined(t *Thread, iterable Value) []Value {
	if list, ok := iterable.Object().(*object.List); ok {
		t.Use(iterable, false)
		return list.Items
	}
	if !iterable.IsIterable() {
		panic(object.TypeError.Errorf("can only join an iterable"))
	}
	return Collect(t, iterable)
}

func joinStrs(t *Thread, args []Value) Value {
	separator, items := strOf(args[0]).String(), joined(t, args[1])
	size := object.Times(int64(len(items)-1), len(separator))
	for i, item := range items {
		s, ok := item.AsString()
		if !ok {
			panic(object.TypeError.Errorf("sequence item %d: expected str instance, %s found", i, item.TypeName()))
		}
		size += len(s)
	}
	reserve(t, size)
	Copy.Charge(t, 3*len(items))
	out := slices.Grow(make([]byte, 0, 128), size)
	for i, item := range items {
		if i > 0 {
			out = append(out, separator...)
		}
		out = append(out, strOf(item).String()...)
	}
	return object.Text(out)
}

func translate(t *Thread, args []Value) Value {
	var out Builder
	for _, r := range strOf(args[0]).String() {
		Scan.Charge(t, 1)
		to := translation(t, args[1], object.Int(int(r)))
		switch {
		case to.IsNone():
		case to.Is(object.StrType):
			out.Add(t, strOf(to).String())
		case to.Is(object.IntType):
			out.Add(t, character(clip(exactInt(to)), object.ValueError, "character mapping"))
		default:
			panic(object.TypeError.Errorf("character mapping must return integer, None or str"))
		}
	}
	return out.Str()
}

// translation returns what a table has for a code point, or else the code point.
func translation(t *Thread, table, code Value) Value {
	if dict, ok := table.Object().(*object.Dict); ok {
		return cmp.Or(dict.Get(t, code), code)
	}
	_ = t.Try(func() { code = t.GetItem(table, code) }, object.LookupError)
	return code
}

func makeTranslation(t *Thread, args []Value) Value {
	table := new(object.Dict)
	if args[1].Absent() {
		if args[0].Type() != object.DictType {
			panic(object.TypeError.Errorf("if you give only one argument to maketrans it must be a dict"))
		}
		for key, value := range DictOf(args[0]).All() {
			if key.Is(object.StrType) {
				if strOf(key).Len() != 1 {
					panic(object.ValueError.Errorf("string keys in translate table must be of length 1"))
				}
				key = ord(t, []Value{key})
			}
			look(t, object.Of(table)).Set(t, key, value)
		}
		return object.Of(table)
	}
	from, to := Runes(t, StrArgument(args[0], "maketrans() argument 1")), Runes(t, StrArgument(args[1], "maketrans() argument 2"))
	if len(from) != len(to) {
		panic(object.ValueError.Errorf("the first two maketrans arguments must have equal length"))
	}
	for i, r := range from {
		look(t, object.Of(table)).Set(t, object.Int(int(r)), object.Int(int(to[i])))
	}
	for _, r := range StrArgument(args[2], "maketrans() argument 3") {
		look(t, object.Of(table)).Set(t, object.Int(int(r)), object.None)
	}
	return object.Of(table)
}

// limit reads the most times to do something, where a negative number sets no limit.
func limit(t *Thread, v Value) int {
	n := int(t.Index(v))
	if n >= 0 {
		return n
	}
	return math.MaxInt
}
