package analysis

import (
	"cmp"
	"math"
	"slices"

	"gilscope/trace"
)

// maxPending bounds the memory for a queue whose backlog grows.
const maxPending = 1 << 14

// A seriesTally follows the jobs of a queue or a timer. It keeps those that have
// not finished, because a stream that has stopped would otherwise look healthy.
type seriesTally struct {
	trace.Series
	missed  int64 // of those that finished
	latency Histogram
	pending []pendingJobs // in the order of due
	// inherited counts the jobs that were unfinished when a range began.
	inherited int64
}

// pendingJobs fall due one Period apart, from due on. A queue has no Period, so its jobs fall due together.
type pendingJobs struct {
	due   trace.Time
	count int64
}

// observe takes a Timer, a JobArrive or a JobFinish.
func (s *seriesTally) observe(e *trace.Event) {
	age := trace.Time(e.Value)
	switch {
	case e.Kind == trace.JobFinish:
		s.finish(e.At - age)
		s.latency.Add(age)
		if s.Deadline > 0 && age > s.Deadline {
			s.missed++
		}
	case e.Kind == trace.Timer && s.Period > 0:
		// A timer's turns fall due whether or not its thread gets to them.
		s.expect(pendingJobs{e.At + s.Period, cmp.Or(e.Value, math.MaxInt64)})
	case e.Kind == trace.JobArrive && s.Period <= 0:
		s.expect(pendingJobs{e.At - age, 1})
		if len(s.pending) > maxPending {
			s.coarsen()
		}
	}
}

// search returns the index of the first jobs that are not due before a time. Some must be pending.
func (s *seriesTally) search(due trace.Time) int {
	if due <= s.pending[0].due { // Most jobs finish in order.
		return 0
	}
	i, _ := slices.BinarySearchFunc(s.pending, due, func(jobs pendingJobs, due trace.Time) int {
		return cmp.Compare(jobs.due, due)
	})
	return i
}

func (s *seriesTally) expect(jobs pendingJobs) {
	n := len(s.pending)
	if n == 0 || s.pending[n-1].due <= jobs.due {
		s.pending = append(s.pending, jobs)
		return
	}
	s.pending = slices.Insert(s.pending, s.search(jobs.due), jobs)
}

// finish strikes out the job that fell due nearest to a time: a real clock moves between two readings.
func (s *seriesTally) finish(due trace.Time) {
	if len(s.pending) == 0 {
		return
	}
	i := s.search(due)
	if i == len(s.pending) || i > 0 && due-s.pending[i-1].due < s.pending[i].due-due {
		i--
	}
	rest := pendingJobs{s.pending[i].due + s.Period, s.pending[i].count - 1}
	switch {
	case rest.count > 0 && s.Period <= 0:
		s.pending[i] = rest
		return
	case i < len(s.pending)/64: // near the head of a long backlog
		copy(s.pending[1:], s.pending[:i])
		s.pending = s.pending[1:]
	default:
		s.pending = slices.Delete(s.pending, i, i+1)
	}
	if rest.count > 0 {
		s.expect(rest)
	}
}

// coarsen merges jobs that fell due close together. Each takes the latest of
// their times, so that none seems to have waited longer than it has.
func (s *seriesTally) coarsen() {
	all := s.pending
	grain := max((all[len(all)-1].due-all[0].due)/(maxPending/2), 0) + 1
	s.pending = all[:1]
	for _, jobs := range all[1:] {
		last := &s.pending[len(s.pending)-1]
		if last.due/grain == jobs.due/grain {
			*last = pendingJobs{jobs.due, last.count + jobs.count}
		} else {
			s.pending = append(s.pending, jobs)
		}
	}
}

// dueBy counts those of some jobs that have fallen due by a time.
func (s *seriesTally) dueBy(jobs pendingJobs, at trace.Time) int64 {
	switch {
	case at < jobs.due:
		return 0
	case s.Period <= 0:
		return jobs.count
	}
	return min(jobs.count, int64((at-jobs.due)/s.Period)+1)
}

// unfinished counts the jobs that had fallen due by a time, and have not finished.
func (s *seriesTally) unfinished(at trace.Time) (count int64) {
	for _, jobs := range s.pending {
		count += s.dueBy(jobs, at)
	}
	return count
}

// withUnfinished returns the latencies as they would be if every job finished now.
func (s *seriesTally) withUnfinished(now trace.Time) *Histogram {
	all := s.latency.clone()
	for _, jobs := range s.pending {
		left, age := s.dueBy(jobs, now), now-jobs.due
		// A stopped timer may have millions of turns due, so they are added in batches of nearly one age.
		for batch := int64(1); left > 0; batch = 1 + int64(age/max(s.Period, 1))/(4*buckets) {
			batch = min(batch, left)
			all.addMany(age-trace.Time(batch-1)*s.Period, batch)
			left, age = left-batch, age-trace.Time(batch)*s.Period
		}
	}
	return all
}

// restart forgets the jobs that have finished, for a range that begins at a time.
func (s *seriesTally) restart(at trace.Time) {
	s.missed, s.latency, s.inherited = 0, Histogram{}, s.unfinished(at-1)
}

func (s *seriesTally) summary(now trace.Time) SeriesSummary {
	latency, unfinished := s.latency.Distribution(), s.unfinished(now)
	summary := SeriesSummary{
		Name: s.Name, Deadline: s.Deadline.Seconds(),
		Arrived: new(latency.Count + unfinished - s.inherited), Finished: latency.Count, Unfinished: &unfinished,
		Latency: Latency{Count: latency.Count, Total: &latency.Total, Percentiles: latency.Percentiles},
	}
	if s.Deadline > 0 {
		summary.Missed = new(s.missed + s.unfinished(now-s.Deadline-1))
	}
	if unfinished > 0 {
		summary.LatencyAtLeast = new(s.withUnfinished(now).Distribution())
	}
	return summary
}

// reportedSeries describes the jobs that a real program counted for itself, which are those that finished.
func reportedSeries(series trace.Series, r trace.ReportedSeries) SeriesSummary {
	summary := SeriesSummary{
		Name: series.Name, Deadline: series.Deadline.Seconds(),
		Finished: r.Finished, Latency: Latency{Count: r.Finished},
	}
	if r.Finished > 0 {
		summary.Latency.Percentiles = percentiles(r.P50, r.P99, r.Max)
	}
	if r.Missed > 0 { // A zero would deny that any of the others was late.
		summary.Missed = &r.Missed
	}
	return summary
}

// Worse picks between a percentile of the finished jobs and the same one of
// LatencyAtLeast. If it picks the second, atLeast is true: the latency is that or more.
func (s *SeriesSummary) Worse(pick func(Percentiles) *float64) (latency *float64, atLeast bool) {
	latency = pick(s.Latency.Percentiles)
	if s.LatencyAtLeast == nil {
		return latency, false
	}
	bound := pick(s.LatencyAtLeast.Percentiles)
	if latency == nil || *bound > *latency*(1+accuracy) {
		return bound, true
	}
	return latency, false
}
