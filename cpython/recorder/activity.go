package recorder

import (
	"slices"

	"gilscope/trace"
)

// The probe sees a thread let go of the GIL, but not why. So the Release and
// its Step are held back until a sign comes: a wait on a lock, a sleep, or the
// thread's CPU time, which tells computing from blocking. A gap too short to be
// judged keeps the reason ForUnknown, and is shown as I/O. A release after a drop
// request is taken to be forced, unless the same signs say otherwise; but a short
// block is no sign there, since the forced switch blocks too.
const (
	// shortestGap is how often the probe reads a thread's CPU time.
	shortestGap = 100 * trace.Microsecond
	// longestHoldBack leaves time for one of the recorder's own samples, and still lets a live page keep up.
	longestHoldBack = 75 * trace.Millisecond
	// mostHeldBack bounds the events that wait meanwhile, when the recorder is too far behind to sample.
	mostHeldBack = 1 << 19
	// shortestSample is long against the tick at which /proc is brought up to date.
	shortestSample = 15 * trace.Millisecond

	settled = -1
)

// work is what the thread does when it runs Python's own code.
func (t *thread) work() trace.Activity {
	if t.gil.collector == t {
		return trace.Collecting
	}
	return trace.Python
}

func (t *thread) away() bool { return !t.waiting && t.gil.holder != t }

func (t *thread) isQuiet(at trace.Time) bool { return at-max(t.cpuAt, t.releasedAt) >= shortestSample }

// await queues the thread at a lock, or at none.
func (t *thread) await(lock int64) {
	waiters := t.process.waiters
	if t.lock != 0 {
		waiters[t.lock] = slices.DeleteFunc(waiters[t.lock], func(other *thread) bool { return other == t })
		if len(waiters[t.lock]) == 0 {
			delete(waiters, t.lock)
		}
	}
	t.lock = lock
	if lock != 0 {
		waiters[lock] = append(waiters[lock], t)
	}
}

// settle says what a thread that is away from the GIL is doing.
func (d *decoder) settle(t *thread, activity trace.Activity) {
	switch {
	case !t.away():
	case t.gap == settled:
		d.turnTo(t, activity)
	default:
		reasons := [trace.Activities]trace.Reason{
			trace.Native: trace.ForNative, trace.IO: trace.ForIO, trace.Sleep: trace.ForSleep, trace.Sync: trace.ForSync,
		}
		pair := d.events[t.gap-d.written:]
		pair[0].Detail, pair[1].Detail = uint8(reasons[activity]), uint8(activity)
		t.activity, t.gap = activity, settled
	}
}

// onWait takes the probe's word on what a thread waits for.
func (d *decoder) onWait(t *thread, r *record) {
	if !t.away() {
		return
	}
	t.inWait = t.gil.off()
	switch r.kind {
	case sleep:
		d.settle(t, trace.Sleep)
	case pause:
		d.turnTo(t, trace.Paused)
	case awaitLock, awaitObject:
		d.settle(t, trace.Sync)
		t.await(r.value)
		if r.kind == awaitObject {
			d.emit(t.lane, trace.Await, 0, uint8(trace.AwaitsObject), -1)
		} else if d.awaitsItem(t) {
			d.emit(t.lane, trace.Await, 0, uint8(trace.AwaitsItem), -1)
		}
	default:
		d.settle(t, trace.IO)
		d.emit(t.lane, trace.Await, 0, uint8(trace.AwaitsEvents)+uint8(r.kind-awaitEvents), r.value)
	}
}

// onMode takes a sample of a thread that has no GIL. Once it is detached, only its CPU time can say more.
func (d *decoder) onMode(t *thread, mode trace.Mode) {
	t.mode = mode
	if mode != trace.Detached {
		d.turnTo(t, t.work())
	}
}

// spend accounts for the thread's CPU time. It says how long the thread has been
// away since the last reading, and for how long at least it computed meanwhile.
func (d *decoder) spend(t *thread, total int64) (span, used trace.Time) {
	used = trace.Time(max(total-t.cpu, 0))
	if t.cpu == 0 { // leave out what it computed before it was seen, perhaps in another program
		used = min(used, d.now-t.cpuAt)
	}
	if used > 0 {
		d.emit(t.lane, trace.CPUTime, 0, 0, int64(used))
	}
	from := max(t.releasedAt, t.cpuAt)
	used -= from - t.cpuAt
	t.cpu, t.cpuAt = max(total, t.cpu), d.now
	return d.now - from, used
}

// mostly reports whether a thread computed for most of the time that it had a
// core. It allows for waits for a core that are not known.
func mostly(used, span, coreWait trace.Time) bool { return used > span/20 && 3*used >= span-coreWait }

// onCPUTime takes the probe's reading, which comes at the end of any long gap.
func (d *decoder) onCPUTime(t *thread, total int64) {
	span, used := d.spend(t, total)
	neverBlocked := total&1 == 1
	switch {
	case t.gap == settled || span < shortestGap:
	case t.asked && span < 10*shortestGap: // a forced switch takes some computing of its own
	case mostly(used, span, 0) || neverBlocked && used >= shortestGap:
		d.settle(t, trace.Native)
	case !t.asked:
		d.settle(t, trace.IO)
	}
}

// onSample takes the kernel's word on a thread, read at the time given.
func (d *decoder) onSample(t *thread, at trace.Time, found sample) {
	if t.gil == nil || d.timeUp() { // it ended while the sample was on its way
		return
	}
	if found.gone {
		d.endThread(t)
		if t.process.threads == 0 {
			d.endProcess(t.process)
		}
		return
	}
	if t.process.stopped {
		return
	}
	waited := max(found.coreWait-t.coreWait, 0)
	if waited > 0 {
		t.coreWait = found.coreWait
		d.emit(t.lane, trace.CoreWait, 0, 0, waited)
	}
	if !t.isQuiet(at) {
		return
	}
	if found.runnable {
		d.see(t, found.core)
	}
	span, used := d.spend(t, found.cpu)
	computed := mostly(used, span, trace.Time(waited))
	blocked := t.activity == trace.Sync || t.activity == trace.Sleep
	switch {
	case t.gil.off() && (t.inWait || t.activity == trace.Collecting): // the probe will tell when that ends
	case t.gil.off() && computed && t.mode != trace.Detached:
		d.settle(t, trace.Python)
	case computed:
		d.settle(t, trace.Native)
	case t.asked && t.gil.holder == nil: // it still waits for another thread to take the GIL
	case !blocked && !found.runnable:
		d.settle(t, trace.IO)
	}
	if d.meta.StackInterval > 0 {
		t.mode = trace.Detached // until it is seen again: a thread of C's leaves no state behind
	}
}

// giveUpOnReasons leaves unknown the reason of each release that a visit at this time has not explained.
func (d *decoder) giveUpOnReasons(visited trace.Time) {
	for _, t := range d.live {
		if visited-t.releasedAt > longestHoldBack {
			t.gap = settled
		}
	}
}

// settledEvents is how many of the unwritten events can no longer change.
func (d *decoder) settledEvents() int {
	n := len(d.events)
	if n > mostHeldBack {
		d.giveUpOnReasons(d.now)
	}
	for _, t := range d.live {
		if t.gap != settled {
			n = min(n, int(t.gap-d.written))
		}
	}
	return n
}
