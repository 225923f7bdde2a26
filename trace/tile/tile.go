package tile

import (
	"math/bits"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

const (
	// Bins is the number of bins in a tile, and the most spans or marks that a lane lists one by one.
	Bins = 256
	// WideBins is the width from which a span is listed even where its lane is dense.
	WideBins = 2
	// LevelMax is the coarsest level. Its first tile covers 104 days, which JavaScript still counts exactly.
	LevelMax = 45
	// LanesMax is the most lanes in one tile.
	LanesMax = 256

	// walkMax is about where a look-up for each bin becomes cheaper than adding every record.
	walkMax = 8 * Bins
)

// A Key names a tile: the Index-th run of Bins bins, each 2^Level nanoseconds long.
type Key struct {
	Level int   `json:"level"`
	Index int64 `json:"index"`
}

// Start is where the tile begins.
func (k Key) Start() trace.Time { return trace.Time(k.Index*Bins) << k.Level }

// End is where the next tile begins.
func (k Key) End() trace.Time { return k.Edge(Bins) }

// Edge is where a bin begins.
func (k Key) Edge(bin int) trace.Time { return k.Start() + trace.Time(bin)<<k.Level }

// LevelFor is the finest level at which span takes no more than the given number of bins.
func LevelFor(span trace.Time, bins int) int {
	n := int64(max(bins, 1))
	return min(bits.Len64(uint64(max(int64(span)-1, 0)/n)), LevelMax)
}

// A Tile is what some lanes show during one Key's time.
type Tile struct {
	Key Key `json:"key"`
	// Complete is true if no later event can change the tile.
	Complete bool    `json:"complete"`
	Lanes    []Strip `json:"lanes"`
}

// A Strip is one lane of a tile.
type Strip struct {
	Lane string `json:"lane"`
	// Spans are not clipped to the tile. If Dense, they are
	// only those at least WideBins wide, and none for a fold.
	Spans Spans `json:"spans"`
	// Sites are where a recorded thread was. A span's value counts in them from 1.
	Sites []SpanSite `json:"sites,omitempty"`
	// Dense says that Bins has the time of every class but 0, in wide spans too.
	Dense bool  `json:"dense"`
	Bins  []Sum `json:"bins,omitempty"`
	// Marks lists the instants, unless there are too many: then Counts has their number.
	Marks  Instants `json:"marks"`
	Counts []Sum    `json:"counts,omitempty"`
	// Growing is true if a later event may change the strip.
	Growing bool `json:"growing,omitempty"`
}

// Spans are parallel columns.
type Spans struct {
	Start []trace.Time `json:"start,omitempty"`
	End   []trace.Time `json:"end,omitempty"`
	Class []int        `json:"class,omitempty"`
	Ref   []int32      `json:"ref,omitempty"`
	Value []int64      `json:"value,omitempty"`
}

// Instants are parallel columns. Class is a Mark.
type Instants struct {
	At    []trace.Time `json:"at,omitempty"`
	Class []int        `json:"class,omitempty"`
	Ref   []int32      `json:"ref,omitempty"`
	Value []int64      `json:"value,omitempty"`
}

// A Sum is one class's total in each bin.
type Sum struct {
	Class int     `json:"class"`
	Bins  []int64 `json:"bins"`
}

// Tile cuts the tile for the lanes with the given ids. Every error is the caller's mistake.
func (ix *Index) Tile(key Key, lanes []string) (Tile, error) {
	if key.Level < 0 || key.Level > LevelMax || key.Index < 0 || key.Index >= 1<<(LevelMax-key.Level) {
		return Tile{}, words.Error("server.no_such_tile", key.Index, key.Level)
	}
	if len(lanes) > LanesMax {
		return Tile{}, words.Error("server.too_many_lanes", LanesMax, len(lanes))
	}
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	tile := Tile{Key: key, Complete: ix.done || key.End() <= ix.now, Lanes: make([]Strip, len(lanes))}
	asked := make(map[string]bool, len(lanes))
	for i, id := range lanes {
		rows, fold, err := ix.rows(id)
		if err != nil {
			return Tile{}, err
		}
		if asked[id] {
			return Tile{}, words.Error("server.lane_twice", id)
		}
		asked[id] = true
		c := stripBuilder{key: key, now: ix.now, strip: Strip{Lane: id}}
		if fold {
			c.fold(rows)
		} else {
			c.single(rows[0])
		}
		if strings.HasPrefix(id, string(ThreadLane)+":") {
			ix.nameSites(&c.strip)
		}
		c.strip.Growing = !ix.done && (c.growing || key.End() > ix.now)
		tile.Lanes[i] = c.strip
		tile.Complete = tile.Complete && !c.strip.Growing
	}
	return tile, nil
}

// Sums cuts a lane of the Layout as if it were dense: it has Bins and Counts, and lists nothing.
func (ix *Index) Sums(key Key, lane Lane) Strip {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	var rows []*row
	for _, member := range (Layout{Lanes: []Lane{lane}}).Unfolded() {
		rows = append(rows, ix.row(member.Kind, member.Index))
	}
	c := stripBuilder{key: key, now: ix.now, strip: Strip{Lane: lane.ID}}
	c.fold(rows)
	return c.strip
}

// A stripBuilder makes one Strip.
type stripBuilder struct {
	key     Key
	now     trace.Time
	strip   Strip
	growing bool // it depends on a span that has not ended
}

func (c *stripBuilder) single(r *row) {
	spans := r.spans.cursor(c.key.Start()+1, c.now)
	c.strip.Dense = c.exceeds(spans, Bins)
	if c.strip.Dense {
		var sums binSums
		c.sum(&sums, &r.spans)
		c.strip.Bins = sums.list()
		c.listWide(spans)
	} else {
		for ; spans.valid && spans.start < c.key.End(); spans.next() {
			c.list(&spans)
		}
	}

	marks := r.marks.cursor(c.key.Start(), c.now)
	if c.exceeds(marks, Bins) {
		var sums binSums
		c.sum(&sums, &r.marks)
		c.strip.Counts = sums.list()
		return
	}
	for m := &c.strip.Marks; marks.valid && marks.at < c.key.End(); marks.next() {
		m.At, m.Class = append(m.At, marks.at), append(m.Class, int(marks.class))
		m.Ref, m.Value = append(m.Ref, marks.ref), append(m.Value, marks.value)
	}
}

func (c *stripBuilder) fold(rows []*row) {
	spans, marks := make([]*track, len(rows)), make([]*track, len(rows))
	for i, r := range rows {
		spans[i], marks[i] = &r.spans, &r.marks
		// A sample of load tells of time that has already passed.
		c.growing = c.growing || r.spans.measure == byLevel && r.spans.at < c.key.End()
	}
	c.strip.Dense, c.strip.Bins, c.strip.Counts = true, c.sumAll(spans), c.sumAll(marks)
}

// sumAll reads a tally in place of its tracks, if they are all here and it is fine enough.
func (c *stripBuilder) sumAll(tracks []*track) []Sum {
	present := map[*tally]int{}
	for _, k := range tracks {
		if k.tally != nil && k.tally.level <= c.key.Level {
			present[k.tally]++
		}
	}
	var sums binSums
	for _, k := range tracks {
		if k.tally == nil || present[k.tally] < k.tally.tracks {
			c.sum(&sums, k)
		}
	}
	for y, tracks := range present {
		if tracks == y.tracks {
			c.differences(&sums, func(edge trace.Time) [classesMax]int64 { return y.totals(edge, c.now) })
		}
	}
	return sums.list()
}

// differences adds to each bin what some running totals gain across it.
func (c *stripBuilder) differences(sums *binSums, totals func(edge trace.Time) [classesMax]int64) {
	before := totals(c.key.Start())
	for bin := range Bins {
		after := totals(c.key.Edge(bin + 1))
		for class := range after {
			sums.add(uint8(class), bin, after[class]-before[class])
		}
		before = after
	}
}

// exceeds reports whether more than n records lie between the cursor and the tile's end.
func (c *stripBuilder) exceeds(from cursor, n int) bool {
	first := from.ordinal
	from.seek(c.key.End())
	return from.ordinal-first > n
}

func (c *stripBuilder) list(at *cursor) {
	s := &c.strip.Spans
	s.Start, s.End = append(s.Start, at.start), append(s.End, at.at)
	s.Class, s.Ref, s.Value = append(s.Class, int(at.class)), append(s.Ref, at.ref), append(s.Value, at.value)
	c.growing = c.growing || at.open()
}

// listWide looks only at the edges of every few bins, one of which a wide span must cross.
func (c *stripBuilder) listWide(at cursor) {
	listed := -1
	for bin := 0; bin <= Bins; bin += WideBins {
		at.seek(min(c.key.Edge(bin)+1, c.key.End()))
		if !at.valid {
			return
		}
		if at.ordinal != listed && at.at-at.start >= WideBins<<c.key.Level {
			c.list(&at)
			listed = at.ordinal
		}
		c.growing = c.growing || at.open()
	}
}

type binSums [classesMax]*[Bins]int64

func (s *binSums) add(class uint8, bin int, amount int64) {
	if class == 0 || amount == 0 {
		return
	}
	if s[class] == nil {
		s[class] = new([Bins]int64)
	}
	s[class][bin] += amount
}

func (s *binSums) list() []Sum {
	var list []Sum
	for class, bins := range s {
		if bins != nil {
			list = append(list, Sum{class, bins[:]})
		}
	}
	return list
}

// sum adds a track to the bins: from its running totals if it is crowded, or else record by record.
func (c *stripBuilder) sum(sums *binSums, k *track) {
	start, end := c.key.Start(), c.key.End()
	at := k.cursor(start, c.now)
	if k.count-at.ordinal > walkMax && c.exceeds(at, walkMax) {
		c.differences(sums, func(edge trace.Time) [classesMax]int64 {
			at.seek(edge)
			return at.totals(edge)
		})
		return
	}
	if k.measure == byCount {
		for ; at.valid && at.at < end; at.next() {
			sums.add(at.class, int((at.at-start)>>c.key.Level), 1)
		}
		return
	}
	for ; at.valid && at.start < end; at.next() {
		for t, stop := max(at.start, start), min(at.at, end); t < stop && at.class != 0; {
			bin := int((t - start) >> c.key.Level)
			next := min(start+trace.Time(bin+1)<<c.key.Level, stop)
			sums.add(at.class, bin, k.measure.weight(&at.record, next-t))
			t = next
		}
	}
}
