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
	// streak counts the waits for work, in a row, that found it waiting.
	streak int
	// sleptAt is when an event loop last began a poll that may wait.
	sleptAt trace.Time
	// early is what a thread did before it first waited for work.
	early struct {
		tasks  int
		rested [forWork]trace.Time
	}
}

// foundWorkWaiting follows a wait for work that has just ended. A read or an accept finds work at once.
// An async limiter keeps its tasks in the loop, which hands one on as soon as it has a result, before it next waits.
func (x *Examiner) foundWorkWaiting(t *thread, what purpose, length trace.Time) bool {
	t.streak++
	switch {
	case what != forWork:
	case t.wait.state == trace.InIO && length < noWait:
		return t.streak >= backlogStreak && t.group.idle == 0
	case t.wait.handedOn && !t.group.inPool && len(t.group.members) > 1:
		return t.streak >= handedOnStreak
	}
	t.streak = 0
	return false
}

// noteEarlyWait keeps a rest that will prove to be part of a job, if the thread turns out to be a worker.
func (x *Examiner) noteEarlyWait(t *thread, what purpose, spent trace.Time) {
	if !t.home.known && t.early.tasks > 0 && (what == forCall || what == forTimer) {
		t.early.rested[what] += spent
		x.addLoss(t.group, lossQueue, t.wait.place, spent)
	}
}

// countBacklog follows a thread's first wait for work. If it went through tasks before that, its queue was full from the start.
func (x *Examiner) countBacklog(t *thread) {
	if t.early.tasks < backlogStreak {
		return
	}
	for what, spent := range t.early.rested {
		t.rested[what] -= spent
		t.steady.states[trace.InIO] += spent
		t.steady.lost[lossQueue] += spent
	}
}
