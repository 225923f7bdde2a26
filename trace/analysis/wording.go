package analysis

import (
	"gilscope/internal/words"
	"gilscope/trace"
)

// findingText words a finding, with its figures as they now stand.
func (a *Analyzer) findingText(c *candidate) words.Message {
	worst := c.worst
	victim, culprit := a.name(worst.victim), a.name(worst.culprit)
	switch c.kind {
	case Thrashing:
		return words.New("finding.thrashing", times(c.count), c.total, c.mean()).Then(c.burstsText())
	case PriorityInversion:
		return inversionText(victim, among(culprit, worst.shared), worst).Then(c.recurrence())
	case Convoy:
		return words.New("finding.convoy",
			victim, c.away/trace.Time(c.count), c.mean(), among(culprit, len(c.culprits) > 1)).Then(c.recurrence())
	case Starvation:
		return words.New("finding.starvation", victim, worst.length(), times(worst.passes)).Then(c.recurrence())
	case LongHold:
		return words.New("finding.long_hold", culprit, worst.length(), holdCauses[worst.cause], victim, worst.suffered).Then(c.recurrence())
	case GlobalPause:
		return words.New("finding.global_pause", culprit, worst.length(), victim, worst.suffered).Then(c.recurrence())
	case Throttled:
		return words.New("finding.throttled", worst.length()).Then(c.recurrence())
	case SignalDelay:
		return a.signalText(worst).Then(c.recurrence())
	case LostUpdate:
		if a.meta.Console != nil {
			return a.raceText(c)
		}
		counter := a.counterSummary(int(worst.object))
		return words.New("finding.lost_update", counter.Name, counter.Value, counter.Expected, times(counter.Races)).Then(c.detail)
	case RefcountRace:
		return a.refcountText(worst.object).Then(c.detail)
	}
	return c.detail
}

// recurrence closes a finding that tells of one incident among several.
func (c *candidate) recurrence() words.Message {
	if c.count == 1 {
		return words.Message{}
	}
	return words.New("finding.recurrence", c.count, c.total)
}

// burstsText closes a finding of thrashing that came and went, as it does among threads that mostly wait.
func (c *candidate) burstsText() words.Message {
	percent := int64(100 * c.total / max(c.extent().length(), 1))
	if c.bursts < 2 || percent >= 75 {
		return words.Message{}
	}
	return words.New("finding.bursts", c.bursts, max(percent, 1))
}

// times says how often. Its Chinese starts with a digit, so it needs a space before it.
func times(n int64) words.Message { return words.New("finding.times", n) }

// among names a thread, and says if it is only one of several.
func among(name string, several bool) words.Message {
	if several {
		return words.New("finding.and_others", name)
	}
	return words.Plain(name)
}

func inversionText(victim string, culprit words.Message, wait incident) words.Message {
	if wait.passes == 0 {
		return words.New("finding.inversion", victim, wait.length(), culprit)
	}
	return words.New("finding.inversion_passed_over", victim, wait.length(), culprit, times(wait.passes))
}

var holdCauses = map[trace.State]words.Message{
	trace.HoldingNative:  words.New("finding.hold_in_native"),
	trace.HoldingStalled: words.New("finding.hold_off_core"),
	trace.InCollector:    words.New("finding.hold_to_collect"),
}

func (a *Analyzer) signalText(wait incident) words.Message {
	text := words.New("finding.signal_delay", wait.length())
	if !a.signalWaits[wait.object].handled {
		text = words.New("finding.signal_unhandled", wait.length())
	}
	text = text.Then(words.New("finding.signal_main_thread", a.name(wait.victim), doing(wait.cause)))
	if wait.passes > 1 {
		text = text.Then(words.New("finding.signal_releases", times(wait.passes)))
	}
	return text
}

// doing completes "the thread is".
func doing(state trace.State) words.Message {
	return [trace.States]words.Message{
		trace.Absent:         words.New("thread.absent"),
		trace.Holding:        words.New("thread.running_python"),
		trace.HoldingNative:  words.New("thread.holding_native"),
		trace.HoldingStalled: words.New("thread.holding_off_core"),
		trace.RunningFree:    words.New("thread.running_python"),
		trace.RunningNative:  words.New("thread.native"),
		trace.InCollector:    words.New("thread.collecting"),
		trace.Switching:      words.New("thread.releasing"),
		trace.WaitingForGIL:  words.New("thread.waiting_for_gil"),
		trace.WaitingForCore: words.New("thread.waiting_for_core"),
		trace.InIO:           words.New("thread.io"),
		trace.Sleeping:       words.New("thread.sleeping"),
		trace.Blocked:        words.New("thread.blocked"),
	}[state]
}

