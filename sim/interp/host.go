package interp

import (
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A host is a thread of a Python program. It joins the virtual machine, which
// executes, to the thread that takes the GIL and spends time, as steps do.
//
// The machine runs ahead of the clock, on a budget that ends before anything can
// happen to it. Every method here first lets the clock catch up, with settle, and
// ends by granting a new budget, with resume.
type host struct {
	t       *thread
	process *process
	python  *vm.Thread
	handle  *system.Handle

	granted time.Duration
	// reached is the time of the last grant, and what the thread has spent since.
	reached time.Duration
	waits   int64 // since the last resume
	// raised is what a signal's handler raised, until resume passes it on.
	raised *object.Exception
	// finished is true of a process's first thread once only its waits for the others are left.
	finished bool
	// own is the list on which it waits for a Condition.
	own    waiters
	site   shownSite
	locked objectLock
	watch  Watched
}

// The bounds on a budget.
const (
	// longestBudget is also how exactly the start of a long native call is known.
	longestBudget = 100 * time.Microsecond
	// Threads that compute side by side would stop each other at every check point. So each may be this far ahead.
	parallelBudget = 25 * time.Microsecond
	// longCall is how far past its budget a thread can get only within a native call.
	longCall = 50 * time.Microsecond
)

func hostOf(t *vm.Thread) *host { return t.Host.(*host) }

// Check implements vm.Host.
func (*process) Check(t *vm.Thread) {
	h := hostOf(t)
	ticks := h.spend()
	h.sampleSite()
	h.t.pass(ticks)
	h.grant()
	h.raise()
}

// Poll implements vm.Host.
func (p *process) Poll(*vm.Thread) {
	p.script.pulse()
	p.script.checkMemory()
}

func (s *script) pulse() {
	if !s.simulator.Pulse() {
		panic(stopped{})
	}
}

// stopped is the panic that takes a thread out of the machine once the run is over.
type stopped struct{}

// spend lets the time pass that the machine has used, and returns the ticks.
func (h *host) spend() (ticks int64) {
	nanoseconds, ticks := h.python.Used()
	t, used := h.t, time.Duration(nanoseconds)
	h.reached += used
	over := used - h.granted
	if over < longCall {
		t.cpu.Spend(used)
		return ticks
	}
	h.keepObject(used)
	t.cpu.Spend(h.granted)
	h.showSite()
	t.setActivity(trace.Native)
	t.cpu.Spend(over)
	t.setActivity(trace.Python)
	return ticks
}

// settle is spend between check points.
func (h *host) settle() {
	ticks := h.spend()
	if h.t.interpreter.tick != nil {
		h.t.interpreter.tick.Pass(ticks)
	}
}

// What simulating a call of the host, and a wait, count against a program's limit on work, in
// turns of the countdown loop. Otherwise a loop of those would take far longer than others to reach it.
const (
	hostCallTurns = 10
	waitTurns     = 50
)

// resume goes back to the machine from one of the host's methods.
func (h *host) resume() {
	h.grant()
	h.python.Work((hostCallTurns + h.waits*waitTurns) * h.process.script.source.Countdown)
	h.waits = 0
	h.raise()
}

func (h *host) grant() {
	h.granted, h.reached, h.locked = h.budget(), h.t.engine.Now(), objectLock{}
	h.python.Grant(int64(h.granted), h.t.allowance())
	if h.process.script.watcher != nil {
		h.chooseWatcher()
	}
}

func (h *host) raise() {
	if h.t.killed {
		panic(killed{})
	}
	raised := h.raised
	if raised != nil {
		h.raised = nil
		panic(raised)
	}
}

// budget is how long the thread can compute before another thread or a timer could ask anything of it.
func (h *host) budget() time.Duration {
	t, in := h.t, h.t.interpreter
	switch {
	case t.signalled() || t.killed || in.tick == nil && t.allowance() == 1:
		return 0
	case in.tick != nil && t.signals.toCome.Load() == 0:
		return longestBudget
	case in.gil == nil && t.alive.Load() > 1:
		return parallelBudget
	}
	quiet := min(h.process.script.simulator.Quiet(), longestBudget)
	if len(t.interpreters) > 1 {
		return max(quiet, parallelBudget)
	}
	return quiet
}

// Now implements system.Host.
func (h *host) Now() time.Duration {
	h.settle()
	h.resume()
	return h.t.engine.Now()
}

// Steady implements system.Host.
func (h *host) Steady() time.Duration { return h.Now() }

// CPUTime implements system.Host.
func (h *host) CPUTime(ofProcess bool) (total time.Duration) {
	h.Now()
	simulator := h.process.script.simulator
	if !ofProcess {
		return simulator.CPUTime(h.t.id)
	}
	for _, t := range h.t.threads {
		if t.space.process == h.t.space.process {
			total += simulator.CPUTime(t.id)
		}
	}
	h.python.Work(int64(len(h.t.threads)) * h.process.script.source.Countdown)
	return total
}

// Compute implements system.Host.
func (h *host) Compute(d time.Duration) {
	h.settle()
	h.t.runNative(&spec.Step{GIL: spec.Releases}, d)
	h.resume()
}
