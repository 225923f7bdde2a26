package interp

import (
	"cmp"
	"slices"
	"time"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/trace"
)

// A cacheLine is a variable, an attribute or a container that a thread without a GIL has lately written.
//
// Only these cost anything to share, and only the order of their uses can matter.
// So a use of one waits for the clock, and any other read goes ahead.
type cacheLine struct {
	cell
	object object.Value
	name   string
	// readers has a bit for each core whose cache has a copy.
	readers uint64
	written time.Duration
}

const (
	// maxCacheLines bounds a search that is made at each shared access.
	maxCacheLines = 16
	// cacheLineLife is how long after its last write a line is forgotten.
	cacheLineLife = 200 * time.Microsecond
)

// Share implements vm.Host.
func (p *process) Share(python *vm.Thread, access vm.Access) {
	if access.Kind == vm.Item || access.Kind == vm.Method {
		access.Name = ""
	}
	if python.IsFree() || p.script.alive.Load() == 1 || !access.Write && p.findLine(&access) == nil {
		return
	}
	h := hostOf(python)
	h.settle()
	t := h.t
	line := p.lineFor(&access, t.engine.Now())
	h.awaitObject(line)
	core := uint64(1) << (t.cpu.Core() % 64)
	misses := line.readers&core == 0 || access.Write && line.readers != core
	line.readers |= core
	if access.Write {
		line.readers = core
	}
	if misses {
		line.owner = nil
		t.touch(&line.cell)
	}
	h.resume()
	if access.Kind == vm.Method && access.Write {
		t.cpu.Owe(2 * time.Duration(t.machine.Atomic)) // to take the object's lock, and to free it
		h.locked = objectLock{line, h.frame().Instruction}
	}
}

// An objectLock is the last object that a thread has changed by native code, and the instruction that did.
type objectLock struct {
	line *cacheLine
	by   *compile.Instruction
}

// frame returns the thread's innermost frame, or the zero one.
func (h *host) frame() vm.Frame {
	for frame := range h.python.Calls() {
		return frame
	}
	return vm.Frame{}
}

// keepObject keeps other threads from the object of a native call that takes so long.
func (h *host) keepObject(d time.Duration) {
	line := h.locked.line
	if line != nil && h.locked.by == h.frame().Instruction {
		line.busyUntil = max(line.busyUntil, h.t.engine.Now()+d)
	}
}

// awaitObject waits until no long native call has the object.
func (h *host) awaitObject(line *cacheLine) {
	t := h.t
	for line.busyUntil-t.engine.Now() > longCall {
		t.detach(trace.Sync)
		t.sleep(wait{deadline: t.after(line.busyUntil - t.engine.Now())})
		t.attach()
	}
}

func (p *process) findLine(access *vm.Access) *cacheLine {
	for _, line := range p.lines {
		if line.object == access.Object && line.name == access.Name {
			return line
		}
	}
	return nil
}

// lineFor finds or makes the line of an access. A read may get one that has just gone cold, and is forgotten.
func (p *process) lineFor(access *vm.Access, now time.Duration) *cacheLine {
	line := p.findLine(access)
	if line == nil {
		if len(p.lines) == maxCacheLines {
			coldest := slices.MinFunc(p.lines, func(a, b *cacheLine) int { return cmp.Compare(a.lastUse(), b.lastUse()) })
			p.lines = slices.DeleteFunc(p.lines, func(other *cacheLine) bool { return other == coldest })
		}
		line = &cacheLine{object: access.Object, name: access.Name, written: now}
		p.lines = append(p.lines, line)
	}
	if access.Write {
		line.written = now
	}
	p.lines = slices.DeleteFunc(p.lines, func(other *cacheLine) bool { return now-other.lastUse() > cacheLineLife })
	return line
}

// lastUse is the end of the last write, or of the last miss or native call.
func (l *cacheLine) lastUse() time.Duration { return max(l.written, l.busyUntil) }
