package schedule

import (
	"cmp"
	"fmt"

	"gilscope/internal/words"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/program"
)

// A history is what the threads of a followed run have done to each other, for its story.
type history struct {
	deeds []deed
	turns []pastTurn
	// locks are those that the program can name, in the order of their first use.
	locks []NamedLock
	names map[int]string
}

// A deed is a Use, on a line of the program.
type deed struct {
	Use
	thread *Thread
	line   int
	access vm.Access
	// receiver is the object whose method made the use, if that is the library's.
	receiver object.Value
}

// A pastTurn ended before deeds[end].
type pastTurn struct {
	thread *Thread
	end    int
	// cutOn is the line on which the thread was stopped although it could go on, or zero.
	cutOn int
}

// A NamedLock is a lock of the program's.
type NamedLock struct {
	Name  string
	Place int
}

// maxDeeds bounds a history. Whatever a search finds is decided before that.
const maxDeeds = 1 << 17

func (h *history) add(t *Thread) {
	if t.Use.Kind == Take && len(h.names) < maxDeeds {
		h.nameLock(t)
	}
	line := t.Python.Line()
	if !t.IsCareful() || line == 0 || len(h.deeds) == maxDeeds {
		return
	}
	d := deed{Use: t.Use, thread: t, line: line}
	if t.Use.Site != nil {
		d.access = t.accessed
	}
	if t.Python.InLibrary() {
		d.receiver = receiverOf(t.Python)
	}
	h.deeds = append(h.deeds, d)
}

// receiverOf returns the first argument of the library's function that the program has called.
func receiverOf(t *vm.Thread) object.Value {
	var called vm.Frame
	for frame := range t.Calls() {
		if !frame.Library {
			break
		}
		called = frame
	}
	for _, v := range called.Variables() {
		return v.Value
	}
	return object.None
}

func (h *history) nameLock(t *Thread) {
	const maxNamed = 64
	place := t.Use.Place
	l, isLock := t.run.Places[place].Object.Object().(*system.Lock)
	if _, known := h.names[place]; known || !isLock || l.Inner || len(h.names) == maxNamed {
		return
	}
	if h.names == nil {
		h.names = map[int]string{}
	}
	name := system.Name(&t.Python.Thread, l, t.scopes()...)
	if name == "" && !t.Python.InLibrary() {
		name = fmt.Sprintf("Lock:%d", t.Python.Line())
	}
	h.names[place] = name
	if name != "" {
		h.locks = append(h.locks, NamedLock{program.ShortName(name), place})
	}
}

func (h *history) endTurn(t *Thread) {
	if t == nil || len(h.turns) == maxDeeds {
		return
	}
	turn := pastTurn{thread: t, end: len(h.deeds)}
	if !t.Ended && !t.Blocked() {
		turn.cutOn = t.Python.Line()
	}
	h.turns = append(h.turns, turn)
}

func (t *Thread) scopes() [][]system.Variable {
	return program.Scopes(t.run.Threads[0].Python, t.Python)
}

// Locks lists those that have been used.
func (f Followed) Locks() []NamedLock { return f.history.locks }

// nameOf says what a deed has used.
func (f Followed) nameOf(d *deed) words.Message {
	scopes := d.thread.scopes()
	name := f.history.names[d.Place]
	switch {
	case d.Place == Terminal:
		return words.New("schedule.the_output")
	case name != "":
	case !d.receiver.Absent():
		name = cmp.Or(system.PathTo(d.receiver, scopes...), d.receiver.TypeName())
	case d.Site == nil:
		name = "Lock"
	case d.access.Kind == vm.Method && d.Key == Whole:
		name = cmp.Or(system.PathTo(d.access.Object, scopes...), d.access.Object.TypeName())
	default:
		name = program.AccessName(&d.access, scopes)
	}
	return words.Plain(program.ShortName(name))
}

// Wait says what a thread waits for, as in "for lock, which Thread-1 holds". It is zero for one that does not.
func (f Followed) Wait(t *Thread) words.Message {
	if t.Stuck() {
		return words.New("schedule.polls")
	}
	if !t.Blocked() {
		return words.Message{}
	}
	place := &f.Places[t.Use.Place]
	name := f.waitName(t)
	switch {
	case place.Object.Absent():
		return words.New("schedule.for_thread", name)
	case place.Thread == t:
		return words.New("schedule.for_own_lock", name)
	case place.Thread != nil && place.Thread.Ended:
		return words.New("schedule.for_lost_lock", name, place.Thread.Name)
	case place.Thread != nil:
		return words.New("schedule.for_lock", name, place.Thread.Name)
	}
	return words.New("schedule.in_call", name)
}

func (f Followed) waitName(t *Thread) string {
	place := &f.Places[t.Use.Place]
	if place.Object.Absent() {
		return place.Thread.Name
	}
	name := f.history.names[t.Use.Place]
	if part, isNamed := place.Object.Object().(system.Named); isNamed && name == "" {
		name = system.Name(&t.Python.Thread, part, t.scopes()...)
	}
	return program.ShortName(cmp.Or(name, program.LibraryCall(t.Python), "Lock"))
}
