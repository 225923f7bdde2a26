package vm

import (
	"gilscope/python/compile"
	"gilscope/python/object"
)

// Awaitable reports whether an await can run it.
func (g *Generator) Awaitable() bool { return g.kind == compile.Coroutine || g.function.Awaitable }

// awaitable returns the iterator that an await runs.
func (t *Thread) awaitable(v Value) Value {
	if g, ok := v.Object().(*Generator); ok && g.Awaitable() {
		if g.state == suspended && g.kind == compile.Coroutine {
			panic(object.RuntimeError.Errorf("coroutine is being awaited already"))
		}
		return v
	}
	iterator := t.CallSpecial(v, "__await__")
	if iterator.Absent() && t.machine.config.Dialect >= compile.Python314 {
		panic(object.TypeError.Errorf("'%s' object can't be awaited", v.TypeName()))
	}
	if iterator.Absent() {
		panic(object.TypeError.Errorf("object %s can't be used in 'await' expression", v.TypeName()))
	}
	if iterator.Type().Lookup("__next__").Absent() {
		panic(object.TypeError.Errorf("__await__() returned non-iterator of type '%s'", iterator.TypeName()))
	}
	return iterator
}

func (t *Thread) asyncIter(v Value) Value {
	iterator := t.CallSpecial(v, "__aiter__")
	if iterator.Absent() {
		panic(object.TypeError.Errorf("'async for' requires an object with __aiter__ method, got %s", v.TypeName()))
	}
	if iterator.Type().Lookup("__anext__").Absent() {
		panic(object.TypeError.Errorf("'async for' received an object from __aiter__ that does not implement __anext__: %s", iterator.TypeName()))
	}
	return iterator
}

// awaiting is the iterator of a coroutine's __await__, or one step of an asynchronous generator.
type awaiting struct {
	generator *Generator
	// The step starts by sending or by throwing.
	sent    Value
	thrown  *object.Exception
	closing bool
	state   state
}

var (
	coroutineWrapperType = object.NewType("coroutine_wrapper")
	asyncStepType        = object.NewType("async_generator_asend")
)

func (a *awaiting) Type() *object.Type {
	if a.generator.kind == compile.Coroutine {
		return coroutineWrapperType
	}
	return asyncStepType
}

func (a *awaiting) Walk(w *object.Walker) {
	object.Ref(w, &a.generator)
	object.Ref(w, &a.thrown)
	w.Value(&a.sent)
}

// send yields what the generator awaits, and returns what the generator yields.
func (a *awaiting) send(t *Thread, v Value, thrown *object.Exception) (result Value, yielded bool) {
	g := a.generator
	if g.kind == compile.Coroutine {
		return t.send(g, v, thrown)
	}
	switch {
	case a.state == finished:
		panic(object.RuntimeError.Errorf("cannot reuse already awaited __anext__()/asend()"))
	case a.state == created && !g.delegate.Absent():
		panic(object.RuntimeError.Errorf("asynchronous generator is already running"))
	case a.state == created && thrown == nil:
		v, thrown = a.sent, a.thrown
	}
	a.state = finished
	if !a.closing {
		result, yielded = t.send(g, v, thrown)
	} else if t.Try(func() { result, yielded = t.send(g, v, thrown) }, object.GeneratorExit, object.StopAsyncIteration); !yielded {
		return object.None, false
	}
	switch {
	case !yielded:
		panic(object.StopAsyncIteration.New())
	case !g.delegate.Absent():
		a.state = suspended
		return result, true
	case a.closing:
		panic(object.RuntimeError.Errorf("async generator ignored GeneratorExit"))
	}
	return result, false
}

func init() {
	self := func(_ *object.Thread, args []Value) Value { return args[0] }
	start := func(c *object.Type, signature string, step func(t *Thread, args []Value) awaiting) {
		c.Define(signature, func(t *object.Thread, args []Value) Value {
			a := step(Of(t), args)
			a.generator = object.To[*Generator](args[0])
			return object.Of(&a)
		})
	}
	start(CoroutineType, "__await__(self, /)", func(*Thread, []Value) awaiting { return awaiting{} })
	c := AsyncGeneratorType
	c.Define("__aiter__(self, /)", self)
	start(c, "__anext__(self, /)", func(*Thread, []Value) awaiting { return awaiting{sent: object.None} })
	start(c, "asend(self, value, /)", func(_ *Thread, args []Value) awaiting { return awaiting{sent: args[1]} })
	start(c, "aclose(self, /)", func(*Thread, []Value) awaiting { return awaiting{thrown: object.GeneratorExit.New(), closing: true} })
	start(c, "athrow(self, type, value=None, traceback=None, /)", func(t *Thread, args []Value) awaiting {
		return awaiting{thrown: t.toThrow(args[1], args[2])}
	})
	asyncStepType.Define("__await__(self, /)", self)
	for _, c := range []*object.Type{coroutineWrapperType, asyncStepType} {
		defineSending(c)
		defineStepping(c)
		c.Define("close(self, /)", func(t *object.Thread, args []Value) Value {
			a := object.To[*awaiting](args[0])
			if a.generator.kind == compile.Coroutine || a.state == suspended {
				Of(t).close(a.generator)
			}
			a.state = finished
			return object.None
		})
	}
}
