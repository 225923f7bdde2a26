package diagnosis

import (
	"cmp"
	"slices"
	"strings"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A job is a thread's work from one rest to the next. A thread that never rests does one job.

const (
	// lateBy is a delay that somebody at the other end of a request might notice.
	lateBy         = 15 * trace.Millisecond
	jobPlacesMax   = 256
	groupPlacesMax = 50_000
	handlersMax    = 1000
)

// A mark is a thread's times at one moment.
type mark struct {
	at, now trace.Time // as in the Examiner
	times
}

func (x *Examiner) mark(t *thread) mark { return mark{x.at, x.now, t.times} }

type job struct {
	mark
	worked        bool // it has run, and not only woken
	followsResult bool
	spent         []placeTime
}

type placeTime struct {
	place int32
	time  trace.Time
}

func (j *job) spend(place int32, time trace.Time) {
	for i := len(j.spent) - 1; i >= max(len(j.spent)-4, 0); i-- {
		if j.spent[i].place == place {
			j.spent[i].time += time
			return
		}
	}
	if len(j.spent) == jobPlacesMax {
		j.spent = largest(merged(j.spent), jobPlacesMax/2, func(p placeTime) trace.Time { return p.time })
	}
	j.spent = append(j.spent, placeTime{place, time})
}

func merged(list []placeTime) (sums []placeTime) {
	slices.SortFunc(list, func(a, b placeTime) int { return cmp.Compare(a.place, b.place) })
	for _, each := range list {
		if len(sums) == 0 || sums[len(sums)-1].place != each.place {
			sums = append(sums, placeTime{place: each.place})
		}
		sums[len(sums)-1].time += each.time
	}
	return sums
}

// work adds up jobs.
type work struct {
	times
	// late is the part of each loss that made a job late.
	late [losses]trace.Time
	// queuedFree is the time without the GIL in jobs that another task had to wait for.
	queuedFree trace.Time
}

func (w *work) add(more *work) {
	w.times.add(&more.times, +1)
	w.queuedFree += more.queuedFree
	for kind, time := range more.late {
		w.late[kind] += time
	}
}

// A worker is the evidence on a thread's jobs.
type worker struct {
	job  job
	wait wait
	home home
	idle bool
	backlog
	unblockedAt trace.Time
	heldUpBy    int32 // the place of the holder, if that wait was for a lock
	source      int32 // the last queue that a simulated thread took from, plus one
	// A main thread's start-up lasts until it first rests for long. A daemon's last job ends with the program.
	startingUp           bool
	waitsForWork         int
	startUp, steady, end work
	// script is the whole start-up as one job, which it is if the program ends in it.
	script job
	// rested is the time in rests that were no waits for work, by purpose.
	rested [forWork]trace.Time
}

// A group is the like threads of one interpreter.
type group struct {
	groupName
	members         []trace.ThreadID
	hasGIL, runsOwn bool
	// seesTasks is true once the trace has told of a task, so that none need be inferred.
	seesTasks bool
	// inPool is true of a pool of the standard library's. isExecutor goes by its name, where stacks are not whole.
	inPool, isExecutor bool
	idle               int
	jobs               int64
	first, last        trace.Time // of its jobs
	latency            analysis.Histogram
	// behind is its time at locks, by the group that made way.
	behind map[*group]trace.Time
	// longestStall is an event loop's longest job.
	longestStall trace.Time
}

type groupName struct {
	name        string
	interpreter int
}

func (x *Examiner) newGroup(name groupName) *group {
	g := &group{groupName: name, behind: map[*group]trace.Time{}, first: never}
	g.hasGIL = x.meta.Interpreters[name.interpreter].Protocol != trace.NoGIL
	g.isExecutor = x.meta.Probe < trace.ProbeWithStacks && strings.HasPrefix(name.name, "ThreadPoolExecutor-")
	g.inPool = g.isExecutor
	x.groups = append(x.groups, g)
	return g
}

func (x *Examiner) enrol(id trace.ThreadID, t *thread) {
	described := x.meta.Threads[id]
	if t.group == nil {
		name := groupName{described.Group, described.Interpreter}
		if x.named[name] == nil {
			x.named[name] = x.newGroup(name)
		}
		t.id, t.group, t.gil = id, x.named[name], int32(name.interpreter)
		t.group.members = append(t.group.members, id)
		t.startingUp = described.Main && x.meta.Origin != trace.Simulated && (x.meta.Offset == 0 || x.at > 0)
	}
	t.home, t.backlog, t.unblockedAt = home{}, backlog{}, x.at
	t.script = job{mark: x.mark(t)}
	x.beginJob(t)
}

func (x *Examiner) beginJob(t *thread) { t.job = job{mark: x.mark(t), spent: t.job.spent[:0]} }

// rest follows a rest, which has just ended. If queued is true, a task was waiting for the job before it.
func (x *Examiner) rest(t *thread, length trace.Time, queued bool) {
	if t.job.worked {
		x.endJob(t, &t.wait.mark, queued)
	} else if length < noWait {
		return // it is still waking from the last one
	}
	x.beginJob(t)
}

// nextTask follows a thread that goes from one task to the next with no rest between.
// If only a result has been seen, a task is known to have waited once a second result follows.
func (x *Examiner) nextTask(t *thread, seen bool) {
	if t.job.worked && x.hasHome(t, t.site) && !t.home.loop && (t.released >= t.job.at || len(t.job.spent) > 0) {
		x.closeSegment(t)
		x.endJob(t, new(x.mark(t)), (seen || t.job.followsResult) && t.group.idle == 0)
		x.beginJob(t)
		t.job.worked, t.job.followsResult = true, true
	}
}

func (x *Examiner) endJob(t *thread, end *mark, queued bool) {
	w := work{times: end.times}
	w.times.add(&t.job.times, -1)
	x.closeWorstWait(t, end)
	length := end.now - t.job.now
	if length == 0 && (!t.startingUp || !t.leaving || end.now == t.script.now) {
		return
	}
	if t.home.loop && end.at-t.job.at >= lateBy {
		w.lost[lossStall] = x.stall(t, &w.times)
	}
	if queued {
		w.lost[lossQueue] = max(w.in(trace.InIO, trace.Sleeping, trace.Blocked)-w.lost[lossLock], 0)
		w.queuedFree = w.in(trace.RunningNative, trace.RunningFree)
		for _, spent := range t.job.spent {
			x.addLoss(t.group, lossQueue, spent.place, spent.time)
		}
	}
	for kind, lost := range w.lost {
		if loss(kind) != lossQueue && lost >= lateBy && (2*lost >= length || loss(kind) == lossStall) {
			w.late[kind] = lost
		}
	}
	switch {
	case t.startingUp:
		t.startUp.add(&w)
		for _, each := range t.job.spent {
			t.script.spend(each.place, each.time)
		}
	case t.leaving && x.meta.Threads[t.id].Daemon && t.steady.life() > length:
		t.end.add(&w)
	default:
		t.steady.add(&w)
	}
	switch {
	case !t.startingUp:
		x.countJob(t, &t.job, end)
	case t.leaving:
		x.countJob(t, &t.script, end)
	}
}

// stall is how long an event loop's job kept all its other tasks waiting, apart from what has a cause of its own.
func (x *Examiner) stall(t *thread, spent *times) trace.Time {
	stall := spent.life() - spent.waited() - spent.in(trace.InCollector) - x.offCore(t, spent)
	var all, counted trace.Time
	for _, each := range t.job.spent {
		all += each.time
		// A server's own wait for a thread, as for a new one to start, is long only if that thread is held up.
		p := &x.places[each.place]
		exiting := t.leaving && each.place == 0 // Python frees its objects, with no stack and no loop left
		if !p.importing && !exiting && x.hasHome(t, each.place) && (p.own != 0 || p.named != forOthers) {
			counted += each.time
			x.addLoss(t.group, lossStall, each.place, each.time)
		}
	}
	if all > 0 || t.leaving {
		stall = scale(stall, share(counted, all))
	}
	if !t.startingUp {
		t.group.longestStall = max(t.group.longestStall, stall)
	}
	return max(stall, 0)
}

// offCore is a job's wait for a core. A recording learns of those too late, so it takes the work that used no processor time.
func (x *Examiner) offCore(t *thread, spent *times) trace.Time {
	switch {
	case x.meta.Scheduled:
		return spent.coreWait
	case x.timed && t.group.hasGIL:
		return max(spent.working()-spent.cpu, 0)
	}
	return 0
}

// A handler is the jobs of one group that began in one function of the program's own.
type handler struct {
	groupPlace
	times   times
	latency analysis.Histogram
	slowest struct {
		span
		thread trace.ThreadID
		times  times
	}
}

func (x *Examiner) countJob(t *thread, j *job, end *mark) {
	g, when, spent := t.group, span{j.now, end.now}, new(end.times)
	spent.add(&j.times, -1)
	g.jobs, g.first, g.last = g.jobs+1, min(g.first, when.start), when.end
	g.latency.Add(when.length())
	place := x.handlerOf(t, j)
	key := groupPlace{g, x.functionIndex(place)}
	h := x.handlers[key]
	if h == nil {
		if len(x.handlers) >= handlersMax {
			return
		}
		h = &handler{groupPlace: groupPlace{g, place}}
		x.handlers[key] = h
	}
	h.times.add(spent, +1)
	h.latency.Add(when.length())
	if when.length() > h.slowest.length() {
		h.slowest.span, h.slowest.thread, h.slowest.times = when, t.id, *spent
	}
}

// handlerOf finds the outermost function of the program's own that the thread's home called, where most of a job went.
func (x *Examiner) handlerOf(t *thread, j *job) (found int32) {
	var most placeTime
	for _, each := range j.spent {
		if each.time >= most.time && x.places[each.place].own != 0 {
			most = each
		}
	}
	for place := most.place; place != 0; place = x.places[place].caller {
		isHome := t.home.known && x.functionIndex(place) == t.home.function
		if x.places[place].own == place && (found == 0 || !isHome && x.function(place).Name != "<module>") {
			found = place
		}
		if isHome {
			break
		}
	}
	return found
}
