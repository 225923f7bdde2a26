package interp

import (
	"maps"
	"slices"
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

var _ system.Family = (*host)(nil)

// offspring is the state of a process that the program has started.
type offspring struct {
	method     string
	obituaries *system.Pipe
	// exitCode is set once it begins to end, and ended once all its threads have.
	exitCode *int
	ended    bool
	joiners  waiters
	// signals wait for its first thread. The trace has only those of the main process.
	signals []int
}

// killed is the panic that takes a thread out of the machine when its process ends.
type killed struct{}

// StartProcess implements system.Host.
func (h *host) StartProcess(options system.ProcessOptions) int {
	h.settle()
	s, parent := h.process.script, h.process
	if len(s.threads) >= spec.MaxThreads {
		panic(&object.Limit{Kind: object.ThreadLimit})
	}
	original := parent
	if options.Method == system.ForkServer {
		original = s.byPID[options.Server]
	}
	if original == nil || original.machine == nil {
		panic(object.BuiltinException("ProcessLookupError").New())
	}
	child, entry := s.newProcess(), options.Entry
	switch options.Method {
	case system.Fork, system.ForkServer:
		child.machine = original.machine.Clone(s.config(child), &entry)
	default:
		child.machine = vm.New(s.config(child))
	}
	child.machine.Roots = append(slices.Clip(child.machine.Roots), entry)
	child.method, child.obituaries = options.Method, options.Obituaries
	child.platform.ParentPID = parent.platform.PID

	name := s.threadNames.unique(options.Name)
	place := spec.Place{Name: name, Process: len(s.interpreters)}
	if options.Method == system.Subinterpreter {
		place.Process, child.sub = parent.interpreter.place.Process, name
	}
	s.enrol(child, place)
	child.main = child.newHost(&spec.Thread{Name: name, Priority: spec.Normal, Daemon: true}, func(first *host) {
		first.runProcess(entry)
	})
	info := s.threadInfo(child.main.t)
	info.Group, info.Daemon = program.ShortName(options.Group), options.Daemon
	child.inherit(h)

	t := child.main.t
	t.startedByStep, t.startMethod = true, spec.StartMethod(options.Method)
	h.t.start(t)
	h.python.Work(int64(child.machine.Recount()/bytesCopiedPerTurn) * s.source.Countdown)
	s.checkMemory()
	h.resume()
	return child.id
}

// bytesCopiedPerTurn weighs making a process against a program's limit on work.
const bytesCopiedPerTurn = 2

// inherit takes from the thread that starts a process what its kind of start passes on.
func (p *process) inherit(starter *host) {
	parent := starter.process
	switch p.method {
	case system.Fork:
		p.main.handle.Identity = starter.handle.Identity
		p.setInterval(parent.platform.SwitchInterval, parent.platform.CheckInterval)
		for _, held := range parent.pipes {
			p.hold(held.pipe, held.handles)
		}
	case system.Subinterpreter:
		p.platform.PID, p.platform.ParentPID = parent.platform.PID, parent.platform.ParentPID
	}
}

func (h *host) runProcess(entry object.Value) {
	code := 0
	h.call(func(t *object.Thread) { code = system.RunProcess(t, h.process.method, entry) })
	h.settle()
	h.process.end(code, h)
}

// end makes all threads of a started process leave, apart from one that is about to. The first exit code stands.
func (p *process) end(code int, leaving *host) {
	if p.exitCode != nil {
		return
	}
	p.exitCode = &code
	for _, t := range slices.Clone(p.interpreter.threads) {
		if t.host != leaving && t.registered.Load() && !t.exited.Load() {
			t.killed = true
			t.notify()
		}
	}
}

// leave is the last that a thread of a program does. The last thread of a started process gives up all that it had.
func (h *host) leave() {
	p, s := h.process, h.process.script
	p.running--
	if p.running > 0 || p.method == "" {
		return
	}
	for _, held := range slices.Clone(p.pipes) {
		p.hold(held.pipe, -held.handles)
		h.t.notifyAll(&held.pipe.readers)
	}
	s.noteDivision(p)
	if p.method != system.Server {
		p.machine, p.lines = nil, nil
		s.processes = slices.DeleteFunc(s.processes, func(other *process) bool { return other == p })
	}
	p.cancelAlarm()
	h.t.announce(&p.ended, &p.joiners)
	if p.obituaries != nil {
		h.post(pipeOf(p.obituaries), system.Obituary(p.id))
	}
}

// JoinProcess implements system.Host.
func (h *host) JoinProcess(pid int, timeout time.Duration) (code int, ended bool) {
	h.settle()
	t, p := h.t, h.process.script.byPID[pid]
	if p == nil || p.method == "" {
		h.resume()
		return 0, false
	}
	hasEnded := func() bool { return p.ended }
	if timeout != 0 && !p.ended {
		h.awaitSystem(&p.joiners, timeout, trace.Sync, hasEnded, func() {
			t.emit(trace.JoinWait, int32(p.main.t.id), timedValue(timeout != system.Forever))
		})
	}
	h.resume()
	if !p.ended {
		return 0, false
	}
	return *p.exitCode, true
}

// awaitSystem is a wait in a system call, which on every version releases the GIL, has a
// timeout of its own, and ends at a signal. begin is called each time that it starts to wait.
func (h *host) awaitSystem(on *waiters, timeout time.Duration, activity trace.Activity, isOver func() bool, begin func()) {
	t, w := h.t, wait{on: on, deadline: h.deadline(timeout), abortable: true}
	for again := true; again; again = !isOver() && timeout != 0 && h.goesOn(w.deadline) {
		t.detach(activity)
		if timeout != 0 && !isOver() {
			begin()
			t.parkUntil(w, isOver)
			t.leaveList()
		} else {
			t.systemCall()
		}
		t.attach()
	}
}

// Kill implements system.Host.
func (h *host) Kill(pid, signal int) bool {
	h.settle()
	p := h.process.script.byPID[pid]
	exists := p != nil && !p.ended
	if exists && signal != 0 {
		p.signal(signal)
		h.goesOn(h.deadline(system.Forever)) // in case it is this one
	}
	h.resume()
	return exists
}

// signal delivers a signal to a process.
func (p *process) signal(number int) {
	switch {
	case p.method == "":
		p.script.send(number)
	case p.exitCode != nil || slices.Contains(p.signals, number):
	case !system.HasHandler(p.machine, number):
		p.end(-number, nil)
	default:
		p.signals = append(p.signals, number)
		p.main.t.notify()
	}
}

// interruptOffspring is the part of Ctrl-C that goes to the processes that the program has started.
func (s *script) interruptOffspring() {
	for _, pid := range slices.Sorted(maps.Keys(s.byPID)) {
		p := s.byPID[pid]
		if p.method != "" && p.method != system.Subinterpreter && p.method != system.Server && p.main.t.registered.Load() {
			p.signal(system.Interrupt)
		}
	}
}

// Reserve implements system.Host.
func (h *host) Reserve(bytes int) {
	s := h.process.script
	h.python.Allocate(bytes)
	s.sharedBytes += int64(bytes)
	s.checkMemory()
}

// checkMemory holds all processes together to the limit that each machine has. Their
// estimates include garbage, so they are counted afresh before the run is ended.
func (s *script) checkMemory() {
	limit := int64(object.DefaultLimits.Memory)
	if s.counting || len(s.processes) == 1 && s.sharedBytes == 0 || s.heapBytes() < limit+limit/4 {
		return
	}
	s.counting = true
	for _, p := range s.processes {
		p.machine.Recount()
	}
	s.counting = false
	if s.heapBytes() > limit {
		panic(&object.Limit{Kind: object.MemoryLimit})
	}
}

func (s *script) heapBytes() int64 {
	total := s.sharedBytes
	for _, p := range s.processes {
		total += int64(p.machine.Bytes())
	}
	return total
}
