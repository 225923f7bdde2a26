package builtin

import (
	"encoding/hex"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/text"
)

var bytesIteratorType = object.NewIteratorType("bytes_iterator")

// Data returns what a bytes or a bytearray holds now.
func Data(t *Thread, v Value) (string, bool) {
	if b, ok := object.As[*object.Bytes](v); ok {
		return b.Data, true
	}
	if b, ok := object.As[*byteArray](v); ok {
		Move.Count(t, len(b.data))
		return string(b.data), true
	}
	return "", false
}

// DataArgument is Data for a value that must have some.
func DataArgument(t *Thread, v Value) string {
	data, ok := Data(t, v)
	if !ok {
		panic(object.TypeError.Errorf("a bytes-like object is required, not '%s'", v.TypeName()))
	}
	return data
}

func byteOf(t *Thread, v Value, noun string) byte {
	n := clip(t.IndexValue(v))
	if n < 0 || n > 255 {
		panic(object.ValueError.Errorf("%s must be in range(0, 256)", noun))
	}
	return byte(n)
}

// collectBytes returns the bytes of a bytes-like object or of an iterable of numbers, for the named type.
func collectBytes(t *Thread, v Value, typeName string) string {
	if data, ok := Data(t, v); ok {
		return data
	}
	if !v.IsIterable() || v.Is(object.StrType) {
		panic(object.TypeError.Errorf("cannot convert '%s' object to %s", v.TypeName(), typeName))
	}
	var out Builder
	for item := range t.Each(v) {
		out.Add(t, string([]byte{byteOf(t, item, strings.TrimSuffix(typeName, "array"))}))
	}
	return out.String()
}

// initialBytes reads (source, encoding, errors).
func initialBytes(t *Thread, args []Value, typeName string) string {
	source := args[0]
	switch {
	case source.Absent():
		return ""
	case source.Is(object.StrType) && args[1].Absent():
		panic(object.TypeError.Errorf("string argument without an encoding"))
	case source.Is(object.StrType):
		return encode(t, source, args[1], args[2])
	case !args[1].Absent():
		panic(object.TypeError.Errorf("encoding without a string argument"))
	case source.Type().Has("__bytes__"):
		return DataArgument(t, t.CallSpecial(source, "__bytes__"))
	case !source.HasIndex():
		return collectBytes(t, source, typeName)
	}
	size := t.Index(source)
	if size < 0 {
		panic(object.ValueError.Errorf("negative count"))
	}
	return repeatText(t, "\x00", size)
}

// privateUse is where widen moves the bytes that are letters, digits or spaces only in Unicode.
const privateUse = 0xe000

// widen returns a text on which the methods of str do what those of bytes do on data.
func widen(t *Thread, data string) string {
	Scan.Count(t, len(data))
	special := func(r rune) bool { return r >= utf8.RuneSelf || r >= 0x1c && r <= 0x1f }
	if !strings.ContainsFunc(data, special) {
		return data
	}
	t.Allocate(3 * len(data))
	wide := make([]byte, 0, 2*len(data))
	for _, c := range []byte(data) {
		r := rune(c)
		if special(r) {
			r += privateUse
		}
		wide = utf8.AppendRune(wide, r)
	}
	return string(wide)
}

// Narrow returns the low byte of each code point.
func Narrow(s string) string {
	if text.IsASCII(s) {
		return s
	}
	data := make([]byte, 0, len(s))
	for _, r := range s {
		data = append(data, byte(r))
	}
	return string(data)
}

// asText makes a method of bytes from one of str.
func asText(body textMethod, of func(*Thread, string) Value) object.Func {
	return func(t *Thread, args []Value) Value {
		wide := make([]Value, len(args))
		for i, v := range args {
			wide[i] = v
			if _, ok := Data(t, v); ok || v.Is(object.StrType) && v != object.Character(' ') { // the default of fillchar
				wide[i] = object.String(widen(t, DataArgument(t, v)))
			}
		}
		result := body(t, strOf(wide[0]).String(), wide[1:])
		switch result.Type() {
		case object.StrType:
			return of(t, Narrow(strOf(result).String()))
		case object.ListType, object.TupleType:
			items := *itemsOf(result)
			for i, item := range items {
				items[i] = of(t, Narrow(strOf(item).String()))
			}
		}
		return result
	}
}

