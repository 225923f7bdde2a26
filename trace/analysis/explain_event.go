package analysis

import "gilscope/trace"

// eventWeights decides which of several events at one time is told. The kinds
// at zero are bookkeeping, and the playhead does not stop for them.
var eventWeights = [256]int{
	trace.Step: 1, trace.Turn: 1, trace.Push: 1, trace.Pop: 1, trace.Interval: 1, trace.Timer: 1,
	trace.Block: 2, trace.OnCore: 2, trace.JobArrive: 2, trace.JobStart: 2, trace.Allocate: 2,
	trace.Request: 3, trace.Wake: 3, trace.Start: 3, trace.Put: 3, trace.Get: 3, trace.JobFinish: 3,
	trace.Timeout: 4, trace.Preempt: 4, trace.Instruction: 4, trace.LockFree: 4, trace.LockTake: 4,
	trace.Load: 5, trace.Store: 5, trace.RefUp: 5, trace.RefDown: 5,
	trace.Release: 6, trace.Acquire: 7, trace.FailedWake: 8, trace.DropRequest: 8, trace.Exit: 8,
	trace.LockWait: 8, trace.JoinWait: 8, trace.Collect: 8, trace.Collected: 8, trace.Lost: 8, trace.Throttle: 8,
	trace.Signal: 9, trace.SignalHandled: 9, trace.End: 10, trace.Free: 12,
}

// aRace outweighs all but the freeing of an object.
const aRace = 11

func (s *runState) weight(e *trace.Event) int {
	if e.Kind == trace.Store && s.stale(e) != nil || (e.Kind == trace.RefUp || e.Kind == trace.RefDown) && s.miscounts(e) {
		return aRace
	}
	return eventWeights[e.Kind]
}

// A toldEvent is an event, as it was told just before it happened.
type toldEvent struct {
	trace.Event
	weight int
	text   Text
	rivals int32
}

// rivals counts the other threads that wait for the GIL that an event acquires.
func (s *runState) rivals(e *trace.Event) int32 {
	if e.Kind != trace.Acquire {
		return 0
	}
	return s.gils[e.Object].waiters - 1
}

// tellWeightiest picks the weightiest of the events of one instant. The state must stand after them all.
func (s *runState) tellWeightiest(items []toldEvent) Text {
	var best toldEvent
	for _, item := range items {
		if item.weight > best.weight && (item.weight == aRace || s.stillTrue(&item)) {
			best = item
		}
	}
	return best.text
}

// stillTrue is false if a later event of the same instant has undone an event, so that no lane shows it.
func (s *runState) stillTrue(e *toldEvent) bool {
	switch e.Kind {
	case trace.Put, trace.Get:
		return s.depths[e.Object] == e.Value
	case trace.LockTake:
		return s.owners[e.Object] == e.Thread
	case trace.LockFree:
		return s.owners[e.Object] == trace.NoThread
	}
	if e.Thread == trace.NoThread {
		return true
	}
	t := &s.threads[e.Thread]
	switch e.Kind {
	case trace.Acquire:
		return t.Holding && (e.rivals > 0 || s.gils[e.Object].waiters == 0)
	case trace.Release:
		return !t.Holding
	case trace.Request, trace.FailedWake, trace.Timeout, trace.DropRequest:
		g := &s.gils[e.Object]
		return t.Waiting && (max(g.taken, g.freed) < e.At || e.Kind == trace.Timeout)
	case trace.Wake, trace.Preempt, trace.Throttle:
		return t.Ready
	case trace.OnCore:
		return t.Running && t.Core == e.Object
	case trace.Block:
		return t.asleep()
	case trace.LockWait:
		return t.lock == e.Object
	}
	return true
}

