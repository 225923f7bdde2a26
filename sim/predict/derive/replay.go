package derive

import (
	"context"
	"math"

	"gilscope/internal/words"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Figures are the means of several simulated runs of one experiment. Times are in seconds.
type Figures struct {
	Wall float64
	// Threads and Series go by name. An entry of Threads totals those of a count.
	Threads map[string]*ThreadFigures
	Series  map[string]*SeriesFigures
}

// ThreadFigures total like threads, but Life and WaitP99 are their longest.
// Paused is their time asleep or in I/O.
type ThreadFigures struct {
	Count, Turns, Life, Held, Waited, Paused float64
	WaitP99                                  Mean
}

// SeriesFigures give the latency of a queue's requests or a timer's turns.
type SeriesFigures struct {
	// Latency counts a backlog with its waits so far.
	Latency Mean
	// Arrived and Finished differ if the threads fall behind.
	Arrived, Finished float64
}

// A Mean is over the runs that measured a figure.
type Mean struct {
	Total float64
	Runs  int
}

func (m *Mean) add(figure float64) { m.Total, m.Runs = m.Total+figure, m.Runs+1 }

// Value is nil if no run measured it.
func (m Mean) Value() *float64 {
	if m.Runs == 0 {
		return nil
	}
	return new(m.Total / float64(m.Runs))
}

// A replay tries new seeds until it has seen enough, which is the same on every machine.
const (
	enoughEvents = 400_000
	mostSeeds    = 12
	mostEvents   = 2_000_000
	mostSteps    = 4_000_000
)

// A Model is model.Run, or something that paces it.
type Model func(context.Context, *spec.Experiment, model.Options, trace.Sink) error

// Replay simulates an experiment for as long as it takes to get steady figures.
func Replay(ctx context.Context, simulate Model, experiment *spec.Experiment) (*Figures, error) {
	var summaries []*analysis.Summary
	seeded := *experiment
	for events := int64(0); events < enoughEvents && len(summaries) < mostSeeds; seeded.Seed++ {
		analyzer := analysis.New()
		if err := simulate(ctx, &seeded, model.Options{MaxEvents: mostEvents, MaxSteps: mostSteps}, analyzer); err != nil {
			return nil, err
		}
		summary := analyzer.Summary()
		summaries, events = append(summaries, summary), events+summary.Events
	}
	f := &Figures{Threads: map[string]*ThreadFigures{}, Series: map[string]*SeriesFigures{}}
	for _, t := range experiment.Threads {
		f.Threads[t.Name] = &ThreadFigures{Count: float64(t.Count)}
	}
	for _, summary := range summaries {
		f.add(experiment, summary, 1/float64(len(summaries)))
	}
	return f, ctx.Err()
}

func (f *Figures) add(experiment *spec.Experiment, summary *analysis.Summary, weight float64) {
	f.Wall += weight * summary.Wall
	worst, life := map[string]float64{}, map[string]float64{}
	for i, member := range experiment.Layout().Members {
		name, t := experiment.Threads[member.Group].Name, summary.Threads[i]
		total := f.Threads[name]
		total.Turns += weight * float64(*t.Loops)
		total.Held += weight * t.GILHeld
		total.Waited += weight * t.GILWait.Total
		total.Paused += weight * (t.States[trace.Sleeping.String()] + t.States[trace.InIO.String()])
		lived := 0.0
		for state := trace.Absent + 1; int(state) < trace.States; state++ {
			lived += t.States[state.String()]
		}
		life[name] = max(life[name], lived)
		p99 := t.GILWait.P99
		if p99 != nil {
			worst[name] = max(worst[name], *p99)
		}
	}
	for name, total := range f.Threads {
		if p99, waited := worst[name]; waited {
			total.WaitP99.add(p99)
		}
		total.Life += weight * life[name]
	}
	for _, s := range summary.Series {
		if f.Series[s.Name] == nil {
			f.Series[s.Name] = new(SeriesFigures)
		}
		f.Series[s.Name].add(&s, weight)
	}
}

func (f *SeriesFigures) add(s *analysis.SeriesSummary, weight float64) {
	if *s.Arrived == 0 {
		return
	}
	mean := *s.Latency.Total / float64(max(s.Latency.Count, 1))
	all := s.LatencyAtLeast
	if all != nil {
		mean = max(mean, all.Total/float64(all.Count))
	}
	f.Latency.add(mean)
	f.Arrived += weight * float64(*s.Arrived)
	f.Finished += weight * float64(s.Finished)
}

// A Match compares a replay with the trace. No step holds the length of a wait
// for the GIL, so those test the model; the other figures test the steps.
type Match struct {
	Threads []ThreadMatch `json:"threads"`
	// Error is the largest of the threads' errors.
	Error float64 `json:"error"`
	// Good is false if predictions are weak.
	Good bool `json:"good"`

	total   float64
	figures *Figures
}

// Figures returns those of the replay.
func (m Match) Figures() *Figures { return m.figures }

// A ThreadMatch compares one entry of the experiment's threads.
type ThreadMatch struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Pace  Pace   `json:"pace"`
	// Rate is turns a second. Holding and Waiting are the mean numbers of these
	// threads that have the GIL and that wait for it.
	Rate    Likeness `json:"rate"`
	Holding Likeness `json:"holding"`
	Waiting Likeness `json:"waiting"`
	Error   float64  `json:"error"`
}

// A Likeness is one figure, from the trace and from the replay.
type Likeness struct {
	Recorded float64 `json:"recorded"`
	Replayed float64 `json:"replayed"`
}

// error is the difference as a share of the larger, or of a floor below which nobody would care.
func (p Likeness) error(floor float64) float64 {
	return math.Abs(p.Recorded-p.Replayed) / max(p.Recorded, p.Replayed, floor)
}

// goodMatch is the largest error that still counts as a match.
const goodMatch = 0.25

func (d *draft) match(figures *Figures) Match {
	m := Match{figures: figures}
	for _, r := range d.roles {
		f := figures.Threads[r.name]
		// A late start is part of the replayed life.
		span, life := r.span()/1e9+r.late.Seconds(), max(f.Life, 1e-9)
		t := ThreadMatch{
			Name: r.name, Count: r.count, Pace: r.pace, Rate: Likeness{r.turns / span, f.Turns / life},
			Holding: Likeness{r.held() / 1e9 / span, f.Held / life}, Waiting: Likeness{r.waited() / 1e9 / span, f.Waited / life},
		}
		t.Error = max(t.Rate.error(1e-9), t.Holding.error(0.1), t.Waiting.error(0.2))
		m.Threads, m.Error, m.total = append(m.Threads, t), max(m.Error, t.Error), m.total+t.Error
	}
	m.Good = m.Error <= goodMatch
	return m
}

// Verdict says in a sentence how far to trust the predictions.
func (m Match) Verdict() words.Message {
	percent := int64(math.Ceil(100 * m.Error))
	switch {
	case m.Good:
		return words.New("derive.matches", percent)
	case m.Error <= goodMatch:
		return words.New("derive.matches_by_copying")
	}
	return words.New("derive.differs", percent)
}
