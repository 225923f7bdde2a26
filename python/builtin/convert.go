package builtin

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"gilscope/python/compile"
	"gilscope/python/number"
	"gilscope/python/object"
	"gilscope/python/text"
)

// asInteger returns the plain int that v stands for by __index__, or the zero Value.
func asInteger(t *Thread, v Value) Value {
	if !v.HasIndex() {
		return Value{}
	}
	return t.IndexValue(v)
}

// convertBy calls a method that must return an int, if v has it.
func convertBy(t *Thread, v Value, method string) Value {
	n := t.CallSpecial(v, method)
	if n.Absent() {
		return n
	}
	if !n.Is(object.IntType) {
		panic(object.TypeError.Errorf("%s returned non-int (type %s)", method, n.TypeName()))
	}
	return exactInt(n)
}

// BigInteger is operator.index(v) as a number, which the caller must not change.
func BigInteger(t *Thread, v Value) *big.Int { return bigOf(t.IndexValue(v)) }

// Truncate returns int(x).
func Truncate(x float64) Value {
	switch {
	case math.Abs(x) < 1<<63:
		return object.Int(int64(x))
	case math.IsNaN(x):
		panic(object.ValueError.Errorf("cannot convert float NaN to integer"))
	}
	n, _ := big.NewFloat(finite(x, "cannot convert float infinity to integer")).Int(nil)
	return object.Big(n)
}

// textOrData returns what a str or bytes holds.
func textOrData(t *Thread, v Value) (string, bool) {
	if s, ok := v.AsString(); ok {
		return s, true
	}
	data, ok := Data(t, v)
	return text.FromLatin1(data), ok
}

func newInt(t *Thread, args []Value) Value {
	x, base := args[1], args[2]
	switch {
	case x.Absent() && base.Absent():
		return object.Int(0)
	case x.Absent():
		panic(object.TypeError.Errorf("int() missing string argument"))
	case !base.Absent():
		return parseInt(t, x, t.Index(base), "int() can't convert non-string with explicit base")
	case x.IsInt():
		return x
	case x.IsFloat():
		return Truncate(x.Float())
	case x.Type() == object.StrType:
		return parseInt(t, x, 10, "")
	}
	for _, method := range []string{"__int__", "__index__"} {
		n := convertBy(t, x, method)
		if !n.Absent() {
			return n
		}
	}
	return parseInt(t, x, 10, "int() argument must be a string, a bytes-like object or a real number, not '"+x.TypeName()+"'")
}

func parseInt(t *Thread, v Value, base int64, notText string) Value {
	if base != 0 && base < 2 || base > 36 {
		panic(object.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0"))
	}
	s, ok := textOrData(t, v)
	if !ok {
		panic(object.TypeError.Errorf("%s", notText))
	}
	Print.Charge(t, 1+len(s)/20)
	if n, err := strconv.ParseInt(s, 10, 64); err == nil && base == 10 && len(s) <= number.MaxDigits {
		return object.Int(n)
	}
	if base&(base-1) == 0 {
		t.AllocateInt(len(s) * max(bits.Len64(uint64(base))-1, 1))
	}
	n, err := number.ParseInt(s, int(base))
	if errors.Is(err, number.ErrSyntax) {
		panic(object.ValueError.Errorf("invalid literal for int() with base %d: %.200s", base, t.Repr(v)))
	}
	return object.Big(check(n, err))
}

// IntText returns an instance of int in decimal.
func IntText(t *Thread, v Value) string {
	Print.Charge(t, 1)
	if n, ok := v.AsInt(); ok {
		return strconv.FormatInt(n, 10)
	}
	s := check(number.Decimal(bigOf(v)))
	Digit.Charge(t, 3*digits(bigOf(v))*digits(bigOf(v))/2)
	return s
}

func defineIntConversions() {
	class := object.IntType
	class.Define("__new__(cls, x=?, /, base=?)", newInt)
	plain := func(_ *Thread, args []Value) Value { return exactInt(args[0]) }
	for _, name := range []string{"__int__", "__index__", "__pos__", "__trunc__", "__floor__", "__ceil__", "conjugate"} {
		class.Define(name+"(self, /)", plain)
	}
	for _, name := range []string{"real", "numerator"} {
		class.DefineField(name, func(_ *Thread, self Value) Value { return exactInt(self) }, nil)
	}
	class.DefineField("imag", func(*Thread, Value) Value { return object.Int(0) }, nil)
	class.DefineField("denominator", func(*Thread, Value) Value { return object.Int(1) }, nil)
	class.Define("__float__(self, /)", func(_ *Thread, args []Value) Value {
		x, _ := asReal(args[0])
		return object.Float(x)
	})
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value { return object.String(IntText(t, args[0])) })
	class.Define("__format__(self, format_spec, /)", formatBuiltin)
	class.Define("__round__(self, ndigits=None, /)", roundInt)
	class.Define("is_integer(self, /)", func(*Thread, []Value) Value { return object.True })
	class.Define("as_integer_ratio(self, /)", func(_ *Thread, args []Value) Value {
		return object.NewTuple(exactInt(args[0]), object.Int(1))
	})
	class.Define("bit_length(self, /)", func(_ *Thread, args []Value) Value { return object.Int(bigOf(args[0]).BitLen()) })
	class.Define("bit_count(self, /)", func(t *Thread, args []Value) Value {
		Digit.Charge(t, digits(bigOf(args[0])))
		count := 0
		for _, word := range bigOf(args[0]).Bits() {
			count += bits.OnesCount(uint(word))
		}
		return object.Int(count)
	})
	class.Define("to_bytes(self, /, length=1, byteorder='big', *, signed=False)", intToBytes)
	class.DefineClassMethod("from_bytes(cls, /, bytes, byteorder='big', *, signed=False)", intFromBytes)

	object.BoolType.Define("__new__(cls, x=False, /)", func(t *Thread, args []Value) Value { return object.Bool(t.Truth(args[1])) })
	object.BoolType.Define("__repr__(self, /)", func(_ *Thread, args []Value) Value {
		if args[0] == object.True {
			return object.String("True")
		}
		return object.String("False")
	})
}

