// Package program makes an experiment's Python program ready to run, whoever schedules it:
// the simulated kernel, or a chosen schedule.
package program

import (
	"errors"
	"slices"
	"time"

	"gilscope/internal/words"
	"gilscope/python"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/syntax"
	"gilscope/python/vm"
	"gilscope/sim/spec"
)

// A Program never changes, so runs may share it.
type Program struct {
	Experiment *spec.Experiment
	Code       *compile.Code
	// Platform is that of the first process.
	Platform system.Platform
	// Countdown is the picoseconds of a turn of that loop.
	Countdown int64

	aliases [][]string // each match of importedAs
}

// The picoseconds of a turn of the countdown loop between which the machine's costs keep their proportions.
const fastestTurn, slowestTurn = 1000, 1_000_000

// Load compiles an experiment's program for an interpreter of that speed. Every error is a *spec.Error.
func Load(e *spec.Experiment, speed spec.Speed) (*Program, error) {
	const firstPID = 4000
	code, err := Compile(e)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Experiment: e, Code: code, Countdown: min(max(int64(speed.Countdown), fastestTurn), slowestTurn),
		aliases: importedAs.FindAllStringSubmatch(string(e.Program), -1),
	}
	p.Platform = system.Platform{
		FreeThreaded: e.Behaviour().Design == spec.NoLock, System: "linux", Cores: e.Cores, PID: firstPID, ParentPID: firstPID - 1,
		SwitchInterval: time.Duration(e.SwitchInterval), CheckInterval: e.CheckInterval,
		StartMethod: string(e.ProcessStart()), Program: code,
	}
	p.Platform.Major, p.Platform.Minor, p.Platform.Micro = e.Release()
	if e.Machine == "mac-2009" {
		p.Platform.System = "darwin"
	}
	return p, nil
}

// Config describes a machine that has yet to get its host.
func (p *Program) Config() vm.Config {
	natives := system.Modules()
	natives["_calls"] = callsModule
	limits := object.DefaultLimits
	limits.Work = spec.MaxProgramTurns / 1000 * p.Countdown
	return python.Complete(vm.Config{
		Dialect: p.Code.Dialect, FreeThreaded: p.Platform.FreeThreaded, Countdown: p.Countdown, Limits: limits,
		File: File, Source: string(p.Experiment.Program), Builtins: system.Builtins(), Natives: natives, Missing: p.missingModule,
	})
}

// Entropy is that of the first process's heap.
func (p *Program) Entropy() int64 { return (p.Experiment.Seed - 1) * spec.MaxThreads }

// File is what a traceback calls every program.
const File = "program.py"

// Compile compiles an experiment's program for its version. Every error is a *spec.Error.
func Compile(e *spec.Experiment) (*compile.Code, error) {
	code, err := compile.Compile(File, string(e.Program), e.Behaviour().Dialect)
	if err != nil {
		return nil, Fault(err)
	}
	return code, nil
}

// Fault places a syntax error or a refusal.
func Fault(err error) error {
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
		case object.NeedsKernel:
			fault.Cause = words.New("schedule.unsupported", cause.Feature)
		case object.NeedsSupport:
		}
	}
	return fault
}

// LimitName names one of the limits.
func LimitName(limit *object.Limit, limits object.Limits) words.Message {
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

// Imports reports whether the program's top level imports a module.
func (p *Program) Imports(module string) bool {
	return slices.ContainsFunc(p.Code.Instructions, func(in compile.Instruction) bool {
		return in.Op == compile.Import && p.Code.Names[in.Arg] == module
	})
}
