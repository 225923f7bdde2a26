package object

import (
	"fmt"
	"slices"
	"strings"
)

// An Exception is an instance of BaseException, or of any class that derives from it.
type Exception struct {
	class           *Type
	Args            []Value
	Cause, Context  *Exception
	SuppressContext bool
	// Chained says that the context is settled, even if there is none.
	Chained bool
	// Traceback starts at the outermost frame that the exception has reached.
	Traceback *Traceback
	Attrs
	// fields are the attributes that CPython keeps outside __dict__, such as errno.
	fields []namedValue
}

type namedValue struct {
	name  string
	value Value
}

var builtinExceptions []*Type

func builtinException(name string, bases ...*Type) *Type {
	c := NewType(name, bases...)
	builtinExceptions = append(builtinExceptions, c)
	return c
}

// NewException returns a native type of exception, with a name such as "_queue.Empty".
func NewException(name string, base *Type) *Type { return NewType(name, base) }

// The built-in exceptions that Go code uses.
var (
	BaseException       = builtinException("BaseException")
	BaseExceptionGroup  = builtinException("BaseExceptionGroup", BaseException)
	GeneratorExit       = builtinException("GeneratorExit", BaseException)
	KeyboardInterrupt   = builtinException("KeyboardInterrupt", BaseException)
	SystemExit          = builtinException("SystemExit", BaseException)
	ExceptionType       = builtinException("Exception", BaseException)
	ExceptionGroup      = builtinException("ExceptionGroup", BaseExceptionGroup, ExceptionType)
	ArithmeticError     = builtinException("ArithmeticError", ExceptionType)
	OverflowError       = builtinException("OverflowError", ArithmeticError)
	ZeroDivisionError   = builtinException("ZeroDivisionError", ArithmeticError)
	AssertionError      = builtinException("AssertionError", ExceptionType)
	AttributeError      = builtinException("AttributeError", ExceptionType)
	EOFError            = builtinException("EOFError", ExceptionType)
	ImportError         = builtinException("ImportError", ExceptionType)
	ModuleNotFoundError = builtinException("ModuleNotFoundError", ImportError)
	LookupError         = builtinException("LookupError", ExceptionType)
	IndexError          = builtinException("IndexError", LookupError)
	KeyError            = builtinException("KeyError", LookupError)
	MemoryError         = builtinException("MemoryError", ExceptionType)
	NameError           = builtinException("NameError", ExceptionType)
	UnboundLocalError   = builtinException("UnboundLocalError", NameError)
	OSError             = builtinException("OSError", ExceptionType)
	TimeoutError        = builtinException("TimeoutError", OSError)
	RuntimeError        = builtinException("RuntimeError", ExceptionType)
	NotImplementedError = builtinException("NotImplementedError", RuntimeError)
	RecursionError      = builtinException("RecursionError", RuntimeError)
	StopAsyncIteration  = builtinException("StopAsyncIteration", ExceptionType)
	StopIteration       = builtinException("StopIteration", ExceptionType)
	SyntaxError         = builtinException("SyntaxError", ExceptionType)
	SystemError         = builtinException("SystemError", ExceptionType)
	TypeError           = builtinException("TypeError", ExceptionType)
	ValueError          = builtinException("ValueError", ExceptionType)
	UnicodeError        = builtinException("UnicodeError", ValueError)
	UnicodeDecodeError  = builtinException("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError  = builtinException("UnicodeEncodeError", UnicodeError)
)

// otherExceptions lists the rest, each line with its base first.
const otherExceptions = `ArithmeticError FloatingPointError
Exception BufferError ReferenceError Warning
OSError BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
OSError IsADirectoryError NotADirectoryError PermissionError ProcessLookupError
ConnectionError BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError
RuntimeError PythonFinalizationError
SyntaxError IndentationError
IndentationError TabError
UnicodeError UnicodeTranslateError
Warning BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning
Warning ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning`

// errnoClasses names the subclass that OSError makes for each of Linux's error numbers.
var errnoClasses = map[int64]string{
	1: "PermissionError", 2: "FileNotFoundError", 3: "ProcessLookupError", 4: "InterruptedError", 10: "ChildProcessError",
	11: "BlockingIOError", 13: "PermissionError", 17: "FileExistsError", 20: "NotADirectoryError", 21: "IsADirectoryError",
	32: "BrokenPipeError", 103: "ConnectionAbortedError", 104: "ConnectionResetError", 110: "TimeoutError", 111: "ConnectionRefusedError",
}

// BuiltinException returns a built-in exception by its name.
func BuiltinException(name string) *Type {
	return builtinExceptions[slices.IndexFunc(builtinExceptions, func(c *Type) bool { return c.Name == name })]
}

// AddBuiltins adds the built-in names that this package defines.
func AddBuiltins(m *Module) {
	m.Add(ObjectType, TypeType, PropertyType, ClassMethodType, StaticMethodType, SuperType)
	m.Add(builtinExceptions...)
	m.Set("IOError", Of(OSError))
	m.Set("EnvironmentError", Of(OSError))
	m.Set("NotImplemented", NotImplemented)
	m.Set("Ellipsis", Ellipsis)
	m.Set("__debug__", True)
}

// New returns an exception of a native type, for a panic.
func (c *Type) New(args ...Value) *Exception {
	e := &Exception{class: c}
	e.initialize(args)
	return e
}

// Errorf returns an exception of a native type with a message, for a panic.
func (c *Type) Errorf(format string, args ...any) *Exception {
	return c.New(String(fmt.Sprintf(format, args...)))
}

// Type implements Object.
func (e *Exception) Type() *Type { return e.class }

// Walk implements Object.
func (e *Exception) Walk(w *Walker) {
	Ref(w, &e.class)
	w.Values(&e.Args)
	Ref(w, &e.Cause)
	Ref(w, &e.Context)
	Ref(w, &e.Traceback)
	e.Attrs.Walk(w)
	Plain(w, &e.fields)
	for i := range e.fields {
		w.Value(&e.fields[i].value)
	}
}

// Error returns the type and a plain message, without running Python code.
func (e *Exception) Error() string {
	if len(e.Args) == 1 {
		if message, ok := e.Args[0].AsString(); ok {
			return e.class.Name + ": " + message
		}
	}
	return e.class.Name
}

// IsAny reports whether e is an instance of any of the classes.
func (e *Exception) IsAny(classes ...*Type) bool {
	for _, base := range e.class.MRO {
		if slices.Contains(classes, base) {
			return true
		}
	}
	return false
}

// Get returns an attribute that CPython keeps outside __dict__, such as the code of SystemExit, or None.
func (e *Exception) Get(name string) Value {
	for _, f := range e.fields {
		if f.name == name {
			return f.value
		}
	}
	return None
}

// Set sets what Get returns.
func (e *Exception) Set(name string, v Value) {
	e.fields = slices.DeleteFunc(e.fields, func(f namedValue) bool { return f.name == name })
	e.fields = append(e.fields, namedValue{name, v})
}

// Chain makes the exception being handled the context of e, without making a cycle.
func (e *Exception) Chain(handling *Exception) {
	e.Chained = true
	if handling == nil || handling == e {
		return
	}
	const longest = 1000 // a program can make a cycle of its own
	for at, n := handling, 0; at != nil && n < longest; at, n = at.Context, n+1 {
		if at.Context == e {
			at.Context = nil
		}
	}
	e.Context = handling
}

// OrNone returns e, which may be nil, as a value.
func (e *Exception) OrNone() Value {
	if e == nil {
		return None
	}
	return Of(e)
}

func (e *Exception) initialize(args []Value) {
	e.Args = slices.Clone(args)
	switch {
	case len(args) == 0:
	case e.IsAny(StopIteration):
		e.Set("value", args[0])
	case e.IsAny(SystemExit) && len(args) == 1:
		e.Set("code", args[0])
	case e.IsAny(SystemExit):
		e.Set("code", NewTuple(args...))
	case e.IsAny(ImportError, SyntaxError):
		e.Set("msg", args[0])
	case e.IsAny(OSError) && len(args) >= 2:
		e.Set("errno", args[0])
		e.Set("strerror", args[1])
		if len(args) > 2 && args[2].Given() {
			e.Set("filename", args[2])
			e.Args = e.Args[:2]
		}
	}
}

// exceptionFields lists the attributes that Get returns, by type. The first three take them as keywords too.
var exceptionFields = []struct {
	class *Type
	names []string
}{
	{AttributeError, []string{"name", "obj"}}, {NameError, []string{"name"}}, {ImportError, []string{"name", "path", "msg"}},
	{StopIteration, []string{"value"}}, {SystemExit, []string{"code"}}, {OSError, []string{"errno", "strerror", "filename", "filename2"}},
	{SyntaxError, []string{"msg", "filename", "lineno", "offset", "text"}}, {BaseExceptionGroup, []string{"message", "exceptions"}},
	{UnicodeDecodeError, codecFields}, {UnicodeEncodeError, codecFields},
}

var codecFields = []string{"encoding", "object", "start", "end", "reason"}

func (e *Exception) takesKeyword(name string) bool {
	for _, fields := range exceptionFields[:3] {
		if e.IsAny(fields.class) && slices.Contains(fields.names, name) {
			return true
		}
	}
	return false
}

func defineExceptions() {
	for line := range strings.Lines(otherExceptions) {
		names := strings.Fields(line)
		for _, name := range names[1:] {
			builtinException(name, BuiltinException(names[0]))
		}
	}
	c := BaseException
	c.Define("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		t.Spend(t.Costs.Instance)
		class, rest := To[*Type](args[0]), args[2:]
		if class == OSError && len(rest) >= 2 && rest[0].IsInt() && errnoClasses[rest[0].Int()] != "" {
			class = BuiltinException(errnoClasses[rest[0].Int()])
		}
		return Of(&Exception{class: class, Args: slices.Clone(rest)})
	})
	c.Define("__init__(self, /, *args, **kwargs)", func(t *Thread, args []Value) Value {
		e := To[*Exception](args[0])
		e.initialize(args[2:])
		keywords, _ := args[1].Object().(*Dict)
		for key, v := range keywords.All() {
			if !e.takesKeyword(t.Str(key)) {
				panic(TypeError.Errorf("%s() takes no keyword arguments", e.class.Name))
			}
			e.Set(t.Str(key), v)
		}
		return None
	})
	c.Define("__str__(self, /)", func(t *Thread, args []Value) Value { return String(To[*Exception](args[0]).message(t)) })
	c.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		e := To[*Exception](args[0])
		if len(e.Args) == 1 {
			return String(e.class.Name + "(" + t.Repr(e.Args[0]) + ")")
		}
		return String(e.class.Name + t.Repr(NewTuple(e.Args...)))
	})
	c.Define("with_traceback(self, traceback, /)", func(t *Thread, args []Value) Value {
		t.SetAttr(args[0], "__traceback__", args[1])
		return args[0]
	})
	c.Define("add_note(self, note, /)", func(t *Thread, args []Value) Value {
		if !args[1].Is(StrType) {
			panic(TypeError.Errorf("note must be a str, not '%s'", args[1].TypeName()))
		}
		if t.LookupAttr(args[0], "__notes__").Absent() {
			t.SetAttr(args[0], "__notes__", NewList(nil))
		}
		return t.CallMethod(t.GetAttr(args[0], "__notes__"), "append", args[1])
	})
	defineExceptionFields()
}

