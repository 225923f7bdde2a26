package remedy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"gilscope/internal/words"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
)

// A proposer lists the fixes that apply to one experiment.
type proposer struct {
	*derive.Derived
	trials []trial
}

func propose(d *derive.Derived, focus int) []trial {
	p := &proposer{Derived: d}
	p.intervals()
	p.releases()
	holders := p.holders()
	for _, i := range holders {
		if !d.Roles[i].PerRequest {
			p.process(i)
		}
	}
	if len(holders) > 0 {
		p.offload(holders[0])
		p.subinterpreter(holders[0])
	}
	for i, role := range d.Roles {
		if i == focus || role.Name == d.Roles[focus].Source || slices.Contains(holders, i) {
			p.counts(i)
		}
	}
	p.pin()
	p.freeThreading()
	return p.trials
}

// add proposes a fix, and returns a copy of the experiment to make it in.
func (p *proposer) add(id string, title, change words.Message, code string) *spec.Experiment {
	e := clone(p.Experiment)
	p.trials = append(p.trials, trial{Fix: Fix{ID: id, Title: title, Change: change, Code: code, Experiment: e}})
	return e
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

// holders lists the few threads that keep a shared GIL longest, the worst first.
func (p *proposer) holders() (found []int) {
	held := func(i int) float64 { return p.Match.Threads[i].Holding.Recorded }
	for i, t := range p.Experiment.Threads {
		shares := t.Count > 1 || slices.ContainsFunc(p.Experiment.Threads, func(other spec.Thread) bool {
			return other.Name != t.Name && other.Process == t.Process && other.Interpreter == t.Interpreter
		})
		if held(i) >= 0.05 && !t.Process.Own && shares {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(held(b), held(a)) })
	return found[:min(len(found), 3)]
}

func (p *proposer) intervals() {
	now := p.Experiment.CheckInterval
	if p.Experiment.Profile() == spec.Python27 {
		for _, ticks := range []int{max(now/10, 1), min(max(now, 1), 1_000_000) * 100} {
			if ticks == now {
				continue
			}
			p.add(fmt.Sprint("interval=", ticks), words.New("remedy.check_interval", int64(ticks)),
				words.New("remedy.call_at_start"), fmt.Sprintf("sys.setcheckinterval(%d)", ticks)).CheckInterval = ticks
		}
		return
	}
	for _, interval := range []time.Duration{100 * time.Microsecond, time.Millisecond, 5 * time.Millisecond, 50 * time.Millisecond} {
		if spec.Duration(interval) == p.Experiment.SwitchInterval {
			continue
		}
		p.add("interval="+spec.Duration(interval).String(),
			words.New("remedy.switch_interval", words.FormatSeconds(interval.Seconds())),
			words.New("remedy.call_at_start"),
			fmt.Sprintf("sys.setswitchinterval(%s)", strconv.FormatFloat(interval.Seconds(), 'f', -1, 64))).SwitchInterval = spec.Duration(interval)
	}
}

// releases proposes the C calls that keep the GIL for longest.
func (p *proposer) releases() {
	placeOf := func(path string, t *spec.Thread, s *spec.Step) string {
		if s.Native == nil || s.GIL == spec.Releases {
			return ""
		}
		return cmp.Or(p.Places[path], t.Name)
	}
	lengths := map[string]spec.Duration{}
	p.Experiment.Walk(func(path string, t *spec.Thread, s *spec.Step) {
		place := placeOf(path, t, s)
		if place != "" {
			lengths[place] = max(lengths[place], s.Native.A)
		}
	})
	places := slices.Sorted(maps.Keys(lengths))
	slices.SortStableFunc(places, func(a, b string) int { return cmp.Compare(lengths[b], lengths[a]) })
	for _, place := range places[:min(len(places), 3)] {
		p.add("release="+place, words.New("remedy.release", place),
			words.New("remedy.release_how", words.FormatSeconds(time.Duration(lengths[place]).Seconds())),
			"Py_BEGIN_ALLOW_THREADS … Py_END_ALLOW_THREADS",
		).Walk(func(path string, t *spec.Thread, s *spec.Step) {
			if placeOf(path, t, s) == place {
				s.GIL = spec.Releases
			}
		})
	}
}

func (p *proposer) process(i int) {
	name := p.Roles[i].Name
	title := words.New("remedy.process", name)
	if p.Experiment.Threads[i].Count > 1 {
		title = words.New("remedy.processes", name)
	}
	e := p.add("process="+name, title,
		words.New("remedy.process_how"),
		"multiprocessing.Process(target=…)")
	e.Threads[i].Process, e.Threads[i].Interpreter = spec.Placement{Own: true}, spec.Placement{}
}

func (p *proposer) subinterpreter(i int) {
	name, behaviour := p.Roles[i].Name, p.Experiment.Behaviour()
	if behaviour.Design == spec.TimedLock && behaviour.Subinterpreters == spec.OwnGIL && !p.Roles[i].PerRequest {
		p.add("interpreter="+name, words.New("remedy.subinterpreter", name),
			words.New("remedy.subinterpreter_how"),
			"InterpreterPoolExecutor()").Threads[i].Interpreter = spec.Placement{Own: true}
	}
}

// offload leaves threads that also serve I/O where they are, and sends away only their longest piece of work.
func (p *proposer) offload(i int) {
	const worthSending = spec.Duration(time.Millisecond)
	name, longest, at := p.Roles[i].Name, worthSending, ""
	p.Experiment.Walk(func(path string, t *spec.Thread, s *spec.Step) {
		amount := cmp.Or(s.Python, s.Native)
		if t.Name == name && amount != nil && s.GIL != spec.Releases && amount.A > longest {
			longest, at = amount.A, path
		}
	})
	pool := name + " (pool)"
	if at == "" || p.Roles[i].Pace == derive.Computing || slices.ContainsFunc(p.Roles, func(r derive.Role) bool { return r.Name == pool }) {
		return
	}
	e := p.add("offload="+name, words.New("remedy.offload", name),
		words.New("remedy.offload_how", words.FormatSeconds(time.Duration(longest).Seconds())),
		"process_pool.submit(work, …).result()")
	var work spec.Step
	e.Walk(func(path string, _ *spec.Thread, s *spec.Step) {
		if path == at {
			work, *s = *s, spec.Step{Submit: pool}
		}
	})
	e.Threads = append(e.Threads, spec.Thread{
		Name: pool, Count: min(e.Cores, e.Threads[i].Count), Priority: spec.Normal, Process: spec.Placement{Own: true}, Daemon: true,
		Steps: []spec.Step{{Repeat: new(spec.Forever), Steps: []spec.Step{{Get: pool, Steps: []spec.Step{work}}}}},
	})
}

// counts changes the size of a pool. Threads that stand for timers or connections are not one.
func (p *proposer) counts(i int) {
	role, now := p.Roles[i], p.Experiment.Threads[i].Count
	if role.PerRequest || role.Pace == derive.Timed || now == 1 && role.Pace != derive.Fed && role.Pace != derive.Open {
		return
	}
	for _, count := range slices.Compact([]int{1, max(1, now/2), 2 * now}) {
		if count == now || len(p.Experiment.Layout().Members)+count > spec.MaxThreads/2 {
			continue
		}
		e := p.add(fmt.Sprintf("threads=%d:%s", count, role.Name),
			words.New("remedy.resize", int64(count), role.Name, int64(now)),
			words.New("remedy.resize_how"),
			fmt.Sprintf("ThreadPoolExecutor(max_workers=%d)", count))
		t := &e.Threads[i]
		t.Count = count
		loop := &t.Steps[len(t.Steps)-1]
		if *loop.Repeat != spec.Forever {
			loop.Repeat = new(max(1, *loop.Repeat*spec.Count(now)/spec.Count(count)))
		}
	}
}

func (p *proposer) pin() {
	if p.Experiment.Cores > 1 {
		p.add("pin", words.New("remedy.pin"),
			words.New("remedy.pin_how"),
			"taskset -c 0 python …").Cores = 1
	}
}

// sharingSlowdown is how many times as long bytecode takes without a GIL when
// threads keep using the same objects. docs/guides/predict.md has the measurement.
const sharingSlowdown = 9

func (p *proposer) freeThreading() {
	e := p.add("free-threading", words.New("remedy.free_threading"),
		words.New("remedy.free_threading_how"),
		"python3.14t …")
	e.Python = string(spec.Python314t)
	e.SwitchInterval, e.CheckInterval = spec.UsualSwitchInterval, spec.UsualCheckInterval
	worst := clone(e)
	worst.Walk(func(_ string, _ *spec.Thread, s *spec.Step) {
		a := s.Python
		if a != nil {
			s.Python = &spec.Amount{Shape: a.Shape, A: a.A * sharingSlowdown, B: a.B * sharingSlowdown}
		}
	})
	p.trials[len(p.trials)-1].worst = worst
}
