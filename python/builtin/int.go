package builtin

import (
	"cmp"
	"math"
	"math/big"

	"gilscope/python/compile"
	"gilscope/python/number"
	"gilscope/python/object"
)

// Operators are the names of the binary operators, as in __add__ and operator.add.
var Operators = [...]string{
	compile.Add: "add", compile.Subtract: "sub", compile.Multiply: "mul", compile.Divide: "truediv", compile.FloorDivide: "floordiv",
	compile.Modulo: "mod", compile.Power: "pow", compile.MatrixMultiply: "matmul", compile.ShiftLeft: "lshift",
	compile.ShiftRight: "rshift", compile.And: "and", compile.Or: "or", compile.Xor: "xor",
	compile.Less: "lt", compile.LessEqual: "le", compile.Equal: "eq", compile.NotEqual: "ne", compile.Greater: "gt",
	compile.GreaterEqual: "ge",
}

// defineBinary defines a method such as __add__, and its reflection.
func defineBinary(class *object.Type, name string, apply func(t *Thread, x, y Value) Value) {
	class.Define("__"+name+"__(self, value, /)", func(t *Thread, args []Value) Value { return apply(t, args[0], args[1]) })
	class.Define("__r"+name+"__(self, value, /)", func(t *Thread, args []Value) Value { return apply(t, args[1], args[0]) })
}

// DefineComparisons defines __lt__ and its five fellows.
func DefineComparisons(class *object.Type, compare func(t *Thread, op compile.Operator, x, y Value) Value) {
	for op := compile.Less; op <= compile.GreaterEqual; op++ {
		class.Define("__"+Operators[op]+"__(self, value, /)", func(t *Thread, args []Value) Value { return compare(t, op, args[0], args[1]) })
	}
}

// DefineEquality defines __eq__ and __ne__, for a type whose instances are equal only to others of it.
func DefineEquality(class *object.Type, equal func(t *Thread, x, y Value) bool) {
	for _, op := range []compile.Operator{compile.Equal, compile.NotEqual} {
		class.Define("__"+Operators[op]+"__(self, value, /)", func(t *Thread, args []Value) Value {
			if !args[1].Is(class) {
				return object.NotImplemented
			}
			return object.Bool(equal(t, args[0], args[1]) == (op == compile.Equal))
		})
	}
}

// holds returns the result of a comparison whose operands are in the given order.
func holds(op compile.Operator, order int) Value {
	switch op {
	case compile.Less:
		return object.Bool(order < 0)
	case compile.LessEqual:
		return object.Bool(order <= 0)
	case compile.Equal:
		return object.Bool(order == 0)
	case compile.NotEqual:
		return object.Bool(order != 0)
	case compile.Greater:
		return object.Bool(order > 0)
	default:
		return object.Bool(order >= 0)
	}
}

func defineInt() {
	class := object.IntType
	for op := compile.Add; op <= compile.Xor; op++ {
		if op != compile.MatrixMultiply {
			defineBinary(class, Operators[op], func(t *Thread, x, y Value) Value { return intBinary(t, op, x, y) })
		}
		if op >= compile.And {
			defineBinary(object.BoolType, Operators[op], func(t *Thread, x, y Value) Value {
				if x.IsBool() && y.IsBool() {
					return object.Bool(intBinary(t, op, x, y).Int() != 0)
				}
				return intBinary(t, op, x, y)
			})
		}
	}
	defineBinary(class, "divmod", func(t *Thread, x, y Value) Value {
		quotient := intBinary(t, compile.FloorDivide, x, y)
		if quotient == object.NotImplemented {
			return quotient
		}
		return object.NewTuple(quotient, intBinary(t, compile.Modulo, x, y))
	})
	DefineComparisons(class, func(t *Thread, op compile.Operator, x, y Value) Value {
		a, smallA := x.AsInt()
		b, smallB := y.AsInt()
		switch {
		case smallA && smallB:
			return holds(op, cmp.Compare(a, b))
		case !y.Is(class):
			return object.NotImplemented
		}
		t.Work(int64(min(bigOf(x).BitLen(), bigOf(y).BitLen())) * 10)
		return holds(op, bigOf(x).Cmp(bigOf(y)))
	})
	class.Define("__neg__(self, /)", func(t *Thread, args []Value) Value { return negate(t, args[0]) })
	class.Define("__invert__(self, /)", func(t *Thread, args []Value) Value {
		return intBinary(t, compile.Subtract, object.Int(-1), args[0])
	})
	class.Define("__abs__(self, /)", func(t *Thread, args []Value) Value {
		if sign(args[0]) < 0 {
			return negate(t, args[0])
		}
		return exactInt(args[0])
	})
	class.Define("__bool__(self, /)", func(_ *Thread, args []Value) Value { return object.Bool(sign(args[0]) != 0) })
	class.Define("__hash__(self, /)", func(t *Thread, args []Value) Value {
		if n, ok := args[0].AsInt(); ok {
			return object.Int(number.HashInt(n))
		}
		Digit.Charge(t, digits(bigOf(args[0])))
		return object.Int(number.HashBig(bigOf(args[0])))
	})
}

