// Package vm runs compiled Python.
//
// Stack code is lowered, when it first runs, to ops on the registers of a frame
// (lower.go). Thread.step defines what each op does. Thread.quick is the loop that
// runs nearly all of them: it has only the common cases, and no check points, since
// it stops as soon as the thread's budget is spent. A watched machine uses step
// alone, on the same ops with the same costs, so watching changes nothing.
//
// A call from Python to Python pushes a frame without recursion in Go, and
// allocates nothing. An op that finds something by name caches where it is. A change
// that could make any cache wrong is rare, and empties them all.
package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
	"gilscope/python/syntax"
)

// Config describes a machine.
type Config struct {
	Dialect      compile.Dialect
	FreeThreaded bool
	// Cold has the check points of code that has yet to be specialised: those after len, isinstance, type and list.append too.
	Cold bool
	// Countdown is the picoseconds of one turn of "while n > 0: n -= 1", which scale
	// every cost. With 0 they are those of the computer that they were measured on.
	Countdown int64
	// Costs replaces the measured table, and is not scaled.
	Costs cost.Table
	// Limits are object.DefaultLimits if they are left out.
	Limits  object.Limits
	Host    Host
	Watcher Watcher
	Races   Races

	// File and Source are the program's. Code from any other file is the library's.
	File, Source string

	// Builtins has the built-in names that this package does not add itself. Machines may share it.
	Builtins *object.Module
	// Natives make the modules that are written in Go.
	Natives map[string]func() *object.Module
	// Library returns the code of a module that is written in Python, or nil.
	Library func(name string) (code *compile.Code, isPackage bool)
	// Missing may return something to stand in for any other module.
	Missing func(t *Thread, name string) Value
	// InCPython reports whether the real library has a name, in a module or class, or with "" as a module.
	InCPython func(owner, name string) bool
}

// A Machine is one interpreter: a heap, its modules and its threads.
type Machine struct {
	*object.Heap
	// Modules is sys.modules.
	Modules  *object.Dict
	Builtins *object.Module
	// Roots are values that only the host refers to. They count as live, and are copied by Clone.
	Roots []Value
	// IntDivision is the first line at which, on 2.7, the program used / between integers.
	IntDivision int

	config     Config
	quickCosts quickCosts
	tick       object.Fuel // of a check point
	threads    []*Thread
	periods    uint32
	running    *Thread // the last that was granted a budget
	names      map[string]*sharedName
	// unstarted counts the coroutines that have been neither run nor closed.
	unstarted map[origin]*int

	main    *code // kept, so that a restored machine need not lower it again
	tracked []*Generator
	filled  []*op
	strings map[string]Value
	starred []string // the modules from which * was imported
	lines   []string
	// len and append have quick paths.
	len, append *object.Native
}

func newMachine(config Config) *Machine {
	if config.Limits == (object.Limits{}) {
		config.Limits = object.DefaultLimits
	}
	m := &Machine{config: config, unstarted: map[origin]*int{}}
	m.strings, m.names = map[string]Value{}, map[string]*sharedName{}
	m.Heap = object.NewHeap(m, config.Limits, costsOf(config))
	m.quickCosts = newQuickCosts(m.Costs.Table)
	if config.Dialect == compile.Python27 {
		m.tick = object.Tick
	}
	m.len, _ = config.Builtins.Dict.GetName("len").Object().(*object.Native)
	m.append, _ = object.ListType.Lookup("append").Object().(*object.Native)
	return m
}

// New returns a machine that has imported nothing.
func New(config Config) *Machine {
	m := newMachine(config)
	m.Builtins, m.Modules = object.NewModule("builtins"), new(object.Dict)
	for name, v := range config.Builtins.Dict.All() {
		m.Builtins.Dict.Set(nil, name, v)
	}
	object.AddBuiltins(m.Builtins)
	m.Modules.SetName(nil, "builtins", object.Of(m.Builtins))
	return m
}

// Clone returns a machine with a deep copy of the heap and no threads, and replaces some values by their copies.
// The dialect must stay the same. Several goroutines may clone one machine, if nothing runs on it.
func (m *Machine) Clone(config Config, values ...*Value) *Machine {
	clone := newMachine(config)
	clone.Modules, clone.Builtins, clone.Roots, clone.starred = m.Modules, m.Builtins, m.Roots, slices.Clip(m.starred)
	w := object.NewCopier(m.WhileCounting)
	clone.Walk(w)
	w.Value(values...)
	clone.Inherit(m.Heap, w)
	w.Finish()
	return clone
}

// Config returns what the machine was made with.
func (m *Machine) Config() Config { return m.config }

// Walk implements object.Machine.
func (m *Machine) Walk(w *object.Walker) {
	object.Ref(w, &m.Modules)
	object.Ref(w, &m.Builtins)
	w.Values(&m.Roots)
	for _, t := range m.threads {
		t.walk(w)
	}
}

// InCPython implements object.Machine.
func (m *Machine) InCPython(owner, name string) bool { return m.config.InCPython(owner, name) }

// SourceLine implements object.Machine.
func (m *Machine) SourceLine(file string, line int) string {
	if m.lines == nil {
		m.lines = syntax.Lines(m.config.Source)
	}
	if file != m.config.File || line < 1 || line > len(m.lines) {
		return ""
	}
	return m.lines[line-1]
}

// Main returns the module __main__.
func (m *Machine) Main() *object.Module {
	if module, ok := m.Modules.GetName("__main__").Object().(*object.Module); ok {
		return module
	}
	module := object.NewModule("__main__")
	module.Library = false
	m.Modules.SetName(nil, "__main__", object.Of(module))
	return module
}
