package schedule

import (
	"strings"
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/sim/spec"
)

// Platform implements system.Host.
func (t *Thread) Platform() system.Platform {
	platform := t.run.machine.program.Platform
	platform.SwitchInterval, platform.CheckInterval = t.run.switchInterval, t.run.checkInterval
	return platform
}

// SetInterval implements system.Host. An interval makes some schedules likelier, but none impossible.
func (t *Thread) SetInterval(switchInterval time.Duration, checkInterval int) {
	t.run.switchInterval, t.run.checkInterval = switchInterval, checkInterval
}

// useTerminal does not return once the process has exited.
func (t *Thread) useTerminal() {
	t.beforeSharing()
	t.use(Use{Place: Terminal, Kind: Write})
	t.change()
	if t.run.Exited {
		t.retire()
	}
}

// Write implements system.Host.
func (t *Thread) Write(output system.Output, flush bool) {
	t.useTerminal()
	r := t.run
	r.writes += max(strings.Count(output.Text, "\n"), 1) + len(output.Text)/(2<<10)
	r.bytes += len(output.Text)
	if r.writes > spec.MaxOutputLines || r.bytes > spec.MaxOutputBytes {
		panic(&object.Limit{Kind: object.OutputLimit})
	}
	switch {
	case output.RaisedAt != 0 && r.Raised == nil:
		r.Raised = &Raised{Thread: t, Line: max(output.RaisedAt, 0), Text: exceptionIn(output.Text)}
	case output.RaisedAt != 0:
	case output.IsError:
		r.Stderr = append(r.Stderr, output.Text...)
	default:
		r.Stdout = append(r.Stdout, output.Text...)
	}
	if r.Observer != nil {
		t.settle()
		r.Observer.Write(t, output)
	}
	if flush {
		t.offerSwitch()
	}
}

// exceptionIn returns the line of a traceback that follows its last frame.
func exceptionIn(traceback string) (exception string) {
	afterFrame := false
	for line := range strings.Lines(traceback) {
		isIndented := strings.HasPrefix(line, " ")
		if !isIndented && (afterFrame || exception == "") {
			exception = strings.TrimSpace(line)
		}
		afterFrame = isIndented
	}
	return exception
}

func (t *Thread) exit(code int) {
	t.pauseWithin(true)
	t.useTerminal()
	t.run.Exited, t.run.ExitCode = true, code
}

// refuse is for what comes at a time that a schedule has no word for.
func refuse(feature string) { panic(&object.Refusal{Feature: feature, Need: object.NeedsKernel}) }

// Signal implements system.Host.
func (*Thread) Signal(int) { refuse("signal") }

// SetAlarm implements system.Host.
func (*Thread) SetAlarm(time.Duration, time.Duration) time.Duration {
	refuse("signal")
	return 0
}

// Exit implements system.Host.
func (t *Thread) Exit(code int) {
	t.exit(code)
	t.retire()
}
