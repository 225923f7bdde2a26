package number

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// MaxDigits is the most decimal digits that CPython converts an integer to or from.
const MaxDigits = 4300

// DivMod returns x//y and x%y. The divisor must not be zero, nor the quotient 2**63.
func DivMod(x, y int64) (quotient, remainder int64) {
	quotient, remainder = x/y, x%y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		return quotient - 1, remainder + y
	}
	return quotient, remainder
}

// Mul returns x*y, and whether it fits.
func Mul(x, y int64) (product int64, ok bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	signedHigh := int64(high) - (x>>63)&y - (y>>63)&x
	return int64(low), signedHigh == int64(low)>>63
}

// Pow returns x**y for y >= 0, and whether it fits.
func Pow(x, y int64) (power int64, ok bool) {
	power, ok = 1, true
	for ok && y > 0 {
		if y&1 == 1 {
			power, ok = Mul(power, x)
		}
		y >>= 1
		if ok && y > 0 {
			x, ok = Mul(x, x)
		}
	}
	return power, ok
}

// BigDivMod returns x//y and x%y. The divisor must not be zero.
func BigDivMod(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign() != 0 && remainder.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// DivNearest returns the integer nearest to x/y, with ties to even, for y > 0.
func DivNearest(x, y *big.Int) *big.Int {
	quotient, remainder := BigDivMod(x, y)
	half := remainder.Lsh(remainder, 1).Cmp(y)
	if half > 0 || half == 0 && quotient.Bit(0) == 1 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient
}

// PowerOfTen returns 10**n.
func PowerOfTen(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil) }

// ToFloat returns the nearest float, which may be an infinity.
func ToFloat(n *big.Int) float64 {
	if n.BitLen() > 1024 {
		return math.Inf(n.Sign())
	}
	x, _ := n.Float64()
	return x
}

// TrueDiv returns the nearest float to x/y, which may be an infinity. The
// divisor must not be zero.
func TrueDiv(x, y *big.Int) float64 {
	// Two more bits than a float has, and one that says whether any follow, round correctly.
	shift := y.BitLen() - x.BitLen() + 56
	top := new(big.Int).Lsh(new(big.Int).Abs(x), uint(max(shift, 0)))
	bottom := new(big.Int).Lsh(new(big.Int).Abs(y), uint(max(-shift, 0)))
	quotient, remainder := top.QuoRem(top, bottom, new(big.Int))
	quotient.Lsh(quotient, 1)
	quotient.SetBit(quotient, 0, uint(remainder.Sign()))
	exact := new(big.Float).SetInt(quotient)
	result, _ := exact.SetMantExp(exact, -shift-1).Float64()
	if (x.Sign() < 0) != (y.Sign() < 0) {
		return -result
	}
	return result
}

// ErrSyntax says that a text is not an integer.
var ErrSyntax = errors.New("invalid literal")

func digitLimitError(detail string) error {
	return errors.New("Exceeds the limit (4300 digits) for integer string conversion" + detail +
		"; use sys.set_int_max_str_digits() to increase the limit")
}

// Decimal returns str(n), or CPython's error for one that is too long.
func Decimal(n *big.Int) (string, error) {
	if n.BitLen() <= MaxDigits*4 {
		digits := n.String()
		if len(strings.TrimPrefix(digits, "-")) <= MaxDigits {
			return digits, nil
		}
	}
	return "", digitLimitError("")
}

// ParseInt reads what int(s, base) accepts, for a base of 0 or from 2 to 36.
func ParseInt(s string, base int) (*big.Int, error) {
	s, negative := strings.CutPrefix(strings.ToLower(plainDigits(s)), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	marked := 0
	if len(s) > 2 && s[0] == '0' && strings.ContainsAny(s[1:2], "box") {
		marked = map[byte]int{'b': 2, 'o': 8, 'x': 16}[s[1]]
	}
	switch {
	case marked != 0 && (base == 0 || base == marked):
		s, base = strings.TrimPrefix(s[2:], "_"), marked
	case base == 0 && strings.HasPrefix(s, "0") && strings.Trim(s, "0_") != "":
		return nil, ErrSyntax
	case base == 0:
		base = 10
	}
	s, ok := withoutUnderscores(s, base)
	if !ok || s == "" || strings.ContainsFunc(s, func(r rune) bool { return !isDigit(r, base) }) {
		return nil, ErrSyntax
	}
	if len(s) > MaxDigits && base&(base-1) != 0 {
		return nil, digitLimitError(": value has " + strconv.Itoa(len(s)) + " digits")
	}
	n, _ := new(big.Int).SetString(s, base)
	if negative {
		n.Neg(n)
	}
	return n, nil
}

func isDigit(r rune, base int) bool {
	return r >= '0' && r < '0'+rune(min(base, 10)) || r >= 'a' && r < 'a'+rune(base-10)
}

// withoutUnderscores drops underscores, which must each stand between digits.
func withoutUnderscores(s string, base int) (string, bool) {
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(rune(s[i-1]), base) || !isDigit(rune(s[i+1]), base)) {
			return "", false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// plainDigits trims spaces, and turns the digits of every script into ASCII.
func plainDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return r
		}
		// Unicode lays digits out in runs of ten, from zero.
		before := rune(0)
		for unicode.IsDigit(r - before) {
			before++
		}
		if before == 0 {
			return '?'
		}
		return '0' + (before-1)%10
	}, strings.TrimSpace(s))
}
