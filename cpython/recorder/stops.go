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

func (s *scribe) onStop(p *process) {
	if p == nil || p.stopped || s.timeUp() {
		return
	}
	for _, g := range p.gils {
		s.endCollection(g, 0)
	}
	for _, t := range s.live {
		if t.process != p {
			continue
		}
		if t.gil.holder == t {
			s.emit(t.lane, trace.AtSite, -1, 0, 0) // only a release would have told where it is
			s.emit(t.lane, trace.Release, t.gil.index, uint8(trace.ForExit), 0)
		}
		t.gap = settled
		s.emit(t.lane, trace.Exit, 0, 0, 0)
	}
	p.stopped, p.stoppedAt = true, s.now
	s.stops.open++
	s.stops.count++
}

// onContinue puts the threads of a stopped process back as they were.
func (s *scribe) onContinue(p *process) {
	if p == nil || !p.stopped {
		return
	}
	p.stopped = false
	s.stops.open--
	if length := s.now - p.stoppedAt; length >= s.stops.longest.length {
		s.stops.longest = stop{p.id, p.stoppedAt, length}
	}
	for _, t := range s.live {
		if t.process != p {
			continue
		}
		t.core, t.site, t.releasedAt, t.cpuAt = -1, -1, s.now, s.now
		s.emit(t.lane, trace.Start, 0, 0, 0)
		s.emit(t.lane, trace.Step, -1, uint8(t.activity), 0)
		if t.waiting || t.gil.holder == t {
			s.emit(t.lane, trace.Request, t.gil.index, 0, 0)
		}
		if t.gil.holder == t {
			s.emit(t.lane, trace.Acquire, t.gil.index, 0, 0)
		}
	}
}

func (s *scribe) noteStops() {
	for _, p := range s.processes {
		s.onContinue(p)
	}
	if s.stops.count == 0 {
		return
	}
	longest := s.stops.longest
	rounded := func(t trace.Time) time.Duration { return time.Duration(t).Round(time.Millisecond) }
	s.note(trace.NotRecorded, "note.stopped",
		longest.process, fmt.Sprint(rounded(longest.from)), fmt.Sprint(rounded(longest.length)))
	if s.stops.count > 1 {
		s.note(trace.NotRecorded, "note.longest_stop", s.stops.count)
	}
}
