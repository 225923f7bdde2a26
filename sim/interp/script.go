package interp

import (
	"errors"
	"time"

	"gilscope/internal/words"
	"gilscope/python"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/syntax"
	"gilscope/python/vm"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A script is the run of an experiment that is a Python program. Its threads, locks and
// output come into being as it goes, so it keeps adding to the Meta.
type script struct {
	*Program
	simulator Simulator
	code      *compile.Code
	// processes are those that have a machine, and byPID has them all.
	processes []*process
	byPID     map[int]*process
	// sharedBytes is the memory of pipes and the like. counting is true during a count of all the memory.
	sharedBytes int64
	counting    bool
	// countdown is the picoseconds of a turn of that loop. worked is those of all processes, against the limit.
	countdown, worked int64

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

// The picoseconds of a turn of the countdown loop between which the machine's costs keep their proportions.
const fastestTurn, slowestTurn = 1000, 1_000_000

// programFile is what a traceback calls every program.
const programFile = "program.py"

// Compile compiles an experiment's program for its version. Every error is a *spec.Error.
func Compile(e *spec.Experiment) (*compile.Code, error) {
	code, err := compile.Compile(programFile, string(e.Program), e.Behaviour().Dialect)
	if err != nil {
		return nil, programError(err)
	}
	return code, nil
}

// programError places a syntax error or a refusal.
func programError(err error) error {
	fault := &spec.Error{Path: "program", InProgram: true, Cause: words.Plain(err)}
	if cause, ok := errors.AsType[*syntax.Error](err); ok {
		fault.Line, fault.Column, fault.Cause = cause.Line, cause.Column, cause.Message
		if cause.Type != "" {
			fault.Cause = words.New("words.about", cause.Type, cause.Message)
		}
	}
	if cause, ok := errors.AsType[*object.Refusal](err); ok {
		fault.Line, fault.Cause = cause.Line, words.New("program.unsupported", cause.Feature)
		switch cause.Need {
		case object.NeedsSteps:
			fault.Call, fault.Cause = cause.Feature, words.New("program.unknown_call", cause.Feature)
		case object.NeedsValue:
			fault.Cause = words.New("program.unknown_value", cause.Feature)
		case object.NeedsSupport:
		}
	}
	return fault
}

func (p *Program) loadScript() error {
	simulator, ok := p.engine.(Simulator)
	if !ok {
		return errors.New("only a simulator can run a Python program")
	}
	code, err := Compile(p.experiment)
	if err != nil {
		return err
	}
	p.script = &script{
		Program: p, simulator: simulator, code: code, changed: true,
		countdown: min(max(int64(p.speed.Countdown), fastestTurn), slowestTurn),
		functions: map[*compile.Code]int32{}, waitIDs: map[string]int32{}, signalNumbers: map[int32]int{}, byPID: map[int]*process{},
		threadNames: nameSet{"MainThread": 1}, laneNames: nameSet{}, noted: map[words.ID]bool{},
		standIns: map[string]*standIn{},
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
	const firstPID = 4000
	e := s.experiment
	p := &process{script: s, id: firstPID + len(s.threads)}
	p.platform = system.Platform{
		FreeThreaded: s.behaviour.Design == spec.NoLock, System: "linux", Cores: e.Cores, PID: p.id, ParentPID: firstPID - 1,
		SwitchInterval: time.Duration(e.SwitchInterval), CheckInterval: e.CheckInterval,
		StartMethod: string(e.ProcessStart()), Program: s.code,
	}
	p.platform.Major, p.platform.Minor, p.platform.Micro = e.Release()
	if e.Machine == "mac-2009" {
		p.platform.System = "darwin"
	}
	return p
}

// config describes the machine of a process.
func (s *script) config(p *process) vm.Config {
	natives := system.Modules()
	natives["_calls"] = callsModule
	limits := object.DefaultLimits
	limits.Work = spec.MaxProgramTurns / 1000 * s.countdown
	return python.Complete(vm.Config{
		Dialect: s.code.Dialect, FreeThreaded: p.platform.FreeThreaded, Countdown: s.countdown, Limits: limits, Host: p, Races: p,
		File: programFile, Source: string(s.experiment.Program), Builtins: system.Builtins(), Natives: natives, Missing: s.missingModule,
	})
}

// enrol gives a process its GIL, and its part in the run's limits.
func (s *script) enrol(p *process, place spec.Place) {
	p.interpreter = s.addInterpreter(place)
	p.machine.Worked, p.machine.WhileCounting = &s.worked, s.pulse
	p.machine.Entropy = (s.experiment.Seed-1)*spec.MaxThreads + int64(len(s.threads))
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

func limitName(limit *object.Limit) words.Message {
	limits := object.DefaultLimits
	var name words.Message
	switch limit.Kind {
	case object.WorkLimit:
		name = words.New("program.work_limit", spec.MaxProgramTurns)
	case object.MemoryLimit:
		name = words.New("program.memory_limit", limits.Memory>>20)
	case object.StringLimit:
		name = words.New("program.string_limit", limits.StringBytes>>20)
	case object.IntLimit:
		name = words.New("program.int_limit", limits.IntBits)
	case object.OutputLimit:
		name = words.New("program.output_limit", spec.MaxOutputLines, spec.MaxOutputBytes>>20)
	case object.ThreadLimit:
		name = words.New("program.thread_limit", spec.MaxThreads)
	}
	if limit.Line > 0 {
		return words.New("program.limit_on_line", name, limit.Line)
	}
	return name
}
