package builtin

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"gilscope/python/format"
	"gilscope/python/libm"
	"gilscope/python/object"
	"gilscope/python/text"
)

// formatBuiltin is __format__ of int, float and str.
func formatBuiltin(t *Thread, args []Value) Value {
	v, name := args[0], args[0].TypeName()
	source := StrArgument(args[1], "__format__() argument")
	if source == "" {
		return object.String(t.Str(v))
	}
	if v.IsFloat() && libm.Finite(v.Float()) && len(source) == 3 && source[0] == '.' && source[1]-'0' < 10 && source[2] == 'f' {
		Print.Charge(t, 3)
		return object.ASCII(strconv.AppendFloat(make([]byte, 0, 32), v.Float(), 'f', int(source[1]-'0'), 64))
	}
	spec := check(format.Parse(source, name))
	reserve(t, spec.Size())
	Print.Charge(t, 2)
	if s, ok := v.AsString(); ok {
		return NewStr(t, check(spec.String(s, name)))
	}
	if v.Is(object.FloatType) || spec.IsFloat() {
		x, _ := asReal(v)
		return NewStr(t, check(spec.Float(x, name)))
	}
	if spec.Type == 'c' {
		character(clip(exactInt(v)), object.OverflowError, "%c arg")
	}
	Digit.Charge(t, 30*digits(bigOf(v)))
	return NewStr(t, check(spec.Int(bigOf(v), name)))
}

// fields are the arguments of str.format.
type fields struct {
	positional []Value
	named      Value // may be absent
	onlyNamed  bool
	automatic  int // how many fields had no name
	manual     bool
}

func (f *fields) expand(t *Thread, template string, depth int) Value {
	if depth > 1 {
		panic(object.ValueError.Errorf("Max string recursion exceeded"))
	}
	var out Builder
	for template != "" {
		var field format.Field
		plain, found, rest, err := field.Next(template)
		raise(err)
		Scan.Charge(t, len(template)-len(rest))
		out.Add(t, plain)
		template = rest
		if !found {
			continue
		}
		Make.Charge(t, 1)
		v := convert(t, f.lookUp(t, field.Name), field.Conversion)
		if strings.Contains(field.Spec, "{") {
			field.Spec = t.Str(f.expand(t, field.Spec, depth+1))
		}
		var spec Value
		if field.Spec != "" {
			spec = object.String(field.Spec)
		}
		out.Add(t, strOf(t.FormatValue(v, spec)).String())
	}
	return out.Str()
}

func convert(t *Thread, v Value, conversion rune) Value {
	switch conversion {
	case 0:
		return v
	case 's':
		return object.String(t.Str(v))
	case 'r':
		return object.String(t.Repr(v))
	case 'a':
		return NewStr(t, toASCII(t, v))
	}
	panic(object.ValueError.Errorf("Unknown conversion specifier %c", conversion))
}

// keyOf reads a name in a field as a number if it is one.
func keyOf(name string) Value {
	if name != "" && name[0] >= '0' && name[0] <= '9' {
		if n, err := strconv.Atoi(name); err == nil {
			return object.Int(n)
		}
	}
	return object.String(name)
}

func (f *fields) lookUp(t *Thread, name string) Value {
	first, path := format.CutName(name)
	v := f.argument(t, first)
	for path != "" {
		step, isKey, rest, err := format.NextStep(path)
		raise(err)
		if isKey {
			v = t.GetItem(v, keyOf(step))
		} else {
			v = t.GetAttr(v, step)
		}
		path = rest
	}
	return v
}

func (f *fields) argument(t *Thread, name string) Value {
	key := object.Int(f.automatic)
	if name != "" {
		key = keyOf(name)
	}
	switch {
	case !key.IsInt() && f.named.Absent():
		panic(object.KeyError.New(key))
	case !key.IsInt():
		return t.GetItem(f.named, key)
	case name == "" && f.manual:
		panic(object.ValueError.Errorf("cannot switch from manual field specification to automatic field numbering"))
	case name != "" && f.automatic > 0:
		panic(object.ValueError.Errorf("cannot switch from automatic field numbering to manual field specification"))
	case f.onlyNamed:
		panic(object.ValueError.Errorf("Format string contains positional fields"))
	case key.Int() >= int64(len(f.positional)):
		panic(object.IndexError.Errorf("Replacement index %d out of range for positional args tuple", key.Int()))
	case name == "":
		f.automatic++
	default:
		f.manual = true
	}
	return f.positional[key.Int()]
}

// operands are what is left of the right side of %.
type operands []Value

func (o *operands) take() Value {
	if len(*o) == 0 {
		panic(object.TypeError.Errorf("not enough arguments for format string"))
	}
	v := (*o)[0]
	*o = (*o)[1:]
	return v
}

func (o *operands) takeStar() int {
	v := o.take()
	if !v.Is(object.IntType) {
		panic(object.TypeError.Errorf("* wants int"))
	}
	return clip(exactInt(v))
}

