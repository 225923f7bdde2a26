package system

import (
	"strings"
	"unicode/utf8"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// A stream is sys.stdout or sys.stderr, on a terminal: each line that ends is a system call.
type stream struct {
	isError bool
	// unflushed is true while part of a line has been written.
	unflushed bool
	// softspace is true while a print statement owes a space before its next value.
	softspace bool
}

var streamType = object.NewType("_io.TextIOWrapper")

func (*stream) Type() *object.Type  { return streamType }
func (*stream) Walk(*object.Walker) {}

func (s *stream) name() string {
	if s.isError {
		return "<stderr>"
	}
	return "<stdout>"
}

// What CPython spends on a print and on a write, in nanoseconds, apart from the system call.
const (
	printCost = 150
	writeCost = 100
)

func (s *stream) write(t *object.Thread, output Output, flush bool) {
	t.Charge(writeCost + len(output.Text))
	output.IsError, s.softspace = s.isError, output.softspace
	s.unflushed = s.unflushed || output.Text != ""
	flush = s.unflushed && (flush || strings.ContainsAny(output.Text, "\n\r"))
	s.unflushed = s.unflushed && !flush
	hostOf(t).Write(output, flush)
}

func writeText(t *object.Thread, args []object.Value) object.Value {
	text, ok := args[1].AsString()
	if !ok {
		panic(object.TypeError.Errorf("write() argument must be str, not %s", args[1].TypeName()))
	}
	object.To[*stream](args[0]).write(t, Output{Text: text}, false)
	return object.Int(utf8.RuneCountInString(text))
}

func init() {
	streamType.Define("write(self, text, /)", writeText)
	streamType.Define("writelines(self, lines, /)", func(t *object.Thread, args []object.Value) object.Value {
		for line := range t.Each(args[1]) {
			writeText(t, []object.Value{args[0], line})
		}
		return object.None
	})
	streamType.Define("flush(self, /)", func(t *object.Thread, args []object.Value) object.Value {
		object.To[*stream](args[0]).write(t, Output{}, true)
		return object.None
	})
	streamType.Define("fileno(self, /)", func(_ *object.Thread, args []object.Value) object.Value {
		if object.To[*stream](args[0]).isError {
			return object.Int(2)
		}
		return object.Int(1)
	})
	streamType.Define("__repr__(self, /)", func(_ *object.Thread, args []object.Value) object.Value {
		return object.String("<_io.TextIOWrapper name='" + object.To[*stream](args[0]).name() + "' mode='w' encoding='utf-8'>")
	})
	streamType.DefineField("name", func(_ *object.Thread, self object.Value) object.Value {
		return object.String(object.To[*stream](self).name())
	}, nil)
	for _, method := range []string{"isatty", "writable"} {
		streamType.Define(method+"(self, /)", func(*object.Thread, []object.Value) object.Value { return object.True })
	}
	streamType.Set("encoding", object.Constant("utf-8"))
	streamType.Set("closed", object.False)
	streamType.Set("line_buffering", object.True)
}

// Builtins returns the built-in functions that need a Host.
func Builtins() *object.Module {
	m := object.NewModule("builtins")
	define(m, builtins)
	return m
}

var builtins = []*object.Native{
	object.NewNative("print(*values, sep=None, end=None, file=None, flush=False)", printValues),
	object.NewNative(compile.PrintStatement+"(*values, file=None, newline=True)", printStatement),
	object.NewNative("exit(code=None)", exit),
	object.NewNative("quit(code=None)", exit),
}

func printValues(t *object.Thread, args []object.Value) object.Value {
	separator, end := textOption(args[0], "sep", " "), textOption(args[1], "end", "\n")
	file, flush, values := args[2], t.Truth(args[3]), args[4:]
	if file.IsNone() {
		file = sysValue(t, "stdout")
	}
	if !file.Given() {
		return object.None
	}
	t.Charge(printCost)
	terminal, isTerminal := object.As[*stream](file)
	var line strings.Builder
	write := func(text string) {
		if isTerminal {
			t.AllocateString(line.Len() + len(text))
			line.WriteString(text)
		} else {
			t.CallMethod(file, "write", object.String(text))
		}
	}
	for i, v := range values {
		if i > 0 {
			write(separator)
		}
		// What is already printed comes before whatever a __str__ prints, or raises.
		if v.Type().IsClass() && line.Len() > 0 {
			terminal.write(t, Output{Text: line.String()}, false)
			line.Reset()
		}
		write(t.Str(v))
	}
	write(end)
	if isTerminal {
		terminal.write(t, Output{Text: line.String()}, flush)
	} else if flush {
		t.CallMethod(file, "flush")
	}
	return object.None
}

// printStatement is Python 2's. It puts a space before each value, except at the start of a line.
func printStatement(t *object.Thread, args []object.Value) object.Value {
	file, newline, values := args[0], t.Truth(args[1]), args[2:]
	if file.IsNone() {
		file = sysValue(t, "stdout")
	}
	if !file.Given() {
		return object.None
	}
	t.Charge(printCost)
	texts, size := make([]string, len(values)), 0
	for i, v := range values {
		texts[i] = t.Str(v) // first, since other threads may print meanwhile
		size += len(texts[i]) + 1
		t.AllocateString(size)
	}
	terminal, isTerminal := object.As[*stream](file)
	softspace := isTerminal && terminal.softspace || !isTerminal && t.LookupAttr(file, "softspace") == object.True
	var line strings.Builder
	for _, text := range texts {
		if softspace {
			line.WriteByte(' ')
		}
		line.WriteString(text)
		softspace = text == "" || !strings.ContainsAny(text[len(text)-1:], "\t\n\v\f\r")
	}
	if newline {
		line.WriteByte('\n')
	}
	softspace = softspace && !newline
	if isTerminal {
		terminal.write(t, Output{Text: line.String(), softspace: softspace}, false)
		return object.None
	}
	t.CallMethod(file, "write", object.String(line.String()))
	t.Try(func() { t.SetAttr(file, "softspace", object.Bool(softspace)) }, object.AttributeError)
	return object.None
}

func textOption(v object.Value, name, usual string) string {
	if v.IsNone() {
		return usual
	}
	text, ok := v.AsString()
	if !ok {
		panic(object.TypeError.Errorf("%s must be None or a string, not %s", name, v.TypeName()))
	}
	return text
}

// sysValue is absent if the program has deleted it.
func sysValue(t *object.Thread, name string) object.Value {
	return t.LookupAttr(t.Frames.Import("sys"), name)
}

// report writes an exception's traceback to sys.stderr.
func report(t *object.Thread, raised *object.Exception, heading string) {
	line := raised.Line()
	if line == 0 {
		line = -1
	}
	writeError(t, Output{Text: heading + t.FormatException(raised), RaisedAt: line})
}

// quietly runs the report of an exception. If that fails too, there is nobody left to tell.
func quietly(t *object.Thread, tell func()) { t.Try(tell) }

func writeError(t *object.Thread, output Output) {
	file := sysValue(t, "stderr")
	if terminal, ok := object.As[*stream](file); ok {
		terminal.write(t, output, true)
	} else if file.Given() {
		t.CallMethod(file, "write", object.String(output.Text))
	}
}
