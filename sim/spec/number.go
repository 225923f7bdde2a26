package spec

import (
	"math/big"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gilscope/internal/words"
)

// plain evens out how a word or a number may be typed: letter case, full-width
// forms, unbreakable spaces and the two code points for µ.
func plain(text string) string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(text)))
}

// fold is plain without separators, so that switchInterval is switch_interval.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, plain(word))
}

const numberPattern = `[-+−]?(?:\d[\d_]*(?:[, ']\d{3})*(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?`

var (
	quantityForm = regexp.MustCompile(`^(` + numberPattern + `)\s*(\pL*)$`)
	// In much of the world 1,500 is one and a half, and 1.500 is fifteen hundred.
	commaForm = regexp.MustCompile(`^[-+]?\d+,\d+\s*\pL`)
	pointForm = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+$`)
)

// parseQuantity splits plain text into an exact number and the unit after it.
func parseQuantity(text string) (number *big.Rat, unit string, ok bool) {
	const lengthMax = 64
	if len(text) > lengthMax {
		return nil, "", false
	}
	parts := quantityForm.FindStringSubmatch(text)
	if parts == nil {
		return nil, "", false
	}
	number, ok = new(big.Rat).SetString(strings.NewReplacer("_", "", ",", "", " ", "", "'", "", "−", "-").Replace(parts[1]))
	return number, parts[2], ok
}

// parseInteger reads 1000000, 1_000_000, 1,000,000, 1e6, 1M or 100万.
func parseInteger(text string, least, most int64) (int64, error) {
	typed := plain(text)
	if pointForm.MatchString(typed) || commaForm.MatchString(typed) {
		return 0, words.Error("spec.ambiguous_number", quote(text))
	}
	number, suffix, ok := parseQuantity(typed)
	scale := map[string]int64{"": 1, "k": 1e3, "m": 1e6, "million": 1e6, "万": 1e4, "亿": 1e8}[suffix]
	if !ok || scale == 0 || !number.Mul(number, big.NewRat(scale, 1)).IsInt() {
		return 0, words.Error("spec.not_whole", quote(text))
	}
	n := number.Num()
	if n.IsInt64() && least <= n.Int64() && n.Int64() <= most {
		return n.Int64(), nil
	}
	return 0, outOfRange(text, number.Sign(), number.Cmp(big.NewRat(most, 1)) > 0, least, most)
}

func outOfRange[T int64 | Duration | Share | Millicores](text string, sign int, above bool, least, most T) error {
	switch {
	case above:
		return words.Error("spec.above_limit", quote(text), most)
	case sign < 0 && least >= 0:
		return words.Error("spec.negative", quote(text), least)
	}
	return words.Error("spec.below_limit", quote(text), least)
}
