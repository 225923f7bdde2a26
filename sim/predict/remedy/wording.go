package remedy

import (
	"cmp"
	"math"
	"slices"

	"gilscope/internal/words"
)

// twoDigits is as much as a prediction can claim.
func twoDigits(value float64) string {
	if value <= 0 {
		return "0"
	}
	unit := math.Pow(10, math.Floor(math.Log10(value))-1)
	return words.FormatNumber(math.Round(value/unit) * unit)
}

// times writes the gain, or its range.
func (e Effect) times() string {
	least, most := twoDigits(e.Least), twoDigits(e.Gain)
	if least != most {
		return least + "–" + most + "×"
	}
	return twoDigits(e.Gain) + "×"
}

func (e Effect) describe() words.Message {
	number, seconds := words.FormatNumber, words.FormatSeconds
	best := words.Message{}
	if twoDigits(e.Least) != twoDigits(e.Gain) {
		best = words.New("remedy.at_best")
	}
	switch e.Measure {
	case Delay:
		return words.New("remedy.latency", e.Thread, seconds(e.Before), seconds(e.After), best)
	case Work:
		return words.New("remedy.work", e.Thread, twoDigits(e.Before), twoDigits(e.After), best)
	default:
		return words.New("remedy.rate", e.Thread, number(e.Before), number(e.After), best)
	}
}

// describeCost names the two threads that lose most.
func describeCost(others []Effect) (cost words.Message) {
	losers := slices.DeleteFunc(slices.Clone(others), func(e Effect) bool { return e.Least*noticeable > 1 })
	slices.SortStableFunc(losers, func(a, b Effect) int { return cmp.Compare(a.Least, b.Least) })
	for _, e := range losers[:min(len(losers), 2)] {
		upTo := words.Message{}
		if e.Least < e.Gain {
			upTo = words.New("remedy.up_to")
		}
		if e.Measure == Delay {
			cost = cost.Then(words.New("remedy.slower", e.Thread, twoDigits(1/e.Least), upTo))
		} else {
			cost = cost.Then(words.New("remedy.less_work", e.Thread, int64(math.Round(100-100*e.Least)), upTo))
		}
	}
	if len(losers) == 0 && len(others) > 0 {
		return words.New("remedy.no_cost")
	}
	return cost
}
