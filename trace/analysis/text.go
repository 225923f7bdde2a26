package analysis

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gilscope/trace"
)

// Text is one phrase in English and in Simplified Chinese.
type Text struct {
	EN string `json:"en" yaml:"en"`
	ZH string `json:"zh" yaml:"zh"`
}

// Say fills a phrase in both languages. {1} stands for the first figure, and so
// on. A figure is a Text, a trace.Time, a count, or a name.
func Say(en, zh string, figures ...any) Text {
	var forEN, forZH []string
	for i, figure := range figures {
		text, mark := asText(figure), fmt.Sprintf("{%d}", i+1)
		forEN, forZH = append(forEN, mark, text.EN), append(forZH, mark, text.ZH)
	}
	// A Replacer makes one pass, so a name that looks like a mark stays as it is.
	return Text{strings.NewReplacer(forEN...).Replace(en), strings.NewReplacer(forZH...).Replace(zh)}
}

func asText(figure any) Text {
	var same string
	switch figure := figure.(type) {
	case Text:
		return figure
	case trace.Time:
		same = FormatSeconds(figure.Seconds())
	case int64:
		same = FormatCount(figure)
	default:
		same = fmt.Sprint(figure)
	}
	return Text{same, same}
}

// Then appends a sentence, if there is one.
func (t Text) Then(next Text) Text {
	return Text{strings.TrimSpace(t.EN + " " + next.EN), t.ZH + next.ZH}
}

// times says how often. Its Chinese starts with a digit, so it needs a space before it.
func times(n int64) Text {
	switch n {
	case 1:
		return Text{"once", "1 次"}
	case 2:
		return Text{"twice", "2 次"}
	}
	return Say("{1} times", "{1} 次", n)
}

// FormatSeconds writes a length of time with three significant digits and a unit.
func FormatSeconds(seconds float64) string {
	value := seconds * 1e9
	for _, unit := range [...]string{"ns", "µs", "ms"} {
		if math.Abs(value) < 999.5 {
			return FormatNumber(value) + " " + unit
		}
		value /= 1000
	}
	return FormatNumber(value) + " s"
}

// FormatNumber writes three significant digits, and never an exponent.
func FormatNumber(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64) // it parses what it wrote
	if math.Abs(rounded) >= 1000 {
		return FormatCount(int64(rounded))
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// FormatCount writes every digit, in groups of three.
func FormatCount(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
