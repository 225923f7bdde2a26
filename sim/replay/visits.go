package replay

import (
	"context"

	"gilscope/python/vm"
	"gilscope/sim/interp"
	"gilscope/trace"
)

// maxThreads is the most that an answer lists.
const maxThreads = 64

// Visits says when a line ran, within a range of time.
type Visits struct {
	Line int `json:"line"`
	// Count is how often it started, and Total the time that threads spent on it.
	Count int64      `json:"count"`
	Total trace.Time `json:"total_ns"`
	// Threads has the first 64 that were there.
	Threads []ThreadVisits `json:"threads"`
}

// ThreadVisits are the stretches that a thread spent on a line, or in a library that it called there.
// Those within a bin of each other are joined.
type ThreadVisits struct {
	Thread trace.ThreadID `json:"thread"`
	Start  []trace.Time   `json:"start"`
	End    []trace.Time   `json:"end"`
}

// Visits finds when a line ran, with at most so many stretches for each thread.
func (r *Run) Visits(ctx context.Context, line int, from, to trace.Time, bins int) (*Visits, error) {
	c := &visitCollector{Visits: Visits{Line: line, Threads: []ThreadVisits{}}, bin: (to-from)/trace.Time(bins) + 1}
	c.pass = pass{observer: c, from: from, to: to, finish: c.closeAll}
	return &c.Visits, r.replay(ctx, &c.pass)
}

type visitCollector struct {
	Visits
	pass
	bin     trace.Time
	threads []visitor
}

// A visitor is a thread as it was last seen.
type visitor struct {
	since trace.Time
	line  int
	// listed is its place in Threads, from 1.
	listed int
}

func (c *visitCollector) visitor(t *interp.Watched) *visitor {
	if int(t.ID) >= len(c.threads) {
		c.threads = trace.Extend(c.threads, int(t.ID)+1, visitor{})
	}
	return &c.threads[t.ID]
}

// resume gives the time that has passed to the line on which the thread has waited, which may be one that it had returned to.
func (c *visitCollector) resume(t *interp.Watched) {
	v := c.visitor(t)
	v.line = t.Python.Line()
	c.advance(t.ID, v, t.At)
}

func (*visitCollector) access(*interp.Watched, *vm.Access) {}

func (c *visitCollector) line(t *interp.Watched, line int) {
	v := c.visitor(t)
	c.advance(t.ID, v, t.At)
	v.line = line
	if line == c.Visits.Line && t.At >= c.from && t.At <= c.to {
		c.Count++
		c.add(t.ID, v, t.At, t.At)
	}
}

func (c *visitCollector) closeAll() {
	for _, t := range c.program.Threads() {
		if t.Python != nil {
			v := c.visitor(t)
			v.line = t.Python.Line()
			c.advance(t.ID, v, c.to)
		}
	}
}

func (c *visitCollector) advance(id trace.ThreadID, v *visitor, now trace.Time) {
	start, end := max(v.since, c.from), min(now, c.to)
	if v.line == c.Visits.Line && start < end {
		c.Total += end - start
		c.add(id, v, start, end)
	}
	v.since = max(v.since, now)
}

func (c *visitCollector) add(id trace.ThreadID, v *visitor, start, end trace.Time) {
	if v.listed == 0 {
		if len(c.Threads) == maxThreads {
			return
		}
		c.Threads = append(c.Threads, ThreadVisits{Thread: id})
		v.listed = len(c.Threads)
	}
	own := &c.Threads[v.listed-1]
	last := len(own.End) - 1
	if last >= 0 && start-own.End[last] < c.bin {
		own.End[last] = max(own.End[last], end)
	} else {
		own.Start, own.End = append(own.Start, start), append(own.End, end)
	}
}
