package interp

import (
	"hash/crc32"
	"strings"
	"time"
	"unicode/utf8"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Platform implements system.Host.
func (h *host) Platform() system.Platform { return h.process.platform }

// Write implements system.Host.
func (h *host) Write(output system.Output, flush bool) {
	h.settle()
	t := h.t
	h.showOutput(output)
	// Python 2 writes the text and the end of its line apart.
	if flush && t.behaviour.Locking == spec.Python2Locks {
		t.detach(trace.IO)
		t.attach()
	}
	if flush {
		t.detach(trace.IO)
		t.cpu.Spend(time.Duration(t.machine.SocketSend)) // a terminal's driver does about as much
		t.attach()
	}
	h.resume()
}

func (h *host) showOutput(output system.Output) {
	t := h.t
	piece := trace.Output{At: trace.Time(t.engine.Now()), Thread: t.id, Stream: trace.Stdout, Line: h.python.Line()}
	if output.IsError {
		piece.Stream = trace.Stderr
	}
	if output.RaisedAt != 0 {
		piece.Line, piece.Traceback = max(output.RaisedAt, 0), true
	}
	for line := range strings.Lines(strings.ToValidUTF8(output.Text, "\uFFFD")) {
		for line != "" {
			piece.Text = startOf(line, maxPieceBytes)
			line = line[len(piece.Text):]
			h.print(piece)
		}
	}
}

// maxPieceBytes keeps a piece of a long line within what a trace file takes for one text, even if all of it is escaped.
const maxPieceBytes = 2 << 10

// startOf returns the whole characters in the first n bytes of a text.
func startOf(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

func (h *host) print(piece trace.Output) {
	s := h.process.script
	room := spec.MaxOutputBytes - s.outputBytes
	if len(s.console.Output) == spec.MaxOutputLines {
		room = 0
	}
	fits := len(piece.Text) <= room
	if !fits {
		piece.Text = startOf(piece.Text, room)
	}
	if piece.Text != "" {
		piece.Text = strings.Clone(piece.Text)
		s.console.Output, s.changed = append(s.console.Output, piece), true
		s.outputBytes += len(piece.Text)
		h.t.emit(trace.Print, int32(len(s.console.Output)-1), int64(crc32.ChecksumIEEE([]byte(piece.Text))))
	}
	if !fits {
		h.resume()
		panic(&object.Limit{Kind: object.OutputLimit})
	}
}

// SetInterval implements system.Host.
func (h *host) SetInterval(switchInterval time.Duration, checkInterval int) {
	h.settle()
	p := h.process
	name := "sys.setswitchinterval"
	if checkInterval != p.platform.CheckInterval {
		name = "sys.setcheckinterval"
	}
	changes := switchInterval != p.platform.SwitchInterval || checkInterval != p.platform.CheckInterval
	if changes && !p.setInterval(switchInterval, checkInterval) {
		p.script.note("program.no_such_interval", name, h.t.experiment.Python)
	}
	h.resume()
}

// setInterval reports whether that has changed the GIL.
func (p *process) setInterval(switchInterval time.Duration, checkInterval int) bool {
	before, in := p.platform, p.interpreter
	p.platform.SwitchInterval, p.platform.CheckInterval = switchInterval, checkInterval
	event := trace.Event{Thread: trace.NoThread, Kind: trace.Interval, Object: in.id}
	timed, isTimed := in.gil.(interface{ SetInterval(time.Duration) })
	switch {
	case isTimed && switchInterval != before.SwitchInterval:
		event.Value = int64(max(switchInterval, time.Microsecond))
		timed.SetInterval(time.Duration(event.Value))
	case in.tick != nil && checkInterval != before.CheckInterval:
		event.Value = int64(checkInterval)
		in.tick.SetCheckInterval(checkInterval)
	default:
		return false
	}
	p.script.engine.Emit(event)
	return true
}

// Signal implements system.Host.
func (h *host) Signal(number int) {
	h.settle()
	h.process.signal(number)
	if h.t.signalled() {
		h.t.handleSignals()
	}
	h.resume()
}

// send delivers a signal of the program's own. Those come after the experiment's in the trace's numbering.
func (s *script) send(number int) {
	for _, pending := range s.signals.pending {
		if s.signalNumber(pending) == number {
			return // the two are one
		}
	}
	signal := int32(len(s.experiment.Signals) + s.signalsSent)
	s.signalsSent++
	s.signalNumbers[signal] = number
	s.deliver(signal)
}

func (s *script) signalNumber(signal int32) int {
	if int(signal) < len(s.experiment.Signals) {
		return system.Interrupt
	}
	return s.signalNumbers[signal]
}

// handleSignal runs the program's handler, in the midst of one of the host's own methods.
func (h *host) handleSignal(signal int32) {
	s := h.process.script
	number := s.signalNumber(signal)
	delete(s.signalNumbers, signal)
	h.runHandler(number)
}

// handleOwnSignals is for the first thread of a process that the program has started.
func (h *host) handleOwnSignals() {
	pending := h.process.signals
	h.process.signals = nil
	for _, number := range pending {
		h.runHandler(number)
	}
}

func (h *host) runHandler(number int) {
	if h.raised != nil || h.python == nil {
		return
	}
	h.resume()
	raised := system.HandleSignal(&h.python.Thread, number)
	h.settle()
	h.raised = raised
}

// An alarm is a process's timer. Setting another leaves this one to run out unheard.
type alarm struct{ due time.Duration }

// SetAlarm implements system.Host.
func (h *host) SetAlarm(after, interval time.Duration) (left time.Duration) {
	now, p := h.Now(), h.process
	if p.alarm != nil {
		left = p.alarm.due - now
	}
	p.cancelAlarm()
	if after > 0 {
		h.python.Work(int64(p.alarms) * p.script.source.Countdown) // to find its place among them
		p.setAlarm(now+after, interval)
	}
	h.Now()
	return left
}

func (p *process) cancelAlarm() {
	if p.alarm != nil {
		p.alarm = nil
		p.script.signals.toCome.Add(-1)
	}
}

func (p *process) setAlarm(due, interval time.Duration) {
	s, set := p.script, &alarm{due}
	p.alarm = set
	p.alarms++
	s.signals.toCome.Add(1)
	s.engine.At(due, func() {
		p.alarms--
		if p.alarm != set {
			return
		}
		p.cancelAlarm()
		p.signal(system.Alarm)
		if interval > 0 {
			p.setAlarm(due+max(interval, time.Microsecond), interval)
		}
	})
}

// Exit implements system.Host.
func (h *host) Exit(code int) {
	h.settle()
	if h.process.method != "" {
		h.process.end(code, h)
		panic(killed{})
	}
	h.process.script.exit(code)
	h.t.engine.Stop(h.process.script.ending())
	panic(stopped{})
}
