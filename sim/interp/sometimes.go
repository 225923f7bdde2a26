package interp

import (
	"math/bits"

	"gilscope/sim/spec"
)

// sometimesStep spreads its runs evenly, so that even a short run has its due
// share of them. Each thread starts at a random point, or like threads would all
// take their heavy turn together.
func (c *compiler) sometimesStep(s site) action {
	credits := map[*thread]*spec.Share{}
	enter, skip := c.work(1), c.work(1)
	if c.behaviour.Checks != spec.AtInstructions {
		enter.checks = 0
	}
	if c.behaviour.Checks == spec.AtLoops {
		skip.checks = 0
	}
	for _, t := range c.groups[s.group.Name] {
		first, _ := bits.Mul64(t.random.Uint64(), uint64(spec.Whole))
		credits[t] = new(spec.Share(first))
	}
	return func(t *thread) {
		if credits[t] == nil { // any thread of a program may call a stand-in
			credits[t] = new(spec.Share)
		}
		credit := credits[t]
		*credit += s.Sometimes
		if *credit < spec.Whole {
			t.execute(skip)
			return
		}
		*credit -= spec.Whole
		t.execute(enter)
		s.body(t)
	}
}
