package object

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gilscope/python/cost"
)

// A Callable is an object that Go can call without looking for __call__.
type Callable interface {
	Object
	// Call gets the last len(names) arguments by keyword. It must neither keep nor change args.
	Call(t *Thread, args []Value, names []string) Value
}

// A Func is the body of a native function. It gets one argument for each named
// parameter, in their order; then for **kwargs a dict, or the zero Value if it
// would be empty; and last all that *args took. It must neither keep nor change args.
type Func func(t *Thread, args []Value) Value

// A Native is a function written in Go. It never changes.
type Native struct {
	Name  string
	Owner *Type // of a method
	Func  Func
	// Arity is the number of arguments by position that Func takes as they are, or -1.
	Arity int
	// Inlined says that CPython has an instruction for a call, with no check point after it.
	Inlined bool
	// Writes says that a method may change its first argument.
	Writes bool

	class                                cost.Class
	parameters                           []string
	defaults                             []Value
	positionalOnly, required, positional int
	varArgs, varKeywords                 bool
	isMethod                             bool // the first argument must be an instance of Owner
	module                               string
	// get and set are the bodies of __getattribute__ and __setattr__, for use without a str.
	get func(t *Thread, self Value, name string) Value
	set func(t *Thread, self Value, name string, v Value)
}

// mandatory marks a parameter without a default.
var mandatory = Of(&singleton{})

// NewNative returns a function with a signature such as "sorted(iterable, /, *, key=None, reverse=False)".
// A default is None, True, False, a number, a 'text' without commas, or ? for the zero Value.
func NewNative(signature string, body Func) *Native {
	name, list, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	f := &Native{Name: name, Func: body, Arity: -1, class: cost.Native}
	keywordOnly := false
	for parameter := range strings.SplitSeq(list, ",") {
		parameter, literal, optional := strings.Cut(strings.TrimSpace(parameter), "=")
		switch {
		case parameter == "":
		case parameter == "/":
			f.positionalOnly = len(f.parameters)
		case strings.HasPrefix(parameter, "**"):
			f.varKeywords = true
		case strings.HasPrefix(parameter, "*"):
			keywordOnly, f.varArgs = true, parameter != "*"
		default:
			f.parameters = append(f.parameters, parameter)
			f.defaults = append(f.defaults, parseDefault(literal))
			if !keywordOnly {
				f.positional++
			}
			if !keywordOnly && !optional {
				f.required++
			}
		}
	}
	if !f.varKeywords && f.positional == len(f.parameters) {
		f.Arity = f.positional
	}
	return f
}

func parseDefault(literal string) Value {
	switch literal {
	case "":
		return mandatory
	case "?":
		return Value{}
	case "None":
		return None
	case "True", "False":
		return Bool(literal == "True")
	}
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int64(n)
	}
	if x, err := strconv.ParseFloat(literal, 64); err == nil {
		return Float(x)
	}
	text, err := strconv.Unquote(`"` + strings.Trim(literal, "'") + `"`)
	if err != nil || literal[0] != '\'' {
		panic("object: a signature has the default " + literal)
	}
	return Constant(text)
}

// Type implements Object.
func (f *Native) Type() *Type {
	if f.isMethod {
		return MethodDescriptorType
	}
	return NativeType
}

// Walk implements Object.
func (*Native) Walk(*Walker) {}

// Shared implements Sharer.
func (*Native) Shared() bool { return true }

// QualifiedName returns __qualname__.
func (f *Native) QualifiedName() string {
	if f.Owner == nil {
		return f.Name
	}
	return f.Owner.Name + "." + f.Name
}

