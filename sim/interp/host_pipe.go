package interp

import (
	"slices"
	"time"

	"gilscope/python/lib/system"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A pipe carries pickles between a program's processes. It takes any number, and
// its capacity only makes a sender wait afterwards, until the reader has caught up.
type pipe struct {
	messages []*system.Pickle
	// written and read count bytes, and sentTo is how far each process has written.
	written, read int
	sentTo        map[*process]int
	// writers counts the handles that keep it open. One that never had any cannot close.
	writers    int
	hadWriters bool

	readers, drainers waiters
	waitID            *int32
}

// A heldPipe is one that a process keeps open.
type heldPipe struct {
	pipe    *pipe
	handles int
}

// pipeBytesPerNanosecond is the speed at which the kernel copies into a pipe, or out of one. It is assumed.
const pipeBytesPerNanosecond = 2

func pipeOf(own *system.Pipe) *pipe {
	if own.Host == nil {
		own.Host = &pipe{sentTo: map[*process]int{}}
	}
	return own.Host.(*pipe)
}

func (p *pipe) closed() bool { return p.hadWriters && p.writers <= 0 }

// Send implements system.Host.
func (h *host) Send(own *system.Pipe, message *system.Pickle) {
	t, p := h.t, pipeOf(own)
	h.python.Spend(1000 * int64(t.operation(spec.MessageOperation).time))
	h.settle()
	t.detach(trace.IO)
	t.systemCall()
	t.cpu.Spend(time.Duration(message.Size / pipeBytesPerNanosecond))
	h.post(p, message)
	t.attach()
	h.process.script.checkMemory()
	h.resume()
}

func (h *host) post(p *pipe, message *system.Pickle) {
	p.messages, p.written = append(p.messages, message), p.written+message.Size
	p.sentTo[h.process] = p.written
	h.process.script.sharedBytes += int64(message.Bytes())
	p.readers.pop().notify()
}

// Drain implements system.Host.
func (h *host) Drain(own *system.Pipe) {
	h.settle()
	p := pipeOf(own)
	fits := func() bool { return p.sentTo[h.process]-p.read <= own.Capacity }
	if !fits() {
		h.awaitPipe(h.process.script.conditionID(program.LibraryCall(h.python)), &p.drainers, system.Forever, fits)
	}
	h.resume()
}

func (h *host) awaitPipe(id int32, on *waiters, timeout time.Duration, isOver func() bool) {
	waited := false
	h.awaitSystem(on, timeout, trace.IO, isOver, func() {
		waited = true
		h.t.emitLock(trace.LockWait, id, timedValue(timeout != system.Forever))
	})
	if waited {
		h.t.emitLock(trace.LockGiveUp, id, 0)
	}
}

// Receive implements system.Host.
func (h *host) Receive(own *system.Pipe, timeout time.Duration, peek bool) (message *system.Pickle, closed bool) {
	h.settle()
	t, p := h.t, pipeOf(own)
	if p.waitID == nil {
		p.waitID = new(h.addCondition(own))
	}
	// The message is taken while the thread is still away, as a read takes it.
	h.awaitPipe(*p.waitID, &p.readers, timeout, func() bool {
		if message == nil && len(p.messages) > 0 && !t.killed {
			message = p.messages[0]
			if !peek {
				p.messages[0] = nil
				p.messages, p.read = p.messages[1:], p.read+message.Size
				h.process.script.sharedBytes -= int64(message.Bytes())
			}
		}
		return message != nil || p.closed()
	})
	// A wake-up that this thread has not used up goes to the next.
	if len(p.messages) > 0 {
		p.readers.pop().notify()
	}
	if message != nil && !peek {
		t.notifyAll(&p.drainers)
		t.cpu.Spend(time.Duration(message.Size/pipeBytesPerNanosecond) + t.operation(spec.MessageOperation).time)
	}
	h.resume()
	return message, message == nil && p.closed()
}

// Hold implements system.Host.
func (h *host) Hold(own *system.Pipe, change int, inTransit bool) (writers, messages int) {
	h.settle()
	p := pipeOf(own)
	if inTransit {
		p.writers += change
	} else if change != 0 {
		h.process.hold(p, change)
	}
	if p.closed() {
		h.t.notifyAll(&p.readers)
	}
	h.resume()
	return p.writers, len(p.messages)
}

func (p *process) hold(held *pipe, change int) {
	i := slices.IndexFunc(p.pipes, func(other heldPipe) bool { return other.pipe == held })
	if i < 0 {
		i, p.pipes = len(p.pipes), append(p.pipes, heldPipe{pipe: held})
	}
	held.writers, held.hadWriters = held.writers+change, true
	p.pipes[i].handles += change
	if p.pipes[i].handles == 0 {
		p.pipes = slices.Delete(p.pipes, i, i+1)
	}
}
