package analysis

import (
	"cmp"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// eventWeights decides which of several events at one time is told. The kinds
// at zero are bookkeeping, and the playhead does not stop for them.
var eventWeights = [256]int{
	trace.Step: 1, trace.Turn: 1, trace.Push: 1, trace.Pop: 1, trace.Interval: 1, trace.Timer: 1,
	trace.Block: 2, trace.OnCore: 2, trace.JobArrive: 2, trace.JobStart: 2, trace.Allocate: 2,
	trace.Request: 3, trace.Wake: 3, trace.Start: 3, trace.Put: 3, trace.Get: 3, trace.JobFinish: 3,
	trace.Timeout: 4, trace.Preempt: 4, trace.Instruction: 4, trace.LockFree: 4, trace.LockTake: 4,
	trace.Load: 5, trace.Store: 5, trace.RefUp: 5, trace.RefDown: 5,
	trace.Release: 6, trace.Acquire: 7, trace.FailedWake: 8, trace.DropRequest: 8, trace.Exit: 8,
	trace.LockWait: 8, trace.JoinWait: 8, trace.Collect: 8, trace.Collected: 8, trace.Lost: 8, trace.Throttle: 8,
	trace.LockGiveUp: 5, trace.Print: 8,
	trace.Signal: 9, trace.SignalHandled: 9, trace.End: 10, trace.Free: 12,
}

// aRace outweighs all but the freeing of an object.
const aRace = 11

func (s *runState) weight(e *trace.Event) int {
	if e.Kind == trace.Store && s.stale(e) != nil || (e.Kind == trace.RefUp || e.Kind == trace.RefDown) && s.miscounts(e) {
		return aRace
	}
	return eventWeights[e.Kind]
}

// An explainedEvent is an event, as it was told just before it happened.
type explainedEvent struct {
	trace.Event
	weight       int
	text         words.Message
	otherWaiters int32
}

// otherWaiters counts the other threads that wait for the GIL that an event acquires.
func (s *runState) otherWaiters(e *trace.Event) int32 {
	if e.Kind != trace.Acquire {
		return 0
	}
	return s.gils[e.Object].waiters - 1
}

// explainTopEvent picks the weightiest of the events of one instant. The state must stand after them all.
func (s *runState) explainTopEvent(items []explainedEvent) words.Message {
	var best explainedEvent
	for _, item := range items {
		if item.weight > best.weight && (item.weight == aRace || s.stillTrue(&item)) {
			best = item
		}
	}
	return best.text
}

// stillTrue is false if a later event of the same instant has undone an event, so that no lane shows it.
func (s *runState) stillTrue(e *explainedEvent) bool {
	switch e.Kind {
	case trace.Put, trace.Get:
		return s.depths[e.Object] == e.Value
	case trace.LockTake:
		return s.owners[e.Object] == e.Thread
	case trace.LockFree:
		return s.owners[e.Object] == trace.NoThread
	}
	if e.Thread == trace.NoThread {
		return true
	}
	t := &s.threads[e.Thread]
	switch e.Kind {
	case trace.Acquire:
		return t.Holding && (e.otherWaiters > 0 || s.gils[e.Object].waiters == 0)
	case trace.Release:
		return !t.Holding
	case trace.Request, trace.FailedWake, trace.Timeout, trace.DropRequest:
		g := &s.gils[e.Object]
		return t.Waiting && (max(g.taken, g.freed) < e.At || e.Kind == trace.Timeout)
	case trace.Wake, trace.Preempt, trace.Throttle:
		return t.Ready
	case trace.OnCore:
		return t.Running && t.Core == e.Object
	case trace.Block:
		return t.asleep()
	case trace.LockWait:
		return t.lock == e.Object
	}
	return true
}

// explainEvent says what an event means. The state must stand just before it.
func (s *runState) explainEvent(e *trace.Event) words.Message {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.Request, trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest:
		return s.explainGILEvent(e)
	case trace.Load, trace.Store, trace.RefUp, trace.RefDown, trace.Free, trace.Allocate, trace.Collect, trace.Collected:
		return s.explainMemoryEvent(e)
	case trace.LockWait, trace.LockTake, trace.LockFree, trace.LockGiveUp, trace.JoinWait, trace.Put, trace.Get,
		trace.JobArrive, trace.JobStart, trace.JobFinish:
		return s.explainSyncEvent(e)
	case trace.Wake, trace.OnCore, trace.Preempt, trace.Block:
		return s.explainSchedulerEvent(e)
	case trace.Print:
		return words.New("event.print", who, shortLine(s.meta.Output()[e.Object].Text))
	case trace.Throttle:
		return s.throttleText(e.Thread, trace.Time(e.Value))
	case trace.Start:
		return words.New("event.start", who)
	case trace.Exit:
		return words.New("event.finish", who)
	case trace.Turn:
		return words.New("event.loop", who)
	case trace.Instruction:
		return s.explainInstruction(e)
	case trace.Signal:
		return words.New("event.signal_arrives", s.name(s.main()))
	case trace.SignalHandled:
		return words.New("event.signal_handled", who, e.At-s.signals[s.pending(e.Object)].at)
	case trace.Lost:
		return words.New("event.lost", e.Value)
	case trace.End:
		return s.explainEnding(trace.Ending(e.Detail))
	}
	return words.Message{} // the state that follows says it better
}

