package builtin

import "gilscope/python/object"

// A set is a set or a frozenset. Its table probes and grows by the same rules as
// CPython's, so that a set of numbers prints in the order that people are used to.
type set struct {
	Kind
	slots        []slot
	size, filled int // filled counts the slots of removed keys too
	finger       int // where pop looks first
	object.Sharing
}

// A slot without a key is free, or has the hash removed.
type slot struct {
	key  Value
	hash int64
}

const (
	removed      = -1
	slotSize     = object.ValueSize + 8
	fewestSlots  = 8
	linearProbes = 9
)

func (s *set) Len() int         { return s.size }
func (s *set) Container() Value { return object.Of(s) }

func (s *set) Walk(w *object.Walker) {
	object.Plain(w, &s.slots)
	for i := range s.slots {
		w.Value(&s.slots[i].key)
	}
}

// find returns the slot of a key, or else one to put it in. The set must have slots.
func (s *set) find(t *Thread, key Value, hash int64) (at *slot, present bool) {
	slots := s.slots
	mask := uint64(len(slots) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (5*i + 1 + perturb) & mask {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for j := i; j <= last; j++ {
			e := &slots[j]
			other := e.key
			switch {
			case other.Absent() && e.hash == removed:
				at = e
			case other.Absent() && at != nil && at.key.Absent():
				return at, false
			case other.Absent():
				return e, false
			case e.hash != hash:
			case other == key:
				return e, true
			default:
				equal := t.Equal(other, key)
				if &s.slots[0] != &slots[0] || e.key != other {
					t.Work(t.Costs.Lookup)
					return s.find(t, key, hash) // __eq__ changed the set
				}
				if equal {
					return e, true
				}
			}
		}
		perturb >>= 5
		Copy.Count(t, linearProbes) // keys can be chosen to collide
	}
}

func (s *set) has(t *Thread, e slot) bool {
	t.Spend(t.Costs.Lookup)
	if s.size == 0 {
		return false
	}
	_, present := s.find(t, e.key, e.hash)
	return present
}

func (s *set) add(t *Thread, e slot) {
	t.Spend(t.Costs.Lookup)
	if s.slots == nil {
		s.resize(t, 0)
	}
	at, present := s.find(t, e.key, e.hash)
	if present {
		return
	}
	if at.hash != removed {
		s.filled++
	}
	*at = e
	s.size++
	switch {
	case 5*s.filled < 3*(len(s.slots)-1):
	case s.size > 50_000:
		s.resize(t, 2*s.size)
	default:
		s.resize(t, 4*s.size)
	}
}

func (s *set) discard(t *Thread, e slot) bool {
	t.Spend(t.Costs.Lookup)
	if s.size == 0 {
		return false
	}
	at, present := s.find(t, e.key, e.hash)
	if present {
		*at = slot{hash: removed}
		s.size--
	}
	return present
}

// resize moves the keys to a table with more than the given number of slots.
func (s *set) resize(t *Thread, least int) {
	size := fewestSlots
	for size <= least {
		size *= 2
	}
	t.Allocate(size * slotSize)
	Copy.Charge(t, len(s.slots))
	old := s.slots
	s.slots, s.filled = make([]slot, size), s.size
	for _, e := range old {
		if !e.key.Absent() {
			*s.free(t, e.hash) = e
		}
	}
}

// free returns the first free slot for a hash, in a table from which nothing was removed.
func (s *set) free(t *Thread, hash int64) *slot {
	mask := uint64(len(s.slots) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (5*i + 1 + perturb) & mask {
		for j := i; j == i || j <= i+linearProbes && i+linearProbes <= mask; j++ {
			if s.slots[j].key.Absent() {
				return &s.slots[j]
			}
		}
		perturb >>= 5
		Copy.Count(t, linearProbes)
	}
}

// next returns the first key at or after a position, and the position after it. At the end the key is absent.
func (s *set) next(t *Thread, position int) (slot, int) {
	for i := position; i < len(s.slots); i++ {
		if !s.slots[i].key.Absent() {
			Scan.Charge(t, i-position)
			return s.slots[i], i + 1
		}
	}
	Scan.Charge(t, max(len(s.slots)-position, 0))
	return slot{}, len(s.slots)
}

// merge adds the keys of another set.
func (s *set) merge(t *Thread, other *set) {
	if other == s || other.size == 0 {
		return
	}
	if s.slots == nil {
		s.resize(t, 0)
	}
	if 5*(s.filled+other.size) >= 3*(len(s.slots)-1) {
		s.resize(t, 2*(s.size+other.size))
	}
	if s.filled == 0 && len(s.slots) == len(other.slots) && other.filled == other.size {
		Copy.Charge(t, len(s.slots))
		copy(s.slots, other.slots)
		s.size, s.filled = other.size, other.size
		return
	}
	for e, i := other.next(t, 0); !e.key.Absent(); e, i = other.next(t, i) {
		s.add(t, e)
	}
}
