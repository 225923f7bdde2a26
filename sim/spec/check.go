package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gilscope/trace"
)

// A checker finds the faults that lie between values, each of which is sound alone.
// A deadlock is not one of them: it is a result.
type checker struct {
	*Experiment
	groups   map[string]int       // index into Threads, by name
	starters map[int]launch       // by the group that is started
	endless  map[int]string       // the path of a group's first step that never ends
	joins    map[int][]launch     // by the group that is joined
	names    map[[2]string]string // how each lock, queue and so on was first spelt
}

// A launch is a start or a join step, and the group whose step it is.
type launch struct {
	path  string
	group int
}

// A scope is what surrounds a step.
type scope struct {
	group    int
	repeated bool
	chancy   bool // it may never run
	inTask   bool
	// inStandIn is true of the steps of a program's call, which have no group.
	inStandIn bool
	// unawaitable is the kind of the innermost step within a task that an await cannot cross.
	unawaitable trace.StepKind
	locals      *Locals
	assigned    map[string]bool // by the thread's statements so far
}

func (e *Experiment) check() *Error {
	c := checker{e, map[string]int{}, map[int]launch{}, map[int]string{}, map[int][]launch{}, map[[2]string]string{}}
	checks := []func() *Error{c.work, c.threads, c.members, c.resources, c.allSteps, c.stateful, c.starts, c.ending}
	if e.Program != "" {
		checks = []func() *Error{c.work, c.resources}
	}
	for _, check := range checks {
		if fault := check(); fault != nil {
			return fault
		}
	}
	return nil
}

func threadPath(group int) string { return fmt.Sprintf("threads[%d]", group) }

func (c *checker) threads() *Error {
	total, main := 0, ""
	for i, thread := range c.Threads {
		path := threadPath(i)
		if total += thread.Count; total > MaxThreads {
			return faultAt(path+".count", "too many threads (%d); the limit is %d in all", total, MaxThreads)
		}
		if _, taken := c.groups[thread.Name]; taken {
			return faultAt(path+".name", "two threads are called %q; use count for several alike", thread.Name)
		}
		c.groups[thread.Name] = i
		for j, core := range thread.Affinity {
			if core >= c.Cores {
				return faultAt(fmt.Sprintf("%s.affinity[%d]", path, j), "there is no core %d; cores is %d, and they count from 0", core, c.Cores)
			}
		}
		slices.Sort(thread.Affinity)
		c.Threads[i].Affinity = slices.Compact(thread.Affinity)
		switch {
		case !thread.Main:
		case main != "":
			return faultAt(path+".main", "%q is already the main thread, and there is only one", main)
		case thread.Process != Home{} || thread.Interpreter != Home{}:
			return faultAt(path+".main", "the main thread lives in the main process and interpreter")
		default:
			main = thread.Name
		}
	}
	return nil
}

// members checks the threads once counts are expanded.
func (c *checker) members() *Error {
	layout := c.Layout()
	named := map[string]bool{}
	for _, member := range layout.Members {
		if named[member.Name] {
			return faultAt(threadPath(member.Group)+".name", "two threads are called %q, one of them through its count", member.Name)
		}
		named[member.Name] = true
	}
	for i, thread := range c.Threads {
		for _, home := range []string{thread.Process.Name, thread.Interpreter.Name} {
			if _, isGroup := c.groups[home]; named[home] && !isGroup {
				return faultAt(threadPath(i), "%q is one of several threads alike; give the process or interpreter another name", home)
			}
		}
	}
	if len(c.Signals) > 0 && !slices.ContainsFunc(layout.Members, func(m Member) bool { return m.Main }) {
		return faultAt("signals", "only the main thread serves signals, and every thread is in another process or interpreter")
	}
	return nil
}

