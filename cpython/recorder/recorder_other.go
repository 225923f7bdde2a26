//go:build !linux

package recorder

import (
	"context"
	"io"
	"os"
	"os/exec"

	"gilscope/trace"
)

// A Recorder exists only on Linux.
type Recorder struct{}

// Start explains that recording needs Linux.
func Start(*exec.Cmd, Options) (*Recorder, error) { return nil, Check() }

// CheckOwnSignal leaves it to Check to refuse.
func CheckOwnSignal(string) error { return nil }

// Stream explains that recording needs Linux.
func (*Recorder) Stream(context.Context, trace.Sink) error { return Check() }

// Wait has no program to wait for.
func (*Recorder) Wait() int { return 1 }

// Signal has no program to tell of.
func (*Recorder) Signal() string { return "" }

// UsableCores knows of none.
func UsableCores() []int { return nil }

// MemoryFile explains that recording needs Linux.
func MemoryFile(string, []byte) (*os.File, error) { return nil, Check() }

func memoryOf(file *os.File) io.ReaderAt { return file }
