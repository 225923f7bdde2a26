package diagnosis

import (
	"slices"
	"strings"

	"gilscope/trace"
)

// This file follows the waits of threads for one another. An idle worker and
// the victim of a lock both block on a semaphore, so three things tell them
// apart: the place, who wakes them, and whether they live there.

const (
	hauntsMax = 20_000
	noQueue   = -1
	// A pool is behind if for this long none of its threads has been idle, though each could have finished so many calls.
	behindAtLeast = 100 * trace.Millisecond
	behindCalls   = 3
)

type crewName struct {
	group       string
	interpreter int
}

// A crew is the like threads of one interpreter.
type crew struct {
	crewName
	members      []trace.ThreadID
	hasGIL, main bool
	alive, idle  int
	size         int // the most alive at once

	// pool is true if it takes its work from a queue.
	pool, listens bool
	// It has served a thread that gave it work, which was watching for single results.
	served, watched bool
	// backlog is true once a task is known to have followed another. A simulation also names the queue.
	backlog bool
	queue   int32
	// It has had no idle thread since fullSince, and has made calls meanwhile.
	fullSince trace.Time
	calls     int
	behind    trace.Time
	// dormant is the time, up to counted, in which every thread was idle.
	dormant, counted trace.Time
}

// A blocker is a thread's dealings with other threads.
type blocker struct {
	stop                 *stop // where it is blocked now
	idle                 bool
	blockedAt, dormantAt trace.Time
	peer                 *crew // of the user of that place who woke it
	// The places where it last blocked, and those of its first and last rest.
	lately              [4]int32
	hasRested           bool
	firstRest, lastRest int32
}

// A stop sums up the blocking at one haunt.
type stop struct {
	haunt
	count int64
	// forPeers is the part of time that ended when another user of the place made way.
	time, forPeers trace.Time
}

func (x *Examiner) enrol(id trace.ThreadID, t *thread) {
	if t.crew == nil {
		described := x.meta.Threads[id]
		name := crewName{described.Group, described.Interpreter}
		t.crew = x.named[name]
		if t.crew == nil {
			t.crew = &crew{
				crewName: name, fullSince: never, queue: noQueue,
				hasGIL: x.meta.Interpreters[name.interpreter].Protocol != trace.NoGIL,
				pool:   strings.HasPrefix(name.group, "ThreadPoolExecutor-"),
			}
			x.named[name], x.crews = t.crew, append(x.crews, t.crew)
		}
		t.crew.main = described.Main && len(t.crew.members) == 0
		t.crew.members, t.gil = append(t.crew.members, id), int32(name.interpreter)
	}
	x.recount(t.crew, +1, 0)
}

func (x *Examiner) dismiss(t *thread) {
	if t.stop != nil {
		x.rested(t)
		x.resume(t)
	}
	t.runOutOfTasks()
	x.recount(t.crew, -1, 0)
}

// recount changes a crew's numbers of living and of idle threads.
func (x *Examiner) recount(c *crew, alive, idle int) {
	if c.idle == c.alive {
		c.dormant += x.now - c.counted
	}
	c.counted = x.now
	c.alive, c.idle = c.alive+alive, c.idle+idle
	c.size = max(c.size, c.alive)
	// A pool that can still grow is not full, so a newcomer begins the stretch anew.
	if c.fullSince != never && x.at-c.fullSince >= behindAtLeast && c.calls >= behindCalls*c.size {
		c.behind += x.now - x.clamp(c.fullSince)
	}
	c.fullSince, c.calls = never, 0
	if c.alive > 0 && c.idle == 0 {
		c.fullSince = x.at
	}
}

// noteCall follows a voluntary release.
func (x *Examiner) noteCall(t *thread) {
	c, p := t.crew, &x.places[t.site]
	c.calls++
	c.pool, c.listens, c.watched = c.pool || p.inPool, c.listens || p.listening, c.watched || p.givesResult
	if p.givesResult || x.places[t.releasedAt].isTask {
		t.finishTask()
	}
}

func (x *Examiner) block(t *thread) {
	at := haunt{t.crew, t.site}
	t.stop = x.stops[at]
	if t.stop == nil {
		t.stop = (&stop{haunt: at})
		if len(x.stops) < hauntsMax {
			x.stops[at] = t.stop
		}
	}
	if !slices.Contains(t.lately[:], t.site) {
		copy(t.lately[1:], t.lately[:])
		t.lately[0] = t.site
	}
	purpose := x.places[t.site].purpose
	t.blockedAt, t.peer, t.idle = x.now, nil, purpose != forLock
	t.crew.pool = t.crew.pool || purpose == forWork
	if purpose == forWork {
		t.runOutOfTasks()
	}
	if t.idle {
		x.recount(t.crew, 0, +1)
	}
	t.dormantAt = t.crew.dormant
}

func (x *Examiner) resume(t *thread) {
	if t.idle {
		x.recount(t.crew, 0, -1)
	}
	s, time := t.stop, x.now-t.blockedAt
	t.stop = nil
	if time == 0 {
		return
	}
	s.count, s.time = s.count+1, s.time+time
	switch t.peer {
	case nil:
	case t.crew:
		// The readers of a SimpleQueue wake one another too, but while they all slept nobody was in their way.
		s.forPeers += time - (t.crew.dormant - t.dormantAt)
	default:
		s.forPeers += time
	}
}

func (x *Examiner) notify(waker, woken *thread) {
	if woken.stop == nil {
		return
	}
	site := woken.stop.site
	p := &x.places[site]
	// Waking the reader of a queue is no such sign: a long task may feed one. Nor is a new thread's greeting to its starter.
	if waker.crew != woken.crew && waker.hasRested && (p.purpose == forResults || p.purpose == forEvent) {
		waker.finishTask()
		waker.crew.watched = waker.crew.watched || p.takesResult
	}
	switch {
	case p.purpose == forResults:
		waker.crew.served = true
	case site == 0 && waker.crew == woken.crew, site != 0 && slices.Contains(waker.lately[:], site):
		woken.peer = waker.crew
	}
}

// rested follows a rest of shortestRest or more.
func (x *Examiner) rested(t *thread) {
	if !t.hasRested {
		t.hasRested, t.firstRest = true, t.site
	}
	t.lastRest = t.site
}

// atLocks is the part of a stop's time that was spent on something which another thread was using.
func (x *Examiner) atLocks(s *stop) trace.Time {
	purpose := x.places[s.site].purpose
	switch {
	case purpose == forLock:
		return s.time
	case s.site != 0 && (purpose == forEvent || purpose == forResults || x.places[s.site].inPool):
		return 0
	case 2*s.forPeers >= s.time:
		return s.forPeers
	case purpose != forEither || x.livesAt(s) || s.count < 3 && s.crew.main:
		return 0
	}
	return s.time
}

// livesAt is true if the threads begin and end by waiting there, as the readers of a
// queue do. For a range, the end may not have been read.
func (x *Examiner) livesAt(s *stop) bool {
	return slices.ContainsFunc(s.crew.members, func(id trace.ThreadID) bool {
		t := &x.threads[id]
		return t.firstRest == s.site && (t.lastRest == s.site || x.at > x.to)
	})
}
