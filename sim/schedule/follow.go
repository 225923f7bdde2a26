package schedule

import (
	"cmp"
	"time"

	"gilscope/internal/words"
	"gilscope/python/lib/system"
	"gilscope/sim/spec"
)

// A follower directs a run by a written schedule. When that has no more turns, and does not
// stop, each thread runs until it waits or sleeps, and the first to be due comes next.
type follower struct {
	turns []spec.Turn
	stops bool
	// settles lets even the last turn of a schedule that stops go on to a place for a switch.
	settles bool

	turn    int
	current *Thread
	// pauses counts those of this turn, and due is when its thread was due at its start.
	pauses int
	due    time.Duration

	history history
}

// These bound the pauses of one turn: a written one, and any other before its thread hurries.
const (
	// MaxPauses is far more than a search lets a thread make, so it never cuts a schedule that one has found.
	MaxPauses     = 4_000_000
	carefulPauses = 20_000
)

// A Followed is a run of a written schedule.
type Followed struct {
	*Run
	// Current is the thread that ran last.
	Current *Thread
	history *history
}

// Follow runs a schedule. With settles, one that stops goes on to where the version allows a switch.
func (m *Machine) Follow(s spec.Schedule, settles bool, options Options) Followed {
	f := &follower{settles: settles}
	f.turns, f.stops = s.Turns()
	if len(f.turns) == 0 && f.stops {
		f.turns = []spec.Turn{{Until: spec.Position{Instructions: 1}}}
	}
	if len(f.turns) > 0 && f.turns[0].Thread != 0 {
		f.turns = append([]spec.Turn{{}}, f.turns...) // The main thread must start the others.
	}
	r := m.Run(f, options)
	f.history.endTurn(f.current)
	return Followed{r, cmp.Or(f.current, r.Threads[0]), &f.history} // A limit may come before the first pause.
}

func (f *follower) isWritten() bool { return f.turn < len(f.turns) }

// Pause implements Director.
func (f *follower) Pause(t *Thread) {
	f.current = t
	f.pauses++
	if f.isWritten() {
		until := f.turns[f.turn].Until
		reached := !t.At.Before(until)
		if until == (spec.Position{}) {
			reached = t.Idle
		}
		isLast := f.stops && !f.settles && f.turn == len(f.turns)-1
		if (reached || f.pauses > MaxPauses) && (t.CanSwitch || isLast) {
			f.yield(t)
		}
		return
	}
	switch {
	case !t.CanSwitch:
	case t.Idle || t.Due() > f.due && !t.polls: // One that polls keeps its turn, to show whether it is stuck.
		f.yield(t)
	case f.pauses > carefulPauses && !t.hurries:
		t.Hurry(true)
	}
}

// Use implements Director.
func (f *follower) Use(t *Thread) {
	f.current = t
	if t.Blocked() && (t.Use.Timeout == system.Forever || !t.run.Alone() && (f.isWritten() || !t.polls)) {
		f.yield(t)
		t.Use.Waited = true
	}
	f.history.add(t)
}

func (f *follower) yield(t *Thread) {
	t.Yield()
	if t.hurries && f.pauses == 0 {
		t.Hurry(false)
	}
}

// Next implements Director.
func (f *follower) Next(r *Run) *Thread {
	wasWritten := f.isWritten()
	next := f.choose(r)
	if next != f.current && next != nil {
		f.history.endTurn(f.current)
	}
	if next != f.current || wasWritten {
		f.pauses = 0
	}
	if next != nil {
		f.current, f.due = next, next.Due()
	}
	return next
}

func (f *follower) choose(r *Run) *Thread {
	if r.Exited {
		return nil
	}
	for f.turn++; f.isWritten(); f.turn++ {
		id := f.turns[f.turn].Thread
		if id >= len(r.Threads) || !r.Threads[id].Started {
			r.Err = f.fault(words.New("schedule.no_thread", id))
			return nil
		}
		t := r.Threads[id]
		if t.Blocked() && t.Use.Timeout == system.Forever {
			r.Err = f.fault(words.New("schedule.thread_waits", id, t.Name, t.Python.Line()))
			return nil
		}
		if !t.Ended {
			return t
		}
	}
	if f.stops {
		return nil
	}
	return Earliest(r.Threads, f.current, (*Thread).CanRun)
}

func (f *follower) fault(cause words.Message) error {
	return &spec.Error{Path: "schedule", Cause: words.New("schedule.cannot_follow", f.turn+1, cause)}
}
