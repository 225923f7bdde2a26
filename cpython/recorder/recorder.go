package recorder

import (
	"fmt"
	"runtime"
	"time"

	"gilscope/internal/words"
	"gilscope/trace"
)

// Sizes of the buffer between the probe and the recorder.
const (
	DefaultBuffer = 16 << 20
	MinBuffer     = 64 << 10
	MaxBuffer     = 4 << 30
)

// Engine is what a recording gives as its engine.
const Engine = "cpython"

// A MarkSink records an experiment's program. It gets each thread under its own
// name, and is told when the program marks the beginning and the end of its run.
type MarkSink interface {
	trace.Sink
	Mark(begins bool, at trace.Time)
}

// Options say how to record. The zero value records the whole program.
type Options struct {
	// Duration ends the recording, but not the program.
	Duration time.Duration
	// Buffer is in bytes, from MinBuffer to MaxBuffer, or zero for DefaultBuffer.
	Buffer int64
	// StandIn is for a gilscope that was started in the program's place. Each signal that
	// is sent to it reaches the program once, and those that it was to ignore are ignored.
	StandIn bool
	// OwnSignal names one that a StandIn does not pass on. It calls OnOwnSignal instead.
	OwnSignal   string
	OnOwnSignal func()
	// Warn is told, once, if the program has run for a while and there is nothing to record.
	Warn func(why error)
}

// Check says why this machine cannot record, if it cannot.
func Check() error {
	if runtime.GOOS == "linux" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") {
		return nil
	}
	return words.Error("record.needs_linux", runtime.GOOS, runtime.GOARCH)
}

// Supports reports whether the probe can find the GIL of a version.
func Supports(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	return err == nil && (major == 2 && minor == 7 || major == 3 && minor >= 7)
}
