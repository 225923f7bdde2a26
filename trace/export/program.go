package export

import "gilscope/trace"

// positionsMax keeps a program's part of an HTML export to a few hundred kilobytes.
const positionsMax = 50_000

// A BundledProgram is a run's Python text, and where its trace shows each thread in that.
type BundledProgram struct {
	Text string `json:"text"`
	// Positions are in time order, and each lasts until its thread's next.
	Positions []Position `json:"positions"`
	// They are complete from From until To. That is the whole run if there is room, and else starts near the opening view.
	From trace.Time `json:"from_ns"`
	To   trace.Time `json:"to_ns"`
}

// A Position is a thread's line and state. The line is exact where the thread waits, and sampled while it runs.
type Position struct {
	At     trace.Time     `json:"t_ns"`
	Thread trace.ThreadID `json:"thread"`
	Line   int            `json:"line"`
	State  string         `json:"state"`
}

// bundleProgram is nil for a run that has no program.
func bundleProgram(run Run, opening trace.Time, room int) (*BundledProgram, error) {
	text := settingsOf(run.Settings)[programKey]
	if text == "" {
		return nil, nil //nolint:nilnil // The bundle then leaves it out.
	}
	sink := &positionSink{opening: opening, room: room}
	sink.BundledProgram = BundledProgram{Text: text, Positions: []Position{}, To: run.Index.Layout().End}
	return &sink.BundledProgram, run.Replay(sink)
}

type positionSink struct {
	BundledProgram
	meta     *trace.Meta
	opening  trace.Time
	room     int
	statuses []trace.Status
	latest   []Position
}

func (s *positionSink) Describe(meta *trace.Meta) {
	s.meta = meta
	s.statuses = trace.Extend(s.statuses, len(meta.Threads), trace.Status{})
	s.latest = trace.Extend(s.latest, len(meta.Threads), Position{})
}

func (s *positionSink) Write(events []trace.Event) error {
	for i := range events {
		if e := &events[i]; e.Thread != trace.NoThread && e.At <= s.To {
			s.follow(e)
		}
	}
	return nil
}

func (s *positionSink) follow(e *trace.Event) {
	status, latest := &s.statuses[e.Thread], &s.latest[e.Thread]
	status.Apply(e)
	hasGIL := s.meta.Interpreters[s.meta.Threads[e.Thread].Interpreter].Protocol != trace.NoGIL
	next := Position{e.At, e.Thread, latest.Line, status.State(hasGIL, s.meta.Scheduled).String()}
	if e.Kind == trace.AtSite {
		next.Line = s.meta.OwnLine(e.Object)
	}
	if next.Line == latest.Line && next.State == latest.State {
		return
	}
	*latest = next
	switch {
	case len(s.Positions) < s.room+len(s.latest):
		s.Positions = append(s.Positions, next)
	case e.At > s.opening:
		s.To = e.At - 1
	default:
		s.startOver(e.At)
	}
}

// startOver forgets all but where each thread is now.
func (s *positionSink) startOver(now trace.Time) {
	s.From, s.Positions = now, s.Positions[:0]
	for _, position := range s.latest {
		if position.State != "" {
			position.At = now
			s.Positions = append(s.Positions, position)
		}
	}
}
