package analysis

import "gilscope/trace"

// tell words a finding, with its figures as they now stand.
func (a *Analyzer) tell(c *candidate) Text {
	worst := c.worst
	victim, culprit := a.name(worst.victim), a.name(worst.culprit)
	switch c.kind {
	case Thrashing:
		return Say("Woken threads found the GIL already retaken {1} in {2}: a wasted wake-up every {3}.",
			"被唤醒的线程在 {2} 内有 {1}发现 GIL 已被抢回：平均每 {3} 就白醒一次。", times(c.count), c.total, c.mean()).Then(c.lulls())
	case PriorityInversion:
		return tellInversion(victim, among(culprit, worst.shared), worst).Then(c.recurrence())
	case Convoy:
		return Say("{1} gave up the GIL for {2} at a time, and then waited {3} on average to get it back from {4}.",
			"{1} 每次只让出 GIL {2}，之后却平均要等 {3} 才能从 {4} 手中拿回。",
			victim, c.away/trace.Time(c.count), c.mean(), among(culprit, len(c.culprits) > 1)).Then(c.recurrence())
	case Starvation:
		return Say("{1} waited {2} for the GIL while other threads took it {3}.",
			"{1} 等待 GIL 长达 {2}，其间别的线程拿到了它 {3}。", victim, worst.length(), times(worst.passes)).Then(c.recurrence())
	case LongHold:
		return Say("{1} kept the GIL for {2}{3}, and {4} waited {5} for it.", "{1} {3}连续持有 GIL {2}，{4} 为此等了 {5}。",
			culprit, worst.length(), holdCause(worst.cause), victim, worst.suffered).Then(c.recurrence())
	case GlobalPause:
		return Say("There is no GIL, but {1} stopped the other threads for {2} to collect garbage, and {3} waited {4} to go on.",
			"虽然没有 GIL，{1} 为回收垃圾仍让其他线程停了 {2}，{3} 为此等了 {4}。", culprit, worst.length(), victim, worst.suffered).Then(c.recurrence())
	case Throttled:
		return Say("The CPU quota ran out, and threads that were ready had to wait up to {1} for the next period.",
			"CPU 配额用完了，就绪的线程最多要等 {1} 才到下一个周期。", worst.length()).Then(c.recurrence())
	case SignalDelay:
		return a.tellSignal(worst).Then(c.recurrence())
	case LostUpdate:
		counter := a.counterSummary(int(worst.object))
		return Say("{1} is {2} where it should be {3}: a stale value was stored {4}. The first time,",
			"{1} 的值是 {2}，本应是 {3}：过期的值被写回了 {4}。第一次：",
			counter.Name, counter.Value, counter.Expected, times(counter.Races)).Then(c.detail)
	case RefcountRace:
		return a.tellRefcount(worst.object).Then(c.detail)
	}
	return c.detail
}

// recurrence closes a finding that tells of one incident among several.
func (c *candidate) recurrence() Text {
	if c.count == 1 {
		return Text{}
	}
	return Say("There were {1} such cases, {2} in all.", "这种情况共 {1} 次，合计 {2}。", c.count, c.total)
}

// lulls closes a finding of thrashing that came and went, as it does among threads that mostly wait.
func (c *candidate) lulls() Text {
	percent := int64(100 * c.total / max(c.extent().length(), 1))
	if c.bursts < 2 || percent >= 75 {
		return Text{}
	}
	return Say("It came in {1} bursts, which filled {2}% of the time from the first to the last: "+
		"threads thrash only while several want the GIL at once.",
		"它分 {1} 阵出现，占首尾之间时间的 {2}%：只有多个线程同时需要 GIL 时才会颠簸。", c.bursts, max(percent, 1))
}

// among names a thread, and says if it is only one of several.
func among(name string, several bool) Text {
	if several {
		return Say("{1} and others", "{1} 等线程", name)
	}
	return Text{name, name}
}

func tellInversion(victim string, culprit Text, wait incident) Text {
	if wait.passes == 0 {
		return Say("{1} waited {2} for the GIL while {3}, of lower priority, kept it without a break.",
			"{1} 等待 GIL {2}，其间优先级更低的 {3} 一直没有放手。", victim, wait.length(), culprit)
	}
	return Say("{1} waited {2} for the GIL and was passed over {4} for {3}, of lower priority.",
		"{1} 等待 GIL {2}，其间被优先级更低的 {3} 抢先了 {4}。", victim, wait.length(), culprit, times(wait.passes))
}