func negate(t *Thread, x Value) Value { return intBinary(t, compile.Subtract, object.Int(0), x) }

// bigOf returns the number of an instance of int.
func bigOf(v Value) *big.Int {
	n, _ := v.AsBig()
	return n
}

func sign(v Value) int {
	if n, ok := v.AsInt(); ok {
		return cmp.Compare(n, 0)
	}
	return bigOf(v).Sign()
}

// exactInt returns an instance of int, such as a bool, as a plain one.
func exactInt(v Value) Value {
	if n, ok := v.AsInt(); ok {
		return object.Int(n)
	}
	return v.Native()
}

func intBinary(t *Thread, op compile.Operator, x, y Value) Value {
	a, smallA := x.AsInt()
	b, smallB := y.AsInt()
	if !smallA && !x.Is(object.IntType) || !smallB && !y.Is(object.IntType) {
		return object.NotImplemented
	}
	s := sign(y)
	switch {
	case s == 0 && op == compile.Divide:
		panic(object.ZeroDivisionError.Errorf("division by zero"))
	case s == 0 && op == compile.FloorDivide:
		panic(object.ZeroDivisionError.Errorf("integer division or modulo by zero"))
	case s == 0 && op == compile.Modulo:
		panic(object.ZeroDivisionError.Errorf("integer modulo by zero"))
	case s < 0 && (op == compile.ShiftLeft || op == compile.ShiftRight):
		panic(object.ValueError.Errorf("negative shift count"))
	case s < 0 && op == compile.Power:
		return floatBinary(t, op, x, y)
	}
	if smallA && smallB {
		if n, ok := smallBinary(op, a, b); ok {
			return object.Int(n)
		}
	}
	if op == compile.Divide {
		Digit.Charge(t, digits(bigOf(x))+digits(bigOf(y)))
		return object.Float(finite(number.TrueDiv(bigOf(x), bigOf(y)), "integer division result too large for a float"))
	}
	return object.Big(BigBinary(t, op, bigOf(x), bigOf(y)))
}

func finite(x float64, complaint string) float64 {
	if math.IsInf(x, 0) {
		panic(object.OverflowError.Errorf("%s", complaint))
	}
	return x
}

// smallBinary returns an integer result if it fits in 64 bits.
func smallBinary(op compile.Operator, a, b int64) (n int64, ok bool) {
	switch op {
	case compile.Add:
		return a + b, (a+b > a) == (b > 0)
	case compile.Subtract:
		return a - b, (a-b < a) == (b > 0)
	case compile.Multiply:
		return number.Mul(a, b)
	case compile.FloorDivide:
		n, _ = number.DivMod(a, b)
		return n, a != math.MinInt64
	case compile.Modulo:
		_, n = number.DivMod(a, b)
		return n, true
	case compile.Power:
		return number.Pow(a, b)
	case compile.ShiftLeft:
		return a << b, b < 63 && a<<b>>b == a
	case compile.ShiftRight:
		return a >> b, true
	case compile.And:
		return a & b, true
	case compile.Or:
		return a | b, true
	case compile.Xor:
		return a ^ b, true
	default:
		return 0, false
	}
}

