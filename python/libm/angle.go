package libm

import (
	"math"
	"math/big"
	"sync"
)

// piBits is enough bits of pi to reduce the largest float.
const piBits = 1300

// longHalfPi is pi/2 by Machin's formula: 8*atan(1/5) - 2*atan(1/239).
var longHalfPi = sync.OnceValue(func() *big.Float {
	arcCot := func(factor, x int64) *big.Int {
		sum := new(big.Int)
		power := new(big.Int).Lsh(big.NewInt(factor), piBits)
		power.Quo(power, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
		return sum
	}
	scaled := new(big.Float).SetInt(new(big.Int).Sub(arcCot(8, 5), arcCot(2, 239)))
	return scaled.SetMantExp(scaled, -piBits)
})

// reduce returns r and q such that x = r + q*pi/2, give or take whole turns.
func reduce(x float64) (r wide, quarters int) {
	if math.Abs(x) < 0x1p40 {
		const third = math.Pi/2 - 0x1.921fb54442d18p+0 - 0x1.1a62633145c07p-54
		k := math.RoundToEven(x / halfPi.hi)
		r = widen(x).sub(exactProduct(k, halfPi.hi)).sub(exactProduct(k, halfPi.lo))
		return r.sub(widen(float64(k * third))), int(int64(k) & 3)
	}
	rest := new(big.Float).SetPrec(piBits).SetFloat64(x)
	rest.Quo(rest, longHalfPi())
	k, _ := new(big.Float).Add(rest, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	rest.Sub(rest, new(big.Float).SetInt(k))
	r.hi, _ = rest.Float64()
	r.lo, _ = rest.Sub(rest, big.NewFloat(r.hi)).Float64()
	return r.mul(halfPi), int(k.Bit(1)*2 + k.Bit(0))
}

// sine returns sin(r + quarters*pi/2).
func sine(r wide, quarters int) wide {
	square := r.mul(r).neg()
	var result wide
	if quarters&1 == 0 {
		result = sinSeries.at(square).mul(r)
	} else {
		result = cosSeries.at(square)
	}
	if quarters&2 != 0 {
		return result.neg()
	}
	return result
}

// Sin returns the sine.
func Sin(x float64) float64 {
	if x == 0 || !Finite(x) {
		return math.Sin(x) // zero or NaN
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !Finite(x) {
		return math.NaN()
	}
	r, quarters := reduce(x)
	return sine(r, quarters+1).hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if x == 0 || !Finite(x) {
		return math.Tan(x) // zero or NaN
	}
	r, quarters := reduce(x)
	return sine(r, quarters).div(sine(r, quarters+1)).hi
}

// angle returns the direction of (x, y), for y >= 0 and numbers near 1.
func angle(y, x wide) wide {
	switch {
	case x.hi < 0:
		return halfPi.scale(1).sub(angle(y, x.neg()))
	case y.hi > x.hi:
		return halfPi.sub(angle(x, y))
	}
	slope := y.div(x)
	const halvings = 3
	for range halvings {
		slope = slope.div(slope.mul(slope).add(one).sqrt().add(one))
	}
	return atanSeries.at(slope.mul(slope).neg()).mul(slope).scale(halvings)
}

// Atan2 returns the direction of (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !Finite(x) || !Finite(y) {
		return math.Atan2(y, x) // a constant
	}
	if x > 0 && math.Abs(y/x) < 0x1p-100 {
		return y / x
	}
	_, n := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(widen(math.Abs(y)).scale(-n), widen(x).scale(-n)).hi, y)
}

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x*x).
func otherLeg(x float64) wide { return onePlus(x).mul(onePlus(-x)).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case math.Abs(x) <= 1:
		return math.Copysign(angle(widen(math.Abs(x)), otherLeg(x)).hi, x)
	}
	return math.NaN()
}

// Acos returns the inverse cosine.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return angle(otherLeg(x), widen(x)).hi
	}
	return math.NaN()
}
