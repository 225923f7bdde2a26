package diagnosis

import "gilscope/trace"

// This file tells a pool that is full from one whose threads each have one long
// task. Neither has an idle thread, and a recording cannot see the queue. But
// where tasks wait, a thread that has finished one goes straight on to another.

// anotherTask is more work than it takes to tidy up after a task.
const anotherTask = 10 * trace.Millisecond

// A worker is a thread's dealings with a pool's tasks since it was last idle.
type worker struct {
	took, finished bool
	workedThen     trace.Time // when it finished its first
}

// worked leaves out the waits that a thread with nothing more to do might also have.
func (t *thread) worked() trace.Time {
	return t.occupied() - t.in(trace.WaitingForGIL, trace.WaitingForCore)
}

// finishTask follows a sign that a thread has a result.
func (t *thread) finishTask() {
	if !t.finished {
		t.finished, t.workedThen = true, t.worked()
	}
}

// takeTask follows a Get, which only a simulation has.
func (t *thread) takeTask(queue int32) {
	t.crew.pool, t.crew.queue = true, queue
	t.crew.backlog, t.took = t.crew.backlog || t.took, true
}

// runOutOfTasks follows a thread that idles or ends.
func (t *thread) runOutOfTasks() {
	t.crew.backlog = t.crew.backlog || t.finished && t.worked()-t.workedThen >= anotherTask
	t.worker = worker{}
}

// hadBacklog is true if tasks are known to have waited for a crew's threads.
func (x *Examiner) hadBacklog(c *crew) bool { return c.backlog || x.depths[c.queue] > 0 }

// wouldShowBacklog is true if each task of a crew can be seen to begin or end.
func (c *crew) wouldShowBacklog() bool { return c.queue != noQueue || c.watched }
