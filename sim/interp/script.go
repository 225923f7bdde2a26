package interp

import (
	"errors"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/sim/program"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A script is the run of an experiment that is a Python program. Its threads, locks and
// output come into being as it goes, so it keeps adding to the Meta.
type script struct {
	*Program
	simulator Simulator
	source    *program.Program
	// processes are those that have a machine, and byPID has them all.
	processes []*process
	byPID     map[int]*process
	// sharedBytes is the memory of pipes and the like. counting is true during a count of all the memory.
	sharedBytes int64
	counting    bool
	// worked is the picoseconds of all processes, against the limit.
	worked int64

	console     trace.Console
	outputBytes int
	stacks      trace.StackTable
	functions   map[*compile.Code]int32
	waitIDs     map[string]int32
	standIns    map[string]*standIn
	noted       map[words.ID]bool

	threadNames, laneNames nameSet
	// changed is true if the Meta has, since it was last described with that many threads.
	changed          bool
	describedThreads int

	watcher Watcher

	signalsSent   int
	signalNumbers map[int32]int // of those that are pending
}

// A process is one machine of a script, with its own modules and globals.
type process struct {
	script      *script
	machine     *vm.Machine
	interpreter *interpreter
	sub         string // see spec.Member
	main        *host
	platform    system.Platform
	// id is its PID, or for a subinterpreter the number that goes in place of one.
	id      int
	running int // threads
	pipes   []heldPipe
	offspring

	lines []*cacheLine

	alarm  *alarm
	alarms int // with those that were replaced, and have yet to run out
}

func (p *Program) loadScript() error {
	simulator, ok := p.engine.(Simulator)
	if !ok {
		return errors.New("only a simulator can run a Python program")
	}
	source, err := program.Load(p.experiment, p.speed)
	if err != nil {
		return err
	}
	p.script = &script{
		Program: p, simulator: simulator, source: source, changed: true,
		functions: map[*compile.Code]int32{}, waitIDs: map[string]int32{}, signalNumbers: map[int32]int{}, byPID: map[int]*process{},
		threadNames: nameSet{"MainThread": 1}, laneNames: nameSet{}, noted: map[words.ID]bool{},
		standIns: map[string]*standIn{},
	}
	if p.experiment.Schedule != "" {
		p.script.console.Chosen, p.meta.Cores = true, 1
		p.script.note("schedule.chosen")
	}
	first := p.script.newProcess()
	first.machine = vm.New(p.script.config(first))
	p.script.enrol(first, spec.Place{Name: "main"})
	first.main = first.newHost(&spec.Thread{Name: "MainThread", Priority: spec.Normal, Main: true}, runMain)
	if p.experiment.Duration == 0 {
		p.engine.At(spec.MaxProgramTime, func() { p.exceed(words.New("program.time_limit")) })
	}
	return nil
}

// newProcess returns one that has yet to get its machine, and to be enrolled. Its id is made of its first thread's.
func (s *script) newProcess() *process {
	p := &process{script: s, id: s.source.Platform.PID + len(s.threads), platform: s.source.Platform}
	p.platform.PID = p.id
	return p
}

// config describes the machine of a process.
func (s *script) config(p *process) vm.Config {
	config := s.source.Config()
	config.Host, config.Races = p, p
	return config
}

// enrol gives a process its GIL, and its part in the run's limits.
func (s *script) enrol(p *process, place spec.Place) {
	p.interpreter = s.addInterpreter(place)
	p.machine.Worked, p.machine.WhileCounting = &s.worked, s.pulse
	p.machine.Entropy = s.source.Entropy() + int64(len(s.threads))
	if len(s.threads) > 0 {
		s.missRaces() // Those in memory that processes share.
	}
	s.processes, s.byPID[p.id] = append(s.processes, p), p
}

// note says a thing once.
func (s *script) note(id words.ID, values ...any) {
	if !s.noted[id] {
		s.noted[id], s.changed = true, true
		s.meta.Notes.Add(trace.Remark, id, values...)
	}
}

func (s *script) noteDivision(p *process) {
	if p.machine.IntDivision > 0 {
		s.note("program.int_division", p.machine.IntDivision)
	}
}

func (s *script) exit(code int) { s.console.ExitCode, s.changed = &code, true }

// ending is how a run ends whose last thread has. The script may be nil.
func (s *script) ending() trace.Ending {
	if s != nil && s.console.ExitCode != nil && *s.console.ExitCode == system.KilledBy(system.Interrupt) {
		return trace.Interrupted
	}
	return trace.Finished
}

// NewMeta returns a fresh description if the last is out of date, as it can be only for a Python program, and otherwise nil.
func (p *Program) NewMeta() *trace.Meta {
	s := p.script
	if s == nil {
		return nil
	}
	for _, p := range s.processes {
		s.noteDivision(p)
	}
	if !s.changed {
		return nil
	}
	s.changed, s.describedThreads = false, len(p.meta.Threads)
	meta := *p.meta
	meta.Console, meta.Functions, meta.Stacks = new(s.console), s.stacks.Functions, s.stacks.Stacks
	return &meta
}

// bytes estimates the memory of the machines and their threads.
func (s *script) bytes() int64 {
	const threadBytes, machineBytes = 24 << 10, 256 << 10
	return s.heapBytes() + int64(s.alive.Load())*threadBytes + int64(len(s.processes)-1)*machineBytes
}
