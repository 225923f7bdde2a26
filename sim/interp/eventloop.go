package interp

import (
	"time"

	"gilscope/internal/words"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// An eventLoop runs tasks in one thread, as asyncio does. Each pass polls for
// events, which releases the GIL even when there is no need to wait, and then
// runs the tasks that were ready. A task whose event has come is ready only in
// the pass after that.
type eventLoop struct {
	thread *thread
	site   site
	source *queue // where the requests come from, if it serves any

	all      []*task
	idle     []*task // finished, and kept for their stacks
	ready    []*task
	sleepers sleepers
	resolved []*task // under mu: tasks whose futures another thread has finished
	nobody   waiters // stands for the list of a loop that serves no queue
}

// A task is a coroutine, so that its steps are the same code as a thread's.
type task struct {
	loop     *eventLoop
	job      *job
	locals   map[string]int64 // those that it has stored
	deadline pthread.Deadline
	awaits   trace.Activity
	resume   func() (struct{}, bool)
	yield    func(struct{}) bool
	stop     func()
}

// taskUnwind is the panic that ends a suspended task when the run is over.
type taskUnwind struct{}

func (c *compiler) eventLoopStep(s site) action {
	var source *queue
	var tasks int64
	if s.Serve != "" {
		source = c.queueUsedBy(s.Serve, s.group)
	} else {
		tasks = times(*s.Tasks)
	}
	return func(t *thread) {
		loop := &eventLoop{thread: t, site: s, source: source}
		defer loop.close()
		loop.run(tasks)
	}
}

func (l *eventLoop) inFlight() int { return len(l.all) - len(l.idle) }

func (l *eventLoop) run(unstarted int64) {
	t := l.thread
	for l.source != nil || unstarted > 0 || l.inFlight() > 0 {
		for ; unstarted > 0; unstarted-- {
			l.spawn(nil)
		}
		t.interpret(t.work(loopEffort))
		l.poll()
		batch := l.ready
		l.ready = nil
		l.collectEvents()
		for _, task := range batch {
			l.switchTo(task)
		}
	}
}

func (l *eventLoop) poll() {
	t := l.thread
	w, activity := wait{on: &l.nobody, interruptible: true}, trace.IO
	accepting := l.source != nil
	if accepting {
		w.on = &l.source.getters
	}
	first := l.sleepers.first()
	if first != nil {
		w.deadline, activity = first.deadline, first.awaits
	}
	t.pollEvents(w, activity, len(l.ready) > 0, func() bool { return len(l.resolved) > 0 || accepting && len(l.source.items) > 0 })
}

// pollEvents is the call to epoll_wait. A loop that is busy does not wait.
func (t *thread) pollEvents(w wait, activity trace.Activity, busy bool, hasEvent func() bool) {
	t.detach(activity)
	left := w.deadline.At - t.engine.Now()
	if left > 0 && !w.deadline.Exact {
		// Its timeout is in whole milliseconds.
		w.deadline.At += (time.Millisecond - left%time.Millisecond) % time.Millisecond
	}
	overdue := w.deadline.At > 0 && left <= 0
	if busy || overdue || t.ready(w.on, hasEvent) {
		t.systemCall()
	} else {
		t.park(w)
	}
	t.attach()
}

func (l *eventLoop) collectEvents() {
	t := l.thread
	t.mu.Lock()
	t.leaveList()
	resolved := l.resolved
	l.resolved = nil
	t.mu.Unlock()
	if len(resolved) > 0 {
		l.ready = append(l.ready, resolved...)
		t.drainLoopSocket()
	}
	l.ready = l.sleepers.appendDue(l.ready, t.engine.Now())
	if l.source != nil {
		l.accept()
	}
}

// accept makes a task of each request that has come by now.
func (l *eventLoop) accept() {
	t := l.thread
	t.mu.Lock()
	waiting := len(l.source.items)
	t.mu.Unlock()
	for range waiting {
		t.mu.Lock()
		j, putter := t.dequeue(l.source)
		t.mu.Unlock()
		if j == nil {
			return
		}
		putter.notify()
		t.payForPipe(l.source)
		l.spawn(j)
	}
}

func (l *eventLoop) spawn(j *job) {
	t := l.thread
	t.interpret(t.operation(spec.TaskOperation))
	if len(l.idle) == 0 {
		if t.backlog.tasks.Add(1) > maxTasks {
			t.exceed(words.New("run.task_limit"))
			t.sleep(wait{})
		}
		fresh := &task{loop: l}
		fresh.resume, fresh.stop = t.cpu.Pull(fresh.runToEnd)
		l.all, l.idle = append(l.all, fresh), append(l.idle, fresh)
	}
	next := l.idle[len(l.idle)-1]
	next.job = j
	clear(next.locals)
	l.idle, l.ready = l.idle[:len(l.idle)-1], append(l.ready, next)
}

func (l *eventLoop) switchTo(task *task) {
	t := l.thread
	outer := t.job
	t.task, t.job = task, nil
	task.resume()
	t.task, t.job, t.step = nil, outer, l.site.id
	t.setActivity(trace.Python)
}

func (l *eventLoop) close() {
	for _, task := range l.all {
		task.stop()
	}
	l.thread.backlog.tasks.Add(-int64(len(l.all)))
}

func (k *task) runToEnd(yield func(struct{}) bool) {
	defer func() {
		r := recover()
		if r != nil && r != (taskUnwind{}) {
			panic(r)
		}
	}()
	k.yield = yield
	l := k.loop
	for more := true; more; more = yield(struct{}{}) {
		if k.job != nil {
			l.thread.serve(k.job, l.site.body)
		} else {
			l.site.body(l.thread)
		}
		l.idle = append(l.idle, k)
	}
}

func (k *task) sleepUntil(deadline pthread.Deadline, activity trace.Activity) {
	deadline.Exact = activity == trace.IO
	k.deadline, k.awaits = deadline, activity
	k.loop.sleepers.add(k)
	k.suspend(k.loop.thread.operation(spec.AwaitOperation))
}

// yieldToLoop is asyncio.sleep(0), which makes no future and no timer: the task is ready for the next pass.
func (k *task) yieldToLoop() {
	k.loop.ready = append(k.loop.ready, k)
	k.suspend(k.loop.thread.work(giveWayEffort))
}

// suspend returns to the loop, until the task is ready again. Each way takes the work.
func (k *task) suspend(w work) {
	t := k.loop.thread
	step, j := t.step, t.job
	t.interpret(w)
	if !k.yield(struct{}{}) {
		panic(taskUnwind{})
	}
	t.step, t.job = step, j
	t.setActivity(trace.Python)
	t.interpret(w)
}
