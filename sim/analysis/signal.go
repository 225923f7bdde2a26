package analysis

import "gilscope/sim/trace"

// maxSignals bounds the signals that are followed one by one.
const maxSignals = 1000

// A signalWait is a signal's way to its handler.
type signalWait struct {
	span
	number  int32
	handled bool
	// What the main thread was doing, and the releases so far, when it arrived.
	main     trace.State
	releases int64
}

func (a *Analyzer) signalled(e *trace.Event) {
	if len(a.signalWaits) == maxSignals {
		return
	}
	wait := signalWait{span: span{start: e.At}, number: e.Object, releases: a.kinds[trace.Release]}
	if main := a.main(); main != trace.NoThread {
		wait.main = a.actors[main].state()
	}
	a.signalWaits = append(a.signalWaits, wait)
}

func (a *Analyzer) handled(e *trace.Event) {
	for i := range a.signalWaits {
		if wait := &a.signalWaits[i]; !wait.handled && wait.number == e.Object {
			wait.handled, wait.end = true, e.At
			a.judgeSignal(i, e.At)
			return
		}
	}
}

func (a *Analyzer) closeSignals() {
	for i, wait := range a.signalWaits {
		if !wait.handled {
			a.judgeSignal(i, a.now)
		}
	}
}

func (a *Analyzer) judgeSignal(i int, now trace.Time) {
	if wait := a.signalWaits[i]; now-wait.start >= noticeable {
		a.report(SignalDelay, "", incident{
			span: span{wait.start, now}, victim: a.main(), culprit: trace.NoThread,
			cause: wait.main, passes: a.kinds[trace.Release] - wait.releases, object: int32(i),
		})
	}
}

func (a *Analyzer) signalSummary(i int) SignalSummary {
	wait := a.signalWaits[i]
	if !wait.handled {
		wait.end = a.now
	}
	return SignalSummary{At: wait.start.Seconds(), Delay: wait.length().Seconds(), Handled: wait.handled}
}
