package interp

import (
	"sync/atomic"
	"time"

	"gilscope/trace"
)

// signals are those of the main process. The operating system's handler only
// sets a flag. Python's runs later, in the main thread, which queues for the
// GIL like any other.
type signals struct {
	pending    []int32 // under mu
	anyPending atomic.Bool
	toCome     atomic.Int32
}

func (p *Program) scheduleSignals() {
	p.signals.toCome.Store(int32(len(p.experiment.Signals)))
	for i, signal := range p.experiment.Signals {
		p.engine.At(time.Duration(signal.At), func() {
			p.deliver(int32(i))
			if p.script != nil {
				p.script.interruptOffspring()
			}
			p.signals.toCome.Add(-1)
		})
	}
}

func (p *Program) deliver(signal int32) {
	p.mu.Lock()
	p.engine.Emit(trace.Event{Thread: trace.NoThread, Kind: trace.Signal, Object: signal})
	p.signals.pending = append(p.signals.pending, signal)
	p.setSignalPending(true)
	p.mu.Unlock()
	main := p.main
	if main != nil {
		for _, t := range main.interpreter.threads {
			t.Interrupt()
		}
		// The system call that the main thread may be in returns early.
		main.futex.Word().Add(1)
		main.futex.Wake()
	}
}

func (p *Program) setSignalPending(pending bool) {
	p.signals.anyPending.Store(pending)
	if p.main != nil && p.main.interpreter.tick != nil {
		p.main.interpreter.tick.SetSignalPending(pending)
	}
}

func (t *thread) signalled() bool {
	if t == t.main {
		return t.signals.anyPending.Load()
	}
	return t.host != nil && len(t.host.process.signals) > 0 && t.host.process.main == t.host
}

func (t *thread) handleSignals() {
	if t != t.main {
		t.host.handleOwnSignals()
		return
	}
	t.mu.Lock()
	pending := t.signals.pending
	t.signals.pending = nil
	t.setSignalPending(false)
	t.mu.Unlock()
	for _, signal := range pending {
		t.emit(trace.SignalHandled, signal, 0)
		t.cpu.Spend(t.work(foreignCallEffort).time)
		if t.host != nil {
			t.host.handleSignal(signal)
		} else if t.experiment.Signals[signal].Ends {
			t.engine.Stop(trace.Interrupted)
		}
	}
}

// handleSignalsWhileDetached breaks off a wait for the handlers, and goes back to it.
func (t *thread) handleSignalsWhileDetached() {
	activity := t.shownActivity
	t.stuckOn.Store(nil)
	t.attach()
	t.handleSignals()
	t.detach(activity)
	target := t.joining.Load()
	if target != nil {
		t.emit(trace.JoinWait, int32(target.id), 0)
	}
}
