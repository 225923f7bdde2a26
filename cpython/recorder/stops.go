package recorder

import (
	"fmt"
	"time"

	"gilscope/trace"
)

// While a process is stopped, as by Ctrl-Z, its threads are out of the trace: each
// exits, and starts again in the same lane. So no reader finds a hold or a wait there.

// A stop is the time for which one process was stopped.
type stop struct {
	process      int32
	from, length trace.Time
}

// stops sums up those of a recording.
type stops struct {
	open, count int
	longest     stop
}

func (d *decoder) onStop(p *process) {
	if p == nil || p.stopped || d.timeUp() {
		return
	}
	for _, g := range p.gils {
		d.endCollection(g, 0)
	}
	for _, t := range d.live {
		if t.process != p {
			continue
		}
		if t.gil.holder == t {
			d.emit(t.lane, trace.AtSite, -1, 0, 0) // only a release would have told where it is
			d.emit(t.lane, trace.Release, t.gil.index, uint8(trace.ForExit), 0)
		}
		t.gap = settled
		d.emit(t.lane, trace.Exit, 0, 0, 0)
	}
	p.stopped, p.stoppedAt = true, d.now
	d.stops.open++
	d.stops.count++
}

// onContinue puts the threads of a stopped process back as they were.
func (d *decoder) onContinue(p *process) {
	if p == nil || !p.stopped {
		return
	}
	p.stopped = false
	d.stops.open--
	length := d.now - p.stoppedAt
	if length >= d.stops.longest.length {
		d.stops.longest = stop{p.id, p.stoppedAt, length}
	}
	for _, t := range d.live {
		if t.process != p {
			continue
		}
		t.core, t.site, t.releasedAt, t.cpuAt = -1, -1, d.now, d.now
		d.emit(t.lane, trace.Start, 0, 0, 0)
		d.emit(t.lane, trace.Step, -1, uint8(t.activity), 0)
		if t.waiting || t.gil.holder == t {
			d.emit(t.lane, trace.Request, t.gil.index, 0, 0)
		}
		if t.gil.holder == t {
			d.emit(t.lane, trace.Acquire, t.gil.index, 0, 0)
		}
	}
}

func (d *decoder) noteStops() {
	for _, p := range d.processes {
		d.onContinue(p)
	}
	if d.stops.count == 0 {
		return
	}
	longest := d.stops.longest
	rounded := func(t trace.Time) time.Duration { return time.Duration(t).Round(time.Millisecond) }
	d.note(trace.NotRecorded, "note.stopped",
		longest.process, fmt.Sprint(rounded(longest.from)), fmt.Sprint(rounded(longest.length)))
	if d.stops.count > 1 {
		d.note(trace.NotRecorded, "note.longest_stop", d.stops.count)
	}
}
