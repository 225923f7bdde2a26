package analysis

import (
	"slices"

	"gilscope/sim/trace"
)

// A line finds a GIL's longest waiter without visiting every thread. It lists
// requests in order, and keeps those that have been met until they are in the way.
// Few runs ever ask, so it is nil, and costs nothing, until one does.
type line []ticket

type ticket struct {
	thread trace.ThreadID
	asked  trace.Time
}

func (a *Analyzer) met(interpreter int32, request ticket) bool {
	t := &a.actors[request.thread]
	return !t.Waiting || t.gil != interpreter || t.asked != request.asked
}

func (a *Analyzer) joinLine(request *trace.Event) {
	c := &a.contests[request.Object]
	if len(c.line) > 2*int(a.gils[request.Object].waiters) {
		c.line = slices.DeleteFunc(c.line, func(t ticket) bool { return a.met(request.Object, t) })
	}
	c.line = append(c.line, ticket{request.Thread, request.At})
}

// longestWaiter is the first of waiters, of which there must be one.
func (a *Analyzer) longestWaiter(interpreter int32) trace.ThreadID {
	c := &a.contests[interpreter]
	if c.line == nil {
		for _, id := range a.waiters(interpreter) {
			c.line = append(c.line, ticket{id, a.actors[id].asked})
		}
	}
	for a.met(interpreter, c.line[0]) {
		c.line = c.line[1:]
	}
	first := c.line[0]
	for _, other := range c.line {
		if other.asked > first.asked {
			break
		}
		if other.thread < first.thread && !a.met(interpreter, other) {
			first = other
		}
	}
	return first.thread
}