func roundInt(t *Thread, args []Value) Value {
	places := 0
	if args[1].Given() {
		places = clip(t.IndexValue(args[1]))
	}
	n := bigOf(args[0])
	switch {
	case places >= 0:
		return exactInt(args[0])
	case -places > n.BitLen():
		return object.Int(0)
	}
	unit := BigBinary(t, compile.Power, big.NewInt(10), big.NewInt(int64(-places)))
	Digit.Charge(t, digits(n)*digits(unit))
	return object.Big(BigBinary(t, compile.Multiply, number.DivNearest(n, unit), unit))
}

// inOrder turns bytes between big-endian and the given order.
func inOrder(data []byte, order Value) []byte {
	s, _ := order.AsString()
	switch s {
	case "big":
	case "little":
		slices.Reverse(data)
	default:
		panic(object.ValueError.Errorf("byteorder must be either 'little' or 'big'"))
	}
	return data
}

func intToBytes(t *Thread, args []Value) Value {
	n, size, signed := bigOf(args[0]), int(t.Index(args[1])), t.Truth(args[3])
	inOrder(nil, args[2])
	negative := n.Sign() < 0
	switch {
	case size < 0:
		panic(object.ValueError.Errorf("length argument must be non-negative"))
	case negative && !signed:
		panic(object.OverflowError.Errorf("can't convert negative int to unsigned"))
	case negative:
		n = new(big.Int).Not(n)
	}
	reserve(t, size)
	if n.BitLen() > 8*size || signed && size > 0 && n.BitLen() == 8*size {
		panic(object.OverflowError.Errorf("int too big to convert"))
	}
	Scan.Charge(t, size)
	data := n.FillBytes(make([]byte, size))
	for i := 0; negative && i < size; i++ {
		data[i] = ^data[i]
	}
	return object.NewBytes(string(inOrder(data, args[2])))
}

func intFromBytes(t *Thread, args []Value) Value {
	data := inOrder([]byte(collectBytes(t, args[1], "bytes")), args[2])
	t.AllocateInt(8 * len(data))
	Scan.Charge(t, len(data))
	n := new(big.Int).SetBytes(data)
	if t.Truth(args[3]) && n.BitLen() == 8*len(data) && len(data) > 0 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	return construct(t, args[0], object.Big(n))
}

// construct returns a plain value as an instance of the class that a class method was called on.
func construct(t *Thread, class, v Value) Value {
	if class == object.Of(v.Type()) {
		return v
	}
	return t.Call(class, v)
}