// interpolate is template % right. For bytes, each code point of the template and the result stands for a byte.
func interpolate(t *Thread, template string, right Value, forBytes bool) Value {
	left := operands{right}
	tuple, isTuple := object.As[*object.Tuple](right)
	if isTuple {
		left = tuple.Items
	}
	isMapping := func() bool {
		isText := right.Is(object.StrType) || forBytes && (right.Is(object.BytesType) || right.Is(byteArrayType))
		return !isTuple && !isText && right.Type().Has("__getitem__")
	}
	Scan.Charge(t, len(template))
	var out Builder
	for rest := template; rest != ""; {
		plain, after, more := strings.Cut(rest, "%")
		out.Add(t, plain)
		if !more {
			break
		}
		if strings.HasPrefix(after, "%") {
			out.Add(t, "%")
			rest = after[1:]
			continue
		}
		if len(left) > 0 && !forBytes && (strings.HasPrefix(after, "s") || strings.HasPrefix(after, "d") && left[0].IsInt()) {
			Make.Charge(t, 1)
			out.Add(t, t.Str(left.take()))
			rest = after[1:]
			continue
		}
		d, after, err := format.NextDirective(after)
		if d.HasKey && !isMapping() {
			panic(object.TypeError.Errorf("format requires a mapping"))
		}
		raise(err)
		rest = after
		switch {
		case d.HasKey && forBytes:
			left = operands{t.GetItem(right, object.NewBytes(Narrow(d.Key)))}
		case d.HasKey:
			left = operands{t.GetItem(right, object.String(d.Key))}
		}
		if d.StarWidth {
			d.SetWidth(left.takeStar())
		}
		if d.StarPrecision {
			d.SetPrecision(left.takeStar())
		}
		reserve(t, d.Size())
		s, known := directive(t, d, left.take(), forBytes)
		if !known {
			const complaint = "unsupported format character '%c' (%#x) at index %d"
			shown := d.Type
			if shown < ' ' || shown > '~' {
				shown = '?'
			}
			panic(object.ValueError.Errorf(complaint, shown, d.Type, utf8.RuneCountInString(template[:len(template)-len(rest)])-1))
		}
		out.Add(t, s)
	}
	if len(left) > 0 && !isMapping() {
		if forBytes {
			panic(object.TypeError.Errorf("not all arguments converted during bytes formatting"))
		}
		panic(object.TypeError.Errorf("not all arguments converted during string formatting"))
	}
	return out.Str()
}

func directive(t *Thread, d format.Directive, v Value, forBytes bool) (s string, known bool) {
	Make.Charge(t, 1)
	code := d.Type
	switch {
	case forBytes && (code == 's' || code == 'b'):
		data, ok := Data(t, v)
		if !ok {
			panic(object.TypeError.Errorf("%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", v.TypeName()))
		}
		return d.Text(text.FromLatin1(data)), true
	case code == 's':
		return d.Text(t.Str(v)), true
	case code == 'a' || code == 'r' && forBytes:
		return d.Text(toASCII(t, v)), true
	case code == 'r':
		return d.Text(t.Repr(v)), true
	case code == 'c':
		d.Precision = -1
		return d.Text(characterOperand(t, v, forBytes)), true
	case strings.ContainsRune("diuoxX", code):
		n := bigOf(integerOperand(t, v, code))
		Print.Charge(t, digits(n))
		return check(d.Digits(n)), true
	case strings.ContainsRune("eEfFgG", code):
		Print.Charge(t, 2)
		return check(d.Float(t.Real(v), "float")), true
	}
	return "", false
}

func characterOperand(t *Thread, v Value, forBytes bool) string {
	if s, ok := textOrData(t, v); ok && v.Is(object.StrType) != forBytes && utf8.RuneCountInString(s) == 1 {
		return s
	}
	n := asInteger(t, v)
	switch {
	case n.Absent() && forBytes:
		panic(object.TypeError.Errorf("%%c requires an integer in range(256) or a single byte"))
	case n.Absent():
		panic(object.TypeError.Errorf("%%c requires int or char"))
	case forBytes && uint(clip(n)) > 255:
		panic(object.OverflowError.Errorf("%%c arg not in range(256)"))
	}
	return character(clip(n), object.OverflowError, "%c arg")
}

func integerOperand(t *Thread, v Value, code rune) Value {
	n := asInteger(t, v)
	switch {
	case !n.Absent():
		return n
	case strings.ContainsRune("oxX", code):
		panic(object.TypeError.Errorf("%%%c format: an integer is required, not %s", code, v.TypeName()))
	case !v.Type().Has("__int__"):
		panic(object.TypeError.Errorf("%%%c format: a real number is required, not %s", code, v.TypeName()))
	}
	return convertBy(t, v, "__int__")
}
