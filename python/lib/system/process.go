package system

import (
	"math"
	"time"

	"gilscope/python/object"
	"gilscope/python/vm"
)

// The signals that a Host sends.
const (
	Interrupt = 2
	Alarm     = 14
)

// KilledBy is the exit code, as a shell gives it, of a process that a signal has ended.
func KilledBy(signal int) int { return 128 + signal }

func systemModule() *object.Module {
	m := object.NewModule("_system")
	m.Set("stdout", object.Of(&stream{}))
	m.Set("stderr", object.Of(&stream{isError: true}))
	define(m, systemFunctions)
	return m
}

func platformFunction(name string, read func(Platform) object.Value) *object.Native {
	return object.NewNative(name+"()", func(t *object.Thread, _ []object.Value) object.Value { return read(hostOf(t).Platform()) })
}

var systemFunctions = []*object.Native{
	platformFunction("version", func(p Platform) object.Value {
		return object.NewTuple(object.Int(p.Major), object.Int(p.Minor), object.Int(p.Micro))
	}),
	platformFunction("platform", func(p Platform) object.Value { return object.String(p.System) }),
	platformFunction("_is_gil_enabled", func(p Platform) object.Value { return object.Bool(!p.FreeThreaded) }),
	platformFunction("cpu_count", func(p Platform) object.Value { return object.Int(p.Cores) }),
	platformFunction("getpid", func(p Platform) object.Value { return object.Int(p.PID) }),
	platformFunction("getppid", func(p Platform) object.Value { return object.Int(p.ParentPID) }),
	platformFunction("getcheckinterval", func(p Platform) object.Value { return object.Int(p.CheckInterval) }),
	platformFunction("getswitchinterval", func(p Platform) object.Value {
		return object.Float(1e-6 * float64(p.SwitchInterval/time.Microsecond))
	}),
	object.NewNative("setswitchinterval(interval, /)", func(t *object.Thread, args []object.Value) object.Value {
		length := t.Real(args[0])
		if !(length > 0) {
			panic(object.ValueError.Errorf("switch interval must be strictly positive"))
		}
		microseconds := time.Duration(1e6 * min(length, 1e6))
		hostOf(t).SetInterval(microseconds*time.Microsecond, hostOf(t).Platform().CheckInterval)
		return object.None
	}),
	object.NewNative("setcheckinterval(ticks, /)", func(t *object.Thread, args []object.Value) object.Value {
		hostOf(t).SetInterval(hostOf(t).Platform().SwitchInterval, int(min(max(t.Index(args[0]), 0), math.MaxInt32)))
		return object.None
	}),
	object.NewNative("getrecursionlimit()", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Int(t.RecursionLimit)
	}),
	object.NewNative("setrecursionlimit(limit, /)", func(t *object.Thread, args []object.Value) object.Value {
		limit := t.Index(args[0])
		if limit < 1 {
			panic(object.ValueError.Errorf("recursion limit must be greater or equal than 1"))
		}
		t.RecursionLimit = int(min(limit, math.MaxInt32))
		return object.None
	}),
	object.NewNative("exception()", func(t *object.Thread, _ []object.Value) object.Value {
		return t.Handling.OrNone()
	}),
	object.NewNative("modules()", func(t *object.Thread, _ []object.Value) object.Value {
		return object.Of(vm.Of(t).Interpreter().Modules)
	}),
	object.NewNative("exit(status=None, /)", exit),
	object.NewNative("_exit(status)", func(t *object.Thread, args []object.Value) object.Value {
		hostOf(t).Exit(int(t.Index(args[0]) & 0xff))
		return object.None
	}),
	object.NewNative("raise_signal(signum, /)", raiseSignal),
	object.NewNative("pause()", func(t *object.Thread, _ []object.Value) object.Value {
		hostOf(t).Sleep(Forever)
		return object.None
	}),
	object.NewNative("set_alarm(seconds, interval, /)", func(t *object.Thread, args []object.Value) object.Value {
		return seconds(hostOf(t).SetAlarm(durationOf(secondsOf(t, args[0])), durationOf(secondsOf(t, args[1]))))
	}),
}

func exit(_ *object.Thread, args []object.Value) object.Value {
	if args[0].IsNone() {
		panic(object.SystemExit.New())
	}
	panic(object.SystemExit.New(args[0]))
}

func raiseSignal(t *object.Thread, args []object.Value) object.Value {
	const signals = 65
	number := t.Index(args[0])
	if number < 1 || number >= signals {
		panic(object.ValueError.Errorf("signal number out of range"))
	}
	hostOf(t).Signal(int(number))
	return object.None
}

// HandleSignal runs a signal's handler in the main thread, and returns what that raised, or nil.
func HandleSignal(t *object.Thread, number int) *object.Exception {
	if number == Interrupt && imported(t, "signal").Absent() {
		return object.KeyboardInterrupt.New()
	}
	return t.Try(func() { t.CallMethod(t.Frames.Import("signal"), "_handle", object.Int(number)) })
}

// imported returns a module if the program has imported it, and is otherwise absent.
func imported(t *object.Thread, name string) object.Value {
	return vm.Of(t).Interpreter().Modules.GetName(name)
}

// Shutdown is what the main thread does after the program's last line, or its uncaught exception. It returns the exit code.
func Shutdown(t *object.Thread, uncaught *object.Exception) (code int) {
	if uncaught != nil {
		code = 1
		quietly(t, func() { code = exitCode(t, uncaught) })
	}
	for _, step := range [...]struct{ module, function string }{{"threading", "_shutdown"}, {"atexit", "_run_exitfuncs"}} {
		module := imported(t, step.module)
		if module.Absent() {
			continue
		}
		if raised := t.Try(func() { t.CallMethod(module, step.function) }); raised != nil {
			quietly(t, func() { report(t, raised, "Exception ignored on "+step.module+" shutdown:\n") })
		}
	}
	vm.Of(t).WarnOfUnawaited()
	return code
}

// exitCode also reports the exception.
func exitCode(t *object.Thread, uncaught *object.Exception) int {
	if uncaught.IsAny(object.SystemExit) {
		status := t.GetAttr(object.Of(uncaught), "code")
		if code, isInt := status.AsInt(); isInt {
			return int(code & 0xff)
		}
		if status.IsNone() {
			return 0
		}
		writeError(t, Output{Text: t.Str(status) + "\n"})
		return 1
	}
	v := object.Of(uncaught)
	failure := t.Try(func() {
		t.CallMethod(t.Frames.Import("sys"), "excepthook", object.Of(v.Type()), v, t.GetAttr(v, "__traceback__"))
	})
	switch {
	case failure != nil && failure.IsAny(object.SystemExit):
		return exitCode(t, failure)
	case failure != nil:
		report(t, failure, "Error in sys.excepthook:\n")
		report(t, uncaught, "\nOriginal exception was:\n")
	}
	if uncaught.IsAny(object.KeyboardInterrupt) {
		return KilledBy(Interrupt)
	}
	return 1
}
