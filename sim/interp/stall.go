package interp

import (
	"time"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/trace"
)

// watchForStall ends a run that can never finish. An empty agenda would not
// tell: in a deadlock the timed GIL's waiters time out for ever.
//
// It looks at intervals that grow with the run, which costs almost nothing, and
// stops at the second sighting in a row. That leaves the deadlock on the
// timeline long enough to be seen, and on real threads rules out a torn view.
func (p *Program) watchForStall(seenBefore bool) {
	const shortest = 100 * time.Microsecond
	now := p.engine.Now()
	p.engine.At(now+max(now/4, shortest), func() {
		if p.script != nil {
			p.script.endIfSpinning()
		}
		seen := p.stalled()
		if seen && seenBefore {
			p.engine.Stop(trace.Stalled)
			return
		}
		p.watchForStall(seen)
	})
}

// stalled reports whether every thread is stuck, or every thread that keeps the
// run going waits, directly or not, for a cycle.
func (p *Program) stalled() bool {
	if p.signals.toCome.Load() > 0 {
		return false
	}
	// In a Python program no cycle is certain, since any thread may release any Lock.
	allStuck, neededDoomed := true, p.needed.Load() > 0 && p.script == nil
	for _, t := range p.threads {
		if !t.registered.Load() || t.exited.Load() {
			continue
		}
		_, stuck := t.blocker()
		allStuck = allStuck && stuck
		neededDoomed = neededDoomed && (t.group.Daemon || t.blockedForever())
		if !allStuck && !neededDoomed {
			return false
		}
	}
	return true
}

// blocker reports whether t can go on only when another thread acts, and
// which thread that is, if it can be only one.
func (t *thread) blocker() (other *thread, stuck bool) {
	on := t.stuckOn.Load()
	if on != nil && !t.notified.Load() {
		return on.holder.Load(), true
	}
	// A timed join wakes now and then, but only to wait again.
	target := t.joining.Load()
	if target != nil && !target.exited.Load() {
		return target.joiners.holder.Load(), true
	}
	in := t.interpreter
	if !t.detached.Load() && in.gil != nil {
		other := in.frozenBy.Load()
		if other != nil && other != t {
			return other, true
		}
	}
	return nil, false
}

func (t *thread) blockedForever() bool {
	for range len(t.threads) {
		t, _ = t.blocker()
		if t == nil {
			return false
		}
	}
	return true
}

// endIfSpinning cuts a Python program short once it can do nothing but go round empty loops, and a second of it can be seen.
func (s *script) endIfSpinning() {
	if s.experiment.Duration > 0 || s.engine.Now() < time.Second || s.signals.toCome.Load() > 0 || s.signals.anyPending.Load() {
		return
	}
	line := 0
	for _, t := range s.threads {
		_, stuck := t.blocker()
		if stuck || !t.registered.Load() || t.exited.Load() {
			continue
		}
		line = t.host.emptyLoop()
		if line == 0 || t.killed || t.signalled() {
			return
		}
	}
	if line > 0 {
		s.exceed(words.New("program.spins", line))
	}
}

// emptyLoop returns the line of the thread's loop if that is like "while True: pass", and otherwise 0.
func (h *host) emptyLoop() int {
	if h.python == nil {
		return 0
	}
	frame := h.frame()
	if frame.Code == nil {
		return 0
	}
	code, start := frame.Code.Instructions, 0
	for &code[start] != frame.Instruction {
		start++
	}
	at := start
	for range code {
		in := code[at]
		switch {
		case in.Op == compile.Nop:
			at++
		case in.Op == compile.Jump:
			at = int(in.Arg)
		case in.Op == compile.LoadConst && frame.Code.Constants[in.Arg] == true && code[at+1].Op == compile.JumpIfFalse:
			at += 2 // Python 2 tests even that
		default:
			return 0
		}
	}
	return frame.Line // so many steps must have come round
}
