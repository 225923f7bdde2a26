// Package sweep runs an experiment over a grid of settings and seeds.
package sweep

import "gilscope/sim/spec"

// An Axis is one setting and the values that it takes.
type Axis struct {
	// Setting is a key such as "cores" or "switch_interval", a thread's key such
	// as "hog.count" or "threads.*.count", or any path such as "threads[1].steps[0].io".
	Setting string `json:"setting"`
	// Values are written as in an experiment: "4", "5ms", "2.7".
	Values []string `json:"values"`
	// Text gives further values as a person types them: "1..4, 8".
	Text string `json:"text,omitempty"`
}

// A Point is one combination of values, run once for each seed.
type Point struct {
	// Index counts through the grid with the last axis moving fastest.
	Index  int      `json:"index"`
	Values []string `json:"values"`
	// Experiment is the run with the first seed.
	Experiment *spec.Experiment `json:"experiment"`
	// Partial is true if a budget cut any of the runs short.
	Partial bool `json:"partial,omitempty"`
	// Deadlocks counts the runs that had one.
	Deadlocks int      `json:"deadlocks,omitempty"`
	Figures   []Figure `json:"figures"`
}

// Metric names what a Figure measures.
type Metric string

// The metrics.
const (
	Wall          Metric = "wall_s"
	CoresBusy     Metric = "cores_busy"
	Handoffs      Metric = "handoffs"
	FailedWakeups Metric = "failed_wakeups"
	// Throughput is turns of the outermost repeat a second, or for threads that
	// have none, the threads that the run gets through in a second.
	Throughput Metric = "throughput"
	// WaitP99 is the 99th percentile of the wait for the GIL, of the thread for which it is longest.
	WaitP99 Metric = "wait_p99_s"
	// LatencyP99 is the 99th percentile of the latency of a series of jobs.
	LatencyP99 Metric = "latency_p99_s"
)

// A Figure is one metric's spread over the seeds.
type Figure struct {
	Metric Metric `json:"metric"`
	// Of names a group of threads or a series of jobs, and is empty for the whole run.
	Of string `json:"of"`
	// Runs counts those that measured it. If none did, it has no Mean, Min or Max.
	Runs int      `json:"runs"`
	Mean *float64 `json:"mean,omitempty"`
	Min  *float64 `json:"min,omitempty"`
	Max  *float64 `json:"max,omitempty"`
	// AtLeast is true if jobs that never finished make a latency longer still, by an unknown amount.
	AtLeast bool `json:"at_least,omitempty"`
}
