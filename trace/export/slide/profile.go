package slide

import (
	"maps"
	"slices"

	"gilscope/trace"
	"gilscope/trace/tile"
)

const (
	// binsMax keeps a bin at least 2 units wide.
	binsMax = int(right-left) / 2
	// listedMax is the most spans, or marks of one kind, that are drawn one by one.
	listedMax = binsMax * 3 / 4
)

// A profile is what one lane shows over the view.
type profile struct {
	// spans has all of them or, if there are shares, the wide ones to go over those.
	spans []tile.Span
	// shares has, by class, its smoothed share of the bin around each of times.
	shares map[int][]float64
	times  []trace.Time
	// plateaus are the long stretches between the spans that are nearly all of one class.
	plateaus []tile.Span
	// means has, by class, its mean share or level over as much of the view as the run fills.
	means map[int]float64

	marks    map[tile.Mark]*markRun
	handoffs markRun
}

// A markRun is a lane's marks of one kind. It lists them only if they are few.
type markRun struct {
	instants []tile.Instant
	counts   []float64
	total    int64
}

func readProfile(index *tile.Index, lane tile.Lane, level int, from, to trace.Time) profile {
	p := profile{shares: map[int][]float64{}, means: map[int]float64{}, marks: map[tile.Mark]*markRun{}}
	if lane.Members != nil {
		p.readBins(index, lane, level, from, to)
	} else {
		p.readSingle(index, lane, level, from, to)
	}
	p.readTotals(index, lane, from, to)
	if lane.Members != nil {
		p.placeMarksInBins()
	} else {
		p.listMarks(index, lane, level, from, to)
		handoffs := p.marks[tile.Handoff]
		if handoffs != nil {
			p.handoffs = *handoffs
		}
	}
	delete(p.marks, tile.Handoff)
	for _, run := range p.marks {
		run.counts = smooth(run.counts)
	}
	return p
}

// readTotals finds the means and the number of each mark. It drops marks that the bins have only outside the view.
func (p *profile) readTotals(index *tile.Index, lane tile.Lane, from, to trace.Time) {
	members := singles(lane)
	for _, member := range members {
		times, marks := index.Totals(member, from, to)
		for class := 1; class < len(times); class++ {
			if times[class] > 0 {
				p.means[class] += float64(times[class]) / float64(to-from) / float64(len(members))
			}
		}
		for class, total := range marks {
			if total == 0 {
				continue
			}
			mark := tile.Mark(class)
			if p.marks[mark] == nil { // the instant at which the view ends may be in no bin
				p.marks[mark] = &markRun{counts: make([]float64, len(p.times))}
			}
			p.marks[mark].total += total
		}
	}
	maps.DeleteFunc(p.marks, func(_ tile.Mark, run *markRun) bool { return run.total == 0 })
}

// mean adds up the means of some classes.
func (p *profile) mean(counts func(class int) bool) (sum float64) {
	for _, class := range slices.Sorted(maps.Keys(p.means)) {
		if counts(class) {
			sum += p.means[class]
		}
	}
	return sum
}

// placeMarksInBins gives a fold an instant, with no details, in each bin that has marks.
func (p *profile) placeMarksInBins() {
	for mark, run := range p.marks {
		for bin, count := range run.counts {
			if count > 0 {
				run.instants = append(run.instants, tile.Instant{At: p.times[bin], Mark: mark, Ref: -1})
			}
		}
	}
}

// readSingle costs about the same however many spans are in view.
func (p *profile) readSingle(index *tile.Index, lane tile.Lane, level int, from, to trace.Time) {
	var all []tile.Span
	for span := range index.Spans(lane, from, to, 0) {
		all = append(all, span)
		if len(all) > listedMax {
			break
		}
	}
	var covered trace.Time
	for span := range index.Spans(lane, from, to, tile.WideBins<<level) {
		p.spans, covered = append(p.spans, span), covered+span.End-span.Start
	}
	// Unless they are most of the lane, many spans that are barely wide are only the tail of the crowd.
	barely := func(span tile.Span) bool { return span.End-span.Start < 4*tile.WideBins<<level }
	widest := slices.DeleteFunc(slices.Clone(p.spans), barely)
	if len(p.spans)-len(widest) > 15 && covered < (to-from)/5*4 {
		p.spans = widest
	}
	p.readBins(index, lane, level, from, to)
	if len(all) <= listedMax {
		p.spans, p.shares, p.plateaus = all, nil, nil
	}
}

