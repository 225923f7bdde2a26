package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"gilscope/python/compile"
	"gilscope/python/libm"
	"gilscope/python/number"
	"gilscope/python/object"
)

// asReal returns the number of an instance of float or int.
func asReal(v Value) (float64, bool) {
	if x, ok := v.AsFloat(); ok {
		return x, true
	}
	if n, ok := v.AsInt(); ok {
		return float64(n), true
	}
	if n, ok := v.AsBig(); ok {
		return finite(number.ToFloat(n), "int too large to convert to float"), true
	}
	return 0, false
}

func floatBinary(t *Thread, op compile.Operator, left, right Value) Value {
	x, realX := asReal(left)
	y, realY := asReal(right)
	switch {
	case !realX || !realY:
		return object.NotImplemented
	case op == compile.Add:
		return object.Float(x + y)
	case op == compile.Subtract:
		return object.Float(x - y)
	case op == compile.Multiply:
		return object.Float(x * y)
	case op == compile.Power:
		Compare.Charge(t, 2)
		return object.Float(floatPower(x, y))
	case y == 0:
		name := map[compile.Operator]string{compile.Divide: "division", compile.FloorDivide: "floor division", compile.Modulo: "modulo"}[op]
		panic(object.ZeroDivisionError.Errorf("float %s by zero", name))
	case op == compile.Divide:
		return object.Float(x / y)
	}
	quotient, remainder := number.FloatDivMod(x, y)
	if op == compile.Modulo {
		return object.Float(remainder)
	}
	return object.Float(quotient)
}

