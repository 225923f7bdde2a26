package analysis

import (
	"slices"

	"gilscope/trace"
)

// maxSignals bounds the signals that are followed one by one.
const maxSignals = 1000

// A signalWait is a signal's way to its handler.
type signalWait struct {
	span
	number  int32
	handled bool
	// The main thread's time in each state, and the releases, until it arrived.
	main     [trace.States]trace.Time
	releases int64
}

// signalWaits are in the order of arrival.
type signalWaits []signalWait

// arrive starts a wait and returns it, or nil if there are too many.
func (waits *signalWaits) arrive(e *trace.Event) *signalWait {
	if len(*waits) == maxSignals {
		return nil
	}
	*waits = append(*waits, signalWait{span: span{start: e.At}, number: e.Object})
	return &(*waits)[len(*waits)-1]
}

// handle ends a wait and returns its index, or none.
func (waits signalWaits) handle(e *trace.Event) int {
	i := slices.IndexFunc(waits, func(wait signalWait) bool { return !wait.handled && wait.number == e.Object })
	if i != none {
		waits[i].handled, waits[i].end = true, e.At
	}
	return i
}

func (waits signalWaits) pending() bool {
	return slices.ContainsFunc(waits, func(wait signalWait) bool { return !wait.handled })
}

func (waits signalWaits) summaries(now trace.Time) []SignalSummary {
	return each(waits, func(i int) SignalSummary {
		wait := waits[i]
		if !wait.handled {
			wait.end = now
		}
		return SignalSummary{At: wait.start.Seconds(), Delay: wait.length().Seconds(), Handled: wait.handled}
	})
}

func (a *Analyzer) signalled(e *trace.Event) {
	wait := a.signalWaits.arrive(e)
	if wait != nil {
		wait.main, wait.releases = a.mainStates(e.At), a.kinds[trace.Release]
	}
}

func (a *Analyzer) handled(e *trace.Event) {
	i := a.signalWaits.handle(e)
	if i != none {
		a.checkSignal(i, e.At, a.threadTallies[e.Thread].states)
	}
}

func (a *Analyzer) closeSignals() {
	for i := range a.signalWaits {
		if !a.signalWaits[i].handled {
			a.checkSignal(i, a.now, a.mainStates(a.now))
		}
	}
}

// mainStates returns the main thread's time in each state. It is for events that are not that thread's own.
func (a *Analyzer) mainStates(now trace.Time) (states [trace.States]trace.Time) {
	main := a.main()
	if main != trace.NoThread {
		t := &a.threads[main]
		states = a.threadTallies[main].states
		states[t.state()] += now - t.last
	}
	return states
}

// checkSignal blames the state in which the main thread spent most of a signal's wait. What it
// did when the signal came says little, since the signal itself ends a sleep or a join.
func (a *Analyzer) checkSignal(i int, now trace.Time, main [trace.States]trace.Time) {
	wait := &a.signalWaits[i]
	if now-wait.start < noticeable {
		return
	}
	for state := range main {
		main[state] -= wait.main[state]
	}
	a.report(SignalDelay, "", incident{
		span: span{wait.start, now}, victim: a.main(), culprit: trace.NoThread, object: int32(i),
		cause: trace.State(slices.Index(main[:], slices.Max(main[:]))), passes: a.kinds[trace.Release] - wait.releases,
	})
}
