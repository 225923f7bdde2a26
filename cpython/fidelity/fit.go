package fidelity

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"gilscope/sim/spec"
)

// searched lists the costs that no single figure gives away.
var searched = [...]string{
	"system_call", "wait_call", "timer_call", "timer_interrupt", "wake_call", "remote_wake", "core_interrupt",
	"wake_latency", "deep_wake_latency", "interrupt_latency", "idle_entry", "cold_wake", "idle_switch", "context_switch",
	"socket_send", "socket_recv", "cache_refill", "jitter",
}

// A change has the logarithm of a factor for each searched cost.
type change [len(searched)]float64

// Fit returns the physical costs with which the model comes closest to the
// cases, which must all be of one machine. It starts from p's costs, and
// searches for the given number of rounds.
func (p Predictor) Fit(ctx context.Context, cases []Case, rounds int) (map[string]spec.Duration, error) {
	var pinning, others []Case
	for _, c := range cases {
		if c.Pins != "" {
			pinning = append(pinning, c)
		} else {
			others = append(others, c)
		}
	}
	start := *cases[0].Experiment
	start.Costs = p.Costs
	p.Costs = map[string]spec.Duration{}
	maps.Copy(p.Costs, start.Costs)
	machine := start.MachineProfile()
	for _, cost := range machine.Costs() {
		pinned := slices.ContainsFunc(pinning, func(c Case) bool { return c.Pins == cost.Name })
		if pinned || slices.Contains(searched[:], cost.Name) {
			p.Costs[cost.Name] = max(1, *cost.Value)
		}
	}
	// The two kinds of cost affect each other's figures a little.
	if err := p.pinAll(ctx, pinning); err != nil {
		return nil, err
	}
	if err := p.chooseStart(ctx, others); err != nil {
		return nil, err
	}
	if err := p.search(ctx, others, rounds); err != nil {
		return nil, err
	}
	return p.Costs, p.pinAll(ctx, pinning)
}

// pinAll takes the costs in the order of their first cases, so a figure may depend on earlier costs too.
func (p Predictor) pinAll(ctx context.Context, cases []Case) error {
	for i, c := range cases {
		same := func(other Case) bool { return other.Pins == c.Pins }
		if slices.IndexFunc(cases, same) < i {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(cases), func(other Case) bool { return !same(other) })
		if err := p.pin(ctx, c.Pins, own); err != nil {
			return err
		}
	}
	return nil
}

// pin sets one cost so that its cases are right on average, by the secant method.
func (p Predictor) pin(ctx context.Context, name string, cases []Case) error {
	const tries, firstStep, longestStep, enough = 8, 0.2, 1, 0.003
	if cases[0].Figure == TurnsPerS {
		p.Seeds = erraticSeeds // such a rate hangs on a race
	}
	start, best, leastMiss := p.Costs[name], p.Costs[name], math.Inf(1)
	var at, lastMiss float64
	step := firstStep
	for try := range tries {
		p.Costs[name] = scaled(start, at)
		misses, err := p.misses(ctx, cases)
		if err != nil {
			return err
		}
		var miss float64
		for _, m := range misses {
			miss += m / float64(len(misses))
		}
		if math.Abs(miss) < leastMiss {
			best, leastMiss = p.Costs[name], math.Abs(miss)
		}
		if leastMiss < enough || try > 0 && miss == lastMiss {
			break
		}
		if try > 0 {
			step = clamp(step*miss/(lastMiss-miss), longestStep)
		}
		at, lastMiss = at+step, miss
	}
	p.Costs[name] = best
	return nil
}

// haltingCosts are typical of a virtual machine whose idle cores halt at once.
// The linux profile's cores poll for a while first, and no search gets from one kind to the other.
var haltingCosts = map[string]spec.Duration{
	"deep_idle": 0, "wake_latency": 1_500, "deep_wake_latency": 20_000, "interrupt_latency": 10_000,
	"timer_interrupt": 11_000, "remote_wake": 1_000, "wait_call": 500, "system_call": 250,
}

func (p Predictor) chooseStart(ctx context.Context, cases []Case) error {
	halting := p.changed(change{})
	maps.Copy(halting.Costs, haltingCosts)
	asIs, err := p.misses(ctx, cases)
	if err != nil {
		return err
	}
	ifHalting, err := halting.misses(ctx, cases)
	if err == nil && loss(cases, ifHalting) < loss(cases, asIs) {
		maps.Copy(p.Costs, haltingCosts)
	}
	return err
}

