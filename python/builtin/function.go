package builtin

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"gilscope/python/compile"
	"gilscope/python/libm"
	"gilscope/python/number"
	"gilscope/python/object"
)

// Special calls a special method. The complaint has a %s for the name of a type that lacks it.
func Special(t *Thread, v Value, method, complaint string, args ...Value) Value {
	result := t.CallSpecial(v, method, args...)
	if result.Absent() {
		panic(object.TypeError.Errorf(complaint, v.TypeName()))
	}
	return result
}

// Abs is abs.
func Abs(t *Thread, args []Value) Value {
	v := args[0]
	switch {
	case v.IsFloat():
		return object.Float(math.Abs(v.Float()))
	case v.IsInt() && v.Int() != math.MinInt64:
		return object.Int(max(v.Int(), -v.Int()))
	}
	return Special(t, args[0], "__abs__", "bad operand type for abs(): '%s'")
}

func addFunctions(m *object.Module) {
	m.Define("abs(x, /)", Abs)
	m.Define("len(obj, /)", func(t *Thread, args []Value) Value {
		t.Use(args[0], false)
		return object.Int(t.Len(args[0]))
	}).Inlined = true
	m.Define("hash(obj, /)", func(t *Thread, args []Value) Value { return object.Int(t.Hash(args[0])) })
	m.Define("repr(obj, /)", func(t *Thread, args []Value) Value { return object.String(t.Repr(args[0])) })
	m.Define("ascii(obj, /)", func(t *Thread, args []Value) Value { return NewStr(t, toASCII(t, args[0])) })
	m.Define("format(value, format_spec='', /)", func(t *Thread, args []Value) Value {
		StrArgument(args[1], "format() argument 2")
		return t.FormatValue(args[0], args[1].Native())
	})
	for i, name := range []string{"bin", "oct", "hex"} {
		base := []int{2, 8, 16}[i]
		m.Define(name+"(number, /)", func(t *Thread, args []Value) Value {
			digits, negative := strings.CutPrefix(BigInteger(t, args[0]).Text(base), "-")
			Print.Charge(t, 1+len(digits)/40)
			prefix := "0" + "box"[i:i+1]
			if negative {
				prefix = "-" + prefix
			}
			return NewStr(t, prefix+digits)
		})
	}
	m.Define("chr(i, /)", func(t *Thread, args []Value) Value {
		return object.String(character(clip(t.IndexValue(args[0])), object.ValueError, "chr() arg"))
	})
	m.Define("ord(c, /)", ord)
	m.Define("round(number, ndigits=None)", func(t *Thread, args []Value) Value {
		if args[1].IsNone() {
			args = args[:1]
		}
		return Special(t, args[0], "__round__", "type %s doesn't define __round__ method", args[1:]...)
	})
	m.Define("divmod(x, y, /)", func(t *Thread, args []Value) Value {
		x, y := args[0], args[1]
		if x.IsInt() && y.IsInt() && y.Int() > 0 {
			quotient, remainder := number.DivMod(x.Int(), y.Int())
			return Tuple(t, object.Int(quotient), object.Int(remainder))
		}
		for i, method := range []string{"__divmod__", "__rdivmod__"} {
			result := t.CallSpecial(args[i], method, args[1-i])
			if !result.Absent() && result != object.NotImplemented {
				return result
			}
		}
		panic(object.TypeError.Errorf("unsupported operand type(s) for divmod(): '%s' and '%s'", args[0].TypeName(), args[1].TypeName()))
	})
	m.Define("pow(base, exp, mod=None)", pow)
	m.Define("iter(object, sentinel=?, /)", func(t *Thread, args []Value) Value {
		if args[1].Absent() {
			return t.Iter(args[0])
		}
		if !t.IsCallable(args[0]) {
			panic(object.TypeError.Errorf("iter(v, w): v must be callable"))
		}
		return object.Of(&caller{Kind{callableType}, args[0], args[1]})
	})
	m.Define("next(iterator, default=?, /)", next)
	m.Define("aiter(async_iterable, /)", func(t *Thread, args []Value) Value {
		return Special(t, args[0], "__aiter__", "'%s' object is not an async iterable")
	})
	m.Define("anext(aiterator, default=?, /)", func(t *Thread, args []Value) Value {
		awaitable := Special(t, args[0], "__anext__", "'%s' object is not an async iterator")
		if args[1].Absent() {
			return awaitable
		}
		return t.CallMethod(t.Frames.Import("_builtins"), "await_or", awaitable, args[1])
	})
}

// character returns the text of a code point, or raises an error of the class, about what.
func character(code int, class *object.Type, what string) string {
	switch {
	case code < 0 || code > unicode.MaxRune:
		panic(class.Errorf("%s not in range(0x110000)", what))
	case utf16.IsSurrogate(rune(code)):
		panic(object.Refuse("chr(%#x)", code))
	}
	return string(rune(code))
}

func ord(t *Thread, args []Value) Value {
	if s, ok := args[0].AsString(); ok && len(s) == 1 {
		return object.Int(int(s[0]))
	}
	s, ok := textOrData(t, args[0])
	if !ok {
		panic(object.TypeError.Errorf("ord() expected string of length 1, but %s found", args[0].TypeName()))
	}
	size := t.Len(args[0])
	if size != 1 {
		panic(object.TypeError.Errorf("ord() expected a character, but string of length %d found", size))
	}
	return object.Int(int([]rune(s)[0]))
}

