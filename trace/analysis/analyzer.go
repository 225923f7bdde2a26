package analysis

import "gilscope/trace"

// An Analyzer is a trace.Sink that keeps running totals and looks for findings.
// Its memory does not grow with the length of the run. It trusts its events, and
// is for one goroutine at a time.
type Analyzer struct {
	// OnFinding, if set, is called from Write once for each finding, as soon as the
	// evidence suffices. Summary has the same ID with the final figures.
	OnFinding func(Finding)

	runState
	checksum trace.Checksum
	events   int64
	kinds    [256]int64
	now      trace.Time
	lost     int64
	lostAt   trace.Time // no wait or hold from before this can be trusted
	// A window sets these: the totals are of a range, which began at since.
	ranged bool
	since  trace.Time

	threadTallies []threadTally
	gilTallies    []gilTally // by interpreter
	cores         [][trace.States]trace.Time
	series        []seriesTally
	updates       []cellTally // by counter
	references    []cellTally // by shared object
	pauses        []Histogram // by interpreter
	signalWaits   signalWaits
	throttle      span // in the latest period of a CPU quota
	candidateSet
}

type threadTally struct {
	states              [trace.States]trace.Time
	held, cpu, coreWait trace.Time
	loops, failures     int64
	lastCycle
	waits Histogram
}

type cellTally struct {
	writes, races int64
	stranded      int64 // references that remained when the object was freed
}

// New returns an Analyzer that has seen nothing.
func New() *Analyzer { return &Analyzer{runState: runState{meta: &trace.Meta{}}} }

// Describe implements trace.Sink.
func (a *Analyzer) Describe(meta *trace.Meta) {
	a.describe(meta)
	a.threadTallies = trace.Extend(a.threadTallies, len(meta.Threads), threadTally{})
	a.gilTallies = trace.Extend(a.gilTallies, len(meta.Interpreters), gilTally{})
	a.pauses = trace.Extend(a.pauses, len(meta.Interpreters), Histogram{})
	a.cores = trace.Extend(a.cores, meta.Cores, [trace.States]trace.Time{})
	a.series = trace.Extend(a.series, len(meta.Series), seriesTally{})
	a.updates = trace.Extend(a.updates, len(meta.Counters), cellTally{})
	a.references = trace.Extend(a.references, len(meta.Objects), cellTally{})
	a.describeGILs()
	for i, series := range meta.Series {
		a.series[i].Series = series
	}
}

// Write implements trace.Sink. It never fails.
func (a *Analyzer) Write(events []trace.Event) error {
	if len(events) == 0 {
		return nil
	}
	a.checksum.Add(events)
	for i := range events {
		e := &events[i]
		a.kinds[e.Kind]++
		if e.Thread == trace.NoThread {
			a.observeRare(e)
			a.apply(e)
			continue
		}
		t, tally := &a.threads[e.Thread], &a.threadTallies[e.Thread]
		// Many events come at the same instant as the thread's last.
		spent := e.At - t.last
		if spent != 0 {
			state := t.state()
			if t.Running {
				a.cores[t.Core][state] += spent
				tally.cpu += spent
			} else if t.Ready && t.scheduled {
				tally.coreWait += spent
			}
			tally.states[state] += spent
		}
		// For the commonest kinds this spells out apply and Status.Apply, so that an event is
		// told apart only once. Each observer sees the state as it was just before the event.
		switch e.Kind {
		case trace.Request:
			g := &a.gils[e.Object]
			a.request(e, g, tally)
			t.request(e, g)
			t.Waiting = true
		case trace.Acquire:
			g := &a.gils[e.Object]
			a.acquire(e, g, t, tally)
			g.acquire(e)
			t.Waiting, t.Holding = false, true
		case trace.Release:
			g := &a.gils[e.Object]
			a.release(e, g, tally)
			g.release(e)
			t.Holding = false
		case trace.FailedWake:
			tally.failures++
			a.failedWake(e)
			t.fail(e)
		case trace.Wake:
			t.woken, t.Ready, t.Running = e.At, true, false
		case trace.OnCore:
			t.Ready, t.Running, t.Core = false, true, e.Object
		case trace.Block:
			t.Running = false
		default:
			a.observeRare(e)
			a.apply(e)
		}
		t.last = e.At
	}
	a.events += int64(len(events))
	a.now = events[len(events)-1].At
	a.announce()
	return nil
}

func (a *Analyzer) observeRare(e *trace.Event) {
	switch e.Kind {
	case trace.Step:
		if !a.threads[e.Thread].hasGIL {
			a.stepWithoutGIL(e)
		}
	case trace.Exit:
		t := &a.threads[e.Thread]
		if t.Waiting { // A real thread can end while it waits.
			a.threadTallies[e.Thread].waits.Add(e.At - t.asked)
		}
	case trace.Turn:
		a.threadTallies[e.Thread].loops++
	case trace.CPUTime:
		a.threadTallies[e.Thread].cpu += trace.Time(e.Value)
	case trace.CoreWait:
		a.threadTallies[e.Thread].coreWait += trace.Time(e.Value)
	case trace.Lost:
		a.lost, a.lostAt = a.lost+e.Value, e.At
	case trace.Interval:
		a.gilTallies[e.Object].setInterval(a.meta.Interpreters[e.Object].Protocol, trace.Time(e.Value))
	case trace.Timer, trace.JobArrive, trace.JobFinish:
		a.series[e.Object].observe(e)
	case trace.Store:
		a.stored(e)
	case trace.RefUp, trace.RefDown:
		a.counted(e)
	case trace.Free:
		a.freed(e)
	case trace.Collected:
		a.pauses[e.Object].Add(e.At - a.heaps[e.Object].collecting)
	case trace.Throttle:
		a.throttled(e)
	case trace.Signal:
		a.signalled(e)
	case trace.SignalHandled:
		a.handled(e)
	case trace.End:
		a.now = e.At
		a.closeGILs()
		a.closeSignals()
		a.closeThrottle(e.At)
		a.findRaces()
		a.findDeadlocks(trace.Ending(e.Detail))
	}
}

// Summarize sums up a whole trace.
func Summarize(t *trace.Trace) *Summary {
	a := New()
	a.Describe(t.Meta)
	_ = a.Write(t.Events) // it never fails
	return a.Summary()
}
