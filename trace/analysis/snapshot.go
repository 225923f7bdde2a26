package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gilscope/trace"
)

// maxShown bounds the lists of a Moment.
const maxShown = 12

// Moment returns how things stand at a time, once the events at that time have happened.
func (x *Explainer) Moment(at trace.Time) *Moment {
	p := x.reach(at)
	m := &Moment{
		At: at, Origin: p.meta.Origin, Why: p.event, Interpreters: len(p.gils), ThreadCount: len(p.threads),
		Signalled: p.signalled, LockWaited: p.lockWaited, Cores: p.coreMoments(), Heaps: p.heapMoments(),
		Counters: each(head(p.counters), p.counterMoment), Objects: each(head(p.objects), p.objectMoment),
		Locks: each(head(p.owners), p.lockMoment), Queues: each(head(p.depths), p.queueMoment),
		Signals: each(head(p.signals), func(i int) trace.Time { return at - p.signals[i].at }),
	}
	if m.Why.IsZero() {
		m.Why = p.explainState()
	}
	gils := busiest(len(p.gils), func(i int) int { return int(p.gils[i].waiters) })
	m.GILs = each(gils, func(i int) GILMoment { return x.gilMoment(p, int32(gils[i])) })
	threads := busiest(len(p.threads), func(i int) int { return p.threads[i].displayRank() })
	m.Threads = each(threads, func(i int) ThreadMoment { return p.threadMoment(threads[i]) })
	return m
}

func head[T any](list []T) []T { return list[:min(len(list), maxShown)] }

// busiest picks the indices below n that score highest, and returns them in order.
func busiest(n int, score func(int) int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, func(a, b int) int { return score(b) - score(a) })
	return slices.Sorted(slices.Values(head(indices)))
}

func (t *threadState) displayRank() int {
	switch {
	case t.Holding:
		return 4
	case t.Running:
		return 3
	case t.Waiting:
		return 2
	case t.Alive:
		return 1
	}
	return 0
}

// label is a thread's name, or empty for none.
func (s *runState) label(id trace.ThreadID) string {
	if id == trace.NoThread {
		return ""
	}
	return s.name(id)
}

func (x *Explainer) gilMoment(p cursor, interpreter int32) GILMoment {
	g, described, waiters := &p.gils[interpreter], &p.meta.Interpreters[interpreter], p.waiters(interpreter)
	m := GILMoment{
		Interpreter: described.Name, Protocol: described.Protocol, Interval: p.interval(interpreter),
		Holder: p.label(g.holder), WaiterCount: len(waiters),
		Waiters: each(head(waiters), func(i int) Waiter {
			t := &p.threads[waiters[i]]
			return Waiter{
				Name: p.name(waiters[i]), Waited: p.at - t.asked,
				FailedWakeups: p.count(trace.FailedWake, t.failed), Timer: known(p.hasTimers(interpreter), p.timer(t)),
			}
		}),
	}
	if g.holder != trace.NoThread {
		m.Held, m.DropRequest = p.at-g.taken, p.label(g.requester)
	}
	if len(waiters) > 0 && p.hasTimers(interpreter) {
		m.Timer = new(p.timer(&p.threads[p.firstTimer(waiters)]))
	}
	if p.hasTicker(interpreter) {
		m.Ticker = new(g.ticker)
		if run, known := x.tickRun(p, interpreter); known {
			m.Ticker, m.Estimated = new(g.ticker-run.passed(p.at)), p.at > run.start
		} else if g.holder != trace.NoThread && p.threads[g.holder].instruction == none && p.at > g.taken {
			m.Ticker = nil // it has moved on, and the trace does not say how far
		}
	}
	return m
}

// hasTimers says whether a GIL's waiters wait out intervals, and the trace shows when.
func (s *runState) hasTimers(interpreter int32) bool {
	return s.meta.Interpreters[interpreter].Protocol != trace.TickGIL && s.meta.Covers(trace.Timeout)
}

// timer returns what is left of a waiter's interval.
func (p cursor) timer(t *threadState) trace.Time {
	return max(t.timerSet+trace.Time(p.interval(t.gil))-p.at, 0)
}

// firstTimer picks the waiter whose interval ends first.
func (s *runState) firstTimer(waiters []trace.ThreadID) trace.ThreadID {
	return slices.MinFunc(waiters, func(a, b trace.ThreadID) int {
		return cmp.Compare(s.threads[a].timerSet, s.threads[b].timerSet)
	})
}

func (s *runState) coreMoments() []CoreMoment {
	var empty CoreMoment
	if s.meta.Scheduled {
		empty.Use = trace.Idle.String()
	}
	cores := slices.Repeat([]CoreMoment{empty}, s.meta.Cores)
	placed := s.meta.Scheduled
	for id := range s.threads {
		t := &s.threads[id]
		placed = placed || t.Seen
		if t.Running || t.Seen && computes(t.state()) {
			cores[t.Core] = CoreMoment{Thread: s.name(trace.ThreadID(id)), Use: t.state().Use().String()}
		}
	}
	if !placed {
		return []CoreMoment{}
	}
	return cores
}

