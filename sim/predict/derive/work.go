package derive

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// work is time with the GIL.
type work struct {
	lengths
	// offCore is further time with the GIL but no core.
	offCore float64
	// asked is the length of the holds that a waiter asked to end, late are those
	// that went on regardless, and overruns by how much.
	asked          float64
	late, overruns moments
	lateAt         map[int32]float64
}

func (k *work) absorb(other *work) {
	k.lengths.absorb(&other.lengths)
	k.offCore += other.offCore
	k.asked += other.asked
	k.late.merge(other.late)
	k.overruns.merge(other.overruns)
	for site, length := range other.lateAt {
		k.blame(site, length)
	}
}

func (k *work) blame(site int32, length float64) {
	if k.lateAt == nil {
		k.lateAt = map[int32]float64{}
	}
	if _, known := k.lateAt[site]; known || len(k.lateAt) < maxStops {
		k.lateAt[site] += length
	}
}

// lateShare is how much of the work is in C calls that ignore a drop request.
// One slow answer may be the machine's fault, unless it is very slow.
func (k *work) lateShare() float64 {
	if k.late.total < k.asked/10 || k.late.count < 3 && k.overruns.total < float64(20*trace.Millisecond) {
		return 0
	}
	return min(1, k.late.total/k.asked)
}

// calls estimates those calls. A request lands halfway through one on average,
// and a hold is taken to be a whole number of them.
func (k *work) calls() moments {
	n := math.Floor(k.late.total / max(2*k.overruns.total, 1))
	if n <= 1 {
		return k.late
	}
	// Where requests land spreads the overruns even if the calls are all alike.
	mean, v := k.late.mean()/n, k.overruns.variation()
	return moments{k.late.count, k.late.count * mean, k.late.count * mean * mean * max(1, (1+v*v)*3/4)}
}

// working writes work with the GIL of a mean length.
func (w *writer) working(k *work, mean float64) []spec.Step {
	if mean < 300 {
		return nil
	}
	var steps []spec.Step
	if short, long, mixed := k.split(); mixed && mean > float64(brief) {
		scale, share := mean/k.mean(), toDigits(long.count/k.count*1e6, 2)/1e6
		steps = w.holding(k, short, scale*short.mean())
		extra := w.holding(k, long, (mean-scale*short.mean())/share)
		steps = append(steps, join([]part{{share, extra}})...)
	} else {
		steps = w.holding(k, k.moments, mean)
	}
	stalled := w.blocking * k.offCore
	if stalled > k.total/3 && stalled > w.span()/100 {
		steps = append(steps, spec.Step{Native: w.at(fixed(mean*stalled/k.total), k.culprit()), Blocks: true})
	}
	return steps
}

// holding divides work between bytecode and the C calls that nobody can interrupt.
func (w *writer) holding(k *work, m moments, mean float64) []spec.Step {
	share := k.lateShare()
	if share > 0.85 {
		share = 1
	}
	calls := math.Round(mean * share / max(k.calls().mean(), 1))
	if share == 0 || calls < 1 {
		return []spec.Step{{Python: m.amount(mean)}}
	}
	steps := []spec.Step{{Native: w.at(k.calls().amount(mean*share/calls), k.culprit())}}
	if share < 1 {
		steps = append(steps, spec.Step{Python: fixed(mean * (1 - share) / calls)})
	}
	return join([]part{{calls, steps}})
}

func (k *work) culprit() int32 {
	sites := append(slices.Sorted(maps.Keys(k.lateAt)), unknownSite)
	return slices.MaxFunc(sites, func(a, b int32) int { return cmp.Compare(k.lateAt[a], k.lateAt[b]) })
}
