package object

import (
	"iter"
	"strings"
)

// QuickLen returns the length of what is exactly a list, a str, a dict or a tuple, and otherwise -1.
func QuickLen(v Value) int {
	switch o := v.Object().(type) {
	case *List:
		return len(o.Items)
	case *Str:
		return o.Len()
	case *Dict:
		return o.size
	case *Tuple:
		return len(o.Items)
	}
	return -1
}

// Len returns len(v).
func (t *Thread) Len(v Value) int {
	t.Look(v, false)
	if n := QuickLen(v); n >= 0 {
		return n
	}
	method := v.Type().special(length)
	if method.Absent() {
		panic(TypeError.Errorf("object of type '%s' has no len()", v.Type().messageName()))
	}
	n := t.Index(t.Invoke(method, v))
	if n < 0 {
		panic(ValueError.Errorf("__len__() should return >= 0"))
	}
	return int(n)
}

// at returns the address of an item, or nil unless the key is an int within range.
func at(items []Value, key Value) *Value {
	i := key.Int()
	if i < 0 {
		i += int64(len(items))
	}
	if !key.IsInt() || uint64(i) >= uint64(len(items)) {
		return nil
	}
	return &items[i]
}

// GetItem returns v[key].
func (t *Thread) GetItem(v, key Value) Value {
	switch o := v.Object().(type) {
	case *Dict:
		t.Spend(t.Costs.Lookup)
		item := o.Get(t, key)
		if item.Absent() {
			panic(KeyError.New(key))
		}
		return item
	case *List:
		item := at(o.Items, key)
		if item != nil {
			return *item
		}
	case *Tuple:
		item := at(o.Items, key)
		if item != nil {
			return *item
		}
	case *Str:
		if key.IsInt() && o.IsASCII() && uint64(key.Int()) < uint64(len(o.text)) {
			return Character(o.text[key.Int()])
		}
	}
	owner := v.Type()
	method := owner.special(getItem)
	if !method.Absent() {
		return t.invokeWith(owner, method, v, key)
	}
	class, isType := v.Object().(*Type)
	switch {
	case !isType:
		panic(TypeError.Errorf("'%s' object is not subscriptable", v.Type().messageName()))
	case !class.Lookup("__class_getitem__").Absent():
		return t.CallMethod(v, "__class_getitem__", key)
	case class == TypeType || t.Machine.InCPython(class.layout.module+"."+class.layout.Name, "__class_getitem__"):
		return t.CallMethod(t.Frames.Import("types"), "GenericAlias", v, key)
	}
	panic(TypeError.Errorf("type '%s' is not subscriptable", class.Name))
}

// SetItem does v[key] = item.
func (t *Thread) SetItem(v, key, item Value) {
	switch o := v.Object().(type) {
	case *Dict:
		t.Spend(t.Costs.Lookup)
		o.Set(t, key, item)
		return
	case *List:
		address := at(o.Items, key)
		if address != nil {
			*address = item
			return
		}
	}
	method := v.Type().special(setItem)
	if method.Absent() {
		panic(TypeError.Errorf("'%s' object does not support item assignment", v.Type().messageName()))
	}
	t.Invoke(method, v, key, item)
}

// DelItem does del v[key].
func (t *Thread) DelItem(v, key Value) {
	method := v.Type().special(delItem)
	if method.Absent() && v.Type().special(getItem).Absent() {
		panic(TypeError.Errorf("'%s' object does not support item deletion", v.Type().messageName()))
	}
	if method.Absent() {
		panic(TypeError.Errorf("'%s' object doesn't support item deletion", v.Type().messageName()))
	}
	t.Invoke(method, v, key)
}

// Contains reports whether item is in a container.
func (t *Thread) Contains(container, item Value) bool {
	if dict, ok := container.Object().(*Dict); ok {
		t.Spend(t.Costs.Lookup)
		return !dict.Get(t, item).Absent()
	}
	if s, ok := container.Object().(*Str); ok && len(s.text) <= smallText {
		if part, ok := item.Object().(*Str); ok {
			t.Spend(t.Costs.Lookup)
			return strings.Contains(s.text, part.text)
		}
	}
	class := container.Type()
	method := class.special(contains)
	if !method.Absent() {
		return t.Truth(t.invokeWith(class, method, container, item))
	}
	if !container.IsIterable() {
		panic(TypeError.Errorf("argument of type '%s' is not iterable", container.Type().messageName()))
	}
	for other := range t.Each(container) {
		if t.Equal(other, item) {
			return true
		}
	}
	return false
}

