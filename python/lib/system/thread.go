package system

import (
	"fmt"

	"gilscope/python/object"
)

// A Handle stands for a thread, from just before it starts.
type Handle struct {
	Part
	// Number counts the threads of a run, from zero.
	Number int
	// Identity is the same, except that the first thread of a forked process has that of the thread that forked.
	Identity int

	function, args, kwargs object.Value
}

var handleType = object.NewType("_thread.Handle")

// Type implements object.Object.
func (*Handle) Type() *object.Type { return handleType }

// Walk implements object.Object.
func (h *Handle) Walk(w *object.Walker) {
	h.Part.Walk(w)
	w.Value(&h.function, &h.args, &h.kwargs)
}

// Ident is what get_ident gives: on Linux, the address of the thread's stack.
func (h *Handle) Ident() int64 {
	const first, stack = 0x7f5000000740, 0x801000
	return first - stack*int64(h.Identity)
}

func nativeID(t *object.Thread, h *Handle) object.Value {
	host := hostOf(t)
	return object.Int(host.Platform().PID + h.Number - host.Main().Number)
}

// maxTimeout is TIMEOUT_MAX, in seconds.
const maxTimeout = 9223372036

func threadModule() *object.Module {
	m := object.NewModule("_thread")
	m.Add(lockType, rlockType, localType, handleType, waitListType, gaugeType, selectorType)
	m.Set("LockType", object.Of(lockType))
	m.Set("error", object.Of(object.RuntimeError))
	m.Set("TIMEOUT_MAX", object.Float(maxTimeout))
	define(m, threadFunctions)
	return m
}

var threadFunctions = []*object.Native{
	object.NewNative("allocate_lock()", newLock(false, false)),
	object.NewNative("allocate()", newLock(false, false)),
	object.NewNative("InnerLock()", newLock(true, false)),
	object.NewNative("InnerRLock()", newLock(true, true)),
	object.NewNative("name_after(part, owner, suffix='', /)", func(_ *object.Thread, args []object.Value) object.Value {
		if holder, ok := object.As[Named](args[0]); ok {
			if !holder.part().shared || args[1].IsNone() {
				holder.part().owner = args[1]
			}
			holder.part().suffix, _ = args[2].AsString()
		}
		return object.None
	}),
	object.NewNative("start_new_thread(function, args, kwargs=?, /)", startNewThread),
	object.NewNative("start_new(function, args, kwargs=?, /)", startNewThread),
	object.NewNative("get_ident()", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Int(hostOf(t).Current().Ident())
	}),
	object.NewNative("get_native_id()", func(t *object.Thread, _ []object.Value) object.Value {
		return nativeID(t, hostOf(t).Current())
	}),
	object.NewNative("current_handle()", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Of(hostOf(t).Current())
	}),
	object.NewNative("main_handle()", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Of(hostOf(t).Main())
	}),
	object.NewNative("exit()", exitThread),
	object.NewNative("exit_thread()", exitThread),
	object.NewNative("interrupt_main(signum=2, /)", raiseSignal),
	object.NewNative("report(exception, heading, /)", func(t *object.Thread, args []object.Value) object.Value {
		if raised, ok := object.As[*object.Exception](args[0]); ok {
			report(t, raised, t.Str(args[1]))
		}
		return object.None
	}),
}

// define adds functions that every run shares, which saves reading their signatures each time.
func define(m *object.Module, functions []*object.Native) {
	for _, f := range functions {
		m.Set(f.Name, object.Of(f))
	}
}

func exitThread(*object.Thread, []object.Value) object.Value { panic(object.SystemExit.New()) }

func init() {
	method := func(signature string, body func(t *object.Thread, h *Handle, args []object.Value) object.Value) {
		handleType.Define(signature, func(t *object.Thread, args []object.Value) object.Value {
			h := object.To[*Handle](args[0])
			return body(t, h, args[1:]).OrNone()
		})
	}
	handleType.Define("__new__(cls, /)", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Of(hostOf(t).NewHandle())
	})
	method("start(self, function, name, group, daemon, /)", func(t *object.Thread, h *Handle, args []object.Value) object.Value {
		if !h.function.Absent() || h == hostOf(t).Main() {
			panic(object.RuntimeError.Errorf("thread already started"))
		}
		h.function, h.args = args[0], object.NewTuple()
		hostOf(t).Start(h, StartOptions{Name: t.Str(args[1]), Group: t.Str(args[2]), Daemon: t.Truth(args[3]), Awaited: true})
		return object.None
	})
	method("join(self, timeout, /)", func(t *object.Thread, h *Handle, args []object.Value) object.Value {
		hostOf(t).Join(h, timeoutOf(t, args[0]))
		return object.None
	})
	method("rename(self, name, /)", func(t *object.Thread, h *Handle, args []object.Value) object.Value {
		hostOf(t).Rename(h, t.Str(args[0]))
		return object.None
	})
	method("is_done(self, /)", func(t *object.Thread, h *Handle, _ []object.Value) object.Value {
		return object.Bool(hostOf(t).Done(h))
	})
	method("finish(self, /)", func(t *object.Thread, _ *Handle, _ []object.Value) object.Value {
		hostOf(t).Finish()
		return object.None
	})
	method("ident(self, /)", func(_ *object.Thread, h *Handle, _ []object.Value) object.Value { return object.Int(h.Ident()) })
	method("native_id(self, /)", func(t *object.Thread, h *Handle, _ []object.Value) object.Value { return nativeID(t, h) })
}

func startNewThread(t *object.Thread, args []object.Value) object.Value {
	switch {
	case !t.IsCallable(args[0]):
		panic(object.TypeError.Errorf("first arg must be callable"))
	case !args[1].Is(object.TupleType):
		panic(object.TypeError.Errorf("2nd arg must be a tuple"))
	case !args[2].Absent() && !args[2].Is(object.DictType):
		panic(object.TypeError.Errorf("optional 3rd arg must be a dictionary"))
	}
	job := "thread"
	if name := t.LookupAttr(args[0], "__name__"); !name.Absent() {
		job = t.Str(name)
	}
	h := hostOf(t).NewHandle()
	h.function, h.args, h.kwargs = args[0], args[1], args[2]
	hostOf(t).Start(h, StartOptions{Name: fmt.Sprintf("%s-%d", job, h.Number), Group: job, Daemon: true})
	return object.Int(h.Ident())
}

// RunThread is the life of a thread that the program has started.
func RunThread(t *object.Thread, h *Handle) {
	raised := t.Try(func() { t.CallDict(h.function, object.To[*object.Tuple](h.args).Items, h.kwargs) })
	if raised != nil && !raised.IsAny(object.SystemExit) {
		quietly(t, func() { report(t, raised, "Exception ignored in thread started by "+t.Repr(h.function)+":\n") })
	}
	h.function, h.args, h.kwargs = object.None, object.None, object.None
}
