package cli

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"gilscope/cpython/recorder"
	"gilscope/sim"
	"gilscope/trace"
)

const defaultSaveOver = 250 * time.Millisecond

type recordFlags struct {
	output, listen, saveSignal string
	live                       bool
	duration, last, saveOver   time.Duration
	buffer, pid                int64
}

func (a *app) recordCommand() *cobra.Command {
	var flags recordFlags
	command := &cobra.Command{
		Use:   "record [flags] -o TRACE -- COMMAND...",
		Short: "Record the GIL of a real Python program",
		Long: `Run a command, and record the GIL of every CPython that it starts: 2.7, or 3.7
and later, on Linux. It needs no root and no change to the program, whose input,
output, signals and exit code pass through.

It cannot attach to a running process: the program has to be started by it. In a
systemd unit or a container, put "gilscope record -o TRACE --" before the command.`,
		Example: `  gilscope record -o app.gil -- python app.py
  gilscope record -o web.gil --duration 30s -- gunicorn --threads 8 app:app
  gilscope record -o web.gil --last 30s --save-signal USR2 -- gunicorn app:app
  gilscope record --live -- python app.py`,
		RunE: func(command *cobra.Command, args []string) error {
			return a.record(command.Context(), args, &flags)
		},
	}
	set := command.Flags()
	set.SetInterspersed(false)
	set.StringVarP(&flags.output, "output", "o", "", "save the trace to this `file`")
	set.DurationVar(&flags.duration, "duration", 0, "stop recording after this long, such as 30s; the program goes on")
	set.BoolVar(&flags.live, "live", false, "show the program in the browser as it runs")
	set.StringVar(&flags.listen, "listen", "", "the port or `host:port` for --live (default localhost:"+defaultPort+")")
	set.Int64Var(&flags.buffer, "buffer", recorder.DefaultBuffer>>20, "`MiB` for events on their way to the file; raise it if some are lost")
	set.DurationVar(&flags.last, "last", 0, "keep only this much, such as 30s, and save it as a numbered file when there is trouble")
	set.DurationVar(&flags.saveOver, "save-over", defaultSaveOver, "with --last, save after a wait or a stall this long; 0 for never")
	set.StringVar(&flags.saveSignal, "save-signal", "", "with --last, save on this `signal`, such as USR2, which the program does not get")
	set.Int64VarP(&flags.pid, "pid", "p", 0, "")
	set.Lookup("pid").Hidden = true // it is only there to be refused with a reason
	return command
}

func (f *recordFlags) check(args []string) error {
	switch {
	case f.pid != 0:
		return badInput("record.running_process")
	case len(args) == 0:
		return badInput("record.no_command")
	case f.output == "" && !f.live:
		return badInput("record.no_destination")
	case f.duration < 0:
		return badInput("record.negative_duration")
	case f.buffer < 1 || f.buffer > recorder.MaxBuffer>>20:
		return badInput("record.buffer_range", recorder.MaxBuffer>>20)
	case f.listen != "" && !f.live:
		return badInput("record.listen_needs_live")
	case f.last < 0 || f.saveOver < 0:
		return badInput("record.negative_last")
	case f.last == 0 && (f.saveSignal != "" || f.saveOver != defaultSaveOver):
		return badInput("record.needs_last")
	case f.last > 0 && f.output == "":
		return badInput("record.last_needs_file")
	}
	if err := recorder.CheckOwnSignal(f.saveSignal); err != nil {
		return badInput("cli.bad_flag", "save-signal", err)
	}
	if _, err := exec.LookPath(args[0]); err != nil {
		if filepath.Ext(args[0]) == ".py" {
			return badInput("record.needs_python", args[0])
		}
		return sim.InputError{Err: err}
	}
	return recorder.Check()
}

func (a *app) record(ctx context.Context, args []string, flags *recordFlags) error {
	if err := flags.check(args); err != nil {
		return err
	}
	// A message that nobody reads must not end gilscope. The program would inherit an ignored SIGPIPE, so it is caught.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	file, err := a.fileForRecording(flags.output, args)
	if err != nil {
		return err
	}
	if file != nil {
		defer file.close()
	}
	if flags.last > 0 && file.draft == nil {
		return badInput("record.last_needs_file")
	}
	if !flags.live {
		return a.recordTo(ctx, args, flags, newRecording(file, nil))
	}

	// The page's run ends at its own limits, or with the server. The program and its file go on.
	var session sync.Once
	var outcome error
	job := sim.Job{Source: func(shown context.Context, page trace.Sink) error {
		recording := newRecording(file, page)
		go session.Do(func() {
			outcome = a.recordTo(ctx, args, flags, recording)
			if ctx.Err() == nil && recording.events > 0 {
				a.warn("record.page_stays")
			}
		})
		return recording.showUntil(shown)
	}}
	aside := &app{stdout: a.stderr, stderr: a.stderr}
	err = aside.serve(ctx, &serveFlags{listen: flags.listen}, &shown{name: filepath.Base(args[0]), recorded: time.Now(), job: job})
	session.Do(func() { outcome = err }) // waits for the program, if it was started
	return outcome
}

// fileForRecording is nil if there is no name. It refuses a file that the command is given.
func (a *app) fileForRecording(name string, command []string) (*recordingFile, error) {
	if name == "" {
		return nil, nil
	}
	a.protect("standard input", statOf(a.stdin))
	for _, arg := range command {
		_, value, _ := strings.Cut(arg, "=")
		for _, path := range []string{arg, value} {
			info, _ := os.Stat(path) // Most arguments name no file.
			a.protect(path, info)
		}
	}
	output, err := a.traceOutput(name)
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	return a.createRecordingFile(output)
}

// recordTo runs the program to its end. Its exit code becomes gilscope's,
// except that a failure to record turns success into failure.
func (a *app) recordTo(ctx context.Context, args []string, flags *recordFlags, recording *recording) error {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = a.stdin, a.stdout, a.stderr
	options := recorder.Options{
		Duration: flags.duration, Buffer: flags.buffer << 20, StandIn: true,
		Warn: func(why error) { a.warn("record.nothing_yet", why) },
	}
	if flags.last > 0 {
		flight := a.newFlightRecorder(recording.file, trace.Time(flags.last), trace.Time(flags.saveOver))
		recording.saved, options.OwnSignal, options.OnOwnSignal = flight, flags.saveSignal, flight.saveOnRequest
		defer flight.wait()
	}
	session, err := recorder.Start(command, options)
	if err != nil {
		return recording.finish(err, nil)
	}

	// A signal is the program's to act on: the recording ends when the program does.
	err = recording.finish(session.Stream(context.WithoutCancel(ctx), recording), session.Wait)
	if err != nil {
		a.warn("words.plain", err)
	} else {
		a.printRecording(recording)
	}
	code := session.Wait()
	signal := session.Signal()
	if signal != "" {
		a.warn("record.ended_by_signal", signal)
	}
	if err == nil && recording.file != nil && recording.ending == trace.TimeUp {
		err = recording.file.restore()
		if err != nil {
			a.warn("words.plain", err)
		}
	}
	switch {
	case code != exitDone:
		return exitCode(code)
	case err != nil:
		return exitCode(exitFailed)
	}
	return nil
}

func (a *app) printRecording(r *recording) {
	for _, note := range r.meta.Notes {
		if note.Kind != trace.Remark {
			a.warn("words.plain", note.Text)
		}
	}
	if _, isLast := r.saved.(*flightRecorder); isLast {
		a.warn("record.done_last", r.meta.Python, r.file.name())
	} else if r.file != nil {
		a.warn("record.done",
			r.events, r.meta.Python, r.file.name())
	}
}
