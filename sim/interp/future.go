package interp

import (
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A future is the result of a submitted job, for which a thread or a task waits.
type future struct {
	done    bool // under mu
	waiters waiters
	task    *task
}

func (c *compiler) submitStep(s site) action {
	q := c.queueUsedBy(s.Submit, s.group)
	return func(t *thread) {
		j := t.newJob(q)
		f := &future{task: t.task}
		j.future = f
		t.interpret(t.operation(spec.TaskOperation))
		t.put(q, j)
		if t.task != nil {
			t.task.suspend(t.operation(spec.AwaitOperation))
		} else {
			t.awaitCondition(&f.waiters, func() bool { return f.done })
		}
	}
}

func (t *thread) resolve(f *future) {
	t.interpret(t.operation(spec.AwaitOperation))
	if f.task == nil {
		t.takeFreeLock()
		t.mu.Lock()
		f.done = true
		waiter := f.waiters.pop()
		t.mu.Unlock()
		waiter.notify()
		return
	}
	// Another thread can wake an event loop only by writing to its socket.
	loop := f.task.loop
	t.detach(trace.IO)
	t.cpu.Spend(time.Duration(t.machine.SocketSend))
	t.mu.Lock()
	loop.resolved = append(loop.resolved, f.task)
	t.mu.Unlock()
	loop.thread.notify()
	t.attach()
}
