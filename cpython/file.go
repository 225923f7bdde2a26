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
	arguments := []string{path}
	if call := intervalCall(e, python); call != "" {
		arguments = []string{"-c", fmt.Sprintf(withInterval, call), path}
	}
	run, err := f.start(ctx, e, python, arguments, time.Duration(e.Duration), sink)
	if err != nil {
		return err
	}
	defer run.stop()
	run.signalFrom(0)
	err = run.recording.Stream(ctx, run.noted)
	if err != nil || ctx.Err() != nil || run.noted.ending != trace.Finished {
		return cmp.Or(ctx.Err(), err)
	}
	f.ExitCode = new(run.wait())
	return nil
}

// A fileRun is a File that has been started.
type fileRun struct {
	recording *recorder.Recorder
	process   *os.Process
	began     time.Time
	noted     *notingSink
	signals   []spec.Signal
	timers    []*time.Timer
	kill      func()
	wait      func() int
}

// start runs an interpreter on the experiment's cores. Its recording ends after limit, unless that is zero.
func (f *File) start(
	ctx context.Context, e *spec.Experiment, python Python, arguments []string, limit time.Duration, sink trace.Sink,
) (*fileRun, error) {
	command := exec.Command(python.Path, arguments...)
	command.Stdout, command.Stderr, command.WaitDelay = f.Stdout, f.Stderr, 100*time.Millisecond
	kill, err := inOwnGroup(command)
	if err != nil {
		return nil, err
	}
	usable := recorder.UsableCores()
	cores := usable[:min(len(usable), e.Cores)]
	run := &fileRun{signals: e.Signals, kill: kill, began: time.Now()}
	err = onCores(cores, func() (err error) {
		run.recording, err = recorder.Start(command, recorder.Options{Duration: limit})
		return err
	})
	if err != nil {
		kill()
		return nil, err
	}
	run.process, run.wait = command.Process, sync.OnceValue(run.recording.Wait)
	run.noted = &notingSink{Sink: sink, cancelled: ctx.Err, notes: unhonoured(e, python, len(cores)), cores: len(cores)}
	if len(e.Calls) > 0 {
		run.noted.notes.Add(trace.NotHonoured, "program.real_calls")
	}
	if e.Schedule != "" {
		run.noted.notes.Add(trace.NotHonoured, "schedule.real")
	}
	return run, nil
}

// signalFrom sends the experiment's signals, counting their times from a moment of the recording.
func (r *fileRun) signalFrom(zero trace.Time) {
	for _, signal := range r.signals {
		due := r.began.Add(time.Duration(zero) + time.Duration(signal.At))
		r.timers = append(r.timers, time.AfterFunc(time.Until(due), func() { _ = r.process.Signal(os.Interrupt) })) // it may have ended
	}
}

// stop leaves no process and no timer.
func (r *fileRun) stop() {
	for _, timer := range r.timers {
		timer.Stop()
	}
	r.kill()
	r.wait()
}

// intervalCall is the call on sys that sets the experiment's interval, or empty for the usual one.
func intervalCall(e *spec.Experiment, python Python) string {
	ticks := python.profile() == spec.Python27
	switch {
	case ticks && e.CheckInterval != spec.UsualCheckInterval:
		return fmt.Sprintf("setcheckinterval(%d)", e.CheckInterval)
	case !ticks && e.SwitchInterval != spec.UsualSwitchInterval:
		return fmt.Sprintf("setswitchinterval(%de-9)", int64(e.SwitchInterval)+1)
	}
	return ""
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
