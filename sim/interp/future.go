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
	loop := f.task.loop
	t.wakeLoop(func() *thread {
		loop.resolved = append(loop.resolved, f.task)
		return loop.thread
	})
}

// wakeLoop writes to an event loop's socket, which is the only way to wake it from
// another thread. post runs under mu, and returns the thread to notify, if any.
func (t *thread) wakeLoop(post func() *thread) {
	t.detach(trace.IO)
	t.cpu.Spend(time.Duration(t.machine.SocketSend))
	t.mu.Lock()
	poller := post()
	t.mu.Unlock()
	poller.notify()
	t.attach()
}

// drainLoopSocket takes two reads: one gets the bytes, and one finds no more.
func (t *thread) drainLoopSocket() {
	for range 2 {
		t.detach(trace.IO)
		t.cpu.Spend(time.Duration(t.machine.SocketRecv))
		t.attach()
	}
}
