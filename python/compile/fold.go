package compile

import (
	"math"
	"math/big"
)

// maxFoldedBits is the size of the largest product, power or shift that CPython works out while compiling.
const maxFoldedBits = 128

// operands returns the constants that the last n steps load, or nil.
func (c *compiler) operands(n int) Tuple {
	if c.constants < n || c.surveying || c.unreachable {
		return nil
	}
	values := make(Tuple, n)
	for i, s := range c.steps[len(c.steps)-n:] {
		values[i] = s.value
	}
	return values
}

// fold replaces the last n constants with one.
func (c *compiler) fold(n int, result Constant) {
	c.steps = c.steps[:len(c.steps)-n]
	c.depth -= int32(n)
	c.constants -= n
	if c.dialect == Python27 {
		c.constants = 0 // its peephole pass forgets earlier constants, so 1 + 2 * 3 still adds
	}
	c.constant(result)
}

// foldUnary returns nil for what is left to the run.
func foldUnary(op Operator, x Constant) Constant {
	if f, ok := x.(float64); ok && op == Negative {
		return -f
	}
	n := toBig(x)
	switch {
	case n == nil:
	case op == Negative:
		return fromBig(new(big.Int).Neg(n))
	case op == Invert:
		return fromBig(new(big.Int).Not(n))
	case op == Positive:
		return x
	}
	return nil
}

// foldBinary returns nil for what is left to the run.
func foldBinary(op Operator, x, y Constant) Constant {
	i, j := toBig(x), toBig(y)
	if i != nil && j != nil && op != Divide {
		return foldIntegers(op, i, j)
	}
	a, b := toFloat(x), toFloat(y)
	result := math.NaN()
	switch op {
	case Add:
		result = a + b
	case Subtract:
		result = a - b
	case Multiply:
		result = a * b
	case Divide:
		result = a / b
	default:
	}
	if math.IsNaN(result) || math.IsInf(result, 0) {
		return nil
	}
	return result
}

func foldIntegers(op Operator, a, b *big.Int) Constant {
	z := new(big.Int)
	count := int(b.Int64())
	counts := b.Sign() >= 0 && b.BitLen() < 24
	switch {
	case op == Add:
		z.Add(a, b)
	case op == Subtract:
		z.Sub(a, b)
	case op == And:
		z.And(a, b)
	case op == Or:
		z.Or(a, b)
	case op == Xor:
		z.Xor(a, b)
	case op == Multiply && a.BitLen()+b.BitLen() <= maxFoldedBits:
		z.Mul(a, b)
	case op == Power && counts && a.BitLen()*count <= maxFoldedBits:
		z.Exp(a, b, nil)
	case op == ShiftLeft && counts && a.BitLen()+count <= maxFoldedBits:
		z.Lsh(a, uint(count))
	case op == ShiftRight && b.Sign() >= 0 && b.IsInt64():
		z.Rsh(a, uint(min(b.Int64(), int64(a.BitLen()))))
	case op == ShiftLeft && b.Sign() >= 0 && a.Sign() == 0:
	case (op == FloorDivide || op == Modulo) && b.Sign() != 0:
		_, remainder := z.QuoRem(a, b, new(big.Int))
		if remainder.Sign() == -b.Sign() {
			z.Sub(z, big.NewInt(1))
			remainder.Add(remainder, b)
		}
		if op == Modulo {
			z = remainder
		}
	default:
		return nil
	}
	return fromBig(z)
}

func toBig(x Constant) *big.Int {
	if small, ok := x.(int64); ok {
		return big.NewInt(small)
	}
	large, _ := x.(*big.Int)
	return large
}

func fromBig(n *big.Int) Constant {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// toFloat returns NaN unless a float is exactly the constant.
func toFloat(x Constant) float64 {
	switch x := x.(type) {
	case float64:
		return x
	case int64:
		if -1<<53 <= x && x <= 1<<53 {
			return float64(x)
		}
	}
	return math.NaN()
}

// truth returns what "if" makes of a constant.
func truth(x Constant) bool {
	if tuple, ok := x.(Tuple); ok {
		return len(tuple) > 0
	}
	return x != nil && x != false && x != int64(0) && x != 0.0 && x != "" && x != Bytes("")
}