// tellEvent says what an event means. The state must stand just before it.
func (s *runState) tellEvent(e *trace.Event) Text {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.Request, trace.Acquire, trace.Release, trace.FailedWake, trace.Timeout, trace.DropRequest:
		return s.tellGILEvent(e)
	case trace.Load, trace.Store, trace.RefUp, trace.RefDown, trace.Free, trace.Allocate, trace.Collect, trace.Collected:
		return s.tellMemoryEvent(e)
	case trace.LockWait, trace.LockTake, trace.LockFree, trace.JoinWait, trace.Put, trace.Get,
		trace.JobArrive, trace.JobStart, trace.JobFinish:
		return s.tellSyncEvent(e)
	case trace.Wake, trace.OnCore, trace.Preempt, trace.Block:
		return s.tellSchedulerEvent(e)
	case trace.Throttle:
		return s.tellThrottle(e.Thread, trace.Time(e.Value))
	case trace.Start:
		return Say("{1} starts.", "{1} 启动。", who)
	case trace.Exit:
		return Say("{1} has finished.", "{1} 结束了。", who)
	case trace.Turn:
		return Say("{1} finishes a turn of its loop.", "{1} 完成了一轮循环。", who)
	case trace.Instruction:
		return s.tellInstruction(e)
	case trace.Signal:
		return Say("A signal arrives, and only the main thread, {1}, can handle it.", "信号到达，只有主线程 {1} 能处理它。", s.name(s.main()))
	case trace.SignalHandled:
		return Say("{1} handles the signal, {2} after it arrived.", "信号到达 {2} 之后，{1} 开始处理它。", who, e.At-s.signals[s.pending(e.Object)].at)
	case trace.Lost:
		return Say("The recording lost {1} events here.", "记录在此处丢失了 {1} 个事件。", e.Value)
	case trace.End:
		return s.tellEnding(trace.Ending(e.Detail))
	}
	return Text{} // the state that follows says it better
}

func (s *runState) tellGILEvent(e *trace.Event) Text {
	t, g := &s.threads[e.Thread], &s.gils[e.Object]
	who, holder := s.name(e.Thread), s.name(g.previous)
	switch {
	case e.Kind == trace.Release:
		return s.tellRelease(e)
	case e.Kind == trace.Request && g.holder == trace.NoThread:
		return Say("{1} asks for the GIL, which is free.", "{1} 申请 GIL，此刻它是空闲的。", who)
	case e.Kind == trace.Request:
		return Say("{1} asks for the GIL, but {2} holds it.", "{1} 申请 GIL，但它在 {2} 手中。", who, holder)
	case e.Kind == trace.FailedWake:
		return s.tellFailure(e.Thread, e.At-t.woken)
	case e.Kind == trace.DropRequest:
		return Say("After waiting {3}, {1} asks {2} to drop the GIL.", "{1} 等了 {3} 之后，要求 {2} 释放 GIL。", who, holder, e.At-t.asked)
	case e.Kind == trace.Timeout && g.switched > t.timerSet:
		return Say("The timer of {1} runs out, but the GIL has changed hands since it was set, so it starts over.",
			"{1} 的计时到了，但其间 GIL 已经易手，只好重新计时。", who)
	case e.Kind == trace.Timeout:
		return Say("{1} has waited a whole interval, and its timer runs out.", "{1} 等满了一个间隔，计时到了。", who)
	case g.previous == e.Thread && g.waiters > 1:
		return Say("{1} retakes the GIL {2} after letting go, before {3} can get to it.", "{1} 放手 {2} 后又抢回了 GIL，{3} 还没来得及拿。",
			who, e.At-g.freed, s.name(s.rival(e)))
	case g.previous == e.Thread:
		return Say("{1} takes the GIL back, as nobody else wants it.", "没有别的线程要用 GIL，{1} 又把它拿了回来。", who)
	case g.previous == trace.NoThread:
		return Say("{1} takes the GIL.", "{1} 拿到了 GIL。", who)
	case g.waiters > 1 && s.threads[s.rival(e)].asked < t.asked:
		return Say("The GIL passes from {2} to {1}, ahead of {3}, which has waited longer: {4}.",
			"GIL 从 {2} 转到 {1} 手中，而 {3} 其实等得更久，已有 {4}。",
			who, holder, s.name(s.rival(e)), e.At-s.threads[s.rival(e)].asked)
	}
	return Say("The GIL passes from {2} to {1}, which waited {3}.", "GIL 从 {2} 转到 {1} 手中，后者等了 {3}。", who, holder, e.At-t.asked)
}

// rival returns the longest waiter other than the event's thread. There must be one.
func (s *runState) rival(e *trace.Event) trace.ThreadID {
	waiters := s.waiters(e.Object)
	if waiters[0] == e.Thread {
		return waiters[1]
	}
	return waiters[0]
}

func (s *runState) tellFailure(id trace.ThreadID, lag trace.Time) Text {
	holder := s.name(s.gils[s.threads[id].gil].previous)
	if !s.meta.Scheduled {
		return Say("{1} woke up, but {2} had already taken the GIL.", "{1} 醒来了，但 GIL 已被 {2} 抢先拿走。", s.name(id), holder)
	}
	return Say("{1} woke after {3}, but {2} had already taken the GIL.", "{1} 过了 {3} 才醒来，GIL 已被 {2} 抢先拿走。", s.name(id), holder, lag)
}