// Call implements Callable.
func (f *Native) Call(t *Thread, args []Value, names []string) Value {
	if f.isMethod {
		if len(args) == len(names) {
			panic(TypeError.Errorf("unbound method %s() needs an argument", f.QualifiedName()))
		}
		if !args[0].Is(f.Owner) {
			panic(TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", f.Name, f.Owner.Name, args[0].TypeName()))
		}
	}
	return f.Apply(t, args, names)
}

// Apply is Call for a method that was found on the type of its first argument.
func (f *Native) Apply(t *Thread, args []Value, names []string) Value {
	t.Spend(t.Costs.Table[f.class])
	t.Allocate(smallObject)
	if len(names) == 0 && (len(args) == f.Arity || f.varArgs && f.Arity >= 0 && len(args) > f.Arity) {
		return f.Func(t, args)
	}
	top := t.Top
	if len(names) == 0 && len(args) >= f.required && len(args) < f.Arity {
		bound := t.Push(f.Arity)
		for i := range bound {
			if i < len(args) {
				bound[i] = args[i]
			} else {
				bound[i] = f.defaults[i]
			}
		}
		args = bound
	} else {
		args = f.bind(t, args, names)
	}
	result := f.Func(t, args)
	t.Top = top
	return result
}

// bind lays the arguments out as Func wants them.
func (f *Native) bind(t *Thread, args []Value, names []string) []Value {
	given := len(args) - len(names)
	if given > f.positional && !f.varArgs || given < min(f.required, f.positionalOnly) {
		panic(f.countError(given))
	}
	fixed, taken := len(f.parameters), min(given, f.positional)
	if f.varKeywords {
		fixed++
	}
	bound := t.Push(fixed + given - taken)
	for i := range taken {
		bound[i] = args[i]
	}
	for i := taken; i < len(f.defaults); i++ {
		bound[i] = f.defaults[i]
	}
	if f.varKeywords {
		bound[fixed-1] = Value{}
	}
	copy(bound[fixed:], args[taken:given])
	for i, name := range names {
		at := slices.Index(f.parameters, name)
		switch {
		case at >= max(f.positionalOnly, taken):
			bound[at] = args[given+i]
		case at >= f.positionalOnly:
			panic(TypeError.Errorf("argument for %s() given by name ('%s') and position (%d)", f.title(), name, at+1-f.hidden()))
		case f.varKeywords:
			if bound[fixed-1].Absent() {
				bound[fixed-1] = Of(new(Dict))
			}
			To[*Dict](bound[fixed-1]).SetName(t, name, args[given+i])
		case f.positionalOnly == len(f.parameters):
			panic(TypeError.Errorf("%s() takes no keyword arguments", f.fullTitle()))
		default:
			panic(TypeError.Errorf("%s() got an unexpected keyword argument '%s'", f.title(), name))
		}
	}
	for i := taken; i < len(f.parameters); i++ {
		if bound[i] == mandatory {
			panic(TypeError.Errorf("%s() missing required argument '%s' (pos %d)", f.title(), f.parameters[i], i+1-f.hidden()))
		}
	}
	return bound
}

// hidden is the number of arguments that a message does not count: self or cls.
func (f *Native) hidden() int {
	if f.Owner != nil && f.positional > 0 && (f.isMethod || f.parameters[0] == "cls") {
		return 1
	}
	return 0
}

func (f *Native) constructs() bool { return f.Name == "__new__" || f.Name == "__init__" }

func (f *Native) title() string {
	if f.constructs() {
		return f.Owner.Name
	}
	return f.Name
}

func (f *Native) fullTitle() string {
	if f.constructs() {
		return f.Owner.Name
	}
	return f.QualifiedName()
}

func (f *Native) countError(given int) *Exception {
	least, most := f.required-f.hidden(), f.positional-f.hidden()
	given -= f.hidden()
	exact := least == most && !f.varArgs
	switch {
	case exact && most == 0:
		return TypeError.Errorf("%s() takes no arguments (%d given)", f.fullTitle(), given)
	case exact && len(f.parameters) == f.positional && most == 1:
		return TypeError.Errorf("%s() takes exactly one argument (%d given)", f.fullTitle(), given)
	case exact:
		return TypeError.Errorf("%s expected %s, got %d", f.title(), Count(most, "argument"), given)
	case given < least:
		return TypeError.Errorf("%s expected at least %s, got %d", f.title(), Count(least, "argument"), given)
	case f.positionalOnly < f.positional:
		return TypeError.Errorf("%s() takes at most %s (%d given)", f.title(), Count(most, "argument"), given)
	}
	return TypeError.Errorf("%s expected at most %s, got %d", f.title(), Count(most, "argument"), given)
}

// Count returns "1 argument" or "2 arguments".
func Count(n int, noun string) string {
	return fmt.Sprintf("%d %s", n, plural(n, noun))
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Define gives a native type a method, whose first argument is sure to be an instance.
// __new__ gets the class instead, and returns a plain native value: it is wrapped if the class is a derived one.
func (c *Type) Define(signature string, body Func) *Native {
	f := NewNative(signature, body)
	f.Owner, f.isMethod = c, f.Name != "__new__"
	f.class = cost.OfNative(f.QualifiedName())
	if !f.isMethod {
		f.Func = func(t *Thread, args []Value) Value {
			class := c.constructed(args[0])
			v := body(t, args)
			if class.IsClass() && !v.Type().IsClass() && c != TypeType {
				return Of(t.wrap(class, v))
			}
			return v
		}
	}
	c.Set(f.Name, Of(f))
	return f
}

// DefineClassMethod gives a native type a method whose first argument is the class.
func (c *Type) DefineClassMethod(signature string, body Func) {
	f := NewNative(signature, body)
	f.Owner = c
	c.Set(f.Name, Of(&decorated{class: ClassMethodType, function: Of(f), shared: true}))
}

// DefineStatic gives a native type a static method.
func (c *Type) DefineStatic(signature string, body Func) {
	f := NewNative(signature, body)
	f.Owner = c
	c.Set(f.Name, Of(f))
}

// DefineField gives a native type's instances an attribute. It is read-only if set
// is nil. To delete it, set gets the zero Value; get returns that if there is none.
func (c *Type) DefineField(name string, get func(t *Thread, self Value) Value, set func(t *Thread, self, v Value)) {
	c.Set(name, Of(&field{name, c, get, set}))
}

// A Module is a module.
type Module struct {
	Name string
	Dict *Dict
	// Library says that the module is ours, not the program.
	Library bool
}

// NewModule returns an empty module of the library, for one run.
func NewModule(name string) *Module {
	m := &Module{Name: name, Dict: new(Dict), Library: true}
	m.Set("__name__", Constant(name))
	return m
}

// Type implements Object.
func (*Module) Type() *Type { return ModuleType }

// Walk implements Object.
func (m *Module) Walk(w *Walker) { Ref(w, &m.Dict) }

// Attributes implements Attributer.
func (m *Module) Attributes(*Thread) *Dict { return m.Dict }

// Set adds a name to a module that no program has seen yet.
func (m *Module) Set(name string, v Value) { m.Dict.SetName(nil, name, v) }

// Define adds a native function to a module that no program has seen yet.
func (m *Module) Define(signature string, body Func) *Native {
	f := NewNative(signature, body)
	f.module, f.class = m.Name, cost.OfNative(strings.TrimPrefix(m.Name+"."+f.Name, "builtins."))
	m.Set(f.Name, Of(f))
	return f
}

// Add adds native types to a module that no program has seen yet.
func (m *Module) Add(types ...*Type) {
	for _, class := range types {
		m.Set(class.Name, Of(class))
	}
}