func (e *Exception) message(t *Thread) string {
	switch {
	case e.IsAny(OSError) && e.Get("filename").Given():
		return fmt.Sprintf("[Errno %s] %s: %s", t.Str(e.Get("errno")), t.Str(e.Get("strerror")), t.Repr(e.Get("filename")))
	case e.IsAny(OSError) && e.Get("errno").Given() && e.Get("strerror").Given():
		return fmt.Sprintf("[Errno %s] %s", t.Str(e.Get("errno")), t.Str(e.Get("strerror")))
	case e.IsAny(BaseExceptionGroup):
		return fmt.Sprintf("%s (%s)", t.Str(e.Get("message")), Count(len(e.members()), "sub-exception"))
	case len(e.Args) == 0:
		return ""
	case len(e.Args) > 1:
		return t.Repr(NewTuple(e.Args...))
	case e.IsAny(KeyError):
		return t.Repr(e.Args[0])
	}
	return t.Str(e.Args[0])
}

func defineExceptionFields() {
	define := func(c *Type, name string, get func(*Exception) Value, set func(*Thread, *Exception, Value)) {
		c.DefineField(name, func(_ *Thread, self Value) Value { return get(To[*Exception](self)) },
			func(t *Thread, self, v Value) { set(t, To[*Exception](self), v.OrNone()) })
	}
	for _, fields := range exceptionFields {
		for _, name := range fields.names {
			define(fields.class, name, func(e *Exception) Value { return e.Get(name) }, func(_ *Thread, e *Exception, v Value) {
				if fields.class == BaseExceptionGroup {
					panic(AttributeError.Errorf("readonly attribute"))
				}
				e.Set(name, v)
			})
		}
	}
	linked := func(role string, v Value) *Exception {
		e, ok := v.Object().(*Exception)
		if !ok && !v.IsNone() {
			panic(TypeError.Errorf("exception %s must be None or derive from BaseException", role))
		}
		return e
	}
	c := BaseException
	define(c, "args", func(e *Exception) Value { return NewTuple(e.Args...) },
		func(t *Thread, e *Exception, v Value) { e.Args = t.Collect(v) })
	define(c, "__cause__", func(e *Exception) Value { return e.Cause.OrNone() },
		func(_ *Thread, e *Exception, v Value) { e.Cause, e.SuppressContext = linked("cause", v), true })
	define(c, "__context__", func(e *Exception) Value { return e.Context.OrNone() },
		func(_ *Thread, e *Exception, v Value) { e.Context = linked("context", v) })
	define(c, "__suppress_context__", func(e *Exception) Value { return Bool(e.SuppressContext) },
		func(t *Thread, e *Exception, v Value) { e.SuppressContext = t.Truth(v) })
	define(c, "__traceback__", func(e *Exception) Value { return e.Traceback.OrNone() }, func(_ *Thread, e *Exception, v Value) {
		traceback, ok := v.Object().(*Traceback)
		if !ok && !v.IsNone() {
			panic(TypeError.Errorf("__traceback__ must be a traceback or None"))
		}
		e.Traceback = traceback
	})
	TracebackType.DefineField("tb_lineno", func(_ *Thread, self Value) Value { return Int(To[*Traceback](self).Line) }, nil)
	TracebackType.DefineField("tb_next", func(_ *Thread, self Value) Value { return To[*Traceback](self).Next.OrNone() }, nil)
}
