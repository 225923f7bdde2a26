package script

import (
	"fmt"
	"maps"
	"slices"

	"gilscope/sim/bytecode"
	"gilscope/sim/spec"
)

func statementOf(step *spec.Step) *bytecode.Statement {
	statement, err := bytecode.Parse(step.Bytecode)
	if err != nil {
		panic(fmt.Sprintf("script: the experiment was never checked: %v", err))
	}
	return statement
}

// countersOf lists the counters that a step reads or writes.
func (g *generator) countersOf(step *spec.Step, thread *spec.Thread) []string {
	switch {
	case step.Increment != "":
		return []string{step.Increment}
	case step.Bytecode == "":
		return nil
	}
	locals := g.locals[thread.Name]
	return slices.DeleteFunc(statementOf(step).Names(), func(name string) bool { return locals.Has(step, name) })
}

// localsIn lists the local variables that some steps read, at any depth.
func (g *generator) localsIn(steps []spec.Step, thread *spec.Thread) []string {
	var names []string
	for i, step := range steps {
		names = append(names, g.localsIn(step.Steps, thread)...)
		if step.Bytecode == "" {
			continue
		}
		for _, name := range statementOf(&steps[i]).Reads {
			if g.locals[thread.Name].Has(&steps[i], name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (g *generator) statement(step *spec.Step, path string, in scope) {
	locals := g.locals[in.thread.Name]
	values := locals.SetBy(step)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		g.line(in, "%s = %d", g.names.of("local", name), values[name])
	}
	g.lines[path] = len(g.body)
	g.line(in, "%s", statementOf(step).Python(func(name string) string {
		if locals.Has(step, name) {
			return g.names.of("local", name)
		}
		return g.counter(name)
	}))
}
