package spec

import (
	"fmt"
	"strings"

	"gilscope/python/compile"
)

// Design is the kind of lock that guards an interpreter.
type Design uint8

// The designs.
const (
	NoLock Design = iota
	TickLock
	TimedLock
	PriorityLock
)

// Counting is how an interpreter keeps reference counts.
type Counting uint8

// The ways of counting.
const (
	PlainCounts  Counting = iota // a load and a store, which only a GIL makes safe
	AtomicCounts                 // one atomic instruction
	NoCounts                     // only the collector frees objects
)

// CheckPoints says where running bytecode can be interrupted, besides at calls.
type CheckPoints uint8

// The sets of check points. Each includes those after it.
const (
	AtInstructions CheckPoints = iota // after most, so between the load and the store of `x += 1`
	AtTakenJumps                      // where an `if` skips its body
	AtLoops                           // at a jump back
)

// Locking is how a threading.Lock behaves.
type Locking uint8

// The kinds of threading.Lock.
const (
	// Python2Locks always release the GIL, even when they are free, ignore
	// signals, and turn a timed wait into a series of sleeps.
	Python2Locks Locking = iota
	// SemaphoreLocks wake a waiter but reserve nothing for it.
	SemaphoreLocks
	// HandOverLocks pass straight to a thread that has waited for more than a millisecond.
	HandOverLocks
	// SpinningLocks do that too, and spin briefly before they sleep.
	SpinningLocks
)

// ZeroSleep is what time.sleep(0) does while it is without the GIL.
type ZeroSleep uint8

// The kinds of sleep(0).
const (
	SleepReturns ZeroSleep = iota // one system call
	SleepBlocks                   // it waits out the timer slack
)

// Collection is when a collection that has fallen due runs.
type Collection uint8

// The times of a collection.
const (
	InAllocation Collection = iota
	AtCheckPoint
)

// Isolation is what a subinterpreter has of its process's GIL.
type Isolation uint8

// The kinds of subinterpreter.
const (
	SharedGIL Isolation = iota
	OwnGIL              // or none, where there is no GIL
)

// StartMethod is how multiprocessing starts a process.
type StartMethod string

// The start methods.
const (
	Fork       StartMethod = "fork"       // a copy of the parent
	ForkServer StartMethod = "forkserver" // a copy of a server, which the first start launches
	Spawn      StartMethod = "spawn"      // a new interpreter
)

// Behaviour is how an interpreter differs from the others. Every field is a fact
// about the real one; nothing here is fitted.
type Behaviour struct {
	Design    Design
	Checks    CheckPoints
	Locking   Locking
	ZeroSleep ZeroSleep
	// YoungThreshold is the net number of allocations that starts the collector.
	YoungThreshold int64
	Collection     Collection

	Subinterpreters Isolation
	// LinuxStart and MacStart are the default start methods.
	LinuxStart, MacStart StartMethod
	Counting             Counting
	Dialect              compile.Dialect
	// SpeedOf is the profile whose costs this one uses.
	SpeedOf Profile
}

// behaviours is the table of docs/evidence/model.md. Its entries name no fields, so that
// one which leaves a fact out does not compile.
var behaviours = map[Profile]Behaviour{
	Python27: {
		TickLock, AtInstructions, Python2Locks, SleepReturns, 700, InAllocation,
		SharedGIL, Fork, Fork, PlainCounts, compile.Python27, Python27,
	},
	Python37: {
		TimedLock, AtInstructions, SemaphoreLocks, SleepReturns, 700, InAllocation,
		SharedGIL, Fork, Fork, PlainCounts, compile.Python39, Python39,
	},
	Python39: {
		TimedLock, AtInstructions, SemaphoreLocks, SleepReturns, 700, InAllocation,
		SharedGIL, Fork, Spawn, PlainCounts, compile.Python39, Python39,
	},
	Python310: {
		TimedLock, AtTakenJumps, SemaphoreLocks, SleepReturns, 700, InAllocation,
		SharedGIL, Fork, Spawn, PlainCounts, compile.Python310, Python313,
	},
	Python311: {
		TimedLock, AtLoops, SemaphoreLocks, SleepBlocks, 700, InAllocation,
		SharedGIL, Fork, Spawn, PlainCounts, compile.Python311, Python313,
	},
	Python312: {
		TimedLock, AtLoops, SemaphoreLocks, SleepBlocks, 700, AtCheckPoint,
		OwnGIL, Fork, Spawn, PlainCounts, compile.Python312, Python313,
	},
	Python3130: {
		TimedLock, AtLoops, SemaphoreLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, PlainCounts, compile.Python313, Python313,
	},
	Python313: {
		TimedLock, AtLoops, HandOverLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, PlainCounts, compile.Python313, Python313,
	},
	Python314: {
		TimedLock, AtLoops, HandOverLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, ForkServer, Spawn, PlainCounts, compile.Python314, Python313,
	},
	Python315: {
		TimedLock, AtLoops, HandOverLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, ForkServer, Spawn, PlainCounts, compile.Python315, Python313,
	},
	Python3130t: {
		NoLock, AtLoops, SemaphoreLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, AtomicCounts, compile.Python313, Python314t,
	},
	Python313t: {
		NoLock, AtLoops, SpinningLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, AtomicCounts, compile.Python313, Python314t,
	},
	Python314t: {
		NoLock, AtLoops, SpinningLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, ForkServer, Spawn, AtomicCounts, compile.Python314, Python314t,
	},
	Python315t: {
		NoLock, AtLoops, SpinningLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, ForkServer, Spawn, AtomicCounts, compile.Python315, Python314t,
	},
	// A sketch, whose nursery has an arbitrary size.
	Jython: {
		NoLock, AtLoops, SpinningLocks, SleepBlocks, 100_000, AtCheckPoint,
		OwnGIL, Fork, Spawn, NoCounts, compile.Python27, Python314t,
	},
	PriorityGIL: {
		PriorityLock, AtLoops, HandOverLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, PlainCounts, compile.Python313, Python313,
	},
	Unsafe: {
		NoLock, AtLoops, HandOverLocks, SleepBlocks, 2000, AtCheckPoint,
		OwnGIL, Fork, Spawn, PlainCounts, compile.Python313, Python313,
	},
}

// Behaviour describes the interpreter of this profile, which must be one of Profiles.
func (p Profile) Behaviour() Behaviour {
	behaviour, ok := behaviours[p]
	if !ok {
		panic(fmt.Sprintf("spec: the profile %q has no behaviour", p))
	}
	return behaviour
}

// Behaviour describes the experiment's interpreter.
func (e *Experiment) Behaviour() Behaviour { return e.Profile().Behaviour() }

// ProcessStart returns the start method that applies: the experiment's own, or
// else the default of its version on its machine. Before 3.4, Python can only fork.
func (e *Experiment) ProcessStart() StartMethod {
	minor := e.Python + "."
	onlyForks := e.Profile() == Python27 || strings.HasPrefix(minor, "3.2.") || strings.HasPrefix(minor, "3.3.")
	switch {
	case e.StartMethod != "" && !onlyForks:
		return e.StartMethod
	case e.Machine == "mac-2009":
		return e.Behaviour().MacStart
	}
	return e.Behaviour().LinuxStart
}
