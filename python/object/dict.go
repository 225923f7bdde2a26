package object

import (
	"iter"
	"math/bits"
	"slices"

	"gilscope/python/number"
)

// A Dict is a dict: entries in the order of their insertion, and a hash table of their indices.
// The zero Dict is empty.
type Dict struct {
	entries []entry // a deleted one has no key
	table   []int32 // an index plus 1, or 0 for a free place
	size    int
	first   int   // no entry before this one has a key
	shift   uint8 // keeps the bits of a mixed hash that index the table
	// cached says that the interpreter holds the addresses of some values.
	cached bool
	// Moves counts the calls of Move, so that a loop can see one.
	Moves uint16
	Sharing
}

type entry struct {
	hash       int64
	key, value Value
}

const entrySize = 8 + 2*ValueSize + 8 // with its share of the table

// Type implements Object.
func (*Dict) Type() *Type { return DictType }

// Walk implements Object.
func (d *Dict) Walk(w *Walker) {
	Plain(w, &d.table)
	Plain(w, &d.entries)
	for i := range d.entries {
		w.Value(&d.entries[i].key, &d.entries[i].value)
	}
}

// Len returns the number of keys.
func (d *Dict) Len() int { return d.size }

// place returns where the search for a hash starts. A run of integers has no collisions, and stays together in the processor's cache.
func (d *Dict) place(hash int64) int {
	mask := uint64(len(d.table) - 1)
	return int((uint64(hash) + (uint64(hash)&^mask*0x9E3779B97F4A7C15)>>(d.shift&63)) & mask)
}

// find returns the index of a key's entry, or -1.
func (d *Dict) find(t *Thread, key Value, hash int64) int {
	if d.size == 0 {
		return -1
	}
	for at, step := d.place(hash), 1; d.table[at] != 0; at, step = (at+step)&(len(d.table)-1), step+1 {
		i := int(d.table[at] - 1)
		e := &d.entries[i]
		if e.key == key {
			return i
		}
		if step%64 == 0 {
			t.Work(64 * t.Costs.Item) // keys can be chosen to collide
		}
		if e.hash != hash || e.key.Absent() {
			continue
		}
		if a, ok := key.Object().(*Str); ok {
			if b, ok := e.key.Object().(*Str); ok && a.text == b.text && len(a.text) < smallText {
				return i
			}
		}
		other, table := e.key, &d.table[0]
		equal := t.Equal(other, key)
		if i >= len(d.entries) || table != &d.table[0] || d.entries[i].key != other {
			return d.find(t, key, hash) // __eq__ changed the dict
		}
		if equal {
			return i
		}
	}
	return -1
}

func (d *Dict) findName(name string) int { return d.findHashed(name, hashText(name)) }

func (d *Dict) findHashed(name string, textHash uint32) int {
	if d == nil || d.size == 0 {
		return -1
	}
	hash := int64(textHash)
	for at, step := d.place(hash), 1; d.table[at] != 0; at, step = (at+step)&(len(d.table)-1), step+1 {
		e := &d.entries[d.table[at]-1]
		if e.hash == hash {
			if text, ok := e.key.AsString(); ok && text == name {
				return int(d.table[at] - 1)
			}
		}
	}
	return -1
}

// Get returns the value of a key, or the zero Value.
func (d *Dict) Get(t *Thread, key Value) Value {
	i := d.find(t, key, t.Hash(key))
	if i >= 0 {
		return d.entries[i].value
	}
	return Value{}
}

// GetName is Get for a key that is a str. It runs no Python code, and d may be nil.
func (d *Dict) GetName(name string) Value {
	i := d.findName(name)
	if i >= 0 {
		return d.entries[i].value
	}
	return Value{}
}

// Peek is Get for a key that is a str or a small int, and finds no other. It runs no Python code.
func (d *Dict) Peek(key Value) Value {
	if text, ok := key.AsString(); ok {
		return d.GetName(text)
	}
	if !key.IsInt() || d.size == 0 {
		return Value{}
	}
	for at, step := d.place(number.HashInt(key.Int())), 1; d.table[at] != 0; at, step = (at+step)&(len(d.table)-1), step+1 {
		e := &d.entries[d.table[at]-1]
		if e.key == key {
			return e.value
		}
	}
	return Value{}
}

