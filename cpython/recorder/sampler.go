package recorder

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"gilscope/cpython/frame"
	"gilscope/trace"
)

const (
	// samplePeriod is the mean. The gaps vary, so that they keep step with no timer of the program's.
	samplePeriod = 5 * time.Millisecond
	// sampleShare bounds the work of sampling, as a share of one core. Deep or many stacks are sampled less often.
	sampleShare = 0.015
)

// A stackSampler sees where threads are while they run, which the probe cannot: it
// is called only as they stop. It reads their memory from outside, and never stops them.
type stackSampler struct {
	enabled bool
	targets []*target
	last    int64 // the clock at the last round
	// pending waits for the records that came before it, and is in order of time.
	pending []observation
}

// A target is a process that can be sampled.
type target struct {
	*process
	memory *os.File
	reader *frame.Reader
	wayIn  uint64
	// strangers have been seen once in Python, though they have made no record.
	strangers map[int32]bool
}

// An observation is something that the recorder saw for itself, at a reading of the clock.
type observation struct {
	at    int64
	apply func()
}

func (s *stackSampler) watch(p *process, wayIn uint64) {
	if s.enabled {
		s.targets = append(s.targets, &target{process: p, wayIn: wayIn})
	}
}

func (s *stackSampler) forget(p *process) {
	s.targets = slices.DeleteFunc(s.targets, func(t *target) bool {
		if t.process == p && t.memory != nil {
			_ = t.memory.Close() // it was only read
		}
		return t.process == p
	})
}

func (s *stackSampler) close() {
	for len(s.targets) > 0 {
		s.forget(s.targets[0].process)
	}
}

// sampleStacks looks at every process once, and says when to do so again.
func (d *decoder) sampleStacks(clock func() int64) time.Duration {
	s, began := &d.sampler, clock()
	since := began - s.last
	if s.last == 0 {
		since = int64(samplePeriod)
	}
	s.last = began
	for _, t := range slices.Clone(s.targets) {
		switch {
		case t.stopped || !d.open(t):
		case t.freeThreaded:
			d.sampleThreads(t, since, clock)
		default:
			d.sampleHolder(t, since, clock)
		}
	}
	period := max(samplePeriod, min(time.Duration(float64(clock()-began)/sampleShare), 10*samplePeriod))
	return period/2 + rand.N(period)
}

func (d *decoder) open(t *target) bool {
	if t.memory != nil {
		return true
	}
	memory, err := os.Open(fmt.Sprintf("/proc/%d/mem", t.id))
	if err != nil {
		// A process that is ending refuses too, but has no program left.
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", t.id))
		if os.IsPermission(err) && len(command) > 0 {
			d.note(trace.NotRecorded, "note.no_samples")
		}
		d.sampler.forget(t.process)
		return false
	}
	d.meta.StackInterval, d.changed = trace.Time(samplePeriod), true
	t.memory, t.reader, t.strangers = memory, frame.NewReader(t.layout, memoryOf(memory)), map[int32]bool{}
	return true
}

func (d *decoder) sampleHolder(t *target, since int64, clock func() int64) {
	var at int64
	places, mode := t.reader.Holder(t.wayIn, func() { at = clock() })
	if len(places) == 0 {
		return
	}
	d.observe(at, func() {
		g := t.gils[0]
		if g != nil && g.holder != nil && !t.stopped {
			d.emit(g.holder.lane, trace.Sample, d.addStack(places), uint8(mode), since)
		}
	})
}

func (d *decoder) sampleThreads(t *target, since int64, clock func() int64) {
	for seen := range t.reader.Threads(t.wayIn) {
		known := d.threads[seen.ID]
		if known != nil && known.inWait && seen.Mode == trace.Detached {
			continue
		}
		at, places := clock(), t.reader.Stack(seen)
		d.observe(at, func() { d.onThreadSeen(t, seen, places, since) })
	}
}

func (d *decoder) onThreadSeen(target *target, seen frame.Thread, places []frame.Place, since int64) {
	t := d.threads[seen.ID]
	if t == nil && !target.stopped {
		t = d.meetStranger(target, seen.ID)
	}
	if t == nil || t.process != target.process || target.stopped || t.inWait {
		return
	}
	if t.gil.off() {
		d.onMode(t, seen.Mode)
	}
	if len(places) > 0 && (t.gil.off() || t.gil.holder == t) {
		d.emit(t.lane, trace.Sample, d.addStack(places), uint8(seen.Mode), since)
	}
}

// meetStranger gives a lane to a thread that C code made. Without a GIL, it may never call the probe.
// It must be seen twice, since once may be just before its first record or after its last.
func (d *decoder) meetStranger(t *target, id int32) *thread {
	if len(t.strangers) > manyLanes {
		clear(t.strangers)
	}
	if !t.strangers[id] {
		t.strangers[id] = true
		return nil
	}
	return d.beginThread(t.process, &record{thread: id}, "")
}

func (d *decoder) observe(at int64, apply func()) {
	d.sampler.pending = append(d.sampler.pending, observation{at, apply})
}

// applyObservations takes those that were made up to a reading of the clock.
func (d *decoder) applyObservations(clock int64) {
	for s := &d.sampler; len(s.pending) > 0 && s.pending[0].at <= clock; {
		next := s.pending[0]
		s.pending = s.pending[1:]
		d.advance(next.at)
		if !d.timeUp() {
			next.apply()
		}
	}
}
