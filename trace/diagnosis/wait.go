package diagnosis

import (
	"cmp"

	"gilscope/trace"
)

// This file tells a thread's rests from the waits within its jobs, by their purposes (purpose.go).
//
// A thread rests where it waits for work: a queue, a poll, an accept. The function that waits
// there is its home, and whatever else it waits for beneath that function is part of a job.
// A thread with no home rests whenever it sleeps, waits for another thread, or is long in a call.

const (
	// shortestRest is how long a call must take to count as a rest, and a rest to end a program's start-up.
	shortestRest = trace.Millisecond
	// A server that is busy from the start never rests that long, and this many waits for work end its start-up too.
	waitsInStartUp = 10
	// A wait for work that is over this soon found the work already there.
	noWait = 100 * trace.Microsecond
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
	// handedOn is true if the waker is an event loop that had the next task ready.
	handedOn bool
}

type home struct {
	function, root int32
	known, loop    bool
}

func isWaiting(state trace.State) bool {
	return state == trace.InIO || state == trace.Sleeping || state == trace.Blocked
}

func (x *Examiner) beginWait(t *thread, state trace.State) {
	t.wait.mark, t.wait.open, t.wait.state, t.wait.place, t.wait.waker = x.mark(t), true, state, t.site, nil
	t.wait.instant, t.wait.handedOn = false, false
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

func (x *Examiner) notify(waker, woken *thread) {
	if !woken.wait.open {
		return
	}
	woken.wait.waker, woken.wait.wakerSite = waker, waker.site
	woken.wait.wakerWasBusy = x.at-waker.unblockedAt >= shortestRest
	woken.wait.handedOn = waker.home.loop && waker.sleptAt < woken.wait.at
	waker.wokeAt = x.at
	// A waker that has only just got the lock itself passes on the blame.
	if !woken.wait.wakerWasBusy && waker.heldUpBy != 0 {
		woken.wait.wakerSite = waker.heldUpBy
	}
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

func (x *Examiner) endWait(t *thread) {
	w := &t.wait
	what, length, spent := x.purposeOf(t), x.at-w.at, x.now-w.now
	w.open, w.told = false, forUnknown
	if w.state == trace.Blocked {
		t.unblockedAt, t.heldUpBy = x.at, 0
	}
	x.countIdle(t)
	if isDelay(what) {
		x.noteDelay(t, w.at)
	}
	switch {
	case what >= forWork:
		p := &x.places[w.place]
		t.home = home{p.waiter, p.root, true, what == forEvents}
		x.rest(t, length, t.foundWorkWaiting(what, length))
		if !w.instant {
			t.waitsForWork++
			t.startingUp = t.startingUp && length < shortestRest && t.waitsForWork < waitsInStartUp
		}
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
		t.heldUpBy = t.wait.wakerSite
		x.addLoss(t.group, lossLockHeld, t.wait.wakerSite, spent)
	}
}
