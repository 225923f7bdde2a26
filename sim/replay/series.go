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

// A VariableSeries is the values of a shared variable within a range of time, in parallel columns.
// Each write is a point. If there are more than bins of them, a point is the last write of its bin.
type VariableSeries struct {
	Path string `json:"path"`
	// Length is true if the values are the length of a container.
	Length bool `json:"length,omitempty"`
	// At starts with the start of the range, if the variable had a value then.
	At    []trace.Time `json:"t_ns"`
	Value []float64    `json:"value"`
	// Low and High are the least and the greatest value of the point's writes.
	Low  []float64 `json:"low"`
	High []float64 `json:"high"`
	// Thread is -1 for the value at the start.
	Thread []int `json:"thread"`
	Line   []int `json:"line"`
	// Lost is true if one of its writes lost an update.
	Lost []bool `json:"lost"`
}

// Series follows a variable of the first process, by its Variable.Path. A path that leads nowhere has no points.
func (r *Run) Series(ctx context.Context, path string, from, to trace.Time, bins int) (*VariableSeries, error) {
	c := &seriesCollector{steps: stepsOf(path), bins: bins}
	c.pass = pass{observer: c, from: from, to: to, finish: c.settle, lost: func() { c.write.lost = c.direct }}
	if err := r.replay(ctx, &c.pass); err != nil {
		return nil, err
	}
	s := &VariableSeries{path, c.isLength, []trace.Time{}, []float64{}, []float64{}, []float64{}, []int{}, []int{}, []bool{}}
	for _, p := range c.points {
		thread := int(p.Thread)
		if p.Thread == trace.NoThread {
			thread = -1
		}
		s.At, s.Thread, s.Line = append(s.At, p.At), append(s.Thread, thread), append(s.Line, p.Line)
		s.Value, s.Low, s.High, s.Lost = append(s.Value, p.value), append(s.Low, p.low), append(s.High, p.high), append(s.Lost, p.lost)
	}
	return s, nil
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

func (s step) isWrittenBy(access *vm.Access) bool {
	if access.Kind != vm.Item {
		return access.Name == s.name
	}
	text, isText := access.Key.AsString()
	return isText && text == s.name || s.name == "" && access.Key == object.Int(s.index)
}

type point struct {
	trace.Access
	value, low, high float64
	lost             bool
}

type seriesCollector struct {
	pass
	steps    []step
	globals  object.Value
	bins     int
	points   []point
	merging  bool
	isLength bool

	// A watcher is told of a write before it is made. So the last one is pending until the watcher is next called.
	write           point
	pending, direct bool
}

// find returns the variable's value and its owner.
func (c *seriesCollector) find() (owner, value object.Value) {
	if c.globals.Absent() {
		machines, _ := c.program.Machines()
		c.globals = object.Of(machines[0].Main().Dict)
		c.write, c.pending = point{Access: trace.Access{At: c.from, Thread: trace.NoThread}}, true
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
	if len(c.steps) == 0 || t.At > c.to || !access.Write {
		return
	}
	owner, _ := c.find()
	c.write = point{Access: trace.Access{At: t.At, Thread: t.ID, Line: t.Python.Line()}}
	c.pending, c.direct = true, access.Object == owner && c.steps[len(c.steps)-1].isWrittenBy(access)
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
	if !ok || !c.direct && len(c.points) > 0 && c.points[len(c.points)-1].value == x {
		return
	}
	p := c.write
	p.value, p.low, p.high, c.isLength = x, x, x, isLength
	if p.At <= c.from {
		c.points = append(c.points[:0], point{trace.Access{At: c.from, Thread: trace.NoThread}, x, x, x, false})
		return
	}
	c.add(p)
	if len(c.points) > c.bins && !c.merging {
		all := c.points
		c.points, c.merging = nil, true
		for _, p := range all {
			c.add(p)
		}
	}
}

func (c *seriesCollector) add(p point) {
	if len(c.points) > 0 {
		last, bin := &c.points[len(c.points)-1], (c.to-c.from)/trace.Time(c.bins)+1
		p.At = max(p.At, last.At)
		if c.merging && last.Thread != trace.NoThread && (p.At-c.from)/bin == (last.At-c.from)/bin {
			*last = point{p.Access, p.value, min(p.low, last.low), max(p.high, last.high), p.lost || last.lost}
			return
		}
	}
	c.points = append(c.points, p)
}