// listMarks lists the kinds of mark that are few. It reads only the bins that have any of those.
func (p *profile) listMarks(index *tile.Index, lane tile.Lane, level int, from, to trace.Time) {
	few := map[tile.Mark]*markRun{}
	for mark, run := range p.marks {
		if run.total <= int64(listedMax) {
			few[mark] = run
		}
	}
	for bin := range p.times {
		start := (from>>level + trace.Time(bin)) << level
		end := start + 1<<level - 1
		wanted := false
		for _, run := range few {
			wanted = wanted || run.counts[bin] > 0
		}
		if bin == len(p.times)-1 { // the view takes in the instant at which it ends
			wanted, end = true, to
		}
		if !wanted {
			continue
		}
		for instant := range index.Instants(lane, max(start, from), end) {
			run := few[instant.Mark]
			if run != nil {
				run.instants = append(run.instants, instant)
			}
		}
	}
}

// readBins finds the shares of the time outside p.spans.
func (p *profile) readBins(index *tile.Index, lane tile.Lane, level int, from, to trace.Time) {
	first, bins := int(from>>level), int((to-1)>>level-from>>level)+1
	lengths := make([]float64, bins)
	counts := map[int][]float64{}
	for _, key := range tile.Keys(level, from, to) {
		strip := index.Sums(key, lane)
		offset := int(key.Index)*tile.Bins - first
		for bin := max(0, -offset); bin < min(tile.Bins, bins-offset); bin++ {
			start, end := key.Edge(bin), min(key.Edge(bin+1), max(index.End(), to))
			lengths[offset+bin] = float64(end-start) * float64(max(len(lane.Members), 1))
			p.times = append(p.times, (start+end)/2)
			gather(p.shares, strip.Bins, bin, offset, bins)
			gather(counts, strip.Counts, bin, offset, bins)
		}
	}
	p.times[0], p.times[bins-1] = from, to
	for _, span := range p.spans {
		for bin := span.Start >> level; bin<<level < span.End; bin++ {
			covered := float64(min(span.End, (bin+1)<<level) - max(span.Start, bin<<level))
			lengths[int(bin)-first] -= covered
			if lane.Kind.ShowsLevels() {
				covered *= float64(span.Ref)
			}
			sums := p.shares[span.Class]
			if sums != nil {
				sums[int(bin)-first] -= covered
			}
		}
	}
	var edges []int
	if !lane.Kind.ShowsLevels() {
		edges = p.findPlateaus(lengths)
	}
	smoothed := smoothApart(lengths, edges)
	for class, sums := range p.shares {
		p.shares[class] = smoothApart(sums, edges)
		for i := range sums {
			p.shares[class][i] /= max(smoothed[i], 1e-9)
		}
	}
	for class, counts := range counts {
		p.marks[tile.Mark(class)] = &markRun{counts: counts}
	}
}

// findPlateaus returns the bins at which they begin and end.
func (p *profile) findPlateaus(lengths []float64) (edges []int) {
	const shortest = 13 // the width of the bell
	leaders := make([]int, len(lengths))
	for class, sums := range p.shares {
		for bin, sum := range sums {
			if sum > 0.9*lengths[bin] {
				leaders[bin] = class
			}
		}
	}
	for from, to := 0, 0; from < len(leaders); from = to {
		for to < len(leaders) && leaders[to] == leaders[from] {
			to++
		}
		if leaders[from] != 0 && to-from >= shortest {
			p.plateaus = append(p.plateaus, tile.Span{Start: p.times[from], End: p.times[to-1], Class: leaders[from]})
			edges = append(edges, from, to)
		}
	}
	return edges
}

// smoothApart smooths between each two edges by itself, so that a real change stays sharp.
func smoothApart(values []float64, edges []int) (smoothed []float64) {
	for _, edge := range edges {
		smoothed = append(smoothed, smooth(values[len(smoothed):edge])...)
	}
	return append(smoothed, smooth(values[len(smoothed):])...)
}

func gather(into map[int][]float64, sums []tile.Sum, bin, offset, bins int) {
	for _, sum := range sums {
		if sum.Bins[bin] == 0 {
			continue
		}
		if into[sum.Class] == nil {
			into[sum.Class] = make([]float64, bins)
		}
		into[sum.Class][offset+bin] = float64(sum.Bins[bin])
	}
}

// smooth applies the page's binomial bell, so that spans about as wide as a bin draw no stripes.
func smooth(values []float64) []float64 {
	last := len(values) - 1
	for range 6 {
		next := make([]float64, len(values))
		for i := range values {
			next[i] = (values[max(i-1, 0)] + 2*values[i] + values[min(i+1, last)]) / 4
		}
		values = next
	}
	return values
}
