package sweep

import (
	"slices"
	"strings"
	"testing"

	"gilscope/sim"
	"gilscope/sim/spec/spectest"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"1,2,4": "1|2|4", "1, 2,4": "1|2|4", " 1 , 2 , ": "1|2", "1，2、4；8;16": "1|2|4|8|16",
		"10,100,1000": "10|100|1000", "10,100, ": "10|100", "10, 100, 1_000, 10 000, 1e5": "10|100|1_000|10 000|1e5",
		"1..3, 8": "1|2|3|8", "1 .. 2": "1|2", "１..２": "1|2",
		"100us,500 µs, 1.5ms,2ms": "100us|500 µs|1.5ms|2ms", "0,5ms": "0|5ms", "0.5,0.025": "0.5|0.025",
		"2.7, 3.10,3.14t": "2.7|3.10|3.14t", "exponential 1ms, uniform 1ms..2ms": "exponential 1ms|uniform 1ms..2ms",
	} {
		if got, err := parseValues(typed); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestAmbiguousValuesAreRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"100, 1,000, 10,000":  `"1,000" may be one value or two`,
		"100,1,000":           `"1,000" may be one value or two`,
		"1，000":               `"1，000" may be one value or two`,
		"500us,1,000us":       `"1,000us" may be one value or two`,
		"100, 2,500":          `"2,500" may be one value or two`,
		"100；2,500":           `"2,500" may be one value or two`,
		"1ms, 1,5ms":          `"1,5ms" may be one value or two`,
		"0,5 ms; 1 ms":        `"0,5 ms" may be one value or two`,
		"100 200 400":         "put commas between values",
		"1ms..5ms":            "should be of whole numbers",
		"0.5..2":              "should be of whole numbers",
		"1..1000, 1001..2000": "at most 1024 values",
	} {
		if got, err := parseValues(typed); !sim.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestAPlanReadsTextAsTheCommandLineDoes(t *testing.T) {
	base := spectest.Parse(t, `threads: [{steps: [python: 1ms]}]`)
	plan, err := NewPlan(base, []Axis{{Setting: "cores", Text: "1..3, 8"}}, 1)
	if err != nil || !slices.Equal(plan.Axes[0].Values, []string{"1", "2", "3", "8"}) {
		t.Errorf("got %+v, %v", plan, err)
	}
	if _, err := NewPlan(base, []Axis{{Setting: "seed", Text: "1, 1,000"}}, 1); !sim.IsBadInput(err) {
		t.Errorf("got %v", err)
	}
}
