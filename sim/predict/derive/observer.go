package derive

import (
	"cmp"
	"math"
	"strings"

	"gilscope/trace"
)

const (
	// brief is the shortest span for which a recording gives the processor time.
	brief = 100 * trace.Microsecond
	// overdue is well past the few microseconds in which bytecode heeds a drop request.
	overdue = 250 * trace.Microsecond
	// wakeWindow is how long after a write the thread that reads it may be seen to wake.
	wakeWindow = trace.Millisecond

	// Threads of one name get a profile each, in case they differ, up to these
	// limits. Later ones share one, and past the last limit so do all names.
	maxProfilesOfName = 32
	maxOwnProfiles    = 256
	maxNames          = 256
)

// An Observer is a trace.Sink that learns what each thread does when left to
// itself. Its memory does not grow with the length of the trace.
type Observer struct {
	meta     *trace.Meta
	threads  []*thread
	profiles []*profile
	names    map[string]*namesakes
	gils     []gil
	// forcedAt counts each site's releases that were asked for, less the others.
	forcedAt []int64
	// writes are the latest calls that may have woken another thread through a socket.
	writes    [8]write
	nextWrite int
	// handOffs are the times that a waiter on another core took to wake and take the GIL.
	handOffs   lengths
	now        trace.Time
	ending     trace.Ending
	events     int64
	lost       int64
	clocked    bool // the trace gives processor time
	namesWaker bool // the trace says who ended a wait
	// What happens before begin is forgotten, and nothing after end is seen.
	begin, end trace.Time
	// imports says of each stack whether it is within an import.
	imports []bool
}

// namesakes are the threads that have one name, but for its number.
type namesakes struct {
	profiles    []*profile
	alive, peak int
}

type gil struct {
	holder, lastHolder  *thread
	waiters, started    int
	askedAt, releasedAt trace.Time
}

type write struct {
	by *thread
	at trace.Time
	// from is known only for a place that the thread has been to before.
	from *stop
}

// A thread is the stretch that one lane is in the middle of: from the end of its
// last stop, through any number of forced releases, to the end of the next.
type thread struct {
	trace.Status
	profile   *profile
	namesakes *namesakes
	gil       int
	site      int32

	since trace.Time // when it took up holding, waiting or being away
	// cpu is its processor time since then, and unread what a reading would also cover.
	cpu, unread, onCoreAt trace.Time

	last                 *stop
	lastAt               trace.Time
	work                 work // but for its lengths
	worked, held, waited trace.Time
	wokeAt               map[*stop]trace.Time
	forced               bool
	crowded              bool  // somebody waited for the GIL that it let go of
	racing               *stop // the call after which it now wants that GIL back
	away                 trace.Activity
	wokenBy              *stop
	wakeLead             trace.Time
}

// NewObserver returns an Observer that has seen nothing.
func NewObserver() *Observer { return NewRangeObserver(0, 0) }

// NewRangeObserver returns an Observer of a range. If to is zero, the range reaches to the end of the run.
func NewRangeObserver(from, to trace.Time) *Observer {
	return &Observer{names: map[string]*namesakes{}, begin: from, end: cmp.Or(to, math.MaxInt64)}
}

// Describe implements trace.Sink.
func (o *Observer) Describe(meta *trace.Meta) {
	o.meta = meta
	for len(o.threads) < len(meta.Threads) {
		o.threads = append(o.threads, new(thread))
	}
	o.forcedAt = trace.Extend(o.forcedAt, len(meta.Stacks), 0)
	o.gils = trace.Extend(o.gils, len(meta.Interpreters), gil{})
	for _, stack := range meta.Stacks[min(len(o.imports), len(meta.Stacks)):] {
		imports := false
		if stack.Caller != trace.NoStack {
			caller := meta.Functions[meta.Stacks[stack.Caller].Function]
			imports = o.imports[stack.Caller] || meta.Functions[stack.Function].Name == "<module>" && !strings.Contains(caller.File, "runpy")
		}
		o.imports = append(o.imports, imports)
	}
}

// Write implements trace.Sink. The events must have passed the validator.
func (o *Observer) Write(events []trace.Event) error {
	for i := range events {
		e := &events[i]
		if o.begin > 0 && e.At >= o.begin {
			o.beginRange()
		}
		if e.At > o.end {
			o.now = o.end
			o.finish(trace.TimeUp)
			return nil
		}
		o.now = e.At
		o.events++
		switch {
		case e.Thread != trace.NoThread:
			t := o.threads[e.Thread]
			o.follow(t, e)
			t.Apply(e)
		case e.Kind == trace.Lost:
			o.lost += e.Value
		case e.Kind == trace.End:
			o.finish(trace.Ending(e.Detail))
		}
	}
	return nil
}

func (o *Observer) finish(ending trace.Ending) {
	o.ending = ending
	for _, t := range o.threads {
		if t.Alive {
			o.exit(t)
			t.Alive = false
		}
	}
}

