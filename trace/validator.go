package trace

import (
	"fmt"
	"slices"

	"gilscope/internal/words"
)

// A Validator is a Sink that refuses a trace which cannot have happened. It
// judges every engine, and shares no state machine with any of them. Other sinks
// trust their events, so put it in front of them when the trace comes from a file.
type Validator struct {
	meta  *Meta
	err   error
	seen  int64
	now   Time
	ended bool

	threads    []checkedThread
	holders    []ThreadID // by interpreter
	collecting []bool     // by interpreter
	cores      []ThreadID
	owners     []ThreadID // by lock
	depths     []int64    // by queue
	frames     []uint16   // by stack
	counters   []int64
	signals    []int32 // pending
}

type checkedThread struct {
	Status
	started bool
	gil     int32 // the one that it holds or waits for
	stack   []int64
}

// NewValidator returns a Validator that has seen nothing.
func NewValidator() *Validator { return &Validator{} }

// Validate judges a whole trace.
func (t *Trace) Validate() error {
	v := NewValidator()
	v.Describe(t.Meta)
	_ = v.Write(t.Events) // Finish repeats the error
	return v.Finish()
}

// Describe implements Sink. A fault in the Meta is reported by the next Write.
func (v *Validator) Describe(meta *Meta) {
	if v.err != nil {
		return
	}
	if err := meta.check(v.meta); err != nil {
		v.err = words.Error("file.impossible", err)
		return
	}
	for _, stack := range meta.Stacks[len(v.frames):] {
		frames := 1
		if stack.Caller != NoStack {
			frames += int(v.frames[stack.Caller])
		}
		if frames > MaxStackDepth {
			v.err = fmt.Errorf("impossible trace: a stack has over %d frames", MaxStackDepth)
			return
		}
		v.frames = append(v.frames, uint16(frames))
	}
	v.meta = meta
	v.threads = Extend(v.threads, len(meta.Threads), checkedThread{})
	v.holders = Extend(v.holders, len(meta.Interpreters), NoThread)
	v.collecting = Extend(v.collecting, len(meta.Interpreters), false)
	v.cores = Extend(v.cores, meta.Cores, NoThread)
	v.owners = Extend(v.owners, len(meta.Locks), NoThread)
	v.depths = Extend(v.depths, len(meta.Queues), 0)
	for _, counter := range meta.Counters[len(v.counters):] {
		v.counters = append(v.counters, counter.Initial)
	}
}

// Write implements Sink. After the first fault it always returns that fault.
func (v *Validator) Write(events []Event) error {
	if v.err == nil && v.meta == nil {
		v.err = words.Error("file.no_description")
	}
	for i := 0; i < len(events) && v.err == nil; i++ {
		fault := v.checkEvent(&events[i])
		if fault != "" {
			v.err = words.Error("file.impossible_event", v.seen, v.meta.Line(events[i]), fault)
		}
		v.seen++
	}
	return v.err
}

// Finish returns the first fault, counting a missing End as one.
func (v *Validator) Finish() error {
	if v.err == nil && !v.ended {
		return words.Error("file.no_end")
	}
	return v.err
}

// checkEvent takes one event, and says what is wrong with it, if anything.
func (v *Validator) checkEvent(e *Event) string {
	if fault := v.meta.outOfBounds(e); fault != "" {
		return fault
	}
	switch {
	case v.ended:
		return "the run has ended"
	case e.At < v.now:
		return "time runs backwards"
	}
	v.now = e.At
	if e.Thread == NoThread {
		return v.checkOutside(e)
	}
	t := &v.threads[e.Thread]
	fault := v.checkThread(e, t)
	t.Apply(e)
	return fault
}

func (v *Validator) checkOutside(e *Event) string {
	switch e.Kind {
	case End:
		v.ended = true
	case Signal:
		v.signals = append(v.signals, e.Object)
	case Put:
		return v.checkQueue(e, +1)
	case JobArrive, CoreLoad, Lost, Interval, Throttled:
		return unless(e.Value >= 0, "the value is negative")
	default:
		return "it needs a thread"
	}
	return ""
}

func (v *Validator) checkThread(e *Event, t *checkedThread) string {
	switch {
	case e.Kind == Start:
		// A recording may use an ended thread's number again.
		unused := !t.started || !t.Alive && v.meta.Origin != Simulated
		t.started = true
		return unless(unused, "the thread has started before")
	case !t.Alive:
		return "the thread is not alive"
	case e.Kind >= Wake && e.Kind <= Block:
		return v.checkScheduler(e, t)
	case e.Kind == Throttle:
		inPeriod := e.Value >= 0 && e.Value <= int64(Second)
		return unless(t.Ready && inPeriod, "the thread is not ready, or no period is that long")
	case v.meta.Scheduled && !t.Running:
		return "the thread is on no core"
	case e.Kind >= Request && e.Kind <= DropRequest:
		return v.checkGIL(e, t)
	}
	switch e.Kind {
	case Exit:
		if t.Running {
			v.cores[t.Core] = NoThread
		}
		// A real daemon thread is ended while it waits.
		return unless(!t.Holding && (!t.Waiting || v.meta.Origin != Simulated), "the thread holds or awaits the GIL")
	case LockWait, LockTake, LockFree:
		return v.checkLock(e)
	case Put:
		return v.checkQueue(e, +1)
	case Get:
		return v.checkQueue(e, -1)
	case Timer, JobArrive, JobStart, JobFinish, CPUTime, CoreWait, Interval, Sample:
		return unless(e.Value >= 0, "the value is negative")
	case Seen:
		return unless(!v.meta.Scheduled, "the scheduler's events say where threads are")
	case Load, Store, RefUp, RefDown, Free, Allocate, Collect, Collected, SignalHandled, Instruction, Push, Pop:
		if !t.Holding && v.meta.Interpreters[v.meta.Threads[e.Thread].Interpreter].Protocol != NoGIL {
			return "the thread runs Python without the GIL"
		}
		return v.checkPython(e, t)
	case Signal, End, CoreLoad, Lost, Throttled:
		return "no thread does that"
	}
	return ""
}

