package interp

import (
	"math/rand/v2"
	"sync/atomic"
	"time"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// A job is a request whose latency is measured, from when it fell due until the
// last stage has served it.
type job struct {
	series  int32
	due     time.Duration
	started bool
	future  *future // set if somebody waits for the result
}

// A queue is a queue.Queue or, if its users live in different interpreters, a pipe.
type queue struct {
	id       int32
	series   int32
	capacity int
	items    []*job
	getters  waiters
	putters  waiters

	space   *objectSpace
	crosses bool
	// lastCore has the queue's objects in its cache. It matters only without a GIL, whose move pays for them.
	lastCore atomic.Int32
}

func (p *Program) queue(name string) *queue {
	if p.queues[name] == nil {
		q := &queue{id: int32(len(p.meta.Queues)), series: p.addSeries(name, 0), capacity: p.experiment.Queues[name]}
		p.queues[name] = q
		p.meta.Queues = append(p.meta.Queues, trace.Queue{Name: name, Capacity: q.capacity})
	}
	return p.queues[name]
}

// queueUsedBy also notes where the queue's users live.
func (p *Program) queueUsedBy(name string, group *spec.Thread) *queue {
	q := p.queue(name)
	for _, t := range p.groups[group.Name] {
		q.crosses = q.crosses || q.space != nil && q.space != t.space
		q.space = t.space
	}
	return q
}

func (p *Program) addSeries(name string, deadline spec.Duration) int32 {
	p.meta.Series = append(p.meta.Series, trace.Series{Name: name, Deadline: trace.Time(deadline)})
	return int32(len(p.meta.Series) - 1)
}

func (t *thread) emitJob(kind trace.Kind, j *job) {
	t.emit(kind, j.series, int64(t.engine.Now()-j.due))
}

func (t *thread) newJob(q *queue) *job {
	j := &job{series: q.series, due: t.engine.Now()}
	t.emit(trace.JobArrive, j.series, 0)
	return j
}

func (c *compiler) putStep(s site) action {
	q := c.queueUsedBy(s.Put, s.group)
	return func(t *thread) {
		j := t.job
		t.job = nil
		if j == nil {
			j = t.newJob(q)
		}
		t.put(q, j)
	}
}

func (c *compiler) getStep(s site) action {
	q := c.queueUsedBy(s.Get, s.group)
	return func(t *thread) {
		var j *job
		var putter *thread
		t.operate(q)
		t.awaitCondition(&q.getters, func() bool {
			j, putter = t.dequeue(q)
			return j != nil
		})
		putter.notify()
		t.payForPipe(q)
		t.serve(j, s.body)
	}
}

func (t *thread) put(q *queue, j *job) {
	var getter *thread
	t.operate(q)
	t.payForPipe(q)
	t.awaitCondition(&q.putters, func() (added bool) {
		getter, added = t.enqueue(q, j, t.id)
		return added
	})
	getter.notify()
}

// operate does the work of a put or a get.
func (t *thread) operate(q *queue) {
	t.interpret(t.operation(spec.QueueOperation))
	if t.interpreter.gil != nil || q.crosses {
		return
	}
	core := int32(t.cpu.Core())
	if q.lastCore.Swap(core) != core {
		t.cpu.Spend(t.drawCost(queueCacheMisses * t.machine.CacheMiss))
	}
}

// payForPipe pays for one end of a pipe.
func (t *thread) payForPipe(q *queue) {
	if q.crosses {
		t.interpret(t.operation(spec.MessageOperation))
		t.detach(trace.IO)
		t.systemCall()
		t.attach()
	}
}

// enqueue needs mu. It returns the getter, if any, to notify.
func (p *Program) enqueue(q *queue, j *job, by trace.ThreadID) (getter *thread, added bool) {
	if q.capacity > 0 && len(q.items) >= q.capacity {
		return nil, false
	}
	q.items = append(q.items, j)
	p.engine.Emit(trace.Event{Thread: by, Kind: trace.Put, Object: q.id, Value: int64(len(q.items))})
	if p.backlog.requests.Add(1) > maxRequests {
		p.exceed(words.New("run.request_limit"))
	}
	return q.getters.pop(), true
}

// dequeue needs mu. It returns the first job and the putter to notify, if there are any.
func (t *thread) dequeue(q *queue) (j *job, putter *thread) {
	if len(q.items) == 0 {
		return nil, nil
	}
	j, q.items = q.items[0], q.items[1:]
	t.backlog.requests.Add(-1)
	t.emit(trace.Get, q.id, int64(len(q.items)))
	return j, q.putters.pop()
}

// serve runs body on a job, and finishes the job unless body passed it on.
func (t *thread) serve(j *job, body action) {
	outer := t.job
	t.job = j
	if !j.started {
		j.started = true
		t.emitJob(trace.JobStart, j)
	}
	body(t)
	if t.job != nil {
		t.emitJob(trace.JobFinish, j)
		if j.future != nil {
			t.resolve(j.future)
		}
	}
	t.job = outer
}

func (q *queue) feed(meta *trace.Meta, arrival spec.Arrival) {
	q.getters.external = true
	if arrival.Deadline > 0 {
		meta.Series[q.series].Deadline = trace.Time(arrival.Deadline)
	}
}

// scheduleArrivals keeps to its rate however far the threads fall behind, so
// that the latencies include the time spent in the queue.
func (p *Program) scheduleArrivals(index int) {
	arrival := p.experiment.Arrivals[index]
	q, random := p.queue(arrival.Queue), rand.NewPCG(uint64(p.experiment.Seed), arrivalStreams+uint64(index))
	var count int64
	var due time.Duration
	var arrive func()
	scheduleNext := func() {
		count++
		if arrival.Steady {
			due = time.Duration(scale(count, int64(time.Second), int64(arrival.Rate)))
		} else {
			due += exponential(time.Second, random) / time.Duration(arrival.Rate)
		}
		p.engine.At(due, arrive)
	}
	arrive = func() {
		p.mu.Lock()
		p.engine.Emit(trace.Event{Thread: trace.NoThread, Kind: trace.JobArrive, Object: q.series, Value: int64(p.engine.Now() - due)})
		getter, _ := p.enqueue(q, &job{series: q.series, due: due}, trace.NoThread)
		p.mu.Unlock()
		getter.notify()
		scheduleNext()
	}
	scheduleNext()
}
