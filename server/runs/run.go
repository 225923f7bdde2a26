package runs

import (
	"context"
	"errors"
	"slices"
	"sync"

	"gilscope/internal/load"
	"gilscope/internal/panics"
	"gilscope/sim"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

const replayEvents = 4 * blockEvents

// A Run is a run in memory. All of it can be read while it is computed.
type Run struct {
	// ID is empty outside a Cache.
	ID string
	// Experiment is nil for a recording or a file.
	Experiment *spec.Experiment
	Index      *tile.Index
	Log

	size      *footprint
	explainer *analysis.Explainer
	attached  sync.Map
	over      chan struct{}

	stateMu sync.Mutex
	state   State
	changed chan struct{} // nil while nobody waits
}

// State is how far a kept run has got. Its lists only grow.
type State struct {
	Meta *trace.Meta
	// Events counts those up to At. It takes in the End only once there is a Result.
	Events   int64
	At       trace.Time
	Share    float64
	Findings []analysis.Finding
	Loads    []load.Sample
	// Once the run is over, it has a Result or an Err.
	Result *sim.Result
	Err    error
}

// Over reports whether the state is the last.
func (s State) Over() bool { return s.Result != nil || s.Err != nil }

// Keep runs a job to its end, in memory and outside any Cache.
func Keep(ctx context.Context, job sim.Job, options sim.Options) (*Run, error) {
	r := newRun("", job, &footprint{})
	r.compute(ctx, job, options, nil)
	return r, r.State().Err
}

func newRun(id string, job sim.Job, size *footprint) *Run {
	r := &Run{ID: id, Experiment: job.Experiment, Index: tile.NewIndex(), size: size, over: make(chan struct{})}
	r.explainer = analysis.NewExplainer(store{r})
	return r
}

func (r *Run) compute(ctx context.Context, job sim.Job, options sim.Options, account *Account) {
	var length trace.Time
	if job.Experiment != nil {
		length = trace.Time(job.Experiment.Duration)
	}
	meter := load.NewMeter(length)
	sink := &storeSink{kept: r, meter: meter}
	progress := options.Progress
	options.Progress = func(share float64) {
		r.update(func(s *State) { s.Share = share })
		if progress != nil {
			progress(share)
		}
	}
	options.OnFinding = func(f analysis.Finding) {
		r.update(func(s *State) { s.Findings = append(s.Findings, f) })
	}
	options.Sinks = append([]trace.Sink{r.Index, meter, sink}, options.Sinks...)

	var result *sim.Result
	err := panics.Catch(func() (err error) {
		result, err = admit(ctx, job, options, account, r.size)
		return err
	})
	stored := sink.stored()
	meta := r.State().Meta
	if meta != nil {
		stored += meta.TextBytes() // Until now, a file's reader has answered for it.
	}
	r.size.change(func(p *parts) { p.running, p.backlog, p.stored = 0, 0, stored })
	r.update(func(s *State) {
		s.Result, s.Err = result, err
		if err == nil {
			s.Events, s.At, s.Share, s.Loads = r.Len(), sink.at, 1, meter.Samples
		}
	})
	close(r.over)
}

// A storeSink is the last of a kept run's own sinks: it stores the events, and then makes them known.
type storeSink struct {
	kept           *Run
	meter          *load.Meter
	threads, steps int
	at             trace.Time
	// Sizing the index visits every lane, so it waits for as many events.
	unsized int
}

func (p *storeSink) Describe(meta *trace.Meta) {
	p.threads, p.steps = entriesOf(meta)
	p.kept.update(func(s *State) { s.Meta = meta })
	p.resize()
}

func (p *storeSink) Write(events []trace.Event) error {
	last := events[len(events)-1]
	p.kept.append(events)
	p.at = last.At
	p.unsized += len(events)
	if p.unsized > 8*p.threads {
		p.unsized = 0
		p.resize()
	}
	if last.Kind != trace.End {
		p.kept.update(func(s *State) { s.Events, s.At, s.Loads = s.Events+int64(len(events)), last.At, p.meter.Samples })
	}
	return nil
}

func (p *storeSink) resize() {
	stored := p.stored()
	p.kept.size.change(func(size *parts) { size.running, size.stored = runningBytesOf(p.threads), stored })
}

func (p *storeSink) stored() int64 {
	const perCore = 8
	size := keptBytes + int64(p.threads*keptThreadBytes+p.steps*keptStepBytes) + p.kept.bytes + p.kept.Index.Bytes()
	samples := p.meter.Samples
	if len(samples) > 0 {
		size += int64(len(samples) * len(samples[0].Cores) * perCore)
	}
	return size
}

func (r *Run) update(change func(*State)) {
	r.stateMu.Lock()
	defer r.stateMu.Unlock()
	change(&r.state)
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// State returns how far the run has got.
func (r *Run) State() State {
	r.stateMu.Lock()
	defer r.stateMu.Unlock()
	return r.state
}

// Watch returns the state, and a channel that is closed when there is a newer one.
func (r *Run) Watch() (State, <-chan struct{}) {
	r.stateMu.Lock()
	defer r.stateMu.Unlock()
	if r.changed == nil {
		r.changed = make(chan struct{})
	}
	return r.state, r.changed
}

// Over is closed once the state is the last.
func (r *Run) Over() <-chan struct{} { return r.over }

// Wait returns the last state, once the run is over.
func (r *Run) Wait(ctx context.Context) (State, error) {
	select {
	case <-r.over:
		state := r.State()
		return state, state.Err
	case <-ctx.Done():
		return State{}, context.Cause(ctx)
	}
}

// Replay writes the run so far to a sink, which works on a second goroutine while this one decodes.
func (r *Run) Replay(sink trace.Sink) error {
	state := r.State()
	if state.Meta == nil {
		return errors.New("the run has not started")
	}
	pipe := trace.StartPipe([]trace.Sink{sink})
	pipe.Describe(state.Meta)
	for from := int64(0); from < state.Events; from += replayEvents {
		n := min(replayEvents, state.Events-from)
		fill := func(buffer []trace.Event) []trace.Event {
			buffer = slices.Grow(buffer, int(n))[:n]
			return buffer[:r.Read(from, buffer)]
		}
		if pipe.Fill(fill) != nil {
			break
		}
	}
	return pipe.Close()
}

// A store is a kept run as an analysis.Store.
type store struct{ *Run }

func (s store) Meta() *trace.Meta { return s.State().Meta }

// Explain lends the run's Explainer for a question about a time. The first about a
// late one reads the whole run, so that gives way to others, and the run is charged for what it keeps.
func (r *Run) Explain(slot *Slot, at trace.Time, ask func(*analysis.Explainer)) error {
	charge := func() { r.size.change(func(p *parts) { p.explained = r.explainer.Bytes() }) }
	err := r.explainer.ReadUpTo(at, func() error {
		charge()
		return slot.Yield()
	})
	if err == nil {
		ask(r.explainer)
		charge()
	}
	return err
}

// Attached returns the run's one T, which build makes on first use. It lets a
// view keep what it derives from a run for exactly as long as the run is kept.
func Attached[T any](r *Run, build func() T) T {
	get, _ := r.attached.LoadOrStore((*T)(nil), sync.OnceValue(build))
	return get.(func() T)()
}
