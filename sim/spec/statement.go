package spec

import (
	"maps"
	"slices"

	"gilscope/sim/bytecode"
)

// Locals are the local variables of a thread's bytecode steps. As in a Python
// function, a name that one statement assigns is local in all of them.
type Locals struct {
	// First has every local, with its value when the thread starts.
	First map[string]int64

	experiment *Experiment
	given      map[string]bool // by some step's Locals
	regiven    map[string]bool // with more than one value
}

// LocalsOf finds a thread's local variables.
func (e *Experiment) LocalsOf(thread *Thread) *Locals {
	l := &Locals{First: map[string]int64{}, experiment: e, given: map[string]bool{}, regiven: map[string]bool{}}
	visitStatements(thread.Steps, func(step *Step, statement *bytecode.Statement) {
		for name, value := range step.Locals {
			if !l.given[name] {
				l.First[name], l.given[name] = value, true
			}
			l.regiven[name] = l.regiven[name] || value != l.First[name]
		}
		_, counter := e.Counters[statement.Target]
		if statement.Operator == "" && !counter && !l.given[statement.Target] {
			l.First[statement.Target] = 0
		}
	})
	return l
}

// visitStatements passes over a statement that does not parse, which the checker reports.
func visitStatements(steps []Step, visit func(*Step, *bytecode.Statement)) {
	for i := range steps {
		visitStatements(steps[i].Steps, visit)
		if steps[i].Bytecode == "" {
			continue
		}
		if statement, err := bytecode.Parse(steps[i].Bytecode); err == nil {
			visit(&steps[i], statement)
		}
	}
}

// Has reports whether a name in a step's statement is a local variable rather than a counter.
func (l *Locals) Has(step *Step, name string) bool {
	_, own := step.Locals[name]
	_, local := l.First[name]
	_, counter := l.experiment.Counters[name]
	return own || local && !counter
}

// SetBy returns the values that a step gives to locals each time it runs. Those
// are the ones on whose first value the thread's steps disagree.
func (l *Locals) SetBy(step *Step) map[string]int64 {
	values := maps.Clone(step.Locals)
	maps.DeleteFunc(values, func(name string, _ int64) bool { return !l.regiven[name] })
	return values
}

// Compile returns a bytecode step's instructions under the experiment's version.
func (l *Locals) Compile(step *Step) ([]bytecode.Instruction, error) {
	statement, err := bytecode.Parse(step.Bytecode)
	if err != nil {
		return nil, err
	}
	return statement.Compile(l.experiment.Behaviour().Dialect, func(name string) bool { return l.Has(step, name) })
}

// unset reports whether a statement reads a name that is local and has no value yet.
func (l *Locals) unset(step *Step, name string, assigned map[string]bool) bool {
	return l.Has(step, name) && !l.given[name] && !assigned[name]
}

// statement checks a thread's bytecode steps, which must come in order.
func (c *checker) statement(step *Step, path string, around scope) *Error {
	if _, err := around.locals.Compile(step); err != nil {
		return faultAt(path, "words.plain", err)
	}
	statement, _ := bytecode.Parse(step.Bytecode) // it has just compiled
	for _, name := range statement.Names() {
		if around.locals.Has(step, name) {
			continue
		}
		fault := c.spelling("counter", name, path)
		if fault != nil {
			return fault
		}
	}
	target := statement.Target
	readsItself := statement.Operator == "" && slices.Contains(statement.Reads, target)
	if readsItself && around.locals.unset(step, target, around.assigned) {
		return faultAt(path,
			"spec.read_before_set", target)
	}
	around.assigned[target] = true
	return nil
}

// doubtfulLocals returns the locals that were perhaps meant to be shared: those
// that are read before they have a value, and those named like a counter that
// the experiment does not declare.
func (e *Experiment) doubtfulLocals() (unset, alsoCounters []string) {
	var names []string
	counters := map[string]bool{}
	e.Walk(func(_ string, _ *Thread, step *Step) { counters[plain(step.Increment)] = true })
	for i := range e.Threads {
		locals, assigned := e.LocalsOf(&e.Threads[i]), map[string]bool{}
		visitStatements(e.Threads[i].Steps, func(step *Step, statement *bytecode.Statement) {
			for _, name := range statement.Names() {
				if locals.Has(step, name) {
					names = append(names, name)
				} else {
					counters[plain(name)] = true
				}
			}
			for _, name := range statement.Reads {
				if locals.unset(step, name, assigned) {
					unset = append(unset, name)
				}
			}
			assigned[statement.Target] = true
		})
	}
	for name := range e.Counters {
		delete(counters, plain(name))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !counters[plain(name)] })
	slices.Sort(unset)
	slices.Sort(names)
	return slices.Compact(unset), slices.Compact(names)
}
