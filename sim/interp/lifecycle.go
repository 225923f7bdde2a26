package interp

import (
	"cmp"
	"sync/atomic"
	"time"

	"gilscope/gil"
	"gilscope/python/lib/system"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// lifecycle is the state of a thread's start and end.
type lifecycle struct {
	startedByStep bool
	// unawaited is true if its starter does not wait for it to run, as with _thread.start_new_thread.
	unawaited bool
	// startMethod, if set, is how a program starts the process of which it is the first thread.
	startMethod spec.StartMethod
	// killed is true once its process has ended, or is ending.
	killed bool
	// bootCost is what the thread must do for itself before its first step.
	bootCost       time.Duration
	newProcess     bool
	newInterpreter bool
	registered     atomic.Bool
	exited         atomic.Bool
	hasBooted      bool // under mu
	hasEnded       bool // under mu
	bootWatchers   waiters
	joiners        waiters
	joining        atomic.Pointer[thread]
}

// register counts the thread in, just before its OS thread starts.
func (t *thread) register() {
	in := t.interpreter
	t.space.booted.Store(true)
	// A thread that is not the program's first implies another, which started it.
	if in.booted.Swap(true) || in.place.Process == 0 && !t.group.Main {
		in.threaded.Store(true)
	}
	if !t.group.Daemon {
		t.needed.Add(1)
	}
	t.alive.Add(1)
	if t.host != nil {
		t.host.process.running++
		t.killed = t.host.process.exitCode != nil
	}
	t.joiners.holder.Store(t)
	t.registered.Store(true)
	t.emit(trace.Start, 0, 0)
}

// runToEnd is the whole life of the OS thread.
func (t *thread) runToEnd() {
	if t.newProcess {
		t.launch(t.bootCost)
	}
	t.attach()
	if t.startedByStep && !t.newProcess {
		t.launch(t.bootCost)
		t.announce(&t.hasBooted, &t.bootWatchers)
	}
	if t.newInterpreter {
		t.launch(t.operation(spec.InterpreterOperation).time)
	}
	t.steps(t)
	if t == t.main && t.host == nil && len(t.experiment.Signals) > 0 {
		t.joinAtExit()
	}
	if t.newProcess {
		t.launch(time.Duration(t.speed.ProcessStart) / 2) // to give back its memory
	}
	t.announce(&t.hasEnded, &t.joiners)
	t.detached.Store(true)
	lock := t.interpreter.gil
	if lock == nil {
		t.leaveWorld()
	} else {
		t.reason = trace.ForExit
		lock.Drop(t, gil.Exiting)
	}
	if t.startedByStep && !t.newProcess {
		t.launch(time.Duration(t.speed.ThreadExit))
	}
	if t.host != nil {
		t.host.leave()
	}
	t.emit(trace.Exit, 0, 0)
	t.exited.Store(true)
	last := t.alive.Add(-1) == 0
	if last || !t.group.Daemon && t.needed.Add(-1) == 0 {
		t.engine.Stop(t.script.ending())
	}
}

func (t *thread) launch(cost time.Duration) {
	t.setActivity(trace.Launching)
	t.cpu.Spend(cost)
}

func (t *thread) announce(flag *bool, to *waiters) {
	t.mu.Lock()
	*flag = true
	t.mu.Unlock()
	t.notifyAll(to)
}

func (t *thread) notifyAll(on *waiters) {
	t.mu.Lock()
	all := on.popAll()
	t.mu.Unlock()
	for _, waiter := range all {
		waiter.notify()
	}
}

func (c *compiler) startStep(s site) action {
	children := c.groups[s.Start]
	for _, child := range children {
		child.startedByStep = true
	}
	return func(t *thread) {
		for _, child := range children {
			t.start(child)
		}
	}
}

// start pays for the child with the GIL held. The cost of a thread is
// shared with it, and a subinterpreter is made by its own first thread.
func (t *thread) start(child *thread) {
	cost := time.Duration(t.speed.ThreadStart) / 2
	child.bootCost = cost
	if !child.interpreter.booted.Load() && child.space.process != t.space.process {
		cost = time.Duration(t.speed.ProcessStart)
		child.newProcess, child.bootCost = true, t.prepareProcess(child.startMethod)
	}
	child.newInterpreter = child.space.sub != "" && !child.space.booted.Load()
	t.launch(cost)
	child.register()
	child.cpu.Start()
	t.setActivity(trace.Python)
	if !child.newProcess && !child.unawaited {
		// Thread.start waits until the child runs, so the starter must win the GIL back.
		t.awaitCondition(&child.bootWatchers, func() bool { return child.hasBooted })
	}
	t.pass(1)
}

// prepareProcess does what the start method needs before a process can start,
// and returns what that process must then spend on setting itself up.
func (t *thread) prepareProcess(method spec.StartMethod) time.Duration {
	fork := time.Duration(t.speed.ProcessStart)
	switch cmp.Or(method, t.experiment.ProcessStart()) {
	case system.Server: // A program's is a process of its own, since it runs the program's imports.
		t.hasForkServer.Store(true)
		return time.Duration(t.machine.ForkServerStart)
	case spec.Spawn:
		return time.Duration(t.machine.SpawnStart)
	case spec.ForkServer:
		if !t.hasForkServer.Swap(true) {
			// The starter waits for the server, whose work is shown as its own.
			t.detach(trace.IO)
			t.cpu.Spend(time.Duration(t.machine.ForkServerStart))
			t.attach()
		}
		return fork/2 + fork // it also imports the main module
	default:
		return fork / 2
	}
}

func (c *compiler) joinStep(s site) action {
	targets := c.groups[s.Join]
	return func(t *thread) {
		for _, target := range targets {
			t.join(target, time.Duration(s.Timeout))
		}
	}
}

// joinAtExit is what the main thread does after its last line. It matters only
// to signals, which nobody else can handle.
func (t *thread) joinAtExit() {
	for _, other := range t.threads {
		if other != t && !other.group.Daemon && other.registered.Load() {
			t.join(other, 0)
		}
	}
}

// Python 2 has no timed lock, and polls at intervals that double.
const (
	firstPoll   = time.Millisecond
	longestPoll = 50 * time.Millisecond
)

func (t *thread) join(target *thread, timeout time.Duration) {
	ended := func() bool { return target.hasEnded }
	t.interpret(t.operation(spec.QueueOperation))
	t.takeFreeLock()
	t.joining.Store(target)
	defer t.joining.Store(nil)
	for !t.ready(&target.joiners, ended) {
		if timeout > 0 && t.behaviour.Locking == spec.Python2Locks {
			t.pollForEnd(target, timeout)
			continue
		}
		w := t.syncWait(&target.joiners)
		t.detach(trace.Sync)
		t.emit(trace.JoinWait, int32(target.id), 0)
		if timeout > 0 {
			w.deadline = t.after(timeout)
		}
		t.parkUntil(w, ended)
		t.attach()
		t.interpret(t.operation(spec.QueueOperation))
	}
}

func (t *thread) pollForEnd(target *thread, timeout time.Duration) {
	limit := t.after(timeout)
	for delay := firstPoll; t.engine.Now() < limit.At; delay = min(2*delay, longestPoll) {
		t.pauseUntil(t.after(min(delay, limit.At-t.engine.Now())), trace.Sleep)
		t.interpret(t.operation(spec.QueueOperation))
		t.takeFreeLock()
		if t.ready(&target.joiners, func() bool { return target.hasEnded }) {
			return
		}
	}
}
