package derive

import (
	"math"
	"slices"
)

// Pace says what starts a thread's next turn. It decides what a fix can change:
// a closed loop that waits less does more, and a paced one only answers sooner.
type Pace string

// The paces.
const (
	// Computing threads never let go of the GIL of their own accord.
	Computing Pace = "computing"
	// Closed loops start a turn when the last one, with any pause in it, has ended.
	Closed Pace = "closed"
	// Timed loops keep to a clock, and catch up when they are late.
	Timed Pace = "timed"
	// Open loops serve requests that arrive at random, whether or not they keep up.
	Open Pace = "open"
	// Fed loops take their work from another thread.
	Fed Pace = "fed"
)

// timerPeriod finds the clock that a stop's waits end by. They then end on a
// grid, and their lengths vary more than their ends do: a plain sleep is the reverse.
func timerPeriod(s *stop) (best float64, found bool) {
	if len(s.waits) < 4 {
		return 0, false
	}
	var periods, lengths []float64
	for _, w := range s.waits {
		periods, lengths = append(periods, w.period), append(lengths, w.length)
	}
	usual, longest := quantile(periods, 0.5), quantile(lengths, 0.9)
	middle, worst := quantile(lengths, 0.5), 0.05
	unsteady := deviation(lengths, func(float64) float64 { return middle })
	// Late turns run without a wait, so the usual time between waits may be several periods.
	for skipped := 1.0; skipped <= 64 && usual/skipped > 0.95*longest; skipped++ {
		period := usual / skipped
		var ticks, total float64
		for _, p := range periods {
			n := math.Round(p / period)
			if n > 0 && math.Abs(p-n*period) < period/10 {
				ticks, total = ticks+n, total+p
			}
		}
		period = total / ticks // the usual one is among them
		offGrid := deviation(periods, func(p float64) float64 { return max(1, math.Round(p/period)) * period })
		if offGrid/period < worst && offGrid < unsteady {
			best, worst = period, offGrid/period
		}
	}
	return best, best > 0
}

// deviation is the mean distance of values from what is expected of them, but for the worst tenth.
func deviation(values []float64, expected func(float64) float64) float64 {
	var distances []float64
	for _, v := range values {
		distances = append(distances, math.Abs(v-expected(v)))
	}
	slices.Sort(distances)
	total, kept := 0.0, distances[:len(distances)-len(distances)/10]
	for _, d := range kept {
		total += d
	}
	return total / float64(len(kept))
}

func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// openArrivals counts the requests, if they come at random from outside. Such
// arrivals have no memory, so every wait for one has the same mean as the time
// between two, however long the thread was busy first. That gives their number,
// and those that came meanwhile must show as visits that did not block. A closed
// loop with random pauses has no such visits.
func (r *role) openArrivals(s *stop) (count float64, found bool) {
	v := s.blocked.variation()
	if s.blocked.count < 20 || s.sleeps > 0 || s.sync || v < 0.7 || v > 1.6 {
		return 0, false
	}
	count = r.span() * float64(r.count) / s.blocked.mean()
	if s.visits-s.blocked.count < (count-s.blocked.count)/2 {
		return 0, false
	}
	// The count is only an estimate, so an exact one near it is better.
	perRequest := math.Round(s.visits / count)
	if perRequest >= 1 && near(s.visits/perRequest, count, 0.2) {
		count = s.visits / perRequest
	}
	return count, true
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*max(a, b) }
