package vm

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/python/compile"
	"gilscope/python/cost"
	"gilscope/python/object"
)

// A Function is one written in Python.
type Function struct {
	code                *code
	defaults, cells     []Value
	keywordDefaults     *object.Dict
	name, qualifiedName string
	// doc and module are absent until they are set.
	doc, module Value
	// Awaitable says that its generators may be awaited, as after types.coroutine.
	Awaitable bool
	object.Attrs
}

// FunctionType is the type of functions.
var FunctionType = object.NewType("function")

// Type implements object.Object.
func (*Function) Type() *object.Type { return FunctionType }

// Walk implements object.Object.
func (f *Function) Walk(w *object.Walker) {
	object.Ref(w, &f.code)
	object.Ref(w, &f.keywordDefaults)
	w.Values(&f.defaults)
	w.Values(&f.cells)
	w.Value(&f.doc, &f.module)
	f.Attrs.Walk(w)
}

// IsPythonFunction implements object.Function.
func (*Function) IsPythonFunction() {}

// Code returns what the function was compiled to.
func (f *Function) Code() *compile.Code { return f.code.source }

// Globals returns those of the function's module.
func (f *Function) Globals() *object.Dict { return f.code.globals }

// Call implements object.Callable.
func (f *Function) Call(thread *object.Thread, args []Value, names []string) Value {
	t := Of(thread)
	if f.code.source.Kind > compile.Function {
		return object.Of(t.newGenerator(f, args, names))
	}
	t.spend(cost.Reenter)
	t.enter(f, args, names, toGo)
	return t.finish()
}

func (t *Thread) makeFunction(f *frame, in *compile.Instruction, operands []Value) Value {
	c := t.machine.child(f.code, in.Arg)
	if c.source.Name == "__del__" && f.code.source.Kind == compile.ClassBody {
		panic(object.Refuse("__del__"))
	}
	t.Allocate(10 * object.ValueSize)
	function := &Function{code: c, name: c.source.Name, qualifiedName: c.source.QualifiedName}
	if in.Aux&compile.HasDefaults != 0 {
		function.defaults = object.To[*object.Tuple](operands[0]).Items
	}
	if in.Aux&compile.HasKeywordDefaults != 0 {
		function.keywordDefaults = object.To[*object.Dict](operands[len(operands)-1])
	}
	captures := c.source.Captures
	if len(captures) > 0 {
		function.cells = make([]Value, len(captures))
		for i, slot := range captures {
			function.cells[i] = *f.r.at(slotRegister(int32(slot)))
		}
	}
	return object.Of(function)
}

// bind puts arguments in the slots of parameters, which are empty.
func (t *Thread) bind(f *Function, slots, args []Value, names []string) {
	c := f.code.source
	given, named := len(args)-len(names), c.Positional+c.KeywordOnly
	for i := range min(given, c.Positional) {
		slots[i] = args[i]
	}
	next := named
	if c.VarArgs {
		t.spend(cost.Collect)
		t.Allocate((2 + given) * object.ValueSize)
		slots[next] = object.NewTuple(args[min(given, c.Positional):given]...)
		next++
	}
	var rest *object.Dict
	if c.VarKeywords {
		t.spend(cost.Collect)
		t.Allocate(6 * object.ValueSize)
		rest = new(object.Dict)
		slots[next] = object.Of(rest)
	}
	for i, name := range names {
		at := slices.Index(c.Locals[c.PositionalOnly:named], name)
		switch {
		case at >= 0 && slots[c.PositionalOnly+at].Absent():
			slots[c.PositionalOnly+at] = args[given+i]
		case at >= 0:
			panic(f.errorf("got multiple values for argument '%s'", name))
		case rest != nil:
			t.Spend(t.Costs.Lookup)
			rest.SetName(&t.Thread, name, args[given+i])
		case slices.Contains(c.Locals[:c.PositionalOnly], name):
			misplaced := slices.DeleteFunc(slices.Clone(c.Locals[:c.PositionalOnly]), func(p string) bool { return !slices.Contains(names, p) })
			panic(f.errorf("got some positional-only arguments passed as keyword arguments: '%s'", strings.Join(misplaced, ", ")))
		default:
			panic(f.errorf("got an unexpected keyword argument '%s'", name))
		}
	}
	if given > c.Positional && !c.VarArgs {
		panic(f.tooMany(given, slots))
	}
	if given < c.Positional || c.KeywordOnly > 0 {
		f.fillDefaults(slots, given)
	}
}

