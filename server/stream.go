package server

import (
	"context"
	"math"
	"time"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/trace"
)

const (
	eventsPerMessage = 2048
	// A window's bins go out in groups, each as events if it has few enough for its pixels.
	binsPerGroup = 64
	eventsPerBin = 2
	// newsPause keeps a fast run from waking its clients for every batch.
	newsPause = 20 * time.Millisecond
)

// A stream sends one run to one client, at the client's pace. It reads from the
// kept run, so the run never waits for it.
type stream struct {
	ctx     context.Context
	peer    *peer
	run     *sim.Hold
	request *wire.Request
	account *sim.Account

	at       cursor
	meta     *trace.Meta
	progress wire.Progress
	names    eventNames
	buffer   []trace.Event
	fields   []byte
}

// follow sends a run to its end, and then keeps hold of it until ctx is done.
func follow(ctx context.Context, p *peer, run *sim.Hold, request *wire.Request, account *sim.Account) error {
	// A run that has left the cache must not stay in memory for a client that has stalled.
	defer context.AfterFunc(run.Alive, p.hurry)()
	s := &stream{ctx: ctx, peer: p, run: run, request: request, account: account, at: cursor{run: run.ID}}
	if request.Resume != nil {
		if err := s.resume(parseCursor(request.Resume.Cursor)); err != nil {
			return err
		}
	}
	for {
		state, changed := run.Watch()
		if err := s.catchUp(state); err != nil {
			return err
		}
		if state.Result != nil {
			changed = nil
		}
		if err := s.await(changed); err != nil {
			return err
		}
		s.pause()
	}
}

// resume goes on from a cursor once the run has got there, or else tells the client to start again.
func (s *stream) resume(from cursor) error {
	for from.run == s.run.ID {
		state, changed := s.run.Watch()
		if from.within(state) {
			s.at = from
			return nil
		}
		if state.Over() {
			break
		}
		if err := s.await(changed); err != nil {
			return err
		}
	}
	return s.send(wire.Reset{Reason: "this server's run is not the one that the cursor points into"})
}

func (s *stream) await(changed <-chan struct{}) error {
	select {
	case <-changed:
		return nil
	case <-s.run.Alive.Done():
		return context.Cause(s.run.Alive)
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
}

// pause lets news gather, but never delays the start or the end.
func (s *stream) pause() {
	if s.at.events > 0 || s.progress.Events > 0 {
		select {
		case <-time.After(newsPause):
		case <-s.run.Over():
		case <-s.ctx.Done():
		}
	}
}

func (s *stream) send(body wire.Body) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if err := context.Cause(s.run.Alive); err != nil {
		return err
	}
	if err := s.peer.sendWith(func(h *wire.Header) { h.Cursor = s.at.String() }, body); err != nil {
		return err
	}
	// A client with a long backlog is alive, although it has not yet come to the last ping.
	return s.peer.stillThere()
}

// catchUp sends everything in the state that the client has not had.
func (s *stream) catchUp(state sim.State) error {
	if state.Err != nil || state.Meta == nil {
		return state.Err
	}
	if state.Result != nil && state.Result.Summary.Partial {
		s.at.cut = state.Events
	}
	if state.Meta != s.meta {
		s.meta, s.names = state.Meta, namesOf(state.Meta)
		if err := s.send(wire.Started{Run: describe(s.run.Kept, s.meta)}); err != nil {
			return err
		}
	}
	if progress := (wire.Progress{Share: state.Share, At: state.At, Events: state.Events}); progress != s.progress {
		s.progress = progress
		if err := s.send(progress); err != nil {
			return err
		}
	}
	for _, part := range []func(sim.State) error{s.sendFindings, s.sendEvents} {
		if err := part(state); err != nil {
			return err
		}
	}
	if err := s.sendLoads(state, math.MaxInt64); err != nil || state.Result == nil {
		return err
	}
	return s.send(wire.Done{Summary: state.Result.Summary, Notes: state.Result.Notes})
}

func (s *stream) sendFindings(state sim.State) error {
	for _, finding := range state.Findings[s.at.findings:] {
		s.at.findings++
		if err := s.send(wire.Found{Finding: finding}); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) sendLoads(state sim.State, until trace.Time) error {
	// A page reads loads from tiles, and a thousand messages would hold up its picture.
	if view := s.request.View; view != nil && view.Pixels == 0 {
		return nil
	}
	for _, sample := range state.Loads[s.at.loads:] {
		if sample.To > until {
			break
		}
		s.at.loads++
		if err := s.send(wire.Load{From: sample.From, At: sample.To, Cores: sample.Cores}); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) sendEvents(state sim.State) error {
	switch view := s.request.View; {
	case view == nil:
		return s.sendUpTo(state.Events, state)
	case view.Pixels > 0:
		return s.sendWindow(*view, state)
	}
	return nil
}

// next reads the next events, short of the given index, and counts them as sent.
func (s *stream) next(end int64) []trace.Event {
	if s.buffer == nil {
		s.buffer = make([]trace.Event, eventsPerMessage)
	}
	n := s.run.Read(s.at.events, s.buffer[:min(eventsPerMessage, end-s.at.events)])
	s.at.events += int64(n)
	return s.buffer[:n]
}

// sendUpTo sends every event before an index, with the loads in their place among them.
func (s *stream) sendUpTo(end int64, state sim.State) error {
	for s.at.events < end {
		var events []trace.Event
		var body wire.Preformed
		err := s.account.Do(s.ctx, func(*sim.Turn) error {
			events = s.next(end)
			if body = (namedEvents{events, s.names}); s.request.Dense {
				body = packedEvents(events)
			}
			s.fields = body.AppendFields(s.fields[:0])
			return nil
		})
		if err == nil {
			err = s.send(encoded{body, s.fields})
		}
		if err == nil {
			err = s.sendLoads(state, events[len(events)-1].At)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sendWindow sends each group of bins that has events, once the run is past it.
func (s *stream) sendWindow(view wire.Window, state sim.State) error {
	bin := (view.To - view.From + trace.Time(view.Pixels) - 1) / trace.Time(view.Pixels)
	indexAt := func(t trace.Time) int64 { return min(s.run.Search(t), state.Events) }
	for from := view.From; from < view.To; from += binsPerGroup * bin {
		to := min(from+binsPerGroup*bin, view.To)
		if to > state.At && state.Result == nil {
			break
		}
		end := indexAt(to)
		if end <= s.at.events {
			continue
		}
		s.at.events = max(s.at.events, indexAt(from))
		var err error
		if bins := int64((to - from + bin - 1) / bin); end-s.at.events > bins*eventsPerBin {
			err = s.sendTotals(from, bin, bins, end)
		} else {
			err = s.sendUpTo(end, state)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) sendTotals(from, bin trace.Time, bins, end int64) error {
	totals := wire.Totals{From: from, Bin: bin, Acquires: make([]int64, bins), Releases: make([]int64, bins), FailedWakeups: make([]int64, bins)}
	counts := [trace.Kinds][]int64{trace.Acquire: totals.Acquires, trace.Release: totals.Releases, trace.FailedWake: totals.FailedWakeups}
	err := s.account.Do(s.ctx, func(turn *sim.Turn) (err error) {
		for ; s.at.events < end && err == nil; err = turn.Yield() {
			for _, e := range s.next(end) {
				if count := counts[e.Kind]; count != nil {
					count[(e.At-from)/bin]++
				}
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.send(totals)
}
