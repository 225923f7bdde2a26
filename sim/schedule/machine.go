// Package schedule runs a Python program one thread at a time, in an order that a Director chooses.
// There is no kernel and no GIL protocol here, and so no luck: only what the version allows.
//
// A thread can be switched out at each of its version's check points, in every call that releases
// the GIL, and without a GIL before each use of shared data. Time orders nothing: a sleep is just
// such a place, and a wait with a timeout expires if its thread is chosen while it still waits.
//
// All that threads have in common is a Place, and all that they do to one is a Use. Every way to wait is
// a place that can be closed: a lock is while it is held, a thread until it ends, and a waiter until it is notified.
package schedule

import (
	"iter"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/sim/program"
)

// MaxMemory bounds a program's objects, since each core that searches has a copy.
const MaxMemory = 32 << 20

// A Machine runs one program many times. It imports the program's modules once, and returns to that state before each run.
type Machine struct {
	// Pulse, if set, is called about once a millisecond. An error ends the run.
	Pulse func() error

	program *program.Program
	python  *vm.Machine
	restore func()
	// main is the same in each run, since the threading module keeps it.
	main       *system.Handle
	run        Run
	coroutines []*coroutine
}

// NewMachine returns a machine that must be closed. races may be nil.
func NewMachine(p *program.Program, races vm.Races) *Machine {
	m := &Machine{program: p, main: &system.Handle{}}
	config := p.Config()
	// What it costs to share data without a GIL does not matter here, and every use of it is watched anyway.
	config.Host, config.Races, config.FreeThreaded, config.Limits.Memory = m, races, false, MaxMemory
	config.Cold = true // Any call may be one of the first.
	m.python = vm.New(config)
	m.python.Entropy = p.Entropy()
	m.start(&follower{}, Options{}, m.importModules)
	m.unwind()
	m.restore = m.python.Save()
	return m
}

// Python is the interpreter.
func (m *Machine) Python() *vm.Machine { return m.python }

// Bytes estimates the machine's memory, as the last run left it.
func (m *Machine) Bytes() int64 {
	const machineBytes, threadBytes = 512 << 10, 24 << 10
	return int64(machineBytes + threadBytes*len(m.coroutines) + m.python.Bytes())
}

// importModules does the program's own imports. One that fails will fail again when the program gets there.
func (m *Machine) importModules(t *Thread) {
	code := m.program.Code
	for _, in := range code.Instructions {
		if in.Op == compile.Import && in.Handler == compile.NoHandler {
			_ = t.Python.Run(func() { t.Python.Import(code.Names[in.Arg]) })
		}
	}
}

// Run runs the program until the director chooses no thread. The result holds until the next run.
func (m *Machine) Run(director Director, options Options) *Run {
	m.unwind()
	m.restore()
	m.start(director, options, (*Thread).runMain)
	return &m.run
}

func (m *Machine) start(director Director, options Options, main func(*Thread)) {
	r := &m.run
	r.reset(m, director, options)
	first := r.addThread(m.main, main)
	r.begin(first, system.StartOptions{Name: "MainThread"})
	for r.next = first; r.next != nil; {
		r.next.coroutine.next()
	}
	if line := r.endlessLoop(); line > 0 && r.Stalled() {
		r.Limit = words.New("schedule.endless", line)
	}
	r.over, *m.python.Worked = true, 0 // so that looking at the threads meets no limit
}

// unwind ends the threads that the last run left where they stood.
func (m *Machine) unwind() {
	for _, c := range m.coroutines {
		if c.busy {
			c.next()
		}
	}
}

// Close frees the machine's coroutines.
func (m *Machine) Close() {
	m.run.over = true
	m.unwind()
	for _, c := range m.coroutines {
		c.stop()
	}
}

// A coroutine is the stack of one thread after another. To grow a new one costs more than a short run does.
type coroutine struct {
	thread Thread
	busy   bool
	next   func() (struct{}, bool)
	yield  func(struct{}) bool
	stop   func()
}

func (m *Machine) coroutine(id int) *coroutine {
	if id == len(m.coroutines) {
		c := &coroutine{thread: Thread{Python: m.python.NewThread()}}
		c.next, c.stop = iter.Pull(func(yield func(struct{}) bool) {
			for c.yield = yield; ; {
				c.busy = true
				c.thread.live()
				c.busy = false
				if !yield(struct{}{}) {
					return
				}
			}
		})
		m.coroutines = append(m.coroutines, c)
	}
	return m.coroutines[id]
}

func threadOf(t *vm.Thread) *Thread { return t.Host.(*Thread) }

// Check implements vm.Host.
func (*Machine) Check(t *vm.Thread) { threadOf(t).check() }

// Share implements vm.Host. It is never called.
func (*Machine) Share(*vm.Thread, vm.Access) {}

// Poll implements vm.Host.
func (m *Machine) Poll(t *vm.Thread) {
	r := &m.run
	if m.Pulse == nil || r.over {
		return
	}
	r.Err = m.Pulse()
	if r.Err != nil {
		threadOf(t).endRun()
	}
}
