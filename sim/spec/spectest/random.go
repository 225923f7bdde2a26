package spectest

import (
	"fmt"
	"math/rand/v2"
	"time"

	"gilscope/sim/spec"
)

// Random returns a small valid experiment, the same for the same seed. Over a
// few hundred seeds every step, option and profile turns up. Some of the runs
// deadlock, and none lasts longer than a fraction of a simulated second.
func Random(seed int64) *spec.Experiment {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	e, err := g.experiment(seed).Check()
	if err != nil {
		panic(fmt.Sprintf("spectest: seed %d: %v", seed, err))
	}
	return e
}

type generator struct {
	*rand.Rand
	timed bool // the run has a duration, so steps may be endless
}

// A scope is what surrounds a step.
type scope struct {
	depth   int
	inTask  bool
	noAwait bool
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) micros(least, most int) spec.Duration {
	return spec.Duration(least+g.IntN(most-least+1)) * spec.Duration(time.Microsecond)
}

func (g generator) experiment(seed int64) *spec.Experiment {
	g.timed = g.oneIn(2)
	e := &spec.Experiment{
		Format:         spec.Format,
		Python:         string(pick(g, append(spec.Profiles(), spec.Python27, spec.Python27)...)), // the one with ticks
		Machine:        pick(g, "linux", "linux", "mac-2009"),
		Cores:          pick(g, 1, 2, 2, 3, 8),
		SwitchInterval: pick(g, g.micros(20, 500), g.micros(5000, 5000)),
		CheckInterval:  pick(g, 100, 100, 10, 1000),
		Seed:           seed & spec.MaxInteger,
		Counters:       map[string]int64{"total": g.Int64N(3) * 50},
	}
	if g.timed {
		e.Duration = g.micros(2000, 30000)
	}
	for i := range 1 + g.IntN(3) {
		e.Threads = append(e.Threads, g.thread(i, e.Cores))
	}
	first := &e.Threads[0]
	last := len(e.Threads) - 1
	if last > 0 && g.oneIn(3) {
		join := spec.Step{Join: e.Threads[last].Name, Timeout: pick(g, 0, g.micros(500, 3000))}
		first.Count, first.Main = 1, true
		first.Steps = append(append([]spec.Step{{Start: join.Join}}, first.Steps...), join)
	}
	if g.oneIn(2) {
		e.Queues = map[string]int{"jobs": 1 + g.IntN(3)}
	}
	if g.oneIn(3) {
		e.Arrivals = []spec.Arrival{
			{Queue: pick(g, "jobs", "calls"), Rate: 100 + g.IntN(3000), Steady: g.oneIn(2), Deadline: pick(g, 0, g.micros(100, 5000))},
		}
	}
	if g.oneIn(4) {
		e.Signals = []spec.Signal{{At: g.micros(0, 5000), Ends: g.oneIn(2)}}
	}
	e.Threads = append(e.Threads, g.peers(e)...)
	if g.oneIn(8) {
		e.CPUQuota, e.CPUPeriod = pick[spec.Millicores](g, 200, 500, 1500), pick(g, 0, g.micros(1000, 5000))
	}
	return e
}

func (g generator) thread(index, cores int) spec.Thread {
	thread := spec.Thread{
		Name:     pick(g, "worker", "线程", `<a "b">`) + fmt.Sprint(index),
		Count:    pick(g, 1, 1, 2, 3),
		Priority: pick(g, spec.Low, spec.Normal, spec.Normal, spec.High),
		Steps:    g.steps(scope{}),
	}
	if index > 0 {
		var main spec.Placement
		thread.Process = pick(g, main, main, main, main, spec.Placement{Own: true}, spec.Placement{Name: "pool"})
		thread.Interpreter = pick(g, main, main, main, main, spec.Placement{Own: true}, spec.Placement{Name: "sub"})
		thread.Daemon = g.oneIn(6)
	}
	if g.oneIn(5) {
		thread.Affinity = []int{g.IntN(cores), g.IntN(cores)}
	}
	if g.timed && g.oneIn(2) {
		thread.Steps = []spec.Step{
			{Repeat: new(spec.Forever), Steps: append(thread.Steps, spec.Step{Python: &spec.Amount{A: g.micros(20, 200)}})},
		}
	} else if g.timed && g.oneIn(4) {
		endless := &spec.Amount{Shape: spec.Endless}
		thread.Steps = append(thread.Steps, pick(g, spec.Step{Python: endless}, spec.Step{Countdown: new(spec.Forever)},
			spec.Step{Native: endless, GIL: g.gilUse()}, spec.Step{Sleep: endless}))
	}
	return thread
}

