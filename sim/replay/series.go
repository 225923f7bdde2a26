package replay

import (
	"context"
	"regexp"
	"strconv"

	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/interp"
	"gilscope/trace"
)

// Series follows a variable of the first process, by its Variable.Path. A path that leads nowhere has no points.
func (r *Run) Series(ctx context.Context, path string, from, to trace.Time, bins int) (*trace.VariableSeries, error) {
	c := &seriesCollector{
		steps: stepsOf(path), plotter: trace.Plotter{From: from, To: min(to, r.End), Bins: bins},
		reads: map[trace.ThreadID]trace.Touch{}, changes: map[trace.ThreadID]float64{},
	}
	c.pass = pass{observer: c, from: from, to: to, finish: c.settle, lost: func() { c.write.Lost = c.direct }}
	if r.Meta != nil && r.Meta.Console != nil && len(r.Meta.Console.Races) > 0 {
		c.from = 0 // What a value should be depends on all that was lost before.
	}
	if err := r.replay(ctx, &c.pass); err != nil {
		return nil, err
	}
	s := c.plotter.Series(path)
	s.Length = c.isLength
	if c.isLength || c.uneven {
		s.Expected = nil
	}
	return s, nil
}

// Plotter is Series, for one who has no context to give.
func (r *Run) Plotter(ctx context.Context) func(string, trace.Time, trace.Time, int) (*trace.VariableSeries, error) {
	return func(path string, from, to trace.Time, bins int) (*trace.VariableSeries, error) {
		return r.Series(ctx, path, from, to, bins)
	}
}

// A step leads to a global, an attribute or an item. Only an index has no name.
type step struct {
	name  string
	index int64
}

var pathParts = regexp.MustCompile(`^[\pL\pN_]+|` + stepPattern)

func stepsOf(path string) (steps []step) {
	for _, part := range pathParts.FindAllString(path, maxDepth+1) {
		switch {
		case part[0] == '.':
			steps = append(steps, step{name: part[1:]})
		case part[0] != '[':
			steps = append(steps, step{name: part})
		case part[1] == '\'':
			steps = append(steps, step{name: part[2 : len(part)-2]})
		default:
			index, _ := strconv.ParseInt(part[1:len(part)-1], 10, 64) // One that is too large finds nothing.
			steps = append(steps, step{index: index})
		}
	}
	return steps
}

// from returns the zero Value if there is no such part.
func (s step) from(owner object.Value) object.Value {
	switch o := plain(owner).(type) {
	case *object.Instance:
		return o.Get(s.name)
	case *object.Dict:
		if s.name != "" {
			return o.GetName(s.name)
		}
		key, value, at := o.Next(0)
		for range maxChildren {
			if key.Absent() || key == object.Int(s.index) {
				return value
			}
			key, value, at = o.Next(at)
		}
	}
	items := sequence(owner)
	if s.name != "" || s.index < 0 || s.index >= int64(len(items)) {
		return object.Value{}
	}
	return items[s.index]
}

func (s step) isReachedBy(access *vm.Access) bool {
	if access.Kind != vm.Item {
		return access.Name == s.name
	}
	text, isText := access.Key.AsString()
	return isText && text == s.name || s.name == "" && access.Key == object.Int(s.index)
}

type seriesCollector struct {
	pass
	steps    []step
	globals  object.Value
	plotter  trace.Plotter
	isLength bool

	// A watcher is told of a write before it is made. So the last one is pending until the watcher is next called.
	write           trace.Update
	pending, direct bool

	// reads has what each thread has read since its last write, and changes what its writes add to that.
	reads   map[trace.ThreadID]trace.Touch
	changes map[trace.ThreadID]float64
	// shortfall is what lost updates have taken from the value. It means nothing
	// if the writes are uneven, since only a count is known to be a sum of its changes.
	shortfall float64
	uneven    bool
}

// find returns the variable's value and its owner.
func (c *seriesCollector) find() (owner, value object.Value) {
	if c.globals.Absent() {
		machines, _ := c.program.Machines()
		c.globals = object.Of(machines[0].Main().Dict)
		c.write, c.pending = trace.Update{Access: trace.Access{At: c.from, Thread: trace.NoThread}}, true
	}
	value = c.globals
	for _, s := range c.steps {
		owner, value = value, s.from(value)
		if value.Absent() {
			break
		}
	}
	return owner, value
}

func (c *seriesCollector) resume(*interp.Watched)    { c.settle() }
func (c *seriesCollector) line(*interp.Watched, int) { c.settle() }

func (c *seriesCollector) access(t *interp.Watched, access *vm.Access) {
	c.settle()
	if len(c.steps) == 0 || t.At > c.to {
		return
	}
	named := c.steps[len(c.steps)-1].isReachedBy(access)
	if !access.Write && !named {
		return
	}
	owner, value := c.find()
	direct := named && access.Object == owner
	if access.Write {
		c.write = trace.Update{Access: trace.Access{At: t.At, Thread: t.ID, Line: t.Python.Line()}}
		c.pending, c.direct = true, direct
		return
	}
	if !direct || value.Absent() {
		return
	}
	if x, isLength, ok := level(value); ok && !isLength {
		c.reads[t.ID] = trace.Touch{At: t.At, Thread: t.ID, Value: x}
		c.plotter.Touch(c.reads[t.ID])
	}
}

// settle adds a point for the last write, if that was to the variable or has changed its value in another way.
func (c *seriesCollector) settle() {
	if !c.pending && !c.globals.Absent() || len(c.steps) == 0 {
		return
	}
	_, value := c.find()
	c.pending = false
	if value.Absent() {
		return
	}
	x, isLength, ok := level(value)
	before, known := c.plotter.Last()
	if !ok || !c.direct && known && before == x {
		return
	}
	c.write.Value, c.isLength = x, isLength
	c.reckon(before)
	c.plotter.Write(c.write)
}

// reckon works out what the last write should have stored. One with no read before it starts the reckoning afresh.
func (c *seriesCollector) reckon(before float64) {
	w := &c.write
	read, updates := c.reads[w.Thread]
	delete(c.reads, w.Thread)
	if !updates {
		c.shortfall, c.uneven = 0, c.uneven || w.Lost
		w.Expected = w.Value
		return
	}
	usual, known := c.changes[w.Thread]
	c.changes[w.Thread] = w.Value - read.Value
	c.uneven = c.uneven || known && usual != w.Value-read.Value
	if w.Lost {
		c.shortfall += before - read.Value
		w.Read = new(read)
	}
	w.Expected = w.Value + c.shortfall
}
