package interp

import (
	"math/rand/v2"
	"sync/atomic"
	"time"

	"gilscope/gil"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A thread is one Python thread. Its plain fields belong to it alone, unless
// they are marked as under mu.
type thread struct {
	// callback is the Python function that was passed to the stand-in under way, if any.
	callback func()

	*Program
	id          trace.ThreadID
	group       *spec.Thread
	interpreter *interpreter
	space       *objectSpace
	cpu         CPU
	random      rand.PCG
	steps       action
	tickLoop    *tickLoop // nil where it does not apply
	host        *host     // nil unless it is a Python program's

	step          int32
	shownStep     int32
	shownActivity trace.Activity
	reason        trace.Reason // for the release under way
	planned, done time.Duration

	task          *task // the event loop's task that is running, if any
	job           *job  // the request being served, if any
	collectionDue bool

	lifecycle
	parking
	// detached is true while the thread is in a call that released the GIL.
	detached atomic.Bool
	statements
}

// Threads take the streams of random numbers that the kernel leaves them.
const (
	threadStreams  = 1 << 32
	arrivalStreams = 2 << 32
)

func newThread(p *Program, id trace.ThreadID, group *spec.Thread, in *interpreter) *thread {
	t := &thread{Program: p, id: id, group: group, interpreter: in, step: -1, shownStep: -1}
	t.random.Seed(uint64(p.experiment.Seed), threadStreams+uint64(id))
	t.futex = p.engine.NewFutex()
	t.cpu = p.engine.NewCPU(id, group, t.runToEnd)
	t.tickLoop = newTickLoop(t)
	t.detached.Store(true)
	return t
}

func (t *thread) emit(kind trace.Kind, object int32, value int64) {
	t.engine.Emit(trace.Event{Thread: t.id, Kind: kind, Object: object, Value: value})
}

func (t *thread) setActivity(activity trace.Activity) {
	if activity != t.shownActivity || t.step != t.shownStep {
		t.shownActivity, t.shownStep = activity, t.step
		t.engine.Emit(trace.Event{Thread: t.id, Kind: trace.Step, Object: t.step, Detail: uint8(activity)})
	}
}

var protocolKinds = [...]trace.Kind{
	gil.Requested: trace.Request, gil.Acquired: trace.Acquire, gil.Released: trace.Release,
	gil.TimedOut: trace.Timeout, gil.RequestedDrop: trace.DropRequest,
}

// Note implements gil.Thread.
func (t *thread) Note(event gil.Event) {
	var value int64
	var reason trace.Reason
	if event == gil.Released {
		reason = t.reason
	}
	if event == gil.Released || event == gil.Acquired {
		value = t.ticker()
	}
	t.engine.Emit(trace.Event{
		Thread: t.id, Kind: protocolKinds[event], Object: t.interpreter.id, Value: value, Detail: uint8(reason),
	})
}

// WokeInVain implements gil.Thread.
func (t *thread) WokeInVain() { t.emit(trace.FailedWake, t.interpreter.id, 0) }

func (t *thread) ticker() int64 {
	tick := t.interpreter.tick
	if tick != nil {
		return tick.Ticker()
	}
	return 0
}

// Interrupt implements gil.Thread.
func (t *thread) Interrupt() { t.cpu.Interrupt() }

func (t *thread) takeGIL() {
	t.interpreter.gil.Take(t)
	t.payForGIL()
}

// payForGIL costs more on another core than the last holder's, where the interpreter's data is in the wrong cache.
func (t *thread) payForGIL() {
	in := t.interpreter
	cost := t.machine.UncontendedGIL
	core := t.cpu.Core()
	if core != in.lastCore {
		in.lastCore = core
		cost += t.machine.CacheRefill
	}
	t.cpu.Owe(time.Duration(cost))
}

// drawCost draws one instance of a cost that varies.
func (t *thread) drawCost(cost spec.Duration) time.Duration {
	spread := time.Duration(int64(cost) * t.machine.JitterPerMille() / 1000)
	return uniform(time.Duration(cost)-spread, time.Duration(cost)+spread, &t.random)
}

var releaseReasons = [trace.Activities]trace.Reason{
	trace.Native: trace.ForNative, trace.IO: trace.ForIO, trace.Sleep: trace.ForSleep, trace.Sync: trace.ForSync,
}

// detach leaves the interpreter for an activity that needs none of it: it
// releases the GIL or, without one, stops holding up the collector.
func (t *thread) detach(activity trace.Activity) {
	if t.host != nil {
		t.host.waits++
		t.host.showSite()
	}
	t.detached.Store(true)
	if t.interpreter.gil == nil {
		t.leaveWorld()
	} else {
		t.reason = releaseReasons[activity]
		t.interpreter.gil.Drop(t, gil.Blocking)
	}
	t.setActivity(activity)
}

// attach undoes detach.
func (t *thread) attach() {
	t.detached.Store(false)
	if t.interpreter.gil == nil {
		t.enterWorld()
		t.setActivity(trace.Python)
	} else {
		t.setActivity(trace.Python)
		t.takeGIL()
	}
}

func (t *thread) systemCall() { t.cpu.Spend(time.Duration(t.machine.SystemCall)) }

// after is the deadline d from now.
func (t *thread) after(d time.Duration) pthread.Deadline {
	return pthread.Deadline{At: t.engine.Now() + max(d, 1)}
}
