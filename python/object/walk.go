package object

import (
	"reflect"
	"slices"
	"unsafe"

	"gilscope/python/cost"
)

// A Walker visits objects, to measure them or to copy them. A copy starts as a
// shallow one, and its Walk then lets the walker replace each reference.
type Walker struct {
	copies         map[unsafe.Pointer]unsafe.Pointer
	counted        addresses
	depth, objects int
	pending        []Object
	copying        bool
	bytes          int
	pause          func()
	snapshot       *Snapshot
}

// pauseEvery is about a millisecond of walking.
const pauseEvery = 1 << 15

// A Sharer is an object that may belong to no one heap. One that is Shared never
// changes and refers to nothing that does, so it is neither copied nor counted.
type Sharer interface{ Shared() bool }

// NewCopier returns a walker that replaces what it is shown by copies. They are whole after Finish.
// It does not write to the originals, so several may copy one heap at once.
// If pause is not nil, it is called now and then.
func NewCopier(pause func()) *Walker {
	return &Walker{copies: make(map[unsafe.Pointer]unsafe.Pointer, 256), copying: true, pause: pause}
}

// Copying reports whether the object being walked is a fresh copy.
func (w *Walker) Copying() bool { return w.copying }

// Bytes counts memory that holds no references and never changes.
func (w *Walker) Bytes(n int) { w.bytes += n }

// Value visits fields.
func (w *Walker) Value(fields ...*Value) {
	for _, v := range fields {
		if v.IsObject() && !v.Absent() {
			w.visit(v)
		}
	}
}

// Values visits a slice that the object owns.
func (w *Walker) Values(values *[]Value) {
	Plain(w, values)
	for i := range *values {
		w.Value(&(*values)[i])
	}
}

// Ref visits a field that points to an object, or is nil.
func Ref[T interface {
	Object
	comparable
}](w *Walker, field *T) {
	var none T
	if *field == none {
		return
	}
	v := Of(*field)
	w.visit(&v)
	if w.copying {
		*field = v.Unchecked().(T)
	}
}

// Refs visits a slice of objects that the object owns.
func Refs[T interface {
	Object
	comparable
}](w *Walker, objects *[]T) {
	Plain(w, objects)
	for i := range *objects {
		Ref(w, &(*objects)[i])
	}
}

// Plain counts or copies a slice that the object owns. The caller visits any references in it afterwards.
func Plain[T any](w *Walker, slice *[]T) {
	var item T
	w.bytes += cap(*slice) * int(unsafe.Sizeof(item))
	if w.copying {
		*slice = slices.Clone(*slice)
	}
	if w.snapshot != nil {
		keep(w.snapshot, *slice)
	}
}

func (w *Walker) visit(v *Value) {
	o := v.Unchecked()
	if sharer, ok := o.(Sharer); ok && sharer.Shared() {
		if _, ok := o.(*Str); ok {
			w.bytes += smallObject / 2
		}
		return
	}
	if w.copying {
		w.copy(v)
		return
	}
	if !w.counted.add(v.p) {
		return
	}
	w.bytes += int(reflect.TypeOf(o).Elem().Size())
	w.objects++
	if w.snapshot != nil {
		w.snapshot.add(o)
	}
	if w.pause != nil && w.objects%pauseEvery == 0 {
		w.pause()
	}
	if w.depth == maxWalkDepth {
		w.pending = append(w.pending, o)
		return
	}
	w.depth++
	o.Walk(w)
	w.depth--
}

// maxWalkDepth bounds recursion. Up to there, counting needs no list of the millions of objects still to visit.
const maxWalkDepth = 100

func (w *Walker) copy(v *Value) {
	other, ok := w.copies[v.p]
	if !ok {
		original := reflect.ValueOf(v.Unchecked()).Elem()
		clone := reflect.New(original.Type())
		clone.Elem().Set(original)
		other = clone.UnsafePointer()
		o := Value{v.n, other}.Unchecked()
		if shareable, ok := o.(Shareable); ok {
			*shareable.Users() = Sharing{}
		}
		w.bytes += int(original.Type().Size())
		w.copies[v.p], w.pending = other, append(w.pending, o)
		if w.pause != nil && len(w.copies)%(pauseEvery/8) == 0 {
			w.pause()
		}
	}
	v.p = other
}

// addresses is a set with a bit for each word of memory: far smaller and quicker than a map of pointers.
type addresses struct {
	pages map[uintptr]*page
	// last is the page last used, and number its key.
	last   *page
	number uintptr
}

type page [128]uint64

// add reports whether an address is new.
func (a *addresses) add(p unsafe.Pointer) bool {
	const wordsInPage = uintptr(64 * len(page{}))
	word := uintptr(p) / unsafe.Sizeof(p)
	if a.last == nil || a.number != word/wordsInPage {
		a.number = word / wordsInPage
		a.last = a.pages[a.number]
		if a.last == nil {
			a.last = new(page)
			a.pages[a.number] = a.last
		}
	}
	bits, bit := &a.last[word%wordsInPage/64], uint64(1)<<(word%64)
	isNew := *bits&bit == 0
	*bits |= bit
	return isNew
}

// Finish visits all that can be reached from what the walker was shown, and returns its bytes.
func (w *Walker) Finish() int {
	for len(w.pending) > 0 {
		o := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		o.Walk(w)
	}
	return w.bytes
}

// LiveBytes returns the size of all that the program can still reach.
func (h *Heap) LiveBytes() int { return h.Live().bytes }

// Reached reports whether the walker from Live met an object. It may be asked once about each.
func (w *Walker) Reached(o Object) bool { return !w.counted.add(Of(o).p) }

// Live returns a walker that has met all that the program can still reach.
func (h *Heap) Live() *Walker {
	w := &Walker{counted: addresses{pages: map[uintptr]*page{}}, pause: h.WhileCounting}
	h.Machine.Walk(w)
	w.Finish()
	for v := range h.ids {
		w.Value(&v)
	}
	w.Finish()
	return w
}

// NewHeap returns an empty heap.
func NewHeap(machine Machine, limits Limits, costs cost.Table) *Heap {
	credit := min(limits.Memory, leastCredit)
	return &Heap{
		Machine: machine, Limits: limits, Costs: newCosts(costs), RecursionLimit: 1000, Worked: new(int64),
		credit: credit, granted: credit,
	}
}

// Inherit makes h the heap of the copies that w makes of another's objects.
func (h *Heap) Inherit(other *Heap, w *Walker) {
	h.RecursionLimit, h.lastID = other.RecursionLimit, other.lastID
	h.ids = make(map[Value]uint32, len(other.ids))
	for v, id := range other.ids {
		w.Value(&v)
		h.ids[v] = id
	}
}
