package importer

import (
	"slices"

	"gilscope/trace"
)

// An emitter makes the events that bring threads to where a file's tracks say
// they are. It makes only events that are possible: what cannot be done yet,
// because the thread has no core or the lock is taken, waits until it can.
type emitter struct {
	meta *trace.Meta
	now  trace.Time
	// last is true at the end, where slices stop without their threads having done anything.
	last        bool
	threads     []threadState
	holders     []*threadState // by interpreter
	nextHolders []*threadState // by interpreter: who should hold the GIL
	onCore      []*threadState
	pending     []*threadState
	events      []trace.Event

	instants         []trace.Event // the round's holds that take no time
	marksPreemptions bool
}

type threadState struct {
	trace.Status
	id          trace.ThreadID
	interpreter int32
	hasGIL      bool
	pending     bool
	gone        bool // a simulated thread cannot start again

	// What the tracks say.
	state      trace.State
	step, core int32
	holdOver   bool
	reason     trace.Reason
	marks      []trace.Event
	// These count what is still to be emitted in this round.
	instants, preemptions int
}

func newEmitter(meta *trace.Meta) *emitter {
	em := &emitter{
		meta: meta, threads: make([]threadState, len(meta.Threads)), onCore: make([]*threadState, meta.Cores),
		holders: make([]*threadState, len(meta.Interpreters)), nextHolders: make([]*threadState, len(meta.Interpreters)),
	}
	for id, thread := range meta.Threads {
		em.threads[id] = threadState{
			id: trace.ThreadID(id), interpreter: int32(thread.Interpreter), step: -1, core: -1,
			hasGIL: meta.Interpreters[thread.Interpreter].Protocol != trace.NoGIL,
		}
	}
	return em
}

// markPending has a thread act in this round, if there is one of that number.
func (em *emitter) markPending(thread int32) *threadState {
	if thread < 0 || int(thread) >= len(em.threads) {
		return nil
	}
	p := &em.threads[thread]
	if !p.pending {
		p.pending, em.pending = true, append(em.pending, p)
	}
	return p
}

func (em *emitter) crossState(thread int32, s *span, entering bool) {
	p := em.markPending(thread)
	switch {
	case entering:
		p.state, p.step = trace.State(s.class), s.ref
		if s.ref < 0 || int(s.ref) >= len(em.meta.Steps) {
			p.step = -1
		}
	case !em.last:
		p.state = trace.Absent
	}
}

func (em *emitter) crossHold(interpreter int32, s *span, entering bool) {
	p := em.markPending(s.ref)
	switch {
	case p == nil || p.interpreter != interpreter || !p.hasGIL:
	case entering:
		em.nextHolders[interpreter] = p
	case !em.last || trace.Reason(s.class) != trace.ForUnknown:
		em.nextHolders[interpreter], p.holdOver, p.reason = nil, p.Holding, trace.Reason(s.class)
	}
}

func (em *emitter) crossCore(core int32, s *span, entering bool) {
	p := em.markPending(s.ref)
	switch {
	case p == nil:
	case entering:
		p.core = core
	case p.core == core && !em.last:
		p.core = -1
	}
}

func (em *emitter) addMark(e trace.Event) {
	e.At = em.now
	if e.Kind == trace.CoreLoad || e.Kind == trace.Lost {
		e.Thread = trace.NoThread
		em.events = append(em.events, e)
		return
	}
	p := em.markPending(int32(e.Thread))
	switch {
	case e.Kind == trace.Preempt:
		p.preemptions++
	case !p.hasGIL:
	case e.Kind == trace.Acquire:
		em.instants = append(em.instants, e)
		p.instants++
	default:
		p.marks = append(p.marks, e)
	}
}

func (em *emitter) emit(p *threadState, kind trace.Kind, object int32, detail uint8) {
	em.events = append(em.events, trace.Event{At: em.now, Thread: p.id, Kind: kind, Object: object, Detail: detail})
	p.Apply(&em.events[len(em.events)-1])
}

func (em *emitter) free(p *threadState) bool { return p.Alive && (p.Running || !em.meta.Scheduled) }

// runRound emits one round. A thread's last events come before it leaves its core, and its first after it gets one.
func (em *emitter) runRound() {
	exact := em.meta.Scheduled && em.marksPreemptions
	if exact {
		em.showMarksOffCore()
	}
	em.emitFor(em.pending)
	if em.meta.Scheduled && em.schedule() {
		em.emitFor(em.pending)
	}
	if exact {
		em.catchUp()
	}
	for _, p := range em.pending {
		p.pending, p.marks, p.preemptions = false, p.marks[:0], 0
	}
	em.pending = em.pending[:0]
}

func (em *emitter) emitFor(pending []*threadState) {
	for _, p := range pending {
		if !p.Alive && (p.state != trace.Absent || em.nextHolders[p.interpreter] == p) {
			em.start(p)
		}
		em.showMarks(p)
	}
	for _, p := range pending {
		if p.holdOver && em.free(p) {
			em.release(p, p.reason)
		}
	}
	if len(em.instants) > 0 {
		em.holdForNoTime()
	}
	for _, p := range pending {
		if em.free(p) {
			em.endWait(p)
		}
	}
	for _, p := range pending {
		next := em.nextHolders[p.interpreter]
		if next != nil && em.holders[p.interpreter] == nil && em.free(next) {
			em.acquire(next)
		}
	}
	for _, p := range pending {
		if em.free(p) {
			em.applyTrack(p)
		}
	}
}

