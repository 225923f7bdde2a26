package diagnosis

import (
	"slices"

	"gilscope/trace"
)

// A simulation knows when no thread can run again. A recording sees neither who
// holds a lock nor the future, so it looks for waits that outlast it, with nobody left to end them.

// stuckFor is how long such waits must have lasted.
const stuckFor = trace.Second

// A deadlock is some threads that wait for one another.
type deadlock struct {
	at, since trace.Time
	stuck     []stuckThread
}

type stuckThread struct {
	id       trace.ThreadID
	place    int32
	holdsGIL bool
}

// stuckAt says since when a thread has been in a wait that only another thread's work can end.
func (x *Examiner) stuckAt(t *thread) (since trace.Time, place int32) {
	g := &x.gils[t.gil]
	switch {
	case !t.Alive:
	case t.Holding && g.waiters > 0 && (t.state == trace.HoldingStalled || x.timed && x.at-t.cpuAt >= stuckFor):
		return max(g.taken, t.cpuAt), x.holderPlace(g, t)
	case t.wait.open && t.state == trace.Blocked:
		what := x.purposeOf(t)
		// A library's own thread may be parked at a lock for good.
		inProgram := t.wait.place == 0 || x.places[t.wait.place].own != 0
		if inProgram && (what == forLock || what == forObject || what == forOthers && (x.hasHome(t, t.wait.place) || x.lacksReader(t))) {
			return t.wait.at, t.wait.place
		}
	}
	return never, 0
}

// lacksReader is true of a thread that waits for room in a queue, while all others of its process only wait for threads too.
func (x *Examiner) lacksReader(t *thread) bool {
	return x.isPut(t.wait.place) && !slices.ContainsFunc(x.threads, func(other *thread) bool {
		return other.Alive && other.gil == t.gil && (other.state != trace.Blocked || other.idle)
	})
}

// isPut is true in the Condition's wait of a queue's put.
func (x *Examiner) isPut(place int32) bool {
	f := x.function(x.places[place].caller)
	return f.Library && bareName(f) == "put"
}

// onlyJoins is true of a thread that waits for the others to finish, and so is not the place to look.
func (x *Examiner) onlyJoins(stuck stuckThread) bool {
	return x.places[stuck.place].named == forOthers && !x.isPut(stuck.place)
}

func (x *Examiner) holderPlace(g *gil, t *thread) int32 {
	if x.exact {
		return t.site
	}
	return g.seenAt
}

func (x *Examiner) stuckSince() trace.Time {
	first := never
	for _, t := range x.threads {
		if t.group != nil {
			since, _ := x.stuckAt(t)
			first = min(first, since)
		}
	}
	return first
}

// lookForDeadlock runs just before threads end. A process that is killed ends them all at one time.
func (x *Examiner) lookForDeadlock() {
	certain := x.ended && x.ending == trace.Stalled
	if !certain && (x.exact || x.at-x.lookedAt < stuckFor/10 || x.deadlock != nil) {
		return
	}
	x.lookedAt = x.at
	found := deadlock{at: x.at, since: never}
	for _, t := range x.threads {
		if t.group == nil {
			continue
		}
		since, place := x.stuckAt(t)
		if certain && t.Alive && !t.Waiting {
			since, place = min(since, t.entered), t.site
		}
		if since <= x.to && (certain || x.at-since >= stuckFor) {
			found.since = min(found.since, since)
			found.stuck = append(found.stuck, stuckThread{t.id, place, t.Holding})
		}
	}
	if len(found.stuck) > 0 && x.deadlock == nil && (certain || !x.anyCouldEnd(&found)) {
		x.deadlock = &found
	}
}

// anyCouldEnd looks for a thread of the same process that has been in one job, or one sleep, since
// before the waits began. It may hold the lock, and be only slow.
func (x *Examiner) anyCouldEnd(d *deadlock) bool {
	if d.stuck[0].holdsGIL {
		return false
	}
	interpreter := x.threads[d.stuck[0].id].gil
	for _, t := range x.threads {
		if !t.Alive || t.gil != interpreter || t.job.at > d.since {
			continue
		}
		since, _ := x.stuckAt(t)
		resting := t.wait.open && (t.idle || x.purposeOf(t) == forOthers)
		if since == never && !resting && !t.Waiting {
			return true
		}
	}
	return false
}

// isDeadlocked leaves out daemons that may only have been parked when their program ended well.
func (x *Examiner) isDeadlocked() bool {
	if x.deadlock == nil {
		return false
	}
	needed := slices.ContainsFunc(x.deadlock.stuck, func(s stuckThread) bool { return !x.meta.Threads[s.id].Daemon })
	return x.ending != trace.Finished || needed || x.daemonsBlockEachOther()
}

// daemonsBlockEachOther needs two at locks of the program's own. At one line they could all be behind a lock
// that the main thread keeps on purpose, but it would not then wait for them.
func (x *Examiner) daemonsBlockEachOther() bool {
	var lines []int32
	for _, s := range x.deadlock.stuck {
		if s.place != 0 && x.places[s.place].own == s.place {
			lines = append(lines, s.place)
		}
	}
	interpreter := x.threads[x.deadlock.stuck[0].id].gil
	awaited := slices.ContainsFunc(x.threads, func(t *thread) bool {
		return t.group != nil && t.gil == interpreter && !x.meta.Threads[t.id].Daemon && t.rested[forOthers] >= stuckFor
	})
	return len(lines) > 1 && (awaited || slices.Min(lines) != slices.Max(lines))
}
