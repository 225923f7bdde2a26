package interp

import (
	"time"

	"gilscope/sim/bytecode"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A cell is a word of memory that threads share. Only one core's cache can own
// it, so threads that take turns at it pay for each move, one move at a time.
// That, and no lock, is what stops free threads from scaling.
type cell struct {
	id        int32
	value     int64
	owner     *thread
	busyUntil time.Duration
}

// touch waits until the cell is in the thread's cache.
func (t *thread) touch(c *cell) {
	t.mu.Lock()
	var delay time.Duration
	if c.owner != t {
		now := t.engine.Now()
		c.owner, c.busyUntil = t, max(c.busyUntil, now)+t.drawCost(t.machine.CacheMiss)
		delay = c.busyUntil - now
	}
	t.mu.Unlock()
	if delay > 0 {
		t.cpu.Spend(delay)
	}
}

// A counter is a global variable or, between processes, an integer in shared memory.
type counter struct{ cell }

func (p *Program) counter(name string) *counter {
	if p.counters[name] == nil {
		c := &counter{cell{id: int32(len(p.meta.Counters)), value: p.experiment.Counters[name]}}
		p.counters[name] = c
		p.meta.Counters = append(p.meta.Counters, trace.Cell{Name: name, Initial: c.value})
	}
	return p.counters[name]
}

func (t *thread) load(c *counter) int64 {
	t.touch(&c.cell)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.emit(trace.Load, c.id, c.value)
	return c.value
}

func (t *thread) store(c *counter, value int64) {
	t.touch(&c.cell)
	t.mu.Lock()
	defer t.mu.Unlock()
	c.value = value
	t.emit(trace.Store, c.id, value)
}

// incrementStep loses an update whenever another thread stores between its load
// and its store. Whether the GIL can change hands there depends on the version.
func (c *compiler) incrementStep(s site) action {
	counter, by := c.counter(s.Increment), s.By
	if by == 0 {
		by = 1
	}
	// Up to 3.9 the load, the add and the store are each followed by a check point.
	loadAndAdd, storing := work{time: c.work(1).time}, work{time: c.work(1).time / 3}
	if c.behaviour.Checks == spec.AtInstructions {
		loadAndAdd.checks, storing.checks = 2, 1
	}
	return func(t *thread) {
		value := t.load(counter)
		s.body(t)
		t.setActivity(trace.Python)
		t.execute(loadAndAdd)
		if (value+by > value) != (by > 0) {
			t.fault(s, s.Increment, bytecode.ErrOverflow)
		}
		t.store(counter, value+by)
		t.execute(storing)
	}
}

// execute is interpret for work that may have no check point.
func (t *thread) execute(w work) {
	if w.checks > 0 {
		t.interpret(w)
		return
	}
	t.done += w.time
	t.cpu.Spend(w.time)
}

// A sharedObject is shared by the threads of one interpreter. Its cell is its
// reference count, which starts at the one reference of the name that holds it.
type sharedObject struct {
	cell
	freed bool
}

type objectKey struct {
	name  string
	space *objectSpace
}

func (p *Program) object(name string, user *thread) *sharedObject {
	key := objectKey{name, user.space}
	if p.objects[key] == nil {
		p.objects[key] = &sharedObject{cell: cell{id: int32(len(p.meta.Objects)), value: 1}}
		if len(p.spaces) > 1 {
			name += " (" + user.spaceName() + ")"
		}
		p.meta.Objects = append(p.meta.Objects, trace.Cell{Name: name, Initial: 1})
	}
	return p.objects[key]
}

func (t *thread) spaceName() string {
	if t.space.sub != "" && t.behaviour.Subinterpreters == spec.SharedGIL {
		return t.interpreter.place.Name + "/" + t.space.sub
	}
	return t.interpreter.place.Name
}

func (c *compiler) referenceStep(s site) action {
	use := c.work(1)
	if c.behaviour.Counting == spec.NoCounts {
		return func(t *thread) {
			t.interpret(use)
			s.body(t)
		}
	}
	objects := map[*objectSpace]*sharedObject{}
	for _, t := range c.groups[s.group.Name] {
		objects[t.space] = c.object(s.Reference, t)
	}
	return func(t *thread) {
		o := objects[t.space]
		t.count(o, trace.RefUp, +1)
		t.interpret(use)
		s.body(t)
		t.count(o, trace.RefDown, -1)
	}
}

// count changes a reference count. No check point falls inside it, so a GIL
// makes the plain version safe. A real interpreter would crash soon after an
// early free; here the count is simply left alone from then on.
func (t *thread) count(o *sharedObject, kind trace.Kind, change int64) {
	plain := t.behaviour.Counting == spec.PlainCounts
	t.touch(&o.cell)
	t.mu.Lock()
	count := o.value
	t.mu.Unlock()
	if plain {
		t.touch(&o.cell) // another core may have taken it between the load and the store
	} else {
		t.cpu.Spend(time.Duration(t.machine.Atomic))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if o.freed {
		return
	}
	if !plain {
		count = o.value
	}
	o.value = count + change
	t.emit(kind, o.id, o.value)
	if o.value == 0 {
		o.freed = true
		t.emit(trace.Free, o.id, 0)
	}
}
