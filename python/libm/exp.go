package libm

import "math"

// Below tiny, the odd functions that start as x are x. Above huge, adding 1 to
// x*x changes nothing.
const (
	tiny = 0x1p-30
	huge = 0x1p60
)

// expParts returns m and n such that exp(x) = (1+m) * 2**n.
func expParts(x wide) (m wide, n int) {
	k := math.RoundToEven(x.hi / ln2.hi)
	r := x.sub(ln2.mul(widen(k)))
	return expSeries.at(r).mul(r), int(k)
}

func exp(x wide) float64 {
	switch {
	case math.IsNaN(x.hi):
		return x.hi
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	}
	m, n := expParts(x)
	return m.add(one).roundScaled(n)
}

// expm1 needs |x| < 700.
func expm1(x float64) wide {
	m, n := expParts(widen(x))
	if n == 0 {
		return m
	}
	return m.add(one).scale(n).sub(one)
}

// log needs a positive, finite x.
func log(x wide) wide {
	fraction, n := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		n--
	}
	m := x.scale(-n)
	s := m.sub(one).div(m.add(one))
	half := atanSeries.at(s.mul(s)).mul(s)
	return half.add(half).add(ln2.mul(widen(float64(n))))
}

// Exp returns e**x.
func Exp(x float64) float64 { return exp(widen(x)) }

// Exp2 returns 2**x.
func Exp2(x float64) float64 { return Pow(2, x) }

// Expm1 returns e**x - 1.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-60:
		return x
	case math.Abs(x) < 100:
		return expm1(x).hi
	}
	return Exp(x) - 1
}

func logOver(x float64, divisor wide) float64 {
	if x <= 0 || !Finite(x) {
		return math.Log(x) // NaN or an infinity
	}
	return log(widen(x)).div(divisor).hi
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logOver(x, one) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logOver(x, ln2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logOver(x, ln10) }

// Log1p returns the natural logarithm of 1+x.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-60:
		return x
	case x <= -1 || !Finite(x):
		return Log(1 + x)
	}
	return log(onePlus(x)).hi
}

// Pow returns x**y, with C's special cases.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return float64(x * x)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || x == 1 || y == 0 || !Finite(x) || !Finite(y):
		return math.Pow(x, y) // needs no rounding
	case x < 0 && y != math.Trunc(y):
		return math.NaN()
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	logarithm := log(widen(math.Abs(x)))
	rough := float64(logarithm.hi * y)
	if math.Abs(rough) > 800 {
		return Exp(rough)
	}
	return exp(logarithm.mul(widen(y)))
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || !Finite(x) {
		return x
	}
	return math.Copysign(exp(log(widen(math.Abs(x))).div(widen(3))), x)
}

// Hypot returns the length of a vector.
func Hypot(vector ...float64) float64 {
	largest := 0.0
	for _, x := range vector {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	_, n := math.Frexp(largest)
	var sum wide
	for _, x := range vector {
		x = math.Ldexp(x, -n)
		sum = sum.add(exactProduct(x, x))
	}
	return sum.sqrt().roundScaled(n)
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < tiny:
		return x
	case size < 100:
		m := expm1(size)
		return math.Copysign(m.add(m.div(m.add(one))).hi/2, x)
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < 100:
		e := expm1(size).add(one)
		return e.add(one.div(e)).hi / 2
	case size < 800:
		return exp(widen(size).sub(ln2))
	}
	return Exp(size)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < tiny || math.IsNaN(x):
		return x
	case size > 30:
		return math.Copysign(1, x)
	}
	m := expm1(size + size)
	return math.Copysign(m.div(m.add(widen(2))).hi, x)
}

// arcHyperbolic returns log(x + sqrt(x*x + c)).
func arcHyperbolic(x, c float64) float64 {
	if x > huge {
		return log(widen(x)).add(ln2).hi
	}
	return log(exactProduct(x, x).add(widen(c)).sqrt().add(widen(x))).hi
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if math.Abs(x) < tiny || !Finite(x) {
		return x
	}
	return math.Copysign(arcHyperbolic(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x < 1 || !Finite(x) {
		return math.Acosh(x) // NaN or an infinity
	}
	return arcHyperbolic(x, -1)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case math.Abs(x) < 1:
		return log(onePlus(x).div(onePlus(-x))).hi / 2
	}
	return math.Atanh(x) // NaN or an infinity
}