// IsIterable reports whether the type of v has what iter needs.
func (v Value) IsIterable() bool {
	method := v.Type().special(iterate)
	return method.Given() || method.Absent() && !v.Type().special(getItem).Absent()
}

// Iter returns iter(v).
func (t *Thread) Iter(v Value) Value {
	t.Look(v, false)
	t.Allocate(smallObject)
	if iterator := iterateSequence(v); !iterator.Absent() {
		return iterator
	}
	if !v.IsIterable() {
		panic(TypeError.Errorf("'%s' object is not iterable", v.Type().messageName()))
	}
	method := v.Type().special(iterate)
	if method.Absent() {
		return Of(&indexIterator{sequence: v})
	}
	iterator := t.Invoke(method, v)
	if iterator.Type().special(next).Absent() {
		panic(TypeError.Errorf("iter() returned non-iterator of type '%s'", iterator.TypeName()))
	}
	return iterator
}

// Next returns next(iterator), or the zero Value at the end.
func (t *Thread) Next(iterator Value) (item Value) {
	t.Spend(t.Costs.Item)
	switch it := iterator.Object().(type) {
	case *ListIterator:
		return it.Next(t)
	case *RangeIterator:
		return it.Next(t)
	case Iterator:
		t.Enter()
		item = it.Next(t)
		t.Leave()
		return item
	}
	method := iterator.Type().special(next)
	if method.Absent() {
		panic(TypeError.Errorf("'%s' object is not an iterator", iterator.Type().messageName()))
	}
	t.Try(func() { item = t.Invoke(method, iterator) }, StopIteration)
	return item
}

// Each gives the items of an iterable.
func (t *Thread) Each(iterable Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		iterator := t.Iter(iterable)
		for item := t.Next(iterator); !item.Absent() && yield(item); {
			item = t.Next(iterator)
		}
	}
}

// Collect returns the items of an iterable, in a new slice.
func (t *Thread) Collect(iterable Value) []Value { return t.Extend(nil, iterable) }

// A Table is a native iterable whose items are those of a hash table: a dict, a view of one or a set.
type Table interface {
	// Container returns the dict or the set.
	Container() Value
}

// Container implements Table.
func (d *Dict) Container() Value { return Of(d) }

// Container implements Table.
func (d *DerivedDict) Container() Value { return Of(d) }

// Lock makes one Use of a Table stand for all until unlock, since CPython copies one under its lock. Other iterables need none.
func (t *Thread) Lock(iterable Value) (unlock func()) {
	table, ok := iterable.Object().(Table)
	if !ok || t.OnUse == nil {
		return func() {}
	}
	t.Use(table.Container(), false)
	onUse := t.OnUse
	t.OnUse = nil
	return func() { t.OnUse = onUse }
}

// Extend appends the items of an iterable.
func (t *Thread) Extend(items []Value, iterable Value) []Value {
	t.Look(iterable, false)
	var more []Value
	switch o := iterable.Object().(type) {
	case *List:
		more = o.Items
	case *Tuple:
		more = o.Items
	default:
		// What only Go holds is invisible when the live bytes are counted.
		if n := QuickLen(iterable); n > 0 && n <= smallText && items == nil {
			items = make([]Value, 0, n)
		}
		held := &List{Items: items}
		defer t.Lock(iterable)()
		t.held = append(t.held, Of(held))
		for item := range t.Each(iterable) {
			held.Items = t.Append(held.Items, item)
		}
		t.held = t.held[:len(t.held)-1]
		return held.Items
	}
	t.Spend(int64(len(more)) * t.Costs.Item / 4)
	if len(items)+len(more) > cap(items) {
		t.Allocate((len(items) + len(more)) * ValueSize)
	}
	return append(items, more...)
}

// EachPair gives the keys and values of a mapping, which is anything with keys(). It returns nil for what is not one.
func (t *Thread) EachPair(mapping Value) iter.Seq2[Value, Value] {
	if dict, ok := As[*Dict](mapping); ok && !mapping.Type().overrides(iterate, DictType) {
		t.Spend(int64(dict.Len()) * t.Costs.Lookup)
		return dict.All()
	}
	keys := t.LookupAttr(mapping, "keys")
	if keys.Absent() {
		return nil
	}
	return func(yield func(Value, Value) bool) {
		for _, key := range t.Collect(t.Call(keys)) {
			if !yield(key, t.GetItem(mapping, key)) {
				return
			}
		}
	}
}

// Update adds the items of a mapping to a dict. It returns false for what is not a mapping.
func (t *Thread) Update(dict *Dict, mapping Value) bool {
	pairs := t.EachPair(mapping)
	if pairs == nil {
		return false
	}
	for key, v := range pairs {
		dict.Set(t, key, v)
	}
	return true
}
