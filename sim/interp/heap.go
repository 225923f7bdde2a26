package interp

import (
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A heap counts an interpreter's container objects, under mu. Most die
// by their reference counts, and never trouble it. The rest wait for the cycle
// collector, which is no thread of its own: it runs in whichever thread made
// one allocation too many.
type heap struct {
	generations [3]generation
	// longLived objects survived the last full collection, and promoted ones have joined them since.
	longLived, promoted int64
	collecting          bool
}

type generation struct {
	live, garbage int64
	// count is net allocations for the youngest, and collections of the one below for the others.
	count int64
}

const (
	oldest         = 2
	olderThreshold = 10
)

func (c *compiler) allocateStep(s site) action {
	total, fate := times(*s.Allocate), trace.Freed
	switch s.Fate {
	case spec.Cycle:
		fate = trace.Cycle
	case spec.Kept:
		fate = trace.Kept
	}
	tracked := fate != trace.Freed || c.behaviour.Counting == spec.NoCounts
	effort := int64(1) // each allocation is one turn of a loop
	if fate != trace.Freed {
		effort += keepEffort
	}
	return func(t *thread) {
		for left := total; left > 0; {
			n := left
			if tracked {
				n = min(n, t.allocationsUntilCollection())
			}
			left -= n
			t.interpret(t.work(scale(n, effort, 1)))
			t.engine.Emit(trace.Event{Thread: t.id, Kind: trace.Allocate, Object: t.interpreter.id, Value: n, Detail: uint8(fate)})
			if tracked && t.track(n, fate) {
				t.triggerCollection()
			}
		}
	}
}

// threshold needs mu. Without a GIL there is one generation, so every
// collection is a full one, and it waits until the heap has grown by a quarter.
func (t *thread) threshold() int64 {
	if t.interpreter.gil == nil {
		return max(t.behaviour.YoungThreshold, t.interpreter.heap.longLived/4)
	}
	return t.behaviour.YoungThreshold
}

func (t *thread) allocationsUntilCollection() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	// While another thread is about to collect, the count stands past the threshold.
	const batch = 64
	left := t.threshold() + 1 - t.interpreter.heap.generations[0].count
	if left > 0 {
		return left
	}
	return batch
}

// track reports whether this thread must now collect.
func (t *thread) track(n int64, fate trace.Fate) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	h := &t.interpreter.heap
	young := &h.generations[0]
	young.count += n
	if fate == trace.Kept {
		young.live += n
	} else {
		young.garbage += n
	}
	if h.collecting || young.count <= t.threshold() {
		return false
	}
	h.collecting = true
	return true
}

func (t *thread) triggerCollection() {
	if t.behaviour.Collection == spec.InAllocation {
		t.collect()
		return
	}
	t.collectionDue = true
	t.Interrupt()
	t.interpret(t.work(1))
}

// collect has no check point, so under a GIL it stops everybody. Without one it
// stops them on purpose while it looks for garbage, and frees that afterwards.
func (t *thread) collect() {
	t.collectionDue = false
	in := t.interpreter
	t.setActivity(trace.Collecting)
	if in.gil == nil {
		t.stopWorld()
	}
	t.mu.Lock()
	age := oldest
	if in.gil != nil {
		age = in.heap.generationDue()
	}
	live, garbage := in.heap.sweep(age)
	t.mu.Unlock()
	t.engine.Emit(trace.Event{Thread: t.id, Kind: trace.Collect, Object: in.id, Value: live + garbage, Detail: uint8(age)})

	examined, freed := live+garbage, garbage
	if t.behaviour.Counting == spec.NoCounts {
		examined, freed = live, 0 // a copying collector never visits the dead
	}
	t.cpu.Spend(time.Duration(examined) * t.operation(spec.ExamineOperation).time)
	if in.gil == nil {
		t.restartWorld()
	}
	t.cpu.Spend(time.Duration(freed) * t.operation(spec.FreeOperation).time)

	t.mu.Lock()
	t.emit(trace.Collected, in.id, garbage)
	in.heap.collecting = false
	t.mu.Unlock()
	t.setActivity(trace.Python)
}

// generationDue puts off a full collection until the heap has grown by a
// quarter, or building a large structure would take quadratic time.
func (h *heap) generationDue() int {
	switch {
	case h.generations[oldest].count > olderThreshold && h.promoted >= h.longLived/4:
		return oldest
	case h.generations[1].count > olderThreshold:
		return 1
	default:
		return 0
	}
}

// sweep empties the generations up to age, and moves the survivors one up.
func (h *heap) sweep(age int) (live, garbage int64) {
	for i := range age + 1 {
		live += h.generations[i].live
		garbage += h.generations[i].garbage
		h.generations[i] = generation{}
	}
	h.generations[min(age+1, oldest)].live += live
	switch age {
	case oldest:
		h.longLived, h.promoted = live, 0
	case oldest - 1:
		h.promoted += live
		fallthrough
	default:
		h.generations[age+1].count++
	}
	return live, garbage
}