// defineAnyBytes defines what bytes and bytearrays share.
func defineAnyBytes(class *object.Type, of func(*Thread, string) Value) {
	defineTextMethods(func(signature string, body textMethod) { class.Define(signature, asText(body, of)) }, text.ByteLineEnds)
	method := func(signature string, body textMethod) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, DataArgument(t, args[0]), args[1:]) })
	}
	method("isascii(self, /)", predicate(text.IsASCII))
	method("decode(self, /, encoding=?, errors=?)", func(t *Thread, data string, args []Value) Value {
		return decode(t, data, args[0], args[1])
	})
	method("hex(self, /, sep=?, bytes_per_sep=1)", toHex)
	method("translate(self, table, /, delete=?)", func(t *Thread, data string, args []Value) Value {
		return of(t, translateBytes(t, data, args[0], args[1]))
	})
	class.DefineStatic("maketrans(frm, to, /)", makeByteTable)
	method("__iter__(self, /)", func(_ *Thread, data string, _ []Value) Value {
		return object.Of(&bytesIterator{Kind{bytesIteratorType}, data})
	})
	method("__contains__(self, key, /)", func(t *Thread, data string, args []Value) Value {
		if args[0].HasIndex() {
			return object.Bool(index(t, data, string([]byte{byteOf(t, args[0], "byte")})) >= 0)
		}
		return object.Bool(index(t, data, DataArgument(t, args[0])) >= 0)
	})
	method("__mod__(self, value, /)", func(t *Thread, data string, args []Value) Value {
		return of(t, Narrow(t.Str(interpolate(t, text.FromLatin1(data), args[0], true))))
	})
	method("join(self, iterable_of_bytes, /)", func(t *Thread, separator string, args []Value) Value {
		var out Builder
		for i, item := range joined(t, args[0]) {
			data, ok := Data(t, item)
			if !ok {
				panic(object.TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", i, item.TypeName()))
			}
			Copy.Charge(t, 3)
			out.Add(t, separator[:min(i, 1)*len(separator)], data)
		}
		return of(t, out.String())
	})
	method("__add__(self, value, /)", func(t *Thread, data string, args []Value) Value {
		if args[0].Type().IsClass() && args[0].Type().Has("__radd__") {
			return object.NotImplemented
		}
		return of(t, data+concatenated(t, class, args[0]))
	})
	DefineRepetition(class, func(t *Thread, self Value, count int64) Value {
		return of(t, repeatText(t, DataArgument(t, self), count))
	})
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		other, ok := Data(t, y)
		if !ok {
			return object.NotImplemented
		}
		return compareText(t, op, DataArgument(t, x), other)
	})
	class.DefineClassMethod("fromhex(cls, string, /)", func(t *Thread, args []Value) Value {
		return construct(t, args[0], of(t, fromHex(t, StrArgument(args[1], "fromhex() argument"))))
	})
}

// concatenated returns the bytes that are added to an instance of a class.
func concatenated(t *Thread, class *object.Type, y Value) string {
	data, ok := Data(t, y)
	if !ok {
		panic(object.TypeError.Errorf("can't concat %s to %s", y.TypeName(), class.Name))
	}
	return data
}

func toHex(t *Thread, data string, args []Value) Value {
	separator := ""
	if !args[0].Absent() {
		if t.Len(args[0]) != 1 {
			panic(object.ValueError.Errorf("sep must be length 1."))
		}
		separator = string(rune(ord(t, args[:1]).Int()))
	}
	group := clip(t.IndexValue(args[1]))
	reserve(t, object.Times(int64(len(data)), 2+len(separator)))
	Scan.Charge(t, len(data))
	var out []byte
	for i := range len(data) {
		if i > 0 && (group > 0 && (len(data)-i)%group == 0 || group < 0 && i%-group == 0) {
			out = append(out, separator...)
		}
		out = hex.AppendEncode(out, []byte{data[i]})
	}
	return object.String(string(out))
}

