package interp

import (
	"errors"
	"slices"
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// newHost makes a thread of the process, which will run body once it is started.
func (p *process) newHost(group *spec.Thread, body func(h *host)) *host {
	t := p.script.addThread(group, spec.Member{Name: group.Name, Interpreter: int(p.interpreter.id), Sub: p.sub, Main: group.Main})
	h := &host{t: t, process: p, handle: &system.Handle{Number: int(t.id), Identity: int(t.id)}, site: shownSite{stack: trace.NoStack}}
	t.host, h.handle.Host = h, h
	h.watch = Watched{ID: t.id, host: h}
	t.steps = func(*thread) { h.run(body) }
	p.script.changed = true
	return h
}

// run gives the thread its place in the machine for as long as body takes.
func (h *host) run(body func(h *host)) {
	defer func() {
		failure := recover()
		if failure == (stopped{}) {
			h.t.sleep(wait{})
		} else if failure != nil && failure != (killed{}) {
			panic(failure)
		}
		h.python = nil
	}()
	h.t.setActivity(trace.Python)
	if h.t.killed {
		return
	}
	h.python = h.process.machine.NewThread()
	h.python.Host = h
	h.grant()
	body(h)
	h.settle()
}

// execute runs Python, and returns its uncaught exception. At a refusal or a limit it ends the run, and does not return.
func (h *host) execute(run func() error) *object.Exception {
	err := run()
	raised, isException := errors.AsType[*object.Exception](err)
	if err == nil || isException {
		return raised
	}
	if limit, isLimit := errors.AsType[*object.Limit](err); isLimit {
		h.settle()
		h.t.exceed(program.LimitName(limit, h.python.Limits))
	} else {
		h.t.fail(program.Fault(err))
	}
	panic(stopped{})
}

// call is execute for native code that catches every exception.
func (h *host) call(native func(t *object.Thread)) {
	_ = h.execute(func() error { return h.python.Run(func() { native(&h.python.Thread) }) })
}

// runMain is the life of a program's first thread.
func runMain(h *host) {
	uncaught := h.execute(func() error { return h.python.RunMain(h.process.script.source.Code) })
	code := 0
	h.call(func(t *object.Thread) { code = system.Shutdown(t, uncaught) })
	h.settle()
	h.process.script.exit(code)
}

// Current implements system.Host.
func (h *host) Current() *system.Handle { return h.handle }

// Main implements system.Host.
func (h *host) Main() *system.Handle { return h.process.main.handle }

// NewHandle implements system.Host. Only the main thread keeps the run going: it joins the others itself.
func (h *host) NewHandle() *system.Handle {
	if len(h.t.threads) >= spec.MaxThreads {
		panic(&object.Limit{Kind: object.ThreadLimit})
	}
	child := h.process.newHost(&spec.Thread{Priority: spec.Normal, Daemon: true}, func(child *host) {
		child.call(func(t *object.Thread) { system.RunThread(t, child.handle) })
	})
	child.t.startedByStep = true
	return child.handle
}

// threadOf returns nil for the handle of a thread that a fork has left behind.
func threadOf(handle *system.Handle) *thread {
	if handle.Host == nil {
		return nil
	}
	return handle.Host.(*host).t
}

// Start implements system.Host.
func (h *host) Start(handle *system.Handle, options system.StartOptions) {
	child := threadOf(handle)
	if child == nil {
		panic(object.RuntimeError.Errorf("threads can only be started once"))
	}
	h.describe(handle, options)
	h.settle()
	child.unawaited = !options.Awaited
	h.t.start(child)
	h.resume()
}

func (h *host) describe(handle *system.Handle, options system.StartOptions) {
	h.Rename(handle, options.Name)
	info := h.process.script.threadInfo(threadOf(handle))
	info.Group, info.Daemon = program.ShortName(options.Group), options.Daemon
}

// Rename implements system.Host.
func (h *host) Rename(handle *system.Handle, name string) {
	script := h.process.script
	if threadOf(handle) == nil {
		return
	}
	info := script.threadInfo(threadOf(handle))
	delete(script.threadNames, info.Name)
	info.Name = script.threadNames.unique(name)
}

// threadInfo returns a thread's description, for a change.
func (s *script) threadInfo(t *thread) *trace.Thread {
	if int(t.id) < s.describedThreads {
		s.meta.Threads, s.describedThreads = slices.Clone(s.meta.Threads), 0
	}
	s.changed = true
	return &s.meta.Threads[t.id]
}

// Join implements system.Host.
func (h *host) Join(handle *system.Handle, timeout time.Duration) {
	t, target := h.t, threadOf(handle)
	h.python.Spend(1000 * int64(t.operation(spec.QueueOperation).time))
	h.settle()
	ended := func() bool { return target == nil || target.hasEnded || target.host.finished }
	t.takeFreeLock()
	if !ended() {
		h.await(&target.joiners, timeout, ended, func(w wait) bool {
			t.detach(trace.Sync)
			t.emit(trace.JoinWait, int32(target.id), timedValue(timeout != system.Forever))
			t.parkUntil(w, ended)
			t.attach()
			return ended()
		})
	}
	h.resume()
}

// Done implements system.Host. It is true of a thread whose start was interrupted, so that nobody waits for it.
func (h *host) Done(handle *system.Handle) bool {
	h.Now()
	target := threadOf(handle)
	return target == nil || target.hasEnded || target.host.finished || !target.registered.Load()
}

// Finish implements system.Host.
func (h *host) Finish() {
	h.settle()
	h.t.announce(&h.finished, &h.t.joiners)
	h.resume()
}
