package diagnosis

import (
	"cmp"

	"gilscope/trace"
)

// This file tells a thread's rests from the waits within its jobs.
//
// A thread rests where it waits for work: a queue, a poll, an accept. The function that waits
// there is its home, and whatever else it waits for beneath that function is part of a job.
// A thread with no home rests whenever it sleeps, waits for another thread, or is long in a call.

const (
	// shortestRest is how long a call must take to count as a rest, and a rest to end a program's start-up.
	shortestRest = trace.Millisecond
	// A wait for work that is over this soon found the work already there.
	noWait = 100 * trace.Microsecond
	// So many of those in a row are a backlog, and not just a first task and the word to stop.
	backlogStreak = 3
)

// A wait is a thread's time in a call, a sleep or a block.
type wait struct {
	mark
	open  bool
	state trace.State
	place int32
	// instant is true of a poll that does not wait.
	instant bool
	// told is what an event has said that the wait is for, which a place may not know.
	told purpose
	// The waker ended the wait, and was then at wakerSite.
	waker        *thread
	wakerSite    int32
	wakerWasBusy bool
}

type home struct {
	function, root int32
	known, loop    bool
}

func isWaiting(state trace.State) bool {
	return state == trace.InIO || state == trace.Sleeping || state == trace.Blocked
}

var awaitedPurposes = [...]purpose{
	trace.AwaitsEvents: forEvents, trace.AwaitsConnection: forWork, trace.AwaitsFile: forUnknown,
	trace.AwaitsObject: forObject, trace.AwaitsItem: forWork,
}

func (x *Examiner) beginWait(t *thread, state trace.State) {
	t.wait.mark, t.wait.open, t.wait.state, t.wait.place, t.wait.waker = x.mark(t), true, state, t.site, nil
	t.wait.instant = false
	if t.Activity == trace.Paused {
		t.wait.told = forPause
	}
	x.countIdle(t)
}

func (x *Examiner) tell(t *thread, what purpose) {
	t.wait.told = what
	x.countIdle(t)
}

func (x *Examiner) countIdle(t *thread) {
	idle := t.wait.open && x.purposeOf(t) >= forWork
	switch {
	case idle && !t.idle:
		if t.home.loop {
			x.noteDelay(t, t.job.at)
		}
		t.group.idle++
	case t.idle && !idle:
		t.group.idle--
	}
	t.idle = idle
}

// purposeOf says what a thread's wait is for, by the events, the stack and the kind of wait.
func (x *Examiner) purposeOf(t *thread) purpose {
	w := &t.wait
	p := &x.places[w.place]
	switch {
	case w.told == forPause || w.told == forObject:
		return w.told
	case x.hasSteps():
		return cmp.Or(p.purpose, w.told)
	case p.importing && w.state != trace.Blocked && w.told == forUnknown:
		return forCall
	case p.inTask && w.told == forEvents && !x.isLoopPoll(w.place) && p.own == 0:
		return forWork // a server's thread waits for its connection's request
	case p.inTask && w.told == forEvents && !x.isLoopPoll(w.place):
		return forCall
	case w.told == forWork && t.home.known && p.waiter == t.home.function:
		return forWork
	case w.told == forEvents && p.purpose != forOthers, w.state != trace.Blocked && !x.meta.Covers(trace.Sample) && x.isLoopPoll(w.place):
		return forEvents
	case w.state == trace.Sleeping:
		return forTimer
	case x.isBareCondition(w.place):
		return x.lockIfShared(t, forWork)
	case p.purpose != forUnknown && (w.state == trace.Blocked || p.purpose != forLock):
		return x.lockIfShared(t, p.purpose)
	case w.told != forUnknown:
		return w.told
	case w.state == trace.InIO:
		return forCall
	case x.isPoolWorker(w.place):
		return forWork
	case x.meta.Probe >= trace.ProbeWithStacks && w.place != 0:
		return forLock // the recorder would have named a queue
	}
	return x.lockIfShared(t, forUnknown)
}

