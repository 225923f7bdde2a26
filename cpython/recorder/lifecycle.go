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
	descriptions
	threads   int
	waiters   map[int64][]*thread // by the address of their lock
	stopped   bool
	stoppedAt trace.Time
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
	place   int // in registry.live

	gil          *gil // nil once it has ended
	lane         trace.ThreadID
	waiting      bool
	asked        bool  // it let go after a drop request
	lock         int64 // the one that it waits for, or zero
	activity     trace.Activity
	core, site   int32
	recentStacks [2]keyedStack
	// Without a GIL, inWait is true until the probe tells of the end of a wait, and mode is as last sampled.
	inWait bool
	mode   trace.Mode

	gap               int64 // the number of a Release whose reason is not yet known, or settled
	releasedAt, cpuAt trace.Time
	cpu, coreWait     int64 // totals, as last read
}

func (d *decoder) beginProcess(r *record, version string) {
	d.probed = true
	d.onProgram(r.process, version != "")
	old := d.processes[r.process]
	if old != nil { // it has become another program
		d.endProcess(old)
	}
	if version == "" {
		return
	}
	python2 := strings.HasPrefix(version, "2.")
	if !Supports(version) {
		d.nameUnrecorded(r.process, "Python "+version, "note.no_symbols")
		return
	}
	d.refusal = words.Error("record.no_gil_found", version)
	p := &process{
		id: r.process, number: d.pythons, version: version, freeThreaded: r.value != 0,
		gils: map[uint8]*gil{}, waiters: map[int64][]*thread{},
	}
	d.processes[p.id] = p
	d.pythons++
	if p.number == 0 && d.sampler.enabled {
		d.watchQuota(p)
	}
	if python2 {
		d.note(trace.Remark, "note.python2_gil")
		d.note(trace.NotRecorded, "note.python2_collector")
	}
	if python2 || r.kind == forked {
		d.addGIL(p, r.gil, p.freeThreaded)
		t := d.beginThread(p, r, "")
		if t != nil {
			d.acquire(t, 0)
		}
	}
}

func (d *decoder) describe(p *process, r *record, text []byte) {
	switch r.kind {
	case processEnd:
		d.endProcess(p)
	case gilMade:
		d.endGIL(p, r.gil)
		d.addGIL(p, r.gil, r.value != 0)
		d.threadOf(r)
	case gilEnd:
		d.endGIL(p, r.gil)
	case threadStart:
		d.beginThread(p, r, strings.ToValidUTF8(string(text), ""))
	case threadEnd:
		t := d.threads[r.thread]
		if t != nil {
			d.endThread(t)
		}
	case gilOn:
		d.onGILOn(p, string(text))
	case layout:
		d.onLayout(p, r.value, text)
	case codeName, codeFile, codeLines, code, stack:
		d.onDescription(p, r, text)
	case missing:
		if uint64(r.value) < uint64(len(missingNotes)) {
			d.note(trace.NotRecorded, missingNotes[r.value])
		}
	default:
	}
}

func (d *decoder) addGIL(p *process, slot uint8, off bool) *gil {
	in := trace.Interpreter{Process: p.number, Protocol: trace.TimedGIL, SwitchInterval: 5 * trace.Millisecond}
	var marks []string
	if p.number > 0 {
		marks = append(marks, fmt.Sprintf("pid %d", p.id))
	}
	switch {
	case off:
		in = trace.Interpreter{Process: p.number, Protocol: trace.NoGIL}
		d.note(trace.GILOff, "note.no_gil")
	case p.freeThreaded:
		if p.gils[slot] != nil {
			marks = append(marks, "GIL on")
		}
		d.note(trace.GILOn, "note.gil_on")
	case strings.HasPrefix(p.version, "2."):
		in = trace.Interpreter{Process: p.number, Protocol: trace.TickGIL, CheckInterval: 100}
	}
	if slot > 0 {
		p.made++
		marks = append(marks, fmt.Sprintf("interpreter %d", p.made))
	}
	g := &gil{slot: slot, protocol: in.Protocol}
	in.Name = "main"
	if len(marks) > 0 {
		in.Name = strings.Join(marks, ", ")
		g.suffix = " [" + in.Name + "]"
	}
	if d.meta.Python == "" {
		d.meta.Python = p.version
		if p.freeThreaded {
			d.meta.Python += "t"
		}
	}
	g.index = d.addInterpreter(in)
	p.gils[slot] = g
	return g
}

