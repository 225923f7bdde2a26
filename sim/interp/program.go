package interp

import (
	"sync"
	"sync/atomic"
	"time"

	"gilscope/gil"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A Program is an experiment made ready to run, once, on an engine.
type Program struct {
	engine     Engine
	experiment *spec.Experiment
	behaviour  spec.Behaviour
	machine    spec.Machine
	speed      spec.Speed
	meta       *trace.Meta
	script     *script // nil for an experiment of steps

	interpreters []*interpreter
	spaces       map[spaceKey]*objectSpace
	threads      []*thread
	groups       map[string][]*thread
	main         *thread // nil if every thread is in another process or a subinterpreter

	locks    map[lockKey]*lock
	queues   map[string]*queue
	sockets  map[string]*socket
	counters map[string]*counter
	objects  map[objectKey]*sharedObject

	// mu guards the bookkeeping of locks, queues, sockets and heaps. It
	// stands for nothing in CPython, and is never held while time passes.
	mu      sync.Mutex
	signals signals
	backlog backlog
	needed  atomic.Int32 // live threads that are not daemons
	alive   atomic.Int32
	failure atomic.Pointer[error]
	// hasForkServer is true once a start has launched one.
	hasForkServer atomic.Bool
}

// An interpreter has a GIL or, without one, a world that its collector can stop.
type interpreter struct {
	id       int32
	place    spec.Place
	threads  []*thread
	gil      gil.Lock
	tick     *gil.Tick // the same lock, if it is of that kind
	lastCore int       // where the GIL was last held
	world    world
	heap     heap
	// threaded is false while a program's first thread is alone in it. Python 2
	// makes no checks until then, because it has not yet made its GIL.
	threaded atomic.Bool
	booted   atomic.Bool
	// frozenBy is the thread, if any, that waits for a C mutex with the GIL held.
	frozenBy atomic.Pointer[thread]
}

// An objectSpace is where a thread's objects live: a process's main interpreter, or a
// subinterpreter. Before 3.12 all those of a process share one GIL, and so one
// interpreter of the type above.
type objectSpace struct {
	spaceKey
	booted atomic.Bool
}

type spaceKey struct {
	process int
	sub     string
}

// New compiles an experiment for an engine whose costs are machine's.
func New(experiment *spec.Experiment, machine spec.Machine, engine Engine) (*Program, error) {
	profile := experiment.Profile()
	p := &Program{
		engine: engine, experiment: experiment, behaviour: profile.Behaviour(),
		machine: machine, speed: *machine.Speed(profile),
		meta:   &trace.Meta{Python: experiment.Python, Cores: experiment.Cores},
		spaces: map[spaceKey]*objectSpace{},
		groups: map[string][]*thread{}, locks: map[lockKey]*lock{}, queues: map[string]*queue{},
		sockets: map[string]*socket{}, counters: map[string]*counter{}, objects: map[objectKey]*sharedObject{},
	}
	if experiment.Program != "" {
		return p, p.loadScript()
	}
	layout := experiment.Layout()
	for _, place := range layout.Interpreters {
		p.addInterpreter(place)
	}
	for _, member := range layout.Members {
		p.addThread(&experiment.Threads[member.Group], member)
	}
	return p, p.compile()
}

func (p *Program) addInterpreter(place spec.Place) *interpreter {
	in := &interpreter{id: int32(len(p.interpreters)), place: place}
	info := trace.Interpreter{Name: place.Name, Process: place.Process}
	library := pthread.Library{Kernel: p.engine, GroupedSignals: p.machine.GroupedSignals}
	interval := time.Duration(p.experiment.SwitchInterval)
	switch p.behaviour.Design {
	case spec.TickLock:
		in.tick = gil.NewTick(library, p.experiment.CheckInterval)
		in.gil, info.Protocol, info.CheckInterval = in.tick, trace.TickGIL, p.experiment.CheckInterval
	case spec.TimedLock:
		in.gil, info.Protocol, info.SwitchInterval = gil.NewTimed(library, interval), trace.TimedGIL, trace.Time(interval)
	case spec.PriorityLock:
		in.gil, info.Protocol, info.SwitchInterval = gil.NewPriority(library, interval), trace.PriorityGIL, trace.Time(interval)
	case spec.NoLock:
		info.Protocol = trace.NoGIL
	}
	p.interpreters = append(p.interpreters, in)
	p.meta.Interpreters = append(p.meta.Interpreters, info)
	return in
}

func (p *Program) addThread(group *spec.Thread, member spec.Member) *thread {
	t := newThread(p, trace.ThreadID(len(p.threads)), group, p.interpreters[member.Interpreter])
	key := spaceKey{t.interpreter.place.Process, member.Sub}
	if p.spaces[key] == nil {
		p.spaces[key] = &objectSpace{spaceKey: key}
	}
	t.space = p.spaces[key]
	p.threads = append(p.threads, t)
	p.groups[group.Name] = append(p.groups[group.Name], t)
	t.interpreter.threads = append(t.interpreter.threads, t)
	if member.Main {
		p.main = t
	}
	p.meta.Threads = append(p.meta.Threads, trace.Thread{
		Name: member.Name, Group: group.Name, Interpreter: member.Interpreter,
		Priority: rank(group.Priority), Main: member.Main, Daemon: group.Daemon,
	})
	return t
}

func rank(priority spec.Priority) int {
	switch priority {
	case spec.Low:
		return -1
	case spec.High:
		return 1
	default:
		return 0
	}
}

// Meta describes the trace to come. The engine fills in what it alone knows.
func (p *Program) Meta() *trace.Meta { return p.meta }

// Start launches the threads that no step starts, and schedules whatever comes
// from outside. The engine calls it at time zero, as it would a function given to At.
func (p *Program) Start() {
	var first []*thread
	for _, t := range p.threads {
		if !t.startedByStep {
			first = append(first, t)
			t.register()
		}
	}
	for _, t := range first {
		t.cpu.Start()
	}
	for i := range p.experiment.Arrivals {
		p.scheduleArrivals(i)
	}
	p.scheduleSignals()
	p.watchForStall(false)
	d := p.experiment.Duration
	if d > 0 {
		p.engine.At(time.Duration(d), func() { p.engine.Stop(trace.TimeUp) })
	}
}

// Err is the error with which a step stopped the run, if one did.
func (p *Program) Err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (p *Program) fail(err error) {
	p.failure.CompareAndSwap(nil, &err)
	p.engine.Stop(trace.Interrupted)
}

// Progress estimates how much of the run is done, in thousandths. No thread may be executing.
func (p *Program) Progress() int64 {
	const whole = 1000
	var byTime, byWork, counted int64
	d := p.experiment.Duration
	if d > 0 {
		byTime = scale(whole, int64(p.engine.Now()), int64(d))
	}
	for _, t := range p.threads {
		if !t.group.Daemon && t.planned > 0 {
			byWork += scale(whole, int64(min(t.done, t.planned)), int64(t.planned))
			counted++
		}
	}
	return min(max(byTime, byWork/max(counted, 1)), whole)
}
