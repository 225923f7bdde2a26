package spec

import (
	"cmp"

	"gilscope/sim/bytecode"
)

// Compile returns a bytecode step's instructions under the experiment's version.
func (e *Experiment) Compile(step *Step) ([]bytecode.Instruction, error) {
	statement, err := bytecode.Parse(step.Bytecode)
	if err != nil {
		return nil, err
	}
	return e.compile(step, statement)
}

func (e *Experiment) compile(step *Step, statement *bytecode.Statement) ([]bytecode.Instruction, error) {
	return statement.Compile(e.Behaviour().Dialect, func(name string) bool { return e.IsLocal(step, statement, name) })
}

// IsLocal reports whether a name in a bytecode step's statement is a local variable rather than a counter.
func (e *Experiment) IsLocal(step *Step, statement *bytecode.Statement, name string) bool {
	_, local := step.Locals[name]
	_, counter := e.Counters[name]
	return local || name == statement.Target && statement.Operator == "" && !counter
}

func (c *checker) statement(step *Step, path string) *Error {
	statement, err := bytecode.Parse(step.Bytecode)
	if err == nil {
		_, err = c.compile(step, statement)
	}
	if err != nil {
		return faultAt(path, "%v", err)
	}
	var fault *Error
	for _, name := range append([]string{statement.Target}, statement.Reads...) {
		if !c.IsLocal(step, statement, name) {
			fault = cmp.Or(fault, c.spelling("counter", name, path))
		}
	}
	for _, name := range statement.Reads {
		if _, given := step.Locals[name]; !given && c.IsLocal(step, statement, name) {
			return faultAt(path, "%q is read before it has a value; give it one under counters to share it, or under locals", name)
		}
	}
	return fault
}
