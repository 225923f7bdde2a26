package diagnosis

import "gilscope/trace"

// A loss is a part of a job's time that could be avoided.
type loss uint8

const (
	lossContention loss = iota // a wait for a crowded GIL, behind ordinary holds
	lossLongHold
	// lossIdleHold is a wait behind a long hold that used little processor time. Its thread was blocked, or had no core.
	lossIdleHold
	lossCollector
	lossCore
	lossQuota
	lossLock
	lossSharing
	lossStall
	lossQueue // time in calls that another thread could have overlapped, while a task waited for one
	losses

	// lossLockHeld files a wait for a lock under the place of its holder.
	lossLockHeld = losses
)

// times holds a thread's time. A simulation's cpu and coreWait are exact. A
// recording's are the kernel's totals, which do not say in what state they were spent.
type times struct {
	states        [trace.States]trace.Time
	cpu, coreWait trace.Time
	// passing is the part of its wait for the GIL in which nobody held it.
	passing trace.Time
	lost    [losses]trace.Time
}

func (l *times) add(other *times, sign trace.Time) {
	for state, spent := range other.states {
		l.states[state] += sign * spent
	}
	for kind, lost := range other.lost {
		l.lost[kind] += sign * lost
	}
	l.cpu += sign * other.cpu
	l.coreWait += sign * other.coreWait
	l.passing += sign * other.passing
}

func (l *times) in(states ...trace.State) (sum trace.Time) {
	for _, state := range states {
		sum += l.states[state]
	}
	return sum
}

func (l *times) life() (sum trace.Time) {
	for _, spent := range l.states {
		sum += spent
	}
	return sum - l.states[trace.Absent]
}

func (l *times) waited() trace.Time { return l.states[trace.WaitingForGIL] }

// working is the time in which the thread would compute if it had a core.
func (l *times) working() trace.Time {
	return l.in(trace.Holding, trace.HoldingNative, trace.RunningFree, trace.RunningNative, trace.InCollector)
}

// stalled is the time in which a recorded thread lost its core in mid-work.
func (l *times) stalled() trace.Time { return min(l.coreWait, max(l.working()-l.cpu, 0)) }

// away is the time in which the thread seemed neither to work nor to wait for the GIL.
func (l *times) away() trace.Time { return max(l.life()-l.waited()-max(l.working(), l.cpu), 0) }

// A starvation is how far the want of a core explains a thread's work that used no processor time, and its time away.
// A recording can take a call that computes, and mostly has no core, for I/O.
type starvation struct{ inWork, away float64 }

func (x *Examiner) starvationOf(id trace.ThreadID) starvation {
	l := &x.threads[id].times
	return starvation{share(l.stalled(), l.working()-l.cpu), share(max(x.divide(l).core-l.stalled(), 0), l.away())}
}

// A division is a Split in the making.
type division struct{ gil, core, running, blocked trace.Time }

func (x *Examiner) divide(l *times) division {
	d := division{gil: l.waited(), core: l.coreWait, running: l.cpu}
	switch {
	case x.meta.Scheduled:
	case x.timed:
		// A woken waiter that has no core is still waiting for the GIL, and must not count twice.
		d.core = max(l.coreWait-l.passing, l.stalled())
	default:
		d.running = l.working()
	}
	rest := l.life() - d.gil
	d.running = min(d.running, rest)
	d.core = min(d.core, rest-d.running)
	d.blocked = rest - d.running - d.core
	return d
}

// splitPart divides a time too short to have its own samples of the wait for a core, by the habit of a thread.
func (x *Examiner) splitPart(l times, id trace.ThreadID) Split {
	if !x.meta.Scheduled {
		habit := x.starvationOf(id)
		l.coreWait, l.passing = scale(max(l.working()-l.cpu, 0), habit.inWork)+scale(l.away(), habit.away), 0
	}
	return x.split(l)
}

// split divides a time for a reader.
func (x *Examiner) split(l times) Split {
	d := x.divide(&l)
	split := Split{GIL: d.gil.Seconds(), Running: d.running.Seconds(), Blocked: d.blocked.Seconds()}
	if x.meta.Scheduled || x.timed || d.core > 0 {
		split.Core = new(d.core.Seconds())
	}
	split.Lock = min(l.lost[lossLock]+l.lost[lossSharing], d.blocked).Seconds()
	split.Collector = l.lost[lossCollector].Seconds()
	return split
}

// A worstWait is the longest wait for a GIL so far.
type worstWait struct {
	span
	thread trace.ThreadID
	behind hold
	// job is the one around it, which is known when it is no longer open.
	job   span
	spent times
	open  bool
}

func (x *Examiner) closeWorstWait(t *thread, end *mark) {
	w := &x.worst
	if w.open && w.thread == t.id {
		w.open, w.job, w.spent = false, span{t.job.now, end.now}, end.times
		w.spent.add(&t.job.times, -1)
	}
}
