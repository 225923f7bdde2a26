package interp

import (
	"time"

	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// pauseStep is io or sleep. They differ in what ends them: a device is on time,
// and a timer is late by its slack.
func (c *compiler) pauseStep(amount spec.Amount, activity trace.Activity) action {
	call := c.work(callEffort)
	return func(t *thread) {
		d := draw(amount, &t.random)
		t.done += d
		if t.task != nil && d == 0 {
			t.task.yieldToLoop()
			return
		}
		if t.task != nil {
			t.task.sleepUntil(t.after(d), activity)
			return
		}
		t.interpret(call)
		t.pause(d, activity)
	}
}

// pause blocks without the GIL, and returns when it was to end. Only a signal to a Python program ends it sooner.
func (t *thread) pause(d time.Duration, activity trace.Activity) pthread.Deadline {
	t.detach(activity)
	// The clock starts only now, since letting go of the GIL can itself take a while.
	deadline := t.after(d)
	deadline.Exact = activity == trace.IO
	if d == 0 && activity == trace.Sleep && t.behaviour.ZeroSleep == spec.SleepReturns {
		t.systemCall()
	} else {
		t.sleep(wait{deadline: deadline, interruptible: t.host == nil, abortable: t.host != nil})
	}
	t.attach()
	return deadline
}

func (t *thread) pauseUntil(deadline pthread.Deadline, activity trace.Activity) {
	if t.task != nil {
		t.task.sleepUntil(deadline, activity)
		return
	}
	t.detach(activity)
	t.sleep(wait{deadline: deadline, interruptible: true})
	t.attach()
}

// A socket carries single bytes one way. Both calls release the GIL, whether or
// not they block, and that is what starts a convoy.
type socket struct {
	unread   int64
	sentFrom int // the core whose cache has the latest byte
	readers  waiters
}

func (p *Program) socket(name string) *socket {
	if p.sockets[name] == nil {
		p.sockets[name] = &socket{}
	}
	return p.sockets[name]
}

func (c *compiler) sendStep(s site) action {
	socket, call := c.socket(s.Send), c.work(callEffort)
	return func(t *thread) {
		t.interpret(call)
		t.detach(trace.IO)
		t.cpu.Spend(time.Duration(t.machine.SocketSend))
		t.mu.Lock()
		socket.unread++
		socket.sentFrom = t.cpu.Core()
		reader := socket.readers.pop()
		t.mu.Unlock()
		if reader != nil {
			reader.markNotified().WakeAndYield()
		}
		t.attach()
	}
}

func (c *compiler) recvStep(s site) action {
	socket, call := c.socket(s.Recv), c.work(callEffort)
	return func(t *thread) {
		t.interpret(call)
		t.detach(trace.IO)
		cost := t.machine.SocketRecv
		t.parkUntil(wait{on: &socket.readers, interruptible: true}, func() bool {
			if socket.unread == 0 {
				return false
			}
			socket.unread--
			if socket.sentFrom != t.cpu.Core() {
				cost += t.machine.CacheRefill
			}
			return true
		})
		t.cpu.Spend(time.Duration(cost))
		t.attach()
	}
}
