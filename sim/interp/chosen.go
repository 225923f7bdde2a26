package interp

import (
	"errors"
	"time"

	"gilscope/internal/words"
	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/sim/schedule"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A chosen draws the run of a chosen schedule. Package schedule runs the program, with no kernel and no GIL
// protocol, and this writes the events that those would have, on one core. Its hosts only keep the trace's books.
type chosen struct {
	*script
	process *process
	threads []*chosenThread
}

type chosenThread struct {
	*host
	status trace.Status
	// waitsAt is the entry of Meta.Locks that it waits for, or unshown.
	waitsAt   int32
	isWatched bool
}

// lineTime is added for each line and each switch, so that all can be seen at one scale.
const lineTime = time.Microsecond

// FollowSchedule runs the experiment's schedule, in place of Start.
func (p *Program) FollowSchedule() {
	s := p.script
	c := &chosen{script: s, process: s.processes[0]}
	m := schedule.NewMachine(s.source, c)
	defer m.Close()
	c.process.machine = m.Python()
	m.Pulse = func() error {
		if !s.simulator.Pulse() {
			return errStopped
		}
		return nil
	}
	f := m.Follow(s.experiment.Schedule, false, schedule.Options{Observer: c})
	c.Spend(lineTime)
	ending := trace.TimeUp
	switch {
	case errors.Is(f.Err, errStopped):
		return
	case f.Err != nil:
		p.fail(f.Err)
		return
	case f.Exited:
		s.exit(f.ExitCode)
		ending = trace.Finished
	case !f.Limit.IsZero():
		p.exceed(f.Limit)
	case f.Stalled():
		c.Spend(s.engine.Now() / 8) // so that the standstill can be seen
		ending = trace.Stalled
	}
	if ending != trace.TimeUp {
		story, conflicts := f.Story()
		s.console.Conflicts = conflicts
		s.note("words.plain", story)
	}
	if s.watcher != nil { // It must see the threads as they are left.
		last := c.threads[f.Current.ID]
		last.watch.At = trace.Time(s.engine.Now()) + 1
		s.watcher.Resume(&last.watch)
	}
	s.engine.Stop(ending)
}

var errStopped = errors.New("the run was stopped")

func (t *chosenThread) emit(kind trace.Kind, object int32, value int64, detail uint8) {
	e := trace.Event{Thread: t.t.id, Kind: kind, Object: object, Value: value, Detail: detail}
	t.status.Apply(&e)
	t.t.engine.Emit(e)
}

func (t *chosenThread) hasGIL() bool { return t.t.interpreter.gil != nil }

// Begin implements schedule.Observer.
func (c *chosen) Begin(t *schedule.Thread, options system.StartOptions) {
	for len(c.threads) <= t.ID {
		h := c.process.main
		if len(c.threads) > 0 {
			h = c.process.newHost(&spec.Thread{Priority: spec.Normal}, nil)
		}
		c.threads = append(c.threads, &chosenThread{host: h, waitsAt: unshown})
	}
	own := c.threads[t.ID]
	own.python, own.watch.Python = t.Python, t.Python
	if t.ID > 0 {
		own.describe(own.handle, options)
	}
	own.emit(trace.Start, 0, 0, 0)
}

// Rename implements schedule.Observer.
func (c *chosen) Rename(t *schedule.Thread) {
	if t.ID < len(c.threads) {
		c.threads[t.ID].Rename(c.threads[t.ID].handle, t.Name)
	}
}

// Enter implements schedule.Observer.
func (c *chosen) Enter(t *schedule.Thread) {
	own := c.threads[t.ID]
	if !own.status.Ready {
		own.emit(trace.Wake, -1, 0, 0)
	}
	own.emit(trace.OnCore, 0, 0, 0)
	if own.waitsAt != unshown && (t.Blocked() || c.meta.Locks[own.waitsAt].Condition) {
		own.emit(trace.LockGiveUp, own.waitsAt, 0, 0)
	}
	own.waitsAt = unshown
	own.emit(trace.Step, -1, 0, uint8(trace.Python))
	if own.hasGIL() && !own.status.Waiting {
		own.emit(trace.Request, 0, 0, 0)
	}
	if own.hasGIL() {
		own.emit(trace.Acquire, 0, 0, 0)
	}
	c.Watches(t)
	c.Spend(lineTime)
}

// Leave implements schedule.Observer.
func (c *chosen) Leave(t *schedule.Thread, activity trace.Activity) {
	own := c.threads[t.ID]
	own.showSite()
	own.reached = c.engine.Now()
	reason := releaseReasons[activity]
	switch {
	case t.Ended:
		reason = trace.ForExit
	case activity == trace.Python && own.t.interpreter.tick != nil:
		reason = trace.ForCheck
	case activity == trace.Python:
		reason = trace.ForRequest
	}
	if own.hasGIL() {
		own.emit(trace.Release, 0, 0, uint8(reason))
	}
	switch {
	case t.Ended:
		own.emit(trace.Exit, 0, 0, 0)
		own.python, own.watch.Python = nil, nil
	case activity == trace.Python:
		own.stepAside()
	default:
		own.emit(trace.Step, -1, 0, uint8(activity))
		c.showWait(t, own)
		own.emit(trace.Block, 0, 0, 0)
	}
	for _, other := range c.threads {
		if other.hasGIL() && other.status.Ready { // It is new, and now gets the core to ask for the GIL.
			other.emit(trace.OnCore, 0, 0, 0)
			other.stepAside()
		}
	}
	if activity != trace.Python && activity != trace.Sync {
		c.Spend(lineTime)
	}
}

// stepAside is for a thread that could go on.
func (t *chosenThread) stepAside() {
	if t.hasGIL() {
		t.emit(trace.Request, 0, 0, 0)
		t.emit(trace.Block, 0, 0, 0)
	} else {
		t.emit(trace.Preempt, 0, 0, 0)
	}
}

func (c *chosen) showWait(t *schedule.Thread, own *chosenThread) {
	timed := timedValue(t.Blocked() && t.Use.Timeout != system.Forever)
	switch {
	case t.Blocked():
		place := t.Run().Places[t.Use.Place]
		switch part := place.Object.Object().(type) {
		case nil:
			own.emit(trace.JoinWait, int32(place.Thread.ID), timed, 0)
		case *system.Lock:
			own.waitsAt = own.laneOf(part)
		case system.Named:
			own.waitsAt = own.addCondition(part)
		}
	case t.Stuck():
		own.waitsAt = c.conditionID(words.New("schedule.loop", t.Python.Line()).String())
	}
	if own.waitsAt != unshown {
		own.emit(trace.LockWait, own.waitsAt, timed, 0)
	}
}

func (t *chosenThread) laneOf(l *system.Lock) int32 {
	if l.Host == nil {
		l.Host = t.addLock(l)
	}
	return l.Host.(int32)
}

// Spend implements schedule.Observer.
func (c *chosen) Spend(d time.Duration) { c.simulator.Skip(d) }

// Watches implements schedule.Observer.
func (c *chosen) Watches(t *schedule.Thread) bool {
	own := c.threads[t.ID]
	own.watch.At = trace.Time(c.engine.Now())
	own.sampleSite()
	own.isWatched = c.watcher != nil && c.watcher.Resume(&own.watch)
	return own.isWatched
}

// Line implements schedule.Observer.
func (c *chosen) Line(t *schedule.Thread, line int) {
	own := c.threads[t.ID]
	if t.IsCareful() {
		own.showSite()
		c.Watches(t)
	}
	if own.isWatched {
		threadWatcher{&own.watch}.Line(t.Python, line)
	}
	if t.IsCareful() {
		c.Spend(lineTime)
	}
}

// Access implements schedule.Observer.
func (c *chosen) Access(t *schedule.Thread, access *vm.Access) {
	if own := c.threads[t.ID]; own.isWatched {
		threadWatcher{&own.watch}.Access(t.Python, *access)
	}
}

// Lock implements schedule.Observer.
func (c *chosen) Lock(t *schedule.Thread, l *system.Lock, taken bool) {
	own, kind := c.threads[t.ID], trace.LockFree
	if taken {
		kind = trace.LockTake
	}
	own.t.emitLock(kind, own.laneOf(l), 0)
}

// Measure implements schedule.Observer.
func (c *chosen) Measure(t *schedule.Thread, g *system.Gauge, size int64) {
	c.threads[t.ID].showSize(g, size)
}

// Write implements schedule.Observer.
func (c *chosen) Write(t *schedule.Thread, output system.Output) { c.threads[t.ID].showOutput(output) }

// StandIn implements schedule.Observer.
func (c *chosen) StandIn(t *schedule.Thread, name, kind string) {
	c.showStandIn(name, c.findStandIn(name, kind), t.Python.Line())
}

func (c *chosen) hostOf(t *vm.Thread) *host { return c.threads[t.Host.(*schedule.Thread).ID].host }

// Time implements vm.Races.
func (c *chosen) Time(t *vm.Thread) int64 {
	own := c.threads[t.Host.(*schedule.Thread).ID]
	if own.status.Running {
		return int64(c.engine.Now()) + t.Pending() - 1
	}
	return int64(own.reached) - 1
}

// Lost implements vm.Races.
func (c *chosen) Lost(t *vm.Thread, race vm.Race) { c.lost(c.hostOf(t), race, c.hostOf) }
