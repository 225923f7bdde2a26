package trace

import (
	"cmp"
	"math"
	"slices"
)

// A VariableSeries is the values of a shared variable within a range of time, in parallel columns.
// Each write is a point. If there are more than bins of them, a point is the last write of its bin.
type VariableSeries struct {
	Path string `json:"path"`
	// Length is true if the values are the length of a container.
	Length bool `json:"length,omitempty"`
	// At starts with the start of the range, if the variable had a value then.
	At    []Time    `json:"t_ns"`
	Value []float64 `json:"value"`
	// Low and High are the least and the greatest value of the point's writes.
	Low  []float64 `json:"low"`
	High []float64 `json:"high"`
	// Thread is -1 for the value at the start.
	Thread []int `json:"thread"`
	Line   []int `json:"line"`
	// Lost is true if one of its writes lost an update.
	Lost []bool `json:"lost"`
	// Expected is what each value would be if no update had been lost. It is left out if that is not known.
	Expected []float64 `json:"expected,omitempty"`
	// Stale has the writes that lost most, the worst first.
	Stale []StaleWrite `json:"stale,omitempty"`
	// Touches has every read and write if they are few, and otherwise those of the worst stale writes.
	Touches []Touch `json:"touches,omitempty"`
}

// A Touch is one read or write of a variable.
type Touch struct {
	At     Time     `json:"t_ns"`
	Thread ThreadID `json:"thread"`
	Value  float64  `json:"value"`
	Write  bool     `json:"write,omitempty"`
}

// A StaleWrite was computed from a Read, and replaced the value Overwritten, which another thread had stored since.
type StaleWrite struct {
	Read        Touch   `json:"read"`
	Write       Touch   `json:"write"`
	Overwritten float64 `json:"overwritten"`
}

func (w StaleWrite) loss() float64 { return math.Abs(w.Overwritten - w.Read.Value) }

// An Update is a write, as a Plotter takes it. That of NoThread is a value that the variable was found with.
type Update struct {
	Access
	Value, Expected float64
	Lost            bool
	// Read is what a Lost write was computed from, if that is known.
	Read *Touch
}

// These bound a VariableSeries.
const (
	maxStale       = 40
	maxTouches     = 24
	maxStaleMarked = 3
)

// A loss is small if the values range over smallLoss times as much.
const smallLoss = 50

// A Plotter makes a VariableSeries of reads and updates, which come in the order of time.
type Plotter struct {
	From, To Time
	Bins     int

	points  []plotted
	merging bool
	stale   []StaleWrite
	touches []Touch
}

type plotted struct {
	Update
	low, high float64
}

// Last returns the latest value, if there is one.
func (p *Plotter) Last() (value float64, known bool) {
	if len(p.points) == 0 {
		return 0, false
	}
	return p.points[len(p.points)-1].Value, true
}

// Touch notes a read. Write does so for a write.
func (p *Plotter) Touch(t Touch) {
	if t.At >= p.From && t.Thread != NoThread && len(p.touches) <= maxTouches {
		p.touches = append(p.touches, t)
	}
}

// Write notes an update. Of those up to From, only the last counts.
func (p *Plotter) Write(u Update) {
	if u.At <= p.From {
		start := Update{Access: Access{At: p.From, Thread: NoThread}, Value: u.Value, Expected: u.Expected}
		p.points = append(p.points[:0], plotted{start, u.Value, u.Value})
		return
	}
	touch := Touch{u.At, u.Thread, u.Value, true}
	p.Touch(touch)
	if before, known := p.Last(); known && u.Lost && u.Read != nil {
		p.keepWorst(StaleWrite{*u.Read, touch, before})
	}
	u.Read = nil
	p.add(plotted{u, u.Value, u.Value})
	if len(p.points) > p.Bins && !p.merging {
		all := p.points
		p.points, p.merging = nil, true
		for _, point := range all {
			p.add(point)
		}
	}
}

func (p *Plotter) keepWorst(w StaleWrite) {
	if len(p.stale) == maxStale && w.loss() <= p.stale[maxStale-1].loss() {
		return
	}
	p.stale = append(p.stale, w)
	slices.SortStableFunc(p.stale, func(a, b StaleWrite) int { return cmp.Compare(b.loss(), a.loss()) })
	p.stale = p.stale[:min(len(p.stale), maxStale)]
}

func (p *Plotter) add(point plotted) {
	if len(p.points) > 0 {
		last, bin := &p.points[len(p.points)-1], (p.To-p.From)/Time(p.Bins)+1
		point.At = max(point.At, last.At)
		if p.merging && last.Thread != NoThread && (point.At-p.From)/bin == (last.At-p.From)/bin {
			point.Lost = point.Lost || last.Lost
			*last = plotted{point.Update, min(point.low, last.low), max(point.high, last.high)}
			return
		}
	}
	p.points = append(p.points, point)
}

// Series returns what has been noted, under a name.
func (p *Plotter) Series(path string) *VariableSeries {
	s := &VariableSeries{
		Path: path, At: []Time{}, Value: []float64{}, Low: []float64{}, High: []float64{},
		Thread: []int{}, Line: []int{}, Lost: []bool{}, Stale: p.stale, Touches: p.touches,
	}
	for _, point := range p.points {
		thread := int(point.Thread)
		if point.Thread == NoThread {
			thread = -1
		}
		s.At, s.Thread, s.Line = append(s.At, point.At), append(s.Thread, thread), append(s.Line, point.Line)
		s.Value, s.Low, s.High = append(s.Value, point.Value), append(s.Low, point.low), append(s.High, point.high)
		s.Lost, s.Expected = append(s.Lost, point.Lost), append(s.Expected, point.Expected)
	}
	if len(p.touches) > maxTouches {
		s.Touches = nil
		marked := p.stale
		if len(marked) > maxStaleMarked {
			marked = marked[:1]
			// One of a crowd of small losses would be taken for all that was lost.
			if marked[0].loss()*smallLoss < slices.Max(s.High)-slices.Min(s.Low) {
				marked = nil
			}
		}
		for _, w := range marked {
			s.Touches = append(s.Touches, w.Read, w.Write)
		}
	}
	slices.SortStableFunc(s.Touches, func(a, b Touch) int { return cmp.Compare(a.At, b.At) })
	return s
}