func shortLine(text string) string {
	const most = 60
	line := []rune(strings.TrimSuffix(text, "\n"))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

func (s *runState) explainGILEvent(e *trace.Event) words.Message {
	t, g := &s.threads[e.Thread], &s.gils[e.Object]
	who, holder := s.name(e.Thread), s.name(g.previous)
	switch {
	case e.Kind == trace.Release:
		return s.explainRelease(e)
	case e.Kind == trace.Request && g.holder == trace.NoThread:
		return words.New("event.request_free", who)
	case e.Kind == trace.Request:
		return words.New("event.request_held", who, holder)
	case e.Kind == trace.FailedWake:
		return s.explainFailure(e.Thread, e.At-t.woken)
	case e.Kind == trace.DropRequest:
		return words.New("event.drop_request", who, holder, e.At-t.asked)
	case e.Kind == trace.Timeout && g.switched > t.timerSet:
		return words.New("event.timer_restarts", who)
	case e.Kind == trace.Timeout:
		return words.New("event.timeout", who)
	case g.previous == e.Thread && g.waiters > 1:
		return words.New("event.retake", who, e.At-g.freed, s.name(s.longestOtherWaiter(e)))
	case g.previous == e.Thread:
		return words.New("event.take_back", who)
	case g.previous == trace.NoThread:
		return words.New("event.take", who)
	case g.waiters > 1 && s.threads[s.longestOtherWaiter(e)].asked < t.asked:
		return words.New("event.hand_off_ahead", who, holder, s.name(s.longestOtherWaiter(e)), e.At-s.threads[s.longestOtherWaiter(e)].asked)
	}
	return words.New("event.hand_off", who, holder, e.At-t.asked)
}

// longestOtherWaiter returns the longest waiter other than the event's thread. There must be one.
func (s *runState) longestOtherWaiter(e *trace.Event) trace.ThreadID {
	waiters := s.waiters(e.Object)
	if waiters[0] == e.Thread {
		return waiters[1]
	}
	return waiters[0]
}

func (s *runState) explainFailure(id trace.ThreadID, lag trace.Time) words.Message {
	holder := s.name(s.gils[s.threads[id].gil].previous)
	if !s.meta.Scheduled {
		return words.New("event.failed_wakeup", s.name(id), holder)
	}
	return words.New("event.failed_wakeup_after", s.name(id), holder, lag)
}

var releaseTexts = map[trace.Reason]words.ID{
	trace.ForCheck:   "event.release_at_tick",
	trace.ForRequest: "event.release_on_request",
	trace.ForIO:      "event.release_for_io",
	trace.ForSleep:   "event.release_for_sleep",
	trace.ForNative:  "event.release_for_native",
	trace.ForSync:    "event.release_to_block",
	trace.ForExit:    "event.release_last",
}

func (s *runState) explainRelease(e *trace.Event) words.Message {
	reason := trace.Reason(e.Detail)
	if reason == trace.ForCheck && len(s.signals) > 0 {
		return words.New("event.release_for_signal", s.name(e.Thread))
	}
	return words.New(cmp.Or(releaseTexts[reason], "event.release"), s.name(e.Thread), e.At-s.gils[e.Object].taken)
}

func (s *runState) explainSchedulerEvent(e *trace.Event) words.Message {
	t, who := &s.threads[e.Thread], s.name(e.Thread)
	switch {
	case e.Kind == trace.Wake && e.Object == none:
		return words.New("event.wake", who)
	case e.Kind == trace.Wake && t.Waiting:
		return words.New("event.wake_for_gil", who, s.name(trace.ThreadID(e.Object)))
	case e.Kind == trace.Wake:
		return words.New("event.wake_by", who, s.name(trace.ThreadID(e.Object)))
	case e.Kind == trace.OnCore:
		return words.New("event.on_core", who, e.Object, e.At-t.last)
	case e.Kind == trace.Preempt && t.Holding:
		return words.New("event.preempt_holder", who, e.Object)
	case e.Kind == trace.Preempt:
		return words.New("event.preempt", who, e.Object)
	case t.Waiting && s.gils[t.gil].holder != trace.NoThread:
		return words.New("event.block_for_gil", who)
	}
	return words.New("event.block", who, e.Object)
}

func (s *runState) explainSyncEvent(e *trace.Event) words.Message {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.LockGiveUp:
		if s.meta.Locks[e.Object].Condition {
			return words.New("event.condition_over", who, s.meta.Locks[e.Object].Name)
		}
		return words.New("event.lock_give_up", who, s.meta.Locks[e.Object].Name)
	case trace.LockWait:
		if s.meta.Locks[e.Object].Condition {
			return words.New("event.condition_wait", who, s.meta.Locks[e.Object].Name)
		}
		if s.owners[e.Object] == trace.NoThread {
			return words.New("event.lock_handed_on", who, s.meta.Locks[e.Object].Name)
		}
		return words.New("event.lock_wait", who, s.meta.Locks[e.Object].Name, s.name(s.owners[e.Object]))
	case trace.LockTake:
		return words.New("event.lock_acquire", who, s.meta.Locks[e.Object].Name)
	case trace.LockFree:
		return words.New("event.lock_release", who, s.meta.Locks[e.Object].Name)
	case trace.JoinWait:
		return words.New("event.join_wait", who, s.name(trace.ThreadID(e.Object)))
	case trace.Put:
		return words.New("event.put", s.meta.Queues[e.Object].Name, e.Value)
	case trace.Get:
		return words.New("event.get", who, s.meta.Queues[e.Object].Name, e.Value)
	case trace.JobArrive:
		return words.New("event.job_due", s.meta.Series[e.Object].Name)
	case trace.JobStart:
		return words.New("event.job_start", who, trace.Time(e.Value))
	}
	return words.New("event.job_finish", who, trace.Time(e.Value))
}

