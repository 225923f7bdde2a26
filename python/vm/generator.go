package vm

import (
	"fmt"
	"unsafe"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// A Generator is a generator, a coroutine or an asynchronous generator: a frame that can be suspended.
type Generator struct {
	frame    frame
	values   []Value
	function *Function
	kind     compile.Kind
	state    state
	// lent says that only a loop refers to it.
	lent bool
	// at is the index of the frame's op, in a copy whose code is still to be lowered.
	at int32
	// handling is the exception that it was handling when it yielded, and outer that of whoever resumed it.
	handling, outer *object.Exception
	// delegate is what a yield from or an await runs; sent and thrown are to be passed on to that.
	delegate, sent Value
	thrown         *object.Exception
	// openReads are those of a suspended coroutine.
	openReads []*openRead
	// unstarted is the count of unused coroutines that this one is among, if any.
	unstarted *int
	object.Sharing
}

type state uint8

const (
	created state = iota
	suspended
	running
	finished
)

// The types of a Generator.
var (
	GeneratorType      = object.NewType("generator")
	CoroutineType      = object.NewType("coroutine")
	AsyncGeneratorType = object.NewType("async_generator")
)

// Type implements object.Object.
func (g *Generator) Type() *object.Type {
	switch g.kind {
	case compile.Coroutine:
		return CoroutineType
	case compile.AsyncGenerator:
		return AsyncGeneratorType
	default:
		return GeneratorType
	}
}

// Walk implements object.Object.
func (g *Generator) Walk(w *object.Walker) {
	f := &g.frame
	if w.Copying() {
		if f.ip != nil {
			g.at = int32((uintptr(unsafe.Pointer(f.ip)) - uintptr(unsafe.Pointer(&f.code.ops[0]))) / uintptr(opSize))
		}
		g.frame, g.openReads, g.unstarted = frame{}, nil, nil
	}
	w.Values(&g.values)
	w.Value(&g.delegate, &g.sent)
	object.Ref(w, &g.function)
	object.Ref(w, &g.handling)
	object.Ref(w, &g.outer)
	object.Ref(w, &g.thrown)
}

// Line returns the line that it has reached, or 0 once it has ended.
func (g *Generator) Line() int {
	switch {
	case g.state == finished:
		return 0
	case g.frame.ip == nil: // it has not run since it was made or copied
		return g.function.code.source.Line
	default:
		return int(g.frame.ip.site.Line)
	}
}

func (g *Generator) noun() string {
	if g.kind == compile.AsyncGenerator {
		return "async generator"
	}
	return g.Type().Name
}

func (t *Thread) newGenerator(function *Function, args []Value, names []string) *Generator {
	c := function.code
	if c.ops == nil {
		t.lower(c)
	}
	t.spend(cost.Generator)
	t.Allocate(int(unsafe.Sizeof(Generator{})) + c.size*object.ValueSize)
	g := &Generator{function: function, kind: c.source.Kind, values: make([]Value, c.size)}
	t.prepare(function, g.values, args, names)
	if c.cleansUp && g.kind == compile.Generator {
		t.machine.track(g)
	}
	return g
}

// resume makes a generator's frame the innermost. The value is what its yield gives; it is absent if an exception will be thrown.
func (t *Thread) resume(g *Generator, sent Value, exit exit) {
	f := &g.frame
	if g.state == running {
		panic(object.ValueError.Errorf("%s already executing", g.noun()))
	}
	if t.Depth >= t.RecursionLimit {
		t.tooDeep()
	}
	if f.ip == nil {
		g.noteUse()
		c := g.function.code
		if c.ops == nil {
			t.lower(c)
		}
		*f = frame{code: c, r: registersOf(g.values), ip: &c.ops[g.at], extra: object.Of(g)}
	}
	if !g.delegate.Absent() {
		g.sent = sent
	} else if g.state == suspended && !sent.Absent() {
		*f.r.at(f.ip.a) = sent
		f.ip = f.ip.plus(opSize)
	}
	caller := t.frame
	if caller.spare == nil {
		caller.spare = new(frame)
	}
	f.caller, f.spare, f.top, f.exit = caller, caller.spare, t.Top, exit
	g.state, g.outer = running, t.Handling
	if g.handling != nil {
		t.Handling = g.handling
	}
	t.Depth++
	t.frame = f
	if g.openReads != nil {
		t.resumeReads(g)
	}
}

// yield suspends a generator's frame. It returns true if the value is for Go.
func (t *Thread) yield(f *frame, v Value) bool {
	g := f.extra.Unchecked().(*Generator)
	if g.kind == compile.Coroutine {
		t.suspendReads(g)
	}
	g.state, g.handling = suspended, nil
	if t.Handling != g.outer {
		g.handling, t.Handling = t.Handling, g.outer
	}
	t.pop(f)
	if f.exit == toGo {
		t.result = v
		return true
	}
	caller := f.caller
	*caller.r.at(caller.ip.a) = v
	t.proceed(caller, opSize)
	return false
}

func (g *Generator) finish() { g.state, g.values, g.handling, g.outer = finished, nil, nil, nil }

// translate returns what leaves a generator in place of an exception, which must not pass for its end.
func (g *Generator) translate(e *object.Exception) *object.Exception {
	name := "StopIteration"
	if g.kind == compile.AsyncGenerator && e.IsAny(object.StopAsyncIteration) {
		name = "StopAsyncIteration"
	} else if !e.IsAny(object.StopIteration) {
		return e
	}
	outer := object.RuntimeError.Errorf("%s raised %s", g.noun(), name)
	outer.Cause, outer.Context, outer.SuppressContext = e, e, true
	return outer
}

// send runs a generator with a value or an exception. It returns what that yields, or else what it returns.
func (t *Thread) send(g *Generator, v Value, thrown *object.Exception) (result Value, yielded bool) {
	switch {
	case g.state == finished && g.kind == compile.Coroutine:
		panic(object.RuntimeError.Errorf("cannot reuse already awaited coroutine"))
	case g.state == finished && thrown != nil:
		thrown.Chain(nil)
		panic(thrown)
	case g.state == finished:
		return object.None, false
	case thrown != nil:
		v = Value{}
	case g.state == created && !v.IsNone():
		panic(object.TypeError.Errorf("can't send non-None value to a just-started %s", g.noun()))
	}
	t.Enter()
	t.resume(g, v, toGo)
	if thrown != nil && !g.delegate.Absent() {
		g.thrown, thrown = thrown, nil
	} else if thrown != nil {
		thrown.Chain(g.handling)
	}
	result = t.run(thrown)
	if result.Absent() {
		panic(t.escaped)
	}
	t.Leave()
	return result, g.state == suspended
}

// Next implements object.Iterator.
func (g *Generator) Next(thread *object.Thread) Value {
	if g.kind != compile.Generator {
		panic(object.TypeError.Errorf("'%s' object is not an iterator", g.Type().Name))
	}
	if v, yielded := Of(thread).send(g, object.None, nil); yielded {
		return v
	}
	return Value{}
}

// close returns what the generator returned.
func (t *Thread) close(g *Generator) Value {
	if g.state == created || g.state == finished {
		g.noteUse()
		g.finish()
		return object.None
	}
	result, yielded := object.None, false
	t.Try(func() { result, yielded = t.send(g, Value{}, object.GeneratorExit.New()) }, object.GeneratorExit)
	if yielded {
		panic(object.RuntimeError.Errorf("%s ignored GeneratorExit", g.noun()))
	}
	return result
}

// delegate does an opDelegate, which runs again at each resumption. It returns what must be yielded, if anything.
func (t *Thread) delegate(f *frame) (v Value, yields bool) {
	g, ip := f.generator(), f.ip
	if g.delegate.Absent() {
		operand := *f.r.at(ip.b)
		if ip.site.Op == compile.Await || g.Awaitable() && operand.Is(CoroutineType) {
			operand = t.awaitable(operand)
		} else {
			operand = t.Iter(operand)
		}
		g.delegate, g.sent = operand, object.None
	}
	sent, thrown := g.sent, g.thrown
	g.sent, g.thrown = Value{}, nil
	if thrown != nil && thrown.IsAny(object.GeneratorExit) {
		method := t.LookupAttr(g.delegate, "close")
		if !method.Absent() {
			t.Call(method)
		}
		panic(thrown)
	}
	if thrown == nil {
		v, yields = t.advance(g.delegate, sent, nil)
	} else if raised := t.Try(func() { v, yields = t.advance(g.delegate, sent, thrown) }); raised != nil {
		raised.Chain(g.handling) // as if it had been thrown into this generator
		panic(raised)
	}
	if !yields {
		g.delegate, *f.r.at(ip.a) = Value{}, v
	}
	return v, yields
}

// advance is send, for any iterator.
func (t *Thread) advance(iterator, v Value, thrown *object.Exception) (result Value, yielded bool) {
	switch o := iterator.Object().(type) {
	case *Generator:
		return t.send(o, v, thrown)
	case *awaiting:
		return o.send(t, v, thrown)
	case object.Iterator:
		if thrown == nil && v.IsNone() {
			result = t.Next(iterator)
			return result.OrNone(), !result.Absent()
		}
	}
	if thrown != nil && t.LookupAttr(iterator, "throw").Absent() {
		panic(thrown)
	}
	stop := t.Try(func() {
		switch {
		case thrown != nil:
			result = t.CallMethod(iterator, "throw", object.Of(thrown))
		case v.IsNone():
			result = t.CallSpecial(iterator, "__next__")
		default:
			result = t.CallMethod(iterator, "send", v)
		}
	}, object.StopIteration)
	if stop != nil {
		return stop.Get("value"), false
	}
	return result, true
}

// yieldOrStop returns what was yielded, or raises StopIteration with what was returned.
func yieldOrStop(v Value, yielded bool) Value {
	if yielded {
		return v
	}
	if v.IsNone() {
		panic(object.StopIteration.New())
	}
	stop := object.StopIteration.New(v)
	stop.Chain(nil)
	panic(stop)
}

// toThrow returns the exception that the arguments of throw describe.
func (t *Thread) toThrow(kind, v Value) *object.Exception {
	if _, isClass := kind.Object().(*object.Type); isClass && v.Is(object.BaseException) {
		kind = v
	} else if isClass && !v.IsNone() {
		kind = t.Call(kind, v)
	}
	e := t.exception(kind)
	if e == nil {
		panic(object.TypeError.Errorf("exceptions must be classes or instances deriving from BaseException, not %s", kind.TypeName()))
	}
	return e
}

// defineSending gives a type send and throw.
func defineSending(c *object.Type) {
	c.Define("send(self, value, /)", func(t *object.Thread, args []Value) Value { return yieldOrStop(Of(t).advance(args[0], args[1], nil)) })
	c.Define("throw(self, type, value=None, traceback=None, /)", func(t *object.Thread, args []Value) Value {
		return yieldOrStop(Of(t).advance(args[0], Value{}, Of(t).toThrow(args[1], args[2])))
	})
}

// defineStepping gives a type __iter__ and a __next__ that keeps what was returned.
func defineStepping(c *object.Type) {
	c.Define("__iter__(self, /)", func(_ *object.Thread, args []Value) Value { return args[0] })
	c.Define("__next__(self, /)", func(t *object.Thread, args []Value) Value {
		return yieldOrStop(Of(t).advance(args[0], object.None, nil))
	})
}

func init() {
	defineStepping(GeneratorType)
	for _, c := range []*object.Type{GeneratorType, CoroutineType} {
		defineSending(c)
		c.Define("close(self, /)", func(t *object.Thread, args []Value) Value { return Of(t).close(object.To[*Generator](args[0])) })
	}
	for prefix, c := range map[string]*object.Type{"gi": GeneratorType, "cr": CoroutineType, "ag": AsyncGeneratorType} {
		c.Final = true
		c.Define("__repr__(self, /)", func(t *object.Thread, args []Value) Value {
			return object.String(fmt.Sprintf("<%s object %s at %#x>", c.Name, object.To[*Generator](args[0]).function.qualifiedName, t.ID(args[0])))
		})
		defineReader(c, "__name__", func(g *Generator) Value { return object.String(g.function.name) })
		defineReader(c, "__qualname__", func(g *Generator) Value { return object.String(g.function.qualifiedName) })
		defineReader(c, prefix+"_running", func(g *Generator) Value { return object.Bool(g.state == running) })
		defineReader(c, prefix+"_suspended", func(g *Generator) Value { return object.Bool(g.state == suspended) })
		defineReader(c, prefix+"_code", func(g *Generator) Value { return object.Of(g.function.code) })
	}
}
