package analysis

import (
	"slices"

	"gilscope/trace"
)

// A waitQueue finds a GIL's longest waiter without visiting every thread. It lists
// requests in order, and keeps those that have been met until they are in the way.
// Few runs ever ask, so it is nil, and costs nothing, until one does.
type waitQueue []queuedRequest

type queuedRequest struct {
	thread trace.ThreadID
	asked  trace.Time
}

func (a *Analyzer) met(interpreter int32, request queuedRequest) bool {
	t := &a.threads[request.thread]
	return !t.Waiting || t.gil != interpreter || t.asked != request.asked
}

func (a *Analyzer) enqueue(request *trace.Event) {
	c := &a.gilTallies[request.Object]
	if len(c.waitQueue) > 2*int(a.gils[request.Object].waiters) {
		c.waitQueue = slices.DeleteFunc(c.waitQueue, func(t queuedRequest) bool { return a.met(request.Object, t) })
	}
	c.waitQueue = append(c.waitQueue, queuedRequest{request.Thread, request.At})
}

// longestWaiter is the first of waiters, of which there must be one.
func (a *Analyzer) longestWaiter(interpreter int32) trace.ThreadID {
	c := &a.gilTallies[interpreter]
	if c.waitQueue == nil {
		for _, id := range a.waiters(interpreter) {
			c.waitQueue = append(c.waitQueue, queuedRequest{id, a.threads[id].asked})
		}
	}
	for a.met(interpreter, c.waitQueue[0]) {
		c.waitQueue = c.waitQueue[1:]
	}
	first := c.waitQueue[0]
	for _, other := range c.waitQueue {
		if other.asked > first.asked {
			break
		}
		if other.thread < first.thread && !a.met(interpreter, other) {
			first = other
		}
	}
	return first.thread
}
