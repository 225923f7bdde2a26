package builtin

import (
	"math/bits"
	"slices"

	"gilscope/python/object"
)

// sortList sorts a list, which seems empty meanwhile to a key function and to other threads, as in CPython.
func sortList(t *Thread, list *object.List, key Value, reverse bool) {
	items := list.Items
	list.Items = nil
	defer func() { list.Items = items }()
	Sort(t, items, key, reverse)
	if list.Items != nil {
		panic(object.ValueError.Errorf("list modified during sort"))
	}
}

// Sort sorts items that nothing else can reach. If it fails they are as they were.
func Sort(t *Thread, items []Value, key Value, reverse bool) {
	keys := items
	if key.Given() {
		keys = NewItems(t, len(items))
		for i, item := range items {
			keys[i] = t.Call(key, item)
		}
	}
	all := func(test func(Value) bool) bool {
		return !slices.ContainsFunc(keys, func(v Value) bool { return !test(v) })
	}
	switch {
	case len(items) < 2:
	case !key.Given() && len(items) > 64 && all(Value.IsInt):
		sortInts(t, items, reverse)
	case all(Value.IsInt):
		sortBy(t, items, keys, reverse, Value.Int, func(x, y int64) bool { return x < y })
	case all(Value.IsFloat):
		sortBy(t, items, keys, reverse, Value.Float, func(x, y float64) bool { return x < y })
	case all(func(v Value) bool { return v.Type() == object.StrType }):
		sortBy(t, items, keys, reverse, object.To[*object.Str], func(x, y *object.Str) bool {
			Move.Charge(t, min(x.Len(), y.Len()))
			return x.String() < y.String()
		})
	default:
		sortBy(t, items, keys, reverse, func(v Value) Value { return v }, t.Less)
	}
}

// sortInts need not be stable, since equal ints are alike. It charges for merging the runs that they are in.
func sortInts(t *Thread, items []Value, reverse bool) {
	t.Allocate(8 * len(items))
	numbers := make([]int64, len(items))
	falls := 0
	for i, item := range items {
		numbers[i] = item.Int()
		if i > 0 && numbers[i] < numbers[i-1] {
			falls++
		}
	}
	Copy.Charge(t, len(items))
	Order.Charge(t, len(items)*bits.Len(uint(min(falls, len(items)-1-falls))))
	slices.Sort(numbers)
	if reverse {
		slices.Reverse(numbers)
	}
	for i, n := range numbers {
		items[i] = object.Int(n)
	}
}

// A sortEntry is a key, and the index of its item. Plain keys hold no pointers, so they move fast.
type sortEntry[K any] struct {
	key   K
	index int
}

func sortBy[K any](t *Thread, items, keys []Value, reverse bool, plain func(Value) K, less func(x, y K) bool) {
	t.Allocate(len(items) * 3 * object.ValueSize)
	room := make([]sortEntry[K], len(items)+len(items)/2)
	entries := room[:len(items)]
	for i, key := range keys {
		entries[i] = sortEntry[K]{plain(key), i}
	}
	// Reversing before and after keeps equal items in their order.
	if reverse {
		slices.Reverse(entries)
	}
	mergeSort(t, entries, room[len(items):], less)
	if reverse {
		slices.Reverse(entries)
	}
	before := CloneItems(t, items)
	for i, entry := range entries {
		items[i] = before[entry.index]
	}
}

// shortRun is the length below which CPython sorts by insertion too, so an error names the same two items.
const shortRun = 64

// insertionSort keeps the run that at least two entries start with, and puts each later one in place by halving.
func insertionSort[K any](t *Thread, entries []sortEntry[K], less func(x, y K) bool) {
	falling, sorted := less(entries[1].key, entries[0].key), 2
	for sorted < len(entries) && less(entries[sorted].key, entries[sorted-1].key) == falling {
		sorted++
	}
	if falling {
		slices.Reverse(entries[:sorted])
	}
	Copy.Charge(t, sorted)
	Order.Charge(t, (len(entries)-sorted)*bits.Len(uint(len(entries)/2)))
	for ; sorted < len(entries); sorted++ {
		entry, low, high := entries[sorted], 0, sorted
		for low < high {
			middle := (low + high) / 2
			if less(entry.key, entries[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(entries[low+1:sorted+1], entries[low:])
		entries[low] = entry
	}
}

// mergeSort is stable, asks only "less", and like CPython's sort takes one pass over items that are in order or in reverse.
func mergeSort[K any](t *Thread, entries, spare []sortEntry[K], less func(x, y K) bool) {
	if len(entries) < shortRun {
		insertionSort(t, entries, less)
		return
	}
	middle := len(entries) / 2
	mergeSort(t, entries[:middle], spare, less)
	mergeSort(t, entries[middle:], spare, less)
	Copy.Charge(t, 1)
	if !less(entries[middle].key, entries[middle-1].key) {
		return
	}
	left, right := spare[:copy(spare, entries[:middle])], entries[middle:]
	if less(right[len(right)-1].key, left[0].key) {
		Copy.Charge(t, 1)
		Scan.Count(t, len(entries))
		copy(entries[copy(entries, right):], left)
		return
	}
	Order.Charge(t, len(entries))
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		if less(right[j].key, left[i].key) {
			entries[i+j] = right[j]
			j++
		} else {
			entries[i+j] = left[i]
			i++
		}
	}
	copy(entries[i+j:], left[i:])
}
