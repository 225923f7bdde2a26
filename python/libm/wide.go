// Package libm gives the functions of C's mathematical library, with the same
// bits on every processor.
//
// Go's math package does not: it has assembly for some processors, and the
// compiler may fuse a multiplication with an addition. Here each function is
// computed to about 75 bits, in pairs of floats, and rounded once. The result
// is the correctly rounded one in all but about one case in a million. C
// libraries aim at that result too, so it is nearly always CPython's.
//
// Every product below stands in a conversion to float64, which forbids fusing.
package libm

import "math"

// A wide is the unevaluated sum of two floats, a "double-double": hi is the
// nearest float to the number, and lo is the rest.
type wide struct{ hi, lo float64 }

var (
	one    = wide{1, 0}
	ln2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10   = wide{0x1.26bb1bbb55516p+1, math.Ln10 - 0x1.26bb1bbb55516p+1}
	halfPi = wide{0x1.921fb54442d18p+0, math.Pi/2 - 0x1.921fb54442d18p+0}
)

func widen(x float64) wide { return wide{x, 0} }

// TwoSum returns a+b, and what rounding took from it.
func TwoSum(a, b float64) (sum, rest float64) {
	sum = a + b
	part := sum - a
	return sum, (a - (sum - part)) + (b - part)
}

func onePlus(x float64) wide {
	sum, rest := TwoSum(1, x)
	return wide{sum, rest}
}

func exactProduct(a, b float64) wide {
	product := float64(a * b)
	return wide{product, math.FMA(a, b, -product)}
}

// normal adds a small number to a large one.
func normal(large, small float64) wide {
	sum := large + small
	return wide{sum, small - (sum - large)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	sum, rest := TwoSum(a.hi, b.hi)
	return normal(sum, rest+(a.lo+b.lo))
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	p := exactProduct(a.hi, b.hi)
	return normal(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	rest := a.sub(b.mul(widen(quotient)))
	return normal(quotient, rest.hi/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	rest := a.sub(exactProduct(root, root))
	return normal(root, rest.hi/(root+root))
}

// scale multiplies by 2**n.
func (a wide) scale(n int) wide { return wide{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// roundScaled returns a * 2**n, rounded only once even if it is subnormal.
func (a wide) roundScaled(n int) float64 {
	result := math.Ldexp(a.hi, n)
	if math.Abs(result) >= 0x1p-1022 {
		return result
	}
	rest := (a.hi - math.Ldexp(result, -n)) + a.lo
	return result + math.Ldexp(rest, n)
}

// A series is the coefficients of a polynomial, lowest first.
type series []wide

// wideTerms is how many terms are large enough to need more than 53 bits.
const wideTerms = 7

func (s series) at(x wide) wide {
	tail := 0.0
	for i := len(s) - 1; i >= wideTerms; i-- {
		tail = float64(tail*x.hi) + s[i].hi
	}
	sum := widen(tail)
	for i := wideTerms - 1; i >= 0; i-- {
		sum = sum.mul(x).add(s[i])
	}
	return sum
}

// inverseFactorials returns 1/first!, 1/(first+step)! and so on.
func inverseFactorials(first, step, count int) series {
	var terms series
	term := one
	for n := 0; len(terms) < count; n++ {
		term = term.div(widen(float64(max(n, 1))))
		if n >= first && (n-first)%step == 0 {
			terms = append(terms, term)
		}
	}
	return terms
}

// inverseOdds returns 1, 1/3, 1/5 and so on.
func inverseOdds(count int) series {
	terms := make(series, count)
	for i := range terms {
		terms[i] = one.div(widen(float64(2*i + 1)))
	}
	return terms
}

var (
	expSeries  = inverseFactorials(1, 1, 19) // (exp(x)-1)/x
	sinSeries  = inverseFactorials(1, 2, 12) // sin(x)/x, in -x*x
	cosSeries  = inverseFactorials(0, 2, 13) // cos(x), in -x*x
	atanSeries = inverseOdds(17)             // atan(x)/x in -x*x, and atanh(x)/x in x*x
)

// Finite says that x is neither infinite nor NaN.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