func (c *checker) resources() *Error {
	var faults []*Error
	for _, name := range slices.Sorted(maps.Keys(c.Costs)) {
		if c.Costs[name] == 0 && strings.HasPrefix(name, "countdown_") {
			return faultAt("costs."+name, "bytecode must take some time")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Counters)) {
		faults = append(faults, c.spelling("counter", name, "counters."+name))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Queues)) {
		faults = append(faults, c.spelling("queue", name, "queues."+name))
	}
	for i, arrival := range c.Arrivals {
		faults = append(faults, c.spelling("queue", arrival.Queue, fmt.Sprintf("arrivals[%d].queue", i)))
	}
	for i, thread := range c.Threads {
		faults = append(faults,
			c.spelling("process", thread.Process.Name, threadPath(i)+".process"),
			c.spelling("interpreter", thread.Interpreter.Name, threadPath(i)+".interpreter"))
	}
	return cmp.Or(faults...)
}

// spelling refuses names that differ only in letter case: two locks where one
// was meant would give a wrong result and no warning.
func (c *checker) spelling(resource, name, path string) *Error {
	key := [2]string{resource, plain(name)}
	if first, seen := c.names[key]; seen && first != name {
		return faultAt(path, "the %s %q differs from %q only in letter case; spell them alike, or further apart", resource, name, first)
	}
	c.names[key] = name
	return nil
}

func (c *checker) allSteps() *Error {
	for i, thread := range c.Threads {
		around := scope{group: i, locals: c.LocalsOf(&thread), assigned: map[string]bool{}}
		if fault := c.steps(thread.Steps, threadPath(i)+".steps", around); fault != nil {
			return fault
		}
	}
	return nil
}

func (c *checker) steps(steps []Step, list string, around scope) *Error {
	for i := range steps {
		step, path := &steps[i], fmt.Sprintf("%s[%d]", list, i)
		kind, _ := step.Kind()
		at := path + "." + string(kind)
		if around.inStandIn && !slices.Contains(standInKinds, kind) {
			return faultAt(at, "a call cannot have a %s step; write that part in the program", kind)
		}
		if fault := cmp.Or(checkOptions(step, path), c.target(step, at, around), c.inTask(step, at, around)); fault != nil {
			return fault
		}
		if step.Endless() && c.endless[around.group] == "" {
			c.endless[around.group] = at
		}
		within := around
		switch kind {
		case trace.TasksStep, trace.ServeStep:
			within.inTask, within.repeated = true, true
		case trace.SometimesStep:
			within.chancy = true
		case trace.RepeatStep:
			within.repeated = around.repeated || *step.Repeat != 1
		case trace.LockStep, trace.MutexStep, trace.NativeStep:
			within.repeated = around.repeated || step.Callbacks > 1
			if around.inTask {
				within.unawaitable = kind
			}
		default:
		}
		if fault := c.steps(step.Steps, path+".steps", within); fault != nil {
			return fault
		}
	}
	return nil
}

func checkOptions(step *Step, path string) *Error {
	info, _ := step.describe()
	switch {
	case info.needsSteps && len(step.Steps) == 0 && step.Every == 0:
		return faultAt(path, `%s has no "steps"; they go in line with %[1]s, under a key of their own`, info.Kind)
	case step.Deadline != 0 && step.Every == 0:
		return faultAt(path+".deadline", `a deadline judges a timer's turns, so it needs "every"`)
	case info.Kind == trace.NativeStep && len(step.Steps) > 0 && step.Callbacks == 0:
		return faultAt(path+".steps", `a native call runs steps only when it calls back; give "callbacks"`)
	case step.Callbacks > 0 && step.Endless():
		return faultAt(path+".callbacks", "callbacks cannot be spread over a call that lasts forever; repeat a shorter one")
	}
	return nil
}

func (c *checker) target(step *Step, path string, around scope) *Error {
	kind, name := step.Kind()
	if kind == trace.StartStep || kind == trace.JoinStep {
		return c.thread(kind, name, path, around)
	}
	if kind == trace.BytecodeStep {
		return c.statement(step, path, around)
	}
	resource := step.Shares()
	if resource == "" {
		return nil
	}
	other := map[string]string{"lock": "mutex", "mutex": "lock"}[resource]
	if c.names[[2]string{other, plain(name)}] != "" {
		return faultAt(path, "%q is already the name of a %s; a lock and a mutex need different names", name, other)
	}
	return c.spelling(resource, name, path)
}

