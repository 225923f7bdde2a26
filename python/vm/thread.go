package vm

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// A Thread is one Python thread.
type Thread struct {
	object.Thread

	machine    *Machine
	quickCosts quickCosts
	frame      *frame // the innermost, or root
	root       frame
	watcher    Watcher
	stepper    Stepper // the watcher, if it is one
	looped     bool
	// announces says that the host or the watcher is told of accesses.
	announces bool
	scratch   scratch
	// result and escaped pass what a frame ends with to Go.
	result  Value
	escaped *object.Exception
	// index is the thread's place among those that run, and runs counts the calls of Run in progress.
	index, runs int
	// checking is the frame, if any, whose op is done and at its check point.
	checking  *frame
	openReads []*openRead
}

// NewThread returns a thread whose budget is spent.
func (m *Machine) NewThread() *Thread {
	t := &Thread{machine: m}
	t.Renew()
	return t
}

// Renew makes a thread that has ended a new one, which keeps its memory.
func (t *Thread) Renew() {
	m, stack, spare := t.machine, t.Thread.Stack, t.root.spare
	*t = Thread{machine: m, quickCosts: m.quickCosts}
	t.Thread.Stack, t.root.spare = stack, spare
	for f := spare; f != nil; f = f.spare {
		f.extra = Value{}
	}
	t.Heap, t.Frames, t.frame = m.Heap, t, &t.root
	t.Watch(m.config.Watcher)
}

// Watch changes the thread's watcher, to none with nil. The host may call it whenever it has control.
func (t *Thread) Watch(watcher Watcher) {
	if watcher != nil && t.watcher == nil {
		for f := t.frame; f != &t.root; f = f.caller {
			f.line = f.ip.site.Line // These have started already.
		}
	}
	if watcher != t.watcher {
		t.stepper, _ = watcher.(Stepper)
		t.watcher, t.looped, t.OnLook = watcher, false, nil
		if t.stepper != nil {
			t.OnLook = t.look
		}
	}
	announces := watcher != nil || t.machine.config.FreeThreaded
	switch {
	case announces == t.announces:
	case announces:
		t.OnUse = t.use
	default:
		t.OnUse = nil
	}
	t.announces = announces
}

// Of returns the thread that native code was given.
func Of(t *object.Thread) *Thread { return t.Frames.(*Thread) }

// Interpreter returns the thread's machine.
func (t *Thread) Interpreter() *Machine { return t.machine }

// Run runs Go code that uses the thread. It returns the *object.Exception, *object.Refusal or *object.Limit
// that ended it, if any did. After either of the last two, the thread's frames are left as they were.
func (t *Thread) Run(body func()) (err error) {
	m := t.machine
	if t.runs == 0 {
		t.index, m.threads = len(m.threads), append(m.threads, t)
	}
	t.runs++
	defer func() {
		t.runs--
		last := len(m.threads) - 1
		if t.runs == 0 {
			m.threads[t.index], m.threads[last].index = m.threads[last], t.index
			m.threads = m.threads[:last]
		}
		switch failure := recover().(type) {
		case nil:
		case *object.Refusal:
			failure.Line, err = t.lineOr(failure.Line), failure
		case *object.Limit:
			failure.Line, err = t.lineOr(failure.Line), failure
		default:
			panic(failure)
		}
	}()
	e := t.Try(body)
	if e != nil {
		return e
	}
	return nil
}

func (t *Thread) lineOr(known int) int {
	if known != 0 {
		return known
	}
	return t.Line()
}

// RunMain runs a program as the module __main__.
func (t *Thread) RunMain(program *compile.Code) error {
	return t.Run(func() {
		globals := t.machine.Main().Dict
		globals.SetName(&t.Thread, "__doc__", constantValue(program.Doc))
		globals.SetName(&t.Thread, "__package__", object.None)
		globals.SetName(&t.Thread, "__file__", object.String(program.File))
		m := t.machine
		if m.main == nil || m.main.source != program {
			m.main = m.newCode(program, globals)
		}
		t.Call(object.Of(&Function{code: m.main}))
		t.machine.refuseDropped()
	})
}

// NewFunction returns a function that has no defaults and captures nothing.
func (t *Thread) NewFunction(source *compile.Code, globals *object.Dict) Value {
	return object.Of(&Function{code: t.machine.newCode(source, globals), name: source.Name, qualifiedName: source.QualifiedName})
}

