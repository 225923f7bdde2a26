package vm

import (
	"unsafe"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// A frame is a call in progress.
type frame struct {
	code *code
	r    registers
	// ip is the op that runs. The quick loop sets it only before it calls anything.
	ip     *op
	caller *frame
	// spare is for the frame's next callee, so that a call allocates nothing.
	spare *frame
	// top is the thread's Top before the frame.
	top  int
	exit exit
	// line is the last that the watcher was told of.
	line int32
	// extra is the instance that __init__ is called for, the namespace of a class body, or the generator.
	extra Value
}

// An exit says where a frame's result goes.
type exit uint8

const (
	toCaller exit = iota // the op that made the call
	toGo
	// toInstance is toCaller, with the instance in place of None.
	toInstance
	// toLoop is for a generator that an opForIter resumed.
	toLoop
)

func (f *frame) values() []Value { return f.r.slice(0, f.code.size) }

func (f *frame) generator() *Generator {
	g, _ := f.extra.Object().(*Generator)
	return g
}

func registersOf(values []Value) registers {
	return registers{unsafe.Pointer(unsafe.SliceData(values))}
}

func (t *Thread) tooDeep() {
	panic(object.RecursionError.Errorf("maximum recursion depth exceeded"))
}

// push makes a frame the innermost. Its registers are the last that were pushed, and are ready.
func (t *Thread) push(c *code, r registers, exit exit) *frame {
	caller := t.frame
	if caller.spare == nil {
		t.Allocate(int(unsafe.Sizeof(frame{})))
		caller.spare = new(frame)
	}
	if t.Depth >= t.RecursionLimit {
		t.tooDeep()
	}
	t.Depth++
	f := caller.spare
	f.code, f.r, f.ip, f.caller, f.top, f.exit, f.line = c, r, &c.ops[0], caller, t.Top-c.size, exit, 0
	t.frame = f
	return f
}

// pop undoes push.
func (t *Thread) pop(f *frame) {
	t.Depth--
	t.Top, t.frame = f.top, f.caller
}

// enter starts a call of a function that is no generator.
func (t *Thread) enter(function *Function, args []Value, names []string, exit exit) *frame {
	c := function.code
	if c.ops == nil {
		t.lower(c)
	}
	values := t.Push(c.size)
	r := registersOf(values)
	missing := c.arity - len(args)
	if missing >= 0 && missing <= len(function.defaults) && len(names) == 0 {
		for i, arg := range args {
			*r.at(register(i) * registerSize) = arg
		}
		for i := len(args); i < c.locals; i++ {
			*r.at(register(i) * registerSize) = Value{}
		}
		for i, v := range function.defaults[len(function.defaults)-missing:] {
			values[len(args)+i] = v
		}
		for i, cell := range function.cells {
			values[c.locals-len(function.cells)+i] = cell
		}
		for i := range c.constants {
			*r.at(c.constants[i].register) = c.constants[i].value
		}
	} else {
		t.prepare(function, values, args, names)
	}
	return t.push(c, r, exit)
}

// prepare fills the registers of a new frame.
func (t *Thread) prepare(function *Function, values, args []Value, names []string) {
	c := function.code
	for i := range c.locals {
		values[i] = Value{}
	}
	t.bind(function, values, args, names)
	for _, slot := range c.source.Cells {
		t.Allocate(int(unsafe.Sizeof(object.Cell{})))
		cell := &object.Cell{Value: values[slot]}
		t.made(&cell.Sharing)
		values[slot] = object.Of(cell)
	}
	for i, cell := range function.cells {
		values[c.locals-len(function.cells)+i] = cell
	}
	for _, k := range c.constants {
		values[k.register/registerSize] = k.value
	}
}

// arguments returns the function and the arguments of an opCall.
func (r registers) arguments(ip *op) (Value, []Value) {
	if ip.c > 0 && r.at(ip.b+registerSize).Absent() {
		return *r.at(ip.b), r.slice(ip.b+2*registerSize, int(ip.c)-1)
	}
	return *r.at(ip.b), r.slice(ip.b+registerSize, int(ip.c))
}

// prepend puts one more argument before those of an opCall, in a register that the call has finished with.
func (r registers) prepend(ip *op, first Value, args []Value) []Value {
	start := ip.b + (ip.c-register(len(args)))*registerSize
	*r.at(start) = first
	return r.slice(start, len(args)+1)
}

// call does an opCall. It returns true if it has pushed a frame, which will finish the op.
func (t *Thread) call(r registers, ip *op) bool {
	callee, args := r.arguments(ip)
	names := ip.site.keywords
	if method, ok := callee.Object().(*object.Method); ok {
		callee, args = method.Function, r.prepend(ip, method.Self, args)
	} else if class, ok := callee.Object().(*object.Type); ok {
		initializer := t.machine.initializer(ip, class)
		if initializer != nil {
			made := t.NewInstance(class)
			t.made(&made.Sharing)
			instance := object.Of(made)
			t.enter(initializer, r.prepend(ip, instance, args), names, toInstance).extra = instance
			return true
		}
	}
	checks := ip.check != compile.Never
	switch o := callee.Object().(type) {
	case *Function:
		if o.code.source.Kind == compile.Function {
			t.enter(o, args, names, toCaller)
			return true
		}
		g := t.newGenerator(o, args, names)
		lend(t.frame, ip, g)
		*r.at(ip.a), checks = object.Of(g), ip.check == compile.Always
		if g.kind == compile.Coroutine && !t.frame.code.library {
			t.expectAwait(g, ip.site)
		}
	case *object.Native:
		if len(names) == 0 {
			t.applyNative(r, ip, o, args)
			return false
		}
		*r.at(ip.a) = o.Call(&t.Thread, args, names)
	default:
		*r.at(ip.a) = t.CallNamed(callee, args, names)
		checks = ip.check == compile.Always || checks && (callee != object.Of(object.TypeType) || t.machine.config.Cold)
	}
	if checks {
		t.checkPoint()
	}
	return false
}

// callNative is perform for an opCall of a native function without keywords, but stays at the op.
func (t *Thread) callNative(r registers, ip *op, f *object.Native) {
	if t.announces {
		t.announce(t.frame)
	}
	_, args := r.arguments(ip)
	t.applyNative(r, ip, f, args)
}

func (t *Thread) applyNative(r registers, ip *op, f *object.Native, args []Value) {
	var result Value
	m := t.machine
	switch {
	case f == m.len && len(args) == 1 && object.QuickLen(args[0]) >= 0:
		t.spend(cost.Length)
		t.Use(args[0], false)
		result = object.Int(object.QuickLen(args[0]))
	case f == m.append && len(args) == 2 && args[0].HasGoTypeOf(aList):
		t.spend(cost.Append)
		list := args[0].Unchecked().(*object.List)
		n := len(list.Items)
		if n < cap(list.Items) && n%object.KeepEvery != 0 {
			list.Items = list.Items[:n+1]
			list.Items[n] = args[1]
		} else {
			list.Items = t.Append(list.Items, args[1])
		}
		result = object.None
	case ip.site.Op == compile.CallMethod && len(args) == int(ip.c) && r.at(ip.b).Object() == object.Object(f):
		result = f.Apply(&t.Thread, args, nil) // opLoadMethod found it on the type of the first argument
	default:
		result = f.Call(&t.Thread, args, nil)
	}
	*r.at(ip.a) = result
	if t.Fuel == 0 && (ip.check == compile.Always || ip.check == compile.IfNative && (!f.Inlined || m.config.Cold)) {
		t.checkPoint()
	}
}

// leave does an opReturn. It returns true if the result is for Go.
func (t *Thread) leave(f *frame, result Value) bool {
	exit := f.exit
	t.discard(f)
	caller := t.frame
	switch exit {
	case toGo:
		t.result, f.extra = result, Value{}
		return true
	case toLoop:
		t.proceed(caller, caller.ip.c)
		return false
	case toInstance:
		instance := f.extra
		f.extra = Value{}
		object.CheckInitResult(result)
		result = instance
	case toCaller:
	}
	*caller.r.at(caller.ip.a) = result
	if exit == toInstance && caller.ip.check == compile.IfNative { // a class is no Python function
		t.checkPoint()
	}
	t.proceed(caller, opSize)
	return false
}

// discard pops a frame that has ended.
func (t *Thread) discard(f *frame) {
	t.pop(f)
	g := f.generator()
	if g != nil {
		t.Handling = g.outer
		g.finish()
	}
}

// proceed ends an op that does not depend on how it ends for its check point.
func (t *Thread) proceed(f *frame, distance register) {
	if f.ip.check == compile.Always {
		t.checkPoint()
	}
	f.ip = f.ip.plus(distance)
}

func (t *Thread) checkPoint() {
	if t.Spent() {
		t.check()
	}
}

func (t *Thread) check() {
	period, kept, outer := t.Period, t.scratch, t.checking
	defer func() { t.checking = outer }()
	t.scratch, t.checking = scratch{}, t.frame // the scratch may be in use, and a signal's handler may run
	t.machine.config.Host.Check(t)
	t.Period, t.scratch = period, kept
}