func (s *runState) tellRelease(e *trace.Event) Text {
	who, g := s.name(e.Thread), &s.gils[e.Object]
	switch trace.Reason(e.Detail) {
	case trace.ForCheck:
		if len(s.signals) > 0 {
			return Say("{1} releases the GIL after a single tick, because a signal is waiting for the main thread.",
				"有信号在等主线程，所以 {1} 只过一个 tick 就释放 GIL。", who)
		}
		return Say("The ticker has run out, so {1} releases the GIL, and will at once ask for it back.",
			"tick 计数用完，{1} 释放 GIL，并且马上会再去申请。", who)
	case trace.ForRequest:
		return Say("{1} sees the drop request and lets go, and may not ask again until another thread has the GIL.",
			"{1} 看到释放请求后放手，在别的线程拿到 GIL 之前不能再申请。", who)
	case trace.ForIO:
		return Say("{1} releases the GIL to do I/O.", "{1} 释放 GIL 去做 I/O。", who)
	case trace.ForSleep:
		return Say("{1} releases the GIL to sleep.", "{1} 释放 GIL 去休眠。", who)
	case trace.ForNative:
		return Say("{1} releases the GIL to run C code.", "{1} 释放 GIL 去执行 C 代码。", who)
	case trace.ForSync:
		return Say("{1} releases the GIL to wait for a lock, a queue or a thread.", "{1} 释放 GIL，去等待锁、队列或线程。", who)
	case trace.ForExit:
		return Say("{1} releases the GIL for the last time.", "{1} 最后一次释放 GIL。", who)
	}
	return Say("{1} releases the GIL after holding it for {2}.", "{1} 持有 {2} 之后释放了 GIL。", who, e.At-g.taken)
}

func (s *runState) tellSchedulerEvent(e *trace.Event) Text {
	t, who := &s.threads[e.Thread], s.name(e.Thread)
	switch {
	case e.Kind == trace.Wake && e.Object == none:
		return Say("The wait of {1} is over, and now it needs a core.", "{1} 的等待结束了，现在它需要一个核心。", who)
	case e.Kind == trace.Wake && t.Waiting:
		return Say("{2} wakes {1}, but that reserves nothing: {1} must reach a core and try for the GIL.",
			"{2} 叫醒了 {1}，但 GIL 不会为它保留：{1} 得先上核心，再去争取。", who, s.name(trace.ThreadID(e.Object)))
	case e.Kind == trace.Wake:
		return Say("{2} wakes {1}.", "{2} 叫醒了 {1}。", who, s.name(trace.ThreadID(e.Object)))
	case e.Kind == trace.OnCore:
		return Say("{1} gets core {2}, {3} after it became ready.", "{1} 就绪 {3} 之后得到了核心 {2}。", who, e.Object, e.At-t.last)
	case e.Kind == trace.Preempt && t.Holding:
		return Say("The operating system takes core {2} from {1}, which still holds the GIL.",
			"操作系统收走了 {1} 的核心 {2}，但 GIL 仍在它手中。", who, e.Object)
	case e.Kind == trace.Preempt:
		return Say("The operating system takes core {2} from {1}.", "操作系统收走了 {1} 的核心 {2}。", who, e.Object)
	case t.Waiting && s.gils[t.gil].holder != trace.NoThread:
		return Say("{1} goes to sleep until the GIL is released.", "{1} 睡去，等待 GIL 被释放。", who)
	}
	return Say("{1} blocks, and leaves core {2}.", "{1} 阻塞，让出核心 {2}。", who, e.Object)
}

func (s *runState) tellSyncEvent(e *trace.Event) Text {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.LockWait:
		if s.owners[e.Object] == trace.NoThread {
			return Say("{1} needs the lock {2}, which has been handed to another waiter.", "{1} 需要锁 {2}，但它已被交给另一个等待者。",
				who, s.meta.Locks[e.Object].Name)
		}
		return Say("{1} needs the lock {2}, which {3} holds.", "{1} 需要锁 {2}，但它在 {3} 手中。", who,
			s.meta.Locks[e.Object].Name, s.name(s.owners[e.Object]))
	case trace.LockTake:
		return Say("{1} takes the lock {2}.", "{1} 拿到了锁 {2}。", who, s.meta.Locks[e.Object].Name)
	case trace.LockFree:
		return Say("{1} frees the lock {2}.", "{1} 释放了锁 {2}。", who, s.meta.Locks[e.Object].Name)
	case trace.JoinWait:
		return Say("{1} starts to wait for {2} to end.", "{1} 开始等待 {2} 结束。", who, s.name(trace.ThreadID(e.Object)))
	case trace.Put:
		return Say("An item enters {1}, which now holds {2}.", "一个任务进入队列 {1}，其中现有 {2} 个。", s.meta.Queues[e.Object].Name, e.Value)
	case trace.Get:
		return Say("{1} takes an item from {2}, which leaves {3}.", "{1} 从队列 {2} 取走一个任务，还剩 {3} 个。", who,
			s.meta.Queues[e.Object].Name, e.Value)
	case trace.JobArrive:
		return Say("A job of {1} falls due.", "{1} 有一个任务到期。", s.meta.Series[e.Object].Name)
	case trace.JobStart:
		return Say("{1} starts on a job that fell due {2} ago.", "{1} 开始处理一个 {2} 前到期的任务。", who, trace.Time(e.Value))
	}
	return Say("{1} finishes a job, {2} after it fell due.", "{1} 完成了一个任务，距到期已过 {2}。", who, trace.Time(e.Value))
}

