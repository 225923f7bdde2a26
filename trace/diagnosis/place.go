package diagnosis

import (
	"cmp"
	"fmt"
	"strings"

	"gilscope/trace"
)

// A place is a site of a recording, or a step of a simulation.
type place struct {
	debt
	// before is the part that was caused by whatever code led up to a call here.
	before, longestHold trace.Time
	// first is the first place that a reader cannot tell from this one.
	first   int32
	purpose purpose
	// inPool code is run only by a pool's threads, and listening code waits on several files.
	inPool, listening bool
	// A call here is the whole of a task, or hands its result to an event loop, or waits for one result.
	isTask, givesResult, takesResult bool
}

// A purpose is what a thread that blocks on another thread at some place is waiting for.
type purpose uint8

const (
	forEvent   purpose = iota // something to happen, or a thread to end
	forWork                   // an item of a queue
	forResults                // those it has given work to
	forLock                   // a lock or a semaphore
	forEither                 // something in C, which no frame names: a lock, or a SimpleQueue
)

func (x *Examiner) describePlaces() {
	if len(x.places) == 0 {
		x.places = []place{{}}
	}
	for known := len(x.places) - 1; known < max(len(x.meta.Steps), len(x.meta.Stacks)); known++ {
		if known < len(x.meta.Steps) {
			x.places = append(x.places, place{first: int32(known + 1), purpose: purposeOfStep(x.meta.Steps[known].Kind)})
			continue
		}
		site := x.meta.Site(int32(known))
		line := shown(site)
		x.lines[line] = cmp.Or(x.lines[line], int32(known+1))
		p := place{
			first:       x.lines[line],
			purpose:     purposeOfSite(site),
			listening:   is(site.Frame, "selectors.py", "select"),
			isTask:      is(site.Frame, "thread.py", "run"),
			givesResult: is(site.Frame, "selector_events.py", "_write_to_self"),
			takesResult: is(site.Via, "_base.py", "result", "exception"),
		}
		if p.purpose == forEither && x.meta.Console != nil { // a simulated program's queues are all in Python
			p.purpose = forLock
		}
		p.inPool = awaitsTask(site.Frame) || p.isTask || p.givesResult
		x.places = append(x.places, p)
	}
}

func purposeOfStep(kind trace.StepKind) purpose {
	switch kind {
	case trace.LockStep, trace.MutexStep:
		return forLock
	case trace.GetStep:
		return forWork
	case trace.PutStep, trace.SubmitStep:
		return forResults
	default:
		return forEvent
	}
}

// purposeOfSite knows the standard library, where nearly every wait ends in Condition.wait.
func purposeOfSite(site trace.Site) purpose {
	frame, via := site.Frame, site.Via
	switch {
	case is(frame, "queues.py", "get") || is(via, "queues.py", "get"):
		return forEvent // idle processes queue at a lock for their turn to read the pipe
	case awaitsTask(frame):
		return forWork
	case is(frame, "pool.py", "_handle_tasks", "_handle_results") || is(frame, "handlers.py", "dequeue"):
		return forEvent
	case is(frame, "threading.py", "__enter__", "_acquire_restore") || is(via, "threading.py", "acquire"):
		return forLock
	case frame.File != "threading.py":
		return forEither
	case is(via, "queue.py", "put", "join") || is(via, "_base.py", "result", "exception") || is(via, "thread.py", "shutdown"):
		return forResults
	case is(frame, "threading.py", "wait") && via.File != "threading.py":
		return forWork
	}
	return forEvent
}

func awaitsTask(frame trace.Frame) bool {
	return is(frame, "thread.py", "_worker") || is(frame, "pool.py", "worker")
}

// is allows for a class before the function's name, which Python gives from 3.11.
func is(frame trace.Frame, file string, functions ...string) bool {
	for _, function := range functions {
		if frame.File == file && (frame.Function == function || strings.HasSuffix(frame.Function, "."+function)) {
			return true
		}
	}
	return false
}

// siteOf returns nil for the unknown place.
func (x *Examiner) siteOf(place int32) *trace.Site {
	i := int(place) - 1
	switch {
	case i < 0:
		return nil
	case i < len(x.meta.Steps):
		step := x.meta.Steps[i]
		return &trace.Site{Frame: trace.Frame{
			Function: strings.TrimSpace(string(step.Kind) + " " + step.Target), File: step.Path,
		}}
	default:
		return new(shown(x.meta.Site(int32(i))))
	}
}

// shown keeps one caller: the program's own code or, failing that, the library's.
func shown(site trace.Site) trace.Site {
	return trace.Site{Frame: site.Frame, Caller: cmp.Or(site.Caller, site.Via)}
}

// Name writes a site for a reader, without directories: "loads (json.py:12) ← parse (app.py:3)".
func Name(site trace.Site) string {
	name := frameName(site.Frame)
	if site.Caller != (trace.Frame{}) {
		name += " ← " + frameName(site.Caller)
	}
	return name
}

func frameName(frame trace.Frame) string {
	if frame.Line <= 0 {
		return fmt.Sprintf("%s (%s)", frame.Function, frame.File)
	}
	return fmt.Sprintf("%s (%s:%d)", frame.Function, frame.File, frame.Line)
}
