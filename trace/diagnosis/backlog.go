package diagnosis

import "gilscope/trace"

// No trace shows a task in a real queue. This file has the signs that one waited, other than a change of task (nextTask).

const (
	// So many tasks in a row with no wait between are a backlog, and not just a first task and the word to stop.
	backlogStreak = 3
	// One request may give a worker some tasks in a row, so an event loop must hand on more.
	handedOnStreak = 10
)

// A backlog is the evidence that tasks wait for a thread.
type backlog struct {
	// streak counts the waits for work, in a row, that found it waiting. arrivalsBefore is the waker's count as they began.
	streak, arrivalsBefore int
	// An event loop last began a poll that may wait at sleptAt, and last woke a thread at
	// wokeAt. arrivals counts the times that it was woken, and had no thread to wake.
	sleptAt, wokeAt trace.Time
	arrivals        int
}

// sleep follows an event loop into a poll that may wait.
func (b *backlog) sleep(at trace.Time) {
	if b.wokeAt < b.sleptAt {
		b.arrivals++
	}
	b.sleptAt = at
}

// foundWorkWaiting follows a wait for work that has just ended. A read or an accept finds work at once.
// An async limiter keeps its tasks in the loop, which hands one on as soon as it has a result, before it next
// waits. So does a coroutine that makes call after call, but then nothing else comes to the loop meanwhile.
func (t *thread) foundWorkWaiting(what purpose, length trace.Time) bool {
	w := &t.wait
	t.streak++
	switch {
	case what != forWork:
	case w.state == trace.InIO && length < noWait:
		return t.streak >= backlogStreak && t.group.idle == 0
	case w.handedOn && !t.group.inPool && len(t.group.members) > 1:
		if t.streak == 1 {
			t.arrivalsBefore = w.waker.arrivals
		}
		return t.streak >= handedOnStreak && 2*(w.waker.arrivals-t.arrivalsBefore) >= t.streak
	}
	t.streak = 0
	return false
}

// learnHome gives a home to a worker whose queue has never yet been empty.
func (x *Examiner) learnHome(t *thread) {
	if p := &x.places[t.site]; !t.home.known && p.entry != 0 {
		t.home = home{function: p.entry, root: p.root, known: true}
	}
}
