package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A scope is what surrounds a step.
type scope struct {
	thread   *spec.Thread
	depth    int
	repeated bool
	inTask   bool
	request  string // the variable that holds the request being served, if any
}

func (s scope) deeper() scope {
	s.depth++
	return s
}

func (g *generator) line(in scope, format string, args ...any) {
	g.body = append(g.body, strings.Repeat("    ", in.depth)+fmt.Sprintf(format, args...))
}

// variable names a local for the step at a path. Steps share one only if they are as deep.
func (g *generator) variable(stem, path string) string {
	return g.names.of(fmt.Sprint(strings.Count(path, ".")), stem)
}

func (g *generator) function(thread *spec.Thread, path string) {
	g.body = append(g.body, "", "")
	in := scope{thread: thread}
	g.line(in, "def %s(me):", g.names.of("thread", thread.Name))
	g.declareGlobals(thread.Steps, in.deeper())
	for _, name := range g.localsIn(thread.Steps, thread) {
		g.line(in.deeper(), "%s = %d", g.names.of("local", name), g.locals[thread.Name].First[name])
	}
	g.credits = 0
	n := countSometimes(thread.Steps)
	if n > 0 {
		g.line(in.deeper(), "sometimes = credits(%d)", n)
	}
	g.block(thread.Steps, path, in.deeper())
}

func countSometimes(steps []spec.Step) (n int) {
	for _, step := range steps {
		n += countSometimes(step.Steps)
		if step.Sometimes != 0 {
			n++
		}
	}
	return n
}

func (g *generator) declareGlobals(steps []spec.Step, in scope) {
	var globals []string
	var visit func(steps []spec.Step)
	visit = func(steps []spec.Step) {
		for i, step := range steps {
			for _, name := range g.countersOf(&steps[i], in.thread) {
				if !g.resource("counter", name).crosses {
					globals = append(globals, g.counter(name))
				}
			}
			if step.Tasks == nil && step.Serve == "" { // a task is a function of its own
				visit(step.Steps)
			}
		}
	}
	visit(steps)
	slices.Sort(globals)
	if len(globals) > 0 {
		g.line(in, "global %s", strings.Join(slices.Compact(globals), ", "))
	}
}

// block writes the body of a compound statement, which may not be empty.
func (g *generator) block(steps []spec.Step, parent string, in scope) {
	g.steps(steps, parent, in)
	if len(steps) == 0 {
		g.line(in, "pass")
	}
}

func (g *generator) steps(steps []spec.Step, parent string, in scope) {
	for i := range steps {
		path := fmt.Sprintf("%s.steps[%d]", parent, i)
		g.lines[path] = len(g.body)
		statement := g.simple(&steps[i], in)
		if statement != "" {
			g.line(in, "%s", statement)
		} else {
			g.compound(&steps[i], path, in)
		}
	}
}

// simple returns the step's one line, or nothing if it takes more.
func (g *generator) simple(step *spec.Step, in scope) string {
	kind, target := step.Kind()
	shared := step.Shares()
	if shared != "" {
		target = g.names.of(shared, target)
	}
	pause := cmp.Or(step.IO, step.Sleep)
	switch {
	case (kind == trace.PythonStep || kind == trace.CountdownStep) && step.Endless():
		return "while True: countdown(1000000)"
	case kind == trace.PythonStep:
		return call("compute", amount(step.Python))
	case kind == trace.CountdownStep:
		return fmt.Sprintf("countdown(%d)", *step.Countdown)
	case pause != nil && in.inTask && step.Endless():
		return "await asyncio.Event().wait()"
	case kind == trace.IOStep && in.inTask:
		return call("await async_io", "me", amount(pause))
	case pause != nil && in.inTask:
		return call("await asyncio.sleep", amount(pause))
	case pause != nil && step.Endless():
		return "sleep_forever()"
	case kind == trace.IOStep:
		return call("io", "me", amount(pause))
	case kind == trace.SleepStep:
		return call("time.sleep", amount(pause))
	case kind == trace.NativeStep && step.Endless():
		return call("native_forever", nativeFunction(step), library(step))
	case kind == trace.NativeStep && step.Callbacks == 0:
		return call(nativeFunction(step), amount(step.Native), library(step))
	case kind == trace.PutStep:
		return call(target+".put", in.request)
	case kind == trace.SubmitStep && in.inTask:
		g.replies[in.thread.Name] = true
		return call("await result_of", "me", target)
	case kind == trace.SubmitStep:
		return target + ".submit(me)"
	case kind == trace.SendStep:
		return target + `.send(b"x")`
	case kind == trace.RecvStep:
		return target + ".recv(1)"
	case kind == trace.StartStep:
		return fmt.Sprintf("for thread in %s: thread.start()", g.units(target, g.launches[target]))
	case kind == trace.IncrementStep && len(step.Steps) == 0:
		sign, by := change(step)
		return fmt.Sprintf("%s %s= %d", g.counter(step.Increment), sign, by)
	case kind == trace.AllocateStep:
		function := map[spec.Fate]string{spec.Cycle: "allocate_cycles", spec.Kept: "allocate_and_keep"}[step.Fate]
		return fmt.Sprintf("%s(%d)", cmp.Or(function, "allocate"), *step.Allocate)
	}
	return ""
}

