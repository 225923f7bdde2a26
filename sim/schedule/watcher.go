package schedule

import (
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/spec"
)

// A watcher is a thread's vm.Stepper.
type watcher struct{ *Thread }

func (w watcher) Line(_ *vm.Thread, line int) {
	if w.IsCareful() {
		w.At, w.begins = spec.Position{Lines: w.At.Lines + 1}, true
	}
	if w.run.Observer != nil {
		w.settle()
		w.run.Observer.Line(w.Thread, line)
	}
}

func (w watcher) Step(_ *vm.Thread, looped bool) {
	t := w.Thread
	if !t.IsCareful() || t.Python.IsFree() {
		return
	}
	if !t.begins {
		t.At.Instructions, t.At.Inner = t.At.Instructions+1, 0
	}
	t.begins = false
	for len(t.underWay) > 0 && t.underWay[len(t.underWay)-1].depth >= t.Python.Depth {
		t.underWay = t.underWay[:len(t.underWay)-1]
	}
	if looped || len(t.marks) > 0 {
		t.followLoops(looped)
	}
	t.pause(t.checked || t.run.machine.program.Platform.FreeThreaded)
}

func (w watcher) Access(_ *vm.Thread, access vm.Access) {
	if w.IsCareful() {
		w.access(&access, true)
	}
	if w.run.Observer != nil {
		w.settle()
		w.run.Observer.Access(w.Thread, new(access))
	}
}

func (w watcher) Look(_ *vm.Thread, v object.Value, write bool) {
	if w.IsCareful() {
		w.access(&vm.Access{Kind: vm.Method, Write: write, Object: v}, false)
	}
}