// peers returns daemons that serve the queues and the socket that the experiment uses.
func (g generator) peers(e *spec.Experiment) []spec.Thread {
	used := map[string]bool{}
	e.Walk(func(_ string, _ *spec.Thread, step *spec.Step) {
		_, target := step.Kind()
		used[target] = true
	})
	for _, arrival := range e.Arrivals {
		used[arrival.Queue] = true
	}
	var peers []spec.Thread
	add := func(name string, steps ...spec.Step) {
		loop := []spec.Step{{Repeat: new(spec.Forever), Steps: steps}}
		peers = append(peers, spec.Thread{Name: name, Count: 1 + g.IntN(2), Priority: spec.Normal, Daemon: true, Steps: loop})
	}
	if used["jobs"] {
		add("pool", spec.Step{Get: "jobs", Steps: []spec.Step{{Python: g.amount()}, {Increment: "served"}}})
	}
	if used["calls"] {
		add("loop", spec.Step{Serve: "calls", Steps: []spec.Step{{IO: g.amount()}, {Python: g.amount()}}})
	}
	if used["ping"] {
		add("echo", spec.Step{Recv: "ping"}, spec.Step{Send: "pong"})
		peers[len(peers)-1].Process.Own = g.oneIn(2)
	}
	return peers
}

func (g generator) amount() *spec.Amount {
	a := g.micros(1, 400)
	return pick(g, &spec.Amount{A: a}, &spec.Amount{A: a}, &spec.Amount{A: 8 * a},
		&spec.Amount{Shape: spec.Uniform, A: a, B: 3 * a}, &spec.Amount{Shape: spec.Exponential, A: a},
		&spec.Amount{Shape: spec.Gaussian, A: a, B: a / 2}, &spec.Amount{Shape: spec.LogNormal, A: a, B: 4 * a})
}

func (g generator) gilUse() spec.GILUse { return pick(g, "", spec.Holds, spec.Releases, spec.Releases) }

func (g generator) count(most int64) *spec.Count { return new(spec.Count(1 + g.Int64N(most))) }

func (g generator) steps(around scope) []spec.Step {
	var steps []spec.Step
	for n := 1 + g.IntN(3); len(steps) < n; {
		if around.depth < 2 && g.oneIn(2) {
			steps = append(steps, g.block(around))
		} else {
			steps = append(steps, g.simple(around)...)
		}
	}
	return steps
}

// simple returns steps with none inside them, or nothing if its choice is not allowed here.
func (g generator) simple(around scope) []spec.Step {
	choice := g.IntN(13)
	switch {
	case choice < 8:
		return []spec.Step{pick(g,
			spec.Step{Python: g.amount()},
			spec.Step{Countdown: g.count(20000)},
			spec.Step{Native: g.amount(), GIL: g.gilUse(), Blocks: g.oneIn(3)},
			spec.Step{Increment: "total", By: pick[int64](g, 0, 0, -1, 5)},
			spec.Step{Reference: "shared"},
			spec.Step{Allocate: g.count(1500), Fate: pick(g, "", spec.Freed, spec.Cycle, spec.Kept)},
			spec.Step{Bytecode: pick(g, "total += 1", "z = (x + y) * 10", "total = total - x // 2"), Locals: map[string]int64{"x": 3, "y": 4}},
			spec.Step{Put: "calls"},
		)}
	case around.noAwait:
		return nil
	case choice < 11:
		return []spec.Step{
			pick(g, spec.Step{IO: g.amount()}, spec.Step{Sleep: g.amount()}, spec.Step{Sleep: &spec.Amount{}}, spec.Step{Submit: "calls"}),
		}
	case around.inTask:
		return nil
	case choice == 11:
		return []spec.Step{pick(g, spec.Step{Put: "jobs"}, spec.Step{Submit: "jobs"})}
	}
	return []spec.Step{{Send: "ping"}, {Recv: "pong"}}
}

// block returns a step with steps inside it.
func (g generator) block(around scope) spec.Step {
	choices := []spec.Step{
		{Repeat: g.count(6)},
		{Sometimes: spec.Share(1 + g.Int64N(int64(spec.Whole)))},
		{Lock: pick(g, "a", "b")},
		{Mutex: "m", GIL: g.gilUse()},
		{Native: g.amount(), GIL: g.gilUse(), Blocks: g.oneIn(4), Callbacks: 1 + g.Int64N(3)},
		{Increment: "total"},
		{Reference: "shared"},
	}
	if !around.noAwait {
		choices = append(choices, spec.Step{Repeat: g.count(4), Every: g.micros(100, 2000), Deadline: pick(g, 0, g.micros(50, 1000))})
	}
	if !around.inTask {
		choices = append(choices, spec.Step{Tasks: g.count(4)})
	}
	step := pick(g, choices...)
	step.Steps = g.steps(scope{
		depth:   around.depth + 1,
		inTask:  around.inTask || step.Tasks != nil,
		noAwait: around.noAwait || around.inTask && (step.Lock != "" || step.Mutex != "" || step.Native != nil),
	})
	return step
}