func (g *generator) compound(step *spec.Step, path string, in scope) {
	kind, target := step.Kind()
	shared := step.Shares()
	if shared != "" {
		target = g.names.of(shared, target)
	}
	switch kind {
	case trace.RepeatStep:
		g.repeat(step, path, in)
	case trace.SometimesStep:
		credit := fmt.Sprintf("sometimes[%d]", g.credits)
		g.credits++
		g.line(in, "%s += %d  # %v", credit, int64(step.Sometimes), step.Sometimes)
		g.lines[path] = len(g.body)
		g.line(in, "if %s >= %d:", credit, int64(spec.Whole))
		g.line(in.deeper(), "%s -= %d", credit, int64(spec.Whole))
		g.steps(step.Steps, path, in.deeper())
	case trace.NativeStep:
		g.line(in, "for _ in %s:", call("callbacks", fmt.Sprint(step.Callbacks), nativeFunction(step), amount(step.Native), library(step)))
		g.block(step.Steps, path, in.deeper())
	case trace.LockStep:
		g.line(in, "with %s:", target)
		g.block(step.Steps, path, in.deeper())
	case trace.MutexStep:
		g.line(in, "%s.acquire(%s)", target, library(step))
		g.steps(step.Steps, path, in)
		g.line(in, "%s.release()", target)
	case trace.GetStep:
		in.request = g.variable("request", path)
		g.line(in, "with %s.get() as %s:", target, in.request)
		g.block(step.Steps, path, in.deeper())
	case trace.IncrementStep:
		value := g.variable("value", path)
		sign, by := change(step)
		g.line(in, "%s = %s", value, g.counter(step.Increment))
		g.steps(step.Steps, path, in)
		g.line(in, "%s = %s %s %d", g.counter(step.Increment), value, sign, by)
	case trace.ReferenceStep:
		held := g.variable("held", path)
		g.line(in, "%s = %s", held, target)
		g.steps(step.Steps, path, in)
		g.line(in, "%s = None", held)
	case trace.JoinStep:
		g.join(step, path, in)
	case trace.BytecodeStep:
		g.statement(step, path, in)
	case trace.TasksStep, trace.ServeStep:
		g.eventLoop(step, target, path, in)
	case trace.PythonStep, trace.CountdownStep, trace.IOStep, trace.SleepStep, trace.AllocateStep,
		trace.PutStep, trace.SubmitStep, trace.StartStep, trace.SendStep, trace.RecvStep:
		// These always take one line, which simple writes.
	}
}

func (g *generator) repeat(step *spec.Step, path string, in scope) {
	turns := ""
	if !step.Endless() {
		turns = fmt.Sprint(*step.Repeat)
	}
	counted := in.repeated // only the outermost loop's turns count
	switch {
	case step.Every > 0:
		timer := &resource{
			kind: "timer", name: in.thread.Name, deadline: step.Deadline, identifier: g.names.fresh("timer", in.thread.Name+" timer"),
		}
		g.resources = append(g.resources, timer)
		loop := map[bool]string{false: "for _ in every", true: "async for _ in async_every"}[in.inTask]
		g.line(in, "%s:", call(loop, seconds(step.Every), timer.identifier, turns))
	case step.Endless():
		g.line(in, "while True:")
	case in.repeated || in.inTask:
		g.line(in, "for _ in range(%s):", turns)
	default:
		g.line(in, "for _ in turns(me, %s):", turns)
		counted = true
	}
	within := in.deeper()
	within.repeated = true
	if counted {
		g.block(step.Steps, path, within)
		return
	}
	g.steps(step.Steps, path, within)
	g.line(within, "me.loops += 1")
}

func (g *generator) join(step *spec.Step, path string, in scope) {
	g.line(in, "for thread in %s:", g.units(step.Join, g.joined(in.thread, g.groups[step.Join])))
	g.lines[path] = len(g.body)
	if step.Timeout > 0 {
		g.line(in.deeper(), "while thread.is_alive(): thread.join(%s)", seconds(step.Timeout))
	} else {
		g.line(in.deeper(), "thread.join()")
	}
}

func (g *generator) eventLoop(step *spec.Step, queue, path string, in scope) {
	task, within := g.variable("task", path), in.deeper()
	within.inTask, within.request = true, ""
	if step.Serve != "" {
		within.request = g.variable("request", path)
	}
	parameters := []string{within.request}
	for _, name := range g.localsIn(step.Steps, in.thread) {
		// Each task starts with a copy.
		parameters = append(parameters, fmt.Sprintf("%s=%[1]s", g.names.of("local", name)))
	}
	g.line(in, "async def %s:", call(task, parameters...))
	g.declareGlobals(step.Steps, within)
	g.block(step.Steps, path, within)
	g.lines[path] = len(g.body)
	if step.Serve != "" {
		g.line(in, "serve(me, %s, %s)", queue, task)
	} else {
		g.line(in, "run_tasks(me, %s, %d)", task, *step.Tasks)
	}
}

func change(step *spec.Step) (sign string, by int64) {
	if step.By < 0 {
		return "-", -step.By
	}
	return "+", cmp.Or(step.By, 1)
}

func nativeFunction(step *spec.Step) string {
	if step.Blocks {
		return "native_wait"
	}
	return "native"
}

func library(step *spec.Step) string {
	if step.GIL == spec.Releases {
		return "RELEASES_GIL"
	}
	return "HOLDS_GIL"
}

func amount(a *spec.Amount) string {
	switch a.Shape {
	case spec.Uniform:
		return call("random.uniform", seconds(a.A), seconds(a.B))
	case spec.Exponential:
		return call("exponential", seconds(a.A))
	case spec.Gaussian:
		return call("normal", seconds(a.A), seconds(a.B))
	case spec.LogNormal:
		return call("lognormal", seconds(a.A), seconds(a.B))
	default:
		return seconds(a.A)
	}
}
