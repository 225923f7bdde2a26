package analysis

import (
	"slices"

	"gilscope/trace"
)

// tellState says, between events, the most important thing that is so.
func (p cursor) tellState() Text {
	if p.ended {
		return p.tellEnding(p.ending)
	}
	cycles := p.cycles()
	if len(cycles) > 0 {
		return p.tellCycle(cycles[0])
	}
	main := p.main()
	if len(p.signals) > 0 && main != trace.NoThread {
		return Say("A signal has waited {1} for the main thread, but {2}.", "信号已经等了主线程 {1}，但 {2}。",
			p.at-p.signals[0].at, p.tellThread(main))
	}
	id := p.throttledThread()
	if id != trace.NoThread {
		return p.tellThrottle(id, p.threads[id].throttledUntil-p.at)
	}
	for id := range p.threads {
		for _, r := range p.threads[id].reads {
			now := p.counters[r.counter].value
			if now != r.value {
				return Say("{1} still believes that {2} is {3}, but it has since become {4}.", "{1} 还以为 {2} 是 {3}，其实它已经变成 {4} 了。",
					p.name(trace.ThreadID(id)), p.meta.Counters[r.counter].Name, r.value, now)
			}
		}
	}
	for i := range p.heaps {
		text := p.tellCollection(i)
		if text != (Text{}) {
			return text
		}
	}
	var waiters []trace.ThreadID
	for i := range p.gils {
		if int(p.gils[i].waiters) > len(waiters) {
			waiters = p.waiters(int32(i))
		}
	}
	if len(waiters) > 0 {
		return p.tellWait(waiters)
	}
	return p.tellUncontended()
}

// tellCollection says what an interpreter's collector does to the other threads, if it is at work.
func (p cursor) tellCollection(interpreter int) Text {
	h := &p.heaps[interpreter]
	if h.collector == trace.NoThread {
		return Text{}
	}
	who, length := p.name(h.collector), p.at-h.collecting
	if p.threads[h.collector].hasGIL {
		return Say("{1} has been collecting garbage for {2}, and meanwhile no other thread of its interpreter runs Python.",
			"{1} 回收垃圾已有 {2}，其间同一解释器的其他线程都不能运行 Python。", who, length)
	}
	for id, thread := range p.meta.Threads {
		t := &p.threads[id]
		if thread.Interpreter == interpreter && Stopped(p.meta, t.Activity) && (t.Activity == trace.Paused || t.stepped >= h.collecting) {
			return Say("There is no GIL, but the collector needs the heap to keep still: "+
				"{1} has been collecting for {2}, and {3} has been stopped for {4}.",
				"虽然没有 GIL，回收器仍需要堆保持不动：{1} 已回收了 {2}，{3} 已被停住 {4}。", who, length, thread.Name, p.at-t.stepped)
		}
	}
	return Say("{1} has been collecting garbage for {2}. "+
		"There is no GIL, so it stops the other threads of its interpreter while it searches the heap.",
		"{1} 回收垃圾已有 {2}。没有 GIL，所以它在搜索堆的时候会让同一解释器的其他线程停下来。", who, length)
}

// tellWait says why the waiters of one GIL, the longest first, do not have it yet.
func (p cursor) tellWait(waiters []trace.ThreadID) Text {
	id := waiters[0]
	t := &p.threads[id]
	g := &p.gils[t.gil]
	if g.holder == trace.NoThread {
		return p.tellFreeGIL(waiters, p.at-g.freed)
	}
	who, holder, waited := p.name(id), p.name(g.holder), p.at-t.asked
	state := p.threads[g.holder].state()
	switch {
	case state == trace.HoldingStalled && !p.threads[g.holder].Ready:
		return Say("{2} has blocked without releasing the GIL, so {1} cannot run either.", "{2} 没有释放 GIL 就阻塞了，所以 {1} 也无法运行。", who, holder)
	case state == trace.HoldingStalled:
		return Say("{2} has lost its core but not the GIL, so {1} cannot run either.", "{2} 失去了核心，却没有失去 GIL，所以 {1} 也无法运行。", who, holder)
	case state == trace.HoldingNative:
		return Say("{1} has waited {3}, because {2} is in C code that keeps the GIL and looks at no request.",
			"{1} 已等了 {3}，因为 {2} 正在执行的 C 代码既不释放 GIL，也不理会任何请求。", who, holder, waited)
	case g.requester != trace.NoThread:
		return Say("{1} has asked {2} to drop the GIL, which it will do at its next check.",
			"{1} 已要求 {2} 释放 GIL，后者会在下一个检查点照办。", p.name(g.requester), holder)
	case p.meta.Interpreters[t.gil].Protocol == trace.TickGIL:
		return p.tellTickWait(id)
	case !p.hasTimers(t.gil):
		return Say("{1} has waited {3} for the GIL, which {2} holds.", "{1} 等 GIL 已有 {3}，它在 {2} 手中。",
			who, holder, waited)
	case g.switched > t.asked:
		return Say("{1} has waited {3}, and the GIL has meanwhile gone to {2}: "+
			"a waiter may ask for a drop only after a whole interval with no switch.",
			"{1} 已等了 {3}，其间 GIL 却到了 {2} 手中：只有整整一个间隔内没有切换，等待者才能要求释放。", who, holder, waited)
	}
	return p.tellTimedWait(p.firstTimer(waiters))
}

