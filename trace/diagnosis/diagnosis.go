// Package diagnosis answers an engineer's questions about a trace: is it the GIL,
// and who is to blame? It reads the trace once, in memory that does not grow
// with its length. docs/reference/verdict.md gives the rules in words.
package diagnosis

import (
	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Diagnosis judges a run, or a range of one. Times are in seconds. No list is
// nil, and each has its largest entries first.
type Diagnosis struct {
	Origin  trace.Origin   `json:"origin"`
	Range   analysis.Range `json:"range"`
	Verdict Verdict        `json:"verdict"`

	// Waited is the time that all threads together waited for a GIL. Caused is the
	// part when one was held; in the rest it was passing from thread to thread.
	Waited float64 `json:"waited_s"`
	Caused float64 `json:"caused_s"`

	Holders   []Holder   `json:"holders"`
	Functions []Function `json:"functions"`
	// FunctionsSampled is true if each hold is charged to the place where it ended.
	FunctionsSampled bool     `json:"functions_sampled"`
	Pairs            []Pair   `json:"pairs"`
	Calls            []Call   `json:"calls"`
	Worst            *Wait    `json:"worst,omitempty"`
	Threads          []Thread `json:"threads"`
	// MoreThreads counts those that were left out of Threads, having waited least.
	MoreThreads int `json:"more_threads"`
}

// Cause is what holds a program up.
type Cause string

// The causes.
const (
	Contention Cause = "gil-contention"
	LongHold   Cause = "long-hold"
	Collector  Cause = "collector"
	Cores      Cause = "cores"
	Quota      Cause = "cpu-quota"
	Lock       Cause = "lock"
	FullPool   Cause = "full-pool"
	Nothing    Cause = "nothing-wrong"
	Unknown    Cause = "cannot-tell"
)

// Answer is a reply to "is it the GIL?".
type Answer string

// The answers.
const (
	Yes    Answer = "yes"
	Partly Answer = "partly" // but something else matters more
	No     Answer = "no"
	Unsure Answer = "unsure"
)

// A Charge names a cause and states the case for it.
type Charge struct {
	Cause Cause         `json:"cause"`
	Title words.Message `json:"title"`
	Text  words.Message `json:"text"`
}

// A Verdict is the chief cause, and the lesser ones.
type Verdict struct {
	Charge
	GIL Answer `json:"gil"`
	// Evidence supports the charge, and then says what was ruled out.
	Evidence []words.Message `json:"evidence"`
	Also     []Charge        `json:"also"`
}

// A Holder is a thread that kept others waiting. Two that wait for one second count as two seconds.
type Holder struct {
	Name   string  `json:"name"`
	Held   float64 `json:"held_s"`
	Caused float64 `json:"caused_s"`
}

// A Function is code that kept threads waiting. In a simulated run it is a
// step: the frame's function is its kind, and its file is its path.
type Function struct {
	// Site has the line that caused most.
	Site   trace.Site `json:"site"`
	Caused float64    `json:"caused_s"`
	// Before is true if the holds mostly ended in a call there, so that the time went on the code before it.
	Before bool `json:"before"`
	// Collecting is the part in which the cycle collector ran.
	Collecting  float64 `json:"collecting_s"`
	LongestHold float64 `json:"longest_hold_s"`
}

// A Pair says how long one party waited while another held the GIL.
type Pair struct {
	Waiter Party   `json:"waiter"`
	Holder Party   `json:"holder"`
	Waited float64 `json:"waited_s"`
}

// A Party is a thread, or a large group of like threads. With no name, it is those that did not fit.
type Party struct {
	Name    string `json:"name"`
	Threads int    `json:"threads"`
}

// A Call is where a thread gave up the GIL of its own accord, and then had to wait for it.
type Call struct {
	Site   trace.Site `json:"site"`
	Thread Party      `json:"thread"`
	Count  int64      `json:"count"`
	// Away is the time in the calls themselves, and Waited the time after them.
	Away   float64 `json:"away_s"`
	Waited float64 `json:"waited_s"`
	// Convoy is true if the call is a place of a convoy finding. The figures then count only the convoy's waits.
	Convoy bool `json:"convoy"`
}

// A Wait is one wait for the GIL.
type Wait struct {
	Thread string         `json:"thread"`
	Range  analysis.Range `json:"range"`
	// Holder had the longest hold in that time, which ended at Site.
	Holder string      `json:"holder,omitempty"`
	Site   *trace.Site `json:"site,omitempty"`
	// Spell is the thread's stretch of activity around the wait, from one rest of a
	// millisecond or more to the next: in a server, about one request.
	Spell analysis.Range `json:"spell"`
	Split Split          `json:"split"`
}

// A Split divides a thread's time.
type Split struct {
	GIL float64 `json:"gil_s"`
	// Core is left out if the trace does not tell. Any such wait is then part of Running.
	Core    *float64 `json:"core_s,omitempty"`
	Running float64  `json:"running_s"`
	Blocked float64  `json:"blocked_s"`
}

// A Thread is where one thread's time went, and how its waits for the GIL were spread.
type Thread struct {
	Name  string                `json:"name"`
	Split Split                 `json:"split"`
	Waits analysis.Distribution `json:"waits_s"`
	// Histogram counts waits under 1 µs, then under 2 µs, 4 µs and so on. It ends with its last wait.
	Histogram []int64        `json:"histogram"`
	Longest   analysis.Range `json:"longest"`
}

// WithoutDirs returns a copy that names no directory. The texts never do.
func (d *Diagnosis) WithoutDirs() *Diagnosis {
	bare := *d
	bare.Functions, bare.Calls = append([]Function{}, d.Functions...), append([]Call{}, d.Calls...)
	for i, function := range d.Functions {
		bare.Functions[i].Site = function.Site.WithoutDirs()
	}
	for i, call := range d.Calls {
		bare.Calls[i].Site = call.Site.WithoutDirs()
	}
	if d.Worst != nil && d.Worst.Site != nil {
		bare.Worst = new(*d.Worst)
		bare.Worst.Site = new(d.Worst.Site.WithoutDirs())
	}
	return &bare
}