// search is the method of Gauss and Newton. Races make the figures rough, so it
// takes slopes over wide steps, averages them over rounds with different seeds,
// and moves only as far as the model confirms.
func (p Predictor) search(ctx context.Context, cases []Case, rounds int) error {
	slopes := make([]change, len(cases))
	var moved change
	for round := range rounds {
		p.firstSeed = int64(round * erraticSeeds)
		var best change
		leastMisfit := math.Inf(1)
		try := func(c change) ([]float64, error) {
			misses, err := p.changed(c).misses(ctx, cases)
			m := loss(cases, misses) + moved.plus(c).pull()
			if err == nil && m < leastMisfit {
				best, leastMisfit = c, m
			}
			return misses, err
		}
		misses, err := try(change{})
		if err != nil {
			return err
		}
		// Wide steps at first, and finer ones at the end.
		width := 0.4 * math.Pow(0.3, float64(round)/float64(rounds))
		for j := range searched {
			var probe change
			probe[j] = width * float64(1-(round+j)%2*2)
			changedMisses, err := try(probe)
			if err != nil {
				return err
			}
			for i := range cases {
				slope := (changedMisses[i] - misses[i]) / probe[j]
				slopes[i][j] += (slope - slopes[i][j]) / float64(min(round+1, 2))
			}
		}
		for _, longest := range []float64{2 * width, width, width / 2, width / 4} {
			if _, err := try(bestChange(cases, misses, slopes, moved, longest)); err != nil {
				return err
			}
		}
		moved = moved.plus(best)
		maps.Copy(p.Costs, p.changed(best).Costs)
	}
	return nil
}

func (p Predictor) changed(c change) Predictor {
	p.Costs = maps.Clone(p.Costs)
	for j, name := range searched {
		p.Costs[name] = scaled(p.Costs[name], c[j])
	}
	return p
}

func (c change) plus(other change) change {
	for j := range c {
		c[j] += other[j]
	}
	return c
}

// pullBack is a slight penalty for leaving the start, which holds the costs that no figure decides.
const pullBack = 2.0

func (c change) pull() (sum float64) {
	for _, power := range c {
		sum += pullBack * power * power
	}
	return sum
}

// bestChange minimises the weighted squares of the misses that the slopes predict,
// one cost at a time.
func bestChange(cases []Case, misses []float64, slopes []change, moved change, longest float64) change {
	const passes = 200
	var best change
	misses = slices.Clone(misses)
	for range passes {
		for j := range best {
			gradient, curvature := pullBack*(moved[j]+best[j]), pullBack
			for i, c := range cases {
				w := weight(c.Real, misses[i])
				gradient += w * slopes[i][j] * misses[i]
				curvature += w * slopes[i][j] * slopes[i][j]
			}
			step := clamp(best[j]-gradient/curvature, longest) - best[j]
			best[j] += step
			for i := range misses {
				misses[i] += slopes[i][j] * step
			}
		}
	}
	return best
}

// loss grows with the square of a small miss, and only in proportion to a
// large one, so that one figure cannot drag all the others off.
func loss(cases []Case, misses []float64) (sum float64) {
	for i, miss := range misses {
		sum += 2 * math.Hypot(1, miss/cases[i].Real.noise())
	}
	return sum
}

// weight gives the square of a miss the slope that it has in the loss.
func weight(real Measurement, miss float64) float64 {
	return 1 / (real.noise() * math.Hypot(real.noise(), miss))
}

// noise is how far off, as a share, the median may well be.
func (m Measurement) noise() float64 {
	const least = 0.08
	if m.Most == 0 {
		return least
	}
	return math.Hypot(least, (m.Most-m.Least)/m.Most/3)
}

// misses has the logarithm of each prediction over its target.
func (p Predictor) misses(ctx context.Context, cases []Case) ([]float64, error) {
	misses, err := p.Predict(ctx, cases)
	if err != nil {
		return nil, err
	}
	const tiny, furthest = 1e-9, 5
	for i, c := range cases {
		misses[i] = clamp(math.Log((misses[i]+tiny)/(c.target()+tiny)), furthest)
	}
	return misses, ctx.Err()
}

// target is the median, except for a time that pins a cost and whose runs
// disagree: other work on the machine can only have made that longer.
func (c Case) target() float64 {
	if c.Pins != "" && c.Real.Wide() && (c.Figure == WallSeconds || c.Figure == NsPerIteration) {
		return c.Real.Least
	}
	return c.Real.Median
}

func clamp(value, size float64) float64 { return min(max(value, -size), size) }

// scaled multiplies by e to the given power, within what a cost may be.
func scaled(cost spec.Duration, power float64) spec.Duration {
	return min(max(1, spec.Duration(math.Round(float64(cost)*math.Exp(power)))), spec.Duration(time.Second))
}
