package interp

import (
	"time"

	"gilscope/python/compile"
	"gilscope/python/vm"
	"gilscope/trace"
)

// A Watcher follows a Python program. It changes neither time nor the schedule, but a watched thread is simulated more slowly.
//
// A thread runs a little ahead of the clock. So the calls for one thread are in the order of its times, and those for two may not be.
type Watcher interface {
	// Resume is called whenever a thread goes back to Python, with its time at the clock's. It reports whether to watch it until the next.
	Resume(t *Watched) bool
	// Line is called before a line of the program starts. No two of a thread's lines have the same time.
	Line(t *Watched, line int)
	// Access is called before each use of data that threads can share, in the library too.
	Access(t *Watched, access *vm.Access)
	// Lost is called before a write that loses an update: after its Access, if the thread is watched.
	Lost(t *Watched)
}

// A Watched is a thread of a Python program, as a Watcher sees it.
type Watched struct {
	ID trace.ThreadID
	// Python is nil before the thread has begun, and after it has ended.
	Python *vm.Thread
	// At is the thread's own time.
	At trace.Time

	host *host
	// lineAt is when its last line started.
	lineAt trace.Time
}

// Watch gives a Python program a watcher, which hears of lost updates in place of the trace. It must come before Start.
func (p *Program) Watch(watcher Watcher) { p.script.watcher = watcher }

// Code is the compiled Python program.
func (p *Program) Code() *compile.Code { return p.script.source.Code }

// Threads lists the threads of a Python program so far.
func (p *Program) Threads() (threads []*Watched) {
	for _, t := range p.threads {
		if t.host != nil {
			t.host.watch.Python = t.host.python
			threads = append(threads, &t.host.watch)
		}
	}
	return threads
}

// Machines lists the interpreters of a Python program so far.
func (p *Program) Machines() (machines []*vm.Machine, names []string) {
	for _, process := range p.script.processes {
		machines, names = append(machines, process.machine), append(names, process.interpreter.place.Name)
	}
	return machines, names
}

// Stop ends a run that a watcher has seen enough of.
func (p *Program) Stop() { p.engine.Stop(trace.OverBudget) }

func (h *host) chooseWatcher() {
	w := &h.watch
	w.Python, w.At = h.python, trace.Time(h.t.engine.Now())
	if h.process.script.watcher.Resume(w) {
		h.python.Watch(threadWatcher{w})
	} else {
		h.python.Watch(nil)
	}
}

// A threadWatcher is the machine's watcher of one thread.
type threadWatcher struct{ *Watched }

func (w threadWatcher) now() trace.Time {
	return trace.Time(w.host.t.engine.Now() + time.Duration(w.Python.Pending()))
}

func (w threadWatcher) Line(_ *vm.Thread, line int) {
	w.lineAt = max(w.now(), w.lineAt+1)
	w.At = w.lineAt
	w.host.process.script.watcher.Line(w.Watched, line)
}

func (w threadWatcher) Access(_ *vm.Thread, access vm.Access) {
	// Its cost has been charged, so the next line may start at this very time.
	w.At = max(w.now()-1, w.lineAt)
	w.host.process.script.watcher.Access(w.Watched, &access)
}