func (em *emitter) start(p *threadState) {
	if !p.Alive && !p.gone {
		em.emit(p, trace.Start, 0, 0)
	}
}

func (em *emitter) acquire(p *threadState) {
	if !p.Waiting {
		em.emit(p, trace.Request, p.interpreter, 0)
	}
	em.holders[p.interpreter] = p
	em.emit(p, trace.Acquire, p.interpreter, 0)
}

func (em *emitter) release(p *threadState, reason trace.Reason) {
	em.holders[p.interpreter], p.holdOver = nil, false
	em.emit(p, trace.Release, p.interpreter, uint8(reason))
}

// endWait handles a wait that ends with no hold, as when the hold fell between
// two samples: the thread has the GIL for no time, between two holds of the other.
func (em *emitter) endWait(p *threadState) {
	holder := em.holders[p.interpreter]
	if !p.Waiting || p.state == trace.WaitingForGIL || em.nextHolders[p.interpreter] == p || holder != nil && !em.free(holder) {
		return
	}
	if p.state == trace.Absent && em.meta.Origin != trace.Simulated { // a real thread can be ended while it waits
		return
	}
	if holder != nil {
		em.release(holder, trace.ForRequest)
	}
	em.acquire(p)
	em.release(p, trace.ForUnknown)
}

// applyTrack does what concerns the thread alone.
func (em *emitter) applyTrack(p *threadState) {
	if p.core >= 0 && !em.meta.Scheduled && (!p.Seen || p.Core != p.core) {
		em.emit(p, trace.Seen, p.core, 0)
	}
	activity := activityIn(p.state, p.Activity)
	if p.state != trace.Absent && (activity != p.Activity || p.step != p.Step) {
		em.emit(p, trace.Step, p.step, uint8(activity))
	}
	if p.state == trace.WaitingForGIL && p.hasGIL && !p.Waiting && !p.Holding {
		em.emit(p, trace.Request, p.interpreter, 0)
	}
	em.showMarks(p)
	if p.state == trace.Absent && !p.Holding && em.nextHolders[p.interpreter] != p && (!p.Waiting || em.meta.Origin != trace.Simulated) {
		for p.Running && p.preemptions > 0 {
			core := p.Core
			em.leaveCore(p)
			em.enterCore(p, core)
		}
		if p.Running {
			em.onCore[p.Core] = nil
		}
		p.gone = em.meta.Origin == trace.Simulated
		em.emit(p, trace.Exit, 0, 0)
	}
}

func activityIn(state trace.State, was trace.Activity) trace.Activity {
	switch state {
	case trace.Holding, trace.RunningFree, trace.Switching:
		return trace.Python
	case trace.HoldingNative, trace.RunningNative:
		return trace.Native
	case trace.InCollector:
		return trace.Collecting
	case trace.InIO:
		return trace.IO
	case trace.Sleeping:
		return trace.Sleep
	case trace.Blocked:
		return trace.Sync
	default:
		return was
	}
}

func (em *emitter) showMarks(p *threadState) {
	if len(p.marks) == 0 || !p.Waiting || !em.free(p) {
		return
	}
	p.marks = slices.DeleteFunc(p.marks, func(e trace.Event) bool {
		possible := e.Kind == trace.Timeout || em.holders[p.interpreter] != nil || em.meta.Origin != trace.Simulated
		if possible {
			em.emit(p, e.Kind, p.interpreter, 0)
		}
		return possible
	})
}

// schedule moves threads off and on cores, and reports whether any got one.
func (em *emitter) schedule() (moved bool) {
	for _, p := range em.pending {
		if p.Running && p.Core != p.core {
			em.leaveCore(p)
		}
	}
	for _, p := range em.pending {
		for p.preemptions > 0 && em.placeOnCore(p) {
			em.leaveCore(p)
		}
	}
	for _, p := range em.pending {
		switch {
		case !p.Alive || p.Running:
		case p.core >= 0 && em.onCore[p.core] == nil:
			em.enterCore(p, p.core)
			moved = true
		case p.core >= 0 || p.state == trace.WaitingForCore:
			em.wake(p)
		}
	}
	return moved
}

func (em *emitter) wake(p *threadState) {
	if !p.Ready {
		em.emit(p, trace.Wake, -1, 0)
	}
}

func (em *emitter) enterCore(p *threadState, core int32) {
	em.wake(p)
	em.onCore[core] = p
	em.emit(p, trace.OnCore, core, 0)
}

func (em *emitter) leaveCore(p *threadState) {
	seemsReady := p.state == trace.WaitingForCore || p.state == trace.HoldingStalled || p.core >= 0
	kind := trace.Block
	if p.preemptions > 0 || seemsReady && !em.marksPreemptions {
		kind = trace.Preempt
	}
	p.preemptions = max(p.preemptions-1, 0)
	em.onCore[p.Core] = nil
	em.emit(p, kind, p.Core, 0)
}
