package spec

import (
	"math/big"
	"strconv"
	"strings"

	"gilscope/internal/words"
)

// Share is a part of a whole, in millionths. It is written as a percentage: "12.5%".
type Share int64

// Whole is the Share of 100%.
const Whole Share = 1_000_000

const percent = int64(Whole / 100)

func (s Share) String() string {
	return strconv.FormatFloat(float64(s)/float64(percent), 'f', -1, 64) + "%"
}

// MarshalText writes the share as String does.
func (s Share) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// parseShare wants the percent sign, since 1 alone might be all or a hundredth.
func parseShare(text string) (Share, error) {
	typed, isPercentage := strings.CutSuffix(plain(text), "%")
	number, unit, ok := parseQuantity(strings.TrimSpace(typed))
	if !isPercentage || !ok || unit != "" {
		return 0, words.Error("spec.not_percentage", quote(text))
	}
	millionths, err := strconv.ParseInt(number.Mul(number, big.NewRat(percent, 1)).FloatString(0), 10, 64)
	if err != nil || millionths < 1 || millionths > int64(Whole) {
		return 0, outOfRange(text, number.Sign(), millionths > int64(Whole), 1, Whole)
	}
	return Share(millionths), nil
}
