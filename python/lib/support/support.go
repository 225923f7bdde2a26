// Package support is the module _library: what the modules written in Python
// need from the machine, and a program has no name for.
package support

import (
	"errors"
	"math"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/syntax"
	"gilscope/python/vm"
)

// These are assumed.
const (
	frameCost   = 30  // nanoseconds to look at a frame
	compileCost = 100 // nanoseconds for a byte of source
	codeSize    = 50  // bytes of code from a byte of source
)

// Module returns _library, for one run.
func Module() *object.Module {
	m := object.NewModule("_library")
	m.Define("refuse(feature, /)", func(t *object.Thread, args []object.Value) object.Value {
		panic(object.Refuse("%s", t.Str(args[0])))
	})
	// For the keyword arguments that CPython's function takes and ours does not.
	m.Define("refuse_any(options, /)", func(t *object.Thread, args []object.Value) object.Value {
		for name := range t.Each(args[0]) {
			panic(object.Refuse("%s=...", t.Str(name)))
		}
		return object.None
	})
	// For a module's __getattr__, to fail as if it had none.
	m.Define("missing(module, name, /)", func(t *object.Thread, args []object.Value) object.Value {
		panic(t.NoAttribute(t.Frames.Import(t.Str(args[0])), t.Str(args[1])))
	})
	m.Define("execute(text, globals, /)", execute)
	m.Define("spend(turns, /)", spend)
	m.Define("lookup(cls, name, /)", lookup)
	m.Define("is_plain(value, /)", isPlain)
	m.Define("is_native(cls, /)", func(_ *object.Thread, args []object.Value) object.Value {
		return object.Bool(!argument[*object.Type](args[0]).IsClass())
	})
	m.Define("load(module, /)", func(t *object.Thread, args []object.Value) object.Value { return t.Frames.Import(t.Str(args[0])) })
	m.Define("kind(function, /)", kind)
	m.Define("instructions(function, /)", instructions)
	m.Define("line_reached(coroutine, /)", func(_ *object.Thread, args []object.Value) object.Value {
		return object.Int(argument[*vm.Generator](args[0]).Line())
	})
	m.Define("make_awaitable(function, /)", func(_ *object.Thread, args []object.Value) object.Value {
		argument[*vm.Function](args[0]).Awaitable = true
		return args[0]
	})
	m.Define("is_awaitable(value, /)", func(_ *object.Thread, args []object.Value) object.Value {
		g, ok := object.As[*vm.Generator](args[0])
		return object.Bool(ok && g.Awaitable() || !args[0].Type().Lookup("__await__").Absent())
	})
	m.Define("stack()", stack)
	m.Define("frames(traceback, /)", frames)
	m.Define("source(file, line, /)", source)
	m.Define("report(exception, /)", report)
	return m
}

// argument returns the object of an argument, which a program that imports _library could get wrong.
func argument[T any](v object.Value) T {
	o, ok := object.As[T](v)
	if !ok {
		panic(object.TypeError.Errorf("bad argument of type '%s'", v.TypeName()))
	}
	return o
}

// spend takes as long as some turns of the countdown, for work that CPython's module does and ours leaves out.
func spend(t *object.Thread, args []object.Value) object.Value {
	turns := min(max(t.Index(args[0]), 0), math.MaxInt32)
	t.Spend(turns * vm.Of(t).Interpreter().Config().Countdown)
	return object.None
}

// lookup finds an attribute of a class without binding it, or gives None.
func lookup(t *object.Thread, args []object.Value) object.Value {
	return argument[*object.Type](args[0]).Lookup(t.Str(args[1])).OrNone()
}

// isPlain says whether a value is nothing but its attributes.
func isPlain(_ *object.Thread, args []object.Value) object.Value {
	_, isInstance := args[0].Native().Object().(*object.Instance)
	return object.Bool(isInstance)
}

func place(file string, line int, name string) object.Value {
	return object.NewTuple(object.String(file), object.Int(line), object.String(name))
}

// frames lists the file, line and function of each frame of a traceback.
func frames(t *object.Thread, args []object.Value) object.Value {
	var places []object.Value
	if args[0].Given() {
		for tb := argument[*object.Traceback](args[0]); tb != nil; tb = tb.Next {
			t.Charge(frameCost)
			places = t.Append(places, place(tb.File, tb.Line, tb.Name))
		}
	}
	return object.NewList(places)
}

// source gives a line of the program without its indentation.
func source(t *object.Thread, args []object.Value) object.Value {
	return object.String(strings.TrimSpace(t.Machine.SourceLine(t.Str(args[0]), int(t.Index(args[1])))))
}

// report words an exception as the interpreter does one that is not caught.
func report(t *object.Thread, args []object.Value) object.Value {
	return object.String(t.FormatException(argument[*object.Exception](args[0])))
}

// stack lists the same for the program's own calls in progress, outermost first.
func stack(t *object.Thread, _ []object.Value) object.Value {
	var places []object.Value
	for frame := range vm.Of(t).Calls() {
		t.Charge(frameCost)
		if !frame.Library {
			places = t.Append(places, place(frame.Code.File, frame.Line, frame.Code.Name))
		}
	}
	slices.Reverse(places)
	return object.NewList(places)
}

// kind says what calling a function written in Python makes.
func kind(_ *object.Thread, args []object.Value) object.Value {
	names := map[compile.Kind]string{compile.Generator: "generator", compile.Coroutine: "coroutine", compile.AsyncGenerator: "async generator"}
	return object.String(names[argument[*vm.Function](args[0]).Code().Kind])
}

// execute compiles a text, and runs it as the library's code.
func execute(t *object.Thread, args []object.Value) object.Value {
	text := t.Str(args[0])
	t.Charge(compileCost * len(text))
	t.Allocate(codeSize * len(text))
	code, err := compile.Compile("<string>", text, vm.Of(t).Interpreter().Config().Dialect)
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		if failure.Type == "" {
			panic(object.Refuse("%.40q", text))
		}
		panic(object.BuiltinException(failure.Type).Errorf("%s", failure.Message.In(words.English)))
	}
	vm.Of(t).Exec(code, argument[*object.Dict](args[1]))
	return object.None
}
