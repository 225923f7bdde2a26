package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"

	"gilscope/python/vm"
	"gilscope/sim/interp"
	"gilscope/trace"
)

// A Start is the moment at which a thread starts a line.
type Start struct {
	At     trace.Time
	Thread trace.ThreadID
	Line   int32
}

// A Filter picks starts. A Thread of NoThread is any, as is a Line of zero.
type Filter struct {
	Thread trace.ThreadID
	Line   int
}

var anyStart = Filter{Thread: trace.NoThread}

func (f Filter) takes(s Start) bool {
	return (f.Thread == trace.NoThread || f.Thread == s.Thread) && (f.Line == 0 || f.Line == int(s.Line))
}

// A Window has every start from From to To, in order. It never changes.
type Window struct {
	From, To trace.Time
	Starts   []Start
}

// maxStarts keeps a Window to about a megabyte, and to a few milliseconds of watching.
const maxStarts = 60_000

// Window lists the starts from a time on, for as long as there is room.
func (r *Run) Window(ctx context.Context, from trace.Time) (*Window, error) {
	return r.window(ctx, from, r.End, anyStart, maxStarts)
}

// errEnough ends a replay that has done all the work that it may.
var errEnough = errors.New("enough")

// Opening is the Window from the start, but ends early rather than take long, as it would in a long call into C.
func (r *Run) Opening(ctx context.Context) (*Window, error) {
	const mostPulses = 100
	c, pulses := newStartCollector(0, r.End, anyStart, maxStarts), 0
	c.pulse = func(int64) error {
		pulses++
		if pulses < mostPulses {
			return nil
		}
		c.to = min(c.to, c.clock)
		return errEnough
	}
	return r.collect(ctx, c)
}

// window lists the first so many starts that a filter takes in a range or, if most is negative, the last so many.
func (r *Run) window(ctx context.Context, from, to trace.Time, filter Filter, most int) (*Window, error) {
	return r.collect(ctx, newStartCollector(from, to, filter, most))
}

func newStartCollector(from, to trace.Time, filter Filter, most int) *startCollector {
	c := &startCollector{Window: Window{From: from}, filter: filter, most: most}
	c.pass = pass{observer: c, from: from, to: to}
	return c
}

func (r *Run) collect(ctx context.Context, c *startCollector) (*Window, error) {
	if err := r.replay(ctx, &c.pass); err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	c.To = c.to
	c.Starts = slices.DeleteFunc(c.Starts, func(s Start) bool { return s.At > c.To })
	slices.SortFunc(c.Starts, inOrder)
	return new(c.Window), nil // a copy, which does not keep the program
}

func inOrder(a, b Start) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Thread, b.Thread)) }

type startCollector struct {
	Window
	pass
	filter Filter
	most   int
}

func (*startCollector) resume(*interp.Watched)             {}
func (*startCollector) access(*interp.Watched, *vm.Access) {}

func (c *startCollector) line(t *interp.Watched, line int) {
	start := Start{t.At, t.ID, int32(line)}
	if t.At < c.from || t.At > c.to || !c.filter.takes(start) {
		return
	}
	c.Starts = append(c.Starts, start)
	switch len(c.Starts) {
	case c.most:
		c.to = t.At // Other threads may yet catch up with this one.
	case -2 * c.most:
		slices.SortFunc(c.Starts, inOrder)
		c.Starts = slices.Delete(c.Starts, 0, -c.most)
		c.From = c.Starts[0].At + 1
	}
}

// Covers reports whether the window has a time.
func (w *Window) Covers(at trace.Time) bool { return w != nil && w.From <= at && at <= w.To }

// upTo returns the starts at or before a time, and the rest.
func (w *Window) upTo(at trace.Time) (before, after []Start) {
	n := sort.Search(len(w.Starts), func(i int) bool { return w.Starts[i].At > at })
	return w.Starts[:n], w.Starts[n:]
}

// Latest returns each thread's last start at or before a time.
func (w *Window) Latest(at trace.Time) map[trace.ThreadID]Start {
	latest := map[trace.ThreadID]Start{}
	before, _ := w.upTo(at)
	for _, start := range slices.Backward(before) {
		if _, known := latest[start.Thread]; !known {
			latest[start.Thread] = start
		}
	}
	return latest
}

// Step finds the nearest start after a time, or before it. It is nil if there is none. The window, which
// may be nil, is tried first. Step returns the one to try next time, which has the start's neighbours.
func (r *Run) Step(ctx context.Context, w *Window, from trace.Time, forward bool, filter Filter) (*Start, *Window, error) {
	from = min(from, r.End+1)
	var err error
	if !w.Covers(min(from, r.End)) {
		w, err = r.windowAt(ctx, min(from, r.End), forward)
		if err != nil {
			return nil, nil, err
		}
	}
	found := w.nearest(from, forward, filter)
	if found != nil || forward && w.To >= r.End || !forward && w.From == 0 {
		return found, w, nil
	}
	var rest *Window
	if forward {
		rest, err = r.window(ctx, w.To+1, r.End, filter, 1)
	} else {
		rest, err = r.lastBefore(ctx, w.From-1, filter, 1)
	}
	if err != nil {
		return nil, nil, err
	}
	return rest.nearest(from, forward, filter), w, nil
}

func (r *Run) windowAt(ctx context.Context, at trace.Time, forward bool) (*Window, error) {
	if forward {
		return r.Window(ctx, max(at-lead/10, 0))
	}
	return r.lastBefore(ctx, at, anyStart, maxStarts/2)
}

// lastBefore looks ever further back, since watching a whole run takes many times as long as running it.
func (r *Run) lastBefore(ctx context.Context, at trace.Time, filter Filter, most int) (*Window, error) {
	for reach := 20 * trace.Millisecond; ; reach *= 16 {
		w, err := r.window(ctx, max(at-reach, 0), at, filter, -most)
		if err != nil || len(w.Starts) > 0 || reach >= at {
			return w, err
		}
	}
}

func (w *Window) nearest(from trace.Time, forward bool, filter Filter) *Start {
	_, after := w.upTo(from)
	candidates := slices.All(after)
	if !forward {
		before, _ := w.upTo(from - 1)
		candidates = slices.Backward(before)
	}
	for _, start := range candidates {
		if filter.takes(start) {
			return &start
		}
	}
	return nil
}
