// Package stream turns a run into the messages that one client has asked for: its
// progress and findings, its events, and all that a timeline draws of it.
//
// It knows nothing of how messages travel, so anything that can carry them can be its Client.
package stream

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace"
)

const (
	eventsPerMessage = 2048
	// A window's bins go out in groups, each as events if it has few enough for its pixels.
	binsPerGroup = 64
	eventsPerBin = 2
	// newsPause keeps a fast run from waking its clients for every batch.
	newsPause = 20 * time.Millisecond
	// roundPause takes its place for a subscriber, whose updates cost more to make and to draw.
	roundPause = 40 * time.Millisecond
)

// A Client takes messages, each with the cursor from which to resume after it. It may make the sender wait.
type Client func(cursor string, body wire.Body) error

// Options say what to send, and to whom.
type Options struct {
	Client  Client
	Request *wire.Request
	// Subscription is what Subscribe made of the request, or nil if that has none.
	Subscription *Subscription
	// NewAccount opens an account for a piece of the work.
	NewAccount func() *runs.Account
}

// A stream sends one run to one client, at the client's pace. It reads from the
// kept run, so the run never waits for it.
type stream struct {
	ctx        context.Context
	client     Client
	run        *runs.Hold
	request    *wire.Request
	view       *wire.Window // of the events, or nil for all
	timeline   *timeline    // nil without a subscription
	account    *runs.Account
	newAccount func() *runs.Account

	at         cursor
	meta, sent *trace.Meta
	progress   wire.Progress
	names      eventNames
}

// Follow sends a run to its end, and then serves the subscription until ctx is done.
func Follow(ctx context.Context, run *runs.Hold, options Options) error {
	s := &stream{
		ctx: ctx, client: options.Client, run: run, request: options.Request, view: options.Request.View,
		account: options.NewAccount(), newAccount: options.NewAccount, at: cursor{run: run.ID},
	}
	if s.request.Resume != nil {
		if err := s.resume(parseCursor(s.request.Resume.Cursor)); err != nil {
			return err
		}
	}
	if options.Subscription != nil {
		// Most runs are over this soon, and drawing their start would only delay the whole picture.
		if err := s.await(run.Over(), time.After(roundPause)); err != nil {
			return err
		}
		s.view = cmp.Or(s.view, &wire.Window{})
		s.timeline = &timeline{stream: s, subscription: options.Subscription}
	}
	for {
		state, changed := run.Watch()
		if err := s.catchUp(state); err != nil {
			return err
		}
		if state.Result != nil {
			return s.await(nil, nil)
		}
		if err := s.pause(); err != nil {
			return err
		}
		if err := s.await(changed, nil); err != nil {
			return err
		}
	}
}

// Describe returns a run as clients know it, without its outcome.
func Describe(run *runs.Run, meta *trace.Meta) wire.Run {
	described := wire.Run{ID: run.ID, URL: "api/runs/" + run.ID, Experiment: run.Experiment, Meta: meta}
	if meta != nil {
		described.Texts = meta.Notes.Messages()
	}
	return described
}

// RunOf returns the id of the run that a cursor points into.
func RunOf(cursor string) string { return parseCursor(cursor).run }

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
		if err := s.await(changed, nil); err != nil {
			return err
		}
	}
	return s.send(wire.Reset{Reason: "this server's run is not the one that the cursor points into"})
}

