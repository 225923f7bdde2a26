package runs

import (
	"bytes"
	"fmt"
	"sort"
	"sync"

	"gilscope/trace"
)

const blockEvents = 2048

// A Log holds a run's events in a few bytes each. It can be read while it is written.
type Log struct {
	mu      sync.RWMutex
	blocks  []block // each of blockEvents events
	tail    []trace.Event
	bytes   int64
	scratch []byte
	decoded sync.Pool // of *[blockEvents]trace.Event
}

type block struct {
	data []byte
	last trace.Time
}

func (l *Log) append(events []trace.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(events) > 0 {
		n := min(len(events), blockEvents-len(l.tail))
		l.tail, events = append(l.tail, events[:n]...), events[n:]
		if len(l.tail) == blockEvents {
			l.scratch = trace.AppendBlock(l.scratch[:0], l.tail)
			data := bytes.Clone(l.scratch)
			l.blocks = append(l.blocks, block{data, l.tail[blockEvents-1].At})
			l.bytes += int64(cap(data))
			l.tail = l.tail[:0]
		}
	}
}

// Len is the number of events so far.
func (l *Log) Len() int64 {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return int64(len(l.blocks))*blockEvents + int64(len(l.tail))
}

// Read fills buffer with the events from the given index on, and returns how many there were.
func (l *Log) Read(from int64, buffer []trace.Event) int {
	n := 0
	for n < len(buffer) {
		b, skip, copied := int((from+int64(n))/blockEvents), int((from+int64(n))%blockEvents), 0
		if skip == 0 && len(buffer)-n >= blockEvents {
			copied = len(l.decode(b, buffer[n:]))
		} else {
			l.visit(b, func(events []trace.Event) { copied = copy(buffer[n:], events[min(skip, len(events)):]) })
		}
		if copied == 0 {
			break
		}
		n += copied
	}
	return n
}

// Search returns the index of the first event at or after t, or Len if there is none.
func (l *Log) Search(t trace.Time) int64 {
	l.mu.RLock()
	b := sort.Search(len(l.blocks), func(b int) bool { return l.blocks[b].last >= t })
	l.mu.RUnlock()
	index := int64(b) * blockEvents
	l.visit(b, func(events []trace.Event) {
		index += int64(sort.Search(len(events), func(i int) bool { return events[i].At >= t }))
	})
	return index
}

// visit lends the events of one block.
func (l *Log) visit(b int, see func([]trace.Event)) {
	buffer, ok := l.decoded.Get().(*[blockEvents]trace.Event)
	if !ok {
		buffer = new([blockEvents]trace.Event)
	}
	defer l.decoded.Put(buffer)
	see(l.decode(b, buffer[:]))
}

// decode puts one block, or the tail after the last, in a buffer that has room for a block.
func (l *Log) decode(b int, buffer []trace.Event) []trace.Event {
	l.mu.RLock()
	defer l.mu.RUnlock()
	switch {
	case b == len(l.blocks):
		return append(buffer[:0], l.tail...)
	case b < 0 || b > len(l.blocks):
		return nil
	}
	events, err := trace.DecodeBlock(buffer[:0], l.blocks[b].data)
	if err != nil {
		panic(fmt.Sprintf("a block that this process wrote does not decode: %v", err))
	}
	return events
}
