package importer

import (
	"slices"

	"gilscope/trace"
)

// A troupe makes the events that bring threads to where a file's tracks say
// they are. It makes only events that are possible: what cannot be done yet,
// because the thread has no core or the lock is taken, waits until it can.
type troupe struct {
	meta *trace.Meta
	now  trace.Time
	// last is true at the end, where slices stop without their threads having done anything.
	last    bool
	players []player
	holders []*player // by interpreter
	heirs   []*player // by interpreter: who should hold the GIL
	onCore  []*player
	cued    []*player
	events  []trace.Event

	instants         []trace.Event // the round's holds that take no time
	marksPreemptions bool
}

type player struct {
	trace.Status
	id          trace.ThreadID
	interpreter int32
	hasGIL      bool
	cued        bool
	gone        bool // a simulated thread cannot start again

	// What the tracks say.
	state      trace.State
	step, core int32
	holdOver   bool
	reason     trace.Reason
	marks      []trace.Event
	// These count what is still to be played in this round.
	instants, preemptions int
}

func newTroupe(meta *trace.Meta) *troupe {
	t := &troupe{
		meta: meta, players: make([]player, len(meta.Threads)), onCore: make([]*player, meta.Cores),
		holders: make([]*player, len(meta.Interpreters)), heirs: make([]*player, len(meta.Interpreters)),
	}
	for id, thread := range meta.Threads {
		t.players[id] = player{
			id: trace.ThreadID(id), interpreter: int32(thread.Interpreter), step: -1, core: -1,
			hasGIL: meta.Interpreters[thread.Interpreter].Protocol != trace.NoGIL,
		}
	}
	return t
}

// cue has a thread act in this round, if there is one of that number.
func (t *troupe) cue(thread int32) *player {
	if thread < 0 || int(thread) >= len(t.players) {
		return nil
	}
	p := &t.players[thread]
	if !p.cued {
		p.cued, t.cued = true, append(t.cued, p)
	}
	return p
}

func (t *troupe) crossState(thread int32, s *span, entering bool) {
	switch p := t.cue(thread); {
	case entering:
		if p.state, p.step = trace.State(s.class), s.ref; s.ref < 0 || int(s.ref) >= len(t.meta.Steps) {
			p.step = -1
		}
	case !t.last:
		p.state = trace.Absent
	}
}

func (t *troupe) crossHold(interpreter int32, s *span, entering bool) {
	switch p := t.cue(s.ref); {
	case p == nil || p.interpreter != interpreter || !p.hasGIL:
	case entering:
		t.heirs[interpreter] = p
	case !t.last || trace.Reason(s.class) != trace.ForUnknown:
		t.heirs[interpreter], p.holdOver, p.reason = nil, p.Holding, trace.Reason(s.class)
	}
}

func (t *troupe) crossCore(core int32, s *span, entering bool) {
	switch p := t.cue(s.ref); {
	case p == nil:
	case entering:
		p.core = core
	case p.core == core && !t.last:
		p.core = -1
	}
}

func (t *troupe) addMark(e trace.Event) {
	e.At = t.now
	if e.Kind == trace.CoreLoad || e.Kind == trace.Lost {
		e.Thread = trace.NoThread
		t.events = append(t.events, e)
		return
	}
	switch p := t.cue(int32(e.Thread)); {
	case e.Kind == trace.Preempt:
		p.preemptions++
	case !p.hasGIL:
	case e.Kind == trace.Acquire:
		t.instants = append(t.instants, e)
		p.instants++
	default:
		p.marks = append(p.marks, e)
	}
}

func (t *troupe) emit(p *player, kind trace.Kind, object int32, detail uint8) {
	t.events = append(t.events, trace.Event{At: t.now, Thread: p.id, Kind: kind, Object: object, Detail: detail})
	p.Apply(&t.events[len(t.events)-1])
}

func (t *troupe) free(p *player) bool { return p.Alive && (p.Running || !t.meta.Scheduled) }

// act plays one round. A thread's last deeds come before it leaves its core, and its first after it gets one.
func (t *troupe) act() {
	exact := t.meta.Scheduled && t.marksPreemptions
	if exact {
		t.showMarksOffCore()
	}
	t.play(t.cued)
	if t.meta.Scheduled && t.schedule() {
		t.play(t.cued)
	}
	if exact {
		t.catchUp()
	}
	for _, p := range t.cued {
		p.cued, p.marks, p.preemptions = false, p.marks[:0], 0
	}
	t.cued = t.cued[:0]
}

