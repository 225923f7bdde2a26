package schedule

import (
	"time"

	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
)

// A Place is something that threads can share. Places are numbered as they are first used,
// so two runs agree on the numbers for as long as they agree on the schedule.
type Place struct {
	// Object is absent for the fixed places, and for a thread.
	Object object.Value
	Closed bool
	// Thread is the one that the place stands for, or that holds the lock since its line TakenOn.
	Thread  *Thread
	TakenOn int
}

// The places that every run has.
const (
	// Terminal is written by each print, and by the end of the process, after which nothing is printed.
	Terminal = iota
	// numbering is written by making a thread.
	numbering
	// classes stands for the attributes of all of them, since one class inherits another's.
	classes
)

var fixedPlaces [classes + 1]Place

// A Use is what a thread does to a place.
type Use struct {
	Place int
	// Key tells the parts of a place apart: its names or its items. It is Whole for all of them.
	Key  uint64
	Kind UseKind
	// Timeout is that of a Pass or a Take.
	Timeout time.Duration
	// Site is the instruction that uses data. It is nil for a use of a lock, a thread, a waiter or the terminal.
	Site *compile.Instruction
	// Handover is the instruction that takes a lock, if it does so without releasing the GIL. If it has to wait, it gets the
	// lock first and the GIL afterwards, so others may run in between. A director that makes it wait sets Waited.
	Handover *compile.Instruction
	Waited   bool
}

// A UseKind is a way to use a place.
type UseKind uint8

// The kinds of use.
const (
	Read UseKind = iota
	Write
	// Pass waits until the place is open, and Take then closes it.
	Pass
	Take
	Open
)

// Keys that are no name's or item's.
const (
	Whole uint64 = iota
	// order is that of a dict's keys.
	order
)

// Waits reports whether the use cannot go on at once if its place is closed.
func (u *Use) Waits() bool { return (u.Kind == Pass || u.Kind == Take) && u.Timeout != 0 }

// Overlap reports whether two keys of one place have a part in common.
func Overlap(a, b uint64) bool { return a == b || a == Whole || b == Whole }

func (r *Run) addPlace(p Place) int {
	r.Places = append(r.Places, p)
	return len(r.Places) - 1
}

// placeOf makes a new one closed or open.
func (r *Run) placeOf(v object.Value, closed bool) int {
	place, known := r.places[v]
	if !known {
		place = r.addPlace(Place{Object: v, Closed: closed})
		r.places[v] = place
	}
	return place
}

func (t *Thread) use(u Use) {
	if t.Python.IsFree() { // An import lets nobody in.
		return
	}
	r := t.run
	r.Uses++
	t.Use, t.using = u, true
	r.director.Use(t)
	t.using, t.hasUsed = false, true
}

// await reports whether the place is open in time.
func (t *Thread) await(u Use) bool {
	t.use(u)
	r, place, timeout := t.run, u.Place, u.Timeout
	if !r.Places[place].Closed {
		t.awake = r.clock
		return true
	}
	t.sleep(max(timeout, 0))
	if _, polls := r.Places[place].Object.Object().(*system.Selector); timeout > 0 && !polls && r.Expired == nil {
		r.Expired, r.ExpiredOn = t, t.Python.Line()
	}
	return false
}

func (t *Thread) open(place int) {
	t.use(Use{Place: place, Kind: Open})
	t.run.Places[place].Closed = false
	t.change()
}
