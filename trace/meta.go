package trace

// Origin says how far a trace's figures can be trusted. Every view shows it.
type Origin string

// The origins.
const (
	Simulated Origin = "simulated"
	Measured  Origin = "measured"
	Sampled   Origin = "sampled"
)

// Protocol is the kind of lock that guards an interpreter.
type Protocol string

// The protocols.
const (
	TickGIL     Protocol = "tick"
	TimedGIL    Protocol = "timed"
	PriorityGIL Protocol = "priority"
	NoGIL       Protocol = "none"
)

// Meta names everything that events refer to by number.
type Meta struct {
	Origin  Origin `json:"origin"`
	Engine  string `json:"engine"`
	Python  string `json:"python"`
	Machine string `json:"machine"`
	Cores   int    `json:"cores"`
	// CPUQuota, unless it is zero, is the processor time that the threads may use in each CPUPeriod.
	CPUQuota  Time `json:"cpu_quota_ns,omitempty"`
	CPUPeriod Time `json:"cpu_period_ns,omitempty"`
	// GILEnabledBy is the extension module whose import turned a free-threaded Python's GIL on.
	GILEnabledBy string `json:"gil_enabled_by,omitempty"`
	// Scheduled is true if the trace has Wake, OnCore, Preempt and Block events.
	Scheduled bool   `json:"scheduled"`
	Imported  Import `json:"imported,omitempty"`

	Interpreters []Interpreter     `json:"interpreters"`
	Threads      []Thread          `json:"threads"`
	Steps        []StepInfo        `json:"steps,omitempty"`
	Locks        []Lock            `json:"locks,omitempty"`
	Queues       []Queue           `json:"queues,omitempty"`
	Series       []Series          `json:"series,omitempty"`
	Counters     []Cell            `json:"counters,omitempty"`
	Objects      []Cell            `json:"objects,omitempty"`
	Instructions []InstructionInfo `json:"instructions,omitempty"`
	// Functions and Stacks only grow, and no entry of them changes.
	Functions []FunctionInfo `json:"functions,omitempty"`
	Stacks    []Stack        `json:"stacks,omitempty"`

	StandIns []StandIn `json:"stand_ins,omitempty"`
	// Console is nil unless the model ran a Python program.
	Console *Console `json:"console,omitempty"`

	// Program is the base name of the recorded program.
	Program string `json:"program,omitempty"`
	// UsableCores is how many of the Cores the recorded program was allowed at its start.
	UsableCores int `json:"usable_cores,omitempty"`
	// Offset is how much of a recording came before this trace, which a flight recorder saved.
	Offset Time `json:"offset_ns,omitempty"`
	// Probe is the version of the probe that recorded a program. The first one left it out.
	Probe int `json:"probe,omitempty"`
	// StackInterval is the usual time between Sample events, or zero if stacks were not sampled.
	StackInterval Time `json:"stack_interval_ns,omitempty"`
	// SampleInterval is the time between the samples of a Sampled trace.
	SampleInterval Time  `json:"sample_interval_ns,omitempty"`
	Notes          Notes `json:"notes,omitempty"`
	// Unrecorded names the Pythons that ran under the recorded command and are not in the trace.
	Unrecorded []string `json:"unrecorded,omitempty"`
	// Reported comes with the last Describe of a real interpreter's run of an experiment.
	Reported *Reported `json:"reported,omitempty"`
}

// Reported holds what a program counted for itself, because events for it
// would have slowed it down. Its lists follow the Meta's lists.
type Reported struct {
	Loops    []int64          `json:"loops,omitempty"`
	Counters []int64          `json:"counters,omitempty"`
	Series   []ReportedSeries `json:"series,omitempty"`
	Signals  []ReportedSignal `json:"signals,omitempty"`
}

// A ReportedSeries counts the finished jobs of a Series, and gives their latency.
type ReportedSeries struct {
	Finished int64 `json:"finished"`
	Missed   int64 `json:"missed"`
	P50      Time  `json:"p50_ns"`
	P99      Time  `json:"p99_ns"`
	Max      Time  `json:"max_ns"`
}

// A ReportedSignal is one that was handled.
type ReportedSignal struct {
	At    Time `json:"at_ns"`
	Delay Time `json:"delay_ns"`
}

// An Interpreter has at most one GIL, which events name by the interpreter's index.
type Interpreter struct {
	Name           string   `json:"name"`
	Process        int      `json:"process"`
	Protocol       Protocol `json:"protocol"`
	SwitchInterval Time     `json:"switch_interval_ns,omitempty"`
	CheckInterval  int      `json:"check_interval,omitempty"`
}

// A Thread is one OS thread.
type Thread struct {
	Name string `json:"name"`
	// Group is shared by like threads, which a view may fold into one lane.
	Group       string `json:"group"`
	Interpreter int    `json:"interpreter"`
	// Priority is the OS scheduler's: -1 low, 0 normal, 1 high.
	Priority int  `json:"priority"`
	Main     bool `json:"main,omitempty"`
	Daemon   bool `json:"daemon,omitempty"`
}

// StepInfo locates a step in its experiment.
type StepInfo struct {
	// Path is, for example, "threads[1].steps[0].steps[2]".
	Path string `json:"path"`
	// Kind is the step's key, such as "io", and Target the lock, queue, socket or thread that it names.
	Kind   StepKind `json:"kind"`
	Target string   `json:"target,omitempty"`
}

// A Lock is a Python lock or, if Native, a mutex in C code.
type Lock struct {
	Name   string `json:"name"`
	Native bool   `json:"native,omitempty"`
	// Condition marks a call in which a program waits to be notified, such as "jobs.get()". Nobody ever owns it.
	Condition bool `json:"condition,omitempty"`
}

// A Queue holds at most Capacity items, or any number if that is zero.
type Queue struct {
	Name     string `json:"name"`
	Capacity int    `json:"capacity,omitempty"`
}

// A Series is a stream of jobs whose latency is measured: requests, or a timer's turns.
type Series struct {
	Name     string `json:"name"`
	Deadline Time   `json:"deadline_ns,omitempty"`
	// Period is the time between a timer's turns.
	Period Time `json:"period_ns,omitempty"`
}

// A Cell is a counter or a shared object's reference count, with its first value.
type Cell struct {
	Name    string `json:"name"`
	Initial int64  `json:"initial"`
}

// InstructionInfo is one bytecode instruction, as dis would list it.
type InstructionInfo struct {
	Step int    `json:"step"` // index into Meta.Steps
	Op   string `json:"op"`
	Arg  string `json:"arg,omitempty"`
	// Checks is true if the interpreter looks at its ticker or its drop request
	// after this instruction, so that a switch can fall there.
	Checks bool `json:"checks,omitempty"`
}

// A Sink consumes a trace as it is made.
type Sink interface {
	// Describe comes before any event. A recording, which learns of threads as
	// it goes, calls it again with a new Meta whose lists have only grown,
	// though names, intervals and the Python version may have been corrected.
	Describe(meta *Meta)
	// Write takes the next events, and must not keep the slice. An error stops the run.
	Write(events []Event) error
}

// A Trace is a whole trace in memory: a Sink for runs that are known to be small.
type Trace struct {
	Meta   *Meta
	Events []Event
}

// Describe implements Sink.
func (t *Trace) Describe(meta *Meta) { t.Meta = meta }

// Write implements Sink.
func (t *Trace) Write(events []Event) error {
	t.Events = append(t.Events, events...)
	return nil
}