// digits returns the length of n in CPython, which keeps 30 bits in each.
func digits(n *big.Int) int { return n.BitLen()/30 + 1 }

// productSteps counts the steps of a multiplication, which is Karatsuba's for long numbers.
func productSteps(x, y int) int {
	const schoolbook = 70
	short, long := min(x, y), max(x, y)
	steps := long
	for ; short > schoolbook; short /= 2 {
		steps += steps / 2
	}
	return steps * short
}

// BigBinary applies an operator other than true division. It must be defined for y.
func BigBinary(t *Thread, op compile.Operator, x, y *big.Int) *big.Int {
	bits, steps := max(x.BitLen(), y.BitLen())+1, max(digits(x), digits(y))
	count := int64(math.MaxInt32)
	if y.BitLen() < 32 {
		count = y.Int64()
	}
	switch {
	case op == compile.Multiply:
		bits, steps = x.BitLen()+y.BitLen(), productSteps(digits(x), digits(y))
	case op == compile.FloorDivide || op == compile.Modulo:
		steps = 2 * (digits(y) + 2) * max(digits(x)-digits(y), 1)
	case op == compile.ShiftLeft && x.Sign() != 0:
		bits = x.BitLen() + int(count)
		steps = bits / 30
	case op == compile.Power && x.BitLen() > 1:
		// Four bits of x's logarithm are enough to judge the size.
		top := new(big.Int).Rsh(x, uint(max(x.BitLen()-60, 0)))
		sixteenths := top.Exp(top, big.NewInt(16), nil).BitLen() - 1 + 16*max(x.BitLen()-60, 0)
		bits = object.Times(count, sixteenths) / 16
		steps = productSteps(min(bits, t.Limits.IntBits)/60+1, min(bits, t.Limits.IntBits)/60+1)
	}
	t.AllocateInt(bits)
	Make.Charge(t, 1)
	Digit.Charge(t, steps)
	z := new(big.Int)
	switch op {
	case compile.Add:
		z.Add(x, y)
	case compile.Subtract:
		z.Sub(x, y)
	case compile.Multiply:
		z.Mul(x, y)
	case compile.FloorDivide:
		z, _ = number.BigDivMod(x, y)
	case compile.Modulo:
		_, z = number.BigDivMod(x, y)
	case compile.Power:
		z.Exp(x, y, nil)
	case compile.ShiftLeft:
		z.Lsh(x, uint(count))
	case compile.ShiftRight:
		z.Rsh(x, uint(count))
	case compile.And:
		z.And(x, y)
	case compile.Or:
		z.Or(x, y)
	default:
		z.Xor(x, y)
	}
	return z
}

// modularPower is pow with three integers. It goes bit by bit, so that it can be cancelled.
func modularPower(t *Thread, base, exponent, modulus *big.Int) Value {
	if modulus.Sign() == 0 {
		panic(object.ValueError.Errorf("pow() 3rd argument cannot be 0"))
	}
	size := new(big.Int).Abs(modulus)
	base = BigBinary(t, compile.Modulo, base, size)
	steps := productSteps(digits(size), digits(size)) + digits(size)*digits(size)
	if exponent.Sign() < 0 {
		Digit.Charge(t, 20*steps)
		if size.BitLen() > 1 && base.ModInverse(base, size) == nil {
			panic(object.ValueError.Errorf("base is not invertible for the given modulus"))
		}
		exponent = new(big.Int).Neg(exponent)
	}
	result, product, quotient := big.NewInt(1), new(big.Int), new(big.Int)
	multiply := func(factor *big.Int) {
		Make.Charge(t, 2)
		Digit.Charge(t, steps)
		quotient.QuoRem(product.Mul(result, factor), size, result)
	}
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		multiply(result)
		if exponent.Bit(i) == 1 {
			multiply(base)
		}
	}
	return object.Big(BigBinary(t, compile.Modulo, result, modulus))
}
