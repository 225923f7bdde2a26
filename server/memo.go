package server

import (
	"sync"
	"sync/atomic"

	"gilscope/server/runs"
)

// A memo computes a value once it has been asked for, and again only after a
// failure. The presenter does not wait for a visitor, who may be far back in the queue.
type memo[T any] struct {
	computing [runs.Ranks]sync.Mutex
	value     atomic.Pointer[T]
}

// memoOf returns the run's one memo of a T.
func memoOf[T any](run *runs.Run) *memo[T] {
	return runs.Attached(run, func() *memo[T] { return new(memo[T]) })
}

func (m *memo[T]) get(rank runs.Rank, compute func() (*T, error)) (*T, error) {
	value := m.value.Load()
	if value != nil {
		return value, nil
	}
	m.computing[rank].Lock()
	defer m.computing[rank].Unlock()
	value = m.value.Load()
	if value != nil {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		m.value.Store(value)
	}
	return value, err
}
