package format

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"gilscope/python/number"
)

// number lays out a sign, a prefix such as 0x, digits to group, and the rest.
func (spec Spec) number(negative bool, prefix, digits, rest string) string {
	switch {
	case negative:
		prefix = "-" + prefix
	case spec.Sign == '+' || spec.Sign == ' ':
		prefix = string(spec.Sign) + prefix
	}
	align := byte('>')
	if spec.Zero {
		align = '='
	}
	if spec.Grouping != 0 && digits != "" {
		width := 0
		if spec.fill() == "0" && (spec.Align == '=' || spec.Align == 0) {
			width = spec.Width - len(prefix) - len(rest)
		}
		digits = spec.group(digits, width)
	}
	return spec.pad(prefix, digits+rest, align)
}

// group separates digits, after adding zeros to fill a width.
func (spec Spec) group(digits string, width int) string {
	size := 3
	if spec.is("boxX") {
		size = 4
	}
	needed := width - (width-1)/(size+1)
	digits = strings.Repeat("0", max(needed-len(digits), 0)) + digits
	var grouped strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			grouped.WriteByte(spec.Grouping)
		}
		grouped.WriteByte(digits[i])
	}
	return grouped.String()
}

// Int lays out an integer. For the type 'c', n must be a code point.
func (spec Spec) Int(n *big.Int, typeName string) (string, error) {
	switch {
	case spec.Type != 0 && !spec.is("bcdnoxX"):
		return "", spec.unknown(typeName)
	case spec.Precision >= 0:
		return "", failure("Precision not allowed in integer format specifier")
	case spec.NoMinus0:
		return "", failure("Negative zero coercion (z) not allowed in integer format specifier")
	case spec.Type == 'c' && spec.Sign != 0:
		return "", failure("Sign not allowed with integer format specifier 'c'")
	case spec.Type == 'c' && spec.Alternate:
		return "", failure("Alternate form (#) not allowed with integer format specifier 'c'")
	case spec.Type == 'c':
		return spec.number(false, "", "", string(rune(n.Int64()))), nil
	}
	return spec.Digits(n)
}

// Digits lays out an integer as % does: the precision is the fewest digits.
func (spec Spec) Digits(n *big.Int) (string, error) {
	var digits, prefix string
	var err error
	switch {
	case spec.Type == 'b':
		digits = n.Text(2)
	case spec.Type == 'o':
		digits = n.Text(8)
	case spec.Type == 'x':
		digits = n.Text(16)
	case spec.Type == 'X':
		digits = strings.ToUpper(n.Text(16))
	case n.IsInt64():
		digits = strconv.FormatInt(n.Int64(), 10)
	default:
		digits, err = number.Decimal(n)
	}
	if spec.Alternate && spec.is("boxX") {
		prefix = "0" + string(spec.Type)
	}
	digits, negative := strings.CutPrefix(digits, "-")
	digits = strings.Repeat("0", max(spec.Precision-len(digits), 0)) + digits
	return spec.number(negative, prefix, digits, ""), err
}

// Float lays out a float.
func (spec Spec) Float(x float64, typeName string) (string, error) {
	if spec.Type != 0 && !spec.is("eEfFgGn%") {
		return "", spec.unknown(typeName)
	}
	suffix := ""
	if spec.Type == '%' {
		x, suffix = float64(x*100), "%"
	}
	text := spec.unsigned(math.Abs(x))
	negative := math.Signbit(x) && !math.IsNaN(x)
	if spec.NoMinus0 && !math.IsInf(x, 0) {
		mantissa, _, _ := strings.Cut(text, "e")
		negative = negative && strings.Trim(mantissa, "0.") != ""
	}
	if spec.is("EFG") {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	return spec.number(negative, "", text[:len(text)-len(rest)], rest+suffix), nil
}

// unsigned returns the digits, point and exponent of x >= 0.
func (spec Spec) unsigned(x float64) string {
	precision := spec.Precision
	if precision < 0 {
		precision = 6
	}
	var text string
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return number.Repr(x)
	case spec.Type == 0 && spec.Precision < 0:
		text = number.Repr(x)
	case spec.is("eE"):
		text = strconv.FormatFloat(x, 'e', precision, 64)
	case spec.is("fF%"):
		text = strconv.FormatFloat(x, 'f', precision, 64)
	default:
		text = spec.general(x, max(precision, 1))
	}
	if spec.Alternate && !strings.Contains(text, ".") {
		mantissa, exponent := cutExponent(text)
		return mantissa + "." + exponent
	}
	return text
}

func cutExponent(text string) (mantissa, exponent string) {
	mantissa, _, _ = strings.Cut(text, "e")
	return mantissa, text[len(mantissa):]
}

// general is the type 'g', and a precision without a type, which keeps ".0".
func (spec Spec) general(x float64, digits int) string {
	mantissa, exponent := cutExponent(strconv.FormatFloat(x, 'e', digits-1, 64))
	power, _ := strconv.Atoi(exponent[1:])
	if power >= -4 && power < digits && (spec.Type != 0 || power < digits-1) {
		mantissa, exponent = strconv.FormatFloat(x, 'f', digits-1-power, 64), ""
	}
	if !spec.Alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if spec.Type == 0 && exponent == "" && !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	return mantissa + exponent
}