func (s *runState) explainMemoryEvent(e *trace.Event) words.Message {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.Load:
		return words.New("event.load", who, s.meta.Counters[e.Object].Name, e.Value)
	case trace.Store:
		r := s.stale(e)
		if r != nil {
			return words.New("event.lost_update", s.overwriteText(e, r))
		}
		return words.New("event.store", who, s.meta.Counters[e.Object].Name, e.Value)
	case trace.RefUp, trace.RefDown:
		if s.miscounts(e) {
			return words.New("event.miscount", s.miscountText(e))
		}
		return words.New("event.refcount", who, s.meta.Objects[e.Object].Name, s.objects[e.Object].value, e.Value)
	case trace.Free:
		return words.New("event.free", who, s.meta.Objects[e.Object].Name, s.objects[e.Object].expected)
	case trace.Collect:
		return words.New("event.collect_start", who, e.Detail)
	case trace.Collected:
		return words.New("event.collect_end", e.At-s.heaps[e.Object].collecting)
	}
	return [...]words.Message{
		trace.Freed: words.New("event.allocate_temporary", who, e.Value),
		trace.Cycle: words.New("event.allocate_cycles", who, e.Value),
		trace.Kept:  words.New("event.allocate_kept", who, e.Value),
	}[e.Detail]
}

func (s *runState) explainInstruction(e *trace.Event) words.Message {
	who, instruction := s.name(e.Thread), s.meta.Instructions[e.Object]
	switch {
	case !s.threads[e.Thread].hasGIL:
		return words.New("event.instruction", who, instruction.Op)
	case instruction.Checks:
		return words.New("event.instruction_checks", who, instruction.Op)
	}
	return words.New("event.instruction_no_check", who, instruction.Op)
}

func (s *runState) explainEnding(ending trace.Ending) words.Message {
	cycles := s.cycles()
	if len(cycles) > 0 {
		return s.cycleText(cycles[0])
	}
	if ending == trace.Stalled {
		return s.stallText()
	}
	if ending == trace.TimeUp && s.meta.IsChosen() {
		return words.New("event.ended_schedule")
	}
	return words.New(cmp.Or(endingTexts[ending], "event.ended_early"))
}

var endingTexts = map[trace.Ending]words.ID{
	trace.Finished:    "event.ended_finished",
	trace.TimeUp:      "event.ended_time_up",
	trace.Interrupted: "event.ended_by_signal",
}
