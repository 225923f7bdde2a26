package cpython

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gilscope/cpython/recorder"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A File is a Python program on this machine's disk, which its user has asked to run.
// Only this and RunBuiltIn let a program's text reach a real interpreter: an experiment gives just the settings.
type File struct {
	Path           string
	Stdout, Stderr io.Writer
	// ExitCode is set by Run, if the program ended by itself.
	ExitCode *int
}

// withInterval runs a file after a call on sys. Without it, the traceback and the trace are the program's alone.
const withInterval = `import runpy, sys
del sys.argv[0]
sys.%s
runpy.run_path(sys.argv[0], run_name="__main__")`

// Run records the program under the experiment's version, cores, interval, signals and duration.
// pythonBin is as for the function Run. No process outlives the call, or gilscope.
func (f *File) Run(ctx context.Context, e *spec.Experiment, pythonBin string, sink trace.Sink) error {
	python, err := choose(ctx, e, pythonBin)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(f.Path) // so that it cannot be read as an option
	if err != nil {
		return err
	}
	command := exec.Command(python.Path, append(intervalArguments(e, python), path)...)
	command.Stdout, command.Stderr, command.WaitDelay = f.Stdout, f.Stderr, 100*time.Millisecond
	kill, err := inOwnGroup(command)
	if err != nil {
		return err
	}
	kill = sync.OnceFunc(kill)
	defer kill()

	usable := recorder.UsableCores()
	cores := usable[:min(len(usable), e.Cores)]
	var recording *recorder.Recorder
	err = onCores(cores, func() (err error) {
		recording, err = recorder.Start(command, recorder.Options{Duration: time.Duration(e.Duration)})
		return err
	})
	if err != nil {
		return err
	}
	for _, signal := range e.Signals {
		timer := time.AfterFunc(time.Duration(signal.At), func() { _ = command.Process.Signal(os.Interrupt) }) // it may have ended
		defer timer.Stop()
	}
	noted := &notingSink{Sink: sink, cancelled: ctx.Err, notes: unhonoured(e, python, len(cores)), cores: len(cores)}
	if len(e.Calls) > 0 {
		noted.notes.Add(trace.NotHonoured, "program.real_calls")
	}
	err = recording.Stream(ctx, noted)
	if err != nil || ctx.Err() != nil || noted.ending != trace.Finished {
		kill()
		recording.Wait()
		return cmp.Or(ctx.Err(), err)
	}
	f.ExitCode = new(recording.Wait())
	return nil
}

func intervalArguments(e *spec.Experiment, python Python) []string {
	ticks := python.profile() == spec.Python27
	switch {
	case ticks && e.CheckInterval != spec.UsualCheckInterval:
		return []string{"-c", fmt.Sprintf(withInterval, fmt.Sprintf("setcheckinterval(%d)", e.CheckInterval))}
	case !ticks && e.SwitchInterval != spec.UsualSwitchInterval:
		return []string{"-c", fmt.Sprintf(withInterval, fmt.Sprintf("setswitchinterval(%de-9)", int64(e.SwitchInterval)+1))}
	}
	return nil
}

// A notingSink adds notes to a recording, and sees how it ends.
type notingSink struct {
	trace.Sink
	cancelled func() error
	notes     trace.Notes
	cores     int
	ending    trace.Ending
}

func (s *notingSink) Describe(recorded *trace.Meta) {
	meta := *recorded
	meta.UsableCores = s.cores
	meta.Notes = slices.Concat(s.notes, recorded.Notes)
	s.Sink.Describe(&meta)
}

func (s *notingSink) Write(events []trace.Event) error {
	if n := len(events); n > 0 && events[n-1].Kind == trace.End {
		s.ending = trace.Ending(events[n-1].Detail)
		if s.cancelled() != nil { // The caller knows why, and ends the trace.
			events = events[:n-1]
		}
	}
	return s.Sink.Write(events)
}