// threadOf finds the thread that made a record, in the interpreter where it made it.
func (d *decoder) threadOf(r *record) *thread {
	recent := &d.recent[uint32(r.thread)%uint32(len(d.recent))]
	t := *recent
	if t != nil && t.id == r.thread && t.gil != nil && t.gil.slot == r.gil && !t.gil.off() && !t.process.stopped {
		return t
	}
	p := d.processes[r.process]
	if p == nil || p.gils[r.gil] == nil {
		return nil
	}
	g := p.gils[r.gil]
	if g.off() && (r.kind >= request && r.kind <= timeout || r.kind == interval) {
		g = d.turnOn(p, g)
	}
	t = d.threads[r.thread]
	switch {
	case t == nil || t.process != p:
		t = d.beginThread(p, r, "")
	case t.gil != g:
		t = d.move(t, g)
	}
	*recent = t
	return t
}

// onGILOn takes the path of the module whose import has turned a free-threaded Python's GIL on.
func (d *decoder) onGILOn(p *process, file string) {
	g := p.gils[0]
	if g != nil && g.off() && d.meta.GILEnabledBy == "" {
		module, _, _ := strings.Cut(strings.ToValidUTF8(file, "?"), ".cpython-")
		_, inPackage, installed := strings.Cut(module, "-packages/")
		if !installed {
			inPackage = module[strings.LastIndex(module, "/")+1:]
		}
		d.meta.GILEnabledBy, d.changed = strings.ReplaceAll(inPackage, "/", "."), true
	}
}

// turnOn moves a free-threaded interpreter's threads to a new one that has a GIL.
func (d *decoder) turnOn(p *process, off *gil) *gil {
	on := d.addGIL(p, off.slot, false)
	for _, t := range slices.Clone(d.live) {
		if t.gil == off {
			activity := t.activity
			if d.move(t, on) != nil && activity != trace.Collecting {
				d.turnTo(t, activity)
			}
		}
	}
	d.spareInterpreters[off.protocol] = append(d.spareInterpreters[off.protocol], off.index)
	return on
}

func (d *decoder) beginThread(p *process, r *record, name string) *thread {
	old := d.threads[r.thread]
	if old != nil {
		d.endThread(old)
	}
	g := p.gils[r.gil]
	if g == nil {
		return nil
	}
	t := &thread{id: r.thread, process: p, name: name, daemon: r.kind == threadStart && r.value != 0, place: len(d.live), cpuAt: d.now}
	switch {
	case name != "":
	case t.id == p.id:
		t.name = "MainThread"
	default:
		t.name = fmt.Sprintf("native-%d", t.id)
	}
	d.threads[t.id], d.live = t, append(d.live, t)
	p.threads++
	return d.move(t, g)
}

// move puts a thread in a lane of g. If there is none, it ends the thread and returns nil.
func (d *decoder) move(t *thread, g *gil) *thread {
	d.leave(t)
	t.lane = d.addLane(t, g)
	if t.lane == trace.NoThread {
		d.endThread(t)
		return nil
	}
	t.recentStacks, t.inWait = [2]keyedStack{{stack: trace.NoStack}, {stack: trace.NoStack}}, false
	t.gil, t.activity, t.core, t.site, t.gap, t.releasedAt = g, trace.Python, -1, -1, settled, d.now
	d.emit(t.lane, trace.Start, 0, 0, 0)
	return t
}

func (d *decoder) leave(t *thread) {
	g := t.gil
	if g == nil {
		return
	}
	d.onContinue(t.process)
	if g.collector == t {
		d.endCollection(g, 0)
	}
	if g.holder == t {
		d.release(t, trace.ForExit, 0)
	} else if t.gap != settled {
		d.events[t.gap-d.written].Detail = uint8(trace.ForExit)
	}
	d.emit(t.lane, trace.Exit, 0, 0, 0)
	d.spareLanes[g.index] = append(d.spareLanes[g.index], t.lane)
	t.gil, t.waiting = nil, false
	t.await(0)
}

func (d *decoder) endThread(t *thread) {
	d.leave(t)
	last := d.live[len(d.live)-1]
	d.live[t.place], last.place = last, t.place
	d.live = d.live[:len(d.live)-1]
	delete(d.threads, t.id)
	t.process.threads--
}

func (d *decoder) endGIL(p *process, slot uint8) {
	g := p.gils[slot]
	if g == nil {
		return
	}
	delete(p.gils, slot)
	for _, t := range slices.Clone(d.live) {
		if t.gil != g {
			continue
		}
		main := p.gils[0]
		if main != nil {
			d.move(t, main)
		} else {
			d.endThread(t)
		}
	}
	d.spareInterpreters[g.protocol] = append(d.spareInterpreters[g.protocol], g.index)
}

// onDeath ends a process that is gone, and that has no record left to come.
func (d *decoder) onDeath(id int32) {
	p := d.processes[id]
	if p == nil || d.timeUp() {
		return
	}
	d.endProcess(p)
	d.note(trace.Remark, "note.killed")
}

func (d *decoder) endProcess(p *process) {
	for _, slot := range slices.Sorted(maps.Keys(p.gils)) {
		d.endGIL(p, slot)
	}
	delete(d.processes, p.id)
	d.sampler.forget(p)
}
