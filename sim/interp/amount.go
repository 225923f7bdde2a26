package interp

import (
	"math/bits"
	"math/rand/v2"
	"time"

	"gilscope/sim/spec"
)

// Distributions are drawn in fixed point, because floating-point functions
// differ between processors and a link must give the same trace on all of them.
const (
	fraction = 30
	one      = 1 << fraction
	ln2      = 744_261_118   // ln 2
	z99      = 2_497_897_009 // the 99th percentile of the standard normal, 2.3263
)

func draw(a spec.Amount, random *rand.PCG) time.Duration {
	first, second := time.Duration(a.A), time.Duration(a.B)
	switch a.Shape {
	case spec.Uniform:
		return uniform(first, second, random)
	case spec.Exponential:
		return exponential(first, random)
	case spec.Gaussian:
		z := standardNormal(random)
		offset := time.Duration(scale(int64(second), max(z, -z), one))
		if z < 0 {
			return max(0, first-offset)
		}
		return first + offset
	case spec.LogNormal:
		spread := log2(uint64(max(second, 1))) - log2(uint64(max(first, 1)))
		return timesPowerOfTwo(first, standardNormal(random)*one/z99*(spread>>10)>>(fraction-10))
	default:
		return typical(a)
	}
}

// typical is the amount itself, or about the middle of its distribution.
func typical(a spec.Amount) time.Duration {
	switch a.Shape {
	case spec.Endless:
		return endless
	case spec.Uniform:
		return time.Duration(a.A+a.B) / 2
	default:
		return time.Duration(a.A)
	}
}

func uniform(low, high time.Duration, random *rand.PCG) time.Duration {
	offset, _ := bits.Mul64(random.Uint64(), uint64(high-low+1))
	return low + time.Duration(offset)
}

func exponential(mean time.Duration, random *rand.PCG) time.Duration {
	minusLog2 := 64*one - log2(random.Uint64()|1)
	return time.Duration(scale(int64(mean), scale(minusLog2, ln2, one), one))
}

// standardNormal sums twelve uniform numbers, which is close to normal out to
// about four standard deviations and never passes six.
func standardNormal(random *rand.PCG) int64 {
	sum := int64(-6 * one)
	for range 12 {
		sum += int64(random.Uint64() >> (64 - fraction))
	}
	return sum
}

// log2 finds one binary digit at a time: squaring a number doubles its logarithm.
func log2(n uint64) int64 {
	whole := bits.Len64(n) - 1
	result, x := uint64(whole), n<<(63-whole)>>(63-fraction)
	for range fraction {
		square := x * x
		digit := square >> (2*fraction + 1) // with no branch, which could not be predicted
		result, x = 2*result+digit, square>>fraction>>digit
	}
	return int64(result)
}

// timesPowerOfTwo sums the series of e^x for the exponent's fractional part.
func timesPowerOfTwo(d time.Duration, exponent int64) time.Duration {
	whole, x := exponent>>fraction, exponent&(one-1)*ln2>>fraction
	factor := int64(one)
	for n, term := int64(1), int64(one); term > 0; n++ {
		term = term * x >> fraction / n
		factor += term
	}
	product := scale(int64(d), factor, one)
	if whole < 0 {
		return time.Duration(product >> -whole)
	}
	return time.Duration(scale(product, 1<<min(whole, 60), 1))
}
