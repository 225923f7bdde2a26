package vm

import (
	"slices"

	"gilscope/python/object"
)

// Races hears of lost updates: a thread writes a variable with something that it computed from its
// own read of that, and another thread or task has changed the variable in between.
//
// That needs a switch between the read and the write, so the machine looks only at switches. The flow of the code
// says which reads the thread that has stopped may yet write back. Each becomes an openRead, and the ops
// that could end one are trapped: they leave the quick loop, until they find that nobody needs them to.
type Races interface {
	// Time is how far a thread has got, also if another one runs.
	Time(t *Thread) int64
	// Lost is called just before the write.
	Lost(t *Thread, race Race)
}

// A Race is a lost update. The time of its Read is when the thread stopped with the value.
type Race struct {
	Access                   Access
	Read, Overwritten, Write Use
}

// A Use is where and when a thread used a variable.
type Use struct {
	Thread *Thread
	Line   int
	Time   int64
}

// An openRead is one that a thread had yet to write back when it stopped.
type openRead struct {
	variable
	// value is the variable's at that time, if it is known.
	value Value
	// registers tell the frame, and at is the op.
	registers registers
	at        *op
	name      *sharedName
	// holder is the thread on whose stack the frame is. It is nil while that is a coroutine's, and suspended.
	holder *Thread
	// overwritten is the first write since by another thread, if there was one.
	read, overwritten Use
}

// A sharedName stands for all the variables of one name, or for all items.
type sharedName struct {
	stores []*op
	reads  []*openRead
}

// These bound what a deep recursion costs at each switch, and a crowd of tasks at each store.
const (
	maxOpenFrames = 32
	maxOpenReads  = 4096 // of one name
)

func (m *Machine) sharedName(name string) *sharedName {
	if m.names[name] == nil {
		m.names[name] = new(sharedName)
	}
	return m.names[name]
}

// addStores lists those of code that has just been lowered.
func (m *Machine) addStores(c *code) {
	if m.config.Races == nil || c.library {
		return
	}
	for i := range c.ops {
		ip := &c.ops[i]
		if _, stores := storedBy(ip); stores {
			name := m.sharedName(ip.site.name)
			name.stores = append(name.stores, ip)
			ip.trap(name)
		}
	}
}

func (ip *op) trap(name *sharedName) { ip.site.trap, ip.fast = name, opSlow }

func (ip *op) untrap() {
	ip.site.trap = nil
	if findsByName(ip.code) {
		ip.address = nil // so that it fills its cache again
	} else {
		ip.fast = ip.code
	}
}

// quicken says what the quick loop does with an op, unless that is trapped.
func (ip *op) quicken(fast opcode) {
	if ip.site.trap == nil {
		ip.fast = fast
	}
}

// Grant gives the thread a budget. The host calls it before the thread runs again, so this is where a switch is seen.
func (t *Thread) Grant(nanoseconds, ticks int64) {
	t.Thread.Grant(nanoseconds, ticks)
	m := t.machine
	if m.running == t || m.config.Races == nil {
		return
	}
	if m.running != nil {
		m.running.findOpenReads()
	}
	m.running = t
	t.trapOpenReads()
}

// suspendReads is for a coroutine that is about to yield. Until it is resumed, even its own thread's writes are another's.
func (t *Thread) suspendReads(g *Generator) {
	f := &g.frame
	if t.machine.config.Races == nil || f.code.library {
		return
	}
	t.findOpenReads()
	t.openReads = slices.DeleteFunc(t.openReads, func(read *openRead) bool {
		if read.registers == f.r {
			read.holder, g.openReads = nil, append(g.openReads, read)
		}
		return read.holder == nil
	})
}

func (t *Thread) resumeReads(g *Generator) {
	for _, read := range g.openReads {
		read.holder = t
	}
	t.openReads, g.openReads = append(t.openReads, g.openReads...), nil
	t.trapOpenReads()
}

func (t *Thread) trapOpenReads() {
	for _, read := range t.openReads {
		read.at.trap(read.name)
		read.name.trapStores()
	}
}

func (n *sharedName) trapStores() {
	for _, ip := range n.stores {
		ip.trap(n)
	}
}

// findOpenReads is for a thread that has stopped. It keeps those that were open when it last did, if they still are.
func (t *Thread) findOpenReads() {
	kept, depth := 0, 0
	var inner *frame
	for f := t.frame; f != &t.root && depth < maxOpenFrames; f, inner, depth = f.caller, f, depth+1 {
		if f.code.library || len(flowOf(f.code).steps) == 0 {
			continue
		}
		for _, read := range f.code.flow.at(f.ip).open {
			at := &f.code.ops[read]
			if at == f.ip && t.checking != f && !t.hasGot(inner) {
				continue
			}
			i := slices.IndexFunc(t.openReads, func(r *openRead) bool { return r.at == at && r.registers == f.r })
			if i < 0 && t.open(f, at) {
				i = len(t.openReads) - 1
			}
			if i >= 0 {
				t.openReads[kept], t.openReads[i] = t.openReads[i], t.openReads[kept]
				kept++
			}
		}
	}
	for len(t.openReads) > kept {
		t.openReads[kept].close()
	}
}

// hasGot reports whether a frame, which may be nil, is that of a getter that has read its variable.
func (t *Thread) hasGot(f *frame) bool {
	if f == nil || f.code.library || f.code.flow.gets < 0 || f.caller.ip.code != opCall {
		return false
	}
	flow := f.code.flow
	holds := func(known fact) bool { return slices.Contains(known.sources, flow.gets) }
	return flow.index(f.ip) == flow.gets && t.checking == f || slices.ContainsFunc(flow.at(f.ip).facts, holds)
}

