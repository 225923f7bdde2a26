package trace

import (
	"errors"

	"gilscope/internal/panics"
)

// pipeDepth is the number of batches under way: enough to ride out a hiccup on
// either side, and few enough to stay in the processor's cache.
const pipeDepth = 4

// A Pipe is a Sink that hands a trace to other sinks on a second goroutine.
type Pipe struct {
	messages chan message
	spare    chan []Event
	stopped  chan struct{}
	failure  error // may be read once stopped is closed

	// Meta and Last are the latest description and event that went in.
	Meta *Meta
	Last Event
}

// A message holds a Meta or events.
type message struct {
	meta   *Meta
	events []Event
}

// StartPipe returns a Pipe, which must be closed.
func StartPipe(sinks []Sink) *Pipe {
	p := &Pipe{
		messages: make(chan message, pipeDepth),
		spare:    make(chan []Event, pipeDepth),
		stopped:  make(chan struct{}),
	}
	for range pipeDepth {
		p.spare <- nil
	}
	go func() {
		defer close(p.stopped)
		p.failure = panics.Catch(func() error { return p.deliver(sinks) })
	}()
	return p
}

func (p *Pipe) deliver(sinks []Sink) error {
	for m := range p.messages {
		if m.meta != nil {
			for _, sink := range sinks {
				sink.Describe(m.meta)
			}
			continue
		}
		for _, sink := range sinks {
			if err := sink.Write(m.events); err != nil {
				return err
			}
		}
		p.spare <- m.events
	}
	return nil
}

// Describe implements Sink.
func (p *Pipe) Describe(meta *Meta) {
	p.Meta = meta
	p.send(message{meta: meta})
}

// Write implements Sink.
func (p *Pipe) Write(events []Event) error {
	if len(events) == 0 {
		return nil
	}
	if p.Meta == nil {
		return errors.New("events came before their description")
	}
	return p.Fill(func(buffer []Event) []Event { return append(buffer, events...) })
}

// Fill sends the events, of which there must be some, that fill appends to an empty buffer.
func (p *Pipe) Fill(fill func([]Event) []Event) error {
	select {
	case buffer := <-p.spare:
		events := fill(buffer[:0])
		p.Last = events[len(events)-1]
		p.send(message{events: events})
		return nil
	case <-p.stopped:
		return p.failure
	}
}

func (p *Pipe) send(m message) {
	select {
	case p.messages <- m:
	case <-p.stopped:
	}
}

// End finishes a trace that its source left open.
func (p *Pipe) End(why Ending) error {
	if p.Last.Kind == End {
		return nil
	}
	return p.Write([]Event{{At: p.Last.At, Thread: NoThread, Kind: End, Detail: uint8(why)}})
}

// Close waits until the sinks have had everything, and returns the first one's error.
func (p *Pipe) Close() error {
	close(p.messages)
	<-p.stopped
	return p.failure
}