func (s *runState) threadMoment(id int) ThreadMoment {
	t := &s.threads[id]
	m := ThreadMoment{
		Name: s.name(trace.ThreadID(id)), State: t.state().String(),
		Instructions: []trace.InstructionInfo{}, Current: none, Stack: append([]int64{}, t.stack...),
	}
	if t.site != none {
		frame := s.meta.Site(t.site).Frame
		m.Code = fmt.Sprintf("%s (%s:%d)", frame.Function, frame.File, frame.Line)
	}
	if t.Alive && t.Step != none {
		m.Path = s.meta.Steps[t.Step].Path
	}
	listed := s.listedStep(t, m.Path)
	for i, instruction := range s.meta.Instructions {
		if listed != none && instruction.Step == listed {
			if i == int(t.instruction) {
				m.Current = len(m.Instructions)
			}
			if i == int(t.listing) {
				m.Stacks = t.stacks(len(m.Instructions) + 1)
			}
			m.Instructions = append(m.Instructions, instruction)
		}
	}
	return m
}

// stacks returns the stack after each of the last n instructions, or nil if the trail has fewer.
func (t *threadState) stacks(n int) [][]int64 {
	stacks := make([][]int64, n)
	stacks[n-1] = append([]int64{}, t.stack...)
	trail := t.trail
	for i := n - 2; i >= 0; i-- {
		if len(trail) == 0 {
			return nil
		}
		end := len(trail) - 1
		start := end - int(trail[end])
		stacks[i], trail = append([]int64{}, trail[start:end]...), trail[:start]
	}
	return stacks
}

// listedStep picks the bytecode step to show for a thread that is at a path: the
// one it is in, else its last, else its first.
func (s *runState) listedStep(t *threadState, path string) int {
	switch {
	case path != "" && s.meta.Steps[t.Step].Kind == trace.BytecodeStep:
		return int(t.Step)
	case t.listing != none:
		return s.meta.Instructions[t.listing].Step
	}
	thread, _, _ := strings.Cut(path, ".")
	return slices.IndexFunc(s.meta.Steps, func(step trace.StepInfo) bool {
		return step.Kind == trace.BytecodeStep && strings.HasPrefix(step.Path, thread+".")
	})
}

func (s *runState) counterMoment(i int) CellMoment {
	c := &s.counters[i]
	m := CellMoment{
		Name: s.meta.Counters[i].Name, Copies: []Copy{},
		Value: s.count(trace.Store, c.value), Expected: s.count(trace.Store, c.expected),
	}
	reported := s.meta.Reported
	if s.ended && reported != nil && i < len(reported.Counters) {
		m.Value = new(reported.Counters[i])
	}
	for id := range s.threads {
		r := s.threads[id].read(int32(i))
		if r != nil && len(m.Copies) < maxShown {
			m.Copies = append(m.Copies, Copy{s.name(trace.ThreadID(id)), r.value})
		}
	}
	return m
}

func (s *runState) objectMoment(i int) CellMoment {
	c := s.objects[i]
	m := CellMoment{
		Name: s.meta.Objects[i].Name, Value: &c.value, Expected: &c.expected, Freed: c.freed, Copies: []Copy{},
	}
	for id := range s.threads {
		held := s.threads[id].references
		if i < len(held) && held[i] > 0 && len(m.Holders) < maxShown {
			m.Holders = append(m.Holders, Copy{s.name(trace.ThreadID(id)), int64(held[i])})
		}
	}
	return m
}

func (s *runState) lockMoment(i int) LockMoment {
	waiters := []string{}
	for id := range s.threads {
		if s.threads[id].lock == int32(i) {
			waiters = append(waiters, s.name(trace.ThreadID(id)))
		}
	}
	lock := s.meta.Locks[i]
	return LockMoment{Name: lock.Name, Native: lock.Native, Owner: s.label(s.owners[i]), Waiters: head(waiters), WaiterCount: len(waiters)}
}

func (s *runState) queueMoment(i int) QueueMoment {
	return QueueMoment{Name: s.meta.Queues[i].Name, Depth: s.depths[i], Capacity: s.meta.Queues[i].Capacity}
}

func (s *runState) heapMoments() []HeapMoment {
	// A run that will allocate shows its heap from the start, so that the panels keep still.
	allocates := slices.ContainsFunc(s.meta.Steps, func(step trace.StepInfo) bool {
		return step.Kind == trace.AllocateStep
	})
	heaps := []HeapMoment{}
	for i := range s.heaps {
		h := &s.heaps[i]
		if allocates || h.collecting > 0 {
			heaps = append(heaps, HeapMoment{Interpreter: s.meta.Interpreters[i].Name, Objects: s.fates(h),
				Collector: s.label(h.collector)})
		}
	}
	return head(heaps)
}