// open adds an open read, and reports true, if its variable is known and something in the frame may write it.
func (t *Thread) open(f *frame, at *op) bool {
	s, flow := scope{code: f.code, frame: f}, f.code.flow
	mayWrite := func(sink int) bool {
		ip := &f.code.ops[sink]
		if ip.code != opCall {
			return true
		}
		setter := t.callee(&s, ip)
		return setter != nil && setter.code.flow.sets
	}
	if !slices.ContainsFunc(flow.at(at).sinks, mayWrite) {
		return false
	}
	x, owner := flow.at(at).variable, &s
	getter := t.callee(&s, at)
	if getter != nil && getter.code.flow.gets >= 0 {
		x = getter.code.flow.steps[getter.code.flow.gets].variable
		owner = &scope{code: getter.code, caller: &s, function: getter, args: flow.at(at).arguments(at)}
	}
	if x == nil {
		return false
	}
	v, ok := owner.variable(x)
	name := t.machine.sharedName(v.name)
	if !ok || len(name.reads) == maxOpenReads {
		return false
	}
	read := &openRead{variable: v, value: v.peek(), registers: f.r, at: at, name: name, holder: t, read: t.useAt(at)}
	t.openReads, name.reads = append(t.openReads, read), append(name.reads, read)
	name.trapStores()
	return true
}

// callee returns the program's function that an op calls, with its flow, or nil.
func (t *Thread) callee(s *scope, ip *op) *Function {
	if ip.code != opCall {
		return nil
	}
	function, ok := s.value(s.code.flow.at(ip).fact(ip.b).term).Object().(*Function)
	if !ok || function.code.library {
		return nil
	}
	if function.code.ops == nil {
		t.machine.lower(function.code)
	}
	flowOf(function.code)
	return function
}

func (t *Thread) useAt(ip *op) Use { return Use{t, int(ip.site.Line), t.machine.config.Races.Time(t)} }

func (r *openRead) close() {
	t, isThis := r.holder, func(other *openRead) bool { return other == r }
	t.openReads, r.name.reads = slices.DeleteFunc(t.openReads, isThis), slices.DeleteFunc(r.name.reads, isThis)
}

// trapped is called just before a trapped op is done.
func (t *Thread) trapped(f *frame) {
	ip, needed := f.ip, false
	if r, stores := storedBy(ip); stores {
		needed = t.storing(f, *f.r.at(r))
	}
	for _, read := range slices.Backward(t.openReads) { // Closing one moves only those after it.
		if read.at == ip && read.registers == f.r {
			read.close() // It reads again.
		} else {
			needed = needed || read.at == ip
		}
	}
	if !needed {
		ip.untrap()
	}
}

// storing tells the open reads of a store, and reports whether any needs to hear of the next.
func (t *Thread) storing(f *frame, value Value) (needed bool) {
	ip, name := f.ip, f.ip.site.trap
	owner, kind, _ := subject(f.r, ip)
	v := variable{kind: kind, name: ip.site.name, owner: owner}
	if kind == Global {
		v.owner = object.Of(f.code.globals)
	}
	if kind == Item {
		v.key = *f.r.at(ip.c)
	}
	var lost *openRead
	for _, read := range slices.Backward(name.reads) {
		isOwn, isStale := read.holder == t, read.overwritten.Thread != nil
		switch {
		case !isOwn && isStale:
		case !read.is(&v) || !isOwn && v.peek() == value:
			needed = true
		case !isOwn:
			read.overwritten = t.useAt(ip)
		default:
			if lost == nil && isStale && read.reaches(f) && read.isLostBy(value) {
				lost = read
			}
			read.close()
		}
	}
	if lost != nil {
		access := Access{Kind: kind, Write: true, Object: v.owner, Name: v.name, Key: v.key, Value: value}
		t.machine.config.Races.Lost(t, Race{access, lost.read, lost.overwritten, t.useAt(ip)})
	}
	return needed
}

// reaches reports whether the value that a frame stores is computed from the read, by that frame or by its caller.
func (r *openRead) reaches(f *frame) bool {
	reader := f
	if f.r != r.registers {
		reader = f.caller
	}
	if reader.r != r.registers || reader.code.flow == nil {
		return false
	}
	flow, call := reader.code.flow, reader.ip
	read := flow.index(r.at)
	if read >= len(flow.steps) || &reader.code.ops[read] != r.at || !slices.Contains(flow.steps[read].sinks, flow.index(call)) {
		return false
	}
	if reader == f {
		return true
	}
	if call.code != opCall || len(flowOf(f.code).steps) == 0 {
		return false
	}
	callee, given := reader.r.arguments(call)
	function, _ := callee.Object().(*Function)
	args := flow.at(call).arguments(call)
	return function != nil && function.code == f.code && slices.ContainsFunc(f.code.flow.at(f.ip).parameters, func(n int) bool {
		return n < len(given) && slices.Contains(args[len(args)-len(given)+n].sources, read)
	})
}

// isLostBy is false if the variable has its old value again, and for a flag that two threads set alike.
func (r *openRead) isLostBy(value Value) bool {
	now := r.peek()
	return now.Absent() || now != r.value && (now != value || !value.IsBool() && !value.IsNone())
}
