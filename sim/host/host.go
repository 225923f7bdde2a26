// Package host is the engine that runs an experiment on real OS threads, with
// the same protocols and steps as the model, over Linux's futexes. Python work
// is a busy loop; the scheduler, the wake-ups and the races are real.
//
// The threads run in a child process. There the Go runtime can be told to keep
// out of the way, priorities need no undoing, and a run ends with an exit
// however its threads are stuck.
package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// ChildArgument is the argument with which Run starts this executable again.
// The program must then call Child.
const ChildArgument = "host-child"

// MaxThreads is the most OS threads that a run may ask for.
const MaxThreads = 1024

// ErrNeedsLinux is returned on every other system.
var ErrNeedsLinux = words.Error("engine.host_needs_linux")

// A child that has been asked to stop is killed after this long.
const grace = 2 * time.Second

// Run writes the experiment's trace to sink as it happens. At the context's
// deadline the trace ends as OverBudget, and there is no error.
func Run(ctx context.Context, experiment *spec.Experiment, sink trace.Sink) error {
	if runtime.GOOS != "linux" {
		return ErrNeedsLinux
	}
	if experiment.Program != "" {
		return &spec.Error{Cause: words.New("engine.host_program")}
	}
	threads := len(experiment.Layout().Members)
	if threads > MaxThreads {
		return words.Error("engine.host_threads", MaxThreads, threads)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	child := exec.CommandContext(running, self, ChildArgument)
	// No thread may wait for the Go runtime: each has a processor, and nothing stops the world.
	child.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", threads+4), "GOGC=off", "GOMEMLIMIT=off", "GODEBUG=asyncpreemptoff=1")
	var complaint bytes.Buffer
	child.Stderr = &complaint
	input, inputErr := child.StdinPipe()
	output, outputErr := child.StdoutPipe()
	// The child stops when its input ends, which also happens if this process dies.
	child.Cancel, child.WaitDelay = input.Close, grace
	if err := cmp.Or(inputErr, outputErr, child.Start()); err != nil {
		return err
	}
	readErr := cmp.Or(json.NewEncoder(input).Encode(experiment), trace.Read(output, sink))
	if readErr != nil {
		stop()
		_ = output.Close() // so that the child cannot block on it
	}
	waitErr := child.Wait()
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case child.ProcessState.Success():
		return readErr
	case complaint.Len() > 0:
		return errors.New(strings.TrimSpace(complaint.String()))
	default:
		return cmp.Or(readErr, words.Error("engine.host_died", waitErr))
	}
}
