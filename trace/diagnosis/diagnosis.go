// Package diagnosis answers an engineer's questions about a trace: is it the GIL,
// and who is to blame? It reads the trace once, in memory that does not grow
// with its length.
//
// A thread rests where it waits for work, and from one rest to the next it does a
// job (wait.go, job.go). Each job's time is split into its own work and its losses.
// The verdict is the largest loss that matters to some thread's jobs (verdict.go).
// docs/reference/verdict.md gives the rules in words.
package diagnosis

import (
	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Diagnosis judges a run, or a range of one. Times are in seconds. No list is
// nil, and each has its largest entries first.
type Diagnosis struct {
	Origin   trace.Origin   `json:"origin"`
	Range    analysis.Range `json:"range"`
	Verdict  Verdict        `json:"verdict"`
	Groups   []Group        `json:"groups"`
	Handlers []Handler      `json:"handlers"`
	// Profile has every stack that took time, and is too large for an answer of its own.
	Profile []StackTime `json:"-"`
	Setting Setting     `json:"-"`

	// Waited is the time that all threads together waited for a GIL. Caused is the
	// part when one was held; in the rest it was passing from thread to thread.
	Waited float64 `json:"waited_s"`
	Caused float64 `json:"caused_s"`

	Holders   []Holder   `json:"holders"`
	Functions []Function `json:"functions"`
	// FunctionsSampled is true if the time by function is an estimate, as in a recording.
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
	Contention  Cause = "gil-contention"
	LongHold    Cause = "long-hold"
	Collector   Cause = "collector"
	Cores       Cause = "cores"
	Quota       Cause = "cpu-quota"
	Lock        Cause = "lock"
	FullPool    Cause = "full-pool"
	StalledLoop Cause = "stalled-loop"
	Sharing     Cause = "sharing"
	Deadlock    Cause = "deadlock"
	Nothing     Cause = "nothing-wrong"
	Unknown     Cause = "cannot-tell"
)

// Problems lists the causes that say what is wrong.
var Problems = []Cause{Contention, LongHold, Collector, Cores, Quota, Lock, FullPool, StalledLoop, Sharing, Deadlock}

// Answer is a reply to "is it the GIL?".
type Answer string

// The answers.
const (
	Yes    Answer = "yes"
	Partly Answer = "partly" // but something else matters more
	No     Answer = "no"
	Unsure Answer = "unsure"
)

// A Conclusion names a cause, and says how it shows.
type Conclusion struct {
	Cause Cause         `json:"cause"`
	Title words.Message `json:"title"`
	Text  words.Message `json:"text"`
	// Site is the line that is to blame, if the trace shows one. With no cause, it is where most time went.
	Site *trace.Site `json:"site,omitempty"`
	// Victims lost most. Lost is what all threads together lost.
	Victims *Party  `json:"victims,omitempty"`
	Lost    float64 `json:"lost_s,omitzero"`
	// Basis is nil if the cause is no problem.
	Basis *Basis `json:"-"`
}

// A Verdict is the chief cause, and the lesser ones.
type Verdict struct {
	Conclusion
	GIL Answer `json:"gil"`
	// Evidence supports the conclusion, and then says what was ruled out.
	Evidence []words.Message `json:"evidence"`
	Also     []Conclusion    `json:"also"`
	// Unchecked says what the trace cannot show, and how to check it.
	Unchecked []words.Message `json:"unchecked"`
}

// A Group is the jobs of some like threads. A main thread's start-up is not among them.
type Group struct {
	Party
	// Kind is the name that like threads share, even if there is only one.
	Kind string `json:"-"`
	// Range is from the start of their first job to the end of their last.
	Range analysis.Range `json:"range"`
	// TakesWork is true if they wait for work, as at a queue or a poll, and do not only wake on a timer.
	TakesWork bool `json:"takes_work"`
	// EventLoop is true if their jobs are the passes of an event loop.
	EventLoop bool                  `json:"event_loop"`
	Latency   analysis.Distribution `json:"latency_s"`
	Split     Split                 `json:"split"`
}

// A Handler is the jobs of one group that ran one function of the program's own.
type Handler struct {
	// Function is left out for the jobs that were never seen in the program's own code.
	Function *trace.Frame          `json:"function,omitempty"`
	Threads  Party                 `json:"threads"`
	Latency  analysis.Distribution `json:"latency_s"`
	Split    Split                 `json:"split"`
	Slowest  Job                   `json:"slowest"`
}

// A Job is a thread's work from one rest to the next.
type Job struct {
	Thread string         `json:"thread"`
	Range  analysis.Range `json:"range"`
	Split  Split          `json:"split"`
}

// A StackTime is the time that went at one stack, or at one step of an experiment.
type StackTime struct {
	Frames []trace.Frame // innermost first
	// Caused is the waiting that it caused in others, and Waited its own wait for the GIL.
	Caused, Waited float64
	// Held is its time in Python, with the GIL if there is one. Native is its time in C without it.
	Held, Native, Blocked float64
}

// A Holder is a thread that kept others waiting. Two that wait for one second count as two seconds.
type Holder struct {
	Name   string  `json:"name"`
	Held   float64 `json:"held_s"`
	Caused float64 `json:"caused_s"`
}

// A Function is code of the program's own that kept threads waiting, with the libraries that it called.
// In a simulated run it is a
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
	// Spell is the thread's job around the wait: in a server, about one request.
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
	// Lock is the part of Blocked that went on locks. Collector is the time for which collections ran or held the thread up.
	Lock      float64 `json:"lock_s"`
	Collector float64 `json:"collector_s"`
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

// WithoutDirs returns a copy that names no directory. The texts never do, and it has no Profile.
func (d *Diagnosis) WithoutDirs() *Diagnosis {
	bare := *d
	bare.Functions, bare.Calls = append([]Function{}, d.Functions...), append([]Call{}, d.Calls...)
	for i, function := range d.Functions {
		bare.Functions[i].Site = function.Site.WithoutDirs()
	}
	for i, call := range d.Calls {
		bare.Calls[i].Site = call.Site.WithoutDirs()
	}
	bare.Verdict.Conclusion = d.Verdict.withoutDirs()
	bare.Verdict.Also, bare.Handlers, bare.Profile = append([]Conclusion{}, d.Verdict.Also...), append([]Handler{}, d.Handlers...), nil
	for i, also := range d.Verdict.Also {
		bare.Verdict.Also[i] = also.withoutDirs()
	}
	for i, handler := range d.Handlers {
		if handler.Function != nil {
			bare.Handlers[i].Function = new(trace.Site{Frame: *handler.Function}.WithoutDirs().Frame)
		}
	}
	if d.Worst != nil && d.Worst.Site != nil {
		bare.Worst = new(*d.Worst)
		bare.Worst.Site = new(d.Worst.Site.WithoutDirs())
	}
	return &bare
}

func (c Conclusion) withoutDirs() Conclusion {
	if c.Site != nil {
		c.Site = new(c.Site.WithoutDirs())
	}
	return c
}
