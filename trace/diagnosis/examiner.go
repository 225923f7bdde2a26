package diagnosis

import (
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
