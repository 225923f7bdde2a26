package remedy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
)

// Variant returns the derived experiment with the change that an id names, whether or not that is advised.
// It returns nil if the model cannot play that change.
func (s *Subject) Variant(id string) *spec.Experiment {
	if s.Derived == nil {
		return nil
	}
	v := variant{s.Derived, clone(s.Derived.Experiment)}
	kind, target, _ := strings.Cut(id, "=")
	if !v.change(strings.ToLower(kind), target) {
		return nil
	}
	checked, err := v.e.Check()
	if err != nil {
		return nil
	}
	return checked
}

// clone copies threads and steps. Their amounts stay shared, so replace one rather than change it.
func clone(e *spec.Experiment) *spec.Experiment {
	own := *e
	own.Threads = slices.Clone(e.Threads)
	for i := range own.Threads {
		own.Threads[i].Steps = slices.Clone(own.Threads[i].Steps)
	}
	own.Walk(func(_ string, _ *spec.Thread, s *spec.Step) { s.Steps = slices.Clone(s.Steps) })
	return &own
}

// A variant is a copy of a derived experiment. Each change reports whether it could be made.
type variant struct {
	*derive.Derived
	e *spec.Experiment
}

func (v variant) change(kind, target string) bool {
	switch kind {
	case "interval":
		return v.interval(target)
	case "release":
		return v.release(target)
	case "threads":
		count, name, _ := strings.Cut(target, ":")
		return v.resize(v.thread(name), count)
	case "pin":
		v.e.Cores = 1
		return true
	case "free-threading":
		v.e.Python, v.e.SwitchInterval, v.e.CheckInterval = string(spec.Python314t), spec.UsualSwitchInterval, spec.UsualCheckInterval
		return true
	}
	t := v.thread(target)
	switch {
	case t == nil:
		return false
	case kind == "process":
		t.Process, t.Interpreter = spec.Placement{Own: true}, spec.Placement{}
	case kind == "interpreter":
		t.Interpreter = spec.Placement{Own: true}
	default:
		return kind == "offload" && v.offload(t)
	}
	return true
}

func (v variant) thread(name string) *spec.Thread {
	i := slices.IndexFunc(v.e.Threads, func(t spec.Thread) bool { return strings.EqualFold(t.Name, name) })
	if i < 0 {
		return nil
	}
	return &v.e.Threads[i]
}

func (v variant) interval(length string) bool {
	if v.e.Profile() == spec.Python27 {
		ticks, err := strconv.Atoi(length)
		v.e.CheckInterval = ticks
		return err == nil
	}
	interval, err := time.ParseDuration(strings.ToLower(length))
	v.e.SwitchInterval = spec.Duration(interval)
	return err == nil
}

// release lets go of the GIL in the C calls of one place or, where they have none, of one thread.
func (v variant) release(place string) (found bool) {
	v.e.Walk(func(path string, t *spec.Thread, s *spec.Step) {
		if s.Native != nil && s.GIL != spec.Releases && strings.EqualFold(cmp.Or(v.Places[path], t.Name), place) {
			s.GIL, found = spec.Releases, true
		}
	})
	return found
}

// offload leaves threads where they are, and sends away only their longest piece of work.
func (v variant) offload(from *spec.Thread) bool {
	var longest *spec.Step
	length := spec.Duration(time.Millisecond)
	v.e.Walk(func(_ string, t *spec.Thread, s *spec.Step) {
		amount := cmp.Or(s.Python, s.Native)
		if t.Name == from.Name && amount != nil && s.GIL != spec.Releases && amount.A > length {
			longest, length = s, amount.A
		}
	})
	if longest == nil {
		return false
	}
	pool, work := from.Name+" (pool)", *longest
	*longest = spec.Step{Submit: pool}
	v.e.Threads = append(v.e.Threads, spec.Thread{
		Name: pool, Count: min(v.e.Cores, from.Count), Priority: spec.Normal, Process: spec.Placement{Own: true}, Daemon: true,
		Steps: []spec.Step{{Repeat: new(spec.Forever), Steps: []spec.Step{{Get: pool, Steps: []spec.Step{work}}}}},
	})
	return true
}

// resize shares the same work among another number of threads.
func (v variant) resize(t *spec.Thread, size string) bool {
	count, err := strconv.Atoi(size)
	if t == nil || err != nil || count < 1 {
		return false
	}
	loop := &t.Steps[len(t.Steps)-1]
	if *loop.Repeat != spec.Forever {
		loop.Repeat = new(max(1, *loop.Repeat*spec.Count(t.Count)/spec.Count(count)))
	}
	t.Count = count
	return true
}
