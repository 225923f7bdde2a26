package system

import (
	"time"

	"gilscope/python/object"
	"gilscope/python/vm"
)

// A Family is the processes of a run, and the pipes between them. Besides those, they
// have in common only the Parts that have been shared: locks, wait lists, gauges and Memory.
type Family interface {
	// StartProcess returns the id of a new process, whose first thread calls [RunProcess].
	StartProcess(options ProcessOptions) (pid int)
	// JoinProcess reports whether a process has ended in time, and with which code. A signal's is negative.
	JoinProcess(pid int, timeout time.Duration) (code int, ended bool)
	// Kill sends a signal to a process, and reports whether there is such a one.
	Kill(pid, signal int) bool

	// Send never waits, however full the pipe is.
	Send(p *Pipe, message *Pickle)
	// Drain waits until the pipe has had room for all that this process has sent.
	Drain(p *Pipe)
	// Receive returns nil if no message came in time, and then says whether none ever can. With peek it leaves the message.
	Receive(p *Pipe, timeout time.Duration, peek bool) (message *Pickle, closed bool)
	// Hold changes by how many handles this process, or with inTransit a pickle, keeps
	// a pipe open for writing. It returns how many there are in all, and how many messages.
	Hold(p *Pipe, change int, inTransit bool) (writers, messages int)
	// Reserve counts memory that belongs to no one process, for the rest of the run.
	Reserve(bytes int)
}

// familyOf refuses a program whose Host is no Family.
func familyOf(t *object.Thread) Family {
	family, ok := t.Host.(Family)
	if !ok {
		panic(&object.Refusal{Feature: "multiprocessing", Need: object.NeedsKernel})
	}
	return family
}

// The ways to start a process.
const (
	Fork       = "fork"
	Spawn      = "spawn"
	ForkServer = "forkserver"
	// Server is the process that ForkServer copies.
	Server = "server"
	// Subinterpreter is no process, but has objects and a GIL of its own all the same.
	Subinterpreter = "interpreter"
)

// ProcessOptions describe a new process.
type ProcessOptions struct {
	StartOptions
	Method string
	// Entry is what it does: for Fork something to call, and otherwise a Pickle.
	Entry object.Value
	// Server is the one to copy, for ForkServer.
	Server int
	// Obituaries, if set, gets the process's id as a message when it ends.
	Obituaries *Pipe
}

// A Pipe carries messages one way.
type Pipe struct {
	Part
	// Capacity is in bytes.
	Capacity int
}

// Memory is an array of numbers that processes share.
type Memory struct {
	Part
	items []object.Value
}

var (
	pipeType   = object.NewType("_multiprocessing.Pipe")
	memoryType = object.NewType("_multiprocessing.Memory")
)

// Type implements object.Object.
func (*Pipe) Type() *object.Type { return pipeType }

// Type implements object.Object.
func (*Memory) Type() *object.Type { return memoryType }

// Obituary is the message that a process has ended.
func Obituary(pid int) *Pickle {
	return &Pickle{ops: []pickleOp{atomOp}, values: []object.Value{object.Int(pid)}}
}

// RunProcess is the life of a new process's first thread. It returns the exit code.
func RunProcess(t *object.Thread, method string, entry object.Value) (code int) {
	raised := t.Try(func() {
		code = int(t.Index(t.CallMethod(t.Frames.Import("multiprocessing.process"), "_begin", object.Constant(method), entry)) & 0xff)
	})
	if raised != nil {
		code = 1
		quietly(t, func() { code = exitCode(t, raised) })
	}
	return code
}

// HasHandler reports whether a signal runs Python in a process, or is ignored. If not, it ends the process.
func HasHandler(machine *vm.Machine, number int) bool {
	module, imported := object.As[*object.Module](machine.Modules.GetName("signal"))
	if !imported {
		return number == Interrupt
	}
	if handlers, ok := object.As[*object.Dict](module.Dict.GetName("_handlers")); ok {
		for signal, handler := range handlers.All() {
			if code, isCode := handler.AsInt(); signal == object.Int(number) {
				return !isCode || code != 0
			}
		}
	}
	return false
}

func familyModule() *object.Module {
	m := object.NewModule("_multiprocessing")
	m.Add(pipeType, memoryType)
	define(m, familyFunctions)
	return m
}

// argument checks an argument that only the library should pass.
func argument[T any](v object.Value) T {
	o, ok := object.As[T](v)
	if !ok {
		panic(object.TypeError.Errorf("bad argument of type '%s'", v.TypeName()))
	}
	return o
}

