package analysis

import (
	"cmp"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A link says that one thread cannot go on until another does.
type link struct {
	from, to trace.ThreadID
	since    trace.Time
	kind     trace.Kind // LockWait, JoinWait or Request
}

// awaits returns the thread that another waits for, or a link to NoThread. A wait
// for the GIL counts only if the holder will not let go while it waits itself,
// which is so if it has gone to sleep on a native mutex.
func (s *runState) awaits(id trace.ThreadID) link {
	t := &s.threads[id]
	if t.Waiting {
		holder := s.gils[t.gil].holder
		if holder != trace.NoThread {
			lock := s.threads[holder].lock
			if lock != none && s.meta.Locks[lock].Native && !s.threads[holder].Running {
				return link{id, holder, t.asked, trace.Request}
			}
		}
	}
	switch {
	case t.lock != none:
		return link{id, s.owners[t.lock], t.blocked, trace.LockWait}
	case t.joins != none && s.threads[t.joins].Alive:
		return link{id, trace.ThreadID(t.joins), t.blocked, trace.JoinWait}
	}
	return link{from: id, to: trace.NoThread}
}

// cycles returns each ring of threads that wait for one another.
func (s *runState) cycles() (cycles [][]link) {
	visited := make([]bool, len(s.threads))
	for first := range s.threads {
		var path []link
		id := trace.ThreadID(first)
		for id != trace.NoThread && !visited[id] {
			visited[id] = true
			path = append(path, s.awaits(id))
			id = path[len(path)-1].to
		}
		start := slices.IndexFunc(path, func(l link) bool { return l.from == id })
		if start != none && s.isBinding(path[start:]) {
			cycles = append(cycles, path[start:])
		}
	}
	return cycles
}

// isBinding is false of a cycle that a timeout will open. Nor is it a deadlock when a
// program's thread waits for a Lock that it holds, which another may release as a signal.
func (s *runState) isBinding(cycle []link) bool {
	hasTimeout := slices.ContainsFunc(cycle, func(l link) bool { return s.threads[l.from].hasTimeout })
	return !hasTimeout && (len(cycle) > 1 || s.meta.Console == nil)
}

func (s *runState) waitsOf(cycle []link) (waits []CycleLink) {
	if len(cycle) > maxShown {
		return nil
	}
	for _, l := range cycle {
		wait := CycleLink{Thread: l.from, For: l.to}
		switch l.kind {
		case trace.LockWait:
			wait.On = s.meta.Locks[s.threads[l.from].lock].Name
		case trace.Request:
			wait.On = "GIL"
		default:
		}
		waits = append(waits, wait)
	}
	return waits
}

// findDeadlocks runs at the end: a cycle never opens again, so it is still there.
func (a *Analyzer) findDeadlocks(ending trace.Ending) {
	cycles := a.cycles()
	for _, cycle := range cycles {
		closed := slices.MaxFunc(cycle, func(x, y link) int { return cmp.Compare(x.since, y.since) }).since
		a.candidateFor(Deadlock, a.name(cycle[0].from)).cycle = a.waitsOf(cycle)
		for _, l := range cycle {
			stuck := incident{span: span{closed, a.now}, victim: l.from, culprit: l.to}
			a.reportFirst(Deadlock, a.name(cycle[0].from), stuck, func() words.Message { return a.cycleText(cycle) })
			a.addWaitingLine(a.name(cycle[0].from), l.from)
		}
	}
	if len(cycles) > 0 || ending != trace.Stalled {
		return
	}
	var stopped trace.Time
	for id := range a.threads {
		t := &a.threads[id]
		if t.Alive {
			stopped = max(stopped, t.stepped)
		} else {
			stopped = max(stopped, t.last)
		}
	}
	for id := range a.threads {
		if a.threads[id].Alive {
			stuck := incident{span: span{stopped, a.now}, victim: trace.ThreadID(id), culprit: trace.NoThread}
			a.reportFirst(Deadlock, "", stuck, a.stallText)
			a.addWaitingLine("", trace.ThreadID(id))
		}
	}
}
