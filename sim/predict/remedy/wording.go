package remedy

import (
	"cmp"
	"math"
	"slices"

	"gilscope/trace/analysis"
)

// twoDigits is as much as a prediction can claim.
func twoDigits(value float64) string {
	if value <= 0 {
		return "0"
	}
	unit := math.Pow(10, math.Floor(math.Log10(value))-1)
	return analysis.FormatNumber(math.Round(value/unit) * unit)
}

// times writes the gain, or its range.
func (e Effect) times() string {
	if least, most := twoDigits(e.Least), twoDigits(e.Gain); least != most {
		return least + "–" + most + "×"
	}
	return twoDigits(e.Gain) + "×"
}

func (e Effect) describe() analysis.Text {
	number, seconds := analysis.FormatNumber, analysis.FormatSeconds
	best := analysis.Text{}
	if twoDigits(e.Least) != twoDigits(e.Gain) {
		best = analysis.Text{EN: "at best ", ZH: "最好可"}
	}
	switch e.Measure {
	case Delay:
		return analysis.Say("{1} answers in {4}{3}, not {2}.", "{1} 的响应时间{4}从 {2} 变为 {3}。", e.Thread, seconds(e.Before), seconds(e.After), best)
	case Work:
		return analysis.Say("{1} does {4}{3} cores' worth of work, not {2}.", "{1} 的工作量{4}从 {2} 个核心变为 {3} 个核心。", e.Thread, twoDigits(e.Before), twoDigits(e.After), best)
	default:
		return analysis.Say("{1} makes {4}{3} turns a second, not {2}.", "{1} 每秒的轮数{4}从 {2} 变为 {3}。", e.Thread, number(e.Before), number(e.After), best)
	}
}

// describeCost names the two threads that lose most.
func describeCost(others []Effect) (cost analysis.Text) {
	losers := slices.DeleteFunc(slices.Clone(others), func(e Effect) bool { return e.Least*noticeable > 1 })
	slices.SortStableFunc(losers, func(a, b Effect) int { return cmp.Compare(a.Least, b.Least) })
	for _, e := range losers[:min(len(losers), 2)] {
		upTo := analysis.Text{}
		if e.Least < e.Gain {
			upTo = analysis.Text{EN: "up to ", ZH: "最多"}
		}
		if e.Measure == Delay {
			cost = cost.Then(analysis.Say("{1} takes {3}{2} times as long to answer.", "{1} 的响应时间{3}变为 {2} 倍。", e.Thread, twoDigits(1/e.Least), upTo))
		} else {
			cost = cost.Then(analysis.Say("{1} gets {3}{2}% less done.", "{1} 完成的工作{3}减少 {2}%。", e.Thread, int64(math.Round(100-100*e.Least)), upTo))
		}
	}
	if len(losers) == 0 && len(others) > 0 {
		return analysis.Say("It costs the other threads nothing.", "对其他线程没有代价。")
	}
	return cost
}
