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
	group       int
	repeated    bool
	conditional bool // it may never run
	inTask      bool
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
		fault := check()
		if fault != nil {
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
		total += thread.Count
		if total > MaxThreads {
			return faultAt(path+".count", "spec.too_many_threads", total, MaxThreads)
		}
		if _, taken := c.groups[thread.Name]; taken {
			return faultAt(path+".name", "spec.same_name", thread.Name)
		}
		c.groups[thread.Name] = i
		for j, core := range thread.Affinity {
			if core >= c.Cores {
				return faultAt(fmt.Sprintf("%s.affinity[%d]", path, j), "spec.no_such_core", core, c.Cores)
			}
		}
		slices.Sort(thread.Affinity)
		c.Threads[i].Affinity = slices.Compact(thread.Affinity)
		switch {
		case !thread.Main:
		case main != "":
			return faultAt(path+".main", "spec.second_main", main)
		case thread.Process != Placement{} || thread.Interpreter != Placement{}:
			return faultAt(path+".main", "spec.main_elsewhere")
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
			return faultAt(threadPath(member.Group)+".name", "spec.same_name_by_count", member.Name)
		}
		named[member.Name] = true
	}
	for i, thread := range c.Threads {
		for _, name := range []string{thread.Process.Name, thread.Interpreter.Name} {
			if _, isGroup := c.groups[name]; named[name] && !isGroup {
				return faultAt(threadPath(i), "spec.named_like_member", name)
			}
		}
	}
	if len(c.Signals) > 0 && !slices.ContainsFunc(layout.Members, func(m Member) bool { return m.Main }) {
		return faultAt("signals", "spec.no_main_for_signals")
	}
	return nil
}

func (c *checker) resources() *Error {
	var faults []*Error
	for _, name := range slices.Sorted(maps.Keys(c.Costs)) {
		if c.Costs[name] == 0 && strings.HasPrefix(name, "countdown_") {
			return faultAt("costs."+name, "spec.free_bytecode")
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
		return faultAt(path, "spec.differs_by_case", resource, name, first)
	}
	c.names[key] = name
	return nil
}

func (c *checker) allSteps() *Error {
	for i, thread := range c.Threads {
		around := scope{group: i, locals: c.LocalsOf(&thread), assigned: map[string]bool{}}
		fault := c.steps(thread.Steps, threadPath(i)+".steps", around)
		if fault != nil {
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
			return faultAt(at, "spec.step_in_call", kind)
		}
		fault := cmp.Or(checkOptions(step, path), c.target(step, at, around), c.inTask(step, at, around))
		if fault != nil {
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
			within.conditional = true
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
		return faultAt(path, "spec.no_steps", info.Kind)
	case step.Deadline != 0 && step.Every == 0:
		return faultAt(path+".deadline", "spec.deadline_needs_every")
	case info.Kind == trace.NativeStep && len(step.Steps) > 0 && step.Callbacks == 0:
		return faultAt(path+".steps", "spec.steps_need_callbacks")
	case step.Callbacks > 0 && step.Endless():
		return faultAt(path+".callbacks", "spec.endless_callbacks")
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
		return faultAt(path, "spec.lock_and_mutex", name, other)
	}
	return c.spelling(resource, name, path)
}

func (c *checker) thread(kind trace.StepKind, name, path string, around scope) *Error {
	group, known := c.groups[name]
	earlier, started := c.starters[group]
	own := c.Threads[around.group]
	switch {
	case !known:
		return faultAt(path, "spec.no_such_thread", name, suggest(name, slices.Sorted(maps.Keys(c.groups))))
	case group == around.group:
		return faultAt(path, "spec.acts_on_itself", kind)
	case kind == trace.JoinStep:
		c.joins[group] = append(c.joins[group], launch{path, around.group})
	case started:
		return faultAt(path, "spec.started_twice", name, earlier.path)
	case around.repeated:
		return faultAt(path, "spec.start_repeats", name)
	case around.conditional:
		return faultAt(path, "spec.start_may_not_run")
	case own.Count > 1:
		return faultAt(path, "spec.started_by_many", own.Count, own.Name, name)
	case c.Threads[group].Main:
		return faultAt(path, "spec.starts_main", name)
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
		return faultAt(path, "spec.nested_loop")
	case info.inTask == refused:
		return faultAt(path, "spec.cannot_await", info.Kind)
	case (info.Kind == trace.PutStep || info.Kind == trace.SubmitStep) && c.Queues[name] > 0:
		return faultAt(path, "spec.await_bounded_queue", name)
	case around.unawaitable != "" && (info.inTask == awaited || step.Every > 0):
		return faultAt(path, "spec.await_inside", around.unawaitable)
	}
	return nil
}

func (c *checker) stateful() (fault *Error) {
	total := 0
	c.Walk(func(path string, thread *Thread, step *Step) {
		if fault != nil || step.Sometimes == 0 && step.Reference == "" && (step.Mutex == "" || !thread.Process.Own) {
			return
		}
		total += thread.Count
		if total > MaxStateful {
			fault = faultAt(path,
				"spec.too_many_states",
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
			group = starter.group
			if reached[group] == first+1 {
				return faultAt(starter.path, "spec.never_started", c.Threads[group].Name)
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
		return faultAt("threads", "spec.all_daemons")
	}
	for stuck := slices.Sorted(maps.Keys(c.endless)); len(stuck) > 0; stuck = stuck[1:] {
		if !c.Threads[stuck[0]].Daemon {
			return faultAt(c.endless[stuck[0]], "spec.endless")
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
