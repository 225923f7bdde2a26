package recorder

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A process is one that runs CPython.
type process struct {
	id           int32
	number       int // from 0, in order of appearance
	version      string
	freeThreaded bool
	gils         map[uint8]*gil // by the probe's slot
	made         int            // interpreters so far
	sites        map[int64]int32
	threads      int
	waiters      map[int64][]*thread // by the address of their lock
	stopped      bool
	stoppedAt    trace.Time
}

// A gil is one interpreter of the trace, whether or not its GIL is on.
type gil struct {
	index             int32
	slot              uint8
	protocol          trace.Protocol
	suffix            string // tells its threads from those of other interpreters
	holder, collector *thread
	dropAsked         bool
}

func (g *gil) off() bool { return g.protocol == trace.NoGIL }

// A thread has a lane in each interpreter that it enters, and is in one at a time.
type thread struct {
	id      int32
	process *process
	name    string
	daemon  bool
	renamed bool
	place   int // in cast.live

	gil        *gil // nil once it has ended
	lane       trace.ThreadID
	waiting    bool
	asked      bool  // it let go after a drop request
	lock       int64 // the one that it waits for, or zero
	activity   trace.Activity
	core, site int32
	// recentSites spares a look-up in a loop of one or two calls. Each index is one too high, so that zero is none.
	recentSites [2]struct {
		key   int64
		index int32
	}

	gap               int64 // the number of a Release whose reason is not yet known, or settled
	releasedAt, cpuAt trace.Time
	cpu, coreWait     int64 // totals, as last read
}

func (t *thread) siteAt(key int64) int32 {
	if key == t.recentSites[0].key {
		return t.recentSites[0].index - 1
	}
	t.recentSites[0], t.recentSites[1] = t.recentSites[1], t.recentSites[0]
	if key != t.recentSites[0].key {
		index, known := t.process.sites[key]
		if !known {
			return -1
		}
		t.recentSites[0].key, t.recentSites[0].index = key, index+1
	}
	return t.recentSites[0].index - 1
}

func (s *scribe) beginProcess(r *record, version string) {
	s.probed = true
	s.onProgram(r.process, version != "")
	if old := s.processes[r.process]; old != nil { // it has become another program
		s.endProcess(old)
	}
	if version == "" {
		return
	}
	python2 := strings.HasPrefix(version, "2.")
	if !Supports(version) {
		s.nameUnrecorded(r.process, "Python "+version, "note.no_symbols")
		return
	}
	s.refusal = words.Error("record.no_gil_found", version)
	p := &process{
		id: r.process, number: s.pythons, version: version, freeThreaded: r.value != 0,
		gils: map[uint8]*gil{}, sites: map[int64]int32{}, waiters: map[int64][]*thread{},
	}
	s.processes[p.id] = p
	s.pythons++
	if python2 {
		s.note(trace.Remark, "note.python2_gil")
		s.note(trace.NotRecorded, "note.python2_limits")
	}
	if python2 || r.kind == forked {
		s.addGIL(p, r.gil, p.freeThreaded)
		if t := s.beginThread(p, r, ""); t != nil {
			s.acquire(t, 0)
		}
	}
}

func (s *scribe) describe(p *process, r *record, text []byte) {
	switch r.kind {
	case processEnd:
		s.endProcess(p)
	case gilMade:
		s.endGIL(p, r.gil)
		s.addGIL(p, r.gil, r.value != 0)
		s.threadOf(r)
	case gilEnd:
		s.endGIL(p, r.gil)
	case threadStart:
		s.beginThread(p, r, strings.ToValidUTF8(string(text), ""))
	case threadEnd:
		if t := s.threads[r.thread]; t != nil {
			s.endThread(t)
		}
	case site:
		s.addSite(p, r.value, string(text))
	case missing:
		if uint64(r.value) < uint64(len(missingNotes)) {
			s.note(trace.NotRecorded, missingNotes[r.value])
		}
	default:
	}
}

func (s *scribe) addGIL(p *process, slot uint8, off bool) *gil {
	in := trace.Interpreter{Process: p.number, Protocol: trace.TimedGIL, SwitchInterval: 5 * trace.Millisecond}
	var marks []string
	if p.number > 0 {
		marks = append(marks, fmt.Sprintf("pid %d", p.id))
	}
	switch {
	case off:
		in = trace.Interpreter{Process: p.number, Protocol: trace.NoGIL}
		s.note(trace.GILOff, "note.gil_off")
	case p.freeThreaded:
		if p.gils[slot] != nil {
			marks = append(marks, "GIL on")
		}
		s.note(trace.GILOn, "note.gil_on")
	case strings.HasPrefix(p.version, "2."):
		in = trace.Interpreter{Process: p.number, Protocol: trace.TickGIL, CheckInterval: 100}
	}
	if slot > 0 {
		p.made++
		marks = append(marks, fmt.Sprintf("interpreter %d", p.made))
	}
	g := &gil{slot: slot, protocol: in.Protocol}
	if in.Name = "main"; len(marks) > 0 {
		in.Name = strings.Join(marks, ", ")
		g.suffix = " [" + in.Name + "]"
	}
	if s.meta.Python == "" {
		if s.meta.Python = p.version; p.freeThreaded {
			s.meta.Python += "t"
		}
	}
	g.index = s.addInterpreter(in)
	p.gils[slot] = g
	return g
}

