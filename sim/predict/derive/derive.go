// Package derive turns a trace into an experiment that behaves like it.
//
// A recording mixes what a thread does with what was done to it. The Observer
// takes them apart: it drops every wait for the GIL and every forced release,
// and keeps, for each place where a thread lets go of its own accord, the work
// before it and the time away. Those stops, in the order in which they follow
// each other, make the thread's loop.
//
// The rest is structure, which decides whether predictions hold. A recorded wait
// is the thread's own only if nothing else ends it. So each loop's longest wait
// is tested for a clock, for random arrivals and for another thread, and becomes
// a timer, a queue or a lock. The model then works out its length anew.
package derive

import (
	"context"
	"slices"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Derived is an experiment, and how it stands to the trace that it came from.
type Derived struct {
	Experiment *spec.Experiment
	// Roles follows the experiment's Threads.
	Roles []Role
	// Places names the code that a step stands for, by the step's path.
	Places map[string]string
	Match  Match
	// Notes say what was left out or assumed.
	Notes []words.Message
}

// A Role says how one entry of the experiment's threads was understood.
type Role struct {
	Name string
	// Thread is the first of the threads as the trace names it, and Group their group.
	Thread, Group string
	Pace          Pace
	// Source names the role that feeds it, if one does.
	Source string
	// PerRequest threads were started for one request each, and are now a pool.
	PerRequest bool
	// Series is the queue or timer whose latency is the threads' answer time, if a clock or arrivals drive them.
	Series string
	// Pause is how long a closed loop waits between turns, and Turn how much work counts as one for computing threads.
	Pause, Turn trace.Time
}

// A Refusal says why nothing can be predicted from a trace.
type Refusal struct{ words.Message }

func (r Refusal) Error() string { return r.String() }

func refuse(id words.ID, values ...any) error { return Refusal{words.New(id, values...)} }

// What a trace must have.
const (
	shortest = 200 * trace.Millisecond
	// mostLost is in percent of the events.
	mostLost = 2
	// longest caps an experiment whose threads would only go on as before.
	longest = 10 * trace.Second
)

func (o *Observer) check() error {
	switch {
	case o.meta == nil:
		return refuse("derive.empty")
	case o.meta.IsRuby():
		return refuse("derive.ruby")
	case o.meta.Origin == trace.Sampled:
		return refuse("derive.sampled")
	case o.lost*100 > mostLost*(o.events+o.lost):
		return refuse("derive.events_lost", o.lost, o.events+o.lost, mostLost)
	case !slices.ContainsFunc(o.meta.Interpreters, func(in trace.Interpreter) bool { return in.Protocol != trace.NoGIL }):
		return refuse("derive.no_gil")
	}
	return nil
}

// Derive makes the experiment, once the whole trace has been written, and
// replays it. costs are the machine's, if known. It uses the Observer up. If the
// trace will not do, the error is a Refusal.
func (o *Observer) Derive(ctx context.Context, simulate Model, costs map[string]spec.Duration) (*Derived, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	roles, idle, asleep := o.findRoles()
	d := draft{
		Observer: o, structure: &structure{
			meta: o.meta, roles: roles, guessed: !o.namesWaker,
		}, simulate: simulate, costs: costs, idle: idle, from: o.now,
	}
	for _, r := range roles {
		d.from, d.to = min(d.from, r.from), max(d.to, r.to)
	}
	window := max(d.to-d.from, 0)
	switch {
	case len(roles) == 0 && o.now >= shortest:
		return nil, refuse("derive.idle")
	case window < shortest:
		return nil, refuse("derive.too_short", window, shortest)
	default:
		d.timed = o.ending == trace.TimeUp || asleep > 0.7*float64(window)
	}

	d.connect(true)
	i := slices.IndexFunc(d.roles, d.collects)
	if i >= 0 {
		d.idle = append(d.idle, d.roles[i].name)
		d.roles = slices.Delete(d.roles, i, i+1)
		d.connect(true)
	}
	best, err := d.fitClients(ctx)
	if err != nil || best.Match.Good || len(d.links)+len(d.guards) == 0 {
		return best, err
	}
	// Ties that were misread can starve a thread altogether. Fixed waits then say more.
	d.connect(false)
	plain, err := d.try(ctx)
	if err != nil || best.Match.Error < 0.5 || plain.Match.Error > best.Match.Error/2 {
		return best, err
	}
	plain.Match.Good = false
	plain.Notes = append(plain.Notes, words.New("derive.fixed_waits"))
	return plain, nil
}

// A draft is a structure on its way to being an experiment.
type draft struct {
	*Observer
	*structure
	simulate Model
	costs    map[string]spec.Duration
	idle     []string
	from, to trace.Time
	// timed is true if a clock ended the run, rather than the end of its work.
	timed bool
}

// fitClients finds how many requests are under way at once, where that is up to
// clients that wait for their answers, or to a semaphore. No event tells it, so it takes the number
// whose replay matches best.
func (d *draft) fitClients(ctx context.Context) (*Derived, error) {
	var unknowns []*int
	for _, r := range d.roles {
		r.size = max(2*r.count, 8)
		switch {
		case r.inFlight > 0:
			unknowns = append(unknowns, &r.inFlight)
		case r.transient && r.feed != nil && r.feed.waker.pace == Closed:
			r.size = max(1, int(r.sum(func(s *stop) float64 { return s.elapsed })/r.span()))
			unknowns = append(unknowns, &r.size)
		}
		for _, s := range r.loop {
			g := d.guards[s]
			if g != nil && g.pooled {
				unknowns = append(unknowns, &g.permits)
			}
		}
	}
	if err := d.fitRaces(ctx); err != nil {
		return nil, err
	}
	best, err := d.try(ctx)
	for _, n := range unknowns[:min(len(unknowns), 3)] {
		kept := *n
		for misses := 0; misses < 2 && *n < 256 && err == nil; misses++ {
			*n += max(1, *n/3)
			var next *Derived
			next, err = d.try(ctx)
			if err == nil && next.Match.total < 0.9*best.Match.total {
				best, kept, misses = next, *n, -1
			}
		}
		*n = kept
	}
	return best, err
}

func (d *draft) try(ctx context.Context) (*Derived, error) {
	derived, err := d.write()
	if err != nil {
		return nil, err
	}
	figures, err := Replay(ctx, d.simulate, derived.Experiment)
	if err != nil {
		return nil, err
	}
	derived.Match = d.match(figures)
	return derived, nil
}
