package sim

import (
	"errors"

	"gilscope/internal/panics"
	"gilscope/trace"
)

// relayDepth is the number of batches under way: enough to ride out a hiccup on
// either side, and few enough to stay in the processor's cache.
const relayDepth = 4

// A relay is a Sink that hands a trace to other sinks on a second goroutine.
type relay struct {
	parcels chan parcel
	spare   chan []trace.Event
	stopped chan struct{}
	failure error // may be read once stopped is closed

	meta *trace.Meta
	last trace.Event
}

// A parcel holds a Meta or events.
type parcel struct {
	meta   *trace.Meta
	events []trace.Event
}

func startRelay(sinks []trace.Sink) *relay {
	r := &relay{
		parcels: make(chan parcel, relayDepth),
		spare:   make(chan []trace.Event, relayDepth),
		stopped: make(chan struct{}),
	}
	for range relayDepth {
		r.spare <- nil
	}
	go func() {
		defer close(r.stopped)
		r.failure = panics.Catch(func() error { return r.deliver(sinks) })
	}()
	return r
}

func (r *relay) deliver(sinks []trace.Sink) error {
	for p := range r.parcels {
		if p.meta != nil {
			for _, sink := range sinks {
				sink.Describe(p.meta)
			}
			continue
		}
		for _, sink := range sinks {
			if err := sink.Write(p.events); err != nil {
				return err
			}
		}
		r.spare <- p.events
	}
	return nil
}

// Describe implements trace.Sink.
func (r *relay) Describe(meta *trace.Meta) {
	r.meta = meta
	r.send(parcel{meta: meta})
}

// Write implements trace.Sink.
func (r *relay) Write(events []trace.Event) error {
	if len(events) == 0 {
		return nil
	}
	if r.meta == nil {
		return errors.New("events came before their description")
	}
	return r.pass(func(buffer []trace.Event) []trace.Event { return append(buffer, events...) })
}

// pass sends the events, of which there must be some, that fill appends to an empty buffer.
func (r *relay) pass(fill func([]trace.Event) []trace.Event) error {
	select {
	case buffer := <-r.spare:
		events := fill(buffer[:0])
		r.last = events[len(events)-1]
		r.send(parcel{events: events})
		return nil
	case <-r.stopped:
		return r.failure
	}
}

func (r *relay) send(p parcel) {
	select {
	case r.parcels <- p:
	case <-r.stopped:
	}
}

// end finishes a trace that its source left open.
func (r *relay) end(why trace.Ending) error {
	if r.last.Kind == trace.End {
		return nil
	}
	return r.Write([]trace.Event{{At: r.last.At, Thread: trace.NoThread, Kind: trace.End, Detail: uint8(why)}})
}

// close waits until the sinks have had everything, and returns the first one's error.
func (r *relay) close() error {
	close(r.parcels)
	<-r.stopped
	return r.failure
}