func (s *runState) tellMemoryEvent(e *trace.Event) Text {
	who := s.name(e.Thread)
	switch e.Kind {
	case trace.Load:
		return Say("{1} reads {2}, which is {3}.", "{1} 读取 {2}，值为 {3}。", who, s.meta.Counters[e.Object].Name, e.Value)
	case trace.Store:
		r := s.stale(e)
		if r != nil {
			return Say("An update is lost: {1}", "一次更新丢失了：{1}", s.tellOverwrite(e, r))
		}
		return Say("{1} stores {3} in {2}.", "{1} 把 {3} 写入 {2}。", who, s.meta.Counters[e.Object].Name, e.Value)
	case trace.RefUp, trace.RefDown:
		if s.miscounts(e) {
			return Say("A reference is miscounted: {1}", "引用计数出错了：{1}", s.tellMiscount(e))
		}
		return Say("{1} moves the reference count of {2} from {3} to {4}.", "{1} 把 {2} 的引用计数从 {3} 改为 {4}。",
			who, s.meta.Objects[e.Object].Name, s.objects[e.Object].value, e.Value)
	case trace.Free:
		return Say("{1} frees {2}, because its count is zero; the true count is {3}.", "{2} 的计数变为零，{1} 释放了它；真实的引用数是 {3}。",
			who, s.meta.Objects[e.Object].Name, s.objects[e.Object].expected)
	case trace.Collect:
		return Say("{1} starts to collect generation {2} itself: there is no collector thread.",
			"{1} 亲自开始回收第 {2} 代对象：并没有专门的回收线程。", who, e.Detail)
	case trace.Collected:
		return Say("The collection is over after {1}.", "回收结束，用时 {1}。", e.At-s.heaps[e.Object].collecting)
	}
	return [...]Text{
		trace.Freed: Say("{1} makes {2} objects, which their reference counts free at once.",
			"{1} 创建了 {2} 个对象，它们随即因引用计数归零而释放。", who, e.Value),
		trace.Cycle: Say("{1} drops {2} objects that refer to each other, so only the collector can free them.",
			"{1} 丢弃了 {2} 个相互引用的对象，只有回收器能释放它们。", who, e.Value),
		trace.Kept: Say("{1} makes {2} objects, and keeps them.", "{1} 创建并保留了 {2} 个对象。", who, e.Value),
	}[e.Detail]
}

func (s *runState) tellInstruction(e *trace.Event) Text {
	who, instruction := s.name(e.Thread), s.meta.Instructions[e.Object]
	switch {
	case !s.threads[e.Thread].hasGIL:
		return Say("{1} executes {2}.", "{1} 执行 {2}。", who, instruction.Op)
	case instruction.Checks:
		return Say("{1} executes {2}, after which a switch can fall.", "{1} 执行 {2}，这条指令之后可能发生切换。", who, instruction.Op)
	}
	return Say("{1} executes {2}, after which no switch can fall.", "{1} 执行 {2}，这条指令之后不会发生切换。", who, instruction.Op)
}

func (s *runState) tellEnding(ending trace.Ending) Text {
	cycles := s.cycles()
	if len(cycles) > 0 {
		return s.tellCycle(cycles[0])
	}
	switch ending {
	case trace.Finished:
		return Text{"The program has finished.", "程序运行完毕。"}
	case trace.TimeUp:
		return Text{"The run's time is up.", "运行时间已到。"}
	case trace.Stalled:
		return s.tellStall()
	case trace.Interrupted:
		return Text{"The signal's handler has ended the program.", "信号处理函数结束了程序。"}
	}
	return Text{"The trace ends here, though the program had not.", "轨迹到此为止，但程序当时并未结束。"}
}
