package object

import (
	"slices"
	"strconv"
)

func (t *Thread) text(s special, name string, v Value, args ...Value) Value {
	t.Look(v, false)
	result := t.Invoke(v.Type().special(s), v, args...)
	if !result.Is(StrType) {
		if s == formatted {
			panic(TypeError.Errorf("__format__ must return a str, not %s", result.TypeName()))
		}
		panic(TypeError.Errorf("%s returned non-string (type %s)", name, result.TypeName()))
	}
	return result.Native()
}

// Repr returns repr(v).
func (t *Thread) Repr(v Value) string { return To[*Str](t.text(repr, "__repr__", v)).text }

// Str returns str(v).
func (t *Thread) Str(v Value) string { return To[*Str](t.StrValue(v)).text }

// StrValue returns str(v), as exactly a str.
func (t *Thread) StrValue(v Value) Value {
	if _, ok := v.Object().(*Str); ok {
		return v
	}
	if v.IsInt() {
		t.Spend(t.Costs.Digits)
		t.Allocate(smallObject)
		var digits [20]byte
		return ASCII(strconv.AppendInt(digits[:0], v.Int(), 10))
	}
	return t.text(str, "__str__", v)
}

// Format returns format(v, spec).
func (t *Thread) Format(v Value, spec string) string {
	return To[*Str](t.FormatValue(v, String(spec))).text
}

// FormatValue returns format(v, spec), as exactly a str. The spec is a str, or absent.
func (t *Thread) FormatValue(v, spec Value) Value {
	if spec.Absent() || QuickLen(spec) == 0 {
		if _, isStr := v.Object().(*Str); isStr || !v.IsObject() {
			return t.StrValue(v)
		}
		spec = emptyStr
	}
	return t.text(formatted, "__format__", v, spec)
}

var emptyStr = Constant("")

// ReprOnce returns what show does, or the ellipsis if the container is inside itself.
func (t *Thread) ReprOnce(container Value, ellipsis string, show func() string) string {
	if slices.Contains(t.showing, container) {
		return ellipsis
	}
	t.showing = append(t.showing, container)
	text := show()
	t.showing = t.showing[:len(t.showing)-1]
	return text
}