func holdCause(state trace.State) Text {
	switch state {
	case trace.HoldingNative:
		return Text{" in C code", "在 C 代码中"}
	case trace.HoldingStalled:
		return Text{" while it was off its core", "在未占用核心的情况下"}
	case trace.InCollector:
		return Text{" to collect garbage", "为回收垃圾而"}
	}
	return Text{}
}

func (a *Analyzer) tellSignal(wait incident) Text {
	text := Say("A signal waited {1} for its handler.", "一个信号等了 {1} 才得到处理。", wait.length())
	if !a.signalWaits[wait.object].handled {
		text = Say("A signal was still unhandled after {1}.", "一个信号过了 {1} 仍未得到处理。", wait.length())
	}
	text = text.Then(Say("Only the main thread can serve it, and {1} was {2}.", "只有主线程能处理它，而 {1} 当时{2}。",
		a.name(wait.victim), doing(wait.cause)))
	if wait.passes > 1 {
		text = text.Then(Say("Meanwhile the GIL was released {1}.", "其间 GIL 被释放了 {1}。", times(wait.passes)))
	}
	return text
}

// doing completes "the thread is".
func doing(state trace.State) Text {
	return [trace.States]Text{
		trace.Absent:         {"not running", "没有运行"},
		trace.Holding:        {"running Python", "在运行 Python"},
		trace.HoldingNative:  {"in C code, holding the GIL", "在持有 GIL 执行 C 代码"},
		trace.HoldingStalled: {"off its core, holding the GIL", "持有 GIL 却不在核心上"},
		trace.RunningFree:    {"running Python", "在运行 Python"},
		trace.RunningNative:  {"in C code", "在执行 C 代码"},
		trace.InCollector:    {"collecting garbage", "在回收垃圾"},
		trace.Switching:      {"letting go of the GIL", "在释放 GIL"},
		trace.WaitingForGIL:  {"waiting for the GIL", "在等待 GIL"},
		trace.WaitingForCore: {"waiting for a core", "在等待核心"},
		trace.InIO:           {"waiting for I/O", "在等待 I/O"},
		trace.Sleeping:       {"asleep", "在休眠"},
		trace.Blocked:        {"blocked", "处于阻塞状态"},
	}[state]
}

func (s *runState) tellOverwrite(store *trace.Event, r *read) Text {
	c := &s.counters[store.Object]
	return Say("{1} read {2}, {3} stored {4}, and then {1} overwrote that with {5}.",
		"{1} 读到 {2}，随后 {3} 写入 {4}，接着 {1} 又用 {5} 把它覆盖了。",
		s.name(store.Thread), r.value, s.name(c.writer), c.value, store.Value)
}

func (s *runState) tellMiscount(e *trace.Event) Text {
	c := &s.objects[e.Object]
	return Say("{1} read a count of {2}, {3} stored {4}, and then {1} overwrote that with {5}.",
		"{1} 读到的计数是 {2}，随后 {3} 写入 {4}，接着 {1} 又用 {5} 把它覆盖了。",
		s.name(e.Thread), e.Value-refChange(e), s.name(c.writer), c.value, e.Value)
}

func (a *Analyzer) tellRefcount(i int32) Text {
	object := a.objectSummary(int(i))
	outcome := Say("The count of {1} is right only because its errors cancelled out", "{1} 的引用计数碰巧正确，只因错误相互抵消", object.Name)
	stranded := a.references[i].stranded
	switch {
	case stranded > 0:
		outcome = Say("{1} was freed while its true count was still {2}", "{1} 被释放时，真实的引用数还是 {2}", object.Name, stranded)
	case object.Count > object.Expected:
		outcome = Say("{1} will leak, with a count of {2} that should be {3}", "{1} 将会泄漏，它的引用计数是 {2}，本应是 {3}",
			object.Name, object.Count, object.Expected)
	case object.Count < object.Expected:
		outcome = Say("{1} will be freed too early, with a count of {2} that should be {3}",
			"{1} 将被过早释放，它的引用计数是 {2}，本应是 {3}", object.Name, object.Count, object.Expected)
	}
	return Say("{1}: threads raced on it {2}. The first time,", "{1}：线程在它上面竞争了 {2}。第一次：", outcome, times(object.Races))
}

