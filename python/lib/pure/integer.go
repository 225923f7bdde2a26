package pure

import (
	"math"
	"math/big"

	"gilscope/python/builtin"
	"gilscope/python/compile"
	"gilscope/python/object"
)

// natural reads an argument that must not be negative.
func natural(t *Thread, v Value, complaint string) Value {
	n := t.IndexValue(v)
	if t.Less(n, object.Int(0)) {
		panic(object.ValueError.Errorf("%s", complaint))
	}
	return n
}

// falling returns the product of count numbers from n down. Halving keeps the factors alike in size, which is fast.
func falling(t *Thread, n Value, count int64) Value {
	builtin.Copy.Charge(t, 1)
	switch count {
	case 0:
		return object.Int(1)
	case 1:
		return n
	}
	lower := t.Binary(compile.Subtract, n, object.Int(count/2))
	return t.Binary(compile.Multiply, falling(t, n, count/2), falling(t, lower, count-count/2))
}

func factorial(t *Thread, v Value) Value {
	n := natural(t, v, "factorial() not defined for negative values")
	return falling(t, n, t.Index(n))
}

// chargeSquare charges for work that grows with the square of a number's length.
func chargeSquare(t *Thread, n *big.Int) {
	digits := n.BitLen()/30 + 1
	builtin.Make.Charge(t, 1)
	builtin.Digit.Charge(t, 2*digits*digits)
}

func gcd(t *Thread, x, y Value) Value {
	if x.IsInt() && y.IsInt() && min(x.Int(), y.Int()) > math.MinInt64 {
		a, b := x.Int(), y.Int()
		for b != 0 {
			builtin.Copy.Charge(t, 1)
			a, b = b, a%b
		}
		return object.Int(max(a, -a))
	}
	a, b := builtin.BigInteger(t, x), builtin.BigInteger(t, y)
	chargeSquare(t, a)
	chargeSquare(t, b)
	return object.Big(new(big.Int).GCD(nil, nil, a, b))
}

func addIntegerFunctions(m *object.Module) {
	const badN, badK = "n must be a non-negative integer", "k must be a non-negative integer"
	m.Define("factorial(n, /)", func(t *Thread, args []Value) Value { return factorial(t, args[0]) })
	m.Define("perm(n, k=None, /)", func(t *Thread, args []Value) Value {
		if args[1].IsNone() {
			return factorial(t, args[0])
		}
		n, k := natural(t, args[0], badN), natural(t, args[1], badK)
		if t.Less(n, k) {
			return object.Int(0)
		}
		return falling(t, n, t.Index(k))
	})
	m.Define("comb(n, k, /)", func(t *Thread, args []Value) Value {
		n, k := natural(t, args[0], badN), natural(t, args[1], badK)
		if t.Less(n, k) {
			return object.Int(0)
		}
		others := t.Binary(compile.Subtract, n, k)
		if t.Less(others, k) {
			k = others
		}
		return t.Binary(compile.FloorDivide, falling(t, n, t.Index(k)), factorial(t, k))
	})
	m.Define("isqrt(n, /)", func(t *Thread, args []Value) Value {
		n := natural(t, args[0], "isqrt() argument must be nonnegative")
		if n.IsInt() && n.Int() < 1<<52 {
			return object.Int(int64(math.Sqrt(float64(n.Int()))))
		}
		chargeSquare(t, builtin.BigInteger(t, n))
		return object.Big(new(big.Int).Sqrt(builtin.BigInteger(t, n)))
	})
	m.Define("gcd(*integers)", func(t *Thread, args []Value) Value {
		divisor := object.Int(0)
		for _, v := range args {
			divisor = gcd(t, divisor, v)
		}
		return divisor
	})
	m.Define("lcm(*integers)", func(t *Thread, args []Value) Value {
		multiple := object.Int(1)
		for _, v := range args {
			n := builtin.Abs(t, []Value{t.IndexValue(v)})
			if t.Truth(multiple) {
				multiple = t.Binary(compile.Multiply, multiple, t.Binary(compile.FloorDivide, n, gcd(t, multiple, n)))
			}
		}
		return multiple
	})
}
