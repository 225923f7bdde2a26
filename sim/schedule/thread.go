package schedule

import (
	"errors"
	"strings"
	"time"

	"gilscope/internal/words"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A Thread is one of the program's. Its ID counts threads in the order in which they were made.
type Thread struct {
	ID     int
	Name   string
	Python *vm.Thread
	// Parent is nil for the main thread.
	Parent         *Thread
	Started, Ended bool

	// At is how far it has got. Lines that it runs alone or in a hurry are not counted.
	At spec.Position
	// CanSwitch says, during a Pause, whether the version allows a switch there.
	CanSwitch bool
	// Use is what it is about to do, during the director's Use.
	Use Use
	// Slept is how long it has slept or waited in vain, since the run began.
	Slept time.Duration
	loops

	run       *Run
	handle    *system.Handle
	body      func(*Thread)
	coroutine *coroutine
	life      int // its place
	daemon    bool
	joined    bool // by the main thread
	hurries   bool
	waiter    int // the place of its last wait for a notification
	// used is its part of the run's. awake is how late it knows the program's clock to be.
	used, awake time.Duration
	underWay    []useUnderWay
	accessed    vm.Access // by a Use that has a Site
	// checked says that a check point has been passed since the last pause, and begins that a line has begun.
	checked, begins bool
	// using is true during the director's Use, and hasUsed if there has been one since the last place for a switch.
	using, hasUsed bool
	// innerLocks counts those of the library's own that it holds.
	innerLocks int
}

// MaxTurns bounds a run's work, in turns of the countdown loop. It is below the model's limit, since a search needs many runs.
const MaxTurns = 250_000_000

// hurryBudget is how long a thread that hurries runs between two pauses.
const hurryBudget = 100 * time.Microsecond

// stopped is the panic that takes a thread out of the machine once the run is over.
type stopped struct{}

// Run returns the run that the thread is part of.
func (t *Thread) Run() *Run { return t.run }

func (t *Thread) live() {
	defer func() {
		if failure := recover(); failure != nil && failure != (stopped{}) {
			panic(failure)
		}
	}()
	t.enter()
	t.body(t)
	t.Ended = true
	t.choose()
}

func (t *Thread) runMain() {
	uncaught := t.execute(t.Python.RunMain(t.run.machine.program.Code))
	code := 0
	_ = t.execute(t.Python.Run(func() { code = system.Shutdown(&t.Python.Thread, uncaught) }))
	t.exit(code)
}

func (t *Thread) runChild() {
	_ = t.execute(t.Python.Run(func() { system.RunThread(&t.Python.Thread, t.handle) }))
	t.offerSwitch()
	t.open(t.life)
}

// execute returns the uncaught exception of some Python. At a refusal or a limit it ends the run, and does not return.
func (t *Thread) execute(err error) *object.Exception {
	raised, isException := errors.AsType[*object.Exception](err)
	if err == nil || isException {
		return raised
	}
	if limit, isLimit := errors.AsType[*object.Limit](err); isLimit {
		t.run.Limit = program.LimitName(limit, t.Python.Limits)
	} else {
		t.run.Err = program.Fault(err)
	}
	t.endRun()
	return nil
}

// endRun leaves every thread where it stands, and does not return.
func (t *Thread) endRun() {
	t.settle()
	t.run.next = nil
	t.suspend()
}

// retire ends a thread in the midst of its Python, and does not return.
func (t *Thread) retire() {
	t.Ended = true
	t.Yield()
}

func (t *Thread) suspend() {
	t.coroutine.yield(struct{}{})
	if t.run.over {
		t.Python.Watch(nil)
		panic(stopped{})
	}
}

// Yield asks the director for the next thread, and returns when that is this one.
func (t *Thread) Yield() {
	if !t.choose() {
		t.suspend()
	}
	t.enter()
}

// choose reports whether the thread goes on.
func (t *Thread) choose() bool {
	r := t.run
	t.settle()
	r.next = r.director.Next(r)
	goesOn := r.next == t
	if !goesOn && r.next != nil {
		r.switches++
	}
	if t.Blocked() || t.Stuck() {
		t.leave(trace.Sync)
	} else if t.Ended || !goesOn && r.next != nil {
		t.leave(trace.Python)
	}
	return goesOn
}

func (t *Thread) leave(activity trace.Activity) {
	r := t.run
	if r.Observer != nil && r.shown == t {
		t.settle()
		r.shown = nil
		r.Observer.Leave(t, activity)
	}
}

func (t *Thread) enter() {
	t.show()
	t.grant()
}

func (t *Thread) show() {
	r := t.run
	if r.Observer != nil && r.shown != t {
		r.shown = t
		r.Observer.Enter(t)
	}
}

// settle counts the time that the machine has used.
func (t *Thread) settle() {
	nanoseconds, _ := t.Python.Used()
	used, r := time.Duration(nanoseconds), t.run
	t.used += used
	r.Used += used
	if r.Observer != nil {
		r.Observer.Spend(used)
	}
}

// Hurry says whether the thread runs at full speed, with its uses of data unseen.
func (t *Thread) Hurry(hurries bool) {
	t.hurries = hurries
	t.Python.Watch(nil) // so that it goes on alike whether or not an observer had it watched
	t.grant()
}

// IsCareful reports whether all that the thread does is seen, and counted in At.
func (t *Thread) IsCareful() bool { return !t.hurries && !t.run.Alone() }

// grant gives a careful thread no budget, so that it comes back at every check point.
func (t *Thread) grant() {
	r := t.run
	budget, watched := hurryBudget, false
	if r.Observer != nil {
		t.settle()
		watched = r.Observer.Watches(t)
	}
	if t.IsCareful() {
		budget, watched = 0, true
	} else {
		t.change()
		t.underWay = t.underWay[:0]
	}
	t.Python.Grant(int64(budget), object.Unlimited)
	if watched {
		t.Python.Watch(watcher{t})
	} else {
		t.Python.Watch(nil)
	}
}

func (t *Thread) check() {
	switch {
	case !t.IsCareful():
		t.checkWork()
		if !t.run.Alone() {
			t.pause(true)
		}
		t.grant()
	case t.Python.InLibrary():
		t.offerSwitch()
	default:
		t.checked = true // It pauses before its next instruction, where a person expects to see it.
	}
}

func (t *Thread) checkWork() {
	t.settle()
	r := t.run
	if int64(r.Used) > MaxTurns/1000*r.machine.program.Countdown {
		r.Limit = words.New("program.limit_on_line", words.New("program.work_limit", MaxTurns), t.Python.Line())
		t.endRun()
	}
}

// offerSwitch is a place for a switch within a library or a built-in. It is put off while the library holds a
// lock of its own, since whatever another thread could do there it can do just before or after, and in what CPython does in C.
func (t *Thread) offerSwitch() {
	if t.Python.InLibrary() && (t.innerLocks > 0 || strings.HasPrefix(t.Python.Code().QualifiedName, "SimpleQueue.")) {
		t.checked = true
		return
	}
	t.pauseWithin(true)
}

func (t *Thread) pauseWithin(canSwitch bool) {
	if t.IsCareful() && !t.Python.IsFree() {
		t.At.Inner++
		t.pause(canSwitch)
	}
}

func (t *Thread) pause(canSwitch bool) {
	const checkEvery = 1 << 12
	r := t.run
	r.Pauses++
	if r.Pauses%checkEvery == 0 {
		t.checkWork()
	}
	t.CanSwitch, t.checked = canSwitch, false
	r.director.Pause(t)
	if canSwitch {
		t.hasUsed, t.Idle = false, false
		t.useAgain(t.Python.Depth - 1)
	}
}

// Blocked reports whether the thread waits for another.
func (t *Thread) Blocked() bool {
	return t.using && t.Use.Waits() && t.run.Places[t.Use.Place].Closed
}

// CanRun is true too of a thread that is Blocked, if its timeout can expire.
func (t *Thread) CanRun() bool {
	return t.Started && !t.Ended && !t.Stuck() && (!t.Blocked() || t.Use.Timeout != system.Forever)
}

// Due is when the thread would go on if time counted. It gives the order that a person expects.
func (t *Thread) Due() time.Duration {
	due := t.Slept + t.used.Truncate(timeSlice)
	if t.Blocked() {
		due += t.Use.Timeout
	}
	return due
}

// timeSlice is how long a thread computes before it counts as later than the others.
const timeSlice = 250 * time.Millisecond

// Earliest returns the first of some threads to be Due, or nil. Of equals it prefers current, and then the oldest.
func Earliest(threads []*Thread, current *Thread, among func(*Thread) bool) (earliest *Thread) {
	for _, t := range threads {
		if among(t) && (earliest == nil || t.Due() < earliest.Due() || t == current && t.Due() == earliest.Due()) {
			earliest = t
		}
	}
	return earliest
}
