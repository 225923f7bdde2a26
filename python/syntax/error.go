package syntax

import "fmt"

// An Error says why a program cannot be compiled.
type Error struct {
	Position
	// Type is the exception that CPython raises. It is empty for a refusal: a
	// program that CPython may run, but that is not supported or is past a limit.
	Type    string
	Message string
}

func (e *Error) Error() string {
	if e.Type == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return fmt.Sprintf("line %d, column %d: %s: %s", e.Line, e.Column, e.Type, e.Message)
}

// Fail stops parsing or compiling with a SyntaxError, which Recover turns into a result.
func Fail(at Node, format string, args ...any) { failAs("SyntaxError", at, format, args...) }

// Refuse is like Fail, for what CPython may accept.
func Refuse(at Node, format string, args ...any) { failAs("", at, format, args...) }

func failAs(exception string, at Node, format string, args ...any) {
	panic(&Error{Position: at.Start(), Type: exception, Message: fmt.Sprintf(format, args...)})
}

// Recover is deferred by a function that calls Fail or Refuse. It sets that function's error.
func Recover(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *Error:
		*err = failure
	default:
		panic(failure)
	}
}
