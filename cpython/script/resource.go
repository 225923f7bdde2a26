package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A resource is something that threads share by name.
type resource struct {
	kind, name string
	identifier string
	firstPlace place // of its first user
	used       bool
	// crosses is true if its users are in several processes.
	crosses bool
	// piped marks a queue that is fed from outside or watched by an event loop.
	piped    bool
	deadline spec.Duration
}

func (g *generator) resource(kind, name string) *resource {
	key := [2]string{kind, name}
	if g.byName[key] == nil {
		g.byName[key] = &resource{kind: kind, name: name, identifier: g.names.of(kind, name)}
		g.resources = append(g.resources, g.byName[key])
	}
	return g.byName[key]
}

func (g *generator) use(kind, name string, at place) *resource {
	r := g.resource(kind, name)
	if !r.used {
		r.used, r.firstPlace = true, at
	}
	switch {
	case at == r.firstPlace && !at.many || kind == "object": // each interpreter has its own object
	case at.sub != "" || r.firstPlace.sub != "":
		g.cannot("script.shared_with_subinterpreter", kind, name)
	case kind == "mutex": // each process has its own
	default:
		r.crosses = true
	}
	return r
}

// survey finds out, before any code is written, who shares what.
func (g *generator) survey() {
	profile := g.Profile()
	switch profile {
	case spec.PriorityGIL, spec.Unsafe:
		g.cannot("script.no_such_interpreter", profile)
	case spec.Jython:
		g.cannot("script.jython")
	}
	for _, name := range slices.Sorted(maps.Keys(g.Counters)) {
		g.resource("counter", name)
	}
	for i, thread := range g.Threads {
		g.locals[thread.Name] = g.LocalsOf(&g.Threads[i])
	}
	var submitters []string
	g.Walk(func(_ string, thread *spec.Thread, step *spec.Step) {
		kind, target := step.Kind()
		shared := step.Shares()
		if shared != "" {
			r := g.use(shared, target, placeOf(thread))
			r.piped = r.piped || kind == trace.ServeStep
		}
		switch kind {
		case trace.BytecodeStep:
			for _, name := range g.countersOf(step, thread) {
				g.use("counter", name, placeOf(thread))
			}
		case trace.SubmitStep:
			submitters = append(submitters, thread.Name)
		case trace.StartStep:
			g.launches[target], g.parents[target] = g.reach(thread, g.groups[target]), placeOf(thread)
			g.startsAnew = g.startsAnew || g.launches[target] == processLevel && g.ProcessStart() != spec.Fork
		case trace.TasksStep, trace.ServeStep:
			if g.Profile() == spec.Python27 {
				g.cannot("script.python2_asyncio")
			}
		default:
		}
	})
	for _, arrival := range g.Arrivals {
		r := g.resource("queue", arrival.Queue)
		r.piped, r.deadline = true, cmp.Or(arrival.Deadline, r.deadline)
		if r.firstPlace.sub != "" {
			g.cannot("script.arrivals_in_subinterpreter", r.name)
		}
	}
	// A request may be passed from queue to queue, so any of them may carry it abroad.
	if slices.ContainsFunc(g.resources, func(r *resource) bool { return r.kind == "queue" && r.crosses }) {
		for _, name := range submitters {
			g.replies[name] = true
		}
	}
}

// counter is a global variable or, between processes, an integer in shared memory.
func (g *generator) counter(name string) string {
	if g.resource("counter", name).crosses {
		return g.names.of("counter", name) + ".value"
	}
	return g.names.of("counter", name)
}

func (g *generator) sharedData() string {
	var lines strings.Builder
	var shared []string
	for _, r := range g.resources {
		if r.crosses || r.piped {
			shared = append(shared, strconv.Quote(r.identifier))
		}
		fmt.Fprintf(&lines, "%s = %s\n", r.identifier, g.constructor(r))
		if r.kind == "counter" {
			table := map[bool]string{false: "counters", true: "shared_counters"}[r.crosses]
			fmt.Fprintf(&lines, "run.%s[%s] = lambda: %s\n", table, text(r.name), g.counter(r.name))
		}
	}
	if g.startsAnew {
		fmt.Fprintf(&lines, "start_by(%q, shared=[%s])\n", g.ProcessStart(), strings.Join(shared, ", "))
	}
	return lines.String()
}

func (g *generator) constructor(r *resource) string {
	capacity, deadline := option("capacity", g.Queues[r.name]), option("deadline", r.deadline)
	switch {
	case r.kind == "counter" && r.crosses:
		return fmt.Sprintf(`FORKING.RawValue(ctypes.c_int64, %d)`, g.Counters[r.name])
	case r.kind == "counter":
		return fmt.Sprint(g.Counters[r.name])
	case r.kind == "lock" && r.crosses && g.startsAnew:
		return "SENDABLE.Lock()"
	case r.kind == "queue" && (r.crosses || r.piped) && g.startsAnew:
		return call(r.pipeClass(), text(r.name), capacity, deadline, "context=SENDABLE")
	case r.kind == "lock" && r.crosses:
		return "FORKING.Lock()"
	case r.kind == "queue" && (r.crosses || r.piped):
		return call(r.pipeClass(), text(r.name), capacity, deadline)
	case r.kind == "queue":
		return call("Queue", text(r.name), capacity)
	case r.kind == "timer":
		return call("Series", text(r.name), deadline)
	}
	return map[string]string{"lock": "threading.Lock()", "mutex": "Mutex()", "socket": "Socket()", "object": "Shared()"}[r.kind]
}

func (r *resource) pipeClass() string {
	if r.crosses {
		return "Pipe"
	}
	return "Inbox"
}
