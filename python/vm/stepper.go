package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// Save returns a function that takes the machine back to how it is now. No thread may be running at either time.
func (m *Machine) Save() (restore func()) {
	ballast()
	m.Main()
	snapshot, starred := m.Snapshot(), slices.Clip(m.starred)
	return func() {
		snapshot.Restore()
		m.Invalidate()
		clear(m.unstarted)
		m.starred, m.tracked, m.running, m.IntDivision, *m.Worked = starred, nil, nil, 0, 0
	}
}

// Instruction returns the chief one of the op that the thread is at, and its index. The thread must have a frame.
func (t *Thread) Instruction() (in *compile.Instruction, index int32) {
	site := t.frame.ip.site
	return site.Instruction, site.pc
}

// Code returns that of the innermost frame.
func (t *Thread) Code() *compile.Code { return t.frame.code.source }

// HasFrame reports whether any Python code is under way.
func (t *Thread) HasFrame() bool { return t.frame != &t.root }

// Slots returns the locals of the innermost frame, which hold until the thread runs again.
func (t *Thread) Slots() []Value { return t.frame.values()[:t.frame.code.locals] }

// useUnshared tells the stepper of an object that keeps no record of who shares it. Any use of an iterator may move it.
func (t *Thread) useUnshared(v Value, write bool) {
	switch v.Object().(type) {
	case nil, *object.Str, *object.Tuple, *object.Range:
		return
	case object.Iterator:
		write = true
	}
	t.report(&Access{Kind: Method, Write: write, Object: v}, false)
}

// look is object.Thread.OnLook.
func (t *Thread) look(v Value, write bool) {
	moves := isSharedIterator(v)
	if (moves || sharingOf(v, Method) != nil) && !t.IsFree() {
		t.stepper.Look(t, v, write || moves)
	}
}

// announceUnshared tells the stepper what announce leaves out.
func (t *Thread) announceUnshared(f *frame) {
	ip := f.ip
	switch ip.code {
	case opForIter:
		t.useIterator(*f.r.at(ip.b))
	case opCall:
		callee, args := f.r.arguments(ip)
		if method, ok := callee.Object().(*object.Method); ok {
			t.useIterator(method.Self)
		}
		if _, isPython := callee.Object().(*Function); !isPython {
			for _, arg := range args {
				t.useIterator(arg)
			}
		}
	case opLoadMethod:
		v := *f.r.at(ip.b)
		if _, isInstance := v.Object().(*object.Instance); (isInstance || v.Is(object.TypeType)) && !f.code.library {
			t.report(&Access{Kind: Attribute, Object: v, Name: ip.site.name}, false)
		}
	default:
	}
}

func (t *Thread) useIterator(v Value) {
	if !isSharedIterator(v) {
		return
	}
	t.useUnshared(v, true)
	if it, ok := v.Object().(*object.ListIterator); ok && it.List != nil {
		t.use(object.Of(it.List), false)
	}
}

// isSharedIterator is false of one that only its loop can see.
func isSharedIterator(v Value) bool {
	switch it := v.Object().(type) {
	case *object.RangeIterator:
		return !it.Lent
	case *object.ListIterator:
		return !it.Lent
	case object.Iterator:
		return true
	}
	return false
}

// soughtKey returns the key of "key in d" or of d.get(key), which read nothing else of a dict.
func soughtKey(r registers, ip *op, method string) Value {
	operator := compile.Operator(ip.site.Arg)
	switch {
	case ip.code == opCall && method == "get":
		_, args := r.arguments(ip)
		if ip.site.Op == compile.CallMethod && len(args) == int(ip.c) && len(args) > 1 {
			return args[1]
		}
	case ip.code == opJumpIn, ip.code == opCompare && (operator == compile.In || operator == compile.NotIn):
		return *r.at(ip.b)
	}
	return Value{}
}
