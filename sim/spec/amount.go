package spec

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gilscope/internal/words"
)

// Duration is a length of time in nanoseconds. It is written with a unit: "5ms".
type Duration int64

// Count is a number of repetitions, or Forever.
type Count int64

// Forever is the Count that never runs out.
const Forever Count = -1

// An Amount is a length of time that may be drawn anew each time its step runs.
type Amount struct {
	Shape Shape
	A, B  Duration
}

// Shape is an Amount's distribution.
type Shape uint8

// The shapes, and how they are written.
const (
	Fixed       Shape = iota // "5ms": A
	Endless                  // "forever"
	Uniform                  // "uniform 1ms 5ms": from A to B
	Exponential              // "exponential 5ms": mean A
	Gaussian                 // "normal 5ms 1ms": mean A, standard deviation B, never below zero
	LogNormal                // "lognormal 5ms 50ms": median A, 99th percentile B
)

const forever = "forever"

// String gives the exact duration in the largest unit, up to seconds, that it fills.
func (d Duration) String() string {
	unit, digits := "s", 9
	for _, smaller := range []string{"ms", "us", "ns"} {
		if d == 0 || max(d, -d) >= Duration(unitLength(unit)) {
			break
		}
		unit, digits = smaller, digits-3
	}
	number := big.NewRat(int64(d), int64(unitLength(unit))).FloatString(digits + 1)
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".") + unit
}

// MarshalText writes the duration with its unit.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what ParseDuration does.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}

// ParseDuration reads a duration as people type one: "15ms", "15 ms", "15000µs", "0.015 seconds".
func ParseDuration(text string) (Duration, error) { return parseDuration(text, 0, MaxDuration) }

func parseDuration(text string, least, most Duration) (Duration, error) {
	typed := plain(text)
	if commaForm.MatchString(typed) {
		return 0, words.Error("spec.ambiguous_comma", quote(text))
	}
	number, unit, ok := parseQuantity(typed)
	switch {
	case !ok:
		return 0, words.Error("spec.not_duration", quote(text))
	case unit == "" && number.Sign() > 0:
		likely := "ms"
		if number.Cmp(big.NewRat(1, 1)) < 0 {
			likely = "s" // as in sys.setswitchinterval(0.005)
		}
		return 0, words.Error("spec.no_unit", quote(text), typed+likely)
	case unit == "m":
		return 0, words.Error("spec.ambiguous_unit", quote(text))
	case unit != "" && unitLength(unit) == 0:
		return 0, words.Error("spec.unknown_unit", quote(unit))
	}
	sign := number.Sign()
	number.Mul(number, big.NewRat(int64(unitLength(unit)), 1))
	above := number.Cmp(big.NewRat(int64(most), 1)) > 0
	if above || sign < 0 || number.Cmp(big.NewRat(int64(least), 1)) < 0 {
		return 0, outOfRange(text, sign, above, least, most)
	}
	// Rounding forgives 0.30000000000000004s, which is what a script prints for 0.1+0.2.
	rounded, err := strconv.ParseInt(number.FloatString(0), 10, 64)
	if rounded == 0 && sign > 0 {
		return 0, words.Error("spec.under_nanosecond", quote(text))
	}
	return Duration(rounded), err
}

func unitLength(unit string) time.Duration {
	switch unit {
	case "ns", "nsec", "nanosecond", "nanoseconds", "纳秒":
		return time.Nanosecond
	case "us", "μs", "usec", "μsec", "microsecond", "microseconds", "微秒":
		return time.Microsecond
	case "ms", "msec", "millisecond", "milliseconds", "毫秒":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds", "秒":
		return time.Second
	case "min", "mins", "minute", "minutes", "分钟":
		return time.Minute
	case "h", "hour", "hours", "小时":
		return time.Hour
	}
	return 0
}

// MarshalJSON writes a number, or "forever".
func (c Count) MarshalJSON() ([]byte, error) {
	if c == Forever {
		return []byte(strconv.Quote(forever)), nil
	}
	return strconv.AppendInt(nil, int64(c), 10), nil
}

// shapeNames is indexed by Shape.
func shapeNames() []string {
	return []string{"", forever, "uniform", "exponential", "normal", "lognormal"}
}

// String gives the amount as it is written.
func (a Amount) String() string {
	name := shapeNames()[a.Shape]
	switch a.Shape {
	case Fixed:
		return a.A.String()
	case Endless:
		return name
	case Exponential:
		return fmt.Sprint(name, " ", a.A)
	default:
		return fmt.Sprint(name, " ", a.A, " ", a.B)
	}
}

// MarshalText writes the amount as String does.
func (a Amount) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

var (
	shapeForm     = regexp.MustCompile(`^([a-z][-a-z_]*)[\s(]*(.*?)[\s)]*$`)
	parameterForm = regexp.MustCompile(`[^\s\pL,][^\pL]*(?:e[-+]?\d[^\pL]*)?\pL*`)
	// A bare zero is the one parameter that no unit ends.
	zeroForm = regexp.MustCompile(`^0,?\s+`)
	// What follows a unit is a range's dash, and no minus. What follows e is an exponent's.
	dashForm = regexp.MustCompile(`([^e\PL])\s*(?:[-–—~]|\.\.+)`)
)

func parseAmount(text string) (Amount, error) {
	parts := shapeForm.FindStringSubmatch(plain(text))
	if parts == nil {
		length, err := ParseDuration(text)
		return Amount{A: length}, err
	}
	found := slices.Index(shapeNames(), fold(parts[1]))
	if found < 0 {
		return Amount{}, words.Error("spec.not_amount", quote(text), suggest(parts[1], shapeNames()[1:]))
	}
	var lengths [2]Duration
	typed := zeroForm.ReplaceAllString(parts[2], "0s ")
	if Shape(found) == Uniform {
		typed = dashForm.ReplaceAllString(typed, "$1 ")
	}
	parameters := parameterForm.FindAllString(typed, len(lengths)+1)
	example := []string{
		Endless: "forever", Uniform: "uniform 1ms 5ms", Exponential: "exponential 5ms",
		Gaussian: "normal 5ms 1ms", LogNormal: "lognormal 5ms 50ms",
	}[found]
	if len(parameters) != strings.Count(example, " ") || len(parameters) == 0 && parts[2] != "" {
		return Amount{}, words.Error("spec.bad_distribution", quote(text), example)
	}
	for i, parameter := range parameters {
		var err error
		lengths[i], err = ParseDuration(parameter)
		if err != nil {
			return Amount{}, err
		}
	}
	amount := Amount{Shape(found), lengths[0], lengths[1]}
	switch {
	case amount.Shape == Uniform && amount.B < amount.A:
		return Amount{}, words.Error("spec.bad_uniform")
	case amount.Shape == LogNormal && (amount.A == 0 || amount.B < amount.A):
		return Amount{}, words.Error("spec.bad_lognormal")
	}
	return amount, nil
}
