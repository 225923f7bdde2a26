package model_test

import (
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func TestLocalsLastForTheirThread(t *testing.T) {
	for _, c := range spectest.LocalsCases {
		t.Run(c.Name, func(t *testing.T) {
			r := run(t, "%s", c.Experiment)
			stores := r.all(trace.Store)
			last := stores[len(stores)-1].Value
			if len(r.Meta.Counters) != 1 || last != c.Result {
				t.Errorf("the counters are %v, and the last store is %v; want one, of %d", r.Meta.Counters, last, c.Result)
			}
		})
	}
}