// await waits for a change or a timeout, and meanwhile serves each change to the subscription.
func (s *stream) await(changed <-chan struct{}, timeout <-chan time.Time) error {
	var resubscribed <-chan struct{}
	if s.timeline != nil && s.meta != nil {
		resubscribed = s.timeline.subscription.changed
	}
	for {
		select {
		case <-resubscribed:
			if err := s.timeline.push(); err != nil {
				return err
			}
		case <-changed:
			return nil
		case <-timeout:
			return nil
		case <-s.run.Alive.Done():
			return context.Cause(s.run.Alive)
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
}

// pause lets changes gather, but never delays the start or the end.
func (s *stream) pause() error {
	switch {
	case s.at.events == 0 && s.progress.Events == 0:
		return nil
	case s.timeline != nil:
		return s.await(s.run.Over(), time.After(roundPause))
	default:
		return s.await(s.run.Over(), time.After(newsPause))
	}
}

func (s *stream) send(body wire.Body) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if err := context.Cause(s.run.Alive); err != nil {
		return err
	}
	return s.client(s.at.String(), body)
}

// catchUp sends everything in the state that the client has not had.
func (s *stream) catchUp(state runs.State) error {
	if state.Err != nil || state.Meta == nil {
		return state.Err
	}
	if state.Result != nil && state.Result.Summary.Partial {
		s.at.cut = state.Events
	}
	changed := state.Meta != s.meta
	if changed {
		s.meta, s.names = state.Meta, sharedNames(s.run.Run, state.Meta)
	}
	if changed || state.Over() {
		if err := s.describe(state.Over()); err != nil {
			return err
		}
	}
	progress := (wire.Progress{Share: state.Share, At: state.At, Events: state.Events})
	if progress != s.progress {
		s.progress = progress
		if err := s.send(progress); err != nil {
			return err
		}
	}
	for _, part := range []func(runs.State) error{s.sendFindings, s.sendTimeline, s.sendEvents} {
		if err := part(state); err != nil {
			return err
		}
	}
	if err := s.sendLoads(state, math.MaxInt64); err != nil || state.Result == nil {
		return err
	}
	return s.send(wire.Done{Summary: state.Result.Summary, Notes: wire.NotesOf(state.Result.Notes)})
}

// describe tells the client of a new Meta. Only events refer to its stacks, so a timeline does without them.
func (s *stream) describe(over bool) error {
	meta := s.meta
	if s.timeline != nil && *s.view == (wire.Window{}) {
		if !over {
			meta = meta.WithOutputOf(s.sent)
		}
		meta = meta.WithoutStacks(s.sent)
	}
	if meta == s.sent {
		return nil
	}
	s.sent = meta
	return s.send(wire.Started{Run: Describe(s.run.Run, meta)})
}

func (s *stream) sendFindings(state runs.State) error {
	for _, finding := range state.Findings[s.at.findings:] {
		s.at.findings++
		if err := s.send(wire.Found{Finding: finding}); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) sendTimeline(state runs.State) error {
	if s.timeline == nil {
		return nil
	}
	return s.timeline.advance(state)
}

func (s *stream) sendLoads(state runs.State, until trace.Time) error {
	// A subscriber has the load in its cores' lanes, and a thousand messages would hold up its picture.
	if s.view != nil && s.view.Pixels == 0 {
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

func (s *stream) sendEvents(state runs.State) error {
	switch {
	case s.view == nil:
		return s.sendUpTo(state.Events, state)
	case s.view.Pixels > 0:
		return s.sendWindow(*s.view, state)
	}
	return nil
}

// A batch has room for one message's events and their encoding. Batches are shared,
// so that a stream that waits for a slot, or has caught up, costs little memory.
type batch struct {
	events [eventsPerMessage]trace.Event
	fields []byte
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// next reads the next events, short of the given index, and counts them as sent.
func (s *stream) next(room *batch, end int64) []trace.Event {
	n := s.run.Read(s.at.events, room.events[:min(eventsPerMessage, end-s.at.events)])
	s.at.events += int64(n)
	return room.events[:n]
}

// sendUpTo sends every event before an index, with the loads in their place among them.
func (s *stream) sendUpTo(end int64, state runs.State) error {
	for s.at.events < end {
		var room *batch
		var events []trace.Event
		var body wire.Preformed
		err := s.account.Do(s.ctx, func(*runs.Slot) error {
			room = batches.Get().(*batch)
			events = s.next(room, end)
			body = (namedEvents{events, s.names})
			if s.request.Dense {
				body = packedEvents(events)
			}
			room.fields = body.AppendFields(room.fields[:0])
			return nil
		})
		if err != nil {
			return err
		}
		reached := events[len(events)-1].At
		err = s.send(encoded{body, room.fields})
		batches.Put(room)
		if err == nil {
			err = s.sendLoads(state, reached)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sendWindow sends each group of bins that has events, once the run is past it.
func (s *stream) sendWindow(view wire.Window, state runs.State) error {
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
		bins := int64((to - from + bin - 1) / bin)
		if end-s.at.events > bins*eventsPerBin {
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
	totals := wire.Totals{
		From: from, Bin: bin, Acquires: make([]int64, bins), Releases: make([]int64, bins), FailedWakeups: make([]int64, bins),
	}
	counts := [trace.Kinds][]int64{trace.Acquire: totals.Acquires, trace.Release: totals.Releases, trace.FailedWake: totals.FailedWakeups}
	err := s.account.Do(s.ctx, func(slot *runs.Slot) (err error) {
		for ; s.at.events < end && err == nil; err = slot.Yield() {
			room := batches.Get().(*batch)
			for _, e := range s.next(room, end) {
				count := counts[e.Kind]
				if count != nil {
					count[(e.At-from)/bin]++
				}
			}
			batches.Put(room)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.send(totals)
}
