package server

import (
	"sync"

	"gilscope/internal/words"
	"gilscope/server/wire"
)

// A quota counts the users of something limited.
type quota struct {
	limit int64
	of    words.ID

	mu     sync.Mutex
	used   int64
	closed bool
	users  sync.WaitGroup
}

// take must be followed by give, unless it fails.
func (q *quota) take() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return wire.NewProblem(wire.Busy, "server.shutting_down")
	case q.used >= q.limit:
		return wire.NewProblem(wire.Busy, "server.too_many", q.limit, words.New(q.of))
	}
	q.used++
	q.users.Add(1)
	return nil
}

func (q *quota) give() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.used--
	q.users.Done()
}

func (q *quota) count() int64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.used
}

// drain admits nobody more, and waits for the last user.
func (q *quota) drain() {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	q.users.Wait()
}
