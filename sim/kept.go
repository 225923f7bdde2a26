package sim

import (
	"context"
	"errors"
	"slices"
	"sync"

	"gilscope/internal/load"
	"gilscope/internal/panics"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

const replayEvents = 4 * blockEvents

// A Kept is a run in memory. All of it can be read while it is computed.
type Kept struct {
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
	Result *Result
	Err    error
}

// Over reports whether the state is the last.
func (s State) Over() bool { return s.Result != nil || s.Err != nil }

// Keep runs a job to its end, in memory.
func Keep(ctx context.Context, job Job, options Options) (*Kept, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	k := newKept("", job, &footprint{limit: options.Budget.Bytes, stop: stop})
	k.compute(ctx, job, options)
	return k, k.State().Err
}

func newKept(id string, job Job, size *footprint) *Kept {
	k := &Kept{ID: id, Experiment: job.Experiment, Index: tile.NewIndex(), size: size, over: make(chan struct{})}
	k.explainer = analysis.NewExplainer(store{k})
	return k
}

func (k *Kept) compute(ctx context.Context, job Job, options Options) {
	var length trace.Time
	if job.Experiment != nil {
		length = trace.Time(job.Experiment.Duration)
	}
	meter := load.NewMeter(length)
	keeper := &keeper{kept: k, meter: meter}
	progress := options.Progress
	options.Progress = func(share float64) {
		k.update(func(s *State) { s.Share = share })
		if progress != nil {
			progress(share)
		}
	}
	options.OnFinding = func(f analysis.Finding) {
		k.update(func(s *State) { s.Findings = append(s.Findings, f) })
	}
	options.Sinks = append([]trace.Sink{k.Index, meter, keeper}, options.Sinks...)

	var result *Result
	err := panics.Catch(func() (err error) {
		result, err = run(ctx, job, options, k.size)
		return err
	})
	stored := keeper.stored()
	if meta := k.State().Meta; meta != nil {
		stored += meta.TextBytes() // Until now, a file's reader has answered for it.
	}
	k.size.change(func(p *parts) { p.running, p.backlog, p.stored = 0, 0, stored })
	k.update(func(s *State) {
		if s.Result, s.Err = result, err; err == nil {
			s.Events, s.At, s.Share, s.Loads = k.Len(), keeper.at, 1, meter.Samples
		}
	})
	close(k.over)
}

// A keeper is the last of a kept run's own sinks: it stores the events, and then makes them known.
type keeper struct {
	kept           *Kept
	meter          *load.Meter
	threads, steps int
	at             trace.Time
	// Sizing the index visits every lane, so it waits for as many events.
	unsized int
}

func (p *keeper) Describe(meta *trace.Meta) {
	p.threads, p.steps = entriesOf(meta)
	p.kept.update(func(s *State) { s.Meta = meta })
	p.resize()
}

func (p *keeper) Write(events []trace.Event) error {
	last := events[len(events)-1]
	p.kept.append(events)
	p.at = last.At
	if p.unsized += len(events); p.unsized > 8*p.threads {
		p.unsized = 0
		p.resize()
	}
	if last.Kind != trace.End {
		p.kept.update(func(s *State) { s.Events, s.At, s.Loads = s.Events+int64(len(events)), last.At, p.meter.Samples })
	}
	return nil
}

func (p *keeper) resize() {
	stored := p.stored()
	p.kept.size.change(func(size *parts) { size.running, size.stored = runningBytesOf(p.threads), stored })
}

func (p *keeper) stored() int64 {
	const perCore = 8
	size := keptBytes + int64(p.threads*keptThreadBytes+p.steps*keptStepBytes) + p.kept.bytes + p.kept.Index.Bytes()
	if samples := p.meter.Samples; len(samples) > 0 {
		size += int64(len(samples) * len(samples[0].Cores) * perCore)
	}
	return size
}

func (k *Kept) update(change func(*State)) {
	k.stateMu.Lock()
	defer k.stateMu.Unlock()
	change(&k.state)
	if k.changed != nil {
		close(k.changed)
		k.changed = nil
	}
}

// State returns how far the run has got.
func (k *Kept) State() State {
	k.stateMu.Lock()
	defer k.stateMu.Unlock()
	return k.state
}

// Watch returns the state, and a channel that is closed when there is a newer one.
func (k *Kept) Watch() (State, <-chan struct{}) {
	k.stateMu.Lock()
	defer k.stateMu.Unlock()
	if k.changed == nil {
		k.changed = make(chan struct{})
	}
	return k.state, k.changed
}

// Over is closed once the state is the last.
func (k *Kept) Over() <-chan struct{} { return k.over }

// Wait returns the last state, once the run is over.
func (k *Kept) Wait(ctx context.Context) (State, error) {
	select {
	case <-k.over:
		state := k.State()
		return state, state.Err
	case <-ctx.Done():
		return State{}, context.Cause(ctx)
	}
}

// Replay writes the run so far to a sink, which works on a second goroutine while this one decodes.
func (k *Kept) Replay(sink trace.Sink) error {
	state := k.State()
	if state.Meta == nil {
		return errors.New("the run has not started")
	}
	relay := startRelay([]trace.Sink{sink})
	relay.Describe(state.Meta)
	for from := int64(0); from < state.Events; from += replayEvents {
		n := min(replayEvents, state.Events-from)
		fill := func(buffer []trace.Event) []trace.Event {
			buffer = slices.Grow(buffer, int(n))[:n]
			return buffer[:k.Read(from, buffer)]
		}
		if relay.pass(fill) != nil {
			break
		}
	}
	return relay.close()
}

// A store is a kept run as an analysis.Store.
type store struct{ *Kept }

func (s store) Meta() *trace.Meta { return s.State().Meta }

// Explain lends the run's Explainer for a question about a time. The first about a
// late one reads the whole run, so that gives way to others, and the run is charged for what it keeps.
func (k *Kept) Explain(turn *Turn, at trace.Time, ask func(*analysis.Explainer)) error {
	charge := func() { k.size.change(func(p *parts) { p.explained = k.explainer.Bytes() }) }
	err := k.explainer.ReadUpTo(at, func() error {
		charge()
		return turn.Yield()
	})
	if err == nil {
		ask(k.explainer)
		charge()
	}
	return err
}

// Attached returns the run's one T, which build makes on first use. It lets a
// view keep what it derives from a run for exactly as long as the run is kept.
func Attached[T any](k *Kept, build func() T) T {
	get, _ := k.attached.LoadOrStore((*T)(nil), sync.OnceValue(build))
	return get.(func() T)()
}
