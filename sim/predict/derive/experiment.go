package derive

import (
	"errors"
	"math"
	"slices"

	"gilscope/sim/spec"
	"gilscope/trace"
)

func (d *draft) write() (*Derived, error) {
	e, notes := d.settings()
	derived := &Derived{Places: map[string]string{}, Notes: notes}
	places := map[*spec.Amount]string{}
	endless := d.chooseEnds()
	for _, r := range d.roles {
		w := writer{structure: d.structure, role: r, machine: e.MachineProfile(), places: places, Experiment: e, blocking: r.blockingShare()}
		e.Threads = append(e.Threads, d.thread(&w, endless))
		derived.Roles = append(derived.Roles, r.describe())
		if r.pace == Open {
			e.Arrivals = append(e.Arrivals, spec.Arrival{
				Queue: r.queue(), Rate: min(max(1, int(toDigits(math.Round(1e9/r.period), 3))), spec.MaxRate),
			})
		}
	}
	if endless {
		length := d.to - d.from
		if !slices.ContainsFunc(d.roles, func(r *role) bool { return r.finite }) {
			length = min(length, longest)
		}
		e.Duration = rounded(float64(length))
	}
	e.Walk(func(path string, _ *spec.Thread, s *spec.Step) {
		for _, amount := range []*spec.Amount{s.Native, s.IO, s.Sleep} {
			place := places[amount]
			if place != "" {
				derived.Places[path] = place
			}
		}
	})
	var err error
	derived.Experiment, err = e.Check()
	if err != nil {
		// Not wrapped, for it is no fault of the input.
		return nil, errors.New("the derived experiment is not valid: " + err.Error())
	}
	return derived, nil
}

// chooseEnds gives a fixed amount of work to threads that ran out of it. Those
// that stopped together were stopped, and go on for the experiment's duration,
// if it is to have one.
func (d *draft) chooseEnds() (endless bool) {
	var lasting []*role
	for _, r := range d.roles {
		leads := r.pace != Fed && r.pace != Open
		r.finite = leads && d.to-r.to > (d.to-d.from)/10
		if !r.finite && (r.pace != Fed || r.inFlight > 0) {
			lasting = append(lasting, r)
		}
	}
	if len(lasting) != 1 || d.timed || len(d.links) > 0 || lasting[0].pace == Open || lasting[0].info.Daemon {
		return true
	}
	lasting[0].finite = true
	return false
}

func (d *draft) thread(w *writer, endless bool) spec.Thread {
	r := w.role
	t := spec.Thread{
		Name: r.name, Count: min(r.count, spec.MaxThreads/len(d.roles)),
		Priority: [...]spec.Priority{spec.Low, spec.Normal, spec.High}[min(max(r.info.Priority, -1), 1)+1],
	}
	if r.transient {
		t.Count = min(r.size, spec.MaxThreads/len(d.roles))
	}
	t.Process, t.Interpreter = d.home(r)
	loop := spec.Step{Repeat: new(spec.Forever), Steps: w.turn()}
	if len(loop.Steps) == 0 {
		loop.Steps = []spec.Step{{Python: fixed(0)}}
	}
	if r.finite {
		loop.Repeat = new(spec.Count(max(1, math.Round(r.turns/float64(t.Count)))))
	}
	late := r.from - d.from
	if late > (d.to-d.from)/6 && r.pace != Fed && r.pace != Open && (r.finite || !endless || d.to-d.from <= longest) {
		t.Steps, r.late = append(t.Steps, spec.Step{Sleep: fixed(float64(late))}), late
	}
	if r.pace == Timed {
		loop.Every = rounded(r.period)
		if t.Count > 1 {
			t.Steps = append(t.Steps, spec.Step{Sleep: &spec.Amount{Shape: spec.Uniform, B: loop.Every}})
		}
	}
	if r.inFlight > 0 {
		first := spec.Step{Put: r.queue()}
		if r.feed.socket() {
			first = spec.Step{Send: r.feed.socketName()}
		}
		t.Steps = append(t.Steps, join([]part{{float64(r.inFlight), []spec.Step{first}}})...)
	}
	t.Steps = append(t.Steps, loop)
	return t
}

func (r *role) blockingShare() float64 {
	offCore := 1.0
	for _, s := range r.stops {
		offCore += s.offCore + s.work.offCore
	}
	return max(0, 1-r.coreWait/offCore)
}

func (r *role) describe() Role {
	described := Role{Name: r.name, Thread: r.info.Name, Group: r.info.Group, Pace: r.pace, PerRequest: r.transient}
	if r.pace == Fed {
		described.Source = r.feed.waker.name
	}
	// A request keeps its first queue's name as it is passed on. A timer starts a new one.
	for at, hops := r, 0; at.pace == Fed && !at.feed.socket() && hops < maxRoles; at, hops = at.feed.waker, hops+1 {
		switch at.feed.waker.pace {
		case Timed:
			described.Series = at.queue()
		case Open:
			described.Series = at.feed.waker.queue()
		default:
		}
	}
	switch r.pace {
	case Timed:
		described.Series = r.name
	case Open:
		described.Series = r.queue()
	case Computing:
		described.Turn = trace.Time(r.busy() / r.turns)
	case Closed:
		first := r.loop[0]
		if first.blocked.total > r.span()/100 {
			described.Pause = trace.Time(first.blocked.total / r.turns)
		}
	default:
	}
	return described
}
