package remedy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
	"gilscope/trace/analysis"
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
func (p *proposer) add(id string, title, change analysis.Text, code string) *spec.Experiment {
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
	if now := p.Experiment.CheckInterval; p.Experiment.Profile() == spec.Python27 {
		for _, ticks := range []int{max(now/10, 1), min(max(now, 1), 1_000_000) * 100} {
			if ticks == now {
				continue
			}
			p.add(fmt.Sprint("interval=", ticks), analysis.Say("Set the check interval to {1}", "把检查间隔设为 {1}", int64(ticks)),
				analysis.Say("Call this once, at start-up.", "启动时调用一次即可。"), fmt.Sprintf("sys.setcheckinterval(%d)", ticks)).CheckInterval = ticks
		}
		return
	}
	for _, interval := range []time.Duration{100 * time.Microsecond, time.Millisecond, 5 * time.Millisecond, 50 * time.Millisecond} {
		if spec.Duration(interval) == p.Experiment.SwitchInterval {
			continue
		}
		p.add("interval="+spec.Duration(interval).String(),
			analysis.Say("Set the switch interval to {1}", "把切换间隔设为 {1}", analysis.FormatSeconds(interval.Seconds())),
			analysis.Say("Call this once, at start-up.", "启动时调用一次即可。"),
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
		if place := placeOf(path, t, s); place != "" {
			lengths[place] = max(lengths[place], s.Native.A)
		}
	})
	places := slices.Sorted(maps.Keys(lengths))
	slices.SortStableFunc(places, func(a, b string) int { return cmp.Compare(lengths[b], lengths[a]) })
	for _, place := range places[:min(len(places), 3)] {
		p.add("release="+place, analysis.Say("Release the GIL in the long call of {1}", "在 {1} 的长调用里释放 GIL", place),
			analysis.Say("The call keeps the GIL for about {1}. C code can let go only while it touches no Python object; if the code is not yours, look for a library that does.",
				"这个调用每次占用 GIL 约 {1}。C 代码只有在不碰 Python 对象时才能释放它；如果代码不是你的，可以换一个会释放 GIL 的库。",
				analysis.FormatSeconds(time.Duration(lengths[place]).Seconds())),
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
	title := analysis.Say("Move {1} to a process", "把 {1} 移到进程里", name)
	if p.Experiment.Threads[i].Count > 1 {
		title = analysis.Say("Give each {1} a process", "让每个 {1} 使用单独的进程", name)
	}
	e := p.add("process="+name, title,
		analysis.Say("A process has its own GIL, but shares no objects. Copying large arguments and results costs time that is not counted here.",
			"进程有自己的 GIL，但不共享对象。复制大的参数和结果也要花时间，这里没有计入。"),
		"multiprocessing.Process(target=…)")
	e.Threads[i].Process, e.Threads[i].Interpreter = spec.Home{Own: true}, spec.Home{}
}

func (p *proposer) subinterpreter(i int) {
	name, behaviour := p.Roles[i].Name, p.Experiment.Behaviour()
	if behaviour.Design == spec.TimedLock && behaviour.Subinterpreters == spec.OwnGIL && !p.Roles[i].PerRequest {
		p.add("interpreter="+name, analysis.Say("Move {1} to a subinterpreter", "把 {1} 移到子解释器里", name),
			analysis.Say("Each has its own GIL, within one process. This needs Python 3.14, and extension modules that support it.",
				"每个子解释器有自己的 GIL，但仍在同一进程内。需要 Python 3.14，扩展模块也必须支持。"),
			"InterpreterPoolExecutor()").Threads[i].Interpreter = spec.Home{Own: true}
	}
}

// offload leaves threads that also serve I/O where they are, and sends away only their longest piece of work.
func (p *proposer) offload(i int) {
	const worthSending = spec.Duration(time.Millisecond)
	name, longest, at := p.Roles[i].Name, worthSending, ""
	p.Experiment.Walk(func(path string, t *spec.Thread, s *spec.Step) {
		if amount := cmp.Or(s.Python, s.Native); t.Name == name && amount != nil && s.GIL != spec.Releases && amount.A > longest {
			longest, at = amount.A, path
		}
	})
	pool := name + " (pool)"
	if at == "" || p.Roles[i].Pace == derive.Computing || slices.ContainsFunc(p.Roles, func(r derive.Role) bool { return r.Name == pool }) {
		return
	}
	e := p.add("offload="+name, analysis.Say("Send the heavy work of {1} to a process pool", "把 {1} 的重活交给进程池", name),
		analysis.Say("It computes for about {1} at a stretch. Hand just that part to a pool, and wait for the result.",
			"它每次连续计算约 {1}。只把这一部分交给进程池，然后等待结果。", analysis.FormatSeconds(time.Duration(longest).Seconds())),
		"process_pool.submit(work, …).result()")
	var work spec.Step
	e.Walk(func(path string, _ *spec.Thread, s *spec.Step) {
		if path == at {
			work, *s = *s, spec.Step{Submit: pool}
		}
	})
	e.Threads = append(e.Threads, spec.Thread{
		Name: pool, Count: min(e.Cores, e.Threads[i].Count), Priority: spec.Normal, Process: spec.Home{Own: true}, Daemon: true,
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
			analysis.Say("Run {1} of {2}, not {3}", "把 {2} 的线程数从 {3} 改为 {1}", int64(count), role.Name, int64(now)),
			analysis.Say("Change the size of the pool. This assumes that the same work can be shared among any number of threads, which is not so if each serves one client.",
				"调整线程池的大小。前提是同样的工作可以分给任意数量的线程；如果每个线程只服务一个客户端，就不适用。"),
			fmt.Sprintf("ThreadPoolExecutor(max_workers=%d)", count))
		t := &e.Threads[i]
		t.Count = count
		if loop := &t.Steps[len(t.Steps)-1]; *loop.Repeat != spec.Forever {
			loop.Repeat = new(max(1, *loop.Repeat*spec.Count(now)/spec.Count(count)))
		}
	}
}

func (p *proposer) pin() {
	if p.Experiment.Cores > 1 {
		p.add("pin", analysis.Say("Pin the program to one core", "把程序绑定到一个核心"),
			analysis.Say("The GIL then never moves between cores, but C code can no longer run beside Python.", "这样 GIL 不再在核心之间转移，但 C 代码也无法再与 Python 并行。"),
			"taskset -c 0 python …").Cores = 1
	}
}

// sharingSlowdown is how many times as long bytecode takes without a GIL when
// threads keep using the same objects. docs/guides/predict.md has the measurement.
const sharingSlowdown = 9

func (p *proposer) freeThreading() {
	e := p.add("free-threading", analysis.Say("Run without the GIL", "去掉 GIL 运行"),
		analysis.Say("A recording does not show what threads share, hence the range: from sharing everything to sharing nothing. An extension module that is not ready turns the GIL back on.",
			"录制看不出线程共享了什么，所以给出范围：从全部共享到完全不共享。尚未适配的扩展模块会让 GIL 重新启用。"),
		"python3.14t …")
	e.Python = string(spec.Python314t)
	e.SwitchInterval, e.CheckInterval = spec.UsualSwitchInterval, spec.UsualCheckInterval
	worst := clone(e)
	worst.Walk(func(_ string, _ *spec.Thread, s *spec.Step) {
		if a := s.Python; a != nil {
			s.Python = &spec.Amount{Shape: a.Shape, A: a.A * sharingSlowdown, B: a.B * sharingSlowdown}
		}
	})
	p.trials[len(p.trials)-1].worst = worst
}
