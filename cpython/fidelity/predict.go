package fidelity

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Predictor gives the model's figures. Like a measurement, each is the median
// of several runs, here with different seeds.
type Predictor struct {
	Seeds int
	// Costs replaces the profile's.
	Costs map[string]spec.Duration
	// Brief shortens the runs that have the most events, which changes their rates and ratios little.
	Brief bool

	firstSeed int64
}

// Predict returns a figure for each case.
func (p Predictor) Predict(ctx context.Context, cases []Case) ([]float64, error) {
	runners := map[bool]Runner{}
	for _, published := range []bool{false, true} {
		runners[published] = memoized(func(e *spec.Experiment) (Outcome, error) {
			return p.simulate(ctx, e, published)
		})
	}
	predictions := make([]float64, len(cases))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range cases {
		group.Go(func() (err error) {
			values := make([]float64, p.Seeds)
			if c.Real.Most > 2*c.Real.Least && c.Experiment.Profile().Behaviour().Design == spec.TimedLock {
				// Such runs have few events, and differ as widely as the real ones.
				values = make([]float64, max(p.Seeds, erraticSeeds))
			}
			for i := 0; i < len(values) && err == nil; i++ {
				values[i], err = p.predict(c, p.firstSeed+int64(i+1), runners[c.published])
			}
			predictions[i] = percentile(values, 50)
			return err
		})
	}
	return predictions, group.Wait()
}

func (p Predictor) predict(c Case, seed int64, run Runner) (float64, error) {
	experiment := new(*c.Experiment)
	if p.Brief && experiment.Profile().Behaviour().Design == spec.TickLock {
		var err error
		experiment, err = experiment.Check()
		if err != nil { // for a deep copy
			return 0, err
		}
		experiment.Walk(func(_ string, _ *spec.Thread, step *spec.Step) {
			if step.Countdown != nil && *step.Countdown > briefCountdown {
				*step.Countdown /= 6
			}
		})
	}
	experiment.Seed, experiment.Costs = seed, p.Costs
	return c.Figure.Of(experiment, run)
}

// The loop behind a published figure looks at the clock between turns, so its last turn runs
// to its end, however long a starved thread takes over it. The model gets this much longer for that.
const overtime = 5

const (
	briefEvents    = 150_000
	briefCountdown = 1_000_000
	erraticSeeds   = 31
)

var errEnough = errors.New("a subject has finished its last turn")

func (p Predictor) simulate(ctx context.Context, experiment *spec.Experiment, published bool) (Outcome, error) {
	w := &watcher{Analyzer: analysis.New(), subjects: subjects(experiment)}
	extended, options := *experiment, model.Options{}
	if published {
		w.until = trace.Time(experiment.Duration)
		extended.Duration *= overtime
	}
	if extended.Duration > 0 && p.Brief {
		options.MaxEvents = briefEvents
	}
	if err := model.Run(ctx, &extended, options, w); err != nil && !errors.Is(err, errEnough) {
		return Outcome{}, err
	}
	summary := w.Summary()
	o := w.outcome
	if summary.CoresBusy == nil {
		return Outcome{}, errors.New("the run took no time")
	}
	o.Wall, o.CoresBusy, o.Counters = summary.Wall, *summary.CoresBusy, summary.Counters
	o.Stalled, o.Latencies = summary.Ending == trace.Stalled.String(), map[string]float64{}
	if len(o.TurnLengths) == 0 {
		o.TurnLengths = []float64{o.Wall} // the first turn lasted at least this long
	}
	o.WaitP50 = summary.Threads[len(summary.Threads)-1].GILWait.P50
	for _, series := range summary.Series {
		p50 := series.Latency.P50
		if p50 != nil {
			o.Latencies[series.Name] = *p50
		}
	}
	return o, nil
}

// A watcher passes events on to the analysis, and notes what that does not keep.
type watcher struct {
	*analysis.Analyzer
	subjects []bool
	until    trace.Time
	lastTurn trace.Time
	outcome  Outcome
}

func (w *watcher) Write(events []trace.Event) error {
	for i := range events {
		e := &events[i]
		switch {
		case e.Kind == trace.Block:
			w.outcome.Sleeps++
		case e.Kind == trace.Turn && w.subjects[e.Thread]:
			w.outcome.Turns++
			if w.until == 0 {
				continue
			}
			w.outcome.TurnLengths = append(w.outcome.TurnLengths, (e.At - w.lastTurn).Seconds())
			w.lastTurn = e.At
			if e.At >= w.until {
				return errors.Join(w.Analyzer.Write(events[:i+1]), errEnough)
			}
		}
	}
	return w.Analyzer.Write(events)
}
