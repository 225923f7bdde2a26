// Package number is Python's arithmetic and its text for numbers, on Go's own
// int64, float64 and big.Int.
package number

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Repr returns the shortest text that reads back as x, laid out as repr does.
func Repr(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size >= 1e16 || size < 1e-4 && x != 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// ParseFloat reads what float() accepts.
func ParseFloat(s string) (x float64, ok bool) {
	s, ok = withoutUnderscores(strings.ToLower(plainDigits(s)), 10)
	if !ok || strings.Contains(s, "x") {
		return 0, false
	}
	if s == "+nan" || s == "-nan" {
		return math.NaN(), true
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil || math.IsInf(x, 0)
}

// Mod is math.Mod, which takes a step for each bit of the quotient. This is as exact, and mostly takes one.
func Mod(x, y float64) float64 {
	top, bottom := math.Abs(x), math.Abs(y)
	quotient := math.Floor(top / bottom)
	if quotient >= 1 && quotient < 1<<52 {
		if rest := math.FMA(-quotient, bottom, top); rest >= 0 {
			return math.Copysign(rest, x)
		}
	}
	return math.Mod(x, y)
}

// FloatDivMod returns x//y and x%y. The divisor must not be zero.
func FloatDivMod(x, y float64) (quotient, remainder float64) {
	remainder = Mod(x, y)
	quotient = (x - remainder) / y
	if remainder == 0 {
		remainder = math.Copysign(0, y)
	} else if (remainder < 0) != (y < 0) {
		remainder += y
		quotient--
	}
	if quotient == 0 {
		return math.Copysign(0, x/y), remainder
	}
	// The quotient is whole but for rounding.
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, remainder
}

// RoundFloat rounds the exact value of x to a number of decimal places, with
// ties to even. It returns an infinity if the result is too large.
func RoundFloat(x float64, places int64) float64 {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0) || places > 330:
		return x
	case places < -310:
		return math.Copysign(0, x)
	case places >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', int(places), 64), 64)
		return rounded
	}
	exact := new(big.Rat).SetFloat64(x)
	unit := PowerOfTen(-places)
	units := DivNearest(exact.Num(), new(big.Int).Mul(unit, exact.Denom()))
	return math.Copysign(ToFloat(units.Mul(units, unit)), x)
}

// hashModulus is the prime that the hash of a number is its remainder by, so
// that equal numbers of different types have equal hashes.
const hashModulus = 1<<61 - 1

func signedHash(size uint64, negative bool) int64 {
	hash := int64(size % hashModulus)
	switch {
	case negative && hash == 1:
		return -2
	case negative:
		return -hash
	}
	return hash
}

// HashInt returns hash(n).
func HashInt(n int64) int64 {
	if n < 0 {
		return signedHash(-uint64(n), true)
	}
	return signedHash(uint64(n), false)
}

// HashBig returns hash(n).
func HashBig(n *big.Int) int64 {
	rest := new(big.Int).Rem(n, big.NewInt(hashModulus))
	return HashInt(rest.Int64())
}

// HashFloat returns hash(x), and 0 for NaN.
func HashFloat(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 0):
		return signedHash(314159, x < 0)
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	mantissa := uint64(math.Ldexp(fraction, 53))
	// Modulo 2**61 - 1, multiplying by a power of two rotates 61 bits.
	_, shift := DivMod(int64(exponent-53), 61)
	return signedHash(mantissa<<shift&hashModulus|mantissa>>(61-shift), x < 0)
}
