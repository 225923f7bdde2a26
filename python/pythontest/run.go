// Package pythontest runs a Python program of one thread, for tests and benchmarks.
package pythontest

import (
	"cmp"
	"strings"

	"gilscope/python"
	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
)

// A Run is a program with a host that only grants budgets, and a print that keeps its text.
type Run struct {
	// Config may be set before Start, as may the budget that each check point gets.
	Config        vm.Config
	Budget, Ticks int64
	// OnCheck, OnShare and OnPoll, if set, are called with the host's methods.
	OnCheck, OnPoll func(t *vm.Thread)
	OnShare         func(t *vm.Thread, access vm.Access)

	Machine *vm.Machine
	Thread  *vm.Thread
	Output  strings.Builder
	// Time is the simulated nanoseconds so far, and Ticked the ticks.
	Time, Ticked int64
}

// Start runs a program on a new machine. It returns what the compiler or vm.Thread.Run does.
func (r *Run) Start(source string) error {
	r.Config.File, r.Config.Source, r.Config.Host = "main.py", source, r
	r.Config.Builtins = object.NewModule("builtins")
	r.Config.Builtins.Define("print(*values, sep=' ', end='\\n', flush=False)", func(t *object.Thread, args []object.Value) object.Value {
		var words []string
		for _, v := range args[3:] {
			words = append(words, t.Str(v))
		}
		t.Host.(*Run).Output.WriteString(strings.Join(words, t.Str(args[0])) + t.Str(args[1]))
		return object.None
	})
	r.Config = python.Complete(r.Config)
	return r.Continue(vm.New(r.Config), source)
}

// Continue runs a program on a machine that may have run others.
func (r *Run) Continue(machine *vm.Machine, source string) error {
	code, err := compile.Compile("main.py", source, machine.Config().Dialect)
	if err != nil {
		return err
	}
	r.Machine, r.Thread = machine, machine.NewThread()
	r.Thread.Host = r
	r.grant(r.Thread)
	defer r.grant(r.Thread)
	return r.Thread.RunMain(code)
}

func (r *Run) grant(t *vm.Thread) {
	time, ticks := t.Used()
	r.Time += time
	r.Ticked += ticks
	t.Grant(cmp.Or(r.Budget, 5e6), cmp.Or(r.Ticks, object.Unlimited))
}

// Check implements vm.Host.
func (r *Run) Check(t *vm.Thread) {
	r.grant(t)
	if r.OnCheck != nil {
		r.OnCheck(t)
	}
}

// Share implements vm.Host.
func (r *Run) Share(t *vm.Thread, access vm.Access) {
	if r.OnShare != nil {
		r.OnShare(t, access)
	}
}

// Poll implements vm.Host.
func (r *Run) Poll(t *vm.Thread) {
	if r.OnPoll != nil {
		r.OnPoll(t)
	}
}
