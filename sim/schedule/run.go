package schedule

import (
	"time"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/program"
	"gilscope/trace"
)

// A Director chooses the order of a run. To switch, it calls Thread.Yield from Pause or Use.
type Director interface {
	// Pause is called before each of the program's instructions, and wherever else the thread
	// CanSwitch. For a thread that hurries it is called only now and then, and for one that is Alone never.
	Pause(t *Thread)
	// Use is called before the thread's Use. If the thread is still Blocked when it returns, its timeout expires.
	Use(t *Thread)
	// Next returns the thread to run, after one has yielded or ended. nil ends the run.
	Next(r *Run) *Thread
}

// An Observer draws a run. It changes nothing in it.
type Observer interface {
	// Begin is told of a thread that has been started, and Rename of a later name.
	Begin(t *Thread, options system.StartOptions)
	Rename(t *Thread)
	// Enter is called before a thread runs, and Leave when it stops for an activity. It is Python for one that could go on.
	Enter(t *Thread)
	Leave(t *Thread, activity trace.Activity)
	// Spend lets time pass.
	Spend(d time.Duration)
	// Watches is asked whenever a thread that hurries goes on, and reports whether to be told of its lines and accesses.
	Watches(t *Thread) bool
	Line(t *Thread, line int)
	Access(t *Thread, access *vm.Access)

	// Lock is told that the thread has taken or freed one.
	Lock(t *Thread, l *system.Lock, taken bool)
	Measure(t *Thread, g *system.Gauge, size int64)
	Write(t *Thread, output system.Output)
	StandIn(t *Thread, name, kind string)
}

// Options are those of one run.
type Options struct {
	Observer Observer
	// Skew is added to the program's clock at each reading, which shows what depends on it.
	Skew time.Duration
}

// A Run is a program under way, or as it was left.
type Run struct {
	Threads []*Thread
	Places  []Place

	// Stdout and Stderr are the output, without tracebacks.
	Stdout, Stderr []byte
	// Raised is the first uncaught exception, if there was one.
	Raised *Raised
	// Exited is true once the process has, with ExitCode. A director may run other threads on, but they print nothing.
	Exited   bool
	ExitCode int
	// Limit names the limit that cut the run short, if one did.
	Limit words.Message
	// Err is a refusal, a fault in the schedule, or the machine's Pulse's.
	Err error

	// Expired is the first thread whose timeout has, on the line ExpiredOn.
	Expired   *Thread
	ExpiredOn int
	ReadClock bool
	// Used is the simulated time of all threads. Pauses and Uses count the calls of the director.
	Used         time.Duration
	Pauses, Uses int

	machine  *Machine
	director Director
	Options
	places map[object.Value]int
	next   *Thread
	over   bool
	// unjoined counts the threads that the main one has made, and not yet seen end.
	unjoined int
	// clock is the program's. shown is the thread that the observer was last told runs.
	clock time.Duration
	shown *Thread
	// world changes whenever anything does that a loop could wait for, and switches whenever another thread runs.
	world          state
	switches       int
	writes, bytes  int
	switchInterval time.Duration
	checkInterval  int
}

// Raised is an uncaught exception.
type Raised struct {
	Thread *Thread
	Line   int
	// Text is the traceback's last line, such as "AssertionError: overdrawn".
	Text string
}

func (r *Run) reset(m *Machine, director Director, options Options) {
	if r.places == nil {
		r.places = map[object.Value]int{}
	}
	clear(r.places)
	*r = Run{
		machine: m, director: director, Options: options, places: r.places,
		Threads: r.Threads[:0], Places: append(r.Places[:0], fixedPlaces[:]...), Stdout: r.Stdout[:0], Stderr: r.Stderr[:0],
		switchInterval: m.program.Platform.SwitchInterval, checkInterval: m.program.Platform.CheckInterval,
	}
}

// Alone reports whether the main thread knows itself to be the only one. There is then nothing to choose, or to watch.
func (r *Run) Alone() bool { return r.unjoined == 0 }

// HasHandovers is true of the versions that take a free lock without a place for a switch.
func (r *Run) HasHandovers() bool {
	p := r.machine.program
	return p.Code.Dialect != compile.Python27 && !p.Platform.FreeThreaded
}

// Switches counts the times that another thread has run.
func (r *Run) Switches() int { return r.switches }

// Stalled reports whether the run has ended with threads that can never go on.
func (r *Run) Stalled() bool {
	if r.Exited || !r.Limit.IsZero() {
		return false
	}
	for _, t := range r.Threads {
		if t.CanRun() {
			return false
		}
	}
	return true
}

func (r *Run) addThread(handle *system.Handle, body func(*Thread)) *Thread {
	c := r.machine.coroutine(len(r.Threads))
	t, python := &c.thread, c.thread.Python
	*t = Thread{ID: len(r.Threads), Python: python, run: r, handle: handle, body: body, coroutine: c, underWay: t.underWay[:0]}
	python.Renew()
	python.Host = t
	t.life = r.addPlace(Place{Closed: true, Thread: t})
	r.Threads = append(r.Threads, t)
	return t
}

func (r *Run) begin(t *Thread, options system.StartOptions) {
	t.Name, t.daemon, t.Started = program.ShortName(options.Name), options.Daemon, true
	if r.Observer != nil {
		r.Observer.Begin(t, options)
	}
}
