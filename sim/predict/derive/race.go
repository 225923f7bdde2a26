package derive

import (
	"context"
	"math"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A brief system call starts a race: the caller comes back for the GIL while the
// waiter that it woke gets up. Losing costs a whole interval, and the outcome
// turns on where the kernel puts the waiter, which the model cannot know. So such
// a call gets the length at which it loses as often as it was recorded to.

// enoughRaces is the fewest at one stop that say anything.
const enoughRaces = 20

func (s *stop) races() bool { return s.contested >= enoughRaces && s.computed.mean() < float64(brief) }

// briefCall writes a short system call.
func (w *writer) briefCall(s *stop) spec.Step {
	waking, response := w.machine.UsualWake() // the model adds the first
	length := max(min(s.computed.mean(), float64(brief))-float64(waking), float64(trace.Microsecond))
	if s.calm.count >= 5 {
		length = min(s.calm.mean(), s.computed.mean())
	}
	if !s.races() || w.headStart == 0 {
		return w.releasing(fixed(length), s)
	}
	latency, jitter := w.headStart*float64(response), float64(w.machine.JitterPerMille())/1000
	lost := s.overtaken / s.contested
	switch {
	case lost > 0.95:
		length = max(length, (1+jitter)*latency)
	case lost > 0.4: // the model's own spread of the latency decides
		length = (1 - jitter + 2*jitter*lost) * latency
	case lost > 0.03:
		return w.releasing(&spec.Amount{Shape: spec.Exponential, A: rounded(-latency / math.Log(lost))}, s)
	default:
		length = min(length, latency/4)
	}
	return w.releasing(fixed(length), s)
}

// lostRaces is the share of their races that the threads lost.
func lostRaces(profiles []*profile) (share float64, raced bool) {
	var lost, all float64
	for _, p := range profiles {
		lost += p.sum(func(s *stop) float64 { return s.ifRaces(s.overtaken) })
		all += p.sum(func(s *stop) float64 { return s.ifRaces(s.contested) })
	}
	return lost / max(all, 1), all > 0
}

func (s *stop) ifRaces(count float64) float64 {
	if s.races() {
		return count
	}
	return 0
}

// fitRaces finds the head start by bisection, watching each replay as the recording was watched.
func (d *draft) fitRaces(ctx context.Context) error {
	var recorded []*profile
	for _, r := range d.roles {
		recorded = append(recorded, r.profile)
	}
	wanted, raced := lostRaces(recorded)
	if !raced || d.structure.meta.Origin == trace.Simulated || d.structure.meta.UsableCores == 1 {
		return nil
	}
	d.headStart = 0.75
	for step := d.headStart / 2; step > 0.02; step /= 2 {
		derived, err := d.write()
		if err != nil {
			return err
		}
		watcher := NewObserver()
		if err := d.simulate(ctx, derived.Experiment, model.Options{MaxEvents: enoughEvents, MaxSteps: mostSteps}, watcher); err != nil {
			return err
		}
		if got, raced := lostRaces(watcher.profiles); got > wanted || !raced {
			d.headStart -= step
		} else {
			d.headStart += step
		}
	}
	return nil
}
