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
	// shortestRest parts one spell of a thread's activity from the next.
	shortestRest = trace.Millisecond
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

	threads []thread
	gils    []gil
	cores   []core
	// places has the unknown place, and then each of the Meta's sites or steps.
	places  []place
	lines   map[trace.Site]int32
	crews   []*crew
	named   map[crewName]*crew
	calls   map[haunt]*call
	convoys map[string]*convoy // by group
	stops   map[haunt]*stop
	depths  map[int32]int64 // of a simulation's queues
	worst   worstWait

	throttling throttling

	// vacant is the time without a living thread, up to vacantSince if there is none now.
	alive               int
	vacant, vacantSince trace.Time

	events, lost int64
	// No wait or hold from before lostAt can be trusted.
	lostAt trace.Time
	// fighting is the processor time that simulated threads used while they waited for a GIL. No ledger has it.
	fighting trace.Time
	// timed is true once a recording has given a thread's processor time.
	timed bool
	// stalled is true if the range ends with no thread able to run again.
	stalled   bool
	signalled bool
}

// A thread is the evidence on one thread.
type thread struct {
	trace.Status
	crew *crew // nil until it starts
	ledger
	state             trace.State
	entered, tallied  trace.Time // the state; and by the range's clock, the ledger
	cpuAt, coreWaitAt trace.Time // its last samples
	// onCore and offCore are its processor time and its wait for a core, in or out of the range.
	onCore, offCore trace.Time
	site            int32 // indexes places

	contender
	blocker
	worker
	spell      mark
	lateSpells int64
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
		lines: map[trace.Site]int32{}, named: map[crewName]*crew{}, calls: map[haunt]*call{}, stops: map[haunt]*stop{},
		depths: map[int32]int64{}, convoys: map[string]*convoy{},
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
	return errEnough
}

// Describe implements trace.Sink.
func (x *Examiner) Describe(meta *trace.Meta) {
	x.meta = meta
	x.threads = trace.Extend(x.threads, len(meta.Threads), thread{})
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
		t := &x.threads[e.Thread]
		x.tally(t)
		switch e.Kind {
		case trace.Request:
			x.request(e, t)
		case trace.Acquire:
			x.judgeWait(e.Thread, t)
			x.endWait(e.Thread, t)
			x.beginHold(e, t)
		case trace.Release:
			x.endHold(&x.gils[e.Object], trace.Reason(e.Detail))
		case trace.Wake, trace.OnCore, trace.Preempt, trace.Block, trace.FailedWake:
		default:
			x.observeRare(e, t)
		}
		t.Apply(e)
		x.follow(e.Thread, t)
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
		x.depths[e.Object] = e.Value
	case e.Kind == trace.End:
		x.stalled = trace.Ending(e.Detail) == trace.Stalled && x.inRange()
	case e.Kind == trace.Lost && e.At < x.from:
		x.lostAt = e.At
	case e.At < x.from || e.At-sampleLag > x.to:
	case e.Kind == trace.Signal:
		x.signalled = true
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
		t.cpuAt, t.coreWaitAt, t.site, t.spell = x.at, x.at, 0, mark{x.now, t.ledger}
		t.yielded, t.releasedAt = false, 0
		x.enrol(e.Thread, t)
		x.countAlive(+1)
	case trace.Exit:
		if t.Waiting {
			x.endWait(e.Thread, t)
		}
		x.endSpell(e.Thread, t, x.now)
		x.dismiss(t)
		x.countAlive(-1)
	case trace.Step:
		x.step(e, t)
	case trace.AtSite:
		if len(x.meta.Steps) == 0 {
			t.site = e.Object + 1
		}
	case trace.DropRequest:
		g := &x.gils[e.Object]
		g.dropAsked = min(g.dropAsked, x.at)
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
		x.throttled(e)
	case trace.Notify:
		x.notify(t, &x.threads[e.Object])
	case trace.Get:
		t.takeTask(e.Object)
		x.observeOutside(e)
	case trace.Interval, trace.Put:
		x.observeOutside(e)
	default:
	}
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

// tally brings a thread's ledger up to date.
func (x *Examiner) tally(t *thread) {
	spent := x.now - t.tallied
	t.states[t.state] += spent
	t.tallied = x.now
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
func (x *Examiner) follow(id trace.ThreadID, t *thread) {
	if x.meta.Scheduled {
		t.cpuAt, t.coreWaitAt = x.at, x.at
	}
	blocked := t.Alive && t.Activity == trace.Sync && !t.Waiting && !t.Holding
	if blocked && t.stop == nil {
		x.block(t)
	} else if !blocked && t.stop != nil {
		x.resume(t)
	}
	state := t.State(t.crew.hasGIL, x.meta.Scheduled)
	if state == t.state {
		return
	}
	if resting(t.state) && x.at-t.entered >= shortestRest {
		x.rested(t)
		if !t.crew.hasGIL {
			t.crew.calls++ // there is no release to count
		}
		x.endSpell(id, t, x.clamp(t.entered))
	}
	t.state, t.entered = state, x.at
	if resting(state) && x.worst.open && x.worst.thread == id {
		x.worst.last = mark{x.now, t.ledger}
	}
}

func resting(state trace.State) bool {
	return state == trace.InIO || state == trace.Sleeping || state == trace.Blocked
}

// Finish returns the diagnosis. Nothing may be written after it.
func (x *Examiner) Finish() *Diagnosis {
	for id := range x.threads {
		t := &x.threads[id]
		if t.Waiting {
			x.judgeWait(trace.ThreadID(id), t)
		}
	}
	for i := range x.gils {
		g := &x.gils[i]
		if g.holder != trace.NoThread {
			if len(x.meta.Steps) == 0 {
				x.threads[g.holder].site = 0 // it has not yet told where it is
			}
			x.endHold(g, trace.ForExit)
		} else {
			x.advance(g)
			x.endCollection(g, g.collection.thread)
		}
	}
	for id := range x.threads {
		t := &x.threads[id]
		if t.Alive {
			x.tally(t)
			x.observeRare(&trace.Event{Kind: trace.Exit, Thread: trace.ThreadID(id)}, t)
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