func pow(t *Thread, args []Value) Value {
	base, exponent, modulus := args[0], args[1], args[2]
	switch {
	case modulus.IsNone():
		return t.Binary(compile.Power, base, exponent)
	case base.Is(object.IntType) && exponent.Is(object.IntType) && modulus.Is(object.IntType):
		return modularPower(t, bigOf(base), bigOf(exponent), bigOf(modulus))
	case base.IsFloat() || exponent.IsFloat() || modulus.IsFloat():
		panic(object.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers"))
	case base.Type().IsClass() && base.Type().Has("__pow__"):
		return t.CallSpecial(base, "__pow__", exponent, modulus)
	}
	const complaint = "unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'"
	panic(object.TypeError.Errorf(complaint, base.TypeName(), exponent.TypeName(), modulus.TypeName()))
}

func next(t *Thread, args []Value) Value {
	t.Look(args[0], true)
	if args[1].Absent() || !args[0].Type().Has("__next__") {
		// The method's own StopIteration has a generator's result.
		return Special(t, args[0], "__next__", "'%s' object is not an iterator")
	}
	item := t.Next(args[0])
	if !item.Absent() {
		return item
	}
	return args[1]
}

func addAggregates(m *object.Module) {
	m.Define("sum(iterable, /, start=0)", sum)
	m.Define("min(*args, key=None, default=?)", func(t *Thread, args []Value) Value { return extreme(t, "min", compile.Less, args) })
	m.Define("max(*args, key=None, default=?)", func(t *Thread, args []Value) Value { return extreme(t, "max", compile.Greater, args) })
	m.Define("any(iterable, /)", func(t *Thread, args []Value) Value { return object.Bool(hasTruth(t, args[0], true)) })
	m.Define("all(iterable, /)", func(t *Thread, args []Value) Value { return object.Bool(!hasTruth(t, args[0], false)) })
	m.Define("sorted(iterable, /, *, key=None, reverse=False)", func(t *Thread, args []Value) Value {
		items := Collect(t, args[0])
		Sort(t, items, args[1], t.Truth(args[2]))
		return object.NewList(items)
	})
}

func hasTruth(t *Thread, iterable Value, truth bool) bool {
	t.Use(iterable, false)
	for item := range t.Each(iterable) {
		if t.Truth(item) == truth {
			return true
		}
	}
	return false
}

func sum(t *Thread, args []Value) Value {
	t.Use(args[0], false)
	source, total := t.Iter(args[0]), args[1]
	switch {
	case total.Is(object.StrType):
		panic(object.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]"))
	case total.Is(object.BytesType) || total.Is(byteArrayType):
		panic(object.TypeError.Errorf("sum() can't sum %s [use b''.join(seq) instead]", total.Native().TypeName()))
	}
	// Neumaier's sum keeps what rounding took from a float, as CPython's does from 3.12.
	lost := 0.0
	settled := func() Value {
		if lost != 0 && libm.Finite(lost) {
			total = object.Float(total.Float() + lost)
		}
		lost = 0
		return total
	}
	for item := t.Next(source); !item.Absent(); item = t.Next(source) {
		a, b := total.Int(), item.Int()
		switch {
		case total.IsInt() && item.IsInt() && (a+b > a) == (b > 0):
			total = object.Int(a + b)
		case total.IsFloat() && item.IsFloat():
			rounded, rest := libm.TwoSum(total.Float(), item.Float())
			total, lost = object.Float(rounded), lost+rest
		case total.IsFloat() && item.IsInt():
			total = object.Float(total.Float() + float64(b))
		default:
			total = t.Binary(compile.Add, settled(), item)
		}
	}
	return settled()
}

// extreme is min or max, of (key, default, items...).
func extreme(t *Thread, name string, op compile.Operator, args []Value) Value {
	key, otherwise, items := args[0], args[1], args[2:]
	var best, bestKey Value
	consider := func(item Value) {
		itemKey, better := Key(t, key, item), best.Absent()
		Order.Charge(t, 1)
		switch {
		case better:
		case itemKey.IsInt() && bestKey.IsInt():
			better = itemKey != bestKey && (itemKey.Int() < bestKey.Int()) == (op == compile.Less)
		case itemKey.IsFloat() && bestKey.IsFloat():
			better = op == compile.Less && itemKey.Float() < bestKey.Float() || op != compile.Less && itemKey.Float() > bestKey.Float()
		default:
			better = t.Truth(t.Compare(op, itemKey, bestKey))
		}
		if better {
			best, bestKey = item, itemKey
		}
	}
	switch {
	case len(items) == 0:
		panic(object.TypeError.Errorf("%s expected at least 1 argument, got 0", name))
	case len(items) == 1:
		t.Use(items[0], false)
		for item := range t.Each(items[0]) {
			consider(item)
		}
	case !otherwise.Absent():
		panic(object.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name))
	default:
		for _, item := range items {
			consider(item)
		}
	}
	switch {
	case !best.Absent():
		return best
	case otherwise.Absent():
		panic(object.ValueError.Errorf("%s() iterable argument is empty", name))
	}
	return otherwise
}
