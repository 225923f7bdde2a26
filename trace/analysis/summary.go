// Package analysis reads a trace and says what happened in it: a summary, the
// findings, and why things stand as they do at any one moment. It knows nothing
// of where the trace came from, so one set of rules judges every engine.
package analysis

import "gilscope/trace"

// A Summary holds the figures of a run. Times are in seconds, and no list is nil.
// A figure that was not measured is nil, here and in its parts, and is left out of the JSON.
type Summary struct {
	Origin  trace.Origin `json:"origin"`
	Engine  string       `json:"engine"`
	Python  string       `json:"python"`
	Machine string       `json:"machine"`
	// Ending names a trace.Ending, or is "unfinished" while the trace has no End, or "range".
	Ending string `json:"ending"`
	// Partial is true if the figures cover only the start of the run.
	Partial bool `json:"partial"`

	Wall float64 `json:"wall_s"`
	// CoresBusy is the mean number of busy cores. A trace with no scheduler events
	// gives its threads' processor time or, lacking that, their time spent computing.
	CoresBusy *float64 `json:"cores_busy,omitempty"`
	Checksum  string   `json:"checksum"`

	Events int64 `json:"events"`
	// LostEvents counts those that a recording missed.
	LostEvents int64 `json:"lost_events"`
	Acquires   int64 `json:"acquires"`
	Releases   int64 `json:"releases"`
	// Handoffs counts the acquires that moved a GIL to another thread.
	Handoffs      int64  `json:"handoffs"`
	FailedWakeups *int64 `json:"failed_wakeups,omitempty"`
	Timeouts      *int64 `json:"timeouts,omitempty"`
	DropRequests  *int64 `json:"drop_requests,omitempty"`
	Preemptions   *int64 `json:"preemptions,omitempty"`

	// Stdout and Stderr are what a simulated Python program wrote, and ExitCode is there if it ended.
	Stdout   *string `json:"stdout,omitempty"`
	Stderr   *string `json:"stderr,omitempty"`
	ExitCode *int    `json:"exit_code,omitempty"`

	// Counters gives each counter's last value, and Updates says how it got there.
	Counters map[string]int64 `json:"counters"`
	Updates  []CounterSummary `json:"updates"`
	Threads  []ThreadSummary  `json:"threads"`
	// Cores is empty for a trace with no scheduler events.
	Cores    []CoreSummary   `json:"cores"`
	Series   []SeriesSummary `json:"series"`
	Objects  []ObjectSummary `json:"objects"`
	Heaps    []HeapSummary   `json:"heaps"`
	Signals  []SignalSummary `json:"signals"`
	Findings []Finding       `json:"findings"`
	// Unchecked lists the kinds of finding that this trace could not show.
	Unchecked []FindingKind `json:"unchecked"`
}

// A Distribution sums up lengths of time. Total and Max are exact, and the
// percentiles are within 1%.
type Distribution struct {
	Count int64   `json:"count"`
	Total float64 `json:"total"`
	Percentiles
}

// Percentiles are left out if there are no lengths.
type Percentiles struct {
	P50 *float64 `json:"p50,omitempty"`
	P99 *float64 `json:"p99,omitempty"`
	Max *float64 `json:"max,omitempty"`
}

// A Latency is a Distribution whose total may be unknown.
type Latency struct {
	Count int64    `json:"count"`
	Total *float64 `json:"total,omitempty"`
	Percentiles
}

// A ThreadSummary is one thread's share of the run.
type ThreadSummary struct {
	Name     string `json:"name"`
	Group    string `json:"group"`
	Priority int    `json:"priority"`
	// Loops counts the finished turns of the thread's outermost repeat.
	Loops         *int64  `json:"loops,omitempty"`
	Acquires      int64   `json:"acquires"`
	FailedWakeups *int64  `json:"failed_wakeups,omitempty"`
	GILHeld       float64 `json:"gil_held_s"`
	// GILWait runs from each request to its acquire, or to the end of the run.
	GILWait Distribution `json:"gil_wait_s"`
	// CPU is its time on a core, and CoreWait its time ready without one.
	CPU      *float64 `json:"cpu_s,omitempty"`
	CoreWait *float64 `json:"core_wait_s,omitempty"`
	// States gives the time in each trace.State that the thread was ever in, by name.
	States map[string]float64 `json:"states_s"`
}

// A CoreSummary divides one core's time.
type CoreSummary struct {
	Python   float64 `json:"python_s"`
	Native   float64 `json:"native_s"`
	Overhead float64 `json:"overhead_s"`
	Idle     float64 `json:"idle_s"`
}

// A SeriesSummary describes a stream of jobs: requests, or a timer's turns.
type SeriesSummary struct {
	Name string `json:"name"`
	// Arrived counts the jobs that fell due, whether or not any thread got to them.
	Arrived    *int64  `json:"arrived,omitempty"`
	Finished   int64   `json:"finished"`
	Unfinished *int64  `json:"unfinished,omitempty"`
	Deadline   float64 `json:"deadline_s,omitempty"`
	// Missed counts the jobs that had not finished by their deadline. Where
	// Unfinished is not known, there may have been more.
	Missed *int64 `json:"missed,omitempty"`
	// Latency is of the finished jobs.
	Latency Latency `json:"latency_s"`
	// LatencyAtLeast adds the unfinished jobs, if there are any, as if they had finished at the end.
	LatencyAtLeast *Distribution `json:"latency_at_least_s,omitempty"`
}

// A CounterSummary compares a counter with the value it would have if every
// update had been atomic.
type CounterSummary struct {
	Name     string `json:"name"`
	Value    int64  `json:"value"`
	Expected int64  `json:"expected"`
	Stores   int64  `json:"stores"`
	// Races counts the stores that overwrote a value their thread had not read.
	Races int64 `json:"races"`
}

// An ObjectSummary compares a shared object's reference count with the number
// of references that really exist.
type ObjectSummary struct {
	Name     string `json:"name"`
	Count    int64  `json:"count"`
	Expected int64  `json:"expected"`
	Races    int64  `json:"races"`
	Freed    bool   `json:"freed"`
}

// A HeapSummary follows the objects of an interpreter that allocated or collected.
type HeapSummary struct {
	Interpreter string `json:"interpreter"`
	Objects     Fates  `json:"objects"`
	// Pauses has one entry for each collection.
	Pauses Distribution `json:"pauses_s"`
}

// Fates says what has become of the objects that were allocated. A recording knows only Collected.
type Fates struct {
	Allocated *int64 `json:"allocated,omitempty"`
	// FreedAtOnce went by their reference counts, and Collected by the cycle collector.
	FreedAtOnce *int64 `json:"freed_at_once,omitempty"`
	Collected   int64  `json:"collected"`
	// Garbage is cycles that wait for the collector.
	Garbage *int64 `json:"garbage,omitempty"`
	Kept    *int64 `json:"kept,omitempty"`
}

// A SignalSummary says how long one signal waited for its handler.
type SignalSummary struct {
	At float64 `json:"at_s"`
	// Delay runs to the end of the run if the signal was never handled.
	Delay   float64 `json:"delay_s"`
	Handled bool    `json:"handled"`
}
