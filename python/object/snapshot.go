package object

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"
)

// A Snapshot is the state of a heap, to which it can return any number of times. That is
// far quicker than a copy, since most objects have not changed, and none of them moves.
type Snapshot struct {
	heap  *Heap
	state Heap
	parts []part
}

// A part is an object, or a slice that one owns. live and kept are its bytes, and those of a copy.
type part struct {
	live, kept string
	restore    func()
}

// A Cache is an object whose changes mean nothing to a program. A snapshot leaves it as it is.
type Cache interface{ Cache() }

// Snapshot saves all that the program can reach. No thread may be running.
func (h *Heap) Snapshot() *Snapshot {
	s := &Snapshot{heap: h, state: *h}
	s.state.ids = maps.Clone(h.ids)
	w := &Walker{counted: addresses{pages: map[uintptr]*page{}}, snapshot: s}
	h.Machine.Walk(w)
	w.Finish()
	return s
}

func (s *Snapshot) add(o Object) {
	if _, isCache := o.(Cache); isCache {
		return
	}
	live := reflect.ValueOf(o).Elem()
	kept := reflect.New(live.Type()).Elem()
	kept.Set(live)
	s.addPart(live.Addr().UnsafePointer(), kept.Addr().UnsafePointer(), int(live.Type().Size()), func() { live.Set(kept) })
}

func keep[T any](s *Snapshot, live []T) {
	if len(live) > 0 {
		kept := slices.Clone(live)
		s.addPart(unsafe.Pointer(&live[0]), unsafe.Pointer(&kept[0]), len(live)*int(unsafe.Sizeof(live[0])), func() { copy(live, kept) })
	}
}

func (s *Snapshot) addPart(live, kept unsafe.Pointer, size int, restore func()) {
	s.parts = append(s.parts, part{unsafe.String((*byte)(live), size), unsafe.String((*byte)(kept), size), restore})
}

// Restore undoes every change since the snapshot. No thread may be running.
func (s *Snapshot) Restore() {
	for i := range s.parts {
		p := &s.parts[i]
		if p.live != p.kept {
			p.restore()
		}
	}
	*s.heap = s.state
	s.heap.ids = maps.Clone(s.state.ids)
}