// maxClauses bounds a sentence that lists threads.
const maxClauses = 6

// listed joins clauses into one, and counts those that do not fit.
func listed(n int, clause func(int) Text) Text {
	text := clause(0)
	for i := 1; i < min(n, maxClauses); i++ {
		text = Say("{1}; {2}", "{1}；{2}", text, clause(i))
	}
	if n > maxClauses {
		text = Say("{1}; and {2} more", "{1}；另有 {2} 个", text, n-maxClauses)
	}
	return text
}

func (s *runState) tellCycle(cycle []link) Text {
	return Say("Deadlock: {1}.", "死锁：{1}。", listed(len(cycle), func(i int) Text { return s.tellLink(cycle[i]) }))
}

func (s *runState) tellLink(l link) Text {
	from, to := s.name(l.from), s.name(l.to)
	switch l.kind {
	case trace.Request:
		return Say("{1} waits for the GIL, which {2} holds", "{1} 在等 {2} 持有的 GIL", from, to)
	case trace.JoinWait:
		return Say("{1} waits for {2} to end", "{1} 在等 {2} 结束", from, to)
	}
	lock := s.meta.Locks[s.threads[l.from].lock]
	if lock.Native {
		return Say("{1} waits for the mutex {3}, which {2} holds", "{1} 在等 {2} 持有的互斥量 {3}", from, to, lock.Name)
	}
	return Say("{1} waits for the lock {3}, which {2} holds", "{1} 在等 {2} 持有的锁 {3}", from, to, lock.Name)
}

// tellStall says what each thread waits for, when none can ever run again.
func (s *runState) tellStall() Text {
	var stuck []trace.ThreadID
	for id := range s.threads {
		if s.threads[id].Alive {
			stuck = append(stuck, trace.ThreadID(id))
		}
	}
	if len(stuck) == 0 {
		return Text{"No thread can ever run again.", "再也没有线程能够运行。"}
	}
	return Say("No thread can ever run again: {1}.", "再也没有线程能够运行：{1}。",
		listed(len(stuck), func(i int) Text { return s.tellThread(stuck[i]) }))
}

// tellThread says in a clause what a thread does or waits for.
func (s *runState) tellThread(id trace.ThreadID) Text {
	t := &s.threads[id]
	state, awaited := t.state(), s.awaits(id)
	working := computes(state) || state == trace.Switching
	switch {
	case t.Waiting && awaited.kind != trace.Request:
		// Whatever else it has waited for, it cannot even look at that without the GIL.
		return Say("{1} is {2}", "{1} {2}", s.name(id), doing(state))
	case t.Running && !t.Waiting && !working:
		return Say("{1} is on a core, on its way into or out of a wait", "{1} 在核心上，正要进入或离开一次等待", s.name(id))
	case !t.asleep():
		return Say("{1} is {2}", "{1} {2}", s.name(id), doing(state))
	case awaited.to != trace.NoThread:
		return s.tellLink(awaited)
	case working && !t.onCore():
		return Say("{1} is {2}, but off its core", "{1} {2}，但不在核心上", s.name(id), doing(state))
	}
	if t.Activity == trace.Paused {
		return Say("{1} has been stopped for a collection", "{1} 因垃圾回收而被停住", s.name(id))
	}
	if (state == trace.Blocked || state == trace.InIO) && t.Step != none {
		step := s.meta.Steps[t.Step]
		switch step.Kind {
		case trace.GetStep, trace.ServeStep:
			return Say("{1} waits for an item from {2}", "{1} 在等队列 {2} 中的任务", s.name(id), step.Target)
		case trace.PutStep:
			return Say("{1} waits for room in {2}", "{1} 在等队列 {2} 腾出空位", s.name(id), step.Target)
		case trace.SubmitStep:
			return Say("{1} waits for a result from {2}", "{1} 在等 {2} 返回结果", s.name(id), step.Target)
		case trace.RecvStep:
			return Say("{1} waits for a message on {2}", "{1} 在等 {2} 上的消息", s.name(id), step.Target)
		default:
		}
	}
	return Say("{1} is {2}", "{1} {2}", s.name(id), doing(state))
}
