// Package panics keeps a fault in one piece of work from ending the process, and with it a lecture.
//
// A panic can be recovered only on its own goroutine, so every goroutine that
// works for a request must do that work under Catch.
package panics

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// ErrInternal is wrapped by the error that stands for a panic.
var ErrInternal = errors.New("internal error")

// Catch does the work, and turns a panic into an error. The stack goes only to
// the log, since the error may be shown to a visitor.
func Catch(work func() error) (err error) {
	defer func() {
		value := recover()
		if value != nil {
			err = fmt.Errorf("%w: %v", ErrInternal, value)
			slog.Error(err.Error() + "\n" + string(debug.Stack()))
		}
	}()
	return work()
}

// Contain is Catch for work whose outcome nobody waits for.
func Contain(work func()) {
	_ = Catch(func() error {
		work()
		return nil
	})
}
