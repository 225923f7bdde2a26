package diagnosis

import "gilscope/trace"

// A Delay is one wait for the GIL, a lock or a pause, or one job of an event loop.
type Delay struct {
	Thread        string
	Start, Length trace.Time
}

// LongestDelay gives the longest that has ended since the last call, or that still goes on.
// It lets a recorder notice trouble as it happens. A program's start-up has no delays.
func (x *Examiner) LongestDelay() Delay {
	for _, t := range x.threads {
		switch {
		case !t.Alive:
		case t.home.loop && !t.idle:
			x.noteDelay(t, t.job.at)
		case t.Waiting:
			x.noteDelay(t, t.asked)
		case t.wait.open && isDelay(x.purposeOf(t)):
			x.noteDelay(t, t.wait.at)
		}
	}
	longest := x.delay
	x.delay = Delay{}
	return longest
}

func isDelay(what purpose) bool { return what == forLock || what == forObject || what == forPause }

func (x *Examiner) noteDelay(t *thread, start trace.Time) {
	if x.at-start > x.delay.Length && (!t.startingUp || !t.home.loop) {
		x.delay = Delay{x.meta.Threads[t.id].Name, start, x.at - start}
	}
}