// Address returns where the value of a name is, or nil. The answer holds until the machine is told to Invalidate.
func (d *Dict) Address(name string) *Value {
	if !d.cached {
		d.cached = true
	}
	i := d.findName(name)
	if i >= 0 {
		return &d.entries[i].value
	}
	return nil
}

// Set gives a key a value.
func (d *Dict) Set(t *Thread, key, value Value) {
	hash := t.Hash(key)
	i := d.find(t, key, hash)
	if i >= 0 {
		d.entries[i].value = value
		return
	}
	if t != nil {
		t.Spend(t.Costs.Insert)
		if d.size%KeepEvery == 0 {
			t.keep(d.size, key)
			t.keep(d.size, value)
			t.keep(d.size, Int(d.size)) // the entry itself
		}
	}
	d.insert(t, entry{hash, key, value})
}

// SetName is Set for a key that is a str. The thread is nil while a native type is defined.
func (d *Dict) SetName(t *Thread, name string, value Value) {
	i := d.findName(name)
	if i >= 0 {
		d.entries[i].value = value
		return
	}
	key := Constant(name)
	d.insert(t, entry{To[*Str](key).Hash(), key, value})
}

func (d *Dict) insert(t *Thread, e entry) {
	d.changeKeys(t)
	if len(d.entries) >= len(d.table)/2 {
		d.grow(t)
	}
	d.entries = append(d.entries, e)
	d.size++
	d.enter(len(d.entries) - 1)
}

func (d *Dict) changeKeys(t *Thread) {
	if d.cached && t != nil {
		d.cached = false
		t.Machine.Invalidate()
	}
}

// enter puts an entry in the table.
func (d *Dict) enter(i int) {
	at := d.place(d.entries[i].hash)
	for step := 1; d.table[at] != 0; step++ {
		at = (at + step) & (len(d.table) - 1)
	}
	d.table[at] = int32(i + 1)
}

// grow drops the deleted entries, and makes room for more.
func (d *Dict) grow(t *Thread) {
	width := bits.Len(uint(max(d.size+d.size/2, min(3*d.size, 31), 3)))
	if t != nil {
		t.Allocate(entrySize << width)
	}
	old := d.entries[d.first:]
	if width == 2 {
		both := new(struct {
			entries [4]entry
			table   [8]int32
		})
		d.entries, d.table = both.entries[:0], both.table[:]
	} else {
		d.entries, d.table = make([]entry, 0, 1<<width), make([]int32, 2<<width)
	}
	d.first, d.shift = 0, uint8(63-width)
	for i := range old {
		if !old[i].key.Absent() {
			d.entries = append(d.entries, old[i])
			d.enter(len(d.entries) - 1)
		}
	}
}

// Delete removes a key, and returns its value, or the zero Value.
func (d *Dict) Delete(t *Thread, key Value) Value {
	i := d.find(t, key, t.Hash(key))
	if i < 0 {
		return Value{}
	}
	return d.remove(t, i)
}

func (d *Dict) remove(t *Thread, i int) Value {
	d.changeKeys(t)
	value := d.entries[i].value
	d.entries[i] = entry{hash: d.entries[i].hash}
	d.size--
	d.trim()
	for d.first < len(d.entries) && d.entries[d.first].key.Absent() {
		d.first++
	}
	return value
}

// trim drops deleted entries from the end. They entered the table last, so no other key's search passes their places.
func (d *Dict) trim() {
	for n := len(d.entries); n > 0 && d.entries[n-1].key.Absent(); n-- {
		at := d.place(d.entries[n-1].hash)
		for step := 1; int(d.table[at]) != n; step++ {
			at = (at + step) & (len(d.table) - 1)
		}
		d.table[at] = 0
		d.entries = d.entries[:n-1]
	}
	d.first = min(d.first, len(d.entries))
}

