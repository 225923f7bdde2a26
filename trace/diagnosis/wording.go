package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// This file puts the verdict into words. Every figure in them comes from the evidence.

type text = analysis.Text

func say(en, zh string, figures ...any) text { return analysis.Say(en, zh, figures...) }

// Percent writes a share of 1, and never rounds something to nothing, or a part to the whole.
func Percent(share float64) string {
	const whole = 1 - 1e-9 // A sum of parts may fall this short.
	switch {
	case share > 0 && share < 0.005:
		return "<1%"
	case share >= 0.995 && share < whole:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Text names a party for a reader.
func (p Party) Text() analysis.Text {
	switch {
	case p.Name == "":
		return say("other threads", "其他线程")
	case p.Threads > 1:
		return say("{1} ×{2}", "{1} ×{2}", p.Name, p.Threads)
	}
	return say("{1}", "{1}", p.Name)
}

// Text names a function for a reader.
func (f Function) Text() analysis.Text {
	if f.Before {
		return say("the code before {1}", "{1} 之前的代码", Name(f.Site))
	}
	return say("{1}", "{1}", Name(f.Site))
}

func charge(cause Cause, what text) Charge {
	names := map[Cause]text{
		Contention: {EN: "threads contend for the GIL", ZH: "线程在争抢 GIL"},
		LongHold:   {EN: "a long hold stops the other threads", ZH: "长时间持有让其他线程停顿"},
		Collector:  {EN: "the cycle collector stops the program", ZH: "循环垃圾回收让程序停顿"},
		Cores:      {EN: "there are too few cores", ZH: "核心不够用"},
		Quota:      {EN: "the CPU quota runs out", ZH: "CPU 配额用完了"},
		Lock:       {EN: "threads queue at a lock", ZH: "线程在锁上排队"},
		FullPool:   {EN: "a pool of threads is full", ZH: "线程池已满"},
		Nothing:    {EN: "no thread is held up", ZH: "没有线程被拖住"},
		Unknown:    {EN: "the trace cannot tell", ZH: "这份记录无法判断"},
	}
	return Charge{cause, names[cause], what}
}

func titleOf(v Verdict) text {
	switch {
	case v.GIL == Unsure && v.Cause == Unknown:
		return say("The trace cannot tell: a Python was not recorded", "这份记录无法判断：有 Python 进程未被记录")
	case v.GIL == Unsure:
		return say("In the part that was recorded, {1}", "在已记录的部分中，{1}", v.Title)
	case v.Cause == Nothing:
		return say("Nothing wrong: {1}", "没有问题：{1}", v.Title)
	case v.Cause == Unknown:
		return say("Not the GIL; beyond that, {1}", "不是 GIL；其他原因{1}", v.Title)
	case v.Cause == Contention:
		return say("It is the GIL: threads contend for it", "是 GIL：线程在争抢它")
	case v.GIL == Yes:
		return say("It is the GIL: {1}", "是 GIL：{1}", v.Title)
	case v.GIL == Partly:
		return say("Not mainly the GIL: {1}", "主要不是 GIL：{1}", v.Title)
	}
	return say("Not the GIL: {1}", "不是 GIL：{1}", v.Title)
}

func wordUnrecorded(pythons []string) text {
	return say("Not recorded: {1}. What follows is true only of the rest of the program.",
		"未被记录：{1}。以下内容只适用于程序的其余部分。", strings.Join(pythons, ", "))
}

// doubt gives the reason, if there is one, why nothing can be said.
func (h *hearing) doubt() (Charge, bool) {
	var why text
	switch interval := h.meta.SampleInterval; {
	case h.all.life() == 0:
		why = say("No thread was alive in this time.", "这段时间内没有存活的线程。")
	case h.meta.Origin != trace.Simulated && h.from == 0 && h.to == never && h.time < shortestRecording:
		why = say("It is too short: {1}, where a verdict needs {2}. Record the program for longer, while it is slow.",
			"记录太短：只有 {1}，而下结论至少需要 {2}。请在程序变慢时多记录一会儿。", h.time, shortestRecording)
	case h.meta.Origin == trace.Sampled && interval > 0 && h.time/interval < fewestSamples:
		why = say("It is sampled every {1}, and {2} holds too few samples: a verdict needs {3}. gilscope record sees every event.",
			"它每 {1} 采样一次，{2} 内的样本太少：下结论至少需要 {3} 个。gilscope record 能记下每个事件。", interval, h.time, fewestSamples)
	case h.meta.Origin == trace.Sampled && len(h.threads) == 1:
		why = say("It samples one thread, and so cannot show who waited for whom. gilscope record sees every thread.",
			"它只采样了一个线程，看不出谁在等谁。gilscope record 能记下每个线程。")
	case h.meta.CPUQuota > 0 && !h.meta.Covers(trace.Throttle):
		why = say("The run had a CPU quota, and this file does not say when that stopped it. A trace file does.",
			"这次运行有 CPU 配额，而这个文件没有记下配额何时让它停顿。轨迹文件会记下。")
	case share(h.lost, h.lost+h.events) > lostAtMost:
		why = say("Too many events are missing: {1} were lost, and {2} kept. Record again with a larger --buffer, or select a stretch with no losses.",
			"缺失的事件太多：丢失 {1} 个，保留 {2} 个。请加大 --buffer 重新记录，或选择一段没有丢失的时间。", h.lost, h.events)
	default:
		return Charge{}, false
	}
	return Charge{Unknown, say("The trace cannot tell", "这份记录无法判断"), why}, true
}

func (h *hearing) acquittal() Charge {
	if h.meta.IsRuby() {
		return charge(Unknown, say("No thread lost much time to the GIL. This file says nothing of cores, locks or queues.",
			"没有线程因 GIL 损失多少时间。这个文件不含核心、锁和队列的信息。"))
	}
	if !h.seesCores() {
		return charge(Unknown, say("No thread lost much time to the GIL. This file says nothing of cores, locks or queues; gilscope record does.",
			"没有线程因 GIL 损失多少时间。这个文件不含核心、锁和队列的信息；gilscope record 可以记录它们。"))
	}
	what := say("No thread lost much time to the GIL, a lock or the want of a core.", "没有线程因 GIL、锁或缺少核心而损失多少时间。")
	if c := h.busiestPool(func(c *crew) bool { return !c.wouldShowBacklog() }); c != nil {
		return charge(Unknown, what.Then(say(
			"{1} had no idle thread for {2} of the time, and the trace cannot show its queue. If each thread had one long task, nothing is wrong; if more tasks were waiting, the pool is too small.",
			"{1} 有 {2} 的时间没有空闲线程，而记录看不到它的队列。如果每个线程只有一个长任务，就没有问题；如果还有任务在排队，线程池就太小了。",
			h.nameCrew(c).Text(), Percent(share(c.behind, h.time)))))
	}
	busiest := 0
	for id := range h.threads {
		if h.threads[id].cpu > h.threads[busiest].cpu {
			busiest = id
		}
	}
	if running := share(h.divide(&h.threads[busiest].ledger).running, h.time); running >= 0.5 {
		return charge(Nothing, what.Then(say("{1} computes for {2} of the time: if that is too slow, profile its code.",
			"{1} 有 {2} 的时间在计算：如果嫌慢，请剖析它的代码。", h.meta.Threads[busiest].Name, Percent(running))))
	}
	if 2*h.divide(&h.all).blocked >= h.all.life() {
		what = what.Then(say("The threads mostly sleep, or wait for work or for I/O.", "线程大多在休眠，或在等待任务或 I/O。"))
	}
	return charge(Nothing, what)
}

// at says where a hold was made, if that is known.
func (h *hearing) at(place int32) text {
	site := h.siteOf(place)
	if site == nil {
		return text{}
	}
	return say(" in {1}", "在 {1} 中", Name(*site))
}

func (h *hearing) wordContention(who Party, d division, inTurn bool) Charge {
	why := say("After a call that lets go of the GIL, a thread must queue to get it back.", "每次调用释放 GIL 之后，线程都要重新排队才能拿回它。")
	if inTurn {
		why = say("Several threads have {1} to run, and only one can at a time.", "多个线程都要运行 {1}，但同一时刻只能有一个。",
			h.meta.Language())
	}
	return charge(Contention, say("{1} waited {2} for the GIL, and ran for {3}.", "{1} 等待 GIL 共 {2}，运行 {3}。", who.Text(), d.gil, d.running).Then(why))
}

func (h *hearing) contentionEvidence(g *gil) []text {
	evidence := []text{say("The GIL was held for {1} of the time, and for {2} with a thread waiting.", "GIL 有 {1} 的时间被持有，{2} 的时间同时有线程在等待。",
		Percent(share(g.held, h.time)), Percent(share(g.contested, h.time)))}
	if holder, caused := h.chiefHolder(); caused > 0 {
		most := say("{1} caused {2} of the waiting.", "{1} 造成了 {2} 的等待。", holder.Text(), Percent(caused/h.d.Caused))
		if len(h.d.Functions) > 0 {
			f := h.d.Functions[0]
			by := say("By step", "按步骤看")
			if h.d.FunctionsSampled {
				by = say("By function (sampled)", "按函数看（采样）")
			}
			most = most.Then(say("{1}, {2} leads with {3}.", "{1}，{2} 最多，占 {3}。", by, f.Text(), Percent(f.Caused/h.d.Caused)))
		}
		evidence = append(evidence, most)
	}
	if i := slices.IndexFunc(h.d.Calls, func(c Call) bool { return c.Convoy }); i >= 0 {
		c := h.d.Calls[i]
		each := func(total float64) string { return analysis.FormatSeconds(total / float64(c.Count)) }
		evidence = append(evidence, say("A convoy: {1} gives up the GIL in {2} for {3}, then waits {4} for it, on average over {5} calls.",
			"护航效应：{1} 在 {2} 中释放 GIL {3}，随后要等 {4} 才能拿回（{5} 次调用的平均值）。", c.Thread.Text(), Name(c.Site), each(c.Away), each(c.Waited), c.Count))
	}
	return evidence
}

// chiefHolder is a thread or, if the blame is spread over a crew, the crew.
func (h *hearing) chiefHolder() (chief Party, most float64) {
	for _, c := range h.crews {
		var caused trace.Time
		for _, id := range c.members {
			caused += h.threads[id].caused
		}
		if caused.Seconds() > most {
			chief, most = h.nameCrew(c), caused.Seconds()
		}
	}
	if most > 0 && h.d.Holders[0].Caused >= 0.75*most {
		return Party{h.d.Holders[0].Name, 1}, h.d.Holders[0].Caused
	}
	return chief, most
}

func (h *hearing) wordLongHolds(holds pauses) *suspicion {
	worst := holds.worst
	s := &suspicion{lost: holds.caused, harm: holds.harm, Charge: charge(LongHold, say(
		"{1} kept the GIL for {2}{3}. {4} can take it from a thread only between bytecodes, never inside a call to C.",
		"{1} {3}持有 GIL 达 {2}。{4} 只能在字节码之间收回 GIL，无法打断 C 调用。",
		h.meta.Threads[worst.thread].Name, worst.length(), h.at(worst.site), h.meta.Language()))}
	s.evidence = []text{h.pausesCaused(holds, say("Long holds", "长时间持有"))}
	return s
}

func (h *hearing) pausesCaused(p pauses, name text) text {
	if !h.hasGIL() {
		return say("{1}: {2}, lasting {3} in all. They kept other threads stopped for {4}.", "{1}：{2} 次，共 {3}，让其他线程停了 {4}。", name, p.count, p.time, p.caused)
	}
	return say("{1}: {2}, lasting {3} in all. They caused {4} of waiting, {5} of the total.", "{1}：{2} 次，共 {3}，造成 {4} 的等待，占全部等待的 {5}。",
		name, p.count, p.time, p.caused, Percent(p.caused.Seconds()/max(h.d.Caused, 1e-9)))
}

func (h *hearing) wordCollections(all pauses, most trace.Time) *suspicion {
	s := &suspicion{Charge: charge(Collector, say(
		"Collections took {1} of the time, and one in {2} lasted {3}. No other {4} runs in that interpreter meanwhile.",
		"垃圾回收占了 {1} 的时间，{2} 中的一次持续了 {3}。回收期间，该解释器里的其他 {4} 代码都无法运行。",
		Percent(share(most, h.time)), h.meta.Threads[all.worst.thread].Name, all.worst.length(), h.meta.Language()))}
	s.evidence = []text{h.pausesCaused(all, say("Collections", "垃圾回收"))}
	functions := largest(slices.Clone(h.d.Functions), 1, func(f Function) float64 { return f.Collecting })
	if len(functions) > 0 && functions[0].Collecting > 0 {
		s.evidence = append(s.evidence, say("The costliest were set off in {1}.", "代价最大的回收由 {1} 触发。", functions[0].Text()))
	}
	return s
}

func (h *hearing) coresUsed() text {
	fighting := share(h.fighting, h.time)
	used := say("The program used {1} cores out of {2}.", "程序平均用了 {2} 个核心中的 {1} 个。", fmt.Sprintf("%.2f", h.busy+fighting), h.usable)
	if fighting < noticeableShare {
		return used
	}
	return used.Then(say("Of that, {1} went on waiters' attempts to take the GIL.", "其中 {1} 个耗在了等待者对 GIL 的争抢上。", fmt.Sprintf("%.2f", fighting)))
}

func (h *hearing) wordShortage(s *suspicion) *suspicion {
	s.Charge = charge(Cores, say("Threads were ready to run but had no core for {1}, so their work took {2} times as long.",
		"线程已就绪却没有核心可用，共 {1}，工作耗时因此变为 {2} 倍。", s.lost, analysis.FormatNumber(s.slowdown)))
	why := say("It has more busy threads or processes than cores.", "忙碌的线程或进程比核心多。")
	switch {
	case h.busy >= fullLoad*float64(h.usable):
	case h.load >= fullLoad:
		why = say("They were {1} busy in all, so other programs took the rest.", "这些核心的总负载为 {1}，其余被别的程序占用了。", Percent(h.load))
	default:
		why = say("They were only {1} busy in all: look for pinning, a CPU quota, or bursts of load.", "这些核心的总负载只有 {1}：请检查绑核、CPU 配额或突发负载。", Percent(h.load))
	}
	s.evidence = []text{h.coresUsed().Then(why)}
	return s
}

func (h *hearing) noSpareCore(contention *suspicion) *suspicion {
	return &suspicion{lost: contention.lost, evidence: []text{h.coresUsed()}, Charge: charge(Cores, say(
		"Threads take turns at the GIL, but no core is free: without the GIL they would wait for a core instead.",
		"线程在轮流使用 GIL，但已没有空闲的核心：即使没有 GIL，它们也要等待核心。"))}
}

func (h *hearing) wordLock(chief *stop, lost trace.Time) *suspicion {
	c := chief.crew
	s := &suspicion{lost: lost, victims: c, Charge: charge(Lock, say(
		"{1} spent {2} of the time waiting for a lock, or for something else that few can use at once.",
		"{1} 有 {2} 的时间在等待锁，或等待其他只容少数线程同时使用的资源。", h.nameCrew(c).Text(), Percent(share(lost, h.ledgers[c].life()))))}
	s.evidence = []text{say("Waits{1}: {2}, lasting {3} in all.", "{1}等待 {2} 次，共 {3}。", h.at(chief.site), chief.count, chief.time)}
	if h.places[chief.site].purpose == forEither && 2*chief.forPeers < chief.time {
		s.Title = say("threads seem to queue at a lock", "线程可能在锁上排队")
		s.Text = s.Text.Then(say("A SimpleQueue looks the same in a trace. If the line where they waited reads one, the threads were only idle.",
			"SimpleQueue 在记录中看起来完全一样。如果它们等待的那一行是在读取它，这些线程只是空闲。"))
	}
	return s
}

func wordDeadlock() *suspicion {
	return &suspicion{evidence: []text{}, Charge: Charge{Lock, say("the threads are stuck", "线程卡死了"), say(
		"Each waits for a lock, a queue or another thread, and none can ever run again.", "每个线程都在等待锁、队列或别的线程，谁也无法继续运行。")}}
}

func (h *hearing) wordPool(c *crew) *suspicion {
	l := h.ledgers[c]
	s := &suspicion{lost: c.behind * trace.Time(c.size), victims: c, Charge: charge(FullPool, say(
		"{1} had no idle thread for {2} of the time, so any new work had to wait for one.", "{1} 有 {2} 的时间没有空闲线程，新任务只能排队。",
		h.nameCrew(c).Text(), Percent(share(c.behind, h.time))))}
	s.evidence = []text{say("Its threads spent {1} of their time in I/O, sleep or other work that needs no GIL, which more threads would overlap.",
		"它的线程有 {1} 的时间在做 I/O、休眠或其他不需要 GIL 的工作，增加线程可以让这些时间重叠。",
		Percent(share(l.in(trace.InIO, trace.Sleeping, trace.RunningNative, trace.RunningFree), l.life())))}
	return s
}

// ruledOut gives the figures for the usual suspects that were not charged.
func (h *hearing) ruledOut(v Verdict, ranked []*suspicion) []text {
	charged := func(causes ...Cause) bool {
		return slices.ContainsFunc(ranked, func(s *suspicion) bool { return slices.Contains(causes, s.Cause) })
	}
	var lines []text
	switch {
	case v.GIL != No:
	case !h.hasGIL():
		lines = append(lines, say("This interpreter ran without a GIL.", "这个解释器运行时没有 GIL。"))
	case h.worst.length() == 0:
		lines = append(lines, say("No thread ever waited for the GIL.", "没有线程等待过 GIL。"))
	default:
		lines = append(lines, say("Waiting for the GIL took {1} of the threads' time, and the longest wait was {2}.", "等待 GIL 只占线程时间的 {1}，最长的一次是 {2}。",
			Percent(share(h.all.waited(), h.all.life())), h.worst.length()))
	}
	if h.seesCores() && !charged(Cores) {
		lines = append(lines, h.coresUsed().Then(say("Waiting for a core took {1} of the threads' time.", "等待核心占线程时间的 {1}。",
			Percent(share(h.divide(&h.all).core, h.all.life())))))
	}
	if !charged(Lock, FullPool) && v.Cause == Nothing && len(h.places) == 1 && h.all.states[trace.Blocked] > h.time {
		lines = append(lines, say("The trace names no functions, so a full pool, or a lock among unlike threads, may pass for idleness.",
			"记录里没有函数名，所以已满的线程池或不同类线程之间的锁可能被当成空闲。"))
	}
	if v.Cause == Nothing && (len(h.meta.Counters)+len(h.meta.Objects) > 0 || h.signalled) {
		lines = append(lines, say("This judges only the threads' delays. Races and late signals are among the findings.", "这里只判断线程的延迟。竞态和迟迟未处理的信号列在“发现”中。"))
	}
	if h.meta.Origin == trace.Sampled {
		lines = append(lines, say("These figures are sampled every {1}, and miss shorter holds and waits.", "这些数字来自每 {1} 一次的采样，更短的持有和等待会被漏掉。", h.meta.SampleInterval))
	}
	return lines
}