func (f *Function) fillDefaults(slots []Value, given int) {
	c := f.code.source
	var missing []string
	for i := given; i < c.Positional; i++ {
		at := i - c.Positional + len(f.defaults)
		if slots[i].Absent() && at >= 0 {
			slots[i] = f.defaults[at]
		} else if slots[i].Absent() {
			missing = append(missing, c.Locals[i])
		}
	}
	if missing != nil {
		panic(f.missing("positional", missing))
	}
	for i := c.Positional; i < c.Positional+c.KeywordOnly; i++ {
		if slots[i].Absent() {
			slots[i] = f.keywordDefaults.GetName(c.Locals[i])
		}
		if slots[i].Absent() {
			missing = append(missing, c.Locals[i])
		}
	}
	if missing != nil {
		panic(f.missing("keyword-only", missing))
	}
}

func (f *Function) errorf(format string, args ...any) *object.Exception {
	return object.TypeError.Errorf("%s() %s", f.qualifiedName, fmt.Sprintf(format, args...))
}

func (f *Function) missing(kind string, names []string) *object.Exception {
	last := len(names) - 1
	list := "'" + names[last] + "'"
	if last == 1 {
		list = "'" + names[0] + "' and " + list
	} else if last > 1 {
		list = "'" + strings.Join(names[:last], "', '") + "', and " + list
	}
	return f.errorf("missing %s: %s", object.Count(len(names), "required "+kind+" argument"), list)
}

func (f *Function) tooMany(given int, slots []Value) *object.Exception {
	c := f.code.source
	takes := object.Count(c.Positional, "positional argument")
	if len(f.defaults) > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", c.Positional-len(f.defaults), c.Positional)
	}
	keywords := len(slices.DeleteFunc(slices.Clone(slots[c.Positional:c.Positional+c.KeywordOnly]), Value.Absent))
	switch {
	case keywords > 0:
		return f.errorf("takes %s but %s (and %s) were given", takes, object.Count(given, "positional argument"),
			object.Count(keywords, "keyword-only argument"))
	case given == 1:
		return f.errorf("takes %s but 1 was given", takes)
	}
	return f.errorf("takes %s but %d were given", takes, given)
}

func init() {
	c := FunctionType
	c.Final = true
	c.DefineBinding()
	c.DefineCall()
	c.Define("__repr__(self, /)", func(t *object.Thread, args []Value) Value {
		return object.String(fmt.Sprintf("<function %s at %#x>", object.To[*Function](args[0]).qualifiedName, t.ID(args[0])))
	})
	object.DefineText(c, "__name__", func(f *Function) *string { return &f.name })
	object.DefineText(c, "__qualname__", func(f *Function) *string { return &f.qualifiedName })
	settable := func(name string, field func(*Function) *Value, otherwise func(*Function) Value) {
		c.DefineField(name, func(_ *object.Thread, self Value) Value {
			f := object.To[*Function](self)
			if field(f).Absent() {
				return otherwise(f)
			}
			return *field(f)
		}, func(_ *object.Thread, self, v Value) { *field(object.To[*Function](self)) = v.OrNone() })
	}
	settable("__doc__", func(f *Function) *Value { return &f.doc }, func(f *Function) Value { return constantValue(f.code.source.Doc) })
	settable("__module__", func(f *Function) *Value { return &f.module },
		func(f *Function) Value { return f.code.globals.GetName("__name__").OrNone() })
	c.DefineField("__defaults__", func(_ *object.Thread, self Value) Value { return tupleOrNone(object.To[*Function](self).defaults) },
		func(t *object.Thread, self, v Value) {
			f := object.To[*Function](self)
			f.defaults = nil
			if v.Given() {
				f.defaults = t.Collect(v)
			}
		})
	defineReader(c, "__closure__", func(f *Function) Value { return tupleOrNone(f.cells) })
	defineReader(c, "__globals__", func(f *Function) Value { return object.Of(f.code.globals) })
	defineReader(c, "__code__", func(f *Function) Value { return object.Of(f.code) })
	defineReader(c, "__kwdefaults__", func(f *Function) Value {
		if f.keywordDefaults == nil {
			return object.None
		}
		return object.Of(f.keywordDefaults)
	})
	defineReader(codeType, "co_name", func(c *code) Value { return object.String(c.source.Name) })
	defineReader(codeType, "co_qualname", func(c *code) Value { return object.String(c.source.QualifiedName) })
	defineReader(codeType, "co_filename", func(c *code) Value { return object.String(c.source.File) })
	defineReader(codeType, "co_firstlineno", func(c *code) Value { return object.Int(c.source.Line) })
	defineReader(codeType, "co_argcount", func(c *code) Value { return object.Int(c.source.Positional) })
	defineReader(codeType, "co_kwonlyargcount", func(c *code) Value { return object.Int(c.source.KeywordOnly) })
}

func defineReader[T object.Object](c *object.Type, name string, get func(T) Value) {
	c.DefineField(name, func(_ *object.Thread, self Value) Value { return get(object.To[T](self)) }, nil)
}

func tupleOrNone(items []Value) Value {
	if len(items) == 0 {
		return object.None
	}
	return object.NewTuple(items...)
}