// Pop removes the last key or the first. The key is absent if there is none.
func (d *Dict) Pop(t *Thread, last bool) (key, value Value) {
	if d.size == 0 {
		return Value{}, Value{}
	}
	i := d.first
	if last {
		i = len(d.entries) - 1
	}
	key = d.entries[i].key
	return key, d.remove(t, i)
}

// Move makes a key the last or the first. It returns false if there is no such key.
func (d *Dict) Move(t *Thread, key Value, last bool) bool {
	i := d.find(t, key, t.Hash(key))
	if i < 0 {
		return false
	}
	if last && i == len(d.entries)-1 || !last && i == d.first {
		return true
	}
	d.Moves++
	moved := d.entries[i]
	d.remove(t, i)
	d.insert(t, moved)
	if !last {
		t.Work(int64(len(d.entries)) * t.Costs.Item)
		copy(d.entries[d.first+1:], d.entries[d.first:])
		d.entries[d.first] = moved
		d.grow(t)
	}
	return true
}

// SetDefault returns the value of a key, which is given one if it has none.
func (d *Dict) SetDefault(t *Thread, key, value Value) Value {
	hash := t.Hash(key)
	i := d.find(t, key, hash)
	if i >= 0 {
		return d.entries[i].value
	}
	d.insert(t, entry{hash, key, value})
	return value
}

// Clear removes every key.
func (d *Dict) Clear(t *Thread) {
	d.changeKeys(t)
	*d = Dict{Sharing: d.Sharing}
}

// Copy returns a dict with the same keys and values.
func (d *Dict) Copy(t *Thread) *Dict {
	t.Allocate(len(d.entries) * entrySize)
	return &Dict{entries: slices.Clone(d.entries), table: slices.Clone(d.table), size: d.size, first: d.first, shift: d.shift}
}

// Next returns the first entry at or after a position, and the position after it.
// Positions start at 0. At the end the key is absent.
func (d *Dict) Next(position int) (key, value Value, next int) {
	for i := max(position, d.first); i < len(d.entries); i++ {
		e := &d.entries[i]
		if !e.key.Absent() {
			return e.key, e.value, i + 1
		}
	}
	return Value{}, Value{}, position
}

// Previous returns the last entry before a position, and its position.
// Start with math.MaxInt. At the end the key is absent.
func (d *Dict) Previous(position int) (key, value Value, previous int) {
	for i := min(position, len(d.entries)) - 1; i >= d.first; i-- {
		e := &d.entries[i]
		if !e.key.Absent() {
			return e.key, e.value, i
		}
	}
	return Value{}, Value{}, 0
}

// All gives the keys and values in order. The dict may change meanwhile, and may be nil.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for i := 0; d != nil && i < len(d.entries); i++ {
			e := &d.entries[i]
			if !e.key.Absent() && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// names returns the keys that are of type str.
func (d *Dict) names() (names []string) {
	for key := range d.All() {
		if name, ok := key.AsString(); ok {
			names = append(names, name)
		}
	}
	return names
}

// A DerivedDict is of a native type that derives from dict, such as defaultdict. [As] finds its Dict.
type DerivedDict struct {
	Class   *Type
	Dict    *Dict
	Factory Value
	Attrs
}

// Type implements Object.
func (d *DerivedDict) Type() *Type { return d.Class }

// Walk implements Object.
func (d *DerivedDict) Walk(w *Walker) {
	Ref(w, &d.Dict)
	w.Value(&d.Factory)
	d.Attrs.Walk(w)
}

// Users implements Shareable.
func (d *DerivedDict) Users() *Sharing { return d.Dict.Users() }

// An Attributer is a native object that takes any attribute, as a function does.
type Attributer interface {
	// Attributes returns __dict__.
	Attributes(t *Thread) *Dict
}

// Attrs makes the object that embeds it an Attributer. Its Walk must be called.
type Attrs struct {
	dict *Dict
	Sharing
}

// Attributes implements Attributer.
func (a *Attrs) Attributes(*Thread) *Dict {
	if a.dict == nil {
		a.dict = new(Dict)
	}
	return a.dict
}

// Walk implements part of Object.
func (a *Attrs) Walk(w *Walker) { Ref(w, &a.dict) }
