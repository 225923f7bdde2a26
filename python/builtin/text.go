package builtin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gilscope/python/object"
	"gilscope/python/text"
)

// A textMethod is a method of str. Through asText it serves bytes too.
type textMethod func(t *Thread, s string, args []Value) Value

func mapping(convert func(string) string) textMethod {
	return func(t *Thread, s string, _ []Value) Value {
		Scan.Charge(t, len(s))
		return NewStr(t, convert(s))
	}
}

// byWords is mapping for a conversion that starts afresh at a space. It takes a long text in parts, so that it can be cancelled.
func byWords(convert func(string) string) textMethod {
	const partLength = 1 << 16
	whole := mapping(convert)
	return func(t *Thread, s string, _ []Value) Value {
		if len(s) <= partLength {
			return whole(t, s, nil)
		}
		var out Builder
		for s != "" {
			end := min(partLength, len(s))
			rest, _, _ := strings.Cut(s[end:], " ")
			end += len(rest)
			Scan.Charge(t, end)
			out.Add(t, convert(s[:end]))
			s = s[end:]
		}
		return out.Str()
	}
}

// escaped returns what a function makes of a text by escaping the code points that are not plain.
func escaped(t *Thread, s string, escape func(string) string, plain func(rune) bool) string {
	Scan.Charge(t, 2*len(s))
	if len(s) > 1<<12 {
		size := len(s)
		for _, r := range s {
			if !plain(r) {
				size += 2 // at least, for most
			}
		}
		t.AllocateString(size)
	}
	t.Allocate(len(s))
	return escape(s)
}

func toASCII(t *Thread, v Value) string {
	return escaped(t, t.Repr(v), text.ToASCII, func(r rune) bool { return r < utf8.RuneSelf })
}

func predicate(test func(string) bool) textMethod {
	return func(t *Thread, s string, _ []Value) Value {
		Scan.Charge(t, len(s))
		return object.Bool(test(s))
	}
}

func every(test func(rune) bool) textMethod {
	return predicate(func(s string) bool { return text.All(s, test) })
}

// defineTextMethods defines what str, bytes and bytearray share, apart from searches.
func defineTextMethods(define func(signature string, body textMethod), lineEnds string) {
	define("upper(self, /)", byWords(text.Upper))
	define("lower(self, /)", byWords(text.Lower))
	define("title(self, /)", byWords(text.Title))
	define("capitalize(self, /)", mapping(text.Capitalize))
	define("swapcase(self, /)", byWords(text.SwapCase))
	define("isupper(self, /)", predicate(text.IsUpper))
	define("islower(self, /)", predicate(text.IsLower))
	define("istitle(self, /)", predicate(text.IsTitle))
	define("isalpha(self, /)", every(unicode.IsLetter))
	define("isalnum(self, /)", every(text.IsAlphanumeric))
	define("isdigit(self, /)", every(text.IsDigit))
	define("isspace(self, /)", every(text.IsSpace))
	define("strip(self, chars=None, /)", stripping("strip", strings.TrimFunc))
	define("lstrip(self, chars=None, /)", stripping("lstrip", strings.TrimLeftFunc))
	define("rstrip(self, chars=None, /)", stripping("rstrip", strings.TrimRightFunc))
	define("removeprefix(self, prefix, /)", func(t *Thread, s string, args []Value) Value {
		return part(t, strings.TrimPrefix(s, StrArgument(args[0], "removeprefix() argument")), s)
	})
	define("removesuffix(self, suffix, /)", func(t *Thread, s string, args []Value) Value {
		return part(t, strings.TrimSuffix(s, StrArgument(args[0], "removesuffix() argument")), s)
	})
	define("split(self, /, sep=None, maxsplit=-1)", splitting(text.Fields, text.Split))
	define("rsplit(self, /, sep=None, maxsplit=-1)", splitting(text.FieldsFromRight, text.SplitFromRight))
	define("splitlines(self, /, keepends=False)", func(t *Thread, s string, args []Value) Value {
		return listParts(t, text.Lines(s, lineEnds, t.Truth(args[0]), mostParts(t)), s)
	})
	define("partition(self, sep, /)", partitioning(strings.Index, 0))
	define("rpartition(self, sep, /)", partitioning(strings.LastIndex, 2))
	define("replace(self, old, new, /, count=-1)", replace)
	define("ljust(self, width, fillchar=' ', /)", padding(func(int, int) int { return 0 }))
	define("rjust(self, width, fillchar=' ', /)", padding(func(missing, _ int) int { return missing }))
	define("center(self, width, fillchar=' ', /)", padding(func(missing, width int) int { return missing/2 + missing&width&1 }))
	define("zfill(self, width, /)", func(t *Thread, s string, args []Value) Value {
		zeros := repeatText(t, "0", max(t.Index(args[0]), 0)-int64(utf8.RuneCountInString(s)))
		if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
			return NewStr(t, s[:1]+zeros+s[1:])
		}
		return NewStr(t, zeros+s)
	})
	define("expandtabs(self, /, tabsize=8)", func(t *Thread, s string, args []Value) Value {
		size := t.Index(args[0])
		reserve(t, object.Times(size, strings.Count(s, "\t")))
		Scan.Charge(t, len(s))
		return NewStr(t, text.ExpandTabs(s, int(size)))
	})
}

