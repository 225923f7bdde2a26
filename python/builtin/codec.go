package builtin

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gilscope/python/object"
	"gilscope/python/text"
)

// A codec is an encoding, whose characters are those below a limit.
type codec struct {
	name  string
	limit rune
}

var utf8Codec = codec{"utf-8", utf8.MaxRune + 1}

// codecOf reads the arguments encoding and errors, which may be absent.
func codecOf(method string, encoding, errors Value) (c codec, handler string) {
	handler = "strict"
	if !errors.Absent() {
		handler = StrArgument(errors, method+"() argument 'errors'")
	}
	if encoding.Absent() {
		return utf8Codec, handler
	}
	name := StrArgument(encoding, method+"() argument 'encoding'")
	switch strings.ReplaceAll(strings.ToLower(name), "_", "-") {
	case "utf-8", "utf8":
		return utf8Codec, handler
	case "ascii", "us-ascii":
		return codec{"ascii", 128}, handler
	case "latin-1", "latin1", "iso-8859-1", "iso8859-1":
		return codec{"latin-1", 256}, handler
	}
	panic(object.Refuse("%s(%.40s)", method, text.Quote(name)))
}

func encode(t *Thread, str, encoding, errors Value) string {
	c, handler := codecOf("encode", encoding, errors)
	if c == utf8Codec || strOf(str).IsASCII() {
		return strOf(str).String()
	}
	var out Builder
	runes := Runes(t, strOf(str).String())
	for i, r := range runes {
		Scan.Charge(t, 1)
		switch {
		case r < c.limit:
			out.Add(t, string([]byte{byte(r)}))
		case handler == "ignore":
		case handler == "replace":
			out.Add(t, "?")
		case handler == "backslashreplace":
			out.Add(t, text.Escape(r))
		case handler == "xmlcharrefreplace":
			out.Add(t, fmt.Sprintf("&#%d;", r))
		case handler == "strict":
			end := i
			for end < len(runes) && runes[end] >= c.limit {
				end++
			}
			panic(c.fault(str, "'"+text.Escape(r)+"'", i, end, c.tooLarge()))
		default:
			panic(object.Refuse("encode(errors=%.40s)", text.Quote(handler)))
		}
	}
	return out.String()
}

func (c codec) tooLarge() string { return fmt.Sprintf("ordinal not in range(%d)", c.limit) }

// fault returns the error for a part of a str or bytes, whose first item is shown as given.
func (c codec) fault(whole Value, first string, start, end int, reason string) *object.Exception {
	class, verb, noun := object.UnicodeDecodeError, "decode", "byte"
	if whole.Is(object.StrType) {
		class, verb, noun = object.UnicodeEncodeError, "encode", "character"
	}
	place := fmt.Sprintf("%s %s in position %d", noun, first, start)
	if end > start+1 {
		place = fmt.Sprintf("%ss in position %d-%d", noun, start, end-1)
	}
	e := class.Errorf("'%s' codec can't %s %s: %s", c.name, verb, place, reason)
	e.Set("encoding", object.String(c.name))
	e.Set("object", whole)
	e.Set("start", object.Int(start))
	e.Set("end", object.Int(end))
	e.Set("reason", object.String(reason))
	return e
}

// next returns the size of the first character of data, or of the bytes that are not one and why.
func (c codec) next(data string) (size int, reason string) {
	_, size = utf8.DecodeRuneInString(data)
	switch {
	case data[0] < utf8.RuneSelf || c == utf8Codec && size > 1:
		return size, ""
	case c != utf8Codec:
		return 1, c.tooLarge()
	case utf8.FullRuneInString(data[:1]):
		return 1, "invalid start byte"
	case !utf8.FullRuneInString(data):
		return len(data), "unexpected end of data"
	}
	for !utf8.FullRuneInString(data[:size+1]) {
		size++
	}
	return size, "invalid continuation byte"
}

func decode(t *Thread, data string, encoding, errors Value) Value {
	c, handler := codecOf("decode", encoding, errors)
	switch {
	case c.limit == 256:
		return NewStr(t, text.FromLatin1(data))
	case text.IsASCII(data) || c == utf8Codec && utf8.ValidString(data):
		return NewStr(t, data)
	}
	var out Builder
	for i := 0; i < len(data); {
		Scan.Charge(t, 1)
		size, reason := c.next(data[i:])
		switch {
		case reason == "":
			out.Add(t, data[i:i+size])
		case handler == "ignore":
		case handler == "replace":
			out.Add(t, string(utf8.RuneError))
		case handler == "backslashreplace":
			out.Add(t, text.ToASCII(text.FromLatin1(data[i:i+size])))
		case handler == "strict":
			panic(c.fault(object.NewBytes(data), fmt.Sprintf("%#x", data[i]), i, i+size, reason))
		default:
			panic(object.Refuse("decode(errors=%.40s)", text.Quote(handler)))
		}
		i += size
	}
	return out.Str()
}
