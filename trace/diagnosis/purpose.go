package diagnosis

import (
	"cmp"

	"gilscope/trace"
)

// This file says what a wait is for, in two steps. The stack has a meaning for each way to wait, and
// where it has none the event speaks. Then only a wait for work is in doubt, and its thread's ways settle that.

// A purpose is what a thread waits for.
type purpose uint8

const (
	forUnknown purpose = iota // the place does not say
	forCall                   // a call to return
	forTimer                  // a sleep to end
	forOthers                 // another thread: its end, its result, or room in its queue
	forLock                   // a lock, a semaphore or a connection of a pool
	forObject                 // the lock of an object, where there is no GIL
	forPause                  // another thread to restart the world
	forWork                   // an item of a queue, or a connection
	forEvents                 // anything for an event loop to do
)

// libraryWaits has the functions through which Python's libraries wait. One calls another,
// as Queue.get calls Condition.wait, or a helper of its own, and the outermost says what the wait is for.
var libraryWaits = map[string]purpose{
	"get": forWork, "accept": forWork, "select": forWork, "dequeue": forWork, "_recv": forWork, "_recv_bytes": forWork,
	"recv_bytes": forWork, "_poll": forWork,
	"wait": forOthers, "_wait": forOthers, "wait_for": forOthers, "join": forOthers, "_wait_for_tstate_lock": forOthers,
	"_shutdown": forOthers, "result": forOthers, "as_completed": forOthers, "next": forOthers, "put": forOthers,
	"acquire": forLock, "__enter__": forLock, "_acquire_restore": forLock,
}

var stepWaits = map[trace.StepKind]purpose{
	trace.GetStep: forWork, trace.RecvStep: forWork, trace.TasksStep: forEvents, trace.ServeStep: forEvents,
	trace.LockStep: forLock, trace.MutexStep: forLock, trace.SleepStep: forTimer, trace.RepeatStep: forTimer,
	trace.PutStep: forOthers, trace.SubmitStep: forOthers, trace.JoinStep: forOthers, trace.StartStep: forOthers,
}

var awaitedPurposes = [...]purpose{
	trace.AwaitsEvents: forEvents, trace.AwaitsConnection: forWork, trace.AwaitsFile: forUnknown,
	trace.AwaitsObject: forObject, trace.AwaitsItem: forWork,
}

// A meaning is what a place says of the waits there.
type meaning struct {
	// named is the purpose of the library function through which they wait, and waiter the function that called it.
	named  purpose
	waiter int32
	// These are the purposes of a wait at one of Python's locks, at an epoll, and in any other call.
	atLock, atPoll, inCall purpose
}

func meaningOfStep(kind trace.StepKind) meaning {
	return meaning{named: cmp.Or(stepWaits[kind], forCall)}
}

// meaningOf needs the rest of the place to be known.
func (x *Examiner) meaningOf(id int32, p *place) (m meaning) {
	f := x.function(id)
	m.named, m.waiter = x.libraryWait(id, p.caller)
	m.atLock, m.atPoll, m.inCall = m.named, forEvents, m.named

	// A Condition's wait that no other way to wait has called is how a queue is made by hand.
	isBareCondition := f.File == "threading.py" && bareName(f) == "wait" && f.Name != "Event.wait" && m.waiter == x.functionIndex(p.caller)
	if isBareCondition || x.isPoolWorker(id) {
		m.atLock = forWork
	}
	if m.named == forLock || p.importing {
		m.inCall = forUnknown
	}
	// A poll is an event loop's, unless something else has a use for it.
	switch {
	case isLoopPoll(f, x.function(p.caller)):
		if x.meta.Probe < trace.ProbeWithStacks {
			m.inCall = forEvents // no event will tell
		}
	case p.inTask && p.own == 0:
		m.atPoll = forWork // a server's thread waits for its connection's request
	case p.inTask:
		m.atPoll = forCall
	case m.named == forOthers:
		m.atPoll = forOthers
	}
	return m
}

// isLoopPoll knows the poll of asyncio, and of uvloop, by its stack.
func isLoopPoll(f, caller trace.FunctionInfo) bool {
	return f.Library && (f.File == "runners.py" || f.File == "loop.py" || f.File == "selectors.py" && caller.File == "base_events.py")
}

// libraryWait follows a chain of libraryWaits out to its first.
func (x *Examiner) libraryWait(id, caller int32) (named purpose, waiter int32) {
	f, below := x.function(id), &x.places[caller]
	named, waiter = libraryWaits[bareName(f)], x.functionIndex(caller)
	chained := below.named != forUnknown && (named != forUnknown || libraryWaits[bareName(x.function(caller))] != forUnknown)
	switch {
	case !f.Library || named == forUnknown && !chained:
		return forUnknown, x.functionIndex(id)
	case !chained:
		return named, waiter
	case named == forLock && f.File == "threading.py": // however it came there, it takes the lock of a Condition
		return forLock, below.waiter
	}
	return below.named, below.waiter
}

// purposeOf says what a thread's wait is for.
func (x *Examiner) purposeOf(t *thread) purpose {
	what := x.apparentPurpose(&t.wait)
	switch {
	case x.hasSteps():
	case t.wait.told == forWork && t.home.known && x.places[t.wait.place].waiter == t.home.function:
		return forWork
	case x.isShared(t, what):
		return forLock
	case what == forWork && x.isBeneathHome(t):
		return forCall
	}
	return what
}

// apparentPurpose goes by the wait alone.
func (x *Examiner) apparentPurpose(w *wait) purpose {
	p := &x.places[w.place]
	switch {
	case w.told == forPause || w.told == forObject:
		return w.told
	case x.hasSteps():
		return cmp.Or(p.named, w.told)
	case w.state == trace.Sleeping:
		return forTimer
	case w.told == forEvents:
		return cmp.Or(p.atPoll, forEvents)
	case w.state == trace.InIO:
		return cmp.Or(p.inCall, w.told, forCall)
	case x.meta.Probe >= trace.ProbeWithStacks && w.place != 0:
		return cmp.Or(p.atLock, w.told, forLock) // the recorder would have named a queue
	}
	return cmp.Or(p.atLock, w.told)
}

// isShared finds a pool of connections, or a lock that nothing names. Its
// waiter is woken by a thread of its own kind, which has been using the thing.
func (x *Examiner) isShared(t *thread, what purpose) bool {
	waker := t.wait.waker
	if waker == nil || waker.group != t.group || x.places[waker.site].entry != x.places[t.wait.place].entry {
		return false
	}
	// The readers of a SimpleQueue wake one another too, but only as they wake themselves.
	return what == forWork && t.wait.told != forWork && !x.isPoolWorker(t.wait.place) || what == forUnknown && t.wait.wakerWasBusy
}

// isBeneathHome is true of a wait that a job makes for an answer, as a driver polls its database.
func (x *Examiner) isBeneathHome(t *thread) bool {
	p := &x.places[t.wait.place]
	return t.home.known && p.own != 0 && p.waiter != t.home.function && x.calledFrom(t.wait.place, t.home.function) &&
		x.meta.Functions[t.home.function-1].Name != "<module>"
}