// Exec runs the code of a module.
func (t *Thread) Exec(source *compile.Code, globals *object.Dict) {
	t.Call(object.Of(&Function{code: t.machine.newCode(source, globals)}))
}

func (t *Thread) walk(w *object.Walker) {
	t.Walk(w)
	for f := t.frame; f != &t.root; f = f.caller {
		values := f.values()
		w.Bytes(100) // the frame itself
		w.Values(&values)
		w.Value(&f.extra)
		object.Ref(w, &f.code)
	}
}

// Line returns the innermost line of the program that the thread is at, or 0.
func (t *Thread) Line() int {
	for f := t.frame; f != &t.root; f = f.caller {
		if !f.code.library {
			return int(f.ip.site.Line)
		}
	}
	return 0
}

// A Frame shows a call in progress. It holds until its thread runs again.
type Frame struct {
	Code    *compile.Code
	Line    int
	Library bool
	Globals *object.Dict
	// Instruction is the one that runs, or that has just passed its check point.
	Instruction *compile.Instruction
	frame       *frame
}

// A Variable is a local that has a value.
type Variable struct {
	Name  string
	Value Value
	// Cell holds the value, if functions share the variable.
	Cell *object.Cell
}

// Stack returns the thread's frames, the innermost first. It runs no Python code.
func (t *Thread) Stack() []Frame { return slices.Collect(t.Calls()) }

// Calls gives what Stack returns, without allocating.
func (t *Thread) Calls() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for f := t.frame; f != &t.root; f = f.caller {
			in := f.ip.site.Instruction
			if !yield(Frame{f.code.source, int(in.Line), f.code.library, f.code.globals, in, f}) {
				return
			}
		}
	}
}

// Variables returns the frame's locals, without the compiler's own.
func (f Frame) Variables() []Variable { return f.frame.variables() }

func (f *frame) variables() (variables []Variable) {
	for slot, name := range f.code.source.Locals {
		v := *f.r.at(slotRegister(int32(slot)))
		cell, isCell := v.Object().(*object.Cell)
		if isCell {
			v = cell.Value
		}
		if !v.Absent() && !strings.HasPrefix(name, ".") {
			variables = append(variables, Variable{name, v, cell})
		}
	}
	return variables
}

// Globals implements object.Frames.
func (t *Thread) Globals() *object.Dict {
	if t.frame == &t.root {
		return t.machine.Main().Dict
	}
	return t.frame.code.globals
}

// Locals implements object.Frames.
func (t *Thread) Locals() *object.Dict {
	f := t.frame
	if f == &t.root || f.code.source.Kind == compile.Module {
		return t.Globals()
	}
	if namespace, ok := object.As[*object.Dict](f.extra); ok && f.code.source.Kind == compile.ClassBody {
		return namespace
	}
	locals := new(object.Dict)
	for _, variable := range f.variables() {
		locals.SetName(&t.Thread, variable.Name, variable.Value)
	}
	return locals
}

// Super implements object.Frames.
func (t *Thread) Super() (class, self Value) {
	f := t.frame
	if f == &t.root || f.code.source.Positional == 0 {
		panic(object.RuntimeError.Errorf("super(): no arguments"))
	}
	source := f.code.source
	slot := slices.Index(source.Locals, "__class__")
	if slot < f.code.locals-len(source.Captures) {
		panic(object.RuntimeError.Errorf("super(): __class__ cell not found"))
	}
	class, self = cellOf(*f.r.at(slotRegister(int32(slot)))).Value, *f.r.at(0)
	if slices.Contains(source.Cells, 0) {
		self = cellOf(self).Value
	}
	if class.Absent() {
		panic(object.RuntimeError.Errorf("super(): empty __class__ cell"))
	}
	if self.Absent() {
		panic(object.RuntimeError.Errorf("super(): arg[0] deleted"))
	}
	return class, self
}

// InLibrary implements object.Frames.
func (t *Thread) InLibrary() bool { return t.frame != &t.root && t.frame.code.library }

// Poll implements object.Frames.
func (t *Thread) Poll() {
	ballast()
	t.machine.config.Host.Poll(t)
}

// ballast makes Go's collector think that the heap is not tiny, once a program has run for a while. Otherwise
// it runs after every few megabytes, and takes half the time. The bytes are never touched, so they use no memory.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 16<<20) })