var familyFunctions = []*object.Native{
	platformFunction("default_method", func(p Platform) object.Value { return object.String(p.StartMethod) }),
	object.NewNative("start(method, entry, name, group, daemon, server=0, obituaries=None)", startProcess),
	object.NewNative("join(pid, timeout, /)", func(t *object.Thread, args []object.Value) object.Value {
		code, ended := familyOf(t).JoinProcess(int(t.Index(args[0])), timeoutOf(t, args[1]))
		if !ended {
			return object.None
		}
		return object.Int(code)
	}),
	object.NewNative("kill(pid, signal, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.Bool(familyOf(t).Kill(int(t.Index(args[0])), int(t.Index(args[1]))))
	}),
	object.NewNative("share(part, /)", func(t *object.Thread, args []object.Value) object.Value {
		if list, ok := object.As[*WaitList](args[0]); ok {
			share(t, list.lock)
		}
		return share(t, argument[Named](args[0]))
	}),
	object.NewNative("dump(value, /)", func(t *object.Thread, args []object.Value) object.Value { return object.Of(dump(t, args[0])) }),
	object.NewNative("load(pickle, /)", func(t *object.Thread, args []object.Value) object.Value {
		return load(t, argument[*Pickle](args[0]))
	}),
	object.NewNative("run_program()", func(t *object.Thread, _ []object.Value) object.Value {
		if err := vm.Of(t).RunMain(hostOf(t).Platform().Program); err != nil {
			panic(err)
		}
		return object.None
	}),
	object.NewNative("code_of(function, /)", codeOf),
	object.NewNative("single(x, /)", func(t *object.Thread, args []object.Value) object.Value {
		return object.Float(float64(float32(t.Real(args[0]))))
	}),
}

func share(t *object.Thread, holder Named) object.Value {
	familyOf(t).Reserve(2 * counterpartBytes)
	p := holder.part()
	p.shared = true
	if !p.owner.IsNone() {
		p.owner = object.Value{}
	}
	return object.Of(holder)
}

func startProcess(t *object.Thread, args []object.Value) object.Value {
	options := ProcessOptions{Method: t.Str(args[0]), Entry: args[1], Server: int(t.Index(args[5]))}
	options.StartOptions = StartOptions{Name: t.Str(args[2]), Group: t.Str(args[3]), Daemon: t.Truth(args[4])}
	if options.Method != Fork {
		argument[*Pickle](options.Entry)
	}
	if args[6].Given() {
		options.Obituaries = argument[*Pipe](args[6])
	}
	return object.Int(familyOf(t).StartProcess(options))
}

func init() {
	method := func(signature string, body func(t *object.Thread, p *Pipe, args []object.Value) object.Value) {
		pipeType.Define(signature, func(t *object.Thread, args []object.Value) object.Value {
			return body(t, object.To[*Pipe](args[0]), args[1:]).OrNone()
		})
	}
	pipeType.Define("__new__(cls, capacity=65536, /)", func(t *object.Thread, args []object.Value) object.Value {
		return share(t, &Pipe{Capacity: int(t.Index(args[1]))})
	})
	method("send(self, pickle, /)", func(t *object.Thread, p *Pipe, args []object.Value) object.Value {
		familyOf(t).Send(p, argument[*Pickle](args[0]))
		return object.None
	})
	method("drain(self, /)", func(t *object.Thread, p *Pipe, _ []object.Value) object.Value {
		familyOf(t).Drain(p)
		return object.None
	})
	method("receive(self, timeout=None, peek=False, /)", func(t *object.Thread, p *Pipe, args []object.Value) object.Value {
		message, closed := familyOf(t).Receive(p, timeoutOf(t, args[0]), t.Truth(args[1]))
		switch {
		case closed:
			panic(object.BuiltinException("EOFError").New())
		case message == nil:
			return object.None
		}
		return object.Of(message)
	})
	method("hold(self, change, in_transit=False, /)", func(t *object.Thread, p *Pipe, args []object.Value) object.Value {
		writers, _ := familyOf(t).Hold(p, int(t.Index(args[0])), t.Truth(args[1]))
		return object.Int(writers)
	})
	method("size(self, /)", func(t *object.Thread, p *Pipe, _ []object.Value) object.Value {
		_, messages := familyOf(t).Hold(p, 0, false)
		return object.Int(messages)
	})

	memoryType.Define("__new__(cls, length, /)", func(t *object.Thread, args []object.Value) object.Value {
		length := max(t.Index(args[1]), 0)
		familyOf(t).Reserve(object.Times(length, object.ValueSize))
		m := &Memory{items: make([]object.Value, length)}
		for i := range m.items {
			m.items[i] = object.Int(0)
		}
		return share(t, m)
	})
	memoryType.Define("__getitem__(self, index, /)", func(t *object.Thread, args []object.Value) object.Value { return *item(t, args) })
	memoryType.Define("__setitem__(self, index, number, /)", func(t *object.Thread, args []object.Value) object.Value {
		if n, isBig := args[2].Object().(*object.BigInt); args[2].IsObject() && (!isBig || n.N.BitLen() > 64) {
			panic(object.TypeError.Errorf("shared memory holds only numbers"))
		}
		*item(t, args) = args[2]
		return object.None
	})
}

// item first reads the clock, which puts the uses of shared memory in the order of time.
func item(t *object.Thread, args []object.Value) *object.Value {
	items, i := object.To[*Memory](args[0]).items, t.Index(args[1])
	if i < 0 || i >= int64(len(items)) {
		panic(object.IndexError.Errorf("invalid index"))
	}
	hostOf(t).Now()
	return &items[i]
}
