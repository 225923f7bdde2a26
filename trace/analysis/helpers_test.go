package analysis

import (
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

func randomRun(t testing.TB, seed int64, events int64) *trace.Trace {
	t.Helper()
	return spectest.Simulate(t, spectest.Random(seed), model.Options{MaxEvents: events})
}

func kinds(s *Summary) []FindingKind {
	return each(s.Findings, func(i int) FindingKind { return s.Findings[i].Kind })
}

// memory is a Store.
type memory struct{ run *trace.Trace }

func (m memory) Meta() *trace.Meta                       { return m.run.Meta }
func (m memory) Len() int64                              { return int64(len(m.run.Events)) }
func (m memory) Read(from int64, into []trace.Event) int { return copy(into, m.run.Events[from:]) }

const countdown = `{python: "2.7", cores: 2, threads: [{name: worker, count: 2, steps: [countdown: 100000]}]}`