func (c *checker) thread(kind trace.StepKind, name, path string, around scope) *Error {
	group, known := c.groups[name]
	earlier, started := c.starters[group]
	switch own := c.Threads[around.group]; {
	case !known:
		return faultAt(path, "no thread is called %q; %s", name, suggest(name, slices.Sorted(maps.Keys(c.groups))))
	case group == around.group:
		return faultAt(path, "a thread cannot %s itself", kind)
	case kind == trace.JoinStep:
		c.joins[group] = append(c.joins[group], launch{path, around.group})
	case started:
		return faultAt(path, "%q is already started at %s, and a thread starts only once", name, earlier.path)
	case around.repeated:
		return faultAt(path, "this step runs more than once, and a thread starts only once; give %q a count instead", name)
	case around.chancy:
		return faultAt(path, "this step may never run, so it cannot start a thread")
	case own.Count > 1:
		return faultAt(path, "each of the %d threads called %q would start %q, and a thread starts only once", own.Count, own.Name, name)
	case c.Threads[group].Main:
		return faultAt(path, "%q is the main thread, which runs from the beginning", name)
	default:
		c.starters[group] = launch{path, around.group}
	}
	return nil
}

func (c *checker) inTask(step *Step, path string, around scope) *Error {
	info, name := step.describe()
	switch {
	case !around.inTask:
	case info.Kind == trace.TasksStep || info.Kind == trace.ServeStep:
		return faultAt(path, "an event loop cannot run inside a task; give it a thread of its own")
	case info.inTask == refused:
		return faultAt(path, "a task cannot await %s; it can await io, sleep and submit", info.Kind)
	case (info.Kind == trace.PutStep || info.Kind == trace.SubmitStep) && c.Queues[name] > 0:
		return faultAt(path, "a task cannot await room in the bounded queue %q; take its capacity out of queues", name)
	case around.unawaitable != "" && (info.inTask == awaited || step.Every > 0):
		return faultAt(path, "a task cannot await inside a %s step; for a wait that stalls the loop, use native with blocks", around.unawaitable)
	}
	return nil
}

func (c *checker) stateful() (fault *Error) {
	total := 0
	c.Walk(func(path string, thread *Thread, step *Step) {
		if fault != nil || step.Sometimes == 0 && step.Reference == "" && (step.Mutex == "" || !thread.Process.Own) {
			return
		}
		if total += thread.Count; total > MaxStateful {
			fault = faultAt(path,
				"too many sometimes and reference steps, counted for each thread, and mutex steps, for each process; the limit is %d",
				MaxStateful)
		}
	})
	return fault
}

// starts refuses threads that wait in a ring to be started by each other.
func (c *checker) starts() *Error {
	reached := make([]int, len(c.Threads)) // by the walk from which group, plus one
	for first := range c.Threads {
		for group := first; reached[group] == 0; {
			reached[group] = first + 1
			starter, started := c.starters[group]
			if !started {
				break
			}
			if group = starter.group; reached[group] == first+1 {
				return faultAt(starter.path, "this never runs: %q is itself started only by a thread that it starts", c.Threads[group].Name)
			}
		}
	}
	return nil
}

// ending sees that a run with no duration has an end, and that the end is not its start.
func (c *checker) ending() *Error {
	if c.Duration > 0 {
		return nil
	}
	if !slices.ContainsFunc(c.Threads, func(t Thread) bool { return !t.Daemon }) {
		return faultAt("threads", `every thread is a daemon, so the run would end at once; set "duration", such as 1s`)
	}
	for stuck := slices.Sorted(maps.Keys(c.endless)); len(stuck) > 0; stuck = stuck[1:] {
		if !c.Threads[stuck[0]].Daemon {
			return faultAt(c.endless[stuck[0]], `this step never ends, so the run would go on forever; set "duration", such as 1s, or make the thread a daemon`)
		}
		for _, join := range c.joins[stuck[0]] {
			if c.endless[join.group] == "" {
				c.endless[join.group] = join.path
				stuck = append(stuck, join.group)
			}
		}
	}
	return nil
}