func stripping(name string, trim func(string, func(rune) bool) string) textMethod {
	return func(t *Thread, s string, args []Value) Value {
		if args[0].IsNone() {
			rest := trim(s, text.IsSpace)
			Scan.Charge(t, len(s)-len(rest))
			return part(t, rest, s)
		}
		characters, ok := args[0].AsString()
		if !ok {
			panic(object.TypeError.Errorf("%s arg must be None or str", name))
		}
		return part(t, trim(s, func(r rune) bool {
			Move.Charge(t, 30+len(characters))
			return strings.ContainsRune(characters, r)
		}), s)
	}
}

// mostParts is more pieces than could fit in memory. Splitting stops there, and listParts then meets the limit.
func mostParts(t *Thread) int { return t.Limits.Memory / partSize }

const partSize = 4 * object.ValueSize

func listParts(t *Thread, parts []string, whole string) Value {
	t.Allocate(len(parts) * partSize)
	Scan.Charge(t, len(whole))
	Make.Charge(t, len(parts))
	for i, piece := range parts {
		parts[i] = detach(piece, whole)
	}
	return object.Strings(parts)
}

func separator(v Value) string {
	s := StrArgument(v, "")
	if s == "" {
		panic(object.ValueError.Errorf("empty separator"))
	}
	return s
}

func splitting(atSpaces func(string, int) []string, at func(s, separator string, limit int) []string) textMethod {
	return func(t *Thread, s string, args []Value) Value {
		most := min(limit(t, args[1]), mostParts(t))
		switch {
		case args[0].IsNone():
			return listParts(t, atSpaces(s, most), s)
		case !args[0].Is(object.StrType):
			panic(object.TypeError.Errorf("must be str or None, not %s", args[0].TypeName()))
		}
		return listParts(t, at(s, separator(args[0]), most), s)
	}
}

// partitioning makes a method that puts the whole text at the given place if it has no separator.
func partitioning(find func(s, separator string) int, place int) textMethod {
	return func(t *Thread, s string, args []Value) Value {
		var parts [3]string
		middle := separator(args[0])
		Move.Charge(t, len(s))
		i := find(s, middle)
		if i >= 0 {
			parts = [3]string{s[:i], middle, s[i+len(middle):]}
		} else {
			parts[place] = s
		}
		return object.NewTuple(part(t, parts[0], s), part(t, parts[1], s), part(t, parts[2], s))
	}
}

func replace(t *Thread, s string, args []Value) Value {
	old, replacement := StrArgument(args[0], "replace() argument 1"), StrArgument(args[1], "replace() argument 2")
	count := min(limit(t, args[2]), strings.Count(s, old))
	reserve(t, len(s)+count*(len(replacement)-len(old)))
	Move.Charge(t, 10*len(s))
	Compare.Charge(t, count)
	return object.String(strings.Replace(s, old, replacement, count))
}

// padding makes a method that fills a text out to a width, with the given part of the fill before it.
func padding(before func(missing, width int) int) textMethod {
	return func(t *Thread, s string, args []Value) Value {
		width := max(int(t.Index(args[0])), 0)
		fill, ok := args[1].AsString()
		switch {
		case !ok:
			panic(object.TypeError.Errorf("The fill character must be a unicode character, not %s", args[1].TypeName()))
		case strOf(args[1]).Len() != 1:
			panic(object.TypeError.Errorf("The fill character must be exactly one character long"))
		}
		missing := max(width-utf8.RuneCountInString(s), 0)
		left := before(missing, width)
		return NewStr(t, repeatText(t, fill, int64(left))+s+repeatText(t, fill, int64(missing-left)))
	}
}