// beginRange forgets all that has been seen, but for the state of each thread.
func (o *Observer) beginRange() {
	o.now, o.begin, o.events, o.lost = o.begin, 0, 0, 0
	o.profiles, o.names = nil, map[string]*namesakes{}
	o.writes = [len(o.writes)]write{}
	for lane, t := range o.threads {
		t.profile = nil
		if t.Alive {
			o.enrol(t, trace.ThreadID(lane))
			o.forget(t)
		}
	}
}

func (o *Observer) follow(t *thread, e *trace.Event) {
	if !t.Alive && e.Kind != trace.Start {
		return
	}
	switch e.Kind {
	case trace.Start:
		o.start(t, e.Thread)
	case trace.Exit:
		o.exit(t)
	case trace.Request:
		o.request(t)
	case trace.Acquire:
		g := &o.gils[t.gil]
		from := g.lastHolder
		if from != nil && t.since < g.releasedAt && from.Seen && t.Seen && from.Core != t.Core {
			o.handOffs.add(o.now - g.releasedAt)
		}
		g.holder, g.askedAt = t, 0
		o.endWait(t)
	case trace.Release:
		o.release(t, trace.Reason(e.Detail))
	case trace.DropRequest:
		g := &o.gils[t.gil]
		if g.askedAt == 0 {
			g.askedAt = o.now
		}
	case trace.Step:
		activity := trace.Activity(e.Detail)
		if !t.Holding && activity != trace.Python {
			t.away = activity
		}
	case trace.AtSite:
		t.site = e.Object
		// Start-up is no loop. An import that follows a long time without one is no start-up.
		if t.site >= 0 && o.imports[t.site] && o.gils[t.gil].started == 1 && o.now-t.profile.from < shortest {
			o.forget(t)
		}
	case trace.Wake:
		if e.Object >= 0 && t.Activity == trace.Sync && !t.Waiting {
			o.notify(o.threads[e.Object], t)
		}
	case trace.Notify:
		o.notify(t, o.threads[e.Object])
	case trace.CPUTime:
		t.cpu, o.clocked = t.cpu+trace.Time(e.Value), true
	case trace.CoreWait:
		t.profile.coreWait += float64(e.Value)
	case trace.OnCore:
		t.onCoreAt = o.now
	case trace.Preempt, trace.Block:
		t.cpu += o.now - t.onCoreAt
	default:
	}
}

func (o *Observer) start(t *thread, lane trace.ThreadID) {
	info := &o.meta.Threads[lane]
	// What a program does before its second thread is start-up: imports, mostly.
	if o.gils[info.Interpreter].started == 1 {
		for _, first := range o.threads {
			if first.Alive && first.gil == info.Interpreter {
				o.forget(first)
			}
		}
	}
	o.gils[info.Interpreter].started++
	o.enrol(t, lane)
	*t = thread{profile: t.profile, namesakes: t.namesakes, gil: info.Interpreter, site: unknownSite, since: o.now, forced: true}
	o.beginLife(t)
}

func (o *Observer) beginLife(t *thread) {
	t.last, t.lastAt = t.profile.stopAt(place{site: startSite}, o.now), o.now
	t.last.visits++
	t.last.last = o.now
}

func (o *Observer) enrol(t *thread, lane trace.ThreadID) {
	if t.profile == nil {
		t.namesakes, t.profile = o.profileFor(lane, o.meta.Threads[lane].Group)
	}
	t.namesakes.alive++
	t.namesakes.peak = max(t.namesakes.peak, t.namesakes.alive)
	t.profile.lives++
}

// forget has a living thread begin anew.
func (o *Observer) forget(t *thread) {
	o.endSpan(t)
	*t.profile = profile{lane: t.profile.lane, stops: map[place]*stop{}, lives: t.profile.lives, from: o.now, to: o.now}
	t.work, t.worked, t.held, t.waited, t.wokeAt, t.racing, t.wokenBy = work{}, 0, 0, 0, nil, nil, nil
	o.beginLife(t)
}

func (o *Observer) profileFor(lane trace.ThreadID, name string) (*namesakes, *profile) {
	if o.names[name] == nil && len(o.names) >= maxNames {
		name = ""
	}
	k := o.names[name]
	if k == nil {
		k = new(namesakes)
		o.names[name] = k
	}
	n := len(k.profiles)
	if n == 0 || n < maxProfilesOfName && len(o.profiles) < maxOwnProfiles {
		p := &profile{lane: lane, stops: map[place]*stop{}, from: o.now, to: o.now}
		k.profiles, o.profiles = append(k.profiles, p), append(o.profiles, p)
	}
	return k, k.profiles[len(k.profiles)-1]
}

func (o *Observer) exit(t *thread) {
	switch {
	case t.Holding:
		o.release(t, trace.ForExit)
	case t.Waiting:
		o.endWait(t)
	case !t.forced && t.away == trace.Native:
		o.request(t)
		o.endWait(t)
	}
	o.visit(t, place{site: exitSite})
	t.profile.to = o.now
	t.namesakes.alive--
}