func (t *troupe) play(cued []*player) {
	for _, p := range cued {
		if !p.Alive && (p.state != trace.Absent || t.heirs[p.interpreter] == p) {
			t.start(p)
		}
		t.showMarks(p)
	}
	for _, p := range cued {
		if p.holdOver && t.free(p) {
			t.release(p, p.reason)
		}
	}
	if len(t.instants) > 0 {
		t.holdForNoTime()
	}
	for _, p := range cued {
		if t.free(p) {
			t.endWait(p)
		}
	}
	for _, p := range cued {
		if heir := t.heirs[p.interpreter]; heir != nil && t.holders[p.interpreter] == nil && t.free(heir) {
			t.acquire(heir)
		}
	}
	for _, p := range cued {
		if t.free(p) {
			t.follow(p)
		}
	}
}

func (t *troupe) start(p *player) {
	if !p.Alive && !p.gone {
		t.emit(p, trace.Start, 0, 0)
	}
}

func (t *troupe) acquire(p *player) {
	if !p.Waiting {
		t.emit(p, trace.Request, p.interpreter, 0)
	}
	t.holders[p.interpreter] = p
	t.emit(p, trace.Acquire, p.interpreter, 0)
}

func (t *troupe) release(p *player, reason trace.Reason) {
	t.holders[p.interpreter], p.holdOver = nil, false
	t.emit(p, trace.Release, p.interpreter, uint8(reason))
}

// endWait handles a wait that ends with no hold, as when the hold fell between
// two samples: the thread has the GIL for no time, between two holds of the other.
func (t *troupe) endWait(p *player) {
	holder := t.holders[p.interpreter]
	if !p.Waiting || p.state == trace.WaitingForGIL || t.heirs[p.interpreter] == p || holder != nil && !t.free(holder) {
		return
	}
	if p.state == trace.Absent && t.meta.Origin != trace.Simulated { // a real thread can be ended while it waits
		return
	}
	if holder != nil {
		t.release(holder, trace.ForRequest)
	}
	t.acquire(p)
	t.release(p, trace.ForUnknown)
}

// follow does what concerns the thread alone.
func (t *troupe) follow(p *player) {
	if p.core >= 0 && !t.meta.Scheduled && (!p.Seen || p.Core != p.core) {
		t.emit(p, trace.Seen, p.core, 0)
	}
	if activity := activityIn(p.state, p.Activity); p.state != trace.Absent && (activity != p.Activity || p.step != p.Step) {
		t.emit(p, trace.Step, p.step, uint8(activity))
	}
	if p.state == trace.WaitingForGIL && p.hasGIL && !p.Waiting && !p.Holding {
		t.emit(p, trace.Request, p.interpreter, 0)
	}
	t.showMarks(p)
	if p.state == trace.Absent && !p.Holding && t.heirs[p.interpreter] != p && (!p.Waiting || t.meta.Origin != trace.Simulated) {
		for p.Running && p.preemptions > 0 {
			core := p.Core
			t.leaveCore(p)
			t.enterCore(p, core)
		}
		if p.Running {
			t.onCore[p.Core] = nil
		}
		p.gone = t.meta.Origin == trace.Simulated
		t.emit(p, trace.Exit, 0, 0)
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

func (t *troupe) showMarks(p *player) {
	if len(p.marks) == 0 || !p.Waiting || !t.free(p) {
		return
	}
	p.marks = slices.DeleteFunc(p.marks, func(e trace.Event) bool {
		possible := e.Kind == trace.Timeout || t.holders[p.interpreter] != nil || t.meta.Origin != trace.Simulated
		if possible {
			t.emit(p, e.Kind, p.interpreter, 0)
		}
		return possible
	})
}

// schedule moves threads off and on cores, and reports whether any got one.
func (t *troupe) schedule() (moved bool) {
	for _, p := range t.cued {
		if p.Running && p.Core != p.core {
			t.leaveCore(p)
		}
	}
	for _, p := range t.cued {
		for p.preemptions > 0 && t.seat(p) {
			t.leaveCore(p)
		}
	}
	for _, p := range t.cued {
		switch {
		case !p.Alive || p.Running:
		case p.core >= 0 && t.onCore[p.core] == nil:
			t.enterCore(p, p.core)
			moved = true
		case p.core >= 0 || p.state == trace.WaitingForCore:
			t.wake(p)
		}
	}
	return moved
}

func (t *troupe) wake(p *player) {
	if !p.Ready {
		t.emit(p, trace.Wake, -1, 0)
	}
}

func (t *troupe) enterCore(p *player, core int32) {
	t.wake(p)
	t.onCore[core] = p
	t.emit(p, trace.OnCore, core, 0)
}

func (t *troupe) leaveCore(p *player) {
	seemsReady := p.state == trace.WaitingForCore || p.state == trace.HoldingStalled || p.core >= 0
	kind := trace.Block
	if p.preemptions > 0 || seemsReady && !t.marksPreemptions {
		kind = trace.Preempt
	}
	p.preemptions = max(p.preemptions-1, 0)
	t.onCore[p.Core] = nil
	t.emit(p, kind, p.Core, 0)
}
