package schedule

import (
	"time"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/sim/program"
	"gilscope/sim/spec"
)

// A Thread is the system.Host and the program.Host of its Python.
var _ interface {
	system.Host
	program.Host
} = (*Thread)(nil)

// callCost is the picoseconds of a call of the host. Without one, a loop of sleeps would take far longer than others to reach the limit.
const callCost = 100_000

// beforeSharing is a place for a switch where there is no GIL.
func (t *Thread) beforeSharing() {
	t.Python.Spend(callCost)
	if t.run.machine.program.Platform.FreeThreaded && t.hasUsed {
		t.offerSwitch()
	}
}

func (t *Thread) lockOf(l *system.Lock) int { return t.run.placeOf(object.Of(l), l.Held) }

// Acquire implements system.Host.
func (t *Thread) Acquire(l *system.Lock, timeout time.Duration) bool {
	r, place := t.run, t.lockOf(l)
	t.beforeSharing()
	releasesGIL := r.machine.program.Code.Dialect == compile.Python27
	if releasesGIL {
		t.offerSwitch()
	}
	u := Use{Place: place, Kind: Take, Timeout: timeout}
	if r.HasHandovers() && !l.Inner && t.Python.HasFrame() {
		u.Handover, _ = t.Python.Instruction()
	}
	taken := t.await(u)
	if taken {
		p := &r.Places[place]
		p.Closed, p.Thread, p.TakenOn = true, t, t.Python.Line()
		t.setLock(l, place, true)
	}
	if releasesGIL {
		t.offerSwitch()
	}
	if u.Handover != nil {
		t.pauseWithin(t.Use.Waited)
	}
	return taken
}

// Release implements system.Host.
func (t *Thread) Release(l *system.Lock) bool {
	place := t.lockOf(l)
	t.beforeSharing()
	t.use(Use{Place: place, Kind: Open})
	p := &t.run.Places[place]
	if !p.Closed {
		return false
	}
	p.Closed, p.Thread = false, nil
	t.setLock(l, place, false)
	return true
}

func (t *Thread) setLock(l *system.Lock, place int, taken bool) {
	l.Held = taken
	t.toggleLock(place)
	switch {
	case l.Inner && taken:
		t.innerLocks++
	case l.Inner:
		t.innerLocks = max(t.innerLocks-1, 0)
	case t.run.Observer != nil:
		t.settle()
		t.run.Observer.Lock(t, l, taken)
	}
}

// Locked implements system.Host.
func (t *Thread) Locked(l *system.Lock) bool {
	t.beforeSharing()
	t.use(Use{Place: t.lockOf(l), Kind: Read})
	return l.Held
}

// wait is every wait but a lock's. The library's Python comes before each, with its check points.
func (t *Thread) wait(place int, kind UseKind, timeout time.Duration) bool {
	t.Python.Spend(callCost)
	t.pauseWithin(true)
	return t.await(Use{Place: place, Kind: kind, Timeout: timeout})
}

// Wait implements system.Host.
func (t *Thread) Wait(w *system.Waiter, timeout time.Duration) {
	t.waiter = t.run.addPlace(Place{Object: object.Of(w.List), Closed: !w.Notified})
	if t.wait(t.waiter, Pass, timeout) {
		t.change()
		t.pauseWithin(true)
	}
}

// Notify implements system.Host.
func (t *Thread) Notify(w *system.Waiter) { t.open(t.run.Threads[w.Thread.Number].waiter) }

// Poll implements system.Host.
func (t *Thread) Poll(s *system.Selector, timeout time.Duration) {
	place := t.run.placeOf(object.Of(s), true)
	t.wait(place, Take, timeout)
	t.run.Places[place].Closed = true
}

// Wake implements system.Host.
func (t *Thread) Wake(s *system.Selector) {
	t.beforeSharing()
	t.open(t.run.placeOf(object.Of(s), true))
}

// Measure implements system.Host.
func (t *Thread) Measure(g *system.Gauge, size int64) {
	if t.run.Observer != nil {
		t.settle()
		t.run.Observer.Measure(t, g, size)
	}
}

// Current implements system.Host.
func (t *Thread) Current() *system.Handle { return t.handle }

// Main implements system.Host.
func (t *Thread) Main() *system.Handle { return t.run.machine.main }

// NewHandle implements system.Host.
func (t *Thread) NewHandle() *system.Handle {
	r := t.run
	if len(r.Threads) >= spec.MaxThreads {
		panic(&object.Limit{Kind: object.ThreadLimit})
	}
	r.unjoined++
	t.grant()
	t.use(Use{Place: numbering, Kind: Write})
	t.change()
	return r.addThread(&system.Handle{Number: len(r.Threads), Identity: len(r.Threads)}, (*Thread).runChild).handle
}

// Start implements system.Host.
func (t *Thread) Start(h *system.Handle, options system.StartOptions) {
	child := t.run.Threads[h.Number]
	t.use(Use{Place: child.life, Kind: Write})
	t.settle()
	child.Parent, child.Slept, child.awake = t, t.Slept, t.awake
	t.run.begin(child, options)
	if options.Awaited {
		t.pauseWithin(true)
	}
}

// Rename implements system.Host.
func (t *Thread) Rename(h *system.Handle, name string) {
	renamed := t.run.Threads[h.Number]
	renamed.Name = program.ShortName(name)
	if t.run.Observer != nil {
		t.run.Observer.Rename(renamed)
	}
}

// Join implements system.Host.
func (t *Thread) Join(h *system.Handle, timeout time.Duration) {
	r := t.run
	target := r.Threads[h.Number]
	if !t.wait(target.life, Pass, timeout) {
		return
	}
	if t.ID == 0 && !target.joined {
		target.joined = true
		r.unjoined--
		t.grant()
	}
}

// Done implements system.Host.
func (t *Thread) Done(h *system.Handle) bool {
	target := t.run.Threads[h.Number]
	t.beforeSharing()
	t.use(Use{Place: target.life, Kind: Read})
	return !target.Started || !t.run.Places[target.life].Closed
}

// Finish implements system.Host. It waits for the other threads itself. The library would first look which
// have ended, and a search would try each answer.
func (t *Thread) Finish() {
	t.open(t.life)
	for id := 1; id < len(t.run.Threads); id++ {
		other := t.run.Threads[id]
		if other.Started && !other.daemon && !other.joined {
			t.Join(other.handle, system.Forever)
		}
	}
}
