package analysis

import (
	"errors"
	"slices"

	"gilscope/trace"
)

// PlotCell follows a counter of the run that replay writes, or else the reference count of a shared object.
// A name that is neither has no points.
func PlotCell(replay func(trace.Sink) error, name string, plotter trace.Plotter) (*trace.VariableSeries, error) {
	c := &cellPlotter{Plotter: plotter, name: name, counter: none, object: none}
	if err := replay(c); err != nil && !errors.Is(err, errPast) {
		return nil, err
	}
	return c.Series(name), nil
}

type cellPlotter struct {
	trace.Plotter
	state           runState
	name            string
	counter, object int32
}

// Describe implements trace.Sink.
func (c *cellPlotter) Describe(meta *trace.Meta) {
	c.state.describe(meta)
	if c.counter != none || c.object != none {
		return
	}
	find := func(cells []trace.Cell) int32 {
		i := slices.IndexFunc(cells, func(cell trace.Cell) bool { return cell.Name == c.name })
		if i != none {
			first := float64(cells[i].Initial)
			c.Plotter.Write(trace.Update{Value: first, Expected: first})
		}
		return int32(i)
	}
	// A real program reports only a counter's last value.
	if meta.Covers(trace.Store) {
		c.counter = find(meta.Counters)
	}
	if c.counter == none {
		c.object = find(meta.Objects)
	}
}

// Write implements trace.Sink.
func (c *cellPlotter) Write(events []trace.Event) error {
	for i := range events {
		if events[i].At > c.To {
			return errPast
		}
		c.observe(&events[i])
	}
	return nil
}

func (c *cellPlotter) observe(e *trace.Event) {
	s := &c.state
	update := trace.Update{Access: trace.Access{At: e.At, Thread: e.Thread}, Value: float64(e.Value)}
	var written *cell
	switch {
	case e.Kind == trace.Load && e.Object == c.counter:
		c.Touch(trace.Touch{At: e.At, Thread: e.Thread, Value: update.Value})
	case e.Kind == trace.Store && e.Object == c.counter:
		written = &s.counters[c.counter]
		if read := s.stale(e); read != nil {
			update.Lost, update.Read = true, &trace.Touch{At: read.at, Thread: e.Thread, Value: float64(read.value)}
		}
	case (e.Kind == trace.RefUp || e.Kind == trace.RefDown) && e.Object == c.object:
		written, update.Lost = &s.objects[c.object], s.miscounts(e)
	}
	s.apply(e)
	if written != nil {
		update.Expected = float64(written.expected)
		c.Plotter.Write(update)
	}
}
