package syntax

import (
	"fmt"

	"gilscope/internal/words"
)

// An Error says why a program cannot be compiled.
type Error struct {
	Position
	// Type is the exception that CPython raises. It is empty for a refusal: a
	// program that CPython may run, but that is not supported or is past a limit.
	Type    string
	Message words.Message
}

// In words the error, with its place.
func (e *Error) In(language words.Language) string {
	if e.Type == "" {
		return words.New("syntax.refusal", e.Line, e.Message).In(language)
	}
	return words.New("syntax.error", e.Line, e.Column, e.Type, e.Message).In(language)
}

func (e *Error) Error() string { return e.In(words.English) }

// Fail stops parsing or compiling with a SyntaxError in Python's own English, which Recover turns into a result.
func Fail(at Node, format string, args ...any) { failAs("SyntaxError", at, format, args...) }

func failAs(exception string, at Node, format string, args ...any) {
	panic(&Error{at.Start(), exception, words.Plain(fmt.Sprintf(format, args...))})
}

// advise is like Fail, for a mistake that we can explain better than Python does.
func advise(at Node, id words.ID, values ...any) {
	panic(&Error{at.Start(), "SyntaxError", words.New(id, values...)})
}

// Refuse is like Fail, for what CPython may accept.
func Refuse(at Node, id words.ID, values ...any) {
	panic(&Error{at.Start(), "", words.New(id, values...)})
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