func (v *Validator) checkScheduler(e *Event, t *checkedThread) string {
	switch {
	case !v.meta.Scheduled:
		return "the trace claims to have no scheduler events"
	case e.Kind == Wake:
		return unless(!t.Ready && !t.Running, "the thread is not blocked")
	case e.Kind == OnCore && !t.Ready:
		return "the thread is not ready"
	case e.Kind == OnCore:
		return v.claim(&v.cores[e.Object], e.Thread, "core")
	}
	return v.yield(&v.cores[e.Object], e.Thread, "core")
}

func (v *Validator) checkGIL(e *Event, t *checkedThread) string {
	holder := &v.holders[e.Object]
	switch {
	case v.meta.Interpreters[e.Object].Protocol == NoGIL:
		return "the interpreter has no GIL"
	case e.Kind == Request:
		t.gil = e.Object
		return unless(!t.Holding && !t.Waiting, "the thread already holds or awaits a GIL")
	case e.Kind == Release:
		return v.yield(holder, e.Thread, "GIL")
	case !t.Waiting || t.gil != e.Object:
		return "the thread has not asked for this GIL"
	case e.Kind == Acquire:
		return v.claim(holder, e.Thread, "GIL")
	case e.Kind == Timeout:
		return ""
	}
	// A real waiter's failure is logged after the fact, when the holder may have let go again.
	return unless(*holder != NoThread || v.meta.Origin != Simulated, "the GIL is free")
}

func (v *Validator) checkLock(e *Event) string {
	owner := &v.owners[e.Object]
	switch e.Kind {
	case LockTake:
		return v.claim(owner, e.Thread, "lock")
	case LockFree:
		if v.meta.Console != nil && *owner != NoThread { // In a program, any thread may release a Lock.
			*owner = e.Thread
		}
		return v.yield(owner, e.Thread, "lock")
	}
	// A lock with no owner may yet be taken: it can be handed to a waiter that has still to wake.
	return ""
}

func (v *Validator) checkQueue(e *Event, change int64) string {
	if v.meta.Console != nil { // A program may reach into a queue, and change it in any way.
		v.depths[e.Object] = e.Value
		return unless(e.Value >= 0, "the value is negative")
	}
	v.depths[e.Object] += change
	depth, capacity := v.depths[e.Object], int64(v.meta.Queues[e.Object].Capacity)
	switch {
	case depth < 0:
		return "the queue is empty"
	case capacity > 0 && depth > capacity:
		return "the queue is full"
	case depth != e.Value:
		return fmt.Sprintf("the queue then holds %d", depth)
	}
	return ""
}

func (v *Validator) checkPython(e *Event, t *checkedThread) string {
	switch e.Kind {
	case Load:
		value := v.counters[e.Object]
		if value != e.Value {
			return fmt.Sprintf("the counter is %d", value)
		}
	case Store:
		v.counters[e.Object] = e.Value
	case Allocate:
		return unless(e.Value >= 0, "the number of objects is negative")
	case Collect, Collected:
		was := v.collecting[e.Object]
		v.collecting[e.Object] = e.Kind == Collect
		return unless(was == (e.Kind == Collected), "collections must start and end in turn")
	case SignalHandled:
		i := slices.Index(v.signals, e.Object)
		if i < 0 {
			return "no such signal is pending"
		}
		v.signals = slices.Delete(v.signals, i, i+1)
		return unless(v.meta.Threads[e.Thread].Main, "only the main thread handles signals")
	case Push:
		t.stack = append(t.stack, e.Value)
	case Pop:
		top := len(t.stack) - 1
		if top < 0 || t.stack[top] != e.Value {
			return "that value is not on top of the stack"
		}
		t.stack = t.stack[:top]
	}
	return ""
}

// claim gives a thread something that has at most one owner: a core, a GIL or a lock.
func (v *Validator) claim(owner *ThreadID, thread ThreadID, what string) string {
	if *owner != NoThread {
		return fmt.Sprintf("%s has the %s", v.meta.threadWord(*owner), what)
	}
	*owner = thread
	return ""
}

func (v *Validator) yield(owner *ThreadID, thread ThreadID, what string) string {
	if *owner != thread {
		return "the thread does not have the " + what
	}
	*owner = NoThread
	return ""
}

func unless(ok bool, fault string) string {
	if ok {
		return ""
	}
	return fault
}
