package vm

import "gilscope/python/object"

// A Host schedules the threads of a machine. Each is a Go call stack, and only one runs at a time.
//
// A thread runs on a budget. Whenever the host gets control, here or in a native
// function of its own that blocks or reads the clock, it takes the time that has
// passed with Thread.Used, and before it returns it gives a new budget with Thread.Grant.
type Host interface {
	// Check is called at the first check point at which the budget is spent. Other
	// threads may run meanwhile. It may call Python code, such as a signal's handler, and may raise.
	Check(t *Thread)
	// Share is called, only without a GIL, before a thread uses data that others may have seen,
	// whatever is left of its budget. Other threads may run meanwhile. It is not called for
	// a read of a global that holds a function, a class or a module.
	Share(t *Thread, access Access)
	// Poll is called after about a millisecond of work, also within a native call. It
	// must not let another thread run. It may end the run by a panic, which passes through the machine.
	Poll(t *Thread)
}

// A Watcher is told what a thread is about to do, and may block it there or look at its
// frames. Watching changes neither the time nor the calls of the Host.
type Watcher interface {
	// Line is called before a line of the program starts, or starts again in a loop. Lines of the library are left out.
	Line(t *Thread, line int)
	// Access is called before each use of data that threads can share, in the library too.
	Access(t *Thread, access Access)
}

// A Stepper is a Watcher that also hears of each op of the program, and of the uses of iterators and of
// attributes by built-ins. Those cost nothing to share, but a search of schedules must know of them.
type Stepper interface {
	Watcher
	// Step is called before an op, after any Line. looped is true just after a while loop has gone round.
	Step(t *Thread, looped bool)
	// Look is Access for an object that native code uses in passing, where no other thread can come between.
	Look(t *Thread, v object.Value, write bool)
}

// An Access is a use of data that threads can share.
type Access struct {
	Kind  AccessKind
	Write bool
	// Object is the dict of globals, the cell, or the owner of the attribute, item or method.
	Object object.Value
	// Name is that of the variable, attribute or method, and Key that of the item.
	Name string
	Key  object.Value
	// Value is what is stored. It is absent for a read, a deletion and a method.
	Value object.Value
}

// An AccessKind is a way to reach data.
type AccessKind uint8

// The kinds of access.
const (
	Global AccessKind = iota
	Cell
	Attribute
	Item
	// Method is a use of the whole object by native code: a method, an operator in place, "in" or a step of a loop.
	Method
)