// lockIfShared finds a pool of connections, or a lock that nothing names. Its
// waiter is woken by a thread of its own kind, which has been using the thing.
func (x *Examiner) lockIfShared(t *thread, otherwise purpose) purpose {
	waker := t.wait.waker
	if waker == nil || waker.group != t.group || x.places[waker.site].entry != x.places[t.wait.place].entry {
		return otherwise
	}
	// The readers of a SimpleQueue wake one another too, but only as they wake themselves.
	if otherwise == forWork && t.wait.told != forWork || otherwise == forUnknown && t.wait.wakerWasBusy {
		return forLock
	}
	return otherwise
}

func (x *Examiner) notify(waker, woken *thread) {
	if !woken.wait.open {
		return
	}
	woken.wait.waker, woken.wait.wakerSite = waker, waker.site
	woken.wait.wakerWasBusy = x.at-waker.unblockedAt >= shortestRest
	// Where a trace does not tell of tasks, a worker's result does, or the room that it makes in a queue.
	if !waker.group.seesTasks && waker.group != woken.group && x.purposeOf(woken) == forOthers && woken.wait.wakerWasBusy {
		x.nextTask(waker, false)
	}
}

// hasHome reports whether a thread at some place is at work for a loop that takes its jobs.
// A greenlet's stack begins elsewhere than its thread's. So does Python's wait for other threads as it exits, which is no job.
func (x *Examiner) hasHome(t *thread, place int32) bool {
	p := &x.places[place]
	if p.root != 0 && x.meta.Functions[p.root-1].Name == "_shutdown" {
		return false
	}
	return p.inTask || t.group.isExecutor || t.home.known && (x.hasSteps() || p.root != t.home.root || x.calledFrom(place, t.home.function))
}

// isBeneathHome is true of a wait that a job makes for an answer, as a driver polls its database.
func (x *Examiner) isBeneathHome(t *thread, place int32) bool {
	waiter := x.places[place].waiter
	return t.home.known && !x.hasSteps() && x.places[place].own != 0 && waiter != t.home.function && x.calledFrom(place, t.home.function) &&
		x.meta.Functions[t.home.function-1].Name != "<module>"
}

func (x *Examiner) endWait(t *thread) {
	w := &t.wait
	what, length, spent := x.purposeOf(t), x.at-w.at, x.now-w.now
	w.open, w.told = false, forUnknown
	if w.state == trace.Blocked {
		t.unblockedAt = x.at
	}
	x.countIdle(t)
	if what == forWork && x.isBeneathHome(t, w.place) {
		what = forCall
	}
	if isDelay(what) {
		x.noteDelay(t, w.at)
	}
	switch {
	case what >= forWork:
		p := &x.places[w.place]
		t.home = home{p.waiter, p.root, true, what == forEvents}
		t.streak++
		if what != forWork || w.state != trace.InIO || length >= noWait {
			t.streak = 0
		}
		x.rest(t, length, t.streak >= backlogStreak)
		t.startingUp = t.startingUp && (length < shortestRest || w.instant)
	case what == forLock:
		x.lose(t, lossLock, w.place, spent)
		x.blameHolder(t, spent)
	case what == forObject:
		x.lose(t, lossSharing, w.place, spent)
	case what == forPause || w.state == trace.Blocked && t.stoppedBy != 0:
		t.lost[lossCollector] += spent
	case what == forCall && length < shortestRest || x.places[w.place].importing || x.hasHome(t, w.place):
	default:
		t.rested[what] += spent
		x.rest(t, length, false)
		t.startingUp = t.startingUp && (length < shortestRest || what == forCall)
	}
	if what < forWork && x.now > t.job.now {
		x.places[w.place].blocked += spent
		t.job.spend(w.place, spent)
	}
}

// blameHolder notes who ended a wait for a lock, and where that thread last was.
func (x *Examiner) blameHolder(t *thread, spent trace.Time) {
	holder := cmp.Or(t.wait.waker, t)
	t.group.behind[holder.group] += spent
	if holder != t {
		x.addLoss(t.group, lossLockHeld, t.wait.wakerSite, spent)
	}
}