// threadOf finds the thread that made a record, in the interpreter where it made it.
func (s *scribe) threadOf(r *record) *thread {
	recent := &s.recent[uint32(r.thread)%uint32(len(s.recent))]
	t := *recent
	if t != nil && t.id == r.thread && t.gil != nil && t.gil.slot == r.gil && !t.gil.off() && !t.process.stopped {
		return t
	}
	p := s.processes[r.process]
	if p == nil || p.gils[r.gil] == nil {
		return nil
	}
	g := p.gils[r.gil]
	if g.off() && (r.kind >= request && r.kind <= timeout || r.kind == interval) {
		g = s.turnOn(p, g)
	}
	t = s.threads[r.thread]
	switch {
	case t == nil || t.process != p:
		t = s.beginThread(p, r, "")
	case t.gil != g:
		t = s.move(t, g)
	}
	*recent = t
	return t
}

// turnOn moves a free-threaded interpreter's threads to a new one that has a GIL.
func (s *scribe) turnOn(p *process, off *gil) *gil {
	on := s.addGIL(p, off.slot, false)
	for _, t := range slices.Clone(s.live) {
		if t.gil == off {
			activity := t.activity
			if s.move(t, on) != nil && activity != trace.Collecting {
				s.turnTo(t, activity)
			}
		}
	}
	s.spareInterpreters[off.protocol] = append(s.spareInterpreters[off.protocol], off.index)
	return on
}

func (s *scribe) beginThread(p *process, r *record, name string) *thread {
	if old := s.threads[r.thread]; old != nil {
		s.endThread(old)
	}
	g := p.gils[r.gil]
	if g == nil {
		return nil
	}
	t := &thread{id: r.thread, process: p, name: name, daemon: r.kind == threadStart && r.value != 0, place: len(s.live), cpuAt: s.now}
	switch {
	case name != "":
	case t.id == p.id:
		t.name = "MainThread"
	default:
		t.name = fmt.Sprintf("native-%d", t.id)
	}
	s.threads[t.id], s.live = t, append(s.live, t)
	p.threads++
	return s.move(t, g)
}

// move puts a thread in a lane of g. If there is none, it ends the thread and returns nil.
func (s *scribe) move(t *thread, g *gil) *thread {
	s.leave(t)
	if t.lane = s.addLane(t, g); t.lane == trace.NoThread {
		s.endThread(t)
		return nil
	}
	t.gil, t.activity, t.core, t.site, t.gap, t.releasedAt = g, trace.Python, -1, -1, settled, s.now
	s.emit(t.lane, trace.Start, 0, 0, 0)
	return t
}

func (s *scribe) leave(t *thread) {
	g := t.gil
	if g == nil {
		return
	}
	s.onContinue(t.process)
	if g.collector == t {
		s.endCollection(g, 0)
	}
	if g.holder == t {
		s.release(t, trace.ForExit, 0)
	} else if t.gap != settled {
		s.events[t.gap-s.written].Detail = uint8(trace.ForExit)
	}
	s.emit(t.lane, trace.Exit, 0, 0, 0)
	s.spareLanes[g.index] = append(s.spareLanes[g.index], t.lane)
	t.gil, t.waiting = nil, false
	t.await(0)
}

func (s *scribe) endThread(t *thread) {
	s.leave(t)
	last := s.live[len(s.live)-1]
	s.live[t.place], last.place = last, t.place
	s.live = s.live[:len(s.live)-1]
	delete(s.threads, t.id)
	t.process.threads--
}

func (s *scribe) endGIL(p *process, slot uint8) {
	g := p.gils[slot]
	if g == nil {
		return
	}
	delete(p.gils, slot)
	for _, t := range slices.Clone(s.live) {
		if t.gil != g {
			continue
		}
		if home := p.gils[0]; home != nil {
			s.move(t, home)
		} else {
			s.endThread(t)
		}
	}
	s.spareInterpreters[g.protocol] = append(s.spareInterpreters[g.protocol], g.index)
}

// onDeath ends a process that is gone, and that has no record left to come.
func (s *scribe) onDeath(id int32) {
	p := s.processes[id]
	if p == nil || s.timeUp() {
		return
	}
	s.endProcess(p)
	s.note(trace.Remark, "note.killed")
}

func (s *scribe) endProcess(p *process) {
	for _, slot := range slices.Sorted(maps.Keys(p.gils)) {
		s.endGIL(p, slot)
	}
	delete(s.processes, p.id)
}
