package pure

import (
	"slices"

	"gilscope/python/builtin"
	"gilscope/python/object"
)

// An odometer gives tuples of items from pools, in the order of their indices.
type odometer struct {
	builtin.Kind
	pools   []Value // tuples, used in turn
	size    int     // of each result
	indices []int
	// advance moves to the next indices, if there are any.
	advance       func(o *odometer) bool
	started, done bool
}

func (o *odometer) Walk(w *object.Walker) {
	w.Values(&o.pools)
	object.Plain(w, &o.indices)
}

func (o *odometer) pool(place int) []Value {
	return object.To[*object.Tuple](o.pools[place%len(o.pools)]).Items
}

func (o *odometer) Next(t *Thread) Value {
	o.done = o.done || o.started && !o.advance(o)
	o.started = true
	if o.done {
		return Value{}
	}
	builtin.Scan.Count(t, len(o.indices))
	items := builtin.NewItems(t, o.size)
	for i := range items {
		items[i] = o.pool(i)[o.indices[i]]
	}
	return object.TupleOf(items)
}

// turn raises the last index that is below its highest, and starts each one after it afresh.
func (o *odometer) turn(highest func(place int) int, fresh func(before int) int) bool {
	for i := o.size - 1; i >= 0; i-- {
		if o.indices[i] < highest(i) {
			o.indices[i]++
			for j := i + 1; j < o.size; j++ {
				o.indices[j] = fresh(o.indices[j-1])
			}
			return true
		}
	}
	return false
}

func (o *odometer) last(place int) int { return len(o.pool(place)) - 1 }

func nextProduct(o *odometer) bool { return o.turn(o.last, func(int) int { return 0 }) }

func nextMultiset(o *odometer) bool { return o.turn(o.last, func(before int) int { return before }) }

func nextCombination(o *odometer) bool {
	return o.turn(func(place int) int { return len(o.pool(0)) - o.size + place }, func(before int) int { return before + 1 })
}

// nextPermutation keeps all the indices, with the unused ones in order at the end.
// Reversing those skips every arrangement that differs only in them.
func nextPermutation(o *odometer) bool {
	indices := o.indices
	slices.Reverse(indices[o.size:])
	i := len(indices) - 2
	for i >= 0 && indices[i] > indices[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(indices) - 1
	for indices[j] < indices[i] {
		j--
	}
	indices[i], indices[j] = indices[j], indices[i]
	slices.Reverse(indices[i+1:])
	return true
}

// newIndices returns 0, step, 2*step and so on.
func newIndices(t *Thread, count, step int) []int {
	t.Allocate(object.Times(int64(count), 8))
	builtin.Scan.Charge(t, count)
	indices := make([]int, count)
	for i := range indices {
		indices[i] = i * step
	}
	return indices
}

func addCombinatorics(m *object.Module) {
	product := newIterator(m, "product")
	product.Define("__new__(cls, /, *iterables, repeat=1)", func(t *Thread, args []Value) Value {
		size := object.Times(t.Index(natural(t, args[1], "repeat argument cannot be negative")), len(args)-2)
		o := &odometer{Kind: kind(product), size: size, indices: newIndices(t, size, 0), advance: nextProduct}
		for _, iterable := range args[2:] {
			items := builtin.Collect(t, iterable)
			o.pools = append(o.pools, object.TupleOf(items))
			o.done = o.done || len(items) == 0 && size > 0
		}
		return object.Of(o)
	})
	define := func(name, r string, start func(t *Thread, o *odometer, items int)) {
		class := newIterator(m, name)
		class.Define("__new__(cls, /, iterable, "+r+")", func(t *Thread, args []Value) Value {
			items := builtin.Collect(t, args[1])
			o := &odometer{Kind: kind(class), pools: []Value{object.TupleOf(items)}, size: len(items)}
			if args[2].Given() || r == "r" {
				o.size = int(t.Index(natural(t, args[2], "r must be non-negative")))
			}
			start(t, o, len(items))
			return object.Of(o)
		})
	}
	define("permutations", "r=None", func(t *Thread, o *odometer, items int) {
		o.indices, o.advance, o.done = newIndices(t, items, 1), nextPermutation, o.size > items
	})
	define("combinations", "r", func(t *Thread, o *odometer, items int) {
		o.indices, o.advance, o.done = newIndices(t, min(o.size, items), 1), nextCombination, o.size > items
	})
	define("combinations_with_replacement", "r", func(t *Thread, o *odometer, items int) {
		o.indices, o.advance, o.done = newIndices(t, o.size, 0), nextMultiset, items == 0 && o.size > 0
	})
}
