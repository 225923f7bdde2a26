package script_test

import (
	"testing"

	"gilscope/sim/spec/spectest"
)

func TestLocalsLastForTheirThread(t *testing.T) {
	python := spectest.Python(t, "3.13")
	for _, c := range spectest.LocalsCases {
		counters := measure(t, python, spectest.Parse(t, c.Experiment)).Counters
		if len(counters) != 1 || counters["result"] != c.Result {
			t.Errorf("%s: the counters are %v; want only result, at %d", c.Name, counters, c.Result)
		}
	}
}
