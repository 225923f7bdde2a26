// Package spec defines an experiment: its schema, its limits and its links, and
// the interpreter and machine profiles that it can name.
package spec

import (
	"encoding/json"
	"slices"
	"time"
)

// An Experiment mirrors its YAML form, and its JSON form is a valid experiment.
// Engines take only one that Parse returned: checked, and with defaults filled in.
type Experiment struct {
	Format int `json:"format"`
	// Python is the version as the user gave it; Profile says which one it behaves like.
	Python  string `json:"python"`
	Machine string `json:"machine"`
	// Costs replaces some of the profiles' physical costs, by name.
	Costs map[string]Duration `json:"costs,omitempty"`
	Cores int                 `json:"cores"`
	// CPUQuota limits the processor time of all threads together, in each CPUPeriod. See Quota.
	CPUQuota       Millicores `json:"cpu_quota,omitempty"`
	CPUPeriod      Duration   `json:"cpu_period,omitempty"`
	SwitchInterval Duration   `json:"switch_interval"`
	CheckInterval  int        `json:"check_interval"`
	// StartMethod is empty for the default of the version and the machine; see ProcessStart.
	StartMethod StartMethod `json:"start_method,omitempty"`
	// Duration ends the run. Without it the run lasts until only daemons are left.
	Duration Duration `json:"duration,omitempty"`
	Seed     int64    `json:"seed"`
	// Counters gives first values; any other counter starts at zero.
	Counters map[string]int64 `json:"counters,omitempty"`
	// Queues gives capacities; any other queue is unbounded.
	Queues   map[string]int `json:"queues,omitempty"`
	Arrivals []Arrival      `json:"arrivals,omitempty"`
	Signals  []Signal       `json:"signals,omitempty"`
	// Threads is empty if there is a Program.
	Threads []Thread `json:"threads"`
	// Calls describes, by dotted name, the calls of the Program that the model cannot run.
	Calls   map[string][]Step `json:"calls,omitempty"`
	Program Source            `json:"program,omitempty"`
	// Schedule, if there is one, chooses the order of the Program's threads, in place of the simulated kernel.
	Schedule Schedule `json:"schedule,omitempty"`
}

// The intervals that Python starts with.
const (
	UsualSwitchInterval = Duration(5 * time.Millisecond)
	UsualCheckInterval  = 100
)

func (e *Experiment) setDefaults() {
	*e = Experiment{
		Format: Format, Python: string(Python313), Machine: "linux", Cores: 2,
		SwitchInterval: UsualSwitchInterval, CheckInterval: UsualCheckInterval, Seed: 1,
	}
}

// A Thread describes Count like threads.
type Thread struct {
	Name     string   `json:"name"`
	Count    int      `json:"count"`
	Priority Priority `json:"priority"`
	// Process moves the threads out of the main process, and Interpreter out of
	// their process's main interpreter.
	Process     Placement `json:"process,omitzero"`
	Interpreter Placement `json:"interpreter,omitzero"`
	// Affinity lists the cores, from 0, that the threads may use.
	Affinity []int `json:"affinity,omitempty"`
	// Main marks the thread that serves signals. By default it is the first
	// thread of the main interpreter.
	Main bool `json:"main,omitempty"`
	// A Daemon does not keep the run going.
	Daemon bool   `json:"daemon,omitempty"`
	Steps  []Step `json:"steps"`
}

func (t *Thread) setDefaults() { *t = Thread{Count: 1, Priority: Normal} }

// Supervises reports whether the thread only starts and joins others, and so needs no core to itself.
func (t *Thread) Supervises() bool {
	return !slices.ContainsFunc(t.Steps, func(step Step) bool { return step.Start == "" && step.Join == "" })
}

// Priority is the OS scheduler's, which the GIL ignores.
type Priority string

// The priorities.
const (
	Low    Priority = "low"
	Normal Priority = "normal"
	High   Priority = "high"
)

// Placement says which process or interpreter threads live in. Written as true, each
// thread has its own; written as a name, all threads that give that name share one.
type Placement struct {
	Own  bool
	Name string
}

// MarshalJSON writes a name, true or false.
func (h Placement) MarshalJSON() ([]byte, error) {
	if h.Name != "" {
		return json.Marshal(h.Name)
	}
	return json.Marshal(h.Own)
}

// An Arrival feeds requests into a queue from outside, whether or not the
// threads keep up. A request that finds the queue full is never served.
type Arrival struct {
	Queue string `json:"queue"`
	// Rate is requests a second.
	Rate int `json:"rate"`
	// Steady spaces the requests evenly; otherwise they are a Poisson process.
	Steady   bool     `json:"steady,omitempty"`
	Deadline Duration `json:"deadline,omitempty"`
}

// A Signal reaches the main process at a set time.
type Signal struct {
	At Duration `json:"at"`
	// Ends makes the handler end the program, as Ctrl-C does.
	Ends bool `json:"ends,omitempty"`
}
