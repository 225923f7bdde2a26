package interp

import (
	binaryheap "container/heap"
	"time"
)

// sleepers holds an event loop's waiting tasks by deadline, and then by order of arrival.
type sleepers struct {
	entries []sleeper
	added   int64
}

type sleeper struct {
	due   time.Duration
	order int64
	task  *task
}

func (s *sleepers) add(k *task) {
	s.added++
	binaryheap.Push(s, sleeper{k.deadline.At, s.added, k})
}

// first returns nil if there is none.
func (s *sleepers) first() *task {
	if len(s.entries) == 0 {
		return nil
	}
	return s.entries[0].task
}

// appendDue moves the tasks that are due by now to the end of ready.
func (s *sleepers) appendDue(ready []*task, now time.Duration) []*task {
	for len(s.entries) > 0 && s.entries[0].due <= now {
		ready = append(ready, binaryheap.Pop(s).(*task))
	}
	return ready
}

func (s *sleepers) Len() int      { return len(s.entries) }
func (s *sleepers) Swap(i, j int) { s.entries[i], s.entries[j] = s.entries[j], s.entries[i] }
func (s *sleepers) Push(x any)    { s.entries = append(s.entries, x.(sleeper)) }

func (s *sleepers) Less(i, j int) bool {
	a, b := &s.entries[i], &s.entries[j]
	return a.due < b.due || a.due == b.due && a.order < b.order
}

func (s *sleepers) Pop() any {
	last := s.entries[len(s.entries)-1]
	s.entries = s.entries[:len(s.entries)-1]
	return last.task
}