func fromHex(t *Thread, s string) string {
	Scan.Charge(t, len(s))
	var data []byte
	for i := 0; i < len(s); i++ {
		if strings.IndexByte(" \t\n\r\v\f", s[i]) >= 0 {
			continue
		}
		for j := i; j < i+2; j++ {
			if j == len(s) || strings.IndexByte("0123456789abcdefABCDEF", s[j]) < 0 {
				panic(object.ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", j))
			}
		}
		data, _ = hex.AppendDecode(data, []byte(s[i:i+2]))
		i++
	}
	return string(data)
}

func translateBytes(t *Thread, data string, table, deleted Value) string {
	var drops [256]bool
	if !deleted.Absent() {
		for _, c := range []byte(DataArgument(t, deleted)) {
			drops[c] = true
		}
	}
	to := everyByte()
	if table.Given() {
		to = []byte(DataArgument(t, table))
	}
	if len(to) != 256 {
		panic(object.ValueError.Errorf("translation table must be 256 characters long"))
	}
	Scan.Charge(t, len(data))
	out := make([]byte, 0, len(data))
	for _, c := range []byte(data) {
		if !drops[c] {
			out = append(out, to[c])
		}
	}
	return string(out)
}

func everyByte() []byte {
	table := make([]byte, 256)
	for c := range table {
		table[c] = byte(c)
	}
	return table
}

func makeByteTable(t *Thread, args []Value) Value {
	from, to, table := DataArgument(t, args[0]), DataArgument(t, args[1]), everyByte()
	if len(from) != len(to) {
		panic(object.ValueError.Errorf("maketrans arguments must have same length"))
	}
	Scan.Charge(t, len(from))
	for i := range len(from) {
		table[from[i]] = to[i]
	}
	return NewBytes(t, string(table))
}

type bytesIterator struct {
	Kind
	rest string
}

func (it *bytesIterator) Walk(w *object.Walker) { w.Bytes(len(it.rest)) }

func (it *bytesIterator) Next(*Thread) Value {
	if it.rest == "" {
		return Value{}
	}
	first := it.rest[0]
	it.rest = it.rest[1:]
	return object.Int(int(first))
}

func showBytes(t *Thread, v Value) string {
	return "b" + escaped(t, DataArgument(t, v), text.QuoteBytes, func(r rune) bool { return r == '\n' || r >= ' ' && r <= '~' })
}

func defineBytes() {
	class := object.BytesType
	defineAnyBytes(class, NewBytes)
	class.Define("__new__(cls, /, source=?, encoding=?, errors=?)", func(t *Thread, args []Value) Value {
		return NewBytes(t, initialBytes(t, args[1:], "bytes"))
	})
	class.Define("__len__(self, /)", func(t *Thread, args []Value) Value { return object.Int(len(DataArgument(t, args[0]))) })
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value { return NewStr(t, showBytes(t, args[0])) })
	class.Define("__hash__(self, /)", func(t *Thread, args []Value) Value {
		data := DataArgument(t, args[0])
		Move.Charge(t, 10*len(data))
		return object.Int(int64(crc32.ChecksumIEEE([]byte(data))))
	})
	class.Define("__getitem__(self, key, /)", func(t *Thread, args []Value) Value {
		data := DataArgument(t, args[0])
		i, s := subscript(t, args[1], "byte indices must be integers or slices, not %s")
		if !s.given() {
			return object.Int(int(data[Locate(i, len(data), "index")]))
		}
		s, count := s.fit(len(data))
		if s.step == 1 {
			return NewBytes(t, detach(data[s.start:s.start+count], data))
		}
		Scan.Charge(t, count)
		return NewBytes(t, string(pick(make([]byte, count), []byte(data), s)))
	})
}