func (s *runState) overwriteText(store *trace.Event, r *read) words.Message {
	c := &s.counters[store.Object]
	return words.New("finding.overwrite", s.name(store.Thread), r.value, s.name(c.writer), c.value, store.Value)
}

func (s *runState) miscountText(e *trace.Event) words.Message {
	c := &s.objects[e.Object]
	return words.New("finding.miscount", s.name(e.Thread), e.Value-refChange(e), s.name(c.writer), c.value, e.Value)
}

func (a *Analyzer) refcountText(i int32) words.Message {
	object := a.objectSummary(int(i))
	outcome := words.New("finding.refcount_cancelled", object.Name)
	stranded := a.references[i].stranded
	switch {
	case stranded > 0:
		outcome = words.New("finding.refcount_freed", object.Name, stranded)
	case object.Count > object.Expected:
		outcome = words.New("finding.refcount_leaks", object.Name, object.Count, object.Expected)
	case object.Count < object.Expected:
		outcome = words.New("finding.refcount_low", object.Name, object.Count, object.Expected)
	}
	return words.New("finding.refcount_race", outcome, times(object.Races))
}

// maxClauses bounds a sentence that lists threads.
const maxClauses = 6

// listed joins clauses into one, and counts those that do not fit.
func listed(n int, clause func(int) words.Message) words.Message {
	text := clause(0)
	for i := 1; i < min(n, maxClauses); i++ {
		text = words.New("words.clauses", text, clause(i))
	}
	if n > maxClauses {
		text = words.New("finding.more_clauses", text, n-maxClauses)
	}
	return text
}

func (s *runState) cycleText(cycle []link) words.Message {
	return words.New("finding.deadlock", listed(len(cycle), func(i int) words.Message { return s.linkText(cycle[i]) }))
}

func (s *runState) linkText(l link) words.Message {
	from, to := s.nameAndLine(l.from), s.name(l.to)
	switch l.kind {
	case trace.Request:
		return words.New("thread.waits_for_gil", from, to)
	case trace.JoinWait:
		return words.New("thread.waits_for_thread", from, to)
	}
	lock := s.meta.Locks[s.threads[l.from].lock]
	if lock.Native {
		return words.New("thread.waits_for_mutex", from, to, lock.Name)
	}
	return words.New("thread.waits_for_lock", from, to, lock.Name)
}

// nameAndLine names a thread, and for a simulated program the line on which it waits.
func (s *runState) nameAndLine(id trace.ThreadID) any {
	line := s.meta.OwnLine(s.threads[id].site)
	if s.meta.Console != nil && line > 0 {
		return words.New("thread.on_line", s.name(id), line)
	}
	return s.name(id)
}

// stallText says what each thread waits for, when none can ever run again.
func (s *runState) stallText() words.Message {
	var stuck []trace.ThreadID
	for id := range s.threads {
		if s.threads[id].Alive {
			stuck = append(stuck, trace.ThreadID(id))
		}
	}
	if len(stuck) == 0 {
		return words.New("finding.stall")
	}
	return words.New("finding.stall_of", listed(len(stuck), func(i int) words.Message { return s.threadText(stuck[i]) }))
}

var stepWaits = map[trace.StepKind]words.ID{
	trace.GetStep:    "thread.waits_for_item",
	trace.ServeStep:  "thread.waits_for_item",
	trace.PutStep:    "thread.waits_for_room",
	trace.SubmitStep: "thread.waits_for_result",
	trace.RecvStep:   "thread.waits_for_message",
}

// threadText says in a clause what a thread does or waits for.
func (s *runState) threadText(id trace.ThreadID) words.Message {
	t := &s.threads[id]
	state, awaited := t.state(), s.awaits(id)
	working := computes(state) || state == trace.Switching
	switch {
	case t.Waiting && awaited.kind != trace.Request:
		// Whatever else it has waited for, it cannot even look at that without the GIL.
		return words.New("thread.is", s.name(id), doing(state))
	case t.Running && !t.Waiting && !working:
		return words.New("thread.switching", s.name(id))
	case !t.asleep():
		return words.New("thread.is", s.name(id), doing(state))
	case awaited.to != trace.NoThread:
		return s.linkText(awaited)
	case t.lock != none && s.meta.Locks[t.lock].Condition:
		return words.New("thread.waits_in", s.nameAndLine(id), s.meta.Locks[t.lock].Name)
	case working && !t.onCore():
		return words.New("thread.is_off_core", s.name(id), doing(state))
	case t.Activity == trace.Paused:
		return words.New("thread.paused", s.name(id))
	}
	if (state == trace.Blocked || state == trace.InIO) && t.Step != none {
		step := s.meta.Steps[t.Step]
		if text, ok := stepWaits[step.Kind]; ok {
			return words.New(text, s.name(id), step.Target)
		}
	}
	return words.New("thread.is", s.nameAndLine(id), doing(state))
}