func (p cursor) tellFreeGIL(waiters []trace.ThreadID, free trace.Time) Text {
	awake := slices.IndexFunc(waiters, func(id trace.ThreadID) bool { return p.threads[id].Running })
	if awake != none {
		return Say("The GIL has been free for {1}, and {2} is on a core to try for it.",
			"GIL 已空闲 {1}，{2} 正在核心上，马上去争取它。", free, p.name(waiters[awake]))
	}
	return Say("The GIL has been free for {1}, but nobody hands it over: a waiter has to wake up and take it.",
		"GIL 已空闲 {1}，但没有人负责交接：等待者得自己醒来去拿。", free)
}

// tellTimedWait says why a waiter has not asked for a drop.
func (p cursor) tellTimedWait(id trace.ThreadID) Text {
	t := &p.threads[id]
	who, holder := p.name(id), p.name(p.gils[t.gil].holder)
	switch {
	case p.timer(t) == 0 && !t.Running:
		return Say("The interval of {1} is up, but it can ask {2} to drop the GIL only once it is awake and on a core.",
			"{1} 的间隔已到，但它要先醒来并上了核心，才能要求 {2} 释放 GIL。", who, holder)
	case !t.asleep():
		return p.tellAwakeWaiter(id)
	}
	return Say("{1} must wait another {3} before it may ask {2} to drop the GIL.", "{1} 还要再等 {3}，才能要求 {2} 释放 GIL。",
		who, holder, p.timer(t))
}

func (p cursor) tellTickWait(id trace.ThreadID) Text {
	t := &p.threads[id]
	g := &p.gils[t.gil]
	switch {
	case t.failed > 0 && g.switched < t.timerSet: // The holder is still the one that beat it.
		return p.tellFailure(id, t.lag).Then(Say("That has happened {1} in this wait.", "在这次等待中，这已发生了 {1}。", times(t.failed)))
	case !t.asleep():
		return p.tellAwakeWaiter(id)
	}
	return Say("{1} sleeps until the ticker runs out and {2} releases the GIL.", "{1} 在睡眠中等待，直到 tick 计数用完、{2} 释放 GIL。",
		p.name(id), p.name(g.holder))
}

// tellAwakeWaiter tells of a waiter that is on a core, or ready for one, while another thread holds the GIL.
func (p cursor) tellAwakeWaiter(id trace.ThreadID) Text {
	t := &p.threads[id]
	g := &p.gils[t.gil]
	who, holder := p.name(id), p.name(g.holder)
	switch {
	case t.Running:
		return Say("{1} is on a core, but {2} holds the GIL, so it can run no Python.",
			"{1} 在核心上，但 GIL 在 {2} 手中，所以它不能运行 Python。", who, holder)
	case t.last == t.woken && g.switched < t.woken && t.woken <= g.taken:
		return Say("{1} has been woken, but is not on a core yet, and {2} has the GIL again.",
			"{1} 已被叫醒，但还没上核心，而 GIL 又在 {2} 手中了。", who, holder)
	}
	return Say("{1} waits for a core, and {2} holds the GIL.", "{1} 在等核心，而 GIL 在 {2} 手中。", who, holder)
}

// tellUncontended describes a time at which nobody waits for a GIL.
func (p cursor) tellUncontended() Text {
	var python, native, others []trace.ThreadID
	for i := range p.threads {
		t, id := &p.threads[i], trace.ThreadID(i)
		state := t.state()
		switch {
		case state == trace.Absent:
		case t.onCore() && (state == trace.Holding || state == trace.RunningFree):
			python = append(python, id)
		case t.onCore() && state == trace.RunningNative:
			native = append(native, id)
		case state == trace.HoldingNative || state == trace.HoldingStalled:
			others = slices.Insert(others, 0, id)
		default:
			others = append(others, id)
		}
	}
	locked := slices.IndexFunc(others, func(id trace.ThreadID) bool {
		t := &p.threads[id]
		return t.lock != none && t.asleep() && !t.Holding
	})
	switch {
	case len(python) > 1 && p.threads[python[0]].hasGIL:
		return Say("{1} threads run Python at once, each under a GIL of its own.", "{1} 个线程同时运行 Python，各用各的 GIL。", len(python))
	case len(python) > 1:
		return Say("{1} threads run Python at once: there is no GIL to wait for.", "{1} 个线程同时运行 Python：根本没有 GIL 要等。", len(python))
	case len(native) > 1:
		return Say("{1} threads run C code at once, which needs no GIL.", "{1} 个线程同时执行 C 代码，这不需要 GIL。", len(native))
	case locked != none:
		return Say("{1}; it sleeps, and does not compete for the GIL.", "{1}；它在睡眠，并不争夺 GIL。", p.tellThread(others[locked]))
	case len(python) == 1 && p.threads[python[0]].hasGIL:
		return Say("{1} runs Python, and nobody else wants the GIL.", "{1} 在运行 Python，没有别的线程要用 GIL。", p.name(python[0]))
	}
	alive := slices.Concat(python, native, others)
	if len(alive) == 0 {
		return Text{"No thread is running.", "没有线程在运行。"}
	}
	if len(alive) > 3 {
		return Say("{1}, and none of the other {2} threads is waiting for a GIL.", "{1}，其余 {2} 个线程也都没有在等 GIL。",
			p.tellThread(alive[0]), len(alive)-1)
	}
	return Say("{1}.", "{1}。", listed(len(alive), func(i int) Text { return p.tellThread(alive[i]) }))
}
