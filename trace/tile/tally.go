package tile

import "gilscope/trace"

const (
	// aggregateAbove is the number of rows past which a fold is worth a tally.
	aggregateAbove = 32
	// A tally keeps a few readings, and one more for so many changes: under a byte for each.
	readingsMin       = 256
	changesPerReading = 256
)

// A tally keeps the running totals of many tracks as one. Without it, a
// fold of thousands of threads would read the whole run for each view of it,
// and keep the run from being written meanwhile.
//
// It takes a reading at every multiple of 2^level ns, which are the edges of
// the bins of that level and all coarser ones. A finer tile holds few enough
// records to be added up from the tracks.
type tally struct {
	tracks   int
	level    int
	readings [][classesMax]int64
	changes  int

	// Since the last change, a class's total at time t is base + open × t.
	base, open [classesMax]int64
}

// move notes that one track's open span has ended and another begun.
func (y *tally) move(t trace.Time, from, to uint8) {
	y.reach(t)
	y.open[from]--
	y.base[from] += int64(t)
	y.open[to]++
	y.base[to] -= int64(t)
}

// count notes an instant.
func (y *tally) count(t trace.Time, class uint8) {
	y.reach(t)
	y.base[class]++
}

func (y *tally) nextReading() trace.Time { return trace.Time(len(y.readings)) << y.level }

// reach takes the readings that are due before a change at t.
func (y *tally) reach(t trace.Time) {
	for y.changes++; y.nextReading() <= t; {
		y.readings = append(y.readings, y.project(y.nextReading()))
		if len(y.readings) > readingsMin+y.changes/changesPerReading {
			y.coarsen()
		}
	}
}

func (y *tally) coarsen() {
	kept := (len(y.readings) + 1) / 2
	for i := range kept {
		y.readings[i] = y.readings[2*i]
	}
	y.readings = y.readings[:kept]
	y.level++
}

func (y *tally) project(t trace.Time) [classesMax]int64 {
	totals := y.base
	for class, open := range y.open {
		totals[class] += open * int64(t)
	}
	return totals
}

// totals adds up each class before an edge, which is a multiple of 2^level.
func (y *tally) totals(edge, now trace.Time) [classesMax]int64 {
	if edge < y.nextReading() {
		return y.readings[edge>>y.level]
	}
	return y.project(min(edge, now))
}

func (y *tally) bytes() int64 { return int64(cap(y.readings)) * classesMax * 8 }

// An aggregate is the tallies of some rows that are seen as one.
type aggregate struct{ spans, marks tally }

// join adds a row that is still empty.
func (c *aggregate) join(r *row) {
	r.spans.tally, r.marks.tally = &c.spans, &c.marks
	c.spans.tracks++
	c.marks.tracks++
}

// An aggregateKey is a kind of lane and, for threads, a large group. All other threads share the empty name.
type aggregateKey struct {
	kind  Kind
	group string
}

// gather puts the rows that are new into aggregates, where there are enough of them.
func (ix *Index) gather(knownThreads, knownCores int) {
	join := func(key aggregateKey, r *row) {
		if ix.aggregates[key] == nil {
			ix.aggregates[key] = new(aggregate)
		}
		ix.aggregates[key].join(r)
	}
	threads := ix.meta.Threads
	if len(threads) > max(knownThreads, aggregateAbove) {
		sizes := groupSizes(threads)
		for i := knownThreads; i < len(threads); i++ {
			key := aggregateKey{kind: ThreadLane}
			if sizes[threads[i].Group] > aggregateAbove {
				key.group = threads[i].Group
			}
			join(key, &ix.threads[i].row)
		}
	}
	if ix.meta.Scheduled && len(ix.cores) > aggregateAbove {
		for _, core := range ix.cores[knownCores:] {
			join(aggregateKey{kind: CoreLane}, core)
		}
	}
}
