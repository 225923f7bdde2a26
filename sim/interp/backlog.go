package interp

import (
	"sync/atomic"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A backlog counts what a program piles up as it runs, which its text does not bound.
type backlog struct {
	tasks    atomic.Int64 // each keeps a coroutine's stack
	requests atomic.Int64 // in all queues together
	limit    atomic.Pointer[words.Message]
}

// The limits on a backlog, and about what each item of it costs.
const (
	maxTasks     = 100_000
	taskBytes    = 3 << 10
	maxRequests  = 2_000_000
	requestBytes = 48
)

// exceed ends the run as partial. Holding work back instead would give figures that no real program has.
func (p *Program) exceed(limit words.Message) {
	if p.backlog.limit.CompareAndSwap(nil, &limit) {
		p.engine.Stop(trace.OverBudget)
	}
}

// Limit names the limit at which the program stopped its run, or is empty.
func (p *Program) Limit() words.Message {
	limit := p.backlog.limit.Load()
	if limit != nil {
		return *limit
	}
	return words.Message{}
}

// BacklogBytes estimates the memory that its tasks and waiting requests take, or its Python objects.
func (p *Program) BacklogBytes() int64 {
	if p.script != nil {
		return p.script.bytes()
	}
	return p.backlog.tasks.Load()*taskBytes + p.backlog.requests.Load()*requestBytes
}
