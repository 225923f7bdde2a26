package spec

import "time"

// Format is the version of the experiment format that this release writes.
const Format = 1

// The limits on what comes from outside.
const (
	// MaxBytes limits an experiment's text, and what its aliases or its link expand to.
	MaxBytes = 1 << 20
	// MaxLinkBytes limits a link.
	MaxLinkBytes = 64 << 10
	// MaxProgramBytes limits the text of a Python program.
	MaxProgramBytes = 128 << 10
	// MaxValues limits the values of an experiment once YAML aliases are expanded.
	MaxValues = 200_000
	// MaxValueBytes limits one key or value.
	MaxValueBytes = 1024
	// MaxNesting limits how deep steps lie within steps.
	MaxNesting = 16
	// MaxSteps limits the steps as written, however often they run.
	MaxSteps = 20_000
	// MaxStateful limits the sometimes and reference steps, counted once for each
	// thread that has them, and the mutex steps of threads with a process each,
	// since each of those may need state of its own.
	MaxStateful = 100_000
	// MaxEntries limits every list and table other than threads and steps.
	MaxEntries    = 1024
	MaxThreads    = 4096
	MaxCores      = 256
	MaxTasks      = 100_000
	MaxNameLength = 64
	MaxRate       = 10_000_000
	// MaxCount and MaxDuration keep a step's cost in nanoseconds well within int64.
	MaxCount    = 1_000_000_000_000
	MaxDuration = Duration(24 * time.Hour)
	// MaxInteger is the largest that survives a trip through JavaScript.
	MaxInteger = 1<<53 - 1
)

// The limits on the run of a Python program, beside MaxThreads and the virtual machine's own.
const (
	MaxOutputBytes = 1 << 20
	MaxOutputLines = 20_000
	// MaxProgramTurns limits its work, counted in turns of the countdown loop so that it is the same on every machine.
	MaxProgramTurns = 1_500_000_000
	// MaxProgramTime ends a program whose experiment has no duration.
	MaxProgramTime = time.Hour
)
