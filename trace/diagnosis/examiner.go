package diagnosis

import (
	"context"
	"errors"
	"math"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

const (
	never = trace.Time(math.MaxInt64)
	// sampleLag is about how late a recording reports load and waits for a core.
	sampleLag = 100 * trace.Millisecond
)

// An Examiner is a trace.Sink that gathers the evidence for a Diagnosis. It
// trusts its events, and is for one goroutine at a time.
//
// To judge a range it follows the whole trace, but by a clock that stands still
// outside the range. So no total needs to know about ranges.
type Examiner struct {
	meta     *trace.Meta
	from, to trace.Time
	// at is the time of the last event, and now the same by the range's clock.
	at, now trace.Time

	threads []*thread
	gils    []gil
	cores   []core
	// places has the unknown place, and then each of the Meta's sites or steps.
	places   []place
	lines    map[trace.Site]int32
	groups   []*group
	named    map[groupName]*group
	calls    map[groupPlace]*call
	convoys  map[string]*convoy // by group
	handlers map[groupPlace]*handler
	// lossPlaces says where each group's losses were.
	lossPlaces map[lossPlace]trace.Time
	worst      worstWait
	depths     map[int32]int64 // of a simulation's queues, numbered from 1
	requests   requests
	delay      Delay
	signal     lateSignal
	// touched has the last thread to use each shared object or counter of a simulation.
	touched map[[2]int32]trace.ThreadID
	// throttled is the threads' time that a CPU quota took, and throttles the number of times.
	throttled, throttledUntil trace.Time
	throttles                 int64
	// exact is true if a thread's place is known at every moment, as in a simulation.
	exact   bool
	samples int64

	// vacant is the time without a living thread, up to vacantSince if there is none now.
	alive               int
	vacant, vacantSince trace.Time

	events, lost int64
	freed        int64 // by collections
	// calledFor is the time in collections that the program asked for.
	calledFor trace.Time
	// No wait or hold from before lostAt can be trusted.
	lostAt trace.Time
	// fighting is the processor time that simulated threads used while they waited for a GIL. No times has it.
	fighting trace.Time
	// timed is true once a recording has given a thread's processor time.
	timed bool
	// ending is the run's, once ended is true. deadlock is found as the threads are last seen.
	ending   trace.Ending
	ended    bool
	deadlock *deadlock
	lookedAt trace.Time
}

// A thread is the evidence on one thread.
type thread struct {
	trace.Status
	id    trace.ThreadID
	group *group // nil until it starts
	times
	state             trace.State
	entered, tallied  trace.Time // the state; and by the range's clock, the times
	cpuAt, coreWaitAt trace.Time // its last samples
	// onCore and offCore are its processor time and its wait for a core, in or out of the range.
	onCore, offCore trace.Time
	site            int32 // indexes places

	contender
	worker
	segmentAt trace.Time // when, by the range's clock, its state or its place last changed
	touchedAt trace.Time
	leaving   bool
	// releases and polls are as in a Load.
	releases, polls int64
}

type span struct{ start, end trace.Time }

func (s span) length() trace.Time { return s.end - s.start }

func (s span) inSeconds() analysis.Range {
	return analysis.Range{Start: s.start.Seconds(), End: s.end.Seconds()}
}

// A core adds up the samples of its load, in millionths.
type core struct {
	used          bool
	load, samples int64
}

// New returns an Examiner of a range. If to is zero, the range reaches to the end of the run.
func New(from, to trace.Time) *Examiner {
	if to == 0 {
		to = never
	}
	return &Examiner{
		meta: &trace.Meta{}, from: from, to: to, now: from, vacantSince: from,
		lines: map[trace.Site]int32{}, named: map[groupName]*group{}, calls: map[groupPlace]*call{},
		depths:   map[int32]int64{},
		handlers: map[groupPlace]*handler{}, lossPlaces: map[lossPlace]trace.Time{}, touched: map[[2]int32]trace.ThreadID{},
		convoys: map[string]*convoy{}, requests: requests{fromOutside: map[int32]bool{}},
	}
}

// Examine judges the range of a run that replay writes, and reads no further than it must.
func Examine(ctx context.Context, replay func(trace.Sink) error, from, to trace.Time) (*Diagnosis, error) {
	x := New(from, to)
	if err := replay(impatient{x, ctx}); err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return x.Finish(), nil
}

var errEnough = errors.New("the range has been read")

// impatient stops a replay once the rest of it cannot matter.
type impatient struct {
	*Examiner
	ctx context.Context
}

func (x impatient) Write(events []trace.Event) error {
	_ = x.Examiner.Write(events) // it never fails
	if x.at-sampleLag <= x.to {
		return x.ctx.Err()
	}
	for i := range x.gils {
		// Only the end of a hold tells where it was made.
		g := &x.gils[i]
		if g.holder != trace.NoThread && g.taken < x.to {
			return x.ctx.Err()
		}
	}
	// Only its end tells a long wait from a deadlock.
	if x.stuckSince() < x.to {
		return x.ctx.Err()
	}
	return errEnough
}

// Describe implements trace.Sink.
func (x *Examiner) Describe(meta *trace.Meta) {
	x.meta, x.exact = meta, meta.Origin == trace.Simulated || len(meta.Steps) > 0
	for len(x.threads) < len(meta.Threads) {
		x.threads = append(x.threads, &thread{})
	}
	x.cores = trace.Extend(x.cores, meta.Cores, core{})
	x.describeGILs()
	x.describePlaces()
}

// Write implements trace.Sink. It never fails.
func (x *Examiner) Write(events []trace.Event) error {
	for i := range events {
		e := &events[i]
		x.at, x.now = e.At, x.clamp(e.At)
		if x.inRange() {
			x.events++
		}
		if e.Thread == trace.NoThread {
			x.observeOutside(e)
			continue
		}
		t := x.threads[e.Thread]
		x.tally(t)
		switch e.Kind {
		case trace.Request:
			x.request(e, t)
		case trace.Acquire:
			x.judgeWait(e.Thread, t)
			x.endGILWait(e.Thread, t)
			x.beginHold(e, t)
		case trace.Release:
			x.endHold(&x.gils[e.Object], trace.Reason(e.Detail))
		case trace.Wake:
			if e.Object >= 0 && t.state == trace.Blocked {
				x.notify(x.threads[e.Object], t)
			}
		case trace.OnCore, trace.Preempt, trace.Block, trace.FailedWake:
		default:
			x.observeRare(e, t)
		}
		t.Apply(e)
		x.follow(t)
	}
	return nil
}

func (x *Examiner) clamp(at trace.Time) trace.Time { return min(max(at, x.from), x.to) }

func (x *Examiner) inRange() bool { return x.at == x.now }

// part is how much of an amount, spread evenly from since until now, lies in the range.
func (x *Examiner) part(amount, since trace.Time) trace.Time {
	inside := x.now - x.clamp(since)
	if since < x.from || !x.inRange() {
		return scale(amount, share(inside, x.at-since))
	}
	return amount
}

func (x *Examiner) observeOutside(e *trace.Event) {
	switch {
	case e.Kind == trace.Interval:
		x.gils[e.Object].Thresholds = analysis.ThresholdsOf(x.meta.Interpreters[e.Object].Protocol, trace.Time(e.Value))
	case (e.Kind == trace.Put || e.Kind == trace.Get) && e.At <= x.to:
		x.depths[e.Object+1] = e.Value
	case e.Kind == trace.End:
		x.ending, x.ended = trace.Ending(e.Detail), true
	case e.Kind == trace.Signal:
		x.signal.arrive(x.now)
	case e.Kind == trace.JobArrive && x.inRange():
		x.requests.arrived++
		x.requests.fromOutside[e.Object] = true
	case e.Kind == trace.Throttled:
		x.throttled += x.part(trace.Time(e.Value), x.at-x.meta.CPUPeriod)
		if x.inRange() {
			x.throttles += int64(e.Object)
		}
	case e.Kind == trace.Lost && e.At < x.from:
		x.lostAt = e.At
	case e.At < x.from || e.At-sampleLag > x.to:
	case e.Kind == trace.Lost:
		x.lost, x.lostAt = x.lost+e.Value, e.At
	case e.Kind == trace.CoreLoad && x.alive > 0:
		x.cores[e.Object].load += e.Value
		x.cores[e.Object].samples++
	}
}

func (x *Examiner) observeRare(e *trace.Event, t *thread) {
	switch e.Kind {
	case trace.Start:
		t.cpuAt, t.coreWaitAt, t.site, t.leaving = x.at, x.at, 0, false
		t.yielded, t.releasedAt = false, 0
		x.enrol(e.Thread, t)
		x.countAlive(+1)
	case trace.Exit:
		x.exit(t)
	case trace.Step:
		site := t.site
		if x.hasSteps() {
			site = e.Object + 1
		}
		x.step(t, site, trace.Activity(e.Detail))
	case trace.AtSite:
		if !x.hasSteps() {
			x.step(t, e.Object+1, t.Activity)
		}
	case trace.Sample:
		x.sample(e, t)
	case trace.Await:
		x.tell(t, awaitedPurposes[e.Detail])
		t.wait.instant = e.Value == 0
		switch {
		case t.wait.told != forEvents:
		case !t.wait.instant:
			t.sleep(x.at)
		case x.inRange():
			t.polls++
		}
	case trace.LockWait:
		x.tell(t, forLock)
	case trace.JoinWait:
		x.tell(t, forOthers)
	case trace.Get:
		x.observeOutside(e)
		t.source, t.home.known = e.Object+1, t.home.known || x.hasSteps()
		fallthrough
	case trace.NextTask:
		t.group.seesTasks = true
		if e.Kind == trace.NextTask && e.Value == 1 {
			x.learnHome(t)
		}
		x.nextTask(t, true)
	case trace.JobStart, trace.JobFinish:
		x.followRequest(e)
	case trace.RefUp, trace.Load:
		x.touch(e, t)
	case trace.SignalHandled:
		x.onSignalHandled(t)
	case trace.DropRequest:
		g := &x.gils[e.Object]
		g.dropAsked = min(g.dropAsked, x.at)
	case trace.Collect:
		if !x.exact {
			x.gils[e.Object].noteGeneration(e.Detail)
		}
	case trace.Collected:
		if x.inRange() && !x.places[t.site].importing {
			x.freed += e.Value
		}
	case trace.Seen:
		x.cores[e.Object].used = true
	case trace.CPUTime:
		used := trace.Time(e.Value)
		t.cpu += x.part(used, t.cpuAt)
		t.onCore, t.cpuAt, x.timed = t.onCore+used, x.at, true
	case trace.CoreWait:
		// A sample of nothing is left out of the trace, so the last one may be long ago.
		waited := trace.Time(e.Value)
		t.coreWait += x.part(waited, max(t.coreWaitAt, x.at-max(waited, sampleLag)))
		t.coreWaitAt = x.at
	case trace.Throttle:
		x.throttled += x.clamp(x.at+trace.Time(e.Value)) - x.now
		if x.inRange() && x.at+trace.Time(e.Value) > x.throttledUntil {
			x.throttles, x.throttledUntil = x.throttles+1, x.at+trace.Time(e.Value)
		}
	case trace.Notify:
		x.notify(t, x.threads[e.Object])
	case trace.Interval, trace.Put:
		x.observeOutside(e)
	default:
	}
}

func (x *Examiner) exit(t *thread) {
	x.lookForDeadlock()
	if t.Waiting {
		x.endGILWait(t.id, t)
	}
	x.closeSegment(t)
	t.leaving = true
	if t.wait.open {
		x.endWait(t)
	}
	x.endJob(t, new(x.mark(t)), x.depths[t.source] > 0 && t.group.idle == 0)
	x.countAlive(-1)
}

func (x *Examiner) countAlive(change int) {
	if x.alive == 0 {
		x.vacant += x.now - x.vacantSince
	}
	x.alive += change
	x.vacantSince = x.now
}

// judgedTime is the length of the range. In a recording it leaves out the time in
// which no Python lived or all were stopped, which would make every share look small.
func (x *Examiner) judgedTime() trace.Time {
	if x.meta.Origin != trace.Measured {
		return x.window().length()
	}
	x.countAlive(0)
	return x.window().length() - x.vacant
}

// tally brings a thread's times up to date.
func (x *Examiner) tally(t *thread) {
	spent := x.now - t.tallied
	t.states[t.state] += spent
	t.tallied = x.now
	if t.state == trace.InCollector && !x.places[t.site].importing {
		t.lost[lossCollector] += spent
	}
	switch {
	case !x.meta.Scheduled:
	case t.Waiting:
		if t.Running {
			x.fighting += spent
		}
	case t.Running:
		t.cpu += spent
		t.onCore += x.at - t.cpuAt
	case t.Ready:
		t.coreWait += spent
		t.offCore += x.at - t.coreWaitAt
	}
}

// follow notes what an event has made of a thread.
func (x *Examiner) follow(t *thread) {
	if x.meta.Scheduled {
		t.cpuAt, t.coreWaitAt = x.at, x.at
	}
	state := t.State(t.group.hasGIL, x.meta.Scheduled)
	if state == t.state {
		return
	}
	x.closeSegment(t)
	if t.wait.open {
		x.endWait(t)
	}
	t.state, t.entered = state, x.at
	if isWaiting(state) {
		x.beginWait(t, state)
	} else if t.Holding || state == trace.RunningFree {
		t.job.worked = true
	}
}

// Finish returns the diagnosis. Nothing may be written after it.
func (x *Examiner) Finish() *Diagnosis {
	x.lookForDeadlock()
	for id := range x.threads {
		t := x.threads[id]
		if t.Waiting {
			x.judgeWait(trace.ThreadID(id), t)
		}
	}
	for i := range x.gils {
		g := &x.gils[i]
		if g.holder != trace.NoThread {
			if !x.exact {
				x.threads[g.holder].site = g.seenAt // it has not yet told where it is
			}
			x.endHold(g, trace.ForExit)
		} else {
			x.advance(g)
			x.endCollection(g, g.collection.thread)
		}
	}
	for id := range x.threads {
		t := x.threads[id]
		if t.Alive {
			x.tally(t)
			x.exit(t)
		}
	}
	d := x.blame()
	d.Verdict = x.judge(d)
	return d
}

func share[T ~int64](part, whole T) float64 {
	if whole <= 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

func scale(t trace.Time, by float64) trace.Time { return trace.Time(float64(t) * by) }