func floatPower(x, y float64) float64 {
	power := libm.Pow(x, y)
	switch {
	case libm.Finite(power) || !libm.Finite(x) || !libm.Finite(y):
		return power
	case x == 0:
		panic(object.ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power"))
	case math.IsNaN(power):
		panic(object.Refuse("complex"))
	}
	panic(object.OverflowError.New(object.Int(34), object.String("Numerical result out of range")))
}

// compareFloat is exact, also with an integer that no float equals.
func compareFloat(_ *Thread, op compile.Operator, left, right Value) Value {
	x, _ := left.AsFloat()
	y, isFloat := right.AsFloat()
	n, isSmall := right.AsInt()
	switch {
	case !isFloat && !right.Is(object.IntType):
		return object.NotImplemented
	case math.IsNaN(x) || isFloat && math.IsNaN(y):
		return object.Bool(op == compile.NotEqual)
	case isFloat:
		return holds(op, cmp.Compare(x, y))
	case isSmall && n>>53 == n>>63:
		return holds(op, cmp.Compare(x, float64(n)))
	}
	return holds(op, big.NewFloat(x).Cmp(new(big.Float).SetInt(bigOf(right))))
}

func newFloat(t *Thread, args []Value) Value {
	v := args[1]
	if !v.IsObject() && !v.IsNone() || v.Type().Has("__float__") || v.HasIndex() {
		return object.Float(t.Real(v))
	}
	s, ok := textOrData(t, v)
	if !ok {
		panic(object.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", v.TypeName()))
	}
	Print.Charge(t, 1+len(s)/20)
	x, ok := number.ParseFloat(s)
	if !ok {
		panic(object.ValueError.Errorf("could not convert string to float: %s", t.Repr(v)))
	}
	return object.Float(x)
}

// FloatText returns repr(x).
func FloatText(t *Thread, x float64) string {
	s := number.Repr(x)
	Print.Charge(t, 2+len(s)/3) // finding the shortest digits is slow
	return s
}

func defineFloat() {
	class := object.FloatType
	class.Define("__new__(cls, x=0, /)", newFloat)
	for op := compile.Add; op <= compile.Power; op++ {
		defineBinary(class, Operators[op], func(t *Thread, x, y Value) Value { return floatBinary(t, op, x, y) })
	}
	defineBinary(class, "divmod", func(t *Thread, x, y Value) Value {
		if divisor, ok := asReal(y); ok && divisor == 0 {
			panic(object.ZeroDivisionError.Errorf("float divmod()"))
		}
		quotient := floatBinary(t, compile.FloorDivide, x, y)
		if quotient == object.NotImplemented {
			return quotient
		}
		return object.NewTuple(quotient, floatBinary(t, compile.Modulo, x, y))
	})
	DefineComparisons(class, compareFloat)
	method := func(name string, body func(x float64) Value) {
		class.Define(name+"(self, /)", func(_ *Thread, args []Value) Value { return body(args[0].Native().Float()) })
	}
	method("__float__", object.Float)
	method("__pos__", object.Float)
	method("conjugate", object.Float)
	method("__neg__", func(x float64) Value { return object.Float(-x) })
	method("__abs__", func(x float64) Value { return object.Float(math.Abs(x)) })
	method("__bool__", func(x float64) Value { return object.Bool(x != 0) })
	method("__hash__", func(x float64) Value { return object.Int(number.HashFloat(x)) })
	method("__int__", Truncate)
	method("__trunc__", Truncate)
	method("__floor__", func(x float64) Value { return Truncate(math.Floor(x)) })
	method("__ceil__", func(x float64) Value { return Truncate(math.Ceil(x)) })
	method("is_integer", func(x float64) Value { return object.Bool(libm.Finite(x) && x == math.Trunc(x)) })
	method("as_integer_ratio", integerRatio)
	method("hex", func(x float64) Value { return object.String(floatHex(x)) })
	class.DefineField("real", func(_ *Thread, self Value) Value { return self.Native() }, nil)
	class.DefineField("imag", func(*Thread, Value) Value { return object.Float(0) }, nil)
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value { return object.String(FloatText(t, args[0].Native().Float())) })
	class.Define("__format__(self, format_spec, /)", formatBuiltin)
	class.Define("__round__(self, ndigits=None, /)", func(t *Thread, args []Value) Value {
		x := args[0].Native().Float()
		if !args[1].Given() {
			return Truncate(math.RoundToEven(x))
		}
		Print.Charge(t, 4)
		rounded := number.RoundFloat(x, int64(clip(t.IndexValue(args[1]))))
		if libm.Finite(x) {
			finite(rounded, "rounded value too large to represent")
		}
		return object.Float(rounded)
	})
	class.DefineClassMethod("fromhex(cls, string, /)", floatFromHex)
}

func integerRatio(x float64) Value {
	if math.IsNaN(x) {
		panic(object.ValueError.Errorf("cannot convert NaN to integer ratio"))
	}
	ratio := new(big.Rat).SetFloat64(finite(x, "cannot convert Infinity to integer ratio"))
	return object.NewTuple(object.Big(ratio.Num()), object.Big(ratio.Denom()))
}

func floatHex(x float64) string {
	bits := math.Float64bits(x)
	switch {
	case !libm.Finite(x):
		return number.Repr(x)
	case math.Signbit(x):
		return "-" + floatHex(-x)
	case x == 0:
		return "0x0.0p+0"
	}
	exponent := int(bits >> 52)
	return fmt.Sprintf("0x%d.%013xp%+d", min(exponent, 1), bits&(1<<52-1), max(exponent, 1)-1023)
}

func floatFromHex(t *Thread, args []Value) Value {
	s := strings.ToLower(strings.TrimSpace(StrArgument(args[1], "fromhex() argument")))
	Scan.Charge(t, len(s))
	body := strings.TrimLeft(s, "+-")
	if !strings.Contains(body, "n") { // as inf and nan do
		s = s[:len(s)-len(body)] + "0x" + strings.TrimPrefix(body, "0x")
		if !strings.Contains(body, "p") {
			s += "p0"
		}
	}
	x, err := strconv.ParseFloat(s, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		panic(object.OverflowError.Errorf("hexadecimal value too large to represent as a float"))
	case err != nil || strings.Contains(s, "_"):
		panic(object.ValueError.Errorf("invalid hexadecimal floating-point string"))
	}
	return construct(t, args[0], object.Float(x))
}
