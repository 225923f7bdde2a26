package tile

import "gilscope/trace"

// Usage is how busy a simulated machine's cores are over a range of time, as a system monitor would have it.
type Usage struct {
	From trace.Time `json:"from_ns"`
	To   trace.Time `json:"to_ns"`
	// Cores has, for each core, the share of each of some equal bins in which a thread ran on it.
	// It is empty if the trace does not say where threads run.
	Cores [][]float64 `json:"cores"`
}

// Usage cuts the time from from to to, as far as the run fills it, into at most so many bins.
func (ix *Index) Usage(from, to trace.Time, bins int) Usage {
	layout := ix.Layout()
	u := Usage{From: min(from, layout.End), To: min(max(to, from), layout.End), Cores: [][]float64{}}
	bins = int(min(trace.Time(bins), u.To-u.From))
	edge := func(bin int) trace.Time {
		return u.From + trace.Time(float64(u.To-u.From)*float64(bin)/float64(bins))
	}
	for _, lane := range layout.Unfolded() {
		if lane.Kind != CoreLane {
			continue
		}
		shares := make([]float64, bins)
		for bin := range shares {
			times, _ := ix.Totals(lane, edge(bin), edge(bin+1))
			for _, busy := range times[trace.Idle+1:] {
				shares[bin] += float64(busy) / float64(max(edge(bin+1)-edge(bin), 1))
			}
		}
		u.Cores = append(u.Cores, shares)
	}
	return u
}
